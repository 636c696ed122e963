"""A survey as steps: ``jobs.survey`` lays the photographs out, and this flies those that the envelope leaves."""

import math
from collections.abc import Iterator
from itertools import groupby, islice, pairwise

import numpy as np
import shapely

from nllm_ros.domain.actions import Survey
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.job import MOST_MARKS
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import FlyTo, Pictures, Shoot
from nllm_ros.domain.units import ROUNDING_M
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs import survey
from nllm_ros.jobs.surface import Point, offset
from nllm_ros.jobs.survey import Pass
from nllm_ros.safety import ground, motion
from nllm_ros.safety.cursor import Cursor
from nllm_ros.safety.envelope import BARRIER_CODES, Envelope
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.transit import UNREACHABLE, cause_of, transit

MOST_LINES = 500

_SLACK_M = 1.0  # beyond the margin, for tracking error
_DOWN = Shoot(action="gimbal", pitch_deg=-90)

_Profile = list[tuple[float, float]]


def follows_the_ground(action: Survey, situation: Situation) -> bool:
    """A resolution is a height above the ground, and so is the default."""
    return action.agl is not None or (action.altitude is None and situation.site.terrain is not None)


def resolve(action: Survey, at: Cursor) -> Cursor | Refusal:
    if (camera := at.situation.config.camera) is None:
        return Refusal(JobCode.CAMERA_NOT_CONFIGURED)
    settings = survey.settings_of(action, camera)
    if settings.height_m >= at.envelope.ceiling_m and not follows_the_ground(action, at.situation):
        return Refusal(ChainCode.CEILING, settings.height_m, at.envelope.ceiling_m)
    if settings.sidelap_pct < 0:
        return Refusal(JobCode.SPACING_LEAVES_GAPS, settings.spacing_m, camera.footprint_m(settings.height_m)[0])
    passes = _laid_out(action, settings, at)
    if isinstance(passes, Refusal):
        return passes
    speed_mps = min(at.speed_for(action), settings.fastest_mps)
    is_aimed = False
    for whole in passes:
        heights = _heights(whole, settings.height_m, speed_mps, action, at)
        if isinstance(heights, Refusal):
            return heights
        for piece, cause in _pieces(whole, min(altitude_m for _, altitude_m in heights), speed_mps, at.envelope):
            along = _part_of(heights, math.dist(_start(whole), _start(piece)), piece.length_m)
            there = None if cause else transit(at, _entry(piece, along))
            if there is None:
                at = at.left_out(_start(whole), cause or UNREACHABLE, piece.count)
            else:
                there = there if is_aimed else there.then(_DOWN)
                at, is_aimed = _shoot(piece, _start(whole), along, speed_mps, there), True
    return at


def _laid_out(action: Survey, settings: survey.Settings, at: Cursor) -> list[Pass] | Refusal:
    """Its size is judged before the work is done, so that a huge one is refused at once."""
    area = at.situation.site.area(action.area)
    if not area.area:
        return Refusal(JobCode.AREA_IS_EMPTY, name=action.area)
    if (furthest_m := float(np.hypot(*shapely.get_coordinates(area).T).max())) > at.envelope.range_m + ROUNDING_M:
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


def _heights(line: Pass, height_m: float, speed_mps: float, action: Survey, at: Cursor) -> _Profile | Refusal:
    length_m = line.length_m
    if not follows_the_ground(action, at.situation):
        return [(0, height_m), (length_m, height_m)]
    return ground.profile(
        _start(line), offset(*_start(line), line.heading_deg, length_m), height_m, at.envelope, speed_mps
    )


def _part_of(heights: _Profile, from_m: float, length_m: float) -> _Profile:
    along_m, altitudes_m = zip(*heights, strict=True)
    bends_m = [each - from_m for each in along_m if ROUNDING_M < each - from_m < length_m - ROUNDING_M]
    return [(each, float(np.interp(from_m + each, along_m, altitudes_m))) for each in (0, *bends_m, length_m)]


def _pieces(line: Pass, lowest_m: float, speed_mps: float, envelope: Envelope) -> Iterator[tuple[Pass, str]]:
    """The line cut where anything is in the way, each piece with what keeps it from being flown, if anything does."""
    overrun_m = max(0, motion.braking_distance_m(speed_mps) - motion.braking_distance_m(motion.PX4_CRUISE_MPS))
    points, keep_m = line.points, envelope.margin_m + _SLACK_M + overrun_m
    causes = np.where(np.hypot(*points.T) > envelope.range_m - overrun_m, ChainCode.RANGE.value, "").astype(object)
    breaks = np.zeros(line.count, int)  # 1 where the way from the photograph before is cut
    for barrier in envelope.site.barriers_round(shapely.LineString(points[[0, -1]]), keep_m):
        if envelope.stands_in_the_way(barrier, lowest_m):
            clear_m = barrier.region.clearances_m(points)
            causes[clear_m < keep_m] = cause_of(Refusal(BARRIER_CODES[barrier.kind], name=barrier.name))
            is_near = (clear_m[1:] < keep_m + line.every_m) & (np.minimum(clear_m[1:], clear_m[:-1]) >= keep_m)
            for index in np.flatnonzero(is_near):
                breaks[index + 1] |= barrier.region.within(shapely.LineString(points[index : index + 2]), keep_m)
    first = 0
    for (cause, _), run in groupby(zip(causes, breaks.cumsum(), strict=True)):
        count = len(list(run))
        yield line.piece(first, count), cause
        first += count


def _shoot(line: Pass, origin: Point, heights: _Profile, speed_mps: float, at: Cursor) -> Cursor:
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


def _entry(line: Pass, heights: _Profile) -> Pose:
    return Pose(north_m=line.north_m, east_m=line.east_m, altitude_m=heights[0][1], heading_deg=line.heading_deg)
