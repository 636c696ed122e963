"""Requests that have the form of a remark, and remarks that have the form of a request."""

from nllm_ros.japanese.clauses import (
    ACTING,
    FILMING,
    GOING,
    HALTING,
    SETTING,
    SLOTS,
    TRAVELLING,
    TURNING,
    VERTICAL,
    Clause,
)
from nllm_ros.japanese.limits import as_limit
from nllm_ros.japanese.pieces import is_whole
from nllm_ros.japanese.questions import WH
from nllm_ros.japanese.remarks import NEGATIVE, PAST, REASONS, REMARKS, URGING
from nllm_ros.japanese.words import Kind, Mood, Word, fold

_STEM_ENDS = tuple("えけげせてねべめれ")
_PUT_OFF = ("takeoff", "land", "rth", "shoot", "record", "patrol")
_AFTER_A_HEIGHT = ("", "takeoff", "up", "raise", "hover", "wait")


def as_request(clause: Clause, is_alone: bool) -> Clause:
    """Some requests have the form of something else: 動くな, 着陸するように, 左に90度や."""
    asked = clause._replace(mood=Mood.REQUEST)
    trails_off = is_alone and clause.mood is Mood.PURPOSE and "so-that" in clause.forms and "can" not in clause.forms
    negative = bool(clause.forms & NEGATIVE)
    if (trails_off and negative) or (clause.mood is Mood.FORBID and "see-that-not" in clause.forms):
        return as_limit(asked) or clause
    if trails_off and clause.sense in ACTING:
        return asked
    if clause.mood is Mood.FORBID and clause.said.startswith(("動", "うご")):
        durations = clause.all(Kind.AMOUNT, "duration")
        if (is_alone or durations) and clause.without(*durations).says_only("here", "there"):
            return asked.meaning("hover")
    if _declares_a_limit(clause):
        return asked
    if clause.sense == "be" and clause.mood in REMARKS and not negative and _is_terse_order(clause):
        return asked._replace(verb=None)
    return asked.meaning("go") if clause.sense == "hurry" and is_whole(clause.parts[-1:]) else clause


def _declares_a_limit(clause: Clause) -> bool:
    """上限を50mにします is done by saying it, as no flight is."""
    sets = clause.sense == "limit" or (clause.sense in SETTING and clause.about("limit"))
    simple = clause.forms <= {"verbal-noun", "suru", "ichidan", "godan-る", "i", "polite", "stative-polite", "said"}
    is_ours = not clause.has_subject() and not clause.all(Kind.UNKNOWN) and bool(clause.all(Kind.AMOUNT))
    return sets and simple and is_ours and clause.mood is Mood.STATEMENT


def _is_terse_order(clause: Clause) -> bool:
    """右に10mだ, and the 30mです that corrects an amount. 高度は30mです is a report."""
    said = [part for part in clause.parts if part.kind is not Kind.MARK]
    if not said or any(part.kind not in SLOTS or part.particle in ("wa", "ga") for part in said):
        return False
    if [part.label for part in said] == ["radius"]:  # no reading has a radius
        return not clause.forms & {"state-of", *PAST}
    if clause.all(Kind.MARK, "correct", "sorry", "slip"):
        return "state-of" not in clause.forms and bool(clause.forms & {"is", "is-polite", *PAST})
    aimed = any(part.kind is Kind.DIRECTION and part.particle == "ni" for part in said)
    return aimed and is_whole(said) and clause.said in ("だ", "や", "やで")


def names_the_destination(remark: Clause, after: Clause) -> bool:
    """目的地は倉庫です。向かってください."""
    names_it = remark.sense == "be" and remark.about("destination") and len(remark.parts) == 2
    affirms = remark.mood in REMARKS and not remark.forms & (NEGATIVE | PAST)
    return names_it and affirms and after.sense in TRAVELLING and after.says_only()


def announces(remark: Clause, requests: list[Clause]) -> bool:
    """次はA地点や、A地点行って: the remark only names what a request names too."""
    asked = {(part.kind, part.sense, part.value) for request in requests for part in request.slots}
    said = [part for part in remark.parts if not part.of(Kind.MARK, "then", "first", "now")]
    named = [part for part in said if not part.of(Kind.TOPIC, "destination")]
    echoes = bool(named) and all((part.kind, part.sense, part.value) in asked and not part.particle for part in named)
    return echoes and remark.sense == "be" and not remark.forms & {"state-of", *NEGATIVE, *PAST}


def muses(question: Clause) -> bool:
    """聞こえる？ and ちょっと低いかな wait for no answer before the request that follows."""
    if question.mood is not Mood.QUESTION or question.slots or question.all(Kind.MARK, *WH, "suppose"):
        return False
    if question.all(Kind.ACTION) or question.all(Kind.VERB) or any(part.sense == "pronoun" for part in question.parts):
        return False
    return question.sense == "adjective" or question.said.startswith(("聞こえ", "きこえ")) or "lets" in question.forms


def signs_off(clause: Clause, requests: list[Clause]) -> bool:
    """着陸して終了 and 撮って保存して end with what happens anyway."""
    if clause.parts or clause.mood not in (Mood.BARE, Mood.LINK, Mood.REQUEST):
        return False
    films = any(each.sense in FILMING or each.about("video") or each.all(Kind.ACTION, *FILMING) for each in requests)
    if clause.said.startswith("保存"):
        return films
    return clause.sense == "finish" and requests[-1].sense in ("land", "rth") and not films


