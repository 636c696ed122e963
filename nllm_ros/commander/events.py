"""What goes into the commander and what comes out."""

from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from nllm_ros.commander.entry import Entry
from nllm_ros.domain.actions import Plan
from nllm_ros.domain.conversation import Context
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import ApprovedPlan, Decision, Progress
from nllm_ros.inference.engine import Answer
from nllm_ros.inference.prompt import Briefing
from nllm_ros.safety.approval import Coordinates


@dataclass(frozen=True, slots=True)
class Heard:
    """A sentence. A ``proposal`` stands in for any proposer's, and a ``context`` for what the commander remembers."""

    id: str
    text: str
    proposal: str | None = None
    waited_s: float = 0  # behind other sentences
    overtaken: bool = False  # by a stop or a halt, while it waited
    context: Context | None = None


@dataclass(frozen=True, slots=True)
class Proposed:
    answer: Answer
    model: str = ""  # its identity, for the record


@dataclass(frozen=True, slots=True)
class VehicleSeen:
    vehicle: Vehicle


@dataclass(frozen=True, slots=True)
class ProgressSeen:
    progress: Progress


@dataclass(frozen=True, slots=True)
class ApprovalSeen:
    payload: str


@dataclass(frozen=True, slots=True)
class Recorded:
    """The receipt for a ``Commit`` that asked for one."""

    receipt: int
    durable: bool


@dataclass(frozen=True, slots=True)
class Woke:
    """The process was frozen or starved, so text that now arrives may be this old."""

    after_s: float


@dataclass(frozen=True, slots=True)
class Tick:
    pass


Happening: TypeAlias = Heard | Proposed | VehicleSeen | ProgressSeen | ApprovalSeen | Recorded | Woke | Tick


@dataclass(frozen=True, slots=True)
class Event:
    what: Happening
    monotonic: Monotonic
    wall: datetime


@dataclass(frozen=True, slots=True)
class Stop:
    """Publish on ``emergency_stop``."""


@dataclass(frozen=True, slots=True)
class Fly:
    plan: ApprovedPlan


@dataclass(frozen=True, slots=True)
class Announce:
    """Publish the decision, and its reply."""

    decision: Decision


@dataclass(frozen=True, slots=True)
class Say:
    reply: str


@dataclass(frozen=True, slots=True)
class Infer:
    id: str
    text: str
    draft: Plan
    start: Pose | None
    briefing: Briefing


@dataclass(frozen=True, slots=True)
class CancelInference:
    pass


@dataclass(frozen=True, slots=True)
class Commit:
    entry: Entry
    receipt: int | None = None


@dataclass(frozen=True, slots=True)
class Remember:
    coordinates: tuple[Coordinates, ...]


Effect: TypeAlias = Stop | Fly | Announce | Say | Infer | CancelInference | Commit | Remember
