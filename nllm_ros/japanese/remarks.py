"""A reason or a remark is passed over only if it plainly holds no request, condition, exception or quotation."""

import re
from itertools import pairwise

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import ACTING, SLOTS, Clause, Objection
from nllm_ros.japanese.phrases import NOUNS
from nllm_ros.japanese.pieces import is_whole
from nllm_ros.japanese.words import Kind, Mood, Word

REMARKS = (Mood.STATEMENT, Mood.OPEN)
REASONS = (Mood.REASON, Mood.PURPOSE, Mood.CAUSE)
PAST = {"past", "said-past"}
NEGATIVE = {"negative", "denied"}
URGING = ("mind", "hurry")
JOBS = ("go", "patrol", "inspect", "rest")
_IN_ORDER = re.compile("[がはを](?:先|さき|後|あと|最初|最後|次|優先|[0-9一二三]番目?)(?:[ねだでやなよ]|$)")
_PREFERS = re.compile(
    "が(?:いい|ええ|よ[いかさ]|良|正し|正解|望まし|ほし|欲し|必要|目標|目安|希望|対象|ベスト|理想|本命|適切|妥当)"
)
_RESCALES = re.compile("(?:^|の)(?:倍|半分)[がで]|単位|から見て(?:です|だ|や|ね)")
_ONGOING = {"stative", "continuing", "state-of"}


def quotes(clause: Clause) -> bool:
    return bool(clause.all(Kind.MARK, "meta")) or any(part.mood is Mood.QUOTE for part in clause.parts)


def check_aside(aside: Clause, follows_a_request: bool, speaks_of_now: bool) -> None:
    is_reason = aside.mood in REASONS
    if (
        (quotes(aside) or aside.sense == "say")
        and not _is_about_records(aside)
        and (follows_a_request or not is_reason)
    ):
        raise Objection(Code.QUOTED)
    if follows_a_request and (aside.all(Kind.MARK, "correct", "cancel") or aside.sense == "quit"):
        raise Objection(Code.TAKEN_BACK)
    is_an_errand = aside.sense in ("carry", "unknown") and bool(aside.all(Kind.UNKNOWN, "personal"))
    later = [] if is_reason or is_an_errand else aside.all(Kind.MARK, "later")
    if later and (follows_a_request or not speaks_of_now):
        raise Objection(Code.FOR_LATER, later[0].text)
    for part in aside.parts:
        someone_else = part.of(Kind.MARK, "other_vehicle") or part.of(Kind.AMOUNT, "vehicle")
        is_only_mentioned = part.particle == "ga" or (is_reason and part.particle in ("to", "ni", "kara", "wo"))
        if (someone_else and not is_only_mentioned) or _is_called(part, aside):
            raise Objection(Code.NOT_THIS_VEHICLE, part.text)
    alters = _constrains(aside) if is_reason else _amends(aside, follows_a_request)
    if alters or _hides_a_move(aside) or _sets_an_order(aside) or (follows_a_request and _prefers_another(aside)):
        raise Objection(Code.RESERVATION, aside.text)


def _is_about_records(aside: Clause) -> bool:
    """ログの送り先は and an address: it says where records go, and quotes none."""
    named = [part for part in aside.parts if part.of(Kind.MARK, "meta") or part.mood is Mood.QUOTE]
    records = all(part.text.startswith(("ログ", "メモ", "議事録")) for part in named)
    owns = bool(named) and named[0] is aside.parts[0] and aside.sense != "say"
    return owns and records and bool(aside.all(Kind.UNKNOWN, "personal"))


def _is_called(word: Word, aside: Clause) -> bool:
    """田中さん、 and 皆さんに連絡です and 君は邪魔だから say who the request is for."""
    if not word.of(Kind.UNKNOWN, "listener") or (aside.sense == "be" and aside.all(Kind.UNKNOWN, "personal")):
        return False
    said = aside.text.partition(word.text)[2]
    if word.particle == "ni":
        return (
            aside.mood in REMARKS and not aside.forms & PAST and said.startswith(("連絡", "お知らせ", "お願い", "告"))
        )
    return said.startswith(("邪魔", "危")) if word.particle == "wa" else word.pause and not word.particle


