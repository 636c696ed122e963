"""The chain: the only way from a proposal to something that may fly. It starts from "no".

The sanitiser has run before any proposer saw the text. Who made the proposal plays no part here.
"""

import math
from collections.abc import Container
from dataclasses import replace
from itertools import pairwise

from nllm_ros.domain.actions import EmergencyStop, Plan, Reject
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.judgement import Judgement, Part, refused, steps_in
from nllm_ros.domain.reading import Reading
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok
from nllm_ros.domain.steps import moves
from nllm_ros.domain.table import has_a_job, spec_of
from nllm_ros.domain.wire import MOST_STEPS
from nllm_ros.safety import approval, other_height, policy, schema, simulation, sortie, teaching, way_round, whitelist
from nllm_ros.safety.authority import check_authority
from nllm_ros.safety.envelope import BARRIER_CODES
from nllm_ros.safety.feasibility import check_sequence
from nllm_ros.safety.grounding import Guess, ground
from nllm_ros.safety.recheck import check_flight
from nllm_ros.safety.resolve import resolve
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.validator import validate

STOP = Judgement("stop", plan=(EmergencyStop(),))
_STOP_NAME = spec_of(EmergencyStop()).name


def proposes_stop(proposal: str) -> bool:
    calls = schema.parse(proposal) if _STOP_NAME in proposal else None
    return isinstance(calls, Ok) and any(call.name == _STOP_NAME for call in calls.value)


def judge(
    proposal: str, reading: Reading, facts: Facts, known: Container[approval.Coordinates], situation: Situation
) -> Judgement:
    if proposes_stop(proposal):
        return STOP
    calls = schema.parse(proposal)
    valid = validate(calls.value, situation.config.site) if isinstance(calls, Ok) else calls
    if refusal := check_authority(valid.value if isinstance(valid, Ok) else (), situation.vehicle):
        return refused("kill_switch", refusal)
    if isinstance(valid, Err):
        return refused("schema" if isinstance(calls, Err) else "validator", valid.error)
    plan = valid.value
    if any(isinstance(action, Reject) for action in plan):
        return refused("proposer", Refusal(ChainCode.REJECTED))
    resolved = resolve(plan, situation)
    if isinstance(resolved, Err):
        return refused("validator", resolved.error, plan)
    draft = Judgement("refused", plan=plan, parts=resolved.value)
    if situation.vehicle.busy is None and (refusal := check_sequence(draft.steps, situation)):
        return refused("validator", refusal, plan)
    if refusal := teaching.check_plan(draft.steps, situation):
        return refused("validator", refusal, plan)
    if refusal := whitelist.check_actions(plan, situation.config):
        return refused("whitelist", refusal, plan)
    grounded = ground(plan, reading, facts, situation)
    if isinstance(grounded, Err):
        return refused("grounding", grounded.error, plan)
    judgement = _judge_whole(plan, resolved.value, grounded.value, known, situation)
    if judgement.verdict == "refused" and judgement.reasons[0].code in other_height.CURES:
        return _offering_a_height(judgement, resolved.value, known, situation)
    # To take the way round is a sure order, so offering one for a guess would fly that guess unconfirmed.
    if grounded.value is None and not has_a_job(plan) and judgement.layer == "simulation":
        return _offering_the_way_round(judgement, resolved.value, known, situation)
    return judgement


def judge_approved(held: Judgement, situation: Situation) -> Judgement:
    """A person has approved ``held``. That answers the reasons that they were given, and no others."""
    again = _judge_resolved(held.plan, held.parts, None, approval.coordinates_in(held.plan), situation)
    if again.verdict == "refused":
        return again
    if not {reason.code for reason in again.reasons} <= {reason.code for reason in held.reasons}:
        return refused("approval", Refusal(ChainCode.MOVED), held.plan)
    return replace(again, verdict="approved", layer=None, reasons=(), unused=held.unused, estimate=held.estimate)


def _judge_whole(
    plan: Plan,
    parts: tuple[Part, ...],
    guess: Guess | None,
    known: Container[approval.Coordinates],
    situation: Situation,
) -> Judgement:
    """All of a job's path must be legal. As much of it as this flight can do is then judged, and read back."""
    if not has_a_job(plan):
        return _judge_resolved(plan, parts, guess, known, situation)
    if refusal := policy.check_request(plan, steps_in(parts), situation):
        return refused("policy", refusal, plan)
    fitted = sortie.fit(parts, situation)
    if isinstance(fitted, Err):
        return refused(*fitted.error, plan)
    parts, estimate = fitted.value
    return replace(_judge_resolved(plan, parts, guess, known, situation), estimate=estimate)


def _judge_resolved(
    plan: Plan,
    parts: tuple[Part, ...],
    guess: Guess | None,
    known: Container[approval.Coordinates],
    situation: Situation,
) -> Judgement:
    """The layers whose answer changes with time, which are run again when a person approves."""
    steps = steps_in(parts)
    if refusal := check_authority(plan, situation.vehicle):
        return refused("kill_switch", refusal, plan)
    if len(steps) > MOST_STEPS:
        return refused("policy", Refusal(ChainCode.TOO_MANY_STEPS, len(steps), MOST_STEPS), plan)
    if refusal := policy.check_request(plan, steps, situation):
        return refused("policy", refusal, plan)
    flown = check_flight(steps, situation)
    if isinstance(flown, Err):
        return refused(*flown.error, plan)
    course = flown.value
    path = course.path or next((part.route.path for part in parts if part.route), ())
    end = situation.vehicle.start and course.end
    obstacle = None if moves(steps) or end is None else simulation.check_path(course)
    warning = obstacle and Refusal(ChainCode.LANDING_NEAR_OBSTACLE, name=obstacle.name)
    reasons = tuple(approval.reasons_to_hold(plan, course, known, situation))
    if guess:
        doubt = Refusal(LanguageCode.UNFAMILIAR_WORDING)
        return Judgement("held", "grounding", (doubt, *reasons), plan, parts, path, end, warning, guess.unused)
    if reasons:
        return Judgement("held", "approval", reasons, plan, parts, path, end, warning)
    return Judgement("approved", None, (), plan, parts, path, end, warning, way_round=way_round.along_the_route(plan))


def _offering_a_height(
    blocked: Judgement, parts: tuple[Part, ...], known: Container[approval.Coordinates], situation: Situation
) -> Judgement:
    """The refusal stands. It gains a height at which all of the plan would fly or be held for a person."""
    for offer, plan in other_height.drafts(parts, blocked.reasons[0], situation):
        resolved = resolve(plan, situation)
        if isinstance(resolved, Ok) and _judge_whole(plan, resolved.value, None, known, situation).verdict != "refused":
            return replace(blocked, reasons=(*blocked.reasons, offer))
    return blocked


def _offering_the_way_round(
    blocked: Judgement, parts: tuple[Part, ...], known: Container[approval.Coordinates], situation: Situation
) -> Judgement:
    """The refusal stands. It gains the plan with detours, if all of that would fly or be held for a person."""
    if blocked.reasons[0].code not in BARRIER_CODES.values():
        return blocked
    plan = way_round.with_detours(parts, situation)
    if plan == blocked.plan or whitelist.check_actions(plan, situation.config):
        return blocked
    resolved = resolve(plan, situation)
    if isinstance(resolved, Err) or not way_round.ends_alike(parts, resolved.value):
        return blocked
    other = _judge_resolved(plan, resolved.value, None, known, situation)
    if other.verdict == "refused":
        return blocked
    return replace(blocked, way_round=plan, way_round_m=sum(math.dist(*leg) for leg in pairwise(other.path)))
