"""The steps of one climb, turn or level flight."""

import math
from functools import partial
from typing import TypeAlias

from nllm_ros.domain import actions as a
from nllm_ros.domain import steps as s
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.site import Place
from nllm_ros.domain.units import compass, shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs.surface import Point, offset
from nllm_ros.safety import ground, motion, targets
from nllm_ros.safety.cursor import SAME_M, Cursor
from nllm_ros.safety.routing import find_route

FROM_NOSE = {"forward": 0, "right": 90, "backward": 180, "left": 270}
_MOST_SWING_DEG = 20.0  # on one leg, for a nose that follows a place
_SHORTEST_LEG_M = 2.0
_ToAGoal: TypeAlias = a.Goto | a.WaypointNav | a.Patrol
_Level: TypeAlias = a.Move | _ToAGoal


def change_height(action: a.Ascend | a.Descend, at: Cursor) -> Cursor | Refusal:
    sign, now_m = 1 if isinstance(action, a.Ascend) else -1, at.pose.altitude_m
    if action.agl is not None:
        return _to_height_above_ground(action.agl, sign, at)
    if action.altitude is None:
        return at.at_height(now_m + sign * (action.distance or 0))
    if at.pose.airborne and sign * (action.altitude - now_m) < -SAME_M:
        return Refusal(ChainCode.NOT_ABOVE if sign > 0 else ChainCode.NOT_BELOW, action.altitude, now_m)
    return at.at_height(action.altitude)


def _to_height_above_ground(agl_m: float, sign: int, at: Cursor) -> Cursor | Refusal:
    altitude_m = ground.altitude_m(at.point, agl_m, at.envelope)
    if isinstance(altitude_m, Refusal):
        return altitude_m
    now_m = at.pose.altitude_m - at.envelope.ground_m(at.pose)
    if at.pose.airborne and sign * (agl_m - now_m) < -SAME_M:
        return Refusal(GroundCode.ALREADY_HIGHER if sign > 0 else GroundCode.ALREADY_LOWER, agl_m, now_m)
    if sign < 0 and altitude_m > at.pose.altitude_m + SAME_M:  # on a slope, the clearance may need more than was asked
        return Refusal(GroundCode.ASKED_TOO_NEAR_THE_GROUND, agl_m, math.ceil(now_m + altitude_m - at.pose.altitude_m))
    return at.at_height(altitude_m)


def fly_level(action: _Level, at: Cursor) -> Cursor | Refusal:
    """A nose that is to be held on a bearing or a place turns there first, and left and right then go by it."""
    if action.heading is not None or action.facing is not None:
        turned = rotate(a.Rotate(heading=action.heading, place=action.facing), at)
        if isinstance(turned, Refusal):
            return turned
        at = turned
    site = at.situation.config.site
    match action:
        case a.Move():
            relative = action.direction in FROM_NOSE
            bearing_deg = (
                at.pose.heading_deg + FROM_NOSE[action.direction] if relative else a.BEARINGS_DEG[action.direction]
            )
            return _leg(action, offset(at.pose.north_m, at.pose.east_m, bearing_deg, action.distance), at)
        case a.WaypointNav():
            return _visit(action, action.waypoints, at)
        case a.Patrol():
            return _visit(action, tuple(str(site.place_named(stop)) for stop in site.routes[action.location]), at)
        case _:
            return _goto(action, at)


def _leg(action: _Level, target: Point, at: Cursor) -> Cursor | Refusal:
    """With ``agl``, the level legs are laid over the ground."""
    if action.agl is None:
        return _level_leg(action, target, at)
    for leg in _level_leg(action, target, at.afresh()).steps:
        assert isinstance(leg, s.FlyTo)
        heights = ground.profile(at.point, (leg.north_m, leg.east_m), action.agl, at.envelope, leg.speed_mps)
        if isinstance(heights, Refusal):
            return heights
        for step in ground.draped(at.pose, leg, heights):
            at = at.then(step)
    return at


def _level_leg(action: _Level, target: Point, at: Cursor) -> Cursor:
    speed_mps = at.speed_for(action)
    if action.facing is not None:
        return _watching(at.situation.site.places[action.facing], target, speed_mps, at)
    if isinstance(action, a.Move) or action.nose is not None or action.heading is not None:
        return at.slide(*target, at.pose.heading_deg, speed_mps)
    return at.then(motion.towards(at.pose, *target, speed_mps))


def _watching(place: Place, target: Point, speed_mps: float, at: Cursor) -> Cursor:
    """PX4 holds one heading for a leg, so the leg is halved until the place stays in view along each piece."""
    end = Pose(north_m=target[0], east_m=target[1])
    overhead = motion.level_distance_m(end, place.north_m, place.east_m) < SAME_M
    heading_deg = at.pose.heading_deg if overhead else motion.bearing_deg(end, place.north_m, place.east_m)
    swing_deg = abs(shortest_turn(at.pose.heading_deg, heading_deg))
    if swing_deg <= _MOST_SWING_DEG or motion.level_distance_m(at.pose, *target) < 2 * _SHORTEST_LEG_M:
        return at.slide(*target, heading_deg, speed_mps)
    halfway = (at.pose.north_m + end.north_m) / 2, (at.pose.east_m + end.east_m) / 2
    return _watching(place, target, speed_mps, _watching(place, halfway, speed_mps, at))


