"""Where an order may stand in its sentence, and still surely mean its step. Anywhere else it is at best a guess.

An order's features are its mood, its kind, its slots and its marks. ``_SURE`` names the features that tie an order
to its neighbours, each with the one condition under which it is sure.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.words.endings import Mood

AWAITED = (Mood.THEN, Mood.WHEN)
_TRAVELS = frozenset({"move", "go_to", "over_home", "arrive", "patrol", "come_home", "go_home"})
_MOVE_NOTHING = frozenset({"query", "plan_route", "limit", "rule"})
_CUT_IN = frozenset({"land", "come_home", "go_home", "hover"})
_GOALS = ("goal", "aim", "spoken", "towards", "bound_for")
_MANNERS = ("speed", "slow", "same_heading", "facing", "watching")
_NAMED_ONLY = ("sight", "path", "centre", "circled", "watching")


class Place(NamedTuple):
    """An order in its sentence."""

    before: tuple[Order, ...]
    order: Order
    after: tuple[Order, ...]

    def marked(self, *marks: str) -> bool:
        return not self.order.marks.isdisjoint(marks)

    def leads_to(self, *kinds: str) -> bool:
        return any(order.does in kinds for order in self.after[:1])

    def follows(self, *kinds: str) -> bool:
        return any(order.does in kinds for order in self.before)

    @property
    def sentence_marks(self) -> frozenset[str]:
        return frozenset().union(*(order.marks for order in (*self.before, self.order, *self.after)))

    @property
    def is_said_to_follow(self) -> bool:
        return self.marked("then", "further") or self.before[-1].mood in (*AWAITED, Mood.BEFORE)

    @property
    def has_travelled(self) -> bool:
        return any(order.does in _TRAVELS or order.has("at") for order in self.before)


def is_sure(orders: tuple[Order, ...]) -> bool:
    for index, order in enumerate(orders):
        place = Place(orders[:index], order, orders[index + 1 :])
        features = {order.mood, order.does, *order.marks, *dict(order.slots), "later" if index else "opening"}
        if not all(_SURE[feature](place) for feature in features & _SURE.keys()):
            return False
    return True


def is_alike(one: Order, other: Order) -> bool:
    """The same kind of thing in the same direction, so that the second may be an echo or a correction."""
    if {one.does, other.does} == {"climb", "level"}:
        return True
    telling = ("way", "vertical", "side", *_GOALS, "at", "altitude", "sensor", "limited", "watched")
    return one.does == other.does and set(one.words(*telling)) >= set(other.words(*telling))


def is_done_after(order: Order, first: Order) -> bool:
    """着陸する前に撮って asks for the landing too. 離陸する前に電池を見て only says when."""
    return not (order.does == "take_off" or order.missing or first.does in _MOVE_NOTHING or _is_halt(first))


def _is_halt(order: Order) -> bool:
    return order.does == "hover" and not order.has("duration")


def _is_said_after(order: Order, slot: str, other: str) -> bool:
    slots = [name for name, _ in order.slots]
    return slot in slots and other in slots[: slots.index(slot)]


def _never(_: Place) -> bool:
    return False


def _opening(at: Place) -> bool:
    """What それから or 着陸したら waits for may be the rain, or the flight under way, which a landing would cut short."""
    if at.marked("awaits") or at.order.marks >= {"then", "reason"}:
        return False
    is_awaited = at.marked("after", "last") or (at.order.mood in AWAITED and at.order.does != "hover")
    return not (is_awaited and at.order.does in _CUT_IN) or (at.order.does == "go_home" and at.leads_to("land"))


def _later(at: Place) -> bool:
    """It may echo the order before it. After a rule or a check, it may depend on how that turns out."""
    if at.follows("rule"):
        return at.order.does == "rule"
    if at.follows("query", "plan_route"):
        return at.order.does in _MOVE_NOTHING or (at.marked("then") and at.before[-1].mood is Mood.LINK)
    previous = at.before[-1]
    if previous.does == at.order.does != "hover" and not at.marked("then", "further"):
        is_a_change = previous.mood is Mood.WHEN or at.marked("hesitant")  # 下がったら上げて may be a rule
        return not is_a_change and (at.is_said_to_follow or not is_alike(previous, at.order))
    return at.order.does == "hover" or at.is_said_to_follow or not is_alike(previous, at.order)


def _suggested(at: Place) -> bool:
    """倉庫に戻ろう may be said to the crew, and 撮ろう。5m上げて gives the aim before the means."""
    is_for_anyone = at.order.does in ("go_to", "go_home") or (at.marked("common") and at.order.does != "hover")
    return not at.after and (at.order.has("moved", "addressed") or not is_for_anyone)


def _no_verb(at: Place) -> bool:
    """Beside a warning or a halt, 右10m says where the danger is. Before 〜の経路を調べて it shares that verb."""
    if not at.order.is_terse or at.order.does in _MOVE_NOTHING:
        return True
    if at.marked("corrects") or not at.sentence_marks.isdisjoint(("reason", "warns", "reports")):
        return False
    return not at.leads_to(*_MOVE_NOTHING) and not any(map(_is_halt, (*at.before[-1:], *at.after[:1])))


def _readout(at: Place) -> bool:
    """With other talk round it, 高度30m says how high the vehicle is."""
    is_bare = not at.after and "framed" not in at.sentence_marks and (not at.before or at.is_said_to_follow)
    return is_bare or not at.order.is_terse


def _topic(at: Place) -> bool:
    """高度は50m and 写真で, with no verb, may describe the order beside them."""
    if not at.order.is_terse or not (at.marked("prepares") or at.order.has("photo")):
        return True
    return not at.after and not at.order.has("photo") and all(order.does == "take_off" for order in at.before)


def _prepares(at: Place) -> bool:
    """In A地点へ行って。高度を30mにして the height may be that of the flight, and not a step after it."""
    if not at.before or at.is_said_to_follow or at.before[-1].does in ("take_off", *_MOVE_NOTHING):
        return True
    is_added = at.marked("stopped", "topic") or at.before[-1].mood is Mood.REQUEST
    return not (is_added or (at.order.is_terse and not at.after))


def _shot(at: Place) -> bool:
    """巡回して撮って may mean on the way round, and 撮ってください。A地点へ行って gives the aim before the means."""
    if at.order.mood is Mood.REQUEST and not all("then" in order.marks for order in at.after[:1]):
        return False
    return not at.before or at.is_said_to_follow or at.before[-1].does not in ("orbit", "patrol")


def _recording(at: Place) -> bool:
    """One with no end may be of the step before it, and 録画したら帰還 may mean once it has ended."""
    if at.order.has("duration"):
        return True
    if at.order.mood in AWAITED and at.leads_to(*_CUT_IN):
        return False
    return not at.before or at.is_said_to_follow or at.before[-1].does not in ("orbit", "patrol", "move", "turn")


def _toward(at: Place) -> bool:
    """風車に向かって撮って may only face it, and 北へ向け50m前進 only name the way."""
    if not at.after or at.order.mood in (*AWAITED, Mood.BEFORE):
        return True
    return "run_on" not in at.after[0].marks and not (at.order.has("goal") and at.after[0].word("way") == "forward")


def _onward(at: Place) -> bool:
    """After flying north, 10m進んで may mean further north."""
    courses = [order for order in at.before if order.does in (*_TRAVELS, "turn", "face")]
    is_forward = not courses or courses[-1].does in ("turn", "face") or courses[-1].word("way") == "forward"
    return is_forward and not at.marked("corrects")


def _further(at: Place) -> bool:
    """A height, a limit, a heading and a tilt are absolute, so nothing can be added to them."""
    is_absolute = at.order.does in ("tilt", "level", "limit") or at.order.has("heading", "stated", "target")
    return not is_absolute and not at.marked("corrects")


def _there(at: Place) -> bool:
    """そこ is where the vehicle went, unless a place was only named, or the speaker is pointing at the ground."""
    if not at.before:
        return not at.order.has("down_here")
    return not any(order.has(*_NAMED_ONLY) for order in at.before)


def _halt(at: Place) -> bool:
    """A wait between two steps needs a length. 進んで、待って may take the step back."""
    if at.order.has("duration"):
        return True
    if at.order.mood is Mood.THEN and at.leads_to(*_CUT_IN):
        return False
    if at.order.mood is Mood.WHEN or (at.before and at.after and at.after[0].does != "hover"):
        return False
    if not at.before or at.is_said_to_follow or at.order.has("at", "here", "altitude"):
        return True
    return (
        not at.marked("stopped") and not at.order.has("little") and (at.marked("run_on") or not at.marked("calls_off"))
    )


def _leg(at: Place) -> bool:
    """In 北に30m、A地点まで and A地点へ、B地点へ both phrases may be about one leg."""
    if at.order.does == "go_to" and at.order.is_terse and at.leads_to("climb", "level"):
        return "then" in at.after[0].marks
    if not at.before or at.is_said_to_follow or at.before[-1].does not in ("move", "go_to"):
        return True
    goals = [order for order in (at.before[-1], at.order) if order.does == "go_to"]
    return not goals or not all(order.is_terse for order in goals)


def _arrival(at: Place) -> bool:
    """A place that is named after a flight may be one that the flight passes."""
    return not at.has_travelled or at.order.word("at", "onto", "spoken") == at.before[-1].word(*_GOALS)


def _via(at: Place) -> bool:
    """What is said after a place to pass may start there. A place to pass that is said late may be the next order's."""
    if any(_is_said_after(at.order, slot, "via") for slot in ("altitude", *_MANNERS)):
        return False
    return not (at.after and _is_said_after(at.order, "via", "goal"))


