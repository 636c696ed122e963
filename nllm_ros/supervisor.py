"""Starts our nodes as separate processes, starts again any that dies, and leaves none behind."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_RESPAWN_S = 1.0
_GRACE_S = 6.0
_USER_ERROR = 2
_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl


class StartFailed(Exception):
    """A node would not start, and has already said why."""


@dataclass
class _Child:
    name: str
    command: Sequence[str]
    respawn: bool
    environment: Mapping[str, str] | None
    process: subprocess.Popen[bytes]
    first_life: bool = True
    died_at: float | None = None


def node_command(node: str, namespace: str, parameters: Mapping[str, object], log_level: str = "info") -> list[str]:
    """ROS reads each value as YAML, of which JSON is a part."""
    command = [sys.executable, "-m", f"nllm_ros.nodes.{node}", "--ros-args", "--log-level", log_level]
    for name, value in parameters.items():
        if value is not None:
            command += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False, default=str)}"]
    return [*command, "-r", f"__ns:={namespace}"]


class Supervisor:
    """Use it from the main thread, whose end the children watch for."""

    def __init__(self) -> None:
        self._children: list[_Child] = []

    def start(
        self, name: str, command: Sequence[str], *, respawn: bool = True, variables: Mapping[str, str] | None = None
    ) -> None:
        """``variables`` are added to the environment of each of its lives."""
        environment = {**os.environ, **variables} if variables else None
        self._children.append(_Child(name, command, respawn, environment, _spawn(command, environment)))

    def tend(self) -> None:
        for child in self._children:
            status = child.process.poll()
            if status is None:
                continue
            if child.died_at is None:
                if status == _USER_ERROR and child.first_life:
                    raise StartFailed(child.name)
                child.died_at = time.monotonic()
                again = "; starting it again" if child.respawn else ""
                print(f"nllm-ros: the {child.name} ended with status {status}{again}", file=sys.stderr)
            if child.respawn and time.monotonic() - child.died_at >= _RESPAWN_S:
                child.process, child.first_life, child.died_at = _spawn(child.command, child.environment), False, None

    def close(self) -> None:
        """Last started, first stopped: so a recorder or a simulator outlives the nodes."""
        for process in (child.process for child in reversed(self._children)):
            process.terminate()
            process.send_signal(signal.SIGCONT)
            try:
                process.wait(_GRACE_S)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _spawn(command: Sequence[str], environment: Mapping[str, str] | None) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, preexec_fn=_end_with_parent)


def _end_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
