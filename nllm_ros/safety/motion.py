"""How a PX4 multicopter with default parameters moves: the shape and duration of each step."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.site import Box
from nllm_ros.domain.steps import Circle, FlyTo, LiftOff, Step, TouchDown, Turn, Wait
from nllm_ros.domain.units import compass
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.jobs import surface

Points: TypeAlias = npt.NDArray[np.float64]

PX4_CRUISE_MPS = 5.0
PX4_FASTEST_MPS = 12.0
ACCELERATION_MPS2 = 3.0
CLIMB_MPS = 3.0
DESCENT_MPS = 1.5
YAW_DPS = 45.0
LIFT_OFF_S = 8.0  # spooling up, and the slow first ten metres
TOUCH_DOWN_S = 10.0  # the slow last ten metres
LANDING_MPS = 0.7  # PX4 slows by its height above home, so it lands on lower ground at this speed all the way
SETTLING_S = 1.5  # at each step of a job, or taking its photograph; a leg's own time leaves this out
ORBIT_MPS = 3.0
CLIMB_OVERSHOOT_M = 3.0


@dataclass(frozen=True, slots=True)
class Leg:
    """One step, flown. It is straight unless it has a ``curve``, in which one lap stands for many."""

    step: Step
    start: Pose
    end: Pose
    curve: Points | None
    level_m: float
    seconds: float

    @property
    def aloft(self) -> bool:
        return self.start.airborne or self.end.airborne

    @property
    def climb_m(self) -> float:
        return self.end.altitude_m - self.start.altitude_m

    @property
    def length_m(self) -> float:
        return math.hypot(self.level_m, self.climb_m)

    @property
    def track(self) -> Points:
        """Its course over the ground."""
        return np.array([_ground(self.start), _ground(self.end)], dtype=float) if self.curve is None else self.curve

    @property
    def box(self) -> Box:
        norths, easts = (self.start.north_m, self.end.north_m), (self.start.east_m, self.end.east_m)
        if self.curve is None:
            return min(norths), min(easts), max(norths), max(easts)
        return self.curve[:, 0].min(), self.curve[:, 1].min(), self.curve[:, 0].max(), self.curve[:, 1].max()

    @property
    def furthest_m(self) -> float:
        """From the anchor."""
        if self.curve is None:
            return max(math.hypot(*_ground(self.start)), math.hypot(*_ground(self.end)))
        return float(np.hypot(*self.curve.T).max())

    @property
    def line(self) -> BaseGeometry:
        return shapely.LineString(self.track) if self.level_m > 0 else shapely.Point(self.track[0])


def _ground(pose: Pose) -> tuple[float, float]:
    return pose.north_m, pose.east_m


def braking_distance_m(speed_mps: float) -> float:
    """A fit to PX4's pause, flown from 2 to 12 m/s."""
    return speed_mps**2 / 6 + 0.6 * speed_mps


def overrun_m(speed_mps: float) -> float:
    """How much further it brakes than from the cruising speed, for which the margin allows."""
    return max(0, braking_distance_m(speed_mps) - braking_distance_m(PX4_CRUISE_MPS))


def flown_speed_mps(asked_mps: float, vehicle: Vehicle) -> float:
    """PX4 caps the speed silently."""
    return min(asked_mps, vehicle.autopilot.max_speed_mps or PX4_FASTEST_MPS)


def circle_speed_mps(radius_m: float, speed_mps: float) -> float:
    """Slow enough to keep the nose on the centre, at half the yaw rate."""
    return min(speed_mps, ORBIT_MPS, radius_m * math.radians(YAW_DPS) / 2)


def circle_pace_mps(radius_m: float, speed_mps: float) -> float:
    """PX4 slows for a near target, and on a tight circle the next is always near. A fit, flown from 2 to 40 m."""
    return min(0.9 * circle_speed_mps(radius_m, speed_mps), 0.52 * math.sqrt(radius_m))


def bearing_deg(start: Pose, north_m: float, east_m: float) -> float:
    return surface.bearing_deg(_ground(start), (north_m, east_m))


def level_distance_m(start: Pose, north_m: float, east_m: float) -> float:
    return math.hypot(north_m - start.north_m, east_m - start.east_m)


def leg_seconds(start: Pose, end: Pose, speed_mps: float) -> float:
    level_m, climb_m = level_distance_m(start, end.north_m, end.east_m), end.altitude_m - start.altitude_m
    length_m, steady_s = math.hypot(level_m, climb_m), _steady_seconds(level_m, climb_m, speed_mps)
    return _run_seconds(length_m, length_m / steady_s) if steady_s else 0


def _steady_seconds(level_m: float, climb_m: float, speed_mps: float) -> float:
    """PX4 keeps to the straight line, and slows along it to fit its vertical limits."""
    return max(level_m / speed_mps, abs(climb_m) / (CLIMB_MPS if climb_m > 0 else DESCENT_MPS))


