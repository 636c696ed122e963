"""Which failsafes are called for now. Acting on them is the autopilot's business."""

from enum import IntEnum

from nllm_ros.sim.conditions import Conditions
from nllm_ros.sim.geo import Vector
from nllm_ros.sim.parameters import Parameters


class Action(IntEnum):
    """In rising order of precedence."""

    HOLD = 1
    RETURN = 2
    LAND = 3
    TERMINATE = 4


_ON_LINK_LOSS = {1: Action.HOLD, 2: Action.RETURN, 3: Action.LAND, 5: Action.TERMINATE}
_ON_FENCE = {2: Action.HOLD, 3: Action.RETURN, 4: Action.TERMINATE, 5: Action.LAND}
_ON_CRITICAL_BATTERY = {1: Action.RETURN, 2: Action.LAND, 3: Action.RETURN}
_ON_EMPTY_BATTERY = {1: Action.RETURN, 2: Action.LAND, 3: Action.LAND}


def outside_fence(point: Vector, home: Vector, limits: Parameters) -> bool:
    range_m, ceiling_m = limits["GF_MAX_HOR_DIST"], limits["GF_MAX_VER_DIST"]
    return 0 < range_m < home.level_distance_to(point) or 0 < ceiling_m < point.up - home.up


def called_for(now_s: float, world: Conditions, breached: bool, limits: Parameters) -> dict[str, Action]:
    """Each cause that holds now, with what the parameters say to do about it."""
    causes: dict[str, Action | None] = {}
    charge = world.battery_pct / 100 if world.battery_known else 1.0
    if charge < limits["BAT_CRIT_THR"]:
        causes["Critical battery"] = _ON_CRITICAL_BATTERY.get(int(limits["COM_LOW_BAT_ACT"]))
    if charge < limits["BAT_EMERGEN_THR"]:
        causes["Emergency battery"] = _ON_EMPTY_BATTERY.get(int(limits["COM_LOW_BAT_ACT"]))
    if _silent(world.radio_heard_at_s, now_s, limits["COM_RC_LOSS_T"]):
        causes["Manual control lost"] = _ON_LINK_LOSS.get(int(limits["NAV_RCL_ACT"]))
    if _silent(world.station_heard_at_s, now_s, limits["COM_DL_LOSS_T"]):
        causes["Ground station lost"] = _ON_LINK_LOSS.get(int(limits["NAV_DLL_ACT"]))
    if breached:
        causes["Geofence breached"] = _ON_FENCE.get(int(limits["GF_ACTION"]))
    return {cause: action for cause, action in causes.items() if action is not None}


def _silent(heard_at_s: float | None, now_s: float, timeout_s: float) -> bool:
    return heard_at_s is not None and now_s - heard_at_s > timeout_s
