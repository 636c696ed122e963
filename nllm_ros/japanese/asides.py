"""Tells requests from what is said beside them: reasons, remarks and prohibitions."""

from dataclasses import dataclass, field

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import ACTING, GOING, LIGHT, RISING, SETTING, SLOTS, TURNING, VERTICAL, Clause, Objection
from nllm_ros.japanese.phrases import NOUNS
from nllm_ros.japanese.pieces import is_whole
from nllm_ros.japanese.questions import as_query, is_status_question, sensors
from nllm_ros.japanese.remarks import NEGATIVE, PAST, REASONS, REMARKS, check_aside, quotes
from nllm_ros.japanese.words import Kind, Mood, Word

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
_DESCRIBING = ("unknown", "adjective", "dwindle", "become", "fret", "pass")
_URGING = ("mind", "hurry")
_LINKING = ("then", "first", "correct", "sorry", "slip", "cancel", "beforehand")


@dataclass(slots=True)
class Sifted:
    requests: list[Clause] = field(default_factory=list)
    prohibitions: list[Clause] = field(default_factory=list)


def sift(clauses: list[Clause]) -> Sifted:
    sifted = Sifted()
    carried: tuple[Word, ...] = ()
    remarks: list[tuple[Clause, bool]] = []
    verbs_before = [None, *(clause.verb for clause in clauses)]
    for before, clause, after in zip(verbs_before, clauses, [*clauses[1:], None], strict=False):
        clause = _as_request(clause._replace(parts=(*carried, *clause.parts)), is_alone=len(clauses) == 1)
        following = None if clause.last else after
        carried = ()
        if clause.verb is None and all(part.of(Kind.MARK, *_LINKING) for part in clause.parts):
            carried = clause.parts
        elif is_status_question(clause):
            sifted.requests.append(as_query(clause))
        elif clause.mood in (Mood.QUESTION, Mood.QUOTE):
            raise Objection(Code.QUOTED if clause.mood is Mood.QUOTE else Code.ONLY_A_QUESTION)
        elif after and _names_the_destination(clause, after):
            carried = tuple(place._replace(particle="ni") for place in clause.all(Kind.PLACE))
        elif following and (goal := _goal(clause, following)):
            carried = goal
        elif _is_aside(clause, following):
            carried, clause = _lead_in(clause)
            remarks.append((clause, bool(sifted.requests)))
            if clause.last and sifted.requests:
                sifted.requests[-1] = sifted.requests[-1]._replace(last=True)
        elif clause.mood is Mood.FORBID:
            carried, clause = _lead_in(clause)
            sifted.prohibitions.append(clause)
        else:
            if remarks and remarks[-1][0].verb is before and _trails(clause, remarks[-1][0]):
                raise Objection(Code.NO_REQUEST)
            _check_it_is_asked(clause, following and _as_request(following, is_alone=False))
            sifted.requests.append(clause)
    if carried and (sifted.requests or is_whole(carried)):
        sifted.requests.append(Clause(carried, last=True))
    if not sifted.requests or _describes(sifted.requests):
        raise _nothing_asked(sifted, clauses)
    speaks_of_now = any(request.all(Kind.MARK, "now") for request in sifted.requests)
    if all(request.sense in ("tell", "plan") for request in sifted.requests):
        return Sifted(sifted.requests)  # nothing moves, whatever else is said
    for remark, follows_a_request in remarks:
        check_aside(remark, follows_a_request, speaks_of_now)
    return sifted


def _describes(requests: list[Clause]) -> bool:
    """離陸する and 高度30m are terse orders, but 機体は離陸する and 現在高度30m tell what is so.

    Nor is a sentence an order if it breaks off.
    """
    first, last = requests[0], requests[-1]
    if (last.mood is Mood.PLAIN or "favour" in last.forms) and any(
        part.particle == "wa" for part in first.all(Kind.TOPIC, "vehicle")
    ):
        return True
    if last.verb is None and last.parts and last.text.endswith(("は", "って", "へも", "にも")):
        return True
    if last.mood is Mood.BARE and "suru" in last.forms:
        return True  # 上昇し
    present = any(not mark.text.endswith(("から", "は")) for mark in first.all(Kind.MARK, "now"))
    return present and first.verb is None and bool(first.slots) and first.last


def _nothing_asked(sifted: Sifted, clauses: list[Clause]) -> Objection:
    if sifted.prohibitions:
        return Objection(Code.NEGATED, sifted.prohibitions[0].text)
    return Objection(Code.QUOTED if any(quotes(clause) for clause in clauses) else Code.NO_REQUEST)


