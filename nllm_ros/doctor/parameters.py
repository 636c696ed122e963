"""PX4's own limits and failsafes against our policy. They are all that is left if this software dies."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from nllm_ros.doctor import ground
from nllm_ros.doctor.findings import Finding, fail, ok, warn
from nllm_ros.domain.config import Config
from nllm_ros.safety.motion import ACCELERATION_MPS2, CLIMB_OVERSHOOT_M, braking_distance_m

_Values: TypeAlias = Mapping[str, float]
_HOLD, _RETURN = 1, 2
_ON_LINK_LOSS: Mapping[float, str] = {_HOLD: "holds", _RETURN: "returns", 3: "lands"}
_ON_FENCE: Mapping[float, str] = {2: "holds", 3: "returns", 5: "lands"}
_ON_LOW_BATTERY: Mapping[float, str] = {1: "returns", 2: "lands", 3: "returns", 5: "returns"}
_FENCE_TERMINATES = 4
_HOLD_QUIETLY = 7
_STICKS_DISABLED = 4
_IN_HOLD = 0b10
_JERK_MPS3 = 4.0


def _ceiling_m(config: Config) -> float:
    """Above home, where home is. With terrain, the limit rises and falls with the ground."""
    return config.limits.max_altitude_m - (0 if config.site.terrain else config.site.lowest_ground_below_home_m)


def _low_battery(subject: str, px4: _Values, config: Config) -> Finding:
    action, critical_pct = px4["COM_LOW_BAT_ACT"], round(px4["BAT_CRIT_THR"] * 100)
    if action not in _ON_LOW_BATTERY:
        found = f"PX4 only warns (COM_LOW_BAT_ACT {action:g}), so take-off is refused"
        return fail(subject, found, "set COM_LOW_BAT_ACT to 3 (return, then land) or 2 (land)")
    found = f"PX4 {_ON_LOW_BATTERY[action]} at {critical_pct} %"
    if critical_pct >= config.limits.min_battery_pct:
        cure = f"raise limits.min_battery_pct above {critical_pct}, or lower BAT_CRIT_THR"
        return warn(subject, f"{found}, before our own limit is reached", cure)
    return ok(subject, found)


def _geofence(subject: str, px4: _Values, config: Config) -> Finding:
    """A fence on our limits would be crossed by an ordinary overshoot, and PX4 ignores targets beyond it."""
    limits, action = config.limits, px4["GF_ACTION"]
    least_m = {
        "GF_MAX_VER_DIST": math.ceil(_ceiling_m(config) + ground.rises_m(config)[1] + CLIMB_OVERSHOOT_M),
        "GF_MAX_HOR_DIST": math.ceil(limits.max_range_m + braking_distance_m(limits.max_speed_mps)),
    }
    unset = [name for name in least_m if px4[name] <= 0]
    tight = [name for name in least_m if 0 < px4[name] < least_m[name]]
    cure = "set " + " and ".join(f"{name} to {least_m[name]}" for name in (*tight, *unset))
    if action == _FENCE_TERMINATES and len(unset) < len(least_m):
        found = "crossing it cuts the motors (GF_ACTION 4)"
        if tight:
            return fail(subject, f"{found}, and our limits reach it", f"{cure}, or set GF_ACTION to 2 (hold)")
        return warn(subject, found, "unless the vehicle has a parachute, set GF_ACTION to 2 (hold)")
    if tight and action != 0:
        found = " and ".join(f"{name} {px4[name]:g}" for name in tight)
        return fail(subject, f"{found}: no room for our limits and an overshoot", f"{cure}, or lower our limits")
    if action not in _ON_FENCE:
        found = f"crossing it does not stop the vehicle (GF_ACTION {action:g})"
        return warn(subject, found, "set GF_ACTION to 2 (hold)" + (f", and {cure}" if unset or tight else ""))
    if unset:
        return warn(subject, f"none backs our limits up ({' and '.join(unset)} 0)", cure)
    return ok(subject, f"PX4 {_ON_FENCE[action]} {px4['GF_MAX_HOR_DIST']:g} m out or {px4['GF_MAX_VER_DIST']:g} m up")


def _return(subject: str, px4: _Values, config: Config) -> Finding:
    """A failsafe flies PX4's own return, which knows none of our limits."""
    site, height_m = config.site, px4["RTL_RETURN_ALT"]
    found = f"PX4 returns at {height_m:g} m"
    if height_m + CLIMB_OVERSHOOT_M >= _ceiling_m(config):
        cure = f"set RTL_RETURN_ALT below {_ceiling_m(config) - CLIMB_OVERSHOOT_M:g}"
        return fail(subject, f"{found}, so a failsafe would break our {_ceiling_m(config):g} m ceiling", cure)
    tops_m = ground.to_clear_m(config)
    tallest = max(tops_m, key=tops_m.__getitem__, default=None)
    if tallest is not None and height_m < tops_m[tallest]:
        cure = f"set RTL_RETURN_ALT to {tops_m[tallest]:g} or more"
        if site.terrain and tops_m[tallest] + CLIMB_OVERSHOOT_M >= _ceiling_m(config) + ground.rises_m(config)[0]:
            cure = (
                "no one height suits all the range: keep high ground off the line home, or choose failsafes that hold"
            )
        return warn(subject, f"{found}, too low to clear {tallest}", cure)
    if site.terrain and (over_m := height_m - ground.rises_m(config)[0]) + CLIMB_OVERSHOOT_M >= _ceiling_m(config):
        cure = "lower RTL_RETURN_ALT if the high ground allows, or keep away from the lowest ground"
        return warn(subject, f"{found}, which is {over_m:.0f} m above the lowest ground in range", cure)
    if px4["RTL_TYPE"] != 0:
        return warn(subject, f"RTL_TYPE {px4['RTL_TYPE']:g} may follow a stored mission", "set RTL_TYPE to 0")
    if px4["MPC_XY_CRUISE"] > config.limits.max_speed_mps:
        found += f" and {px4['MPC_XY_CRUISE']:g} m/s, so a failsafe would break our speed limit"
        return warn(subject, found, f"set MPC_XY_CRUISE to {config.limits.max_speed_mps:g} or less")
    if site.no_fly:
        cure = "keep zones off the line home, or choose failsafes that hold or land"
        return warn(subject, f"{found}, and in a failsafe flies straight across our no-fly zones", cure)
    return ok(subject, found)


