"""Finds what is wrong with a site, also in a configuration that would not load. No I/O."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import shapely
from pydantic import TypeAdapter, ValidationError

from nllm_ros.domain.config import Config
from nllm_ros.domain.config.site import Area, Name, PlaceConfig
from nllm_ros.domain.errors import describe, escaped
from nllm_ros.domain.geodesy import many_to_local, to_global
from nllm_ros.domain.names import name_key
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.japanese.job_lines import in_calls
from nllm_ros.japanese.words.vocabulary import outranked
from nllm_ros.safety.saved_jobs import faults_in
from nllm_ros.sites.ground_findings import gaps_in, unfit_for_flight
from nllm_ros.sites.items import SECTIONS, some_of
from nllm_ros.sites.layout import SiteLayout, entries_of, is_geographic, lay_out, middle_of, rings_of

FAR_M = 50_000
"""The longest range that a configuration may allow."""

_NAME: TypeAdapter[str] = TypeAdapter(Name)
_ENTRIES: dict[str, TypeAdapter[Any]] = {
    "places": TypeAdapter(PlaceConfig),
    "routes": TypeAdapter(list[Name]),
    "no_fly": TypeAdapter(Area),
    "fence": TypeAdapter(Area),
    "areas": TypeAdapter(Area),
    "jobs": TypeAdapter(list[str]),
}


@dataclass(frozen=True, slots=True)
class SiteFinding:
    """A fault is in one entry, and a conflict between two. A warning is about a site that may well be meant so."""

    text: str
    severity: Literal["fault", "conflict", "warning"] = "fault"

    def __str__(self) -> str:
        return f"{self.severity}: {escaped(self.text)}".replace("\n", " ")


@dataclass(frozen=True, slots=True)
class Review:
    findings: list[SiteFinding]
    layouts: list[SiteLayout]  # of the entries that are sound enough to draw
    range_m: float


def review(document: dict[str, Any], terrain: Terrain | None = None) -> Review:
    """``terrain`` is what the file that the document names holds."""
    findings: list[SiteFinding] = []
    site = _sound_entries(document.get("site"), findings)
    findings += _names(site)
    try:
        config = Config.model_validate(document)
    except ValidationError as error:
        config = Config(version=1)
        if not findings or any(fault["loc"][:1] != ("site",) for fault in error.errors(include_input=False)):
            findings.append(SiteFinding(describe(error)))
    findings += _swaps(site)
    findings += map(SiteFinding, faults_in(in_calls(config).site))
    for word in outranked(config.vocabulary):
        findings.append(SiteFinding(f"vocabulary: {word} is now built in too; this site's meaning stands", "warning"))
    layouts = lay_out(_with_main_names(site))
    if len(layouts) > 1:
        findings.append(
            SiteFinding("with no site.home, positions in metres and in degrees were checked apart", "warning")
        )
    for layout in layouts:
        findings += _crossings(layout)
        findings += _places_in_zones(layout, config)
        findings += _places_out_of_reach(layout, config)
        findings += _routes_through_zones(layout)
        findings += _areas_cut_short(layout, config)
        if terrain and layout.anchor and layout.origin_is_home:
            ground = terrain.seen_from(layout.anchor)
            findings += (SiteFinding(text, "conflict") for text in unfit_for_flight(ground, layout))
            findings += (SiteFinding(text, "warning") for text in gaps_in(ground, layout, config.limits.max_range_m))
    findings += _camera(config)
    return Review(findings, layouts, config.limits.max_range_m)


def _sound_entries(written: Any, findings: list[SiteFinding]) -> dict[str, Any]:
    """The site less each entry that is malformed, for which a finding is added."""

    def sound(what: str, kind: TypeAdapter[Any], entry: Any, name: str = "home") -> bool:
        try:
            _NAME.validate_python(name)
            kind.validate_python(entry, strict=True)
        except ValidationError as error:
            swapped = _plainly_swapped(entry)
            findings.append(SiteFinding(f"{what}: {swapped or describe(error)}"))
            return False
        return True

    written = written if isinstance(written, dict) else {}
    site: dict[str, Any] = {}
    if written.get("home") is not None and sound("site.home", TypeAdapter(Anchor), written["home"]):
        site["home"] = written["home"]
    for section, kind in _ENTRIES.items():
        entries = written[section].items() if isinstance(written.get(section), dict) else ()
        site[section] = {
            name: entry for name, entry in entries if sound(f"{SECTIONS[section]} {name}", kind, entry, name)
        }
    return site


def _plainly_swapped(value: Any) -> str | None:
    if isinstance(value, dict):
        lat, lon = value.get("lat"), value.get("lon")
        if isinstance(lat, int | float) and isinstance(lon, int | float) and abs(lon) <= 90 < abs(lat) <= 180:
            return f"latitude {lat:g} and longitude {lon:g} look swapped"
        value = list(value.values())
    return next(filter(None, map(_plainly_swapped, value)), None) if isinstance(value, list) else None


def _spellings(site: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, place in site["places"].items():
        yield from ((name, spelling) for spelling in (name, *place.get("aliases", ())))


def _names(site: dict[str, Any]) -> Iterator[SiteFinding]:
    spoken = [(f"place {name}", spelling) for name, spelling in _spellings(site)]
    spoken += [(f"route {name}", name) for name in site["routes"]]
    spoken += [(f"job {name}", name) for name in site["jobs"]]
    owners: dict[str, str] = {}
    for owner, spelling in spoken:
        if (first := owners.setdefault(name_key(spelling), owner)) != owner:
            yield SiteFinding(f"names collide: {first} and {owner} both answer to {spelling}", "conflict")
    areas: dict[str, str] = {}
    for name in site["areas"]:
        if (first := areas.setdefault(name_key(name), name)) != name:
            yield SiteFinding(f"names collide: area {first} and area {name}", "conflict")
    for route, stops in site["routes"].items():
        for stop in stops:
            if not owners.get(name_key(stop), "").startswith("place"):
                yield SiteFinding(f"route {route} names {stop}, which is not a valid place")


def _with_main_names(site: dict[str, Any]) -> dict[str, Any]:
    main = {name_key(spelling): name for name, spelling in _spellings(site)}
    routes = {route: [main.get(name_key(stop), stop) for stop in stops] for route, stops in site["routes"].items()}
    return {**site, "routes": routes}


def _swaps(site: dict[str, Any]) -> Iterator[SiteFinding]:
    """West of 90° east a swapped pair is still a position, but a far one that the exchange brings close."""
    if (middle := middle_of(site)) is None:
        return
    reference = "site.home" if site.get("home") else "the rest of the site"
    for section, name, entry in entries_of(site):
        pairs = [
            (p["lat"], p["lon"]) for ring in rings_of(entry) for p in ring if is_geographic(p) and abs(p["lon"]) <= 90
        ]
        if not pairs:
            continue
        lats, lons = zip(*pairs, strict=True)
        as_written_m = np.hypot(*many_to_local(middle, lats, lons).T)
        exchanged_m = np.hypot(*many_to_local(middle, lons, lats).T)
        if (suspect := (as_written_m > FAR_M) & (exchanged_m < as_written_m / 10)).any():
            yield SiteFinding(
                f"{SECTIONS[section]} {name}: latitude and longitude look swapped, here or in {reference}: "
                f"the two lie {as_written_m[suspect][0] / 1000:,.0f} km apart, "
                f"and {exchanged_m[suspect][0] / 1000:,.1f} km when exchanged"
            )


def _crossings(layout: SiteLayout) -> Iterator[SiteFinding]:
    outlines = {name: spot.outline for name, spot in layout.places.items() if spot.outline is not None}
    polygons = {"no-fly zone": layout.no_fly, "fence": layout.fence, "area": layout.areas, "place": outlines}
    for noun, areas in polygons.items():
        for name, area in areas.items():
            if not (found := re.fullmatch(r"(.*)\[(\S+) (\S+)\]", shapely.is_valid_reason(area))):
                continue
            reason, where = found[1], _spot(layout, float(found[2]), float(found[3]))
            if reason == "Ring Self-intersection":  # as boundaries that were traced from a census do
                yield SiteFinding(f"{noun} {name} touches itself at {where}", "warning")
            elif reason == "Self-intersection":
                yield SiteFinding(
                    f"{noun} {name} crosses itself (self-intersection) at {where}; check its corners' order"
                )
            else:
                yield SiteFinding(f"{noun} {name} is not a proper polygon: {reason.lower()} at {where}")


def _spot(layout: SiteLayout, north_m: float, east_m: float) -> str:
    if layout.anchor is None:
        return f"north {north_m:.0f} m, east {east_m:.0f} m"
    return "{:.6f}, {:.6f}".format(*to_global(layout.anchor, north_m, east_m))


def _points(layout: SiteLayout) -> dict[str, shapely.Point]:
    home = {"home": shapely.Point(0, 0)} if layout.origin_is_home else {}
    return home | {f"place {name}": spot.point for name, spot in layout.places.items()}


def _places_in_zones(layout: SiteLayout, config: Config) -> Iterator[SiteFinding]:
    """The worst for each place. No polygon is repaired first: for a scribble that would take minutes."""
    points, margin_m = list(_points(layout).items()), config.site.margin_m
    tree = shapely.STRtree([point for _, point in points])
    permitted = {name for permit in config.permits for name in permit.relaxes.no_fly}
    near, excused, inside = (np.full(len(points), "", dtype=object) for _ in range(3))
    for name, zone in reversed(list(layout.no_fly.items())):  # so that the first is the one named
        near[tree.query(zone, "dwithin", margin_m)] = name
        (excused if name in permitted else inside)[tree.query(zone, "intersects")] = name
    for index, (what, _) in enumerate(points):
        if inside[index]:
            yield SiteFinding(f"{what} is inside the no-fly zone {inside[index]}", "conflict")
        elif name := excused[index]:
            yield SiteFinding(f"{what} is inside the no-fly zone {name}, open only while its permit lasts", "warning")
        elif near[index]:
            yield SiteFinding(f"{what} is within the {margin_m:g} m margin of the no-fly zone {near[index]}", "warning")


def _places_out_of_reach(layout: SiteLayout, config: Config) -> Iterator[SiteFinding]:
    points, range_m = _points(layout), config.limits.max_range_m
    tree = shapely.STRtree(list(points.values()))
    fenced = np.full(len(points), not layout.fence)
    for fence in layout.fence.values():
        fenced[tree.query(fence, "intersects")] = True
    for (what, point), is_fenced in zip(points.items(), fenced, strict=True):
        if not is_fenced:
            yield SiteFinding(f"{what} is outside the fence", "warning")
        elif layout.origin_is_home and (distance_m := math.hypot(point.x, point.y)) > range_m:
            yield SiteFinding(
                f"{what} is {distance_m:,.0f} m from home, past limits.max_range_m ({range_m:g})", "warning"
            )


def _routes_through_zones(layout: SiteLayout) -> Iterator[SiteFinding]:
    names, tree = list(layout.no_fly), shapely.STRtree(list(layout.no_fly.values()))
    for route, stops in layout.routes.items():
        if len(stops) > 1:
            path = shapely.LineString([layout.places[stop].point for stop in stops])
            if crossed := [names[index] for index in sorted(tree.query(path, "intersects"))]:
                yield SiteFinding(f"route {route} passes through the no-fly zone {some_of(crossed)}", "warning")


def _areas_cut_short(layout: SiteLayout, config: Config) -> Iterator[SiteFinding]:
    """A line for each cause, since a site may list hundreds of fields."""
    names, range_m = np.array(list(layout.areas), dtype=object), config.limits.max_range_m
    shapes = np.array(list(layout.areas.values()), dtype=object)
    if not len(names):
        return
    causes = {}
    if layout.origin_is_home:
        is_beyond = shapely.distance(shapes, shapely.Point(0, 0)) > range_m
        reaches_beyond = shapely.hausdorff_distance(shapes, shapely.Point(0, 0)) > range_m
        causes[f"out of range, past limits.max_range_m ({range_m:g})"] = names[is_beyond]
        causes[f"partly out of range, past limits.max_range_m ({range_m:g})"] = names[reaches_beyond & ~is_beyond]
    tree = shapely.STRtree(shapes)
    for name, zone in layout.no_fly.items():
        causes[f"cut by the no-fly zone {name}"] = names[np.sort(tree.query(zone, "intersects"))]
    if layout.fence and all(fence.is_valid for fence in layout.fence.values()):
        inside = tree.query(shapely.union_all(list(layout.fence.values())), "covers")
        causes["not wholly inside the fence"] = np.delete(names, inside)
    for cause, found in causes.items():
        if len(found):
            subject = f"area {found[0]} is" if len(found) == 1 else f"areas {some_of(list(found))} are"
            yield SiteFinding(f"{subject} {cause}", "warning")


def _camera(config: Config) -> Iterator[SiteFinding]:
    if config.site.areas and config.camera is None:
        yield SiteFinding("the site has areas, but no survey can fly until the camera section is given", "warning")
