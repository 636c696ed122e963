"""How a job gets from one place of work to the next: round what is in the way, and never lower than it must."""

from nllm_ros.domain.actions import DEFAULT_TAKEOFF_M
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import LiftOff
from nllm_ros.domain.units import ROUNDING_M, compass, shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.safety import ground
from nllm_ros.safety.cursor import Cursor
from nllm_ros.safety.motion import level_distance_m
from nllm_ros.safety.routing import find_route

UNREACHABLE = ChainCode.NO_ROUTE.value

_SAME_DEG = 1.0


def airborne(at: Cursor, altitude_m: float) -> Cursor:
    """A job that is ordered on the ground takes off by itself."""
    lowest_m = max(DEFAULT_TAKEOFF_M, at.envelope.floor_m, ground.clearing_m([at.point, at.point], at.envelope))
    altitude_m = min(altitude_m, ground.highest_m(at.point, at.envelope))
    return at if at.pose.airborne else at.then(LiftOff(altitude_m=max(altitude_m, lowest_m)))


def transit(at: Cursor, goal: Pose) -> Cursor | None:
    """It climbs first, crosses level where the ground allows, and descends last. None if there is no way."""
    at, target = airborne(at, goal.altitude_m), (goal.north_m, goal.east_m)
    if level_distance_m(at.pose, *target) > ROUNDING_M:
        high = at.pose.model_copy(update={"altitude_m": max(at.pose.altitude_m, goal.altitude_m)})
        way = find_route(high, target, at.cruise_mps, at.envelope, at.situation.vehicle)
        if way is None:
            return None
        way = (*way[:-1], way[-1].model_copy(update={"heading_deg": compass(goal.heading_deg)}))
        if at.envelope.corridor is None:
            at = _to_height(at, high.altitude_m)
        elif (way := ground.over_the_ground(at.pose, way, high.altitude_m, at.envelope)) is None:
            return None
        for leg in way:
            at = at.then(leg)
    at = _to_height(at, goal.altitude_m)
    return at.facing(goal.heading_deg) if abs(shortest_turn(at.pose.heading_deg, goal.heading_deg)) > _SAME_DEG else at


def cause_of(obstruction: Refusal) -> str:
    """A zone's or an obstacle's name, or else the code of the limit."""
    return obstruction.name or obstruction.code.value


def _to_height(at: Cursor, altitude_m: float) -> Cursor:
    return at if abs(altitude_m - at.pose.altitude_m) <= ROUNDING_M else at.at_height(altitude_m)
