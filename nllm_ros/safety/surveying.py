"""A survey as steps: ``jobs.survey`` lays the photographs out, and this flies those that the envelope leaves."""

import math
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import shapely

from nllm_ros.domain.actions import Survey
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.job import MOST_MARKS
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import FlyTo, Pictures, Shoot, Step
from nllm_ros.domain.units import ROUNDING_M
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs import survey
from nllm_ros.jobs.surface import Point, offset
from nllm_ros.jobs.survey import Pass
from nllm_ros.safety import ground, motion
from nllm_ros.safety.cursor import SAME_M, Cursor
from nllm_ros.safety.envelope import BARRIER_CODES, Envelope
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.transit import transit

MOST_LINES = 500

_SLACK_M = 1.0  # beyond the margin, for tracking error
_DOWN = Shoot(action="gimbal", pitch_deg=-90)

_Pieces: TypeAlias = Iterator[tuple[Pass, Refusal | None]]
"""A line cut where anything is in the way, each piece with what keeps it from being flown, if anything does."""


def follows_the_ground(action: Survey, situation: Situation) -> bool:
    """A resolution is a height above the ground, and so is the default."""
    return action.agl is not None or (action.altitude is None and situation.site.terrain is not None)


def is_one_line(one: Step, other: Step) -> bool:
    """Whether both take photographs on the move, along the same line of a survey."""
    if not (isinstance(one, FlyTo) and one.pictures and isinstance(other, FlyTo) and other.pictures):
        return False
    north, east = offset(0, 0, one.heading_deg + 90, 1)
    aside_m = (other.north_m - one.north_m) * north + (other.east_m - one.east_m) * east
    return one.heading_deg == other.heading_deg and abs(aside_m) < ROUNDING_M


def resolve(action: Survey, at: Cursor) -> Cursor | Refusal:
    if (camera := at.situation.config.camera) is None:
        return Refusal(JobCode.CAMERA_NOT_CONFIGURED)
    settings, is_following = survey.settings_of(action, camera), follows_the_ground(action, at.situation)
    footprint_m = camera.footprint_m(settings.height_m)
    if refusal := _check_height(settings.height_m, at.envelope, is_following=is_following):
        return refusal
    if settings.sidelap_pct < 0:
        return Refusal(JobCode.SPACING_LEAVES_GAPS, settings.spacing_m, footprint_m[0])
    passes = _laid_out(action, settings, at)
    if isinstance(passes, Refusal):
        return passes
    speed_mps = min(at.speed_for(action), settings.fastest_mps)
    flown: list[Pass] = []
    for whole in passes:
        for piece, heights in _stretches(whole, settings.height_m, speed_mps, at.envelope, is_following=is_following):
            if isinstance(heights, Refusal):
                at = at.left_out(_start(whole), heights, piece.count)
            elif isinstance(there := transit(at, _entry(piece, heights)), Refusal):
                at = at.left_out(_start(whole), there, piece.count)
            else:
                at = _shoot(piece, _start(whole), heights, speed_mps, there if flown else there.then(_DOWN))
                flown.append(piece)
            if refusal := at.check_size():
                return refusal
    if not at.marks.missed:
        return at
    unseen_m2 = survey.unseen_m2(at.situation.site.area(action.area), flown, footprint_m)
    return replace(at, marks=replace(at.marks, unseen_m2=at.marks.unseen_m2 + unseen_m2))


def _check_height(height_m: float, envelope: Envelope, *, is_following: bool) -> Refusal | None:
    if is_following:
        return ground.check_height(height_m, envelope)
    if height_m >= envelope.ceiling_m:
        return Refusal(ChainCode.CEILING, height_m, envelope.ceiling_m)
    return ground.check_terrain(envelope) if envelope.corridor else None


def _laid_out(action: Survey, settings: survey.Settings, at: Cursor) -> list[Pass] | Refusal:
    """Its size is judged before the work is done, so that a huge one is refused at once."""
    area = at.situation.site.area(action.area)
    if not area.area:
        return Refusal(JobCode.AREA_IS_EMPTY, name=action.area)
    if (furthest_m := float(np.hypot(*shapely.get_coordinates(area).T).max())) > at.envelope.range_m + SAME_M:
        return Refusal(JobCode.AREA_OUT_OF_RANGE, furthest_m, at.envelope.range_m, action.area)
    bearing_deg = survey.long_way_deg(area) if action.bearing is None else action.bearing
    too_many = Refusal(JobCode.TOO_MANY_PHOTOGRAPHS, limit=MOST_MARKS)
    if (
        area.area / settings.spacing_m / settings.every_m > MOST_MARKS
        or furthest_m / settings.every_m > 10 * MOST_MARKS
    ):
        return too_many
    passes = []
    if survey.lines_across(area, settings, bearing_deg) <= MOST_LINES:
        passes = list(islice(survey.passes(area, settings, bearing_deg), MOST_LINES + 1))
    if not 0 < len(passes) <= MOST_LINES:
        return Refusal(JobCode.TOO_MANY_LINES, limit=MOST_LINES)
    return too_many if sum(each.count for each in passes) > MOST_MARKS else passes


