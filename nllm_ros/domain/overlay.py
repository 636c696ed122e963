"""Lays what was taught over a configuration. It only adds: places, jobs and no-fly zones."""

import itertools
import math
from collections.abc import Container
from typing import Any

from nllm_ros.domain import actions as a
from nllm_ros.domain.config import Config
from nllm_ros.domain.config.site import LONGEST_NAME, CircleConfig, PlaceConfig, SiteConfig
from nllm_ros.domain.geodesy import distance_m, to_local
from nllm_ros.domain.names import name_key
from nllm_ros.domain.render import render
from nllm_ros.domain.taught import Datum, Line, Taught, TaughtPlace
from nllm_ros.domain.vehicle import Anchor

_SAME_SPOT_M = 10.0
GPS_HEIGHT_ERROR_M = 10.0


def with_taught(config: Config, taught: Taught | None, anchor: Anchor | None) -> Config:
    """``config`` is the file's, and the result keeps its digest and its snapshot.

    A place or a job whose name the file has gained gives way to it. A zone takes a number instead, so that it is never
    lost, and so that no permit, which can name only the file's zones, opens it.
    """
    if taught is None or not taught.lessons:
        return config
    site, taken = config.site, names_in(config.site)
    places = {
        place.name: _place(place, rise_m(place.datum, anchor, site))
        for place in taught.places
        if name_key(place.name) not in taken
    }
    jobs = {
        job.name: [written(line, rise_m(job.datum, anchor, site)) for line in job.lines]
        for job in taught.jobs
        if name_key(job.name) not in taken
    }
    zones, reserved = dict(site.no_fly), taken | {name_key(lesson.name) for lesson in taught.lessons}
    for zone in taught.zones:
        name = numbered(zone.name, reserved) if name_key(zone.name) in taken else zone.name
        reserved.add(name_key(name))
        zones[name] = CircleConfig(lat=zone.lat, lon=zone.lon, radius_m=zone.radius_m)
    fields: dict[str, Any] = {name: getattr(site, name) for name in SiteConfig.model_fields}
    added: dict[str, Any] = {"places": site.places | places, "jobs": site.jobs | jobs, "no_fly": zones}
    return config.with_site(SiteConfig.model_construct(**fields | added))


def names_in(site: SiteConfig) -> set[str]:
    """The key of every name that the site uses."""
    aliases = (alias for place in site.places.values() for alias in place.aliases)
    return set(map(name_key, (*site.places, *aliases, *site.routes, *site.areas, *site.jobs, *site.no_fly)))


def numbered(stem: str, taken: Container[str]) -> str:
    """The stem with the least number that makes it new."""
    names = (f"{stem[: LONGEST_NAME - len(str(number))]}{number}" for number in itertools.count(1))
    return next(name for name in names if name_key(name) not in taken)


def rise_m(datum: Datum, anchor: Anchor | None, site: SiteConfig) -> float:
    """How far the datum lies above the anchor: by the terrain where that is known, and otherwise by GPS.

    GPS gives one spot a height that differs by metres from day to day, so an anchor on the same spot is the same ground.
    """
    if anchor and site.terrain:
        ground = site.terrain.ground
        spots = to_local(ground.origin, datum.lat, datum.lon), to_local(ground.origin, anchor.lat, anchor.lon)
        there_m, here_m = ground.elevations_m(spots)
        if not math.isnan(there_m - here_m):
            return float(there_m - here_m)
    if anchor is None or anchor.amsl_m is None or datum.amsl_m is None:
        return 0
    difference_m = datum.amsl_m - anchor.amsl_m
    return 0 if may_be_drift(distance_m(anchor, datum.lat, datum.lon), difference_m) else difference_m


def may_be_drift(apart_m: float, difference_m: float) -> bool:
    """Whether two of GPS's heights, taken this far apart, may be of the same ground."""
    return apart_m <= _SAME_SPOT_M and abs(difference_m) <= GPS_HEIGHT_ERROR_M


def written(line: Line, raised_m: float = 0) -> str:
    """A line of a job, as ``site.jobs`` has it."""
    if isinstance(line, str):
        return line
    altitude_m = round(line.altitude_m + raised_m, 2)
    goto = a.Goto(lat=line.lat, lon=line.lon, altitude=altitude_m, speed=line.speed_mps, heading=line.heading_deg)
    return "; ".join((render((goto,)), *line.calls))


def _place(place: TaughtPlace, raised_m: float) -> PlaceConfig:
    altitude_m = None if place.altitude_m is None else round(place.altitude_m + raised_m, 2)
    return PlaceConfig(
        lat=place.lat, lon=place.lon, altitude_m=altitude_m, heading_deg=place.heading_deg, pitch_deg=place.pitch_deg
    )
