"""A MAVLink camera whose pictures are Gazebo's. PX4's Gazebo models have a lens, and nothing that answers for it.

Frames are fetched with the ``gz`` command, since not every build of Gazebo has its Python bindings.
"""

import base64
import itertools
import json
import re
import select
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PIL import Image

from nllm_ros.sim.camera import Camera
from nllm_ros.sim.udp import Port
from nllm_ros.sim.wire import AUTOPILOT, CAMERA, Command, Ear, Voice

_COLOUR_CAMERA = re.compile(r"^/world/\S+/sensor/\S+/image$", re.MULTILINE)
_GZ_S = 30.0
_POLL_S = 0.05
_BEAT_S = 1.0


def find_topic() -> str | None:
    found = _COLOUR_CAMERA.search(_gz("topic", "--list"))
    return found[0] if found else None


def next_frame(topic: str) -> Image.Image:
    """Never one from before it was asked for."""
    try:
        frame = json.loads(_gz("topic", "--echo", "--json-output", "--num", "1", "--topic", topic).partition("\n")[0])
        return Image.frombytes("RGB", (frame["width"], frame["height"]), base64.b64decode(frame["data"]))
    except (KeyError, ValueError) as error:
        raise OSError(f"{topic} gave no colour frame: {error}") from None


def save_frame(topic: str, path: Path) -> None:
    picture = next_frame(topic)
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, quality=92)


class GazeboCamera(Camera):
    """A recording is a folder of frames, as many as could be fetched."""

    def __init__(self, voice: Voice, topic: str, folder: Path, say: Callable[[str], None]) -> None:
        began_s = time.monotonic()
        super().__init__(voice, lambda: round((time.monotonic() - began_s) * 1000) % 2**32)
        self._topic, self._folder, self._say = topic, folder, say
        self._fetcher = ThreadPoolExecutor(1)
        self._exposures: list[tuple[int, Path, Future[None]]] = []
        self._film: Path | None = None
        self._frame: Future[None] | None = None

    def expose(self, index: int) -> None:
        path = self._unused(self._folder, "IMG_{:04}.jpg")
        self._exposures.append((index, path, self._fetcher.submit(save_frame, self._topic, path)))

    def tend(self) -> None:
        while self._exposures and self._exposures[0][2].done():
            index, path, fetch = self._exposures.pop(0)
            error = fetch.exception()
            self._say(f"no picture: {error}" if error else f"saved {path}")
            self.report_capture(index, None if error else str(path))
        self._film = (self._film or self._unused(self._folder, "VID_{:04}")) if self.recording else None
        if self._film and (self._frame is None or self._frame.done()):
            self._frame = self._fetcher.submit(save_frame, self._topic, self._unused(self._film, "{:06}.jpg"))

    def close(self) -> None:
        self._fetcher.shutdown(cancel_futures=True)

    def _unused(self, folder: Path, pattern: str) -> Path:
        taken = {*folder.glob("*"), *(path for _, path, _ in self._exposures)}
        return next(path for n in itertools.count(1) if (path := folder / pattern.format(n)) not in taken)


def serve(port: Port, folder: Path, say: Callable[[str], None], keep_going: Callable[[], bool]) -> None:
    """Returns at once if the vehicle has no lens, so that PX4 has no camera, as is true."""
    outbox: list[bytes] = []
    ear, system, beat_s = Ear(), None, 0.0
    while system is None:  # PX4 speaks only after it has put its model into the world
        if not keep_going():
            return
        select.select([port], [], [], _POLL_S)
        heard = (message for packet in port.read() for message in ear.hear(packet))
        system = next((message.get_srcSystem() for message in heard if message.get_srcComponent() == AUTOPILOT), None)
    if (topic := find_topic()) is None:
        say("this model has no camera; gz_x500_gimbal has one")
        return
    try:
        next_frame(topic)  # the first halts the simulation for seconds, which in flight would be a lost link
    except OSError as error:
        say(f"no picture: {error}")
    camera = GazeboCamera(Voice(system, CAMERA, outbox), topic, folder, say)
    say(f"pictures from {topic} go to {folder}")
    while keep_going():
        select.select([port], [], [], _POLL_S)
        for message in (message for packet in port.read() for message in ear.hear(packet)):
            if message.get_type() in ("COMMAND_LONG", "COMMAND_INT") and message.target_component in (0, CAMERA):
                camera.obey(Command.read(message))
        camera.tend()
        if time.monotonic() - beat_s >= _BEAT_S:
            beat_s = time.monotonic()
            camera.beat()
        while outbox:
            port.write(outbox.pop(0))
    camera.close()


def _gz(*words: str) -> str:
    try:
        return subprocess.run(["gz", *words], capture_output=True, text=True, timeout=_GZ_S, check=True).stdout
    except subprocess.SubprocessError as error:
        raise OSError(str(error)) from None
