"""The highest and the lowest ground near any point, worked out once so that a path costs only look-ups.

The terrain is cut into squares of about a metre. Each holds the extremes of the bilinear surface within ``SIDEWAYS_M``
of any part of it. They are exact bounds, since such a surface has its extremes at the corners of its cells.
"""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

Metres: TypeAlias = npt.NDArray[np.float64]
Grid: TypeAlias = npt.NDArray[np.float32]

SIDEWAYS_M = 3.0
"""How far to one side of its path the vehicle may really be."""

_MOST_SQUARES = 4_000_000  # a larger terrain gets larger squares, which only errs further on the safe side
_MOST_BLOCKS = 200  # across a drawing of the gaps
_ENDS = np.array([0.0, 1.0])
_CORNERS = np.array([(-1, -1, 1, 1), (-1, 1, -1, 1)])[:, :, None]


@dataclass(frozen=True, eq=False)
class Relief:
    """Positions are metres north and east of the terrain's south-west corner. A border of unknown squares is all round."""

    square_m: float
    highest: Grid  # of the ground that is known; NaN if none is
    lowest: Grid  # NaN if any is unknown

    @staticmethod
    def of(elevations: Grid, cell_m: float) -> "Relief":
        parts = max(1, min(math.ceil(cell_m), math.isqrt(_MOST_SQUARES // elevations.size)))
        fine, reach = _divided(_divided(elevations, parts).T, parts).T, math.ceil(SIDEWAYS_M * parts / cell_m)
        padded = np.pad(fine, reach + 1, constant_values=np.nan)
        highest, lowest = (_spread(_spread(padded, reach, pick).T, reach, pick).T for pick in (np.fmax, np.minimum))
        highest[[0, -1]] = highest[:, [0, -1]] = np.nan
        return Relief(cell_m / parts, np.ascontiguousarray(highest), np.ascontiguousarray(lowest))

    def crossings(self, start: Metres, end: Metres) -> Metres:
        """The shares of a line, from 0 to 1, at which it passes from one square into the next."""
        shares = [_ENDS]
        ends = (start / self.square_m).tolist(), (end / self.square_m).tolist()
        for first, last, size in zip(*ends, self.highest.shape, strict=True):
            lines = np.arange(max(0, math.floor(min(first, last, size)) + 1), min(max(first, last, 0), size))
            shares.append((lines - first) / (last - first or math.inf))
        return np.sort(np.concatenate(shares))

    def extremes_m(self, points: Metres, within_m: float) -> tuple[Metres, Metres]:
        """Of the squares that come within ``within_m``, half a square at most, of each point."""
        squares = (points.T[:, None] + _CORNERS * within_m) / self.square_m + 1
        flat = np.ravel_multi_index(tuple(squares.astype(int)), self.highest.shape, mode="clip")
        return np.fmax.reduce(self.highest.take(flat)).astype(float), self.lowest.take(flat).min(axis=0).astype(float)

    def gaps(self) -> BaseGeometry:
        """A drawing, in blocks, that covers every unknown square."""
        size = math.ceil(max(self.lowest.shape) / _MOST_BLOCKS)
        blocks = np.isnan(self.lowest)
        for axis in (0, 1):
            blocks = np.logical_or.reduceat(blocks, np.arange(0, blocks.shape[axis], size), axis)
        rows, edges = np.nonzero(np.diff(blocks, prepend=False, append=False))
        runs = shapely.union_all(shapely.box(rows[::2], edges[::2], rows[::2] + 1, edges[1::2]))
        return shapely.transform(runs.simplify(0), lambda corners: (corners * size - 1) * self.square_m)


def _divided(grid: Grid, parts: int) -> Grid:
    """With ``parts`` rows for each one, on the straight line to the next."""
    fine = np.empty(((len(grid) - 1) * parts + 1, grid.shape[1]), np.float32)
    fine[::parts] = grid
    for part in range(1, parts):
        fine[part::parts] = grid[:-1] + (grid[1:] - grid[:-1]) * (part / parts)
    return fine


def _spread(grid: Grid, reach: int, pick: np.ufunc) -> Grid:
    """For the gap between each two rows, the extreme of them and of ``reach`` more on either side."""
    count = len(grid) - 2 * reach - 1
    picked = grid[:count].copy(order="K")
    for shift in range(1, 2 * reach + 2):
        pick(picked, grid[shift : shift + count], out=picked)
    return picked
