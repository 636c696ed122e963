"""What describes a noun asks for nothing: さっき撮ったB地点, ひびが入っている部分, 高さ45mの鉄塔."""

from itertools import pairwise

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import MOVE_EXAMPLE, Clause, Objection
from nllm_ros.japanese.phrases import NOUNS
from nllm_ros.japanese.words import Kind, Mood, Word

_PUTTING = ("置い", "設置", "植え", "立て", "埋め")
_STATES = ("unknown", "pass", "adjective", "be", "dwindle")


def without_descriptions(clause: Clause) -> Clause:
    for amount, noun in pairwise(clause.parts):
        is_a_thing = noun.of(Kind.UNKNOWN, *NOUNS) or (noun.kind is Kind.PLACE and noun.suffix != "above")
        if amount.kind is Kind.AMOUNT and amount.particle == "no" and is_a_thing and _measures_it(amount, noun):
            raise Objection(Code.ASK_AGAIN, f"{noun.sense}へ行って" if noun.kind is Kind.PLACE else MOVE_EXAMPLE)
    end = next((index for index, part in enumerate(clause.parts[:-1]) if part.mood is Mood.OPEN), None)
    if end is None:
        return clause
    *before, verb, noun = clause.parts[: end + 2]
    was_put_there = [(part.kind, part.particle) for part in before] == [(Kind.UNKNOWN, "wo")] and verb.text.startswith(
        _PUTTING
    )
    if noun.kind in (Kind.PLACE, Kind.ROUTE) and (was_put_there or all(map(_is_history, before))):
        return clause.without(*before, verb) if verb.sense not in ("say", "be") and before else clause
    is_in_view = noun.of(Kind.UNKNOWN, "scenery") and noun.particle in ("wo", "no")
    is_its_own = all(part.of(Kind.UNKNOWN, "scenery") and part.particle in ("ga", "no") for part in before)
    films = clause.sense in ("shoot", "record") or clause.about("photo", "video")
    return clause.without(*before, verb) if films and is_in_view and is_its_own and verb.sense in _STATES else clause


def _measures_it(amount: Word, noun: Word) -> bool:
    """2か所の地点 counts, and 半径20mの鉄塔周り is an orbit's."""
    return amount.sense in ("length", "speed", "angle") and (noun.particle != "around" or amount.label != "radius")


def _is_history(word: Word) -> bool:
    """Whether a phrase can belong only to the description, and not to the request round it."""
    is_its_object = word.of(Kind.TOPIC, "photo", "video") and word.particle == "wo"
    is_its_subject = word.of(Kind.UNKNOWN, "scenery", "trouble") and word.particle in ("ga", "no")
    return not word.pause and (is_its_object or is_its_subject or word.of(Kind.MARK, "past", "still"))
