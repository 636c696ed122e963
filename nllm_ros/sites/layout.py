"""Lays a ``site`` section out in metres, just as it was written.

Unlike ``domain.site`` it needs no home and repairs nothing, so that faults can be named and seen.
As there, x is north and y is east.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt
from shapely import Point, Polygon

from nllm_ros.domain.geodesy import many_to_local
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.items import Position

_SEGMENTS_A_QUARTER = 32


@dataclass(frozen=True, slots=True)
class Spot:
    point: Point
    height_m: float = 0
    radius_m: float = 0
    outline: Polygon | None = None  # of a structure, whose point is its middle
    altitude_m: float | None = None
    heading_deg: float | None = None

    @property
    def shape(self) -> Polygon | None:
        """The ground that an obstacle stands on."""
        return self.point.buffer(self.radius_m) if self.radius_m else self.outline


@dataclass(frozen=True, slots=True)
class SiteLayout:
    anchor: Anchor | None  # where the origin lies on the Earth
    origin_is_home: bool
    places: Mapping[str, Spot]
    routes: Mapping[str, list[str]]
    no_fly: Mapping[str, Polygon]
    fence: Mapping[str, Polygon]
    areas: Mapping[str, Polygon] = field(default_factory=dict)


def rings_of(entry: Any) -> list[list[Position]]:
    """The positions of a place or an area, outline first. A point or a circle has one."""
    if isinstance(entry, list):
        return [entry]
    return [entry["outline"], *entry.get("holes", ())] if entry.get("outline") else [[entry]]


def outline_of(area: Any, anchor: Anchor | None) -> Polygon:
    """A circle's corners lie on it, so its polygon is never the larger."""
    outline, *holes = (_in_metres(ring, anchor) for ring in rings_of(area))
    if len(outline) == 1:
        return Point(outline[0]).buffer(area["radius_m"], quad_segs=_SEGMENTS_A_QUARTER)
    return Polygon(outline, holes)


def _in_metres(positions: list[Position], anchor: Anchor | None) -> npt.NDArray[np.float64]:
    rows = np.array([(each.get("north_m") or 0, each.get("east_m") or 0) for each in positions], dtype=float)
    if anchor and (on_earth := [index for index, each in enumerate(positions) if is_geographic(each)]):
        lats, lons = ([positions[index][axis] for index in on_earth] for axis in ("lat", "lon"))
        rows[on_earth] = many_to_local(anchor, lats, lons)
    return rows


def is_geographic(position: Position) -> bool:
    return position.get("lat") is not None


def entries_of(site: dict[str, Any]) -> Iterator[tuple[str, str, Any]]:
    """Section, name and entry of every place and area."""
    for section in ("places", "no_fly", "fence", "areas"):
        yield from ((section, name, entry) for name, entry in site.get(section, {}).items())


def middle_of(site: dict[str, Any]) -> Anchor | None:
    """Home; or else the entry of median latitude, which a few stray ones do not move."""
    firsts = [site["home"]] if site.get("home") else [rings_of(entry)[0][0] for _, _, entry in entries_of(site)]
    on_earth = sorted((each["lat"], each["lon"]) for each in firsts if is_geographic(each))
    if not on_earth:
        return None
    lat, lon = on_earth[len(on_earth) // 2]
    return Anchor(lat=lat, lon=lon)


def lay_out(site: dict[str, Any]) -> list[SiteLayout]:
    """One layout; or two where, with no home, metres and degrees cannot be related. Each entry must be valid."""
    middle = middle_of(site)
    if site.get("home") or middle is None:
        return [_layout(site, middle, origin_is_home=True)]
    parts: dict[bool, dict[str, Any]] = {}
    for section, name, entry in entries_of(site):
        part = parts.setdefault(is_geographic(rings_of(entry)[0][0]), {"routes": site.get("routes", {})})
        part.setdefault(section, {})[name] = entry
    return [_layout(part, middle if on_earth else None, not on_earth) for on_earth, part in sorted(parts.items())]


def _layout(site: dict[str, Any], anchor: Anchor | None, origin_is_home: bool) -> SiteLayout:
    written = site.get("places", {})
    places = {
        name: _spot(place, Point(row), anchor)
        for (name, place), row in zip(written.items(), _in_metres(list(written.values()), anchor), strict=True)
    }
    routes = {name: stops for name, stops in site.get("routes", {}).items() if all(stop in places for stop in stops)}
    no_fly, fence, areas = (
        {name: outline_of(area, anchor) for name, area in site.get(section, {}).items()}
        for section in ("no_fly", "fence", "areas")
    )
    return SiteLayout(anchor, origin_is_home, places, routes, no_fly, fence, areas)


def _spot(place: dict[str, Any], point: Point, anchor: Anchor | None) -> Spot:
    outline = outline_of(place["outline"], anchor) if place.get("outline") else None
    if outline is not None:
        point = (outline if outline.is_valid else outline.envelope).centroid
    sizes = place.get("height_m") or 0, place.get("radius_m") or 0
    return Spot(point, *sizes, outline, place.get("altitude_m"), place.get("heading_deg"))
