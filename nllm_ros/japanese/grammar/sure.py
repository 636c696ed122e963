"""Whether a reading is sure. It starts from no: a mood that is not listed here, or a mark that is not in marks.py, makes a guess.

A misreading needs room: an unusual wording beside a second one, beside other talk, or beside another order. So a sentence
is sure in three shapes only.

    one order with a verb    with any talk round it, or else with one loose wording
    one order with no verb   with no talk but a greeting, or else with one loose wording
    a sequence               joined as joints.py allows, with talk before it or else with one loose word
"""

from collections.abc import Callable, Mapping

from nllm_ros.japanese.grammar import marks
from nllm_ros.japanese.grammar.joints import STILL, is_a_sequence
from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.words.endings import Mood

_PLAIN = marks.PLAIN | {Mood.REQUEST, Mood.LINK, Mood.NOUN, None}
_TALK = marks.TALK
_LOOSE = marks.LOOSE | {Mood.LETS, Mood.WISH, Mood.OBJECT, Mood.STANDING}
_JOINING = marks.JOINING | {Mood.THEN, Mood.STEM, Mood.WHEN, Mood.BEFORE, Mood.WHILE}

_ELSEWHERE = ("at", "at_home", "altitude", "target", "reached")
"""With one of these, even a halt moves the vehicle."""
_MOST_UNASKED_SHOTS, _HIGHEST_LOW_BATTERY = 5, 70
_CORRECTABLE = frozenset({
    "moved", "way", "vertical", "distance", "height", "target", "side", "angle", "nose", "point", "heading",
    "goal", "spoken", "duration", "count", "photo", "camera", "tilt", "tilted", "limited", "cap", "most", "watched", "level", "sign",
})  # fmt: skip
"""The slots of an order that was corrected. Any other may or may not have gone with what was taken back."""


def is_sure(orders: tuple[Order, ...]) -> bool:
    if not all(_NEEDS[each](order) for order in orders for each in _NEEDS.keys() & _features(order)):
        return False
    if len(orders) == 1:
        return _stands_alone(orders[0])
    first, *others = map(_wording, orders)
    unusual = [
        *first - {"reason", "talk"} - _JOINING,
        *(mark for each in others for mark in each - {"inquires"} - _JOINING),
    ]
    is_plain = not unusual or (unusual == ["loose"] and first.isdisjoint(_TALK))
    return (is_plain and is_a_sequence(orders)) or all(map(_is_harmless, orders))


def _features(order: Order) -> set[Mood | str | None]:
    return {order.mood, *order.marks, *dict(order.slots)}


def _wording(order: Order) -> set[Mood | str | None]:
    """All that is not plain in it."""
    return {order.mood, *order.marks} - _PLAIN


def _is_harmless(order: Order) -> bool:
    """Questions and halts can stand together however they are worded."""
    is_a_halt = order.does == "hover" and not order.has("duration", *_ELSEWHERE)
    is_still = is_a_halt or order.does in ("query", "plan_route")
    return is_still and _wording(order) <= {*_TALK, *_LOOSE, "stopped", "run_on"}


def _stands_alone(order: Order) -> bool:
    wording = _wording(order) - ({Mood.HINT} if order.does in ("query", "plan_route") else set())
    if not wording <= _TALK | _LOOSE or not _may_open(order):
        return False
    if order.does == "limit" and order.is_terse and not order.marks.isdisjoint(("reason", "talk", "reports")):
        return False
    if order.does in (*STILL, "hover", "stop_recording") and not order.has(*_ELSEWHERE):
        return order.does in ("query", "plan_route", "hover") or len(wording & _LOOSE) < 2
    if order.is_bare and order.does not in ("again", "take_route") and not _needs_no_verb(order):
        return False
    beside = {"inquires", "reason"} if "loose" in wording else {"talk"} if Mood.LETS in wording else set()
    return wording <= _TALK or len(wording - beside) == 1


def _needs_no_verb(order: Order) -> bool:
    """Beside a warning, 右10m is where the danger is, and beside any talk 高度30m is how high the vehicle is."""
    is_a_readout = "readout" in order.marks
    if "unsaid" in order.marks and not is_a_readout:
        return order.marks.isdisjoint(("reason", "reports"))
    if not order.marks.isdisjoint(("reason", "talk", "reports", "topic")):
        return False
    if order.is_terse and is_a_readout:
        is_a_measurement = order.has("at") or ("sized" in order.marks and not order.has("target"))
        return not (is_a_measurement or "framed" in order.marks) and (
            order.does == "level" or not order.has("altitude")
        )
    return (order.number("count") or 0) <= _MOST_UNASKED_SHOTS


def _may_open(order: Order) -> bool:
    """It needs nothing to have been said before it."""
    if "further" in order.marks and order.is_terse:
        return order.does in ("move", "climb", "turn", "tilt") or order.number("count") == 1
    if order.has("reached") or (order.marks >= {"last", "then"} and order.is_bare):
        return False
    return not order.marks >= {"then", "reason"} and not ("calls_off" in order.marks and order.has("at"))


def _is_for_the_vehicle(order: Order) -> bool:
    """倉庫に戻ろう may be said to the crew."""
    is_for_anyone = order.does in ("go_to", "go_home", "patrol") or order.has("at")
    is_for_anyone |= "common" in order.marks and order.does != "hover"
    return order.has("moved", "addressed") or not is_for_anyone


def _is_met(order: Order) -> bool:
    """少し is met by an amount, and asks nothing of a halt, a shot or a question. A whole leg or a landing drops it."""
    has_an_amount = order.has("distance", "angle", "tilted", "duration", "target") or bool(order.missing)
    return has_an_amount or order.does in ("hover", "photograph", "query")