def rotate(action: a.Rotate, at: Cursor) -> Cursor | Refusal:
    if action.place is not None or action.to is not None:
        sight = at.home if action.place is None else at.situation.site.places[action.place]
        if motion.level_distance_m(at.pose, sight.north_m, sight.east_m) < SAME_M:
            return Refusal(ChainCode.ALREADY_THERE, name=action.place or "")
        return at.facing(motion.bearing_deg(at.pose, sight.north_m, sight.east_m))
    if action.angle is None:
        return at.facing(action.heading or 0)
    by_deg = action.angle if action.direction == "right" else -action.angle
    return at.then(s.Turn(by_deg=by_deg, heading_deg=compass(at.pose.heading_deg + by_deg)))


def _goto(action: a.Goto, at: Cursor) -> Cursor | Refusal:
    site = at.situation.site
    match action:
        case a.Goto(place=str(name), over=gap_m) if gap_m is not None:
            return _go_over(action, name, gap_m, at)
        case a.Goto(place=str(name), side=side) if side is not None:
            return _travel(action, targets.beside(site.places[name], side, action.offset or 0), name, at)
        case a.Goto(place=str(name)):
            return _visit(action, (name,), at)
        case a.Goto(above="home"):
            return _travel(action, (at.home.north_m, at.home.east_m), "", at)
        case a.Goto(lat=None):
            return _travel(action, (action.north or 0, action.east or 0), "", at)
    if site.anchor is None:
        return Refusal(ChainCode.SITE_NOT_PLACED)
    return _travel(action, to_local(site.anchor, action.lat or 0, action.lon or 0), "", at)


def _go_over(action: a.Goto, name: str, gap_m: float, at: Cursor) -> Cursor | Refusal:
    """It crosses at the greater of the two heights: a climb comes first, and a descent last."""
    place = at.situation.site.places[name]
    altitude_m = targets.altitude_over_m(place, gap_m, at.envelope)
    if altitude_m is None:
        return Refusal(ChainCode.HEIGHT_UNKNOWN, gap_m, name=name)
    climbed = at.at_height(altitude_m) if altitude_m > at.pose.altitude_m else at
    there = _travel(action, (place.north_m, place.east_m), name, climbed)
    return there if isinstance(there, Refusal) or altitude_m >= at.pose.altitude_m else there.at_height(altitude_m)


def _visit(action: _ToAGoal, names: tuple[str, ...], at: Cursor) -> Cursor | Refusal:
    """Each stop of a route is a mark, so that the route can be taken up again."""
    for name in names:
        there = _call_at(action, name, at)
        if isinstance(there, Refusal) or isinstance(action, a.Goto):
            return there
        place = at.situation.site.places[name]
        at = (there.then(s.Shoot(action="photo")) if action.photo else there).done((place.north_m, place.east_m))
    return at


def _call_at(action: _ToAGoal, name: str, at: Cursor) -> Cursor | Refusal:
    """A place may say how to stand there, in whatever the sentence leaves open. A climb is first, and a descent last."""
    place, stance = at.situation.site.places[name], at.situation.config.site.places[name]
    is_height_open = getattr(action, "altitude", None) is None and action.agl is None
    altitude_m = (
        stance.altitude_m - at.envelope.above_anchor_m if stance.altitude_m is not None and is_height_open else None
    )
    if altitude_m is not None and altitude_m > at.pose.altitude_m:
        at = at.at_height(altitude_m)
    arriving = at.pose
    if action.agl is not None:
        foot = Pose(north_m=place.north_m, east_m=place.east_m)
        arriving = at.pose.model_copy(
            update={"altitude_m": at.envelope.ground_m(foot) + action.agl - ground.TOLERANCE_M}
        )
    target = targets.approach(place, arriving, at.envelope)
    there = _travel(action, target, name, at)
    if isinstance(there, Refusal):
        return there
    if altitude_m is not None and altitude_m < there.pose.altitude_m:
        there = there.at_height(altitude_m)
    if stance.heading_deg is not None and (action.nose, action.heading, action.facing) == (None, None, None):
        there = there.facing(stance.heading_deg)
    if stance.pitch_deg is not None:
        there = there.then(s.Shoot(action="gimbal", pitch_deg=stance.pitch_deg))
    return there if target == (place.north_m, place.east_m) else replace(there, short_of=(*at.short_of, name))


def _travel(action: _ToAGoal, target: Point, name: str, at: Cursor) -> Cursor | Refusal:
    """A detour becomes plain legs, which the later layers and the bridge check like any others."""
    if action.route is None:
        return _leg(action, target, at)
    start = at.pose if action.agl is None else at.pose.model_copy(update={"altitude_m": ground.BELOW_EVERYTHING_M})
    search = partial(find_route, start, target, at.speed_for(action), at.envelope, at.situation.vehicle)
    way = search(round_gaps=True) if at.envelope.corridor else None
    if (way := way or search()) is None:  # one over unknown ground is refused later, for where that is
        return Refusal(ChainCode.NO_ROUTE, name=name)
    for corner in way:
        if isinstance(there := _leg(action, (corner.north_m, corner.east_m), at), Refusal):
            return there
        at = there
    return replace(at, goes_round=at.goes_round or len(way) > 1)
