"""Turns a judgement into a decision, and holds it back until it is on the disk.

Only a stop and a way down go first and are written afterwards.
"""

from functools import partial

from nllm_ros.commander import memory
from nllm_ros.commander.entry import Basis, DecisionEntry, Recalled, trace
from nllm_ros.commander.events import Announce, CancelInference, Commit, Fly, Recorded
from nllm_ros.commander.job_order import order_for
from nllm_ros.commander.offers import answers, vet
from nllm_ros.commander.state import Question, Ruling, Sent, Sentence, State, emit, moment_of, situation_of
from nllm_ros.domain.actions import Plan, Query
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.conversation import SILENCE_S
from nllm_ros.domain.copying import replace
from nllm_ros.domain.judgement import Judgement, job_in, refused
from nllm_ros.domain.refusal import Layer, Refusal
from nllm_ros.domain.render import render
from nllm_ros.domain.steps import is_way_down
from nllm_ros.domain.table import spec_of
from nllm_ros.domain.units import compass
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import OLDEST_PLAN_S, ApprovedPlan, Decision, Outline
from nllm_ros.japanese.speak import captions, replies
from nllm_ros.safety.approval import coordinates_in
from nllm_ros.safety.sanitizer import shown
from nllm_ros.safety.situation import Situation

RECORD_WITHIN_S = 2.0
MOST_UNRECORDED = 256
OVERTAKEN: tuple[Layer, ChainCode] = ("kill_switch", ChainCode.OVERTAKEN)
SUPERSEDED: tuple[Layer, ChainCode] = ("approval", ChainCode.SUPERSEDED)
_MOST_QUESTIONS = 100


def conclude(
    state: State, sentence: Sentence, judgement: Judgement, basis: Basis, situation: Situation | None = None
) -> State:
    situation = situation or situation_of(state)
    urgent = judgement.verdict == "stop" or (judgement.verdict == "approved" and is_way_down(judgement.steps))
    flooded = len(state.unrecorded) >= MOST_UNRECORDED
    if flooded and not urgent and judgement.verdict != "refused":
        judgement, basis = refused("sanitizer", Refusal(ChainCode.TOO_FREQUENT), judgement.plan), "history"
    if judgement.takes_the_helm or judgement.verdict == "held":
        state = withdraw(state, *SUPERSEDED, asides_too=False)
    state = _remember(state, sentence, judgement)
    decision = _decision(state, sentence, judgement, situation)
    entry = DecisionEntry(
        decision=decision,
        basis=basis,
        config=state.config.digest,
        model=sentence.model,
        vehicle=situation.vehicle,
        known=tuple(target for target in coordinates_in(judgement.plan) if target in state.known),
        layers=trace(judgement),
        context=Recalled.of(sentence.context) if basis == "sentence" else None,
    )
    ruling = Ruling(sentence, judgement, decision, situation.vehicle, state.now, state.receipts + 1)
    if urgent or flooded:
        return emit(_release(state, ruling), Commit(entry))
    state = replace(state, unrecorded=(*state.unrecorded, ruling), receipts=ruling.receipt)
    return emit(state, Commit(entry, ruling.receipt))


def turn_down(state: State, sentence: Sentence, layer: Layer, refusal: Refusal, plan: Plan = ()) -> State:
    """Refuse for a reason that lies in the dialogue, not in the sentence."""
    return conclude(state, sentence, refused(layer, refusal, plan), "history")


def withdraw(state: State, layer: Layer, code: ChainCode, *, asides_too: bool = True) -> State:
    """Refuse everything that has been said and has not flown yet."""
    pending = state.pending
    dropped = [r for r in state.unrecorded if _is_to_come(r) and (asides_too or not _is_approved_aside(r))]
    kept = tuple(r for r in state.unrecorded if all(r is not d for d in dropped))
    dropped += [state.held] if state.held else []
    state = replace(state, pending=None, held=None, unrecorded=kept)
    if pending:
        state = turn_down(emit(state, CancelInference()), pending, layer, Refusal(code))
    for ruling in dropped:
        state = turn_down(state, ruling.sentence, layer, Refusal(code), ruling.judgement.plan)
    return state


def receive_receipt(state: State, receipt: Recorded) -> State:
    ruling = next((r for r in state.unrecorded if r.receipt == receipt.receipt), None)
    if ruling is None:
        return state
    state = replace(state, unrecorded=tuple(r for r in state.unrecorded if r is not ruling))
    if receipt.durable or not ruling.judgement.steps:
        return _release(state, ruling)
    return turn_down(state, ruling.sentence, "policy", Refusal(ChainCode.NOT_RECORDED), ruling.judgement.plan)


def give_up_on_late_records(state: State) -> State:
    """Laying out a large job takes time that is not the disk's. A held plan is judged again, so it can bear the wait."""
    for ruling in state.unrecorded:
        if ruling.judgement.verdict == "held" and ruling.committed_at is None:
            timed = replace(ruling, committed_at=state.now)
            state = replace(state, unrecorded=tuple(timed if r is ruling else r for r in state.unrecorded))
        elif state.now - (ruling.committed_at or ruling.at) > RECORD_WITHIN_S:
            state = receive_receipt(state, Recorded(ruling.receipt, durable=False))
    return state


