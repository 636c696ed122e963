"""Where an order may stand in its sentence, and still surely mean its step. Anywhere else it is at best a guess.

A mood or a mark is sure only if ``_ANYWHERE`` lists it, or under the one condition that ``_SURE`` gives it. Two orders
are sure together only if ``_is_joined`` allows the joint. Some kinds and slots have a condition in ``_SURE`` too.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.words.endings import Mood

AWAITED = (Mood.THEN, Mood.WHEN)
_TRAVELS = frozenset({"move", "go_to", "over_home", "arrive", "patrol", "come_home", "go_home"})
_MOVE_NOTHING = frozenset({"query", "plan_route", "limit", "rule"})
_STEPS = frozenset({"move", "climb", "turn"})
_LINKS = (Mood.LINK, Mood.STEM, Mood.WHILE)
_AXES = ({"climb", "level"}, {"turn", "face"}, {"tilt"})
_OPPOSITES = ({"forward", "backward"}, {"left", "right"}, {"north", "south"}, {"east", "west"})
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
        return self.marked("then") or self.before[-1].mood in (*AWAITED, Mood.BEFORE)

    @property
    def has_travelled(self) -> bool:
        return any(order.does in _TRAVELS or order.has("at") for order in self.before)


def is_sure(orders: tuple[Order, ...]) -> bool:
    for index, order in enumerate(orders):
        place = Place(orders[:index], order, orders[index + 1 :])
        features = {order.mood, *order.marks} - _ANYWHERE | {order.does, *dict(order.slots)} & _SURE.keys()
        if not (_later if index else _opening)(place) or not all(_SURE.get(each, _never)(place) for each in features):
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


def _is_a_round(order: Order) -> bool:
    """What is said after it may be meant for the whole way."""
    is_a_list = order.has("stop", "ordered", "origin") or (order.has("aim") and order.has("via"))
    return is_a_list or order.does in ("orbit", "patrol")


def _is_said_after(order: Order, slot: str, other: str) -> bool:
    slots = [name for name, _ in order.slots]
    return slot in slots and other in slots[: slots.index(slot)]


def _never(_: Place) -> bool:
    return False


def _opening(at: Place) -> bool:
    """What それから or 着陸したら waits for may be the rain, or a flight that is not ordered yet."""
    if at.marked("awaits") or at.order.marks >= {"then", "reason"}:
        return False
    if at.marked("then", "further") and at.order.mood in (Mood.WHEN, Mood.BEFORE):  # 次に行ったら is next time
        return False
    if at.order.does == "take_off":
        return not at.marked("after") and at.order.mood is not Mood.WHEN and not at.leads_to(*_MOVE_NOTHING)
    is_awaited = at.marked("after", "last") or (at.order.mood in AWAITED and at.order.does != "hover")
    return not (is_awaited and at.order.does in _CUT_IN) or (at.order.does == "go_home" and at.leads_to("land"))


def _later(at: Place) -> bool:
    """After a rule or a check, an order may depend on how that turns out."""
    if at.follows("rule"):
        return at.order.does == "rule"
    if at.follows("query", "plan_route"):
        return at.order.does in _MOVE_NOTHING or (at.marked("then") and at.before[-1].mood is Mood.LINK)
    previous = at.before[-1]
    if at.marked("then", "further") or previous.mood in (Mood.THEN, Mood.BEFORE):
        return True
    return _is_joined(previous, at.order) and not _may_revise(previous, at.order)


def _is_joined(previous: Order, order: Order) -> bool:
    """The joints that need no sequence word."""
    if {previous.does, order.does} <= _MOVE_NOTHING or previous.does == order.does == "hover":
        return True
    if "hesitant" in order.marks:  # what follows えーと may replace what came before
        return False
    if previous.is_bare and previous.does != "stop_recording":
        is_a_list = all(each.does in _STEPS or (each.has("video") and each.mood) for each in (previous, order))
        shares_a_verb = previous.is_terse and previous.does == order.does == "move"  # 北に10m、東に5m移動して
        return shares_a_verb or (is_a_list and order.is_bare)
    if previous.mood is Mood.WHEN:  # 5m沈んだら帰還して may be a rule
        return previous.does not in _STEPS or order.does not in (*_CUT_IN, "query", previous.does)
    return previous.mood in _LINKS or not (order.is_bare or order.does in (*_CUT_IN, previous.does))


def _may_revise(previous: Order, order: Order) -> bool:
    """It may echo or correct the order before it, or that one may report the drift that it undoes."""
    kinds = {previous.does, order.does}
    if kinds == {"hover"}:
        return False
    if any(kinds <= axis for axis in _AXES) or {previous.word("way"), order.word("way")} in _OPPOSITES:
        return True
    return is_alike(previous, order)


def _before(at: Place) -> bool:
    """着陸する前にカメラを戻して may be a habit to keep, and 着陸前撮影 its name, with no landing asked for."""
    if len(at.after) != 1 or (at.leads_to("photograph") and at.after[0].mood in (None, Mood.NOUN)):
        return False
    if at.leads_to("move") and not at.after[0].has("way"):  # the 前 of 旋回前5m前進 may be the direction
        return False
    is_a_habit = at.order.does in _CUT_IN and ("prepares" in at.after[0].marks or at.leads_to("stop_recording"))
    return not is_a_habit and is_done_after(at.order, at.after[0])


def _beforehand(at: Place) -> bool:
    """その前に止まって and 先に10m進んで may say where, and not when."""
    return len(at.before) == 1 and not at.after and at.order.does not in ("move", "hover", "land")


def _suggested(at: Place) -> bool:
    """倉庫に戻ろう may be said to the crew, and 撮ろう。5m上げて gives the aim before the means."""
    is_for_anyone = at.order.does in ("go_to", "go_home", "patrol") or at.order.has("at")
    is_for_anyone |= at.marked("common") and at.order.does != "hover"
    return not at.after and (at.order.has("moved", "addressed") or not is_for_anyone)


def _bare(at: Place) -> bool:
    """With no verb, an order is sure only with no other talk round it: beside a warning, 右10m is where the danger is."""
    if not at.order.is_bare or at.order.does in (*_MOVE_NOTHING, "hover"):
        return True
    is_a_flight = at.order.does in (*_TRAVELS, "take_off", "orbit") and not (
        at.order.mood and at.marked("afterthought")
    )
    if (at.marked("topic") and not is_a_flight) or not at.sentence_marks.isdisjoint(("reason", "warns", "reports")):
        return False
    if at.leads_to(*_MOVE_NOTHING) or at.follows("limit"):
        return False
    return not at.order.is_terse or not any(map(_is_halt, (*at.before[-1:], *at.after[:1])))


def _readout(at: Place) -> bool:
    """With other talk round it, 高度30m says how high the vehicle is."""
    if not at.order.is_terse:
        return True
    if at.after or "framed" in at.sentence_marks or (at.order.has("altitude") and at.order.does != "level"):
        return False
    return not at.before or at.marked("then") or (at.before[-1].does, at.before[-1].mood) == ("take_off", Mood.LINK)


def _prepares(at: Place) -> bool:
    """In A地点へ行って。高度を30mにして the height may be that of the flight, and not a step after it."""
    if not at.before or at.is_said_to_follow or at.before[-1].does in ("take_off", *_MOVE_NOTHING):
        return True
    return (
        at.before[-1].mood in _LINKS and not at.marked("stopped", "topic") and bool(at.after or not at.order.is_terse)
    )


def _shot(at: Place) -> bool:
    """巡回して撮って may mean on the way round, and 撮ってください。A地点へ行って gives the aim before the means."""
    if at.order.mood is Mood.REQUEST and not all("then" in order.marks for order in at.after[:1]):
        return False
    return not at.before or at.is_said_to_follow or not _is_a_round(at.before[-1])


def _recording(at: Place) -> bool:
    """One with no end may be of the step before it, and 録画したら帰還 may mean once it has ended."""
    if at.order.has("duration"):
        return True
    if at.order.mood in AWAITED and at.leads_to(*_CUT_IN):
        return False
    return (
        not at.before
        or at.is_said_to_follow
        or not (_is_a_round(at.before[-1]) or at.before[-1].does in ("move", "turn"))
    )


def _toward(at: Place) -> bool:
    """風車に向かって撮って may only face it, and 北へ向け50m前進 only name the way."""
    if not at.after or at.order.mood in (*AWAITED, Mood.BEFORE) or "then" in at.after[0].marks:
        return True
    return at.order.does == "face" and "run_on" not in at.after[0].marks


def _onward(at: Place) -> bool:
    """After flying north, 10m進んで may mean further north."""
    courses = [order for order in at.before if order.does in (*_TRAVELS, "turn", "face")]
    return not courses or courses[-1].does in ("turn", "face") or courses[-1].word("way") == "forward"


def _further(at: Place) -> bool:
    """It adds to an order like itself. A height, a limit, a heading and a tilt are absolute, so nothing adds to them."""
    if at.order.does in ("tilt", "level", "limit") or at.order.has("heading", "stated", "target"):
        return False
    if not at.before:
        return not at.order.is_terse or at.order.does in _STEPS or at.order.number("count") == 1
    steps = [order for order in at.before if order.does != "photograph" or at.order.does == "photograph"]
    if any(last.does == at.order.does and is_alike(last, at.order) for last in steps[-1:]):
        return True
    return not at.before[-1].is_bare and at.order.does in ("photograph", "record")


def _little(at: Place) -> bool:
    """少し is met by an amount, and asks nothing of a halt, a shot or a question. A whole leg or a landing drops it."""
    is_met = at.order.has("distance", "angle", "tilted", "duration", "target") or bool(at.order.missing)
    return is_met or at.order.does in ("hover", "photograph", "query")


def _there(at: Place) -> bool:
    """そこ is where the vehicle went, unless a place was only named, or the speaker is pointing at the ground."""
    if not at.before:
        return not at.order.has("down_here")
    return not any(order.has(*_NAMED_ONLY) for order in at.before)


def _waits(at: Place) -> bool:
    """待って may put off the order before it, and 倉庫で待って be said to a person."""
    is_a_step = not at.before or at.is_said_to_follow or at.before[-1].mood in _LINKS
    is_in_doubt = at.order.has("at") or any(last.does == "take_off" for last in at.before[-1:])
    return is_a_step and (bool(at.after) or not is_in_doubt)


def _nose(at: Place) -> bool:
    """Straight after a tilt, what is to turn may be the camera."""
    return at.order.has("nose", "moved") or at.marked("then") or all(last.does != "tilt" for last in at.before[-1:])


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


def _height(at: Place) -> bool:
    """In 10m上昇して高度25mで止まって the height may be where the climb is to end."""
    return at.order.does != "hover" or not at.before or at.is_said_to_follow or at.before[-1].does != "climb"


def _leg(at: Place) -> bool:
    """In 北に30m進んで、A地点まで both phrases may be about one leg."""
    return not (at.order.is_terse and at.before) or at.is_said_to_follow or at.before[-1].does not in ("move", "go_to")


def _arrival(at: Place) -> bool:
    """A place that is named after a flight may be one that the flight passes."""
    return not at.has_travelled or at.order.word("at", "onto", "spoken") == at.before[-1].word(*_GOALS)


def _via(at: Place) -> bool:
    """What is said after a place to pass may start there. A place to pass that is said late may be the next order's."""
    if any(_is_said_after(at.order, slot, "via") for slot in ("altitude", *_MANNERS)):
        return False
    return not (at.after and _is_said_after(at.order, "via", "goal"))


