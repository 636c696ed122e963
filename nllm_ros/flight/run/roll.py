"""The last minute's photographs, and which of them a report from the camera is about. It sends and says nothing.

CAMERA_IMAGE_CAPTURED does not name the command that caused it, and may be lost, late or doubled. It does carry the
camera's own count, so each photograph is given the index that its report should have.
"""

from dataclasses import dataclass
from enum import Enum, auto

from nllm_ros.domain.capture import Capture
from nllm_ros.domain.copying import replace
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.refusal import Refusal
from nllm_ros.flight.clock import LONG_AGO, Instant
from nllm_ros.flight.link.px4 import Command
from nllm_ros.flight.link.reports import Captured

REPORT_S = 10.0
"""A camera that reports its photographs is given this long."""
_REPORTS_KEPT = 256
_SAME_REPORT_S = 30.0


class Fate(Enum):
    ORDERED = auto()
    ACCEPTED = auto()  # it counts as taken
    WRITTEN_OFF = auto()  # likewise, and it has been recorded as unconfirmed
    CONFIRMED = auto()
    FAILED = auto()


@dataclass(frozen=True)  # no slots, for ``copying``
class Exposure:
    order: Command
    owner: str  # the id of the run, or of the interval, that a failure ends
    capture: Capture  # numbered once the camera has answered
    since: Instant  # when it was last ordered, and then when it was answered
    index: int | None  # that its report should have
    job_before: JobProgress | None = None  # what a late report of failure puts back
    ends_mark: int | None = None  # of that job, as soon as it counts
    fate: Fate = Fate.ORDERED
    fault: Refusal | None = None

    @property
    def counts(self) -> bool:
        return self.fate not in (Fate.ORDERED, Fate.FAILED)


@dataclass(frozen=True, slots=True)
class Interval:
    """Shooting at intervals, which outlasts the plan that began it."""

    plan_id: str
    period_s: float
    since: Instant  # when the last picture was due
    taken: int = 1
    awaits: bool = False  # the camera's answer

    @property
    def id(self) -> str:
        return f"{self.plan_id} interval"


@dataclass(frozen=True)  # no slots, for ``copying``
class Roll:
    exposures: tuple[Exposure, ...] = ()  # only the last can be unanswered
    reports: tuple[tuple[Instant, Captured], ...] = ()  # each with when it was heard
    next_index: int | None = None  # by the camera's last word
    shot: Instant = LONG_AGO  # ``camera.min_interval_s`` is counted from here
    awaits_clock: bool = False  # no position has come since the last answer, so ``shot`` may be too early
    delays_s: tuple[float, ...] = ()  # how long the last few answers took
    has_answered: bool = False  # so there is a camera, with or without a heartbeat

    @property
    def unanswered(self) -> Exposure | None:
        return self.exposures[-1] if self.exposures and self.exposures[-1].fate is Fate.ORDERED else None

    def of(self, owner: str) -> list[Exposure]:
        return [exposure for exposure in self.exposures if exposure.owner == owner]

    def put(self, exposure: Exposure) -> "Roll":
        return replace(self, exposures=tuple(exposure if e.order == exposure.order else e for e in self.exposures))


def index_for_next(roll: Roll, now: Instant) -> int | None:
    awaited = [e.index + 1 for e in _awaited(roll, now) if e.index is not None]
    return None if roll.next_index is None else max([roll.next_index, *awaited])


def hear_count(roll: Roll, count: int, now: Instant) -> Roll:
    """How many pictures the camera holds is the next one's index. A camera that does not count says 0."""
    is_news = roll.next_index is None or count > roll.next_index
    return replace(roll, next_index=count) if is_news and not _awaited(roll, now) else roll


def is_repeat(roll: Roll, report: Captured, now: Instant) -> bool:
    """A camera that sends a report again may stamp it afresh."""
    return any(seen == report for _, seen in roll.reports) or any(
        report.taken and report.index > 0 and replace(report, boot_s=seen.boot_s) == seen
        for seen in _recent(roll, now)
        if seen.index == report.index and abs(report.boot_s - seen.boot_s) <= _SAME_REPORT_S
    )


def match(roll: Roll, report: Captured, now: Instant) -> tuple[Roll, Exposure | None]:
    """The photograph that it reports, or None if we did not order it."""
    unreported = (e for e in reversed(roll.exposures) if e.fate not in (Fate.CONFIRMED, Fate.FAILED))
    exposure = next((e for e in unreported if e.index == report.index), None)
    is_overtaken = any(
        seen.index > report.index and 0 < seen.boot_s - report.boot_s <= _SAME_REPORT_S for seen in _recent(roll, now)
    )
    roll = replace(roll, reports=(*roll.reports[-_REPORTS_KEPT:], (now, report)), has_answered=True)
    if is_overtaken:
        return roll, exposure
    roll = replace(roll, next_index=report.index + 1)
    if exposure is None and (awaited := _awaited(roll, now)):
        # The camera does not count as we thought. It reports in order, so we count afresh from the oldest.
        exposure = awaited[0]
        for later, each in enumerate(awaited):
            roll = roll.put(replace(each, index=report.index + later))
    return roll, exposure


def _recent(roll: Roll, now: Instant) -> list[Captured]:
    """By our clock, since a camera that has restarted gives the same indices and time stamps again."""
    return [seen for heard, seen in roll.reports if not now.after(heard, _SAME_REPORT_S)]


def _awaited(roll: Roll, now: Instant) -> list[Exposure]:
    """Those that have no report yet and may still get one. One that a later report has passed is not among them."""
    last = max((at for at, e in enumerate(roll.exposures) if e.fate is Fate.CONFIRMED), default=-1)
    unreported = (e for e in roll.exposures[last + 1 :] if e.fate is not Fate.FAILED)
    return [e for e in unreported if e.fate is Fate.ORDERED or not now.after(e.since, REPORT_S)]
