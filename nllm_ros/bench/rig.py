"""The stand-in PX4, both nodes and the bare relay as real processes, with the vehicle in the air.

They have a DDS domain and a namespace of their own, on loopback, so that no real vehicle hears them.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import yaml

from nllm_ros.bench.wire import StampedPort, Tap
from nllm_ros.config.load import SHIPPED, read_document
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Decision
from nllm_ros.inference import store
from nllm_ros.nodes.bench_client import BenchClient
from nllm_ros.supervisor import StartFailed, Supervisor, node_command

_DOMAIN = "101"
_PATIENCE_S = 90
_BUDGET = {"hours": "any", "cooldown_s": 0, "max_distance_per_flight_m": None}


class _Processes(Supervisor):
    def pid(self, name: str) -> int:
        return next(child.process.pid for child in self._children if child.name == name)


class Rig:
    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.tap, self.relay = stack.enter_context(closing(Tap())), stack.enter_context(closing(StampedPort()))
        self.chores: list[Callable[[], None]] = [self.tap.forward]
        processes = stack.enter_context(closing(_Processes()))
        namespace, site = f"/nllm_bench_{os.getpid()}", folder / "site.yaml"
        site.write_text(yaml.safe_dump(read_document(SHIPPED / "demo.yaml") | {"budget": _BUDGET}))
        shared = {"config": site, "state_dir": folder}
        sim = ["sim", "--connect", f"udpout:127.0.0.1:{self.tap.vehicle.number}", "--param", "SIM_BAT_MIN_PCT=90"]
        processes.start("stand-in", [sys.executable, "-m", "nllm_ros", *sim], respawn=False)
        for node, parameters in (
            ("bridge", {**shared, "vehicle": f"udpout:127.0.0.1:{self.tap.bridge.number}"}),
            ("commander", {**shared, "proposer": "phrases"}),
            ("bench_relay", {"port": self.relay.number}),
        ):
            processes.start(node, node_command(node, namespace, parameters, "error"), respawn=False)
        self.node_pids = [processes.pid("bridge"), processes.pid("commander")]
        self.chores.append(processes.tend)
        self.client = stack.enter_context(closing(BenchClient(namespace, _PATIENCE_S)))
        self.client.while_waiting = self._do_chores

    def take_off(self) -> None:
        client = self.client
        self.until(lambda vehicle: vehicle.home and vehicle.autopilot.low_battery_action is not None, "was not heard")
        client.say("高度は？")  # unlike ``decide``, this waits for the commander
        client.wait(lambda: client.decisions, "no decision came")
        client.ending_of(self.order("離陸して").id, _PATIENCE_S)

        def relayed() -> bool:
            client.publish_to_relay()
            return bool(client.poll(lambda: list(self.relay.read()), 0.5))

        client.wait(relayed, "the relay did not answer")

    def come_to_rest(self) -> Vehicle:
        """Unlatched, still, and with no plan."""
        self.client.stop()
        self.until(lambda vehicle: vehicle.latched and not vehicle.moving, "did not stop")
        self.client.call("resume")
        return self.until(lambda vehicle: not vehicle.latched, "did not resume")

    def decide(self, text: str) -> Decision:
        decisions = self.client.decisions
        decisions.clear()
        self.client.publish_text(text)
        # An earlier held plan may lapse first.
        return self.client.wait(
            lambda: next((d for d in decisions if d.code != "superseded"), None), "no decision came"
        )

    def order(self, text: str) -> Decision:
        if (decision := self.decide(text)).verdict != "approved":
            raise UserError(f"the benchmark's own sentence {text} was not approved: {decision.reply}")
        return decision

    def until(self, condition: Callable[[Vehicle], object], failure: str) -> Vehicle:
        client = self.client
        return client.wait(lambda: v if (v := client.vehicle) and condition(v) else None, f"the stand-in {failure}")

    def pause(self, seconds: float) -> None:
        self.client.poll(lambda: None, seconds)

    def _do_chores(self) -> None:
        for chore in self.chores:
            chore()


@contextmanager
def flying() -> Iterator[Rig]:
    os.environ["ROS_DOMAIN_ID"] = _DOMAIN
    store.cache_folder().mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        # Not /tmp, which may be memory: waiting for the audit log's disk is part of the latency.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="bench-", dir=store.cache_folder()))
        rig = Rig(Path(folder), stack)
        try:
            rig.take_off()
            yield rig
        except StartFailed as node:
            raise UserError(f"the {node} did not start") from None
