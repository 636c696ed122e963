"""What a sentence says, as plain data: the phrase reader's answer, and the cues that grounding checks a plan against."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Understood:
    """Every word is accounted for."""

    plan: Plan


@dataclass(frozen=True, slots=True)
class Declined:
    """It is not a command, or it needs a question. No model could make it fly, so none is asked."""

    refusal: Refusal


@dataclass(frozen=True, slots=True)
class Unread:
    """Some word is not accounted for. ``draft`` is a hint for the model and never flies."""

    refusal: Refusal
    draft: Plan = ()


Reading: TypeAlias = Understood | Declined | Unread

CueKind: TypeAlias = Literal[
    "verb", "topic", "direction", "place", "origin", "route", "comparison",
    "distance", "altitude", "radius", "speed", "angle", "heading", "laps", "duration", "percent", "count", "lat", "lon",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Cue:
    """One thing that a clause says: a sense or a name in ``word``, or metres, degrees, seconds or m/s in ``value``."""

    kind: CueKind
    word: str = ""
    value: float = 0


@dataclass(frozen=True, slots=True)
class Clause:
    """One request. ``unknown_verb`` is its verb as written, where the vocabulary lacks it."""

    text: str
    cues: tuple[Cue, ...]
    condition: tuple[Cue, ...] = ()
    unknown_verb: str = ""


@dataclass(frozen=True, slots=True)
class Evidence:
    """The requests of a sentence in the order of doing, less what was taken back.

    ``bar`` says why no plan at all may come of the sentence. ``doubt`` is wording that may change its meaning.
    """

    clauses: tuple[Clause, ...] = ()
    bar: Refusal | None = None
    doubt: str = ""
