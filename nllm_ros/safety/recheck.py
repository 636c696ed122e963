"""The layers that need only resolved steps. The commander runs them, again on approval, and the bridge once more."""

from nllm_ros.domain.refusal import Layer, Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.steps import Steps, Wait, moves
from nllm_ros.safety import feasibility, hours, policy, risk, simulation, whitelist
from nllm_ros.safety.course import Course, lay_out
from nllm_ros.safety.situation import Situation


def recheck(steps: Steps, situation: Situation) -> Refusal | None:
    result = check_flight(steps, situation)
    return result.error[1] if isinstance(result, Err) else None


def check_flight(steps: Steps, situation: Situation) -> Result[Course, tuple[Layer, Refusal]]:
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
    if moves(steps):
        return _check_motion(course, situation)
    if _delays_something(steps) and (
        refusal := risk.check_battery(risk.seconds_until_landed(course, situation), situation)
    ):
        return Err(("risk", refusal))
    return Ok(course)


def _check_motion(course: Course, situation: Situation) -> Result[Course, tuple[Layer, Refusal]]:
    if refusal := policy.check_budget(course, situation) or hours.check_hours(situation, 0):
        return Err(("policy", refusal))
    if refusal := simulation.check_path(course):
        return Err(("simulation", refusal))
    seconds = risk.seconds_until_landed(course, situation)
    if refusal := risk.check_battery(seconds, situation) or risk.check_braking_room(course, situation):
        return Err(("risk", refusal))
    if refusal := hours.check_hours(situation, seconds):
        return Err(("policy", refusal))
    return Ok(course)


def _delays_something(steps: Steps) -> bool:
    """A hover is always allowed, but not a promise to land or return after the battery has run out."""
    return any(isinstance(step, Wait) for step in steps[:-1])
