"""Holds a guess against the plain facts of its sentence. Whatever they do not contradict is left to a person.

Each part of a plan makes a claim on the sentence. An amount, a place or a side must be there. What a verb may carry
(up, forward, a landing) need not, since no list holds every verb, but it must not be negated.

A follow-up leaves out what was said before. So the open question, the guess that waits and the last plan flown may
lend values, unless the plan passes over the sentence's own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from itertools import groupby

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.conversation import Context
from nllm_ros.domain.facts import ANY, Facts, Kind, Meaning, Mention, Span
from nllm_ros.domain.names import hiragana, name_key
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.table import BY_NAME, Spec, Words, spec_of
from nllm_ros.safety.sameness import agree

_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_SPIN_OF = {"right": "cw", "left": "ccw", "cw": "right", "ccw": "left"}
_SAME_DEGREE_OF_ARC = 1e-6
_NAMES: tuple[Kind, ...] = ("job", "area", "route", "place")
_KIND_OF: dict[str, Kind] = {
    "distance": "length", "altitude": "length", "radius": "length", "max_altitude": "length", "max_range": "length",
    "offset": "length", "over": "length", "side": "direction",
    "speed": "speed", "max_speed": "speed", "duration": "duration", "angle": "angle", "laps": "laps",
    "lat": "degrees_of_arc", "lon": "degrees_of_arc", "place": "place", "facing": "place", "location": "route",
    "area": "area", "overlap": "percent", "sidelap": "percent", "spacing": "length", "face": "direction",
    "standoff": "length", "bottom": "length", "top": "length", "every": "length", "interval": "duration",
}  # fmt: skip
_THRESHOLDS: dict[str, Kind] = {"battery": "percent", "altitude": "length", "speed": "speed", "heading": "angle"}
_ALSO = {"facing": "turn held forward", "place": "forward", "nose": "turn", "above": "return", "over": "up down height"}
_CARRIED_BY_VERBS = ("up", "down", "forward", "backward")
_KIND_OF_SLOT: dict[str, Kind] = _KIND_OF | {
    "target": "length", "most": "length", "fastest": "speed", "tilted": "angle", "heading": "angle", "rounds": "laps",
    "way": "direction", "point": "direction", "vertical": "direction", "tilt": "direction",
    "goal": "place", "spoken": "place", "via": "place", "stop": "place", "centre": "place", "circled": "place",
    "sight": "place", "watching": "place", "at": "place", "onto": "place", "route": "route",
    "structure": "place", "gap": "length", "to_face": "direction", "to_side": "direction", "course": "angle",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class _Claim:
    """Any one of ``meanings`` meets it."""

    meanings: tuple[Meaning, ...]
    must_be_said: bool = False
    may_be_negated: bool = False


def contradiction(plan: a.Plan, facts: Facts, altitude_m: float | None) -> Refusal | None:
    """``altitude_m`` is where the plan begins, if that is known."""
    if None in (quoted := _quoted_spans(plan, facts)):
        return Refusal(LanguageCode.STEP_DIFFERS, name=facts.text)
    facts = _outside(quoted, facts)
    claims = list(_claims(_as_said(plan, facts), altitude_m))
    met = {mention for claim in claims for mention in _meeting(claim, facts)}
    lent = [] if _passes_over(claims, facts, met) else list(_said_before(facts.context))
    for claim in claims:
        found = _meeting(claim, facts)
        if claim.must_be_said and not found and not any(_means(one, it) for one in lent for it in claim.meanings):
            return Refusal(LanguageCode.STEP_DIFFERS, name=facts.text)
        written = [mention for mention in found if mention.span != (0, 0)]
        if written and not claim.may_be_negated and all(mention.role == "negated" for mention in written):
            return Refusal(LanguageCode.NEGATED, name=_quoted(written[0], facts))
    left_out = next((mention for mention in facts.mentions if mention.role == "ordered" and mention not in met), None)
    return Refusal(LanguageCode.STEP_DROPPED, name=_quoted(left_out, facts)) if left_out else None


def unused(plan: a.Plan, facts: Facts, altitude_m: float | None) -> tuple[str, ...]:
    """Each run of phrases in which no claim of the plan is met."""
    claims = _claims(_as_said(plan, facts), altitude_m)
    met = [m for claim in claims for m in _meeting(claim, facts) if m.role != "negated"]
    spans = (*(mention.span for mention in met), *filter(None, _quoted_spans(plan, facts)))
    used = {index for span in spans for index in range(*span)}
    runs = (list(run) for idle, run in groupby(facts.phrases, lambda span: used.isdisjoint(range(*span))) if idle)
    return tuple(facts.text[run[0][0] : run[-1][1]] for run in runs)


def _quoted_spans(plan: a.Plan, facts: Facts) -> list[Span | None]:
    """Where each note and each new name stands in the sentence, or None for one that is not there."""
    texts = [step.text for step in plan if isinstance(step, a.Note)]
    texts += [step.name for step in plan if isinstance(step, a.Teach | a.SaveJob | a.Forbid) and step.name]
    found = (
        re.search(" ?".join(map(re.escape, name_key(text))), hiragana(facts.text), re.IGNORECASE) for text in texts
    )
    return [match.span() if match else None for match in found]


def _outside(quoted: list[Span | None], facts: Facts) -> Facts:
    """What is quoted orders nothing: no step may rest on it, and none is asked for by it. Nor is a sound to be trusted."""
    inside = {index for span in filter(None, quoted) for index in range(*span)}
    kept = (each for each in facts.mentions if inside.isdisjoint(range(*each.span)) and each.span != (0, 0))
    return replace(facts, mentions=tuple(kept)) if inside else facts


def _as_said(plan: a.Plan, facts: Facts) -> a.Plan:
    """The plan with each tilt as the angle that the camera moves by, where the sentence has that angle and way."""
    steps, was_deg = list(plan), facts.context.pitch_deg
    for index, step in enumerate(plan):
        if isinstance(step, a.Camera) and step.pitch is not None:
            by_deg, was_deg = step.pitch - (was_deg or 0), step.pitch
            way, other_way = ("up", "down") if by_deg > 0 else ("down", "up")
            goes_the_other_way = _says(facts, "direction", other_way) and not _says(facts, "direction", way)
            if _says(facts, "angle", abs(by_deg)) and not goes_the_other_way:
                steps[index] = a.Camera("gimbal", by_deg)
    return tuple(steps)


def _says(facts: Facts, kind: Kind, value: float | str) -> bool:
    return bool(_meeting(_Claim((Meaning(kind, value),)), facts))


def _passes_over(claims: list[_Claim], facts: Facts, met: set[Mention]) -> bool:
    """Whether the sentence has values of a kind that the plan has too, and the plan uses none of them."""
    written = [mention for mention in facts.mentions if mention.role != "negated" and mention.span != (0, 0)]
    used = {meaning.kind for mention in written if mention in met for meaning in mention.meanings}
    idle = {kind for mention in written if mention not in met for kind, value in mention.meanings if value != ANY}
    return not (idle - used - {"deed"}).isdisjoint(meaning.kind for claim in claims for meaning in claim.meanings)


def _said_before(context: Context) -> Iterator[Meaning]:
    """A plan's way may be turned round. An amount that was cut short was not flown, and is not lent."""
    orders = (order for reading in context.asked.readings for order in reading) if context.asked else ()
    slots = (fill for order in orders for fill in order.slots)
    yield from (Meaning(_KIND_OF_SLOT[slot], value) for slot, value in slots if slot in _KIND_OF_SLOT)
    if context.place:
        yield Meaning("place", context.place)
    for plan, is_whole in ((context.waiting, True), *((last.plan, last.finished) for last in context.trail[-1:])):
        for claim in (claim for claim in _claims(plan, None) if claim.must_be_said):
            ways = [str(value) for kind, value in claim.meanings if kind == "direction"]
            yield from (Meaning("direction", each) for way in ways for each in (way, a.OPPOSITE[way]))
            yield from claim.meanings if is_whole and not ways else ()


