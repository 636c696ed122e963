"""The messages in which PX4 describes itself. Each is None while PX4 would not send it."""

import math
from collections.abc import Callable

from nllm_ros.sim.autopilot import Autopilot
from nllm_ros.sim.conditions import FEWEST_SATELLITES
from nllm_ros.sim.geo import Origin, Vector
from nllm_ros.sim.modes import Mode
from nllm_ros.sim.settings import Firmware
from nllm_ros.sim.wire import Message, mavlink

# SYS_STATUS bits of a healthy SITL quadrotor, as recorded.
_PRESENT, _ENABLED, _HEALTHY = 0x200402F, 0x201402F, 0x320C42F
_UNKNOWN_U16 = 65535
_ARMED = 128
_CANNOT_ARM, _STANDBY, _ACTIVE, _FAILSAFE = 0, 3, 4, 5
_VERSIONS = {"1.16": 0x011002FF, "1.18": 0x011200FF}
_GEOID_MM = 36_000  # the sea stands about this far above the ellipsoid in Japan
_CAPABILITIES = 0xE8FF

Builder = Callable[[], Message | None]


class Telemetry:
    def __init__(self, px4: Autopilot, origin: Origin, firmware: Firmware) -> None:
        self._px4 = px4
        self._version = _VERSIONS[firmware]
        self._origin = origin
        self.builders: dict[str, Builder] = {
            "HEARTBEAT": self._heartbeat,
            "SYS_STATUS": self._sys_status,
            "EXTENDED_SYS_STATE": self._extended_sys_state,
            "GPS_RAW_INT": self._gps_raw_int,
            "GLOBAL_POSITION_INT": self._global_position_int,
            "LOCAL_POSITION_NED": self._local_position_ned,
            "ATTITUDE": self._attitude,
            "POSITION_TARGET_GLOBAL_INT": self._position_target,
            "BATTERY_STATUS": self._battery_status,
            "HOME_POSITION": self._home_position,
            "WIND_COV": self._wind_cov,
            "SYSTEM_TIME": self._system_time,
            "AUTOPILOT_VERSION": self._autopilot_version,
        }

    @property
    def boot_ms(self) -> int:
        return round((self._px4.now_s - self._px4.booted_s) * 1000) % 2**32

    def _heartbeat(self) -> Message:
        px4 = self._px4
        base_mode = 29 if px4.mode.automatic else 17 if px4.mode is Mode.ORBIT else 81
        if px4.armed:
            base_mode, status = base_mode | _ARMED, _FAILSAFE if px4.in_failsafe else _ACTIVE
        else:
            status = _CANNOT_ARM if px4.arming_obstacles() else _STANDBY
        return mavlink.MAVLink_heartbeat_message(2, 12, base_mode, px4.mode.custom_mode, status, 3)

    def _sys_status(self) -> Message:
        px4, world = self._px4, self._px4.world
        flags = {
            mavlink.MAV_SYS_STATUS_PREARM_CHECK: not px4.arming_obstacles(),
            mavlink.MAV_SYS_STATUS_SENSOR_GPS: world.gps_lost_at_s is None,
            mavlink.MAV_SYS_STATUS_SENSOR_XY_POSITION_CONTROL: px4.has_position,
            mavlink.MAV_SYS_STATUS_SENSOR_3D_MAG: world.sensors_healthy,
            mavlink.MAV_SYS_STATUS_SENSOR_BATTERY: world.battery_known and self._charge_state() == 1,
            mavlink.MAV_SYS_STATUS_SENSOR_RC_RECEIVER: px4.hears_pilot(),
        }
        health = _HEALTHY & ~sum(flags) | sum(bit for bit, fine in flags.items() if fine)
        present = _PRESENT | health & mavlink.MAV_SYS_STATUS_SENSOR_RC_RECEIVER
        battery = (self._millivolts(), -100, math.ceil(world.battery_pct))
        return mavlink.MAVLink_sys_status_message(
            *(present, _ENABLED, health, 0),
            *(battery if world.battery_known else (_UNKNOWN_U16, -1, -1)),
            *(0,) * 6,
        )

    def _extended_sys_state(self) -> Message:
        return mavlink.MAVLink_extended_sys_state_message(0, self._px4.landed_state)

    def _gps_raw_int(self) -> Message:
        body, time_us = self._px4.body, self.boot_ms * 1000
        satellites = max(0, min(254, int(self._px4.parameters["SIM_GPS_USED"])))
        if self._px4.world.gps_lost_at_s is not None:
            # A receiver that has gone silent reads 255; one that sees too few still counts them.
            satellites = satellites if satellites < FEWEST_SATELLITES else 255
            return mavlink.MAVLink_gps_raw_int_message(time_us, 0, 0, 0, 0, *(_UNKNOWN_U16,) * 4, satellites)
        course_rad = math.atan2(body.velocity.east, body.velocity.north)
        return mavlink.MAVLink_gps_raw_int_message(
            *(time_us, 3, *self._origin.to_wire(body.position), self._amsl_mm(body.position)),
            *(70, 110, _centi(body.level_speed_mps), _centidegrees(course_rad), satellites),
            *(self._amsl_mm(body.position) + _GEOID_MM, 900, 1780, 400),
        )

    def _global_position_int(self) -> Message | None:
        body, home = self._px4.body, self._px4.home
        if home is None:
            return None
        velocity = self._measured_velocity()
        return mavlink.MAVLink_global_position_int_message(
            *(self.boot_ms, *self._origin.to_wire(body.position), self._amsl_mm(body.position)),
            round((body.position.up - home.point.up) * 1000),
            *(_centi(velocity.north), _centi(velocity.east), _centi(-velocity.up)),
            _centidegrees(body.heading_rad),
        )

    def _local_position_ned(self) -> Message:
        at, velocity = self._px4.body.position, self._measured_velocity()
        return mavlink.MAVLink_local_position_ned_message(
            self.boot_ms, at.north, at.east, -at.up, velocity.north, velocity.east, -velocity.up
        )

    def _attitude(self) -> Message:
        body = self._px4.body
        roll_rad = math.pi * body.overturned
        return mavlink.MAVLink_attitude_message(self.boot_ms, roll_rad, 0, body.heading_rad, 0, 0, body.yaw_rate_rps)

    def _position_target(self) -> Message | None:
        px4, target = self._px4, self._px4.navigator.target
        if target is None or not px4.armed:
            return None
        amsl_m = 0.0 if px4.mode is Mode.LAND else self._origin.amsl_m + target.point.up
        return mavlink.MAVLink_position_target_global_int_message(
            *(self.boot_ms, mavlink.MAV_FRAME_GLOBAL_INT, 0, *self._origin.to_wire(target.point)),
            *(amsl_m, px4.body.velocity.north, px4.body.velocity.east, -px4.body.velocity.up),
            *(0, 0, 0, px4.body.heading_rad, px4.body.yaw_rate_rps),
        )

    def _battery_status(self) -> Message | None:
        world = self._px4.world
        if not world.battery_known:
            return None
        return mavlink.MAVLink_battery_status_message(
            *(0, 1, 1, 32767, [self._millivolts(), *[_UNKNOWN_U16] * 9], -100, 0, -1),
            *(math.ceil(world.battery_pct), 0, self._charge_state()),
        )

    def _home_position(self) -> Message | None:
        home = self._px4.home
        if home is None:
            return None
        point, half_rad = home.point, (home.heading_rad or 0.0) / 2
        return mavlink.MAVLink_home_position_message(
            *(*self._origin.to_wire(point), self._amsl_mm(point), point.north, point.east, -point.up),
            *([math.cos(half_rad), 0, 0, math.sin(half_rad)], 0, 0, 0, self.boot_ms * 1000),
        )

    def _wind_cov(self) -> Message | None:
        wind, body = self._px4.world.wind_estimate, self._px4.body
        if wind is None or body.grounded:
            return None
        amsl_m = self._origin.amsl_m + body.position.up
        return mavlink.MAVLink_wind_cov_message(self.boot_ms * 1000, wind.north, wind.east, 0, 0.5, 0, amsl_m, 0, 0)

    def _system_time(self) -> Message | None:
        world = self._px4.world
        if world.utc_s is None or self._px4.home is None:
            return None
        return mavlink.MAVLink_system_time_message(max(0, round((world.utc_s + world.utc_ahead_s) * 1e6)), self.boot_ms)

    def _autopilot_version(self) -> Message:
        return mavlink.MAVLink_autopilot_version_message(
            *(_CAPABILITIES, self._version, self._version, 0, 1, list(b"stand-in"), [0] * 8, [0] * 8),
            *(0, 0, int(self._px4.parameters["MAV_SYS_ID"])),
        )

    def _measured_velocity(self) -> Vector:
        """A hovering vehicle never reads as quite still."""
        body, now_s = self._px4.body, self._px4.now_s
        noise_mps = 0.0 if body.grounded else self._px4.world.noise_mps
        north, east, up = body.velocity
        return Vector(
            north + 0.7 * noise_mps * math.sin(0.9 * now_s),
            east + 0.7 * noise_mps * math.sin(1.3 * now_s),
            up + 0.3 * noise_mps * math.sin(0.7 * now_s),
        )

    def _amsl_mm(self, point: Vector) -> int:
        return round((self._origin.amsl_m + point.up) * 1000)

    def _millivolts(self) -> int:
        return round(14_400 + 18 * self._px4.world.battery_pct)

    def _charge_state(self) -> int:
        charge, limits = self._px4.world.battery_pct / 100, self._px4.parameters
        thresholds = ("BAT_LOW_THR", "BAT_CRIT_THR", "BAT_EMERGEN_THR")
        return 1 + sum(charge < limits[name] for name in thresholds)


def _centi(value: float) -> int:
    return max(-32767, min(32767, round(value * 100)))


def _centidegrees(angle_rad: float) -> int:
    return round(math.degrees(angle_rad) * 100) % 36000
