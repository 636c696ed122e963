"""What the 飛行記録 and the report both say of a flight: where it went, for how long, and what befell it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby, pairwise

import numpy as np
import shapely

from nllm_ros.domain.config import Config
from nllm_ros.domain.geodesy import many_to_local, to_global
from nllm_ros.domain.terrain import Metres, Terrain
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.logbook.flights import Fix, Flight, FlightEvent, Hop
from nllm_ros.safety.hours import local_time
from nllm_ros.sites.layout import SiteLayout, lay_out

NEAR_M = 10
"""A place is named in the route if the track came this close to it, or to its obstacle's margin."""

SILENCE_S = 10
"""The track has a fix a second. A longer gap than this is an outage."""

_MOST_NAMED = 20


@dataclass(frozen=True, slots=True)
class Summary:
    takeoff: datetime | None  # local time; None if the clock was never set
    end: datetime | None  # the last landing, or the last that was seen of the vehicle
    takeoff_seen: bool
    landing_seen: bool
    takeoff_site: str
    landing_site: str
    minutes: int
    distance_m: float
    highest_m: float
    route: str
    remarks: list[str]
    anchor: Anchor
    tracks: list[list[tuple[float, float]]]  # north and east of the anchor, for each leg


def summarise(flight: Flight, config: Config) -> Summary:
    anchor = config.site.home or _anchor_of(flight.first)
    layout = layout_at(anchor, config, "places", "areas")
    tracks = [_track(leg.fixes, anchor) for leg in flight.legs]
    points = [point for track in tracks for point in track]
    near = _places_near(points, layout, config.site.margin_m)
    takeoff, end = (time and local_time(config, time) for time in map(flight.time_at, flight.span_s))
    highest_m = max(fix.altitude_m or 0 for fix in flight.fixes)
    return Summary(
        takeoff=takeoff,
        end=end,
        takeoff_seen=flight.legs[0].takeoff_seen,
        landing_seen=flight.legs[-1].landing_seen,
        takeoff_site=_site_of(flight.first, near[0]),
        landing_site=_site_of(flight.last, near[-1]),
        minutes=max(math.ceil(round(sum(leg.seconds for leg in flight.legs)) / 60), 1),
        distance_m=sum(math.dist(*pair) for track in tracks for pair in pairwise(track)),
        highest_m=highest_m,
        route=_route(
            [place or area for place, area in zip(near, _areas_under(points, layout), strict=True)],
            max(math.dist(points[0], point) for point in points),
            _heights(flight, highest_m, config),
        ),
        remarks=[*_incidents(flight, takeoff), *_gaps(flight)],
        anchor=anchor,
        tracks=tracks,
    )


def layout_at(anchor: Anchor, config: Config, *sections: str) -> SiteLayout:
    site = config.site.model_dump(include=set(sections), exclude_none=True)
    return lay_out({**site, "home": anchor.model_dump()})[0]


def _anchor_of(fix: Fix) -> Anchor:
    """A site with no home lay round the point that the bridge measured from."""
    lat, lon = to_global(Anchor(lat=fix.lat, lon=fix.lon), -fix.north_m, -fix.east_m)
    return Anchor(lat=lat, lon=lon)


def _track(fixes: Sequence[Fix], anchor: Anchor) -> list[tuple[float, float]]:
    rows = many_to_local(anchor, [fix.lat for fix in fixes], [fix.lon for fix in fixes])
    return [(north_m, east_m) for north_m, east_m in rows.tolist()]


def _places_near(points: list[tuple[float, float]], layout: SiteLayout, margin_m: float) -> list[str]:
    """For each point, the name of the place that it is at, or nothing."""
    if not layout.places:
        return [""] * len(points)
    names, spots = list(layout.places), list(layout.places.values())
    reach_m = np.array([NEAR_M + (spot.radius_m and spot.radius_m + margin_m) for spot in spots])
    tree = shapely.STRtree([spot.point for spot in spots])
    (_, nearest), distances_m = tree.query_nearest(shapely.points(points), return_distance=True, all_matches=False)
    return [
        names[index] if away_m <= reach_m[index] else "" for index, away_m in zip(nearest, distances_m, strict=True)
    ]


def _areas_under(points: list[tuple[float, float]], layout: SiteLayout) -> list[str]:
    """For each point, the name of an area that it is over, or nothing."""
    names = list(layout.areas)
    found = dict(shapely.STRtree(list(layout.areas.values())).query(shapely.points(points), "intersects").T.tolist())
    return [names[found[index]] if index in found else "" for index in range(len(points))]


