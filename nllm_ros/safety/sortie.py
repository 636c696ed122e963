"""A job is checked whole, and then cut to what one flight can do. The flight ends at a clean point, and comes home."""

import math
from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.judgement import Estimate, Part, job_in, steps_in
from nllm_ros.domain.refusal import Layer, Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.steps import FlyTo, GoHome, Shoot, Steps, marks_of
from nllm_ros.domain.wire import MOST_STEPS
from nllm_ros.safety import motion, risk, simulation
from nllm_ros.safety.course import Course, lay_out
from nllm_ros.safety.recheck import Checked, check_flight
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.surveying import is_one_line

_TOO_MUCH = frozenset({
    ChainCode.BATTERY_RESERVE, ChainCode.TOO_MANY_STEPS, ChainCode.FLIGHT_DISTANCE_SPENT, ChainCode.FLIGHT_TIME_SPENT,
    ChainCode.DAY_DISTANCE_SPENT, ChainCode.DAY_TIME_SPENT, ChainCode.NIGHT, ChainCode.OUTSIDE_HOURS,
})  # fmt: skip

Fitted = Result[tuple[tuple[Part, ...], Estimate], tuple[Layer, Refusal]]


def fit(parts: tuple[Part, ...], situation: Situation) -> Fitted:
    """It is cut only if nothing but a return follows it, since whatever else was said would be dropped."""
    steps = steps_in(parts)
    laid_out = lay_out(steps, situation)
    if isinstance(laid_out, Err):
        return Err(("simulation", laid_out.error))
    if refusal := simulation.check_path(course := laid_out.value):
        return Err(("simulation", refusal))
    last = job_in(tuple(part.action for part in parts)).start
    before, job = steps_in(parts[:last]), parts[last]
    estimate = _estimate(job, course)
    whole = _check(steps, situation)
    if isinstance(whole, Ok):
        return Ok((parts, estimate))
    if whole.error[1].code not in _TOO_MUCH or any(part.action != a.Rth() for part in parts[last + 1 :]):
        return whole
    ends = [index + 1 for index, _ in job.marks.done]

    def upto(end: int) -> Checked:
        return _check((*before, *job.steps[:end], GoHome()), situation)

    end = ends[max(0, bisect_left(ends, True, key=lambda end: isinstance(upto(end), Err)) - 1)]
    if isinstance(first := upto(end), Err):
        return first
    done = tuple((index, mark) for index, mark in job.marks.done if index < end)
    cut = replace(job, steps=(*job.steps[:end], GoHome()), end=first.value.end, marks=replace(job.marks, done=done))
    estimate = replace(estimate, flights=_flights(course, first.value, situation), cut_by=whole.error[1].code)
    return Ok(((*parts[:last], cut), estimate))


def _estimate(job: Part, course: Course) -> Estimate:
    marks = sum(marks_of(job.steps[index]) for index, _ in job.marks.done)
    on_the_move = [step for step in job.steps if isinstance(step, FlyTo) and step.pictures]
    lines = len(on_the_move) - sum(is_one_line(*legs) for legs in pairwise(on_the_move))
    photos = sum(map(marks_of, on_the_move)) + job.steps.count(Shoot(action="photo"))
    return Estimate(marks, lines, photos, _seconds(course))


def _seconds(course: Course) -> float:
    return sum(stage.leg.seconds + motion.SETTLING_S for stage in course.outward)


def _check(steps: Steps, situation: Situation) -> Checked:
    """As the chain will, and also that the work ends above the least battery level, with time for an answer."""
    if len(steps) > MOST_STEPS:
        return Err(("policy", Refusal(ChainCode.TOO_MANY_STEPS, len(steps), MOST_STEPS)))
    config, battery_pct = situation.config, situation.vehicle.battery_pct or 0
    if isinstance(checked := check_flight(steps, situation), Err):
        return checked
    spare_s = len(steps) * motion.SETTLING_S + config.approval.expires_s
    if refusal := risk.check_battery(risk.seconds_in_the_air(checked.value, situation) + spare_s, situation):
        return Err(("risk", refusal))
    left_pct = battery_pct - risk.battery_cost_pct(_seconds(checked.value) + config.approval.expires_s, situation)
    if left_pct < config.limits.min_battery_pct:
        return Err(("risk", Refusal(ChainCode.BATTERY_RESERVE, max(0, left_pct), config.limits.min_battery_pct)))
    return checked


def _flights(whole: Course, first: Course, situation: Situation) -> int:
    """This one, and then as many as the rest needs on full batteries, each with the way out and back."""
    config, legs = situation.config, [stage.leg for stage in whole.outward]
    out_m, high_m = max(leg.furthest_m for leg in legs) / 2, max(leg.end.altitude_m for leg in legs)
    speed_mps = min(config.risk.cruise_speed_mps, whole.envelope.speed_mps)
    there_and_back_s = 2 * out_m / speed_mps + motion.LIFT_OFF_S + motion.TOUCH_DOWN_S + high_m
    usable_pct = 100 - max(config.risk.reserve_pct, config.limits.min_battery_pct)
    lasts_s = min(usable_pct / risk.battery_cost_pct(1, situation), config.budget.max_time_per_flight_s or math.inf)
    left_s = _seconds(whole) - _seconds(first)
    left_m = sum(leg.length_m for leg in legs) - sum(stage.leg.length_m for stage in first.outward)
    by_time = left_s / max(1, lasts_s - there_and_back_s)
    by_distance = left_m / max(1, (config.budget.max_distance_per_flight_m or math.inf) - out_m)
    return 1 + max(1, math.ceil(max(by_time, by_distance)))