def _as_request(clause: Clause, is_alone: bool) -> Clause:
    """Some requests have the form of something else: 動くな, 着陸するように, 左に90度や."""
    asked = clause._replace(mood=Mood.REQUEST)
    trails_off = is_alone and clause.mood is Mood.PURPOSE and "so-that" in clause.forms and "can" not in clause.forms
    negative = bool(clause.forms & NEGATIVE)
    if (trails_off and negative) or (clause.mood is Mood.FORBID and "see-that-not" in clause.forms):
        return _as_limit(asked) or clause
    if trails_off and clause.sense in ACTING:
        return asked
    if clause.mood is Mood.FORBID and clause.verb and clause.verb.text.startswith(("動", "うご")):
        durations = clause.all(Kind.AMOUNT, "duration")
        if (is_alone or durations) and clause.without(*durations).says_only("here", "there"):
            return asked.meaning("hover")
    if clause.sense == "be" and clause.mood in REMARKS and not negative and _is_terse_order(clause):
        return asked._replace(verb=None)
    return asked.meaning("go") if clause.sense == "hurry" and is_whole(clause.parts[-1:]) else clause


def _as_limit(clause: Clause) -> Clause | None:
    """高度40mを超えないようにして."""
    amounts = clause.all(Kind.AMOUNT)
    if len(amounts) != 1:
        return None
    if not (clause.sense == "exceed" or (clause.sense in (*ACTING, "put_out") and amounts[0].bound in (">", ">="))):
        return None
    limit = clause.meaning("limit").changing(amounts[0], bound="")
    rises = clause.sense in RISING or any(sign in amounts[0].text for sign in ("より上", "高く"))
    return limit.adding(Word(Kind.TOPIC, "altitude", "")) if rises and amounts[0].sense == "length" else limit


def _is_terse_order(clause: Clause) -> bool:
    """右に10mだ, and the 30mです that corrects an amount. 高度は30mです is a report."""
    said = [part for part in clause.parts if part.kind is not Kind.MARK]
    if not said or any(part.kind not in SLOTS or part.particle in ("wa", "ga") for part in said):
        return False
    if clause.all(Kind.MARK, "correct", "sorry", "slip"):
        return "state-of" not in clause.forms and bool(clause.forms & {"is", "is-polite", *PAST})
    aimed = any(part.kind is Kind.DIRECTION and part.particle == "ni" for part in said)
    return aimed and is_whole(said) and clause.verb is not None and clause.verb.text in ("だ", "や", "やで")


def _names_the_destination(remark: Clause, after: Clause) -> bool:
    """目的地は倉庫です。向かってください."""
    names_it = remark.sense == "be" and remark.about("destination") and len(remark.parts) == 2
    affirms = remark.mood in REMARKS and not remark.forms & (NEGATIVE | PAST)
    return names_it and affirms and after.sense in GOING[:4] and after.says_only()


def _trails(clause: Clause, remark: Clause) -> bool:
    """行ってきたよ、倉庫まで and 風に流されて5m移動 are each one remark."""
    if remark.mood in (Mood.LINK, Mood.CAUSE) and remark.sense != "adjective" and remark.sense not in _URGING:
        return clause.mood in (Mood.BARE, Mood.PLAIN) and clause.last and not remark.pause and remark.sense != "avoid"
    lacks_it = remark.sense in ACTING and not remark.slots and "too-much" not in remark.forms
    lacks_it |= bool(remark.forms & NEGATIVE) and not remark.parts and not clause.slots
    return clause.verb is None and lacks_it and not remark.last and remark.mood in REMARKS


def _goal(clause: Clause, following: Clause) -> tuple[Word, ...]:
    """高度30mになるまで上げて and 円を描くように飛んで give the phrases of the request that follows."""
    if (
        "so-that" in clause.forms
        and clause.forms & NEGATIVE
        and (following.sense == "limit" or following.about("limit"))
    ):
        return limit.parts if (limit := _as_limit(clause)) else ()
    if clause.forms.isdisjoint(("so-that", "until")) or clause.forms & {"can", *NEGATIVE}:
        return ()
    amounts = clause.all(Kind.AMOUNT)
    if clause.sense == "become" and len(amounts) == 1 and following.sense in (*VERTICAL, "set"):
        return clause.changing(amounts[0], particle="made", label_particle="").parts
    if clause.sense == "face" and following.sense in (*TURNING, *SETTING, "tilt"):
        return (*clause.parts, Word(Kind.TOPIC, "nose", ""))
    if clause.sense == "circle" and following.sense in (*TURNING, *GOING, *SETTING):
        return (*clause.parts, Word(Kind.TOPIC, "circle", ""))
    return ()


