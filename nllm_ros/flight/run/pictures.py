"""A leg with photographs along it. Each is ordered as the vehicle passes its place, and none is taken far from there.

PX4's target is the leg's end. If the vehicle has passed a picture that is not yet taken, because the camera was busy or a
packet was lost, the target becomes that picture's place until it is. That lies on the leg, which has been checked.
"""

import math

from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import FlyTo, Pictures
from nllm_ros.domain.units import ROUNDING_M, shortest_turn
from nllm_ros.domain.vehicle import STILL_MPS, Pose
from nllm_ros.flight.run import captures, following, shutter
from nllm_ros.flight.run.following import Turnout
from nllm_ros.flight.run.stages import Run, RunStage
from nllm_ros.flight.state import State
from nllm_ros.safety.motion import level_distance_m

_EARLY_M = 0.3
_LEAST_LATE_M, _MOST_LATE_M = 1.0, 5.0
_LATE_SHARE = 0.4  # of the way to the next picture
_ASIDE_M = 3.0
_ASKEW_DEG = 15.0


def fly(state: State, run: Run, leg: FlyTo, pictures: Pictures) -> Turnout:
    if (pose := captures.pose_when_heard(state)) is None:
        return Turnout(state, run, Refusal(FlightCode.POSITION_LOST))
    if run.awaits_camera and (last := shutter.last_of(state, run.id)) and last.counts:
        run = replace(run, picture=run.picture + 1, photos=run.photos + 1, awaits_camera=False)
    if run.picture == pictures.count:
        turnout = _fly_to(state, run, leg, None)
        return _stay(turnout) if turnout.end == "arrived" and shutter.is_exposing(state, run.id) else turnout
    place = _place(run, leg, pictures)
    past_m, aside_m = _offsets_m(pose, place, run.origin, leg)
    late_m = min(max(_LATE_SHARE * pictures.every_m, _LEAST_LATE_M), _MOST_LATE_M)
    is_askew = abs(shortest_turn(pose.heading_deg, leg.heading_deg)) > _ASKEW_DEG
    is_near = abs(past_m) <= late_m and aside_m <= _ASIDE_M and not is_askew
    is_at_the_start = level_distance_m(run.origin, place.north_m, place.east_m) <= ROUNDING_M
    is_due = run.awaits_camera or is_at_the_start or past_m >= -_EARLY_M
    if run.fetching == run.picture or (is_due and not is_near):
        return _fetch(state, run, place, pose)
    if run.stage is RunStage.READY and is_at_the_start:
        return Turnout(*_shoot(state, run, in_haste=False))
    turnout = _fly_to(state, run, leg, None)
    if isinstance(turnout.end, Refusal):
        return turnout
    if turnout.end and not is_near:
        return _fetch(turnout.state, turnout.run, place, pose)
    if turnout.end:
        turnout = _stay(turnout)
    elif not is_due:
        return turnout
    return Turnout(*_shoot(turnout.state, turnout.run, in_haste=state.telemetry.speed_mps > STILL_MPS))


def _shoot(state: State, run: Run, *, in_haste: bool) -> tuple[State, Run]:
    if run.awaits_camera:
        return shutter.repeat_if_due(state, in_haste=in_haste), run
    if not shutter.is_ready(state):
        return state, run
    return shutter.press_for(state, run, run.picture), replace(run, awaits_camera=True)


def _fetch(state: State, run: Run, place: FlyTo, pose: Pose) -> Turnout:
    """Go to the picture's place and take it at rest. Braking carries the vehicle further off first, which is no stall."""
    left_m = math.dist((pose.north_m, pose.east_m, pose.altitude_m), (place.north_m, place.east_m, place.altitude_m))
    if run.fetching == run.picture and left_m > run.least_left and not state.now.after(run.since, following.STALL_S):
        run = replace(run, least_left=left_m, progressed=state.now)
    turnout = _fly_to(state, run, place, run.picture)
    if turnout.end == "arrived":
        return Turnout(*_shoot(turnout.state, _stay(turnout).run, in_haste=False))
    if turnout.end == Refusal(FlightCode.NO_PROGRESS):
        return replace(turnout, end=Refusal(CameraCode.PICTURE_OUT_OF_PLACE))
    return turnout


def _fly_to(state: State, run: Run, goal: FlyTo, fetching: int | None) -> Turnout:
    if run.stage is RunStage.FOLLOWING and run.fetching == fetching:
        return following.follow(state, run, goal)
    return following.begin(state, replace(run, fetching=fetching), goal)


def _stay(turnout: Turnout) -> Turnout:
    """It has arrived, and waits for the camera, which has time-outs of its own."""
    return Turnout(turnout.state, replace(turnout.run, progressed=turnout.state.now))


def _place(run: Run, leg: FlyTo, pictures: Pictures) -> FlyTo:
    """The leg as far as the next picture."""
    length_m = level_distance_m(run.origin, leg.north_m, leg.east_m)
    along_m = pictures.first_m + run.picture * pictures.every_m
    share = 1 if along_m > length_m else along_m / max(length_m, ROUNDING_M)
    ends = {key: (getattr(run.origin, key), getattr(leg, key)) for key in ("north_m", "east_m", "altitude_m")}
    return leg.model_copy(update={key: start + share * (end - start) for key, (start, end) in ends.items()})


def _offsets_m(pose: Pose, place: FlyTo, origin: Pose, leg: FlyTo) -> tuple[float, float]:
    """How far the vehicle is past the place, along the leg and level; and how far it is from the leg's line."""
    north_m, east_m, up_m = pose.north_m - place.north_m, pose.east_m - place.east_m, pose.altitude_m - place.altitude_m
    if (length_m := level_distance_m(origin, leg.north_m, leg.east_m)) <= ROUNDING_M:
        return 0, math.hypot(north_m, east_m, up_m)
    north, east = (leg.north_m - origin.north_m) / length_m, (leg.east_m - origin.east_m) / length_m
    return north_m * north + east_m * east, math.hypot(east_m * north - north_m * east, up_m)
