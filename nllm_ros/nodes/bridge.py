"""The bridge node: topics and services round ``flight.bridge``. It decides nothing."""

import gc
import sys
import threading
import time
from functools import partial
from typing import Any, get_args

from nav_msgs.msg import Odometry, Path
from sensor_msgs.msg import BatteryState, NavSatFix
from std_msgs.msg import String
from std_srvs.srv import Trigger

from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import Progress
from nllm_ros.flight.bridge import Bridge
from nllm_ros.flight.calls import Wakefulness
from nllm_ros.flight.events import ServiceName
from nllm_ros.flight.watch import view
from nllm_ros.japanese.stop_words import says_stop
from nllm_ros.nodes import displays
from nllm_ros.nodes.backlog import waiting_calls, waiting_texts
from nllm_ros.nodes.common import EVENTS, LATEST, NllmNode, run_node, subscribe_to_stop
from nllm_ros.nodes.qos import quietly

DEFAULT_VEHICLE = "udpin:127.0.0.1:14540"
FLEET_STOP = "/emergency_stop"
_DISPLAY_S = 0.2
_DIAGNOSE_S = 1.0
_JOIN_S = 2.0
_MOST_SENTENCES, _MOST_CHARACTERS = 16, 500  # in one turn, so that text cannot hold up the stop topic
_SWITCH_THREADS_S = 0.0002  # how long a stop may wait for Python's lock


