"""When each message is due: the default rates, and what SET_MESSAGE_INTERVAL makes of them."""

from collections.abc import Iterator, Mapping

from nllm_ros.sim.settings import StreamProfile

_ONBOARD_HZ = {
    "ATTITUDE": 100,
    "GLOBAL_POSITION_INT": 50,
    "LOCAL_POSITION_NED": 30,
    "POSITION_TARGET_GLOBAL_INT": 10,
    "WIND_COV": 10,
    "GPS_RAW_INT": 8,
    "SYS_STATUS": 5,
    "EXTENDED_SYS_STATE": 5,
    "SYSTEM_TIME": 1,
    "GIMBAL_DEVICE_ATTITUDE_STATUS": 1,
    "GIMBAL_MANAGER_STATUS": 0.5,
    "BATTERY_STATUS": 0.5,
    "HOME_POSITION": 0.5,
}

RATES_HZ: Mapping[StreamProfile, Mapping[str, float]] = {
    "onboard": _ONBOARD_HZ,
    # The same messages at a tenth of the traffic, so that a sped-up flight leaves the CPU free.
    "lean": _ONBOARD_HZ
    | {"ATTITUDE": 1, "GLOBAL_POSITION_INT": 10, "LOCAL_POSITION_NED": 1, "WIND_COV": 1}
    | dict.fromkeys(("POSITION_TARGET_GLOBAL_INT", "EXTENDED_SYS_STATE"), 5)
    | dict.fromkeys(("GPS_RAW_INT", "SYS_STATUS"), 2),
    "none": {},
}


class Streams:
    def __init__(self, profile: StreamProfile) -> None:
        self._defaults_ms = {name: 1000 / hz for name, hz in RATES_HZ[profile].items()}
        self._intervals_ms = {"HEARTBEAT": 1000.0, **self._defaults_ms}
        self._due_ms: dict[str, float] = {}
        self.shortest_ms = min(self._intervals_ms.values())

    def set_interval(self, name: str, interval_us: float) -> None:
        """Negative stops the stream and zero restores its default. The heartbeat is fixed."""
        if name == "HEARTBEAT":
            return
        interval_ms = interval_us / 1000 if interval_us else self._defaults_ms.get(name, -1)
        if interval_ms > 0:
            self._intervals_ms[name] = interval_ms
        else:
            self._intervals_ms.pop(name, None)
        self._due_ms.pop(name, None)
        self.shortest_ms = min(self._intervals_ms.values())

    def due(self, now_ms: int) -> Iterator[str]:
        for name, interval_ms in self._intervals_ms.items():
            due_ms = self._due_ms.get(name, now_ms)
            if due_ms <= now_ms:
                self._due_ms[name] = max(due_ms + interval_ms, now_ms)
                yield name
