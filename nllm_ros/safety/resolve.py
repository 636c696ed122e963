"""Turns actions into steps with absolute targets. It judges nothing but whether an action has a meaning here."""

from typing_extensions import assert_never

from nllm_ros.domain import actions as a
from nllm_ros.domain import steps as s
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.judgement import Part, Route
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.table import spec_of
from nllm_ros.jobs.surface import offset
from nllm_ros.safety import going_on, motion, moves, saved_jobs, structures, surveying, targets, teaching
from nllm_ros.safety.cursor import SAME_M, Cursor, cause_of
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.risk import battery_cost_pct, charged_seconds
from nllm_ros.safety.routing import find_route
from nllm_ros.safety.situation import Situation


def resolve(plan: a.Plan, situation: Situation) -> Result[tuple[Part, ...], Refusal]:
    if sum(spec_of(action).is_a_job for action in plan) > 1:
        return Err(Refusal(JobCode.ONE_JOB_AT_A_TIME))
    parts = []
    cursor = Cursor(situation, situation.start, situation.home, Envelope.of(situation))
    for action in plan:
        after = _check_known(action, situation) or _resolve(action, cursor)
        if isinstance(after, Refusal):
            return Err(after)
        if after.hindrance and not after.marks.done:
            return Err(_nowhere_to_work(after.hindrance))
        parts.append(after.part(action, cursor.pose))
        cursor = after.afresh()
    return Ok(tuple(parts))


def _nowhere_to_work(hindrance: Refusal) -> Refusal:
    """Unknown ground has no name, so it is told by where it is."""
    if hindrance.at:
        return Refusal(GroundCode.GROUND_UNKNOWN, at=hindrance.at)
    return Refusal(JobCode.NOWHERE_TO_WORK, name=cause_of(hindrance))


def _check_known(action: a.Action, situation: Situation) -> Refusal | None:
    if not spec_of(action).needs_position:
        return None
    if situation.vehicle.start is None:
        no_fix = situation.vehicle.connected and not situation.vehicle.gps
        return Refusal(ChainCode.NO_GPS if no_fix else ChainCode.NO_TELEMETRY)
    return None if situation.site.placed else Refusal(ChainCode.SITE_NOT_PLACED)


def _resolve(action: a.Action, at: Cursor) -> Cursor | Refusal:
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
            return moves.change_height(action, at)
        case a.Move() | a.Goto() | a.WaypointNav() | a.Patrol():
            return moves.fly_level(action, at.at_height(getattr(action, "altitude", None)))
        case a.Rotate():
            return moves.rotate(action, at)
        case a.Orbit():
            return _orbit(action, at)
        case a.Around():
            return structures.around(action, at)
        case a.Standoff():
            return structures.standoff(action, at)
        case a.Survey():
            return surveying.resolve(action, at)
        case a.Inspect():
            return structures.inspect(action, at)
        case a.SavedJob():
            return saved_jobs.resolve(action, at, _resolve)
        case a.Continue():
            return going_on.resolve(action, at, _resolve)
        case a.Teach() | a.SaveJob() | a.Forbid():
            return teaching.resolve(action, at)
        case a.Note():
            return at.then(s.KeepNote(text=action.text))
        case a.PlanRoute():
            return _plan_route(action, at)
        case a.Camera():
            return at.then(s.Shoot(action=action.action, pitch_deg=action.pitch, interval_s=action.interval))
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


def _orbit(action: a.Orbit, at: Cursor) -> Cursor:
    began, speed_mps = at.pose, at.speed_for(action)
    centre = at.situation.site.places[action.place] if action.place else began
    inwards_deg = began.heading_deg
    if motion.level_distance_m(began, centre.north_m, centre.east_m) >= SAME_M:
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


def _plan_route(action: a.PlanRoute, at: Cursor) -> Cursor | Refusal:
    vehicle = at.situation.vehicle
    start = at.pose if at.pose.airborne else motion.pose_after(s.LiftOff(altitude_m=a.DEFAULT_TAKEOFF_M), at.pose)
    goal = targets.approach(at.situation.site.places[action.place], start, at.envelope)
    steps = find_route(start, goal, at.cruise_mps, at.envelope, vehicle)
    if steps is None:
        return Refusal(ChainCode.NO_ROUTE, name=action.place)
    legs = motion.fly_all(steps, start, vehicle)
    path = tuple((pose.north_m, pose.east_m, pose.altitude_m) for pose in (start, *(leg.end for leg in legs)))
    cost_pct = battery_cost_pct(charged_seconds(legs, at.situation), at.situation)
    return replace(at, route=Route(path, sum(leg.length_m for leg in legs), cost_pct))


def _tighten(action: a.SetLimit) -> s.Tighten:
    if action.max_altitude is not None:
        return s.Tighten(limit="max_altitude_m", value=action.max_altitude)
    if action.max_speed is not None:
        return s.Tighten(limit="max_speed_mps", value=action.max_speed)
    return s.Tighten(limit="max_range_m", value=action.max_range or 0)
