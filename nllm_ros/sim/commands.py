"""How PX4 answers each flight command, and what it then does: often not the same thing."""

import math
from collections.abc import Callable

from nllm_ros.sim.autopilot import Autopilot
from nllm_ros.sim.geo import Origin, Vector
from nllm_ros.sim.guidance import Circle, Target
from nllm_ros.sim.modes import Mode, Result
from nllm_ros.sim.settings import Firmware
from nllm_ros.sim.wire import Command, mavlink

_FORCE = 21196
_REACH_M = 10_000.0
_UNIT_BATTERY = 100
_FAILURE_OK, _FAILURE_OFF = 0, 1


class FlightCommands:
    def __init__(self, px4: Autopilot, origin: Origin, firmware: Firmware) -> None:
        self._px4 = px4
        self._firmware = firmware
        self._origin = origin
        self._handlers: dict[int, Callable[[Command], Result]] = {
            mavlink.MAV_CMD_COMPONENT_ARM_DISARM: self._arm_or_disarm,
            mavlink.MAV_CMD_NAV_TAKEOFF: self._take_off,
            mavlink.MAV_CMD_NAV_LAND: lambda _: self.switch(Mode.LAND),
            mavlink.MAV_CMD_NAV_RETURN_TO_LAUNCH: lambda _: self.switch(Mode.RETURN),
            mavlink.MAV_CMD_DO_REPOSITION: self._reposition,
            mavlink.MAV_CMD_DO_CHANGE_SPEED: self._change_speed,
            mavlink.MAV_CMD_DO_SET_MODE: self._set_mode,
            34: self._orbit,  # DO_ORBIT, which older `common` dialects lack
            mavlink.MAV_CMD_INJECT_FAILURE: self._inject_failure,
        }

    def obey(self, command: Command) -> Result:
        handler = self._handlers.get(command.id)
        return Result.UNSUPPORTED if handler is None else handler(command)

    def switch(self, mode: Mode) -> Result:
        px4, navigator = self._px4, self._px4.navigator
        if not self._may_enter(mode):
            return Result.TEMPORARILY_REJECTED
        px4.override_failsafe()
        if mode.piloted:
            navigator.hand_over(mode)
        elif mode is Mode.LAND:
            navigator.land()
        elif mode is Mode.RETURN:
            navigator.return_home(px4.safe_point())
        elif mode is Mode.TAKEOFF:
            navigator.take_off(self._above_here(), None)
        else:
            navigator.hold()
        return Result.ACCEPTED

    def _may_enter(self, mode: Mode) -> bool:
        px4 = self._px4
        if not px4.armed or mode is Mode.LAND:
            return True
        if mode.piloted and not px4.hears_pilot():
            return False
        return px4.has_position or mode is Mode.ALTITUDE

    def _arm_or_disarm(self, command: Command) -> Result:
        if command.given(1) not in (0, 1):
            return Result.UNSUPPORTED
        done = self._px4.arm() if command.whole(1) else self._px4.disarm(force=command.whole(2) == _FORCE)
        return Result.ACCEPTED if done else Result.TEMPORARILY_REJECTED

    def _set_mode(self, command: Command) -> Result:
        wanted = (command.whole(2), command.whole(3))
        mode = next((mode for mode in Mode if mode.value == wanted), None)
        if mode is None or mode is Mode.ORBIT:
            return Result.TEMPORARILY_REJECTED
        return self.switch(mode)

    def _take_off(self, command: Command) -> Result:
        px4 = self._px4
        if not self._may_enter(Mode.TAKEOFF):
            return Result.TEMPORARILY_REJECTED
        here = px4.body.position
        point = self._point(command, self._above_here())
        if here.level_distance_to(point) > _REACH_M:
            point = here  # zeros for latitude and longitude: accepted, and it never lifts
        px4.override_failsafe()
        px4.navigator.take_off(point._replace(up=max(point.up, here.up)), None)
        return Result.ACCEPTED

    def _reposition(self, command: Command) -> Result:
        px4 = self._px4
        switches = command.whole(2) == 1
        if switches and not self._may_enter(Mode.HOLD):
            return Result.TEMPORARILY_REJECTED
        target = self._reposition_target(command)
        if switches:
            self.switch(Mode.HOLD)
        if px4.armed and px4.mode is Mode.HOLD:
            if px4.allows(self._point(command, px4.body.position)):
                px4.navigator.reposition(target)
            else:
                px4.notices.append("Reposition is outside geofence")
        if self._firmware == "1.18":
            return Result.ACCEPTED if px4.mode is Mode.HOLD else Result.DENIED
        # Without the flag the commander says "unsupported", yet the navigator has obeyed.
        return Result.ACCEPTED if switches else Result.UNSUPPORTED

    def _reposition_target(self, command: Command) -> Target:
        navigator, here = self._px4.navigator, self._px4.body.position
        heading_rad = command.given(4)
        if heading_rad is None and command.given(7) is None:
            otherwise = navigator.stopping_point()
        elif navigator.target is not None:
            otherwise = navigator.target.point._replace(up=here.up)
        else:
            otherwise = here
        speed_mps = command.given(1)
        if speed_mps is None or speed_mps <= 0:
            speed_mps = navigator.cruise_mps if navigator.mode is Mode.HOLD else None
        return Target(self._point(command, otherwise), heading_rad, speed_mps)

    def _change_speed(self, command: Command) -> Result:
        speed_mps = command.given(2) or 0.0
        self._px4.navigator.change_speed(speed_mps if speed_mps > 0 else None)
        return Result.ACCEPTED

    def _orbit(self, command: Command) -> Result:
        """The number of laps is ignored, as PX4 ignores it."""
        px4 = self._px4
        if not self._may_enter(Mode.ORBIT):
            return Result.TEMPORARILY_REJECTED
        radius_m = command.given(1) or 1.0
        speed_mps = min(abs(command.given(2) or 1.0), math.sqrt(2 * abs(radius_m)), 10.0)
        px4.override_failsafe()
        px4.navigator.orbit(Circle(self._point(command, px4.body.position), radius_m, speed_mps))
        return Result.ACCEPTED

    def _inject_failure(self, command: Command) -> Result:
        """What SITL's `failure battery off` sends."""
        unit, kind = command.whole(1), command.whole(2)
        if unit != _UNIT_BATTERY or kind not in (_FAILURE_OK, _FAILURE_OFF):
            return Result.UNSUPPORTED
        self._px4.world.battery_pct = 0.0 if kind == _FAILURE_OFF else 100.0
        return Result.ACCEPTED

    def _above_here(self) -> Vector:
        here = self._px4.body.position
        return here._replace(up=here.up + self._px4.parameters["MIS_TAKEOFF_ALT"])

    def _point(self, command: Command, otherwise: Vector) -> Vector:
        """PX4 reads the altitude as above sea level, whichever frame the command names."""
        lat_deg, lon_deg, amsl_m = command.given(5), command.given(6), command.given(7)
        north, east, up = otherwise
        if lat_deg is not None and lon_deg is not None:
            north, east = self._origin.to_local(lat_deg, lon_deg)
        if amsl_m is not None:
            up = amsl_m - self._origin.amsl_m
        return Vector(north, east, up)
