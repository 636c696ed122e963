"""Has views painted by another process, so that no map file can hang, exhaust or crash the one that serves the stop."""

import asyncio
import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from nllm_ros.console.background.faults import Cause
from nllm_ros.console.background.view import Painting, View
from nllm_ros.domain.config import Config
from nllm_ros.domain.vehicle import Anchor

PATIENCE_S = 45.0


class _Hired(NamedTuple):
    process: "subprocess.Popen[bytes]"
    line: Connection
    anchor: Anchor


class Studio:
    """The process starts with the first view, and again after it has died."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._hired: _Hired | None = None

    @property
    def has_work(self) -> bool:
        return bool(self._config.map or self._config.site.terrain)

    async def paint(self, view: View, anchor: Anchor) -> Painting:
        return await asyncio.wrap_future(self._queue.submit(self._ask, view, anchor))

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        if hired := self._hired:
            hired.process.kill()
        self._queue.shutdown()
        self._dismiss()

    def _ask(self, view: View, anchor: Anchor) -> Painting:
        with suppress(EOFError, OSError):
            line = self._hired.line if self._hired and self._hired.anchor == anchor else self._hire(anchor)
            line.send(view)
            if line.poll(PATIENCE_S):
                painting: Painting = line.recv()
                return painting
        self._dismiss()
        return Painting(fault=Cause.GAVE_UP.japanese)

    def _hire(self, anchor: Anchor) -> Connection:
        self._dismiss()
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            command = [sys.executable, "-m", "nllm_ros.console.background.painter", str(theirs.fileno())]
            # In a session of its own, so that Ctrl-C reaches only the console.
            process = subprocess.Popen(command, pass_fds=[theirs.fileno()], start_new_session=True)
        self._hired = _Hired(process, ours, anchor)
        terrain = self._config.site.terrain
        ours.send((self._config.map, terrain and terrain.ground, anchor, self._config.limits.max_range_m))
        return ours

    def _dismiss(self) -> None:
        hired, self._hired = self._hired, None
        if hired:
            hired.process.kill()
            hired.process.wait()
            hired.line.close()
