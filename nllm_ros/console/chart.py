"""The site as the page draws it: [north, east] in metres from the anchor, thinned to what a phone can hold."""

from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.console.board import Json
from nllm_ros.domain.config import Config
from nllm_ros.domain.site import Site
from nllm_ros.domain.vehicle import Anchor

TOLERANCE_M = 0.1
MOST_POINTS = 2000
SURROUNDINGS_M = 2000
"""How far beyond the range limit the map goes."""


def chart(config: Config, anchor: Anchor | None) -> Json:
    site = Site(config.site, anchor)
    reach_m = config.limits.max_range_m + SURROUNDINGS_M
    return {
        "v": 1,
        "range_m": config.limits.max_range_m,
        "places": [
            {"name": name, "at": (place.north_m, place.east_m), "height_m": place.height_m, "radius_m": place.radius_m}
            for name, place in site.places.items()
        ],
        "zones": [area for name, zone in site.zones.items() for area in _areas(name, zone, reach_m)],
        "fence": _areas("", site.fence, reach_m) if site.fence else [],
    }


def _areas(name: str, geometry: BaseGeometry, reach_m: float) -> list[Json]:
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
