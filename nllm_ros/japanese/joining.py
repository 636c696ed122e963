"""Joins the clauses that make one request, and fills in what a request leaves to the one before it."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    FLYING,
    GOING,
    HALTING,
    HEADED,
    LIGHT,
    SINKING,
    TRAVELLING,
    TURNING,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.pieces import is_whole, role, roles
from nllm_ros.japanese.words import Kind, Mood, Word

_SAID_ONCE = ("takeoff", "land", "rth", "return")


def joined(clauses: list[Clause]) -> list[Clause]:
    found: list[Clause] = []
    for index, clause in enumerate(clauses):
        previous = found[-1] if found else None
        following = clauses[index + 1] if index + 1 < len(clauses) else None
        if delays := [part for part in clause.all(Kind.AMOUNT, "duration") if part.suffix == "after"]:
            found.append(_wait(delays[0], previous))
            clause, previous = clause.without(delays[0]), found[-1]
        if clause.sense in LIGHT and all(part.of(Kind.MARK, "now", "also", "little") for part in clause.parts):
            continue
        if previous and previous.sense == clause.sense == "tell" and clause.says_only():
            continue
        if clause.mood is Mood.LINK and clause.sense == "elapse":
            clause = clause._replace(mood=Mood.THEN)  # 3秒おいて
        if clause.mood in (Mood.WHEN, Mood.THEN) and (settled := _milestone(clause, previous)) is not None:
            found += settled
        elif previous and (merged := _merged(previous, clause, following)):
            found[-1] = merged
        else:
            found.append(_continued(previous, clause) if previous else clause)
    if not found:
        raise Objection(Code.NO_REQUEST)
    return found


def _wait(duration: Word, previous: Clause | None) -> Clause:
    """10秒後に is a wait between two steps. Before the first it is a plan for later."""
    if previous is None:
        raise Objection(Code.FOR_LATER, duration.text)
    return Clause((duration._replace(suffix="", particle=""),), Word(Kind.VERB, "wait", ""), Mood.LINK)


def _milestone(clause: Clause, previous: Clause | None) -> list[Clause] | None:
    """What 着いたら, 終わったら and 10秒たったら add to the plan. None if the clause is none of those."""
    said = [
        part
        for part in clause.parts
        if part.kind is not Kind.MARK and part.text not in ("それが", "そこに", "そこまで")
    ]
    if clause.sense in ("elapse", "do") and [part.sense for part in said] == ["duration"]:
        return [_wait(said[0], previous)]
    if clause.all(Kind.MARK, "suppose", "later"):
        return None
    reaches = clause.sense in ("arrive", "become")
    if previous is not None and previous.condition is None:
        known = {(part.sense, part.value) for part in previous.parts} | {(previous.sense, 0)}
        echoes = all((part.sense, part.value) in known and not part.bound for part in said)
        repeats = clause.mood is Mood.WHEN and clause.sense in (previous.sense, *(GOING if said else ()))
        if echoes and (reaches or repeats or clause.sense == "finish"):
            return []
    if reaches and clause.all(Kind.PLACE):
        return [clause.meaning("go")]
    return None


def _merged(first: Clause, second: Clause, following: Clause | None) -> Clause | None:
    """The two clauses as one, if they are one request."""
    if first.mood in (Mood.IF, Mood.WHEN, Mood.BEFORE):
        return None
    if second.sense == "land" and first.sense in SINKING and first.says_only("altitude", "here") and not first.last:
        return second  # 降りて着陸して
    if _echoes(first, second):
        return second
    if first.verb is None and first.slots and _restates(first, second):
        return second
    clash = roles(first.parts) & roles(second.parts)
    both = second._replace(parts=(*first.parts, *second.parts))
    going_home = first.sense == "rth" or (first.sense in (*GOING, *LIGHT) and first.about("home"))
    going_home |= first.sense == "return" and not first.slots
    if going_home and second.sense in ("land", "alight") and not second.slots:
        both = both.without(*second.all(Kind.TOPIC, "ground", "here", "there"))
        return both._replace(verb=first.verb).adding(Word(Kind.TOPIC, "return_and_land", ""))
    if clash or second.all(Kind.MARK, "then", "also"):
        return None
    if first.sense in ("shoot", "take") and second.sense == "shoot" and not second.said and not second.about("photo"):
        return both._replace(verb=first.verb)  # 撮影、1枚
    if _says_which_way(first, second):
        return both.meaning("go") if second.sense == "forward" and first.all(Kind.PLACE) else both
    if second.sense in (*TRAVELLING, "patrol") and second.says_only("there") and first.slots:
        if first.sense in (*LIGHT, "set"):
            return both._replace(parts=first.parts)  # 目標、倉庫。移動開始
        if first.mood is Mood.BARE and first.sense in FLYING and not first.last:
            return both._replace(verb=first.verb)
    if first.sense in (*LIGHT, "set", "keep") and _is_fragment(first):
        return both
    if second.sense in LIGHT and first.verb and _completes(first, second):
        if first.sense in VERTICAL:  # 上昇、高度35m names the goal
            goals = [part for part in second.parts if part.label == "altitude" and not part.particle]
            both = both.changing(goals[0], particle="made") if goals else both
        return both._replace(verb=first.verb, mood=first.mood if following else Mood.REQUEST)
    return None


def _says_which_way(first: Clause, second: Clause) -> bool:
    """北に向かって10m進んで, and 飛んで戻って."""
    if (
        second.sense not in (*GOING, *HEADED, *VERTICAL, "rth")
        or first.mood not in (Mood.LINK, Mood.BARE)
        or first.last
    ):
        return False
    if first.sense == "fly":
        return not first.slots
    heads = first.sense == "head" and bool(first.slots or first.about("home"))
    aims = first.sense == "aim" and not first.about("nose", "camera", "vehicle", "bearing")
    goes_there = second.sense in (*GOING, *HEADED) or not first.all(Kind.PLACE)
    return (heads or aims) and goes_there and "extent" not in roles(first.parts)


def _echoes(first: Clause, second: Clause) -> bool:
    """止まって、止まって is one request. Whether 5m上昇、5m上昇 is one or two, only the speaker knows."""
    halts = first.sense in HALTING and second.sense in HALTING and not second.all(Kind.PLACE)
    if not halts and first.sense != second.sense:
        return False
    if first.says_only("here", "there") and not first.all(Kind.MARK, "little"):
        return halts or first.sense in _SAID_ONCE
    alike = [(part.sense, part.value) for part in first.parts] == [(part.sense, part.value) for part in second.parts]
    if alike and "extent" in roles(first.parts) and first.mood is second.mood and not first.all(Kind.MARK):
        raise Objection(Code.ASK_ORDER, f"{first.text}」か「{first.text}、さらに{first.text}")
    return False


def _restates(first: Clause, second: Clause) -> bool:
    """C地点でした、C地点へ."""
    names = [(part.kind, part.sense) for part in first.parts if part.kind is not Kind.MARK]
    return len(names) == 1 and [(place.kind, place.sense) for place in second.all(Kind.PLACE)] == names


def _is_fragment(clause: Clause) -> bool:
    """Phrases that need a request to belong to: 秒速2mで, A地点経由で."""
    if is_whole(clause.parts) or clause.about("limit", "photo", "video", "camera"):
        return False
    if clause.verb:
        return roles(clause.parts) == {"speed"}
    places = [part for part in clause.parts if role(part) == "place"]
    if any(part.particle in ("in_order", "") for part in places):
        return False
    return bool(places) or all(part.label != "altitude" or part.particle == "de" for part in clause.parts)


def _completes(request: Clause, afterthought: Clause) -> bool:
    """上昇して、10m. 着陸して、倉庫に."""
    if _is_fragment(afterthought._replace(verb=None)):
        return True
    if request.sense == "circle" and roles(afterthought.parts) <= {"extent", "direction", "radius"}:
        return True
    lacks_a_goal = not roles(request.parts) & {"extent", "place", "altitude"}
    if request.sense in ("land", "tell", "plan"):
        takes_one = request.sense == "land" or request.about("path")
        return takes_one and lacks_a_goal and bool(afterthought.all(Kind.PLACE))
    return (
        lacks_a_goal
        and request.sense in (*GOING, *HEADED, *VERTICAL, *TURNING)
        and not request.about("camera")
        and not (request.sense in ("face", "aim") and request.slots)
    )


def _continued(previous: Clause, clause: Clause) -> Clause:
    """さらに5m goes on as before, and 10m進んで after a turn goes ahead."""
    if roles(clause.parts) - {"speed"} != {"extent"}:
        return clause
    if clause.sense in ("advance", "go", "fly") and (previous.sense in TURNING or previous.all(Kind.AMOUNT, "angle")):
        return clause if previous.about("camera") else clause.adding(Word(Kind.DIRECTION, "forward", ""))
    alike = {part.sense for part in previous.parts if role(part) == "extent"} & {part.sense for part in clause.parts}
    if alike and clause.all(Kind.MARK, "also", "onward") and clause.sense in (*LIGHT, *TRAVELLING, previous.sense):
        carried = [part for part in previous.parts if role(part) == "direction" or part.of(Kind.TOPIC, "camera")]
        return clause.meaning(previous.sense).adding(*(part._replace(text="") for part in carried))
    return clause
