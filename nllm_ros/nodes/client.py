"""Talks to running nodes, for the commands and the demo. It spins only while it waits."""

import os
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import rclpy
from rcl_interfaces.srv import ListParameters
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger

from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Ok
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Approval, Decision, Progress, R, decode
from nllm_ros.nodes.qos import EVENTS, LATEST, STOP, quietly

T = TypeVar("T")
_KEPT = 1000
_REPEAT_S = 0.2
_UNNAMED = "_NODE_NAME_UNKNOWN_"  # until discovery says whose an endpoint is


class Client:
    """What has been heard gathers in ``decisions``, ``progress`` and ``replies``."""

    def __init__(self, namespace: str, timeout_s: float = 10, domain_id: int | None = None) -> None:
        self.namespace, self.timeout_s = namespace, timeout_s
        self.vehicle: Vehicle | None = None
        self.decisions: deque[Decision] = deque(maxlen=_KEPT)
        self.progress: deque[Progress] = deque(maxlen=_KEPT)
        self.replies: deque[str] = deque(maxlen=_KEPT)
        self.while_waiting: Callable[[], None] = lambda: None
        self._context = Context()
        rclpy.init(args=[], context=self._context, domain_id=domain_id, signal_handler_options=SignalHandlerOptions.NO)
        self.node = node = Node(
            f"client_{os.getpid()}", namespace=namespace, context=self._context, start_parameter_services=False
        )
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(node)
        self._stop = node.create_publisher(Bool, "emergency_stop", STOP, event_callbacks=quietly("Publisher"))
        self._publishers = {topic: node.create_publisher(String, topic, EVENTS) for topic in ("text", "approval")}
        self._follow("vehicle", Vehicle, lambda vehicle: setattr(self, "vehicle", vehicle), LATEST)
        self._follow("decision", Decision, self.decisions.append, EVENTS)
        self._follow("progress", Progress, self.progress.append, EVENTS)
        node.create_subscription(String, "reply", lambda message: self.replies.append(message.data), EVENTS)

    def close(self) -> None:
        self.node.destroy_node()
        self._context.try_shutdown()

    def poll(self, condition: Callable[[], T | None], timeout_s: float) -> T | None:
        """The condition's first true value, or None when the time is up."""
        deadline = time.monotonic() + timeout_s
        while not (value := condition()):
            if time.monotonic() > deadline:
                return None
            self._executor.spin_once(timeout_sec=0.02)
            self.while_waiting()
        return value

    def wait(self, condition: Callable[[], T | None], failure: str, timeout_s: float | None = None) -> T:
        seconds = timeout_s or self.timeout_s
        if (value := self.poll(condition, seconds)) is None:
            domain = self._context.get_domain_id()
            raise UserError(f"{failure} in {self.namespace} within {seconds:g} s (ROS_DOMAIN_ID {domain})")
        return value

    def say(self, text: str) -> None:
        if "\0" in text:
            raise UserError("the sentence holds a NUL, at which ROS would silently cut it")
        try:
            text.encode()
        except UnicodeEncodeError:
            raise UserError("the sentence is not valid UTF-8") from None
        self._send("text", text)

    def approve(self, approval: Approval) -> None:
        self._send("approval", approval.model_dump_json())

    def ending_of(self, plan_id: str, timeout_s: float) -> Progress:
        def ending() -> Progress | None:
            if not self.node.count_publishers(f"{self.namespace}/progress"):
                raise UserError(f"the bridge in {self.namespace} has gone")
            return next((p for p in self.progress if p.id == plan_id and p.ended), None)

        return self.wait(ending, "the plan did not end", timeout_s)

    def stop(self) -> Progress:
        """Repeat the stop until the bridge itself confirms it."""
        earlier = list(self.progress)

        def confirmation() -> Progress | None:
            stops = (p for p in self.progress if p.code == FlightCode.STOPPED.value)
            return next((p for p in stops if all(p is not old for old in earlier)), None)

        def attempt() -> Progress | None:
            self._stop.publish(Bool(data=True))
            return self.poll(confirmation, _REPEAT_S if self._stop.get_subscription_count() else 0)

        return self.wait(attempt, "THE STOP IS NOT CONFIRMED; use the transmitter. No bridge answered")

    def call(self, service: str) -> tuple[bool, str]:
        """One of the bridge's four services. It is asked once, so that no repeat can undo a later stop."""
        client = self.node.create_client(Trigger, service)
        try:
            self._greet("vehicle", "no bridge was found")
            self.wait(client.service_is_ready, "no bridge was found")
            future = client.call_async(Trigger.Request())
            self.wait(future.done, "the bridge did not answer")
        finally:
            self.node.destroy_client(client)
        return bool(future.result().success), str(future.result().message)

    def commander_is_listening(self) -> bool:
        """A match alone proves nothing: a recorder subscribes too, and a killed commander stays listed for a while."""
        deciders = _nodes(self.node.get_publishers_info_by_topic(f"{self.namespace}/decision"))
        listeners = _nodes(self.node.get_subscriptions_info_by_topic(f"{self.namespace}/text"))
        known = deciders and _UNNAMED not in deciders
        return bool(known and deciders <= listeners and self._publishers["text"].get_subscription_count())

    def _send(self, topic: str, payload: str) -> None:
        self._greet("decision", "no commander was found")
        self.wait(self.commander_is_listening, "the commander was not listening")
        self._publishers[topic].publish(String(data=payload))

    def _greet(self, topic: str, failure: str) -> None:
        """Call the node that publishes ``topic``. Discovery is in order, so once it answers it knows all our topics."""

        def answers() -> bool:
            ends = self.node.get_publishers_info_by_topic(f"{self.namespace}/{topic}")
            return any(self._answers(f"{end.node_name}/list_parameters") for end in ends)

        self.wait(answers, failure)

    def _answers(self, service: str) -> bool:
        client = self.node.create_client(ListParameters, service)
        try:
            if not self.poll(client.service_is_ready, 0.5):
                return False
            return bool(self.poll(client.call_async(ListParameters.Request()).done, 1))
        finally:
            self.node.destroy_client(client)

    def _follow(self, topic: str, kind: type[R], keep: Callable[[R], None], qos: Any) -> None:
        def receive(message: String) -> None:
            if isinstance(decoded := decode(kind, message.data), Ok):
                keep(decoded.value)

        self.node.create_subscription(String, topic, receive, qos)


def _nodes(endpoints: Iterable[Any]) -> Counter[str]:
    """Counted, since a killed commander and its successor have one name."""
    return Counter(endpoint.node_name for endpoint in endpoints)
