"""Whether one leg stays inside the envelope or, from outside, only comes back towards it."""

import numpy as np
import shapely
from shapely.ops import substring

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.site import Barrier
from nllm_ros.domain.steps import Circle, FlyTo, LiftOff, TouchDown
from nllm_ros.domain.units import ROUNDING_M
from nllm_ros.safety.corridor import SPARE_M, Corridor, Section
from nllm_ros.safety.envelope import BARRIER_CODES, Envelope
from nllm_ros.safety.motion import Leg, Points, braking_distance_m, level_speed_mps

_EXACT_M = 1e-6
_UPRIGHT_M = 0.5  # a hovering vehicle is never quite above its target
_MIDDLE_M = 0.8  # nor quite on the middle of a zone that was drawn round it; less than the guard allows
_SAMPLES = 200


def check_leg(leg: Leg, envelope: Envelope) -> Refusal | None:
    if isinstance(leg.step, TouchDown):
        met = envelope.barriers_met(leg.line, envelope.ground_m(leg.start))
        obstacles = [barrier for barrier in met if barrier.kind == "obstacle"]
        return _refusal(obstacles[0], envelope) if obstacles else None
    if isinstance(leg.step, LiftOff | FlyTo | Circle):
        return _check_height(leg, envelope) or check_track(leg, envelope) or check_ground(leg, envelope)
    return None


def check_track(leg: Leg, envelope: Envelope) -> Refusal | None:
    return _check_range(leg, envelope) or _check_barriers(leg, envelope)


def check_ground(leg: Leg, envelope: Envelope) -> Refusal | None:
    """Call it after ``check_track``, which bounds the length of the leg."""
    if (corridor := envelope.corridor) is None:
        return None
    section = corridor.under(leg.track)
    if unknown := section.first_unknown:
        return Refusal(GroundCode.GROUND_UNKNOWN, at=unknown)
    if isinstance(leg.step, LiftOff) and (section.ceilings_m - section.floors_m).min() < 2 * SPARE_M:
        return Refusal(GroundCode.NO_ROOM_OVER_THE_TAKE_OFF)  # no way home could end here
    return _check_clearance(leg, section, corridor) or _check_headroom(leg, section, corridor)


def _check_clearance(leg: Leg, section: Section, corridor: Corridor) -> Refusal | None:
    if isinstance(leg.step, LiftOff):
        # It stands on that ground, so the terrain's error in height does not come into it.
        altitudes_m = np.full(len(section.points), leg.end.altitude_m + corridor.least_m - corridor.clearance_m)
    else:
        # A stop ends a climb at once and runs on level, so each point may be reached at an earlier one's height.
        is_climbing = isinstance(leg.step, FlyTo) and leg.climb_m > 0
        run_on_m = braking_distance_m(level_speed_mps(leg)) if is_climbing else 0
        altitudes_m = _altitudes_m(leg, section, run_on_m)
    depths_m = section.floors_m - altitudes_m
    if depths_m.max() <= ROUNDING_M or _is_upright(leg, +1):
        return None
    if _recedes(depths_m) and _is_never_worse(corridor.close_by(section.points)[0] - altitudes_m):
        return None
    worst = section.point(int(depths_m.argmax()))
    return Refusal(GroundCode.TOO_NEAR_THE_GROUND, corridor.ground_m(worst), corridor.least_m, at=worst)


def _check_headroom(leg: Leg, section: Section, corridor: Corridor) -> Refusal | None:
    altitudes_m = _altitudes_m(leg, section)
    excess_m = altitudes_m - section.ceilings_m
    if excess_m.max() < -_EXACT_M or _is_upright(leg, -1):
        return None
    if _recedes(excess_m) and _is_never_worse(altitudes_m - corridor.close_by(section.points)[1]):
        return None
    worst, height_m = section.point(int(excess_m.argmax())), corridor.height_m + float(excess_m.max())
    return Refusal(GroundCode.TOO_FAR_ABOVE_THE_GROUND, height_m, corridor.height_m, at=worst)


def highest_above_ground_m(leg: Leg, corridor: Corridor) -> float:
    section = corridor.under(leg.track)
    return float((_altitudes_m(leg, section) - corridor.grounds_m(section.points)).max())


def _altitudes_m(leg: Leg, section: Section, behind_m: float = 0) -> Points:
    """At each point of the section, or so far before it. An upright leg has two points, its ends."""
    length_m = section.along_m[-1]
    shares = (
        np.maximum(section.along_m - behind_m, 0) / length_m if length_m else np.linspace(0, 1, len(section.along_m))
    )
    return leg.start.altitude_m + leg.climb_m * shares


