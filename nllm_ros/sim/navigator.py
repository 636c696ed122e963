"""Each flight mode's steering: the mode, its target, and the velocity that follows from them.

Whether a mode may be entered is the autopilot's business, not this module's.
"""

from dataclasses import replace
from enum import Enum, auto

from nllm_ros.sim import guidance
from nllm_ros.sim.airframe import Airframe
from nllm_ros.sim.geo import ZERO, Vector
from nllm_ros.sim.guidance import Circle, Target
from nllm_ros.sim.modes import Mode
from nllm_ros.sim.parameters import Parameters


class _Homeward(Enum):
    CLIMB = auto()
    CRUISE = auto()
    DESCEND = auto()


class Navigator:
    def __init__(self, body: Airframe, parameters: Parameters) -> None:
        self._body = body
        self._parameters = parameters
        self._homeward = _Homeward.CLIMB
        self._home = Target(ZERO)
        self._circle: Circle | None = None
        self.mode = Mode.HOLD
        self.target: Target | None = None
        self.cruise_mps: float | None = None
        """What DO_CHANGE_SPEED last set in this mode."""
        self.sticks = ZERO
        """The velocity that the pilot asks for."""

    @property
    def landing(self) -> bool:
        if self.mode is Mode.RETURN:
            return self._homeward is _Homeward.DESCEND
        return self.mode is Mode.LAND

    def hold(self) -> None:
        """Change to Hold, which stops neither a reposition nor the climb that begins a Return."""
        climbing_home = self.mode is Mode.RETURN and self._homeward is _Homeward.CLIMB
        if self.mode is Mode.HOLD or climbing_home:
            self._enter(Mode.HOLD, self.target)
        else:
            self._enter(Mode.HOLD, Target(self.stopping_point()))

    def reposition(self, target: Target) -> None:
        self._enter(Mode.HOLD, target)

    def take_off(self, point: Vector, heading_rad: float | None) -> None:
        heading_rad = self._body.heading_rad if heading_rad is None else heading_rad
        self._enter(Mode.TAKEOFF, Target(point, heading_rad))

    def land(self) -> None:
        self._enter(Mode.LAND, Target(self.stopping_point(), self._body.heading_rad))

    def return_home(self, home: Target) -> None:
        if self.mode is Mode.RETURN:
            return
        body = self._body
        height_m = guidance.return_height_m(body.position, home.point, self._parameters)
        self._home, self._homeward = home, _Homeward.CLIMB
        if body.grounded:
            self._homeward, height_m = _Homeward.DESCEND, body.position.up
        self._enter(Mode.RETURN, Target(body.position._replace(up=height_m), body.heading_rad))

    def orbit(self, circle: Circle) -> None:
        self._enter(Mode.ORBIT, None)
        self._circle = circle if abs(circle.radius_m) >= 1 else None

    def hand_over(self, mode: Mode) -> None:
        self._enter(mode, None)

    def rest(self) -> None:
        """After disarming."""
        self._enter(self.mode if self.mode.piloted else Mode.HOLD, None)

    def change_speed(self, speed_mps: float | None) -> None:
        self.cruise_mps = speed_mps
        if self.target is not None:
            self.target = replace(self.target, speed_mps=speed_mps)

    def stopping_point(self) -> Vector:
        body = self._body
        if self.mode is Mode.TAKEOFF:
            return body.position
        return guidance.stopping_point(body.position, body.velocity, self._parameters)

    def steer(self, position: Vector) -> tuple[Vector, float | None]:
        """The velocity and heading to fly from `position`, moving on to a mode's next stage."""
        limits = self._parameters
        if self.mode.piloted:
            return self.sticks, None
        if self.mode is Mode.ORBIT and self._circle is not None:
            circle = self._circle
            return guidance.around(position, circle, limits), position.bearing_rad_to(circle.centre)
        if self.target is None:
            return ZERO, None
        target = self.target = self._next_stage(position, self.target)
        heading_rad = target.heading_rad
        if heading_rad is None and position.level_distance_to(target.point) > limits["NAV_ACC_RAD"]:
            heading_rad = position.bearing_rad_to(target.point)
        if self.landing:
            level = replace(target, point=target.point._replace(up=position.up))
            velocity = guidance.towards(position, level, 0.0, limits)
            return velocity._replace(up=-guidance.descent_mps(position.up, limits)), heading_rad
        gently = self.mode is Mode.TAKEOFF and position.up < limits["MPC_LAND_ALT1"]
        climb_mps = limits["MPC_TKO_SPEED" if gently else "MPC_Z_V_AUTO_UP"]
        return guidance.towards(position, target, climb_mps, limits), heading_rad

    def _next_stage(self, position: Vector, target: Target) -> Target:
        limits = self._parameters
        at_height = position.up >= target.point.up - limits["NAV_MC_ALT_RAD"]
        if self.mode is Mode.TAKEOFF and at_height and not self._body.grounded:
            self._enter(Mode.HOLD, target)
        if self.mode is not Mode.RETURN:
            return target
        if self._homeward is _Homeward.CLIMB and at_height:
            self._homeward = _Homeward.CRUISE
            return Target(self._home.point._replace(up=target.point.up))
        overhead = position.level_distance_to(self._home.point) <= limits["NAV_ACC_RAD"]
        if self._homeward is _Homeward.CRUISE and overhead:
            self._homeward = _Homeward.DESCEND
            return self._home
        return target

    def _enter(self, mode: Mode, target: Target | None) -> None:
        if mode is not self.mode:
            self.cruise_mps = None
        self.mode, self.target = mode, target
