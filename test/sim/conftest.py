import socket
import subprocess
import sys

import pytest


@pytest.fixture
def port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def start_sim():
    """Start `nllm-ros sim` with these arguments."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "nllm_ros", "sim", *arguments]
        started.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        assert "stand-in" in started[-1].stdout.readline()
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
