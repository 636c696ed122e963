"""A relay between a vehicle and the bridge. It judges by the MAVLink that passes, with none of the bridge's code."""

import math
import random
import select
import socket
import struct
import threading
from dataclasses import dataclass

from pymavlink import mavutil
from pymavlink.dialects.v20 import common as mavlink
from pyproj import Geod

from support.claims import free_port

MODES = {(3, 0): "position", (4, 2): "takeoff", (4, 3): "hold", (4, 5): "return", (4, 6): "land"}
_HOUSEKEEPING = (
    mavlink.MAV_CMD_SET_MESSAGE_INTERVAL,
    mavlink.MAV_CMD_REQUEST_MESSAGE,
    mavlink.MAV_CMD_RUN_PREARM_CHECKS,
)
_KINDS = (
    "HEARTBEAT",
    "HOME_POSITION",
    "GLOBAL_POSITION_INT",
    "EXTENDED_SYS_STATE",
    "CAMERA_IMAGE_CAPTURED",
    "PARAM_VALUE",
    "MISSION_REQUEST",
    "MISSION_REQUEST_INT",
    "MISSION_ACK",
)
_WATCHED = {getattr(mavlink, f"MAVLINK_MSG_ID_{kind}") for kind in _KINDS}
_EARTH = Geod(ellps="WGS84")


@dataclass(frozen=True)
class Fix:
    """Metres from where ``Witness.mark_origin`` was last called and above PX4's home, at a time on the vehicle's clock."""

    time_s: float
    north_m: float
    east_m: float
    altitude_m: float
    heading_deg: float
    speed_mps: float
    climb_mps: float

    @property
    def place(self):
        return self.north_m, self.east_m, self.altitude_m

    def heading_off(self, degrees):
        return abs(math.remainder(self.heading_deg - degrees, 360))


def is_pause(command):
    return command.command == mavlink.MAV_CMD_DO_REPOSITION and math.isnan(command.z)


def _is_one_frame(packet):
    return packet[0] == mavlink.PROTOCOL_MARKER_V2 and len(packet) == packet[1] + 12


