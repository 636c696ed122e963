"""Joins an answer to the open question, or amends a read-back, slot by slot."""

from collections.abc import Iterator

from nllm_ros.domain.conversation import Asked, Sketch
from nllm_ros.japanese.grammar import marks
from nllm_ros.japanese.grammar.amendments import amended
from nllm_ros.japanese.grammar.chart import Parse
from nllm_ros.japanese.grammar.frames import CIRCUMSTANCES, LISTS, Frame
from nllm_ros.japanese.grammar.order import JOBS, Order
from nllm_ros.japanese.grammar.references import references_in
from nllm_ros.japanese.words.endings import Mood
from nllm_ros.japanese.words.lattice import Value

_SAYS_NOTHING = frozenset({"answered", "amends", "height", "nose", "camera", "moved", "little", "photo"})
_STANDS_IN = {
    ("climb", "target"): ("climb", ("distance",), "target"),
    ("climb", "altitude"): ("climb", ("distance",), "target"),
    ("turn", "stated"): ("face", ("side", "angle"), "heading"),
    ("turn", "point"): ("face", ("side", "angle"), "point"),
    ("turn", "heading"): ("face", ("side", "angle"), "heading"),
    ("turn", "sight"): ("face", ("side", "angle"), "sight"),
    ("turn", "turns"): ("turn", ("angle",), "turns"),
    ("go_to", "spoken"): ("go_to", ("goal",), "goal"),
    ("plan_route", "spoken"): ("plan_route", ("goal",), "goal"),
    ("forbid", "distance"): ("forbid", ("radius",), "radius"),
    ("orbit", "distance"): ("orbit", ("radius",), "radius"),
    ("orbit", "rounds"): ("orbit", ("laps",), "laps"),
    ("limit", "distance"): ("limit", ("most",), "most"),
    ("limit", "target"): ("limit", ("most",), "most"),
    ("limit", "altitude"): ("limit", ("most",), "most"),
    ("limit", "speed"): ("limit", ("fastest",), "fastest"),
}
"""For a kind of order and a slot of the answer: the kind that it makes, the slots that it answers for, and the one it fills."""
_SAYS_NO_PLACE = frozenset({"somewhere", "little", "moved", "addressed", "speed", "slow"})
_AKIN = {"turn": "face", "climb": "level"}
_MAY_BE_LEFT_UNSAID = CIRCUMSTANCES | {"circled", "way"}
_ASKING = (None, Mood.NOUN, Mood.LINK, Mood.REQUEST)
_PLAIN = marks.PLAIN - {"unitless", "warns", "first", "then", "last", "now"} | {"talk", "inquires"}


def sketched(orders: tuple[Order, ...]) -> tuple[Sketch, ...]:
    return tuple(
        Sketch(
            order.does,
            order.fills,
            order.missing,
            order.mood and order.mood.value,
            tuple(sorted(order.marks)),
        )
        for order in orders
    )


def joined(asked: Asked, parses: list[Parse], *, may_echo: bool) -> Iterator[Parse]:
    """Each open reading, as each reading of the answer leaves it. A read-back, amended, is a guess again.

    Where we have reported something since, 20mね ``may_echo`` the report.
    """
    if any("remains" in order.marks for parse in parses for order in parse.orders):  # あと2m is not あと、2m
        parses = [parse for parse in parses if all("then" not in order.marks for order in parse.orders)]
    for parse in parses:
        answer = parse.orders[0] if len(parse.orders) == 1 else None
        if answer and references_in(answer) <= {"last"} and not _says_to(answer):
            is_plain = not (asked.is_a_guess or (may_echo and ("agreeing" in answer.marks or _assents(answer))))
            for reading in asked.readings:
                if orders := _answered([*map(_order, reading)], answer, asked, is_plain=is_plain):
                    yield Parse(orders, (), sum(len(order.missing) for order in orders) + parse.cost)


def _answered(orders: list[Order], answer: Order, asked: Asked, *, is_plain: bool) -> tuple[Order, ...]:
    """A whole order stands by itself, unless the open sentence holds more that it may leave unsaid."""
    said, is_whole = _said(answer), answer.does != "answer" and not answer.missing
    for index, order in enumerate(orders):
        if job := amended(order, answer, said):
            is_plain &= answer.marks.isdisjoint(("guess", "unitless"))
            return (*orders[:index], job if is_plain else _guessed(job), *orders[index + 1 :])
    if any(order.does in JOBS for order in orders):
        return ()
    if answer.does == "land":
        return _landing(orders, answer)
    alike = [
        index for index, order in enumerate(orders) if answer.does in ("answer", order.does, _AKIN.get(order.does))
    ]
    if is_whole:
        alike = [
            index for index in alike if (orders[index].missing or _assents(answer)) and _holds_more(orders, index, said)
        ]
    if is_whole and alike and not said:  # はい、撮って
        return (*orders[:-1], _guessed(orders[-1]))
    if not (said and alike) or _chooses_nothing(said, asked):
        return ()
    fits = [(index, filled) for index in alike if (filled := _filled(orders[index], said, answer, asked))]
    gaps = [fit for fit in fits if orders[fit[0]].missing]
    if not gaps and len(fits) != 1:
        return (_guessed(answer),) if is_whole and not references_in(answer) else ()
    index, filled = (gaps or fits)[0]
    is_plain &= answer.mood in _ASKING and answer.marks - _unit_needless(said) <= _PLAIN
    is_plain &= not (is_whole and len(orders) > 1)  # it may stand for all of them
    return (*orders[:index], filled if is_plain else _guessed(filled), *orders[index + 1 :])


