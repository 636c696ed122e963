"""When a sequence of orders surely means its steps, one after another. Any other sequence is at best a guess."""

from collections.abc import Callable
from typing import NamedTuple

from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.words.endings import Mood

_TRAVELS = ("move", "go_to", "over_home", "arrive", "patrol", "come_home", "go_home")
FLIGHTS = ("move", "go_to", "over_home", "patrol", "orbit", "photograph")
_GOALS = ("goal", "aim", "spoken", "towards", "bound_for")
_STAY_PUT = ("query", "plan_route", "limit", "rule")


class Place(NamedTuple):
    """An order in its sentence."""

    before: tuple[Order, ...]
    order: Order
    after: tuple[Order, ...]

    def marked(self, *marks: str) -> bool:
        return not self.order.marks.isdisjoint(marks)

    @property
    def is_said_to_follow(self) -> bool:
        return self.marked("then", "further") or self.before[-1].mood in (Mood.THEN, Mood.WHEN, Mood.BEFORE)

    @property
    def has_travelled(self) -> bool:
        return any(order.frame.does in _TRAVELS or order.has("at") for order in self.before)


def is_sure(orders: tuple[Order, ...]) -> bool:
    places = [Place(orders[:index], order, orders[index + 1 :]) for index, order in enumerate(orders)]
    if not all(rule(place) for place in places for rule in _OF_ANY_ORDER):
        return False
    return all(rule(place) for place in places[1:] for rule in _OF_A_LATER_ORDER)


def is_alike(one: Order, other: Order) -> bool:
    """The same kind of thing in the same direction, so that the second may be an echo or a correction."""
    telling = ("way", "vertical", "side", *_GOALS, "at", "altitude", "sensor", "limited", "watched")
    if {one.frame.does, other.frame.does} == {"climb", "level"}:
        return one.has("target", "altitude") and other.has("target", "altitude")
    return one.frame.does == other.frame.does and set(one.words(*telling)) >= set(other.words(*telling))


def is_done_after(order: Order, first: Order) -> bool:
    """着陸する前に撮って asks for the landing too. 離陸する前に電池を見て only says when."""
    return order.frame.does != "take_off" and first.frame.does not in _STAY_PUT and not order.missing


def _is_said_after(order: Order, slot: str, other: str) -> bool:
    slots = [name for name, _ in order.slots]
    return slot in slots and other in slots[: slots.index(slot)]


def _is_plainly_asked(at: Place) -> bool:
    """上がれる？ may be a question, and 上がる tells a story if anything goes with it."""
    if at.order.mood in (Mood.PLAIN, Mood.WISH):
        return not at.after and (at.order.mood is Mood.WISH or not (at.before or at.marked("reason")))
    if at.order.mood in (Mood.STEM, Mood.THEN) and not at.after:
        return False
    if at.order.mood is Mood.STANDING:
        return at.order.frame.does == "rule"
    if at.order.mood is Mood.WHILE:
        return at.order.frame.does == "record" and not at.order.has("duration")
    return at.order.mood is not Mood.HINT


def _is_what_its_rows_allow(at: Place) -> bool:
    films = "photograph" if at.order.has("shooting") else "record" if at.marked("ends") else ""
    if any(order.frame.does == films for order in at.before):
        return False
    return not at.marked("guess") and not (at.marked("alone") and (at.before or at.after or at.marked("corrects")))


def _is_no_phrase_of_the_next(at: Place) -> bool:
    """風車に向かって撮って may only face it, and 高度は50m、速度は5m/sに制限して sets two limits."""
    if not at.after:
        return True
    if at.marked("toward") and "run_on" in at.after[0].marks:
        return False
    if _is_said_after(at.order, "via", "goal"):
        return False
    return not (at.order.is_terse and (at.order.marks >= {"prepares", "topic"} or at.after[0].frame.does in _STAY_PUT))


def _is_no_call_out(at: Place) -> bool:
    """Beside a warning or a halt, 右10m says where the danger is."""
    if not at.order.is_terse or at.order.frame.does in _STAY_PUT:
        return True
    halts = (order.frame.does == "hover" and not order.has("duration") for order in (*at.before[-1:], *at.after[:1]))
    return not any(halts) and not any("reason" in order.marks for order in (*at.before, at.order, *at.after))


def _is_where_its_joint_says(at: Place) -> bool:
    if at.marked("last") and at.after:
        return False
    if at.marked("beforehand"):
        return len(at.before) == 1 and not at.after
    if at.order.mood is Mood.BEFORE:
        return len(at.after) == 1 and is_done_after(at.order, at.after[0])
    if at.order.has("reached"):
        return bool(at.before) and at.before[-1].frame.does == "take_off"
    if at.marked("there") and at.order.has("down_here") and not at.before:
        return False
    if not at.before:
        return not at.order.marks >= {"after", "reason"}  # 雨が降るので、それから: after the rain
    return not at.marked("first") or at.before[-1].mood in (Mood.THEN, Mood.WHEN)


