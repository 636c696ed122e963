"""From words to the requests that they make, in the order of doing. The reader and the evidence both start here."""

import re

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.amounts import settled
from nllm_ros.japanese.asides import sift
from nllm_ros.japanese.clauses import (
    FILMING,
    HALTING,
    HOME_OR_BACK,
    LIGHT,
    MOVE_EXAMPLE,
    ORDER_EXAMPLE,
    RECORDING_OR_VEHICLE,
    TRAVELLING,
    VERTICAL,
    Clause,
    Objection,
    clauses,
)
from nllm_ros.japanese.conditions import settled_condition
from nllm_ros.japanese.corrections import corrected
from nllm_ros.japanese.descriptions import without_descriptions
from nllm_ros.japanese.doubts import check_wording
from nllm_ros.japanese.idioms import plain, with_implied_parts
from nllm_ros.japanese.phrases import phrases
from nllm_ros.japanese.prohibitions import check_prohibition
from nllm_ros.japanese.questions import route_question
from nllm_ros.japanese.reach import check_reach
from nllm_ros.japanese.sequence import in_order
from nllm_ros.japanese.staging import staged, with_its_referent
from nllm_ros.japanese.vetting import vet, vet_marks
from nllm_ros.japanese.words import Kind, Word

_NUMBERED = re.compile(r"[1-9]\.")
_MOST_PHRASES = 100
"""Each phrase of a request is weighed against the others, so a bound keeps the time linear."""


def requests(words: list[Word]) -> list[Clause]:
    """Raises Objection if nothing in the text may be flown."""
    _check_numbering(words)
    said = phrases(words)
    try:
        return _requests(said)
    except Objection:
        if route := route_question(said):
            return [route]
        raise


def _check_numbering(words: list[Word]) -> None:
    """In a numbered list, 2.5m下降 may be the second item and 5 m."""
    items = {int(word.text[0]) for word in words if word.kind is Kind.MARK and _NUMBERED.match(word.text)}
    for word in words if items else ():
        number = int(word.text[0]) if word.kind is Kind.AMOUNT and _NUMBERED.match(word.text) else -9
        if number not in items and items & {number - 1, number + 1}:
            raise Objection(Code.ASK_AMOUNT, ORDER_EXAMPLE)


def _requests(said: list[Word]) -> list[Clause]:
    sifted = sift(clauses(said))
    if any(len(clause.parts) > _MOST_PHRASES for clause in sifted.requests):
        raise Objection(Code.ASK_AGAIN, MOVE_EXAMPLE)
    asked = [without_descriptions(clause) for clause in sifted.requests]
    for clause in asked:
        vet_marks(clause)
    found: list[Clause] = []
    asked = corrected(asked)
    check_wording(asked)
    ordered = in_order([each for clause in asked for each in plain(clause)])
    check_reach(ordered)
    for count, clause in enumerate(ordered, 1):
        condition = clause.condition and settled_condition(clause.condition)
        clause = with_its_referent(clause._replace(condition=condition), found[-1] if found else None)
        clause = with_implied_parts(settled(_with_what_it_stops(clause, found)))
        vet(clause)
        _check_pointing(clause, found, is_last=count == len(ordered))
        if not _keeps_as_it_is(clause) or len(ordered) == 1:
            found += staged(clause, found[-1] if found else None)
    for prohibition in sifted.prohibitions:
        check_prohibition(prohibition, found)
    if not found:
        raise Objection(Code.NO_REQUEST)
    return found


def _check_pointing(clause: Clause, earlier: list[Clause], is_last: bool) -> None:
    """そこ needs an earlier step to point to, and 少し待って a length if a step follows it."""
    elsewhere = any(not part.text.startswith("そこで") for part in clause.all(Kind.TOPIC, "there"))
    elsewhere &= clause.sense not in FILMING
    if elsewhere and not earlier and clause.sense not in HALTING:
        raise Objection(Code.ASK_PLACE, MOVE_EXAMPLE)
    if clause.sense == "wait" and clause.all(Kind.MARK, "little") and not clause.all(Kind.AMOUNT) and not is_last:
        raise Objection(Code.ASK_AMOUNT, "5秒待ってから着陸して")
    stops_at = [part for part in clause.all(Kind.AMOUNT, "altitude") if not part.label and part.particle == "de"]
    after_a_climb = bool(earlier) and earlier[-1].sense in (*VERTICAL, "takeoff")
    is_alone = len(clause.slots) == 1 and clause.sense in ("hover", "stop") and not earlier
    on_the_way = any(part.suffix == "spot" for part in stops_at) and bool(earlier) and not after_a_climb
    short_of_it = any(place.particle in ("made", "kara") and not place.suffix for place in clause.all(Kind.PLACE))
    if stops_at and clause.sense in HALTING and (is_alone or on_the_way or short_of_it):
        raise Objection(Code.ASK_DIRECTION, f"高度{stops_at[0].value:g}mで止まって")  # or after so far
    only_passes = bool(clause.slots) and all(part.particle == "via" for part in clause.slots)
    if clause.verb is None and len(clause.slots) > 1 and [part.particle for part in clause.slots[-2:]] == ["", "via"]:
        raise Objection(Code.ASK_PLACE, f"{clause.slots[0].sense}へ行って")
    if only_passes and clause.sense in TRAVELLING and not clause.about("home"):
        raise Objection(Code.ASK_PLACE, f"{clause.slots[0].sense}へ行って")
    ceiling = [part for part in clause.parts if part.label_particle == "wa" and part.particle == "made"]
    if ceiling and clause.sense in LIGHT and not earlier:
        metres = f"{ceiling[0].value:g}m"
        raise Objection(Code.ASK_AGAIN, f"高度{metres}まで上昇して」か「高度の上限を{metres}にして")
    goes_back = clause.sense == "return" and not clause.parts and "come" not in clause.forms and "戻" in clause.text
    if goes_back and earlier and earlier[-1].all(Kind.AMOUNT, "distance", "angle", "altitude"):
        raise Objection(Code.ASK_PLACE, HOME_OR_BACK)
    if clause.sense in ("stop", "finish") and not clause.parts and any(_records(each) for each in earlier):
        raise Objection(Code.ASK_AGAIN, RECORDING_OR_VEHICLE)


def _with_what_it_stops(clause: Clause, earlier: list[Clause]) -> Clause:
    """In 録画を開始して、10秒たったら止めて, nothing else is under way."""
    if clause.sense not in ("stop", "finish") or clause.parts or len(earlier) < 2:
        return clause
    start, wait = earlier[-2:]
    has_begun = _records(start) and start.sense in ("record", "start") and not start.slots
    is_timed = wait.sense == "wait" and [part.sense for part in wait.slots] == ["duration"]
    return clause.adding(Word(Kind.TOPIC, "video", "")) if has_begun and is_timed else clause


def _records(clause: Clause) -> bool:
    return clause.sense == "record" or clause.about("video")


def _keeps_as_it_is(clause: Clause) -> bool:
    """高度を保って asks for nothing beside another request."""
    return clause.sense == "keep" and clause.says_only("altitude", "nose", "bearing")
