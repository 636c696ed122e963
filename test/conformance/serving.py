"""A stand-in on a thread of the test, behind UDP or a serial port, for programs that open a URL."""

import contextlib
import os
import threading
import tty

from support.claims import free_port

from nllm_ros.sim.udp import Port, serve


class Wire:
    """A pseudo-terminal. `url` names its far end, as /dev/ttyUSB0,921600 would a real one."""

    def __init__(self):
        self._near, far = os.openpty()
        tty.setraw(far)
        self.url = f"{os.ttyname(far)},921600"
        os.close(far)
        os.set_blocking(self._near, False)
        self._pacing = threading.Event()

    def fileno(self):
        return self._near

    def read(self):
        try:
            return [os.read(self._near, 4096)]
        except OSError:  # while the far end is closed, select says "readable" at once
            self._pacing.wait(0.01)
            return []

    def write(self, packet):
        with contextlib.suppress(OSError):
            os.write(self._near, packet)

    def close(self):
        os.close(self._near)


@contextlib.contextmanager
def served(stand_in, *, serial=False, speedup=5):
    """Yield the URL to open."""
    address, done = f"127.0.0.1:{free_port()}", threading.Event()
    with contextlib.closing(Wire() if serial else Port(f"udpout:{address}")) as port:
        thread = threading.Thread(target=serve, args=(stand_in, [port], speedup, lambda: not done.is_set()))
        thread.start()
        try:
            yield port.url if serial else f"udpin:{address}"
        finally:
            done.set()
            thread.join()
