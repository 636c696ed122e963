"""What every engine is given and gives back. An engine knows nothing of drones."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from nllm_ros.domain.result import Result

Failure: TypeAlias = Literal["timeout", "crashed", "cut_off", "overflow", "unavailable"]
Completion: TypeAlias = Result[str, Failure]
Cancelled: TypeAlias = Callable[[], bool]

MOST_ANSWER_TOKENS = 400


@dataclass(frozen=True, slots=True)
class Answer:
    """The outcome of one sentence: either ``text``, in the command language, or a ``failure``."""

    id: str
    text: str | None
    failure: Failure | None


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Grammar:
    """One language in two spellings, since Ollama takes only a regular expression."""

    gbnf: str
    regex: str


@dataclass(frozen=True, slots=True)
class Task:
    """Everything that is the same for every sentence."""

    messages: tuple[Message, ...]
    grammar: Grammar


class InferenceEngine(Protocol):
    """Made for one ``Task``. Making one leaves it warm, or raises UserError with the cause."""

    @property
    def identity(self) -> str:
        """The model's name and, where it can be known, its hash."""

    def complete(self, sentence: str, draft: str, cancelled: Cancelled) -> Completion:
        """The model's greedy answer, only if the model itself ended it.

        ``draft`` is a guess at the answer. It may save time, and must not sway the model.
        """