def _remember(state: State, sentence: Sentence, judgement: Judgement) -> State:
    """What was said before a stop may still take something out of the memory, and puts nothing in."""
    remembered = state.memory
    if judgement.verdict == "refused":
        remembered = memory.after_refusal(remembered, sentence.id, judgement)
    if judgement.verdict != "stop" and sentence.epoch == state.epoch:
        remembered = memory.after_judging(remembered, sentence.id, judgement, sentence.reading, state.now)
    return replace(state, memory=remembered)


def _is_to_come(ruling: Ruling) -> bool:
    return bool(ruling.judgement.steps) or ruling.judgement.verdict == "held"


def _is_approved_aside(ruling: Ruling) -> bool:
    return ruling.judgement.verdict == "approved" and not ruling.judgement.takes_the_helm


def _release(state: State, ruling: Ruling) -> State:
    judgement, vehicle = ruling.judgement, ruling.vehicle
    if judgement.verdict == "held":
        state = replace(state, held=replace(ruling, published_at=state.now))
    elif judgement.verdict == "approved" and judgement.steps:
        plan = ApprovedPlan(
            id=ruling.sentence.id,
            epoch=ruling.sentence.epoch,
            stamp=vehicle.stamp,
            plan=ruling.decision.plan or "",
            start=vehicle.start,
            steps=judgement.steps,
            job=order_for(judgement, replace(situation_of(state), vehicle=vehicle)),
        )
        expires_at = ruling.at - (moment.vehicle_age_s if (moment := ruling.decision.moment) else 0) + OLDEST_PLAN_S
        sent = Sent(plan, state.now, expires_at) if judgement.takes_the_helm else state.sent
        questions = (*state.questions, *_questions(plan.id, judgement))[-_MOST_QUESTIONS:]
        state = emit(replace(state, sent=sent, questions=questions), Fly(plan))
    return emit(state, Announce(ruling.decision))


def _questions(plan_id: str, judgement: Judgement) -> list[Question]:
    questions, steps = [], 0
    for part in judgement.parts:
        steps += len(part.steps)
        if steps and isinstance(part.action, Query):
            questions.append(Question(plan_id, steps, part.action.sensor))
    return questions


def _decision(state: State, sentence: Sentence, judgement: Judgement, situation: Situation) -> Decision:
    # A name in a refusal may come from the proposal, which the sanitiser has not seen.
    reasons = tuple(
        replace(reason, name=shown(reason.name)) if _is_proposed(judgement) else reason for reason in judgement.reasons
    )
    offered = answers(state, situation) if state.converses else ()
    return Decision(
        id=sentence.id,
        verdict=judgement.verdict,
        layer=judgement.layer,
        code=reasons[0].code.value if reasons else "ok",
        proposer=sentence.proposer,
        plan=render(judgement.plan) or None,
        actions=tuple(spec_of(action).name for action in judgement.plan),
        reply=replies.reply(
            replace(judgement, reasons=reasons), situation, partial(vet, state, situation, sentence.text), sentence.text
        ),
        end=judgement.end and _rounded(judgement.end),
        text=sentence.text,
        proposal=shown(sentence.proposal) if sentence.proposer != "phrases" and sentence.proposal is not None else None,
        path=judgement.path,
        expires_s=state.config.approval.expires_s if judgement.verdict == "held" else None,
        unused=judgement.unused,
        read_back=judgement.is_read_back,
        answers=offered,
        answers_s=_left_to_answer_s(state) if offered else None,
        outline=_outline(judgement) if state.converses and judgement.verdict == "approved" else None,
        moment=moment_of(state),
        heard=sentence.heard,
    )


def _left_to_answer_s(state: State) -> float:
    """A route on offer lapses with silence, and a question whatever is said meanwhile."""
    opened = state.memory.open
    return round(SILENCE_S - (state.now - opened.at if opened else 0), 1)


def _outline(judgement: Judgement) -> Outline:
    parts, estimate = judgement.parts, judgement.estimate
    span = job_in(judgement.plan[: len(parts)])
    return Outline(
        actions=tuple((captions.caption(part), len(part.steps)) for part in parts if part.steps),
        takes_the_helm=judgement.takes_the_helm,
        job=captions.job_title(parts[span.start]) if span else None,
        mark_s=round(estimate.seconds / estimate.marks, 2) if estimate and estimate.marks else None,
    )


def _is_proposed(judgement: Judgement) -> bool:
    return judgement.layer in ("schema", "validator")


def _rounded(pose: Pose) -> Pose:
    north_m, east_m, altitude_m = (round(value, 3) + 0.0 for value in (pose.north_m, pose.east_m, pose.altitude_m))
    heading_deg = compass(round(pose.heading_deg, 3))
    return Pose(north_m=north_m, east_m=east_m, altitude_m=altitude_m, heading_deg=heading_deg, airborne=pose.airborne)
