"""Flight about a structure, nose on it: an inspection, and the same moves by hand."""

import math

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.site import Place
from nllm_ros.domain.steps import Circle, Shoot
from nllm_ros.domain.units import ROUNDING_M, shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs import inspection, surface
from nllm_ros.jobs.inspection import View
from nllm_ros.safety import motion
from nllm_ros.safety.clearance import check_leg
from nllm_ros.safety.cursor import SAME_M, Cursor
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.transit import transit

MOST_VIEWS = 1000
NEAR_M = 50.0
"""A sentence that names no structure may mean one within this distance."""

_AHEAD_DEG = 45.0
_SMALL_DEG = 45.0
_CLEARLY_NEARER = 2.0
_CLOSE_MPS = 3.0
_LEVEL = Shoot(action="gimbal", pitch_deg=0)


def settings_of(action: a.Inspect, situation: Situation) -> inspection.Settings:
    config = situation.config
    return inspection.settings_of(action, situation.site.places[action.place], config.camera, config.site.margin_m)


def inspect(action: a.Inspect, at: Cursor) -> Cursor | Refusal:
    place, settings = at.situation.site.places[action.place], settings_of(action, at.situation)
    if refusal := _check_inspection(action.place, place, settings, at):
        return refusal
    if not (row := inspection.row(action, place, settings)):
        return Refusal(JobCode.NO_SUCH_FACE, name=action.place)
    if len(row) * settings.layers > MOST_VIEWS:
        return Refusal(JobCode.TOO_MANY_PHOTOGRAPHS, limit=MOST_VIEWS)
    is_aimed = False
    for height_m, views in inspection.layers(row, settings, is_a_ring=action.face is None):
        for view in views:
            there = _to_view(view, height_m, place, at, is_on_station=is_aimed)
            if isinstance(there, Refusal):
                at = at.left_out(view.at, there)
            else:
                there = there if is_aimed else there.then(_LEVEL)
                at, is_aimed = there.then(Shoot(action="photo")).done(view.at), True
            if refusal := at.check_size():
                return refusal
    return at


def around(action: a.Around, at: Cursor) -> Cursor | Refusal:
    """From inside the margin, it first backs out."""
    name = structure_meant(action.place, at.pose, at.situation)
    if isinstance(name, Refusal):
        return name
    place, margin_m = at.situation.site.places[name], at.envelope.margin_m
    is_too_near = place.shape is not None and surface.gap_m(place, at.point) < margin_m - ROUNDING_M
    placed = standoff(a.Standoff(name, distance=action.standoff or (margin_m + SAME_M if is_too_near else None)), at)
    if isinstance(placed, Refusal):
        return placed
    clockwise = action.direction and action.direction == "cw"
    if action.face is None:
        return _through(action.angle or 0, place, placed, clockwise=bool(clockwise))
    face_deg, gap_m = a.BEARINGS_DEG[action.face], surface.gap_m(place, placed.point)
    if (outline := surface.outline_of(place)) is None:
        goal = surface.on_bearing(place, face_deg, gap_m)
    elif walls := surface.walls(outline, face_deg):
        widest = max(walls, key=lambda wall: wall.length_m)
        goal = widest.before(widest.length_m / 2, gap_m)
    else:
        return Refusal(JobCode.NO_SUCH_FACE, name=name)
    if math.dist(goal, placed.point) < SAME_M:
        return placed
    return _along_the_wall(View(goal, surface.facing_deg(place, goal)), place, placed, clockwise=clockwise)


def _through(angle_deg: float, place: Place, at: Cursor, *, clockwise: bool) -> Cursor:
    """The angle is seen from the middle. Off a corner, a small one may end just behind the start, and is no lap."""
    from_deg = surface.bearing_deg((place.north_m, place.east_m), at.point)
    to_deg, gap_m = from_deg + (angle_deg if clockwise else -angle_deg), surface.gap_m(place, at.point)
    goal = surface.at_gap(place, surface.on_bearing(place, to_deg, gap_m), gap_m) if angle_deg < 360 else at.point
    view = View(goal, surface.facing_deg(place, goal))
    return _along_the_wall(view, place, at, clockwise=None if angle_deg <= _SMALL_DEG else clockwise)


def standoff(action: a.Standoff, at: Cursor) -> Cursor | Refusal:
    name = structure_meant(action.place, at.pose, at.situation)
    if isinstance(name, Refusal):
        return name
    place = at.situation.site.places[name]
    if (now_m := surface.gap_m(place, at.point)) < SAME_M:
        return Refusal(JobCode.OVER_THE_STRUCTURE, name=name)
    gap_m = action.distance or now_m - (action.closer or 0) + (action.further or 0)
    least_m = SAME_M if place.shape is None else at.envelope.margin_m
    if gap_m < min(least_m, now_m) - ROUNDING_M:
        return Refusal(JobCode.STANDOFF_INSIDE_MARGIN, max(0, gap_m), least_m, name)
    facing_deg = surface.facing_deg(place, at.point)
    if abs(gap_m - now_m) < ROUNDING_M:
        return at.facing(facing_deg)
    return at.slide(*surface.at_gap(place, at.point, gap_m), facing_deg, min(_CLOSE_MPS, at.cruise_mps))


