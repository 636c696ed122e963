"""Bytes to reports and commands to bytes. It binds to one autopilot and drops what anyone else says.

It knows no socket and no clock.
"""

import math
import re
import struct
from collections.abc import Iterator
from typing import Any

from pymavlink.dialects.v20 import common as mavlink

from nllm_ros.domain.units import Amsl
from nllm_ros.flight.link import event_message, px4, reports
from nllm_ros.flight.link.px4 import MessageId, Point

_V2 = 0xFD
_MARKER = re.compile(b"[\xfd\xfe]")
_SHORTEST_FRAME = 8
_MOST_PASSED_OVER = 8
_WANTED = frozenset(MessageId)
_NOWHERE = (2**31 - 1, 2**31 - 1, math.nan)
_UNKNOWN_U16 = 0xFFFF
_UNKNOWN_U8 = 0xFF
_MULTICOPTERS = frozenset({2, 3, 4, 13, 14, 15, 29, 35, 43})  # MAV_TYPE
_RALLY = mavlink.MAV_MISSION_TYPE_RALLY

event_message.register()


class Codec:
    def __init__(self, system_id: int = 0, *, awaited: int = 0) -> None:
        """``system_id`` 0 takes the first PX4 that is heard, but gives the ``awaited`` one a few heartbeats' start."""
        self._system, self._awaited, self._passed_over = system_id, awaited, 0
        self._autopilot: int | None = None
        self._mav = mavlink.MAVLink(None, system_id or 1, px4.COMPANION)
        self._rest = b""

    def read(self, data: bytes) -> list[reports.VehicleReport]:
        return [report for message in self._messages(data) if (report := self._report(message))]

    def write(self, packet: px4.Packet) -> bytes:
        frame: bytes = self._message(packet).pack(self._mav)
        self._mav.seq = (self._mav.seq + 1) % 256
        return frame

    def _messages(self, data: bytes) -> Iterator[Any]:
        """Most of what PX4 streams is of no use here, and pymavlink's parser would decode it all."""
        data, at = self._rest + data, 0
        while found := _MARKER.search(data, at):
            at = found.start()
            if len(data) - at < _SHORTEST_FRAME:
                break
            if data[at] == _V2:
                end = at + data[at + 1] + 12 + mavlink.MAVLINK_SIGNATURE_BLOCK_LEN * (data[at + 2] & 1)
                message_id = int.from_bytes(data[at + 7 : at + 10], "little")
            else:
                end, message_id = at + data[at + 1] + 8, data[at + 5]
            if end > len(data):
                break
            if message_id not in _WANTED:
                at = end if end == len(data) or _MARKER.match(data, end) else at + 1
                continue
            try:
                yield self._mav.decode(bytearray(data[at:end]))
                at = end
            except mavlink.MAVError:
                at += 1
        self._rest = data[at:] if found else b""

    def _report(self, message: Any) -> reports.VehicleReport | None:
        system, component, kind = message.get_srcSystem(), message.get_srcComponent(), message.get_msgId()
        is_px4 = kind == MessageId.HEARTBEAT and message.autopilot == mavlink.MAV_AUTOPILOT_PX4
        if self._autopilot is None and is_px4 and self._takes(system):
            self._system, self._autopilot, self._mav.srcSystem = system, component, system
        if self._autopilot is None or system != self._system:
            return None
        is_answer = kind in (MessageId.COMMAND_ACK, MessageId.MISSION_COUNT)
        if is_answer and not (message.target_system in (0, system) and message.target_component in (0, px4.COMPANION)):
            return None
        if kind == MessageId.COMMAND_ACK:
            return reports.Ack(message.command, message.result, None if component == self._autopilot else component)
        return (_from_autopilot(message) if component == self._autopilot else None) or _from_payload(message)

    def _takes(self, system: int) -> bool:
        if self._system:
            return system == self._system
        self._passed_over += 1
        return self._awaited in (0, system) or self._passed_over > _MOST_PASSED_OVER

    def _message(self, packet: px4.Packet) -> Any:
        mav, autopilot = self._mav, (self._system, self._autopilot)
        match packet:
            case px4.OurHeartbeat():
                kind = (mavlink.MAV_TYPE_ONBOARD_CONTROLLER, mavlink.MAV_AUTOPILOT_INVALID)
                return mav.heartbeat_encode(*kind, 0, 0, mavlink.MAV_STATE_ACTIVE)
            case px4.Ping(host_s):
                return mav.timesync_encode(0, round(host_s * 1e9))
            case px4.ReadParameter(name):
                return mav.param_request_read_encode(*autopilot, name.encode(), -1)
            case px4.CountRallyPoints():
                return mav.mission_request_list_encode(*autopilot, _RALLY)
            case px4.CloseRallyList():
                return mav.mission_ack_encode(*autopilot, mavlink.MAV_MISSION_OPERATION_CANCELLED, _RALLY)
            case px4.Command():
                return self._command(packet)

    def _command(self, packet: px4.Command) -> Any:
        address = (self._system, packet.component or self._autopilot)
        if packet.id != px4.DO_REPOSITION:
            return self._mav.command_long_encode(*address, packet.id, packet.attempt, *(*packet.params, *[0] * 7)[:7])
        point = packet.point
        where = (round(point.lat * 1e7), round(point.lon * 1e7), point.amsl_m) if point else _NOWHERE
        return self._mav.command_int_encode(*address, mavlink.MAV_FRAME_GLOBAL, packet.id, 0, 0, *packet.params, *where)


