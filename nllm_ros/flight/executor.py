"""The executor: ``step(state, event) -> (state, effects)``, with no I/O and no clock of its own.

A tick runs in this order, each part seeing what the one before has done:

1. ``listening`` takes in telemetry. A takeover, a reboot or a lost link ends the plan here, before anything is sent.
2. ``bookkeeping`` moves the anchor and the odometer. A landing ends shooting at intervals.
3. ``guard`` ends a plan that has left the envelope, and fires standing rules.
4. ``stragglers`` undoes a command of ours that arrived late, and ``braking`` repeats a pause that shows no effect.
   A recording whose plan has gone is ended, and ``shutter`` gives up on what the camera owes.
5. ``runner`` takes the plan on, through ``manoeuvres`` and ``stages``. Then ``intervals`` orders a picture that is due.
6. ``helm`` repeats what has not been acknowledged, and ``asking`` keeps the telemetry coming.

After any event, a tighter limit or a new zone is held against what is left of the plan, and a lesson whose plan has
gone is taken off the disk. A stop waits for no tick.
"""

from datetime import datetime

from typing_extensions import assert_never

from nllm_ros.domain.codes.flight import WHO, FlightCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.copying import replace
from nllm_ros.domain.overlay import with_taught
from nllm_ros.domain.site import Site
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.units import Monotonic
from nllm_ros.flight import kill_switch
from nllm_ros.flight.clock import Instant
from nllm_ros.flight.events import (
    Closing,
    Effect,
    Event,
    KeepLatch,
    PlanArrived,
    PlanRecorded,
    ServiceCall,
    StopPressed,
    TaughtWritten,
    Tell,
    Tick,
)
from nllm_ros.flight.ledger import ClockReading, Ledger, turn_calendar, under_config
from nllm_ros.flight.lesson_book import LessonBook
from nllm_ros.flight.link import asking, helm
from nllm_ros.flight.link.issued import Issued
from nllm_ros.flight.link.px4 import Command
from nllm_ros.flight.run import admission, braking, intervals, learning, runner, shutter
from nllm_ros.flight.state import Reason, State, emit, log, progress_of
from nllm_ros.flight.watch import authority, bookkeeping, guard, listening, new_zones, stragglers
from nllm_ros.flight.watch.view import is_connected, reaches_vehicle


def initial(
    config: Config,
    ledger: Ledger,
    switch: kill_switch.Switch,
    now: Monotonic,
    wall: datetime,
    taught: Taught | None = None,
) -> State:
    ledger = under_config(turn_calendar(ledger, config, None, ClockReading(wall, now)), config)
    issued = Issued(targets=ledger.claim.targets if ledger.claim else ())
    book, config = LessonBook(config, taught), with_taught(config, taught, ledger.anchor)
    return State(config, Site(config.site, ledger.anchor), switch, ledger, Instant(now), wall, book, issued=issued)


def step(state: State, event: Event) -> tuple[State, tuple[Effect, ...]]:
    before = state
    wall = state.telemetry.utc(event.monotonic) or event.wall
    state = replace(state, now=replace(state.now, host_s=event.monotonic), wall=wall)
    match what := event.what:
        case StopPressed():
            state = _stop(state, what.source)
        case Tick():
            state = bookkeeping.update(listening.hear(state, what.reports), before)
            has_landed = before.ledger.flying_at is not None and state.ledger.flying_at is None
            state = _tick(intervals.end_aloud(state) if has_landed else state)
        case PlanArrived():
            state = admission.receive_plan(state, what.payload)
        case PlanRecorded():
            state = runner.receive_receipt(state, what.plan_id, durable=what.durable)
        case TaughtWritten():
            state = learning.receive_receipt(state, what)
        case ServiceCall():
            state = _answer(state, what)
        case Closing():
            state = runner.abort(state, FlightCode.BRIDGE_CLOSING) if state.run else state
            state = shutter.write_off(intervals.end_aloud(state))
        case _:
            assert_never(what)
    if state.ledger.tightened != before.ledger.tightened:
        state = guard.recheck_remaining(state)
    if state.config is not before.config:
        state = new_zones.bind(state, before)
    if state.book.drafts:
        state = learning.withdraw_orphans(state)
    if not isinstance(what, StopPressed):
        state = bookkeeping.keep(state)
    return replace(state, outbox=()), state.outbox


def pause_for_stop(state: State) -> Command | None:
    """The pause that a stop would send while a plan is flying. The bridge sends it before it calls ``step``."""
    if state.run is None or state.braking or not state.telemetry.airborne:
        return None
    return kill_switch.pause_for(state.control, airborne=True, motors_may_run=True)


def _tick(state: State) -> State:
    watchful = is_connected(state) and state.telemetry.airborne
    if state.wary_since and not watchful:
        state = replace(state, wary_since=None)
    if is_connected(state):
        state = admission.end_orphaned_recording(stragglers.tick(guard.tick(state)))
    state = shutter.tick(braking.tick(state))
    if state.wary_since is None:
        state = helm.retry(intervals.tick(runner.tick(state)))
    return asking.keep_in_touch(state)


def _stop(state: State, source: str) -> State:
    latched_and_idle = state.switch.latched and state.run is None
    state, ended = intervals.end(state)
    if latched_and_idle and not ended and kill_switch.is_echo(state.switch, state.now.host_s):
        answer = progress_of(None, "notice", FlightCode.STOPPED, *_what_the_stop_did(state))
        return emit(state, Tell(answer, aloud=False))
    state = braking.make_sure(state) if latched_and_idle else braking.begin(state)
    state = replace(state, switch=kill_switch.press(state.switch, state.now.host_s))
    state = log(emit(state, KeepLatch(True)), "stop", source=source)
    return runner.drop_with_rules(state, "cancelled", FlightCode.STOPPED, *_what_the_stop_did(state), *ended)


def _what_the_stop_did(state: State) -> tuple[Reason, ...]:
    control, heartbeat = state.control, state.telemetry.heartbeat
    if control.who != "us":
        return WHO[control.who], FlightCode.STOP_NOT_SENT
    if heartbeat is None or not reaches_vehicle(state):
        return (FlightCode.STOP_UNHEARD,)
    if state.telemetry.overturned:
        return (FlightCode.OVERTURNED,)
    if control.started is None and (heartbeat.armed or state.telemetry.airborne):
        return WHO[authority.other_flyer(heartbeat)], FlightCode.STOP_NOT_SENT
    if state.telemetry.airborne:
        return (FlightCode.STOP_BRAKING,)
    return (FlightCode.STOP_ON_GROUND, *[FlightCode.DISARMING] * braking.motors_may_run(state))


def _answer(state: State, call: ServiceCall) -> State:
    if call.void:
        return admission.answer(state, call.service, False, call.void)
    return _resume(state) if call.service == "resume" else admission.serve(state, call.service)


def _resume(state: State) -> State:
    """Resuming moves nothing, and leaves a way down to finish."""
    heartbeat = state.telemetry.heartbeat
    if state.control.who != "us" and heartbeat and state.control.surveyed:
        if heartbeat.armed and heartbeat.failsafe:
            return admission.answer(state, "resume", False, FlightCode.FAILSAFE_HAS_CONTROL, FlightCode.CANNOT_RESUME)
        target = state.telemetry.fresh_target(state.now.host_s)
        state = replace(state, control=authority.hand_back(heartbeat, target))
    state = replace(state, switch=kill_switch.release(state.switch))
    return admission.answer(log(emit(state, KeepLatch(False)), "resume"), "resume", True, FlightCode.RESUMED)
