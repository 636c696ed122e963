"""Where packets are timed. The kernel stamps each as it is sent, so how soon we read it does not matter."""

import contextlib
import socket
import struct
from collections.abc import Iterator
from typing import Any

from pymavlink.dialects.v20 import common as mavlink

_SO_TIMESTAMPNS = 35
_TIMESPEC = struct.Struct("ll")


class StampedPort:
    def __init__(self) -> None:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMPNS, 1)
        self._socket.bind(("127.0.0.1", 0))
        self._socket.setblocking(False)
        self.number: int = self._socket.getsockname()[1]
        self._peer: Any = None

    def read(self) -> Iterator[tuple[bytes, int]]:
        """Each waiting packet, with its time on the clock of ``time.time_ns``."""
        with contextlib.suppress(BlockingIOError):
            while True:
                packet, notes, _, self._peer = self._socket.recvmsg(65535, socket.CMSG_SPACE(_TIMESPEC.size))
                seconds, nanoseconds = _TIMESPEC.unpack(notes[0][2])
                yield packet, seconds * 10**9 + nanoseconds

    def answer(self, packet: bytes) -> None:
        if self._peer:
            self._socket.sendto(packet, self._peer)

    def close(self) -> None:
        self._socket.close()


class Tap:
    """Stands between the bridge and the stand-in, and notes when the bridge sent each pause and each target."""

    def __init__(self) -> None:
        self.bridge, self.vehicle = StampedPort(), StampedPort()
        self.pauses_ns: list[int] = []
        self.targets_ns: list[int] = []
        self._parser = mavlink.MAVLink(None)

    def forward(self) -> None:
        for packet, sent_ns in self.bridge.read():
            self.vehicle.answer(packet)
            for message in self._parser.parse_buffer(packet) or ():
                if getattr(message, "command", None) == mavlink.MAV_CMD_DO_REPOSITION:
                    (self.pauses_ns if message.param1 < 0 else self.targets_ns).append(sent_ns)  # a pause has no speed
        for packet, _ in self.vehicle.read():
            self.bridge.answer(packet)

    def close(self) -> None:
        self.bridge.close()
        self.vehicle.close()
