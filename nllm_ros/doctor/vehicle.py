"""Checks of what the vehicle reports: its link, firmware, GPS, home, battery and readiness."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from pymavlink.dialects.v20 import common as mavlink

from nllm_ros.doctor.findings import Finding, fail, ok, warn
from nllm_ros.doctor.interview import Interview
from nllm_ros.domain.config import Config
from nllm_ros.domain.geodesy import distance_m
from nllm_ros.flight.link import preflight

_OLDEST = (1, 14)
_OPEN_SKY = "take the vehicle under open sky, wait a minute, and check the receiver's cable"
_FEW_SATELLITES = 8
_SAME_TIME_S = 60


def check_link(url: str, wanted_id: int, interview: Interview) -> Finding:
    px4s = sorted(system for system, kind in interview.autopilots.items() if kind == mavlink.MAV_AUTOPILOT_PX4)
    if interview.signed and not interview.parameters:
        found = "PX4 signs its messages and ignores ours, so it would obey nothing, not even the stop"
        return fail("link", found, "turn MAVLink signing off in PX4; this software has no key")
    if len(px4s) > 1 and not wanted_id:
        return warn("link", f"systems {px4s} are all PX4, and the bridge takes the first", "give its system id")
    if interview.system_id is not None:
        return ok("link", f"PX4 is system {interview.system_id} on {url}")
    if px4s:
        return fail("link", f"system {wanted_id} is not on {url}", f"give --system-id {px4s[0]}, or set MAV_SYS_ID")
    if interview.autopilots:
        return fail(
            "link", f"the autopilot on {url} is not PX4", "connect a PX4 vehicle; others read commands differently"
        )
    if interview.link_fault:
        cure = "check the address and the cable; a serial port needs your user in the dialout group"
        return fail("link", f"cannot open {url}: {interview.link_fault}", cure)
    if interview.bytes_heard:
        return fail("link", f"{url} carries bytes, but no PX4", "match the baud rate to PX4's SER_*_BAUD")
    return fail(
        "link", f"nothing is heard on {url}", "power the vehicle, and check --vehicle, the wiring and MAV_1_CONFIG"
    )


def check_telemetry(interview: Interview, config: Config) -> Iterator[Finding]:
    heard = interview.messages
    yield _autopilot(interview.multicopter, heard.get("AUTOPILOT_VERSION"))
    yield _gps(heard.get("GPS_RAW_INT"))
    yield _home(heard.get("HOME_POSITION"), config)
    if interview.utc_ahead_s is not None:
        yield _time(interview.utc_ahead_s)
    yield _rally_points(heard.get("MISSION_COUNT"))
    if status := heard.get("SYS_STATUS"):
        yield _battery(status.battery_remaining, config)
        yield _readiness(status, preflight.causes(interview.checks))
        yield _transmitter(status)
    else:
        yield fail("battery", "PX4 sends no SYS_STATUS", "set MAV_1_MODE to Onboard, and check the link's rate")


def _autopilot(multicopter: bool, version: Any) -> Finding:
    if not multicopter:
        return fail(
            "autopilot", "the vehicle is not a multicopter", "choose a multicopter airframe; no other can be flown"
        )
    if version is None:
        return warn("autopilot", "PX4 does not tell its version", "check the wire from this computer's TX to PX4's RX")
    major, minor, patch, _ = version.flight_sw_version.to_bytes(4, "big")
    found = f"PX4 v{major}.{minor}.{patch}, a multicopter"
    return ok("autopilot", found) if (major, minor) >= _OLDEST else warn("autopilot", found, "update to PX4 v1.16")


def _gps(gps: Any) -> Finding:
    if gps is None or gps.fix_type < mavlink.GPS_FIX_TYPE_3D_FIX:
        return fail("GPS", "no 3-D fix", _OPEN_SKY)
    if gps.satellites_visible == 255:
        return ok("GPS", "a 3-D fix")
    found = f"a 3-D fix on {gps.satellites_visible} satellites"
    return ok("GPS", found) if gps.satellites_visible >= _FEW_SATELLITES else warn("GPS", found, _OPEN_SKY)


def _home(home: Any, config: Config) -> Finding:
    if home is None:
        return fail("home", "PX4 has no home position", "it sets one soon after the GPS has a fix")
    lat, lon = home.latitude / 1e7, home.longitude / 1e7
    found = f"{lat:.6f}, {lon:.6f}, {home.altitude / 1e3:.0f} m above the sea"
    if config.site.home is None:
        return ok("home", found)
    away_m = distance_m(config.site.home, lat, lon)
    found += f", {away_m:.0f} m from site.home"
    if away_m <= config.limits.max_range_m:
        return ok("home", found)
    return fail("home", f"{found}, beyond limits.max_range_m", "give this site's --config, or correct its site.home")


def _time(ahead_s: float) -> Finding:
    if abs(ahead_s) <= _SAME_TIME_S:
        return ok("GPS time", "this computer's clock agrees with it")
    found = f"this computer's clock is {timedelta(seconds=round(abs(ahead_s)))} {'behind' if ahead_s > 0 else 'ahead'}"
    return warn("GPS time", f"{found}; night, permits and the flight log go by GPS", "set it, for its own files' dates")


def _rally_points(count: Any) -> Finding:
    if count is None:
        found = "PX4 does not say whether it has any, so we will fly home by our own legs"
        return warn("rally points", found, "let a ground station finish its transfer, and run this again")
    if count.count:
        found = f"PX4 has {count.count}: a failsafe returns to the nearest, and we fly home by our own legs"
        return warn("rally points", found, "check the lines to them, or remove them in QGroundControl")
    return ok("rally points", "none, so PX4 returns to home")


def _battery(percent: int, config: Config) -> Finding:
    if not 0 <= percent <= 100:
        return fail("battery", "its level is unknown", "connect the power module, and set BAT1_SOURCE and BAT1_N_CELLS")
    if percent < config.limits.min_battery_pct:
        return fail("battery", f"{percent} %, below limits.min_battery_pct", "charge or change it")
    return ok("battery", f"{percent} %")


def _readiness(status: Any, causes: tuple[str, ...]) -> Finding:
    if status.onboard_control_sensors_health & mavlink.MAV_SYS_STATUS_PREARM_CHECK:
        return ok("arming", "PX4's pre-arm checks pass")
    found = "PX4's pre-arm checks fail" + (f" on: {', '.join(causes).replace('_', ' ')}" if causes else "")
    return fail("arming", found, "QGroundControl's arming report gives the details")


def _transmitter(status: Any) -> Finding:
    if status.onboard_control_sensors_health & mavlink.MAV_SYS_STATUS_SENSOR_RC_RECEIVER:
        return ok("transmitter", "PX4 hears it")
    found = "PX4 hears none, and will arm without one"
    return warn("transmitter", found, "switch the safety pilot's on before arming; a simulator needs none")
