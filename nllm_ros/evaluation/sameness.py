"""Whether two plans are one flight. It shares nothing with grounding, whose mistakes it must show."""

from collections.abc import Iterator
from dataclasses import astuple, replace
from itertools import groupby

from nllm_ros.domain import actions as a
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.evaluation.cases import End

_NEAR_M = 0.5
_NEAR_DEG = 1
_HALF_TURN_DEG = 180
_MOTIONS = (a.Takeoff, a.Land, a.Rth, a.Ascend, a.Descend, a.Move, a.Rotate, a.Goto)
_USUAL_TAKEOFF = [a.Takeoff(), a.Ascend(a.DEFAULT_TAKEOFF_M)]
_Mark = tuple[object, ...]


def ends_as(expected: End, pose: Pose | None) -> bool:
    if pose is None:
        return expected == End()
    lengths = [(getattr(expected, name), getattr(pose, name)) for name in ("north_m", "east_m", "altitude_m")]
    return (
        all(wanted is None or abs(wanted - got) <= _NEAR_M for wanted, got in lengths)
        and (expected.heading_deg is None or abs(shortest_turn(expected.heading_deg, pose.heading_deg)) <= _NEAR_DEG)
        and expected.airborne in (None, pose.airborne)
    )


def step_for_step(plan: a.Plan) -> list[_Mark]:
    """Everything that the plan does, however it is spelt."""
    steps: list[a.Action] = []
    for step in _spelt_out(plan):
        if steps[-2:] == _USUAL_TAKEOFF and isinstance(step, a.Ascend) and step.altitude is not None:
            steps.pop()
        steps.append(step)
    return [_whole(step) for step in steps]


def outline(plan: a.Plan) -> list[_Mark]:
    """What the end of a flight cannot show: places, speeds, long turns, and all of each step that is no motion."""
    marks: list[_Mark] = []
    for step in _spelt_out(plan):
        if not isinstance(step, _MOTIONS):
            marks.append(_whole(step))
            continue
        if isinstance(step, a.Move | a.Goto) and step.speed is not None:
            marks += [(), ("speed", round(step.speed, 1))]
        if isinstance(step, a.Move | a.Goto) and (step.pace or step.facing or step.agl):
            marks += [(), ("manner", step.pace, step.facing, step.agl)]
        if isinstance(step, a.Rotate) and step.angle is not None and step.angle >= _HALF_TURN_DEG:
            marks += [(), _whole(step)]
        marks.append(())
        if isinstance(step, a.Goto | a.Rotate) and step.place is not None:
            marks.append(("place", step.place))
    return [each for mark, run in groupby(marks) for each in (run if mark else [mark])]


def _spelt_out(plan: a.Plan) -> Iterator[a.Action]:
    """Each height and each place as a step of its own. A hover with no duration adds nothing."""
    for step in plan:
        match step:
            case a.Takeoff():
                yield from (a.Takeoff(), a.Ascend(a.DEFAULT_TAKEOFF_M if step.altitude is None else step.altitude))
            case a.Move() | a.Goto() if step.altitude is not None:
                yield from (a.Ascend(step.altitude), replace(step, altitude=None))
            case a.Descend() if step.altitude is not None:
                yield a.Ascend(step.altitude)
            case a.WaypointNav():
                manner = a.Goto(pace=step.pace, nose=step.nose, heading=step.heading, facing=step.facing, agl=step.agl)
                shots: list[a.Action] = [a.Camera("photo")] if step.photo else []
                for place in step.waypoints:
                    yield from [replace(manner, place=place), *shots]
            case a.Rotate() if step.heading is not None:
                yield a.Rotate(heading=step.heading % 360)
            case _ if step != a.Hover():
                yield step


def _whole(step: a.Action) -> _Mark:
    digits = 7 if isinstance(step, a.Goto) and step.lat is not None else 1
    return type(step), *(round(value, digits) if isinstance(value, float) else value for value in astuple(step))
