"""Records one vehicle's topics as a rosbag2 bag, on machines that have no rosbag2. It publishes on none of them."""

import sqlite3
import sys
import time
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nav_msgs.msg import Odometry
from nav_msgs.msg import Path as PathMessage
from sensor_msgs.msg import BatteryState, NavSatFix
from std_msgs.msg import String

from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Ok
from nllm_ros.domain.wire import Progress, decode
from nllm_ros.nodes.common import EVENTS, NllmNode, run_node
from nllm_ros.replay.bag.masking import masked_approval, masked_text
from nllm_ros.replay.bag.writer import BOOL, CONFIG_TOPIC, STRING, TERRAIN_TOPIC, BagWriter

_AS_THEY_COME = {
    **dict.fromkeys(("decision", "reply", "approved_plan", "vehicle", "capture"), (String, STRING)),
    "fix": (NavSatFix, "sensor_msgs/msg/NavSatFix"),
    "battery": (BatteryState, "sensor_msgs/msg/BatteryState"),
    "odom": (Odometry, "nav_msgs/msg/Odometry"),
    "planned_path": (PathMessage, "nav_msgs/msg/Path"),
}
_COMMIT_S = 1.0
_LOOK_S = 0.02


class RecorderNode(NllmNode):
    def __init__(self) -> None:
        super().__init__("recorder")
        config = self.load_config()
        folder = self.setting("bag", "", "The folder to record in. It must be new or empty.")
        if not folder:
            raise UserError("the recorder needs a folder: give the parameter bag")
        types = {topic: name for topic, (_, name) in _AS_THEY_COME.items()} | {"emergency_stop": BOOL}
        types |= dict.fromkeys(("text", "approval", "progress", CONFIG_TOPIC), STRING)
        types |= {TERRAIN_TOPIC: STRING} if config.site.terrain else {}
        self._names = {topic: f"{self.get_namespace().rstrip('/')}/{topic}" for topic in types}
        self._bag = BagWriter(Path(folder).expanduser(), {self._names[topic]: types[topic] for topic in types})
        self._fault: str | None = None
        self._write_data(CONFIG_TOPIC, config.snapshot)
        if config.site.terrain:
            self._write_data(TERRAIN_TOPIC, b64encode(config.site.terrain.data).decode())
        for topic, (kind, _) in _AS_THEY_COME.items():
            self.create_subscription(kind, topic, partial(self._write, topic), EVENTS, raw=True)
        self._waiting_for_commander = self.create_timer(_LOOK_S, self._listen_to_text)
        self.create_subscription(String, "approval", partial(self._write_masked, "approval", masked_approval), EVENTS)
        self.create_subscription(String, "progress", self._write_progress, EVENTS)
        self.create_timer(_COMMIT_S, self._commit)
        print(f"Recording to {folder}", flush=True)

    def close(self) -> None:
        self._attempt(self._bag.close)

    def _listen_to_text(self) -> None:
        """Not before the commander does: programs take a subscriber to mean that their sentence will be heard."""
        if self.count_subscribers(self._names["text"]):
            self._waiting_for_commander.cancel()
            self.create_subscription(String, "text", partial(self._write_masked, "text", masked_text), EVENTS)

    def _write(self, topic: str, serialised: bytes) -> None:
        self._attempt(partial(self._bag.write, self._names[topic], time.time_ns(), serialised))

    def _write_data(self, topic: str, data: str | bool) -> None:
        self._attempt(partial(self._bag.write_data, self._names[topic], time.time_ns(), data))

    def _write_masked(self, topic: str, masked: Callable[[str], str], message: String) -> None:
        self._write_data(topic, masked(message.data))

    def _write_progress(self, message: String) -> None:
        """A stop is recorded from the bridge's answer. ``ros2 topic pub --once`` leaves as soon as it has one
        subscriber, so a recorder that listened to the stop's topic could take a stop away from the bridge."""
        progress = decode(Progress, message.data)
        if isinstance(progress, Ok) and progress.value.code == FlightCode.STOPPED.value:
            self._write_data("emergency_stop", True)
        self._write_data("progress", message.data)

    def _commit(self) -> None:
        self._attempt(self._bag.commit)
        self.report("bag", "error" if self._fault else "ok", self._fault or "recording")

    def _attempt(self, write: Callable[[], None]) -> None:
        """A full disk ends the recording, and must not end the flight by ending this process."""
        if self._fault is None:
            try:
                write()
            except (OSError, sqlite3.Error) as error:
                self._fault = f"the recording has ended: {error}"
                self.get_logger().error(self._fault)


def main() -> int:
    return run_node(RecorderNode)


if __name__ == "__main__":
    sys.exit(main())
