"""A survey's photographs, on a lattice that the area and the settings alone decide.

The area is cut into strips a line's spacing wide, and each strip into cells a photograph apart. Every cell that touches
the area has a photograph over its middle, and a line runs on for one more at each end. So each point of any polygon is
covered, and one on the edge is still seen from several places.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.actions import Survey
from nllm_ros.domain.config.camera import CameraConfig
from nllm_ros.domain.units import compass

HEIGHT_M, OVERLAP_PCT, SIDELAP_PCT = 30.0, 80.0, 70.0
"""The defaults."""

_CAMERA_DUTY = 0.9  # of its top rate, since the vehicle's speed wavers
_SHORTEST_GAP = 4  # in photographs; it is quicker to shoot across a shorter one than to stop on both sides
_HAIR = 1e-6


@dataclass(frozen=True, slots=True)
class Settings:
    """A survey with its defaults filled in."""

    height_m: float
    gsd_cm: float
    overlap_pct: float
    sidelap_pct: float
    spacing_m: float
    every_m: float
    fastest_mps: float  # that the camera keeps up with


@dataclass(frozen=True, slots=True)
class Pass:
    """Photographs in a row, from the first, nose along it."""

    north_m: float
    east_m: float
    heading_deg: float
    every_m: float
    count: int

    @property
    def length_m(self) -> float:
        return self.every_m * (self.count - 1)

    @property
    def points(self) -> npt.NDArray[np.float64]:
        along_m = self.every_m * np.arange(self.count)
        return np.add((self.north_m, self.east_m), np.outer(along_m, _unit(self.heading_deg)))

    def piece(self, first: int, count: int) -> "Pass":
        north_m, east_m = (self.north_m, self.east_m) + first * self.every_m * _unit(self.heading_deg)
        return replace(self, north_m=float(north_m), east_m=float(east_m), count=count)


def settings_of(survey: Survey, camera: CameraConfig) -> Settings:
    height_m = survey.gsd / camera.gsd_cm(1) if survey.gsd else survey.altitude or survey.agl or HEIGHT_M
    across_m, along_m = camera.footprint_m(height_m)
    overlap_pct = OVERLAP_PCT if survey.overlap is None else survey.overlap
    spacing_m = survey.spacing or across_m * (1 - (SIDELAP_PCT if survey.sidelap is None else survey.sidelap) / 100)
    every_m = along_m * (1 - overlap_pct / 100)
    fastest_mps = _CAMERA_DUTY * every_m / camera.min_interval_s if camera.min_interval_s else math.inf
    sidelap_pct = 100 * (1 - spacing_m / across_m)
    return Settings(height_m, camera.gsd_cm(height_m), overlap_pct, sidelap_pct, spacing_m, every_m, fastest_mps)


def long_way_deg(area: BaseGeometry) -> float:
    """The bearing, under 180°, that needs the fewest lines."""
    corners = shapely.get_coordinates(area.convex_hull)
    edges = np.diff(corners, axis=0)
    bearings_deg = np.unique(np.degrees(np.arctan2(edges[:, 1], edges[:, 0])).round(1) % 180)
    widths_m = [np.ptp(corners @ _unit(bearing_deg + 90)).round(1) for bearing_deg in bearings_deg]
    return float(bearings_deg[np.argmin(widths_m)])


def passes(area: BaseGeometry, settings: Settings, bearing_deg: float) -> Iterator[Pass]:
    """To and fro, from the corner nearest the site's anchor."""
    along, across = _unit(bearing_deg), _unit(bearing_deg + 90)
    turned = shapely.transform(area, lambda points: points @ np.column_stack((along, across)))
    back_m, left_m, front_m, right_m = turned.bounds
    lines_m = _centred(left_m, right_m, settings.spacing_m)
    first_m = _centred(back_m, front_m, settings.every_m)[0]
    half_m, backwards = settings.spacing_m / 2 - _HAIR, abs(front_m) < abs(back_m) - 1
    for line_m in lines_m[::-1] if abs(right_m) < abs(left_m) - 1 else lines_m:
        strip = turned.intersection(shapely.box(back_m, line_m - half_m, front_m, line_m + half_m))
        runs = _runs(strip, first_m, settings.every_m)
        for low, high in runs[::-1] if backwards else runs:
            north_m, east_m = (first_m + (high if backwards else low) * settings.every_m) * along + line_m * across
            heading_deg = compass(bearing_deg + 180 * backwards)
            yield Pass(float(north_m), float(east_m), heading_deg, settings.every_m, high - low + 1)
        backwards ^= bool(runs)


def unseen_m2(area: BaseGeometry, flown: list[Pass], footprint_m: tuple[float, float]) -> float:
    """How much of the area is in none of their photographs."""
    across_m, along_m = footprint_m
    ends = [line.points[[0, -1]] + np.outer((-along_m / 2, along_m / 2), _unit(line.heading_deg)) for line in flown]
    strips = shapely.buffer([shapely.LineString(each) for each in ends], across_m / 2 + _HAIR, cap_style="flat")
    return float(area.difference(shapely.union_all(strips)).area)


def lines_across(area: BaseGeometry, settings: Settings, bearing_deg: float) -> float:
    """Known before any is laid out."""
    return float(np.ptp(shapely.get_coordinates(area) @ _unit(bearing_deg + 90))) / settings.spacing_m


def _centred(low_m: float, high_m: float, step_m: float) -> list[float]:
    """The middles of as few cells as span the two."""
    count = max(1, math.ceil((high_m - low_m) / step_m - _HAIR))
    return [(low_m + high_m) / 2 + (index - (count - 1) / 2) * step_m for index in range(count)]


def _runs(strip: BaseGeometry, first_m: float, every_m: float) -> list[tuple[int, int]]:
    """The first and last cell of each row of photographs that the strip needs."""
    runs: list[tuple[int, int]] = []
    for back_m, _, front_m, _ in sorted(part.bounds for part in shapely.get_parts(strip) if part.area):
        low, high = round((back_m + _HAIR - first_m) / every_m) - 1, round((front_m - _HAIR - first_m) / every_m) + 1
        if runs and low - runs[-1][1] <= _SHORTEST_GAP:
            low, high = runs[-1][0], max(high, runs.pop()[1])
        runs.append((low, high))
    return runs


def _unit(bearing_deg: float) -> npt.NDArray[np.float64]:
    return np.array([math.cos(math.radians(bearing_deg)), math.sin(math.radians(bearing_deg))])