def structure_meant(named: str | None, pose: Pose, situation: Situation) -> str | Refusal:
    """Of those that are near, the one ahead of the nose or, with none ahead, the nearest. It must be clearly so."""
    if named is not None:
        return named
    point, places = (pose.north_m, pose.east_m), situation.site.places
    gaps = sorted((surface.gap_m(place, point), name) for name, place in places.items() if place.shape is not None)
    near = [(gap_m, name) for gap_m, name in gaps if gap_m <= NEAR_M]
    turns_deg = {name: shortest_turn(pose.heading_deg, surface.facing_deg(places[name], point)) for _, name in near}
    match [(gap_m, name) for gap_m, name in near if abs(turns_deg[name]) <= _AHEAD_DEG] or near:
        case [(nearest_m, name), (next_m, other), *_] if next_m < _CLEARLY_NEARER * nearest_m:
            return Refusal(JobCode.WHICH_STRUCTURE, name=f"{name}、{other}")
        case [(_, name), *_]:
            return name
        case _:
            return Refusal(JobCode.NO_STRUCTURE_NEAR, limit=NEAR_M)


def _check_inspection(name: str, place: Place, settings: inspection.Settings, at: Cursor) -> Refusal | None:
    if place.shape is None or place.height_m is None:
        return Refusal(JobCode.NOT_A_STRUCTURE, name=name)
    if settings.standoff_m < at.envelope.margin_m:
        return Refusal(JobCode.STANDOFF_INSIDE_MARGIN, settings.standoff_m, at.envelope.margin_m, name)
    if settings.bottom_m > settings.top_m:
        return Refusal(JobCode.HEIGHTS_REVERSED, settings.bottom_m, settings.top_m)
    if settings.top_m > place.height_m + settings.standoff_m:
        return Refusal(JobCode.ABOVE_THE_STRUCTURE, settings.top_m, place.height_m, name)
    if settings.layers * max(1, place.shape.length / settings.apart_m / 4) > MOST_VIEWS:
        return Refusal(JobCode.TOO_MANY_PHOTOGRAPHS, limit=MOST_VIEWS)
    return None


def _to_view(view: View, height_m: float, place: Place, at: Cursor, *, is_on_station: bool) -> Cursor | Refusal:
    """Along the wall if that is clear, and else round what is in the way. Failing both, what prevents it."""
    altitude_m = place.base_m + height_m - at.envelope.above_anchor_m
    goal = Pose(north_m=view.at[0], east_m=view.at[1], altitude_m=altitude_m, heading_deg=view.heading_deg)
    if excursions := at.envelope.excursions(goal):
        return excursions[0]
    if is_on_station and abs(altitude_m - at.pose.altitude_m) < ROUNDING_M:
        along = _along_the_wall(view, place, at, clockwise=None)
        legs = motion.fly_all(along.steps[len(at.steps) :], at.pose, at.situation.vehicle)
        if not any(check_leg(leg, at.envelope) for leg in legs):
            return along
    return transit(at, goal)


def _along_the_wall(view: View, place: Place, at: Cursor, *, clockwise: bool | None) -> Cursor:
    """At the present distance from it; the shorter way, unless told. Told to go to where it is, it goes all round."""
    gap_m, speed_mps = surface.gap_m(place, view.at), min(_CLOSE_MPS, at.cruise_mps)
    if (outline := surface.outline_of(place)) is not None:
        for corner in surface.corners_between(outline, at.point, view.at, gap_m, clockwise=clockwise):
            at = at.slide(*corner, surface.facing_deg(place, corner), speed_mps)
        return at.slide(*view.at, view.heading_deg, speed_mps)
    turn_deg = shortest_turn(surface.facing_deg(place, at.point), view.heading_deg)
    clockwise = turn_deg > 0 if clockwise is None else clockwise
    laps = round((turn_deg if clockwise else -turn_deg) % 360 / 360, 9) % 1 or 1
    radius_m = gap_m + (place.radius_m or 0)
    speed_mps = motion.circle_speed_mps(radius_m, speed_mps)
    return at.then(
        Circle(
            north_m=place.north_m,
            east_m=place.east_m,
            radius_m=radius_m,
            clockwise=clockwise,
            laps=laps,
            speed_mps=speed_mps,
        )
    )
