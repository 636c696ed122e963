"""The held plan. An approval names it, is used once, and is worth nothing once anything has changed."""

from nllm_ros.commander.deciding import OVERTAKEN, conclude, turn_down
from nllm_ros.commander.entry import ApprovalEntry
from nllm_ros.commander.events import Commit, Remember, Say
from nllm_ros.commander.state import TOO_OLD_S, Ruling, State, emit, situation_of, view
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Layer, Refusal
from nllm_ros.domain.result import Err
from nllm_ros.domain.steps import is_aside
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.wire import Approval, decode
from nllm_ros.japanese.speak.refusals import word
from nllm_ros.safety import chain
from nllm_ros.safety.approval import coordinates_in
from nllm_ros.safety.sanitizer import shown

MOST_KNOWN = 1000
_MOVED_M = 1.5
_TURNED_DEG = 10.0


def receive_approval(state: State, payload: str) -> State:
    decoded = decode(Approval, payload)
    if isinstance(decoded, Err):
        return emit(state, Say(word(Refusal(ChainCode.UNREADABLE_APPROVAL, name=shown(decoded.error)))))
    approval, held = decoded.value, state.held
    pending = held is not None and held.sentence.id == approval.id
    state = emit(
        state, Commit(ApprovalEntry(id=approval.id, approve=approval.approve, by=shown(approval.by), pending=pending))
    )
    if held is None or not pending:
        return emit(state, Say(word(Refusal(ChainCode.NOTHING_TO_APPROVE))))
    if not approval.approve:
        return _drop(state, held, "approval", Refusal(ChainCode.DENIED))
    if state.stall and state.stall.lasted_s > TOO_OLD_S:  # whoever gave it has been told that it got no answer
        return _drop(state, held, "kill_switch", Refusal(ChainCode.HEARD_LATE))
    state = replace(state, held=None)
    situation = situation_of(state)
    judgement = chain.judge_approved(held.judgement, situation)
    state = conclude(state, held.sentence, judgement, "approval", situation)
    new = [target for target in coordinates_in(judgement.plan) if target not in state.known]
    if judgement.verdict == "approved" and new:
        known = (*state.known, *dict.fromkeys(new))[-MOST_KNOWN:]
        state = emit(replace(state, known=known), Remember(known))
    return state


def lapse(state: State) -> State:
    held, expires_s = state.held, state.config.approval.expires_s
    if held is None:
        return state
    if held.sentence.epoch != state.epoch:
        return _drop(state, held, OVERTAKEN[0], Refusal(OVERTAKEN[1]))
    if state.now - held.at > expires_s:
        return _drop(state, held, "approval", Refusal(ChainCode.EXPIRED, limit=expires_s))
    was, now = held.vehicle.start, view(state).start
    if was and now and not is_aside(held.judgement.steps):
        turned_deg = abs(shortest_turn(was.heading_deg, now.heading_deg))
        if was.airborne != now.airborne or was.distance_to(now) > _MOVED_M or turned_deg > _TURNED_DEG:
            return _drop(state, held, "approval", Refusal(ChainCode.MOVED))
    return state


def _drop(state: State, held: Ruling, layer: Layer, refusal: Refusal) -> State:
    return turn_down(replace(state, held=None), held.sentence, layer, refusal, held.judgement.plan)
