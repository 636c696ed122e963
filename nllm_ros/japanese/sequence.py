"""Puts requests in the order of doing: joins what belongs together, ties conditions to their actions, and reorders."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    ACTING,
    FLYING,
    GOING,
    HALTING,
    HEADED,
    LIGHT,
    SINKING,
    TURNING,
    VERTICAL,
    Clause,
    Objection,
)  # fmt: skip
from nllm_ros.japanese.pieces import is_whole, role, roles
from nllm_ros.japanese.words import Kind, Mood, Word

_ORDER_EXAMPLE = "3m上昇してから写真を撮って"
RULE_EXAMPLE = "バッテリーが40%以下になったら帰還して"
_COMPARING = ("become", "fall_below", "exceed", "dwindle", "be")
_ENDS_THE_FLIGHT = ("land", "rth", "return")
_SAID_ONCE = ("takeoff", *_ENDS_THE_FLIGHT)


def in_order(clauses: list[Clause]) -> list[Clause]:
    return _reordered(_with_rules(_joined(clauses)))


def _joined(clauses: list[Clause]) -> list[Clause]:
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
    if second.sense in (*GOING, *HEADED, *VERTICAL, "rth") and first.mood in (Mood.LINK, Mood.BARE) and not first.last:
        # 北に向かって10m進んで, 飛んで戻って
        aims = (first.sense == "head" and bool(first.slots or first.about("home"))) or (
            first.sense == "aim" and not first.about("nose", "camera", "vehicle", "bearing")
        )
        if (
            aims
            and "extent" not in roles(first.parts)
            and (second.sense in GOING or not first.all(Kind.PLACE) or second.sense in HEADED)
        ) or (first.sense == "fly" and not first.slots):
            return both.meaning("go") if second.sense == "forward" and first.all(Kind.PLACE) else both
    if second.sense in (*GOING[:4], "patrol") and second.says_only("there") and first.slots:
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
    if alike and clause.all(Kind.MARK, "also", "onward") and clause.sense in (*LIGHT, *GOING[:4], previous.sense):
        carried = [part for part in previous.parts if role(part) == "direction" or part.of(Kind.TOPIC, "camera")]
        return clause.meaning(previous.sense).adding(*(part._replace(text="") for part in carried))
    return clause


def _with_rules(clauses: list[Clause]) -> list[Clause]:
    """たら after a step of ours is only "and then". After a reading it makes a standing rule. No other is judged."""
    found: list[Clause] = []
    condition: Clause | None = None
    for clause in (each for whole in clauses for each in _with_threshold_apart(whole)):
        if condition is not None:
            found.append(clause._replace(condition=condition))
            condition = None
        elif _is_condition(clause):
            condition = clause
        else:
            rule = found[-1] if found and found[-1].condition and not found[-1].last else None
            if rule and not _is_outside(rule, clause):
                raise Objection(Code.ASK_RULE, RULE_EXAMPLE)
            found.append(clause)
    if condition is not None:
        if len(found) != 1 or found[0].condition:
            raise Objection(Code.NO_SUCH_CONDITION, condition.text)
        return [found[0]._replace(condition=condition)]
    return found


def _with_threshold_apart(clause: Clause) -> list[Clause]:
    """バッテリー30%未満で帰還して holds its own condition."""
    for index, part in enumerate(clause.parts):
        if part.kind is Kind.AMOUNT and part.particle == "de" and clause.sense in (*HALTING, *_ENDS_THE_FLIGHT):
            if part.of(Kind.AMOUNT, "percent") and not part.bound:
                raise Objection(Code.ASK_RULE, RULE_EXAMPLE)
            if part.sense == "percent":
                threshold = Clause(clause.parts[: index + 1], Word(Kind.VERB, "be", ""), Mood.IF)
                return [threshold, clause._replace(parts=clause.parts[index + 1 :])]
    return [clause]


def _is_condition(clause: Clause) -> bool:
    if clause.mood is Mood.IF or (clause.mood is Mood.WHEN and clause.all(Kind.MARK, "suppose")):
        return True
    if clause.mood not in (Mood.WHEN, Mood.THEN):
        return False
    happens = "can" in clause.forms or any(
        part.particle == "ga" or part.label_particle == "ga" or part.bound for part in clause.parts
    )
    if clause.mood is Mood.THEN:
        return happens or clause.sense in _COMPARING
    return happens or clause.sense not in (*ACTING, "do", "set", "start", "finish", "tilt", "tell", "limit")


def _is_outside(rule: Clause, clause: Clause) -> bool:
    """Whether a request after a rule is plainly not a second thing to do when the rule fires."""
    if any(part.text.startswith("それまで") for part in clause.parts) or (rule.verb and "よう" in rule.verb.text[:-2]):
        return True
    return rule.sense in _ENDS_THE_FLIGHT and clause.sense in FLYING and clause.sense not in _ENDS_THE_FLIGHT


def _reordered(clauses: list[Clause]) -> list[Clause]:
    found: list[Clause] = []
    deferred: list[Clause] = []
    ahead = 0
    for clause in clauses:
        _check_simultaneous(clause)
        if deferred and ahead and (clause.all(Kind.MARK, "then") or clause.mood is Mood.BEFORE):
            found, deferred = found + deferred, []
        if clause.mood is Mood.BEFORE:
            if deferred:
                raise Objection(Code.ASK_ORDER, _ORDER_EXAMPLE)
            deferred, ahead = [clause], 0
            continue
        if deferred and ahead and found[-1].pause and deferred[0].sense not in _ENDS_THE_FLIGHT:
            raise Objection(Code.ASK_ORDER, _ORDER_EXAMPLE)
        if deferred and "as-for" in deferred[0].forms and clause.mood is not Mood.THEN:
            raise Objection(Code.ASK_ORDER, _ORDER_EXAMPLE)  # 着陸するのは、撮影してから
        if not found and not deferred and clause.all(Kind.MARK, "beforehand"):
            raise Objection(Code.ASK_ORDER, _ORDER_EXAMPLE)  # before what?
        ahead += 1
        trails = clause is clauses[-1] and clause.mood in (Mood.THEN, Mood.WHEN) and not deferred
        if trails or (found and not deferred and clause.all(Kind.MARK, "first", "beforehand")):
            found = _put_first(clause, found, is_last=clause is clauses[-1])
        else:
            found.append(clause)
        if clause.last:
            found, deferred = found + deferred, []
    if deferred and not ahead:
        raise Objection(Code.ASK_ORDER, _ORDER_EXAMPLE)
    return found + deferred


def _put_first(clause: Clause, earlier: list[Clause], is_last: bool) -> list[Clause]:
    """着陸して、その前に写真を. 写真を撮って、上昇してから."""
    if earlier and all(each.condition or each.about("limit") for each in earlier):
        return [*earlier, clause]
    if len(earlier) != 1 or not is_last:
        raise Objection(Code.ASK_ORDER, _ORDER_EXAMPLE)
    return [clause, *earlier]


def _check_simultaneous(clause: Clause) -> None:
    """Recording, a heading and a height last, so they can be set first. Two motions cannot be flown at once."""
    lasts = clause.sense in ("record", "keep", "tilt") or clause.about("video")
    lasts |= (
        clause.sense in ("face", "aim", *HALTING)
        and not clause.all(Kind.PLACE)
        and not clause.all(Kind.AMOUNT, "duration")
    )
    if clause.all(Kind.MARK, "together") or (clause.mood is Mood.WHILE and not lasts):
        raise Objection(Code.ASK_ONE_AT_A_TIME, "3m上昇してから前に5m進んで")
