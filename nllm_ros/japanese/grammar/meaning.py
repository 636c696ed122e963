"""From a sequence of orders to its plan, or to the question that it needs."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.japanese.grammar import doubts, references
from nllm_ros.japanese.grammar.frames import QUESTIONS
from nllm_ros.japanese.grammar.joints import AWAITED, is_alike, is_done_after
from nllm_ros.japanese.grammar.marks import JOINING
from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.grammar.patterns import Slots
from nllm_ros.japanese.grammar.scene import Scene, Unclear
from nllm_ros.japanese.grammar.steps import steps_of
from nllm_ros.japanese.grammar.sure import is_sure
from nllm_ros.japanese.grammar.trail import TRAVELS
from nllm_ros.japanese.words.endings import Mood
from nllm_ros.japanese.words.lattice import Value

_OFFERED: dict[str, Value] = {
    "distance": 8, "angle": 90, "tilted": 30, "most": 50, "fastest": 4, "radius": 8, "laps": 1,
    "way": "forward", "side": "right", "tilt": "down", "vertical": "up",
    "goal": "", "route": "（経路の名前）", "area": "（区域の名前）", "structure": "（構造物の名前）",
    "spin": "right", "interval": 2, "name": "水門", "note": "さびあり",
}  # fmt: skip
_OFFERED_FOR: dict[tuple[str, str], Value] = {
    ("climb", "distance"): 3, ("standoff", "distance"): 1, ("forbid", "radius"): 20, ("save_job", "name"): "朝の点検",
}  # fmt: skip
_SETTABLE = ("move", "go_to", "over_home", "patrol", "orbit", "photograph")


class Meaning(NamedTuple):
    """With a ``question``, ``plans`` are what it offers. Otherwise there is one."""

    plans: tuple[a.Plan, ...]
    is_sure: bool
    question: Code | None = None


def meaning_of(orders: tuple[Order, ...], scene: Scene) -> Meaning:
    orders = _with_shots_on_the_way(orders)
    doings = _in_order_of_doing(orders)
    question = next(filter(None, map(_question, doings)), None)
    try:
        plan, is_plain = _plan(doings, scene)
    except Unclear as unclear:
        return Meaning(unclear.offers, is_sure(orders), unclear.code)
    return Meaning((plan,), is_plain and is_sure(orders), question)


def _question(order: Order) -> Code | None:
    if order.mood is Mood.WHILE and order.does not in ("record", "shoot_at_intervals"):
        return Code.ASK_ONE_AT_A_TIME
    if not order.missing:
        return Code.ASK_UNIT if "unitless" in order.marks else None
    if "alights" in order.marks and not order.has("height", "little"):
        return Code.ASK_LAND_OR_DESCEND
    if order.does == "forbid":
        return Code.ASK_AMOUNT
    return Code.ASK_ORBIT if order.does == "orbit" else QUESTIONS[order.missing[0]]


def _with_shots_on_the_way(orders: tuple[Order, ...]) -> tuple[Order, ...]:
    """各地点で撮影して, beside a route or a list of places, says how that is flown. 進みながら2秒ごとに撮って starts the camera first."""
    for index, pair in enumerate(pairwise(orders)):
        first, second = pair
        if first.mood is Mood.WHILE and second.does == "shoot_at_intervals":
            swapped = second._replace(mood=first.mood), first._replace(mood=second.mood)
            return (*orders[:index], *swapped, *orders[index + 2 :])
        shots, route = pair if first.does == "photograph_each" else pair[::-1]
        is_a_route = route.does == "patrol" or (route.does == "go_to" and route.has("via", "stop", "origin"))
        if shots.does == "photograph_each" and is_a_route and not route.has("detour"):
            marks = first.marks | (second.marks - {"then", *JOINING})
            both = route._replace(slots=(*route.slots, ("each", "")), mood=second.mood or first.mood, marks=marks)
            return (*orders[:index], both, *orders[index + 2 :])
    return orders


def _in_order_of_doing(orders: tuple[Order, ...]) -> list[Order]:
    """Xする前にY and X、その前にY do Y first. An order that only echoes another is done once."""
    done: list[Order] = []
    waiting: list[Order] = []
    for order in orders:
        if order.mood is Mood.BEFORE:
            waiting.insert(0, order)
        elif waiting and done and "then" in order.marks and not is_alike(order, waiting[0]):
            done += [*(each for each in waiting if is_done_after(each, done[-1])), order]
            waiting = []
        elif done and (_comes_first(order, done[-1]) or (order is orders[-1] and order.mood is Mood.THEN)):
            done.insert(len(done) - 1, order)
        elif waiting and done and is_alike(order, waiting[0]):
            waiting[0] = max(order, waiting[0], key=lambda each: len(each.slots))
            done.append(waiting.pop(0))
        elif done and _is_echo(done[-1], order):
            done[-1] = done[-1] if set(order.slots) <= set(done[-1].slots) and not done[-1].missing else order
        else:
            done.append(order)
    return done + [order for order in waiting if is_done_after(order, done[-1]) and not is_alike(done[-1], order)]


def _comes_first(order: Order, previous: Order) -> bool:
    """まず and その前に say so. A setting that is tacked on to a flight is guessed to be for that flight."""
    if "beforehand" in order.marks or previous.mood in AWAITED:
        return "beforehand" in order.marks
    is_a_setting = order.does == "limit" or (
        "prepares" in order.marks and not order.marks.isdisjoint(("topic", "with"))
    )
    is_tacked_on = is_a_setting and previous.does in _SETTABLE and order.marks.isdisjoint(("then", "further"))
    return is_tacked_on or "first" in order.marks


def _is_echo(first: Order, second: Order) -> bool:
    if second.marks & {"then", "further", "ends"} or first.mood in AWAITED:
        return False
    if "hesitant" in second.marks and first.does == second.does:
        return True
    one, other = set(first.slots), set(second.slots)
    return is_alike(first, second) and (bool(first.missing) or one <= other or other <= one)


def _plan(orders: list[Order], scene: Scene) -> tuple[a.Plan, bool]:
    """The steps, and whether each was plainly meant where it stands."""
    plan: list[a.Action] = []
    is_plain, previous = not doubts.follows_nothing(orders[0], scene), ""
    for order in orders:
        if doubts.yields(order, scene):
            raise Unclear(Code.NOTHING_TO_REFER_TO)
        steps = steps_of(references.resolved(order._replace(slots=order.slots + _offered(order)), scene), scene)
        is_plain &= not doubts.is_in_doubt(order, scene)
        if "ends" in order.marks and a.Camera("video_start") in plan:
            steps = (*steps[:-1], a.Camera("video_stop"))
        for step in steps:
            if plan[-1:] == [a.Rth()] and previous == "go_home" and not _is_done_on_the_ground(step):
                plan[-1], is_plain = a.Goto(above="home"), False
            if plan[-1:] == [a.Rth()] and isinstance(step, a.Land | a.Rth):
                continue
            if _has_landed(plan) and not _is_done_on_the_ground(step):
                raise Unclear(Code.ASK_ORDER, (step, next(s for s in plan if isinstance(s, a.Land | a.Rth))))
            plan[-1:] = _joined(plan[-1], step) if plan else [step]
            scene = _scene_after(step, scene)
        previous = order.does
    return tuple(plan), is_plain


def _offered(order: Order) -> Slots:
    return tuple((slot, _OFFERED_FOR.get((order.does, slot), _OFFERED[slot])) for slot in order.missing)


def _has_landed(plan: list[a.Action]) -> bool:
    ends = [step for step in plan if isinstance(step, a.Land | a.Rth | a.Takeoff)]
    return bool(ends) and not isinstance(ends[-1], a.Takeoff)


def _is_done_on_the_ground(step: a.Action) -> bool:
    ends_shooting = step in (a.Camera("video_stop"), a.Camera("interval_stop"))
    return ends_shooting or isinstance(step, a.Takeoff | a.Land | a.Query | a.PlanRoute | a.Note | a.SaveJob)


def _joined(previous: a.Action, step: a.Action) -> list[a.Action]:
    """離陸して高度3mまで上昇 is one take-off: from the usual height, that "climb" would be a descent.

    A survey with no height of its own is flown at the one that was just climbed to.
    """
    is_open = isinstance(step, a.Survey) and (step.altitude, step.agl, step.gsd) == (None, None, None)
    if is_open and isinstance(step, a.Survey) and isinstance(previous, a.Ascend | a.Descend):
        return [previous, replace(step, altitude=previous.altitude, agl=previous.agl)]
    if previous == a.Takeoff() and isinstance(step, a.Ascend | a.Descend) and step.distance is None:
        return [a.Takeoff(step.altitude or step.agl)]
    return [step] if previous == a.Hover() and isinstance(step, a.Hover) else [previous, step]


def _scene_after(step: a.Action, scene: Scene) -> Scene:
    context = scene.context
    if isinstance(step, a.Camera) and step.pitch is not None:
        context = replace(context, pitch_deg=step.pitch)
    altitude_m = a.altitude_after(step, scene.altitude_m)
    places, is_first = _places_after(step, scene.places), scene.is_first and step == a.Hover()
    return scene._replace(altitude_m=altitude_m, places=places, context=context, is_first=is_first)


def _places_after(step: a.Action, places: frozenset[str]) -> frozenset[str]:
    if isinstance(step, a.Goto) and step.place and not step.offset:
        return frozenset({step.place})
    if isinstance(step, a.WaypointNav):
        return frozenset(step.waypoints[-1:])
    return frozenset() if isinstance(step, (*TRAVELS, a.Rth)) and not isinstance(step, a.Orbit) else places


def flight_of(plan: a.Plan) -> tuple[object, ...]:
    """The same for two plans that fly alike, such as a move at a height, and a climb to it before the move."""
    flown: list[object] = []
    for step in plan:
        if isinstance(step, a.WaypointNav) and not (step.photo or step.agl):
            manner = {"pace": step.pace, "nose": step.nose, "heading": step.heading, "facing": step.facing}
            flown += [replace(a.Goto(place), **manner) for place in step.waypoints]  # type: ignore[arg-type]
        elif isinstance(step, a.Move | a.Goto) and step.altitude is not None:
            flown += [step.altitude, replace(step, altitude=None)]
        else:
            flown.append(step.altitude if isinstance(step, a.Ascend | a.Descend) and step.altitude else step)
    return tuple(flown)
