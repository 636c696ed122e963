"""Splits off the flight that a request takes for granted: to a place, or to a height."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    FILMING,
    GOING,
    HALTING,
    LIGHT,
    TURNING,
    Clause,
    Objection,
)
from nllm_ros.japanese.motions import visiting_order
from nllm_ros.japanese.words import Kind, Mood, Word

_GO = Word(Kind.VERB, "go", "")


def staged(clause: Clause, previous: Clause | None) -> list[Clause]:
    """倉庫で写真を撮って is two requests: to get there, and the photograph."""
    if clause.sense in ("tell", "plan", "limit") or clause.condition or clause.about("limit"):
        return [clause]
    if clause.sense in FILMING and (aim := clause.all(Kind.DIRECTION, "nadir")):
        tilt = Clause((Word(Kind.TOPIC, "camera", ""), *aim), Word(Kind.VERB, "aim", ""), Mood.LINK)
        *approach, shot = staged(clause.without(*aim), previous)
        return [*approach, tilt, shot]
    stays = clause.sense in (*HALTING, *FILMING, "land", "start", "finish") or clause.about("photo", "video", "camera")
    lands = clause.sense in ("land", "alight") and not clause.all(Kind.AMOUNT, "distance", "altitude")
    orbits = bool(clause.all(Kind.AMOUNT, "radius"))
    goes_home = clause.sense in ("rth", "return") and all(place.particle == "via" for place in clause.all(Kind.PLACE))
    goes_on = lands or stays or goes_home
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
        there = there if previous.about("nose") else []
    way = tuple(part._replace(particle="ni") for part in (*there, *height))
    return [Clause(way, _GO, Mood.LINK), rest] if way else [rest]


def _goal(clause: Clause) -> str:
    places = visiting_order(clause.all(Kind.PLACE))
    stays = clause.all(Kind.AMOUNT, "radius") or clause.sense == "plan"
    return places[-1].sense if places and not stays else ""


def with_its_referent(clause: Clause, previous: Clause | None) -> Clause:
    """After 鉄塔へ行って, その周り is round the tower, and 鉄塔を撮って is a photograph from there."""
    goal = _goal(previous) if previous else ""
    for part in clause.parts:
        circles_it = part.of(Kind.TOPIC, "round_there") or (part.of(Kind.TOPIC, "there") and part.particle == "around")
        if circles_it and goal:
            clause = clause.changing(part, kind=Kind.PLACE, sense=goal, particle="around")
        elif part.of(Kind.PLACE, goal) and part.particle in ("wo", "no") and clause.sense in FILMING:
            clause = clause.without(part)
    return clause
