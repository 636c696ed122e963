"""Lets the clients on one machine take turns.

``text`` carries a bare sentence, so two that send the same words at once could not tell their decisions apart.
"""

import errno
import hashlib
import socket
import sys


class Turn:
    """A name in Linux's abstract socket space, which the kernel frees however its holder ends. Nothing connects to it."""

    def __init__(self, subject: str) -> None:
        self._name = f"\0nllm_ros-turn-{hashlib.sha256(subject.encode()).hexdigest()}"
        self._socket = socket.socket(socket.AF_UNIX) if sys.platform == "linux" else None

    def __enter__(self) -> "Turn":
        return self

    def __exit__(self, *_: object) -> None:
        if self._socket:
            self._socket.close()

    def take(self) -> bool:
        try:
            if self._socket:
                self._socket.bind(self._name)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            return False
        return True