def _site_of(fix: Fix, place: str) -> str:
    return f"{place} {'北南'[fix.lat < 0]}緯{abs(fix.lat):.5f}度 {'東西'[fix.lon < 0]}経{abs(fix.lon):.5f}度".lstrip()


def _route(near: list[str], farthest_m: float, heights: str) -> str:
    passed = [name for name, _ in groupby(filter(None, near))]
    named = passed if len(passed) <= _MOST_NAMED else [*passed[:_MOST_NAMED], "…"]
    extent = f"離陸場所から最大{farthest_m:.0f}m、{heights}"
    return f"{'→'.join(named)}（{extent}）" if named else extent


def _heights(flight: Flight, highest_m: float, config: Config) -> str:
    """The law counts from the ground below, so up a hillside a bare altitude would read as an offence."""
    if config.site.terrain is None:
        return f"最高高度{_rounded_down(highest_m)}"
    above_m = np.concatenate([_above_ground_m(leg, config.site.terrain.ground) for leg in flight.legs]).max()
    known = "" if np.isnan(above_m) else f"最高対地高度{_rounded_down(above_m)}、"
    return f"{known}離陸場所からの最高高度{_rounded_down(highest_m)}"


def _above_ground_m(leg: Hop, terrain: Terrain) -> Metres:
    """NaN where the ground is unknown, and everywhere if the take-off point is."""
    ground_m = terrain.elevations_m(_track(leg.fixes, terrain.origin))
    take_off_m = ground_m[0] if leg.takeoff_seen else math.nan
    aloft = np.array([fix.altitude_m is not None for fix in leg.fixes])
    return np.where(aloft, np.array([fix.altitude_m or 0 for fix in leg.fixes]) + take_off_m - ground_m, 0)


def _rounded_down(height_m: float) -> str:
    """So that 149.96 m is not written as the 150 m that needs a permit."""
    return f"{math.floor(height_m * 10) / 10:g}m"


def incident_in(event: FlightEvent, flight: Flight) -> str | None:
    """The event in Japanese, if it bears on safety. On the ground, a lost link is only a battery being changed."""
    # A lost link is reported a moment after the last fix.
    spans = ((leg.fixes[0].at_s, leg.fixes[-1].at_s + (0 if leg.landing_seen else SILENCE_S)) for leg in flight.legs)
    if not any(from_s <= event.at_s <= until_s for from_s, until_s in spans):
        return None
    match event.kind:
        case "stop" if event.data.get("source") != "start":
            return "緊急停止"
        case "incident":
            return str(event.data.get("reply") or event.data.get("code"))
        case "restart":
            return "飛行中に制御ソフトウェアが再起動しました。"
        case "reboot":
            return "飛行中にフライトコントローラーが再起動しました。"
    return None


def _incidents(flight: Flight, takeoff: datetime | None) -> Iterator[str]:
    """A reply's first sentence says what happened. The rest was advice for that moment."""
    times_s = defaultdict(list)
    for event in flight.events:
        if text := incident_in(event, flight):
            times_s[text.partition("。")[0]].append(event.at_s - flight.first.at_s)
    for text, (first_s, *later) in times_s.items():
        when = f"{takeoff + timedelta(seconds=first_s):%H:%M} " if takeoff else ""
        yield when + text + (f"（計{len(later) + 1}回）" if later else "")


def _gaps(flight: Flight) -> Iterator[str]:
    if not all(leg.takeoff_seen for leg in flight.legs):
        yield "離陸の記録なし（記録は飛行中に開始。飛行時間は要確認）"
    if not all(leg.landing_seen for leg in flight.legs):
        yield "着陸の記録なし（記録は飛行中に終了。飛行時間は要確認）"
    for leg in flight.legs:
        gaps_s = [after.at_s - before.at_s for before, after in pairwise(leg.fixes)]
        if leg.landing_seen and gaps_s[-1] > SILENCE_S:
            yield f"記録が途切れた{gaps_s.pop():.0f}秒の間に着陸（着陸時刻と飛行時間は要確認）"
        if silent_s := sum(gap_s for gap_s in gaps_s if gap_s > SILENCE_S):
            yield f"飛行中の記録に{silent_s:.0f}秒の途切れ"
    if flight.zero is None:
        yield "時計が未設定のため日時は不明"
    elif flight.clock_jumped:
        yield "飛行中に時計が補正されたため、時刻は補正後の時計による"
