"""The routes that feed the map. Each does its work off the event loop, which must stay free for the stop."""

import asyncio
import base64
import json
import math
from collections.abc import Callable
from datetime import datetime, timezone
from functools import lru_cache, partial
from pathlib import Path

from aiohttp import web

from nllm_ros.console.album import as_drawn
from nllm_ros.console.background.studio import Studio
from nllm_ros.console.background.view import Painting, View
from nllm_ros.console.board import Board, Json, lands
from nllm_ros.console.chart import chart
from nllm_ros.console.recall import recall
from nllm_ros.console.side_view import side_view
from nllm_ros.domain.config import Config
from nllm_ros.domain.vehicle import Anchor, Home, Vehicle

_MALFORMED = {"v": 1, "ok": False, "reply": "リクエストの形式が正しくありません。"}


class Scenery:
    def __init__(self, config: Config, board: Board, state_dir: Path | None) -> None:
        self._config, self._board, self._state_dir = config, board, state_dir
        self._chart_at = lru_cache(maxsize=1)(partial(chart, config))
        self._studio = Studio(config)
        site = config.site
        self._terrain = site.terrain.ground.seen_from(site.home) if site.terrain and site.home else None
        self._recalling: asyncio.Task[None] | None = None

    def join(self, application: web.Application) -> None:
        routes = {"/map": self._map, "/background": self._background, "/captures": self._captures, "/side": self._side}
        application.add_routes(web.get(path, handler) for path, handler in routes.items())
        application.on_startup.append(self._start)
        application.on_shutdown.append(self._end)

    @property
    def anchor(self) -> Anchor | None:
        return self._config.site.home or self._vehicle.anchor

    @property
    def above_ground_m(self) -> float | None:
        """None on the ground, and where the ground is unknown. It is two look-ups, so it may run on the loop."""
        pose, home = self._vehicle.pose, self._vehicle.home
        if not (self._terrain and home and pose and pose.airborne):
            return None
        below_m, take_off_m = self._terrain.elevations_m([(pose.north_m, pose.east_m), (home.north_m, home.east_m)])
        height_m = float(pose.altitude_m + take_off_m - below_m)
        return height_m if math.isfinite(height_m) else None

    @property
    def _vehicle(self) -> Vehicle:
        return self._board.vehicle or Vehicle()

    async def _start(self, _: web.Application) -> None:
        self._recalling = asyncio.create_task(self._recall(self._state_dir)) if self._state_dir else None

    async def _end(self, _: web.Application) -> None:
        if self._recalling:
            self._recalling.cancel()
        await asyncio.to_thread(self._studio.close)

    async def _recall(self, state_dir: Path) -> None:
        recalled = await asyncio.to_thread(recall, state_dir, datetime.now(timezone.utc))
        self._board.work.recall(recalled.approved, recalled.steps)
        for item, is_old in recalled.captures:
            self._board.album.add(item, is_old=is_old)
            await asyncio.sleep(0)

    async def _map(self, _: web.Request) -> web.Response:
        anchor, taught = self.anchor, self._vehicle.taught
        return await _made(
            lambda: self._chart_at(anchor, taught) | {"background": bool(anchor) and self._studio.has_work}
        )

    async def _background(self, request: web.Request) -> web.Response:
        try:
            view = View.model_validate(dict(request.query), strict=False)
        except ValueError:
            return web.json_response(_MALFORMED, status=400)
        anchor = self.anchor
        painting = await self._studio.paint(view, anchor) if anchor and self._studio.has_work else Painting()
        about = {"v": 1, "credits": painting.credits, "fault": painting.fault}
        return await _made(lambda: about | {"jpeg": base64.b64encode(painting.jpeg).decode()})

    async def _captures(self, request: web.Request) -> web.Response:
        try:
            entries = self._board.album.after(int(request.query.get("after", "0")))
        except ValueError:
            return web.json_response(_MALFORMED, status=400)
        reached = entries[-1].serial if entries else self._board.album.latest
        home = self._vehicle.home or Home()
        draw = partial(as_drawn, entries, self._config.camera, self.anchor, self._terrain, (home.north_m, home.east_m))
        return await _made(lambda: {"v": 1, "reached": reached, "captures": draw()})

    async def _side(self, request: web.Request) -> web.Response:
        held, pose = self._board.held(request.query.get("id", "")), self._vehicle.pose
        take_off = pose if pose and not pose.airborne else self._vehicle.home or Home()  # on the ground, the next
        path, is_landing = (held.path, lands(held)) if held else ((), False)
        return await _made(
            partial(side_view, path, self._terrain, (take_off.north_m, take_off.east_m), lands=is_landing)
        )


async def _made(make: Callable[[], Json]) -> web.Response:
    return web.json_response(text=await asyncio.to_thread(lambda: json.dumps(make(), ensure_ascii=False)))