def _hides_a_move(aside: Clause) -> bool:
    """With no comma, the 北に10m of 北に10m風が強いので may be a request."""
    for first, second in pairwise(aside.parts):
        if first.kind in SLOTS and not first.particle and second.kind is Kind.UNKNOWN:
            return is_whole([part for part in aside.parts if part.kind in (Kind.DIRECTION, Kind.AMOUNT)])
    return False


def _prefers_another(aside: Clause) -> bool:
    """After a request, 南が正しい and 単位はフィートです may correct it. 南が危ない does not."""
    if _RESCALES.search(aside.text) or (aside.slots and _PREFERS.search(aside.text)):
        return True
    last = aside.parts[-1] if aside.parts else None
    is_the_predicate = last is not None and last.kind is Kind.DIRECTION and not last.particle
    return is_the_predicate and aside.sense == "be" and not aside.has_subject() and aside.parts[0].particle == "no"


def _sets_an_order(aside: Clause) -> bool:
    """C地点が先ね and 撮影は最後だから."""
    names_a_step = bool(aside.slots or aside.all(Kind.ACTION, *ACTING)) or aside.about("photo", "video", "home")
    return names_a_step and bool(_IN_ORDER.search(aside.text))


def _constrains(reason: Clause) -> bool:
    """高度30mを超えないように is no mere purpose: it asks for something that we would have to check."""
    if "so-that" not in reason.forms:
        return False
    if reason.all(Kind.ZONE) or reason.about("no_fly"):
        return not (reason.sense == "avoid" or (reason.sense == "pass" and reason.forms & NEGATIVE))
    in_the_picture = any(part.particle == "ga" and part.sense != "vehicle" for part in reason.parts)
    forbids = bool(reason.forms & NEGATIVE) and reason.sense in ACTING
    route_or_bound = reason.sense in ("pass", "avoid", "exceed", "fall_below") and not in_the_picture
    return route_or_bound or forbids or bool(reason.all(Kind.AMOUNT))


def _amends(remark: Clause, follows_a_request: bool) -> bool:
    """Whether a remark may add to a request or limit it: 速度は秒速2mです, ただし…, 実行は不要です."""
    if remark.all(Kind.MARK, "except", "suppose"):
        return True
    if follows_a_request and remark.all(Kind.MARK, "still") and (remark.says_only() or remark.sense == "be"):
        return True
    if follows_a_request and remark.text.startswith(("これは", "今のは", "いまのは")) and remark.sense == "be":
        return True  # これはテストです
    if remark.sense in ACTING and remark.mood in (Mood.LINK, Mood.BARE):
        return follows_a_request  # the first half of a story
    if follows_a_request and ("as-for" in remark.forms or (remark.sense == "finish" and not remark.parts)):
        return True  # 飛ぶのは後でいい; and 終了 may mean the recording
    if remark.sense in (*URGING, "avoid") or ("too-much" in remark.forms and remark.forms & PAST):
        return bool(remark.all(Kind.AMOUNT))
    own_matter = bool(remark.all(Kind.UNKNOWN, *NOUNS, "personal")) or remark.about("battery", "gps")
    negative = bool(remark.forms & NEGATIVE) or remark.text.endswith(("ない", "ません"))
    if negative and (remark.all(Kind.MARK, "directive") or (follows_a_request and not own_matter)):
        return True
    if remark.all(Kind.MARK, "now") or (remark.forms & (PAST | _ONGOING) and not follows_a_request):
        return False
    if any(part.label in ("speed", "altitude", "radius") for part in remark.parts[:1]):
        return True
    if own_matter:
        return False
    wishes = remark.sense in ACTING and "wish" in remark.forms
    content = [part for part in remark.parts if part.kind in (Kind.ACTION, *SLOTS) and part.particle != "ga"]
    if not follows_a_request:  # 点検を始めます names the job
        content = [part for part in content if not part.of(Kind.ACTION, *JOBS, "shoot", "tell")]
    return bool(content) or remark.about("photo", "video") or (follows_a_request and wishes)
