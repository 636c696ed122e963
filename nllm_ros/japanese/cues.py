"""The evidence for grounding: each request as a bag of cues, one bag for each thing to be done.

It knows no actions and chooses none. Particles, word order and adverbs, on which the reader insists, play no part.
"""

from dataclasses import replace
from typing import cast

from nllm_ros.domain import evidence
from nllm_ros.domain.evidence import Cue, CueKind, Evidence
from nllm_ros.japanese.clauses import FILMING, LIGHT, Clause
from nllm_ros.japanese.motions import MOST_REPEATS, ends_at, visiting_order
from nllm_ros.japanese.questions import sensors
from nllm_ros.japanese.vetting import is_harmless, strangers
from nllm_ros.japanese.words import Kind, Word, written

_Bag = list[Cue]
_NAMED: dict[Kind, CueKind] = {Kind.DIRECTION: "direction", Kind.TOPIC: "topic", Kind.ROUTE: "route"}


def evidence_of(requests: list[Clause], origin: tuple[float, float] | None) -> Evidence:
    clauses = []
    standing_at: frozenset[str] = frozenset()
    for request in requests:
        unknown_verb = written([request.verb]) if request.verb and request.sense == "unknown" else ""
        condition = _condition(request.condition.parts[0]) if request.condition else ()
        clauses += [
            evidence.Clause(request.text, tuple(bag), condition, unknown_verb) for bag in _bags(request, standing_at)
        ]
        standing_at = ends_at(request)
    if any(cue.kind == "place" for cue in clauses[0].cues):
        clauses[0] = replace(clauses[0], origin=origin)
    doubtful = [word for request in requests for word in strangers(request) if not is_harmless(word, request)]
    return Evidence(tuple(clauses), doubt=written(doubtful[:1]))


def _condition(threshold: Word) -> tuple[Cue, ...]:
    return Cue("topic", threshold.label), Cue("comparison", threshold.bound, threshold.value)


def _bags(request: Clause, standing_at: frozenset[str]) -> list[_Bag]:
    verb = Cue("verb", request.sense or "do")
    if request.sense == "tell" and not request.about("path") and not request.slots and (asked := sensors(request)):
        others = [Cue("topic", part.sense) for part in request.all(Kind.TOPIC, "limit", "camera", "range", "home")]
        return [[verb, Cue("topic", sensor), *others] for sensor in asked]
    said = [cue for part in request.parts for cue in _cues(part)]
    bag = [verb, *(cue for cue in said if cue.kind != "topic"), *dict.fromkeys(c for c in said if c.kind == "topic")]
    places = visiting_order(request.all(Kind.PLACE))
    before: list[_Bag] = []
    heights = [cue for cue in bag if cue.kind == "altitude"]
    if len(heights) == 1 and request.sense == "takeoff":
        return [_without(bag, *heights, Cue("topic", "altitude")), [Cue("verb", "up"), *heights]]
    if (
        len(heights) == 1
        and (places or any(cue.kind in ("distance", "lat") for cue in bag))
        and request.sense != "limit"
    ):
        before, bag = [[Cue("verb", "set"), *heights]], _without(bag, *heights, Cue("topic", "altitude"))
    if len(places) > 1:
        stops = [place for place in places if place.particle != "kara" or place.sense not in standing_at]
        tour = [Cue("verb", "go") if cue == verb and request.sense in ("round", "patrol") else cue for cue in bag]
        return [*before, *([*tour, Cue("place", place.sense), *_centre(place)] for place in stops)]
    for place in places:
        bag += [Cue("origin" if place.particle == "kara" else "place", place.sense), *_centre(place)]
    return [*before, *_repeated(bag, request)]


def _centre(place: Word) -> _Bag:
    return [Cue("topic", "circle")] if place.particle == "around" else []


def _repeated(bag: _Bag, request: Clause) -> list[_Bag]:
    """写真を3枚 is three photographs, and 10秒録画 a start, a wait and a stop."""
    films = request.sense == "record" or (
        request.about("video") and request.sense in (*FILMING, *LIGHT, "start", "round")
    )
    photographs = request.sense == "shoot" or request.about("photo")
    for cue in bag:
        if films and cue.kind == "duration":
            return [_without(bag, cue), [Cue("verb", "wait"), cue], [Cue("verb", "stop"), Cue("topic", "video")]]
        counts = (photographs and cue.kind == "count") or (bool(request.all(Kind.ROUTE)) and cue.kind == "laps")
        if counts and cue.value in range(1, MOST_REPEATS + 1):
            return [_without(bag, cue)] * int(cue.value)
    return [bag]


def _cues(part: Word) -> _Bag:
    if part.kind is Kind.AMOUNT:
        label = [Cue("topic", part.label)] if part.label in ("altitude", "range", "nose", "pitch") else []
        return [Cue(cast(CueKind, part.sense), value=part.value), *label]
    if part.kind not in _NAMED or part.of(Kind.TOPIC, "position", "view"):
        return []
    facing = [Cue("topic", "facing")] if part.suffix == "facing" else []
    return [
        Cue(_NAMED[part.kind], "here" if part.sense == "there" and part.kind is Kind.TOPIC else part.sense),
        *facing,
    ]


def _without(bag: _Bag, *gone: Cue) -> _Bag:
    return [cue for cue in bag if cue not in gone]
