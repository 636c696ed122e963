"""What our own vehicle has said, in our units. MAVLink's marks for "unknown" are None."""

import math
from dataclasses import dataclass
from typing import TypeAlias

from nllm_ros.flight.px4 import Mode, Point


@dataclass(frozen=True, slots=True)
class Heartbeat:
    system: int
    mode: Mode
    armed: bool
    failsafe: bool
    multicopter: bool = True


@dataclass(frozen=True, slots=True)
class Position:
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
class Health:
    battery_pct: float | None
    voltage_v: float | None
    current_a: float | None
    unhealthy: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Gps:
    fixed: bool
    satellites: int | None


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    value: float


@dataclass(frozen=True, slots=True)
class CameraSeen:
    component: int


@dataclass(frozen=True, slots=True)
class Ack:
    command: int
    result: int
    component: int | None  # None is the autopilot


Report: TypeAlias = Heartbeat | Position | Target | HomePoint | Footing | Health | Gps | Parameter | CameraSeen | Ack
