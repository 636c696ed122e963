"""The shortest level way round zones and obstacles: A* over the corners of the free space.

The search works on a simplified map, so it only suggests. ``clearance`` then judges each leg.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from nllm_ros.domain.region import SKETCH_ERRORS_M
from nllm_ros.domain.site import Barrier
from nllm_ros.domain.steps import FlyTo
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.safety import ground
from nllm_ros.safety.clearance import check_track
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import Points, fly_all, pose_after, towards

SLACK_M = 2.0  # beyond the margin, for tracking error at corners
# These three bound the work, since the bridge searches too.
MOST_BARRIERS = 60
MOST_CORNERS = 400  # the map is simplified until it has no more
_REACHES_M = (SLACK_M, SLACK_M, 10, 30, 100, 300)  # each try maps what lies this far beyond the last one's margin
_GRAZE = 1e-3  # allows for rounding where a line runs along an edge


def find_route(
    start: Pose,
    goal: tuple[float, float],
    speed_mps: float,
    envelope: Envelope,
    vehicle: Vehicle,
    *,
    round_gaps: bool = False,
) -> tuple[FlyTo, ...] | None:
    """With ``round_gaps``, it also keeps to ground that the terrain knows."""

    def legal(points: list[tuple[float, float]]) -> tuple[FlyTo, ...] | None:
        steps, pose = [], start
        for north_m, east_m in points:
            steps.append(towards(pose, north_m, east_m, speed_mps))
            pose = pose_after(steps[-1], pose)
        if any(check_track(leg, envelope) for leg in fly_all(tuple(steps), start, vehicle)):
            return None
        return None if round_gaps and ground.first_unknown(start, steps, envelope) else tuple(steps)

    return legal([goal]) or legal([*_way_round(start, goal, envelope, round_gaps=round_gaps), goal])


def _way_round(
    start: Pose, goal: tuple[float, float], envelope: Envelope, *, round_gaps: bool
) -> list[tuple[float, float]]:
    """The map holds only what an earlier try came near, so that a crowd of zones elsewhere does not blur it."""
    ends = [(start.north_m, start.east_m), goal]
    mapped: dict[Barrier, None] = {}
    way: list[tuple[float, float]] = []

    def unmapped(reach_m: float) -> Iterator[Barrier]:
        path, within_m = shapely.LineString([ends[0], *way, goal]), envelope.margin_m + reach_m
        gaps = envelope.site.gaps_round(path, within_m) if round_gaps else []
        return (
            barrier
            for barrier in (*envelope.site.barriers_round(path, within_m), *gaps)
            if barrier not in mapped
            and envelope.stands_in_the_way(barrier, start.altitude_m)
            and barrier.region.within(path, within_m)
        )

    for reach_m in _REACHES_M:
        mapped |= dict.fromkeys(islice(unmapped(reach_m), MOST_BARRIERS - len(mapped)))
        way = _way_on(_map(tuple(mapped), envelope.range_m, envelope.margin_m), ends)
        if not way or len(mapped) == MOST_BARRIERS or not any(unmapped(SLACK_M)):
            break
    return way


@dataclass(frozen=True, slots=True)
class _Map:
    free: BaseGeometry
    roomy: BaseGeometry  # a hair larger, so that the free space's own edges lie inside it
    corners: Points


@lru_cache(maxsize=64)
def _map(barriers: tuple[Barrier, ...], range_m: float, margin_m: float) -> _Map | None:
    """In the finest detail that has few enough corners. None if there is no such detail, or no free space."""
    for error_m in SKETCH_ERRORS_M:
        distance_m = margin_m + SLACK_M + error_m
        side_m = range_m + distance_m
        sketches = [barrier.region.sketch(error_m) for barrier in barriers]
        outlines = shapely.clip_by_rect(sketches, -side_m, -side_m, side_m, side_m)
        if shapely.get_num_coordinates(outlines).sum() <= MOST_CORNERS:
            break
    else:
        return None
    grown = shapely.buffer(outlines, distance_m, cap_style="square", join_style="mitre", mitre_limit=2)
    disc = shapely.Point(0, 0).buffer(range_m, quad_segs=32)
    parts = shapely.get_parts(disc.difference(shapely.union_all(grown)))
    parts = parts[~shapely.is_empty(parts)]
    for barrier in barriers:  # no outline crosses a part, so one point tells which side it is on
        parts = parts[~barrier.region.holds(shapely.get_coordinates(shapely.point_on_surface(parts)))]
    if not len(parts):
        return None
    free = shapely.MultiPolygon(list(parts))
    roomy = free.buffer(0.01, join_style="mitre")
    shapely.prepare(roomy)
    return _Map(free, roomy, _corners(free))


def _way_on(chart: _Map | None, ends: list[tuple[float, float]]) -> list[tuple[float, float]]:
    if chart is None:
        return []
    nearest = [[shapely.shortest_line(chart.free, shapely.Point(end)).coords[0], (0, 0), (0, 0)] for end in ends]
    way = _search(np.vstack((nearest, chart.corners)), chart.roomy)
    return [point for point in way if all(math.dist(point, end) > 1e-6 for end in ends)]


def _corners(free: BaseGeometry) -> Points:
    """A shortest way bends only where the boundary juts into the free space.

    Each row is such a corner, and then the edges that reach it and leave it.
    """
    found = []
    for ring in shapely.get_rings([orient(part) for part in shapely.get_parts(free)]):
        points = shapely.get_coordinates(ring)[:-1]
        before, after = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
        found.append(np.stack((points, before, after), axis=1)[_cross(before, after) < 0])
    return np.vstack(found)


def _cross(first: Points, second: Points) -> Points:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def _search(nodes: Points, free: BaseGeometry) -> list[tuple[float, float]]:
    """The way from node 0 to node 1, or nothing. Only lines that graze a corner, not run into it, are tried."""
    points, before, after = nodes[:, 0], nodes[:, 1], nodes[:, 2]
    to_goal_m = np.hypot(*(points - points[1]).T)
    best_m = np.full(len(points), np.inf)
    best_m[0] = 0
    queue: list[tuple[float, float, list[int]]] = [(0, 0, [0])]
    while queue:
        _, so_far_m, way = heapq.heappop(queue)
        if (here := way[-1]) == 1:
            return [(float(north_m), float(east_m)) for north_m, east_m in points[way]]
        if so_far_m > best_m[here]:
            continue
        steps = points - points[here]
        costs_m = so_far_m + np.hypot(*steps.T)
        grazes_here = _cross(steps, before[here]) * _cross(steps, after[here]) < _GRAZE
        grazes_there = _cross(steps, before) * _cross(steps, after) < _GRAZE
        better = np.flatnonzero((costs_m < best_m) & grazes_here & grazes_there)
        lines = shapely.linestrings(np.stack((np.broadcast_to(points[here], (len(better), 2)), points[better]), axis=1))
        for index in better[shapely.covers(free, lines)]:
            best_m[index] = costs_m[index]
            heapq.heappush(queue, (costs_m[index] + to_goal_m[index], costs_m[index], [*way, int(index)]))
    return []
