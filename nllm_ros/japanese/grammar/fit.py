"""Whether each feature of one order fits the rest of it. A feature is a mood, a mark (marks.py explains each) or a slot."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from nllm_ros.japanese.grammar.order import JOBS, STILL, Order
from nllm_ros.japanese.words.endings import Mood

Feature: TypeAlias = Mood | str | None
_HIGHEST_LOW_BATTERY = 70
_MANNER = ("altitude", "speed", "slow", "same_heading", "facing", "watching")
_CORRECTABLE = frozenset({
    "moved", "way", "vertical", "distance", "height", "target", "side", "angle", "nose", "point", "heading", "goal",
    "spoken", "duration", "count", "photo", "camera", "tilt", "tilted", "limited", "cap", "most", "watched", "level", "sign",
})  # fmt: skip
"""The slots of an order that was corrected. Any other may or may not have gone with what was taken back."""

_ONLY_IN: Mapping[Feature, tuple[str, ...]] = {
    Mood.STANDING: ("rule",),
    "below_take_off": ("climb", "level"),
    "negative": ("climb", "level", "move", "go_to"),
    "faced": ("face", "survey"),
    "names_a_spot": ("move", "climb", "level", "go_to", "arrive", "go_on", "inspect"),
    "logged": JOBS,
    "progressive": ("hover", "record", "shoot_at_intervals", "note"),
    "tacked_on": (*STILL, *JOBS),
}
"""The only kinds of order that may have the feature."""
_NEVER_IN: Mapping[Feature, tuple[str, ...]] = {
    Mood.WHEN: ("standoff",),  # 壁に2m近づいたら止まって is a rule
    "at": ("stop_recording", "query"),  # 倉庫で録画はやめて may only call it off, and 倉庫で異常確認 be a report
    "beforehand": ("move", "come_home", "go_home"),
    "called": ("hover",),
    "for_now": ("forbid",),
    "further": ("level", "limit"),
    "kilos": ("climb",),
    "nominal": ("level",),
    "skips": ("patrol", "job"),
    "slow": ("around", "standoff"),  # these have a pace of their own
    "this_spot": ("rule",),
    "to_the_start": ("come_home",),
}
_ONLY_WITH: Mapping[Feature, tuple[Feature, ...]] = {
    Mood.OBJECT: ("duration", "distance", "count"),
    "by": (None, "mended"),
    "nominal": (Mood.REQUEST,),
    "parting": ("home", "homeward", "bound_home", "moved", "addressed"),
    "relative": ("distance", "angle"),
}
"""One of these must be there too."""
_NEVER_WITH: Mapping[Feature, tuple[Feature, ...]] = {
    Mood.WHILE: ("duration",),
    "afterthought": ("straight", "below", "whirl"),  # each may be an order of its own
    "faced": ("turns",),
    "further": ("heading", "stated", "target", "pitch", "to_angle"),  # these are absolute
    "flank": ("spin",),  # they may disagree
    "inquires": ("reports",),
    "mended": ("retreats", "below_take_off"),
    "nominal": ("unsaid",),
    "overhead": ("sized",),
    "sets": ("until",),
    "states": ("now", "talk", "reason"),
    "tours": ("passing",),
    "unchanging": ("height", "nose", "camera", "video", "shooting", "limited", "paced", "cap"),
}


def is_consistent(order: Order) -> bool:
    features: set[Feature] = {order.mood, *order.marks, *dict(order.slots)}
    return (
        all(order.does in _ONLY_IN[each] for each in features & _ONLY_IN.keys())
        and all(order.does not in _NEVER_IN[each] for each in features & _NEVER_IN.keys())
        and all(features.intersection(_ONLY_WITH[each]) for each in features & _ONLY_WITH.keys())
        and all(features.isdisjoint(_NEVER_WITH[each]) for each in features & _NEVER_WITH.keys())
        and all(_ONLY_IF[each](order) for each in features & _ONLY_IF.keys())
    )


def _is_for_the_vehicle(order: Order) -> bool:
    """倉庫に戻ろう may be said to the crew."""
    is_for_anyone = order.does in ("go_to", "go_home", "patrol", "around") or order.has("at")
    is_for_anyone |= "common" in order.marks and order.does != "hover"
    return order.has("moved", "addressed") or not is_for_anyone


def _is_its_own_manner(order: Order) -> bool:
    """With no verb, 高度30mで may be how the next order is to be flown."""
    takes_one = order.does in ("take_off", "move", "go_to", "patrol", "orbit", "hover", *STILL, *JOBS)
    return takes_one or not order.is_bare or (order.does == "level" and "unsaid" in order.marks)


def _needs_nothing_from_the_reason(order: Order) -> bool:
    """After one, a speed may be the wind's, 動画を入れて may mean into the report, and 下がって be said to onlookers."""
    if order.does == "standoff":  # 電線が近いので3m離れて is from the wires
        is_unsure = not order.has("structure", "gap")
    elif "distancing" in order.marks:
        is_unsure = order.word("vertical") == "down" and not order.has("height", "vertical")
    else:
        is_unsure = "retreats" in order.marks or (order.does == "move" and "loose" in order.marks)
    return not (is_unsure or order.word("watched") == "speed" or (order.does == "record" and "loose" in order.marks))