def goal_of(clause: Clause, following: Clause) -> tuple[Word, ...]:
    """高度30mになるまで上げて and 円を描くように飛んで give the phrases of the request that follows."""
    if (
        "so-that" in clause.forms
        and clause.forms & NEGATIVE
        and (following.sense == "limit" or following.about("limit"))
    ):
        return limit.parts if (limit := as_limit(clause)) else ()
    if clause.forms.isdisjoint(("so-that", "until")) or clause.forms & {"can", *NEGATIVE}:
        return ()
    amounts = clause.all(Kind.AMOUNT)
    if clause.sense == "become" and len(amounts) == 1 and following.sense in (*VERTICAL, "set"):
        return clause.changing(amounts[0], particle="made", label_particle="").parts
    if clause.sense == "face" and following.sense in (*TURNING, *SETTING, "tilt") and not following.all(Kind.AMOUNT):
        return (*clause.parts, Word(Kind.TOPIC, "nose", ""))
    ahead, places = clause.all(Kind.DIRECTION, "forward"), clause.all(Kind.PLACE)
    if ahead and len(places) == 1 and len(clause.parts) == 2 and following.sense in TURNING:
        return places[0]._replace(particle="ni"), Word(Kind.TOPIC, "nose", "")  # 鉄塔が正面に来るように
    if clause.sense == "circle" and following.sense in (*TURNING, *GOING, *SETTING):
        return (*clause.parts, Word(Kind.TOPIC, "circle", ""))
    return ()


def describes(requests: list[Clause]) -> bool:
    """離陸する and 高度30m are terse orders, but 機体は離陸する and 現在高度30m tell what is so.

    Nor is a sentence an order if it breaks off.
    """
    first, last = requests[0], requests[-1]
    if (last.mood is Mood.PLAIN or "favour" in last.forms) and any(
        part.particle == "wa" for part in first.all(Kind.TOPIC, "vehicle")
    ):
        return True
    if last.verb is None and last.parts and _breaks_off(last.parts[-1]):
        return True
    if last.verb is None and last.all(Kind.PLACE) and last.parts[-1].of(Kind.MARK, "little"):
        return True  # 倉庫まであと少し
    if last.mood is Mood.BARE and ("suru" in last.forms or fold(last.said) in ("ずれ", "逸れ", "離れ")):
        return True  # 上昇し
    present = any(not mark.text.endswith(("から", "は")) for mark in first.all(Kind.MARK, "now"))
    return present and first.verb is None and bool(first.slots) and first.last


def _breaks_off(phrase: Word) -> bool:
    return phrase.particle == "wa" or phrase.text.endswith(("へは", "には", "へも", "にも"))


def may_be_a_noun(clause: Clause, following: Clause) -> bool:
    """The 着陸 of 着陸ちょっと怖いので and the 撮れ of 撮れ味 have no ending to make an order of them."""
    is_a_stem = clause.mood is Mood.BARE and "suru" not in clause.forms
    if not (is_a_stem or ("order" in clause.forms and clause.said.endswith(_STEM_ENDS))):
        return False
    if is_a_stem and not clause.slots and clause.sense in _PUT_OFF and following.sense in HALTING:
        is_a_step = following.said.startswith(("ホバ", "ホヴァ")) or (clause.pause and bool(following.slots))
        return not is_a_step  # 着陸、待って and 録画一時停止
    if clause.pause:  # 着陸、まだ早いので
        comments = following.mood is Mood.REASON and not following.has_subject() and not following.last
        return comments and is_a_stem and not clause.parts and following.sense in ("adjective", "be")
    if is_a_stem and following.mood in (*REASONS, *REMARKS, Mood.QUESTION):
        return True
    if clause.slots or not following.parts:
        return False
    noun = following.parts[0]
    if not is_a_stem:
        return noun.of(Kind.TOPIC, "status", "detail") or (noun.kind is Kind.UNKNOWN and len(noun.text) <= 2)
    if noun.label:  # 帰還高度を30mに; but 離陸高度10mまで is the same either way
        return (clause.sense, noun.label) != ("takeoff", "altitude") or following.sense not in _AFTER_A_HEIGHT
    if noun.kind is Kind.PLACE:
        return noun.particle == "de" and following.sense in SETTING and len(following.parts) == 1
    return noun.kind in (Kind.TOPIC, Kind.ROUTE) or (noun.kind is Kind.MARK and bool(noun.particle))


def trails(clause: Clause, remark: Clause) -> bool:
    """行ってきたよ、倉庫まで and 風に流されて5m移動 are each one remark."""
    if remark.mood in (Mood.LINK, Mood.CAUSE) and remark.sense != "adjective" and remark.sense not in URGING:
        return clause.mood in (Mood.BARE, Mood.PLAIN) and clause.last and not remark.pause and remark.sense != "avoid"
    is_only_a_name = (clause.mood is Mood.BARE and not clause.parts) or (clause.verb is None and not clause.slots)
    if is_only_a_name and clause.last and not remark.last and remark.mood in REMARKS and remark.says_only():
        has_had_enough = remark.sense == "finish" or remark.said.startswith("もう")
        if remark.all(Kind.MARK, "still") or (has_had_enough and clause.sense not in ("land", "rth")):
            return True  # まだだよ、離陸 and もういいよ、録画
    lacks_it = remark.sense in ACTING and not remark.slots and "too-much" not in remark.forms
    lacks_it |= bool(remark.forms & NEGATIVE) and not remark.parts and not clause.slots
    return clause.verb is None and lacks_it and not remark.last and remark.mood in REMARKS
