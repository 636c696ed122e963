"""PX4's dialect: its modes, and each command in the exact form that it obeys. No bytes and no time."""

import math
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import TypeAlias

from nllm_ros.domain.units import Amsl, shortest_turn

_NAN = math.nan
_METRES_PER_DEGREE = 111_200


class Mode(Enum):
    """Values are PX4's main mode and sub-mode."""

    MANUAL = (1, 0)
    ALTITUDE = (2, 0)
    POSITION = (3, 0)
    ORBIT = (3, 1)
    SLOW = (3, 2)
    TAKEOFF = (4, 2)
    HOLD = (4, 3)
    MISSION = (4, 4)
    RETURN = (4, 5)
    LAND = (4, 6)
    ACRO = (5, 0)
    OFFBOARD = (6, 0)
    STABILIZED = (7, 0)
    ALTITUDE_CRUISE = (11, 0)
    OTHER = (0, 0)

    @classmethod
    def _missing_(cls, value: object) -> "Mode":
        return cls.OTHER

    @classmethod
    def of(cls, custom_mode: int) -> "Mode":
        return cls((custom_mode >> 16 & 0xFF, custom_mode >> 24 & 0xFF))


BY_STICKS = frozenset(
    {Mode.MANUAL, Mode.ALTITUDE, Mode.ALTITUDE_CRUISE, Mode.POSITION, Mode.SLOW, Mode.ACRO, Mode.STABILIZED}
)


class AckResult(IntEnum):
    ACCEPTED = 0
    TEMPORARILY_REJECTED = 1
    UNSUPPORTED = 3
    IN_PROGRESS = 5


class MessageId(IntEnum):
    HEARTBEAT = 0
    SYS_STATUS = 1
    SYSTEM_TIME = 2
    PARAM_VALUE = 22
    GPS_RAW_INT = 24
    ATTITUDE = 30
    GLOBAL_POSITION_INT = 33
    MISSION_COUNT = 44
    COMMAND_ACK = 77
    POSITION_TARGET_GLOBAL_INT = 87
    TIMESYNC = 111
    WIND_COV = 231
    HOME_POSITION = 242
    EXTENDED_SYS_STATE = 245
    CAMERA_CAPTURE_STATUS = 262
    CAMERA_IMAGE_CAPTURED = 263
    GIMBAL_DEVICE_ATTITUDE_STATUS = 285
    EVENT = 410


RETRY_S = 0.5
NAV_TAKEOFF, DO_REPOSITION = 22, 192
RETURN_PARAMETERS = ("MPC_XY_CRUISE", "RTL_RETURN_ALT", "RTL_TYPE")
PARAMETERS = ("COM_LOW_BAT_ACT", "MPC_XY_VEL_MAX", *RETURN_PARAMETERS)
FIRST_CAMERA = 100
COMPANION = 191
_ROLL_AND_PITCH_LOCK = 12


@dataclass(frozen=True, slots=True)
class Point:
    lat: float
    lon: float
    amsl_m: Amsl

    def distance_to(self, other: "Point") -> float:
        """Flat-earth metres, for telling whether two points are the same place. Targets use ``geodesy``."""
        north_m = (other.lat - self.lat) * _METRES_PER_DEGREE
        east_m = shortest_turn(self.lon, other.lon) * _METRES_PER_DEGREE * math.cos(math.radians(self.lat))
        return math.hypot(north_m, east_m, other.amsl_m - self.amsl_m)


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    id: int
    params: tuple[float, ...] = ()  # those left out are zero
    point: Point | None = None  # for a reposition, in place of the last three
    component: int | None = None  # None is the autopilot
    mode: Mode | None = None  # the mode that it switches to
    tries: int = 12  # at 30 % loss each way, twelve all fail once in three thousand times
    retry_s: float = RETRY_S
    attempt: int = field(default=0, compare=False)  # how often it has been sent before


@dataclass(frozen=True, slots=True)
class ReadParameter:
    name: str


@dataclass(frozen=True, slots=True)
class OurHeartbeat:
    pass


@dataclass(frozen=True, slots=True)
class Ping:
    """PX4 echoes our time, with its own."""

    host_s: float


