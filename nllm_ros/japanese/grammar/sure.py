"""Whether a reading is sure. It starts from no: a mood that is not listed here, or a mark that is not in marks.py, makes a guess.

A misreading needs room: an unusual wording beside a second one, beside other talk, or beside another order. So a sentence
is sure in three shapes only.

    one order with a verb    with any talk round it, or else with one loose wording
    one order with no verb   with no talk but a greeting, or else with one loose wording
    a sequence               joined as joints.py allows, with talk before it or else with one loose word

A job is read back whatever its wording, so a sentence with one need only be free of guesses.
"""

from nllm_ros.japanese.grammar import marks
from nllm_ros.japanese.grammar.fit import Feature, is_consistent
from nllm_ros.japanese.grammar.joints import is_a_sequence
from nllm_ros.japanese.grammar.order import JOBS, STILL, Order
from nllm_ros.japanese.words.endings import Mood

_PLAIN = marks.PLAIN | {Mood.REQUEST, Mood.LINK, Mood.NOUN, None}
_TALK = marks.TALK
_LOOSE = marks.LOOSE | {Mood.LETS, Mood.WISH, Mood.OBJECT, Mood.STANDING}
_JOINING = marks.JOINING | {Mood.THEN, Mood.STEM, Mood.WHEN, Mood.BEFORE, Mood.WHILE}
_ENDS_A_JOB = {Mood.PLAIN, Mood.HINT}

_ELSEWHERE = ("at", "at_home", "altitude", "target", "reached")
"""With one of these, even a halt moves the vehicle."""
_MOST_UNASKED_SHOTS = 5


def is_sure(orders: tuple[Order, ...]) -> bool:
    if not all(map(is_consistent, orders)):
        return False
    if any(order.does in JOBS for order in orders):
        ending = _ENDS_A_JOB if orders[-1].does in JOBS else set()
        wording = (_wording(orders[-1]) - ending).union(*map(_wording, orders[:-1]))
        return wording <= _TALK | _LOOSE | _JOINING
    if len(orders) == 1:
        return _stands_alone(orders[0])
    first, *others = map(_wording, orders)
    unusual = [
        *first - {"reason", "talk"} - _JOINING,
        *(mark for each in others for mark in each - {"inquires"} - _JOINING),
    ]
    is_plain = not unusual or (unusual == ["loose"] and first.isdisjoint(_TALK))
    return (is_plain and is_a_sequence(orders)) or all(map(_is_harmless, orders))


def _wording(order: Order) -> set[Feature]:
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
    if order.does in (*STILL, "hover", "stop_recording", "stop_intervals") and not order.has(*_ELSEWHERE):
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
        is_a_position = order.does != "level" and order.has("altitude")
        return not (is_a_measurement or is_a_position or "framed" in order.marks)
    return (order.number("count") or 0) <= _MOST_UNASKED_SHOTS


def _may_open(order: Order) -> bool:
    """It needs nothing to have been said before it."""
    if "further" in order.marks and order.is_terse:
        return order.does in ("move", "climb", "turn", "tilt") or order.number("count") == 1
    if order.has("reached") or (order.marks >= {"last", "then"} and order.is_bare):
        return False
    return not order.marks >= {"then", "reason"} and not ("calls_off" in order.marks and order.has("at"))
