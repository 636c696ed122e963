"""What a sentence says, as plain data: the phrase reader's answer, and the cues that grounding checks a plan against."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

from nllm_ros.domain import actions as a
from nllm_ros.domain.actions import Plan
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Pose

AT_A_PLACE_M = 3.0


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
    """One request. ``unknown_verb`` is its verb as written, where the vocabulary lacks it.

    ``origin`` is the position of a place to set out from. A vehicle that is already there need not fly to it.
    """

    text: str
    cues: tuple[Cue, ...]
    condition: tuple[Cue, ...] = ()
    unknown_verb: str = ""
    origin: tuple[float, float] | None = None

    def is_met_at(self, pose: Pose | None) -> bool:
        if self.origin is None or pose is None:
            return False
        return math.dist(self.origin, (pose.north_m, pose.east_m)) <= AT_A_PLACE_M


@dataclass(frozen=True, slots=True)
class Evidence:
    """The requests of a sentence in the order of doing, less what was taken back.

    ``bar`` says why no plan at all may come of the sentence. ``doubt`` is wording that may change its meaning.
    """

    clauses: tuple[Clause, ...] = ()
    bar: Refusal | None = None
    doubt: str = ""


def altitude_after(action: a.Action, altitude_m: float | None) -> float | None:
    """The height decides whether 高度8mにして is a climb or a descent. None is unknown."""
    match action:
        case a.Takeoff(altitude=None):
            return a.DEFAULT_TAKEOFF_M
        case a.Takeoff() | a.Ascend() | a.Descend() | a.Move() | a.Goto() if action.altitude is not None:
            return action.altitude
        case a.Ascend() | a.Descend() if altitude_m is not None and action.distance is not None:
            return altitude_m + (action.distance if isinstance(action, a.Ascend) else -action.distance)
    return altitude_m