def _stretches(
    line: Pass, height_m: float, speed_mps: float, envelope: Envelope, *, is_following: bool
) -> Iterator[tuple[Pass, ground.Profile | Refusal]]:
    """Each piece of the line, with the heights at which it is flown, or why it is not."""
    for known, unknown in _cut_by_the_unknown(line, speed_mps, envelope):
        heights: ground.Profile | Refusal = unknown or [(0, height_m), (known.length_m, height_m)]
        if is_following and not unknown:
            end = offset(*_start(known), known.heading_deg, known.length_m)
            heights = ground.profile(_start(known), end, height_m, envelope, speed_mps)
        if isinstance(heights, Refusal):
            yield known, heights
            continue
        for piece, why in _cut_by_barriers(known, heights, speed_mps, envelope):
            yield piece, why or _part_of(heights, math.dist(_start(known), _start(piece)), piece.length_m)


def _part_of(heights: ground.Profile, from_m: float, length_m: float) -> ground.Profile:
    along_m, altitudes_m = zip(*heights, strict=True)
    bends_m = [each - from_m for each in along_m if ROUNDING_M < each - from_m < length_m - ROUNDING_M]
    return [(each, float(np.interp(from_m + each, along_m, altitudes_m))) for each in (0, *bends_m, length_m)]


def _cut_by_the_unknown(line: Pass, speed_mps: float, envelope: Envelope) -> _Pieces:
    causes, breaks = np.full(line.count, None), np.zeros(line.count, int)
    if envelope.corridor:
        keep_m, along_m = _SLACK_M + motion.overrun_m(speed_mps), line.every_m * np.arange(line.count)
        ends = (offset(*_start(line), line.heading_deg, each_m) for each_m in (-keep_m, line.length_m + keep_m))
        section = envelope.corridor.along(*ends)
        unknown_m = section.along_m[np.isnan(section.ceilings_m)] - keep_m
        behind, ahead = (np.searchsorted(unknown_m, along_m + each_m) for each_m in (-keep_m, keep_m))
        causes[ahead > behind] = Refusal(GroundCode.GROUND_UNKNOWN, at=section.first_unknown)
        breaks[1:] = (np.diff(behind) > 0) & (ahead == behind)[1:]
    return _cut(line, causes, breaks)


def _cut_by_barriers(line: Pass, heights: ground.Profile, speed_mps: float, envelope: Envelope) -> _Pieces:
    points, keep_m = line.points, envelope.margin_m + _SLACK_M + motion.overrun_m(speed_mps)
    causes, breaks = np.full(line.count, None), np.zeros(line.count, int)
    causes[np.hypot(*points.T) > envelope.range_m - motion.overrun_m(speed_mps)] = Refusal(ChainCode.RANGE)
    for barrier in envelope.site.barriers_round(shapely.LineString(points[[0, -1]]), keep_m):
        clear_m = barrier.region.clearances_m(points)
        near_m = line.every_m * np.flatnonzero(clear_m < keep_m + line.every_m + motion.braking_distance_m(speed_mps))
        if near_m.size and envelope.stands_in_the_way(barrier, _lowest_m(heights, near_m[0], near_m[-1])):
            causes[clear_m < keep_m] = Refusal(BARRIER_CODES[barrier.kind], name=barrier.name)
            is_near = (clear_m[1:] < keep_m + line.every_m) & (np.minimum(clear_m[1:], clear_m[:-1]) >= keep_m)
            for index in np.flatnonzero(is_near):
                breaks[index + 1] |= barrier.region.within(shapely.LineString(points[index : index + 2]), keep_m)
    return _cut(line, causes, breaks)


def _cut(line: Pass, causes: npt.NDArray[np.object_], breaks: npt.NDArray[np.int64]) -> _Pieces:
    """For each photograph: why it is left out, and 1 if the way from the one before is barred."""
    first = 0
    for (cause, _), run in groupby(zip(causes, breaks.cumsum().tolist(), strict=True)):
        count = len(list(run))
        yield line.piece(first, count), cause
        first += count


def _lowest_m(heights: ground.Profile, from_m: float, to_m: float) -> float:
    return min(altitude_m for _, altitude_m in _part_of(heights, from_m, to_m - from_m))


def _shoot(line: Pass, origin: Point, heights: ground.Profile, speed_mps: float, at: Cursor) -> Cursor:
    """One leg for each slope, with the photographs that lie along it."""
    if line.count == 1:
        return at.then(Shoot(action="photo")).done(origin)
    taken = 0
    for (from_m, _), (to_m, altitude_m) in pairwise(heights):
        count = min(line.count, math.floor((to_m + ROUNDING_M) / line.every_m) + 1) - taken
        first_m = max(0.0, taken * line.every_m - from_m)
        pictures = Pictures(count=count, first_m=first_m, every_m=line.every_m) if count else None
        north_m, east_m = offset(*_start(line), line.heading_deg, to_m)
        leg = FlyTo(
            north_m=north_m,
            east_m=east_m,
            altitude_m=altitude_m,
            heading_deg=line.heading_deg,
            speed_mps=speed_mps,
            pictures=pictures,
        )
        at = at.then(leg).done(origin, count) if count else at.then(leg)
        taken += count
    return at


def _start(line: Pass) -> Point:
    return line.north_m, line.east_m


def _entry(line: Pass, heights: ground.Profile) -> Pose:
    return Pose(north_m=line.north_m, east_m=line.east_m, altitude_m=heights[0][1], heading_deg=line.heading_deg)