class BridgeNode(NllmNode):
    def __init__(self) -> None:
        super().__init__("bridge")
        url = self.setting("vehicle", DEFAULT_VEHICLE, "A pymavlink URL: UDP, TCP, or a serial port and its baud rate.")
        system_id = self.setting("system_id", 0, "The vehicle's MAVLink system id; 0 takes the first PX4 heard.")
        if not 0 <= system_id <= 255:
            raise UserError(f"parameter system_id: expected 0 to 255, but got {system_id}")
        config, state_dir = self.load_config(), self.state_dir()
        self._vehicle = self._publisher(String, "vehicle", LATEST)
        self._progress = self._publisher(String, "progress", EVENTS)
        self._reply = self._publisher(String, "reply", EVENTS)
        self._capture = self._publisher(String, "capture", EVENTS)
        self._path = self._publisher(Path, "planned_path", LATEST)
        self._fix = self._publisher(NavSatFix, "fix", 5)
        self._battery = self._publisher(BatteryState, "battery", 5)
        self._odom = self._publisher(Odometry, "odom", 5)
        self._bridge = Bridge(config, url, state_dir, system_id, self)
        for topic in ("emergency_stop", FLEET_STOP):
            subscribe_to_stop(self, topic, partial(self._stop, topic))
        self.create_subscription(String, "approved_plan", self._offer, EVENTS)
        self._wakefulness = Wakefulness()
        self._calls = {
            name: self.create_service(Trigger, name, partial(self._serve, name)) for name in get_args(ServiceName)
        }
        self._text: Any = None
        self._armed = False
        self.create_timer(_DISPLAY_S, self._display)
        self.create_timer(_DIAGNOSE_S, self._diagnose)
        for timer in self.timers:  # in step, they share one wake-up, which costs more than all their work
            timer.reset()
        self._ticking = threading.Thread(target=self._bridge.run, name="executor", daemon=True)
        gc.freeze()  # or a full collection, through every imported module, could hold up a stop
        self._ticking.start()

    def show_vehicle(self, vehicle: Vehicle) -> None:
        self._vehicle.publish(String(data=vehicle.model_dump_json()))

    def show_progress(self, progress: Progress, *, aloud: bool) -> None:
        self._progress.publish(String(data=progress.model_dump_json()))
        if aloud and progress.reply:
            self._reply.publish(String(data=progress.reply))

    def show_path(self, poses: tuple[Pose, ...]) -> None:
        if self._path.get_subscription_count():
            self._path.publish(displays.path(poses, self.get_clock().now().to_msg()))

    def show_capture(self, entry: Capture | CaptureNote) -> None:
        self._capture.publish(String(data=entry.model_dump_json()))

    def warn(self, text: str) -> None:
        self.get_logger().warning(text)

    def close(self) -> None:
        self._bridge.stop_ticking()
        self._ticking.join(_JOIN_S)
        self._bridge.close()

    def _publisher(self, kind: type, topic: str, qos: Any) -> Any:
        """With no QoS events, which rclpy would poll before every callback, the stop's too. A subscriber gets its own."""
        return self.create_publisher(kind, topic, qos, event_callbacks=quietly("Publisher"))

    def _offer(self, message: Any) -> None:
        self._bridge.offer(message.data)

    def _stop(self, source: str) -> None:
        """Every call that had arrived by the time of the stop loses to it."""
        overtaken: list[tuple[ServiceName, Any]] = []

        def take_waiting_calls() -> None:
            self._wakefulness.note_stop(time.monotonic())
            overtaken.extend(
                (name, header) for name, service in self._calls.items() for header in waiting_calls(service)
            )

        self._bridge.stop(source, take_waiting_calls)
        for name, header in overtaken:
            self._calls[name].send_response(self._answer(name, FlightCode.CALL_OVERTAKEN), header)

    def _hear(self, message: Any) -> None:
        if any(
            says_stop(text[:_MOST_CHARACTERS]) for text in (message.data, *waiting_texts(self._text, _MOST_SENTENCES))
        ):
            self._stop("text")

    def _listen_while_armed(self) -> None:
        """So that a stop word needs no commander. Not before: a program takes a subscriber to mean that one is ready."""
        was_armed, self._armed = self._armed, self._bridge.state.telemetry.armed
        if self._armed and not was_armed:
            try:
                self._text = self.create_subscription(String, "text", self._hear, EVENTS)
            except RuntimeError as error:  # an SROS 2 keystore made from an earlier policy
                self.warn(f"cannot hear `text`, so stop words need the commander: {error}")
        elif not self._armed and self._text is not None:
            self.destroy_subscription(self._text)
            self._text = None

    def _serve(self, name: ServiceName, _request: Any, _response: Any) -> Any:
        return self._answer(name, self._wakefulness.objection(time.monotonic()))

    def _answer(self, name: ServiceName, void: FlightCode | None) -> Any:
        answer = self._bridge.call(name, void)
        return Trigger.Response(success=answer.ok, message=answer.message)

    def _display(self) -> None:
        self._wakefulness.note(time.monotonic())
        self._listen_while_armed()
        if not self._ticking.is_alive():
            raise SystemExit("nllm-ros: the bridge's executor has failed; it is closing, to be started afresh")
        if not any(topic.get_subscription_count() for topic in (self._battery, self._fix, self._odom)):
            return
        state, stamp = self._bridge.state, self.get_clock().now().to_msg()
        if self._battery.get_subscription_count():
            self._battery.publish(displays.battery(state.telemetry.fresh_health(state.now.host_s), stamp))
        if self._fix.get_subscription_count():
            self._fix.publish(displays.fix(view.vehicle_of(state), state.telemetry.gps, stamp))
        if self._odom.get_subscription_count() and (vehicle := view.vehicle_of(state)).pose:
            self._odom.publish(displays.odom(vehicle, vehicle.pose, stamp))

    def _diagnose(self) -> None:
        bridge = self._bridge
        vehicle = view.vehicle_of(bridge.state)
        readings = {"url": bridge.link.url, **vehicle.model_dump(include={"mode", "armed", "gps", "battery_pct"})}
        if not vehicle.connected:
            self.report("vehicle", "error", bridge.link.fault or "no heartbeat from PX4", readings)
        elif vehicle.pose is None or not vehicle.gps or vehicle.battery_pct is None:
            self.report("vehicle", "warn", "the position, the fix or the battery level is unknown", readings)
        else:
            self.report("vehicle", "ok", "connected", readings)
        standing = vehicle.model_dump(include={"latched", "authority", "busy", "epoch"})
        if vehicle.latched or vehicle.authority != "us":
            self.report("control", "warn", "waiting for resume", standing)
        else:
            self.report("control", "ok", "flying a plan" if vehicle.busy else "ready", standing)
        fault = bridge.audit_writer.fault or bridge.state_writer.fault
        self.report("disk", "error" if fault else "ok", fault or "writable")


def main() -> int:
    sys.setswitchinterval(_SWITCH_THREADS_S)
    return run_node(BridgeNode, lean=True)


if __name__ == "__main__":
    sys.exit(main())
