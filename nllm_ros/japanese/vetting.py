"""Objects to a request that holds a word which changes what it means, and says which other words are in doubt."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.amounts import adds_on
from nllm_ros.japanese.clauses import (
    FILMING,
    FLYING,
    GOING,
    HALTING,
    HEADED,
    LIGHT,
    MOVE_EXAMPLE,
    SINKING,
    TILT_EXAMPLE,
    TURNING,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.phrases import NOUNS
from nllm_ros.japanese.places import vet_bare_name, vet_place, vet_route
from nllm_ros.japanese.questions import WH
from nllm_ros.japanese.words import Kind, Mood, Word

SPEED_EXAMPLE = f"秒速2mで{MOVE_EXAMPLE}」か「最高速度を秒速2mに制限して"
_BY_MARK = {
    "later": Code.FOR_LATER, "past": Code.NO_REQUEST, "meta": Code.QUOTED, "except": Code.RESERVATION,
    "other_vehicle": Code.NOT_THIS_VEHICLE, "ability": Code.NO_SUCH_ABILITY,
}  # fmt: skip
_WHERE = ("ni", "made", "via", "around", "kara", "toward", "along")
_WHO = ("wo", "ga", "wa", "mo")
_OF_PLACES = ("via", "around", "along", "next", "ahead_of")
_HERE = ("here", "there", "position", "vehicle")
_ARITHMETIC = ("足", "増", "減", "削", "追加", "プラス", "上乗せ", "上積み", "低減")
_HARMLESS = ("adverb", "quality", "interjection", "conjunction")


def vet_marks(clause: Clause) -> None:
    """What rules a request out whatever else it says."""
    for part in clause.parts:
        if part.kind is Kind.MISHEARD:
            heard = part.text.removesuffix("を") if part.particle else part.text
            raise Objection(Code.ASK_MISHEARD, clause.text.replace(heard, part.sense, 1))
        if part.kind is Kind.MARK and part.sense in _BY_MARK:
            raise Objection(_BY_MARK[part.sense], _bare(part))
        if part.of(Kind.AMOUNT, "vehicle"):
            raise Objection(Code.NOT_THIS_VEHICLE, _bare(part))
        if part.mood is Mood.QUOTE or (part.mood is Mood.QUESTION and clause.sense != "tell"):
            raise Objection(Code.QUOTED if part.mood is Mood.QUOTE else Code.ONLY_A_QUESTION)


def vet(clause: Clause) -> None:
    for part in clause.parts:
        if part.kind is Kind.ZONE:
            raise Objection(Code.NO_FLY_PLACE, part.sense)
        if part.of(Kind.TOPIC, "somewhere", "destination", "round_there") and clause.sense != "tell":
            raise Objection(Code.ASK_PLACE, MOVE_EXAMPLE)
        if part.of(Kind.MARK, "suppose") and clause.condition is None:
            raise Objection(Code.NO_SUCH_CONDITION, clause.text)
        if part.kind is Kind.UNKNOWN:
            _vet_stranger(part, clause)
    if clause.sense == "tell":
        return
    if clause.all(Kind.MARK, *WH):
        raise Objection(Code.ONLY_A_QUESTION)
    if any(part.of(Kind.TOPIC, "vehicle") and part.particle == "ga" for part in clause.parts):
        raise Objection(Code.NO_REQUEST)
    if "come" in clause.forms and not _comes_anyway(clause):
        # 撮ってきて also asks it to come back, and does not say where to.
        raise Objection(Code.ASK_ORDER, "写真を撮ってから帰還して")
    if clause.sense == "unknown" and not clause.slots and (clause.all(Kind.UNKNOWN, *NOUNS) or clause.about("view")):
        raise Objection(Code.NO_SUCH_ABILITY, clause.text)
    if (
        clause.sense == "return"
        and clause.all(Kind.MARK, "little")
        and clause.says_only()
        and "come" not in clause.forms
    ):
        raise Objection(Code.ASK_AMOUNT, "後ろに3m下がって」か「ホームに戻って")
    if "keep-on" in clause.forms and clause.sense in ("shoot", "take") and not clause.about("video"):
        raise Objection(Code.ASK_AMOUNT, "写真を2枚撮って」か「録画を開始して")
    vet_bare_name(clause)
    if clause.all(Kind.MARK, "vague") and (
        not clause.all(Kind.AMOUNT) or (clause.about("altitude") and clause.sense == "do")
    ):
        raise Objection(Code.ASK_AMOUNT, _example(clause))  # 高度を5m大きくして is no altitude
    if clause.sense in VERTICAL and clause.said.startswith(_ARITHMETIC) and not clause.about("altitude", "camera"):
        raise Objection(Code.ASK_DIRECTION, _example(clause))  # 5m足して, to what?
    for part in clause.parts:
        _vet_relation(part, clause)


def _comes_anyway(clause: Clause) -> bool:
    """戻ってきて, 降りてきて and 見回ってきて ask for nothing more than their first verb."""
    tours = clause.sense in ("round", "patrol", "circle") or bool(clause.all(Kind.ROUTE))
    tours |= bool(clause.all(Kind.AMOUNT, "distance")) and not clause.said.startswith(("行", "いっ"))
    return tours or clause.sense in ("return", "rth", "land", *VERTICAL, "unknown") or clause.about("home")


def _vet_relation(part: Word, clause: Clause) -> None:
    """北から, 倉庫の北 and 10m以上 hold the words of a command, and mean something else."""
    tilts_on = part.kind is Kind.MARK and adds_on(clause) and clause.all(Kind.AMOUNT, "angle")
    if part.particle in _OF_PLACES and not _is_a_location(part):
        raise Objection(Code.ASK_AGAIN, MOVE_EXAMPLE)
    if part.kind is Kind.AMOUNT:
        _vet_amount(part, clause)
    elif part.kind is Kind.PLACE or part.of(Kind.TOPIC, "home"):
        vet_place(part, clause)
    elif part.kind is Kind.ROUTE:
        vet_route(part, clause)
    elif part.kind is Kind.DIRECTION:
        if part.sense == "slant" or part.particle == "to":
            raise Objection(Code.ASK_ONE_AT_A_TIME, "前に3m、右に3m移動して")
        moves_away = not part.particle and clause.said.startswith(("離れ", "はなれ", "よけ"))  # 右、危ない、5m離れて
        if part.particle in ("kara", "ga") or part.bound or moves_away:
            raise Objection(Code.ASK_DIRECTION, _example(clause))
    elif part.of(Kind.TOPIC, "here"):
        # ここをA地点にして names a place, and ここに戻って means the speaker's.
        is_object = part.particle == "wo" and clause.sense not in ("keep", *FILMING)
        if is_object or part.particle == "made" or (part.particle == "ni" and clause.sense in (*GOING, "rth")):
            raise Objection(Code.ASK_AGAIN, "録画を止めて" if clause.sense == "record" else MOVE_EXAMPLE)
    elif part.of(Kind.MARK, "also") and clause.about("camera") and (clause.sense in VERTICAL or tilts_on):
        raise Objection(Code.ASK_AMOUNT, TILT_EXAMPLE)  # もう10度下げて: the pitch is not known
    elif part.of(Kind.TOPIC, "speed") and clause.sense in VERTICAL:
        raise Objection(Code.ASK_AGAIN, SPEED_EXAMPLE)


def _is_a_location(word: Word) -> bool:
    if word.kind is Kind.TOPIC:
        return word.sense in ("home", "path", "circle") or (word.sense in _HERE and word.particle == "around")
    return word.kind not in (Kind.AMOUNT, Kind.DIRECTION) or word.sense in ("lat", "lon", "radius")


def _vet_amount(amount: Word, clause: Clause) -> None:
    is_a_limit = clause.sense == "limit" and amount.bound in ("", "<", "<=")
    inexact = not is_a_limit and (amount.bound or (amount.sense == "distance" and amount.particle == "no"))
    negative = amount.value < 0 and amount.sense not in ("angle", "lat", "lon")
    negative |= amount.value == 0 and amount.sense in ("distance", "speed", "radius", "laps")
    if inexact or negative or amount.particle in ("kara", "to", "mo"):
        raise Objection(Code.ASK_AMOUNT, _example(clause))


def _example(clause: Clause) -> str:
    """A sentence of the same kind that would work."""
    if clause.sense == "limit":
        return "最高速度を秒速4mに制限して" if clause.all(Kind.AMOUNT, "speed") else "高度の上限を50mにして"
    if clause.sense in FILMING:
        return "写真を2枚撮って"
    if clause.sense in VERTICAL or clause.about("altitude"):
        return "3m下降して" if clause.sense in SINKING else "3m上昇して"
    return "右に90度回って" if clause.sense in TURNING else "8秒待機して" if clause.sense in HALTING else MOVE_EXAMPLE


def _vet_stranger(word: Word, clause: Clause) -> None:
    if word.sense in _HARMLESS:
        return
    if clause.sense == "tell":
        if word.sense != "other":
            raise Objection(Code.NO_SUCH_READING, clause.text)
        return
    if word.of(Kind.UNKNOWN, "listener") and word.particle in ("", "wa", "mo", "de"):
        raise Objection(Code.NOT_THIS_VEHICLE, _bare(word))
    if word.particle == "next":
        raise Objection(Code.FOR_LATER, word.text)
    if _is_the_way(word, clause):
        return
    measured = bool(clause.all(Kind.AMOUNT))
    if word.particle in _WHERE or word.suffix in ("above", "toward", "spot"):
        has_its_own_way = clause.all(Kind.DIRECTION) or clause.sense in (*VERTICAL, *HEADED)
        if clause.sense in (*FLYING, "") and not (measured and has_its_own_way and word.particle == "ni"):
            raise Objection(Code.NO_SUCH_PLACE, _bare(word))
    if word.particle in _WHO and clause.sense not in ("shoot", "record"):
        # 畑の上を北へ進んで names the way. 荷物を上げて names another thing to move.
        on_the_way = clause.sense in (*GOING, *HEADED) and not clause.forms & {"ichidan", "godan-す"}
        if word.particle == "wo" and measured and (on_the_way or clause.sense == "unknown"):
            return
        if clause.sense in ("patrol", "circle"):
            raise Objection(Code.NO_SUCH_PLACE, _bare(word))
        if clause.sense in FLYING:
            raise Objection(Code.NOT_THIS_VEHICLE, _bare(word))
        raise Objection(Code.NO_SUCH_ABILITY, clause.text)


def _is_the_way(word: Word, clause: Clause) -> bool:
    """畑の上を北へ30m: the direction and the distance say all that the 畑 could."""
    over = word.of(Kind.UNKNOWN, "scenery") and word.suffix == "above" and word.particle == "wo"
    beside = word.of(Kind.UNKNOWN, "scenery") and word.particle == "along"
    has_a_way = clause.sense in HEADED or bool(clause.all(Kind.DIRECTION))
    flies = clause.sense in (*GOING, *HEADED, *LIGHT) and bool(clause.all(Kind.AMOUNT, "distance"))
    return flies and (over or (beside and has_a_way))


def strangers(clause: Clause) -> list[Word]:
    """The words that nothing accounts for. A status question may be worded as freely as it likes."""
    loose = (Kind.UNKNOWN, Kind.ACTION, Kind.VERB, Kind.RATE, Kind.PARTICLE, Kind.SUFFIX, Kind.BOUND)
    found = [
        part for part in clause.parts if part.kind in loose or part.of(Kind.MARK, "directive") or _singles_out(part)
    ]
    if clause.sense == "tell":
        return [part for part in found if part.kind is Kind.ACTION]
    return [part for part in found if not _is_the_way(part, clause)]


def _singles_out(word: Word) -> bool:
    """次の鉄塔 is not the one that the site names."""
    return word.of(Kind.MARK, "then", "first") and word.particle == "no"


def is_harmless(stranger: Word, request: Clause) -> bool:
    """An adverb says how, and cannot change what is done, where or how far.

    It can make a verb of する, though, and a report of a terse order: 無事に着陸.
    """
    if request.sense in LIGHT or request.mood in (Mood.BARE, Mood.PLAIN):
        return False
    if stranger.of(Kind.UNKNOWN, "quality"):
        return stranger.particle in ("ni", "to") or stranger.text.endswith("く")
    return stranger.of(Kind.UNKNOWN, *_HARMLESS) and stranger.particle in ("", "ni", "to")


def _bare(word: Word) -> str:
    """The word less its particle."""
    particles = ("まで", "から", "を", "に", "へ", "は", "が", "も", "で", "の")
    ending = next((particle for particle in particles if word.particle and word.text.endswith(particle)), "")
    return word.text.removesuffix(ending)[:40]
