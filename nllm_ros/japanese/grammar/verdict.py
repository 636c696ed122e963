"""Chooses between a sentence's meanings. Only one that is sure, whole and without a rival is understood."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.domain.reading import Declined, Reading, Several, Understood, Unread
from nllm_ros.domain.refusal import Refusal
from nllm_ros.japanese.grammar.chart import Parse
from nllm_ros.japanese.grammar.meaning import flight_of, meaning_of
from nllm_ros.japanese.grammar.offers import offer
from nllm_ros.japanese.grammar.steps import Scene

MOST_OFFERS = 3
_NO_ORDER = Declined(Refusal(Code.NO_REQUEST))


def of_whole_readings(parses: list[Parse], scene: Scene, text: str) -> Reading:
    parses = sorted((parse for parse in parses if parse.orders), key=lambda parse: parse.cost)
    meanings = [meaning_of(parse.orders, scene) for parse in parses]
    plans = _distinct([each.plans[0] for each in meanings if each.is_sure and not each.question])
    if len(plans) == 1:
        return Understood(plans[0]) if plans[0] else _NO_ORDER
    if plans:
        return Several(plans, Refusal(_which(plans), name=offer(*plans[:MOST_OFFERS])))
    if guesses := [each.plans[0] for each in meanings if not each.question]:
        return Unread(Refusal(Code.ASK_MISHEARD, name=offer(guesses[0]) or text), guesses[0])
    if not meanings:
        return _NO_ORDER
    first = next((each for each in meanings if each.is_sure), meanings[0])
    question = Refusal(first.question or Code.ASK_AGAIN, name=offer(*first.plans))
    is_plain = first.is_sure and len(parses[0].orders) == 1 and first.question is not Code.ASK_UNIT
    return Declined(question) if is_plain else Unread(question)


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


def best_guess(parses: list[Parse], scene: Scene) -> tuple[Parse, a.Plan] | None:
    """The reading that leaves out least, with its plan. One that needs a question has none."""
    least = min((parse.cost for parse in parses), default=0)
    for parse in parses:
        if parse.cost == least:
            meaning = meaning_of(parse.orders, scene)
            return parse, () if meaning.question else meaning.plans[0]
    return None