def level_speed_mps(leg: Leg) -> float:
    """The most that a straight leg makes over the ground, before any cap of PX4's."""
    if not (isinstance(leg.step, FlyTo) and leg.level_m):
        return 0
    return peak_speed_mps(leg.level_m, leg.level_m / _steady_seconds(leg.level_m, leg.climb_m, leg.step.speed_mps))


def peak_speed_mps(distance_m: float, speed_mps: float) -> float:
    return min(speed_mps, math.sqrt(ACCELERATION_MPS2 * distance_m))


def _run_seconds(distance_m: float, speed_mps: float) -> float:
    peak_mps = peak_speed_mps(distance_m, speed_mps)
    return distance_m / peak_mps + peak_mps / ACCELERATION_MPS2 if peak_mps else 0


def pose_after(step: Step, start: Pose) -> Pose:
    """Where ``step`` ends. GoHome is not handled here: ``homeward`` turns it into other steps."""
    match step:
        case LiftOff():
            return start.model_copy(update={"altitude_m": step.altitude_m, "airborne": True})
        case FlyTo():
            return start.model_copy(update={key: getattr(step, key) for key in _TARGET})
        case Turn():
            return start.model_copy(update={"heading_deg": step.heading_deg})
        case Circle():
            angle = _sweep(step, start, step.laps % 1)[1]
            north_m, east_m = step.radius_m * math.cos(angle), step.radius_m * math.sin(angle)
            target = (
                step.north_m + north_m,
                step.east_m + east_m,
                start.altitude_m,
                compass(math.degrees(angle) + 180),
            )
            return start.model_copy(update=dict(zip(_TARGET, target, strict=True)))
        case TouchDown():
            return start.model_copy(update={"altitude_m": 0.0, "airborne": False})
        case _:
            return start


_TARGET = ("north_m", "east_m", "altitude_m", "heading_deg")


def _sweep(step: Circle, start: Pose, laps: float) -> tuple[float, float]:
    """The first and last angles, seen from the centre."""
    first = math.atan2(start.east_m - step.east_m, start.north_m - step.north_m)
    return first, first + math.tau * laps * (1 if step.clockwise else -1)


def fly(step: Step, start: Pose, vehicle: Vehicle, ground_m: float = 0) -> Leg:
    """``ground_m`` is the altitude at which a landing ends."""
    end = pose_after(step, start)
    curve = None
    level_m = level_distance_m(start, end.north_m, end.east_m)
    match step:
        case LiftOff():
            seconds = LIFT_OFF_S + abs(step.altitude_m) / CLIMB_MPS
        case FlyTo():
            seconds = leg_seconds(start, end, flown_speed_mps(step.speed_mps, vehicle))
        case Turn():
            seconds = abs(step.by_deg) / YAW_DPS
        case Circle():
            laps = min(step.laps, 1)
            angles = np.linspace(*_sweep(step, start, laps), math.ceil(laps * 720) + 1)
            ring = (step.north_m, step.east_m) + step.radius_m * np.column_stack((np.cos(angles), np.sin(angles)))
            curve = np.vstack((_ground(start), ring))
            level_m = math.tau * step.radius_m * step.laps
            seconds = _run_seconds(level_m, circle_pace_mps(step.radius_m, step.speed_mps))
        case Wait():
            seconds = step.duration_s
        case TouchDown():
            above_m, below_m = start.altitude_m - max(0, ground_m), min(0, start.altitude_m) - ground_m
            seconds = TOUCH_DOWN_S + max(0, above_m) / DESCENT_MPS + max(0, below_m) / LANDING_MPS
            end = end.model_copy(update={"altitude_m": float(ground_m)})
        case _:
            seconds = 0
    return Leg(step, start, end, curve, level_m, seconds)


def fly_all(steps: tuple[Step, ...], start: Pose, vehicle: Vehicle) -> list[Leg]:
    legs = []
    for step in steps:
        legs.append(fly(step, start, vehicle))
        start = legs[-1].end
    return legs


def vertically(start: Pose, altitude_m: float, speed_mps: float) -> FlyTo:
    return towards(start, start.north_m, start.east_m, speed_mps).model_copy(update={"altitude_m": altitude_m})


def towards(start: Pose, north_m: float, east_m: float, speed_mps: float) -> FlyTo:
    """A level leg, nose first unless it is too short to have a direction."""
    far_enough = level_distance_m(start, north_m, east_m) > 1
    heading_deg = bearing_deg(start, north_m, east_m) if far_enough else compass(start.heading_deg)
    return FlyTo(
        north_m=north_m, east_m=east_m, altitude_m=start.altitude_m, heading_deg=heading_deg, speed_mps=speed_mps
    )
