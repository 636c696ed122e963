"""The geometry of PX4's automatic flight: what velocity a target asks for, and where a stop ends."""

import math
from dataclasses import dataclass

from nllm_ros.sim.geo import ZERO, Vector
from nllm_ros.sim.parameters import Parameters


@dataclass(frozen=True, slots=True)
class Target:
    point: Vector
    heading_rad: float | None = None
    """None turns the nose towards the point."""
    speed_mps: float | None = None
    """None is the cruising speed."""


@dataclass(frozen=True, slots=True)
class Circle:
    centre: Vector
    radius_m: float
    """Positive is clockwise."""
    speed_mps: float


def stopping_point(position: Vector, velocity: Vector, limits: Parameters) -> Vector:
    """Where a pause aims: ahead by v²/6 + 0.6v on default limits, at the present height."""
    ahead_s = math.hypot(velocity.north, velocity.east) / (2 * limits["MPC_ACC_HOR"]) + 0.6
    return Vector(
        position.north + velocity.north * ahead_s,
        position.east + velocity.east * ahead_s,
        position.up,
    )


def descent_mps(height_m: float, limits: Parameters) -> float:
    slow_m, fast_m = limits["MPC_LAND_ALT2"], limits["MPC_LAND_ALT1"]
    slow, fast = limits["MPC_LAND_SPEED"], limits["MPC_Z_V_AUTO_DN"]
    if height_m >= fast_m:
        return fast
    if height_m <= slow_m:
        return slow
    return slow + (fast - slow) * (height_m - slow_m) / (fast_m - slow_m)


def towards(position: Vector, target: Target, climb_mps: float, limits: Parameters) -> Vector:
    """Along the straight line in three dimensions, slowed to fit every limit."""
    north = target.point.north - position.north
    east = target.point.east - position.east
    up = target.point.up - position.up
    level = math.hypot(north, east)
    distance = math.hypot(level, up)
    if distance < 1e-4:
        return ZERO
    acceleration = limits["MPC_ACC_HOR"]
    lag_mps = 1.6 * acceleration * acceleration / limits["MPC_JERK_AUTO"]
    rate = (math.sqrt(lag_mps * lag_mps + 2 * acceleration * distance) - lag_mps) / distance
    cruise_mps = min(target.speed_mps or limits["MPC_XY_CRUISE"], limits["MPC_XY_VEL_MAX"])
    if level * rate > cruise_mps:
        rate = cruise_mps / level
    sinking_mps = descent_mps(position.up if target.point.up >= 0 else math.inf, limits)  # not slowed into a valley
    vertical_mps = climb_mps if up > 0 else sinking_mps
    if abs(up) * rate > vertical_mps:
        rate = vertical_mps / abs(up)
    return Vector(north * rate, east * rate, up * rate)


def around(position: Vector, circle: Circle, limits: Parameters) -> Vector:
    radius_m = abs(circle.radius_m)
    bearing = circle.centre.bearing_rad_to(position)
    outside_m = circle.centre.level_distance_to(position) - radius_m
    along = math.copysign(circle.speed_mps, circle.radius_m) if abs(outside_m) < 3 else 0.0
    # Aiming inwards by this much supplies the centripetal acceleration.
    inward = max(-3.0, min(3.0, outside_m)) + along * along / radius_m / 2.5
    climb = circle.centre.up - position.up
    return Vector(
        -along * math.sin(bearing) - inward * math.cos(bearing),
        along * math.cos(bearing) - inward * math.sin(bearing),
        max(-limits["MPC_Z_V_AUTO_DN"], min(limits["MPC_Z_V_AUTO_UP"], climb * 0.6)),
    )


def return_height_m(position: Vector, home: Vector, limits: Parameters) -> float:
    """Near home, Return climbs only to a cone that stands on it. It never descends to cruise."""
    height_m = limits["RTL_RETURN_ALT"]
    away_m = position.level_distance_to(home)
    if away_m <= limits["RTL_MIN_DIST"] and limits["RTL_CONE_ANG"] > 0:
        if away_m <= limits["NAV_ACC_RAD"]:
            cone_m = 2 * limits["NAV_ACC_RAD"]
        else:
            cone_m = away_m / math.tan(math.radians(min(limits["RTL_CONE_ANG"], 89)))
        height_m = min(height_m, cone_m)
    return max(position.up, home.up + height_m)
