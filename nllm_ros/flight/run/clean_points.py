"""A job stops for its battery between two lines or two stops, before the guard would have to stop it anywhere."""

import math

from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err
from nllm_ros.domain.steps import FlyTo, Step, Steps
from nllm_ros.flight.run.stages import Run
from nllm_ros.flight.state import State
from nllm_ros.flight.watch.view import situation_of
from nllm_ros.safety import motion, risk
from nllm_ros.safety.course import lay_out

_ROUNDING_PCT = 1.0  # the level comes in whole numbers


def check_battery(state: State, run: Run) -> Refusal | None:
    """For a step that is about to begin. The first stretch was checked with the plan."""
    if not (stretch := _stretch_ahead(run)):
        return None
    situation, config = situation_of(state), state.config
    course, battery_pct = lay_out(stretch, situation), situation.vehicle.battery_pct
    if battery_pct is None or situation.vehicle.pose is None or isinstance(course, Err):
        return None  # the guard ends the plan for these
    spare_s = len(stretch) * motion.SETTLING_S
    working_s = risk.charged_seconds((stage.leg for stage in course.value.stages), situation) + spare_s
    aloft_s = risk.seconds_in_the_air(course.value, situation) + spare_s
    needed_pct = _ROUNDING_PCT + max(
        risk.battery_cost_pct(working_s, situation) + config.limits.min_battery_pct,
        risk.battery_cost_pct(aloft_s, situation) + config.risk.reserve_pct,
    )
    return (
        Refusal(CameraCode.BATTERY_ENDS_JOB, battery_pct, math.ceil(needed_pct)) if battery_pct < needed_pct else None
    )


def _stretch_ahead(run: Run) -> Steps:
    """From this clean point to the next. Empty if this is none, or the last."""
    steps, here = run.steps, run.index
    if run.job is None or here == 0 or run.job.completes[here - 1] is None:
        return ()
    marked = [at for at in range(here, len(steps)) if run.job.completes[at] is not None]
    if not marked or _is_unbroken(steps[here - 1 : marked[0] + 1]):
        return ()
    last = marked[0]
    for at in marked[1:]:
        if not _is_unbroken(steps[last : at + 1]):
            break
        last = at
    return steps[here : last + 1]


def _is_unbroken(steps: Steps) -> bool:
    """A line that follows the ground is several legs. A detour breaks a line, and the job may end there."""
    headings = {step.heading_deg if isinstance(step, FlyTo) else None for step in steps}
    return len(headings) == 1 and _has_pictures(steps[0]) and _has_pictures(steps[-1])


def _has_pictures(step: Step) -> bool:
    return isinstance(step, FlyTo) and step.pictures is not None
