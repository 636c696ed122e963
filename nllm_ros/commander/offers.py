"""Judges a sentence before a decision offers it, since the operator may well send it back word for word."""

from itertools import islice

from nllm_ros.commander.state import State, recall
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.conversation import Asked, Context
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.judgement import Judgement
from nllm_ros.domain.reading import Reading, Understood, Unread
from nllm_ros.domain.render import render
from nllm_ros.domain.result import Err
from nllm_ros.japanese.facts.fidelity import alters_an_amount, as_a_whole_order
from nllm_ros.japanese.speak.answers import TAKE_THE_ROUTE, candidates
from nllm_ros.safety import chain
from nllm_ros.safety.sanitizer import sanitise
from nllm_ros.safety.situation import Situation

MOST_ANSWERS = 6
_MOST_TRIED = 12
_PASSING = (ChainCode.BUSY, ChainCode.DUPLICATE)
"""These may no longer hold when the operator answers."""


def vet(state: State, situation: Situation, said: str, offer: str) -> str | None:
    """The sentence to offer, unless it alters an amount that was said, or would be refused from where the vehicle is."""
    clean = sanitise(as_a_whole_order(offer, said))
    if state.vehicle is None or isinstance(clean, Err) or alters_an_amount(text := clean.value, said):
        return None
    reading = state.language.read(text, situation.vehicle.start, recall(state))
    if not isinstance(reading, Understood):
        return None
    return None if _judged(state, situation, reading, text).verdict == "refused" else text


def answers(state: State, situation: Situation) -> tuple[str, ...]:
    """What would answer the open question, or take the route on offer. Failing that, the question's own examples."""
    opened = state.memory.open
    if state.vehicle is None or not (opened.question if opened else state.memory.route):
        return ()
    context = recall(state)
    if context.asked and context.question:
        short = dict.fromkeys(candidates(context.question, context.asked, state.config.site))
        lists = [[*short], context.question.name.split("」か「")]
    else:
        lists = [[TAKE_THE_ROUTE]]
    for texts in lists:
        taken = (text for text in texts[:_MOST_TRIED] if _leads_on(state, situation, context, text))
        if found := tuple(islice(taken, MOST_ANSWERS)):
            return found
    return ()


def _leads_on(state: State, situation: Situation, context: Context, text: str) -> bool:
    """Whether it gives a plan that the chain allows, or leaves the same order with less to ask."""
    clean = sanitise(text)
    if isinstance(clean, Err):
        return False
    reading = state.language.read(clean.value, situation.vehicle.start, context)
    if isinstance(reading, Understood) or (isinstance(reading, Unread) and reading.draft and reading.leans_on_context):
        judgement = _judged(state, situation, reading, clean.value)
        return judgement.verdict != "refused" or judgement.reasons[0].code in _PASSING
    return _is_nearer(reading, context.asked)


def _judged(state: State, situation: Situation, reading: Understood | Unread, text: str) -> Judgement:
    plan = reading.plan if isinstance(reading, Understood) else reading.draft
    return chain.judge(render(plan), reading, Facts(text), state.known, situation)


def _is_nearer(reading: Reading, was: Asked | None) -> bool:
    now = None if isinstance(reading, Understood) else reading.asked
    if now is None or was is None:
        return False
    return any(0 < gaps < before for kinds, gaps in _shapes(now) for same, before in _shapes(was) if kinds == same)


def _shapes(asked: Asked) -> list[tuple[list[str], int]]:
    """For each reading, its kinds of order and how many gaps they have."""
    return [([order.does for order in each], sum(len(order.missing) for order in each)) for each in asked.readings]
