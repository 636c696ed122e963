"""Turns actions into steps with absolute targets. It judges nothing but whether an action has a meaning here."""

from dataclasses import dataclass
from typing import TypeAlias

from typing_extensions import assert_never

from nllm_ros.domain import actions as a
from nllm_ros.domain import steps as s
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.judgement import Part, Route
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.site import Place
from nllm_ros.domain.table import spec_of
from nllm_ros.domain.units import compass, shortest_turn
from nllm_ros.domain.vehicle import Home, Pose
from nllm_ros.safety import motion, targets
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.risk import battery_cost_pct
from nllm_ros.safety.routing import find_route
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.targets import FROM_NORTH, Point, offset

FROM_NOSE = {"forward": 0, "right": 90, "backward": 180, "left": 270}
_SAME_M = 0.5  # nearer than this, two heights or two positions are one
_MOST_SWING_DEG = 20.0  # on one leg, for a nose that follows a place
_SHORTEST_LEG_M = 2.0
_ToAGoal: TypeAlias = a.Goto | a.WaypointNav | a.Patrol
_Level: TypeAlias = a.Move | _ToAGoal


@dataclass(frozen=True)
class _Cursor:
    """One action's steps so far, and the state after them."""

    situation: Situation
    pose: Pose
    home: Home
    envelope: Envelope
    steps: s.Steps = ()
    short_of: tuple[str, ...] = ()
    route: Route | None = None
    goes_round: bool = False

    @property
    def cruise_mps(self) -> float:
        return min(self.situation.config.risk.cruise_speed_mps, self.envelope.speed_mps)

    def speed_for(self, action: _Level | a.Orbit) -> float:
        if action.pace == "slow":
            return min(self.situation.config.risk.slow_speed_mps, self.cruise_mps)
        return getattr(action, "speed", None) or self.cruise_mps

    def then(self, step: s.Step) -> "_Cursor":
        pose, home = motion.pose_after(step, self.pose), self.home
        if isinstance(step, s.LiftOff):
            home = home.model_copy(update={"north_m": pose.north_m, "east_m": pose.east_m})
        if isinstance(step, s.GoHome):
            arrived = motion.pose_after(motion.towards(pose, home.north_m, home.east_m, 1), pose)
            pose = motion.pose_after(s.TouchDown(), arrived)
        return replace(self, pose=pose, home=home, envelope=self.envelope.after(step), steps=(*self.steps, step))

    def at_height(self, altitude_m: float | None) -> "_Cursor":
        return self if altitude_m is None else self.then(motion.vertically(self.pose, altitude_m, self.cruise_mps))

    def slide(self, north_m: float, east_m: float, heading_deg: float, speed_mps: float) -> "_Cursor":
        step = motion.towards(self.pose, north_m, east_m, speed_mps)
        return self.then(step.model_copy(update={"heading_deg": compass(heading_deg)}))

    def facing(self, heading_deg: float) -> "_Cursor":
        return self.then(
            s.Turn(by_deg=shortest_turn(self.pose.heading_deg, heading_deg), heading_deg=compass(heading_deg))
        )


def resolve(plan: a.Plan, situation: Situation) -> Result[tuple[Part, ...], Refusal]:
    parts = []
    cursor = _Cursor(situation, situation.start, situation.home, Envelope.of(situation))
    for action in plan:
        after = _check_known(action, situation) or _resolve(action, cursor)
        if isinstance(after, Refusal):
            return Err(after)
        parts.append(Part(action, after.steps, cursor.pose, after.pose, after.short_of, after.route, after.goes_round))
        cursor = replace(after, steps=(), short_of=(), route=None, goes_round=False)
    return Ok(tuple(parts))


def _check_known(action: a.Action, situation: Situation) -> Refusal | None:
    if not spec_of(action).needs_position:
        return None
    if situation.vehicle.start is None:
        no_fix = situation.vehicle.connected and not situation.vehicle.gps
        return Refusal(ChainCode.NO_GPS if no_fix else ChainCode.NO_TELEMETRY)
    return None if situation.site.placed else Refusal(ChainCode.SITE_NOT_PLACED)


