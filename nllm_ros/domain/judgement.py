"""What the chain concludes about one proposal."""

from dataclasses import dataclass

from nllm_ros.domain.actions import Action, Plan
from nllm_ros.domain.refusal import Layer, Refusal
from nllm_ros.domain.steps import Steps, is_aside
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import Verdict

Path = tuple[tuple[float, float, float], ...]


@dataclass(frozen=True, slots=True)
class Route:
    """PLAN_ROUTE's answer."""

    path: Path
    length_m: float
    battery_pct: float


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

    @property
    def steps(self) -> Steps:
        return tuple(step for part in self.parts for step in part.steps)

    @property
    def is_guess(self) -> bool:
        return self.verdict == "held" and self.layer == "grounding"

    @property
    def is_read_back(self) -> bool:
        """Whether it is held for nothing but being a guess, so that whoever spoke may confirm it."""
        return self.is_guess and len(self.reasons) == 1

    @property
    def takes_the_helm(self) -> bool:
        """Whether it is approved, and will replace whatever the vehicle is doing."""
        return self.verdict == "approved" and not is_aside(self.steps)


def refused(layer: Layer, refusal: Refusal, plan: Plan = ()) -> Judgement:
    return Judgement("refused", layer, (refusal,), plan)
