"""Where the vehicle's state, or what was said and flown before, may give a well-worded order another meaning."""

import math
from collections.abc import Callable, Mapping

from nllm_ros.domain import actions as a
from nllm_ros.domain.conversation import Asked
from nllm_ros.domain.table import has_a_job
from nllm_ros.japanese.grammar.order import JOBS, Order
from nllm_ros.japanese.grammar.references import is_a_nudge, latest, references_in, structure_in_mind
from nllm_ros.japanese.grammar.scene import Scene
from nllm_ros.japanese.grammar.trail import AXIS, TRAVELS, course, has_turned_back, motions

_LEAST_RANGE_M = 30.0
_LOOKING_DOWN_DEG = -60.0
_SAME_GROUND_M = 1.0
_LEGS = ("move", "go_to", "over_home", "patrol")
_EARLIER_AXIS = {"level": "vertical", "face": "side", "tilt": "tilt"}
_HARMLESS = ("hover", "query", "plan_route", "stop_recording", "stop_intervals", "note", *JOBS)
_SETTINGS = (
    "level", "climb", "face", "standoff", "around", "limit", "move", "turn", "tilt", "shoot_at_intervals", "record",
)  # fmt: skip
"""Straight after a job's summary, an order of one of these kinds may be meant for the job."""
_WAYS_DOWN = ("land", "come_home", "go_home")
_AKIN = {"level": ("climb",), "face": ("turn",), "move": ("move", "go_to")}
"""The kinds of open order that an order of another kind plainly replaces."""
_MISTAKEN_FOR = {"level": "limit", "turn": "orbit"}
"""高度80mにして and 右に360度回って may answer a question about one of these."""
_Doubt = Callable[[Order, Scene], bool]


def is_in_doubt(order: Order, scene: Scene) -> bool:
    """Its references must have been found to resolve."""
    doubts = _EVERY_DOUBT if scene.is_first else _ANYWHERE
    features = {order.does, *order.marks, *references_in(order)}
    return any(doubts[each](order, scene) for each in doubts.keys() & features) or _is_a_remark(order, scene)


def follows_nothing(first: Order, scene: Scene) -> bool:
    """A sentence that opens with それから waits for something, which had better be our last plan."""
    return "after" in first.marks and not any(flown.finished for flown in scene.context.trail[-1:])


def yields(order: Order, scene: Scene) -> bool:
    """Another reading of the same words refers to something, and is the one that is meant."""
    trail = scene.context.trail
    if "of_the_camera" in order.marks:
        return not scene.is_first or [motion.axis for motion in motions(*trail[-1:])][-1:] != ["tilt"]
    if order.does == "standoff":
        return _is_no_standoff(order, scene)
    if order.marks & {"nears", "parts"} and "last" in references_in(order) and _is_about_a_structure(order, scene):
        return True
    if references := references_in(order):  # もう一回 repeats the whole plan, and 進んで is never up or down
        is_level = order.does == "climb" and "onward" in order.marks and not references.isdisjoint(("last", "opposite"))
        return is_level or (order.is_bare and references >= {"again", "last"})
    if "there" in order.marks and order.has("down_here"):
        return scene.is_first and scene.context.place is not None
    return scene.is_first and order.marks >= {"onward", "further"} and course(trail) != "forward"


def _is_no_standoff(order: Order, scene: Scene) -> bool:
    """With no structure about, 2m寄って lacks a direction. 給水塔から10m離れて is out to 10 m only from nearer than that."""
    if order.word("range") == "out_to":
        gap_m = _gap_m(order, scene)
        is_known = scene.is_first and math.isfinite(gap_m)
        return "further" in order.marks or (is_known and gap_m >= (order.number("distance") or 0))
    is_plainly_one = order.has("structure", "gap", "surface") or structure_in_mind(scene) or not scene.is_first
    return not (is_plainly_one or scene.surroundings.has_a_structure_near(scene.start))


