"""Puts requests in the order of doing: ties conditions to their actions, and follows 前に and 先に."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    ACTING,
    FILMING,
    FLYING,
    HALTING,
    LIGHT,
    ORDER_EXAMPLE,
    SINKING,
    TRAVELLING,
    Clause,
    Objection,
)
from nllm_ros.japanese.joining import joined
from nllm_ros.japanese.prohibitions import effects
from nllm_ros.japanese.words import Kind, Mood, Word

RULE_EXAMPLE = "バッテリーが40%以下になったら帰還して"
_COMPARING = ("become", "fall_below", "exceed", "dwindle", "be")
_ENDS_THE_FLIGHT = ("land", "rth", "return")


def in_order(clauses: list[Clause]) -> list[Clause]:
    return _reordered(_with_rules(joined(_with_order_spelt_out(clauses))))


def _with_order_spelt_out(clauses: list[Clause]) -> list[Clause]:
    """帰還は撮った後で puts 帰還 off. After 倉庫へ行って, 行く前に is その前に."""
    found: list[Clause] = []
    fronted: list[Word] = []
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        clause, fronted = clause.adding(*fronted), []
        if following and clause.mood is Mood.THEN and following.sense in (*FILMING, "take", "start", "stop"):
            fronted = [part for part in clause.all(Kind.TOPIC, "photo", "video") if part.particle == "wa"]
            fronted *= clause.sense in (*FLYING, "arrive", "wait")  # 写真は北へ10m進んでから撮って
            clause = clause.without(*fronted)
        topic = next((part for part in clause.parts[:1] if part.kind is Kind.ACTION and part.particle == "wa"), None)
        if clause.parts and (shot := clause.parts[0]).of(Kind.TOPIC, "photo") and shot.particle in ("next", "ahead_of"):
            mood = Mood.THEN if shot.particle == "next" else Mood.BEFORE  # 写真の前に
            found.append(Clause((), Word(Kind.VERB, "shoot", shot.text), mood))
            clause = clause.without(shot)
        ends = clause.last or (following is not None and following.sense == "do" and not following.parts)
        if topic and ends and clause.mood is Mood.THEN and clause.sense in (*FLYING, *FILMING, "wait", "arrive"):
            verb = topic._replace(kind=Kind.VERB, particle="", forms=frozenset({"as-for"}))
            found += [Clause((), verb, Mood.BEFORE), clause.without(topic)]
        elif len(found) > 1 and _repeats_only_the_verb(found[-1], found[-2]):
            found[-1] = clause.adding(Word(Kind.MARK, "beforehand", ""))
        else:
            found.append(clause)
    return found


def _repeats_only_the_verb(clause: Clause, earlier: Clause) -> bool:
    same = clause.sense == earlier.sense or {clause.sense, earlier.sense} <= set(TRAVELLING)
    return same and clause.mood is Mood.BEFORE and not clause.parts and "as-for" not in clause.forms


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
            if found and found[-1].condition and not _is_outside(found[-1], clause):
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
    ends_by_itself = clause.sense == "finish" and clause.said.startswith(("終わ", "おわ", "済", "完了"))
    happens = (
        ends_by_itself or "can" in clause.forms or clause.has_subject() or any(part.bound for part in clause.parts)
    )
    if clause.mood is Mood.THEN:
        return happens or clause.sense in _COMPARING
    return happens or clause.sense not in (*ACTING, "do", "set", "start", "finish", "tilt", "tell", "limit")


def _is_outside(rule: Clause, clause: Clause) -> bool:
    """Whether a request after a rule is plainly not a second thing to do when the rule fires."""
    if any(part.text.startswith("それまで") for part in clause.parts) or "よう" in rule.said[:-2]:
        return True
    if clause.mood is Mood.THEN and clause.last:
        return False
    comes_down = clause.sense in (*_ENDS_THE_FLIGHT, "alight") or clause.about("home")
    if rule.last:
        recovers = rule.sense in HALTING and (comes_down or clause.sense in SINKING)
        goes_with_it = clause.all(Kind.MARK, "then") or any(part.particle == "mo" for part in clause.parts)
        films = clause.sense in FILMING or clause.about("photo", "video")
        return not (recovers or (films and goes_with_it) or clause.all(Kind.MARK, "beforehand"))
    return rule.sense in _ENDS_THE_FLIGHT and clause.sense in FLYING and not comes_down


def _reordered(clauses: list[Clause]) -> list[Clause]:
    found: list[Clause] = []
    deferred: list[Clause] = []
    ahead = 0
    if _is_a_check_before_flying(clauses):
        return clauses[1:]
    for clause in clauses:
        _check_simultaneous(clause)
        if deferred and clause.sense in ("tell", "plan") and deferred[0].sense == "takeoff":
            raise Objection(Code.ASK_ORDER, "バッテリーを確認してから離陸して")  # the answer may decide it
        if deferred and ahead and _recalls(clause, deferred[0]):
            found, deferred = [*found, clause if clause.slots else deferred[0]], []
            continue
        if deferred and ahead and (clause.all(Kind.MARK, "then") or clause.mood is Mood.BEFORE):
            if found[-ahead].all(Kind.MARK, "first") and any(mark.text for mark in clause.all(Kind.MARK, "then")):
                raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)  # 行く前に、まず上昇して、次に
            found, deferred = found + deferred, []
        if clause.mood is Mood.BEFORE:
            if deferred:
                raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)
            deferred, ahead = [clause], 0
            continue
        if deferred and ahead and found[-1].pause and deferred[0].sense not in _ENDS_THE_FLIGHT:
            raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)
        if deferred and "as-for" in deferred[0].forms and clause.mood is not Mood.THEN:
            raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)  # 着陸するのは、撮影してから
        if not found and not deferred and clause.all(Kind.MARK, "beforehand"):
            raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)  # before what?
        ahead += 1
        trails = clause is clauses[-1] and _is_an_afterthought(clause, found) and not deferred
        if trails or (found and not deferred and _goes_first(clause, found[-1])):
            found = _put_first(clause, found, is_last=clause is clauses[-1])
        else:
            found.append(clause)
        if clause.last:
            found, deferred = found + deferred, []
    if deferred and not ahead:
        raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)
    return found + deferred


def _goes_first(clause: Clause, previous: Clause) -> bool:
    """After 着いたら or てから, まず begins what is done there."""
    follows = previous.mood in (Mood.THEN, Mood.WHEN) or bool(clause.all(Kind.MARK, "then"))
    return bool(clause.all(Kind.MARK, "beforehand")) or (bool(clause.all(Kind.MARK, "first")) and not follows)


def _is_a_check_before_flying(clauses: list[Clause]) -> bool:
    """離陸前に電池を教えて gets its answer, and the operator decides on the take-off."""
    first, *rest = clauses
    only_asks = bool(rest) and all(clause.sense in ("tell", "plan") for clause in rest)
    return only_asks and first.mood is Mood.BEFORE and sets_out(first)


def sets_out(clause: Clause) -> bool:
    return clause.sense in ("takeoff", "fly", "go") and clause.says_only()


def _is_an_afterthought(clause: Clause, earlier: list[Clause]) -> bool:
    """録画しながらね and カメラは真下で say how the request before them is to be done."""
    if clause.mood in (Mood.THEN, Mood.WHEN) or not earlier:
        return clause.mood in (Mood.THEN, Mood.WHEN)
    aims = clause.sense in LIGHT and any(part.particle == "wa" for part in clause.all(Kind.TOPIC, "camera", "pitch"))
    limits = clause.sense == "limit" and clause.forms <= {"please", "ask", "request"}
    holds_a_height = clause.sense == "keep" and any(part.label_particle == "wa" for part in clause.parts)
    says_how = (
        (limits or holds_a_height) and earlier[-1].sense in FLYING and earlier[-1].mood not in (Mood.THEN, Mood.WHEN)
    )
    return clause.mood is Mood.WHILE or aims or (says_how and not clause.all(Kind.MARK, "then", "also", "now"))


def _recalls(clause: Clause, deferred: Clause) -> bool:
    """In 撮影する前に3m下げて、それから撮影して there is one photograph."""
    if clause.all(Kind.MARK, "also") or not effects(clause) & effects(deferred):
        return False
    said, again = ({(part.sense, part.value) for part in each.slots} for each in (deferred, clause))
    topics = [{part.sense for part in each.all(Kind.TOPIC, "video", "home", "camera")} for each in (deferred, clause)]
    if clause.sense == deferred.sense and topics[0] == topics[1] and (not again or said <= again):
        return True
    if deferred.sense not in _ENDS_THE_FLIGHT and (said & again or not (said and again)):
        raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)  # it may be the same step in other words
    return False


def _put_first(clause: Clause, earlier: list[Clause], is_last: bool) -> list[Clause]:
    """着陸して、その前に写真を. 写真を撮って、上昇してから."""
    if earlier and all(each.condition or each.about("limit") for each in earlier):
        return [*earlier, clause]
    if len(earlier) != 1 or not is_last:
        raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)
    return [clause, *earlier]


def _check_simultaneous(clause: Clause) -> None:
    """Recording, a heading and a height last, so they can be set first. Two motions cannot be flown at once."""
    lasts = clause.sense in ("record", "keep", "tilt") or clause.about("video")
    lasts |= clause.sense in ("face", "aim", *HALTING) and not clause.all(Kind.PLACE)
    lasts &= not clause.all(Kind.AMOUNT, "duration")
    if clause.all(Kind.MARK, "together") or (clause.mood is Mood.WHILE and not lasts):
        raise Objection(Code.ASK_ONE_AT_A_TIME, "3m上昇してから前に5m進んで")
