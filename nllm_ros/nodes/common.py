"""What every node shares: QoS, read-only parameters, diagnostics, and a clean start and end."""

import signal
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node

from nllm_ros.config.load import load_config
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.nodes.lean_executor import LeanExecutor
from nllm_ros.nodes.qos import EVENTS, LATEST, STOP
from nllm_ros.nodes.stop_topic import subscribe_to_stop
from nllm_ros.nodes.transport import start_ros
from nllm_ros.paths import DEFAULT_NAMESPACE, default_state_dir

__all__ = ["EVENTS", "LATEST", "STOP", "NllmNode", "run_node", "subscribe_to_stop"]

Level: TypeAlias = Literal["ok", "warn", "error"]
Setting = TypeVar("Setting", str, int, float, bool)
_LEVELS = {"ok": DiagnosticStatus.OK, "warn": DiagnosticStatus.WARN, "error": DiagnosticStatus.ERROR}
_SIGNAL_CHECK_S = 0.2


class NllmNode(Node):  # type: ignore[misc,unused-ignore]
    def __init__(self, name: str) -> None:
        super().__init__(name, namespace=DEFAULT_NAMESPACE)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)

    def setting(self, name: str, default: Setting, description: str) -> Setting:
        """Every parameter is read-only, so that none can loosen the policy of a running node."""
        descriptor = ParameterDescriptor(description=description, read_only=True, dynamic_typing=True)
        value = self.declare_parameter(name, default, descriptor).value
        if not isinstance(value, type(default)):
            raise UserError(f"parameter {name}: expected {type(default).__name__}, but got {value!r}")
        return value

    def load_config(self) -> Config:
        path = self.setting("config", "", "The site and its policy, in YAML. Empty for the shipped default.")
        return load_config(Path(path).expanduser() if path else None)

    def state_dir(self) -> Path:
        path = self.setting("state_dir", "", "Where the latch and the audit log are kept. One for each vehicle.")
        return Path(path).expanduser() if path else default_state_dir(self.get_namespace())

    def report(self, name: str, level: Level, message: str, values: Mapping[str, object] | None = None) -> None:
        status = DiagnosticStatus(
            level=_LEVELS[level],
            name=f"{self.get_fully_qualified_name()}: {name}",
            message=message,
            hardware_id=self.get_namespace(),
            values=[KeyValue(key=key, value=str(value)) for key, value in (values or {}).items()],
        )
        array = DiagnosticArray(status=[status])
        array.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(array)

    def close(self) -> None:
        """Called once on the way out, while publishing still works."""


def run_node(make_node: Callable[[], NllmNode], *, lean: bool = False) -> int:
    """Spin on one thread, which gives the steadiest stop latency, until a signal. See ``LeanExecutor`` for ``lean``."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.append(received))
    try:
        start_ros()
        node = make_node()
        try:
            executor = LeanExecutor(node) if lean else _stock_executor(node)
            while not signals:
                executor.spin_once(timeout_sec=_SIGNAL_CHECK_S)
        finally:
            node.close()
            node.destroy_node()
    except UserError as error:
        print(f"nllm-ros: {error}", file=sys.stderr)
        return 2
    finally:
        rclpy.try_shutdown()
    return 0


def _stock_executor(node: NllmNode) -> SingleThreadedExecutor:
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    return executor
