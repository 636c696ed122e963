"""Tells requests from what is said beside them: reasons, remarks and prohibitions."""

from dataclasses import dataclass, field

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import ACTING, HALTING, LIGHT, ORDER_EXAMPLE, SLOTS, Clause, Objection
from nllm_ros.japanese.guises import (
    announces,
    as_request,
    describes,
    goal_of,
    may_be_a_noun,
    muses,
    names_the_destination,
    signs_off,
    trails,
)
from nllm_ros.japanese.influence import check_in_the_light_of, check_it_may_be_carried, check_it_takes_nothing_from
from nllm_ros.japanese.pieces import is_whole
from nllm_ros.japanese.pointers import with_pointers_resolved
from nllm_ros.japanese.questions import as_query, is_status_question, sensors
from nllm_ros.japanese.remarks import JOBS, PAST, REASONS, REMARKS, URGING, check_aside, quotes
from nllm_ros.japanese.sequence import sets_out
from nllm_ros.japanese.words import Kind, Mood, Word

_RUNS_ON = (Mood.LINK, Mood.BARE, Mood.THEN, Mood.WHEN, Mood.BEFORE, Mood.WHILE, Mood.IF)
_SUBORDINATE = (Mood.WHEN, Mood.IF, Mood.THEN, Mood.BEFORE, Mood.REASON)
_MISHAPS = ("危", "あぶな", "困", "こま", "いけな", "いけま", "まず", "あかん", "だめ", "ダメ", "怖", "こわ", "嫌", "ぶつか")  # fmt: skip
_TAKES_TIME = ("時間", "まだ時間", "少し時間", "もう時間", "あまり時間", "しばらくかか", "まだかか", "少しかか", "間が")  # fmt: skip
_DESCRIBING = ("unknown", "adjective", "dwindle", "become", "fret", "pass")
_LINKING = ("then", "first", "correct", "sorry", "slip", "cancel", "beforehand")


@dataclass(slots=True)
class Sifted:
    requests: list[Clause] = field(default_factory=list)
    prohibitions: list[Clause] = field(default_factory=list)


def sift(clauses: list[Clause]) -> Sifted:
    sifted = Sifted()
    carried: tuple[Word, ...] = ()
    remarks: list[tuple[Clause, bool]] = []
    just_before: list[Clause] = []
    clauses = with_pointers_resolved(clauses)
    verbs_before = [None, *(clause.verb for clause in clauses)]
    for before, clause, after in zip(verbs_before, clauses, [*clauses[1:], None], strict=False):
        is_main = after is None and before is not None and before.mood in _SUBORDINATE and "so-that" in clause.forms
        check_it_may_be_carried(carried if just_before else (), clause)
        clause = as_request(clause._replace(parts=(*carried, *clause.parts)), is_alone=is_main or len(clauses) == 1)
        following = None if clause.last else after
        carried = ()
        if clause.verb is None and all(part.of(Kind.MARK, *_LINKING) for part in clause.parts):
            carried = clause.parts
        elif after is None and sifted.requests and signs_off(clause, sifted.requests):
            sifted.requests[-1] = sifted.requests[-1]._replace(last=True)
        elif is_status_question(clause):
            sifted.requests.append(as_query(clause))
        elif after and not sifted.requests and muses(clause):
            remarks.append((clause._replace(mood=Mood.STATEMENT), False))
        elif clause.mood in (Mood.QUESTION, Mood.QUOTE):
            raise Objection(Code.QUOTED if clause.mood is Mood.QUOTE else Code.ONLY_A_QUESTION)
        elif after and names_the_destination(clause, after):
            carried = tuple(place._replace(particle="ni") for place in clause.all(Kind.PLACE))
        elif following and (goal := goal_of(clause, following)):
            carried = goal
        elif following and following.sense == "limit" and "so-that" in clause.forms and not clause.slots:
            continue  # 敷地から出ないよう says only what the limit is for
        elif _is_aside(clause, following):
            carried, clause = _lead_in(clause)
            remarks.append((clause, bool(sifted.requests)))
            just_before.append(clause)
            if clause.last and sifted.requests:
                sifted.requests[-1] = sifted.requests[-1]._replace(last=True)
        elif clause.mood is Mood.FORBID:
            carried, clause = _lead_in(clause)
            sifted.prohibitions.append(clause)
            just_before.append(clause)
        else:
            if remarks and remarks[-1][0].verb is before and trails(clause, remarks[-1][0]):
                raise Objection(Code.NO_REQUEST)
            if following and clause.all(Kind.MARK, "meta") and quotes(following):
                raise Objection(Code.QUOTED)
            following = following and as_request(following, is_alone=False)
            _check_it_is_asked(clause, following)
            if following and may_be_a_noun(clause, following):
                raise Objection(Code.RESERVATION, clause.text + following.text)
            for aside in just_before:
                check_it_takes_nothing_from(clause, aside)
            just_before = []
            sifted.requests.append(clause)
    if any(part.of(Kind.MARK, "first", "beforehand") for part in carried) and sifted.requests:
        raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)  # 先に, but which?
    check_it_may_be_carried(carried if just_before else (), None)
    if carried and (sifted.requests or is_whole(carried)):
        sifted.requests.append(Clause(carried, last=True))
    if not sifted.requests or describes(sifted.requests):
        raise _nothing_asked(sifted, clauses)
    speaks_of_now = any(request.all(Kind.MARK, "now") for request in sifted.requests)
    if all(request.sense in ("tell", "plan") for request in sifted.requests):
        return Sifted(sifted.requests)  # nothing moves, whatever else is said
    for remark, follows_a_request in remarks:
        if not announces(remark, sifted.requests):
            check_aside(remark, follows_a_request, speaks_of_now)
    check_in_the_light_of([remark for remark, _ in remarks], sifted.requests)
    return sifted


