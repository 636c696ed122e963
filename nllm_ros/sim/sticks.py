"""The pilot's sticks, as MANUAL_CONTROL carries them."""

import math

from nllm_ros.sim.autopilot import Autopilot
from nllm_ros.sim.geo import Vector
from nllm_ros.sim.modes import Mode
from nllm_ros.sim.wire import Message

_CENTRED = (0.0, 0.0, 0.0, 0.0)


class Sticks:
    def __init__(self, px4: Autopilot) -> None:
        self._px4 = px4
        self._last = _CENTRED

    def move(self, message: Message) -> None:
        px4, limits = self._px4, self._px4.parameters
        axes = (message.x / 1000, message.y / 1000, message.z / 500 - 1, message.r / 1000)
        forward, right, up, yaw = (max(-1.0, min(1.0, axis)) for axis in axes)
        px4.world.radio_heard_at_s = max(px4.now_s, px4.world.radio_heard_at_s or 0.0)
        cos, sin = math.cos(px4.body.heading_rad), math.sin(px4.body.heading_rad)
        px4.navigator.sticks = Vector(
            (forward * cos - right * sin) * limits["MPC_VEL_MANUAL"],
            (forward * sin + right * cos) * limits["MPC_VEL_MANUAL"],
            up * limits["MPC_Z_VEL_MAX_UP" if up > 0 else "MPC_Z_VEL_MAX_DN"],
        )
        # PX4 watches for movement, so a stick that is merely held does not take over again.
        moved = (forward, right, up, yaw) != self._last
        self._last = (forward, right, up, yaw)
        deflected = max(map(abs, self._last)) > limits.get("COM_RC_STICK_OV", 30) / 100
        enabled = int(limits.get("COM_RC_OVERRIDE", 1)) & 1 and limits.get("MAN_OVERRIDE_SPD", 1) >= 0
        if moved and deflected and enabled and px4.armed and px4.mode.automatic:
            self.take_over()

    def take_over(self) -> None:
        px4 = self._px4
        px4.override_failsafe()
        px4.navigator.hand_over(Mode.POSITION if px4.has_position else Mode.ALTITUDE)
        px4.notices.append("Pilot took over using sticks")
