"""The shortest level way round zones and obstacles: A* over the corners of the free space.

The search works on a simplified map, so it only suggests. ``clearance`` then judges each leg.
"""

import heapq
import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from nllm_ros.domain.site import Barrier
from nllm_ros.domain.steps import FlyTo
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.safety.clearance import check_track
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import Points, fly_all, pose_after, towards

SLACK_M = 2.0  # beyond the margin, for tracking error at corners
MOST_CORNERS = 200  # the map is simplified until it has no more, which bounds the search
_DETAIL_M = (0.5, 2, 8, 32, 128)


def find_route(
    start: Pose, goal: tuple[float, float], speed_mps: float, envelope: Envelope, vehicle: Vehicle
) -> tuple[FlyTo, ...] | None:
    def legal(points: list[tuple[float, float]]) -> tuple[FlyTo, ...] | None:
        steps, pose = [], start
        for north_m, east_m in points:
            steps.append(towards(pose, north_m, east_m, speed_mps))
            pose = pose_after(steps[-1], pose)
        legs = fly_all(tuple(steps), start, vehicle)
        return None if any(check_track(leg, envelope) for leg in legs) else tuple(steps)

    return legal([goal]) or legal([*_way_round(start, goal, envelope), goal])


def _way_round(start: Pose, goal: tuple[float, float], envelope: Envelope) -> list[tuple[float, float]]:
    nearby = envelope.site.barriers_round(shapely.Point(0, 0), envelope.range_m + envelope.margin_m)
    barriers = tuple(barrier for barrier in nearby if envelope.stands_in_the_way(barrier, start.altitude_m))
    free, roomy, corners = _map(barriers, replace(envelope, ceiling_m=0, above_anchor_m=0))
    if free.is_empty:
        return []
    ends = [(start.north_m, start.east_m), goal]
    first, last = (shapely.shortest_line(free, shapely.Point(end)).coords[0] for end in ends)
    way = _search(np.vstack((first, last, corners)), roomy)
    return [point for point in way if all(math.dist(point, end) > 1e-6 for end in ends)]


@lru_cache(maxsize=8)
def _map(barriers: tuple[Barrier, ...], envelope: Envelope) -> tuple[BaseGeometry, BaseGeometry, Points]:
    """The free space, the same a hair larger so that its own edges lie inside it, and its corners."""
    reach_m = envelope.range_m + envelope.margin_m + SLACK_M
    box = shapely.box(-reach_m, -reach_m, reach_m, reach_m)
    shapes = [(box.difference if b.region.inverted else box.intersection)(b.region.shape) for b in barriers]
    disc = shapely.Point(0, 0).buffer(envelope.range_m, quad_segs=32)
    for detail_m in _DETAIL_M:
        distance_m = envelope.margin_m + SLACK_M + detail_m
        grown = [s.simplify(detail_m).buffer(distance_m, join_style="mitre", mitre_limit=2) for s in shapes]
        free = disc.difference(shapely.union_all(grown))
        corners = _corners(free)
        if len(corners) <= MOST_CORNERS:
            break
    roomy = free.buffer(0.01, join_style="mitre")
    shapely.prepare(roomy)
    return free, roomy, corners[:MOST_CORNERS]


def _corners(free: BaseGeometry) -> Points:
    """A shortest way bends only where the boundary juts into the free space."""
    found = [np.empty((0, 2))]
    for part in shapely.get_parts(free):
        for ring in shapely.get_rings(orient(part)) if not part.is_empty else ():
            points = shapely.get_coordinates(ring)[:-1]
            before, after = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
            found.append(points[before[:, 0] * after[:, 1] < before[:, 1] * after[:, 0]])
    return np.vstack(found)


def _search(nodes: Points, free: BaseGeometry) -> list[tuple[float, float]]:
    """The way from node 0 to node 1, or nothing."""
    to_goal_m = np.hypot(*(nodes - nodes[1]).T)
    best_m = np.full(len(nodes), np.inf)
    best_m[0] = 0
    queue: list[tuple[float, float, list[int]]] = [(0, 0, [0])]
    while queue:
        _, so_far_m, way = heapq.heappop(queue)
        if way[-1] == 1:
            return [(float(north_m), float(east_m)) for north_m, east_m in nodes[way]]
        here = nodes[way[-1]]
        costs_m = so_far_m + np.hypot(*(nodes - here).T)
        better = np.flatnonzero(costs_m < best_m)
        lines = shapely.linestrings(np.stack((np.broadcast_to(here, (len(better), 2)), nodes[better]), axis=1))
        for index in better[shapely.covers(free, lines)]:
            best_m[index] = costs_m[index]
            heapq.heappush(queue, (costs_m[index] + to_goal_m[index], costs_m[index], [*way, int(index)]))
    return []
