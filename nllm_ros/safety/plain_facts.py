"""Holds a guess against the plain facts of its sentence. Whatever they do not contradict is left to a person.

Each part of a plan makes a claim on the sentence. An amount, a place or a side must be there. What a verb may carry
(up, forward, a landing) need not, since no list holds every verb, but it must not be negated.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import groupby

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.facts import ANY, Facts, Kind, Meaning, Mention
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.table import BY_NAME, Spec, Words, spec_of
from nllm_ros.safety.sameness import agree

_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_SPIN_OF = {"right": "cw", "left": "ccw", "cw": "right", "ccw": "left"}
_SAME_DEGREE_OF_ARC = 1e-6
_KIND_OF: dict[str, Kind] = {
    "distance": "length", "altitude": "length", "radius": "length", "max_altitude": "length", "max_range": "length",
    "speed": "speed", "max_speed": "speed", "duration": "duration", "angle": "angle", "laps": "laps",
    "lat": "degrees_of_arc", "lon": "degrees_of_arc", "place": "place", "facing": "place", "location": "route",
}  # fmt: skip
_THRESHOLDS: dict[str, Kind] = {"battery": "percent", "altitude": "length", "speed": "speed", "heading": "angle"}
_ALSO = {"facing": "turn held forward", "place": "forward", "nose": "turn", "above": "return"}
_CARRIED_BY_VERBS = ("up", "down", "forward", "backward")


@dataclass(frozen=True, slots=True)
class _Claim:
    """Any one of ``meanings`` meets it."""

    meanings: tuple[Meaning, ...]
    must_be_said: bool = False
    may_be_negated: bool = False


def contradiction(plan: a.Plan, facts: Facts, altitude_m: float | None) -> Refusal | None:
    """``altitude_m`` is where the plan begins, if that is known."""
    claims = list(_claims(plan, altitude_m))
    for claim in claims:
        found = _meeting(claim, facts)
        if claim.must_be_said and not found:
            return Refusal(LanguageCode.STEP_DIFFERS, name=facts.text)
        written = [mention for mention in found if mention.span != (0, 0)]
        if written and not claim.may_be_negated and all(mention.role == "negated" for mention in written):
            return Refusal(LanguageCode.NEGATED, name=_quoted(written[0], facts))
    met = {mention for claim in claims for mention in _meeting(claim, facts)}
    left_out = next((mention for mention in facts.mentions if mention.role == "ordered" and mention not in met), None)
    return Refusal(LanguageCode.STEP_DROPPED, name=_quoted(left_out, facts)) if left_out else None


def unused(plan: a.Plan, facts: Facts, altitude_m: float | None) -> tuple[str, ...]:
    """Each run of phrases in which no claim of the plan is met."""
    met = [m for claim in _claims(plan, altitude_m) for m in _meeting(claim, facts) if m.role != "negated"]
    used = {index for mention in met for index in range(*mention.span)}
    runs = (list(run) for idle, run in groupby(facts.phrases, lambda span: used.isdisjoint(range(*span))) if idle)
    return tuple(facts.text[run[0][0] : run[-1][1]] for run in runs)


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
        case _, "pitch":
            yield _Claim((Meaning("angle", abs(float(value))),), must_be_said=True)
            yield _Claim((Meaning("direction", "up"),), must_be_said=float(value) > 0)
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
