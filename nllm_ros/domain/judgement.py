"""What the chain concludes about one proposal."""

from dataclasses import dataclass, replace

from nllm_ros.domain.actions import Action, Patrol, Plan, WaypointNav
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.refusal import Code, Layer, Refusal
from nllm_ros.domain.steps import Steps, is_aside
from nllm_ros.domain.table import spec_of
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import Verdict

Path = tuple[tuple[float, float, float], ...]

_READ_BACK = (LanguageCode.UNFAMILIAR_WORDING, JobCode.JOB_SUMMARY)


@dataclass(frozen=True, slots=True)
class Route:
    """PLAN_ROUTE's answer."""

    path: Path
    length_m: float
    battery_pct: float


@dataclass(frozen=True, slots=True)
class Marks:
    """What an action's steps do of a job or a route. ``job.py`` says what a mark is."""

    size: int = 0  # so many have been numbered
    done: tuple[tuple[int, int], ...] = ()  # a step's index, and the first mark that it does
    missed: tuple[tuple[int, int, str], ...] = ()  # the first of some that are left out, how many, and for what
    ends: tuple[tuple[float, float], ...] = ()  # where the first lies, and a sign of the last
    resumes: JobProgress | None = None
    rise_m: float = 0  # of the resumed job's first take-off point, above this flight's
    unseen_m2: float = 0  # of a survey's area, in no photograph because of those left out

    def past(self, at: tuple[float, float], count: int) -> "Marks":
        return replace(self, size=self.size + count, ends=(self.ends[0] if self.ends else at, at))


@dataclass(frozen=True, slots=True)
class Estimate:
    """Of all that is left of a job, on however many flights."""

    marks: int
    lines: int
    photos: int
    seconds: float
    flights: int = 1
    cut_by: Code | None = None  # the limit that keeps this flight from doing it all


@dataclass(frozen=True, slots=True)
class Part:
    """One action, resolved, with what its read-back needs."""

    action: Action
    steps: Steps
    start: Pose
    end: Pose
    short_of: tuple[str, ...] = ()  # obstacles that it stops short of
    route: Route | None = None
    goes_round: bool = False  # a detour was asked for, and the straight way is blocked
    marks: Marks = Marks()


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    layer: Layer | None = None
    reasons: tuple[Refusal, ...] = ()  # the refusal, or every reason to hold
    plan: Plan = ()
    parts: tuple[Part, ...] = ()
    path: Path = ()
    end: Pose | None = None
    warning: Refusal | None = None  # what is wrong with a landing that is allowed all the same
    unused: tuple[str, ...] = ()  # the pieces of the sentence that a guess does not rest on
    way_round: Plan = ()  # what 「そのルートで行って」 would fly: the way round a refused leg, or the route just planned
    way_round_m: float = 0  # the length of the whole flight, where a refusal offers the way round
    estimate: Estimate | None = None

    @property
    def steps(self) -> Steps:
        return steps_in(self.parts)

    @property
    def is_guess(self) -> bool:
        return self.verdict == "held" and self.layer == "grounding"

    @property
    def is_read_back(self) -> bool:
        """Whether it is held for nothing but being a guess or a job, so that whoever spoke may confirm it."""
        return self.verdict == "held" and all(reason.code in _READ_BACK for reason in self.reasons)

    @property
    def takes_the_helm(self) -> bool:
        """Whether it is approved, and will replace whatever the vehicle is doing."""
        return self.verdict == "approved" and not is_aside(self.steps)


def steps_in(parts: tuple[Part, ...]) -> Steps:
    return tuple(step for part in parts for step in part.steps)


def job_in(plan: Plan) -> range:
    """The actions whose progress is kept: the first job or, with none, the first route and its further laps."""
    for index, action in enumerate(plan):
        if spec_of(action).is_a_job:
            return range(index, index + 1)
    for index, action in enumerate(plan):
        if isinstance(action, WaypointNav | Patrol):
            return range(index, next((at for at in range(index, len(plan)) if plan[at] != action), len(plan)))
    return range(0)


def refused(layer: Layer, refusal: Refusal, plan: Plan = ()) -> Judgement:
    return Judgement("refused", layer, (refusal,), plan)
