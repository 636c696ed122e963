"""``nllm_ros.api.Client``: fly and wait, without rclpy or JSON. ROS is loaded only when one is made."""

import atexit
import math
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec

from pydantic import ValidationError

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import OLDEST_PLAN_S, Approval, Decision, Progress
from nllm_ros.japanese.stop_words import says_stop
from nllm_ros.nodes.client_errors import NoAnswer
from nllm_ros.paths import DEFAULT_NAMESPACE

_COURTESY_S = 3.0
_FRESH_S = 1.0  # the bridge publishes its state ten times a second


class NotHeld(UserError):
    """No plan with this id is waiting for an answer. The message is the commander's Japanese."""


@dataclass(frozen=True, slots=True)
class Resumption:
    """The bridge's answer to ``resume``. It is true if the vehicle takes orders again."""

    ok: bool
    reply: str

    def __bool__(self) -> bool:
        return self.ok


class Client:
    """One vehicle's running nodes. Any thread may call any method, while another call blocks.

    A call raises ``NoAnswer`` when the node that it needs has been silent for ``timeout_s``. The client looks on this
    machine alone, unless ``network`` leaves it the DDS settings of the process.
    """

    def __init__(
        self,
        namespace: str = DEFAULT_NAMESPACE,
        *,
        timeout_s: float = 10,
        network: bool = False,
        domain_id: int | None = None,
    ) -> None:
        namespace = ros_namespace(namespace)
        if math.isnan(timeout_s):
            raise UserError("the time-out is not a number")
        require_ros()
        from nllm_ros.nodes.client import ClientNode

        self._node = ClientNode(namespace, timeout_s, domain_id, background=True, localhost=not network)
        atexit.register(self.close)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Leave the graph. A plan that is flying flies on."""
        atexit.unregister(self.close)
        self._node.close()

    @property
    def vehicle(self) -> Vehicle:
        """Its state, heard from the bridge within the last second."""
        return self._node.wait(self._fresh_vehicle, "no bridge was heard")

    def say(self, text: str) -> Decision:
        """The decision on this sentence. An approved plan has then been sent to fly; ``wait`` gives its end."""
        if not isinstance(text, str):
            raise TypeError(f"a sentence is a str, not {type(text).__name__}")
        if not says_stop(text):
            return self._node.ask(text)
        confirmation = self.stop()  # straight to the bridge, since the commander may be hung
        return self._record_stop(text) or Decision(id="", verdict="stop", reply=confirmation.reply)

    def wait(self, decision: Decision, timeout_s: float | None = None) -> Progress:
        """How its flight ended: ``state`` is done, refused, failed or cancelled.

        A held plan is waited for until someone answers it or it lapses. Past ``timeout_s`` this raises
        ``TimeoutError``, and the plan flies on.
        """
        if not isinstance(decision, Decision):
            raise TypeError(f"wait takes the Decision that say returned, not {type(decision).__name__}")
        node, alive_at = self._node, time.monotonic()
        began = alive_at

        def ending() -> Progress | None:
            nonlocal alive_at
            now = time.monotonic()
            newest = (decision.verdict == "held" and node.memory.newest(decision.id)) or decision
            if found := _ending_without_flight(newest) or node.memory.ending_of(decision.id):
                return found
            if newest.verdict == "held":
                alive_at = now
                if now - began > (newest.expires_s or 0) + node.timeout_s:
                    raise NoAnswer(f"the commander in {node.namespace} has not said what became of {decision.id}")
            elif self._is_flying(decision.id):
                alive_at = now
            elif now - alive_at > max(node.timeout_s, OLDEST_PLAN_S):
                what = "did not report" if self._fresh_vehicle() else "has gone without reporting"
                raise NoAnswer(f"the bridge in {node.namespace} {what} how {decision.id} ended; check the vehicle")
            return None

        ended = node.poll(ending, math.inf if timeout_s is None else timeout_s)
        if ended is None:
            raise TimeoutError(f"{decision.id} has not ended within {timeout_s:g} s, and goes on")
        # So that ``vehicle`` is as the plan left it, and the next sentence is not refused as busy.
        node.poll(lambda: not node.vehicle or node.vehicle.busy != decision.id, _FRESH_S)
        return ended

    def stop(self) -> Progress:
        """The emergency stop. It needs no commander, and returns only on the bridge's confirmation."""
        node = self._node
        confirmation = node.stop()
        node.poll(lambda: node.vehicle and node.vehicle.latched, _FRESH_S)
        return confirmation

    def resume(self) -> Resumption:
        """Clear the latch. It moves nothing."""
        node = self._node
        answer = Resumption(*node.call("resume"))
        if answer:
            node.poll(lambda: node.vehicle and not node.vehicle.latched, _FRESH_S)
        return answer

    def approve(self, held: Decision | str, *, by: str = "") -> Decision:
        """Let a held plan, or the one with this id, fly. It is judged again, so the new decision may be a refusal."""
        return self._answer(held, by, approve=True)

    def deny(self, held: Decision | str, *, by: str = "") -> Decision:
        """Turn a held plan down."""
        return self._answer(held, by, approve=False)

    def _answer(self, held: Decision | str, by: str, *, approve: bool) -> Decision:
        from nllm_ros.japanese.speak.refusals import word  # not above, so that a stop starts quickly

        try:
            approval = Approval(v=1, id=held.id if isinstance(held, Decision) else held, approve=approve, by=by)
        except ValidationError as error:
            raise UserError(describe(error)) from None
        node, nothing = self._node, word(Refusal(ChainCode.NOTHING_TO_APPROVE))

        def answer() -> Decision | None:
            newest = node.memory.newest(approval.id)
            if newest and newest is not before and newest.verdict != "held":
                return newest
            if nothing in node.replies:
                raise NotHeld(nothing)
            return None

        with node.turn("approval", node.timeout_s):
            before = node.memory.newest(approval.id)
            node.replies.clear()
            node.approve(approval)
            return node.wait(answer, "the commander did not answer")

    def _record_stop(self, text: str) -> Decision | None:
        """Tell the commander of a stop word that the bridge has obeyed, for the audit log."""
        with suppress(UserError):
            return self._node.ask(text, _COURTESY_S)
        return None

    def _fresh_vehicle(self) -> Vehicle | None:
        return self._node.vehicle if time.monotonic() - self._node.vehicle_at < _FRESH_S else None

    def _is_flying(self, plan_id: str) -> bool:
        """A plan that runs beside another is never ``busy``, and cannot outlive the epoch in which it was taken."""
        vehicle = self._fresh_vehicle()
        return vehicle is not None and (vehicle.busy == plan_id or vehicle.epoch == self._node.memory.epoch_of(plan_id))


def _ending_without_flight(decision: Decision) -> Progress | None:
    if decision.verdict == "held" or decision.has_steps:
        return None
    refused = decision.verdict == "refused"
    return Progress(id=decision.id, state="refused" if refused else "done", code=decision.code, reply=decision.reply)


def ros_namespace(text: str) -> str:
    name = "/" + text.strip("/")
    if not re.fullmatch(r"(/[A-Za-z_][A-Za-z0-9_]*)+", name):
        raise UserError(f"{text!r} is not a ROS namespace, such as /drone1")
    return name


def require_ros() -> None:
    if find_spec("rclpy") is None:
        raise UserError(
            "this needs ROS 2: source your install's setup.bash or, on x86-64 Linux, install the `ros` extra"
        )
