"""Runs the server on a thread and an event loop of its own, beside whatever spins the node."""

import asyncio
import threading
import time
from collections.abc import Coroutine

from aiohttp import web

from nllm_ros.console.board import Heard
from nllm_ros.console.server import Server
from nllm_ros.domain.errors import UserError


class ServerThread:
    def __init__(self, server: Server, host: str, port: int) -> None:
        self._server = server
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="console", daemon=True)
        self._thread.start()
        # No access log: the page's address holds the token.
        self._runner = web.AppRunner(server.application(), access_log=None, shutdown_timeout=1)
        self._wait_for(self._runner.setup())
        try:
            self._wait_for(web.TCPSite(self._runner, host, port).start())
        except (OSError, OverflowError, UnicodeError) as error:
            self.close()
            raise UserError(f"the console cannot listen on {host} port {port}: {error}") from None
        self.port: int = self._runner.addresses[0][1]

    def hear(self, message: Heard) -> None:
        self._loop.call_soon_threadsafe(self._server.hear, message, time.monotonic())

    def close(self) -> None:
        self._wait_for(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait_for(self, work: Coroutine[None, None, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()