def _counts_from_the_ground(order: Order) -> bool:
    """倉庫の真上で3mまで下げて may count from its roof, and 倉庫の上空に着陸 is nowhere."""
    is_a_bare_height = order.has("target") and not order.has("height")
    return not (is_a_bare_height or (order.does == "land" and order.has("onto", "here")))


def _is_no_height_above_here(order: Order) -> bool:
    """ここから上空10mへ may mean 10 m up."""
    return order.does == "take_off" or order.has("distance") or order.marks.isdisjoint(("aloft", "sized"))


def _is_a_height_to_reach(order: Order) -> bool:
    """下へ3mまで may be how far at most."""
    return order.has("height") or not order.has("vertical") or "answered" in order.marks


def _is_met(order: Order) -> bool:
    """少し is met by an amount, and asks nothing of a halt, a shot or a question. A whole leg or a landing drops it."""
    has_an_amount = order.has("distance", "angle", "tilted", "duration", "target") or bool(order.missing)
    return has_an_amount or order.does in ("hover", "photograph", "query")


def _is_no_charger(order: Order) -> bool:
    """電池が90%になったら止めて is about one that is charging."""
    may_rise = "reaches" in order.marks and (order.number("level") or 0) > _HIGHEST_LOW_BATTERY
    return order.word("watched") != "battery" or (order.word("sign") in ("<", "<=") and not may_rise)


def _is_here(order: Order) -> bool:
    return order.has("spot", "here", "from_here")


def _said(order: Order, *slots: str) -> list[str]:
    """Those of the slots that it has, in the order in which they were said."""
    return [slot for slot, _ in order.slots if slot in slots]


_ONLY_IF: Mapping[Feature, Callable[[Order], bool]] = {
    Mood.LETS: _is_for_the_vehicle,
    "further": lambda order: order.does != "standoff" or not order.has("gap"),  # さらに離隔7m取って may add 7 m
    "mended": lambda order: dict(order.slots).keys() <= _CORRECTABLE,
    "overhead": _counts_from_the_ground,
    "readout": lambda order: "loose" not in order.marks or order.does not in ("move", "climb"),
    "reason": _needs_nothing_from_the_reason,
    "shifts": lambda order: order.number("pitch") != 0,
    "with": _is_its_own_manner,
    # 1度 is more often "once" than an angle.
    "angle": lambda order: order.number("angle") not in (1, 2),
    "tilted": lambda order: order.number("tilted") not in (1, 2),
    "from_here": _is_no_height_above_here,
    "target": _is_a_height_to_reach,
    # 給水塔まで7m近づいて may say how near to come.
    "until": lambda order: order.does != "standoff" or order.has("target", "gap"),
    "little": _is_met,
    # With no ここ, what is taught may be somewhere else. 原則として before a zone is not its name.
    "name": lambda order: order.has("flown", "registering") or _is_here(order),
    "radius": lambda order: order.does != "forbid" or (_is_here(order) and order.slots[0][0] != "name"),
    "watched": _is_no_charger,
    # Beside a name, 手前 says something more, and A地点からC地点まで順に has places between.
    "somewhere": lambda order: "answered" in order.marks or bool(order.missing),
    "ordered": lambda order: order.does != "go_to" or order.has("stop", "via"),
    # Places are flown in the order of their slots, which must be the order in which they were said.
    "origin": lambda order: _said(order, "origin", "via", "stop")[0] == "origin",
    "stop": lambda order: _said(order, "stop", "goal", "aim")[-1] != "stop",
    "spoken": lambda order: _said(order, "via", "spoken")[0] == "via" or not order.has("via"),
    # A height or a pace that is said after a place to pass may start there.
    "via": lambda order: set(_said(order, "via", *_MANNER)[-len(order.words("via")) :]) == {"via"},
}
