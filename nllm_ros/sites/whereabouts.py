"""Holds a file's positions against the site's home, to catch those that were read in the wrong sense. No I/O."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
from shapely import Point

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.geodesy import many_to_local
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.degrees import unpacked
from nllm_ros.sites.items import Area, Item, PlaceItem, Position, some_of
from nllm_ros.sites.layout import is_geographic, outline_of, rings_of

AT_THE_SITE_M = 2_000
FAR_M = 10_000
_MOST_TRIED = 1_000


def require_right_notation(items: Sequence[Item], home: Position) -> None:
    """35.3003 is a latitude as it stands and as 35°30′03″. Refuses what lies at the site only in the other reading."""
    zones = [position for item in items if isinstance(item, Area) for position in _geographic([item.shape])]
    places = list(_geographic(item.position for item in items if isinstance(item, PlaceItem)))
    for positions in (zones[:_MOST_TRIED], places[:_MOST_TRIED]):
        angles = [(position["lat"], position["lon"]) for position in positions]
        if not angles or (nearest_m := _away_m(angles, home).min()) <= AT_THE_SITE_M:
            continue
        for reading, heading in ((_as_packed, "緯度(度分秒)"), (_as_it_stood, "緯度(度)")):
            other = [(reading(lat), reading(lon)) for lat, lon in angles]
            if not np.isnan(other).any() and _away_m(other, home).max() <= min(AT_THE_SITE_M, nearest_m / 5):
                raise UserError(
                    f"its positions lie {nearest_m / 1000:.0f} km from home, but at the site if 35.3003 and 35°30′03″ "
                    f"have been taken for each other; correct them, or head a table's columns like {heading}"
                )


def far_zones(zones: dict[str, Any], home: Position) -> list[str]:
    """A note of the zones that are too far away to matter, in case they were meant to."""
    anchor = Anchor(lat=home["lat"], lon=home["lon"])
    far = [name for name, zone in zones.items() if outline_of(zone, anchor).envelope.distance(Point(0, 0)) > FAR_M]
    return [f"check these no-fly zones, which lie more than {FAR_M // 1000} km from home: {some_of(far)}"] * bool(far)


def nearest_first(areas: Sequence[Area], home: Position, range_m: float) -> list[Area]:
    """Those of which any part is in range."""
    anchor = Anchor(lat=home["lat"], lon=home["lon"])
    away = [(outline_of(area.shape, anchor).distance(Point(0, 0)), area) for area in areas]
    return [area for distance_m, area in sorted(away, key=lambda pair: pair[0]) if distance_m <= range_m]


def _geographic(entries: Iterable[Any]) -> Iterator[Position]:
    return (position for entry in entries for ring in rings_of(entry) for position in ring if is_geographic(position))


def _away_m(angles: Sequence[tuple[float, float]], home: Position) -> npt.NDArray[np.float64]:
    lats, lons = zip(*angles, strict=True)
    return np.asarray(np.hypot(*many_to_local(Anchor(lat=home["lat"], lon=home["lon"]), lats, lons).T))


def _as_packed(angle: float) -> float:
    return math.copysign(unpacked(f"{abs(angle):.8f}", "seconds") or math.nan, angle)


def _as_it_stood(angle: float) -> float:
    """The number that, taken for packed seconds, gave this angle."""
    minutes, seconds = divmod(round(abs(angle) * 3600, 3), 60)
    return math.copysign(minutes // 60 + minutes % 60 / 100 + seconds / 10_000, angle)
