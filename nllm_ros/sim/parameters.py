"""The PX4 parameters that the stand-in has. An `int` default makes an INT32 parameter."""

import math
import struct
from collections.abc import Mapping

from nllm_ros.sim.settings import Firmware

INT32, REAL32 = 6, 9

# SITL's defaults for a multicopter, but for SIM_BAT_DRAIN: SITL's battery lasts a minute.
DEFAULTS: Mapping[str, float] = {
    "BAT_CRIT_THR": 0.07,
    "BAT_EMERGEN_THR": 0.05,
    "BAT_LOW_THR": 0.15,
    "COM_DISARM_LAND": 2.0,
    "COM_DISARM_PRFLT": 10.0,
    "COM_DL_LOSS_T": 10,
    "COM_FAIL_ACT_T": 5.0,
    "COM_LOW_BAT_ACT": 3,
    "COM_RCL_EXCEPT": 0,
    "COM_RC_IN_MODE": 1,
    "COM_RC_LOSS_T": 0.5,
    "COM_RC_OVERRIDE": 1,
    "COM_RC_STICK_OV": 30.0,
    "EKF2_DRAG_CTRL": 0,
    "GF_ACTION": 2,
    "GF_MAX_HOR_DIST": 0.0,
    "GF_MAX_VER_DIST": 0.0,
    "MAV_SYS_ID": 1,
    "MIS_TAKEOFF_ALT": 2.5,
    "MNT_MODE_IN": -1,
    "MPC_ACC_DOWN_MAX": 3.0,
    "MPC_ACC_HOR": 3.0,
    "MPC_ACC_UP_MAX": 4.0,
    "MPC_JERK_AUTO": 4.0,
    "MPC_LAND_ALT1": 10.0,
    "MPC_LAND_ALT2": 5.0,
    "MPC_LAND_SPEED": 0.7,
    "MPC_TKO_SPEED": 1.5,
    "MPC_VEL_MANUAL": 10.0,
    "MPC_XY_CRUISE": 5.0,
    "MPC_XY_VEL_MAX": 12.0,
    "MPC_YAWRAUTO_MAX": 45.0,
    "MPC_Z_VEL_MAX_DN": 1.5,
    "MPC_Z_VEL_MAX_UP": 3.0,
    "MPC_Z_V_AUTO_DN": 1.5,
    "MPC_Z_V_AUTO_UP": 3.0,
    "NAV_ACC_RAD": 2.0,
    "NAV_DLL_ACT": 0,
    "NAV_MC_ALT_RAD": 0.8,
    "NAV_RCL_ACT": 2,
    "RTL_CONE_ANG": 45,
    "RTL_DESCEND_ALT": 10.0,
    "RTL_LAND_DELAY": 0.0,
    "RTL_MIN_DIST": 10.0,
    "RTL_RETURN_ALT": 30.0,
    "RTL_TYPE": 0,
    "SIM_BAT_DRAIN": 1500.0,
    "SIM_BAT_MIN_PCT": 50.0,
    "SIM_GPS_USED": 10,
    "SYS_FAILURE_EN": 1,
    "SYS_HITL": 0,
}

_DROPPED_IN_1_18 = ("COM_RC_OVERRIDE", "COM_RC_STICK_OV")
_ADDED_IN_1_18 = {"MAN_OVERRIDE_SPD": 1.0}


class Parameters(dict[str, float]):
    def __init__(self, overrides: Mapping[str, float], firmware: Firmware = "1.16") -> None:
        super().__init__(DEFAULTS)
        if firmware == "1.18":
            self.update(_ADDED_IN_1_18)
            for name in _DROPPED_IN_1_18:
                del self[name]
        for name, value in overrides.items():
            self.assign(name, value)

    def assign(self, name: str, value: float) -> None:
        if name not in self:
            raise ValueError(f"the stand-in has no parameter {name}")
        if not (math.isfinite(value) and -(2**31) <= value < 2**31):
            raise ValueError(f"{name} cannot be {value}")
        if wire_type(name) == INT32 and value != int(value):
            raise ValueError(f"{name} takes a whole number")
        if name.startswith("MPC_") and value <= 0:
            raise ValueError(f"{name} must be above zero")
        self[name] = value

    def to_wire(self, name: str) -> float:
        """PX4 puts an integer's bytes, not its value, in the message's float."""
        if wire_type(name) == REAL32:
            return self[name]
        return float(struct.unpack("<f", struct.pack("<i", int(self[name])))[0])

    def assign_from_wire(self, name: str, value: float) -> None:
        if wire_type(name) == INT32:
            value = struct.unpack("<i", struct.pack("<f", value))[0]
        self.assign(name, value)


def wire_type(name: str) -> int:
    return INT32 if isinstance(DEFAULTS.get(name), int) else REAL32
