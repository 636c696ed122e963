"""An area to keep out of, indexed so that a query costs little however many vertices it has."""

from functools import cached_property

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

_PIECE = 32


class Region:
    """``shape``, or with ``inverted`` everything but ``shape``, which is how a fence is kept. x is north, y east."""

    def __init__(self, shape: BaseGeometry, *, inverted: bool = False) -> None:
        self.shape = shape
        self.inverted = inverted
        shapely.prepare(shape)

    @cached_property
    def _edges(self) -> shapely.STRtree:
        pieces = []
        for part in shapely.get_parts(shapely.get_parts(self.shape)):
            for line in shapely.get_rings(part) if isinstance(part, shapely.Polygon) else [part]:
                points = shapely.get_coordinates(line)
                pieces += [shapely.LineString(points[i : i + _PIECE + 1]) for i in range(0, len(points) - 1, _PIECE)]
        return shapely.STRtree(pieces or [self.shape])

    def within(self, path: BaseGeometry, margin_m: float) -> bool:
        """Whether any of the connected ``path`` is in the region or within ``margin_m`` of it."""
        if len(self._edges.query(path, predicate="dwithin", distance=margin_m)):
            return True
        x, y = shapely.get_coordinates(path)[0]
        return bool(shapely.intersects_xy(self.shape, x, y)) != self.inverted

    def clearances_m(self, points: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
        """Each point's distance from the region; negative inside it."""
        _, distances = self._edges.query_nearest(shapely.points(points), return_distance=True, all_matches=False)
        inside = shapely.intersects_xy(self.shape, points[:, 0], points[:, 1]) != self.inverted
        return np.where(inside, -distances, distances)
