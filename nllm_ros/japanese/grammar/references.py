"""Resolves an order's references against what was flown. The latest candidate wins; none, or two in one plan, is a question.

A row of the grammar leaves one of these in a slot, in place of a value:

    last        the way that the latest such step went           opposite   the other way
    same        as far as it went                                again      as far, and it must be the same way too
    that        the place last mentioned                         earlier    the height or the heading before it changed
"""

from collections.abc import Iterator
from typing import TypeVar

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.conversation import Flown
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.grammar.scene import Scene, Unclear
from nllm_ros.japanese.grammar.trail import AXIS, TRAVELS, Motion, has_turned_back, motions
from nllm_ros.japanese.words.lattice import Value

_REFERENCES = {
    **dict.fromkeys(("way", "vertical", "side", "tilt"), ("last", "opposite")),
    **dict.fromkeys(("distance", "angle", "tilted"), ("same", "again")),
    **dict.fromkeys(("target", "heading", "pitch"), ("earlier",)),
}
_WHOLE_REFERENCES = frozenset({"again", "take_route", "photograph_each", "back", "that"})
_T = TypeVar("_T")
_SAME_M, _SAME_DEG = 0.5, 1.0


def references_in(order: Order) -> set[Value]:
    """Each of the words above that it uses, ``back`` for the earlier position, and ``again`` or ``take_route`` for a whole plan."""
    values = (value for slot, value in order.fills if value in _REFERENCES.get(slot, ()))
    return {*values, *_WHOLE_REFERENCES.intersection((order.does, *dict(order.slots)))}


def resolved(order: Order, scene: Scene) -> Order:
    """The order with a value for each reference. Within a sentence, only its first order can look back."""
    if not references_in(order):
        return order
    if not scene.is_first:
        raise _nothing()
    slots = tuple((slot, _value(slot, value, order, scene)) for slot, value in order.fills)
    if order.has("that"):
        slots += ((order.word("that") or "", _required(scene.context.place)),)
    if order.does == "move" and order.word("way") == "last" and not order.has("speed", "slow"):
        slots += latest(order, scene).manner
    elif order.does == "move" and order.word("way") == "opposite":
        slots += tuple(fill for fill in latest(order, scene).manner if fill[0] == "agl")
    return order._replace(slots=slots)


def repeated(scene: Scene) -> a.Plan:
    """The last plan, if it was flown to its end and would do the same again from here."""
    last = scene.context.trail[-1] if scene.context.trail else None
    if last is None or not last.finished:
        raise _nothing()
    step = last.plan[0]
    if last.is_a_nudge and isinstance(step, a.Camera) and step.pitch is not None and last.pitch_deg is not None:
        return (a.Camera("gimbal", round(2 * step.pitch - last.pitch_deg, 3)),)
    if not all(map(_is_relative, last.plan)):
        raise _nothing()
    return last.plan


def offered_route(scene: Scene) -> a.Plan:
    if not scene.context.route:
        raise _nothing()
    return scene.context.route


def earlier_position(scene: Scene) -> Pose:
    """Where the latest flight over the ground began."""
    for flown in reversed(scene.context.trail):
        if legs := [step for step in flown.plan if isinstance(step, TRAVELS)]:
            if len(legs) == 1 and isinstance(legs[0], a.Move | a.Goto | a.Around | a.Standoff):
                return flown.start
            break
    raise _nothing()


def structure_in_mind(scene: Scene) -> str | None:
    """The one that the last plan ended at or facing, or else the one last mentioned."""
    last = [getattr(flown.plan[-1], "place", None) for flown in scene.context.trail[-1:]]
    names = (*last, scene.context.place) if scene.is_first else ()
    return next(filter(scene.surroundings.is_a_structure, names), None)