def _gap_m(order: Order, scene: Scene) -> float:
    """From the structure that it is about, where the sentence begins. Infinite if that is unknown."""
    around, named = scene.surroundings, order.word("structure") or structure_in_mind(scene)
    faced = [around.gap_m(name, scene.start) for name in ([named] if named else around.faced(scene.start))]
    return min(faced, default=around.nearest_m(scene.start))


def _is_at_odds_with_the_gap(order: Order, scene: Scene) -> bool:
    """From 10 m, 7mまで離れて would go nearer, and 15m離れて may be out to 15 m."""
    way, amount, gap_m = order.word("range"), order.number("distance", "target") or 0, _gap_m(order, scene)
    if way == "back_to":
        return amount < gap_m < math.inf
    may_be_out_to = way == "further" and not ("further" in order.marks or order.has("away"))  # から gets a question
    return amount > gap_m and (way == "in_to" or may_be_out_to)


def _may_be_another_structure(order: Order, scene: Scene) -> bool:
    """One that is named must have walls. One that is not must be the one ahead, or the one that the last plan was about."""
    if named := order.word("structure", "centre"):
        return not scene.surroundings.is_a_structure(named)
    if not scene.is_first:  # joints.py judges it
        return False
    if _looks_elsewhere(scene) and not order.has("gap", "surface", "to_face"):
        return True
    if named := structure_in_mind(scene):
        last = (getattr(step, "place", None) for step in _last_step(scene))
        return named not in (*last, *scene.surroundings.faced(scene.start))
    is_plainly_one = order.does == "around" or order.has("gap", "surface")
    return not (is_plainly_one or _is_at_a_structure(scene))


def _looks_elsewhere(scene: Scene) -> bool:
    """2m寄って goes by the picture, which may be of the ground, or of a place that is no structure."""
    sights = [step.place for step in _last_step(scene) if isinstance(step, a.Rotate) and step.place]
    looks_down = (scene.context.pitch_deg or 0) <= _LOOKING_DOWN_DEG
    return looks_down or not all(map(scene.surroundings.is_a_structure, sights))


def _may_save_what_was_not_flown(_: Order, scene: Scene) -> bool:
    """今の may be the job that was just read back, or the route that was offered."""
    return bool(scene.context.waiting or scene.context.asked or scene.context.route)


def _may_keep_another_datum(order: Order, scene: Scene) -> bool:
    """After 対地30mで東へ, 南へ10m may keep that clearance, and 20mまで下げて count from the ground."""
    if "over_the_ground" in order.marks:
        return False
    has_followed = any(getattr(step, "agl", None) for step in _last_travel(scene))
    if order.does in _LEGS:
        return has_followed and not order.has("altitude") and references_in(order).isdisjoint(("last", "opposite"))
    # 対地高度は? may have been the question. After 離隔を15mにして, the figure may be another stand-off.
    was_told = scene.context.since == "status" and abs(scene.surroundings.ground_m(scene.start)) > _SAME_GROUND_M
    has_set_a_gap = any(isinstance(step, a.Standoff) and step.distance for step in _last_travel(scene))
    is_a_bare_height = order.has("target") and (not order.has("height") or "sized" in order.marks)
    return is_a_bare_height and (has_followed or was_told or has_set_a_gap)


def _may_be_an_arc(order: Order, scene: Scene) -> bool:
    """もう30度時計回りに, after going round a structure."""
    return not order.has("nose", "here") and any(isinstance(step, a.Around) for step in _last_travel(scene))


def _may_be_another_course(order: Order, scene: Scene) -> bool:
    """5m進んで, after a step to the side or an arc."""
    return order.does != "climb" and (course(scene.context.trail) != "forward" or _may_be_an_arc(order, scene))


def _is_at_a_structure(scene: Scene) -> bool:
    return _has_moved_about_a_structure(scene) or bool(scene.surroundings.faced(scene.start))


