"""What the worker and its child say to each other, one JSON object a line."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, TypeAdapter

from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.record import Record
from nllm_ros.inference.engine import Failure
from nllm_ros.inference.prompt import SiteNames

CANCEL = b"cancel\n"


class Setup(Record):
    settings: ModelConfig
    names: SiteNames


class Question(Record):
    sentence: str
    draft: str


class Ready(Record):
    kind: Literal["ready"] = "ready"
    identity: str


class Broken(Record):
    kind: Literal["broken"] = "broken"
    cause: str


class Done(Record):
    kind: Literal["done"] = "done"
    text: str | None = None
    failure: Failure | None = None


Report: TypeAlias = Ready | Broken | Done
REPORT: TypeAdapter[Report] = TypeAdapter(Annotated[Report, Field(discriminator="kind")])


def line(message: Record) -> bytes:
    return message.model_dump_json().encode() + b"\n"
