"""Paints views of one site. Run as a program, it is the process that ``studio`` keeps."""

import io
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Protocol

from PIL import Image

from nllm_ros.console.background.faults import Cause, Unusable
from nllm_ros.console.background.relief import Relief
from nllm_ros.console.background.tiles import MbTiles, TileFolder
from nllm_ros.console.background.view import Painting, View
from nllm_ros.domain.config import Config
from nllm_ros.domain.config.map import LONGEST_CREDIT, MapConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.elevation import geotiff

_PAPER = "#f7f9f3"
_TRIAL_PX = 256


class Source(Protocol):
    credit: str

    def paint(self, view: View, anchor: Anchor) -> Image.Image:
        """RGBA, and clear where it has nothing."""


class Painter:
    def __init__(self, given: MapConfig | None, terrain: Terrain | None, anchor: Anchor, range_m: float) -> None:
        self._given, self._anchor, self._range_m = given, anchor, range_m
        self._source: Source | None = None
        self._relief = Relief(terrain.seen_from(anchor)) if terrain else None
        self._terrain_credit = f"地形：{terrain.credit}" if terrain and terrain.credit else "地形"

    def paint(self, view: View) -> Painting:
        """A background that fails is named, and tried again for the next view: its card may have been put back."""
        layers: list[tuple[Image.Image, str]] = []
        fault = ""
        if given := self._given:
            try:
                self._source = self._source or open_source(given, self._anchor, self._range_m)
                with _reading():
                    credit = given.credit or self._source.credit[:LONGEST_CREDIT] or Path(given.background).name
                    layers.append((self._source.paint(view, self._anchor), f"背景：{credit}"))
            except Unusable as unusable:
                self._source, fault = None, unusable.cause.japanese
        if self._relief and not (layers and layers[0][0].getchannel("A").getextrema()[0] == 255):
            contours = f"（等高線{self._relief.interval_m(view)}mごと）"
            layers.append((self._relief.paint(view), self._terrain_credit + contours))
        layers = [(layer, credit) for layer, credit in layers if layer.getchannel("A").getbbox()]
        if not layers:
            return Painting(fault=fault)
        picture = Image.new("RGB", view.size, _PAPER)
        for layer, _ in reversed(layers):
            picture.paste(layer, mask=layer)
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=85)
        return Painting(jpeg.getvalue(), tuple(credit for _, credit in layers), fault)


def check_background(config: Config) -> None:
    """For the command line. A running console only says so on its map, and carries on."""
    if config.map:
        try:
            open_source(config.map, config.site.home, config.limits.max_range_m)
        except Unusable as unusable:
            raise UserError(f"map.background: {config.map.background}: {unusable.cause.english}") from None


def open_source(given: MapConfig, anchor: Anchor | None, range_m: float) -> Source:
    with _reading():
        source = _by_content(Path(given.background))
        site = View(north_m=0, east_m=0, pixel_m=2 * max(range_m, 1) / _TRIAL_PX, width=_TRIAL_PX, height=_TRIAL_PX)
        if anchor and not source.paint(site, anchor).getchannel("A").getbbox():
            raise Unusable(Cause.ELSEWHERE)
    return source


def _by_content(path: Path) -> Source:
    if path.is_dir():
        return TileFolder(path)
    if not path.is_file():
        raise Unusable(Cause.UNREADABLE)
    with path.open("rb") as file:
        opening = file.read(16)
    if opening.startswith(b"SQLite format 3"):
        return MbTiles(path)
    if opening.startswith(geotiff.SIGNATURES):
        from nllm_ros.console.background.orthophoto import Orthophoto  # GDAL is large, and few sites need it

        return Orthophoto(path)
    raise Unusable(Cause.PMTILES if opening.startswith(b"PMTiles") else Cause.UNKNOWN_KIND)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, PermissionError):
        raise Unusable(Cause.UNREADABLE) from None
    except (OSError, ValueError, TypeError, SyntaxError, sqlite3.Error):  # Pillow calls a broken PNG a SyntaxError
        raise Unusable(Cause.DAMAGED) from None


def _serve(console: Connection) -> None:
    """Until the console has gone, however it went."""
    os.nice(5)
    with suppress(EOFError, OSError):
        painter = Painter(*console.recv())
        while True:
            console.send(painter.paint(console.recv()))


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
