"""A guess waits for the very next utterance: 「はい」 confirms it, and anything else ends it.

Text never answers a plan that the policy holds. The answer's decision is the held plan's second, under its id.
"""

from dataclasses import replace

from nllm_ros.commander.deciding import SUPERSEDED, conclude, turn_down
from nllm_ros.commander.state import Sentence, State, situation_of
from nllm_ros.domain.chain_codes import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.safety import chain


def answer(state: State, said: Sentence, *, yes: bool) -> State:
    held = state.held
    if held is None:
        return turn_down(_forestall(state), said, "approval", Refusal(ChainCode.NOTHING_TO_CONFIRM))
    if not held.judgement.is_read_back:
        return turn_down(state, said, "approval", Refusal(ChainCode.NEEDS_AN_APPROVER))
    state, sentence = replace(state, held=None), replace(held.sentence, text=said.text, heard=said.heard)
    if not yes:
        return turn_down(state, sentence, "approval", Refusal(ChainCode.DECLINED), held.judgement.plan)
    situation = situation_of(state)
    return conclude(state, sentence, chain.judge_approved(held.judgement, situation), "approval", situation)


def pass_over(state: State) -> State:
    """Something else was said."""
    held = state.held
    if held is None or not held.judgement.is_read_back:
        return state
    return turn_down(
        replace(state, held=None), held.sentence, SUPERSEDED[0], Refusal(SUPERSEDED[1]), held.judgement.plan
    )


def _forestall(state: State) -> State:
    """An answer that comes before its read-back is published ends it, or the two would seem to belong together."""
    for early in [ruling for ruling in state.unrecorded if ruling.judgement.is_read_back]:
        others = tuple(ruling for ruling in state.unrecorded if ruling is not early)
        state = pass_over(replace(state, unrecorded=others, held=early))
    return state