def _nothing_asked(sifted: Sifted, clauses: list[Clause]) -> Objection:
    if sifted.prohibitions:
        return Objection(Code.NEGATED, sifted.prohibitions[0].text)
    return Objection(Code.QUOTED if any(quotes(clause) for clause in clauses) else Code.NO_REQUEST)


def _is_aside(clause: Clause, following: Clause | None) -> bool:
    if clause.mood in REMARKS or clause.mood in REASONS:
        return True
    if clause.sense in URGING or (clause.sense == "fret" and clause.mood is Mood.FORBID):
        return clause.mood not in (Mood.IF, Mood.WHEN)
    if clause.verb is None or (clause.sense == "do" and "ask" in clause.forms):
        return _is_a_note(clause)
    if clause.mood is Mood.PLAIN:
        happens = "leave" not in clause.forms and not clause.forms.isdisjoint(("t", "d"))  # 上昇してしまう
        return happens or clause.sense in _DESCRIBING or clause.has_subject()
    if clause.mood is Mood.BARE and clause.sense == "finish":
        work = (part.kind in (Kind.UNKNOWN, Kind.MARK) or part.of(Kind.ACTION, *JOBS) for part in clause.parts)
        return all(work) and all(part.particle != "wo" for part in clause.parts)  # 作業終了
    if following is None:
        return False
    if clause.sense == "avoid" and clause.mood in (Mood.LINK, Mood.BARE, Mood.WHILE):
        # Every plan keeps out of the no-fly zones.
        return bool(clause.parts) and all(part.kind is Kind.ZONE or part.sense == "no_fly" for part in clause.parts)
    if clause.mood is Mood.BEFORE:
        # 暗くなる前に is met by doing it now.
        happens = clause.sense in _DESCRIBING and (clause.has_subject() or clause.sense != "unknown")
        happens |= "while-yet" in clause.forms or (clause.has_subject() and not clause.about("vehicle"))
        happens &= following.sense not in HALTING  # ぶつかる前に止まって asks us to judge when
        return (
            following.mood in (*REASONS, *REMARKS)
            if "as-for" in clause.forms
            else happens and not clause.all(Kind.AMOUNT)
        )
    if clause.mood in (Mood.IF, Mood.WHEN):
        # 近づくと危ないので: the condition belongs to the reason.
        if "whenever" in clause.forms:
            return following.mood in (*REASONS, *REMARKS) and not clause.all(Kind.MARK, "meta")
        if "until" in clause.forms:  # 安定するまで時間がかかるので
            return following.mood is Mood.REASON and not clause.pause and following.text.startswith(_TAKES_TIME)
        fears = following.mood in REASONS and following.text.startswith(_MISHAPS) and not clause.pause
        return fears or _is_a_note(following)
    return clause.mood in (Mood.LINK, Mood.BARE) and _belongs_to(clause, following)


def _belongs_to(clause: Clause, following: Clause) -> bool:
    """Whether a て form is the first half of an aside: 点検して異常はありませんでした, 撮って比べたいので."""
    if clause.sense in _DESCRIBING and clause.has_subject():
        return True
    if {"must-not", "forbid-reason"} <= following.forms:  # 木に当たって落ちたら困るから
        return clause.sense in _DESCRIBING and not clause.pause and not clause.slots
    if following.mood not in (*REASONS, *REMARKS) or (clause.sense == "do" and not clause.parts):
        return False
    is_story = bool(following.forms & PAST) and following.sense in ACTING and not following.has_subject()
    if clause.sense in ACTING or clause.slots or sensors(clause) or clause.about("photo", "video", "camera"):
        wished = "wish" in following.forms and following.mood in REASONS and not following.last and not clause.slots
        return not clause.pause and (is_story or wished)
    return is_story or not clause.pause


