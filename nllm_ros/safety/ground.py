"""Heights that go by the ground, as altitudes above the last take-off point."""

import math

import numpy as np
import shapely

from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.jobs.surface import Point
from nllm_ros.safety.envelope import Envelope

_STRIDE_M = 20


def profile(start: Point, end: Point, agl_m: float, envelope: Envelope) -> list[tuple[float, float]] | Refusal:
    """A line that keeps ``agl_m`` over the ground: the distance from ``start`` and the altitude of each bend and end."""
    if (terrain := envelope.site.terrain) is None:
        return Refusal(GroundCode.NO_TERRAIN)
    length_m = math.dist(start, end)
    count = max(2, math.ceil(length_m / _STRIDE_M) + 1)
    altitudes_m = terrain.rises_m(np.linspace(start, end, count)) + agl_m - envelope.above_anchor_m
    if np.isnan(altitudes_m).any():
        return Refusal(GroundCode.GROUND_UNKNOWN)
    return list(zip(np.linspace(0, length_m, count).tolist(), altitudes_m.tolist(), strict=True))


def clearing_m(way: list[Point], envelope: Envelope) -> float:
    """The lowest altitude at which a level flight through these points clears the ground that is known."""
    if (terrain := envelope.site.terrain) is None:
        return -math.inf
    rises_m = terrain.rises_m(shapely.get_coordinates(shapely.segmentize(shapely.LineString(way), terrain.cell_m)))
    highest_m = max(rises_m[~np.isnan(rises_m)], default=-math.inf)
    return float(highest_m) + terrain.allowance_m + envelope.floor_m - envelope.above_anchor_m
