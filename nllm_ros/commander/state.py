"""The commander's state, and its view of the vehicle.

Each part of the commander is a function from state to state. Effects gather in ``outbox``, which ``step`` empties.
"""

from dataclasses import dataclass, field
from datetime import datetime

from nllm_ros.commander.events import Effect
from nllm_ros.commander.memory import Memory, context_of, forgotten
from nllm_ros.domain.actions import Sensor
from nllm_ros.domain.config import Config
from nllm_ros.domain.conversation import NOTHING_SAID, Context
from nllm_ros.domain.copying import replace
from nllm_ros.domain.judgement import Judgement
from nllm_ros.domain.reading import Reading
from nllm_ros.domain.site import Site
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Anchor, LastMotion, Pose, Vehicle
from nllm_ros.domain.wire import ApprovedPlan, Decision, Moment, ProposerName
from nllm_ros.japanese.facts.finder import FactFinder
from nllm_ros.japanese.language import Language
from nllm_ros.safety.approval import Coordinates
from nllm_ros.safety.situation import Situation

STALE_S = 2.0
TOO_OLD_S = 2.0
"""What waited through a longer stall moves the vehicle nowhere but down or home."""


@dataclass(frozen=True)
class Sentence:
    """One sentence on its way to a decision, bound to the epoch and the context in which it was said."""

    id: str
    text: str  # normalised and masked
    epoch: str
    heard: Moment
    proposer: ProposerName = "phrases"
    proposal: str | None = None
    model: str | None = None
    heard_from: Pose | None = None
    context: Context = NOTHING_SAID
    reading: Reading | None = None  # as it was first read
    during_a_plan: bool = False
    after_braking: bool = False  # it began by halting the vehicle
    waited: bool = False  # for the vehicle to come to rest, and will wait no longer


@dataclass(frozen=True, slots=True)
class Ruling:
    """A decision that is not final: it waits for its record, or for a person."""

    sentence: Sentence
    judgement: Judgement
    decision: Decision
    vehicle: Vehicle  # as the chain saw it
    at: Monotonic
    receipt: int = 0
    published_at: float = 0
    committed_at: float | None = None  # of a held plan: the first event after it was judged


@dataclass(frozen=True, slots=True)
class Sent:
    """A plan that the bridge's telemetry does not show yet."""

    plan: ApprovedPlan
    at: Monotonic
    expires_at: float  # when the bridge would refuse it as too old
    acknowledged: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    """A status question that waits for the steps before it."""

    plan_id: str
    after_step: int
    sensor: Sensor


@dataclass(frozen=True, slots=True)
class Stopping:
    """A stop that the bridge's telemetry does not show yet."""

    since: Monotonic
    sent_at: Monotonic
    epoch: str
    warned: bool = False


@dataclass(frozen=True, slots=True)
class Stall:
    epoch: str
    lasted_s: float
    drained_at: float


@dataclass(frozen=True)
class State:
    written: Config  # the file's own
    config: Config  # with what has been taught laid over it; its digest and its snapshot are the file's
    language: Language
    fact_finder: FactFinder
    site: Site
    has_model: bool
    known: tuple[Coordinates, ...]
    now: Monotonic
    wall: datetime
    taught: Taught | None = None
    laid_at: Anchor | None = None  # the anchor from which its heights were counted
    vehicle: Vehicle | None = None
    vehicle_at: float = 0
    pending: Sentence | None = None  # with the model, or waiting for the vehicle to brake
    unrecorded: tuple[Ruling, ...] = ()
    receipts: int = 0
    held: Ruling | None = None
    sent: Sent | None = None
    questions: tuple[Question, ...] = ()
    stopping: Stopping | None = None
    stall: Stall | None = None
    memory: Memory = field(default_factory=Memory)
    converses: bool = True  # or else no sentence follows, and nothing is worked out for one
    outbox: tuple[Effect, ...] = ()

    @property
    def epoch(self) -> str:
        return self.vehicle.epoch if self.vehicle else ""


def emit(state: State, *effects: Effect) -> State:
    return replace(state, outbox=(*state.outbox, *effects))


def recall(state: State) -> Context:
    """The context of a sentence that is heard now."""
    return context_of(state.memory, state.vehicle.busy if state.vehicle else None)


def forget(state: State) -> State:
    """A sentence that still waits loses its context too."""
    pending = state.pending and replace(state.pending, context=NOTHING_SAID, reading=None)
    return replace(state, memory=forgotten(state.memory), pending=pending)


def moment_of(state: State) -> Moment:
    return Moment(
        monotonic=state.now,
        wall_s=max(0.0, state.wall.timestamp()),
        vehicle_stamp=state.vehicle.stamp if state.vehicle else None,
        vehicle_age_s=state.now - state.vehicle_at if state.vehicle else 0,
        awaited=state.memory.awaited,
    )


def view(state: State) -> Vehicle:
    """The last telemetry, less what has gone stale, plus what we have set in motion since."""
    vehicle = state.vehicle or Vehicle()
    age_s, last = state.now - state.vehicle_at, vehicle.last_motion
    update: dict[str, object] = {}
    if last:
        update["last_motion"] = LastMotion(plan=last.plan, age_s=last.age_s + age_s)
    if age_s > STALE_S:
        update |= {"connected": False, "pose": None, "resting_at": None, "battery_pct": None}
    if state.stopping:
        update["latched"] = True
    underway = [(r.decision.id, r.decision.plan or "", r.at) for r in state.unrecorded if r.judgement.takes_the_helm]
    if state.sent:
        underway.insert(0, (state.sent.plan.id, state.sent.plan.plan, state.sent.at))
    for plan_id, plan, at in underway[-1:]:
        update |= {"busy": plan_id, "last_motion": LastMotion(plan=plan, age_s=state.now - at)}
    return vehicle.model_copy(update=update) if update else vehicle


def situation_of(state: State) -> Situation:
    return Situation(state.config, state.site, view(state), state.wall)
