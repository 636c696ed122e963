"""The steps of jobs, of moves about a structure, and of what is taught. ``steps.py`` has the table that names these."""

from dataclasses import replace
from itertools import pairwise
from typing import cast

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.grammar.references import structure_in_mind
from nllm_ros.japanese.grammar.scene import Scene, Unclear

_RANGE = ("bottom", "top", "target", "every")
_RIVAL_SLOTS = {
    "survey": (
        (("altitude",), ("reached",)),
        (("altitude", "reached", "gsd"), ("same_height",)),
        (("both_laps",), ("overlap", "sidelap")),
        (("point",), ("course", "heading", "stated")),
        (("course",), ("heading", "stated")),
    ),
    "inspect": (
        (("altitude",), ("reached",)),
        (("altitude", "reached"), (*_RANGE, "tier")),
        (("tier",), _RANGE),
        (("top",), ("target",)),
    ),
}
"""Slots that say the same setting of a job in two ways."""


def alternatives(order: Order) -> tuple[Order, ...]:
    """The jobs to choose between, where one job could not use every number that was said."""
    for one, other in _RIVAL_SLOTS.get(order.does, ()):
        if order.has(*one) and order.has(*other):
            return order.without(*other), order.without(*one)
    if has_a_bare_length(order):
        as_a_gap = tuple(("gap" if slot == "reached" else slot, value) for slot, value in order.slots)
        return order._replace(slots=as_a_gap), order._replace(slots=(*order.slots, ("height", "")))
    return ()


def has_a_bare_length(order: Order) -> bool:
    """The 8mで of 給水塔を8mで点検して may be a stand-off or a height."""
    return order.does == "inspect" and order.has("reached") and not order.has("height", "gap")


def with_even_layers(order: Order) -> Order:
    """高さ10m、20m、30m is from 10 m to 30 m, every 10 m."""
    tiers = sorted(set(map(float, order.words("tier"))))
    gaps = {round(upper - lower, 3) for lower, upper in pairwise(tiers)}
    if len(gaps) != 1:
        return order
    layers = ("bottom", tiers[0]), ("top", tiers[-1]), ("every", gaps.pop())
    return order._replace(slots=order.without("tier").slots + layers)


def survey(order: Order, scene: Scene) -> a.Plan:
    """The 北側を of 田んぼの北側を is a part of the area, and no bearing."""
    if order.has("point") and "faced" in order.marks and not order.has("nose"):
        raise Unclear(Code.ASK_AREA, survey(order.without("point"), scene))
    present_m = round(scene.altitude_m or 0, 1) if order.has("same_height") else 0
    return tuple(
        a.Survey(
            area,
            order.number("altitude", "reached") or present_m or None,
            order.number("agl"),
            order.number("gsd"),
            order.number("overlap", "both_laps"),
            order.number("sidelap", "both_laps"),
            order.number("spacing"),
            a.BEARINGS_DEG.get(order.word("point") or "", order.number("course", "heading", "stated")),
            order.number("speed"),
        )
        for area in order.words("also_area", "area")
    )


def inspect(order: Order, _: Scene) -> a.Plan:
    """A single height is a single layer. Each of several structures, faces or uneven heights is a job of its own."""
    order = with_even_layers(order)
    span = order.number("bottom", "altitude", "reached"), order.number("top", "target", "altitude", "reached")
    tiers = dict.fromkeys(map(float, order.words("tier")))
    spans: list[tuple[float | None, float | None]] = [(tier, tier) for tier in tiers]
    faces = cast(list[a.Compass | None], order.words("also_face", "face") or [None])
    return tuple(
        a.Inspect(structure, face, order.number("gap"), bottom, top, order.number("every"))
        for structure in order.words("also_structure", "structure")
        for face in faces
        for bottom, top in spans or [span]
    )


def go_on(order: Order, _: Scene) -> a.Plan:
    """A name says which job by itself. The 点検 of 外周の点検 is not its kind."""
    name = order.word("area", "structure", "route", "job")
    kind = None if order.has("route", "job") else order.word("kind")
    return (a.Continue(cast(a.JobKind | None, kind), name, "one" if order.word("skip") else None),)


def around(order: Order, scene: Scene) -> a.Plan:
    """With the nose on a structure, to go to the right is to go round it anticlockwise."""
    spin: a.Spin | None = None
    if order.has("spin", "flank"):
        spin = "cw" if (order.word("spin") or a.OPPOSITE[order.word("flank") or ""]) == "right" else "ccw"
    angle = 180 if order.has("far_side") else order.number("angle") or 360 * (order.number("laps") or 0) or None
    place = order.word("structure", "centre") or structure_in_mind(scene)
    return (
        a.Around(place, cast(a.Compass | None, order.word("to_face", "to_side")), spin, angle, order.number("gap")),
    )


def standoff(order: Order, scene: Scene) -> a.Plan:
    place, amount = order.word("structure") or structure_in_mind(scene), order.number("distance", "target", "gap")
    if order.word("range") == "closer":
        return (a.Standoff(place, closer=amount),)
    return (
        a.Standoff(place, further=amount) if order.word("range") == "further" else a.Standoff(place, distance=amount),
    )


def photograph_each(_: Order, scene: Scene) -> a.Plan:
    """The route that was offered, or else the one just flown, again."""
    context = scene.context
    match context.route or context.waiting or (context.trail[-1].plan if context.trail else ()):
        case (a.WaypointNav() | a.Patrol() as route,) | (a.Takeoff(), a.WaypointNav() | a.Patrol() as route):
            return (replace(route, photo="each"),)
        case (a.Goto(place=str(place), route="detour", offset=None, over=None),) if context.route:
            return (a.WaypointNav((place,), route="detour", photo="each"),)
    raise Unclear(Code.ASK_PLACE, (a.Patrol("（経路の名前）", photo="each"),))
