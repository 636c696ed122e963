"""A job's progress, which the bridge keeps on disk. It never moves the vehicle: going on is a new plan.

A job is a numbered list of marks, each a photograph of a survey or else a stop. The numbers depend on the job, the camera
and the site's own shapes. A mark that a zone or an obstacle takes away keeps its number, so a new zone renumbers nothing.
"""

from typing import Annotated, TypeAlias

from pydantic import Field

from nllm_ros.domain.actions import JobKind
from nllm_ros.domain.record import Record
from nllm_ros.domain.taught import Datum

MOST_MARKS = 20_000
JOBS_KEPT = 8

_Count: TypeAlias = Annotated[int, Field(ge=0, le=MOST_MARKS)]
_Text: TypeAlias = Annotated[str, Field(max_length=8000)]
_Amount: TypeAlias = Annotated[float, Field(ge=-1e8, le=1e8)]
_Degrees: TypeAlias = Annotated[float, Field(ge=-360, le=360)]


class JobProgress(Record):
    plan: _Text  # its actions, in the command language; two jobs with the same are one
    kind: JobKind
    name: _Text  # of the area, the structure, the route or the saved job
    title: _Text  # as a reply says it
    start: tuple[_Amount, _Amount, _Amount, _Degrees]  # north, east, altitude and heading, as it first began
    take_off: Datum | None = None  # where its altitudes count from
    marks: _Count
    ends: Annotated[tuple[tuple[_Degrees, _Degrees], ...], Field(max_length=2)] = ()  # first and last marks: lat, lon
    next: _Count = 0  # the first mark that has been neither done nor passed over
    done: _Count = 0
    planned: _Count  # done, and still to do on however many batteries

    @property
    def is_finished(self) -> bool:
        return self.done >= self.planned

    def after(self, mark: int, count: int = 1) -> "JobProgress":
        return self.model_copy(update={"next": mark + count, "done": self.done + count})


class JobOrder(Record):
    """What a plan is to its job."""

    progress: JobProgress  # as the plan begins
    # For each step, the mark that it ends; for a leg's pictures, that of the first.
    completes: tuple[_Count | None, ...]


def with_job(jobs: tuple[JobProgress, ...], job: JobProgress) -> tuple[JobProgress, ...]:
    """It becomes the latest. To make room, a route or a finished job is forgotten before any other."""
    others = [other for other in jobs if other.plan != job.plan]
    if len(others) >= JOBS_KEPT:
        others.remove(next((other for other in others if other.is_finished or other.kind == "route"), others[0]))
    return (*others, job)
