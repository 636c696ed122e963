"""The layers that need only resolved steps. The commander runs them, again on approval, and the bridge once more."""

from dataclasses import replace
from datetime import timedelta
from typing import TypeAlias

from nllm_ros.domain.refusal import Layer, Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.steps import Steps, Wait, is_aside, moves
from nllm_ros.safety import feasibility, ground, hours, policy, risk, simulation, whitelist
from nllm_ros.safety.course import Course, lay_out
from nllm_ros.safety.situation import Situation

Checked: TypeAlias = Result[Course, tuple[Layer, Refusal]]


def recheck(steps: Steps, situation: Situation) -> Refusal | None:
    result = check_flight(steps, situation)
    return result.error[1] if isinstance(result, Err) else None


def check_flight(steps: Steps, situation: Situation) -> Checked:
    if refusal := feasibility.check_knowledge(steps, situation) or feasibility.check_sequence(steps, situation):
        return Err(("validator", refusal))
    if refusal := whitelist.check_steps(steps, situation.config):
        return Err(("whitelist", refusal))
    if refusal := policy.check_steps(steps, situation) or policy.check_vehicle(steps, situation):
        return Err(("policy", refusal))
    laid_out = lay_out(steps, situation)
    if isinstance(laid_out, Err):
        return Err(("simulation", laid_out.error))
    course = laid_out.value
    if refusal := risk.check_new_limits(course, situation):
        return Err(("risk", refusal))
    if moves(steps):
        return _check_motion(steps, course, situation)
    # A hover is always allowed, but not a promise to land or return after the battery has run out.
    delays = not is_aside(steps) and any(isinstance(step, Wait) for step in steps[:-1])
    if delays and (refusal := risk.check_battery(risk.seconds_in_the_air(course, situation), situation)):
        return Err(("risk", refusal))
    return Ok(course)


def _check_motion(steps: Steps, course: Course, situation: Situation) -> Checked:
    if situation.site.terrain and (refusal := ground.check_terrain(course.stages[0].envelope)):
        return Err(("policy", refusal))
    if refusal := policy.check_ground_waits(course) or policy.check_budget(course, situation):
        return Err(("policy", refusal))
    if refusal := hours.check_hours(situation, 0):
        return Err(("policy", refusal))
    if refusal := simulation.check_path(course):
        return Err(("simulation", refusal))
    aloft_s = risk.seconds_in_the_air(course, situation)
    if refusal := risk.check_battery(aloft_s, situation) or risk.check_braking_room(course, situation):
        return Err(("risk", refusal))
    lasts_s = aloft_s + sum(stage.leg.seconds for stage in course.stages if not stage.leg.aloft)
    if refusal := hours.check_hours(situation, lasts_s):
        return Err(("policy", refusal))
    return _without_lapsing_permits(steps, course, situation, lasts_s)


def _without_lapsing_permits(steps: Steps, course: Course, situation: Situation, lasts_s: float) -> Checked:
    """A plan may not lean on a permit that ends before it does."""
    config = situation.config
    if not config.permits:
        return Ok(course)
    at_the_end = hours.permits_in_force(config, situation.wall + timedelta(seconds=lasts_s))
    lasting = [permit for permit in hours.permits_in_force(config, situation.wall) if permit in at_the_end]
    if lasting == hours.permits_in_force(config, situation.wall):
        return Ok(course)
    return check_flight(steps, replace(situation, config=config.model_copy(update={"permits": lasting})))
