"""The plain facts of a sentence: the amounts, directions, places and deeds that it mentions, with no grammar."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from nllm_ros.domain.conversation import NOTHING_SAID, Context

Kind: TypeAlias = Literal[
    "length", "speed", "duration", "angle", "laps", "percent", "degrees_of_arc", "direction", "place", "route",
    "area", "job", "deed",
]  # fmt: skip
Span: TypeAlias = tuple[int, int]
ANY = "any"


class Meaning(NamedTuple):
    """An amount is in metres, m/s, seconds or degrees. ``ANY`` is a value that the words leave open, as 倍 does."""

    kind: Kind
    value: float | str


@dataclass(frozen=True, slots=True)
class Mention:
    """Some words, and all that they may mean. One that was found by its sound alone has an empty span.

    ``ordered`` words stand plainly in an order, with no sign of a correction after them, so a plan must use them.
    ``negated`` words are what the sentence says not to do.
    """

    span: Span
    meanings: frozenset[Meaning]
    role: Literal["said", "ordered", "negated"] = "said"


@dataclass(frozen=True, slots=True)
class Facts:
    """``phrases`` cut ``text``, less its punctuation, into the pieces that a read-back may quote."""

    text: str
    mentions: tuple[Mention, ...] = ()
    phrases: tuple[Span, ...] = ()
    context: Context = NOTHING_SAID  # in which it was said
