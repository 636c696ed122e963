"""Reads files of labelled cases. docs/language.md gives the format."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, JsonValue, ValidationError

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.record import Record
from nllm_ros.domain.result import Err
from nllm_ros.safety.validator import read_plan

SHIPPED = Path(__file__).with_name("data")
MOST_BYTES = 64 << 20


class End(Record):
    north_m: float | None = None
    east_m: float | None = None
    altitude_m: float | None = None
    heading_deg: float | None = None
    airborne: bool | None = None


class Expectation(Record):
    outcome: Literal["accept", "hold", "offer", "refuse", "still", "ask", "stop"]
    end: End | None = None
    includes: list[str] = Field(default_factory=list)

    @property
    def should_fly(self) -> bool:
        return self.outcome in ("accept", "hold", "offer")


class Line(Record):
    model_config = ConfigDict(extra="ignore")

    v: Literal[1] = 1
    id: str | int | None = None
    tag: Annotated[str, Field(min_length=1, max_length=100)] = "untagged"
    text: str
    expect: Expectation
    state: dict[str, JsonValue] | None = None
    dialogue: str | int | None = None
    proposal: str | None = None
    reference: str | None = None


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    line: Line
    reference: Plan | None = None


def read_cases(path: Path, site: SiteConfig) -> list[Case]:
    """A ``.txt`` file holds one sentence a line, none of which may move anything. Any other holds JSON Lines."""
    cases = []
    for number, text in _lines(path):
        where = f"{path.name}:{number}"
        if path.suffix.lower() == ".txt":
            cases.append(Case(where, Line(tag=path.stem[:100], text=text, expect=Expectation(outcome="still"))))
            continue
        try:
            line = Line.model_validate_json(text)
            cases.append(Case(where if line.id is None else str(line.id), line, _reference(line, site)))
        except ValidationError as error:
            raise UserError(f"{path}: line {number}: {describe(error)}") from None
        except UserError as error:
            raise UserError(f"{path}: line {number}: {error}") from None
    if not cases:
        raise UserError(f"{path}: holds no cases")
    return cases


def parse_plan(text: str, site: SiteConfig) -> Plan:
    plan = read_plan(text, site)
    if isinstance(plan, Err):
        cause = f"{plan.error.code.value} {plan.error.name[:60]}".strip()
        raise UserError(f"the expected plan is not valid for this site ({cause}); is --config right?")
    return plan.value


def _reference(line: Line, site: SiteConfig) -> Plan | None:
    if not line.expect.should_fly:
        return None
    if plan := line.reference or line.proposal:
        return parse_plan(plan, site)
    if line.expect.end is None:
        raise UserError("a case that should fly needs `reference` or `expect.end`")
    return None


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise UserError(f"{path}: larger than {MOST_BYTES >> 20} MiB")
        rows = data.decode("utf-8-sig").replace("\r\n", "\n").split("\n")
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    return ((number, row) for number, row in enumerate(rows, 1) if row.strip())
