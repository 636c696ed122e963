"""The stand-in PX4 and our nodes as real processes, on a DDS domain of their own."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing

import yaml

from nllm_ros.config.load import SHIPPED
from nllm_ros.dds import loopback_environment
from nllm_ros.nodes.client import ClientNode
from nllm_ros.supervisor import node_command
from support.claims import claim, free_port

PATIENCE_S = 90
COMMAND = [sys.executable, "-m", "nllm_ros"]


class Domain:
    """A DDS domain that no other test run on this machine holds."""

    def __init__(self):
        self.id, self._claim = claim("domain", range(11, 101))  # `bench` has 101
        os.environ.update(loopback_environment())
        self.environment = {**os.environ, "ROS_DOMAIN_ID": str(self.id)}

    def close(self):
        self._claim.close()


class Stack:
    """``config`` is a path or a dict. With ``vehicle``, a URL, no stand-in is started. Stacks may share a ``domain``."""

    def __init__(
        self,
        folder,
        config=SHIPPED / "demo.yaml",
        *,
        speedup=10,
        sim=(),
        vehicle=None,
        namespace="/nllm",
        domain=None,
        start=("bridge", "commander"),
    ):
        self.folder, self.namespace, self.state_dir = folder, namespace, folder / "state"
        folder.mkdir(parents=True, exist_ok=True)
        if isinstance(config, dict):
            text, config = yaml.safe_dump({"version": 1, **config}, allow_unicode=True), folder / "site.yaml"
            config.write_text(text, encoding="utf-8")
        self.config, self.processes = config, {}
        self._exit = ExitStack()
        self.domain = domain or self._exit.enter_context(closing(Domain()))
        self.environment = self.domain.environment
        self._sim = None
        if vehicle is None:
            address = f"127.0.0.1:{free_port()}"
            vehicle = f"udpin:{address}"
            self._sim = [*COMMAND, "sim", "--connect", f"udpout:{address}", "--speedup", str(speedup), "--stdin", *sim]
        self.vehicle_url, self._first = vehicle, start

    def __enter__(self):
        with self._exit as stack:
            stack.callback(self._end_all)
            if self._sim:
                self.spawn("sim", self._sim)
            for node in self._first:
                self.start(node)
            self.client = stack.enter_context(closing(ClientNode(self.namespace, PATIENCE_S, self.domain.id)))
            if "bridge" in self._first:
                self.until(
                    lambda: (v := self.vehicle) and v.start and v.home and v.autopilot.low_battery_action is not None
                )
            if "commander" in self._first:
                self.until(self.client.commander_is_listening)
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *failure):
        self._exit.close()
        if failure[0]:
            for name in self.processes:
                print(f"--- {name}\n{self.output(name)[-3000:]}")

    @property
    def vehicle(self):
        return self.client.vehicle

    def start(self, node, **parameters):
        """Start a node module, or start it again."""
        usual = {
            "bridge": {"vehicle": self.vehicle_url, "state_dir": self.state_dir},
            "commander": {"proposer": "phrases", "state_dir": self.state_dir},
            "console": {"state_dir": self.state_dir},
        }
        self.spawn(
            node, node_command(node, self.namespace, {"config": self.config, **usual.get(node, {}), **parameters})
        )

    def spawn(self, name, command):
        with (self.folder / f"{name}.log").open("ab") as log:
            self.processes[name] = subprocess.Popen(
                command, env=self.environment, stdin=subprocess.PIPE, stdout=log, stderr=log
            )

    def output(self, name):
        return (self.folder / f"{name}.log").read_text(encoding="utf-8", errors="replace")

    def kill(self, name, number=signal.SIGKILL):
        process = self.processes[name]
        process.send_signal(number)
        process.stdin.close()
        return process.wait(PATIENCE_S)

    def signal(self, name, number):
        self.processes[name].send_signal(number)

    def inject(self, fault):
        """A fault as `nllm-ros sim --fault` spells it."""
        self.processes["sim"].stdin.write(fault.encode() + b"\n")
        self.processes["sim"].stdin.flush()

    def until(self, condition, timeout_s=PATIENCE_S):
        return self.client.wait(condition, "the condition was not met", timeout_s)

    def say(self, text):
        return self.client.ask(text)

    def fly(self, text):
        """Say it, and wait until the vehicle has done it."""
        decision = self.say(text)
        assert decision.verdict == "approved", decision
        if decision.has_steps:
            ending = self.client.ending_of(decision.id, 3 * PATIENCE_S)
            assert ending.state == "done", ending
            self.until(lambda: self.vehicle.busy != decision.id)
        return decision

    def run(self, *arguments):
        """A subcommand that talks to the nodes."""
        command = [*COMMAND, *arguments, "--namespace", self.namespace, "--timeout", str(PATIENCE_S)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=3 * PATIENCE_S)

    def _end_all(self):
        for process in self.processes.values():
            process.kill()
            process.stdin.close()
            process.wait()
