"""A way across terrain, for a job or for the return: round what stands in it, and over the ground."""

from nllm_ros.domain.steps import FlyTo
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.jobs.surface import Point
from nllm_ros.safety import ground
from nllm_ros.safety.clearance import check_track
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import fly_all
from nllm_ros.safety.routing import find_route

MOST_ROOM_M = 20.0
"""Terrain is bare ground, so a ridge is crossed with up to this much beyond the clearance, for what grows on it."""


def way(
    start: Pose, goal: Pose, speed_mps: float, envelope: Envelope, vehicle: Vehicle, *, is_way_down: bool
) -> tuple[FlyTo, ...] | None:
    """It ends over ``goal``. Only a way down may cross unknown ground.

    It goes round what stands in the way at the higher end's level or, if the ground then takes it lower, round everything.
    """
    high_m = max(start.altitude_m, goal.altitude_m)
    room_m = _room_m(start if is_way_down else goal, envelope)
    for routed_m in (high_m, ground.BELOW_EVERYTHING_M):
        routed = start.model_copy(update={"altitude_m": routed_m})
        route = find_route(routed, _point(goal), speed_mps, envelope, vehicle, round_gaps=not is_way_down)
        if route is None:
            return None
        level_m = max(high_m, ground.clearing_m([_point(start), *map(_point, route)], envelope) + room_m)
        if is_way_down and ground.first_unknown(start, route, envelope):  # no lower than PX4, which knows no ground
            level_m = max(level_m, vehicle.autopilot.return_altitude_m or 0, envelope.floor_m)
        steps = ground.over_the_ground(start, route, level_m, envelope)
        legs = fly_all(steps or (), start, vehicle)
        lower = (leg for leg in legs if min(leg.start.altitude_m, leg.end.altitude_m) < high_m)
        if steps and not any(check_track(leg, envelope) for leg in lower):
            return steps
    return None


def _room_m(pose: Pose, envelope: Envelope) -> float:
    """As much as there is under ``pose``, at which a person chose to fly. In a zone, none is worth a climb."""
    if envelope.barriers_at(*_point(pose), pose.altitude_m):
        return 0
    room_m = pose.altitude_m - ground.clearing_m([_point(pose)] * 2, envelope) - ground.TOLERANCE_M
    return min(room_m, MOST_ROOM_M)


def _point(at: Pose | FlyTo) -> Point:
    return at.north_m, at.east_m
