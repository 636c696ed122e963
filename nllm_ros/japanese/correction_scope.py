"""Asks where it is not plain how much a correction takes back."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import HEADED, VERTICAL, Clause, Objection
from nllm_ros.japanese.words import Kind, Mood

CONDITIONAL = (Mood.WHEN, Mood.IF)
EXAMPLE = "左に4m移動して"


def check_its_scope(marker: str, kept: list[Clause], new: Clause) -> None:
    old = kept[-1]
    narrows = any("だけ" in part.text or "のみ" in part.text for part in new.slots) and marker == "correct"
    narrows &= len(kept) > 1 or len(old.all(Kind.PLACE)) > 1  # やっぱりB地点だけ
    drops_its_condition = len(kept) > 1 and kept[-2].mood in CONDITIONAL and not new.slots and new.sense == old.sense
    stops_a_recording = new.sense == "stop" and not new.parts and (old.about("video") or old.all(Kind.ACTION, "record"))
    is_an_earlier_leg = bool(old.all(Kind.AMOUNT, "angle")) and [part.sense for part in new.slots] == ["length"]
    reaches_further = narrows or drops_its_condition or stops_a_recording or is_an_earlier_leg
    if reaches_further or _leaves_the_place_open(old, new) or _may_change_the_datum(old, new):
        raise Objection(Code.ASK_CORRECTION, EXAMPLE)


def _leaves_the_place_open(old: Clause, new: Clause) -> bool:
    """Whether it is in doubt which place of a list is replaced, or whether the old place or height still stands."""
    places, others = old.all(Kind.PLACE), new.all(Kind.PLACE)
    if others:
        if len(places) < 2:
            return False
        is_a_pair = any(place.particle == "to" for place in places)
        is_another_role = others[0].particle == "via" and places[-1].particle != "via"
        return len(others) > 1 or old.verb is not None or is_a_pair or is_another_role
    has_a_where = bool(places) or any(part.label == "altitude" and part.particle == "de" for part in old.parts)
    says_it_bare = has_a_where and bool(old.verb) and new.sense == old.sense and not new.slots  # いや、直接帰還して
    is_another_move = bool(new.all(Kind.DIRECTION)) or (new.sense in (*VERTICAL, *HEADED) and new.sense != old.sense)
    may_stay_there = is_another_move and any(place.particle == "de" for place in places)
    return says_it_bare or may_stay_there or (bool(places) and new.about("here"))


def _may_change_the_datum(old: Clause, new: Clause) -> bool:
    """After 10mまで, 3mだけ may be how far and not how high. After 5m上昇, 30mに may be how high."""
    before, after = (each.all(Kind.AMOUNT, "length") for each in (old, new))
    if len(before) != 1 or len(after) != 1 or after[0].label or (old.verb and new.sense in VERTICAL):
        return False
    if before[0].particle == "made" and after[0].particle not in ("made", "ni"):
        return (
            "だけ" in after[0].text or bool(new.all(Kind.MARK, "also") or new.all(Kind.ACTION)) or new.sense in VERTICAL
        )
    return old.sense in VERTICAL and not before[0].particle and after[0].particle == "ni"