def _resolve(action: a.Action, at: _Cursor) -> _Cursor | Refusal:
    match action:
        case a.Takeoff():
            return at.then(s.LiftOff(altitude_m=a.DEFAULT_TAKEOFF_M if action.altitude is None else action.altitude))
        case a.Land():
            return at.then(s.TouchDown())
        case a.Rth():
            return at.then(s.GoHome())
        case a.Hover():
            return at.then(s.Brake() if action.duration is None else s.Wait(duration_s=action.duration))
        case a.Ascend() | a.Descend():
            return _change_height(action, at)
        case a.Move() | a.Goto() | a.WaypointNav() | a.Patrol():
            return _fly_level(action, at.at_height(getattr(action, "altitude", None)))
        case a.Rotate():
            return _rotate(action, at)
        case a.Orbit():
            return _orbit(action, at)
        case a.PlanRoute():
            return _plan_route(action, at)
        case a.Camera():
            return at.then(s.Shoot(action=action.action, pitch_deg=action.pitch))
        case a.SetLimit():
            return at.then(_tighten(action))
        case a.If():
            rule = s.Rule(
                sensor=action.sensor, comparison=action.comparison, threshold=action.threshold, action=action.action
            )
            return at.then(rule)
        case a.Query() | a.EmergencyStop() | a.Reject():
            return at
        case _:  # pragma: no cover
            assert_never(action)


def _change_height(action: a.Ascend | a.Descend, at: _Cursor) -> _Cursor | Refusal:
    sign, now_m = 1 if isinstance(action, a.Ascend) else -1, at.pose.altitude_m
    if action.altitude is None:
        return at.at_height(now_m + sign * (action.distance or 0))
    if at.pose.airborne and sign * (action.altitude - now_m) < -_SAME_M:
        return Refusal(ChainCode.NOT_ABOVE if sign > 0 else ChainCode.NOT_BELOW, action.altitude, now_m)
    return at.at_height(action.altitude)


def _fly_level(action: _Level, at: _Cursor) -> _Cursor | Refusal:
    """A nose that is to be held on a bearing or a place turns there first, and left and right then go by it."""
    if action.heading is not None or action.facing is not None:
        turned = _rotate(a.Rotate(heading=action.heading, place=action.facing), at)
        if isinstance(turned, Refusal):
            return turned
        at = turned
    site = at.situation.config.site
    match action:
        case a.Move():
            relative = action.direction in FROM_NOSE
            bearing_deg = (
                at.pose.heading_deg + FROM_NOSE[action.direction] if relative else FROM_NORTH[action.direction]
            )
            return _leg(action, offset(at.pose.north_m, at.pose.east_m, bearing_deg, action.distance), at)
        case a.WaypointNav():
            return _visit(action, action.waypoints, at)
        case a.Patrol():
            return _visit(action, tuple(str(site.place_named(stop)) for stop in site.routes[action.location]), at)
        case _:
            return _goto(action, at)


def _leg(action: _Level, target: Point, at: _Cursor) -> _Cursor:
    speed_mps = at.speed_for(action)
    if action.facing is not None:
        return _watching(at.situation.site.places[action.facing], target, speed_mps, at)
    if isinstance(action, a.Move) or action.nose is not None or action.heading is not None:
        return at.slide(*target, at.pose.heading_deg, speed_mps)
    return at.then(motion.towards(at.pose, *target, speed_mps))


def _watching(place: Place, target: Point, speed_mps: float, at: _Cursor) -> _Cursor:
    """PX4 holds one heading for a leg, so the leg is halved until the place stays in view along each piece."""
    end = Pose(north_m=target[0], east_m=target[1])
    overhead = motion.level_distance_m(end, place.north_m, place.east_m) < _SAME_M
    heading_deg = at.pose.heading_deg if overhead else motion.bearing_deg(end, place.north_m, place.east_m)
    swing_deg = abs(shortest_turn(at.pose.heading_deg, heading_deg))
    if swing_deg <= _MOST_SWING_DEG or motion.level_distance_m(at.pose, *target) < 2 * _SHORTEST_LEG_M:
        return at.slide(*target, heading_deg, speed_mps)
    halfway = (at.pose.north_m + end.north_m) / 2, (at.pose.east_m + end.east_m) / 2
    return _watching(place, target, speed_mps, _watching(place, halfway, speed_mps, at))


def _rotate(action: a.Rotate, at: _Cursor) -> _Cursor | Refusal:
    if action.place is not None or action.to is not None:
        sight = at.home if action.place is None else at.situation.site.places[action.place]
        if motion.level_distance_m(at.pose, sight.north_m, sight.east_m) < _SAME_M:
            return Refusal(ChainCode.ALREADY_THERE, name=action.place or "")
        return at.facing(motion.bearing_deg(at.pose, sight.north_m, sight.east_m))
    if action.angle is None:
        return at.facing(action.heading or 0)
    by_deg = action.angle if action.direction == "right" else -action.angle
    return at.then(s.Turn(by_deg=by_deg, heading_deg=compass(at.pose.heading_deg + by_deg)))


