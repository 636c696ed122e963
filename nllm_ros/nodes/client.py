"""Talks to running nodes from a ROS context of its own, for ``nllm_ros.client``, the demo and the bench."""

import os
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import count
from typing import Any, TypeVar

from rcl_interfaces.srv import ListParameters
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger

from nllm_ros import dds
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Ok
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import MOST_CHARACTERS, Approval, Decision, Progress, R, decode
from nllm_ros.japanese.stop_words import says_halt, says_stop
from nllm_ros.nodes.client_errors import NoAnswer
from nllm_ros.nodes.client_memory import Memory
from nllm_ros.nodes.client_turns import Turn
from nllm_ros.nodes.qos import EVENTS, LATEST, STOP, quietly
from nllm_ros.safety.sanitizer import shown

T = TypeVar("T")
MODEL_S = 180
_KEPT = 1000
_LOOK_S = 0.02
_REPEAT_S = 0.2
_IRON_RCLPY = 4
_UNNAMED = "_NODE_NAME_UNKNOWN_"  # until discovery says whose an endpoint is
_SERIALS = count(1)
_ENVIRONMENT = threading.Lock()


class ClientNode:
    """It spins while it is waited on, by one thread. With ``background`` it always spins, and any thread may use it.

    What has been heard gathers in ``decisions``, ``progress``, ``replies`` and ``memory``. They change only under
    ``_news``, which ``poll`` holds while it tries a condition.
    """

    def __init__(
        self,
        namespace: str,
        timeout_s: float = 10,
        domain_id: int | None = None,
        *,
        background: bool = False,
        localhost: bool = False,
    ) -> None:
        self.namespace, self.timeout_s, self._domain_id = namespace, timeout_s, domain_id
        self.vehicle: Vehicle | None = None
        self.vehicle_at = 0.0
        self.decisions: deque[Decision] = deque(maxlen=_KEPT)
        self.progress: deque[Progress] = deque(maxlen=_KEPT)
        self.replies: deque[str] = deque(maxlen=_KEPT)
        self.memory = Memory(same_host=localhost or dds.is_confined(os.environ))
        self.while_waiting: Callable[[], None] = lambda: None
        self._background, self._localhost, self._closed = background, localhost, False
        self._news = threading.Condition()
        self._spinner: threading.Thread | None = None
        self._open()

    def close(self) -> None:
        with self._news:
            if self._closed:
                return
            self._closed = True
            self._news.notify_all()
        if self._spinner:
            self._spinner.join()
        else:
            _dispose(self.node, self._executor)

    def poll(self, condition: Callable[[], T | None], timeout_s: float) -> T | None:
        """The condition's first true value, or None when the time is up."""
        deadline = time.monotonic() + timeout_s
        with self._news:
            while not (value := self._try(condition)):
                if time.monotonic() > deadline:
                    return None
                if self._background:
                    self._news.wait(_LOOK_S)
                else:
                    self._executor.spin_once(timeout_sec=_LOOK_S)
                self.while_waiting()
        return value

    def wait(self, condition: Callable[[], T | None], failure: str, timeout_s: float | None = None) -> T:
        seconds = timeout_s or self.timeout_s
        if (value := self.poll(condition, seconds)) is None:
            raise NoAnswer(f"{failure} in {self.namespace} within {seconds:g} s (ROS_DOMAIN_ID {self._domain_id})")
        return value

    def say(self, text: str) -> None:
        _require_sendable(text)
        self._reach_commander(self.timeout_s)
        self._publish("text", text)

    def ask(self, text: str, within_s: float | None = None) -> Decision:
        """Say it, and return its decision. ``decisions`` starts afresh. ``within_s`` bounds each wait."""
        _require_sendable(text)
        wanted, patience_s = shown(text), within_s or self.timeout_s
        never_waits = says_stop(text) or says_halt(text)
        with nullcontext() if never_waits else self.turn(f"text {wanted}", within_s or MODEL_S):
            self._reach_commander(patience_s)
            self.decisions.clear()
            sent_at = time.monotonic()
            self._publish("text", text)

            def decision() -> Decision | None:
                if (found := self.memory.decision_on(wanted, sent_at)) is None:
                    self._require("decision", "commander")
                return found

            return self.wait(decision, "the sentence was sent, but the commander gave no decision", within_s or MODEL_S)

    def approve(self, approval: Approval) -> None:
        self._reach_commander(self.timeout_s)
        self._publish("approval", approval.model_dump_json())

    def ending_of(self, plan_id: str, timeout_s: float) -> Progress:
        def ending() -> Progress | None:
            if (found := self.memory.ending_of(plan_id)) is None:
                self._require("progress", "bridge")
            return found

        return self.wait(ending, "the plan did not end", timeout_s)

    def stop(self) -> Progress:
        """Repeat the stop until the bridge itself confirms it."""
        with self._news:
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
        self.wait(lambda: self._service(Trigger, service).service_is_ready(), "no bridge was found")
        self._greet("vehicle", "no bridge was found", self.timeout_s)
        with self._news:
            future = self._service(Trigger, service).call_async(Trigger.Request())
        self.wait(future.done, "the bridge did not answer")
        return bool(future.result().success), str(future.result().message)

    def commander_is_listening(self) -> bool:
        """A match alone proves nothing: a recorder subscribes too, and a killed commander stays listed for a while."""
        deciders = _nodes(self.node.get_publishers_info_by_topic(f"{self.namespace}/decision"))
        listeners = _nodes(self.node.get_subscriptions_info_by_topic(f"{self.namespace}/text"))
        known = deciders and _UNNAMED not in deciders
        return bool(known and deciders <= listeners and self._publishers["text"].get_subscription_count())

    @contextmanager
    def turn(self, subject: str, timeout_s: float) -> Iterator[None]:
        """Wait until no other client on this machine awaits an answer that would look the same as ours."""
        with Turn(f"{self._domain_id} {self.namespace} {subject}") as turn:
            self.wait(turn.take, "nothing was sent: another client that sent the same got no answer", timeout_s)
            yield

    def _open(self) -> None:
        self._context = context = Context()
        with _on_localhost() if self._localhost and not dds.is_confined(os.environ) else nullcontext():
            context.init(args=[], domain_id=self._domain_id)  # unlike rclpy.init, it leaves the signals alone
        self._domain_id = context.get_domain_id()
        self.node = node = Node(
            f"client_{os.getpid()}_{next(_SERIALS)}",
            namespace=self.namespace,
            context=context,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(node)
        self._services: dict[str, Any] = {}
        self._stop = node.create_publisher(Bool, "emergency_stop", STOP, event_callbacks=quietly("Publisher"))
        self._publishers = {topic: node.create_publisher(String, topic, EVENTS) for topic in ("text", "approval")}
        self._follow("vehicle", _decoding(Vehicle, self._see_vehicle), LATEST)
        self._follow("decision", _decoding(Decision, self._see_decision), EVENTS)
        self._follow("progress", _decoding(Progress, self._see_progress), EVENTS)
        self._follow("reply", self.replies.append, EVENTS)
        if self._background:
            self._spinner = threading.Thread(
                target=self._spin, args=(node, self._executor), name="nllm_ros client", daemon=True
            )
            self._spinner.start()

    def _spin(self, node: Any, executor: Any) -> None:
        try:
            while not self._closed and node.context.ok():
                executor.spin_once(timeout_sec=5 * _LOOK_S)
        except Exception:
            if node.context.ok():
                raise
        finally:
            with self._news:
                _dispose(node, executor)

    def _try(self, condition: Callable[[], T | None]) -> T | None:
        """On Ctrl-C the caller's rclpy shuts down every context in the process, just when a stop is most wanted."""
        if self._closed:
            raise UserError("the client is closed")
        if not self._context.ok():
            self._open()
        context = self._context
        try:
            return condition()
        except Exception:
            if context.ok():
                raise
            return None

    def _see_vehicle(self, vehicle: Vehicle) -> None:
        self.vehicle, self.vehicle_at = vehicle, time.monotonic()

    def _see_decision(self, decision: Decision) -> None:
        self.decisions.append(decision)
        self.memory.note_decision(decision, time.monotonic())

    def _see_progress(self, progress: Progress) -> None:
        self.progress.append(progress)
        self.memory.note_progress(progress, self.vehicle.epoch if self.vehicle else "")

    def _publish(self, topic: str, payload: str) -> None:
        def publish() -> bool:
            self._publishers[topic].publish(String(data=payload))
            return True

        with self._news:
            if not (self._context.ok() and self._try(publish)):
                raise NoAnswer("nothing was sent, since a signal shut ROS down")

    def _require(self, topic: str, publisher: str) -> None:
        if not self.node.count_publishers(f"{self.namespace}/{topic}"):
            raise NoAnswer(f"the {publisher} in {self.namespace} has gone")

    def _reach_commander(self, timeout_s: float) -> None:
        self._greet("decision", "no commander was found", timeout_s)
        self.wait(self.commander_is_listening, "the commander was not listening", timeout_s)

    def _greet(self, topic: str, failure: str, timeout_s: float) -> None:
        """Call the node that publishes ``topic``. Discovery is in order, so once it answers it knows all our topics."""

        def answers() -> bool:
            ends = self.node.get_publishers_info_by_topic(f"{self.namespace}/{topic}")
            return any(self._answers(f"{end.node_name}/list_parameters") for end in ends)

        self.wait(answers, failure, timeout_s)

    def _answers(self, service: str) -> bool:
        client = self._service(ListParameters, service)
        if not self.poll(client.service_is_ready, 0.5):
            return False
        return bool(self.poll(client.call_async(ListParameters.Request()).done, 1))

    def _service(self, kind: Any, name: str) -> Any:
        """Kept, since one may not be destroyed under an executor that spins on another thread."""
        if name not in self._services:
            self._services[name] = self.node.create_client(kind, name)
        return self._services[name]

    def _follow(self, topic: str, keep: Callable[[str], None], qos: Any) -> None:
        def receive(message: String) -> None:
            with self._news:
                keep(message.data)
                self._news.notify_all()

        self.node.create_subscription(String, topic, receive, qos)


def _decoding(kind: type[R], keep: Callable[[R], None]) -> Callable[[str], None]:
    """Nodes of a later release may add keys. A client that dropped their messages would not know what it had flown."""

    def receive(payload: str) -> None:
        if isinstance(decoded := decode(kind, payload, unknown_keys="ignore"), Ok):
            keep(decoded.value)

    return receive


def _require_sendable(text: str) -> None:
    if "\0" in text:
        raise UserError("the sentence holds a NUL, at which ROS would silently cut it")
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"the sentence is longer than {MOST_CHARACTERS} characters")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise UserError("the sentence is not valid UTF-8") from None


def _dispose(node: Any, executor: Any) -> None:
    executor.shutdown(timeout_sec=0)
    node.destroy_node()
    node.context.try_shutdown()


@contextmanager
def _on_localhost() -> Iterator[None]:
    """Confine the one context that starts meanwhile.

    Fast DDS reads a profile once for the whole process, so the one in ``dds`` would confine the caller's nodes too.
    """
    wanted = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_STATIC_PEERS": ""}
    if (dds.rclpy_generation() or _IRON_RCLPY) < _IRON_RCLPY:
        wanted = {"ROS_LOCALHOST_ONLY": "1"}
    with _ENVIRONMENT:
        before = {name: os.environ[name] for name in wanted if name in os.environ}
        os.environ.update(wanted)
        try:
            yield
        finally:
            for name in wanted.keys() - before.keys():
                del os.environ[name]
            os.environ.update(before)


def _nodes(endpoints: Iterable[Any]) -> Counter[str]:
    """Counted, since a killed commander and its successor have one name."""
    return Counter(endpoint.node_name for endpoint in endpoints)
