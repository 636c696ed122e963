"""What the commander remembers of the conversation, and when it forgets. It knows no Japanese.

Where it is unclear what a reference would mean, it forgets: that costs a question, and the other mistake a flight.

    a stop, a resume, a takeover, a landing, a restart     everything
    two minutes of silence                                 everything but the camera's pitch
    an order that is refused, or not understood            the references, but for the way round that the refusal offers
    a job that is refused, or whose read-back lapses       the references, but not the job, which may be amended
    talk, or a halt                                        the question, the place and the route, but not such a job
    any other order                                        the question
    a thanks or a hesitation                               nothing, but an answer is then read back
    a status question                                      nothing
"""

from dataclasses import dataclass
from typing import Literal

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.conversation import SILENCE_S, Asked, Context, Flown, Since
from nllm_ros.domain.copying import replace
from nllm_ros.domain.judgement import Judgement
from nllm_ros.domain.reading import PLEASANTRY, Reading, Understood, Unread, awaits_an_answer, guess_in
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Shoot
from nllm_ros.domain.table import has_a_job
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Progress
from nllm_ros.safety.way_round import along_the_route

LONGEST_TRAIL = 16
_QUESTIONS_TO_US = (LanguageCode.ONLY_A_QUESTION, LanguageCode.NO_SUCH_READING)
_NO_ORDER = (
    *_QUESTIONS_TO_US,
    LanguageCode.NO_REQUEST,
    LanguageCode.NEGATED,
    LanguageCode.QUOTED,
    LanguageCode.TAKEN_BACK,
    LanguageCode.NOTHING_TO_REFER_TO,
)
_HALT = (a.Hover(),)
_ON_ANGLE_DEG = 2.5
_LEAVES = (
    a.Move,
    a.Goto,
    a.WaypointNav,
    a.Patrol,
    a.Rth,
    a.Rotate,
    a.Around,
    a.Standoff,
    a.Survey,
    a.SavedJob,
    a.Continue,
    a.Teach,
)


@dataclass(frozen=True, slots=True)
class Open:
    """A question, or a guess or a job that waits for a person, with the id of the sentence that led to it."""

    id: str
    at: float
    asked: Asked | None
    question: Refusal | None = None
    waiting: a.Plan = ()
    is_a_job: bool = False


@dataclass(frozen=True, slots=True)
class Ordered:
    """A plan that was approved or held. Until the vehicle is known to have begun it, it hides the plans before it."""

    id: str
    flown: Flown
    is_aside: bool
    ending: Literal["flown", "refused"] | None = None


@dataclass(frozen=True, slots=True)
class Gimbal:
    pitch_deg: float | None = None
    aimed_deg: float | None = None  # by our last command
    awaits: str | None = None  # the id of that command's plan, until it ends


@dataclass(frozen=True)
class Memory:
    open: Open | None = None
    trail: tuple[Ordered, ...] = ()
    place: str | None = None
    route: a.Plan = ()
    since: Since = "nothing"
    gimbal: Gimbal = Gimbal()
    airborne: bool = False  # when the position was last known
    spoke_at: float = 0  # either side, last

    @property
    def awaited(self) -> tuple[str, ...]:
        """The plans whose ending would change what is remembered."""
        ids = (*(each.id for each in self.trail if each.ending is None), self.gimbal.awaits)
        return tuple(dict.fromkeys(filter(None, ids)))


def context_of(memory: Memory, busy: str | None) -> Context:
    trail: list[Flown] = []
    for each in memory.trail:
        has_begun = each.ending == "flown" or (each.ending is None and (each.is_aside or each.id == busy))
        trail = [*trail, each.flown] if has_begun else []
    opened = memory.open
    return Context(
        asked=opened.asked if opened else None,
        trail=tuple(trail),
        place=memory.place,
        route=memory.route,
        pitch_deg=None if memory.gimbal.awaits else memory.gimbal.pitch_deg,
        question=opened.question if opened else None,
        waiting=opened.waiting if opened else (),
        since=memory.since,
    )


def forgotten(memory: Memory) -> Memory:
    return Memory(airborne=memory.airborne)


def without_references(memory: Memory) -> Memory:
    return replace(memory, open=None, trail=(), place=None, route=())


