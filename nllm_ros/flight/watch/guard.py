"""Watches the flight on every tick: the envelope, the battery, the wind, the fix, the budgets and the standing rules.

Each concern is said once, when it arises. It ends a plan unless that plan is already coming down.

It decides first and then acts, because it must not act too soon. A flat battery or a lost fix may start one of PX4's
failsafes, which shows only in a heartbeat and which a command of ours could cancel. So if the battery or a concern
calls for a command, the guard and the plan wait for a fresh heartbeat, and the decision is made again on each tick.
"""

from dataclasses import dataclass

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Circle, FlyTo, GoHome, LiftOff, Rule, TouchDown, Turn, is_way_down, moves
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.flight.link import helm
from nllm_ros.flight.run import admission, runner
from nllm_ros.flight.run.stages import Run, RunStage
from nllm_ros.flight.state import Concern, State, done, incident, is_due, tell
from nllm_ros.flight.watch.view import situation_of
from nllm_ros.japanese.speak.refusals.flight import LIMITS, SENSORS
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.ground import SIDEWAYS_M
from nllm_ros.safety.motion import level_distance_m
from nllm_ros.safety.policy import check_wind
from nllm_ros.safety.recheck import recheck
from nllm_ros.safety.risk import battery_to_come_home_pct
from nllm_ros.safety.situation import Situation

DRIFT_M = 1.0
"""A target may lie on a limit, and a hovering vehicle wanders about its target."""
_CIRCLE_DRIFT_M = 2.0
_HOME_SHIFT_M = 3.0
_LULL = 0.8  # of the wind limit
_WAY_HOME_EVERY_S = 2.0
_FAILSAFE_STARTS_S = 0.3
_FAILSAFE_SHOWS_S = 1.5
_ASK_S = 0.1
_FIRST_REPORTS_S = 5.0
_UNTIL_LANDING = (FlightCode.BATTERY_BELOW_MINIMUM, FlightCode.TIME_TO_COME_HOME, FlightCode.BUDGET_SPENT)
_SERVICE = {"HOVER": "hold", "LAND": "land", "RTH": "return_home"}


@dataclass(frozen=True, slots=True)
class _Findings:
    """What is wrong on this tick, whether or not it has been said before."""

    ailments: list[Refusal]
    excursions: list[Refusal]
    is_windy: bool


def tick(state: State) -> State:
    if not state.telemetry.airborne:
        return _on_the_ground(state)
    situation = situation_of(state)
    if situation.vehicle.overturned:
        return _overturned(state)
    if state.run is None and _is_still_listening(state, situation.vehicle):
        return state
    vehicle, ailments = situation.vehicle, _ailments(situation)
    if vehicle.pose and (state.wary_since or is_due(state, "way_home", _WAY_HOME_EVERY_S)):
        state, ailments = done(state, "way_home"), [*ailments, *_reserve(state, situation)]
    found = _Findings(ailments, _excursions(state, situation), _is_windy(situation))
    if rule := _met_rule(state, vehicle, on_battery=False):  # these race no failsafe
        state = _fire(state, *rule)

    battery_rule = _met_rule(state, vehicle, on_battery=True)
    if (battery_rule or _calls_for_a_pause(state, found)) and not _px4_has_had_its_turn(state):
        return _wait_for_px4(state)

    if battery_rule:
        state = _fire(state, *battery_rule)
    state = _raise_concerns(state, found)
    if state.wary_since:
        state = replace(state, wary_since=None)
    return _watch_plan(state, state.run, found.excursions) if state.run and vehicle.pose else state


def _excursions(state: State, situation: Situation) -> list[Refusal]:
    """Nearness to the ground is none in a take-off or a landing, at rest where it took off, or in another's hands."""
    vehicle, home, run = situation.vehicle, situation.home, state.run
    if vehicle.pose is None:
        return []
    if run:
        is_meant = isinstance(run.step, LiftOff)
    else:
        is_over_home = level_distance_m(vehicle.pose, home.north_m, home.east_m) <= SIDEWAYS_M
        is_meant = is_over_home or vehicle.authority != "us" or vehicle.mode != "hold"
    found = Envelope.of(situation).excursions(vehicle.pose, is_measured=True)
    return [e for e in found if not (is_meant and e.code is GroundCode.TOO_NEAR_THE_GROUND)]


def _is_windy(situation: Situation) -> bool:
    wind, limit_mps = situation.vehicle.wind, situation.config.limits.max_wind_mps
    return wind is not None and limit_mps is not None and wind.speed_mps > _LULL * limit_mps


def _overturned(state: State) -> State:
    concern = (FlightCode.OVERTURNED, "")
    if concern in state.concerns:
        return state
    state = incident(replace(state, concerns=state.concerns | {concern}), FlightCode.OVERTURNED)
    return runner.abort(state, FlightCode.OVERTURNED, carry_on=False)


