"""How a job gets from one place of work to the next: round what is in the way, and never lower than it must."""

import math
from itertools import pairwise

from nllm_ros.domain.actions import DEFAULT_TAKEOFF_M
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import FlyTo, LiftOff
from nllm_ros.domain.units import ROUNDING_M, compass, shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs.surface import Point
from nllm_ros.safety import ground, overland
from nllm_ros.safety.cursor import Cursor
from nllm_ros.safety.motion import level_distance_m, towards
from nllm_ros.safety.routing import find_route

_SAME_DEG = 1.0


def _airborne(at: Cursor, altitude_m: float) -> Cursor:
    """A job that is ordered on the ground takes off by itself."""
    lowest_m = max(DEFAULT_TAKEOFF_M, at.envelope.floor_m, ground.clearing_m([at.point, at.point], at.envelope))
    altitude_m = min(altitude_m, ground.highest_m(at.point, at.envelope))
    return at if at.pose.airborne else at.then(LiftOff(altitude_m=max(altitude_m, lowest_m)))


def transit(at: Cursor, goal: Pose, most_mps: float = math.inf) -> Cursor | Refusal:
    """It climbs first, crosses level where the ground allows, and descends last."""
    if most_mps < at.cruise_mps:
        there = transit(replace(at, envelope=replace(at.envelope, speed_mps=most_mps)), goal)
        return there if isinstance(there, Refusal) else replace(there, envelope=at.envelope)
    at = _airborne(at, goal.altitude_m)
    if level_distance_m(at.pose, goal.north_m, goal.east_m) > ROUNDING_M:
        if at.envelope.corridor is None:
            at = _to_height(at, max(at.pose.altitude_m, goal.altitude_m))
        if (way := _way(at, goal)) is None:
            return Refusal(ChainCode.NO_ROUTE, at=_unknown_on_the_way(at, goal))
        at = replace(at, searches=at.searches + _bends(at.pose, way))
        for leg in (*way[:-1], way[-1].model_copy(update={"heading_deg": compass(goal.heading_deg)})):
            at = at.then(leg)
    at = _to_height(at, goal.altitude_m)
    return at.facing(goal.heading_deg) if abs(shortest_turn(at.pose.heading_deg, goal.heading_deg)) > _SAME_DEG else at


def _way(at: Cursor, goal: Pose) -> tuple[FlyTo, ...] | None:
    if at.envelope.corridor is None:
        return find_route(at.pose, (goal.north_m, goal.east_m), at.cruise_mps, at.envelope, at.situation.vehicle)
    return overland.way(at.pose, goal, at.cruise_mps, at.envelope, at.situation.vehicle, is_way_down=False)


def _bends(start: Pose, way: tuple[FlyTo, ...]) -> bool:
    points = [(start.north_m, start.east_m), *((leg.north_m, leg.east_m) for leg in way)]
    return sum(math.dist(*leg) for leg in pairwise(points)) > math.dist(points[0], points[-1]) + ROUNDING_M


def _unknown_on_the_way(at: Cursor, goal: Pose) -> Point | None:
    return ground.first_unknown(at.pose, [towards(at.pose, goal.north_m, goal.east_m, at.cruise_mps)], at.envelope)


def _to_height(at: Cursor, altitude_m: float) -> Cursor:
    return at if abs(altitude_m - at.pose.altitude_m) <= ROUNDING_M else at.at_height(altitude_m)
