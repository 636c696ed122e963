"""The site as geometry, in metres north (x) and east (y) of one anchor."""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal, TypeAlias

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.config.site import Area, CircleConfig, PlaceConfig, PolygonConfig, Position, SiteConfig
from nllm_ros.domain.geodesy import many_to_local
from nllm_ros.domain.region import Region
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor

Box: TypeAlias = tuple[float, float, float, float]
"""South, west, north and east."""
_QUARTER_SEGMENTS = 64
_FEW = 64  # so many boxes are compared sooner than the index is asked


@dataclass(frozen=True, slots=True)
class Place:
    """A structure has a ``shape`` and a height. It is round if it has a radius, and its point is its middle."""

    north_m: float
    east_m: float
    height_m: float | None = None
    radius_m: float | None = None
    shape: BaseGeometry | None = None
    base_m: float = 0  # the ground at a structure's foot, above the anchor

    @property
    def top_m(self) -> float | None:
        """Above the anchor. A height may have been counted from there or from the foot, so it is the higher."""
        return None if self.height_m is None else self.height_m + max(0, self.base_m)


@dataclass(frozen=True, slots=True)
class Barrier:
    kind: Literal["zone", "obstacle", "fence"]
    name: str
    region: Region
    top_m: float = math.inf  # above the anchor


