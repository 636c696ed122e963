"""The JSON payloads of our topics, apart from ``vehicle``."""

from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import Field, ValidationError

from nllm_ros.domain.errors import describe
from nllm_ros.domain.job import JobOrder
from nllm_ros.domain.record import Record
from nllm_ros.domain.refusal import Layer
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.steps import Steps
from nllm_ros.domain.table import ONLY_ASK
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Pose

Verdict: TypeAlias = Literal["approved", "held", "refused", "stop"]
ProposerName: TypeAlias = Literal["phrases", "model", "given"]
Id: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.:-]{1,64}$")]
R = TypeVar("R", bound=Record)

MOST_CHARACTERS = 256 * 1024
MOST_STEPS = 1000
OLDEST_PLAN_S = 5.0
"""The bridge refuses an older plan, so after this the commander can truly say that it will not fly."""
LONGEST_NAME = 100


class Moment(Record):
    """When the commander decided, and on which telemetry. A recorder hears the topics in an order of its own."""

    monotonic: float
    wall_s: Annotated[float, Field(ge=0, le=1e11)]  # since 1970
    vehicle_stamp: float | None = None  # None before any telemetry
    vehicle_age_s: float = 0
    awaited: tuple[str, ...] | None = None  # the plans whose ending it had yet to hear; an older record lacks them


class Outline(Record):
    """An approved plan as a person follows it. ``progress`` counts steps, and one action may have hundreds."""

    actions: tuple[tuple[str, int], ...]  # a caption in Japanese, and its number of steps
    takes_the_helm: bool = True  # or else it runs beside whatever is flying
    job: str | None = None  # the title of the job or the route whose progress the bridge keeps
    mark_s: float | None = None  # the job's estimated time, shared among the marks that are left


class Decision(Record):
    """What ``check`` prints and ``decision`` carries. A held plan gets a second one, under the same id.

    Where 「はい」 or 「いいえ」 brought that about, ``text`` and ``heard`` are the answer's.
    """

    v: Literal[1] = 1
    id: str
    verdict: Verdict
    layer: Layer | None = None
    code: str = "ok"
    proposer: ProposerName = "phrases"
    plan: str | None = None
    actions: tuple[str, ...] = ()
    reply: str
    end: Pose | None = None
    text: str = ""  # with personal data masked
    proposal: str | None = None  # unless the phrase reader made it; masked, and kept so that a replay needs no model
    path: tuple[tuple[float, float, float], ...] = ()  # north, east, altitude
    expires_s: float | None = None  # for a held plan
    unused: tuple[str, ...] = ()  # the pieces of the sentence that a guess does not rest on
    read_back: bool = False  # held only as a guess or as a job, so that 「はい」 confirms it
    answers: tuple[str, ...] = ()  # short sentences, each of which answers this question or takes up this offer
    answers_s: float | None = None  # until they lapse
    outline: Outline | None = None  # from a running commander
    moment: Moment | None = None  # likewise
    heard: Moment | None = None  # likewise: when the sentence arrived

    @property
    def has_steps(self) -> bool:
        """Whether the bridge will report on it."""
        return self.verdict == "approved" and not set(self.actions) <= ONLY_ASK


class Approval(Record):
    v: Literal[1]
    id: Id
    approve: bool
    by: Annotated[str, Field(max_length=LONGEST_NAME)] = ""


class ApprovedPlan(Record):
    v: Literal[1] = 1
    id: Id
    epoch: str
    stamp: Monotonic  # of the ``vehicle`` message that it was judged on
    plan: str  # in the command language, for records and the cooldown; the steps are what flies
    start: Pose | None
    steps: Annotated[Steps, Field(min_length=1, max_length=MOST_STEPS)]
    job: JobOrder | None = None


class Progress(Record):
    """``id`` is None for news that belongs to no plan. The bridge also says ``reply`` on the ``reply`` topic."""

    v: Literal[1] = 1
    id: str | None
    state: Literal["accepted", "step", "done", "refused", "failed", "cancelled", "notice"]
    step: int = 0  # counted from 1
    steps: int = 0
    code: str = "ok"
    reply: str = ""

    @property
    def ended(self) -> bool:
        return self.state in ("done", "refused", "failed", "cancelled")


def decode(kind: type[R], payload: str, *, unknown_keys: Literal["ignore"] | None = None) -> Result[R, str]:
    if len(payload) > MOST_CHARACTERS:
        return Err(f"longer than {MOST_CHARACTERS} characters")
    try:
        return Ok(kind.model_validate_json(payload, extra=unknown_keys))
    except ValidationError as error:
        return Err(describe(error))
