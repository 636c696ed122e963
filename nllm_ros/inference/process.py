"""One run of the model's child process. It knows nothing of deadlines or restarts."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable

from pydantic import ValidationError

from nllm_ros.inference.messages import REPORT, Broken, Report

# numpy would start a pool of threads that nothing uses.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}
_LONGEST_DEATH_S = 5.0


class ChildProcess:
    """Calls ``hear`` from a thread of its own with each report. The last is always ``Broken``."""

    def __init__(self, hear: Callable[["ChildProcess", Report], None]) -> None:
        self._hear = hear
        self._process = subprocess.Popen(
            [sys.executable, "-m", "nllm_ros.inference.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | _ENVIRONMENT,
        )
        self.pid = self._process.pid
        threading.Thread(target=self._read, name="model-reports", daemon=True).start()

    def send(self, data: bytes) -> None:
        """A dead child is not this method's news: the reading thread reports it."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def kill(self) -> None:
        assert self._process.stdin
        self._process.kill()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def wait(self) -> None:
        """For a killed child, which a stuck disk or GPU driver can still hold."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_LONGEST_DEATH_S)

    def _read(self) -> None:
        assert self._process.stdout
        last_words = ""
        with self._process.stdout as pipe:
            for received in pipe:
                try:
                    report = REPORT.validate_json(received)
                except ValidationError:
                    last_words = received.decode(errors="replace").strip()[:300] or last_words
                else:
                    self._hear(self, report)
        self._hear(self, Broken(cause=_obituary(self._process.wait(), last_words)))


def _obituary(status: int, last_words: str) -> str:
    if status == -signal.SIGKILL:
        return "the model's process was killed, perhaps for lack of memory"
    how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return f"the model's process ended ({how})" + (f": {last_words}" if last_words else "")
