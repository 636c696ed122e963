"""The stand-in's shell: real sockets and the real clock round the core."""

import contextlib
import select
import socket
import time
from collections.abc import Callable, Sequence

from nllm_ros.sim.stand_in import StandIn

_POLL_S = 0.01
_LONGEST_CATCH_UP_S = 1.0


class Port:
    """`udpout:HOST:PORT` sends there. `udpin:HOST:PORT` listens, and answers whoever last spoke."""

    def __init__(self, url: str) -> None:
        scheme, _, address = url.partition(":")
        host, _, port = address.rpartition(":")
        if scheme not in ("udpout", "udpin") or not host or not port.isdecimal():
            raise ValueError(f"cannot read {url!r}; write udpout:HOST:PORT or udpin:HOST:PORT")
        if not 0 < int(port) < 65536:
            raise ValueError(f"{url}: a port is from 1 to 65535")
        self._listens = scheme == "udpin"
        self._peer: tuple[str, int] | None = None
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            end = (socket.gethostbyname(host), int(port))
            if self._listens:
                self._socket.bind(end)
            else:
                self._peer = end
                # A stand-in that talks to this machine must not take commands from others.
                self._socket.bind((end[0] if end[0].startswith("127.") else "", 0))
        except OSError as error:
            self._socket.close()
            raise OSError(f"cannot open {url}: {error.strerror}") from error
        self._socket.setblocking(False)

    def fileno(self) -> int:
        return self._socket.fileno()

    def read(self) -> list[bytes]:
        packets = []
        with contextlib.suppress(BlockingIOError, ConnectionError):
            for _ in range(256):
                packet, sender = self._socket.recvfrom(65535)
                packets.append(packet)
                if self._listens:
                    self._peer = sender
        return packets

    def write(self, packet: bytes) -> None:
        if self._peer is not None:
            with contextlib.suppress(OSError):  # a radio does not know that nobody listens
                self._socket.sendto(packet, self._peer)

    def close(self) -> None:
        self._socket.close()


def serve(stand_in: StandIn, ports: Sequence[Port], speedup: float, keep_going: Callable[[], bool]) -> None:
    """Run until `keep_going` says no. It is asked every few milliseconds, and may inject faults."""
    simulated_s, last_s = stand_in.now_s, time.monotonic()
    while keep_going():
        readable, _, _ = select.select(ports, [], [], _POLL_S)
        now_s = time.monotonic()
        # On a starved machine simulated time slips, as in PX4's lockstep, and does not leap.
        simulated_s += min((now_s - last_s) * speedup, _LONGEST_CATCH_UP_S)
        last_s = now_s
        stand_in.tell_time(time.time())
        for port in readable:
            for packet in port.read():
                stand_in.receive(packet)
        for packet in stand_in.advance(simulated_s):
            for port in ports:
                port.write(packet)
