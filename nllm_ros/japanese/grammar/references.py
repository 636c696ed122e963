"""Resolves an order's references against what was flown. The latest candidate wins; none, or two in one plan, is a question.

A row of the grammar leaves one of these in a slot, in place of a value:

    last        the way that the latest such step went           opposite   the other way
    same        as far as it went                                again      as far, and it must be the same way too
    that        the place last mentioned                         earlier    the height or the heading before it changed
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, get_args

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.conversation import Flown
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.grammar.scene import Scene, Unclear
from nllm_ros.japanese.words.lattice import Value

_REFERENCES = {
    **dict.fromkeys(("way", "vertical", "side", "tilt"), ("last", "opposite")),
    **dict.fromkeys(("distance", "angle", "tilted"), ("same", "again")),
    **dict.fromkeys(("target", "heading", "pitch"), ("earlier",)),
}
_POINTS = get_args(a.Compass)
_PAIRS = (("forward", "backward"), ("left", "right"), ("up", "down"), *zip(_POINTS[:4], _POINTS[4:], strict=True))
_OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_AXIS = {"move": "way", "climb": "vertical", "turn": "side", "tilt": "tilt"}
_TRAVELS = (a.Move, a.Goto, a.WaypointNav, a.Patrol)
_SAME_M, _SAME_DEG = 0.5, 1.0
_LEAST_RANGE_M = 30.0
"""Under this, 距離を5m以内にして is more likely how near to keep to something."""


class Motion(NamedTuple):
    """One step that was flown. ``axis`` is the slot that its direction would fill; a flight to a place has neither."""

    axis: str
    direction: str = ""
    amount: float | None = None
    manner: tuple[tuple[str, Value], ...] = ()

    @property
    def is_an_angle(self) -> bool:
        return self.axis in ("side", "tilt")


def refers(order: Order) -> bool:
    return (
        order.does in ("again", "take_route")
        or order.has("back", "that")
        or any(_is_a_reference(*fill) for fill in _fills(order))
    )


def resolved(order: Order, scene: Scene) -> Order:
    """The order with a value for each reference. Within a sentence, only its first order can look back."""
    if not refers(order):
        return order
    if not scene.is_first:
        raise _nothing()
    slots = tuple((slot, _value(slot, value, order, scene)) for slot, value in _fills(order))
    if order.has("that"):
        slots += ((order.word("that") or "", _required(scene.context.place)),)
    if order.does == "move" and order.word("way") == "last" and not order.has("speed", "slow"):
        slots += _latest(order, scene).manner
    return order._replace(slots=slots)


def repeated(scene: Scene) -> a.Plan:
    """The last plan, if it was flown to its end and would do the same again from here."""
    last = scene.context.trail[-1] if scene.context.trail else None
    if last is None or not last.finished or not all(map(_is_relative, last.plan)):
        raise _nothing()
    return last.plan


def offered_route(scene: Scene) -> a.Plan:
    if not scene.context.route:
        raise _nothing()
    return scene.context.route


def earlier_position(scene: Scene) -> Pose:
    """Where the latest flight over the ground began."""
    for flown in reversed(scene.context.trail):
        if legs := [step for step in flown.plan if isinstance(step, _TRAVELS)]:
            if len(legs) == 1 and isinstance(legs[0], a.Move | a.Goto):
                return flown.start
            break
    raise _nothing()


def is_a_nudge(order: Order) -> bool:
    """The camera is to move by an angle, and not to one."""
    return (
        not order.marks.isdisjoint(("by_angle", "further"))
        and order.marks.isdisjoint(("to_angle",))
        and not order.has("from_level")
    )


def says_once_more(order: Order) -> bool:
    """もう一度 is not one more degree."""
    return order.word("side", "tilt") == "last" and order.number("angle", "tilted") == 1


def is_in_doubt(order: Order, scene: Scene) -> bool:
    """What was said or flown before may give the order another meaning."""
    if order.does == "tilt" and order.has("tilted"):
        return _is_an_unsure_tilt(order, scene.context.pitch_deg)
    if "bounds" in order.marks and order.word("limited") != "max_speed":  # 高度を10m以下にして may ask it to come down
        floor_m = scene.altitude_m if order.word("limited") == "max_altitude" else _LEAST_RANGE_M
        return (order.number("most") or 0) < (floor_m or 0)
    if not scene.is_first:
        return False
    if (
        "remains" in order.marks and order.is_bare and order.does in _AXIS and not refers(order)
    ):  # あと1m右 may say how far there is to go
        said = order.words(*_AXIS.values())
        return not any([motion.direction] == said for flown in scene.context.trail[-1:] for motion in _motions(flown))
    if order.has("back"):  # the height may be meant too
        changes = (step for flown in scene.context.trail[-1:] for step in _motions(flown))
        return any(motion.axis == "vertical" for motion in changes)
    if "there" in order.marks and not (order.does == "hover" and not order.has("duration")):
        return _is_elsewhere(scene) or order.has("down_here")  # or else the speaker is pointing at the ground
    return "onward" in order.marks and _course(scene) != "forward"


def yields(order: Order, scene: Scene) -> bool:
    """Another reading of the same words refers to something, and is the one that is meant."""
    if "of_the_camera" in order.marks:  # with no word for it, the camera must be what moved last
        last = [motion.axis for flown in scene.context.trail[-1:] for motion in _motions(flown)]
        return not scene.is_first or last[-1:] != ["tilt"]
    if refers(order):  # もう一回 with no verb repeats the whole plan
        return order.is_bare and {"again", "last"} <= {value for _, value in order.slots}
    if not scene.is_first:
        return False
    if "there" in order.marks and order.has("down_here"):
        return scene.context.place is not None
    return order.marks >= {"onward", "further"} and _course(scene) != "forward"


def goes_on(plan: a.Plan, scene: Scene) -> bool:
    """Whether a plan carries on from the last step, as あと2m下がって does after one that went back."""
    ours = [*_motions(Flown(plan, scene.start or Pose()))]
    last = [motion for flown in scene.context.trail[-1:] for motion in _motions(flown)]
    return len(ours) == len(last) == 1 and ours[0][:2] == last[0][:2]


def _is_an_unsure_tilt(order: Order, pitch_deg: float | None) -> bool:
    """Off level, 下に10度向けて may count from where it points, and 45度まで上げて may still be below level."""
    if is_a_nudge(order):
        return pitch_deg is None
    if not order.has("tilt"):
        return pitch_deg is None or (pitch_deg < 0 if order.word("tilt") == "up" else pitch_deg > 0)
    return bool(pitch_deg) and "shifts" in order.marks and "to_angle" not in order.marks


def _nothing() -> Unclear:
    return Unclear(LanguageCode.NOTHING_TO_REFER_TO)


def _required(value: Value | None) -> Value:
    if value is None:
        raise _nothing()
    return value


def _fills(order: Order) -> tuple[tuple[str, Value], ...]:
    return order.slots + tuple(fill for fill in order.frame.given.items() if not order.has(fill[0]))


def _is_a_reference(slot: str, value: Value) -> bool:
    return value in _REFERENCES.get(slot, ())


def _is_elsewhere(scene: Scene) -> bool:
    return scene.context.place is not None and scene.context.place not in scene.places


def _value(slot: str, value: Value, order: Order, scene: Scene) -> Value:
    if not _is_a_reference(slot, value):
        return value
    if value == "earlier":
        return _required(next(_earlier(slot, scene), None))
    motion, axis = _latest(order, scene), _AXIS.get(order.does, "")
    if value != "same" and motion.axis != axis:
        raise _nothing()
    if value in ("last", "opposite"):
        if order.word("overshot") not in (None, "any", motion.direction):
            raise _nothing()
        return motion.direction if value == "last" else _OPPOSITE[motion.direction]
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


def _latest(order: Order, scene: Scene) -> Motion:
    """The latest step that is measured as the order is: in metres, or in degrees."""
    has_turned = False
    for flown in reversed(scene.context.trail):
        motions = [*_motions(flown)]
        alike = [motion for motion in motions if motion.is_an_angle == (order.does in ("turn", "tilt"))]
        has_turned |= any(motion.axis == "side" for motion in motions)
        if not alike:
            if motions and _is_unmeasured(order):
                break
            continue
        goes_by_the_nose = alike[0].axis == "way" and alike[0].direction not in _POINTS
        if len(alike) > 1 or not alike[0].direction or (has_turned and goes_by_the_nose):
            break
        if not flown.finished and len(flown.plan) > 1:
            break
        return alike[0] if flown.finished else alike[0]._replace(amount=None)
    raise _nothing()


def _is_unmeasured(order: Order) -> bool:
    """With no unit said, nothing shows that it is about any step but the last."""
    return not any(isinstance(value, float | int) for _, value in order.slots)


def _motions(flown: Flown) -> Iterator[Motion]:
    altitude_m: float | None = flown.start.altitude_m
    pitch_deg = flown.pitch_deg
    for step in flown.plan:
        was_m, altitude_m = altitude_m, a.altitude_after(step, altitude_m)
        if was_m is not None and altitude_m is not None and not math.isclose(was_m, altitude_m):
            yield Motion("vertical", "up" if altitude_m > was_m else "down", round(abs(altitude_m - was_m), 2))
        if isinstance(step, a.Move):
            manner = (("speed", step.speed), ("slow", "" if step.pace else None))
            yield Motion("way", step.direction, step.distance, tuple((k, v) for k, v in manner if v is not None))
        elif isinstance(step, (*_TRAVELS, a.Orbit)):
            yield Motion("way")
        elif isinstance(step, a.Rotate):
            yield Motion("side", step.direction or "", step.angle)
        elif isinstance(step, a.Camera) and step.pitch is not None:
            by_deg, pitch_deg = 0 if pitch_deg is None else step.pitch - pitch_deg, step.pitch
            yield Motion("tilt", "up" if by_deg > 0 else "down" if by_deg else "", abs(by_deg))


def _course(scene: Scene) -> str:
    """The way that 進んで would carry on. After a turn, or a flight nose first, that is forward."""
    for flown in reversed(scene.context.trail):
        for step in reversed(flown.plan):
            if isinstance(step, (*_TRAVELS, a.Rotate)):
                return step.direction if isinstance(step, a.Move) else "forward"
    return "forward"


def _is_relative(step: a.Action) -> bool:
    match step:
        case a.Ascend() | a.Descend() | a.Move():
            return step.altitude is None
        case a.Rotate():
            return step.angle is not None
        case a.Camera():
            return step.pitch is None
        case a.Hover():
            return step.duration is not None
    return isinstance(step, a.Orbit | a.Patrol | a.WaypointNav)
