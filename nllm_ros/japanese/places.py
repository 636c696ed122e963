"""Objects where a request names a place, a route or home, and does not ask to go there."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    FILMING,
    GOING,
    LIGHT,
    MOVE_EXAMPLE,
    Clause,
    Objection,
)
from nllm_ros.japanese.words import Kind, Word

_AWAY = ("抜", "離", "はな", "出", "よけ", "どい", "どけ", "かわ", "逸", "遠ざ", "飛ば", "とば", "逃", "退", "ず", "距離", "動か", "移し")  # fmt: skip


def vet_bare_name(clause: Clause) -> None:
    """倉庫へ and 次は倉庫 ask for a flight. 倉庫 alone does not."""
    names = [*clause.all(Kind.PLACE), *clause.all(Kind.ROUTE)]
    if (
        clause.sense not in LIGHT
        or len(names) != 1
        or clause.all(Kind.AMOUNT, "laps", "radius")
        or clause.about("photo", "video", "nose")
    ):
        return
    name = names[0]
    is_next = name.particle in ("", "de", "wo") and bool(
        clause.all(Kind.MARK, "then", "first") or "ask" in clause.forms
    )
    is_next &= not (name.suffix == "spot" and name.particle == "wo")  # 倉庫の座標をお願い
    is_next |= name.suffix == "above" and any(part.particle in ("ni", "made") for part in clause.all(Kind.AMOUNT))
    if name.kind is Kind.ROUTE and clause.verb is None:
        raise Objection(Code.ASK_AGAIN, f"{name.sense}を巡回して")
    if name.kind is Kind.PLACE and name.particle not in ("ni", "made", "toward") and not is_next:
        raise Objection(Code.ASK_AGAIN, f"{name.sense}へ行って")


def vet_place(place: Word, clause: Clause) -> None:
    places = clause.all(Kind.PLACE)
    if place.particle in ("ahead_of", "next") and (len(places) < 2 or place is places[-1]):
        raise Objection(Code.ASK_PLACE, MOVE_EXAMPLE)
    if place.particle == "ahead_of" and len(places) > 2:
        raise Objection(Code.ASK_ORDER, f"{places[1].sense}、{places[0].sense}の順に回って")
    if _is_left_or_skipped(place, clause) or (place.kind is Kind.TOPIC and not _is_homeward(place, clause)):
        raise Objection(Code.ASK_PLACE, f"{place.sense}へ行って" if place.kind is Kind.PLACE else "帰還して")
    if (
        clause.sense in ("round", "patrol")
        and len(places) == 2
        and places[0].particle == "kara"
        and ("まで" in places[1].text or places[1].particle == "wo")
    ):
        raise Objection(Code.ASK_ORDER, f"{places[0].sense}、{places[1].sense}の順に回って")
    owns = place.particle == "no" and not (clause.about("path", "altitude", "circle") or clause.sense == "limit")
    beside = place.suffix in ("side", "ahead", "after") and clause.sense not in ("face", "aim")
    that_way = clause.sense in GOING and any(way in place.text for way in ("の方向", "の方角", "方面"))
    that_way |= _is_only_a_little(place, clause)
    above_home = place.kind is Kind.TOPIC and place.suffix == "above"  # 帰還 would land
    if owns or beside or that_way or above_home or place.bound or place.particle in ("ga", "along"):
        films = place.kind is Kind.PLACE and clause.sense in FILMING
        raise Objection(Code.ASK_AGAIN, f"{place.sense}の方を向いて写真を撮って" if films else MOVE_EXAMPLE)


def _is_only_a_little(place: Word, clause: Clause) -> bool:
    """もう少し倉庫に寄って does not go all the way. ちょっと倉庫まで行って does."""
    marks = clause.all(Kind.MARK, "little")
    if not marks or clause.sense not in (*GOING, *LIGHT) or place.particle == "made" or clause.about("photo"):
        return False
    is_casual = all(mark.text in ("ちょっと", "ちょい", "ちょいと", "ちょっくら", "ちょ", "ちと") for mark in marks)
    return not is_casual or place.suffix == "toward" or clause.said.startswith(("寄", "よっ", "よせ", "ず"))


def vet_route(route: Word, clause: Clause) -> None:
    leaves = clause.said.startswith(_AWAY) and clause.sense != "fly"
    if leaves or clause.sense in ("return", "bring_back"):
        raise Objection(Code.ASK_AGAIN, f"{route.sense}を巡回して")


def _is_homeward(home: Word, clause: Clause) -> bool:
    """ホームから離れて and ホームの周りを飛んで name home, and are no return."""
    if clause.sense == "limit" or (home.particle == "de" and clause.sense in ("land", "alight", "do")):
        return True
    return home.particle in ("", "ni", "made", "toward", "wa")


def _is_left_or_skipped(place: Word, clause: Clause) -> bool:
    """A地点を離れて and A地点は飛ばして have a verb of going, and do not go there."""
    if clause.sense in (*LIGHT, "set") and place.particle == "wo" and len(clause.all(Kind.PLACE)) > 1:
        return True  # A地点をB地点にして
    if clause.sense == "quit" and not clause.about("video"):
        return True
    if clause.sense not in ("go", "fly", "advance") or clause.all(Kind.AMOUNT, "laps", "radius"):
        return False
    if place.particle in ("wo", "wa", "") and clause.said.startswith(_AWAY):
        return place is clause.slots[-1] or place.particle == "wa" if clause.slots else True
    is_alone = len(clause.all(Kind.PLACE)) < 2
    return place.particle == "wo" and is_alone and not place.suffix and not clause.said.startswith("訪")
