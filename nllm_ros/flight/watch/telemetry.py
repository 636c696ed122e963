"""The latest of each report, and whether it is still to be believed. It decides nothing.

Heard one way, a slow simulator and a link that is falling behind look alike: the vehicle's clock loses on ours. A ping
tells them apart, since its echo waits in the same queue as the positions.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timezone

from nllm_ros.domain.copying import replace
from nllm_ros.domain.units import Monotonic, shortest_turn
from nllm_ros.domain.vehicle import Autopilot
from nllm_ros.flight.link import preflight, reports
from nllm_ros.flight.link.px4 import RETURN_PARAMETERS, Point
from nllm_ros.flight.watch import drain, wind
from nllm_ros.flight.watch.drain import Drain
from nllm_ros.safety import hours

STALE_S = 3.0
SILENCE_S = 2.5  # the shorter, so that a lost link is called that and not a lost position
STEADY_DPS = 10.0
_SLOW_STALE_S = 5.0
_HEARTBEAT_STALE_S = 8.0  # at 30 % loss, three heartbeats in a row go missing about once a minute
_NEVER = Monotonic(-math.inf)
_GAP_S = 0.5
_UNPINGED_PACE = 0.25  # the benefit of the doubt, until a first echo
_SLOWEST_PACE = 0.05
_PACE_SAMPLE_S = 1.0
_LATEST_UTC_S = 1e10
_MOST_LAG_S = 10.0
_MOST_REORDER_S = 30.0
_LATE_IN_A_ROW = 4
_TURN_SAMPLE_S = 0.25
_SAME_HEADING_DEG = 3.0
_OVERTURNED_DEG = 80.0  # PX4 flies within 45°, and calls 60° a failure


@dataclass(frozen=True)  # no slots, for ``copying``
class Telemetry:
    heard_at: Monotonic = _NEVER
    heartbeat: reports.Heartbeat | None = None
    heartbeat_at: Monotonic = _NEVER
    position: reports.PositionFix | None = None
    position_at: Monotonic = _NEVER
    out_of_order: int = 0  # positions in a row that were no newer than that one
    lag_s: float = 0  # how long the position had been on its way when it arrived
    clock_s: float = 0  # the vehicle's clock, which a reboot does not set back
    echo: reports.Echo | None = None
    echo_at: Monotonic = _NEVER
    pace: float = 1  # as in ``Instant``
    pace_from: tuple[Monotonic, float] | None = None  # when an earlier echo arrived, and the vehicle's time in it
    utc_ahead_s: float | None = None  # GPS time less our monotonic time
    turn_dps: float = 0
    turn_from: reports.PositionFix | None = None
    steady_from: reports.PositionFix | None = None  # since when the heading has stayed as it is
    lean: reports.Lean | None = None
    target: reports.Target | None = None
    target_at: Monotonic = _NEVER
    footing: reports.Footing | None = None
    footing_at: Monotonic = _NEVER
    health: reports.Health | None = None
    health_at: Monotonic = _NEVER
    drain: Drain | None = None
    winds: wind.Samples = ()
    gps: reports.Gps | None = None
    gps_at: Monotonic = _NEVER
    home: Point | None = None
    camera: int | None = None
    camera_at: Monotonic = _NEVER
    recording: bool | None = None  # None until the camera has said
    gimbal: reports.GimbalPitch | None = None
    gimbal_at: Monotonic = _NEVER
    checks: tuple[reports.Notice, ...] = ()
    parameters: Mapping[str, float] = field(default_factory=dict)
    rally_points: int | None = None

    def age_s(self, heard_at: Monotonic, now: Monotonic) -> float:
        """By the vehicle's clock, which is what it streams by."""
        return (now - heard_at) * self.pace

    def utc(self, now: Monotonic) -> datetime | None:
        return None if self.utc_ahead_s is None else datetime.fromtimestamp(now + self.utc_ahead_s, timezone.utc)

    def connected(self, now: Monotonic) -> bool:
        return now - self.heard_at <= SILENCE_S and self.age_s(self.heartbeat_at, now) <= _HEARTBEAT_STALE_S

    def fresh_position(self, now: Monotonic) -> reports.PositionFix | None:
        return self.position if now - self.position_at + self.lag_s <= STALE_S else None

    def fresh_target(self, now: Monotonic) -> Point | None:
        return self.target.point if self.target and self.age_s(self.target_at, now) <= STALE_S else None

    def fresh_footing(self, now: Monotonic) -> reports.Footing | None:
        return self.footing if self.age_s(self.footing_at, now) <= _SLOW_STALE_S else None

    def fresh_health(self, now: Monotonic) -> reports.Health | None:
        return self.health if self.age_s(self.health_at, now) <= _SLOW_STALE_S else None

    def fresh_gimbal_deg(self, now: Monotonic) -> float | None:
        is_fresh = self.age_s(self.gimbal_at, now) <= _SLOW_STALE_S
        return round(self.gimbal.degrees, 1) if self.gimbal and is_fresh else None

    def fresh_gps(self, now: Monotonic) -> reports.Gps | None:
        return self.gps if self.age_s(self.gps_at, now) <= _SLOW_STALE_S else None

    @property
    def armed(self) -> bool:
        return self.heartbeat is not None and self.heartbeat.armed

    @property
    def airborne(self) -> bool:
        return self.footing is not None and not self.footing.on_ground

    @property
    def overturned(self) -> bool:
        """After a collision PX4 may go on saying Hold and airborne."""
        return self.lean is not None and self.lean.degrees > _OVERTURNED_DEG

    @property
    def steady_s(self) -> float:
        return self.position.boot_s - self.steady_from.boot_s if self.position and self.steady_from else 0

    @property
    def speed_mps(self) -> float:
        return self.position.speed_mps if self.position else 0

    @property
    def knows_its_return(self) -> bool:
        return self.rally_points is not None and all(name in self.parameters for name in RETURN_PARAMETERS)

    @property
    def autopilot(self) -> Autopilot:
        read = self.parameters.get
        action = read("COM_LOW_BAT_ACT")
        # Even RTL_TYPE 0 means home or a rally point, whichever is nearer.
        returns_home = self.knows_its_return and read("RTL_TYPE") == 0 and self.rally_points == 0
        return Autopilot(
            max_speed_mps=read("MPC_XY_VEL_MAX"),
            return_altitude_m=read("RTL_RETURN_ALT") if returns_home else None,
            return_speed_mps=read("MPC_XY_CRUISE"),
            low_battery_action=None if action is None else int(action),
        )