def _quoted(mention: Mention, facts: Facts) -> str:
    start, end = mention.span
    return facts.text[start : next((last for first, last in facts.phrases if first < end <= last), end)]


def _meeting(claim: _Claim, facts: Facts) -> list[Mention]:
    return [m for m in facts.mentions if any(_means(said, wanted) for said in m.meanings for wanted in claim.meanings)]


def _means(said: Meaning, wanted: Meaning) -> bool:
    if said.kind != wanted.kind:
        return False
    if said.kind == "degrees_of_arc":
        return abs(float(said.value) - abs(float(wanted.value))) < _SAME_DEGREE_OF_ARC
    return ANY in (said.value, wanted.value) or agree(said.value, wanted.value)


def _claims(plan: a.Plan, altitude_m: float | None) -> Iterator[_Claim]:
    start_m = altitude_m
    for action in dict.fromkeys(plan):
        yield from _words(spec_of(action), action)
        if isinstance(action, a.Hover) and altitude_m is not None and altitude_m != start_m:
            yield _Claim(
                (Meaning("length", altitude_m), *_meanings("height")), may_be_negated=True
            )  # where a climb ends
        anyway_m = a.DEFAULT_TAKEOFF_M if isinstance(action, a.Takeoff) else altitude_m
        for field in fields(action):
            if (value := getattr(action, field.name)) is not None:
                yield from _argument(action, field.name, value, anyway_m)
        altitude_m = a.altitude_after(action, altitude_m)