class Site:
    """With no anchor, whatever is given by latitude and longitude cannot be placed, and ``placed`` is False."""

    def __init__(self, config: SiteConfig, anchor: Anchor | None) -> None:
        self.config = config
        self.anchor = anchor
        self.placed = anchor is not None or all(position.lat is None for position in _positions(config))
        self.places: dict[str, Place] = {}
        self.zones: dict[str, BaseGeometry] = {}
        self.fence: BaseGeometry | None = None
        self.terrain: Terrain | None = config.terrain.ground.seen_from(anchor) if config.terrain and anchor else None
        if self.placed:
            self._place_everything()
        barriers = [Barrier("zone", name, Region(shape)) for name, shape in self.zones.items()]
        for name, place in self.places.items():
            if place.shape is not None and place.top_m is not None:
                barriers.append(Barrier("obstacle", name, Region(place.shape), place.top_m))
        self._index_barriers(barriers)
        self._fences: list[Barrier] = (
            [Barrier("fence", "", Region(self.fence, inverted=True))] if self.fence is not None else []
        )
        for barrier in (*self._barriers, *self._fences):
            if barrier.region.is_large:
                barrier.region.warm_up()

    def redrawn(self, config: SiteConfig) -> "Site":
        """For a ``config`` that differs only in its points, zones and jobs. A large site is too slow to draw in flight."""
        if self.anchor is None:
            return Site(config, None)
        site, was = copy.copy(self), self.config
        site.config = config
        site.places = {
            name: self.places[name] if was.places.get(name) is place else Place(*self._local([place])[0].tolist())
            for name, place in config.places.items()
        }
        kept = [b for b in self._barriers if b.kind != "zone" or config.no_fly.get(b.name) is was.no_fly[b.name]]
        added = [
            Barrier("zone", name, Region(self._shape(area, generous=True)))
            for name, area in config.no_fly.items()
            if was.no_fly.get(name) is not area
        ]
        site._index_barriers([*kept, *added])
        site.zones = {barrier.name: barrier.region.shape for barrier in site._barriers if barrier.kind == "zone"}
        return site

    def with_zone(self, name: str, north_m: float, east_m: float, radius_m: float) -> "Site":
        """It never takes the place of another."""
        while name in self.config.no_fly:
            name += "'"
        circle = CircleConfig.model_construct(north_m=north_m, east_m=east_m, radius_m=radius_m)
        return self.redrawn(self.config.model_copy(update={"no_fly": {**self.config.no_fly, name: circle}}))

    def is_open(self, box: Box, distance_m: float) -> bool:
        """True only if no barrier comes within ``distance_m`` of ``box``. False says nothing: ask ``barriers_round``."""
        if self._fences or len(self._boxes) > _FEW:
            return False
        south, west, north, east = box[0] - distance_m, box[1] - distance_m, box[2] + distance_m, box[3] + distance_m
        return all(n < south or e < west or s > north or w > east for s, w, n, e in self._boxes)

    def barriers_round(self, path: BaseGeometry, distance_m: float) -> list[Barrier]:
        """Those that may come within ``distance_m`` of ``path``, judged by their bounding boxes."""
        if not self._barriers:
            return self._fences
        south, west, north, east = path.bounds
        near = self._index.query(
            shapely.box(south - distance_m, west - distance_m, north + distance_m, east + distance_m)
        )
        near = near[shapely.distance(self._index.geometries[near], path) <= distance_m]  # a diagonal's box is vast
        return [*(self._barriers[index] for index in sorted(near)), *self._fences]

    def gaps_round(self, path: BaseGeometry, distance_m: float) -> list[Barrier]:
        """The terrain's unknown ground, as zones for a route to go round. Only the corridor judges a path over it."""
        gaps = self.terrain.gaps if self.terrain else ()
        is_near = shapely.dwithin([gap.shape for gap in gaps], path, distance_m)
        return [Barrier("zone", "", gap) for gap in compress(gaps, is_near)]

    def area(self, name: str) -> BaseGeometry:
        """Made when it is asked for, since a site may list every field of a town."""
        return self._shape(self.config.areas[name], generous=True)

    def _index_barriers(self, barriers: list[Barrier]) -> None:
        self._barriers = barriers
        self._index = shapely.STRtree([barrier.region.shape.envelope for barrier in barriers])
        self._boxes: list[Box] = [barrier.region.shape.bounds for barrier in barriers]

    def _place_everything(self) -> None:
        places = self.config.places
        for (name, place), (north_m, east_m) in zip(places.items(), self._local(list(places.values())), strict=True):
            self.places[name] = self._place(place, float(north_m), float(east_m))
        self.zones = {name: self._shape(area, generous=True) for name, area in self.config.no_fly.items()}
        if self.config.fence:
            self.fence = shapely.union_all([self._shape(area, generous=False) for area in self.config.fence.values()])

    def _place(self, place: PlaceConfig, north_m: float, east_m: float) -> Place:
        if place.outline:
            shape = self._shape(place.outline, generous=True)
            north_m, east_m = shape.centroid.coords[0]
        elif place.radius_m:
            shape = _disc(north_m, east_m, place.radius_m, generous=True)
        else:
            return Place(north_m, east_m)
        base_m = self.terrain.foot_m(shape) if self.terrain else 0
        return Place(north_m, east_m, place.height_m, place.radius_m, shape, base_m)

    def _local(self, positions: Sequence[Position]) -> npt.NDArray[np.float64]:
        points = np.array([(p.north_m or 0.0, p.east_m or 0.0) for p in positions], dtype=float).reshape(-1, 2)
        geographic = [(i, p.lat, p.lon) for i, p in enumerate(positions) if p.lat is not None and p.lon is not None]
        if geographic and self.anchor:
            indexes, lats, lons = zip(*geographic, strict=True)
            points[list(indexes)] = many_to_local(self.anchor, lats, lons)
        return points

    def _shape(self, area: Area, *, generous: bool) -> BaseGeometry:
        """Where the drawing is inexact or crosses itself, a zone errs large and a fence errs small."""
        if isinstance(area, CircleConfig):
            north_m, east_m = self._local([area])[0]
            return _disc(north_m, east_m, area.radius_m, generous=generous)
        outline, holes = (area.outline, area.holes) if isinstance(area, PolygonConfig) else (area, [])
        shape = _enclosed(self._local(outline), generous=generous)
        if holes:
            cut = shapely.union_all([_enclosed(self._local(hole), generous=not generous) for hole in holes])
            rest = shape.difference(cut)
            return shape if generous and rest.is_empty else rest
        return shape


def _disc(north_m: float, east_m: float, radius_m: float, *, generous: bool) -> BaseGeometry:
    scale = 1 / math.cos(math.pi / 4 / _QUARTER_SEGMENTS) if generous else 1
    return shapely.Point(north_m, east_m).buffer(radius_m * scale, quad_segs=_QUARTER_SEGMENTS)


def _enclosed(points: npt.NDArray[np.float64], *, generous: bool) -> BaseGeometry:
    polygon = shapely.Polygon(points)
    if polygon.is_valid:
        return polygon
    repaired = shapely.make_valid(polygon)
    if not generous:
        return repaired
    faces = shapely.polygonize(shapely.get_parts(shapely.node(polygon.exterior)))
    return shapely.union_all([repaired, *shapely.get_parts(faces)])


def _positions(config: SiteConfig) -> Iterator[Position]:
    for place in config.places.values():
        yield from place.outline or [place]
    for area in (*config.no_fly.values(), *config.fence.values(), *config.areas.values()):
        if isinstance(area, CircleConfig):
            yield area
        else:
            for ring in (area.outline, *area.holes) if isinstance(area, PolygonConfig) else (area,):
                yield from ring
