"""Resamples the pieces onto the site's grid, which has a node at home.

Each node is interpolated from the finest source that has a value there. That would shave the peaks that lie between
nodes, so the nodes round each are then raised until the grid passes over every cell of the source.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import numpy.typing as npt

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.terrain import Metres
from nllm_ros.sites.elevation.cutting import Cuttings, Piece, Source
from nllm_ros.sites.elevation.raster import Heights

SIGMAS = 3
"""A height is the difference of two, so this is 2.1 of its own standard deviations: too low once in 60."""
_CORNERS = tuple(product((0, 1), repeat=2))
_SEAM = 0.02  # of a cell: pieces are flattened one by one, and so meet only nearly
_NOBODY = -1


@dataclass(frozen=True, slots=True)
class Lattice:
    cell_m: float
    half: int  # nodes on each side of home

    @property
    def shape(self) -> tuple[int, int]:
        return 2 * self.half + 1, 2 * self.half + 1

    def within(self, radius_m: float) -> npt.NDArray[np.bool_]:
        offsets_m = np.arange(-self.half, self.half + 1) * self.cell_m
        return np.asarray(np.hypot(offsets_m[:, None], offsets_m) <= radius_m)


@dataclass(frozen=True, slots=True)
class Gridded:
    elevations: Heights
    lifts: Heights  # which those include
    shares: dict[Source, float]  # of the nodes in reach, for each source that gave any
    hidden_m: float  # the most by which a source's cell escapes the grid


def grid(cuttings: Cuttings, sources: list[Source], lattice: Lattice) -> Gridded:
    """``sources`` has the finest first."""
    elevations, owners = np.full(lattice.shape, np.nan, np.float32), np.full(lattice.shape, _NOBODY, np.int8)
    in_reach, used = lattice.within(lattice.half * lattice.cell_m), list[Source]()
    for source in sources:
        if not (wanted := np.isnan(elevations))[in_reach].any():
            break
        values = interpolated(cuttings.pieces(source), lattice)
        if (gives := wanted & ~np.isnan(values))[in_reach].any():
            _require_one_datum(elevations - values, used, source)
            elevations[gives], owners[gives] = values[gives], len(used)
            used.append(source)

    def samples() -> Iterator[_Samples]:
        for rank, source in enumerate(used):
            yield from (_Samples(piece, lattice, owners, rank) for piece in cuttings.pieces(source))

    lifts = np.zeros_like(elevations)
    for each in samples():
        each.lift(lifts, elevations)
    lifts[lattice.half, lattice.half] = 0  # every height is counted from home, so to raise it would lower them all
    elevations += lifts
    floors = _least_nearby(elevations)
    hidden_m = max((each.hidden_m(elevations, floors, in_reach) for each in samples()), default=0)
    shares = {source: float((owners[in_reach] == rank).mean()) for rank, source in enumerate(used)}
    return Gridded(elevations, lifts, shares, hidden_m)


def interpolated(pieces: Iterable[Piece], lattice: Lattice) -> Heights:
    """Bilinear between the centres of cells, across the seams of pieces too. A node in a cell with no data has none."""
    sums, weights = np.zeros(lattice.shape), np.zeros(lattice.shape)
    is_known = np.zeros(lattice.shape, bool)
    for piece in pieces:
        heights = np.pad((piece.lows + piece.highs) / 2, 1, constant_values=np.nan)
        last = np.array(heights.shape) - 1
        outline = (piece.first + (np.array(_CORNERS) * last - 1) @ piece.steps) / lattice.cell_m + lattice.half
        first, after = np.clip([np.ceil(outline.min(axis=0)), outline.max(axis=0) + 1], 0, lattice.shape).astype(int)
        box = slice(first[0], after[0]), slice(first[1], after[1])
        nodes_m = (np.moveaxis(np.mgrid[box], 0, 2) - lattice.half) * lattice.cell_m
        cells = np.clip((nodes_m - piece.first) @ np.linalg.inv(piece.steps) + 1, 0, last)
        before = np.minimum(cells.astype(int), last - 1)
        for corner in _CORNERS:
            at = before + corner
            value, nearness = heights[at[..., 0], at[..., 1]], 1 - abs(cells - at)
            has_value = ~np.isnan(value)
            weight = nearness[..., 0] * nearness[..., 1] * has_value
            sums[box] += weight * np.nan_to_num(value)
            weights[box] += weight
            is_known[box] |= has_value & (np.minimum(nearness[..., 0], nearness[..., 1]) >= 0.5 - _SEAM)
    return np.asarray(np.divide(sums, weights, out=np.full(lattice.shape, np.nan), where=is_known), np.float32)


class _Samples:
    """A piece's cells that lie on the grid, less those where finer sources gave all four nodes round them."""

    def __init__(self, piece: Piece, lattice: Lattice, owners: npt.NDArray[np.int8], rank: int) -> None:
        has_value = ~np.isnan(piece.highs)
        nodes = (piece.first + np.argwhere(has_value) @ piece.steps) / lattice.cell_m + lattice.half
        north, east = np.clip(nodes, 0, 2 * lattice.half - 1e-9).T
        width = lattice.shape[1]
        corners = north.astype(int) * width + east.astype(int) + np.array([[i * width + j] for i, j in _CORNERS])
        counts = (abs(nodes - lattice.half) <= lattice.half).all(axis=1) & (owners.take(corners) >= rank).any(axis=0)
        up, right = north[counts] % 1, east[counts] % 1
        self._corners = corners[:, counts]
        self._weights = np.array([(up if i else 1 - up) * (right if j else 1 - right) for i, j in _CORNERS])
        self._lows, self._highs = piece.lows[has_value][counts], piece.highs[has_value][counts]

    def lift(self, lifts: Heights, elevations: Heights) -> None:
        above_m = self._above_m(elevations).astype(np.float32)
        for corner in self._corners[:, above_m > 0]:
            np.maximum.at(lifts.reshape(-1), corner, above_m[above_m > 0])

    def hidden_m(self, elevations: Heights, floors: Heights, in_reach: npt.NDArray[np.bool_]) -> float:
        """A peak beside home, which is never raised; or a hollow deeper than all nodes within two cells of it."""
        below_m = floors.take(self._corners).min(axis=0) - self._lows
        escapes_m = np.maximum(self._above_m(elevations), below_m)[in_reach.take(self._corners[0])]
        return float(np.fmax.reduce(escapes_m, initial=0))

    def _above_m(self, elevations: Heights) -> Metres:
        return np.asarray(self._highs - (elevations.take(self._corners) * self._weights).sum(axis=0))


def _least_nearby(elevations: Heights) -> Heights:
    """NaN beside unknown ground, where nothing flies."""
    padded, (rows, columns) = np.pad(elevations, 1, mode="edge"), elevations.shape
    least = elevations
    for i, j in product(range(3), repeat=2):
        least = np.minimum(least, padded[i : i + rows, j : j + columns])
    return least


def _require_one_datum(differences_m: Heights, finer: list[Source], source: Source) -> None:
    """Heights above the ellipsoid are 30 to 40 m more than 標高, and a patch of them would be a false cliff or pit."""
    if (shared_m := differences_m[~np.isnan(differences_m)]).size:
        apart_m = abs(float(np.median(shared_m)))
        if apart_m > SIGMAS * math.hypot(source.sigma_m, max(each.sigma_m for each in finer)):
            raise UserError(
                f"{finer[0].kind} and {source.kind} differ by {apart_m:.0f} m where both have heights, "
                "so they count from different levels; give only one of them"
            )
