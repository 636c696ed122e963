"""An inspection's photographs: layers from the bottom up, each a row of views that face the wall."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from nllm_ros.domain.actions import BEARINGS_DEG, Inspect
from nllm_ros.domain.config.camera import CameraConfig
from nllm_ros.domain.site import Place
from nllm_ros.domain.units import compass
from nllm_ros.jobs import surface
from nllm_ros.jobs.surface import Point

STANDOFF_M = 10.0
_BEYOND_MARGIN_M = 3.0
_OVERLAP = 0.4
_COMMON_LENS = (1.3, 0.9)  # the width and height of a picture at 1 m, where no camera is configured
_LOWEST_M = 5.0  # by default
_HAIR = 1e-6
_NEARER_M = 0.5


@dataclass(frozen=True, slots=True)
class Settings:
    """An inspection with its defaults filled in. Heights are above the structure's foot."""

    standoff_m: float
    bottom_m: float
    top_m: float
    every_m: float
    apart_m: float  # between photographs, along the wall

    @property
    def layers(self) -> int:
        return math.ceil((self.top_m - self.bottom_m) / self.every_m - _HAIR) + 1

    @property
    def heights_m(self) -> list[float]:
        """The top is always one of them."""
        return [min(self.bottom_m + layer * self.every_m, self.top_m) for layer in range(self.layers)]


@dataclass(frozen=True, slots=True)
class View:
    at: Point
    heading_deg: float


def settings_of(inspect: Inspect, place: Place, camera: CameraConfig | None, margin_m: float) -> Settings:
    """Left to themselves, the layers are evenly spaced, and their pictures span the whole height."""
    standoff_m = inspect.standoff or max(STANDOFF_M, margin_m + _BEYOND_MARGIN_M)
    wide_m, high_m = (standoff_m * size for size in (camera.footprint_m(1) if camera else _COMMON_LENS))
    step_m, height_m = high_m * (1 - _OVERLAP), place.height_m or 0
    top_m = inspect.top or max(height_m - step_m / 2, inspect.bottom or _LOWEST_M)
    bottom_m = inspect.bottom or min(max(_LOWEST_M, step_m / 2), top_m)
    gaps = math.ceil((top_m - bottom_m) / step_m - _HAIR)
    every_m = inspect.every or ((top_m - bottom_m) / gaps if gaps > 0 else step_m)
    return Settings(standoff_m, bottom_m, top_m, every_m, wide_m * (1 - _OVERLAP))


def row(inspect: Inspect, place: Place, settings: Settings) -> list[View]:
    """One layer, clockwise. A whole one begins on the side nearest the site's anchor."""
    face_deg, outline = BEARINGS_DEG[inspect.face] if inspect.face else None, surface.outline_of(place)
    if outline is None:
        bearings_deg = _round_a_tower(face_deg, math.ceil(math.tau * (place.radius_m or 0) / settings.apart_m / 4))
        views = [View(surface.on_bearing(place, out, settings.standoff_m), compass(out + 180)) for out in bearings_deg]
    else:
        views = [view for wall in surface.walls(outline, face_deg) for view in _along(wall, settings)]
        # In an inside corner, the view of one wall would be too near the other.
        views = [view for view in views if surface.gap_m(place, view.at) > settings.standoff_m - _NEARER_M]
        views = [_no_nearer(view, place, settings.standoff_m) for view in views]
    if face_deg is not None or not views:
        return views
    first = min(range(len(views)), key=lambda index: round(math.hypot(*views[index].at), 1))
    return views[first:] + views[:first]


def layers(views: list[View], settings: Settings, *, is_a_ring: bool) -> Iterator[tuple[float, list[View]]]:
    """Each begins straight above where the last ended."""
    for height_m in settings.heights_m:
        yield height_m, views
        views = [views[-1], *views[:-1]] if is_a_ring else views[::-1]


def _round_a_tower(face_deg: float | None, to_a_quarter: int) -> list[float]:
    """A face is a quarter of it."""
    if face_deg is None:
        return [90 * index / to_a_quarter for index in range(4 * to_a_quarter)]
    return [face_deg - 45 + 90 * (index + 0.5) / to_a_quarter for index in range(to_a_quarter)]


def _no_nearer(view: View, place: Place, standoff_m: float) -> View:
    """A curved wall bulges beyond the straight one that stands for it."""
    is_near = surface.gap_m(place, view.at) < standoff_m - _HAIR
    return View(surface.at_gap(place, view.at, standoff_m), view.heading_deg) if is_near else view


def _along(wall: surface.Wall, settings: Settings) -> Iterator[View]:
    count = math.ceil(wall.length_m / settings.apart_m - _HAIR)
    for index in range(count):
        at = wall.before(wall.length_m * (index + 0.5) / count, settings.standoff_m)
        yield View(at, compass(wall.outward_deg + 180))