def _check_height(leg: Leg, envelope: Envelope) -> Refusal | None:
    altitude_m = leg.end.altitude_m
    if altitude_m >= envelope.ceiling_m - _EXACT_M and not _is_upright(leg, -1):
        return Refusal(ChainCode.CEILING, altitude_m, envelope.ceiling_m)
    has_level_floor = envelope.corridor is None or not leg.start.airborne
    if has_level_floor and altitude_m < envelope.floor_m - ROUNDING_M and not _is_upright(leg, +1):
        return Refusal(
            ChainCode.FLOOR if leg.start.airborne else ChainCode.TAKES_OFF_TOO_LOW, altitude_m, envelope.floor_m
        )
    return None


def _check_range(leg: Leg, envelope: Envelope) -> Refusal | None:
    furthest_m = leg.furthest_m
    if furthest_m <= envelope.range_m + ROUNDING_M or _is_upright(leg, -1):
        return None
    if _recedes(np.hypot(*_samples(leg).T) - envelope.range_m - ROUNDING_M):
        return None
    return Refusal(ChainCode.RANGE, furthest_m, envelope.range_m)


def _check_barriers(leg: Leg, envelope: Envelope) -> Refusal | None:
    if envelope.site.is_open(leg.box, envelope.margin_m):
        return None
    for barrier in envelope.barriers_met(leg.line, min(leg.start.altitude_m, leg.end.altitude_m)):
        if not (_escapes(leg, barrier, envelope) or _passes_over(leg, barrier, envelope)):
            return _refusal(barrier, envelope)
    return None


def _passes_over(leg: Leg, barrier: Barrier, envelope: Envelope) -> bool:
    """Whether a leg that follows a slope is above the barrier wherever it is near, or a stop would run on to."""
    low, high = sorted((leg.start, leg.end), key=lambda pose: pose.altitude_m)
    if envelope.corridor is None or not leg.level_m or envelope.stands_in_the_way(barrier, high.altitude_m):
        return False
    below_m = barrier.top_m + envelope.margin_m - envelope.above_anchor_m - low.altitude_m
    share = below_m / abs(leg.climb_m) + braking_distance_m(level_speed_mps(leg)) / leg.level_m
    upwards = shapely.LineString([(pose.north_m, pose.east_m) for pose in (low, high)])
    return not envelope.enters(barrier, substring(upwards, 0, share, normalized=True))


def _escapes(leg: Leg, barrier: Barrier, envelope: Envelope) -> bool:
    """The way out of an obstacle's margin is up or away; out of a zone or a fence, down or away."""
    if not envelope.enters(barrier, shapely.Point(leg.track[0])):
        return False
    if _is_upright(leg, +1 if barrier.kind == "obstacle" else -1):
        return True
    points = _samples(leg)
    depths_m = envelope.depths_m(barrier, points)
    if barrier.kind == "zone" and _starts_in_the_middle(leg, barrier) and depths_m.max() <= depths_m[0] + _MIDDLE_M:
        depths_m = np.minimum(depths_m, depths_m[0])  # from there, every way is out
    clear = points[depths_m < 0]
    return _recedes(depths_m) and not (len(clear) > 1 and envelope.enters(barrier, shapely.LineString(clear)))


def _starts_in_the_middle(leg: Leg, barrier: Barrier) -> bool:
    return bool(barrier.region.shape.centroid.distance(shapely.Point(leg.track[0])) <= _MIDDLE_M)


def _is_upright(leg: Leg, sign: int) -> bool:
    """Whether an airborne vehicle goes straight up (+1) or down (-1)."""
    return leg.start.airborne and leg.level_m < min(_UPRIGHT_M, sign * leg.climb_m)


def _recedes(depths_m: Points) -> bool:
    """Never deeper than a moment before, and less deep at the end than at the start."""
    depths_m = np.maximum(depths_m, 0)
    return bool(np.diff(depths_m).max() <= _EXACT_M and depths_m[-1] < depths_m[0] - _EXACT_M)


def _is_never_worse(depths_m: Points) -> bool:
    """Whether no row goes deeper than it starts.

    Beside a cliff, a section already counts its top and its foot, and so cannot tell going away from going into it.
    """
    return bool((depths_m <= np.maximum(depths_m[:, :1], 0) + ROUNDING_M).all())


def _samples(leg: Leg) -> Points:
    return leg.track if len(leg.track) > 2 else np.linspace(leg.track[0], leg.track[1], _SAMPLES)


def _refusal(barrier: Barrier, envelope: Envelope) -> Refusal:
    return Refusal(BARRIER_CODES[barrier.kind], limit=envelope.margin_m, name=barrier.name)
