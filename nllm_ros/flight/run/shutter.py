"""Every photograph goes through here, whether a step, a leg or an interval wants it.

One is ordered at a time, under a sequence number of its own, and no sooner than the camera can take it. It counts once
the camera has answered. It is recorded when the camera reports it, or else as unconfirmed when the time for that is up.
Only its owner repeats an unanswered order, since only the owner knows whether the vehicle is still in the right place.
"""

from nllm_ros.domain.capture import Capture
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.refusal import Refusal
from nllm_ros.flight.clock import Instant
from nllm_ros.flight.link import helm, px4
from nllm_ros.flight.link.reports import Captured
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.run import captures, progress, roll
from nllm_ros.flight.run.roll import Exposure, Fate
from nllm_ros.flight.run.stages import Run
from nllm_ros.flight.state import State, tell
from nllm_ros.flight.watch.view import elapsed_s, reaches_vehicle
from nllm_ros.japanese.speak.refusals.flight import COMMANDS
from nllm_ros.safety.photography import min_interval_s

TRIES_UNSEEN = 4
"""For a camera that has sent no heartbeat."""
_EXPOSURE_S = 3.0  # a plan waits this long for a report
_KEPT_S = 60.0
_CLOCK_STEP_S = 0.05  # the vehicle's clock is read off its positions
_DELAYS_KEPT, _DELAYS_TRUSTED = 16, 3
_SOONEST_RETRY_S = 0.3
_RETRY_DELAYS = 3


def is_ready(state: State) -> bool:
    return _has_rested(state, _CLOCK_STEP_S) and state.roll.unanswered is None


def press_for(state: State, run: Run, picture: int = 0) -> State:
    """For the present step, or for one of its pictures."""
    mark = None if run.mark_ended is None else run.mark_ended + picture
    return press(state, run.id, progress.capture_for(state, run, picture), progress.of(state, run), mark)


def press(state: State, owner: str, capture: Capture, job: JobProgress | None = None, mark: int | None = None) -> State:
    book = state.ledger.model_copy(update={"photos": state.ledger.photos + 1})
    order = px4.photo(state.telemetry.camera or px4.FIRST_CAMERA, book.photos)
    if state.telemetry.camera is None:
        order = replace(order, tries=TRIES_UNSEEN)
    exposure = Exposure(order, owner, capture, state.now, roll.index_for_next(state.roll, state.now), job, mark)
    loaded = replace(state.roll, exposures=(*state.roll.exposures, exposure))
    return _send(replace(state, ledger=book, roll=loaded), exposure)


def repeat_if_due(state: State, *, in_haste: bool = False) -> State:
    """Some cameras take a repeated order for a new one. So even in haste it waits for the camera, and well past the usual answer."""
    exposure, delays_s = state.roll.unanswered, state.roll.delays_s
    if exposure is None or (order := exposure.order).attempt + 1 >= order.tries:
        return state
    if not _has_rested(state, _SOONEST_RETRY_S):  # no answer has shown when the last order arrived
        return state
    is_overdue = (
        in_haste
        and len(delays_s) >= _DELAYS_TRUSTED
        and state.sender[Channel.SHUTTER].last_result is None
        and state.now.after(exposure.since, max(_SOONEST_RETRY_S, _RETRY_DELAYS * max(delays_s)))
    )
    if not is_overdue and helm.outcome(state, Channel.SHUTTER) is not AckStatus.UNANSWERED:
        return state
    capture = captures.here(state).model_copy(update=exposure.capture.model_dump(include={"plan_id", "job", "mark"}))
    again = replace(exposure, order=replace(order, attempt=order.attempt + 1), capture=capture, since=state.now)
    return _send(_put(state, again), again)


def last_of(state: State, owner: str) -> Exposure | None:
    return next((e for e in reversed(state.roll.exposures) if e.owner == owner), None)


def fault_of(state: State, owner: str) -> Refusal | None:
    """A camera may report a failure after it has accepted later orders."""
    return next((e.fault for e in state.roll.exposures if e.fault and e.owner == owner), None)


def is_exposing(state: State, owner: str) -> bool:
    """Whether one of its photographs may yet be reported as failed."""
    last = last_of(state, owner)
    return last is not None and last.fate is Fate.ACCEPTED and not state.now.after(last.since, _EXPOSURE_S)


def hear_ack(state: State) -> State:
    exposure, outcome = state.roll.unanswered, helm.outcome(state, Channel.SHUTTER)
    if exposure and outcome is AckStatus.ACCEPTED:
        # An ack comes down the link in order with the positions, so one that is later than usual shows a late shutter.
        delay_s = _now(state).vehicle_s - exposure.since.vehicle_s
        if (excess_s := delay_s - min(state.roll.delays_s, default=delay_s)) > 0:
            exposure = replace(exposure, capture=captures.moved_on(state, exposure.capture, excess_s / delay_s))
        return _accept(state, exposure)[0]
    if exposure and outcome is AckStatus.REJECTED:
        return _fail(state, exposure, Refusal(FlightCode.CAMERA_REJECTED))
    return state


def hear_position(state: State) -> State:
    """Lost positions leave the vehicle's clock behind, so the first one after an answer dates that shot again."""
    loaded = state.roll
    if not loaded.awaits_clock:
        return state
    latest_s = state.telemetry.clock_s - _CLOCK_STEP_S - min(loaded.delays_s, default=0)
    shot = replace(loaded.shot, vehicle_s=max(loaded.shot.vehicle_s, latest_s))
    return replace(state, roll=replace(loaded, shot=shot, awaits_clock=False))