def _can_be_added_to(order: Order) -> bool:
    """A height, a limit, a heading and a tilt are absolute."""
    return (
        order.does not in ("level", "limit")
        and not order.has("heading", "stated", "target", "pitch")
        and "to_angle" not in order.marks
    )


def _needs_nothing_from_it(order: Order) -> bool:
    """After a reason, a speed may be the wind's, 動画を入れて may mean into the report, and 離れて be said to onlookers."""
    is_for_anyone = order.does == "move" and "loose" in order.marks and "distancing" not in order.marks
    return order.word("watched") != "speed" and not (
        is_for_anyone or (order.does == "record" and "loose" in order.marks)
    )


def _is_a_bare_height(order: Order) -> bool:
    return order.has("target") and not order.has("height")


def _is_no_charger(order: Order) -> bool:
    """電池が90%になったら止めて is about one that is charging."""
    may_rise = "reaches" in order.marks and (order.number("level") or 0) > _HIGHEST_LOW_BATTERY
    return order.word("watched") != "battery" or (order.word("sign") in ("<", "<=") and not may_rise)


def _is_said_first(order: Order, first: str, *others: str) -> bool:
    """Places are flown in the order of their slots, which must be the order in which they were said."""
    return next(slot for slot, _ in order.slots if slot in (first, *others)) == first


def _ends_at_its_goal(order: Order) -> bool:
    """The goal is flown to last, so no place may be said after it."""
    return [slot for slot, _ in order.slots if slot in ("stop", "goal", "aim")][-1] != "stop"


def _is_said_before_the_rest(order: Order) -> bool:
    """A height or a pace that is said after a place to pass may start there."""
    slots = [slot for slot, _ in order.slots]
    return {"altitude", "speed", "slow", "same_heading", "facing", "watching"}.isdisjoint(slots[slots.index("via") :])


_NEEDS: Mapping[Mood | str | None, Callable[[Order], bool]] = {
    # Moods.
    Mood.LETS: _is_for_the_vehicle,
    Mood.OBJECT: lambda order: order.has("duration", "distance", "count"),
    Mood.WHILE: lambda order: not order.has("duration"),
    Mood.STANDING: lambda order: order.does == "rule",
    # Marks, which marks.py explains.
    "progressive": lambda order: order.does in ("hover", "record"),
    "nominal": lambda order: order.mood is Mood.REQUEST and "unsaid" not in order.marks and order.does != "level",
    "with": lambda order: (
        not order.is_bare
        or order.does in ("take_off", "move", "go_to", "patrol", "orbit", "hover", *STILL)
        or (order.does == "level" and "unsaid" in order.marks)
    ),
    "mended": lambda order: dict(order.slots).keys() <= _CORRECTABLE and "retreats" not in order.marks,
    "sets": lambda order: "until" not in order.marks,
    "skips": lambda order: order.does != "patrol",
    "parting": lambda order: order.has("home", "homeward", "bound_home", "moved", "addressed"),
    "by": lambda order: order.mood is None or "mended" in order.marks,
    "tacked_on": lambda order: order.does in STILL,
    "faced": lambda order: order.does == "face" and "turns" not in order.marks,
    "further": _can_be_added_to,
    "readout": lambda order: "loose" not in order.marks or order.does not in ("move", "climb"),
    "beforehand": lambda order: order.does not in ("move", "come_home", "go_home"),
    "retreats": lambda order: "reason" not in order.marks or "distancing" in order.marks,  # it may be said to onlookers
    "overhead": lambda order: (
        not ("sized" in order.marks or (order.does == "land" and order.has("onto", "here")) or _is_a_bare_height(order))
    ),
    "afterthought": lambda order: not order.has("straight", "below", "whirl"),  # each may be an order of its own
    "states": lambda order: order.marks.isdisjoint(("now", "talk", "reason")),
    "called": lambda order: order.does != "hover",
    "unchanging": lambda order: (
        not order.has("height", "nose", "camera", "video", "shooting", "limited", "paced", "cap")
    ),
    "names_a_spot": lambda order: order.does in ("move", "climb", "level", "go_to", "arrive"),
    "to_the_start": lambda order: order.does != "come_home",
    "kilos": lambda order: order.does != "climb",
    "relative": lambda order: order.has("distance", "angle"),
    "shifts": lambda order: order.number("pitch") != 0,
    "this_spot": lambda order: order.does != "rule",
    "tours": lambda order: "passing" not in order.marks,
    "inquires": lambda order: "reports" not in order.marks,
    "distancing": lambda order: order.word("vertical") != "down" or order.has("height", "vertical"),
    "reason": _needs_nothing_from_it,
    # Slots. 1度 is more often "once" than an angle, 倉庫で録画はやめて may only call it off, and 倉庫で異常確認 be a report.
    "angle": lambda order: order.number("angle") not in (1, 2),
    "tilted": lambda order: order.number("tilted") not in (1, 2),
    "target": lambda order: (
        order.has("height") or not order.has("vertical") or "answered" in order.marks
    ),  # 下へ3mまで may be how far at most
    "from_here": lambda order: (
        order.does == "take_off" or order.marks.isdisjoint(("aloft", "sized")) or order.has("distance")
    ),
    "at": lambda order: order.does not in ("stop_recording", "query"),
    "little": _is_met,
    "somewhere": lambda order: (
        "answered" in order.marks or bool(order.missing)
    ),  # beside a name, it says something more
    "ordered": lambda order: (
        order.does != "go_to" or order.has("stop", "via")
    ),  # A地点からC地点まで順に has places between
    "watched": _is_no_charger,
    "stop": _ends_at_its_goal,
    "spoken": lambda order: not order.has("via") or _is_said_first(order, "via", "spoken"),
    "origin": lambda order: _is_said_first(order, "origin", "via", "stop"),
    "via": _is_said_before_the_rest,
}
