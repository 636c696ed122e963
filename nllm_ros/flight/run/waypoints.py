"""A step as a chain of bounded targets, so that PX4 comes to rest at the next one if we die. Geometry only."""

import math
from dataclasses import dataclass
from typing import TypeAlias

from nllm_ros.domain.steps import Circle, FlyTo, LiftOff, Turn
from nllm_ros.domain.units import compass, shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.safety.motion import circle_speed_mps, pose_after

Motion: TypeAlias = LiftOff | FlyTo | Turn | Circle

_QUARTER_DEG = 90  # PX4 turns the short way, so 270° to the right would be 90° to the left
_TURN_LEAD_DEG = 30
_SAG_M = 0.9  # chasing a point ahead on a circle, the vehicle flies up to this far inside it
_LONGEST_LEAD_M = 7.0  # PX4 slows for a target that is any nearer
_WIDEST_CHORD_RAD = math.radians(20)
_LEAST_LEAD_M = 0.6
_STATION_MPS = 2.0


@dataclass(frozen=True, slots=True)
class Waypoint:
    pose: Pose
    speed_mps: float
    last: bool
    lead_m: float = math.inf  # the next is sent from this near
    lead_deg: float = math.inf

    def is_passed(self, pose: Pose) -> bool:
        level_m = math.hypot(pose.north_m - self.pose.north_m, pose.east_m - self.pose.east_m)
        return level_m <= self.lead_m and self.turn_left_deg(pose) <= self.lead_deg

    def turn_left_deg(self, pose: Pose) -> float:
        return abs(shortest_turn(pose.heading_deg, self.pose.heading_deg))


def waypoint(step: Motion, origin: Pose, number: int) -> Waypoint:
    """``number`` counts from 0."""
    match step:
        case LiftOff():
            return Waypoint(pose_after(step, origin), _STATION_MPS, last=True)
        case FlyTo():
            return Waypoint(pose_after(step, origin), step.speed_mps, last=True)
        case Turn():
            count = max(1, math.ceil(abs(step.by_deg) / _QUARTER_DEG))
            heading_deg = compass(step.heading_deg - step.by_deg * (1 - (number + 1) / count))
            pose = origin.model_copy(update={"heading_deg": heading_deg})
            return Waypoint(pose, _STATION_MPS, last=number + 1 >= count, lead_deg=_TURN_LEAD_DEG)
        case Circle():
            return _on_circle(step, origin, number)


def _on_circle(step: Circle, origin: Pose, number: int) -> Waypoint:
    speed_mps = circle_speed_mps(step.radius_m, step.speed_mps)
    ahead_rad = min(math.acos(max(0.7, 1 - _SAG_M / step.radius_m)), _LONGEST_LEAD_M / step.radius_m)
    sweep_rad = math.tau * step.laps
    count = math.ceil(sweep_rad / min(ahead_rad / 2, _WIDEST_CHORD_RAD))
    if number + 1 >= count:
        return Waypoint(pose_after(step, origin), speed_mps, last=True)
    chord_rad, sign = sweep_rad / count, 1 if step.clockwise else -1
    first_rad = math.atan2(origin.east_m - step.east_m, origin.north_m - step.north_m)
    angle_rad = first_rad + sign * chord_rad * (number + 1)
    lead_rad = max(ahead_rad - chord_rad / 2, _LEAST_LEAD_M / step.radius_m)
    # The nose faces the centre from where the vehicle will be meanwhile, not from the point it is chasing.
    facing_rad = angle_rad - sign * min(lead_rad, chord_rad * (number + 1))
    pose = Pose(
        north_m=step.north_m + step.radius_m * math.cos(angle_rad),
        east_m=step.east_m + step.radius_m * math.sin(angle_rad),
        altitude_m=origin.altitude_m,
        heading_deg=compass(math.degrees(facing_rad) + 180),
        airborne=True,
    )
    return Waypoint(pose, speed_mps, last=False, lead_m=lead_rad * step.radius_m, lead_deg=2 * _TURN_LEAD_DEG)
