"""A terrain's contour lines and its unknown ground, coarsely, for a drawing."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.terrain import Metres, Terrain
from nllm_ros.sites.svg import round_step

_MOST_NODES = 120  # a side
_MOST_LEVELS = 25


def contours(terrain: Terrain) -> tuple[float, dict[float, BaseGeometry], list[BaseGeometry]]:
    """The interval, the lines at each height above the origin, and the patches that have no height."""
    stride = math.ceil(max(terrain.elevations.shape) / _MOST_NODES)
    rises_m = terrain.elevations[::stride, ::stride] - terrain.elevations_m((0, 0))[0]
    places = np.moveaxis(np.indices(rises_m.shape), 0, 2) * terrain.cell_m * stride + (terrain.south_m, terrain.west_m)
    nodes = np.dstack((places, rises_m))
    a, b, c, d = nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]
    is_unknown = np.isnan(a + b + c + d)[..., 2]
    patches = shapely.union_all(shapely.box(*a[is_unknown].T[:2], *c[is_unknown].T[:2]))
    triangles = np.concatenate([np.stack(corners, axis=2)[~is_unknown] for corners in ((a, b, c), (a, c, d))])
    lowest_m, highest_m = triangles[..., 2].min(initial=0), triangles[..., 2].max(initial=0)
    step_m = round_step(max(1, (highest_m - lowest_m) / _MOST_LEVELS))
    levels_m = [step_m * count for count in range(math.ceil(lowest_m / step_m), math.ceil(highest_m / step_m))]
    return step_m, {level_m: _level(triangles, level_m) for level_m in levels_m}, list(shapely.get_parts(patches))


def _level(triangles: Metres, level_m: float) -> BaseGeometry:
    """A level that enters a triangle crosses exactly two of its sides."""
    ends = np.roll(triangles, 1, axis=1)
    crosses = (triangles[..., 2] > level_m) != (ends[..., 2] > level_m)
    start, end = triangles[crosses], ends[crosses]
    points = start[:, :2] + (end - start)[:, :2] * (level_m - start[:, 2:]) / (end - start)[:, 2:]
    return shapely.line_merge(shapely.MultiLineString(list(points.round(2).reshape(-1, 2, 2))))