def shows_reboot(telemetry: Telemetry, report: reports.VehicleReport) -> bool:
    """The autopilot's clock has gone back, further and more often than late packets explain."""
    if (
        not isinstance(report, reports.PositionFix)
        or telemetry.position is None
        or telemetry.out_of_order < _LATE_IN_A_ROW
    ):
        return False
    before_s = telemetry.position.boot_s
    return before_s - report.boot_s > min(_MOST_REORDER_S, max(before_s / 2, STALE_S))


def after_reboot(telemetry: Telemetry) -> Telemetry:
    return Telemetry(clock_s=telemetry.clock_s, camera=telemetry.camera, utc_ahead_s=telemetry.utc_ahead_s)


def forget_return(t: Telemetry) -> Telemetry:
    """A ground station can change where and how PX4 returns at any time, and nothing tells us."""
    kept = {name: value for name, value in t.parameters.items() if name not in RETURN_PARAMETERS}
    return replace(t, parameters=kept, rally_points=None)


def hear(t: Telemetry, report: reports.VehicleReport, now: Monotonic) -> Telemetry:
    match report:
        case reports.PositionFix():
            return _hear_position(t, report, now)
        case reports.Target() if t.target is None or not 0 <= t.target.boot_s - report.boot_s <= _MOST_REORDER_S:
            return replace(t, target=report, target_at=now, heard_at=now)
        case reports.Lean() if t.lean is None or not 0 <= t.lean.boot_s - report.boot_s <= _MOST_REORDER_S:
            return replace(t, lean=report)
        case reports.Heartbeat():
            return replace(t, heartbeat=report, heartbeat_at=now, heard_at=now)
        case reports.Footing():
            return replace(t, footing=report, footing_at=now, heard_at=now)
        case reports.Health():
            measured = drain.hear(t.drain, report.battery_pct, t.clock_s, airborne=t.airborne)
            return replace(t, health=report, health_at=now, heard_at=now, drain=measured)
        case reports.Wind() if t.airborne:  # on the ground, PX4 goes on sending its last estimate
            return replace(t, winds=wind.hear(t.winds, report, t.clock_s))
        case reports.Gps():
            return replace(t, gps=report, gps_at=now, heard_at=now)
        case reports.HomePoint():
            return replace(t, home=report.point)
        case reports.Parameter():
            return replace(t, parameters={**t.parameters, report.name: report.value})
        case reports.RallyPoints():
            return replace(t, rally_points=report.count)
        case reports.TimeOfDay(utc_s) if t.gps and t.gps.fixed and hours.EARLIEST.timestamp() <= utc_s < _LATEST_UTC_S:
            return replace(t, utc_ahead_s=utc_s - now)
        case reports.Echo() if (t.echo.sent_s if t.echo else now - _MOST_REORDER_S) < report.sent_s <= now + 1e-6:
            return _hear_echo(t, report, now)
        case reports.Notice():
            return replace(t, checks=preflight.keep(t.checks, report))
        case reports.Recording(running):
            return replace(t, recording=running)
        case reports.GimbalPitch():
            return replace(t, gimbal=report, gimbal_at=now)
        case reports.CameraSeen():
            return replace(t, camera=min(report.component, t.camera or report.component), camera_at=now)
    return t


