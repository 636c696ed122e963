"""Cuts the square round home out of each raster, and keeps it in pieces so small that each is flat on the site's plane.

The pieces go to a scratch file, so memory does not grow with the range or with the data.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import IO

import numpy as np
from pyproj import CRS, Transformer, network
from pyproj.exceptions import ProjError

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.relief import SIDEWAYS_M
from nllm_ros.domain.terrain import Metres
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.elevation.raster import EQUATOR_RADIUS_M, Heights, Raster, assumed_sigma_m

MOST_CELLS = 1_000_000_000  # read, in the square
MOST_SOURCES = 100
MOST_OVERLAPS = 10
_WINDOW_CELLS = 1024
_PIECE_CELLS = 256
_PIECE_M = 500  # over this, a grid of latitude and longitude bends by about a centimetre
_MOST_POOLED = 64
_SHORE_M = 5  # land beside a sea at 0 m comes down to this somewhere
_OLD_DATUM = (
    "it is in an old datum, such as Tokyo (日本測地系), so the ground may lie 10 m or more from where it is put, "
    f"and only {SIDEWAYS_M:g} m is allowed for; convert it to JGD2011, or raise site.terrain.clearance_m"
)
_FILLING = "heights of exactly 0 m are taken for no data, since no other ground is near that level"
_SEA = "heights of exactly 0 m are taken for the sea; if they stand for no data, run `gdal_edit -a_nodata 0` first"


@dataclass(frozen=True, slots=True, order=True)
class Source:
    """Rasters that are equally good. The finest sorts first."""

    cell_m: float
    sigma_m: float
    kind: str
    is_assumed: bool


@dataclass(frozen=True, slots=True)
class Piece:
    """Cell ``[i, j]`` has its centre at ``first + (i, j) @ steps``, north and east of home.

    A cell that pools several of the raster's keeps the least and the greatest of them.
    """

    first: Metres
    steps: Metres
    lows: Heights
    highs: Heights


@dataclass(slots=True)
class _Kept:
    places: list[tuple[Metres, Metres, int]] = field(default_factory=list)  # with the offset in the scratch file
    credits: dict[str, None] = field(default_factory=dict)
    squares: float = 0
    has_bare_zeros: bool = False  # in a raster with no mark for no data
    has_shore: bool = False
    has_old_datum: bool = False
    is_filled: bool = False


class Cuttings:
    def __init__(
        self, home: Anchor, reach_m: float, finest_m: float, sigma_m: float | None, scratch: IO[bytes]
    ) -> None:
        """Cells are pooled up to ``finest_m``. ``sigma_m`` outranks what a raster states."""
        self._home, self._reach_m, self._finest_m, self._sigma_m = home, reach_m, finest_m, sigma_m
        self._scratch, self._cells, self.covers_home = scratch, 0, False
        self._kept: dict[Source, _Kept] = defaultdict(_Kept)
        self._bounds = np.array([[math.inf] * 2, [-math.inf] * 2])

    @property
    def sources(self) -> list[Source]:
        return sorted(source for source, kept in self._kept.items() if kept.places)

    @property
    def bounds(self) -> str:
        """Of every raster that was offered."""
        (west, south), (east, north) = self._bounds
        return f"latitude {south:.6f} to {north:.6f}, longitude {west:.6f} to {east:.6f}"

    def credits(self, source: Source) -> list[str]:
        return list(self._kept[source].credits)

    def notes(self, source: Source) -> list[str]:
        kept = self._kept[source]
        return [_OLD_DATUM] * kept.has_old_datum + [_FILLING if kept.is_filled else _SEA] * kept.has_bare_zeros

    def forget_filling(self) -> None:
        """Zeros that no ground comes down to are not the sea, and may hide a hill."""
        for kept in self._kept.values():
            kept.is_filled = kept.has_bare_zeros and not kept.has_shore

    def pieces(self, source: Source) -> Iterator[Piece]:
        kept = self._kept[source]
        for first, steps, offset in kept.places:
            self._scratch.seek(offset)
            values = np.load(self._scratch)
            if kept.is_filled:
                values[:, (values == 0).any(axis=0)] = np.nan
            yield Piece(first, steps, values[0], values[-1])

    def take(self, raster: Raster) -> None:
        frame = _Frame(raster, self._home)
        seen = np.vstack((frame.corners_deg(), *self._bounds[np.isfinite(self._bounds).all(axis=1)]))
        self._bounds = np.array([seen.min(axis=0), seen.max(axis=0)])
        if (window := frame.window(self._reach_m)) is None:
            return
        home = frame.cells(np.zeros((1, 2)))[0]
        self.covers_home |= bool(((home >= 0) & (home <= raster.shape)).all())
        sides_m = np.hypot(*frame.flat(home)[1].T)
        cell_m, size = float(sides_m.max()), window[1] - window[0]
        kept = self._kept[self._source(raster, cell_m)]
        kept.credits[raster.credit] = None
        kept.has_old_datum |= _is_old_datum(raster.crs)
        kept.squares += min(1, (size * sides_m).prod() / (2 * self._reach_m) ** 2)
        self._cells += int(size.prod())
        if self._cells > MOST_CELLS:
            raise UserError(f"more than {MOST_CELLS:,} cells lie in range; export it with larger cells")
        if kept.squares > MOST_OVERLAPS or len(self._kept) > MOST_SOURCES:
            raise UserError("the same ground is given over and over; give each file once")
        pool = int(np.clip(self._finest_m // cell_m, 1, _MOST_POOLED))
        side = int(np.clip(_PIECE_M // (cell_m * pool), 1, _PIECE_CELLS))
        for rows, columns in _squares(window[0], window[1], _WINDOW_CELLS // pool * pool):
            values = _pooled(raster.read(rows, columns), pool)
            kept.has_bare_zeros |= raster.may_be_filled and bool((values == 0).any())
            kept.has_shore |= bool(((values != 0) & (abs(values) < _SHORE_M)).any())
            for down, across in _squares((0, 0), values.shape[1:], side):
                if not np.isnan(part := values[:, down, across]).all():
                    half = (np.array(part.shape[1:]) - 1) / 2
                    middle = (rows.start, columns.start) + (half + (down.start, across.start) + 0.5) * pool
                    centre, steps = frame.flat(middle)
                    kept.places.append((centre - half @ steps * pool, steps * pool, self._scratch.tell()))
                    np.save(self._scratch, part)

    def _source(self, raster: Raster, cell_m: float) -> Source:
        given_m = self._sigma_m or raster.stated_sigma_m
        sigma_m = given_m or max(assumed_sigma_m(round(cell_m, 1)), raster.least_sigma_m)
        return Source(float(f"{cell_m:.2g}"), sigma_m, raster.kind, not given_m)


class _Frame:
    """Relates a raster's rows and columns to metres north and east of home."""

    def __init__(self, raster: Raster, home: Anchor) -> None:
        self._shape, self._crs = np.array(raster.shape), raster.crs
        self._to_plane = _transformer(raster.crs, f"+proj=aeqd +lat_0={home.lat} +lon_0={home.lon} +datum=WGS84")
        transform = np.array(raster.transform)
        self._steps, self._corner = transform[:, 1::-1].T, transform[:, 2]

    def corners_deg(self) -> Metres:
        corners = self._corner + self._shape * np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) @ self._steps
        lon_lat = np.column_stack(_transformer(self._crs, "EPSG:4326").transform(*corners.T))
        if not (abs(lon_lat) <= (361, 91)).all():
            raise UserError("its corners are not on the Earth, so its coordinate system (CRS) is wrong")
        return lon_lat

    def cells(self, points: Metres) -> Metres:
        x_y = np.column_stack(self._to_plane.transform(points[:, 1], points[:, 0], direction="INVERSE"))
        with np.errstate(invalid="ignore"):
            return np.asarray((x_y - self._corner) @ np.linalg.inv(self._steps))

    def window(self, reach_m: float) -> Metres | None:
        """The first row and column that the square needs, and those after the last."""
        marks = np.linspace(-reach_m, reach_m, 3)
        cells = self.cells(np.array([(north_m, east_m) for north_m in marks for east_m in marks]))
        if not np.isfinite(cells).all():
            return None
        window = np.clip([np.floor(cells.min(axis=0)) - 1, np.ceil(cells.max(axis=0)) + 1], 0, self._shape).astype(int)
        return window if (window[0] < window[1]).all() else None

    def flat(self, cell: Metres) -> tuple[Metres, Metres]:
        """Where this row and column lie, and the way from there to the next row and to the next column."""
        x_y = self._corner + (cell + np.array([(0, 0), (0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5)])) @ self._steps
        points = np.column_stack(self._to_plane.transform(*x_y.T)[::-1])
        if not (np.isfinite(points).all() and abs(np.linalg.det(steps := points[1:3] - points[3:])) > 1e-8):
            raise UserError("its cells have no size on the ground, so its coordinate system (CRS) is wrong")
        return points[0], steps


