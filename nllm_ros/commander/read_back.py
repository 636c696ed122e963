"""A guess waits for the very next utterance: 「はい」 confirms it, and anything else ends it.
A question is no read-back: 「はい」 leaves it open, and 「いいえ」 drops it.

Text never answers a plan that the policy holds. The answer's decision is the held plan's second, under its id.
"""

from nllm_ros.commander.deciding import conclude, turn_down
from nllm_ros.commander.state import TOO_OLD_S, Ruling, Sentence, State, situation_of
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import is_way_down
from nllm_ros.safety import chain


def answer(state: State, said: Sentence, arrived_at: float, *, yes: bool) -> State:
    held = state.held
    unheard = [ruling for ruling in state.unrecorded if ruling.judgement.is_read_back]
    if unheard or (held and held.judgement.is_read_back and arrived_at < held.published_at):
        return turn_down(_end(pass_over(state), unheard), said, "approval", Refusal(ChainCode.ANSWERED_TOO_SOON))
    if held is None and not yes and (state.memory.open or state.memory.route):
        state = replace(state, memory=replace(state.memory, open=None, route=()))
        return turn_down(state, said, "proposer", Refusal(LanguageCode.TAKEN_BACK))
    if held is None:
        return turn_down(state, said, "approval", Refusal(ChainCode.NOTHING_TO_CONFIRM))
    if not held.judgement.is_read_back:
        return turn_down(state, said, "approval", Refusal(ChainCode.NEEDS_AN_APPROVER))
    state, sentence = replace(state, held=None), replace(held.sentence, text=said.text, heard=said.heard)
    if not yes:
        return turn_down(state, sentence, "approval", Refusal(ChainCode.DECLINED), held.judgement.plan)
    if _may_be_stale(state, held):
        return turn_down(state, sentence, "kill_switch", Refusal(ChainCode.HEARD_LATE), held.judgement.plan)
    situation = situation_of(state)
    return conclude(state, sentence, chain.judge_approved(held.judgement, situation), "approval", situation)


def pass_over(state: State) -> State:
    """Something else was said."""
    held = state.held
    return _end(replace(state, held=None), [held]) if held and held.judgement.is_read_back else state


def _may_be_stale(state: State, held: Ruling) -> bool:
    """Whether the answer may have waited through a stall. It is no older than its read-back."""
    stalled_s = state.stall.lasted_s if state.stall else 0
    return min(stalled_s, state.now - held.published_at) > TOO_OLD_S and not is_way_down(held.judgement.steps)


def _end(state: State, read_backs: list[Ruling]) -> State:
    state = replace(state, unrecorded=tuple(ruling for ruling in state.unrecorded if ruling not in read_backs))
    for ruling in read_backs:
        state = turn_down(state, ruling.sentence, "approval", Refusal(ChainCode.SUPERSEDED), ruling.judgement.plan)
    return state