def _is_a_note(clause: Clause) -> bool:
    """A contact's details, or a warning such as カラス！"""
    if clause.sense not in LIGHT or clause.slots or not clause.parts or clause.about("photo", "video"):
        return False
    if clause.all(Kind.UNKNOWN, "personal"):
        return clause.verb is None or clause.parts[0].particle == "wa"
    return all(part.of(Kind.UNKNOWN, "scenery", "trouble") for part in clause.parts)


def _check_it_is_asked(clause: Clause, following: Clause | None) -> None:
    """A て form takes its mood from the end of the sentence: 上昇して撮影しました is a report."""
    runs_on = clause.mood is Mood.REQUEST and not clause.pause
    if runs_on and following and following.mood in (*REMARKS, Mood.PLAIN, Mood.REASON) and _is_a_bare_report(following):
        raise Objection(Code.NO_REQUEST)  # 上昇しよう思った
    if runs_on and following and "passive" in following.forms and not following.parts:
        raise Objection(Code.QUOTED)  # 着陸お願いされたけど
    if following is None or clause.mood not in _RUNS_ON or clause.sense == "tell":
        return
    if clause.mood is Mood.BEFORE and sets_out(clause) and is_status_question(following):
        return
    if is_status_question(following) or any(part.mood is Mood.QUESTION for part in following.parts):
        # 倉庫まで行ったら電池はどれくらい残る？ only supposes the flight.
        if clause.mood not in (Mood.LINK, Mood.BARE) or not clause.pause:
            raise Objection(Code.ONLY_A_QUESTION)
        return
    if clause.mood is Mood.WHEN and following.mood is Mood.REASON and not clause.pause and clause.sense in ACTING:
        raise Objection(Code.RESERVATION, clause.text + following.text)  # 着陸したら終わりなので
    if following.mood in REMARKS or (following.mood is Mood.PLAIN and _is_aside(following, None)):
        thanks = clause.pause and following.forms == {"copula"}
        if clause.mood not in (Mood.LINK, Mood.BARE) or not (thanks or _stands_apart(following)):
            raise Objection(Code.NO_REQUEST)
    elif following.mood in REASONS and following.mood is not Mood.PURPOSE and not following.has_subject():
        # In 着陸して休むので, the landing is part of the reason.
        own_story = following.sense in ACTING and bool(following.forms & PAST) and "can" not in following.forms
        runs_into_it = not clause.pause and following.sense not in ("be", "adjective")
        governs_it = not clause.pause and not following.parts and not following.text.startswith(_MISHAPS)
        if (
            own_story
            or governs_it
            or (runs_into_it and (not following.last or following.forms & PAST or following.sense in ACTING))
        ):
            raise Objection(Code.RESERVATION, following.text)
    elif following.mood is Mood.FORBID:
        # 上昇して撮影しないで may forbid both.
        covers_both = not following.parts or following.last
        if covers_both and not clause.pause and not following.all(Kind.MARK):
            raise Objection(Code.NEGATED, clause.text + following.text)


def _is_a_bare_report(remark: Clause) -> bool:
    is_told = bool(remark.forms & {*PAST, "stative"}) or remark.said.startswith(("思", "迷", "悩"))
    return is_told and not remark.parts and remark.sense != "be"


def _stands_apart(remark: Clause) -> bool:
    """Whether a remark after a て form is news of its own (着陸して、雨が降ってきた), not the end of a story."""
    if remark.all(Kind.UNKNOWN, "personal"):
        return not remark.forms & PAST
    own_subject = any(
        part.particle in ("ga", "wa") and not part.of(Kind.TOPIC, "vehicle") and part.kind is not Kind.MARK
        for part in remark.parts
    )
    return own_subject and remark.sense not in ACTING and (not remark.forms & PAST or "come" in remark.forms)


def _lead_in(aside: Clause) -> tuple[tuple[Word, ...], Clause]:
    """Split off what stands before an aside but belongs to a request: 高度30mで、風が強いので…"""
    beside_a_request = aside.mood in REASONS or aside.sense in URGING or (not aside.last and aside.mood in REMARKS)
    count = 0
    for index, part in enumerate(aside.parts):
        linking = part.of(Kind.MARK, *_LINKING) and part.particle != "no"
        if not (linking or part.kind in SLOTS or part.of(Kind.MARK, "later") or part.of(Kind.TOPIC, "here", "vehicle")):
            break
        for_the_request = aside.mood is Mood.PURPOSE and part.particle in ("de", "made") and part.kind in SLOTS
        if linking or (beside_a_request and (part.pause or (for_the_request and not aside.last))):
            count = index + 1
    return aside.parts[:count], aside._replace(parts=aside.parts[count:])
