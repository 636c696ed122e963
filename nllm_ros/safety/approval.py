"""The approval layer: must a person decide? It never holds a return, a landing or a hover."""

import math
from collections.abc import Container
from typing import TypeAlias

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Circle, FlyTo, LiftOff
from nllm_ros.domain.table import has_a_job
from nllm_ros.domain.units import ROUNDING_M
from nllm_ros.safety.clearance import highest_above_ground_m
from nllm_ros.safety.course import Course
from nllm_ros.safety.situation import Situation

Coordinates: TypeAlias = tuple[float, float]
_EXACT_M = 1e-6  # any allowance here could be repeated, sentence after sentence


def coordinates_in(plan: a.Plan) -> list[Coordinates]:
    gotos = [action for action in plan if isinstance(action, a.Goto)]
    return [(round(g.lat, 7), round(g.lon, 7)) for g in gotos if g.lat is not None and g.lon is not None]


def reasons_to_hold(plan: a.Plan, course: Course, known: Container[Coordinates], situation: Situation) -> list[Refusal]:
    policy, start = situation.config.approval, situation.start
    legs = [stage.leg for stage in course.outward]
    highest_m, now_m = _heights_m(course, situation)
    furthest_m = max((leg.furthest_m for leg in legs), default=0)
    reasons = []
    for code, reached_m, already_m, threshold_m in (
        (ChainCode.HIGH, highest_m, now_m, policy.above_altitude_m),
        (ChainCode.FAR, furthest_m, math.hypot(start.north_m, start.east_m), policy.beyond_range_m),
    ):
        if threshold_m is not None and reached_m > max(threshold_m + ROUNDING_M, already_m + _EXACT_M):
            is_agl = code is ChainCode.HIGH and situation.site.terrain is not None
            reasons.append(Refusal(code, reached_m, threshold_m, "agl" * is_agl))
    if policy.new_coordinates and any(target not in known for target in coordinates_in(plan)):
        reasons.append(Refusal(ChainCode.NEW_COORDINATES))
    if has_a_job(plan):
        reasons.append(Refusal(JobCode.JOB_SUMMARY))
    return reasons


def _heights_m(course: Course, situation: Situation) -> tuple[float, float]:
    """The plan's greatest and the present one. With terrain they are above the ground directly below."""
    if situation.site.terrain is None:
        ground_m = situation.home.most_above_anchor_m
        highest_m = max((stage.leg.end.altitude_m for stage in course.outward), default=0)
        return ground_m + highest_m, ground_m + situation.start.altitude_m
    heights_m = [
        highest_above_ground_m(stage.leg, stage.envelope.corridor)
        for stage in course.outward
        if stage.envelope.corridor and isinstance(stage.leg.step, LiftOff | FlyTo | Circle)
    ]
    now_m = situation.start.altitude_m - course.stages[0].envelope.ground_m(situation.start) if heights_m else 0
    return max(heights_m, default=0), now_m
