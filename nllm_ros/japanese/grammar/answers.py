"""Joins an answer to the open question, or amends a read-back, slot by slot."""

from collections.abc import Iterator

from nllm_ros.domain.conversation import Asked, Sketch
from nllm_ros.japanese.grammar.chart import Parse
from nllm_ros.japanese.grammar.frames import LISTS, Frame
from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.grammar.references import references_in
from nllm_ros.japanese.words.endings import Mood
from nllm_ros.japanese.words.lattice import Value

_SAYS_NOTHING = frozenset({"answered", "amends", "height", "nose", "camera", "moved", "little"})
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
    ("orbit", "distance"): ("orbit", ("radius",), "radius"),
    ("orbit", "rounds"): ("orbit", ("laps",), "laps"),
    ("limit", "distance"): ("limit", ("most",), "most"),
    ("limit", "speed"): ("limit", ("fastest",), "fastest"),
}
"""For a kind of order and a slot of the answer: the kind that it makes, the slots that it answers for, and the one it fills."""
_SAYS_NO_PLACE = frozenset({"somewhere", "little", "moved", "addressed", "speed", "slow"})
_ASKING = (None, Mood.NOUN, Mood.LINK, Mood.REQUEST)
_PLAIN = frozenset({
    "common", "unsaid", "until", "opens", "follows", "prepares", "readout", "faced", "with", "by", "onward", "by_angle", "to_angle", "shifts", "sized", "agreeing",
    "alights", "framed", "hesitating", "talk", "inquires", "toward",
})  # fmt: skip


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
    for parse in parses:
        if len(parse.orders) != 1 or not _is_an_answer(answer := parse.orders[0]):
            continue
        said = {slot: value for slot, value in answer.fills if slot not in _SAYS_NOTHING}
        is_plain = answer.mood in _ASKING and answer.marks - _unit_needless(said) <= _PLAIN
        is_plain &= not (may_echo and "agreeing" in answer.marks)
        for reading in asked.readings if said and not _chooses_nothing(said, asked) else ():
            orders = [_order(sketch) for sketch in reading]
            fits = [
                (index, filled)
                for index, order in enumerate(orders)
                if answer.does in ("answer", order.does) and (filled := _filled(order, said, answer, asked))
            ]
            gaps = [fit for fit in fits if orders[fit[0]].missing]
            for index, filled in gaps[:1] or (fits if len(fits) == 1 else []):
                orders[index] = filled if is_plain and not asked.is_a_guess else _guessed(filled)
                yield Parse(tuple(orders), (), len(filled.missing) + parse.cost)


def _is_an_answer(order: Order) -> bool:
    return (order.does == "answer" or bool(order.missing)) and not references_in(order) and not _says_to(order)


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
    if (
        "unitless" in order.marks and "distance" in said.keys() & slots and not missing
    ):  # asked for the unit, the operator gives it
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
    if slots == dict(order.slots) and len(asked.readings) == 1:
        return None
    carried = answer.marks & {"by_angle", "to_angle"} | {"answered"}
    listed = [fill for fill in order.slots if fill[0] in LISTS]
    fills = (*listed, *(fill for fill in slots.items() if fill[0] not in LISTS))
    filled = _order(Sketch(does, fills, tuple(missing), None, ()))._replace(
        mood=order.mood, marks=order.marks | carried
    )
    return _guessed(filled) if may_correct else filled