def _goto(action: a.Goto, at: _Cursor) -> _Cursor | Refusal:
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


def _go_over(action: a.Goto, name: str, gap_m: float, at: _Cursor) -> _Cursor | Refusal:
    """It crosses at the greater of the two heights: a climb comes first, and a descent last."""
    place = at.situation.site.places[name]
    altitude_m = targets.altitude_over_m(place, gap_m, at.envelope)
    if altitude_m is None:
        return Refusal(ChainCode.HEIGHT_UNKNOWN, gap_m, name=name)
    climbed = at.at_height(altitude_m) if altitude_m > at.pose.altitude_m else at
    there = _travel(action, (place.north_m, place.east_m), name, climbed)
    return there if isinstance(there, Refusal) or altitude_m >= at.pose.altitude_m else there.at_height(altitude_m)


def _visit(action: _ToAGoal, names: tuple[str, ...], at: _Cursor) -> _Cursor | Refusal:
    for name in names:
        place = at.situation.site.places[name]
        target = targets.approach(place, at.pose, at.envelope)
        there = _travel(action, target, name, at)
        if isinstance(there, Refusal):
            return there
        at = there if target == (place.north_m, place.east_m) else replace(there, short_of=(*at.short_of, name))
    return at


def _travel(action: _ToAGoal, target: Point, name: str, at: _Cursor) -> _Cursor | Refusal:
    """A detour becomes plain legs, which the later layers and the bridge check like any others."""
    if action.route is None:
        return _leg(action, target, at)
    way = find_route(at.pose, target, at.speed_for(action), at.envelope, at.situation.vehicle)
    if way is None:
        return Refusal(ChainCode.NO_ROUTE, name=name)
    for corner in way:
        at = _leg(action, (corner.north_m, corner.east_m), at)
    return replace(at, goes_round=at.goes_round or len(way) > 1)


def _orbit(action: a.Orbit, at: _Cursor) -> _Cursor:
    began, speed_mps = at.pose, at.speed_for(action)
    centre = at.situation.site.places[action.place] if action.place else began
    inwards_deg = began.heading_deg
    if motion.level_distance_m(began, centre.north_m, centre.east_m) >= _SAME_M:
        inwards_deg = motion.bearing_deg(began, centre.north_m, centre.east_m)
    entry = offset(centre.north_m, centre.east_m, inwards_deg + 180, action.radius)
    circle = s.Circle(
        north_m=centre.north_m,
        east_m=centre.east_m,
        radius_m=action.radius,
        clockwise=action.direction == "cw",
        laps=action.laps,
        speed_mps=motion.circle_speed_mps(action.radius, speed_mps),
    )
    circled = at.slide(*entry, inwards_deg, speed_mps).then(circle)
    return circled.slide(began.north_m, began.east_m, began.heading_deg, speed_mps)


def _plan_route(action: a.PlanRoute, at: _Cursor) -> _Cursor | Refusal:
    vehicle = at.situation.vehicle
    start = at.pose if at.pose.airborne else motion.pose_after(s.LiftOff(altitude_m=a.DEFAULT_TAKEOFF_M), at.pose)
    goal = targets.approach(at.situation.site.places[action.place], start, at.envelope)
    steps = find_route(start, goal, at.cruise_mps, at.envelope, vehicle)
    if steps is None:
        return Refusal(ChainCode.NO_ROUTE, name=action.place)
    legs = motion.fly_all(steps, start, vehicle)
    path = tuple((pose.north_m, pose.east_m, pose.altitude_m) for pose in (start, *(leg.end for leg in legs)))
    cost_pct = battery_cost_pct(sum(leg.seconds for leg in legs), at.situation)
    return replace(at, route=Route(path, sum(leg.length_m for leg in legs), cost_pct))


def _tighten(action: a.SetLimit) -> s.Tighten:
    if action.max_altitude is not None:
        return s.Tighten(limit="max_altitude_m", value=action.max_altitude)
    if action.max_speed is not None:
        return s.Tighten(limit="max_speed_mps", value=action.max_speed)
    return s.Tighten(limit="max_range_m", value=action.max_range or 0)
