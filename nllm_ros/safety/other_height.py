"""Drafts the same plan at other heights, for a refusal by the ground to offer. It permits nothing: the chain tries each."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.judgement import Part
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Circle, FlyTo, LiftOff
from nllm_ros.safety.corridor import Corridor
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import fly_all
from nllm_ros.safety.situation import Situation

CURES = (GroundCode.TOO_NEAR_THE_GROUND, GroundCode.TOO_FAR_ABOVE_THE_GROUND)

_FURTHER_M = (0, 10)  # the second leaves room to brake from a fast leg
_MOST_STEPS = 400  # each draft costs as much as the plan itself
_USUAL_AGL_M = 30
_Follower = a.Move | a.Goto | a.WaypointNav | a.Patrol | a.Survey


def drafts(parts: tuple[Part, ...], why: Refusal, situation: Situation) -> Iterator[tuple[Refusal, a.Plan]]:
    """Each offer, and the plan that it stands for: one level, as near as may be to that refused, or else the ground's."""
    if sum(len(part.steps) for part in parts) > _MOST_STEPS:
        return
    corridor, plan = Envelope.of(situation).corridor, tuple(part.action for part in parts)
    assert corridor is not None
    is_low = why.code is GroundCode.TOO_NEAR_THE_GROUND
    if not any(getattr(action, "agl", None) for action in plan):
        floor_m, ceiling_m = _levels_m(parts, corridor, situation)
        for further_m in _FURTHER_M:
            level_m = float(math.ceil(floor_m) + further_m if is_low else math.ceil(ceiling_m) - 1 - further_m)
            if floor_m <= level_m < ceiling_m:
                yield Refusal(GroundCode.ALTITUDE_THAT_WORKS, level_m), _at_level(plan, level_m, situation)
    if any(isinstance(action, _Follower) for action in plan):
        agl_m = float(math.ceil(max(corridor.least_m, min(_USUAL_AGL_M, corridor.height_m / 2))))
        yield Refusal(GroundCode.HEIGHT_THAT_WORKS, agl_m), tuple(_following(action, agl_m) for action in plan)


def _levels_m(parts: tuple[Part, ...], corridor: Corridor, situation: Situation) -> tuple[float, float]:
    legs = [leg for part in parts for leg in fly_all(part.steps, part.start, situation.vehicle)]
    known_m = corridor.terrain.extent_m  # a later leg may be of any length, and has not been judged yet
    sections = [
        corridor.under(np.clip(leg.track, -known_m, known_m))
        for leg in legs
        if isinstance(leg.step, LiftOff | FlyTo | Circle)
    ]
    return (
        max(np.fmax.reduce(section.floors_m, initial=-known_m) for section in sections),
        min(np.fmin.reduce(section.ceilings_m, initial=known_m) for section in sections),
    )


def _at_level(plan: a.Plan, level_m: float, situation: Situation) -> a.Plan:
    drafted: list[a.Action] = []
    if situation.start.airborne:
        drafted.append((a.Ascend if level_m > situation.start.altitude_m else a.Descend)(altitude=level_m))
    for action in plan:
        if isinstance(action, a.Takeoff | a.Move | a.Goto):
            drafted.append(replace(action, altitude=level_m))
        elif isinstance(action, a.Survey):
            drafted.append(replace(action, altitude=level_m, gsd=None))
        elif not isinstance(action, a.Ascend | a.Descend):
            drafted.append(action)
    return tuple(drafted)


def _following(action: a.Action, agl_m: float) -> a.Action:
    match action:
        case a.Survey():
            return replace(action, agl=agl_m, altitude=None, gsd=None)
        case a.Move() | a.Goto():
            return replace(action, agl=agl_m, altitude=None)
        case a.WaypointNav() | a.Patrol():
            return replace(action, agl=agl_m)
        case _:
            return action