def _is_aside(clause: Clause, following: Clause | None) -> bool:
    if clause.mood in REMARKS or clause.mood in REASONS:
        return True
    if clause.sense in _URGING or (clause.sense == "fret" and clause.mood is Mood.FORBID):
        return clause.mood not in (Mood.IF, Mood.WHEN)
    if clause.verb is None or (clause.sense == "do" and "ask" in clause.forms):
        return _is_a_note(clause)
    if clause.mood is Mood.PLAIN:
        happens = "leave" not in clause.forms and not clause.forms.isdisjoint(("t", "d"))  # 上昇してしまう
        return happens or clause.sense in _DESCRIBING or _has_subject(clause)
    if clause.mood is Mood.BARE and clause.sense == "finish" and clause.all(Kind.UNKNOWN, *NOUNS):
        return all(part.particle != "wo" and part.kind is not Kind.TOPIC for part in clause.parts)  # 作業終了
    if following is None:
        return False
    if clause.sense == "avoid" and clause.mood in (Mood.LINK, Mood.BARE, Mood.WHILE):
        # Every plan keeps out of the no-fly zones.
        return bool(clause.parts) and all(part.kind is Kind.ZONE or part.sense == "no_fly" for part in clause.parts)
    if clause.mood is Mood.BEFORE:
        # 暗くなる前に is met by doing it now.
        happens = clause.sense in _DESCRIBING and (_has_subject(clause) or clause.sense != "unknown")
        return (
            following.mood in (*REASONS, *REMARKS)
            if "as-for" in clause.forms
            else happens and not clause.all(Kind.AMOUNT)
        )
    if clause.mood in (Mood.IF, Mood.WHEN):
        # 近づくと危ないので: the condition belongs to the reason.
        if "whenever" in clause.forms:
            return following.mood in (*REASONS, *REMARKS) and not clause.all(Kind.MARK, "meta")
        fears = following.mood in REASONS and following.text.startswith(_MISHAPS) and not clause.pause
        return fears or _is_a_note(following)
    return clause.mood in (Mood.LINK, Mood.BARE) and _belongs_to(clause, following)


def _belongs_to(clause: Clause, following: Clause) -> bool:
    """Whether a て form is the first half of an aside: 点検して異常はありませんでした, 撮って比べたいので."""
    if clause.sense in _DESCRIBING and _has_subject(clause):
        return True
    if following.mood not in (*REASONS, *REMARKS) or (clause.sense == "do" and not clause.parts):
        return False
    is_story = bool(following.forms & PAST) and following.sense in ACTING and not _has_subject(following)
    if clause.sense in ACTING or clause.slots or sensors(clause) or clause.about("photo", "video", "camera"):
        wished = "wish" in following.forms and following.mood in REASONS and not following.last and not clause.slots
        return not clause.pause and (is_story or wished)
    return is_story or not clause.pause


def _is_a_note(clause: Clause) -> bool:
    """A contact's details, or a warning such as カラス！"""
    if clause.sense not in LIGHT or clause.slots or not clause.parts or clause.about("photo", "video"):
        return False
    return bool(clause.all(Kind.UNKNOWN, "personal")) or len(clause.all(Kind.UNKNOWN, "scenery", "trouble")) == len(
        clause.parts
    )


def _has_subject(clause: Clause) -> bool:
    return any(part.particle == "ga" or part.label_particle == "ga" for part in clause.parts)


def _check_it_is_asked(clause: Clause, following: Clause | None) -> None:
    """A て form takes its mood from the end of the sentence: 上昇して撮影しました is a report."""
    if following is None or clause.mood not in _RUNS_ON or is_status_question(following):
        return
    if following.mood in REMARKS or (following.mood is Mood.PLAIN and _is_aside(following, None)):
        thanks = clause.pause and following.forms == {"copula"}
        if clause.mood not in (Mood.LINK, Mood.BARE) or not (thanks or _stands_apart(following)):
            raise Objection(Code.NO_REQUEST)
    elif following.mood in REASONS and following.mood is not Mood.PURPOSE and not _has_subject(following):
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
    elif following.mood is Mood.FORBID and not clause.pause and not following.all(Kind.MARK):
        # 上昇して撮影しないで may forbid both.
        if not following.parts or following.last:
            raise Objection(Code.NEGATED, clause.text + following.text)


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
    beside_a_request = aside.mood in REASONS or aside.sense in _URGING or (not aside.last and aside.mood in REMARKS)
    count = 0
    for index, part in enumerate(aside.parts):
        linking = part.of(Kind.MARK, *_LINKING) and part.particle != "no"
        if not (linking or part.kind in SLOTS or part.of(Kind.MARK, "later") or part.of(Kind.TOPIC, "here", "vehicle")):
            break
        for_the_request = aside.mood is Mood.PURPOSE and part.particle in ("de", "made") and part.kind in SLOTS
        if linking or (beside_a_request and (part.pause or (for_the_request and not aside.last))):
            count = index + 1
    return aside.parts[:count], aside._replace(parts=aside.parts[count:])
