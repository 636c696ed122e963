"""The terrain, lit from the north-west, with contours. It is pale, so that all that is drawn over it stays legible."""

import math

import numpy as np
import numpy.typing as npt
from PIL import Image

from nllm_ros.console.background.view import View
from nllm_ros.domain.terrain import Terrain

_LOW, _HIGH, _CONTOUR = np.array([(214, 232, 200), (244, 228, 196), (150, 112, 70)], np.float32)
_INTERVALS_M = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_CONTOURS_APART_PX = 22


class Relief:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        heights = terrain.elevations - np.float32(np.nan_to_num(terrain.elevations_m((0, 0))[0]))
        northwards, eastwards = np.gradient(heights, terrain.cell_m)
        slopes = np.hypot(northwards, eastwards)
        light = np.nan_to_num((eastwards - northwards) / np.sqrt(2 + 2 * slopes**2))
        self._heights, self._light = (Image.fromarray(grid.astype(np.float32)) for grid in (heights, light))
        known, slopes = heights[~np.isnan(heights)], slopes[~np.isnan(slopes)]
        self._lowest_m = float(known.min(initial=0))
        self._span_m = float(known.max(initial=0)) - self._lowest_m
        self._steep = float(np.quantile(slopes, 0.8)) if slopes.size else 0

    def interval_m(self, view: View) -> int:
        least_m = self._steep * view.pixel_m * _CONTOURS_APART_PX
        return next((interval_m for interval_m in _INTERVALS_M if interval_m >= least_m), _INTERVALS_M[-1])

    def paint(self, view: View) -> Image.Image:
        """Unknown ground is left clear."""
        heights, light = self._sampled(self._heights, view), self._sampled(self._light, view)
        is_known = ~np.isnan(heights)
        heights, light = np.nan_to_num(heights), np.nan_to_num(light)
        share = np.clip((heights - self._lowest_m) / max(self._span_m, 20), 0, 1)[..., None]
        colours = (_LOW + (_HIGH - _LOW) * share) * (0.96 + 0.3 * light[..., None])
        levels = np.floor(heights / self.interval_m(view) + 0.001)  # level ground at home's height draws no line
        crosses = (np.diff(levels, axis=0, prepend=levels[:1]) != 0) | (np.diff(levels, prepend=levels[:, :1]) != 0)
        colours[crosses] = (colours[crosses] + _CONTOUR) / 2
        return Image.fromarray(np.dstack((colours.clip(0, 255), is_known * 255)).astype(np.uint8))

    def _sampled(self, grid: Image.Image, view: View) -> npt.NDArray[np.float32]:
        terrain = self._terrain
        cells = (np.array(view.corners) - (terrain.south_m, terrain.west_m)) / terrain.cell_m + 0.5
        quad = cells[:, ::-1].ravel().tolist()
        return np.asarray(
            grid.transform(view.size, Image.Transform.QUAD, quad, Image.Resampling.BILINEAR, fillcolor=math.nan)
        )
