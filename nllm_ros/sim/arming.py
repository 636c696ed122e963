"""PX4's arming checks, and the run of EVENT messages in which it reports those that fail."""

import itertools
import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nllm_ros.sim.wire import Message, mavlink

_ERROR, _INFO, _PROTOCOL = 3, 6, 8
_EVENT_ID, _EVENT_CRC = 410, 160
_EVERY_MODE, _STICK_MODES = 0xFFFFFFFF, 0x8407


class Check(NamedTuple):
    event: str
    text: str
    component: int  # the bit of PX4's health_component_t
    modes: int = _EVERY_MODE
    level: int = _ERROR


NO_POSITION = Check("check_modes_global_pos", "no valid position estimate", 24)
NO_COMPASS = Check("check_mag_missing", "compass sensor missing", 27)
BAD_BATTERY = Check("check_battery_unhealthy", "battery unhealthy", 11)
BAD_MODE = Check("check_modes_cannot_takeoff", "mode not suitable for arming", 20)
OVERTURNED = Check("check_failure_detector_roll", "attitude failure", 20)
NO_STATION = Check("check_rc_dl_no_dllink", "no connection to the ground control station", 12)
# These two are reported, and do not prevent arming in Hold.
NO_OPTIONAL_STATION = NO_STATION._replace(level=_INFO)
NO_STICKS = Check("check_modes_manual_control", "no manual control input", 7, _STICK_MODES)


class Reporter:
    def __init__(self) -> None:
        self._sequence = itertools.count()

    def report(self, failed: Iterable[Check], boot_ms: int) -> Iterator[Message]:
        opening, closing = (
            Check(f"commander_{part}_summary", "", 0, 0, _PROTOCOL) for part in ("arming_check", "health")
        )
        for check in (opening, *failed, closing):
            yield _Event(check, boot_ms, next(self._sequence) % 2**16)


class _Event(mavlink.MAVLink_message):  # type: ignore[misc]
    """pymavlink has no EVENT."""

    def __init__(self, check: Check, boot_ms: int, sequence: int) -> None:
        super().__init__(_EVENT_ID, "EVENT")
        fields = (_id_of(check.event), boot_ms, sequence, check.level, check.modes, check.component)
        self._fields = struct.pack("<IIHxxBIB35x", *fields)

    def pack(self, codec: object) -> bytes:
        return bytes(self._pack(codec, _EVENT_CRC, self._fields))


def _id_of(name: str) -> int:
    digest = 0x811C9DC5
    for byte in name.encode():
        digest = (digest ^ byte) * 0x1000193 % 2**32
    return 1 << 24 | digest & 0xFFFFFF
