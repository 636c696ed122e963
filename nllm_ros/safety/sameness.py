"""Whether two plans mean one flight, however each is spelt."""

from collections.abc import Iterator

from nllm_ros.domain import actions as a
from nllm_ros.domain.judgement import Part
from nllm_ros.domain.record import Record
from nllm_ros.domain.result import Ok
from nllm_ros.domain.steps import Brake, FlyTo, LiftOff, Step
from nllm_ros.domain.table import has_a_job, spec_of
from nllm_ros.safety import motion
from nllm_ros.safety.approval import coordinates_in
from nllm_ros.safety.resolve import resolve
from nllm_ros.safety.situation import Situation

_EXACT = 1e-6
_MOST_ROUNDING = 0.05
"""As a share of the amount."""


def same_flight(said: a.Plan, planned: a.Plan, situation: Situation) -> bool:
    """A WAYPOINT_NAV is its GOTOs, and a MOVE with an altitude is a climb and then a MOVE."""
    if said == planned:
        return True
    if len(coordinates_in(planned)) < len(coordinates_in(said)):
        return False  # spelt in metres, a new coordinate would escape its approval
    if has_a_job((*said, *planned)):
        return False  # spelt as its steps, a job would escape its read-back
    one, other = resolve(said, situation), resolve(planned, situation)
    if not (isinstance(one, Ok) and isinstance(other, Ok)):
        return False
    ours, theirs = list(_values(one.value)), list(_values(other.value))
    return len(ours) == len(theirs) and all(map(agree, ours, theirs))


def agree(said: object, planned: object) -> bool:
    """時速20キロ may be 5.556 or 5.6. A round number must be exact."""
    if not (isinstance(said, float | int) and isinstance(planned, float | int)):
        return said == planned
    rounding = min(abs(said - round(said, 1)), abs(said) * _MOST_ROUNDING)
    return abs(said - planned) < _EXACT + rounding


def _values(parts: tuple[Part, ...]) -> Iterator[object]:
    """A stated speed counts even where it is the cruising speed, since the reply gives it."""
    for done in _done(parts):
        yield from done.model_dump().values() if isinstance(done, Record) else [done]
    yield any(getattr(part.action, "speed", None) for part in parts)


def _done(parts: tuple[Part, ...]) -> list[Step | a.Action]:
    done: list[Step | a.Action] = []
    for part in parts:
        if spec_of(part.action).only_asks:
            done.append(part.action)
        pose = part.start
        for step in part.steps:
            before, pose = pose, motion.pose_after(step, pose)
            at_rest = any(isinstance(earlier, LiftOff | FlyTo) for earlier in done[-1:])
            if (isinstance(step, FlyTo) and pose == before) or (isinstance(step, Brake) and at_rest):
                continue
            only_climbs = isinstance(step, FlyTo) and step == motion.vertically(before, step.altitude_m, step.speed_mps)
            if only_climbs and done[-1:] == [LiftOff(altitude_m=a.DEFAULT_TAKEOFF_M)]:
                done[-1] = LiftOff(altitude_m=pose.altitude_m)
            else:
                done.append(step)
    return done
