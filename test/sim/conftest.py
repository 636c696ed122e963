import subprocess
import sys

import pytest
from support.claims import free_port


@pytest.fixture
def port():
    return free_port()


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
