"""The bare ground of a site, as a square grid of heights."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.region import Region
from nllm_ros.domain.relief import Relief
from nllm_ros.domain.vehicle import Anchor

Metres: TypeAlias = npt.NDArray[np.float64]

COARSEST_CELL_M = 35.0
"""One second of arc is 31 m. Anything coarser hides whole ridges."""


@dataclass(frozen=True, eq=False)
class Terrain:
    """``elevations[i, j]`` is the ground at ``south_m + i * cell_m`` north of ``origin`` and ``west_m + j * cell_m`` east.

    Elevations are in the source's own datum, and NaN is unknown. Only differences between them are ever used.
    """

    origin: Anchor
    south_m: float
    west_m: float
    cell_m: float
    elevations: npt.NDArray[np.float32]
    allowance_m: float  # how far the true ground may lie from these heights
    source_cell_m: float
    credit: str = ""
    lifts: npt.NDArray[np.float32] | None = None  # what was added to each height, to pass over the peaks round it

    def seen_from(self, anchor: Anchor) -> "Terrain":
        """Its relief is worked out now, not in flight, and only once however many sites are made from it."""
        north_m, east_m = to_local(anchor, self.origin.lat, self.origin.lon)
        seen = replace(self, origin=anchor, south_m=self.south_m + north_m, west_m=self.west_m + east_m)
        vars(seen)["relief"] = self.relief
        return seen

    @cached_property
    def relief(self) -> Relief:
        return Relief.of(self.elevations, self.cell_m)

    @cached_property
    def gaps(self) -> tuple[Region, ...]:
        """What a route must go round to keep to known ground."""
        drawn = shapely.transform(self.relief.gaps(), lambda corners: corners + self.corner)
        return tuple(map(Region, shapely.get_parts(drawn)))

    @cached_property
    def origin_m(self) -> float:
        return self.elevation_m(0, 0)

    @property
    def corner(self) -> tuple[float, float]:
        return self.south_m, self.west_m

    @property
    def extent_m(self) -> float:
        """All of the grid is nearer than this to the origin."""
        return math.hypot(*self.corner) + math.hypot(*self.elevations.shape) * self.cell_m

    @property
    def coarseness_m(self) -> float:
        return max(self.cell_m, self.source_cell_m)

    @property
    def is_too_coarse(self) -> bool:
        return self.coarseness_m > COARSEST_CELL_M

    def elevation_m(self, north_m: float, east_m: float) -> float:
        """``elevations_m`` at one point, many times as fast."""
        row, column = (north_m - self.south_m) / self.cell_m, (east_m - self.west_m) / self.cell_m
        rows, columns = self.elevations.shape
        if not (0 <= row <= rows - 1 and 0 <= column <= columns - 1):
            return math.nan
        i, j = min(int(row), rows - 2), min(int(column), columns - 2)
        south, north = (w + (e - w) * (column - j) for w, e in self.elevations[i : i + 2, j : j + 2].tolist())
        return float(south + (north - south) * (row - i))

    def elevations_m(self, points: npt.ArrayLike) -> Metres:
        """At each row of north and east: bilinear, and NaN next to an unknown height or off the grid."""
        return self._between(self.elevations, points)

    def unlifted_m(self, points: npt.ArrayLike) -> Metres:
        """Likewise, as the source had it. Ground that errs high is safe to fly over, but not to count heights from."""
        return self.elevations_m(points) - (0 if self.lifts is None else self._between(self.lifts, points))

    def _between(self, grid: npt.NDArray[np.float32], points: npt.ArrayLike) -> Metres:
        cells = (np.reshape(points, (-1, 2)) - (self.south_m, self.west_m)) / self.cell_m
        last = np.array(self.elevations.shape) - 1
        first = np.clip(np.floor(cells), 0, last - 1).astype(int)
        (i, j), (up, right) = first.T, (cells - first).T
        south = grid[i, j] * (1 - right) + grid[i, j + 1] * right
        north = grid[i + 1, j] * (1 - right) + grid[i + 1, j + 1] * right
        return np.where(((cells >= 0) & (cells <= last)).all(axis=1), south * (1 - up) + north * up, np.nan)

    def rises_m(self, points: npt.ArrayLike) -> Metres:
        """``elevations_m``, above the ground at the origin."""
        return self.elevations_m(points) - self.origin_m

    def foot_m(self, shape: BaseGeometry) -> float:
        """The highest known ground under a structure's walls, above the origin's."""
        rises_m = self.rises_m(shapely.get_coordinates(shape.segmentize(self.cell_m)))
        return float(max(rises_m[~np.isnan(rises_m)], default=0))


UNKNOWN_GROUND = Terrain(Anchor(lat=0, lon=0), 0, 0, 1, np.full((2, 2), np.nan, np.float32), 0, 1)