def _has_moved_about_a_structure(scene: Scene) -> bool:
    return any(isinstance(step, a.Around | a.Standoff) for step in _last_step(scene))


def _may_be_a_gap(order: Order, scene: Scene) -> bool:
    """15mまで下がって, straight after 2m寄って."""
    return order.has("target") and not order.has("height", "surface") and _has_moved_about_a_structure(scene)


def _is_about_a_structure(order: Order, scene: Scene) -> bool:
    """Before one, あと2m寄って carries on no climb and no retreat, and あと2m離れて no advance."""
    away = "backward" if "nears" in order.marks else "forward"
    return _is_at_a_structure(scene) and (order.does == "climb" or course(scene.context.trail) == away)


def _may_be_about_a_structure(order: Order, scene: Scene) -> bool:
    """After a step along a wall, あと2m寄って may be on along it, or towards it."""
    is_sideways = course(scene.context.trail) not in ("forward", "backward")
    return "last" in references_in(order) and is_sideways and _is_at_a_structure(scene)


def _may_amend_a_job(order: Order, scene: Scene) -> bool:
    """東に10mずらして may be about its lines, 高度40mで撮って about its pictures, and 最後に着陸して about its end."""
    context = scene.context
    readings = context.asked.readings if context.asked else ()
    is_open = any(sketch.does in JOBS and sketch.does != "go_on" for reading in readings for sketch in reading)
    adds_to_it = not order.marks.isdisjoint(("then", "too")) or (order.is_terse and order.does == "go_to")
    may_be_part = order.does in _SETTINGS or order.has("altitude") or adds_to_it
    return may_be_part and (is_open or has_a_job(context.waiting))


def _may_count_from_elsewhere(order: Order, scene: Scene) -> bool:
    """Unknown ground cannot be followed. A limit and a rule go by the altitude, and a correction may drop the 対地."""
    if not scene.surroundings.has_terrain:
        return order.does in _LEGS
    return order.does in ("limit", "rule") or "mended" in order.marks


def _is_a_remark(order: Order, scene: Scene) -> bool:
    """What was said just before may make it something other than an order by itself."""
    context = scene.context
    if not scene.is_first or "answered" in order.marks or order.does in _HARMLESS:
        return False
    if not references_in(order).isdisjoint(("last", "opposite", "again")):  # あと2m may tell how near the wall is
        return context.was_interrupted or context.asked is not None
    if "now" in order.marks and order.does in _WAYS_DOWN:
        return False
    if context.since == "clause" or _may_amend_a_setting(order, scene):  # 合図したら, and then 着陸して
        return True
    if _may_amend_a_job(order, scene):
        return True
    is_vague = order.does in ("standoff", "around") and (order.is_bare or not order.has("structure", "centre"))
    if is_vague and (
        context.asked or context.since in ("talk", "question")
    ):  # 電線がある or 右に寄って, and then 3m寄って
        return True
    if context.asked:
        return _misses_the_question(order, context.asked)
    is_another_place = order.word("goal") != (context.place or "") and not order.has("that")
    has_no_verb = order.is_terse or "unsaid" in order.marks
    is_a_fragment = has_no_verb and ("until" in order.marks or dict(order.slots).keys() == {"count"})
    if context.since == "question":  # 人はどこ?, and then 右に10m
        return is_another_place and (has_no_verb or (order.is_bare and not order.slots))
    if context.since == "talk":  # 電線がある, and then 前方10m
        is_a_sighting = order.is_terse and not order.marks.isdisjoint(("readout", "alone"))
        return is_another_place and (is_a_fragment or is_a_sighting)
    if context.since == "status":  # あと何メートル?, and then ホームまで
        return is_a_fragment and order.does in ("go_to", "go_home", "photograph") and is_another_place
    has_faced = any(isinstance(step, a.Rotate) and step.place for step in _last_step(scene))
    return has_faced and order.is_terse and "alone" in order.marks  # 倉庫を向いて, and then 次は鉄塔


