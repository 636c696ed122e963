"""From words to the requests that they make, in the order of doing. The reader and the evidence both start here."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.amounts import settled
from nllm_ros.japanese.asides import sift
from nllm_ros.japanese.clauses import FILMING, GOING, HALTING, LIGHT, TURNING, Clause, Objection, clauses
from nllm_ros.japanese.conditions import settled_condition
from nllm_ros.japanese.corrections import corrected
from nllm_ros.japanese.idioms import plain, with_implied_parts
from nllm_ros.japanese.phrases import phrases
from nllm_ros.japanese.prohibitions import check_prohibition
from nllm_ros.japanese.sequence import in_order
from nllm_ros.japanese.vetting import MOVE_EXAMPLE, vet, vet_marks
from nllm_ros.japanese.words import Kind, Mood, Word

_GO = Word(Kind.VERB, "go", "")


def requests(words: list[Word]) -> list[Clause]:
    """Raises Objection if nothing in the text may be flown."""
    sifted = sift(clauses(phrases(words)))
    for clause in sifted.requests:
        vet_marks(clause)
    found: list[Clause] = []
    ordered = in_order([each for clause in corrected(sifted.requests) for each in plain(clause)])
    for count, clause in enumerate(ordered, 1):
        condition = clause.condition and settled_condition(clause.condition)
        clause = _with_its_referent(clause._replace(condition=condition), found[-1] if found else None)
        clause = with_implied_parts(settled(clause))
        vet(clause)
        _check_pointing(clause, found, is_last=count == len(ordered))
        if not _keeps_as_it_is(clause) or len(ordered) == 1:
            found += _staged(clause, found[-1] if found else None)
    for prohibition in sifted.prohibitions:
        check_prohibition(prohibition, found)
    if not found:
        raise Objection(Code.NO_REQUEST)
    return found


def _with_its_referent(clause: Clause, previous: Clause | None) -> Clause:
    """After 鉄塔へ行って, その周り is round the tower, and 鉄塔を撮って is a photograph from there."""
    goal = _goal(previous) if previous else ""
    for part in clause.parts:
        circles_it = part.of(Kind.TOPIC, "round_there") or (part.of(Kind.TOPIC, "there") and part.particle == "around")
        if circles_it and goal:
            clause = clause.changing(part, kind=Kind.PLACE, sense=goal, particle="around")
        elif part.of(Kind.PLACE, goal) and part.particle in ("wo", "no") and clause.sense in FILMING:
            clause = clause.without(part)
    return clause


def _check_pointing(clause: Clause, earlier: list[Clause], is_last: bool) -> None:
    """そこ needs an earlier step to point to, and 少し待って a length if a step follows it."""
    elsewhere = any(part.particle != "de" for part in clause.all(Kind.TOPIC, "there"))
    if elsewhere and not earlier and clause.sense not in HALTING:
        raise Objection(Code.ASK_PLACE, MOVE_EXAMPLE)
    if clause.sense == "wait" and clause.all(Kind.MARK, "little") and not clause.all(Kind.AMOUNT) and not is_last:
        raise Objection(Code.ASK_AMOUNT, "5秒待ってから着陸して")
    ceiling = [part for part in clause.parts if part.label_particle == "wa" and part.particle == "made"]
    if ceiling and clause.sense in LIGHT and not earlier:
        metres = f"{ceiling[0].value:g}m"
        raise Objection(Code.ASK_AGAIN, f"高度{metres}まで上昇して」か「高度の上限を{metres}にして")
    goes_back = clause.sense == "return" and not clause.parts and "come" not in clause.forms and "戻" in clause.text
    if goes_back and earlier and earlier[-1].all(Kind.AMOUNT, "distance", "angle", "altitude"):
        raise Objection(Code.ASK_PLACE, "ホームに戻って」か「後ろに8m移動して")
    if clause.sense in ("stop", "finish") and not clause.parts and any(_records(each) for each in earlier):
        raise Objection(Code.ASK_AGAIN, "録画を止めて」か「止まって")


def _records(clause: Clause) -> bool:
    return clause.sense == "record" or clause.about("video")


def _keeps_as_it_is(clause: Clause) -> bool:
    """高度を保って asks for nothing beside another request."""
    return clause.sense == "keep" and clause.says_only("altitude", "nose", "bearing")


def _staged(clause: Clause, previous: Clause | None) -> list[Clause]:
    """倉庫で写真を撮って is two requests: to get there, and the photograph."""
    if clause.sense in ("tell", "plan", "limit") or clause.condition or clause.about("limit"):
        return [clause]
    if clause.sense in FILMING and (aim := clause.all(Kind.DIRECTION, "nadir")):
        tilt = Clause((Word(Kind.TOPIC, "camera", ""), *aim), Word(Kind.VERB, "aim", ""), Mood.LINK)
        *way, shot = _staged(clause.without(*aim), previous)
        return [*way, tilt, shot]
    stays = clause.sense in (*HALTING, *FILMING, "land", "start", "finish") or clause.about("photo", "video", "camera")
    lands = clause.sense in ("land", "alight") and not clause.all(Kind.AMOUNT, "distance", "altitude")
    orbits = bool(clause.all(Kind.AMOUNT, "radius"))
    goes_on = lands or stays or clause.sense in ("rth", "return") and not clause.all(Kind.PLACE)[len(_via(clause)) :]
    goes_on |= bool(clause.all(Kind.DIRECTION)) or clause.about("home")
    there = [
        place
        for place in clause.all(Kind.PLACE)
        if (place.particle == "de" and not orbits)
        or (place.particle == "via" and goes_on)
        or (place.particle in ("ni", "made", "") and (lands or clause.sense in HALTING))
        or (place.suffix == "above" and stays and place.particle in ("", "no", "kara"))
    ]
    flies_level = orbits or clause.sense in (*TURNING, "patrol") or bool(clause.all(Kind.ROUTE))
    height = clause.all(Kind.AMOUNT, "altitude") if stays or flies_level else []
    if not there and not height:
        return [clause]
    if len(there) > 1 and any(place.particle == "de" for place in there):
        raise Objection(Code.ASK_ORDER, f"{there[0].sense}で写真を撮って、{there[1].sense}で写真を撮って")
    rest = clause.without(*there, *height)
    if lands:
        rest = rest.adding(Word(Kind.TOPIC, "here", ""))
    if previous and len(there) == 1 and previous.sense in (*GOING, *LIGHT) and _goal(previous) == there[0].sense:
        there = []
    way = tuple(part._replace(particle="ni") for part in (*there, *height))
    return [Clause(way, _GO, Mood.LINK), rest] if way else [rest]


def _via(clause: Clause) -> list[Word]:
    return [place for place in clause.all(Kind.PLACE) if place.particle == "via"]


def _goal(clause: Clause) -> str:
    places = clause.all(Kind.PLACE)
    return places[-1].sense if places and not clause.all(Kind.AMOUNT, "radius") and clause.sense != "plan" else ""
