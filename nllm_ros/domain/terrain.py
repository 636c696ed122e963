"""The bare ground of a site, as a square grid of heights."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.geodesy import to_local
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

    def seen_from(self, anchor: Anchor) -> "Terrain":
        north_m, east_m = to_local(anchor, self.origin.lat, self.origin.lon)
        return replace(self, origin=anchor, south_m=self.south_m + north_m, west_m=self.west_m + east_m)

    def elevations_m(self, points: npt.ArrayLike) -> Metres:
        """At each row of north and east: bilinear, and NaN next to an unknown height or off the grid."""
        cells = (np.reshape(points, (-1, 2)) - (self.south_m, self.west_m)) / self.cell_m
        last = np.array(self.elevations.shape) - 1
        first = np.clip(np.floor(cells), 0, last - 1).astype(int)
        (i, j), (up, right), grid = first.T, (cells - first).T, self.elevations
        south = grid[i, j] * (1 - right) + grid[i, j + 1] * right
        north = grid[i + 1, j] * (1 - right) + grid[i + 1, j + 1] * right
        return np.where(((cells >= 0) & (cells <= last)).all(axis=1), south * (1 - up) + north * up, np.nan)

    def rises_m(self, points: npt.ArrayLike) -> Metres:
        """Likewise, above the ground at the origin."""
        return self.elevations_m(points) - float(self.elevations_m((0, 0))[0])

    def foot_m(self, shape: BaseGeometry) -> float:
        """The highest known ground under a structure's walls, above the origin's."""
        rises_m = self.rises_m(shapely.get_coordinates(shape.segmentize(self.cell_m)))
        return float(max(rises_m[~np.isnan(rises_m)], default=0))


UNKNOWN_GROUND = Terrain(Anchor(lat=0, lon=0), 0, 0, 1, np.full((2, 2), np.nan, np.float32), 0, 1)
