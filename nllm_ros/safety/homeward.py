"""The way home. PX4's own return knows none of our limits, so it is used only where it would keep them."""

import math
from dataclasses import dataclass

import shapely

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.steps import FlyTo, Steps, TouchDown
from nllm_ros.domain.vehicle import Home, Pose, Vehicle
from nllm_ros.jobs.surface import Point
from nllm_ros.safety import overland
from nllm_ros.safety.clearance import check_ground, check_leg
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import CLIMB_OVERSHOOT_M, PX4_CRUISE_MPS, fly, fly_all, pose_after, towards, vertically
from nllm_ros.safety.routing import find_route
from nllm_ros.safety.situation import Situation

_OVERHEAD_M = 1.0


@dataclass(frozen=True, slots=True)
class WayHome:
    """``steps`` is what we would fly or, if ``native``, what PX4's return will."""

    native: bool
    steps: Steps

    def climbs_to_m(self, start: Pose) -> float | None:
        """The height that it rises to, if that is worth telling the operator."""
        top_m = max((step.altitude_m for step in self.steps if isinstance(step, FlyTo)), default=0)
        return top_m if top_m > start.altitude_m + 1 else None


def way_home(situation: Situation) -> Result[WayHome, Refusal]:
    if situation.vehicle.start is None:
        return Err(Refusal(ChainCode.NO_TELEMETRY))
    if situation.vehicle.home is None:
        return Err(Refusal(ChainCode.NO_HOME))
    return way_home_from(situation.start, situation.home, Envelope.of(situation), situation)


def way_home_from(start: Pose, home: Home, envelope: Envelope, situation: Situation) -> Result[WayHome, Refusal]:
    # Home stays reachable when SET_LIMIT or a shift of PX4's home has left it just outside.
    envelope = replace(envelope, range_m=max(envelope.range_m, math.hypot(home.north_m, home.east_m)))
    if envelope.barriers_at(home.north_m, home.east_m, 0):
        envelope = replace(envelope, margin_m=_room_at(home, envelope))
    is_overhead = math.dist((start.north_m, start.east_m), (home.north_m, home.east_m)) <= _OVERHEAD_M
    if is_overhead and any(b.kind == "zone" for b in envelope.barriers_at(home.north_m, home.east_m, 0)):
        return Ok(WayHome(native=False, steps=(TouchDown(),)))  # no leg is allowed there, and none is needed
    if native := _px4_return(start, home, envelope, situation):
        return Ok(WayHome(native=True, steps=(*native, TouchDown())))

    speed_mps = min(situation.config.risk.cruise_speed_mps, envelope.speed_mps, PX4_CRUISE_MPS)
    own_way = _over_terrain if envelope.corridor else _over_flat_ground
    steps = own_way(start, (home.north_m, home.east_m), speed_mps, envelope, situation.vehicle)
    return (
        Err(Refusal(ChainCode.NO_WAY_HOME)) if steps is None else Ok(WayHome(native=False, steps=(*steps, TouchDown())))
    )


def _over_flat_ground(start: Pose, goal: Point, speed_mps: float, envelope: Envelope, vehicle: Vehicle) -> Steps | None:
    altitude_m = max(start.altitude_m, envelope.floor_m)
    if altitude_m >= envelope.ceiling_m:
        altitude_m = max(envelope.ceiling_m - CLIMB_OVERSHOOT_M, envelope.floor_m)
    level_off = vertically(start, altitude_m, speed_mps)
    first = (level_off,) if altitude_m != start.altitude_m else ()
    into_obstacle = altitude_m < start.altitude_m and check_leg(fly_all(first, start, vehicle)[0], envelope)
    route = find_route(pose_after(level_off, start), goal, speed_mps, envelope, vehicle)
    return None if route is None or into_obstacle else (*first, *route)


def _over_terrain(start: Pose, goal: Point, speed_mps: float, envelope: Envelope, vehicle: Vehicle) -> Steps | None:
    overhead = start.model_copy(update={"north_m": goal[0], "east_m": goal[1]})
    return overland.way(start, overhead, speed_mps, envelope, vehicle, is_way_down=True)


def _room_at(home: Home, envelope: Envelope) -> float:
    point = shapely.Point(home.north_m, home.east_m)
    depths_m = [envelope.depths_m(b, shapely.get_coordinates(point))[0] for b in envelope.barriers_met(point, 0)]
    return max(0.0, envelope.margin_m - float(max(depths_m)) - 0.1)


def _px4_return(start: Pose, home: Home, envelope: Envelope, situation: Situation) -> tuple[FlyTo, ...] | None:
    autopilot = situation.vehicle.autopilot
    return_m, speed_mps = autopilot.return_altitude_m, autopilot.return_speed_mps or PX4_CRUISE_MPS
    if (
        return_m is None
        or return_m + CLIMB_OVERSHOOT_M >= envelope.ceiling_m
        or not 0 < speed_mps <= envelope.speed_mps
    ):
        return None
    climb = vertically(start, max(start.altitude_m, return_m), speed_mps)
    high = (climb, towards(pose_after(climb, start), home.north_m, home.east_m, speed_mps))
    # Close to home PX4 climbs less, so the line must be clear at the present height too.
    low = (towards(start, home.north_m, home.east_m, speed_mps),)
    climbs, vehicle = return_m > start.altitude_m, situation.vehicle
    if any(check_leg(leg, envelope) for leg in fly_all(high, start, vehicle) + fly_all(low * climbs, start, vehicle)):
        return None
    overshoot = fly(vertically(start, return_m + CLIMB_OVERSHOOT_M, speed_mps), start, vehicle)
    return None if climbs and check_ground(overshoot, envelope) else high