def after_time(memory: Memory, now: float, busy: str | None) -> Memory:
    """A plan of ours that is still flying is no silence. Status questions keep no question open for ever."""
    if memory.open and now - memory.open.at > SILENCE_S:
        memory = replace(memory, open=None)
    if busy and busy in memory.awaited:
        return replace(memory, spoke_at=now)
    remembers = memory.trail or memory.place or memory.route or memory.since != "nothing"
    is_silent = now - memory.spoke_at > SILENCE_S and remembers
    return replace(without_references(memory), since="nothing") if is_silent else memory


def after_telemetry(memory: Memory, vehicle: Vehicle) -> Memory:
    """A gimbal that reports nearly the angle that we asked for is at that angle, so that its error does not add up."""
    if vehicle.pose and vehicle.pose.airborne != memory.airborne:
        memory = replace(memory, airborne=vehicle.pose.airborne)
    gimbal, seen_deg = memory.gimbal, vehicle.gimbal_pitch_deg
    if seen_deg is None:
        return memory
    is_on_angle = gimbal.aimed_deg is not None and abs(seen_deg - gimbal.aimed_deg) <= _ON_ANGLE_DEG
    pitch_deg = gimbal.aimed_deg if is_on_angle else float(round(seen_deg))
    return memory if pitch_deg == gimbal.pitch_deg else replace(memory, gimbal=replace(gimbal, pitch_deg=pitch_deg))


def after_ending(memory: Memory, ending: Progress, now: float) -> Memory:
    if ending.id not in memory.awaited:
        return memory
    is_done, gimbal = ending.state == "done", memory.gimbal
    if gimbal.awaits == ending.id:
        gimbal = Gimbal(gimbal.aimed_deg, gimbal.aimed_deg) if is_done else Gimbal()
    outcome: Literal["flown", "refused"] = "refused" if ending.state == "refused" else "flown"
    trail = tuple(
        replace(each, flown=replace(each.flown, finished=is_done), ending=outcome) if each.id == ending.id else each
        for each in memory.trail
    )
    memory = replace(memory, trail=trail, gimbal=gimbal, spoke_at=now)
    return without_references(memory) if outcome == "refused" else memory


def after_hearing(memory: Memory, reading: Reading, places: frozenset[str], now: float, *, hangs: bool) -> Memory:
    """``places`` are those that a sentence with no sure reading names. It may name others in words that we lack."""
    memory = replace(memory, spoke_at=now, since=_since(memory.since, reading, hangs=hangs))
    if isinstance(reading, Understood) and all(isinstance(step, a.Query) for step in reading.plan):
        return replace(memory, place=None) if a.Query("position") in reading.plan else memory  # そこ is then here
    if reading == PLEASANTRY and (opened := memory.open) and opened.question and opened.asked:
        return replace(memory, open=replace(opened, asked=replace(opened.asked, is_a_guess=True)))
    memory = replace(memory, open=_open_job(memory) if _orders_nothing_new(reading) else None)
    if isinstance(reading, Understood) or reading == PLEASANTRY:
        return memory
    memory = memory if awaits_an_answer(reading) else replace(memory, route=())
    if reading.refusal.code in _QUESTIONS_TO_US:
        return replace(memory, place=_only(places))
    if reading.refusal.code in _NO_ORDER:
        return replace(memory, place=None)
    if reading.asked is None:
        return without_references(memory)
    if isinstance(reading, Unread) and reading.unused:
        return replace(memory, place=None, route=())
    # The answer is joined to this sentence, whose own そこ must not come to mean another place.
    place = _only(places | {memory.place} if memory.place else places)
    return replace(memory, place=place, route=memory.route if place == memory.place else ())


def _orders_nothing_new(reading: Reading) -> bool:
    if isinstance(reading, Understood):
        return reading.plan == _HALT
    return reading.refusal.code in (*_QUESTIONS_TO_US, LanguageCode.NO_REQUEST)


def _open_job(memory: Memory) -> Open | None:
    """After 「ちょっと待って」 or 「低すぎる」, 「高度40mにして」 is still about the job."""
    return memory.open if memory.open and memory.open.is_a_job else None


def _since(was: Since, reading: Reading, *, hangs: bool) -> Since:
    if isinstance(reading, Understood):
        if all(isinstance(step, a.Query) for step in reading.plan):
            return "status" if was == "nothing" else was
        return was if reading.plan == _HALT else "talk"  # until it flies
    if hangs and not guess_in(reading):
        return "clause"
    if reading == PLEASANTRY or awaits_an_answer(reading):
        return was
    if was == "clause" and reading.refusal.code is LanguageCode.NO_REQUEST:
        return was
    return "question" if reading.refusal.code in (*_QUESTIONS_TO_US, LanguageCode.NOT_THIS_VEHICLE) else "talk"