def latest(order: Order, scene: Scene) -> Motion:
    """The latest step that is measured as the order is: in metres, or in degrees. A turn since leaves no way to go by."""
    has_turned = False
    for flown in reversed(scene.context.trail):
        if any(isinstance(step, a.SetLimit | a.If | a.Forbid) for step in flown.plan):  # もう10m may be about that
            break
        made = motions(flown)
        alike = [motion for motion in made if motion.is_an_angle == (order.does in ("turn", "tilt"))]
        has_turned |= any(motion.axis == "side" for motion in made)
        if not alike:
            if made and _is_unmeasured(order):
                break
            continue
        if len(alike) > 1 or not alike[0].direction or (has_turned and alike[0].axis == "way"):
            break
        if flown.finished or len(flown.plan) == 1:
            return alike[0] if flown.finished else alike[0]._replace(amount=None)
        break
    raise _nothing()


def is_a_nudge(order: Order) -> bool:
    """The camera is to move by an angle, and not to one."""
    is_by = order.has("little") or not order.marks.isdisjoint(("by_angle", "further"))
    return is_by and "to_angle" not in order.marks and not order.has("from_level")


def says_once_more(order: Order) -> bool:
    """もう一度 is not one more degree."""
    return order.word("side", "tilt") == "last" and order.number("angle", "tilted") == 1


def goes_on(plan: a.Plan, scene: Scene) -> bool:
    """Whether a plan carries on from the last step, as あと2m下がって does after one that went back."""
    ours, last = motions(Flown(plan, scene.start or Pose())), motions(*scene.context.trail[-1:])
    return not scene.context.was_interrupted and len(ours) == len(last) == 1 and ours[0][:2] == last[0][:2]


def _nothing() -> Unclear:
    return Unclear(LanguageCode.NOTHING_TO_REFER_TO)


def _required(value: _T | None) -> _T:
    if value is None:
        raise _nothing()
    return value


def _value(slot: str, value: Value, order: Order, scene: Scene) -> Value:
    if value not in _REFERENCES.get(slot, ()):
        return value
    if value == "earlier":
        return _required(next(_earlier(slot, scene), None))
    motion, axis = latest(order, scene), _required(AXIS.get(order.does))
    if value != "same" and motion.axis != axis:
        raise _nothing()
    if value in ("last", "opposite"):
        if order.word("overshot") not in (None, "any", motion.axis, motion.direction):
            raise _nothing()
        goes_further_back = has_turned_back(scene.context.trail, axis) and not order.has("overshot")
        return motion.direction if value == "last" or goes_further_back else a.OPPOSITE[motion.direction]
    if value == "again" and order.word(axis) not in ("last", motion.direction):
        raise _nothing()
    return _required(motion.amount)


def _earlier(slot: str, scene: Scene) -> Iterator[float]:
    now, pitch_deg = scene.start, scene.context.pitch_deg
    for flown in reversed(scene.context.trail) if now else ():
        was = flown.start
        if slot == "target" and now and was.airborne and abs(was.altitude_m - now.altitude_m) > _SAME_M:
            yield round(was.altitude_m, 1)
        if slot == "heading" and now and abs(shortest_turn(was.heading_deg, now.heading_deg)) > _SAME_DEG:
            yield round(was.heading_deg) % 360
        if slot == "pitch" and flown.pitch_deg is not None and flown.pitch_deg != pitch_deg:
            yield flown.pitch_deg


def _is_unmeasured(order: Order) -> bool:
    """With no unit said, nothing shows that it is about any step but the last."""
    return not any(isinstance(value, float | int) for _, value in order.slots)


def _is_relative(step: a.Action) -> bool:
    match step:
        case a.Ascend() | a.Descend():
            return step.distance is not None
        case a.Move():
            return step.altitude is None
        case a.Standoff():
            return step.distance is None
        case a.Rotate() | a.Around():
            return step.angle is not None
        case a.Camera():
            return step.pitch is None
        case a.Hover():
            return step.duration is not None
    return isinstance(step, a.Orbit | a.Patrol | a.WaypointNav | a.Survey | a.Inspect | a.SavedJob)
