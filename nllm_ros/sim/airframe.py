"""The body in motion: a point that follows a wanted velocity within acceleration and jerk limits.

It knows nothing of modes or targets. Its constants are fitted to PX4's SIH quadrotor.
"""

import math
from collections.abc import Callable

from nllm_ros.sim.geo import ZERO, Vector
from nllm_ros.sim.parameters import Parameters

_VELOCITY_GAIN_HZ = 2.5
_YAW_GAIN_HZ = 3.0
_GRAVITY_MPS2 = 9.81
_CRASH_MPS = 3.0
_TRIPS_MPS = 1.5  # sideways, as it touches
_SETTLING_MPS = 0.1


class Airframe:
    def __init__(
        self, parameters: Parameters, heading_rad: float, terrain: Callable[[float, float], float] | None = None
    ) -> None:
        self._terrain = terrain
        self._ground_m = 0.0
        self._parameters = parameters
        self.position = ZERO
        self.velocity = ZERO
        self._acceleration = ZERO
        self.heading_rad = math.remainder(heading_rad, math.tau)
        self.yaw_rate_rps = 0.0
        self.crashed = False
        self.collided = False
        self.overturned = False

    @property
    def grounded(self) -> bool:
        return self.position.up <= self._ground_m

    @property
    def height_m(self) -> float:
        """Above the ground directly below."""
        return self.position.up - self._ground_m

    def place(self, position: Vector) -> None:
        self.position, self._ground_m = position, self._ground_under(position)

    @property
    def level_speed_mps(self) -> float:
        return math.hypot(self.velocity.north, self.velocity.east)

    def fly(self, wanted: Vector, dt_s: float) -> None:
        limits = self._parameters
        velocity, was = self.velocity, self._acceleration
        slew = limits["MPC_JERK_AUTO"] * dt_s
        north, east = _at_most(
            (wanted.north - velocity.north) * _VELOCITY_GAIN_HZ,
            (wanted.east - velocity.east) * _VELOCITY_GAIN_HZ,
            limits["MPC_ACC_HOR"],
        )
        north, east = _at_most(north - was.north, east - was.east, slew)
        up = (wanted.up - velocity.up) * _VELOCITY_GAIN_HZ
        up = max(-limits["MPC_ACC_DOWN_MAX"], min(limits["MPC_ACC_UP_MAX"], up))
        up = max(-slew, min(slew, up - was.up))
        self._integrate(Vector(was.north + north, was.east + east, was.up + up), dt_s)

    def fall(self, dt_s: float) -> None:
        self.yaw_rate_rps = 0.0
        if not self.grounded:
            self._integrate(Vector(up=-_GRAVITY_MPS2), dt_s)

    def turn(self, heading_rad: float | None, dt_s: float) -> None:
        """Turn the short way, or not at all for None."""
        if heading_rad is None or self.grounded:
            self.yaw_rate_rps = 0.0
            return
        limit = math.radians(self._parameters["MPC_YAWRAUTO_MAX"])
        error = math.remainder(heading_rad - self.heading_rad, math.tau)
        self.yaw_rate_rps = max(-limit, min(limit, error * _YAW_GAIN_HZ))
        self.heading_rad = math.remainder(self.heading_rad + self.yaw_rate_rps * dt_s, math.tau)

    def _integrate(self, acceleration: Vector, dt_s: float) -> None:
        position, velocity = self.position, self.velocity
        velocity = Vector(
            velocity.north + acceleration.north * dt_s,
            velocity.east + acceleration.east * dt_s,
            velocity.up + acceleration.up * dt_s,
        )
        after = Vector(*(was + rate * dt_s for was, rate in zip(position, velocity, strict=True)))
        if after.up <= (ground_m := self._ground_under(after)):
            if self._terrain and not self.grounded and _is_a_collision(velocity):
                self.crashed = self.collided = self.overturned = True
            self.crashed |= velocity.up < -_CRASH_MPS
            self.position = position._replace(up=self._ground_m)
            self.velocity = self._acceleration = ZERO
            return
        self.position, self._ground_m = after, ground_m
        self.velocity, self._acceleration = velocity, acceleration

    def _ground_under(self, point: Vector) -> float:
        """Where the terrain has no height, the ground goes on level."""
        ground_m = self._terrain(point.north, point.east) if self._terrain else 0.0
        return self._ground_m if math.isnan(ground_m) else ground_m


def _is_a_collision(velocity: Vector) -> bool:
    """Anything but coming gently down on to the ground."""
    level_mps = math.hypot(velocity.north, velocity.east)
    flies_into_it = level_mps > _SETTLING_MPS and velocity.up > -_SETTLING_MPS
    return flies_into_it or level_mps > _TRIPS_MPS or velocity.up < -_CRASH_MPS


def _at_most(north: float, east: float, limit: float) -> tuple[float, float]:
    length = math.hypot(north, east)
    if length <= limit:
        return north, east
    return north * limit / length, east * limit / length
