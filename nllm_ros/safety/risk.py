"""The risk layer: what is left afterwards, in battery to come home and in room to brake."""

import math
from collections.abc import Iterable

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Ok
from nllm_ros.domain.steps import TouchDown
from nllm_ros.domain.vehicle import STILL_MPS, Home, Pose
from nllm_ros.safety import motion
from nllm_ros.safety.clearance import check_ground, check_track
from nllm_ros.safety.course import Course, Stage
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.homeward import way_home_from
from nllm_ros.safety.situation import Situation

DOUBLING_MPS = 12.0
"""We take power to grow with the square of airspeed, and to have doubled at this one."""


def battery_cost_pct(seconds: float, situation: Situation) -> float:
    """At the rated drain or this flight's, whichever is worse, and in this wind on no particular heading."""
    vehicle = situation.vehicle
    rated_pct = 100 * seconds / situation.config.risk.endurance_s
    in_still_air_pct = max(rated_pct, seconds * (vehicle.drain_pct_per_s or 0))
    return in_still_air_pct * (1 + (vehicle.wind.speed_mps / DOUBLING_MPS) ** 2 if vehicle.wind else 1)


def charged_seconds(legs: Iterable[motion.Leg], situation: Situation) -> float:
    """Their time in the air, and more for what each spends against a headwind. A tailwind earns nothing."""
    wind, seconds = situation.vehicle.wind, 0.0
    for leg in (leg for leg in legs if leg.aloft):
        seconds += leg.seconds
        if wind:
            north_m, east_m = leg.end.north_m - leg.start.north_m, leg.end.east_m - leg.start.east_m
            upwind = -(north_m * wind.north_mps + east_m * wind.east_mps)  # metres, times metres a second
            upwind = upwind if leg.curve is None else leg.level_m * wind.speed_mps / math.pi
            seconds += 2 * max(0, upwind) / (DOUBLING_MPS**2 + wind.speed_mps**2)
    return seconds


def battery_to_come_home_pct(situation: Situation) -> float:
    seconds = _seconds_home(situation.start, situation.home, Envelope.of(situation), 0, situation)
    return battery_cost_pct(seconds, situation) + situation.config.risk.reserve_pct


def seconds_in_the_air(course: Course, situation: Situation) -> float:
    """The plan, and then the way home if it ends in the air, as ``charged_seconds``."""
    planned_m = sum(stage.leg.level_m for stage in course.stages)
    flying_s = charged_seconds((stage.leg for stage in course.stages), situation)
    return flying_s + _seconds_home(course.end, course.home, course.envelope, planned_m, situation)


def check_new_limits(course: Course, situation: Situation) -> Refusal | None:
    """A limit may not take away the way home, nor make it longer than the battery lasts."""
    for stage in course.stages:
        pose, old, new = stage.leg.end, stage.envelope, stage.envelope.after(stage.leg.step)
        if new is old or new.site is not old.site or not pose.airborne:  # a zone may: someone could be standing there
            continue
        could, can = (isinstance(way_home_from(pose, course.home, e, situation), Ok) for e in (old, new))
        old_s, new_s = (_seconds_home(pose, course.home, e, 0, situation) for e in (old, new))
        if (could and not can) or (new_s > old_s and check_battery(new_s, situation)):
            return Refusal(ChainCode.LIMIT_STRANDS)
    return None


def _seconds_home(pose: Pose, home: Home, envelope: Envelope, planned_m: float, situation: Situation) -> float:
    if not pose.airborne:
        return 0
    way = way_home_from(pose, home, envelope, situation)
    if isinstance(way, Ok):
        return charged_seconds(motion.fly_all(way.value.steps, pose, situation.vehicle), situation)
    # With no route found, the vehicle can still be flown back the way it came.
    back_m = max(
        situation.vehicle.totals.flight_m + planned_m, motion.level_distance_m(pose, home.north_m, home.east_m)
    )
    speed_mps = min(situation.config.risk.cruise_speed_mps, envelope.speed_mps)
    climb_s = max(0, -pose.altitude_m) / motion.CLIMB_MPS
    return back_m / speed_mps + climb_s + motion.fly(TouchDown(), pose, situation.vehicle).seconds


def check_battery(seconds: float, situation: Situation) -> Refusal | None:
    if situation.vehicle.battery_pct is None:
        return Refusal(ChainCode.BATTERY_UNKNOWN)
    left_pct = situation.vehicle.battery_pct - battery_cost_pct(seconds, situation)
    if left_pct < situation.config.risk.reserve_pct:
        return Refusal(ChainCode.BATTERY_RESERVE, max(0, left_pct), situation.config.risk.reserve_pct)
    return None


def check_braking_room(course: Course, situation: Situation) -> Refusal | None:
    vehicle, start = situation.vehicle, situation.start
    runs = [_overrun(stage, situation) for stage in course.outward]
    if start.airborne and vehicle.ground_speed_mps > STILL_MPS:  # on the ground, a speed is the estimator settling
        bearing = math.atan2(vehicle.east_mps, vehicle.north_mps)
        runs.append((start, bearing, motion.braking_distance_m(vehicle.ground_speed_mps), Envelope.of(situation)))
    for pose, bearing, distance_m, envelope in runs:
        if distance_m <= 0:
            continue
        north_m, east_m = pose.north_m + distance_m * math.cos(bearing), pose.east_m + distance_m * math.sin(bearing)
        run_on = motion.fly(motion.towards(pose, north_m, east_m, 1), pose, vehicle)
        if check_track(run_on, envelope) or check_ground(run_on, envelope):
            return Refusal(ChainCode.BRAKING_ROOM, distance_m, motion.PX4_CRUISE_MPS)
    return None


def _overrun(stage: Stage, situation: Situation) -> tuple[Pose, float, float, Envelope]:
    """PX4 brakes so as to stop on its target, and the margin covers its error at cruise speed.

    A faster leg must have the rest of its braking distance clear beyond the target, in case it brakes late.
    """
    leg = stage.leg
    peak_mps = motion.flown_speed_mps(motion.level_speed_mps(leg), situation.vehicle)
    bearing = math.radians(motion.bearing_deg(leg.start, leg.end.north_m, leg.end.east_m))
    return leg.end, bearing, motion.overrun_m(peak_mps), stage.envelope
