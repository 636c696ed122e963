"""Chooses between a sentence's meanings. Only one that is sure, whole and without a rival is understood."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.reading import Declined, Reading, Several, Understood, Unread
from nllm_ros.domain.refusal import Refusal
from nllm_ros.japanese.grammar.chart import Parse
from nllm_ros.japanese.grammar.meaning import Meaning, flight_of, meaning_of
from nllm_ros.japanese.grammar.offers import offer
from nllm_ros.japanese.grammar.steps import Scene
from nllm_ros.japanese.words.endings import Mood

MOST_OFFERS = 3
_NO_ORDER = Declined(Refusal(Code.NO_REQUEST))


def of_whole_readings(parses: list[Parse], scene: Scene) -> Reading:
    parses = sorted((parse for parse in parses if parse.orders), key=lambda parse: parse.cost)
    meanings = [meaning_of(parse.orders, scene) for parse in parses]
    plans = _distinct([each.plans[0] for each in meanings if each.is_sure and not each.question])
    if len(plans) == 1:
        rivals = [each.plans[0] for parse, each in zip(parses, meanings, strict=True) if _is_a_rival(parse, each)]
        if len(_distinct([*plans, *rivals])) > 1:
            return _as_a_guess(Meaning(plans, is_sure=False))
        return Understood(plans[0]) if plans[0] else _NO_ORDER
    if plans:
        return Several(plans, Refusal(_which(plans), name=offer(*plans[:MOST_OFFERS])))
    if not meanings:
        return _NO_ORDER
    best = min(meanings, key=lambda each: (each.question is not None, not each.is_sure))
    guess = _as_a_guess(best)
    is_plain = best.is_sure and len(parses[0].orders) == 1 and best.question is not Code.ASK_UNIT
    return Declined(guess.refusal) if is_plain else guess


def _is_a_rival(parse: Parse, meaning: Meaning) -> bool:
    """A reading that is in doubt only for where its orders stand may still be the one that was meant."""
    is_a_guess = any(order.mood is Mood.HINT or order.marks & {"guess", "corrects"} for order in parse.orders)
    return not (meaning.question or is_a_guess)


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
    best = min(parses, key=lambda parse: parse.cost, default=None)
    if best is None or not best.orders:
        return None
    return best, _as_a_guess(meaning_of(best.orders, scene))


def _as_a_guess(meaning: Meaning) -> Unread:
    refusal = Refusal(meaning.question or Code.ASK_MISHEARD, name=offer(*meaning.plans))
    return Unread(refusal, () if meaning.question else meaning.plans[0])
