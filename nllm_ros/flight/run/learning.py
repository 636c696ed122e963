"""The ``Learn`` step. A zone binds at once, and a place or a job once it is on the disk. Only then is either called kept.

A place or a job whose step has failed or been dropped is taken off the disk again, so that it never appears later.
"""

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.codes.teaching import TeachingCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.names import name_key
from nllm_ros.domain.overlay import names_in, numbered, with_taught
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Learn
from nllm_ros.domain.taught import MOST_JOB_CHARACTERS, Lesson, Taught, TaughtJob, TaughtZone
from nllm_ros.flight.events import KeepTaught, TaughtWritten
from nllm_ros.flight.lesson_book import Draft
from nllm_ros.flight.run import retracing
from nllm_ros.flight.run.following import Turnout, conclude
from nllm_ros.flight.run.stages import Run, RunStage, Trigger, move
from nllm_ros.flight.state import State, emit, log, tell
from nllm_ros.flight.watch.view import pose_of, start_of
from nllm_ros.japanese.reserved_words import is_reserved
from nllm_ros.jobs.lessons import lesson_of
from nllm_ros.safety import teaching

_WRITE_S = 5.0


def advance(state: State, run: Run, step: Learn) -> Turnout:
    return _begin(state, run, step) if run.stage is RunStage.READY else _await_the_disk(state, run)


def receive_receipt(state: State, receipt: TaughtWritten) -> State:
    book = state.book
    return replace(
        state, book=replace(book, written=receipt.write) if receipt.durable else replace(book, failed=receipt.write)
    )


def cannot_be_undone(state: State, run: Run) -> bool:
    """Whether all that is left of a plan is to say how its zone, which binds already, fared on the disk."""
    zones = (draft.plan_id for draft in state.book.drafts if isinstance(draft.lesson, TaughtZone))
    return len(run.remaining) == 1 and run.id in zones


def withdraw_orphans(state: State) -> State:
    """Those drafts whose plan has gone. A zone stays, and whoever heard that the plan was cancelled is told so."""
    waiting = {run.id for run in (state.run, *state.asides) if run}
    if not (orphans := [draft for draft in state.book.drafts if draft.plan_id not in waiting]):
        return state
    for draft in orphans:
        if isinstance(draft.lesson, TaughtZone):
            state = tell(state, None, "notice", _news_of_zone(state, draft))
    drafts = tuple(draft for draft in state.book.drafts if draft.plan_id in waiting)
    return _write(replace(state, book=replace(state.book, drafts=drafts)))


def lay_over(state: State) -> State:
    """Bring the configuration and the site up to date with what is in force, and with the anchor."""
    config = with_taught(state.book.config, state.book.taught, state.ledger.anchor)
    return replace(state, config=config, site=state.site.redrawn(config.site))


def _begin(state: State, run: Run, step: Learn) -> Turnout:
    book, frame = state.book, retracing.frame_of(state)
    pose = start_of(state) if state.control.who == "us" else pose_of(state)
    if pose is None or frame is None:
        return Turnout(state, run, Refusal(FlightCode.POSITION_LOST))
    taken = names_in(state.config.site) | {name_key(lesson.name) for lesson in book.lessons}
    if step.what == "zone" and name_key(step.name) in taken:  # two were asked for at once, and neither may be lost
        step = step.model_copy(update={"name": numbered(teaching.UNNAMED_ZONE, taken)})
    if refusal := _check(state, step, taken):
        return Turnout(state, run, refusal)
    lesson = lesson_of(step, pose, frame, book.trail, state.telemetry.fresh_gimbal_deg(state.now.host_s))
    jobs = (each for each in (*book.lessons, lesson) if isinstance(each, TaughtJob))
    if isinstance(lesson, TaughtJob) and sum(len(job.model_dump_json()) for job in jobs) > MOST_JOB_CHARACTERS:
        return Turnout(state, run, Refusal(TeachingCode.NO_ROOM_FOR_ROUND))
    draft = Draft(run.id, lesson, book.asked + 1, _kept(state, step))
    state = replace(state, book=replace(book, drafts=(*book.drafts, draft)))
    state = _put_in_force(state, run, lesson) if isinstance(lesson, TaughtZone) else state
    return Turnout(_write(state), move(run, Trigger.WAIT_BEGUN, state.now))


def _await_the_disk(state: State, run: Run) -> Turnout:
    book = state.book
    draft = next(draft for draft in book.drafts if draft.plan_id == run.id)
    lesson, is_written = draft.lesson, book.written >= draft.write
    if not is_written and book.failed < draft.write and state.now.host_s - run.since.host_s <= _WRITE_S:
        return Turnout(state, run)
    state = replace(state, book=replace(book, drafts=tuple(other for other in book.drafts if other is not draft)))
    if isinstance(lesson, TaughtZone):
        # The way out that the plan goes on to fly must not depend on the disk.
        return conclude(state, run, _news_of_zone(state, draft))
    if not is_written:
        return Turnout(_write(state), run, Refusal(TeachingCode.LESSON_NOT_KEPT, name=lesson.name))
    if isinstance(lesson, TaughtJob):
        state = replace(state, book=replace(state.book, trail=state.book.trail.afresh()))
    return conclude(_put_in_force(state, run, lesson), run, draft.said)


def _news_of_zone(state: State, draft: Draft) -> Refusal:
    is_written = state.book.written >= draft.write
    return draft.said if is_written else Refusal(TeachingCode.ZONE_NOT_KEPT, name=draft.lesson.name)


def _check(state: State, step: Learn, taken: set[str]) -> Refusal | None:
    action, book = teaching.ACTIONS[step.what], state.book
    if action not in state.config.whitelist[state.config.domain]:
        return Refusal(ChainCode.NOT_IN_DOMAIN, name=action)
    if is_reserved(step.name):
        return Refusal(TeachingCode.NAME_IS_A_WORD, name=step.name)
    return teaching.check_step(step, taken, teaching.kinds_of(book.lessons), book.trail.summary)


def _kept(state: State, step: Learn) -> Refusal:
    flown = state.book.trail.summary
    if step.what == "round" and flown:
        code = TeachingCode.JOB_KEPT if flown.job else TeachingCode.ROUND_KEPT
        return Refusal(code, flown.stops, flown.pictures, step.name)
    code = TeachingCode.ZONE_KEPT if step.what == "zone" else TeachingCode.PLACE_KEPT
    return Refusal(code, step.radius_m, name=step.name)


def _put_in_force(state: State, run: Run, lesson: Lesson) -> State:
    state = replace(state, book=replace(state.book, taught=Taught.of(*state.book.in_force, lesson)))
    return lay_over(log(state, "taught", id=run.id, **Taught.of(lesson).model_dump(mode="json")))


def _write(state: State) -> State:
    book = replace(state.book, asked=state.book.asked + 1)
    return emit(replace(state, book=book), KeepTaught(Taught.of(*book.lessons), book.asked))
