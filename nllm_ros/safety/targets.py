"""Where a flight that names a place ends: at it, short of it, beside it or over it. Pure geometry."""

import math
from typing import TypeAlias, get_args

from nllm_ros.domain.actions import Compass
from nllm_ros.domain.site import Place
from nllm_ros.domain.vehicle import Pose
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import bearing_deg

Point: TypeAlias = tuple[float, float]
"""North and east of the site's anchor."""
FROM_NORTH: dict[str, int] = {point: 45 * index for index, point in enumerate(get_args(Compass))}
SHORT_OF_MARGIN_M = 1.0


def approach(place: Place, start: Pose, envelope: Envelope) -> Point:
    """The place itself or, if it is an obstacle that we are not above, the nearest point clear of it."""
    if place.height_m is None or start.altitude_m + envelope.above_anchor_m >= place.height_m + envelope.margin_m:
        return place.north_m, place.east_m
    clear_m = (place.radius_m or 0) + envelope.margin_m + SHORT_OF_MARGIN_M
    return offset(place.north_m, place.east_m, bearing_deg(start, place.north_m, place.east_m) + 180, clear_m)


def beside(place: Place, side: Compass, gap_m: float) -> Point:
    """The gap is from an obstacle's surface, and from any other place's point."""
    return offset(place.north_m, place.east_m, FROM_NORTH[side], (place.radius_m or 0) + gap_m)


def altitude_over_m(place: Place, gap_m: float, envelope: Envelope) -> float | None:
    """A top is given above the anchor, and an altitude above the last take-off point. None if it has no top."""
    return None if place.height_m is None else place.height_m + gap_m - envelope.above_anchor_m


def offset(north_m: float, east_m: float, towards_deg: float, distance_m: float) -> Point:
    bearing = math.radians(towards_deg)
    return north_m + distance_m * math.cos(bearing), east_m + distance_m * math.sin(bearing)
