"""`nllm-ros demo`: the stand-in PX4, both nodes and the console, and a short flight in Japanese."""

import argparse
import os
import select
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from nllm_ros.cli import graph, options, up
from nllm_ros.config.load import SHIPPED, load_config
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.wire import Approval, Decision
from nllm_ros.supervisor import Supervisor

if TYPE_CHECKING:
    from nllm_ros.nodes.client import ClientNode

_FLIGHT_S = 120
_DISCOVERY_S = 1.5
_CONSOLE_S = 10
_PAUSE_S = 0.5  # so that each reply is shown under its own sentence
_FIELD = "畑"
_HELP = "日本語で指示してください。/resume 解除、/approve 承認、/deny 却下、/quit 終了"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser, SHIPPED / "demo.yaml")
    up.add_shared_arguments(parser)
    parser.add_argument("--speedup", type=float, default=3, metavar="N", help="simulated seconds a second (default: 3)")
    parser.add_argument("--no-script", action="store_true", help="leave the vehicle on the ground for you")
    parser.add_argument("--stay", action="store_true", help="keep running afterwards, even with no terminal")
    parser.set_defaults(console=0, console_host=None, network=False, only=None, system_id=None, timeout=60)


def run(arguments: argparse.Namespace) -> int:
    with ExitStack() as stack:
        arguments.state_dir = arguments.state_dir or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        supervisor = stack.enter_context(up.supervising(arguments))
        graph.enter_ros(network=False)
        from nllm_ros.nodes.client import ClientNode

        client = stack.enter_context(closing(ClientNode(arguments.namespace, arguments.timeout)))
        client.poll(lambda: client.vehicle, _DISCOVERY_S)
        _require_bridges(client, at_most=0)
        _start(supervisor, arguments, stack.enter_context(_leased_address()))
        demo = _Demo(client, supervisor)
        demo.wait_until_ready()
        flown = arguments.no_script or demo.fly_script(_area_to_survey(options.config_from(arguments)))
        if sys.stdin.isatty():
            demo.converse()
        elif arguments.stay:
            client.poll(lambda: False, float("inf"))
    return 0 if flown else 1


def _area_to_survey(config: Config) -> str | None:
    """Only the shipped field is known to be short work."""
    return _FIELD if config.site == load_config(SHIPPED / "demo.yaml").site and config.camera else None


@contextmanager
def _leased_address() -> Iterator[str]:
    """A UDP port that stays ours while the bridge starts or restarts. pymavlink binds it with SO_REUSEADDR too."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as placeholder:
        placeholder.bind(("127.0.0.1", 0))
        placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # only now, or it might be given one in use
        placeholder.connect(placeholder.getsockname())  # so that it takes none of the bridge's packets
        yield f"127.0.0.1:{placeholder.getsockname()[1]}"


def _start(supervisor: Supervisor, arguments: argparse.Namespace, address: str) -> None:
    arguments.vehicle = f"udpin:{address}"
    sim = ["sim", "--connect", f"udpout:{address}", "--speedup", str(arguments.speedup)]
    sim += ["--config", str(arguments.config)]
    supervisor.start("stand-in", [sys.executable, "-m", "nllm_ros", *sim], respawn=False)
    up.start_nodes(supervisor, arguments, "error")


class _Demo:
    def __init__(self, client: "ClientNode", supervisor: Supervisor) -> None:
        self.client, self._supervisor = client, supervisor
        client.while_waiting = self._attend

    def wait_until_ready(self) -> None:
        client = self.client
        client.wait(lambda: client.vehicle and client.vehicle.home, "the stand-in was not heard")
        client.wait(client.commander_is_listening, "the commander did not start")
        console = ("console", client.namespace)
        client.poll(lambda: console in client.node.get_node_names_and_namespaces(), _CONSOLE_S)
        client.poll(lambda: False, _PAUSE_S)  # so that its link is printed before the first sentence

    def fly_script(self, area: str | None) -> bool:
        as_planned = all(
            self._say(text).verdict == verdict
            for text, verdict in (
                ("離陸して高度10メートルまで上昇して", "approved"),
                ("北へ20メートル進んでください", "approved"),
                ("バッテリーは？", "approved"),
                ("高度500メートルまで上昇して", "refused"),
                ("着陸しないで", "refused"),
            )
        )
        as_planned = as_planned and self._stop_in_motion() and (area is None or self._survey(area))
        as_planned = as_planned and self._say("帰還して").verdict == "approved"
        landed = self.client.vehicle and self.client.vehicle.pose and not self.client.vehicle.pose.airborne
        print("\nデモ飛行を終えました。" if as_planned and landed else "\n台本どおりには飛べませんでした。", flush=True)
        return bool(as_planned and landed)

    def converse(self) -> None:
        print(_HELP, flush=True)
        while True:
            self.client.poll(lambda: select.select([sys.stdin], [], [], 0)[0], float("inf"))
            typed = os.read(sys.stdin.fileno(), 1 << 16)
            line = typed.decode(errors="replace").strip()
            if not typed or line == "/quit":
                return
            try:
                self._obey(line)
            except UserError as error:
                print(f"nllm-ros: {error}", file=sys.stderr)

    def _obey(self, line: str) -> None:
        if line == "/resume":
            self.client.call("resume")
        elif line in ("/approve", "/deny"):
            held = [decision.id for decision in self.client.decisions if decision.verdict == "held"]
            self.client.approve(Approval(v=1, id=held[-1] if held else "none", approve=line == "/approve", by="demo"))
        elif line.startswith("/"):
            print(_HELP, flush=True)
        elif line:
            self.client.say(line)

    def _stop_in_motion(self) -> bool:
        client = self.client
        if self._say("東へ80メートル進んで", wait=False).verdict != "approved":
            return False
        client.wait(lambda: client.vehicle and client.vehicle.ground_speed_mps > 3, "the vehicle did not move")
        self._say("緊急停止")
        client.wait(lambda: client.vehicle and client.vehicle.latched and not client.vehicle.moving, "it did not stop")
        refused = self._say("北へ5メートル進んで").verdict == "refused"
        print("\n$ nllm-ros resume", flush=True)
        resumed, _ = client.call("resume")
        client.poll(lambda: False, _PAUSE_S)
        return refused and resumed

    def _survey(self, area: str) -> bool:
        if not self._say(f"{area}を高度30mで測量して").read_back or self._say("はい").verdict != "approved":
            return False
        self._say("どこまで終わった？")
        return bool(self.client.vehicle and self.client.vehicle.jobs[-1].is_finished)

    def _say(self, text: str, *, wait: bool = True) -> Decision:
        print(f"\n> {text}", flush=True)
        decision = self.client.ask(text)
        if wait and decision.has_steps:
            self.client.ending_of(decision.id, _FLIGHT_S)
        self.client.poll(lambda: False, _PAUSE_S)
        return decision

    def _attend(self) -> None:
        self._supervisor.tend()
        while self.client.replies:
            print(f"  {self.client.replies.popleft()}", flush=True)
        _require_bridges(self.client, at_most=1)


def _require_bridges(client: "ClientNode", at_most: int) -> None:
    """Our script must never reach a real vehicle."""
    if client.node.count_publishers(f"{client.namespace}/vehicle") > at_most:
        raise UserError(
            f"another bridge, perhaps a real vehicle's, is in {client.namespace}; give the demo a --namespace"
        )
