"""Tells requests from what is said beside them, and objects where that may bear on a request.

A reason or a remark is passed over only if it plainly holds no request, condition, exception or quotation.
"""

from dataclasses import dataclass, field, replace

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import ACTING, SLOTS, Clause, Objection
from nllm_ros.japanese.questions import is_status_question
from nllm_ros.japanese.words import Kind, Mood, Word

_REMARKS = (Mood.STATEMENT, Mood.OPEN)
_REASONS = (Mood.REASON, Mood.PURPOSE, Mood.CAUSE)
_RUNS_ON = (Mood.LINK, Mood.BARE, Mood.THEN, Mood.WHEN, Mood.BEFORE, Mood.WHILE, Mood.IF)
_MISHAPS = (
    "危",
    "あぶな",
    "困",
    "こま",
    "いけな",
    "いけま",
    "まず",
    "あかん",
    "だめ",
    "ダメ",
    "怖",
    "こわ",
    "嫌",
    "ぶつか",
)
_PAST = {"past", "said-past"}
_ONGOING = {"stative", "continuing"}
_NEGATIVE = {"negative", "denied"}
_DESCRIBING = ("unknown", "dwindle", "become", "fret", "pass")


@dataclass(slots=True)
class Sifted:
    requests: list[Clause] = field(default_factory=list)
    prohibitions: list[Clause] = field(default_factory=list)


def sift(clauses: list[Clause]) -> Sifted:
    sifted = Sifted()
    carried: tuple[Word, ...] = ()
    remarks: list[tuple[Clause, bool]] = []
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        clause = replace(clause, parts=(*carried, *clause.parts))
        following = None if clause.last else following
        carried = ()
        if is_status_question(clause):
            sifted.requests.append(clause.meaning("tell"))
        elif clause.mood in (Mood.QUESTION, Mood.QUOTE):
            raise Objection(Code.QUOTED if clause.mood is Mood.QUOTE else Code.ONLY_A_QUESTION)
        elif _sets_a_limit(clause):
            sifted.requests.append(replace(clause.meaning("limit"), mood=Mood.REQUEST))
        elif _is_aside(clause, following):
            carried, clause = _lead_in(clause)
            remarks.append((clause, bool(sifted.requests)))
            if clause.last and sifted.requests:
                sifted.requests[-1] = replace(sifted.requests[-1], last=True)
        elif clause.mood is Mood.FORBID:
            carried = tuple(clause.all(Kind.MARK, "correct", "sorry"))
            sifted.prohibitions.append(clause)
        else:
            _check_it_is_asked(clause, following)
            sifted.requests.append(clause)
    if not sifted.requests:
        raise _nothing_asked(sifted, clauses)
    if carried:
        sifted.requests.append(Clause(carried, last=True))
    speaks_of_now = any(request.all(Kind.MARK, "now") for request in sifted.requests)
    for remark, follows_a_request in remarks:
        _check_aside(remark, follows_a_request, speaks_of_now)
    return sifted


def _nothing_asked(sifted: Sifted, clauses: list[Clause]) -> Objection:
    if sifted.prohibitions:
        return Objection(Code.NEGATED, sifted.prohibitions[0].text)
    return Objection(Code.QUOTED if any(_quotes(clause) for clause in clauses) else Code.NO_REQUEST)


def _sets_a_limit(clause: Clause) -> bool:
    """高度40mを超えないようにして."""
    amounts = clause.all(Kind.AMOUNT)
    beyond = clause.sense == "exceed" or (clause.sense in ACTING and any(a.bound in (">", ">=") for a in amounts))
    return "see-that-not" in clause.forms and clause.mood is Mood.FORBID and len(amounts) == 1 and beyond


def _is_aside(clause: Clause, following: Clause | None) -> bool:
    if clause.mood in _REMARKS or clause.mood in _REASONS:
        return True
    if clause.sense == "mind" or (clause.sense == "fret" and clause.mood is Mood.FORBID):
        return clause.mood not in (Mood.IF, Mood.WHEN)
    if clause.verb is None:
        return bool(clause.all(Kind.UNKNOWN, "personal")) and not clause.slots
    if clause.mood is Mood.PLAIN:
        return clause.sense in _DESCRIBING or _has_subject(clause)
    if following is None:
        return False
    if clause.mood in (Mood.IF, Mood.WHEN):
        # 近づくと危ないので: the condition belongs to the reason.
        return following.mood in _REASONS and following.text.startswith(_MISHAPS)
    if clause.mood in (Mood.LINK, Mood.BARE) and clause.sense in _DESCRIBING:
        return _has_subject(clause) or (following.mood in _REASONS and not clause.pause)
    return False


def _has_subject(clause: Clause) -> bool:
    return any(part.particle == "ga" or part.label_particle == "ga" for part in clause.parts)