@lru_cache(maxsize=16)
def _transformer(source: str, target: str) -> Transformer:
    network.set_network_enabled(False)  # type: ignore[attr-defined]
    try:
        return Transformer.from_crs(source, target, always_xy=True, allow_ballpark=not _is_old_datum(source))
    except ProjError:
        raise UserError(
            "its coordinate system (CRS) cannot be related to WGS 84's latitude and longitude; export it in JGD2011"
        ) from None


@lru_cache(maxsize=16)
def _is_old_datum(crs: str) -> bool:
    """One on another ellipsoid lies hundreds of metres from WGS 84, so PROJ must know the shift, not take it for none."""
    earth = CRS(crs).ellipsoid
    return earth is not None and abs(earth.semi_major_metre - EQUATOR_RADIUS_M) > 1


def _squares(first: Metres | tuple[int, ...], after: Metres | tuple[int, ...], side: int) -> list[tuple[slice, slice]]:
    rows, columns = (
        [slice(at, min(at + side, int(stop))) for at in range(int(start), int(stop), side)]
        for start, stop in zip(first, after, strict=True)
    )
    return [(down, across) for down in rows for across in columns]


def _pooled(heights: Heights, pool: int) -> Heights:
    """The least and the greatest of each square of cells; or, with nothing to pool, the heights alone."""
    if pool == 1:
        return heights[None]
    rows, columns = (np.arange(0, count, pool) for count in heights.shape)
    return np.stack([pick.reduceat(pick.reduceat(heights, rows), columns, axis=1) for pick in (np.fmin, np.fmax)])
