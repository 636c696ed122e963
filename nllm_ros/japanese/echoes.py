"""Tells a request that is said twice from one that is to be done twice."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    COMPASS,
    GOING,
    HALTING,
    HEADED,
    LIGHT,
    TRAVELLING,
    TURNING,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.pieces import roles
from nllm_ros.japanese.words import Kind, Mood

_WAYS = {
    "raise": "up",
    "zenith": "up",
    "lower": "down",
    "alight": "down",
    "nadir": "down",
    "cw": "right",
    "ccw": "left",
}
_SAID_ONCE = ("takeoff", "land", "rth", "return")


def echoes(first: Clause, second: Clause) -> bool:
    """止まって、止まって is one request. Whether 5m上昇、上に5m is one or two, only the speaker knows."""
    halts = first.sense in HALTING and second.sense in HALTING and not second.all(Kind.PLACE)
    is_bare = first.says_only("here", "there") and (not first.all(Kind.MARK, "little") or (halts and first.pause))
    if is_bare and (halts or (first.sense == second.sense and first.sense in _SAID_ONCE)):
        return True
    if goes_home(first) and goes_home(second) and not (first.slots or second.slots):
        return not first.about("return_and_land")
    in_turn = first.mood is Mood.THEN or second.all(Kind.MARK, "also", "then")
    if not in_turn and _gist(first) and _gist(first) == _gist(second):
        if second.about("photo") and second.verb is None and not first.about("photo"):
            return True  # 撮っておいて、写真で
        raise Objection(Code.ASK_ORDER, f"{first.text}」か「{first.text}、さらに{first.text}")
    return False


def _gist(clause: Clause) -> set[tuple[str, float]]:
    """What a step that adds up when repeated does, however it is worded. Empty for any other step."""
    if clause.says_only("photo") and (clause.sense == "shoot" or (clause.about("photo") and clause.sense in LIGHT)):
        return {("photo", 0)}
    if "extent" not in roles(clause.parts) or any(part.particle == "made" for part in clause.parts):
        return set()
    said = {(_WAYS.get(part.sense, part.sense), part.value) for part in clause.slots}
    said |= {(part.sense, 0) for part in clause.all(Kind.TOPIC, "camera")}
    return said | ({(_WAYS.get(clause.sense, clause.sense), 0)} if clause.sense in (*VERTICAL, *HEADED) else set())


def goes_home(clause: Clause) -> bool:
    by_name = clause.sense in (*GOING, *LIGHT) and clause.about("home")
    return by_name or clause.sense == "rth" or (clause.sense == "return" and not clause.slots)


def makes_exact(first: Clause, second: Clause) -> bool:
    """ちょっと上げて、2m上げて."""
    ways = [{part.sense for part in each.all(Kind.DIRECTION)} for each in (first, second)]
    lacks_it = first.without(*first.all(Kind.DIRECTION)).says_only("altitude") and first.mood is not Mood.THEN
    moves = first.sense == second.sense and first.sense in (*VERTICAL, *HEADED, *TRAVELLING, "turn", "round")
    moves &= "backward" not in ways[0] or first.said[:2] == second.said[:2]  # 後ろに下がって、2m下降して
    measured = bool(second.all(Kind.AMOUNT)) or second.says_only("altitude")
    return (
        moves
        and lacks_it
        and measured
        and ways[1] in (ways[0], set())
        and (first.sense not in TURNING or not ways[0] & set(COMPASS))
    )


def restates(first: Clause, second: Clause) -> bool:
    """C地点でした、C地点へ."""
    names = [(part.kind, part.sense) for part in first.parts if part.kind is not Kind.MARK]
    return len(names) == 1 and [(place.kind, place.sense) for place in second.all(Kind.PLACE)] == names
