"""An area to keep out of, indexed so that a query costs little however many vertices it has."""

from functools import cached_property

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

SKETCH_ERRORS_M = (0.5, 2, 8, 32, 128)
_PIECE = 32
_LARGE = 300


class Region:
    """``shape``, or with ``inverted`` everything but ``shape``, which is how a fence is kept. x is north, y east."""

    def __init__(self, shape: BaseGeometry, *, inverted: bool = False) -> None:
        self.shape = shape
        self.inverted = inverted
        self.is_large = bool(shapely.get_num_coordinates(shape) > _LARGE)
        self._sketches: dict[float, BaseGeometry] = {}
        shapely.prepare(shape)

    @cached_property
    def _edges(self) -> shapely.STRtree:
        pieces = []
        for points in map(shapely.get_coordinates, self._lines):
            pieces += [shapely.LineString(points[i : i + _PIECE + 1]) for i in range(0, len(points) - 1, _PIECE)]
        return shapely.STRtree(pieces or [self.shape])

    @cached_property
    def _lines(self) -> list[BaseGeometry]:
        parts = shapely.get_parts(shapely.get_parts(self.shape))
        return [*shapely.get_rings(parts), *(part for part in parts if isinstance(part, shapely.LineString))]

    def sketch(self, error_m: float) -> BaseGeometry:
        """The outline, with as few corners as that error allows."""
        if error_m not in self._sketches:
            outline = shapely.MultiLineString([shapely.get_coordinates(line) for line in self._lines])
            # The careful way keeps a small ring from collapsing, but is slow on a large one.
            self._sketches[error_m] = outline.simplify(error_m, preserve_topology=not self.is_large)
        return self._sketches[error_m]

    def warm_up(self) -> None:
        """Build the indexes and sketches now, not in flight."""
        # GEOS indexes a polygon only at the second point that falls within its bounds.
        self.clearances_m(shapely.get_coordinates(self.shape)[:2])
        for error_m in SKETCH_ERRORS_M:
            self.sketch(error_m)

    def within(self, path: BaseGeometry, margin_m: float) -> bool:
        """Whether any of the connected ``path`` is in the region or within ``margin_m`` of it."""
        if len(self._edges.query(path, predicate="dwithin", distance=margin_m)):
            return True
        x, y = shapely.get_coordinates(path)[0]
        return bool(shapely.intersects_xy(self.shape, x, y)) != self.inverted

    def clearances_m(self, points: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
        """Each point's distance from the region; negative inside it."""
        _, distances = self._edges.query_nearest(shapely.points(points), return_distance=True, all_matches=False)
        return np.where(self.holds(points), -distances, distances)

    def holds(self, points: npt.NDArray[np.float64]) -> npt.NDArray[np.bool_]:
        return np.not_equal(shapely.intersects_xy(self.shape, points[:, 0], points[:, 1]), self.inverted)