def hear_report(state: State, report: Captured) -> State:
    if roll.is_repeat(state.roll, report, state.now):
        return state
    matched, exposure = roll.match(state.roll, report, state.now)
    state = replace(state, roll=matched)
    if not report.taken:
        return _fail(state, exposure, Refusal(FlightCode.PHOTO_FAILED)) if exposure else state
    confirmation = {"confirmed": True, "camera_index": report.index, "file": report.file or None}
    if exposure is None:  # someone else has pressed the shutter
        state = replace(state, roll=replace(matched, shot=_now(state)))
        state, capture = captures.number(state, captures.here(state, ordered=False))
        return captures.record(state, capture.model_copy(update=confirmation))
    if exposure.fate is Fate.ORDERED:  # the ack was lost, and must not cause a second picture
        state, exposure = _accept(helm.settle(state, AckStatus.ACCEPTED, Channel.SHUTTER), exposure)
    if exposure.fate is Fate.ACCEPTED:
        state = captures.record(state, exposure.capture.model_copy(update=confirmation))
    return _put(state, replace(exposure, fate=Fate.CONFIRMED))


def tick(state: State) -> State:
    """Give up on answers and reports that are overdue. What an earlier bridge left unrecorded is recorded now."""
    if not (state.roll.exposures or state.ledger.unrecorded):
        return state
    if (exposure := state.roll.unanswered) and helm.outcome(state, Channel.SHUTTER) is not AckStatus.PENDING:
        has_tries_left = exposure.order.attempt + 1 < exposure.order.tries
        if not (has_tries_left and _is_owned(state, exposure)):
            unheard = Refusal(FlightCode.COMMAND_UNANSWERED, name=COMMANDS["camera"])
            state = _fail(state, exposure, Refusal(FlightCode.NO_CAMERA) if reaches_vehicle(state) else unheard)
    patience_s = roll.REPORT_S if state.roll.reports else _EXPOSURE_S
    state = write_off(state, patience_s)
    kept = tuple(e for e in state.roll.exposures if e.fate is Fate.ORDERED or not state.now.after(e.since, _KEPT_S))
    return state if len(kept) == len(state.roll.exposures) else replace(state, roll=replace(state.roll, exposures=kept))


def write_off(state: State, patience_s: float = 0) -> State:
    """Record as unconfirmed each photograph that has waited this long for its report."""
    awaited = set()
    for exposure in (e for e in state.roll.exposures if e.fate is Fate.ACCEPTED):
        if state.now.after(exposure.since, patience_s):
            state = _put(state, replace(exposure, fate=Fate.WRITTEN_OFF))
            if state.run and state.run.id == exposure.owner:
                state = replace(state, run=replace(state.run, unconfirmed=state.run.unconfirmed + 1))
        else:
            awaited.add(exposure.capture.number)
    for capture in state.ledger.unrecorded:
        if capture.number not in awaited:
            state = captures.record(state, capture)
    return state


def _has_rested(state: State, margin_s: float) -> bool:
    least_s = min_interval_s(state.config)
    return not least_s or elapsed_s(state, state.roll.shot) >= least_s + margin_s


def _is_owned(state: State, exposure: Exposure) -> bool:
    return any(owner and owner.id == exposure.owner for owner in (state.run, state.interval, *state.asides))


def _send(state: State, exposure: Exposure) -> State:
    state = replace(state, roll=replace(state.roll, shot=state.now))
    return helm.command(state, Channel.SHUTTER, replace(exposure.order, tries=1))


def _accept(state: State, exposure: Exposure) -> tuple[State, Exposure]:
    """An answer that took longer than the quickest shows that the shutter went that much later than we meant."""
    now, delays_s = _now(state), state.roll.delays_s
    shot = replace(now, vehicle_s=max(exposure.since.vehicle_s, now.vehicle_s - min(delays_s, default=0)))
    if exposure.order.attempt == 0:
        delays_s = (*delays_s[-_DELAYS_KEPT:], now.vehicle_s - exposure.since.vehicle_s)
    state = replace(state, roll=replace(state.roll, shot=shot, delays_s=delays_s, has_answered=True, awaits_clock=True))
    state, capture = captures.number(progress.count(state, exposure.job_before, exposure.ends_mark), exposure.capture)
    exposure = replace(exposure, fate=Fate.ACCEPTED, capture=capture, since=now)
    return _put(state, exposure), exposure


def _fail(state: State, exposure: Exposure, fault: Refusal) -> State:
    """One that had counted is taken back. Its owner says so, or else the plan that goes on with its job, or else we do."""
    if exposure.counts:
        state, job = progress.put_back(captures.discard(state, exposure.capture), exposure.job_before)
        if job and state.run and progress.of(state, state.run) == job:
            exposure = replace(exposure, owner=state.run.id)
        if not _is_owned(state, exposure):
            state = tell(state, None, "notice", fault, *([progress.what_is_left(job)] if job else []))
    return _put(state, replace(exposure, fate=Fate.FAILED, fault=fault, since=state.now))


def _put(state: State, exposure: Exposure) -> State:
    return replace(state, roll=state.roll.put(exposure))


def _now(state: State) -> Instant:
    """Part of the way through a tick's reports, ``state.now`` still has the vehicle's time of the tick before."""
    return replace(state.now, vehicle_s=state.telemetry.clock_s)