@dataclass(frozen=True, slots=True)
class CountRallyPoints:
    pass


@dataclass(frozen=True, slots=True)
class CloseRallyList:
    """Or PX4 would wait for us to fetch the points, and turn a ground station away meanwhile."""


Packet: TypeAlias = Command | ReadParameter | OurHeartbeat | Ping | CountRallyPoints | CloseRallyList


ARM = Command("arm", 400, (1, 0))
DISARM = Command("disarm", 400, (0, 0), tries=1)  # never forced, so PX4 refuses it in the air
LAND = Command("land", 21, (0, 0, 0, _NAN, _NAN, _NAN, _NAN), mode=Mode.LAND)
RETURN = Command("return", 20, mode=Mode.RETURN)
ASK_HEARTBEAT = Command("ask_heartbeat", 512, (MessageId.HEARTBEAT,), tries=1)
ASK_CHECKS = Command("ask_checks", 401, tries=1)  # unasked, PX4 reports its arming checks only as they change

# A switch to Hold is accepted during a reposition, and the vehicle flies on. Only the pause brakes it.
# Each one picks a new stopping point, so a lost ack must not repeat it.
PAUSE_IN_HOLD = Command("pause", DO_REPOSITION, (-1, 0, 0, _NAN), tries=1)
PAUSE_INTO_HOLD = Command("pause", DO_REPOSITION, (-1, 1, 0, _NAN), mode=Mode.HOLD, tries=1)

RATES_HZ = {
    MessageId.GLOBAL_POSITION_INT: 20,
    MessageId.HOME_POSITION: 1,
    MessageId.EXTENDED_SYS_STATE: 5,
    MessageId.POSITION_TARGET_GLOBAL_INT: 10,
    MessageId.SYS_STATUS: 5,
    MessageId.GPS_RAW_INT: 2,
    MessageId.SYSTEM_TIME: 1,
    MessageId.ATTITUDE: 2,
    MessageId.GIMBAL_DEVICE_ATTITUDE_STATUS: 4,
    MessageId.WIND_COV: 1,
}
STREAMS = tuple(Command("stream", 511, (message, 1e6 / hz), tries=6) for message, hz in RATES_HZ.items())


def take_off(amsl_m: Amsl) -> Command:
    """With coordinates of zero PX4 accepts and never lifts, so there are none."""
    return Command("take_off", NAV_TAKEOFF, (*[_NAN] * 6, amsl_m), mode=Mode.TAKEOFF)


def reposition(point: Point, heading_deg: float, speed_mps: float) -> Command:
    """PX4 reads the height as AMSL whatever the frame says, and the yaw as radians.

    param2 is 0: PX4 obeys that in Hold alone, so it cannot take the vehicle from a pilot or cancel a failsafe.
    """
    return Command("reposition", DO_REPOSITION, (speed_mps, 0, 0, math.radians(shortest_turn(0, heading_deg))), point)


def photo(camera: int, number: int) -> Command:
    """A camera should take one picture for each number, however often the command is repeated. Not all do."""
    return Command("photo", 2000, (0, 0, 1, number), component=camera, retry_s=1.5, tries=10)


def video(camera: int, *, on: bool) -> Command:
    return Command("video_start", 2500, component=camera) if on else Command("video_stop", 2501, component=camera)


def ask_recording(camera: int) -> Command:
    return Command("ask_recording", 512, (MessageId.CAMERA_CAPTURE_STATUS,), component=camera, tries=1)


def take_gimbal(system: int) -> Command:
    return Command("take_gimbal", 1001, (system, COMPANION, -1, -1), tries=8)


def tilt_gimbal(pitch_deg: float) -> Command:
    """Without the locks, PX4 would hold the angle against the airframe, and the picture would lean with it."""
    return Command("tilt_gimbal", 1000, (pitch_deg, 0, _NAN, _NAN, _ROLL_AND_PITCH_LOCK))


def is_success(command: Command, result: int) -> bool:
    """Up to v1.16, PX4 calls a reposition that keeps the mode unsupported, and obeys it."""
    keeps_mode = command.id == DO_REPOSITION and command.mode is None
    return result == AckResult.ACCEPTED or (keeps_mode and result == AckResult.UNSUPPORTED)
