"""The stand-in's camera on PX4 SITL's camera link, so that orders and reports pass through PX4's own forwarding."""

import select
import threading
import time

from nllm_ros.sim.camera import Camera
from nllm_ros.sim.udp import Port
from nllm_ros.sim.wire import CAMERA, Command, Ear, Voice

_LINK = "udpin:127.0.0.1:14030"
_BEAT_S = 0.1  # about a second of a fast simulator's


class SitlCamera:
    """Raises OSError if another camera has the link."""

    def __init__(self):
        self._port, self._open = Port(_LINK), True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        self._open = False
        self._thread.join()
        self._port.close()

    def _serve(self):
        outbox, ear, began_s, beat_s = [], Ear(), time.monotonic(), 0
        camera = Camera(Voice(1, CAMERA, outbox), lambda: round((time.monotonic() - began_s) * 1000))
        while self._open:
            select.select([self._port], [], [], _BEAT_S)
            for message in (message for packet in self._port.read() for message in ear.hear(packet)):
                if message.get_type() == "COMMAND_LONG" and message.target_component == CAMERA:
                    camera.obey(Command.read(message))
            if time.monotonic() - beat_s >= _BEAT_S:
                beat_s = time.monotonic()
                camera.beat()
            while outbox:
                self._port.write(outbox.pop(0))
