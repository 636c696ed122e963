"""The commander node: Japanese on ``text`` in; ``decision``, ``reply`` and ``approved_plan`` out."""

import gc
import sys
import time

from std_msgs.msg import Bool, String
from typing_extensions import assert_never

from nllm_ros.commander import events
from nllm_ros.commander.desk import NO_MODEL_NOTICE
from nllm_ros.commander.service import TICK_S, Commander, Outward
from nllm_ros.commander.state import view
from nllm_ros.config.load import with_proposer
from nllm_ros.domain.docket import DOCKET
from nllm_ros.domain.result import Ok
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Progress, decode
from nllm_ros.nodes.backlog import waiting_texts
from nllm_ros.nodes.common import EVENTS, LATEST, STOP, Level, NllmNode, run_node
from nllm_ros.nodes.qos import quietly

_WAIT_FOR_BRIDGE_S = 4.0
_TICKS_A_DOCKET, _TICKS_A_DIAGNOSIS = 5, 10  # on the tick, since each timer of its own would cost a wake-up


class CommanderNode(NllmNode):
    def __init__(self) -> None:
        super().__init__("commander")
        proposer = self.setting("proposer", "", "auto, model or phrases. Empty for the configuration's.")
        model = self.setting("model", "", "A GGUF file, a folder or a catalogue name. Empty for the configuration's.")
        config = with_proposer(self.load_config(), proposer, model)
        self._stop = self.create_publisher(Bool, "emergency_stop", STOP, event_callbacks=quietly("Publisher"))
        self._plan = self.create_publisher(String, "approved_plan", EVENTS)
        self._decision = self.create_publisher(String, "decision", EVENTS)
        self._reply = self.create_publisher(String, "reply", EVENTS)
        self._commander = Commander(config, self.state_dir(), self._publish)
        self._ticks = 0
        self._said: dict[str, str] = {}
        self._listen_by: float | None = time.monotonic() + _WAIT_FOR_BRIDGE_S
        # Ready callbacks run in this order, so a sentence is judged on the newest telemetry.
        self.create_subscription(String, "vehicle", self._on_vehicle, LATEST)
        self.create_subscription(String, "progress", self._on_progress, EVENTS)
        self.create_subscription(String, "approval", self._on_approval, EVENTS)
        self._more = self.create_guard_condition(self._hear)
        self.create_timer(TICK_S, self._on_tick)
        self._diagnose()
        gc.freeze()  # a large site would otherwise be walked by every full collection

    def close(self) -> None:
        self._commander.close()

    def _on_tick(self) -> None:
        self._commander.tick()
        if self._listen_by is not None and (self._bridge_is_ready() or time.monotonic() > self._listen_by):
            # Not sooner, so that a program that waits for a subscriber has its first sentence flown.
            self._text = self.create_subscription(String, "text", lambda message: self._hear(message.data), EVENTS)
            self._listen_by = None
            self.get_logger().info(f"Listening on {self.resolve_topic_name('text')}")
        self._ticks += 1
        if self._ticks % _TICKS_A_DOCKET == 0:
            self._show_docket()
        if self._ticks % _TICKS_A_DIAGNOSIS == 0:
            self._diagnose()

    def _hear(self, *texts: str) -> None:
        """One sentence a turn, so that telemetry is heard between them and a stop word waits for one at most."""
        if self._commander.hear(*texts, *waiting_texts(self._text)):
            self._more.trigger()

    def _bridge_is_ready(self) -> bool:
        vehicle = view(self._commander.state)
        known = vehicle.start and vehicle.home and vehicle.autopilot.low_battery_action is not None
        return bool(known and self._plan.get_subscription_count())

    def _on_vehicle(self, message: String) -> None:
        if isinstance(vehicle := decode(Vehicle, message.data), Ok):
            self._commander.receive(events.VehicleSeen(vehicle.value))

    def _on_progress(self, message: String) -> None:
        if isinstance(progress := decode(Progress, message.data), Ok):
            self._commander.receive(events.ProgressSeen(progress.value))

    def _on_approval(self, message: String) -> None:
        self._commander.receive(events.ApprovalSeen(message.data))
        self._show_docket()

    def _show_docket(self) -> None:
        if self._listen_by is None:  # the console takes it as the sign that a sentence would be heard
            self.report(DOCKET, "ok", "listening", {DOCKET: self._commander.docket().model_dump_json()})

    def _publish(self, effect: Outward) -> None:
        match effect:
            case events.Stop():
                self._stop.publish(Bool(data=True))
            case events.Fly(plan):
                self._plan.publish(String(data=plan.model_dump_json()))
            case events.Announce(decision):
                self._decision.publish(String(data=decision.model_dump_json()))
                self._reply.publish(String(data=decision.reply))
            case events.Say(reply):
                self._reply.publish(String(data=reply))
            case _:
                assert_never(effect)

    def _diagnose(self) -> None:
        commander, worker = self._commander, self._commander.worker
        if worker is None:
            alone = commander.state.config.proposer == "auto"
            self._note("proposer", "warn" if alone else "ok", NO_MODEL_NOTICE if alone else "")
        elif worker.fault:
            self.report("proposer", "error", worker.fault)
        else:
            self._note("proposer", "ok", f"{worker.identity} is {'ready' if worker.ready else 'loading'}")
        fault = commander.writer.fault
        self._note("audit log", "error" if fault else "ok", f"cannot write the audit log: {fault}" if fault else "")

    def _note(self, name: str, level: Level, message: str) -> None:
        self.report(name, level, message)
        if message and self._said.get(name) != message:
            print(f"nllm-ros: {message}", file=sys.stderr, flush=True)
        self._said[name] = message


def main() -> int:
    return run_node(CommanderNode, lean=True)


if __name__ == "__main__":
    sys.exit(main())
