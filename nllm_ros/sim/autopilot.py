"""What PX4's commander does: arming, home, land detection and failsafes. It knows no MAVLink."""

import math
from dataclasses import dataclass

from nllm_ros.sim import arming, failsafes
from nllm_ros.sim.airframe import Airframe
from nllm_ros.sim.conditions import Conditions
from nllm_ros.sim.failsafes import Action
from nllm_ros.sim.geo import ZERO, Vector
from nllm_ros.sim.guidance import Target
from nllm_ros.sim.modes import Landed, Mode
from nllm_ros.sim.navigator import Navigator
from nllm_ros.sim.parameters import Parameters

_SPOOL_S = 2.0  # from wanting to climb until the land detector lets go
_LIFT_S = 3.5  # until the skids leave the ground
_TOUCHDOWN_S = 2.0
_DEAD_RECKONING_S = 6.0
_AT_HOME_M = 10.0  # PX4 ignores a rally point this near home
_HOME_SHIFT = Vector(0.2, 0.0, 0.1)  # PX4 sets home again at lift-off, from a noisy estimate


@dataclass(slots=True)
class _Failsafe:
    action: Action
    due_s: float


class Autopilot:
    """One boot of the flight controller. A reboot makes a new one on the same airframe."""

    def __init__(
        self,
        body: Airframe,
        world: Conditions,
        parameters: Parameters,
        booted_s: float,
        settle_s: float,
    ) -> None:
        self.body, self.world, self.parameters = body, world, parameters
        self.navigator = Navigator(body, parameters)
        self.booted_s = self.now_s = booted_s
        self.home: Target | None = None
        self.armed = False
        self.notices: list[str] = []
        self._settled_s = booted_s + settle_s
        self._flying = False
        self._has_flown = False
        self._idle_since_s = booted_s
        self._spooled_s = 0.0
        self._touching_s = 0.0
        self._failsafe: _Failsafe | None = None
        self._causes: dict[str, Action] = {}

    @property
    def mode(self) -> Mode:
        return self.navigator.mode

    @property
    def in_failsafe(self) -> bool:
        return self._failsafe is not None

    @property
    def has_position(self) -> bool:
        lost_at_s = self.world.gps_lost_at_s
        if lost_at_s is None:
            return self.now_s >= self._settled_s
        return self.home is not None and self.now_s - lost_at_s < _DEAD_RECKONING_S

    @property
    def landed_state(self) -> Landed:
        if not self._flying:
            return Landed.ON_GROUND
        if self.mode is Mode.TAKEOFF:
            return Landed.TAKING_OFF
        return Landed.LANDING if self.navigator.landing else Landed.IN_AIR

    def arming_obstacles(self) -> list[arming.Check]:
        world, limits = self.world, self.parameters
        failing = {
            arming.NO_POSITION: not self.has_position,
            arming.NO_COMPASS: not world.sensors_healthy,
            arming.BAD_BATTERY: not world.battery_known or world.battery_pct < 100 * limits["BAT_CRIT_THR"],
            arming.BAD_MODE: self.mode in (Mode.LAND, Mode.RETURN, Mode.ORBIT),
            arming.OVERTURNED: self.body.overturned,
            arming.NO_STATION: limits["NAV_DLL_ACT"] > 0 and not self.hears_station(limits["COM_DL_LOSS_T"]),
        }
        return [check for check, fails in failing.items() if fails]

    def failed_checks(self) -> list[arming.Check]:
        """With those that do not prevent arming, as PX4 reports them."""
        limits = self.parameters
        failing = {
            arming.NO_STICKS: not self.hears_pilot(),
            arming.NO_OPTIONAL_STATION: limits["NAV_DLL_ACT"] == 0 and not self.hears_station(limits["COM_DL_LOSS_T"]),
        }
        return [*(check for check, fails in failing.items() if fails), *self.arming_obstacles()]

    def hears_station(self, within_s: float) -> bool:
        heard_at_s = self.world.station_heard_at_s
        return heard_at_s is not None and self.now_s - heard_at_s <= within_s

    def hears_pilot(self) -> bool:
        heard_at_s = self.world.radio_heard_at_s
        return heard_at_s is not None and self.now_s - heard_at_s <= self.parameters["COM_RC_LOSS_T"]

    def arm(self) -> bool:
        if self.armed:
            return True
        if obstacles := self.arming_obstacles():
            self.notices.append(f"Arming denied: {obstacles[0].text}")
            return False
        self.armed, self._has_flown, self._idle_since_s = True, False, self.now_s
        self.home = Target(self.body.position, self.body.heading_rad)
        if not self.hears_pilot():
            self.world.radio_heard_at_s = None  # a radio that is silent at arming is not missed
        if self.mode is Mode.HOLD:
            self.navigator.rest()
        self.notices.append("Armed by external command")
        return True

    def disarm(self, *, force: bool = False) -> bool:
        if self._flying and not force:
            self.notices.append("Disarming denied: not landed")
            return False
        if self.armed:
            self.armed = self._flying = False
            self._spooled_s, self._failsafe, self._causes = 0.0, None, {}
            self.navigator.rest()
            self.notices.append("Disarmed")
        return True

    def override_failsafe(self) -> None:
        """Any accepted change of mode counts as the user taking over, and the failsafe stays off."""
        self._failsafe = None

    def begin_failsafe(self, cause: str, action: Action) -> None:
        running = self._failsafe
        if not self.armed or (running is not None and running.action >= action):
            return
        self.notices.append(f"Failsafe activated: {cause}")
        if action is Action.TERMINATE:
            self.disarm(force=True)
        elif running is not None:
            self._failsafe = _Failsafe(action, running.due_s)
        elif self.mode is Mode.LAND or (self.mode is Mode.RETURN and action <= Action.RETURN):
            return  # already doing at least as much
        else:
            self._failsafe = _Failsafe(action, self.now_s + self.parameters["COM_FAIL_ACT_T"])
            self.navigator.hold()

    def safe_point(self) -> Target:
        """Where a return ends: at home, or at a rally point that is nearer."""
        here = self.body.position
        home = self.home or Target(here)
        rallies = (
            Target(point) for point in self.world.rally_points if point.level_distance_to(home.point) > _AT_HOME_M
        )
        return min((home, *rallies), key=lambda target: here.level_distance_to(target.point))

    def allows(self, point: Vector) -> bool:
        if self.home is None or self.parameters["GF_ACTION"] == 0:
            return True
        return not failsafes.outside_fence(point, self.home.point, self.parameters)

    def start_in_the_air(self, point: Vector) -> None:
        self.home = Target(self.body.position, self.body.heading_rad)
        self.body.place(point)
        self.armed = self._flying = self._has_flown = True
        self._settled_s = self.now_s
        self.navigator.reposition(Target(point))

    def tick(self, now_s: float, dt_s: float) -> None:
        self.now_s = now_s
        if self.home is None and self.has_position:
            self.home = Target(self.body.position, self.body.heading_rad)
        if not self.armed or self.body.overturned:  # on its back, PX4 still says Hold and airborne
            self.body.fall(dt_s)
            return
        self._drain_battery(dt_s)
        if self._flying:
            self._watch_failsafes()
        if self.armed:
            self._fly(dt_s)

    def _drain_battery(self, dt_s: float) -> None:
        endurance_s = self.parameters["SIM_BAT_DRAIN"]
        if endurance_s > 0 and self.world.battery_pct > self.parameters["SIM_BAT_MIN_PCT"]:
            self.world.battery_pct = max(0.0, self.world.battery_pct - 100 * dt_s / endurance_s)

    def _watch_failsafes(self) -> None:
        if not self.has_position and not self.mode.piloted:
            if self._failsafe is None or self.mode is not Mode.LAND:
                self.notices.append("Failsafe activated: no position")
                self._failsafe = _Failsafe(Action.LAND, self.now_s)
        else:
            breached = not self.allows(self.body.position)
            causes = failsafes.called_for(self.now_s, self.world, breached, self.parameters)
            for cause, action in causes.items():
                if cause not in self._causes:
                    self.begin_failsafe(cause, action)
            self._causes = causes
        failsafe = self._failsafe
        if failsafe is None or self.now_s < failsafe.due_s:
            return
        if failsafe.action is Action.RETURN and self.home is not None:
            self.navigator.return_home(self.safe_point())
        elif failsafe.action is Action.LAND and self.mode is not Mode.LAND:
            self.navigator.land()

    def _fly(self, dt_s: float) -> None:
        body, world = self.body, self.world
        if world.drift != ZERO and not body.grounded:
            world.drifted = _plus(world.drifted, world.drift, dt_s)
        wanted, heading_rad = self.navigator.steer(_plus(body.position, world.drifted, -1.0))
        if world.stuck:
            wanted, heading_rad = ZERO, None
        if body.grounded and not self._lifts(wanted.up > 0.05, dt_s):
            return
        self._touching_s = 0.0
        body.fly(_plus(_plus(wanted, world.wind, 1.0), world.drift, 1.0), dt_s)
        body.turn(heading_rad, dt_s)

    def _lifts(self, wants_to_climb: bool, dt_s: float) -> bool:
        """On the ground: spool up, or else settle and in the end disarm."""
        if wants_to_climb:
            self._spooled_s += dt_s
            if self._spooled_s >= _SPOOL_S and not self._flying:
                self._flying = self._has_flown = True
                position = self.body.position
                self.home = Target(_plus(position, _HOME_SHIFT, 1.0), self.body.heading_rad)
            return self._spooled_s >= _LIFT_S
        self._spooled_s = 0.0
        if self._flying:
            self._touching_s += dt_s
            if self._touching_s >= _TOUCHDOWN_S:
                self._flying, self._idle_since_s = False, self.now_s
            return False
        wait_s = self.parameters["COM_DISARM_LAND" if self._has_flown else "COM_DISARM_PRFLT"]
        if self.now_s - self._idle_since_s >= (wait_s if wait_s > 0 else math.inf):
            self.disarm()
        return False


def _plus(base: Vector, other: Vector, scale: float) -> Vector:
    if other is ZERO:
        return base
    return Vector(base.north + other.north * scale, base.east + other.east * scale, base.up + other.up * scale)
