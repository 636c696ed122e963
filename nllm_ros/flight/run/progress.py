"""How far each job has got. It is kept in the ledger and told to people, and nothing here sends a command."""

from nllm_ros.domain.capture import Capture
from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.job import JobOrder, JobProgress, with_job
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import GoHome, Shoot, Steps, is_way_down, marks_of
from nllm_ros.flight.events import Log
from nllm_ros.flight.run import captures
from nllm_ros.flight.run.roll import Fate
from nllm_ros.flight.run.stages import Run
from nllm_ros.flight.state import News, Reason, State, emit
from nllm_ros.japanese.speak import jobs

MOST_CHARACTERS = 12_000
"""Of one job as JSON, so that all that are kept fit in one message, beside all that can be taught."""
_LONGEST_TITLE = 60


def is_sound(order: JobOrder, steps: Steps) -> bool:
    job, reached, marks = order.progress, order.progress.next, 0
    if len(order.completes) != len(steps) or len(job.model_dump_json()) > MOST_CHARACTERS:
        return False
    if is_way_down(steps):  # it passes unrecorded
        return False
    for step, mark in zip(steps, order.completes, strict=True):
        if mark is None:
            continue
        if mark < reached or isinstance(step, GoHome):
            return False
        reached, marks = mark + marks_of(step), marks + marks_of(step)
    return job.done <= job.next and reached <= job.marks and job.done + marks <= job.planned <= job.marks


def of(state: State, run: Run) -> JobProgress | None:
    """A plan that is still to be recorded has not touched its job."""
    if run.job is None or not run.recorded:
        return None
    return next((job for job in state.ledger.jobs if job.plan == run.job.progress.plan), None)


def begin(state: State, run: Run) -> State:
    return _log(_keep(state, run.job.progress), run, run.job.progress, "start") if run.job else state


def advance(state: State, run: Run) -> State:
    """The present step is done."""
    return count(state, of(state, run), run.mark_ended)


def count(state: State, job: JobProgress | None, mark: int | None) -> State:
    """A mark is done, though its plan may have ended. It is never counted twice, nor for a job that has moved since."""
    if job is None or mark is None or mark < job.next or job not in state.ledger.jobs:
        return state
    return _keep(state, job.after(mark))


def put_back(state: State, before: JobProgress | None) -> tuple[State, JobProgress | None]:
    """A photograph that was counted has failed, so its job goes on from there. With the job, if that moved it."""
    kept = state.ledger.jobs
    jobs_now = tuple(before if before and job.plan == before.plan and job.next > before.next else job for job in kept)
    if jobs_now == kept:
        return state, None
    return replace(state, ledger=state.ledger.model_copy(update={"jobs": jobs_now})), before


def what_is_left(job: JobProgress) -> Refusal:
    return Refusal(CameraCode.JOB_UNFINISHED, name=_how_far(job))


def capture_for(state: State, run: Run, picture: int = 0) -> Capture:
    """A round's stop may have several photographs, and only its last step bears the mark."""
    capture, mark = captures.here(state).model_copy(update={"plan_id": run.id}), run.mark_ended
    if run.job and run.job.progress.kind == "round":
        mark = next((each for each in run.job.completes[run.index :] if each is not None), None)
    if run.job is None or mark is None:
        return capture
    return capture.model_copy(update={"job": run.job.progress.title, "mark": mark + picture})


def end(state: State, run: Run, news: News, reasons: tuple[Reason, ...]) -> tuple[State, tuple[Reason, ...]]:
    """Log the end of a job's plan, and add to its reasons how far the job has got."""
    if (job := of(state, run)) is None:
        return state, reasons
    state = _log(state, run, job, "end", state_of_plan=news)
    if not job.is_finished:
        return state, (*reasons, what_is_left(job))
    if job.kind == "route" and not (isinstance(run.step, Shoot) and run.mark_ended is not None):
        return state, reasons  # "arrived" says it all
    done = [Refusal(CameraCode.JOB_DONE, name=_how_far(job))]
    if run.photos and job.kind in ("round", "route"):
        done.append(Refusal(CameraCode.JOB_PHOTOGRAPHS, run.photos))
    if unconfirmed := _unconfirmed(state, run):
        done.append(Refusal(CameraCode.JOB_UNCONFIRMED, unconfirmed))
    ends_with_the_job = news == "done" and (run.mark_ended is not None or run.step == Shoot(action="photo"))
    return state, tuple(done) if ends_with_the_job else (*reasons, *done)


def _how_far(job: JobProgress) -> str:
    return jobs.how_far(job.model_copy(update={"title": job.title[:_LONGEST_TITLE]}))


def _unconfirmed(state: State, run: Run) -> int:
    return run.unconfirmed + sum(exposure.fate is Fate.ACCEPTED for exposure in state.roll.of(run.id))


def _keep(state: State, job: JobProgress) -> State:
    return replace(state, ledger=state.ledger.model_copy(update={"jobs": with_job(state.ledger.jobs, job)}))


def _log(state: State, run: Run, job: JobProgress, event: str, state_of_plan: News = "accepted") -> State:
    about = job.model_dump(include={"title", "kind", "name", "plan", "done", "planned", "marks"})
    return emit(state, Log("job", {"event": event, "id": run.id, "state": state_of_plan, **about}))