def _rule(at: Place) -> bool:
    """A rule on height or speed may be about the step before it, or the wind. One that stops may mean the recording."""
    if at.follows("record") and at.order.word("fallback") == "HOVER":
        return False
    if at.order.word("watched") == "speed" and "reason" in at.sentence_marks:
        return False
    return at.order.word("watched") == "battery" or {order.does for order in at.before} <= _MOVE_NOTHING


def _is_untilted(at: Place) -> bool:
    """Once the camera has moved, an angle may count from there, and 目の前 is not what it shows."""
    return not at.follows("tilt") and not any(order.has("below") for order in at.before)


def _manner(at: Place) -> bool:
    """A pace or a held nose that is said of one leg may be meant for the others too."""
    return all(order.has(*_MANNERS) for order in (*at.before, *at.after) if order.does in ("move", "go_to", "patrol"))


_ANYWHERE = frozenset({
    Mood.REQUEST, Mood.LINK, Mood.WHEN,
    "common", "asked", "alights", "topic", "unitless", "opens", "early", "follows", "apart",
    "until", "unmarked", "through", "mended",
    "then", "after", "awaits", "reason", "warns", "framed", "reports", "hesitating", "hesitant", "stopped", "run_on",
})  # fmt: skip
_SURE: Mapping[Mood | str | None, Callable[[Place], bool]] = {
    # Moods. 上がる tells a story if anything goes with it.
    None: _bare,
    Mood.NOUN: _bare,
    Mood.LETS: _suggested,
    Mood.PLAIN: lambda at: not (at.before or at.marked("reason", "warns", "reports")) and _suggested(at),
    Mood.OBJECT: lambda at: at.order.has("duration", "distance", "count") and _bare(at),
    Mood.WISH: lambda at: not at.after,
    Mood.STEM: lambda at: bool(at.after),
    Mood.THEN: lambda at: bool(at.after),
    Mood.BEFORE: _before,
    Mood.WHILE: lambda at: not at.order.has("duration"),
    Mood.STANDING: lambda at: at.order.does == "rule",
    # Marks, which order.py explains.
    "unsaid": _bare,
    "progressive": lambda at: at.order.does in ("hover", "record"),
    "modifies": lambda at: at.order.mood is not None and not at.marked("unsaid") and at.order.does != "level",
    "sets": lambda at: not at.marked("until"),
    "shifts": lambda at: not at.marked("unmarked"),
    "points": lambda at: not at.order.has("photo", "video"),
    "own_way": lambda at: not at.marked("mended"),
    "restores": lambda at: at.order.word("watched") == "battery" or at.order.has("home", "homeward"),
    "skips": lambda at: at.order.does != "patrol",
    "looks": lambda at: at.marked("through"),
    "parting": lambda at: at.order.has("home", "homeward", "moved", "addressed"),
    "measure": lambda at: at.order.mood is None,
    "by": lambda at: at.order.mood is None or at.marked("mended"),
    "inquires": lambda at: at.order.does in _MOVE_NOTHING or not at.marked("reports"),
    "besides": lambda at: not at.before or not (at.marked("prepares") or _is_a_round(at.before[-1])),
    "overhead": lambda at: at.order.does != "land",
    "calls_off": _waits,
    "tacked_on": lambda at: at.order.does in _MOVE_NOTHING,
    "faced": lambda at: at.order.does == "face",
    "alone": lambda at: not (at.before or at.after),
    "afterthought": lambda at: not at.before,
    "first": lambda at: not at.before or at.before[-1].mood in (*AWAITED, Mood.BEFORE),
    "last": lambda at: not at.after,
    "now": lambda at: not at.before or at.is_said_to_follow,
    "sums_up": lambda at: bool(at.before),
    "beforehand": _beforehand,
    "this_spot": lambda at: not at.has_travelled,
    "ends": lambda at: not at.follows("record"),
    "relative": _is_untilted,
    "returns": lambda at: not at.follows("move", "climb") and all(last.does != "go_to" for last in at.before[-1:]),
    "there": _there,
    "further": _further,
    "onward": _onward,
    "prepares": _prepares,
    "readout": _readout,
    "toward": _toward,
    # Kinds. 倉庫で録画はやめて may only call it off, and a bare orbit be about the last place named.
    "hover": _halt,
    "go_to": _leg,
    "arrive": _arrival,
    "turn": _nose,
    "face": lambda at: _nose(at) and (at.order.mood is not Mood.REQUEST or _toward(at)),
    "record": _recording,
    "photograph": _shot,
    "stop_recording": lambda at: at.order.mood is not Mood.WHEN and not at.order.has("at"),
    "rule": _rule,
    "orbit": lambda at: at.order.has("centre", "circled", "at", "here") or _there(at),
    # Slots. 上がったら何m？ only supposes the climb, and 1度 is more often "once" than an angle.
    "asking": lambda at: {order.does for order in at.before} <= _MOVE_NOTHING,
    "angle": lambda at: at.order.number("angle") not in (1, 2),
    "tilted": lambda at: at.order.number("tilted") != 1,
    "at": lambda at: not any(last.has("via", "stop", "route") for last in at.before[-1:]) or _arrival(at),
    "delay": lambda at: not any(last.has("duration") or _is_a_round(last) for last in at.before[-1:]),
    "reached": lambda at: any(last.does == "take_off" for last in at.before[-1:]),
    "shooting": lambda at: not at.follows("photograph") and at.order.mood not in AWAITED,
    "altitude": _height,
    "view": _is_untilted,
    "little": _little,
    "via": _via,
    **dict.fromkeys(_MANNERS, _manner),
}