def _argument(action: a.Action, name: str, value: float | str, anyway_m: float | None) -> Iterator[_Claim]:
    """``anyway_m`` is the height that would be flown with nothing said."""
    match action, name:
        case _, "altitude" if float(value) < 0:
            yield _Claim((Meaning("length", -float(value)),), must_be_said=True)
            yield _Claim(_meanings("below"), must_be_said=True)
            yield _accounts_for("down", "height", "home")
        case a.Takeoff() | a.Move() | a.Goto(), "altitude":
            yield _Claim((Meaning("length", value),), must_be_said=value != anyway_m)
            yield _accounts_for("up", "down", "height")
        case a.Move(), "direction" if value in _COMPASS:
            yield _bearing(45 * _COMPASS.index(value))
            yield _accounts_for("forward", "backward")  # 北へ前進
        case a.Move(), "direction":
            yield _Claim((Meaning("direction", value),), must_be_said=value not in _CARRIED_BY_VERBS)
        case a.Rotate() | a.Orbit(), "direction":
            either_way = isinstance(action, a.Rotate) and (action.angle or 0) % 180 == 0
            sides = Meaning("direction", value), Meaning("direction", _SPIN_OF[str(value)])
            yield _Claim(sides, must_be_said=not either_way)
            yield _accounts_for(*["backward"] * either_way)
        case _, "heading":
            yield _bearing(float(value))
            yield _accounts_for("turn", "held")
        case _, "north" | "east":
            way = name if float(value) > 0 else a.OPPOSITE[name]
            yield _Claim((Meaning("length", abs(float(value))),), must_be_said=value != 0)
            yield _Claim((Meaning("direction", way),), must_be_said=value != 0)
            yield _accounts_for("return")  # ホームから
        case _, "pitch":
            yield _Claim((Meaning("angle", abs(float(value))),), must_be_said=True)
            yield _Claim((Meaning("direction", "up"),), must_be_said=float(value) > 0)
        case a.Forbid(), "radius":
            yield _Claim((Meaning("length", value),), must_be_said=True)
            yield _Claim(_meanings("forbid"), must_be_said=True)
        case a.WaypointNav(), "waypoints":
            yield from (_Claim((Meaning("place", place),), must_be_said=True) for place in action.waypoints)
        case a.If(), "condition":
            yield _Claim((Meaning(_THRESHOLDS[action.sensor], action.threshold),), must_be_said=True)
            yield from _words(BY_NAME[action.action], action)
        case _ if name in _KIND_OF:
            yield _Claim((Meaning(_KIND_OF[name], value),), must_be_said=True)
            yield _accounts_for(*_ALSO.get(name, name).split())
            yield _Claim((Meaning("laps", ANY),) * (name == "location"))  # 外周を1周
        case _:
            yield from _of_work(action, name, value)


def _of_work(action: a.Action, name: str, value: float | str) -> Iterator[_Claim]:
    match action, name:
        case _, "agl" | "closer" | "further":
            yield _Claim((Meaning("length", value),), must_be_said=True)
            yield _Claim(_meanings("ground" if name == "agl" else name), must_be_said=True)
            yield _accounts_for(*("up", "down", "height") if name == "agl" else ("forward", "backward", "down"))
        case a.Around(), "direction":  # nose on the structure, to the left is clockwise
            flank = "left" if value == "cw" else "right"
            yield _Claim((Meaning("direction", value), Meaning("direction", flank)), must_be_said=action.angle != 180)
        case a.Survey(), "gsd":
            yield _Claim((Meaning("length", float(value) / 100),), must_be_said=True)
        case a.Survey(), "bearing":  # a line runs both ways
            yield _Claim(_bearing(float(value)).meanings + _bearing((float(value) + 180) % 360).meanings, True)
        case a.SavedJob() | a.Continue(), "name":
            yield _Claim(tuple(Meaning(kind, value) for kind in _NAMES), must_be_said=True)
        case a.Continue(), "skip":
            yield _Claim(_meanings("skip"), must_be_said=True)
        case a.Note() | a.Teach() | a.SaveJob(), _:
            yield _Claim(_meanings("note" if name == "text" else "keep"), must_be_said=True)
        case _:
            yield _accounts_for(str(value), *_ALSO.get(name, "").split())


def _bearing(degrees: float) -> _Claim:
    points = [Meaning("direction", point) for index, point in enumerate(_COMPASS) if 45 * index == degrees % 360]
    return _Claim((Meaning("angle", degrees), *points), must_be_said=True)


def _words(spec: Spec, action: a.Action) -> Iterator[_Claim]:
    words = spec.words if isinstance(spec.words, Words) else spec.words[getattr(action, "action", "")]
    yield _Claim(_meanings(*words.own.split()))
    yield _accounts_for(*words.others.split())


def _accounts_for(*words: str) -> _Claim:
    return _Claim(_meanings(*words), may_be_negated=True)


def _meanings(*words: str) -> tuple[Meaning, ...]:
    return tuple(Meaning("direction" if word in _CARRIED_BY_VERBS else "deed", word) for word in words)
