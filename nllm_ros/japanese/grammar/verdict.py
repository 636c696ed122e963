"""Chooses between a sentence's meanings. Only one that is sure, whole and without a rival is understood."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.conversation import Asked
from nllm_ros.domain.reading import PLEASANTRY, Declined, Reading, Several, Understood, Unread
from nllm_ros.domain.refusal import Refusal
from nllm_ros.japanese.grammar import references
from nllm_ros.japanese.grammar.answers import sketched
from nllm_ros.japanese.grammar.chart import Parse
from nllm_ros.japanese.grammar.meaning import Meaning, flight_of, meaning_of
from nllm_ros.japanese.grammar.offers import offer
from nllm_ros.japanese.grammar.order import JOBS
from nllm_ros.japanese.grammar.preferences import quotes
from nllm_ros.japanese.grammar.scene import Scene
from nllm_ros.japanese.words.endings import Mood

MOST_OFFERS = 3
_MOST_OPEN = 16
_A_MODEL_MAY_KNOW = (Code.ASK_UNIT,)


def of_whole_readings(parses: list[Parse], scene: Scene) -> Reading | None:
    """None if each is only a guess at a reference to nothing, so that leaving words out may do better."""
    parses = sorted((parse for parse in parses if parse.orders), key=lambda parse: parse.cost)
    meanings = {parse: meaning_of(parse.orders, scene) for parse in parses}
    if any("further" in parse.orders[0].marks for parse in parses):
        onward = {
            p: each for p, each in meanings.items() if not each.question and references.goes_on(each.plans[0], scene)
        }
        meanings = onward or meanings
    sure = {parse: each.plans[0] for parse, each in meanings.items() if each.is_sure and not each.question}
    plans = _distinct([*sure.values()])
    if len(plans) == 1:
        rivals = [each.plans[0] for parse, each in meanings.items() if _is_a_rival(parse, each, next(iter(sure)))]
        if len(_distinct([*plans, *rivals])) > 1:
            return _as_a_guess(Meaning(plans, is_sure=False), [*sure][:1])
        order = next(iter(sure)).orders[0]
        is_a_nudge = len(plans[0]) == 1 and (
            order.does == "again" or (order.has("tilted") and references.is_a_nudge(order))
        )
        is_a_job = any(each.does in JOBS for each in next(iter(sure)).orders)
        asked = _asked([*sure][:1], is_a_guess=False) if is_a_job else None
        return Understood(plans[0], is_a_nudge, asked) if plans[0] else PLEASANTRY
    if plans:
        return Several(
            plans, Refusal(_which(plans), name=offer(*plans[:MOST_OFFERS])), _asked([*sure], is_a_guess=False)
        )
    return _unsure(meanings) if meanings else PLEASANTRY


def _unsure(meanings: dict[Parse, Meaning]) -> Reading | None:
    """A guess, or a question. What refers to nothing is the answer only if no reading would be helped by a question."""
    first, best = min(meanings.items(), key=lambda each: _rank(each[1]))
    if best.question is Code.NOTHING_TO_REFER_TO:
        return Declined(Refusal(best.question)) if best.is_sure else None
    if not best.question:
        return _as_a_guess(best, [first])
    guess = _as_a_guess(
        best, [parse for parse, each in meanings.items() if parse.cost == first.cost and _rank(each) == _rank(best)]
    )
    is_plain = best.is_sure and len(first.orders) == 1 and best.question not in _A_MODEL_MAY_KNOW
    return Declined(guess.refusal, guess.asked) if is_plain else guess


def _rank(meaning: Meaning) -> tuple[bool, ...]:
    return meaning.question is not None, meaning.question is Code.NOTHING_TO_REFER_TO, not meaning.is_sure


def _asked(parses: list[Parse], *, is_a_guess: bool) -> Asked:
    return Asked(tuple(dict.fromkeys(sketched(parse.orders) for parse in parses))[:_MOST_OPEN], is_a_guess)


def _is_a_rival(parse: Parse, meaning: Meaning, sure: Parse) -> bool:
    """A reading that is in doubt only for where its orders stand may still be the one that was meant."""
    may_be_an_order = len(parse.orders) > 1 and any("or_an_order" in order.marks for order in sure.orders)
    if may_be_an_order or (
        quotes(parse) and quotes(parse) != quotes(sure)
    ):  # however it is worded, an order is not to vanish into a note
        return True
    is_a_guess = any(order.mood is Mood.HINT or order.marks & {"guess", "corrects"} for order in parse.orders)
    return not (meaning.question or is_a_guess or any(map(references.says_once_more, parse.orders)))


def _distinct(plans: list[a.Plan]) -> tuple[a.Plan, ...]:
    if len(plans) == 1:
        return (plans[0],)
    by_flight: dict[tuple[object, ...], a.Plan] = {}
    for plan in sorted(plans, key=len):
        by_flight.setdefault(flight_of(plan), plan)
    return tuple(by_flight.values())


def _which(plans: tuple[a.Plan, ...]) -> Code:
    differing = {type(step) for plan in plans for step in plan if any(step not in other for other in plans)}
    if differing in ({a.Ascend}, {a.Descend}):
        return Code.ASK_ALTITUDE_OR_DISTANCE
    return Code.ASK_DIRECTION if differing == {a.Descend, a.Move} else Code.ASK_WHICH


def of_partial_readings(parses: list[Parse], scene: Scene) -> tuple[Parse, Unread] | None:
    """The reading that leaves out least, with its plan or its question."""
    parses = [parse for parse in parses if _refers_to_something(parse, scene)]
    best = min(parses, key=lambda parse: parse.cost, default=None)
    if best is None or not best.orders:
        return None
    meaning = meaning_of(best.orders, scene)
    return best, _as_a_guess(meaning._replace(is_sure=False), [best])


def _refers_to_something(parse: Parse, scene: Scene) -> bool:
    refers = any(map(references.references_in, parse.orders))
    return not refers or meaning_of(parse.orders, scene).question is not Code.NOTHING_TO_REFER_TO


def _as_a_guess(meaning: Meaning, parses: list[Parse]) -> Unread:
    refusal = Refusal(meaning.question or Code.ASK_MISHEARD, name=offer(*meaning.plans))
    asked = _asked(parses, is_a_guess=not (meaning.question and meaning.is_sure))
    leans = any(references.references_in(order) or references.is_a_nudge(order) for order in parses[0].orders)
    return Unread(refusal, () if meaning.question else meaning.plans[0], (), asked, leans)
