"""The console's node. It passes messages between the topics and the web server, and decides nothing."""

import gc
import math
import os
import sys
import time
from concurrent.futures import Future
from functools import partial
from typing import Any, get_args

from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger

from nllm_ros.console.access import Access, choose_token
from nllm_ros.console.board import COMMANDER_SILENCE_S
from nllm_ros.console.lease import TOKEN_VARIABLE
from nllm_ros.console.link import Service, ServiceReply
from nllm_ros.console.server import Server
from nllm_ros.console.thread import ServerThread
from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.docket import DOCKET, Docket
from nllm_ros.domain.result import Ok
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Approval, Decision, Progress, decode
from nllm_ros.nodes.common import EVENTS, LATEST, STOP, NllmNode, run_node
from nllm_ros.nodes.qos import quietly

DEFAULT_PORT = 8765


class ConsoleNode(NllmNode):
    def __init__(self) -> None:
        super().__init__("console")
        config = self.load_config()
        host = self.setting("host", "127.0.0.1", "The address to listen on. Anything but loopback opens it to others.")
        port = self.setting("port", DEFAULT_PORT, "The port to listen on; 0 takes any that is free.")
        access = Access(choose_token(os.environ.get(TOKEN_VARIABLE)), host or "127.0.0.1")
        self._commander_heard = -math.inf
        self._text = self.create_publisher(String, "text", EVENTS)
        self._approval = self.create_publisher(String, "approval", EVENTS)
        self._stop = self.create_publisher(Bool, "emergency_stop", STOP, event_callbacks=quietly("Publisher"))
        self._triggers = {name: self.create_client(Trigger, name) for name in get_args(Service)}
        self.create_subscription(String, "vehicle", partial(self._hear, Vehicle), LATEST)
        self.create_subscription(String, "decision", partial(self._hear, Decision), EVENTS)
        self.create_subscription(String, "progress", partial(self._hear, Progress), EVENTS)
        self.create_subscription(String, "capture", self._hear_capture, EVENTS)
        self.create_subscription(String, "reply", lambda message: self._server.hear(message.data), EVENTS)
        self.create_subscription(DiagnosticArray, "/diagnostics", self._hear_diagnostics, EVENTS)
        self._server: ServerThread = ServerThread(
            Server(config, self, access, state_dir=self.state_dir()), access.host, port
        )
        gc.freeze()  # a full collection through a large site would hold up a stop
        print(f"Console: {access.link(self._server.port)}", flush=True)

    def close(self) -> None:
        self._server.close()

    def commander_is_up(self) -> bool:
        """DDS goes on listing a killed node for 20 s, and a hung one for ever."""
        alive = time.monotonic() - self._commander_heard < COMMANDER_SILENCE_S
        return alive and self._text.get_subscription_count() > 0

    def say(self, text: str) -> None:
        self._text.publish(String(data=text))

    def answer(self, approval: Approval) -> None:
        self._approval.publish(String(data=approval.model_dump_json()))

    def stop(self) -> None:
        self._stop.publish(Bool(data=True))

    def call(self, service: Service) -> Future[ServiceReply] | None:
        client = self._triggers[service]
        if not client.service_is_ready():
            return None
        outcome: Future[ServiceReply] = Future()

        def answered(call: Any) -> None:
            if outcome.set_running_or_notify_cancel():
                outcome.set_result(ServiceReply(call.result().success, call.result().message))

        request = client.call_async(Trigger.Request())
        request.add_done_callback(answered)
        outcome.add_done_callback(lambda _: client.remove_pending_request(request))
        return outcome

    def _hear(self, kind: type[Vehicle | Decision | Progress | Docket | CaptureNote], message: String) -> None:
        decoded = decode(kind, message.data)
        if isinstance(decoded, Ok):
            self._server.hear(decoded.value)
        else:
            self.get_logger().warning(f"unreadable {kind.__name__}: {decoded.error}", throttle_duration_sec=10)

    def _hear_capture(self, message: String) -> None:
        if isinstance(photograph := decode(Capture, message.data), Ok):
            self._server.hear(photograph.value)
        else:
            self._hear(CaptureNote, message)

    def _hear_diagnostics(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == f"{self.get_namespace().rstrip('/')}/commander: {DOCKET}" and status.values:
                self._hear(Docket, String(data=status.values[0].value))
                self._commander_heard = time.monotonic()


def main() -> int:
    return run_node(ConsoleNode)


if __name__ == "__main__":
    sys.exit(main())
