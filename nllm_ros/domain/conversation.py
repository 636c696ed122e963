"""What a sentence may lean on from those before it. It is all typed: no earlier text is pasted into a later sentence."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Pose, Vehicle

SILENCE_S = 120.0
"""After this long a question lapses, and so does whatever a reference could mean."""
Fill: TypeAlias = tuple[str, str | float]
Since: TypeAlias = Literal["nothing", "status", "question", "clause", "talk"]
"""What has been said since the last plan: nothing, or only status questions; or else, last, a question that we could not
answer, a clause that was left hanging, or anything else."""


@dataclass(frozen=True, slots=True)
class Sketch:
    """One order as the grammar read it, in the grammar's own terms. ``missing`` are the slots that it still needs."""

    does: str
    slots: tuple[Fill, ...]
    missing: tuple[str, ...]
    mood: str | None
    marks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Asked:
    """What a question or a read-back was about: each reading of the sentence, so that an answer can finish or amend it."""

    readings: tuple[tuple[Sketch, ...], ...]
    is_a_guess: bool = False
    unused: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Flown:
    """A plan that the vehicle began, and how the vehicle and its camera stood before it."""

    plan: Plan
    start: Pose
    pitch_deg: float | None = None
    finished: bool = True
    is_a_nudge: bool = False  # its one step, if a tilt, was ordered by an angle


@dataclass(frozen=True, slots=True)
class Context:
    asked: Asked | None = None
    trail: tuple[Flown, ...] = ()  # the latest last
    place: str | None = None  # the one last mentioned, unless the vehicle has been sent elsewhere since
    route: Plan = ()  # the one last offered, as the plan that flies it
    pitch_deg: float | None = None  # where the camera points, if that is known
    question: Refusal | None = None  # the open one, as we put it
    waiting: Plan = ()  # the guess that waits for a person
    since: Since = "nothing"

    @property
    def was_interrupted(self) -> bool:
        return self.since not in ("nothing", "status")


NOTHING_SAID = Context()


def is_a_break(was: Vehicle | None, vehicle: Vehicle, *, was_airborne: bool) -> bool:
    """A stop, a resume, a bridge that has started again, a change of who is flying, or a landing."""
    has_landed = was_airborne and vehicle.pose is not None and not vehicle.pose.airborne
    return was is None or (was.epoch, was.authority) != (vehicle.epoch, vehicle.authority) or has_landed