def _is_still_listening(state: State, vehicle: Vehicle) -> bool:
    """On a new link, what has not been heard yet is not lost, and the way home cannot be costed."""
    heard = state.telemetry
    complete = (
        vehicle.pose and vehicle.home and heard.fresh_health(state.now.host_s) and heard.fresh_gps(state.now.host_s)
    )
    return not (complete and heard.knows_its_return) and not state.now.after(state.linked, _FIRST_REPORTS_S)


def _px4_has_had_its_turn(state: State) -> bool:
    """A heartbeat has come since a failsafe would have begun, or we have waited as long as we dare."""
    since, now = state.wary_since, state.now
    heard = state.telemetry.heartbeat_at == now.host_s
    return since is not None and now.after(since, _FAILSAFE_STARTS_S if heard else _FAILSAFE_SHOWS_S)


def _wait_for_px4(state: State) -> State:
    state = replace(state, wary_since=state.wary_since or state.now)
    return helm.ask_for_heartbeat(state, _ASK_S)


def recheck_remaining(state: State) -> State:
    """A SET_LIMIT beside a running plan binds what is left of it."""
    run, situation = state.run, situation_of(state)
    if run is None or not (moves(run.remaining) or run.homing) or situation.vehicle.pose is None:
        return state
    start = _along(run, situation.vehicle.pose)
    vehicle = situation.vehicle.model_copy(update={"pose": start, "resting_at": None, "north_mps": 0, "east_mps": 0})
    # The pictures of a leg that is under way were measured from its beginning.
    step = run.step.model_copy(update={"pictures": None}) if isinstance(run.step, FlyTo) else run.step
    refusal = recheck((step, *run.remaining[1:]), replace(situation, vehicle=vehicle))
    return runner.abort(state, FlightCode.OUTSIDE_NEW_LIMIT, refusal) if refusal else state


def _along(run: Run, pose: Pose) -> Pose:
    """Only a leg can be taken up part of the way along; any other step is checked from its beginning."""
    return pose if isinstance(run.step, FlyTo) else run.origin


def _on_the_ground(state: State) -> State:
    run = state.run
    state = replace(state, concerns=frozenset()) if state.concerns else state
    if run and run.recorded and isinstance(run.step, FlyTo | Turn | Circle):
        return runner.abort(incident(state, FlightCode.UNEXPECTEDLY_GROUNDED), FlightCode.UNEXPECTEDLY_GROUNDED)
    if run and isinstance(run.step, LiftOff) and (refusals := _ailments(situation_of(state))):
        return runner.abort(incident(state, refusals[0]), refusals[0])
    return replace(state, run=replace(run, home=None, outside_m={})) if run and run.home else state


def _ailments(situation: Situation) -> list[Refusal]:
    vehicle, limits, budget = situation.vehicle, situation.config.limits, situation.config.budget
    found = []
    if limits.require_gps and not vehicle.gps:
        found.append(Refusal(FlightCode.GPS_LOST))
    if vehicle.pose is None:
        found.append(Refusal(FlightCode.POSITION_LOST))
    if vehicle.battery_pct is None:
        found.append(Refusal(FlightCode.BATTERY_LOST))
    elif vehicle.battery_pct < limits.min_battery_pct:
        found.append(Refusal(FlightCode.BATTERY_BELOW_MINIMUM, vehicle.battery_pct, limits.min_battery_pct))
    if gale := check_wind(situation):
        found.append(replace(gale, code=GroundCode.WIND_OVER_THE_LIMIT))
    totals = vehicle.totals
    spent = (
        (totals.flight_m, budget.max_distance_per_flight_m),
        (totals.flight_s, budget.max_time_per_flight_s),
        (totals.day_m, budget.max_distance_per_day_m),
        (totals.day_s, budget.max_time_per_day_s),
    )
    if any(limit is not None and value > limit + DRIFT_M for value, limit in spent):
        found.append(Refusal(FlightCode.BUDGET_SPENT))
    return found


def _reserve(state: State, situation: Situation) -> list[Refusal]:
    battery_pct = situation.vehicle.battery_pct
    if battery_pct is None or (FlightCode.TIME_TO_COME_HOME, "") in state.concerns:
        return []
    needed_pct = battery_to_come_home_pct(situation)
    return [Refusal(FlightCode.TIME_TO_COME_HOME, battery_pct, round(needed_pct))] if battery_pct <= needed_pct else []