def _manner(at: Place) -> bool:
    """A pace or a held nose that is said of one leg may be meant for the others too."""
    return all(order.has(*_MANNERS) for order in (*at.before, *at.after) if order.does in ("move", "go_to", "patrol"))


_SURE: Mapping[Mood | str | None, Callable[[Place], bool]] = {
    "opening": _opening,
    "later": _later,
    # Moods. 上がる tells a story if anything goes with it.
    None: _no_verb,
    Mood.HINT: _never,
    Mood.NOUN: lambda at: at.order.does in _MOVE_NOTHING or "reports" not in at.sentence_marks,
    Mood.LETS: _suggested,
    Mood.PLAIN: lambda at: not (at.before or at.marked("reason")) and _suggested(at),
    Mood.OBJECT: lambda at: at.order.has("duration", "distance", "count"),
    Mood.WISH: lambda at: not at.after,
    Mood.STEM: lambda at: bool(at.after),
    Mood.THEN: lambda at: bool(at.after),
    Mood.BEFORE: lambda at: len(at.after) == 1 and is_done_after(at.order, at.after[0]),
    Mood.WHILE: lambda at: not at.order.has("duration"),
    Mood.STANDING: lambda at: at.order.does == "rule",
    # Marks, which order.py explains.
    "guess": _never,
    "alone": lambda at: not (at.before or at.after or at.marked("corrects")),
    "afterthought": lambda at: not at.before,
    "first": lambda at: not at.before or at.before[-1].mood in (*AWAITED, Mood.BEFORE),
    "last": lambda at: not at.after,
    "now": lambda at: not at.before or at.is_said_to_follow,
    "sums_up": lambda at: bool(at.before),
    "beforehand": lambda at: len(at.before) == 1 and not at.after,
    "this_spot": lambda at: not at.has_travelled,
    "ends": lambda at: not at.follows("record"),
    "relative": lambda at: not at.follows("tilt"),
    "returns": lambda at: not at.follows("move", "climb") and all(last.does != "go_to" for last in at.before[-1:]),
    "there": _there,
    "further": _further,
    "onward": _onward,
    "prepares": _prepares,
    "readout": _readout,
    "topic": _topic,
    "toward": _toward,
    # Kinds. A rule on height or speed may be about the step before it, and a bare orbit about the last place named.
    "hover": _halt,
    "move": _leg,
    "go_to": _leg,
    "arrive": _arrival,
    "face": lambda at: at.order.mood is not Mood.REQUEST or _toward(at),
    "record": _recording,
    "photograph": _shot,
    "stop_recording": lambda at: at.order.mood is not Mood.WHEN,
    "rule": lambda at: at.order.word("watched") == "battery" or {order.does for order in at.before} <= _MOVE_NOTHING,
    "orbit": lambda at: at.order.has("centre", "circled", "at", "here") or _there(at),
    # Slots. 上がったら何m？ only supposes the climb, and 1度 is more often "once" than an angle.
    "asking": lambda at: {order.does for order in at.before} <= _MOVE_NOTHING,
    "angle": lambda at: at.order.number("angle") != 1,
    "tilted": lambda at: at.order.number("tilted") != 1,
    "at": lambda at: not any(last.has("via", "stop", "route") for last in at.before[-1:]) or _arrival(at),
    "delay": lambda at: not any(last.has("duration") for last in at.before[-1:]),
    "reached": lambda at: any(last.does == "take_off" for last in at.before[-1:]),
    "shooting": lambda at: not at.follows("photograph") and at.order.mood not in AWAITED,
    "via": _via,
    **dict.fromkeys(_MANNERS, _manner),
}
