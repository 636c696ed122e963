"""The policy layer: is it permitted? Holding and landing always are, and so is returning on any battery."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.render import render
from nllm_ros.domain.steps import Circle, FlyTo, GoHome, LiftOff, Rule, Steps, Tighten, is_aside, moves, pre_empts
from nllm_ros.domain.table import TABLE, has_a_job
from nllm_ros.domain.units import ROUNDING_M
from nllm_ros.safety import photography
from nllm_ros.safety.course import Course
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.situation import Situation

MOST_RULES = 10
LONGEST_GROUND_WAIT_S = 60  # after that, whoever gave the order can no longer vouch for who stands by the vehicle
_MOVE_NOTHING = tuple(f"{spec.name}(" for spec in TABLE if not spec.travels)
_RETURNS_OR_LANDS = (1, 2, 3, 5)  # COM_LOW_BAT_ACT; 0 only warns


def check_request(plan: a.Plan, steps: Steps, situation: Situation) -> Refusal | None:
    """What only the commander can ask, since it needs the plan as it was said."""
    limits, vehicle, last = situation.config.limits, situation.vehicle, situation.vehicle.last_motion
    if len(plan) > limits.max_steps:
        return Refusal(ChainCode.TOO_MANY_STEPS, len(plan), limits.max_steps)
    envelope = Envelope.of(situation)
    for action in plan:
        if refusal := _check_amount(action, envelope):
            return refusal
    cooldown_s = situation.config.budget.cooldown_s
    if moves(steps) and last and last.age_s < cooldown_s and _motion_in(last.plan) == _motion_in(render(plan)):
        return Refusal(ChainCode.DUPLICATE, last.age_s, cooldown_s)
    if vehicle.busy is not None and not (is_aside(steps) or pre_empts(steps)):
        return Refusal(ChainCode.BUSY)
    return photography.check_job(steps, situation) if has_a_job(plan) else None


def _motion_in(plan: str) -> list[str]:
    """A question or a photograph added to a duplicate does not make it new."""
    return [call for call in plan.split("; ") if not call.startswith(_MOVE_NOTHING)]


def _check_amount(action: a.Action, envelope: Envelope) -> Refusal | None:
    """An amount that would be too much from anywhere inside the envelope."""
    match action:
        case a.Takeoff(altitude=float(top_m)) | a.Ascend(altitude=float(top_m)) if top_m >= envelope.ceiling_m:
            return Refusal(ChainCode.CEILING, top_m, envelope.ceiling_m)
        case a.Ascend(distance=float(climb_m)) if climb_m >= envelope.ceiling_m:
            return Refusal(ChainCode.AMOUNT_TOO_LARGE, climb_m, envelope.ceiling_m)
        case _:
            return None


def check_steps(steps: Steps, situation: Situation) -> Refusal | None:
    envelope = Envelope.of(situation)
    for step in steps:
        if isinstance(step, FlyTo | Circle) and step.speed_mps > envelope.speed_mps + ROUNDING_M:
            return Refusal(ChainCode.TOO_FAST, step.speed_mps, envelope.speed_mps)
        if isinstance(step, Tighten) and step.value > envelope.limit(step):
            return Refusal(ChainCode.LOOSENS_LIMIT, step.value, envelope.limit(step))
        if isinstance(step, Tighten) and step.limit == "max_altitude_m" and step.value <= envelope.floor_m:
            return Refusal(ChainCode.LIMIT_BELOW_FLOOR, step.value, envelope.floor_m)
        envelope = envelope.after(step)
    new_rules = {step for step in steps if isinstance(step, Rule)}
    if new_rules and len(rules := new_rules | set(situation.vehicle.rules)) > MOST_RULES:
        return Refusal(ChainCode.TOO_MANY_RULES, len(rules), MOST_RULES)
    return photography.check_steps(steps, situation)


def check_vehicle(steps: Steps, situation: Situation) -> Refusal | None:
    vehicle, limits = situation.vehicle, situation.config.limits
    if not moves(steps) and GoHome() not in steps:
        return None
    if limits.require_gps and not vehicle.gps:
        return Refusal(ChainCode.NO_GPS)
    if vehicle.home is None:
        return Refusal(ChainCode.NO_HOME)
    if not moves(steps):
        return None
    if vehicle.battery_pct is None:
        return Refusal(ChainCode.BATTERY_UNKNOWN)
    if vehicle.battery_pct < limits.min_battery_pct:
        return Refusal(ChainCode.BATTERY_LOW, vehicle.battery_pct, limits.min_battery_pct)
    action = vehicle.autopilot.low_battery_action
    if any(isinstance(step, LiftOff) for step in steps) and action not in _RETURNS_OR_LANDS:
        return Refusal(ChainCode.LOW_BATTERY_ACTION_UNKNOWN if action is None else ChainCode.LOW_BATTERY_ACTION_UNSAFE)
    return check_wind(situation)


def check_wind(situation: Situation) -> Refusal | None:
    """With no estimate there is nothing to hold to the limit: PX4 makes one only in flight, and only if set up to."""
    wind, limit_mps = situation.vehicle.wind, situation.config.limits.max_wind_mps
    if wind is None or limit_mps is None or wind.speed_mps <= limit_mps:
        return None
    return Refusal(GroundCode.TOO_WINDY, wind.speed_mps, limit_mps)


def check_ground_waits(course: Course) -> Refusal | None:
    waited_s = 0.0
    for leg in (stage.leg for stage in course.stages):
        if isinstance(leg.step, LiftOff) and waited_s > LONGEST_GROUND_WAIT_S:
            return Refusal(ChainCode.WAITS_TO_TAKE_OFF, waited_s, LONGEST_GROUND_WAIT_S)
        waited_s = 0 if leg.aloft else waited_s + leg.seconds
    return None


def check_budget(course: Course, situation: Situation) -> Refusal | None:
    """A landing inside the plan does not start the flight's totals again."""
    budget, totals = situation.config.budget, situation.vehicle.totals
    legs = [stage.leg for stage in course.outward]
    distance_m, seconds = sum(leg.length_m for leg in legs), sum(leg.seconds for leg in legs)
    take_offs = sum(isinstance(leg.step, LiftOff) for leg in legs)
    for code, value, limit in (
        (ChainCode.LEG_TOO_LONG, max(leg.length_m for leg in legs), situation.config.limits.max_leg_m),
        (ChainCode.FLIGHT_DISTANCE_SPENT, totals.flight_m + distance_m, budget.max_distance_per_flight_m),
        (ChainCode.FLIGHT_TIME_SPENT, totals.flight_s + seconds, budget.max_time_per_flight_s),
        (ChainCode.DAY_DISTANCE_SPENT, totals.day_m + distance_m, budget.max_distance_per_day_m),
        (ChainCode.DAY_TIME_SPENT, totals.day_s + seconds, budget.max_time_per_day_s),
        (ChainCode.DAY_FLIGHTS_SPENT, take_offs and totals.day_flights + take_offs, budget.max_flights_per_day),
    ):
        if limit is not None and value > limit + ROUNDING_M:
            return Refusal(code, value, limit)
    return None