def _last_step(scene: Scene) -> a.Plan:
    return tuple(flown.plan[-1] for flown in scene.context.trail[-1:])


def _last_travel(scene: Scene) -> a.Plan:
    """The last step that took the vehicle anywhere, up and down included."""
    steps = (step for flown in scene.context.trail for step in flown.plan)
    return tuple(step for step in steps if not isinstance(step, a.Camera | a.Note | a.Hover | a.Rotate))[-1:]


def _misses_the_question(order: Order, asked: Asked) -> bool:
    """Asked which way to face, ホームへ is no order to go there."""
    kinds = {sketch.does for reading in asked.readings for sketch in reading if sketch.missing}
    if "note" in kinds:  # any words may be the note
        return True
    if order.does == "level" and any("over_the_ground" in each.marks for one in asked.readings for each in one):
        return True  # asked how high over the ground to fly
    if order.is_terse or not order.marks.isdisjoint(("unsaid", "toward")):
        return bool(kinds) and kinds.isdisjoint(_AKIN.get(order.does, (order.does,)))
    return _MISTAKEN_FOR.get(order.does) in kinds or ("onward" in order.marks and "move" in kinds)


def _is_an_unsure_tilt(order: Order, scene: Scene) -> bool:
    """Off level, 下に10度向けて may count from where it points, and 45度まで上げて may still be below level."""
    pitch_deg = scene.context.pitch_deg
    if not order.has("tilted"):
        return False
    if is_a_nudge(order):
        return pitch_deg is None
    if not order.marks.isdisjoint(("by_angle", "answered")):
        sign = {"up": 1, "down": -1}.get(order.word("tilt") or "")
        return pitch_deg is None or sign is None or sign * pitch_deg < 0
    return bool(pitch_deg) and "shifts" in order.marks and "to_angle" not in order.marks


def _is_no_limit(order: Order, scene: Scene) -> bool:
    """高度を10m以下にして may ask it to come down, and 距離を5m以内にして to keep near something."""
    least_m = scene.altitude_m if order.word("limited") == "max_altitude" else _LEAST_RANGE_M
    return (order.number("most") or 0) < (least_m or 0)


def _is_what_is_left(order: Order, scene: Scene) -> bool:
    """あと1m右 may say how far there is to go, and 録画あと10分 how long, unless it has just done the same."""
    if order.is_bare and order.has("duration"):
        return not any(isinstance(step, a.Hover) for step in _last_step(scene))
    if not order.is_bare or order.does not in ("move", "climb", "turn") or references_in(order):
        return False
    return all([motion.direction] != order.words(*AXIS.values()) for motion in motions(*scene.context.trail[-1:]))


def _may_be_elsewhere(order: Order, scene: Scene) -> bool:
    """そこ may be the place last named, or the ground that the speaker is pointing at."""
    if order.does == "hover" and not order.has("duration"):
        return False
    is_kept = order.does in ("teach", "forbid") and scene.context.since in ("talk", "question")
    return is_kept or order.has("down_here") or scene.context.place not in (None, *scene.places)


def _may_be_here(order: Order, scene: Scene) -> bool:
    """After any flying, そこに降りて may mean where the vehicle has got to."""
    is_elsewhere = scene.context.place not in scene.places and not scene.context.route
    return order.does == "land" and bool(scene.context.trail) and is_elsewhere


def _may_go_either_way(order: Order, scene: Scene) -> bool:
    """After 戻して, 戻して may undo that, and a return by more than the last step is about an earlier one."""
    if has_turned_back(scene.context.trail, AXIS[order.does]) and "further" not in order.marks:
        return True
    undoes = not order.has(AXIS[order.does]) and "further" not in order.marks
    return undoes and (order.number("distance", "angle", "tilted") or 0) > (latest(order, scene).amount or math.inf)