def _assents(answer: Order) -> bool:
    """はい、5m下げて may be a yes to all that was read back."""
    return not answer.marks.isdisjoint(("framed", "talk"))


def _said(answer: Order) -> dict[str, Value]:
    """The way that 進んで or あと implies is the one that was asked about."""
    fills = answer.slots if "onward" in answer.marks else answer.fills
    return {slot: value for slot, value in fills if slot not in _SAYS_NOTHING and value != "last"}


def _holds_more(orders: list[Order], index: int, said: dict[str, Value]) -> bool:
    return len(orders) > 1 or not _MAY_BE_LEFT_UNSAID.isdisjoint(_said(orders[index]).keys() - said.keys())


def _landing(orders: list[Order], answer: Order) -> tuple[Order, ...]:
    """着陸して, asked whether 倉庫へ行って降りて means that, or はい、着陸して to such a read-back. Either is read back."""
    last = orders[-1]
    is_about_it = ("alights" in last.marks and last.missing) or (last.does == "land" and _assents(answer))
    where = tuple(fill for fill in last.slots if fill[0] in ("at", "onto"))
    if (
        not is_about_it
        or dict(answer.slots).keys() - {"ground"}
        or "now" in answer.marks
        or not (where or len(orders) > 1)
    ):
        return ()
    return (*orders[:-1], _guessed(answer._replace(slots=where)))


def _says_to(answer: Order) -> bool:
    """高度12m and 方位270度 say where to end up, so they are never how far to go."""
    return (answer.has("height") and answer.has("distance")) or ("faced" in answer.marks and answer.has("angle"))


def _chooses_nothing(said: dict[str, Value], asked: Asked) -> bool:
    """高度のほう picks the reading that has a slot which the others lack."""
    slots = [{slot for sketch in reading for slot, _ in sketch.slots} for reading in asked.readings]
    return all(said.get("chosen") in each for each in slots)


def _unit_needless(said: dict[str, Value]) -> set[str]:
    """An angle has one unit. 50 may be metres or centimetres."""
    return {"unitless"} if "angle" in said else set()


def _order(sketch: Sketch) -> Order:
    frame = Frame(0, sketch.does, frozenset(), (), frozenset(), {}, frozenset(), frozenset())
    return Order(
        frame, sketch.slots, Mood(sketch.mood) if sketch.mood else None, frozenset(sketch.marks), sketch.missing
    )


def _guessed(order: Order) -> Order:
    return order._replace(marks=order.marks | {"guess"})


def _filled(order: Order, said: dict[str, Value], answer: Order, asked: Asked) -> Order | None:
    """Each slot of the answer fills a gap, agrees with the order, or corrects it. None if one does none of these."""
    slots, missing, does = dict(order.slots), list(order.missing), order.does
    # Asked for the unit, the operator gives it.
    if "unitless" in order.marks and "distance" in said.keys() & slots and not missing:
        del slots["distance"]
        order, missing = order._replace(slots=tuple(slots.items()), marks=order.marks - {"unitless"}), ["distance"]
    may_correct = answer.has("amends") or (asked.is_a_guess and not missing and answer.does == "answer")
    if (does, missing) == ("go_to", ["goal"]) and "way" in said and slots.keys() <= _SAYS_NO_PLACE:
        does, missing = "move", ["way", "distance"]  # asked where, the operator says which way
    for slot, value in said.items():
        does, stands_for, filled_as = _STANDS_IN.get((does, slot), (does, (slot,), slot))
        if set(stands_for) <= set(missing) or (may_correct and slots.keys() >= set(stands_for)):
            slots = {name: kept for name, kept in slots.items() if name not in stands_for} | {filled_as: value}
            missing = [name for name in missing if name not in stands_for]
        elif not (slots.get(slot) == value or (slot == "chosen" and value in slots)):
            return None
    # Asked whether to land, the operator says 下降.
    if "alights" in order.marks - answer.marks and answer.does == "climb":
        order = order._replace(marks=order.marks - {"alights"})
    elif slots == dict(order.slots) and len(asked.readings) == 1:
        return None
    carried = answer.marks & {"by_angle", "to_angle", *marks.DATUM} | {"answered"}
    listed = [fill for fill in order.slots if fill[0] in LISTS]
    fills = (*listed, *(fill for fill in slots.items() if fill[0] not in LISTS))
    filled = _order(Sketch(does, fills, tuple(missing), None, ()))._replace(
        mood=order.mood, marks=order.marks | carried
    )
    return _guessed(filled) if may_correct else filled
