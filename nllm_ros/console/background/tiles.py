"""Web Mercator tiles, from MBTiles or from a folder. Rows are counted from the north, except inside MBTiles."""

import heapq
import html
import io
import math
import re
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import numpy.typing as npt
from PIL import Image

from nllm_ros.console.background.faults import Cause, Unusable
from nllm_ros.console.background.stretch import stretched
from nllm_ros.console.background.view import View
from nllm_ros.domain.vehicle import Anchor

MOST_TILES = 1024
"""Of one zoom in one view, from its middle outwards. Only a set that lacks coarser zooms comes near it."""
_ZOOMS = range(26)
_TILE_PX = 256
_LARGEST_TILE_PX = 1024
_MOST_TILE_BYTES = 4 << 20
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_VECTORS = (".pbf", ".mvt")
_VECTOR_OPENINGS = (b"\x1f\x8b", b"\x1a")  # gzip, or a bare layer


class Tiles(ABC):
    credit = ""
    zooms: list[int]

    @abstractmethod
    def _within(self, zoom: int, xs: range, ys: range) -> Iterator[tuple[int, int]]: ...

    @abstractmethod
    def _read(self, zoom: int, x: int, y: int) -> bytes:
        """At most one byte more than a tile may have."""

    def paint(self, view: View, anchor: Anchor) -> Image.Image:
        """From the coarsest zoom that is sharp enough. Coarser ones fill its gaps."""
        lats, lons = np.radians(view.corners_from(anchor)).T
        corners = np.column_stack((np.unwrap(lons), -np.arcsinh(np.tan(lats)))) / math.tau + 0.5
        world_px = view.height / max(math.dist(corners[0], corners[1]), 1e-12)
        sharp = next((zoom for zoom in self.zooms if _TILE_PX << zoom >= 0.8 * world_px), self.zooms[-1])
        picture = Image.new("RGBA", view.size)
        for zoom in (zoom for zoom in reversed(self.zooms) if zoom <= sharp):
            tile_px = min(_TILE_PX, math.ceil(1.5 * world_px / 2**zoom))
            if layer := self._layer(zoom, corners * 2**zoom, tile_px, view):
                picture = Image.alpha_composite(layer, picture)
                if picture.getchannel("A").getextrema()[0] == 255:
                    break
        return picture

    def _layer(self, zoom: int, corners: npt.NDArray[np.float64], tile_px: int, view: View) -> Image.Image | None:
        xs, ys = (range(math.floor(axis.min()), math.floor(axis.max()) + 1) for axis in corners.T)
        middle = corners.mean(axis=0).tolist()
        found = heapq.nsmallest(MOST_TILES, self._within(zoom, xs, ys), key=lambda tile: math.dist(tile, middle))
        if not found:
            return None
        (left, top), (right, bottom) = np.min(found, axis=0).tolist(), np.max(found, axis=0).tolist()
        mosaic = Image.new("RGBA", ((right - left + 1) * tile_px, (bottom - top + 1) * tile_px))
        for x, y in found:
            tile = _decoded(self._read(zoom, x, y)).resize((tile_px, tile_px), Image.Resampling.BOX)
            mosaic.paste(tile, ((x - left) * tile_px, (y - top) * tile_px))
        return stretched(mosaic, (corners - (left, top)) * tile_px, view.size)

    def _try_one(self) -> None:
        if not self.zooms:
            raise Unusable(Cause.NO_TILES)
        every = range(2 ** self.zooms[0])
        if first := next(self._within(self.zooms[0], every, every), None):
            _decoded(self._read(self.zooms[0], *first))


