"""The ``model`` section of the configuration."""

from ipaddress import ip_address
from typing import Annotated, Literal, TypeAlias
from urllib.parse import urlsplit

from pydantic import Field, model_validator
from typing_extensions import Self

from nllm_ros.domain.record import Record

EngineName: TypeAlias = Literal["llama_cpp", "ollama", "openai"]
NotationName: TypeAlias = Literal["terse", "full"]

_USUAL_URL = {"ollama": "http://127.0.0.1:11434", "openai": "http://127.0.0.1:8080/v1"}


class ModelConfig(Record):
    engine: EngineName = "llama_cpp"
    notation: NotationName = "terse"
    timeout_s: Annotated[float, Field(gt=0, le=3600)] = 30
    context_tokens: Annotated[int, Field(ge=256, le=131_072)] = 8192

    # llama_cpp
    path: Annotated[str, Field(min_length=1, max_length=4096)] | None = None  # a file, a folder or a catalogue name
    threads: Annotated[int, Field(ge=1, le=512)] | None = None
    gpu_layers: Annotated[int, Field(ge=-1, le=1000)] = -1  # all of them, in a build that has a GPU backend

    # ollama and openai
    url: Annotated[str, Field(max_length=1000, pattern=r"^[!-~]+$")] | None = None
    name: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    allow_remote: bool = False

    @property
    def context_size(self) -> int:
        """A stored 2048 was enough for the prompt that it was chosen for, which had no jobs."""
        return max(self.context_tokens, 4096) if self.context_tokens >= 2048 else self.context_tokens

    @property
    def server_url(self) -> str:
        return (self.url or _USUAL_URL[self.engine]).rstrip("/")

    @model_validator(mode="after")
    def _keys_suit_the_engine(self) -> Self:
        if self.engine == "llama_cpp":
            if self.url or self.name:
                raise ValueError("url and name are for a server: set engine to ollama or openai, or give a path")
            return self
        if self.path:
            raise ValueError(f"path is for the llama_cpp engine; {self.engine} takes a name")
        if self.engine == "ollama" and not self.name:
            raise ValueError("the ollama engine needs the model's name, as `ollama list` shows it")
        parts = urlsplit(self.server_url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or parts.query:
            raise ValueError(f"url must look like {_USUAL_URL[self.engine]}")
        if "@" in parts.netloc:
            raise ValueError("the configuration goes into the audit log, so url may hold no password")
        if not self.allow_remote and not _is_loopback(parts.hostname):
            raise ValueError("url is not on this machine; set allow_remote to send sentences over the network")
        return self


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
