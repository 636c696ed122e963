"""Resolved steps: what the bridge flies. Every target is absolute, so none can be flown twice.

North and east are metres from the site's anchor. Altitude is above the last take-off point.
"""

import operator
from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, model_validator
from typing_extensions import Self

from nllm_ros.domain.actions import Camera, CameraAction, Comparison, Fallback, Hover, NumericSensor, Plan
from nllm_ros.domain.record import Record

LONGEST_NOTE = 200

_Coordinate: TypeAlias = Annotated[float, Field(ge=-1e12, le=1e12)]
_Positive: TypeAlias = Annotated[float, Field(gt=0, le=1e12)]
_Heading: TypeAlias = Annotated[float, Field(ge=0, lt=360)]
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
LimitName: TypeAlias = Literal["max_altitude_m", "max_speed_mps", "max_range_m"]


class LiftOff(Record):
    kind: Literal["lift_off"] = "lift_off"
    altitude_m: _Coordinate


class Pictures(Record):
    """Photographs on the move: the first so far along a leg, and the rest at even distances, all measured level."""

    count: Annotated[int, Field(ge=1, le=100_000)]
    first_m: Annotated[float, Field(ge=0, le=1e12)]
    every_m: _Positive


class FlyTo(Record):
    """One straight leg, with the nose held on ``heading_deg``. It slopes only where it follows the ground."""

    kind: Literal["fly_to"] = "fly_to"
    north_m: _Coordinate
    east_m: _Coordinate
    altitude_m: _Coordinate
    heading_deg: _Heading
    speed_mps: _Positive
    pictures: Pictures | None = None


class Turn(Record):
    """Turn on the spot through ``by_deg`` (positive is right), ending on ``heading_deg``."""

    kind: Literal["turn"] = "turn"
    by_deg: Annotated[float, Field(ge=-3600, le=3600)]
    heading_deg: _Heading


class Circle(Record):
    """Go round a centre, nose on it, from where the last step ended, which lies on the circle."""

    kind: Literal["circle"] = "circle"
    north_m: _Coordinate
    east_m: _Coordinate
    radius_m: _Positive
    clockwise: bool
    laps: Annotated[float, Field(gt=0, le=100)]
    speed_mps: _Positive


class Wait(Record):
    kind: Literal["wait"] = "wait"
    duration_s: _Positive


class Brake(Record):
    kind: Literal["brake"] = "brake"


class TouchDown(Record):
    kind: Literal["touch_down"] = "touch_down"


class GoHome(Record):
    """Return and land. The bridge chooses the way from where it then is, with ``safety.homeward``."""

    kind: Literal["go_home"] = "go_home"


class Shoot(Record):
    kind: Literal["shoot"] = "shoot"
    action: CameraAction
    pitch_deg: Annotated[float, Field(ge=-90, le=90)] | None = None
    interval_s: _Positive | None = None


class KeepNote(Record):
    """A remark on the last photograph."""

    kind: Literal["keep_note"] = "keep_note"
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_NOTE)]


class Learn(Record):
    """Keep the vehicle's pose as a place, what it has just flown as a round, or a circle about it as a no-fly zone."""

    kind: Literal["learn"] = "learn"
    what: Literal["place", "round", "zone"]
    name: Annotated[str, Field(min_length=1, max_length=100)]
    radius_m: _Positive | None = None
    about: tuple[_Coordinate, _Coordinate] | None = None  # where a zone is expected, for checking the steps after it

    @model_validator(mode="after")
    def _a_zone_has_a_radius(self) -> Self:
        if (self.what == "zone") != (self.radius_m is not None):
            raise ValueError("radius_m goes with a zone, and with nothing else")
        return self


class Tighten(Record):
    kind: Literal["tighten"] = "tighten"
    limit: LimitName
    value: _Positive


class Rule(Record):
    kind: Literal["rule"] = "rule"
    sensor: NumericSensor
    comparison: Comparison
    threshold: float
    action: Fallback

    def is_met_by(self, value: float) -> bool:
        return bool(_COMPARE[self.comparison](value, self.threshold))


Step: TypeAlias = Annotated[
    LiftOff | FlyTo | Turn | Circle | Wait | Brake | TouchDown | GoHome | Shoot | Tighten | Rule | KeepNote | Learn,
    Field(discriminator="kind"),
]
Steps: TypeAlias = tuple[Step, ...]
_STARTS_VIDEO = (Shoot(action="video_start"), Camera("video_start"))
_ENDS_VIDEO = (Shoot(action="video_stop"), Camera("video_stop"))


def marks_of(step: Step) -> int:
    """How many of a job's marks a step does, if it does any."""
    return step.pictures.count if isinstance(step, FlyTo) and step.pictures else 1


def is_aside(steps: Steps) -> bool:
    """Whether the plan moves nothing, and so may run beside another."""
    return all(isinstance(step, Shoot | Tighten | Rule | KeepNote | Learn) for step in _without_timers(steps))


def is_camera_work(steps: Steps) -> bool:
    """Whether the plan only works the camera, notes or learns. It passes a latch, and runs whoever is flying."""
    return bool(steps) and all(isinstance(step, Shoot | KeepNote | Learn) for step in _without_timers(steps))


def times_a_recording(plan: Steps | Plan, index: int) -> bool:
    """A wait between the start and the end of a recording asks nothing of the vehicle, resolved or not."""
    item = plan[index]
    waits = isinstance(item, Wait) or (isinstance(item, Hover) and item.duration is not None)
    return waits and 0 < index < len(plan) - 1 and plan[index - 1] in _STARTS_VIDEO and plan[index + 1] in _ENDS_VIDEO


def _without_timers(steps: Steps) -> Iterator[Step]:
    return (step for index, step in enumerate(steps) if not times_a_recording(steps, index))


def is_way_down(steps: Steps) -> bool:
    """Whether the plan only holds, lands or returns. These pass a latch and a failed audit log."""
    return bool(steps) and all(isinstance(step, Brake | TouchDown | GoHome) for step in steps)


def only_forbids(steps: Steps) -> bool:
    """Whether the plan only adds no-fly zones. It does not wait its turn behind the camera."""
    return bool(steps) and all(isinstance(step, Learn) and step.what == "zone" for step in steps)


def pre_empts(steps: Steps) -> bool:
    """Whether the plan replaces a running one: it holds, lands or returns, and at most works the camera besides."""
    return not is_aside(steps) and all(isinstance(step, Brake | Wait | TouchDown | GoHome | Shoot) for step in steps)


def moves(steps: Steps) -> bool:
    """Whether the plan flies anywhere but down or home. Only such a plan meets the whole policy."""
    return any(isinstance(step, LiftOff | FlyTo | Turn | Circle) for step in steps)
