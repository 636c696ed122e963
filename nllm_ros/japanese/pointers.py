"""Finds what そこへ means where the remark before it names one place, and nowhere else."""

from nllm_ros.japanese.clauses import ACTING, TRAVELLING, Clause
from nllm_ros.japanese.remarks import NEGATIVE, REMARKS
from nllm_ros.japanese.words import Kind, Mood, Word

_THERE = ("そこ", "そちら", "そっち", "その場所", "その地点", "その位置")
_COORDINATES = ("north_latitude", "south_latitude", "east_longitude", "west_longitude")
_ALL_THE_WAY = ("行", "いっ", "向か", "むか", "飛", "とん", "移動", "いどう", "進", "直行", "急行")
_TELLING = (*REMARKS, Mood.REASON, Mood.PLAIN)


def with_pointers_resolved(clauses: list[Clause]) -> list[Clause]:
    """次の点検箇所は鉄塔です。そちらへ向かって becomes 鉄塔へ向かって."""
    found: list[Clause] = []
    for clause in clauses:
        pointer = _pointer(clause)
        if pointer and found and (goal := _referent(found[-1])):
            remark = found.pop()
            found += [remark] if remark.verb and goal[0].particle else []
            arrival = goal[-1]._replace(particle="ni", pause=False)
            clause = clause.without(pointer).adding(*goal[:-1], arrival)
        found.append(clause)
    return found


def _pointer(clause: Clause) -> Word | None:
    goes_all_the_way = clause.sense in TRAVELLING and clause.said.startswith(_ALL_THE_WAY)
    if not goes_all_the_way or any(part.sense not in ("length", "speed") for part in clause.slots):
        return None
    pointers = [part for part in clause.all(Kind.TOPIC) if part.text.startswith(_THERE)]
    return pointers[0] if [part.particle for part in pointers] in (["ni"], ["made"]) else None


def _referent(remark: Clause) -> list[Word]:
    named = remark.slots
    is_a_place = [part.kind for part in named] == [Kind.PLACE]
    if not (is_a_place or (len(named) == 2 and all(part.label in _COORDINATES for part in named))):
        return []
    tells = remark.mood in _TELLING and remark.sense not in ACTING and not remark.forms & NEGATIVE
    if not (tells or (remark.verb is None and not named[-1].particle)):
        return []
    if named[0].particle not in ("", "ni", "ga", "de") or named[0].suffix not in ("", "above", "spot"):
        return []
    is_predicate = not named[-1].particle
    if is_predicate and (remark.sense not in ("", "be") or remark.forms & {"state-of", "past", "said-past"}):
        return []
    return named if all(_is_no_rival(part, is_predicate) for part in remark.without(*named).parts) else []


def _is_no_rival(part: Word, is_predicate: bool) -> bool:
    """Where the place is the predicate, the remark is dropped, so its subject must say only that it is the goal."""
    if part.of(Kind.MARK, "then", "first", "now", "little") or part.of(Kind.TOPIC, "destination"):
        return True
    if is_predicate:
        is_a_site = part.of(Kind.UNKNOWN, "role", "scenery") or part.of(Kind.TOPIC, "position")
        return (part.particle == "wa" and is_a_site) or (part.particle == "no" and part.of(Kind.UNKNOWN, "occasion"))
    return part.text == "気に" or (part.particle == "ga" and part.kind in (Kind.UNKNOWN, Kind.TOPIC))