class Witness:
    def __init__(self, vehicle_url):
        self._vehicle = mavutil.mavlink_connection(vehicle_url)
        self._bridge = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._bridge.bind(("127.0.0.1", 0))
        self._bridge_at = ("127.0.0.1", free_port())
        self.url = f"udpin:127.0.0.1:{self._bridge_at[1]}"
        self.loss = 0.0  # each way, between here and the bridge
        self.sticks = None
        self.latest, self.parameters = {}, {}
        self.trail, self.commands, self.from_bridge = [], [], []
        self.shots = {}  # by the camera's index: the last fix before its report
        self._origin, self._rally = None, []
        self._chance = random.Random(0)
        self._station = mavlink.MAVLink(self._vehicle, 255, 190)
        self._down, self._up = mavlink.MAVLink(None), mavlink.MAVLink(None)
        self._down.robust_parsing = self._up.robust_parsing = True
        self._open = True
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()

    def close(self):
        self._open = False
        self._thread.join()
        self._vehicle.close()
        self._bridge.close()

    def mark_origin(self):
        self._origin, self.trail, self.shots = self.latest["GLOBAL_POSITION_INT"], [], {}

    @property
    def fix(self):
        return self._local(self.latest["GLOBAL_POSITION_INT"])

    @property
    def mode(self):
        custom = self.latest["HEARTBEAT"].custom_mode
        return MODES.get((custom >> 16 & 255, custom >> 24), "other")

    @property
    def armed(self):
        return bool(self.latest["HEARTBEAT"].base_mode & mavlink.MAV_MODE_FLAG_SAFETY_ARMED)

    @property
    def failsafe(self):
        return self.latest["HEARTBEAT"].system_status == mavlink.MAV_STATE_CRITICAL

    def command(self, command, *params):
        """As a ground station."""
        self._station.command_long_send(1, 1, command, 0, *params, *[math.nan] * (7 - len(params)))

    def ask_for(self, parameter):
        self._station.param_request_read_send(1, 1, parameter.encode(), -1)

    def deliver_again(self, message):
        """As a radio that had kept one of the bridge's packets would."""
        self._vehicle.write(message.get_msgbuf())

    def store_rally_points(self, *points):
        """Metres north and east of the origin. PX4 ends with a MISSION_ACK."""
        self._rally = [
            _EARTH.fwd(
                self._origin.lon / 1e7,
                self._origin.lat / 1e7,
                math.degrees(math.atan2(east_m, north_m)),
                math.hypot(north_m, east_m),
            )[:2]
            for north_m, east_m in points
        ]
        self.latest.pop("MISSION_ACK", None)
        self._station.mission_count_send(1, 1, len(points), mavlink.MAV_MISSION_TYPE_RALLY)

    def set_whole(self, parameter, value):
        as_float = struct.unpack("<f", struct.pack("<i", value))[0]
        self._station.param_set_send(1, 1, parameter.encode(), as_float, mavlink.MAV_PARAM_TYPE_INT32)

    def _relay(self):
        while self._open:
            readable, _, _ = select.select([self._vehicle.fd, self._bridge], [], [], 0.1)
            if self._bridge in readable:
                self._pass_up(self._bridge.recv(4096))
            if self._vehicle.fd in readable and (packet := self._vehicle.recv(4096)):
                self._pass_down(packet)

    def _pass_up(self, packet):
        for message in self._up.parse_buffer(packet) or ():
            self.from_bridge.append(message)
            if message.get_type() in ("COMMAND_INT", "COMMAND_LONG") and message.command not in _HOUSEKEEPING:
                self.commands.append(message)
        if self._chance.random() >= self.loss:
            self._vehicle.write(packet)

    def _pass_down(self, packet):
        if self._chance.random() >= self.loss:
            self._bridge.sendto(packet, self._bridge_at)
        if _is_one_frame(packet) and int.from_bytes(packet[7:10], "little") not in _WATCHED:
            return  # decoding all that a fast simulator streams would make this relay drop packets
        for message in self._down.parse_buffer(packet) or ():
            kind = message.get_type()
            if message.get_srcComponent() == 1:
                self.latest[kind] = message
            if kind in ("MISSION_REQUEST", "MISSION_REQUEST_INT"):
                lon, lat = (round(degrees * 1e7) for degrees in self._rally[message.seq])
                item = (mavlink.MAV_FRAME_GLOBAL_RELATIVE_ALT, mavlink.MAV_CMD_NAV_RALLY_POINT, *[0] * 6, lat, lon, 0)
                self._station.mission_item_int_send(1, 1, message.seq, *item, mavlink.MAV_MISSION_TYPE_RALLY)
            if kind == "CAMERA_IMAGE_CAPTURED" and self._origin:
                self.shots.setdefault(message.image_index, self.fix)
            if kind == "PARAM_VALUE":
                self.parameters[message.param_id] = message.param_value
            if kind == "GLOBAL_POSITION_INT" and self._origin:
                self.trail.append(self._local(message))
            if kind == "GLOBAL_POSITION_INT" and self.sticks:
                self._station.manual_control_send(1, *self.sticks, 0)

    def _local(self, m):
        origin = self._origin
        bearing_deg, _, metres = _EARTH.inv(origin.lon / 1e7, origin.lat / 1e7, m.lon / 1e7, m.lat / 1e7)
        north_m, east_m = metres * math.cos(math.radians(bearing_deg)), metres * math.sin(math.radians(bearing_deg))
        motion = (m.hdg / 100, math.hypot(m.vx, m.vy) / 100, -m.vz / 100)
        # PX4's estimate of its height wanders by a metre in a flight, so on the ground it is not zero.
        footing = self.latest.get("EXTENDED_SYS_STATE")
        landed = footing and footing.landed_state == mavlink.MAV_LANDED_STATE_ON_GROUND
        return Fix(m.time_boot_ms / 1000, north_m, east_m, 0 if landed else m.relative_alt / 1000, *motion)
