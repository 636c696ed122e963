"""Which sequences of plainly worded orders are sure. Each joint must be in a table here, and each order fit where it stands."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, get_args

from nllm_ros.domain.actions import Compass
from nllm_ros.japanese.grammar.order import GOALS, STILL, Order
from nllm_ros.japanese.words.endings import Mood

AWAITED = (Mood.THEN, Mood.WHEN)
_PARTS = {
    "move": "step", "go_to": "leg", "over_home": "leg", "arrive": "leg", "patrol": "round", "orbit": "round",
    "climb": "height", "level": "height", "turn": "nose", "face": "nose", "photograph": "photo", "stop_recording": "cut",
    "come_home": "home", "go_home": "home", "plan_route": "query", "around": "step", "standoff": "step",
    "shoot_at_intervals": "record", "stop_intervals": "cut",
}  # fmt: skip
"""The part that a kind of order plays in a sequence. Any other kind is its own, and ``_part`` divides three more."""


def _table(**rows: str) -> dict[str, frozenset[str]]:
    return {part: frozenset(row.split()) for part, row in rows.items()}


_AFTER_TE = _table(
    take_off="step leg round height nose tilt photo record clip wait halt",
    step="step leg round height nose tilt photo clip cut wait halt land home query note teach",
    leg="step leg round height nose tilt photo record clip cut wait halt land home query note teach",
    round="cut land home",
    height="step leg round nose tilt photo record clip cut wait halt land home query note teach",
    nose="step height tilt photo record clip cut wait land home note teach",
    tilt="step leg round height nose photo record clip land home teach",
    photo="step leg round height nose tilt cut wait land home query note teach",
    teach="step leg height nose tilt photo land home",
    note="step leg height nose tilt photo land home",
    record="step leg round height nose tilt wait",
    clip="land home",
    cut="step leg height tilt photo land home",
    wait="step leg round height nose tilt photo cut land home",
    halt="step leg height nose photo record clip wait land home",
    home="land",
    limit="take_off step leg round height limit rule",
    rule="rule",
)
"""て may also give a cause, a means or a manner: 巡回して撮って may mean on the way round."""
_AFTER_TARA = _table(
    step="step height nose tilt photo clip halt teach",
    leg="step leg round height nose tilt photo record clip cut wait land home query teach",
    round="photo cut land home",
    height="step leg round nose tilt photo record clip",
    nose="step photo record clip",
    photo="step leg height nose land home",
    clip="land home",
    wait="step leg height photo",
)
"""たら may also set a rule: 5m沈んだら帰還して."""
_AFTER_A_NOUN = _table(
    take_off="step leg round height photo record",
    step="step height nose photo cut",
    height="step nose photo",
    nose="step height photo",
    photo="step height nose photo note",
    tilt="photo record",
    record="step leg round wait",
    wait="cut",
    round="cut",
    leg="height photo cut",
    limit="limit",
    cut="land home",
)
"""Two orders with no verb, in a list."""
_AFTER_NAGARA = _table(record="step leg round height nose")
_ENDS = ("query", "rule", "halt", "land", "home")
"""Even after a word such as それから, what follows these may depend on how they turn out."""
_SLOTS = frozenset({
    "moved", "way", "distance", "vertical", "height", "target", "reached", "altitude", "kept", "speed", "slow", "straight",
    "goal", "via", "stop", "ordered", "spoken", "onto", "at", "here", "from_here", "home", "homeward", "over_home",
    "home_sight", "that", "back", "detour", "beside", "offset", "over", "northing", "easting", "southward", "westward",
    "side", "angle", "turns", "point", "nose", "heading", "sight", "wards", "route", "laps", "radius", "centre", "circled",
    "ring", "photo", "count", "once", "shutter", "video", "duration", "camera", "pitch", "tilt", "tilted", "sensor",
    "limited", "most", "cap", "fastest", "paced", "watched", "level", "sign", "path", "as_it_is",
    "structure", "surface", "away", "gap", "to_face", "to_side", "spin", "interval", "intervals", "each", "shooting_each", "note", "memo",
    "labelled", "spot", "name", "terse_name",
})  # fmt: skip
"""The slots that a sequence may use. Any other may be meant for a neighbour too."""
_TRAVELS = ("step", "leg", "round", "home")
_AT_A_STRUCTURE = ("around", "standoff")
_COMPASS = get_args(Compass)
_NAMING = ("at", "onto", "centre", "circled", "sight")
_OPPOSITES = ({"forward", "backward"}, {"left", "right"}, {"north", "south"}, {"east", "west"})


class Standing(NamedTuple):
    """An order in its sequence."""

    before: tuple[Order, ...]
    order: Order
    after: tuple[Order, ...]

    def follows(self, *parts: str) -> bool:
        return any(_part(order) in parts for order in self.before)

    def comes_straight_after(self, *parts: str) -> bool:
        return any(_part(order) in parts for order in self.before[-1:])

    @property
    def is_said_to_follow(self) -> bool:
        return bool(self.before) and ("then" in self.order.marks or self.before[-1].mood in (*AWAITED, Mood.BEFORE))


def is_a_sequence(orders: tuple[Order, ...]) -> bool:
    for index, order in enumerate(orders):
        at = Standing(orders[:index], order, orders[index + 1 :])
        slots = dict(order.slots).keys()
        features = _FITS.keys() & {order.mood, _part(order), *order.marks, *slots}
        if not (slots <= _SLOTS and (_is_joined(at) if index else _opens(at)) and all(_FITS[f](at) for f in features)):
            return False
    return True


def is_alike(one: Order, other: Order) -> bool:
    """The same kind of thing in the same direction, so that the second may be an echo or a correction."""
    if {one.does, other.does} == {"climb", "level"}:
        return True
    telling = (
        "way",
        "vertical",
        "side",
        *GOALS,
        "at",
        "altitude",
        "sensor",
        "limited",
        "watched",
        "range",
        "to_face",
        "to_side",
    )
    return one.does == other.does and set(one.words(*telling)) >= set(other.words(*telling))


def is_done_after(order: Order, first: Order) -> bool:
    """着陸する前に撮って asks for the landing too. 離陸する前に電池を見て only says when."""
    return not (order.does == "take_off" or order.missing or first.does in STILL or _part(first) == "halt")


def _part(order: Order) -> str:
    if order.does == "hover":
        return "wait" if order.has("duration") else "halt"
    if order.does == "record" and order.has("duration"):
        return "clip"
    is_a_full_turn = order.does == "turn" and (
        (order.number("angle") or 0) >= 360 or (order.number("turns", "laps") or 0) >= 1
    )
    return "round" if is_a_full_turn or order.has("stop", "ordered") else _PARTS.get(order.does, order.does)


def _opens(at: Standing) -> bool:
    """What それから or 着陸したら waits for may be the rain, or a flight that is not ordered yet."""
    order = at.order
    if not order.marks.isdisjoint(("then", "there")) or (order.is_bare and order.marks & {"reason", "talk"}):
        return False
    is_awaited = order.mood in AWAITED and order.does in ("land", "come_home")
    return not is_awaited and (order.mood is not Mood.WHEN or _part(order) not in ("take_off", "wait"))


def _is_joined(at: Standing) -> bool:
    previous, order = at.before[-1], at.order
    first, second = _part(previous), _part(order)
    if order.is_bare and ("framed" in order.marks or any(each.marks & {"reason", "talk"} for each in at.before)):
        return False
    # 止まって、前に2m may tell where the danger is, and ひびとメモして、下に3m where the crack is.
    if first in ("halt", "note") and order.is_terse and order.does != "photograph":
        return False
    if previous.mood is Mood.BEFORE:
        return len(at.before) == 1 and not at.after and _is_done_first(order, previous)
    if previous.mood is Mood.WHEN and "then" not in order.marks:
        return second in _AFTER_TARA.get(first, ()) and not _may_revise(previous, order)
    if previous.mood is Mood.WHILE:
        return second in _AFTER_NAGARA.get(first, ()) and not at.after
    if at.is_said_to_follow or ("further" in order.marks and not previous.is_terse):
        return (first not in _ENDS and second != "rule") or second in _AFTER_TE.get(first, ())
    is_linked = "run_on" in previous.marks  # the 撮影 of 進んで撮影、…
    if previous.is_bare and not is_linked:
        shares_a_verb = previous.is_terse and first == second != "leg"  # 北に10m、東に5m移動して
        table = _AFTER_A_NOUN if order.is_bare or shares_a_verb or first == "cut" else {}
    else:
        table = _AFTER_TE if previous.mood is not Mood.REQUEST and "stopped" not in order.marks else {}
    return second in table.get(first, ()) and not _may_revise(previous, order)


def _is_done_first(order: Order, later: Order) -> bool:
    """着陸する前にカメラを戻して may be a habit to keep, and 着陸前撮影 its name, with no landing asked for."""
    parts = ("step", "height", "nose", "photo")
    if any(each.has("at", "onto", "here", "altitude") for each in (order, later)):  # it may be said of both
        return False
    return (
        not order.is_bare
        and order.marks.isdisjoint(("then", "onward", "prepares"))
        and (_part(order) in parts and is_done_after(later, order) and not _may_revise(later, order))
    )


def _may_revise(previous: Order, order: Order) -> bool:
    """It may echo or correct the order before it, or that one may report the drift that it undoes."""
    is_an_echo = is_alike(previous, order) and order.does != "hover"
    return is_an_echo or {previous.word("way"), order.word("way")} in _OPPOSITES


def _adds_to_its_like(at: Standing) -> bool:
    if not at.before:
        return not at.order.is_bare
    if _part(at.order) == "photo":
        return at.follows("photo") and not at.before[-1].is_bare
    steps = [order for order in at.before if _part(order) != "photo"]
    return any(last.does == at.order.does and is_alike(last, at.order) for last in steps[-1:])


def _goes_the_way_it_faces(at: Standing) -> bool:
    """After flying east, 10m進んで may mean further east, and a turn by an angle may count from east."""
    courses = [order for order in at.before if _part(order) in _TRAVELS or order.does == "face" or order.has("at")]
    is_nose_first = any(order.does == "face" or order.word("way") == "forward" for order in courses[-1:])
    has_turned_after_a_leg = at.comes_straight_after("nose") and not at.follows("step")
    return not courses or is_nose_first or has_turned_after_a_leg


def _is_a_step_of_its_own(at: Standing) -> bool:
    """In A地点へ行って、高度30m the height may be that of the flight, and not a step after it."""
    return (
        not (at.before and at.order.is_terse and not at.after)
        or at.order.does == "tilt"
        or at.is_said_to_follow
        or at.comes_straight_after("take_off")
    )


def _is_no_readout(at: Standing) -> bool:
    if at.order.is_bare and any(order.has("altitude") and order.does != "level" for order in (*at.before, *at.after)):
        return False  # 高度30mで撮って、次は高度40mで wants a picture there too
    if not at.order.is_terse:
        return True
    is_the_last_step = not at.after and (at.comes_straight_after("take_off") or "then" in at.order.marks)
    return at.order.does == "level" and (is_the_last_step or "first" in at.order.marks)


def _does_more_than_face(at: Standing) -> bool:
    """風車に向かって撮って may only face it, and 北へ向け50m前進 only name the way."""
    if not at.after or at.order.mood in (*AWAITED, Mood.BEFORE) or "then" in at.after[0].marks:
        return True
    return at.order.does == "face" and "run_on" not in at.after[0].marks


def _ends_the_sequence(at: Standing) -> bool:
    """A wait between two steps needs a length, 進んで、止まって may take the step back, and a height may be where a climb ends."""
    if not at.before:
        is_a_pause = "calls_off" in at.order.marks and _part(at.after[0]) not in ("photo", "record", "clip")
        return at.order.mood in (Mood.LINK, Mood.STEM) and not (is_a_pause or at.order.has("at", "onto"))
    if at.after:
        return _part(at.after[0]) == "photo" and at.comes_straight_after("step", "leg") and "run_on" in at.order.marks
    if at.comes_straight_after("height") and at.order.has("altitude", "target"):
        return False
    return "calls_off" not in at.order.marks or "run_on" in at.order.marks or at.is_said_to_follow


def _is_where_it_has_come_to(at: Standing) -> bool:
    """A place that is named after a flight may be one that the flight passes."""
    place = at.order.word("at", "onto", "spoken")
    is_there = any(last.word(*GOALS) == place and not last.has("beside", "over") for last in at.before[-1:])
    return is_there or not at.follows(*_TRAVELS)


def _is_at_a_plain_place(at: Standing) -> bool:
    """In 北へ100m進んでA地点で止まって the place may be on the way."""
    return not at.follows("round") and not any(order.has("via") for order in at.before) and _is_where_it_has_come_to(at)


def _is_round_what_it_says(at: Standing) -> bool:
    """An orbit with no centre may be round the last place named, and so may 外周を1周して, or a full turn after an orbit."""
    if at.order.does == "patrol":
        return not (at.follows("leg") and (at.order.has("laps") or "whole" in at.order.marks))
    if at.order.does == "turn":
        return at.order.has("nose", "here") or all(order.does != "orbit" for order in at.before)
    stands_off = any(order.has("beside") for order in at.before) or at.follows("nose", "round")
    return at.order.does != "orbit" or at.order.has("centre", "circled", "here") or not stands_off


def _only_passes(at: Standing) -> bool:
    """A地点とB地点へ行って撮って wants a picture at each, and a place said last may be for the next order."""
    if not at.after:
        return True
    is_for_each = "passing" not in at.order.marks and any(
        _part(order) in ("photo", "clip", "wait") for order in at.after
    )
    return not is_for_each and at.order.slots[-1][0] != "via"


def _is_above_the_ground(at: Standing) -> bool:
    """After standing off from something, 10mまで下がって may be a distance from it."""
    stands_off = (order.has("beside", "over", "sight") or order.word("way") == "backward" for order in at.before)
    is_over_something = any("overhead" in order.marks for order in at.before)
    has_another_datum = is_over_something or any("follows_the_ground" in order.marks for order in at.before)
    return (at.order.has("height") and "sized" not in at.order.marks) or not (any(stands_off) or has_another_datum)


def _ends_with_its_leg(at: Standing) -> bool:
    """対地30mで, said of one leg, may be meant for the later ones too."""
    later = (order for order in at.after if _part(order) in _TRAVELS[:3])
    return not (at.order.has("altitude") or "sets" in at.order.marks) or all(order.has("altitude") for order in later)


def _is_about_a_known_structure(at: Standing) -> bool:
    """The one at hand may not be one that was named before. After any other flying, nothing says what 2m寄って nears."""
    if at.order.does not in _AT_A_STRUCTURE or at.order.has("structure", "centre"):
        return True
    if any(order.has("sight") for order in at.before):
        return False
    if at.order.does == "around" or at.order.has("gap", "surface"):
        return True
    return all(order.does in _AT_A_STRUCTURE for order in at.before[-1:])


def _is_no_gap_to_keep(at: Standing) -> bool:
    """離隔8mを保って and 壁から8m離れて may say how the next flight is flown."""
    is_a_manner = at.order.does == "standoff" and ("keeps" in at.order.marks or at.order.has("away"))
    is_linked = at.order.mood not in AWAITED and any(_part(order) in _TRAVELS[:3] for order in at.after[:1])
    return not (is_a_manner and is_linked)


def _may_be_an_arc(at: Standing) -> bool:
    return at.order.does == "turn" and any(order.does == "around" for order in at.before)


def _is_no_way_back(at: Standing) -> bool:
    may_be_a_gap = at.order.has("target") and not at.order.has("height", "surface")
    return not (may_be_a_gap and any(order.does in _AT_A_STRUCTURE for order in at.before))


def _calls_nothing_off(at: Standing) -> bool:
    """離陸して、待って may take the take-off back, and 巡回、録画中止 call both off."""
    if at.order.does == "stop_recording":
        return not any(order.is_bare for order in at.before[-1:])
    return bool(at.after) or not at.comes_straight_after("take_off") or at.order.has("reached", "duration")


def _films_what_follows(at: Standing) -> bool:
    """一回転して録画して may want the turn filmed, and 録画したら帰還して a clip of some length."""
    if not at.is_said_to_follow and any(
        order.does == "turn" and (order.number("angle") or 360) > 90 for order in at.before[-1:]
    ):
        return False
    if any("awaits" in order.marks for order in at.after[:1]):
        return False
    has_an_end = (
        "finishes" in at.order.marks or at.order.has("at") or any(_part(order) in _ENDS for order in at.after[:1])
    )
    return not (has_an_end and (at.order.mood in AWAITED or any("after" in order.marks for order in at.after[:1])))


def _is_for_every_leg(at: Standing) -> bool:
    """A pace that is said of one leg may be meant for the others too."""
    return all(order.has("speed", "slow") for order in (*at.before, *at.after) if _part(order) in _TRAVELS[:3])


_FITS: Mapping[Mood | str | None, Callable[[Standing], bool]] = {
    # Moods.
    Mood.THEN: lambda at: bool(at.after),
    Mood.STEM: lambda at: bool(at.after),
    Mood.REQUEST: lambda at: all("then" in order.marks for order in at.after[:1]),
    None: lambda at: not (at.comes_straight_after("step", "leg") and at.order.does == "go_to") or at.is_said_to_follow,
    # Marks, which marks.py explains.
    "first": lambda at: not at.before or at.before[-1].mood in AWAITED,
    "now": lambda at: not at.before or at.is_said_to_follow,
    "keeps": lambda at: not at.before or at.comes_straight_after("take_off"),
    "finishes": lambda at: bool(at.before) or at.order.does in ("arrive", "climb", "move"),
    "last": lambda at: not at.after,
    "further": _adds_to_its_like,
    "sets": lambda at: not any(order.is_bare for order in at.before[-1:]),  # 離陸 高度を10mに設定
    "located": lambda at: not at.follows(*_TRAVELS),
    "aloft": lambda at: not (at.follows("leg") or any(order.has(*_NAMING) for order in at.before)),
    "shot": lambda at: at.comes_straight_after("photo", "clip"),
    "onward": _goes_the_way_it_faces,
    "prepares": _is_a_step_of_its_own,
    "readout": _is_no_readout,
    "follows_the_ground": _ends_with_its_leg,
    "backs": _is_no_way_back,
    "toward": _does_more_than_face,
    "this_spot": lambda at: not at.follows(*_TRAVELS) and not any(order.has("at", "onto") for order in at.before),
    "framed": lambda at: at.order.word("way") != "forward" or _goes_the_way_it_faces(at),
    "there": lambda at: at.comes_straight_after("leg", "step") and not at.order.has("ring"),
    "returns": lambda at: (
        (at.follows("leg", "round") or any(order.has("at") for order in at.before))
        and not (at.follows("step", "height") or at.comes_straight_after("leg"))
    ),
    # Parts. After a tilt, what is to turn or go home may be the camera. After flying south, 後ろ may be north.
    "halt": _ends_the_sequence,
    "nose": lambda at: (
        at.order.has("nose", "moved")
        or not (
            at.comes_straight_after("tilt") or (at.follows("tilt") and "toward" in at.order.marks) or _may_be_an_arc(at)
        )
    ),
    "rule": lambda at: not at.follows(*_TRAVELS, "height", "record"),
    "photo": lambda at: bool(at.before) or not at.order.is_terse or at.order.has("count"),  # 画像、右に90度回転
    "step": lambda at: (
        _is_about_a_known_structure(at)
        and _is_no_gap_to_keep(at)
        and (at.order.word("way") != "backward" or not any(order.word("way") in _COMPASS for order in at.before))
    ),
    "round": _is_round_what_it_says,
    "leg": lambda at: not (at.order.is_bare and at.follows("nose")),  # 風車を向いて撮って、次は格納庫に
    "home": lambda at: "loose" not in at.order.marks or at.order.has("moved") or not at.follows("tilt"),
    # Slots.
    "onto": lambda at: at.order.does != "arrive" or _is_where_it_has_come_to(at),
    "spoken": lambda at: at.order.does != "arrive" or _is_where_it_has_come_to(at),
    "name": lambda at: at.order.does == "teach",  # a zone cannot be taken back
    "spot": lambda at: at.order.does == "teach",
    "at": _is_at_a_plain_place,
    "altitude": lambda at: (
        not at.before or at.is_said_to_follow or at.comes_straight_after("take_off", "record", "tilt")
    ),
    "via": _only_passes,
    "target": _is_above_the_ground,
    "reached": lambda at: at.comes_straight_after("take_off"),
    "record": _films_what_follows,
    "calls_off": _calls_nothing_off,
    "speed": _is_for_every_leg,
    "slow": _is_for_every_leg,
}
