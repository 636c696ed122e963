"""The connection to the vehicle: bytes over any pymavlink URL, opened again whenever it breaks.

Nothing here blocks.
"""

import re
import select
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from pymavlink import mavutil

from nllm_ros.domain.errors import UserError

_NETWORK = re.compile(r"(?:(?:udp|udpin|udpout|udpbcast|tcp|tcpin|mcast|wsserver):)?[A-Za-z0-9_.-]*:([0-9]{1,5})")
_OTHER_SCHEMES = re.compile(r"(?:uds|unix|ws|wss):.+|mcast:[0-9]*")
_SERIAL = re.compile(r"(\.{0,2}/[^,]+)(?:,[1-9][0-9]{2,7})?")
_REOPEN_S = 1.0
_CHUNK = 65536
_MOST_READS = 2000  # in one call, so that a flood cannot starve the executor


def check_url(url: str) -> None:
    network, serial = _NETWORK.fullmatch(url), _SERIAL.fullmatch(url)
    if (network and 0 < int(network[1]) < 65536) or _OTHER_SCHEMES.fullmatch(url):
        return
    # Given a plain file, pymavlink would replay it as a log, or run it.
    if serial and not Path(serial[1]).is_file() and not Path(serial[1]).is_dir():
        return
    examples = "udpin:127.0.0.1:14540, tcp:HOST:5760 or /dev/ttyUSB0,921600"
    raise UserError(f"vehicle: {url!r} is not a MAVLink address; write it like {examples}")


class Connection:
    def __init__(self, url: str) -> None:
        check_url(url)
        self.url = url
        self.fault: str | None = None
        self._port: Any = None
        self._broken = threading.Event()
        self._closed = threading.Event()
        self._in_use = threading.Lock()  # pymavlink's ports are not made for two threads

    def open(self) -> None:
        threading.Thread(target=self._keep_open, name="link", daemon=True).start()

    def write(self, data: bytes) -> None:
        if port := self._port:
            with self._in_use, suppress(OSError):  # the reader notices a broken link
                port.write(data)

    def read(self) -> bytes:
        """Everything that has arrived."""
        port = self._port
        chunks: list[bytes] = []
        try:
            if port is None or (port.fd is not None and not select.select([port.fd], [], [], 0)[0]):
                return b""
            while len(chunks) < _MOST_READS and (chunk := self._receive(port)):
                chunks.append(chunk)
            if not chunks and chunk == b"" and isinstance(port, mavutil.mavtcp | mavutil.mavtcpin):
                raise ConnectionResetError("the other end closed the connection")
        except (OSError, ValueError) as error:
            self.fault, self._port = str(error), None
            self._broken.set()
        return b"".join(chunks)

    def close(self) -> None:
        self._closed.set()
        self._broken.set()

    def _receive(self, port: Any) -> Any:
        with self._in_use:
            return port.recv(_CHUNK)

    def _keep_open(self) -> None:
        """Connecting can take minutes to fail, so it has a thread of its own."""
        while not self._closed.is_set():
            try:
                port = mavutil.mavlink_connection(self.url, retries=1)
            except (OSError, ValueError, ImportError) as error:
                self.fault = str(error)
            else:
                if isinstance(port, mavutil.mavserial):
                    port.port.write_timeout = 0
                self.fault, self._port = None, port
                self._broken.wait()
                self._broken.clear()
                self._port = None
                with suppress(OSError):
                    port.close()
            self._closed.wait(_REOPEN_S)
