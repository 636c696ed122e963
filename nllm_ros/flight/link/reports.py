"""What our own vehicle has said, in our units. MAVLink's marks for "unknown" are None."""

import math
from dataclasses import dataclass
from typing import TypeAlias

from nllm_ros.flight.link.px4 import Mode, Point


@dataclass(frozen=True, slots=True)
class Heartbeat:
    system: int
    mode: Mode
    armed: bool
    failsafe: bool
    multicopter: bool = True
    signed: bool = False


@dataclass(frozen=True, slots=True)
class PositionFix:
    boot_s: float
    point: Point
    above_home_m: float
    north_mps: float
    east_mps: float
    climb_mps: float
    heading_deg: float

    @property
    def speed_mps(self) -> float:
        return math.hypot(self.north_mps, self.east_mps, self.climb_mps)


@dataclass(frozen=True, slots=True)
class Target:
    """The point that PX4 is flying to, whoever chose it."""

    boot_s: float
    point: Point


@dataclass(frozen=True, slots=True)
class HomePoint:
    point: Point


@dataclass(frozen=True, slots=True)
class Footing:
    on_ground: bool
    in_transit: bool  # PX4 is taking off or landing


@dataclass(frozen=True, slots=True)
class Lean:
    """The angle between the vehicle's up and the world's."""

    boot_s: float
    degrees: float


@dataclass(frozen=True, slots=True)
class Health:
    battery_pct: float | None
    voltage_v: float | None
    current_a: float | None


@dataclass(frozen=True, slots=True)
class Wind:
    """The air's velocity, so the way that it blows towards."""

    north_mps: float
    east_mps: float


@dataclass(frozen=True, slots=True)
class Gps:
    fixed: bool
    satellites: int | None
    geoid_m: float | None = None  # how far the sea stands above the ellipsoid


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    value: float


@dataclass(frozen=True, slots=True)
class RallyPoints:
    count: int


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    """PX4's calendar, which it sets from GPS."""

    utc_s: float


@dataclass(frozen=True, slots=True)
class Echo:
    """The answer to a ping: our time when we sent it, and the vehicle's when it answered."""

    sent_s: float
    boot_s: float


@dataclass(frozen=True, slots=True)
class Notice:
    """One of PX4's events. ``modes`` and ``part`` mean something only in a report of arming checks."""

    id: int
    sequence: int
    level: int
    modes: int
    part: int


@dataclass(frozen=True, slots=True)
class CameraSeen:
    component: int


@dataclass(frozen=True, slots=True)
class Captured:
    boot_s: float  # the camera's clock
    index: int
    taken: bool
    file: str


@dataclass(frozen=True, slots=True)
class Recording:
    running: bool
    pictures: int = 0  # that the camera holds


@dataclass(frozen=True, slots=True)
class GimbalPitch:
    degrees: float


@dataclass(frozen=True, slots=True)
class Ack:
    command: int
    result: int
    component: int | None  # None is the autopilot


VehicleReport: TypeAlias = (
    Heartbeat | PositionFix | Target | HomePoint | Footing | Health | Gps | Parameter | RallyPoints | TimeOfDay | Echo
    | Lean | Notice | CameraSeen | Captured | Recording | GimbalPitch | Wind | Ack
)  # fmt: skip
