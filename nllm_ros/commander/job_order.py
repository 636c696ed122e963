"""Tells the bridge which of a plan's steps do a job's marks, so that it can keep the job's progress."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.job import MOST_MARKS, JobOrder, JobProgress
from nllm_ros.domain.judgement import Judgement, Marks, Part, job_in
from nllm_ros.domain.render import render
from nllm_ros.domain.steps import marks_of
from nllm_ros.japanese.speak import jobs
from nllm_ros.safety.going_on import ends_of, take_off_of
from nllm_ros.safety.schema import LONGEST
from nllm_ros.safety.situation import Situation


def order_for(judgement: Judgement, situation: Situation) -> JobOrder | None:
    if not (span := job_in(judgement.plan[: len(judgement.parts)])):
        return None
    completes: list[int | None] = []
    size = count = 0
    for index, part in enumerate(judgement.parts):
        done = dict(part.marks.done) if index in span else {}
        completes += [size + done[at] if at in done else None for at in range(len(part.steps))]
        count += sum(marks_of(part.steps[at]) for at in done)
        size += part.marks.size * (index in span)
    count = judgement.estimate.marks if judgement.estimate else count
    parts = judgement.parts[span.start : span.stop]
    if was := parts[0].marks.resumes:
        first = min(mark for mark in completes if mark is not None)
        progress = was.model_copy(update={"next": first, "planned": min(was.done + count, MOST_MARKS)})
    elif len(plan := render(tuple(part.action for part in parts))) <= LONGEST:
        progress = _begun(plan, parts, size, count, situation)
    else:
        return None
    return JobOrder(progress=progress, completes=tuple(completes))


def _begun(plan: str, parts: tuple[Part, ...], size: int, count: int, situation: Situation) -> JobProgress:
    start, (kind, name) = parts[0].start, jobs.subject(parts[0].action)
    return JobProgress(
        plan=plan,
        kind=kind,
        name=name,
        title=jobs.title(kind, name),
        start=(
            start.north_m,
            start.east_m,
            start.altitude_m if start.airborne else a.DEFAULT_TAKEOFF_M,
            start.heading_deg,
        ),
        take_off=take_off_of(situation),
        marks=size,
        ends=ends_of(Marks(ends=(parts[0].marks.ends[0], parts[-1].marks.ends[-1])), situation.site.anchor),
        planned=count,
    )
