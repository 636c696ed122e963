"""A structure's walls, seen from outside. A place that is no structure is a cylinder with no radius."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient
from shapely.ops import substring

from nllm_ros.domain.site import Place
from nllm_ros.domain.units import compass, shortest_turn

Point: TypeAlias = tuple[float, float]
"""North and east of the site's anchor."""

_FACES_DEG = 45.5  # a wall that is turned no further from the south is a south face
_SAME_M = 0.5
_SKETCH_M = 0.3
_SAG_M = 0.1


@dataclass(frozen=True, slots=True)
class Wall:
    """From its ``start``, clockwise round the structure."""

    start: Point
    length_m: float
    outward_deg: float

    def before(self, along_m: float, gap_m: float) -> Point:
        return offset(*offset(*self.start, self.outward_deg + 90, along_m), self.outward_deg, gap_m)


def offset(north_m: float, east_m: float, towards_deg: float, distance_m: float) -> Point:
    bearing = math.radians(towards_deg)
    return north_m + distance_m * math.cos(bearing), east_m + distance_m * math.sin(bearing)


def bearing_deg(start: Point, end: Point) -> float:
    return compass(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))


def outline_of(place: Place) -> BaseGeometry | None:
    """None if it is round."""
    return place.shape if place.radius_m is None else None


def gap_m(place: Place, point: Point) -> float:
    if (outline := outline_of(place)) is None:
        return math.dist(point, (place.north_m, place.east_m)) - (place.radius_m or 0)
    return float(outline.distance(shapely.Point(point)))


def facing_deg(place: Place, point: Point) -> float:
    """The heading that looks squarely at the nearest wall."""
    outline = outline_of(place)
    return bearing_deg(point, (place.north_m, place.east_m) if outline is None else _nearest(outline, point))


def at_gap(place: Place, point: Point, distance_m: float) -> Point:
    """The point, moved straight towards or away from the nearest wall."""
    return offset(*point, facing_deg(place, point), gap_m(place, point) - distance_m)


def clear_of(outline: BaseGeometry, point: Point, distance_m: float) -> Point:
    """The nearest point that is this far from every wall."""
    return _nearest(_ring(outline, distance_m), point)


def on_bearing(place: Place, towards_deg: float, distance_m: float) -> Point:
    """This far outside the walls, on that bearing from the middle."""
    middle = place.north_m, place.east_m
    if (outline := outline_of(place)) is None:
        return offset(*middle, towards_deg, (place.radius_m or 0) + distance_m)
    ring = _ring(outline, distance_m)
    ray = shapely.LineString([middle, offset(*middle, towards_deg, ring.length)])
    crossings = shapely.get_coordinates(ring.intersection(ray)).tolist() or [_nearest(ring, ray.coords[1])]
    north_m, east_m = max(crossings, key=lambda point: math.dist(point, middle))
    return north_m, east_m


def walls(outline: BaseGeometry, face_deg: float | None = None) -> list[Wall]:
    """Clockwise, and for a face from one end of it to the other."""
    corners = [(north_m, east_m) for north_m, east_m in _ring(outline, 0).simplify(_SKETCH_M).coords]
    found = [
        Wall(one, math.dist(one, other), compass(bearing_deg(one, other) - 90)) for one, other in pairwise(corners)
    ]
    if face_deg is None:
        return found
    facing = [wall for wall in found if abs(shortest_turn(face_deg, wall.outward_deg)) <= _FACES_DEG]
    north, east = offset(0, 0, face_deg + 90, 1)
    return sorted(facing, key=lambda wall: wall.start[0] * north + wall.start[1] * east)


def corners_between(
    outline: BaseGeometry, start: Point, end: Point, distance_m: float, *, clockwise: bool | None = None
) -> list[Point]:
    """The way from one to the other that keeps this far from the walls; the shorter, unless told."""
    if clockwise is None and outline.distance(shapely.LineString([start, end])) > distance_m - _SAG_M:
        return []
    ring = _ring(outline, distance_m).simplify(_SKETCH_M)
    from_m, to_m = (ring.project(shapely.Point(point)) for point in (start, end))
    ahead_m = (to_m - from_m) % ring.length
    if clockwise is None:
        clockwise, run_m = ahead_m <= ring.length / 2, min(ahead_m, ring.length - ahead_m)
    elif math.dist(start, end) < _SAME_M:
        run_m = ring.length
    else:
        run_m = (ahead_m if clockwise else -ahead_m) % ring.length
    thrice = shapely.LineString([*ring.coords[:-1] * 3, ring.coords[0]])
    way = substring(thrice, from_m + ring.length, from_m + ring.length + (run_m if clockwise else -run_m))
    points = [(north_m, east_m) for north_m, east_m in way.coords]
    return [point for point in points if min(math.dist(point, start), math.dist(point, end)) > _SAME_M]


def _ring(outline: BaseGeometry, distance_m: float) -> shapely.LineString:
    """Clockwise from above. An outline that has fallen into pieces is gone round as one."""
    grown = outline.buffer(distance_m, join_style="mitre", mitre_limit=1.5)
    whole = (
        grown if isinstance(grown, shapely.Polygon) and grown.area else outline.convex_hull.buffer(distance_m or 0.01)
    )
    return shapely.LineString(orient(whole).exterior)


def _nearest(shape: BaseGeometry, point: tuple[float, ...]) -> Point:
    north_m, east_m = shapely.shortest_line(shape, shapely.Point(point)).coords[0]
    return north_m, east_m
