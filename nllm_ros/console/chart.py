"""The site as the page draws it: [north, east] in metres from the anchor, thinned to what a phone can hold."""

from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.console.board import Json
from nllm_ros.domain.config import Config
from nllm_ros.domain.overlay import with_taught
from nllm_ros.domain.site import Site
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.vehicle import Anchor

TOLERANCE_M = 0.1
MOST_POINTS = 2000
SURROUNDINGS_M = 2000
"""How far beyond the range limit the map goes."""
_SEEN_DEEP_M = 100
_HOME = shapely.Point(0, 0)


def chart(config: Config, anchor: Anchor | None, taught: Taught | None = None) -> Json:
    site, range_m = Site(with_taught(config, taught, anchor).site, anchor), config.limits.max_range_m
    reach_m = range_m + SURROUNDINGS_M
    areas = {name: site.area(name) for name in site.config.areas} if site.placed else {}
    areas = {name: area for name, area in areas.items() if area.distance(_HOME) <= range_m}
    edges = [site.fence.boundary] if site.fence else []
    spots = [(place.north_m, place.east_m) for place in site.places.values()]
    return {
        "v": 1,
        "range_m": range_m,
        "places": [
            {"name": name, "at": spot, "height_m": place.height_m}
            for (name, place), spot in zip(site.places.items(), spots, strict=True)
        ],
        "structures": [
            part for name, place in site.places.items() if place.shape for part in _parts(name, place.shape, reach_m)
        ],
        "areas": [part for name, area in areas.items() for part in _parts(name, area, reach_m)],
        "zones": [part for name, zone in site.zones.items() for part in _parts(name, zone, reach_m)],
        "fence": _parts("", site.fence, reach_m) if site.fence else [],
        "sights": _sights([*map(shapely.Point, spots), *areas.values(), *site.zones.values(), *edges], range_m),
    }


def _sights(shapes: list[BaseGeometry | None], range_m: float) -> Any:
    """Two corners of what the map opens on: home, and the near side of each thing that is in range.

    The whole of a city's boundary would shrink the site to a dot.
    """
    seen: list[BaseGeometry] = [_HOME]
    for shape in filter(None, shapes):
        if (distance_m := shape.distance(_HOME)) <= range_m:
            seen.append(shape.intersection(_HOME.buffer(distance_m + _SEEN_DEEP_M)))
    return shapely.total_bounds(seen).reshape(2, 2).tolist()


def _parts(name: str, geometry: BaseGeometry, reach_m: float) -> list[Json]:
    near = shapely.clip_by_rect(geometry, -reach_m, -reach_m, reach_m, reach_m)
    return [
        {
            "name": name,
            "at": _points(part.point_on_surface())[0],
            "corners": (part.bounds[:2], part.bounds[2:]),
            "rings": [_points(_thinned(ring)) for ring in (part.exterior, *part.interiors)],
        }
        for part in shapely.get_parts(near)
        if isinstance(part, shapely.Polygon) and not part.is_empty
    ]


def _thinned(ring: shapely.LinearRing) -> BaseGeometry:
    """A page that is busy drawing is slow to send a stop."""
    line: BaseGeometry = shapely.LineString(ring.coords)
    tolerance_m = TOLERANCE_M
    while shapely.get_num_coordinates(line := line.simplify(tolerance_m, preserve_topology=False)) > MOST_POINTS:
        tolerance_m *= 2
    return line


def _points(geometry: BaseGeometry) -> Any:
    return shapely.get_coordinates(geometry).round(2).tolist()
