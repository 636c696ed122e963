"""What was flown, as motions: an axis, a direction and an amount."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from nllm_ros.domain import actions as a
from nllm_ros.domain.conversation import Flown
from nllm_ros.japanese.words.lattice import Value

AXIS = {"move": "way", "climb": "vertical", "turn": "side", "tilt": "tilt"}
"""For each kind of order, the slot that its direction fills."""
TRAVELS = (
    a.Move,
    a.Goto,
    a.WaypointNav,
    a.Patrol,
    a.Orbit,
    a.Around,
    a.Standoff,
    a.Survey,
    a.Inspect,
    a.SavedJob,
    a.Continue,
)


class Motion(NamedTuple):
    """One step that was flown. A flight to a place, and a turn to a heading, have no direction and no amount."""

    axis: str
    direction: str = ""
    amount: float | None = None
    manner: tuple[tuple[str, Value], ...] = ()

    @property
    def is_an_angle(self) -> bool:
        return self.axis in ("side", "tilt")


def motions(*trail: Flown) -> list[Motion]:
    return [motion for flown in trail for motion in _motions(flown)]


def _motions(flown: Flown) -> Iterator[Motion]:
    altitude_m: float | None = flown.start.altitude_m
    pitch_deg = flown.pitch_deg
    for step in flown.plan:
        was_m, altitude_m = altitude_m, a.altitude_after(step, altitude_m)
        if was_m is not None and altitude_m is not None and not math.isclose(was_m, altitude_m):
            yield Motion("vertical", "up" if altitude_m > was_m else "down", round(abs(altitude_m - was_m), 2))
        elif isinstance(step, a.Ascend | a.Descend) and None in (was_m, altitude_m):
            yield Motion("vertical", "up" if isinstance(step, a.Ascend) else "down", step.distance)
        if isinstance(step, a.Move):
            manner = (("speed", step.speed), ("slow", "" if step.pace else None), ("agl", step.agl))
            yield Motion("way", step.direction, step.distance, tuple((k, v) for k, v in manner if v is not None))
        elif isinstance(step, TRAVELS):
            yield Motion("way")
            yield from [Motion("side")] * isinstance(step, a.Around)
        elif isinstance(step, a.Rotate):
            yield Motion("side", step.direction or "", step.angle)
        elif isinstance(step, a.Camera) and step.pitch is not None:
            by_deg, pitch_deg = 0 if pitch_deg is None else step.pitch - pitch_deg, step.pitch
            yield Motion("tilt", "up" if by_deg > 0 else "down" if by_deg else "", abs(by_deg))


def has_turned_back(trail: tuple[Flown, ...], axis: str) -> bool:
    """The latest motion on this axis undid some of the one before it."""
    ways = [motion.direction for motion in motions(*trail) if motion.axis == axis]
    return len(ways) > 1 and a.OPPOSITE.get(ways[-2]) == ways[-1]


def course(trail: tuple[Flown, ...]) -> str:
    """The way that 進んで would carry on. After a turn, or a flight nose first, that is forward."""
    level = [motion for motion in motions(*trail) if motion.axis in ("way", "side")]
    return (level[-1].direction if level and level[-1].axis == "way" else "") or "forward"
