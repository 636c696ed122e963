"""Drops the parses that no listener would take, so that they are no rivals to the one that was meant."""

from collections.abc import Callable, Set
from itertools import pairwise, starmap

from nllm_ros.japanese.grammar.chart import Parse
from nllm_ros.japanese.grammar.order import JOBS, QUOTES, Order
from nllm_ros.japanese.words.lattice import Value

_SHOTS = ("photograph", "tilt")
_ONLY_A_LABEL = frozenset({"guess", "doubt", "readout", "alone"})


def preferred(parses: list[Parse], long_names: Set[Value]) -> list[Parse]:
    parses = plausible(parses)
    if len(parses) < 2:
        return parses
    quoting = [parse for parse in parses if quotes(parse)]
    # 給水塔の点検 is the job of that name, where there is one.
    others = [parse for parse in parses if not quotes(parse)]
    if not any(order.marks & {"mended", "corrects"} for parse in others for order in parse.orders):
        others = _best(others, lambda parse: len(long_names & _values(parse)))
    others = [parse for parse in others if not any(starmap(_keeps_its_clearance, pairwise(parse.orders)))] or others
    # Beside a job, 高度を30mにして is one of its settings.
    jobs = _best([parse for parse in others if _has_a_job(parse)], lambda parse: -len(parse.orders))
    return [*_quoted(quoting), *jobs, *(parse for parse in others if not _has_a_job(parse))]


def plausible(parses: list[Parse]) -> list[Parse]:
    """Beside another order, a bare 続けて only joins."""
    return [parse for parse in parses if len(parse.orders) == 1 or not any(map(_only_joins, parse.orders))]


def quotes(parse: Parse) -> list[str]:
    return [text for order in parse.orders for text in order.words(*QUOTES)]


def _quoted(parses: list[Parse]) -> list[Parse]:
    """A quotation takes all that no slot does. Words that could be an order beside it stay a rival, but for a shot."""
    parses = [parse for parse in parses if not any(map(_is_a_label, parse.orders))] or parses
    shapes: dict[tuple[str, ...], list[Parse]] = {}
    for parse in parses:
        shapes.setdefault(tuple("" if order.has(*QUOTES) else order.does for order in parse.orders), []).append(parse)
    kept = [parse for alike in shapes.values() for parse in _best(alike, _fullness)]
    shots = [parse for parse in kept if parse.orders[1:] and all(map(_is_a_shot, parse.orders[:-1]))]
    return [parse for parse in kept if len(parse.orders) > 1] if shots else kept


def _fullness(parse: Parse) -> tuple[int, ...]:
    quoting = [order for order in parse.orders if order.has(*QUOTES)]
    is_as_written = not any("guess" in order.marks for order in quoting)
    slots = sum(slot != "terse_name" for order in quoting for slot, _ in order.slots)
    return is_as_written, slots, sum(map(len, quotes(parse)))


def _is_a_label(order: Order) -> bool:
    """The 高度20m of 高度20m、さびありとメモ."""
    is_faint = bool(order.missing) or order.does == "query" or not order.marks.isdisjoint(_ONLY_A_LABEL)
    return order.is_terse and is_faint and not order.has(*QUOTES)


def _is_a_shot(order: Order) -> bool:
    return order.does in _SHOTS and not (order.is_bare or order.missing or order.has("at", "at_home", "altitude"))


def _only_joins(order: Order) -> bool:
    return "also_joins" in order.marks and not order.slots


def _keeps_its_clearance(order: Order, following: Order) -> bool:
    """対地30mを保って and 離隔8mを保って say how the next order is flown, and are no move before it."""
    if order.does == "standoff":
        return "keeps" in order.marks and following.does == "around"
    return order.does == "level" and order.marks >= {"keeps", "over_the_ground"}


def _has_a_job(parse: Parse) -> bool:
    return any(order.does in JOBS for order in parse.orders)


def _values(parse: Parse) -> set[Value]:
    return {value for order in parse.orders for _, value in order.slots}


def _best(parses: list[Parse], merit: Callable[[Parse], int | tuple[int, ...]]) -> list[Parse]:
    most = max(map(merit, parses), default=0)
    return [parse for parse in parses if merit(parse) == most]
