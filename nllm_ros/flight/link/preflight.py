"""Why PX4 will not arm. It reports its failed checks as events, between an opening one and a closing one.

The health bits of SYS_STATUS are no substitute: they flag the receiver whenever no transmitter is on, though Hold
needs none, and they have no bit for a ground station.
"""

from collections.abc import Sequence
from functools import reduce

from nllm_ros.flight.link.reports import Notice

_ERROR, _WARNING = 3, 4
_HOLD = 1 << 4
_MOST_EVENTS = 32  # in one report


def _id_of(event: str) -> int:
    """The autopilot's component number, then 24 bits of the name's FNV-1a hash."""
    digest = reduce(lambda hashed, byte: (hashed ^ byte) * 0x01000193 & 0xFFFFFFFF, event.encode(), 0x811C9DC5)
    return 1 << 24 | digest & 0xFFFFFF


_OPENING, _CLOSING = _id_of("commander_arming_check_summary"), _id_of("commander_health_summary")
# PX4 files these under "system" or "remote control", which would tell a crew nothing.
_BY_EVENT = {
    _id_of(f"check_{event}"): cause
    for cause, events in {
        "safety_switch": ("system_safety_button",),
        "usb": ("system_usb_connected",),
        "kill_switch": ("man_control_kill_engaged",),
        "return_switch": ("man_control_rtl_engaged",),
        "mode": ("modes_cannot_takeoff",),
        "home": ("system_no_home_pos", "modes_home_position", "gf_no_home"),
        "position": ("system_no_global_pos",),
        "geofence": ("gf_violation_max_alt", "gf_violation_max_hor_dist", "gf_violation_custom_gf"),
        "tilted": ("failure_detector_roll", "failure_detector_pitch"),
        "power": ("avionics_power_low", "avionics_power_high", "avionics_power_missing", "missing_system_power"),
        "wind": ("wind_too_high",),
        "storage": ("missing_fmu_sdcard", "hardfault_present"),
    }.items()
    for event in events
}
_BY_PART = {
    1: "barometer", 3: "gps", 7: "radio", 8: "motors", 10: "logging", 11: "battery", 12: "ground_station",
    16: "attitude", 17: "position", 24: "position", 25: "storage", 26: "parachute", 27: "compass",
    28: "accelerometer", 29: "gyro", 30: "remote_id",
}  # fmt: skip


def keep(notices: tuple[Notice, ...], notice: Notice) -> tuple[Notice, ...]:
    """The latest report, from its opening event on."""
    if notice.id == _OPENING:
        return (notice,)
    is_open = bool(notices) and notices[-1].id != _CLOSING
    belongs = is_open and (notice.sequence - notices[0].sequence) % 2**16 < _MOST_EVENTS and notice not in notices
    return (*notices, notice) if belongs else notices


def is_whole(notices: Sequence[Notice]) -> bool:
    return bool(notices) and notices[-1].id == _CLOSING


def causes(notices: Sequence[Notice]) -> tuple[str, ...]:
    """What prevents arming in Hold. A warning prevents it only sometimes, so it is named only for want of an error."""
    in_hold = [notice for notice in notices if notice.modes & _HOLD]
    failed = [n for n in in_hold if n.level <= _ERROR] or [n for n in in_hold if n.level == _WARNING]
    return tuple(dict.fromkeys(_BY_EVENT.get(n.id) or _BY_PART.get(n.part, "other") for n in failed))
