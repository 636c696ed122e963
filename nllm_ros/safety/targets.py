"""Where a flight that names a place ends: at it, short of it, beside it or over it. Pure geometry."""

from nllm_ros.domain.actions import BEARINGS_DEG, Compass
from nllm_ros.domain.site import Place
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs import surface
from nllm_ros.jobs.surface import Point
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import bearing_deg

SHORT_OF_MARGIN_M = 1.0


def approach(place: Place, start: Pose, envelope: Envelope) -> Point:
    """The place itself or, if it is an obstacle that we are not above, the nearest point clear of it."""
    if place.top_m is None or start.altitude_m + envelope.above_anchor_m >= place.top_m + envelope.margin_m:
        return place.north_m, place.east_m
    clear_m = envelope.margin_m + SHORT_OF_MARGIN_M
    if (outline := surface.outline_of(place)) is not None:
        return surface.clear_of(outline, (start.north_m, start.east_m), clear_m)
    return surface.on_bearing(place, bearing_deg(start, place.north_m, place.east_m) + 180, clear_m)


def beside(place: Place, side: Compass, gap_m: float) -> Point:
    """The gap is from an obstacle's surface, and from any other place's point."""
    return surface.on_bearing(place, BEARINGS_DEG[side], gap_m)


def altitude_over_m(place: Place, gap_m: float, envelope: Envelope) -> float | None:
    """A top is given above the anchor, and an altitude above the last take-off point. None if it has no top."""
    return None if place.top_m is None else place.top_m + gap_m - envelope.above_anchor_m
