"""PX4's gimbal manager, which runs only when MNT_MODE_IN is set, and obeys only its controller."""

import math
from collections.abc import Callable

from nllm_ros.sim.modes import Result
from nllm_ros.sim.wire import Command, Message, mavlink

CONFIGURE = mavlink.MAV_CMD_DO_GIMBAL_MANAGER_CONFIGURE
PITCH_YAW = mavlink.MAV_CMD_DO_GIMBAL_MANAGER_PITCHYAW

_NOBODY = (0, 0)
_UNCHANGED, _MYSELF, _RELEASE = -1, -2, -3
_LOWEST_DEG, _HIGHEST_DEG = -90.0, 30.0
_SLEW_DPS = 45.0
_LOCKS = mavlink.GIMBAL_MANAGER_FLAGS_ROLL_LOCK | mavlink.GIMBAL_MANAGER_FLAGS_PITCH_LOCK


class Gimbal:
    def __init__(self, clock_ms: Callable[[], int]) -> None:
        self._clock_ms = clock_ms
        self._controller = _NOBODY
        self.pitch_deg = self._goal_deg = 0.0
        self.stabilised = True
        """Whether roll and pitch are held against the horizon, and not against the airframe."""
        self.builders: dict[str, Callable[[], Message]] = {
            "GIMBAL_DEVICE_ATTITUDE_STATUS": self._attitude,
            "GIMBAL_MANAGER_STATUS": self._status,
            "GIMBAL_MANAGER_INFORMATION": self._information,
        }

    def obey(self, command: Command) -> Result:
        if command.id == CONFIGURE:
            self._configure(command)
        elif command.source != self._controller:
            return Result.DENIED
        elif (pitch_deg := command.given(1)) is not None:
            self._goal_deg = max(_LOWEST_DEG, min(_HIGHEST_DEG, pitch_deg))
            self.stabilised = command.whole(5) & _LOCKS == _LOCKS
        return Result.ACCEPTED  # on receipt, long before it has arrived

    def tick(self, dt_s: float) -> None:
        most_deg = _SLEW_DPS * dt_s
        self.pitch_deg += max(-most_deg, min(most_deg, self._goal_deg - self.pitch_deg))

    def stow(self) -> None:
        """For Land and Return, PX4 takes control, levels the gimbal and leaves it to nobody."""
        self._controller, self._goal_deg = _NOBODY, 0.0

    def _configure(self, command: Command) -> None:
        system = command.whole(1)
        if system == _MYSELF:
            self._controller = command.source
        elif system == _RELEASE and self._controller == command.source:
            self._controller = _NOBODY
        elif system > _UNCHANGED:
            self._controller = (system % 256, command.whole(2) % 256)

    def _attitude(self) -> Message:
        half_rad = math.radians(self.pitch_deg) / 2
        attitude = [math.cos(half_rad), 0, math.sin(half_rad), 0]
        return mavlink.MAVLink_gimbal_device_attitude_status_message(0, 0, self._clock_ms(), 0, attitude, 0, 0, 0, 0)

    def _status(self) -> Message:
        return mavlink.MAVLink_gimbal_manager_status_message(self._clock_ms(), 0, 1, *self._controller, *_NOBODY)

    def _information(self) -> Message:
        pitch = (math.radians(_LOWEST_DEG), math.radians(_HIGHEST_DEG))
        return mavlink.MAVLink_gimbal_manager_information_message(
            self._clock_ms(), mavlink.GIMBAL_MANAGER_CAP_FLAGS_HAS_PITCH_AXIS, 1, 0, 0, *pitch, 0, 0
        )