def _sticks(subject: str, px4: _Values, _config: Config) -> Finding:
    if px4["COM_RC_IN_MODE"] == _STICKS_DISABLED:
        return fail(subject, "stick input is disabled, so no pilot can take over", "set COM_RC_IN_MODE to 0")
    if not int(px4.get("COM_RC_OVERRIDE", 1)) & 1 or px4.get("MAN_OVERRIDE_SPD", 1) < 0:
        cure = "set bit 0 of COM_RC_OVERRIDE" if "COM_RC_OVERRIDE" in px4 else "set MAN_OVERRIDE_SPD to 1"
        return warn(subject, "the sticks do not take over; only the mode switch does", cure)
    return ok(subject, "moving a stick takes over")


def _radio_loss(subject: str, px4: _Values, _config: Config) -> Finding:
    action = px4["NAV_RCL_ACT"]
    if action == _HOLD_QUIETLY:
        found = "PX4 holds with no failsafe (NAV_RCL_ACT 7), so our plan flies on with no pilot"
        return warn(subject, found, "set NAV_RCL_ACT to 2 (return) or 3 (land)")
    if action not in _ON_LINK_LOSS:
        found = f"PX4 {'cuts the motors' if action else 'does nothing'} (NAV_RCL_ACT {action:g})"
        return fail(subject, found, "set NAV_RCL_ACT to 2 (return) or 3 (land)")
    if int(px4["COM_RCL_EXCEPT"]) & _IN_HOLD:
        return warn(subject, "it is ignored in Hold, the mode that we fly in", "clear bit 1 of COM_RCL_EXCEPT")
    return ok(subject, f"PX4 {_ON_LINK_LOSS[action]}")


def _station_loss(subject: str, px4: _Values, _config: Config) -> Finding:
    action = px4["NAV_DLL_ACT"]
    if action == 0:
        return ok(subject, "PX4 needs no ground station; without this computer it finishes its leg and hovers")
    if action not in _ON_LINK_LOSS:
        return fail(subject, f"PX4 cuts the motors (NAV_DLL_ACT {action:g})", "set NAV_DLL_ACT to 0, or 2 (return)")
    found = f"without a ground station PX4 does not arm, and in the air it {_ON_LINK_LOSS[action]}"
    return warn(subject, found, "keep QGroundControl connected, or set NAV_DLL_ACT to 0")


def _motion(subject: str, px4: _Values, config: Config) -> Finding:
    assumed = {"MPC_ACC_HOR": ACCELERATION_MPS2, "MPC_JERK_AUTO": _JERK_MPS3}
    if gentle := [name for name, value in assumed.items() if px4[name] < value]:
        found = f"with {gentle[0]} {px4[gentle[0]]:g}, a stop takes more room than we allow for"
        return warn(subject, found, f"set it to {assumed[gentle[0]]:g}, or widen site.margin_m and lower the speed")
    fastest_mps = px4["MPC_XY_VEL_MAX"]
    if fastest_mps < config.limits.max_speed_mps:
        found = f"PX4 caps speed at {fastest_mps:g} m/s, below limits.max_speed_mps"
        return warn(subject, found, f"lower limits.max_speed_mps to {fastest_mps:g}, or raise MPC_XY_VEL_MAX")
    return ok(subject, f"up to {fastest_mps:g} m/s, braking at {px4['MPC_ACC_HOR']:g} m/s²")


_CHECKS: Mapping[str, tuple[Callable[[str, _Values, Config], Finding], tuple[str, ...]]] = {
    "low battery": (_low_battery, ("COM_LOW_BAT_ACT", "BAT_CRIT_THR")),
    "geofence": (_geofence, ("GF_ACTION", "GF_MAX_HOR_DIST", "GF_MAX_VER_DIST")),
    "return": (_return, ("RTL_RETURN_ALT", "RTL_TYPE", "MPC_XY_CRUISE")),
    "pilot": (_sticks, ("COM_RC_IN_MODE", "COM_RC_OVERRIDE or MAN_OVERRIDE_SPD")),  # v1.18 has the second
    "radio loss": (_radio_loss, ("NAV_RCL_ACT", "COM_RCL_EXCEPT")),
    "data link loss": (_station_loss, ("NAV_DLL_ACT",)),
    "motion": (_motion, ("MPC_ACC_HOR", "MPC_JERK_AUTO", "MPC_XY_VEL_MAX")),
}
NAMES = tuple(tuple(name.split(" or ")) for _, names in _CHECKS.values() for name in names)


def check_parameters(px4: _Values, config: Config) -> Iterator[Finding]:
    for subject, (check, names) in _CHECKS.items():
        if unread := [name for name in names if px4.keys().isdisjoint(name.split(" or "))]:
            cure = "check the wire from this computer's TX to PX4's RX; on a weak link, raise --timeout"
            yield fail(subject, f"PX4 did not tell {', '.join(unread)}", cure)
        else:
            yield check(subject, px4, config)
