"""Lets a prohibition stand beside a request only where the request plainly keeps it: 着陸せずにホバリングして."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    COMPASS,
    FILMING,
    GOING,
    HEADED,
    LIGHT,
    RISING,
    SINKING,
    TURNING,
    Clause,
    Objection,
)
from nllm_ros.japanese.words import Kind, Word

_BY_VERB = {
    **dict.fromkeys(RISING, "up"),
    **dict.fromkeys(SINKING, "down"),
    **dict.fromkeys((*GOING, *HEADED), "travel"),
    **dict.fromkeys(TURNING, "turn"),
    **dict.fromkeys(FILMING, "film"),
    **dict.fromkeys(("hover", "wait", "stop"), "halt"),
    "takeoff": "takeoff", "land": "land", "rth": "home", "patrol": "patrol",
}  # fmt: skip
_ENTAILS = {
    "takeoff": {"up"},
    "land": {"down"},
    "home": {"land", "down", "up", "travel", "turn"},
    "patrol": {"travel", "turn"},
}


def check_prohibition(prohibition: Clause, requests: list[Clause]) -> None:
    forbidden = _forbidden(prohibition)
    vague = any(part.kind in (Kind.UNKNOWN, Kind.ZONE, Kind.VERB) or part.bound for part in prohibition.parts)
    if not forbidden or vague:
        if {"must-not", "forbid-reason"} <= prohibition.forms and prohibition.sense not in LIGHT:
            return  # 木に当たったらあかんから is why the speaker chose the request
        raise Objection(Code.RESERVATION, prohibition.text)
    for request in requests:
        breaks_it = request.sense == "unknown" or forbidden & effects(request)
        if breaks_it and not _differs(prohibition, request):
            raise Objection(Code.RESERVATION, prohibition.text)


def _forbidden(clause: Clause) -> set[str]:
    if clause.about("video", "photo") or clause.all(Kind.ACTION, *FILMING):
        return {"film"}
    if clause.about("camera"):
        return {"gimbal"}
    if clause.about("altitude") and clause.sense == "set":
        return {"up", "down"}
    if clause.about("nose", "bearing") and clause.sense in ("set", "go"):
        return {"turn"}
    if clause.sense in ("return", "bring_back") and not clause.slots:
        return {"home"}
    if clause.sense in ("go", "fly") and not clause.slots:
        return {"travel", "up", "down"} if clause.sense == "fly" or clause.last else {"travel"}
    return {_BY_VERB[clause.sense]} if clause.sense in _BY_VERB else set()


def effects(request: Clause) -> set[str]:
    if request.sense == "tell" or (request.about("path", "limit") and not request.all(Kind.ROUTE)):
        return set()
    if request.about("video", "photo"):
        return {"film", *(["travel"] if request.all(Kind.PLACE) else [])}
    if request.about("camera"):
        return {"gimbal"}
    found = {_BY_VERB.get(request.sense, "travel" if request.sense in LIGHT else "")}
    if request.about("home") or (request.sense == "return" and not request.slots):
        found.add("home")
    if request.all(Kind.PLACE) or request.all(Kind.ROUTE) or request.all(Kind.AMOUNT, "radius", "lat"):
        found |= {"travel", "turn"}
    if request.all(Kind.AMOUNT, "angle", "heading") or request.about("nose"):
        found.add("turn")
    if request.all(Kind.AMOUNT, "altitude") and request.sense not in (*RISING, *SINKING):
        found |= {"up", "down"}
    if request.sense == "alight" and not request.all(Kind.AMOUNT):
        found.add("land")
    found |= {{"zenith": "up", "nadir": "down"}.get(part.sense, part.sense) for part in request.all(Kind.DIRECTION)}
    return found.union(*(_ENTAILS.get(effect, ()) for effect in found))


def _differs(prohibition: Clause, request: Clause) -> bool:
    """北には行かないで、東に5m: the request names another direction or another place."""
    named = [part for part in prohibition.slots if part.kind is not Kind.AMOUNT]
    if not named:
        return _stops_short(prohibition, request)
    if len(named) != 1:
        return False
    others = request.all(named[0].kind)
    return bool(others) and all(_is_another(named[0], other) for other in others)


def _stops_short(prohibition: Clause, request: Clause) -> bool:
    """高度35mまで上げずに、25mまで上げて."""
    if len(prohibition.slots) != 1 or len(request.slots) != 1 or prohibition.sense not in (*RISING, *SINKING):
        return False
    barred, asked = prohibition.slots[0], request.slots[0]
    if barred.sense != "length" or _BY_VERB[prohibition.sense] != _BY_VERB.get(request.sense):
        return False
    if (barred.particle in ("made", "ni")) != (asked.sense == "altitude"):
        return False
    from_above = asked.sense == "altitude" and prohibition.sense in SINKING
    return asked.value > barred.value if from_above else asked.value < barred.value


def _is_another(one: Word, other: Word) -> bool:
    if one.kind is not Kind.DIRECTION:
        return one.sense != other.sense
    ways = {"cw": "right", "ccw": "left"}
    first, second = ways.get(one.sense, one.sense), ways.get(other.sense, other.sense)
    return (first in COMPASS) == (second in COMPASS) and first not in second