class MbTiles(Tiles):
    def __init__(self, path: Path) -> None:
        self._file = sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)
        tables = {name.lower() for (name,) in self._file.execute("SELECT name FROM sqlite_master")}
        if "tiles" not in tables:
            raise Unusable(Cause.UNKNOWN_KIND)
        about = dict(self._file.execute("SELECT name, value FROM metadata")) if "metadata" in tables else {}
        if f".{about.get('format')}".lower() in _VECTORS:
            raise Unusable(Cause.VECTOR)
        self._from_north = about.get("scheme") == "xyz"
        self.credit = html.unescape(re.sub("<[^<>]*>", "", str(about.get("attribution") or ""))).strip()
        has = "SELECT 1 FROM tiles WHERE zoom_level = ? LIMIT 1"
        self.zooms = [zoom for zoom in _ZOOMS if self._file.execute(has, (zoom,)).fetchone()]
        self._try_one()

    def _within(self, zoom: int, xs: range, ys: range) -> Iterator[tuple[int, int]]:
        rows = sorted((self._flipped(zoom, ys[0]), self._flipped(zoom, ys[-1])))
        found = self._file.execute(
            "SELECT tile_column, tile_row FROM tiles"
            " WHERE zoom_level = ? AND tile_column BETWEEN ? AND ? AND tile_row BETWEEN ? AND ?",
            (zoom, xs[0], xs[-1], *rows),
        )
        return ((x, self._flipped(zoom, row)) for x, row in found)

    def _read(self, zoom: int, x: int, y: int) -> bytes:
        (data,) = self._file.execute(
            "SELECT substr(CAST(tile_data AS BLOB), 1, ?) FROM tiles"
            " WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?",
            (_MOST_TILE_BYTES + 1, zoom, x, self._flipped(zoom, y)),
        ).fetchone()
        return data or b""

    def _flipped(self, zoom: int, row: int) -> int:
        return row if self._from_north else (1 << zoom) - 1 - row


class TileFolder(Tiles):
    """Paths are made of numbers alone, and a link that leads out of the folder is no tile."""

    def __init__(self, path: Path) -> None:
        self._root = path.resolve()
        self.zooms = [zoom for zoom in _ZOOMS if (self._root / str(zoom)).is_dir()]
        samples = (next(self._root.glob(f"{zoom}/*/[0-9]*.*"), None) for zoom in self.zooms)
        suffixes = {sample.suffix.lower() for sample in samples if sample}
        if suffixes.isdisjoint(_PICTURES):
            raise Unusable(Cause.NO_TILES if suffixes.isdisjoint(_VECTORS) else Cause.VECTOR)
        self._try_one()

    def _within(self, zoom: int, xs: range, ys: range) -> Iterator[tuple[int, int]]:
        for x in _numbered(self._root / str(zoom), xs):
            yield from ((x, y) for y in _numbered(self._root / str(zoom) / str(x), ys) if self._path(zoom, x, y))

    def _read(self, zoom: int, x: int, y: int) -> bytes:
        if (path := self._path(zoom, x, y)) is None:
            raise Unusable(Cause.UNREADABLE)
        with path.open("rb") as file:
            return file.read(_MOST_TILE_BYTES + 1)

    def _path(self, zoom: int, x: int, y: int) -> Path | None:
        paths = (self._root / f"{zoom}/{x}/{y}{case}" for suffix in _PICTURES for case in (suffix, suffix.upper()))
        return next((path for path in paths if path.is_file() and path.resolve().is_relative_to(self._root)), None)


def _numbered(folder: Path, wanted: range) -> set[int]:
    stems = (path.stem for path in folder.glob("[0-9]*"))
    return {int(stem) for stem in stems if stem.isdecimal() and int(stem) in wanted}


def _decoded(data: bytes) -> Image.Image:
    if len(data) > _MOST_TILE_BYTES:
        raise Unusable(Cause.LARGE_TILE)
    if data.startswith(_VECTOR_OPENINGS):
        raise Unusable(Cause.VECTOR)
    try:
        tile = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    except Image.DecompressionBombError:
        raise Unusable(Cause.LARGE_TILE) from None
    if max(tile.size) > _LARGEST_TILE_PX:
        raise Unusable(Cause.LARGE_TILE)
    return tile.convert("RGBA")
