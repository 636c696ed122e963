"""Heights that go by the ground, as altitudes above the last take-off point. It only plans: ``clearance`` judges."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from nllm_ros.domain import relief
from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.relief import Metres
from nllm_ros.domain.steps import FlyTo
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs.surface import Point
from nllm_ros.safety import motion
from nllm_ros.safety.corridor import SPARE_M, Corridor, Section
from nllm_ros.safety.envelope import Envelope

Profile: TypeAlias = list[tuple[float, float]]
"""The distance from the start of a line, and the altitude, of each end and bend."""

SIDEWAYS_M = relief.SIDEWAYS_M
TOLERANCE_M = 2.0
"""Legs that follow the ground keep this near to the height that was asked, unless the clearance needs more."""

BELOW_EVERYTHING_M = -1e6
"""A route that is found at this altitude goes round every obstacle, so it may be flown at any."""

_SAME_M = SPARE_M / 2
_ROOM_M = 10.0  # kept from both where any height would do


def check_terrain(envelope: Envelope) -> Refusal | None:
    """Whether heights above the ground can be known at all."""
    if (corridor := envelope.corridor) is None:
        return Refusal(GroundCode.NO_TERRAIN)
    if corridor.terrain.is_too_coarse:
        return Refusal(GroundCode.TERRAIN_TOO_COARSE, corridor.terrain.coarseness_m)
    return Refusal(GroundCode.TAKE_OFF_GROUND_UNKNOWN) if math.isnan(corridor.zero_m) else None


def check_height(agl_m: float, envelope: Envelope) -> Refusal | None:
    """Whether that height can be kept anywhere."""
    if refusal := check_terrain(envelope):
        return refusal
    assert envelope.corridor is not None
    least_m = envelope.corridor.least_m
    return Refusal(GroundCode.ASKED_TOO_NEAR_THE_GROUND, agl_m, math.ceil(least_m)) if agl_m < least_m else None


def altitude_m(point: Point, agl_m: float, envelope: Envelope) -> float | Refusal:
    heights = profile(point, point, agl_m, envelope)
    return heights if isinstance(heights, Refusal) else heights[0][1]


def profile(
    start: Point, end: Point, agl_m: float, envelope: Envelope, speed_mps: float = motion.PX4_CRUISE_MPS
) -> Profile | Refusal:
    """A line that keeps ``agl_m`` over the ground, in few legs, since PX4 stops at the end of each."""
    if refusal := check_height(agl_m, envelope):
        return refusal
    corridor = envelope.corridor
    assert corridor is not None
    section = corridor.along(start, end)
    if unknown := section.first_unknown:
        return Refusal(GroundCode.GROUND_UNKNOWN, at=unknown)
    floors_m = _with_room_to_stop(section, section.floors_m, speed_mps, corridor) + SPARE_M
    wanted_m = np.maximum(corridor.grounds_m(section.points) + agl_m, floors_m + SPARE_M)
    ceilings_m = np.minimum(section.ceilings_m, envelope.ceiling_m) - SPARE_M
    lows_m, highs_m = np.maximum(wanted_m - TOLERANCE_M, floors_m), np.minimum(wanted_m + TOLERANCE_M, ceilings_m)
    return _fewest_legs(section.along_m, lows_m, wanted_m, np.maximum(highs_m, wanted_m))


def clearing_m(way: Sequence[Point], envelope: Envelope) -> float:
    """The lowest altitude at which a level flight through these points clears the ground that is known."""
    if (corridor := envelope.corridor) is None:
        return -math.inf
    floors_m = np.concatenate([corridor.along(*line).floors_m for line in pairwise(way)])
    return float(np.fmax.reduce(floors_m, initial=-math.inf)) + SPARE_M


def highest_m(point: Point, envelope: Envelope) -> float:
    """The highest altitude worth climbing to there, as far as the ground is known to bound it."""
    if (corridor := envelope.corridor) is None:
        return math.inf
    return float(np.fmin(corridor.along(point, point).ceilings_m[0], math.inf)) - motion.CLIMB_OVERSHOOT_M


def draped(start: Pose, leg: FlyTo, heights: Profile) -> list[FlyTo]:
    """``leg`` at those heights. It first climbs or descends on the spot to the first of them."""
    length_m = heights[-1][0] or math.inf
    is_there = abs(heights[0][1] - start.altitude_m) < _SAME_M
    steps = [] if is_there else [motion.vertically(start, heights[0][1], leg.speed_mps)]
    for along_m, height_m in heights[1:]:
        left = 1 - along_m / length_m
        north_m, east_m = (
            leg.north_m + left * (start.north_m - leg.north_m),
            leg.east_m + left * (start.east_m - leg.east_m),
        )
        steps.append(leg.model_copy(update={"north_m": north_m, "east_m": east_m, "altitude_m": height_m}))
    return steps


def first_unknown(start: Pose, way: Sequence[FlyTo], envelope: Envelope) -> Point | None:
    sections = _sections(start, way, envelope) if envelope.corridor else []
    return next((section.first_unknown for section in sections if section.first_unknown), None)


def over_the_ground(start: Pose, way: Sequence[FlyTo], level_m: float, envelope: Envelope) -> tuple[FlyTo, ...] | None:
    """``way`` at the one level nearest ``level_m`` that keeps to the corridor or, failing that, rising and falling.

    A vehicle that starts over unknown ground goes no lower until the ground is known. None if the corridor closes.
    """
    assert envelope.corridor is not None
    sections = [envelope.corridor.with_shores(section) for section in _sections(start, way, envelope)]
    floor_m = max(np.fmax.reduce(section.floors_m, initial=-math.inf) for section in sections)
    ceiling_m = min(np.fmin.reduce(section.ceilings_m, initial=envelope.ceiling_m) for section in sections)
    lowest_m, highest_m = floor_m + 2 * SPARE_M, ceiling_m - motion.CLIMB_OVERSHOOT_M
    held_m = min(start.altitude_m, envelope.ceiling_m - motion.CLIMB_OVERSHOOT_M)
    is_level = lowest_m <= highest_m and not (math.isnan(sections[0].ceilings_m[0]) and held_m > highest_m)
    bounds = [] if is_level else _bounds_m(way, sections, floor_m, held_m, envelope)
    steps: list[FlyTo] = []
    for index, (leg, section) in enumerate(zip(way, sections, strict=True)):
        if is_level:
            level_m = float(min(max(level_m, lowest_m), highest_m))
            heights = [(0.0, level_m), (float(section.along_m[-1]), level_m)]
        else:
            lows_m, highs_m = bounds[index]
            if (lows_m > highs_m).any():
                return None
            room_m = np.minimum(_ROOM_M, (highs_m - lows_m) / 2)
            wanted_m = np.clip(level_m, lows_m + room_m, highs_m - room_m)
            heights = _fewest_legs(section.along_m, lows_m + room_m / 2, wanted_m, highs_m - room_m / 2)
        steps += draped(start, leg, heights)
        start, level_m = motion.pose_after(steps[-1], start), heights[-1][1]
    return tuple(steps)


def _bounds_m(
    way: Sequence[FlyTo], sections: list[Section], floor_m: float, held_m: float, envelope: Envelope
) -> list[Metres]:
    """For each leg, a row of the lowest altitudes and a row of the highest.

    A gap in the terrain has the ceiling of its edges. Under that, it is taken to need ``floor_m``, the most that any
    known ground does. One in which the way begins needs ``held_m``, whatever the ceiling.
    """
    assert envelope.corridor is not None
    floors_m = [
        _with_room_to_stop(section, np.fmax(section.floors_m, -math.inf), leg.speed_mps, envelope.corridor)
        for leg, section in zip(way, sections, strict=True)
    ]
    lows_m = np.concatenate(floors_m) + SPARE_M
    highs_m = np.concatenate([section.ceilings_m for section in sections]) - SPARE_M
    is_gap = np.isnan(highs_m)
    gaps, known = np.flatnonzero(is_gap), np.flatnonzero(~is_gap)
    edges_m = np.interp(gaps, known, highs_m[known]) if known.size else math.inf
    starts_m = np.where(np.logical_and.accumulate(is_gap)[gaps], held_m, -math.inf)
    guesses_m = np.maximum(np.minimum(floor_m + SPARE_M, edges_m - 2 * _ROOM_M), starts_m)
    lows_m[gaps] = np.maximum(lows_m[gaps], guesses_m)
    highs_m[gaps] = np.maximum(edges_m, lows_m[gaps])
    bounds_m = np.stack((lows_m, np.minimum(highs_m, envelope.ceiling_m - SPARE_M)))
    return np.split(bounds_m, np.cumsum([len(each) for each in floors_m[:-1]], dtype=int), axis=1)


def _sections(start: Pose, way: Sequence[FlyTo], envelope: Envelope) -> list[Section]:
    assert envelope.corridor is not None
    corners = [(start.north_m, start.east_m), *((leg.north_m, leg.east_m) for leg in way)]
    return [envelope.corridor.along(*line) for line in pairwise(corners)]


def _with_room_to_stop(section: Section, floors_m: Metres, speed_mps: float, corridor: Corridor) -> Metres:
    """Each floor raised to the highest within braking distance ahead: a stop ends a climb, and runs on level."""
    ahead_m = motion.braking_distance_m(speed_mps) + math.sqrt(2) * corridor.terrain.relief.square_m
    ends = np.searchsorted(section.along_m, section.along_m + ahead_m, side="right")
    spans = np.column_stack((np.arange(len(ends)), ends)).ravel()
    return np.maximum.reduceat(np.append(floors_m, -math.inf), spans)[::2]


def _fewest_legs(along_m: Metres, lows_m: Metres, wanted_m: Metres, highs_m: Metres) -> Profile:
    """Each leg goes to the furthest wanted height that it can reach in a straight line between the lows and highs."""
    bends = [0]
    while (here := bends[-1]) < len(along_m) - 1:
        ahead, from_m = slice(here + 1, None), wanted_m[here]
        runs_m = np.maximum(along_m[ahead] - along_m[here], 1e-12)  # a square's corner is crossed twice
        slopes = (wanted_m[ahead] - from_m) / runs_m
        fits = slopes >= np.maximum.accumulate((lows_m[ahead] - from_m) / runs_m)
        fits &= slopes <= np.minimum.accumulate((highs_m[ahead] - from_m) / runs_m)
        bends.append(here + 1 + int(np.flatnonzero(fits).max(initial=0)))
    return list(zip(along_m[bends].tolist(), wanted_m[bends].tolist(), strict=True))
