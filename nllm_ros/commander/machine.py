"""The commander: ``step(state, event) -> (state, effects)``, with no I/O and no clock of its own.

A sentence goes through ``hearing`` to a judgement, through ``deciding`` to a recorded decision, and, if it is held,
through ``approvals`` or ``read_back``. ``memory`` keeps what the next sentence may lean on. This file keeps up with the
bridge and with time. Whatever has lapsed is dropped before each event is looked at,
so nothing depends on a tick arriving first.
"""

from datetime import datetime, timezone

from typing_extensions import assert_never

from nllm_ros.commander import approvals, deciding, events, hearing, memory, surroundings
from nllm_ros.commander.events import Effect, Event, Say, Stop
from nllm_ros.commander.state import Stall, State, emit, forget, situation_of
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.conversation import is_a_break
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.site import Site
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Progress
from nllm_ros.japanese.facts.finder import FactFinder
from nllm_ros.japanese.job_lines import in_calls
from nllm_ros.japanese.language import Language
from nllm_ros.japanese.speak import status
from nllm_ros.japanese.speak.refusals import word
from nllm_ros.safety.approval import Coordinates

ANSWER_WITHIN_S = 3.0
REPEAT_STOP_S = 0.5
_DRAIN_S = 1.0
_BRIDGE_TAKES_THE_HELM = {
    code.value
    for code in (
        FlightCode.WILL_HOLD,
        FlightCode.WILL_LAND,
        FlightCode.WILL_RETURN,
        FlightCode.SENT_UNHEARD,
        FlightCode.RULE_FIRED,
    )
}


def initial(config: Config, *, has_model: bool = False, known: tuple[Coordinates, ...] = ()) -> State:
    """Loads the dictionary. With ``has_model``, every ``Infer`` must be answered by a ``Proposed``."""
    site, language = Site(config.site, config.site.home), Language(config)
    return State(
        config,
        in_calls(config, language),
        language,
        FactFinder(config),
        site,
        has_model,
        known,
        Monotonic(0),
        datetime.fromtimestamp(0, timezone.utc),
    )


def step(state: State, event: Event) -> tuple[State, tuple[Effect, ...]]:
    state = _lapse(replace(state, now=event.monotonic, wall=event.wall))
    match what := event.what:
        case events.Heard():
            state = hearing.hear(state, what)
        case events.Proposed():
            state = hearing.receive_proposal(state, what)
        case events.ApprovalSeen():
            state = approvals.receive_approval(state, what.payload)
        case events.Recorded():
            state = deciding.receive_receipt(state, what)
        case events.VehicleSeen():
            state = hearing.go_on_after_braking(approvals.lapse(_see_vehicle(state, what.vehicle)))
        case events.ProgressSeen():
            state = _see_progress(state, what.progress)
        case events.Woke():
            earlier = state.stall or Stall(state.epoch, 0, 0)
            state = replace(
                state, stall=Stall(earlier.epoch, max(earlier.lasted_s, what.after_s), state.now + _DRAIN_S)
            )
        case events.Tick():
            state = hearing.go_on_after_braking(_repeat_stop(state))
        case _:
            assert_never(what)
    return replace(state, outbox=()) if state.outbox else state, state.outbox


def _lapse(state: State) -> State:
    if state.stall and state.now > state.stall.drained_at:
        state = replace(state, stall=None)
    if (sent := state.sent) and state.now > max(sent.at + ANSWER_WITHIN_S, sent.expires_at):
        state = replace(state, sent=None)
        state = state if sent.acknowledged else emit(state, Say(word(Refusal(ChainCode.NO_BRIDGE))))
    remembered = memory.after_time(state.memory, state.now, state.vehicle.busy if state.vehicle else None)
    state = state if remembered is state.memory else replace(state, memory=remembered)
    return approvals.lapse(deciding.give_up_on_late_records(state))


def _see_vehicle(state: State, vehicle: Vehicle) -> State:
    was = state.vehicle
    state = forget(state) if is_a_break(was, vehicle, was_airborne=state.memory.airborne) else state
    remembered = memory.after_telemetry(state.memory, vehicle)
    state = surroundings.follow(replace(state, vehicle=vehicle, vehicle_at=state.now, memory=remembered), vehicle)
    if state.sent and (vehicle.busy == state.sent.plan.id or vehicle.epoch != state.sent.plan.epoch):
        state = replace(state, sent=None)
    if state.stopping and vehicle.latched and vehicle.epoch != state.stopping.epoch:
        state = replace(state, stopping=None)
    if was is None or was.epoch != vehicle.epoch:
        state = deciding.withdraw(state, *deciding.OVERTAKEN)
    return state


def _see_progress(state: State, progress: Progress) -> State:
    ended = progress.ended
    if progress.code == FlightCode.STOPPED.value and state.vehicle and state.vehicle.latched:
        state = replace(state, stopping=None)
    if progress.code in _BRIDGE_TAKES_THE_HELM:
        state = deciding.withdraw(state, *deciding.SUPERSEDED, asides_too=False)
        only_holds = progress.code == FlightCode.WILL_HOLD.value
        state = replace(state, memory=replace(state.memory, open=None, route=())) if only_holds else forget(state)
    if ended:
        state = replace(state, memory=memory.after_ending(state.memory, progress, state.now))
    if state.sent and state.sent.plan.id == progress.id:
        state = replace(state, sent=None if ended else replace(state.sent, acknowledged=True))
    asked = [question for question in state.questions if question.plan_id == progress.id]
    due = [q for q in asked if progress.state == "done" or (progress.state == "step" and progress.step > q.after_step)]
    state = replace(state, questions=tuple(q for q in state.questions if q not in (asked if ended else due)))
    return emit(state, *(Say(status.answer(question.sensor, situation_of(state))) for question in due))


def _repeat_stop(state: State) -> State:
    stopping = state.stopping
    if stopping is None or state.now - stopping.sent_at < REPEAT_STOP_S:
        return state
    overdue = state.now - stopping.since > ANSWER_WITHIN_S
    if overdue and not stopping.warned:
        state = emit(state, Say(word(Refusal(ChainCode.STOP_UNCONFIRMED))))
    return emit(replace(state, stopping=replace(stopping, sent_at=state.now, warned=overdue)), Stop())