def _check_it_is_asked(clause: Clause, following: Clause | None) -> None:
    """A て form takes its mood from the end of the sentence: 上昇して撮影しました is a report."""
    if following is None or clause.mood not in _RUNS_ON or is_status_question(following):
        return
    if following.mood in _REMARKS or (following.mood is Mood.PLAIN and _is_aside(following, None)):
        if clause.mood not in (Mood.LINK, Mood.BARE) or not _stands_apart(following):
            raise Objection(Code.NO_REQUEST)
    elif following.mood in _REASONS and not following.last:
        own_act = following.sense in ACTING or "wish" in following.forms or bool(following.forms & _PAST)
        if own_act and not _has_subject(following) and following.mood is not Mood.PURPOSE:
            raise Objection(Code.RESERVATION, following.text)
    elif following.mood is Mood.FORBID and not clause.pause and not following.all(Kind.MARK):
        # 上昇して撮影しないで may forbid both.
        if not following.parts or following.last:
            raise Objection(Code.NEGATED, clause.text + following.text)


def _stands_apart(remark: Clause) -> bool:
    """Whether a remark after a て form is news of its own (着陸して、雨が降ってきた), not the end of a story."""
    own_subject = any(
        part.particle in ("ga", "wa") and not part.of(Kind.TOPIC, "vehicle") and part.kind is not Kind.MARK
        for part in remark.parts
    )
    return own_subject and remark.sense not in ACTING and (not remark.forms & _PAST or "come" in remark.forms)


def _lead_in(aside: Clause) -> tuple[tuple[Word, ...], Clause]:
    """Split off what stands before an aside but belongs to the request after it: 高度30mで、風が強いので…"""
    count = 0
    for index, part in enumerate(aside.parts):
        linking = part.of(Kind.MARK, "then", "first", "correct", "sorry", "slip", "cancel", "beforehand")
        if not (linking or part.kind in SLOTS or part.of(Kind.MARK, "later") or part.of(Kind.TOPIC, "here", "vehicle")):
            break
        for_the_request = aside.mood is Mood.PURPOSE and part.particle in ("de", "made") and part.kind in SLOTS
        if linking or (not aside.last and (part.pause or for_the_request)):
            count = index + 1
    return aside.parts[:count], replace(aside, parts=aside.parts[count:])


def _quotes(clause: Clause) -> bool:
    return bool(clause.all(Kind.MARK, "meta")) or any(part.mood is Mood.QUOTE for part in clause.parts)


def _check_aside(aside: Clause, follows_a_request: bool, speaks_of_now: bool) -> None:
    is_reason = aside.mood in _REASONS
    if (_quotes(aside) or aside.sense == "say") and (follows_a_request or not is_reason):
        raise Objection(Code.QUOTED)
    if follows_a_request and aside.all(Kind.MARK, "correct", "cancel"):
        raise Objection(Code.TAKEN_BACK)
    if (later := aside.all(Kind.MARK, "later")) and not is_reason and (follows_a_request or not speaks_of_now):
        raise Objection(Code.FOR_LATER, later[0].text)
    for part in aside.parts:
        someone_else = part.of(Kind.MARK, "other_vehicle") or part.of(Kind.AMOUNT, "vehicle")
        if (someone_else and part.particle != "ga") or (
            part.of(Kind.UNKNOWN, "person") and is_reason and _called(part)
        ):
            raise Objection(Code.NOT_THIS_VEHICLE, part.text)
    if _constrains(aside) if is_reason else _amends(aside, follows_a_request):
        raise Objection(Code.RESERVATION, aside.text)


def _called(person: Word) -> bool:
    return person.particle == "wa" or (person.pause and not person.particle)


def _constrains(reason: Clause) -> bool:
    """高度30mを超えないように is no mere purpose: it asks for something that we would have to check."""
    if reason.mood is not Mood.PURPOSE or "よう" not in (reason.verb.text if reason.verb else ""):
        return False
    route_or_bound = reason.sense in ("pass", "exceed", "fall_below") or bool(reason.all(Kind.ZONE))
    forbids = bool(reason.forms & _NEGATIVE) and reason.sense in ACTING
    return route_or_bound or forbids or bool(reason.all(Kind.AMOUNT))


def _amends(remark: Clause, follows_a_request: bool) -> bool:
    """Whether a remark may add to a request or limit it: 速度は秒速2mです, ただし…, 実行は不要です."""
    if remark.all(Kind.MARK, "except", "suppose") or remark.sense == "pass" and remark.mood not in _REMARKS:
        return True
    own_matter = bool(remark.all(Kind.UNKNOWN, "noun", "person", "personal")) or remark.about("battery", "gps")
    negative = bool(remark.forms & _NEGATIVE) or remark.text.endswith(("ない", "ません"))
    if negative and (remark.all(Kind.MARK, "directive") or (follows_a_request and not own_matter)):
        return True
    if remark.forms & (_PAST | _ONGOING) or remark.all(Kind.MARK, "now") or own_matter:
        return False
    content = (Kind.ACTION, *SLOTS)
    return any(
        (part.kind in content and part.particle != "ga") or part.of(Kind.TOPIC, "photo", "video")
        for part in remark.parts
    )
