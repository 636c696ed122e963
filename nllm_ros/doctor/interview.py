"""Listens to the vehicle and asks it questions. It sets nothing, not even a stream's rate."""

import errno
import glob
import math
import os
import socket
import struct
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from pymavlink.dialects.v20 import common as mavlink

from nllm_ros.flight.link import preflight, reports
from nllm_ros.flight.link.codec import Codec
from nllm_ros.flight.link.connection import Link

_COMPONENT = 192  # the bridge is 191, and must not take our acks for its own
_MESSAGES = ("SYS_STATUS", "GPS_RAW_INT", "HOME_POSITION", "AUTOPILOT_VERSION")
_RALLY = mavlink.MAV_MISSION_TYPE_RALLY
_ASK_EVERY_S = 0.5
_ONE_HEARTBEAT_S = 1.2
_POLL_S = 0.02


@dataclass(slots=True)
class Interview:
    system_id: int | None = None
    """The PX4 that the bridge would bind to."""
    autopilots: dict[int, int] = field(default_factory=dict)
    """The MAV_AUTOPILOT of every system heard."""
    messages: dict[str, Any] = field(default_factory=dict)
    parameters: dict[str, float] = field(default_factory=dict)
    multicopter: bool = False
    signed: bool = False
    checks: tuple[reports.Notice, ...] = ()
    utc_ahead_s: float | None = None
    """PX4's calendar less this computer's."""
    bytes_heard: int = 0
    link_fault: str | None = None


def is_in_use(url: str) -> bool:
    """pymavlink shares a port in silence, and a second reader would take the bridge's telemetry from it."""
    scheme, _, address = url.partition(":")
    if not address:
        device = os.path.realpath(url.partition(",")[0])
        return any(_leads_to(descriptor) == device for descriptor in glob.glob("/proc/[0-9]*/fd/*"))
    host, _, port = (address if scheme in ("udp", "udpin") else url).rpartition(":")
    if ":" in host or not port.isdecimal():
        return False
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.bind((host, int(port)))
        except OSError as error:
            return error.errno == errno.EADDRINUSE
    return False


def interview_vehicle(url: str, system_id: int, names: Collection[tuple[str, ...]], patience_s: float) -> Interview:
    """Wait ``patience_s`` for PX4, and as long again for its answers. ``system_id`` 0 takes the first.

    Each of ``names`` is one parameter, by the names that it has had from one version of PX4 to the next.
    """
    link, interview, as_the_bridge = Link(url), Interview(), Codec(system_id)
    codec = mavlink.MAVLink(link, system_id or 1, _COMPONENT)
    codec.robust_parsing = True
    asked_s, found_s, until_s = -math.inf, math.inf, time.monotonic() + patience_s
    link.open()
    try:
        while (now_s := time.monotonic()) < until_s:
            data = link.read()
            interview.bytes_heard += len(data)
            for message in codec.parse_buffer(data) or ():
                _note(interview, message, system_id)
                if message.get_type() == "MISSION_COUNT" and message.target_component == _COMPONENT:
                    codec.mission_ack_send(*_sender(message), mavlink.MAV_MISSION_OPERATION_CANCELLED, _RALLY)
            for report in as_the_bridge.read(data):
                if isinstance(report, reports.Heartbeat):
                    interview.multicopter, interview.signed = report.multicopter, report.signed
                elif isinstance(report, reports.Notice):
                    interview.checks = preflight.keep(interview.checks, report)
                elif isinstance(report, reports.TimeOfDay):
                    interview.utc_ahead_s = report.utc_s - time.time()
            if interview.system_id is not None and found_s > now_s:
                found_s, until_s = now_s, now_s + patience_s
            missing = _missing(interview, names)
            if not missing and now_s - found_s > _ONE_HEARTBEAT_S:  # by now any other vehicle has spoken
                break
            if now_s - asked_s > _ASK_EVERY_S:
                asked_s = now_s
                _ask(codec, interview.system_id, missing)
            time.sleep(_POLL_S)
        interview.link_fault = link.fault
    finally:
        link.close()
    return interview


def _missing(interview: Interview, names: Collection[tuple[str, ...]]) -> list[str]:
    missing = [name for name in (*_MESSAGES, "MISSION_COUNT") if name not in interview.messages]
    missing += [name for spellings in names if interview.parameters.keys().isdisjoint(spellings) for name in spellings]
    status = interview.messages.get("SYS_STATUS")
    cannot_arm = status and not status.onboard_control_sensors_health & mavlink.MAV_SYS_STATUS_PREARM_CHECK
    return [*missing, "EVENT"] if cannot_arm and not preflight.is_whole(interview.checks) else missing


def _sender(message: Any) -> tuple[int, int]:
    return message.get_srcSystem(), message.get_srcComponent()


def _ask(codec: Any, system_id: int | None, missing: list[str]) -> None:
    if system_id is None:  # an end that listens needs a first word
        codec.heartbeat_send(mavlink.MAV_TYPE_ONBOARD_CONTROLLER, mavlink.MAV_AUTOPILOT_INVALID, 0, 0, 0)
        return
    address = (system_id, mavlink.MAV_COMP_ID_AUTOPILOT1)
    for name in (*missing, "SYSTEM_TIME"):  # PX4 sends no time until it has one, so that is not waited for
        if name == "MISSION_COUNT":
            codec.mission_request_list_send(*address, _RALLY)
        elif name == "EVENT":
            codec.command_long_send(*address, mavlink.MAV_CMD_RUN_PREARM_CHECKS, 0, *[0] * 7)
        elif name in (*_MESSAGES, "SYSTEM_TIME"):
            wanted = getattr(mavlink, f"MAVLINK_MSG_ID_{name}")
            codec.command_long_send(*address, mavlink.MAV_CMD_REQUEST_MESSAGE, 0, wanted, *[0] * 6)
        else:
            codec.param_request_read_send(*address, name.encode(), -1)


def _note(interview: Interview, message: Any, wanted_id: int) -> None:
    kind, system = message.get_type(), message.get_srcSystem()
    if kind == "HEARTBEAT" and message.autopilot != mavlink.MAV_AUTOPILOT_INVALID:
        interview.autopilots[system] = message.autopilot
        if interview.system_id is None and message.autopilot == mavlink.MAV_AUTOPILOT_PX4 and wanted_id in (0, system):
            interview.system_id = system
    if _sender(message) != (interview.system_id, mavlink.MAV_COMP_ID_AUTOPILOT1):
        return
    if kind == "MISSION_COUNT" and message.mission_type != _RALLY:
        return
    interview.messages[kind] = message
    if kind == "PARAM_VALUE":
        value = message.param_value
        if message.param_type != mavlink.MAV_PARAM_TYPE_REAL32:  # PX4 puts an integer's bytes in the float
            value = struct.unpack("<i", struct.pack("<f", value))[0]
        if math.isfinite(value):
            interview.parameters[message.param_id] = value


def _leads_to(descriptor: str) -> str | None:
    try:
        return os.readlink(descriptor)
    except OSError:
        return None