def _has_a_direction(at: Place) -> bool:
    """After flying north, 10m進んで may mean further north."""
    if not at.marked("onward"):
        return True
    courses = [order for order in at.before if order.frame.does in (*_TRAVELS, "turn", "face")]
    is_forward = not courses or courses[-1].frame.does in ("turn", "face") or courses[-1].word("way") == "forward"
    return is_forward and not at.marked("corrects")


def _is_more_than_a_moment(at: Place) -> bool:
    """A wait between two steps needs a length, and 1度 is more often "once" than an angle."""
    waits = at.order.frame.does == "hover" and not at.order.has("duration")
    return (
        not (waits and at.before and at.after and at.after[0].frame.does != "hover")
        and at.order.number("angle", "tilted") != 1
    )


def _is_a_new_step(at: Place) -> bool:
    if at.order.has("delay") and at.before[-1].has("duration"):
        return False
    return not is_alike(at.before[-1], at.order) or at.is_said_to_follow or at.order.frame.does == "hover"


def _is_no_setting_for_what_came_before(at: Place) -> bool:
    """In A地点へ行って。高度は30m the height is that of the flight, and not a step after it."""
    previous = at.before[-1].frame.does
    if at.marked("afterthought") or (
        at.order.is_terse and at.order.marks >= {"prepares", "topic"} and previous != "take_off"
    ):
        return False
    if at.is_said_to_follow or previous in ("take_off", *_STAY_PUT):
        return True
    if at.order.frame.does == "record" and previous in ("orbit", "patrol"):
        return False
    is_added = at.marked("stopped") or at.before[-1].mood is Mood.REQUEST
    return not (at.marked("prepares") and (is_added or at.marked("topic") or (at.order.is_terse and not at.after)))


def _points_at_one_place(at: Place) -> bool:
    """ここ is where the vehicle was when it was said. そこ is where it went, unless a place was only named."""
    if at.marked("returns"):
        return at.before[-1].frame.does != "go_to" and not any(o.frame.does in ("move", "climb") for o in at.before)
    if at.marked("there") or (at.order.frame.does == "orbit" and not at.order.has("centre", "circled", "at", "here")):
        return not any(order.has("sight", "path", "centre", "circled", "watching") for order in at.before)
    return not (at.marked("here") and at.has_travelled)


def _is_not_on_the_way(at: Place) -> bool:
    """A place that is named after a flight may be where that flight goes, or one that it passes."""
    previous = at.before[-1]
    if at.order.frame.does == "arrive" or (at.order.has("at") and (previous.has("via", "stop", "route"))):
        return not at.has_travelled or at.order.word("at", "onto", "spoken") == previous.word(*_GOALS)
    pair = {order.frame.does for order in (previous, at.order)}
    names_a_goal = any(order.is_terse and order.frame.does == "go_to" for order in (previous, at.order))
    return at.is_said_to_follow or not (names_a_goal and "move" in pair)


def _is_meant_to_be_done(at: Place) -> bool:
    """上がったら何m？ only supposes the climb, and 進んで、待って takes it back."""
    if at.order.has("asking"):
        return all(order.frame.does in _STAY_PUT for order in at.before)
    return not at.marked("calls_off") or at.order.has("duration", "at", "here", "altitude") or at.marked("run_on")


def _holds_for_the_whole_flight(at: Place) -> bool:
    return not any(_is_said_after(at.order, slot, "via") for slot in ("altitude", "speed", "slow"))


def _is_not_part_of_a_rule(at: Place) -> bool:
    return at.order.frame.does == "rule" or all(order.frame.does != "rule" for order in at.before)


def _counts_from_zero(at: Place) -> bool:
    """A height, a limit, a heading and a tilt are absolute, so they cannot be さらに, nor a second 下げて."""
    has_tilted = any(order.frame.does == "tilt" for order in at.before)
    is_absolute = at.order.frame.does in ("tilt", "level", "limit") or at.order.has("heading", "stated")
    return not (at.marked("further") and (is_absolute or at.marked("corrects"))) and not (
        at.marked("relative") and has_tilted
    )


_OF_ANY_ORDER: tuple[Callable[[Place], bool], ...] = (
    _is_plainly_asked, _is_what_its_rows_allow, _is_no_phrase_of_the_next, _is_no_call_out, _is_where_its_joint_says, _has_a_direction,
    _is_more_than_a_moment, _counts_from_zero, _holds_for_the_whole_flight,
)  # fmt: skip
_OF_A_LATER_ORDER: tuple[Callable[[Place], bool], ...] = (
    _is_a_new_step, _is_no_setting_for_what_came_before, _points_at_one_place, _is_not_part_of_a_rule, _is_not_on_the_way, _is_meant_to_be_done,
)  # fmt: skip