def _may_repeat_something_else(order: Order, scene: Scene) -> bool:
    """Once we have spoken, もう一回お願い may be about what we said. A reason may be about one step, and 同じ動き is no photograph."""
    if order.has("that_plan"):
        return all(isinstance(step, a.Camera) for step in scene.context.trail[-1].plan)
    is_curt = order.is_terse and order.marks.isdisjoint(("talk", "framed"))
    return order.does == "again" and ("reason" in order.marks or (scene.context.since == "status" and not is_curt))


def _may_be_an_earlier_amount(order: Order, scene: Scene) -> bool:
    """同じだけ下げて may mean as far as it last went down, and not as far as it last went."""
    last, axis = latest(order, scene), AXIS[order.does]
    return last.axis != axis and any(motion.axis == axis for motion in motions(*scene.context.trail))


def _may_amend_a_setting(order: Order, scene: Scene) -> bool:
    """いや、着陸して straight after a rule to come home, or もう10m上げて after a ceiling."""
    last = (scene.context.waiting or _last_step(scene))[-1:]
    if any(isinstance(step, a.SetLimit) for step in last):
        return order.does == "climb" and "further" in order.marks and not order.has("height")
    is_a_reply = bool(scene.context.waiting) or order.is_bare or not order.marks.isdisjoint(("talk", "framed"))
    return any(isinstance(step, a.If) for step in last) and order.does in _WAYS_DOWN and is_a_reply


def _may_be_another_position(_: Order, scene: Scene) -> bool:
    """Since the last leg the height or the camera has changed, or that leg was itself a return."""
    trail = scene.context.trail
    index, leg = [(at, step) for at, flown in enumerate(trail) for step in flown.plan if isinstance(step, TRAVELS)][-1]
    has_changed = any(motion.axis in ("vertical", "tilt") for motion in motions(*trail[index:]))
    return has_changed or (isinstance(leg, a.Goto) and leg.north is not None)


def _may_undo_a_step(order: Order, scene: Scene) -> bool:
    """戻って, straight after a step of a few metres."""
    has_stepped = any(motion.direction for motion in motions(*scene.context.trail[-1:]))
    return "alone" in order.marks and (has_stepped or _has_moved_about_a_structure(scene))


_ANYWHERE: Mapping[object, _Doubt] = {
    "tilt": _is_an_unsure_tilt,
    "bounds": _is_no_limit,
    "around": _may_be_another_structure,
    "standoff": lambda order, scene: _may_be_another_structure(order, scene) or _is_at_odds_with_the_gap(order, scene),
    "photograph_each": lambda *_: True,  # nothing but the context says that it is to fly
    "over_the_ground": _may_count_from_elsewhere,
    "follows_the_ground": lambda order, scene: not (scene.surroundings.has_terrain or order.does in (*JOBS, "query")),
}
_AT_THE_START: Mapping[object, _Doubt] = {
    # Marks, which marks.py explains.
    "onward": _may_be_another_course,
    "remains": _is_what_is_left,
    "there": _may_be_elsewhere,
    "nears": _may_be_about_a_structure,
    "parts": _may_be_about_a_structure,
    "backs": _may_be_a_gap,
    "mended": lambda order, scene: (
        order.is_bare and order.has("goal") and scene.context.place not in (None, *scene.places)
    ),
    # Kinds of order.
    "come_home": _may_undo_a_step,
    "turn": _may_be_an_arc,
    "save_job": _may_save_what_was_not_flown,
    **dict.fromkeys((*_LEGS, "climb", "level"), _may_keep_another_datum),
    # References, which references.py explains.
    "that": _may_be_here,
    "opposite": _may_go_either_way,
    "again": _may_repeat_something_else,
    "same": _may_be_an_earlier_amount,
    "earlier": lambda order, scene: has_turned_back(scene.context.trail, _EARLIER_AXIS.get(order.does, "vertical")),
    "take_route": lambda _, scene: scene.context.asked is not None,  # 迂回で may answer the question
    "back": _may_be_another_position,
}
_EVERY_DOUBT = {**_ANYWHERE, **_AT_THE_START}