def _from_autopilot(m: Any) -> reports.VehicleReport | None:
    match m.get_msgId():
        case MessageId.HEARTBEAT:
            return reports.Heartbeat(
                m.get_srcSystem(),
                px4.Mode.of(m.custom_mode),
                armed=bool(m.base_mode & mavlink.MAV_MODE_FLAG_SAFETY_ARMED),
                failsafe=m.system_status >= mavlink.MAV_STATE_CRITICAL,
                multicopter=m.type in _MULTICOPTERS,
                signed=bool(m.get_header().incompat_flags & mavlink.MAVLINK_IFLAG_SIGNED),
            )
        case MessageId.GLOBAL_POSITION_INT if m.hdg != _UNKNOWN_U16 and (point := _point(m.lat, m.lon, m.alt / 1e3)):
            velocity = (m.vx / 100, m.vy / 100, -m.vz / 100)
            return reports.PositionFix(m.time_boot_ms / 1e3, point, m.relative_alt / 1e3, *velocity, m.hdg / 100 % 360)
        case MessageId.POSITION_TARGET_GLOBAL_INT if point := _point(m.lat_int, m.lon_int, m.alt):
            return reports.Target(m.time_boot_ms / 1e3, point)
        case MessageId.HOME_POSITION if point := _point(m.latitude, m.longitude, m.altitude / 1e3):
            return reports.HomePoint(point)
        case MessageId.EXTENDED_SYS_STATE if m.landed_state != mavlink.MAV_LANDED_STATE_UNDEFINED:
            in_transit = m.landed_state in (mavlink.MAV_LANDED_STATE_TAKEOFF, mavlink.MAV_LANDED_STATE_LANDING)
            return reports.Footing(m.landed_state == mavlink.MAV_LANDED_STATE_ON_GROUND, in_transit)
        case MessageId.ATTITUDE if math.isfinite(m.roll) and math.isfinite(m.pitch):
            return reports.Lean(m.time_boot_ms / 1e3, math.degrees(math.acos(math.cos(m.roll) * math.cos(m.pitch))))
        case MessageId.SYS_STATUS:
            return reports.Health(
                battery_pct=float(m.battery_remaining) if 0 <= m.battery_remaining <= 100 else None,
                voltage_v=m.voltage_battery / 1e3 if m.voltage_battery != _UNKNOWN_U16 else None,
                current_a=m.current_battery / 100 if m.current_battery >= 0 else None,
            )
        case MessageId.GPS_RAW_INT:
            satellites = m.satellites_visible if m.satellites_visible != _UNKNOWN_U8 else None
            geoid_m = (m.alt_ellipsoid - m.alt) / 1e3 if m.alt_ellipsoid else None
            return reports.Gps(m.fix_type >= mavlink.GPS_FIX_TYPE_3D_FIX, satellites, geoid_m)
        case MessageId.WIND_COV if math.isfinite(m.wind_x) and math.isfinite(m.wind_y):
            return reports.Wind(m.wind_x, m.wind_y)
        case MessageId.SYSTEM_TIME:
            return reports.TimeOfDay(m.time_unix_usec / 1e6)
        case MessageId.TIMESYNC if m.tc1:  # with none, it is PX4's own ping
            return reports.Echo(m.ts1 / 1e9, m.tc1 / 1e9)
        case MessageId.MISSION_COUNT if m.mission_type == _RALLY:
            return reports.RallyPoints(m.count)
        case MessageId.EVENT:
            modes, part = struct.unpack_from("<IB", m.arguments + bytes(5))  # pymavlink strips trailing zeros
            return reports.Notice(m.event, m.sequence, m.log_levels & 0xF, modes, part)
        case MessageId.PARAM_VALUE if m.param_id in px4.PARAMETERS:
            # PX4 puts an integer's bytes in the float field.
            is_float = m.param_type == mavlink.MAV_PARAM_TYPE_REAL32
            value = m.param_value if is_float else struct.unpack("<i", struct.pack("<f", m.param_value))[0]
            return reports.Parameter(m.param_id, value) if math.isfinite(value) else None
    return None


def _from_payload(m: Any) -> reports.VehicleReport | None:
    """A camera or a gimbal speaks for itself, unless the autopilot drives it."""
    match m.get_msgId():
        case MessageId.HEARTBEAT if m.type == mavlink.MAV_TYPE_CAMERA:
            return reports.CameraSeen(m.get_srcComponent())
        case MessageId.CAMERA_CAPTURE_STATUS:
            return reports.Recording(m.video_status == 1, m.image_count)
        case MessageId.CAMERA_IMAGE_CAPTURED:
            return reports.Captured(m.time_boot_ms / 1e3, m.image_index, m.capture_result != 0, m.file_url)
        case MessageId.GIMBAL_DEVICE_ATTITUDE_STATUS if all(map(math.isfinite, m.q)):
            w, x, y, z = m.q
            return reports.GimbalPitch(math.degrees(math.asin(max(-1, min(1, 2 * (w * y - z * x))))))
    return None


def _point(lat_e7: int, lon_e7: int, amsl_m: float) -> Point | None:
    on_earth = abs(lat_e7) <= 90e7 and abs(lon_e7) <= 180e7 and (lat_e7, lon_e7) != (0, 0)
    return Point(lat_e7 / 1e7, lon_e7 / 1e7, Amsl(amsl_m)) if on_earth and math.isfinite(amsl_m) else None