def after_refusal(memory: Memory, sentence_id: str, judgement: Judgement) -> Memory:
    """A guess that the operator declined was no order, so the trail stays as it was."""
    if judgement.reasons[0].code is ChainCode.DECLINED:
        return replace(memory, open=None)
    if judgement.layer == "approval" and has_a_job(judgement.plan) and memory.open and memory.open.id == sentence_id:
        return replace(without_references(memory), open=replace(memory.open, waiting=()))  # it may still be amended
    if judgement.plan or judgement.layer in ("schema", "validator"):
        return without_references(memory)
    return replace(memory, open=None) if memory.open and memory.open.id == sentence_id else memory


def after_judging(
    memory: Memory, sentence_id: str, judgement: Judgement, reading: Reading | None, now: float
) -> Memory:
    """What a decision adds. ``reading`` is None where the sentence was not read."""
    asked, is_a_job = reading.asked if reading else None, has_a_job(judgement.plan)
    if judgement.verdict == "refused":
        if judgement.way_round:
            return replace(memory, route=judgement.way_round, spoke_at=now)
        if asked and is_a_job and judgement.layer != "approval":  # 「では高度40mで」 mends what was refused
            return replace(memory, open=Open(sentence_id, now, asked, is_a_job=True), spoke_at=now)
        if asked and is_a_question(question := judgement.reasons[0]):
            return replace(memory, open=Open(sentence_id, now, asked, question), spoke_at=now)
        return memory
    if judgement.is_guess:
        guess = asked and replace(asked, is_a_guess=True)
        return replace(memory, open=Open(sentence_id, now, guess, None, judgement.plan, is_a_job), spoke_at=now)
    if is_a_job and judgement.verdict == "held":
        return replace(memory, open=Open(sentence_id, now, asked, None, judgement.plan, is_a_job), spoke_at=now)
    if not all(isinstance(step, a.Query) for step in judgement.plan):
        opened = _open_job(memory) if judgement.plan == _HALT else None
        memory = replace(memory, open=opened, place=_place_after(judgement.plan, memory.place), spoke_at=now)
        memory = replace(memory, route=_route_after(judgement, memory.route))
    is_a_nudge = isinstance(reading, Understood) and reading.is_a_nudge
    return _with_plan(memory, sentence_id, judgement, is_a_nudge=is_a_nudge) if judgement.steps else memory


def is_a_question(refusal: Refusal) -> bool:
    return refusal.code.value.startswith("ask_")


def _with_plan(memory: Memory, plan_id: str, judgement: Judgement, *, is_a_nudge: bool) -> Memory:
    gimbal, is_approved = memory.gimbal, judgement.verdict == "approved"
    flown = Flown(
        judgement.plan,
        judgement.parts[0].start,
        None if gimbal.awaits else gimbal.pitch_deg,
        finished=False,
        is_a_nudge=is_a_nudge,
    )
    ordered = Ordered(plan_id, flown, is_aside=is_approved and not judgement.takes_the_helm)
    pitches = [step.pitch_deg for step in judgement.steps if isinstance(step, Shoot) and step.action == "gimbal"]
    if pitches and is_approved:
        gimbal = Gimbal(None, pitches[-1], plan_id)
    trail = (*(each for each in memory.trail if each.id != plan_id), ordered)
    since = memory.since if judgement.plan == _HALT else "nothing"
    return replace(memory, trail=trail[-LONGEST_TRAIL:], gimbal=gimbal, since=since)


def _place_after(plan: a.Plan, place: str | None) -> str | None:
    """The one place that the plan names, unless it then flies or turns elsewhere, or gives a name to another."""
    named: set[str] = set()
    for step in plan:
        names = {*getattr(step, "waypoints", ()), getattr(step, "place", None), getattr(step, "facing", None)}
        named.update(filter(None, names))
        if any(names) or isinstance(step, _LEAVES):
            place = _only(named) if any(names) and not getattr(step, "offset", None) else None
    return place


def _route_after(judgement: Judgement, route: a.Plan) -> a.Plan:
    """A route holds from where it was worked out, and until another place is named."""
    plan = judgement.plan
    if isinstance(plan[-1], a.PlanRoute):
        return along_the_route(plan)
    return route if all(isinstance(step, a.Camera | a.Note | a.Query | a.If | a.SetLimit) for step in plan) else ()


def _only(names: frozenset[str] | set[str]) -> str | None:
    return (next(iter(names)) or None) if len(names) == 1 else None