def _concerns(state: State, found: _Findings) -> tuple[frozenset[Concern], list[Refusal]]:
    """All that stand now, and those of them that are news."""
    lasting = {concern for concern in state.concerns if concern[0] in _UNTIL_LANDING}
    if state.run is None and found.is_windy:  # so that a wind that hovers on the limit is said once
        lasting |= state.concerns & {(GroundCode.WIND_OVER_THE_LIMIT, "")}
    # An excursion stays known until the vehicle is wholly back, so that wandering on the line is said once.
    outside = [e for e in found.excursions if state.run or _concern(e) in state.concerns or (e.value or 0) > DRIFT_M]
    news = [ailment for ailment in found.ailments if _concern(ailment) not in state.concerns]
    if state.run is None:  # during a plan, ``_watch_plan`` judges the excursions
        news += [_left_envelope(e) for e in outside if _concern(e) not in state.concerns and _matters(e)]
    return frozenset({*lasting, *map(_concern, outside), *map(_concern, found.ailments)}), news


def _news_ends_the_plan(state: State) -> bool:
    return state.run is not None and not _coming_down(state.run)


def _calls_for_a_pause(state: State, found: _Findings) -> bool:
    if not (_news_ends_the_plan(state) and runner.abort_would_pause(state)):
        return False
    _, news = _concerns(state, found)
    return bool(news)


def _raise_concerns(state: State, found: _Findings) -> State:
    concerns, news = _concerns(state, found)
    if concerns != state.concerns:
        state = replace(state, concerns=concerns)
    if not news:
        return state
    state = incident(state, *news)
    return runner.abort(state, *news) if _news_ends_the_plan(state) else tell(state, None, "notice", *news)


def _watch_plan(state: State, run: Run, excursions: list[Refusal]) -> State:
    home = state.telemetry.home
    if _coming_down(run) or run.stage is RunStage.BRAKING:
        return state
    if run.home and home and run.home.distance_to(home) > _HOME_SHIFT_M:
        return runner.abort(incident(state, FlightCode.HOME_MOVED), FlightCode.HOME_MOVED)
    lifting = isinstance(run.step, LiftOff)
    excursions = [e for e in excursions if not lifting or _matters(e)]
    now_m = {_concern(e): e.value or 0 for e in excursions}
    # From outside, a plan may come back. It is held to the nearest that it has been.
    least_m = now_m if run.home is None and not lifting else run.outside_m
    allowed_m = _CIRCLE_DRIFT_M if isinstance(run.step, Circle) else DRIFT_M
    for excursion in excursions:
        if now_m[_concern(excursion)] > least_m.get(_concern(excursion), 0) + allowed_m:
            reason = _left_envelope(excursion)
            return runner.abort(incident(state, reason), reason)
    least_m = {concern: min(metres, now_m.get(concern, 0)) for concern, metres in least_m.items()}
    # HOME_POSITION may lag an arming by seconds.
    return replace(state, run=replace(run, outside_m=least_m, home=None if lifting else run.home or home))


def _coming_down(run: Run) -> bool:
    return run.homing or is_way_down(run.remaining) or isinstance(run.step, TouchDown | GoHome)


def _concern(refusal: Refusal) -> Concern:
    return refusal.code, refusal.name


def _matters(excursion: Refusal) -> bool:
    """A vehicle is below the floor in every take-off, and when halted in one."""
    return excursion.code is not ChainCode.FLOOR


def _left_envelope(excursion: Refusal) -> Refusal:
    if excursion.code is GroundCode.GROUND_UNKNOWN:
        return Refusal(GroundCode.OVER_UNKNOWN_GROUND)
    name = LIMITS[excursion.code].format(name=excursion.name)
    return Refusal(FlightCode.LEFT_ENVELOPE, round(excursion.value or 0, 1), name=name)


def _met_rule(state: State, vehicle: Vehicle, *, on_battery: bool) -> tuple[Rule, float] | None:
    """The first standing rule whose condition holds, and the reading that meets it."""
    step = state.run.step if state.run else None
    for rule in (rule for rule in state.rules if (rule.sensor == "battery") is on_battery):
        value = vehicle.reading(rule.sensor)
        # Every take-off begins low, and a landing is not to be broken off for a lesser precaution.
        exempt = isinstance(step, TouchDown) or (
            isinstance(step, LiftOff) and rule.sensor == "altitude" and "<" in rule.comparison
        )
        if value is not None and not exempt and rule.is_met_by(value):
            return rule, value
    return None


def _fire(state: State, rule: Rule, value: float) -> State:
    state = replace(state, rules=tuple(other for other in state.rules if other != rule))
    fired = Refusal(FlightCode.RULE_FIRED, round(value, 1), name=SENSORS[rule.sensor])
    steps, intent = admission.WAYS_DOWN[_SERVICE[rule.action]]
    if reasons := admission.check_steps(state, steps):
        return runner.abort(incident(state, fired, *reasons), fired, *reasons)
    promise = admission.promise(state, intent)
    return admission.start_own(tell(incident(state, fired, promise), None, "notice", fired, promise), "rule", steps)