def _hear_echo(t: Telemetry, echo: reports.Echo, now: Monotonic) -> Telemetry:
    """It was answered between its sending and its arrival, which bounds the lag and the pace from above."""
    pace, (since, since_boot_s) = t.pace, t.pace_from or (now, echo.boot_s)
    if echo.sent_s - since >= _PACE_SAMPLE_S:
        pace = min(max((echo.boot_s - since_boot_s) / (echo.sent_s - since), _SLOWEST_PACE), 1)
        since, since_boot_s = now, echo.boot_s
    lag_s = t.lag_s
    if t.position:
        lag_s = min(lag_s, max(0, t.position_at - echo.sent_s + max(0, echo.boot_s - t.position.boot_s) / pace))
    return replace(t, echo=echo, echo_at=now, heard_at=now, lag_s=lag_s, pace=pace, pace_from=(since, since_boot_s))


def _hear_position(t: Telemetry, position: reports.PositionFix, now: Monotonic) -> Telemetry:
    if t.position is None or t.turn_from is None:
        return replace(t, position=position, position_at=now, heard_at=now, turn_from=position)
    flown_s = position.boot_s - t.position.boot_s
    if flown_s <= 0:
        return replace(t, out_of_order=t.out_of_order + 1)
    # A backlog arrives now but was measured long ago: our clock has moved on and the vehicle's has not.
    waited_s = now - t.position_at
    lag_s = t.lag_s + (waited_s if t.echo or waited_s > _GAP_S else waited_s * _UNPINGED_PACE) - flown_s
    turn_dps, turn_from = t.turn_dps, t.turn_from
    if (sample_s := position.boot_s - turn_from.boot_s) >= _TURN_SAMPLE_S:
        turn_dps, turn_from = abs(shortest_turn(turn_from.heading_deg, position.heading_deg)) / sample_s, position
    steady_from = t.steady_from or position
    if abs(shortest_turn(steady_from.heading_deg, position.heading_deg)) > _SAME_HEADING_DEG:
        steady_from = position
    return replace(
        t,
        position=position,
        position_at=now,
        heard_at=now,
        lag_s=min(max(lag_s, 0), _MOST_LAG_S),
        clock_s=t.clock_s + flown_s,
        turn_dps=turn_dps,
        turn_from=turn_from,
        steady_from=steady_from,
        out_of_order=0,
    )
