"""A bare MAVLink client, sharing no code with the bridge. Every time here is on the vehicle's clock."""

import math
import struct
import time

from pymavlink.dialects.v20 import common as mavlink

NAN = math.nan
NOWHERE = 2**31 - 1
METRES_PER_DEGREE = math.radians(6_371_000)

ARM, TAKEOFF, LAND, RTL, REPOSITION, SET_MODE, CHANGE_SPEED, ORBIT = 400, 22, 21, 20, 192, 176, 178, 34
ACCEPTED, REJECTED, DENIED, UNSUPPORTED, FAILED = range(5)
ON_GROUND, IN_AIR, TAKING_OFF, LANDING = 1, 2, 3, 4
MODES = {(3, 0): "position", (3, 1): "orbit", (4, 2): "takeoff", (4, 3): "hold", (4, 5): "return", (4, 6): "land"}
_SILENCE_S = 30


def mode_of(heartbeat):
    return MODES.get((heartbeat.custom_mode >> 16 & 255, heartbeat.custom_mode >> 24), "other")


class Client:
    def __init__(self, link):
        self._link = link
        self._codec = mavlink.MAVLink(link, 1, 191)
        self._codec.robust_parsing = True
        self._next_beat_s = 0.0
        self._heard_at = time.monotonic()
        self.send = self._codec.send
        self.latest = {}
        self.log = []
        self.now_s = 0.0
        self.claims_type = mavlink.MAV_TYPE_ONBOARD_CONTROLLER
        self.sticks = None
        self.origin = None

    def connect(self):
        needed = ("HEARTBEAT", "HOME_POSITION", "GLOBAL_POSITION_INT", "EXTENDED_SYS_STATE", "SYS_STATUS")
        self.until(lambda: "GLOBAL_POSITION_INT" in self.latest, math.inf)
        self.until(lambda: all(name in self.latest for name in needed), 60)
        self.origin = self.latest["HOME_POSITION"]

    def listen(self):
        for message in self._codec.parse_buffer(self._link.read()) or ():
            if message.get_srcComponent() == 1:
                self._heard_at = time.monotonic()
                self.latest[message.get_type()] = message
                if message.get_type() == "GLOBAL_POSITION_INT":
                    self.now_s = message.time_boot_ms / 1000
            self.log.append(message)
        assert time.monotonic() - self._heard_at < _SILENCE_S, "the vehicle is silent"
        if self.now_s >= self._next_beat_s or not self.latest:  # a vehicle that listens needs a first word
            self._next_beat_s = self.now_s + 0.1
            self.send(mavlink.MAVLink_heartbeat_message(self.claims_type, 8, 0, 0, 4, 3))
            if self.sticks is not None:
                self.send(mavlink.MAVLink_manual_control_message(1, *self.sticks, 0))

    def until(self, condition, within_s):
        """Return how long it took."""
        start_s = self.now_s
        while not condition():
            assert self.now_s - start_s <= within_s, f"not within {within_s} s: {self}"
            self.listen()
        return self.now_s - start_s

    def watch(self, seconds, measure=lambda: None):
        """Return what `measure` gave throughout."""
        end_s, samples = self.now_s + seconds, []
        while self.now_s < end_s:
            self.listen()
            samples.append(measure())
        return samples

    def collect(self, kind, seconds):
        self.log.clear()
        self.watch(seconds)
        return [message for message in self.log if message.get_type() == kind]

    def command(self, command, *params, component=1):
        """Send a COMMAND_LONG, and return the result of every ack."""
        params = (*params, *[NAN] * (7 - len(params)))
        return self._acks(mavlink.MAVLink_command_long_message(1, component, command, 0, *params))

    def command_at(self, command, params, place, altitude_m, frame=0):
        """Send a COMMAND_INT. `place` is (north, east) from where the session began, or None."""
        x, y = (NOWHERE, NOWHERE) if place is None else self._to_wire(*place)
        amsl_m = self.ground_amsl_m + altitude_m
        return self._acks(mavlink.MAVLink_command_int_message(1, 1, frame, command, 0, 0, *params, x, y, amsl_m))

    def reposition(self, place, altitude_m, speed=-1, yaw=NAN, switch=1, frame=0):
        return self.command_at(REPOSITION, (speed, switch, 0, yaw), place, altitude_m, frame)

    def pause(self, switch=1):
        return self.reposition(None, NAN, switch=switch)

    def take_off(self, altitude_m):
        return self.command(TAKEOFF, *[NAN] * 6, self.ground_amsl_m + altitude_m)

    def read_parameter(self, name):
        self.send(mavlink.MAVLink_param_request_read_message(1, 1, name.encode(), -1))
        return next((m for m in self.collect("PARAM_VALUE", 1) if m.param_id == name), None)

    def set_parameter(self, name, value):
        whole = isinstance(value, int)
        sent = struct.unpack("<f", struct.pack("<i", value))[0] if whole else value
        self.send(mavlink.MAVLink_param_set_message(1, 1, name.encode(), sent, 6 if whole else 9))
        self.watch(1.5)

    def restore_parameter(self, was):
        self.send(mavlink.MAVLink_param_set_message(1, 1, was.param_id.encode(), was.param_value, was.param_type))
        self.watch(1.5)

    def settle(self, within_s=30):
        self.until(lambda: self.speed < 1 and abs(self.climb) < 0.4, within_s)
        self.watch(3)

    def arrive(self, place, altitude_m, within_s=90):
        self.until(lambda: math.dist(self.place, place) < 1.5 and abs(self.altitude - altitude_m) < 1, within_s)
        self.settle()

    def ahead(self, north_m, east_m=0):
        return self.place[0] + north_m, self.place[1] + east_m

    @property
    def ground_amsl_m(self):
        return self.origin.altitude / 1000

    @property
    def mode(self):
        return mode_of(self.latest["HEARTBEAT"])

    @property
    def armed(self):
        return bool(self.latest["HEARTBEAT"].base_mode & 128)

    @property
    def status(self):
        return self.latest["HEARTBEAT"].system_status

    @property
    def landed_state(self):
        return self.latest["EXTENDED_SYS_STATE"].landed_state

    @property
    def place(self):
        return self._to_local(self._fix.lat, self._fix.lon)

    @property
    def home(self):
        return self._to_local(self.latest["HOME_POSITION"].latitude, self.latest["HOME_POSITION"].longitude)

    @property
    def target(self):
        echo = self.latest["POSITION_TARGET_GLOBAL_INT"]
        return (*self._to_local(echo.lat_int, echo.lon_int), echo.alt - self.ground_amsl_m)

    @property
    def altitude(self):
        return self._fix.alt / 1000 - self.ground_amsl_m

    @property
    def speed(self):
        return math.hypot(self._fix.vx, self._fix.vy) / 100

    @property
    def climb(self):
        return -self._fix.vz / 100

    def heading_off(self, degrees):
        return math.remainder(self._fix.hdg / 100 - degrees, 360)

    def __repr__(self):
        north, east = self.place
        return (
            f"<{self.mode}, armed {self.armed}, status {self.status}, landed state {self.landed_state}, "
            f"at {north:.1f} {east:.1f} {self.altitude:.1f}, {self.speed:.1f} m/s, heading {self.heading_off(0):.0f}>"
        )

    @property
    def _fix(self):
        return self.latest["GLOBAL_POSITION_INT"]

    @property
    def _metres_per_unit(self):
        north = METRES_PER_DEGREE / 1e7
        return north, north * math.cos(math.radians(self.origin.latitude / 1e7))

    def _to_local(self, lat, lon):
        north, east = self._metres_per_unit
        return (lat - self.origin.latitude) * north, (lon - self.origin.longitude) * east

    def _to_wire(self, north_m, east_m):
        north, east = self._metres_per_unit
        return self.origin.latitude + round(north_m / north), self.origin.longitude + round(east_m / east)

    def _acks(self, message):
        self.send(message)
        return [ack.result for ack in self.collect("COMMAND_ACK", 0.6) if ack.command == message.command]
