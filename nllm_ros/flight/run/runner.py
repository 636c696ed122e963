"""Takes a plan from step to step, and ends it. ``admission.py`` has decided that it may fly."""

from typing import Literal

from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.job import JobOrder
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import (
    Brake,
    GoHome,
    Rule,
    Shoot,
    Steps,
    Tighten,
    TouchDown,
    Wait,
    is_aside,
    moves,
    only_forbids,
)
from nllm_ros.domain.vehicle import STILL_MPS, Pose, Vehicle
from nllm_ros.flight.events import ShowPath
from nllm_ros.flight.link import helm, sender
from nllm_ros.flight.link.px4 import RETRY_S, Mode
from nllm_ros.flight.link.sender import Channel
from nllm_ros.flight.run import braking, clean_points, learning, manoeuvres, progress, retracing, shutter
from nllm_ros.flight.run.following import Turnout
from nllm_ros.flight.run.stages import IllegalTransition, Run, RunStage, Trigger, move
from nllm_ros.flight.state import News, Reason, State, code_of, emit, incident, log, tell, words
from nllm_ros.flight.watch import authority
from nllm_ros.flight.watch.view import is_connected, pose_of, reaches_vehicle, start_of
from nllm_ros.japanese.speak import status
from nllm_ros.safety.motion import fly_all, pose_after

_RECORD_S = 5.0
_BLIND_BRAKE_S = 5.0
_PATH_POINTS_PER_STEP = 48
_ANY_VEHICLE = Vehicle()  # it bears on how long a leg takes, and not on its shape
_WAYS_DOWN = (Mode.LAND, Mode.RETURN)


def start(state: State, plan_id: str, steps: Steps, *, recorded: bool, job: JobOrder | None = None) -> State:
    """Until ``recorded``, a plan may brake and nothing more."""
    origin = start_of(state) or Pose(airborne=state.telemetry.airborne)
    run = Run(plan_id, steps, origin, state.now, recorded=recorded, job=job)
    if is_aside(steps):
        return replace(state, asides=(run, *state.asides) if only_forbids(steps) else (*state.asides, run))
    brake_first = _must_brake(state, steps)
    if state.run:
        state = _end(replace(helm.fall_silent(state), run=None), state.run, "cancelled", FlightCode.PLAN_REPLACED)
    if brake_first:
        if state.control.started is None and state.telemetry.airborne:
            state = replace(state, control=authority.ask_mode(state.control, Mode.HOLD, state.now))
        state = braking.begin(state)
    state = replace(state, run=replace(run, brake_first=brake_first))
    return tick(tell(state, run, "accepted")) if recorded else state


def receive_receipt(state: State, plan_id: str, *, durable: bool) -> State:
    for run in (state.run, *state.asides):
        if run and run.id == plan_id and not run.recorded:
            if not durable:
                return tell(_put(state, run, None), run, "refused", FlightCode.PLAN_NOT_RECORDED)
            state = progress.begin(_put(state, run, replace(run, recorded=True)), run)
            return tick(tell(state, run, "accepted"))
    return state


def tick(state: State) -> State:
    if state.run:
        state = _advance(state, state.run)
    for aside in state.asides:
        if isinstance(aside.step, Wait) and state.ledger.recording_for != aside.id:
            state = tell(_put(state, aside, None), aside, "cancelled", FlightCode.PLAN_REPLACED)  # by a later order
            continue
        state = _advance(state, aside)
        if any(other.id == aside.id and not isinstance(other.step, Wait) for other in state.asides):
            break  # the next waits its turn, though not for a recording's timer
    return state


def drop(state: State, outcome: Literal["failed", "cancelled"], *reasons: Reason) -> State:
    """End the plan and everything beside it, sending nothing. The reasons are said once, plan or no plan."""
    spared = tuple(aside for aside in state.asides if learning.cannot_be_undone(state, aside))
    runs = [run for run in (state.run, *state.asides) if run and run not in spared]
    first, others = next(iter(runs), None), runs[1:]
    silenced = (Channel.PAYLOAD,) if state.braking else (Channel.PAYLOAD, Channel.FLIGHT)  # a pause still needs its ack
    state = replace(state, sender=sender.cancel(state.sender, *silenced), run=None, asides=spared)
    state = _end(state, first, outcome, *reasons) if first else tell(state, None, "notice", *reasons)
    for run in others:
        state = _end(state, run, "cancelled", FlightCode.PLAN_DROPPED)
    return emit(state, ShowPath(())) if first else state


def drop_with_rules(state: State, outcome: Literal["failed", "cancelled"], *reasons: Reason) -> State:
    """An operator who counts on a standing rule must hear that it is gone."""
    gone = [Refusal(FlightCode.RULES_DROPPED, name=status.rules(state.rules))] if state.rules else []
    return drop(replace(state, rules=()), outcome, *reasons, *gone)


def abort(state: State, *reasons: Reason, carry_on: bool = True) -> State:
    """End the plan with a hold. PX4's own landing or return is bounded and safer than a hover, so it goes on."""
    if state.run is None:
        return drop(state, "failed", *reasons)
    if carry_on and _px4_is_coming_down(state):
        return drop(state, "failed", *reasons, FlightCode.PX4_CARRIES_ON)
    # Ending a landing or a return takes the pause that changes the mode. With no telemetry, that could override a pilot.
    brake = braking.put_off if state.control.started in _WAYS_DOWN and not is_connected(state) else braking.begin
    return drop(brake(state), "failed", *reasons, _what_follows(state))


def abort_would_pause(state: State) -> bool:
    """Whether ``abort`` would send anything to a vehicle that is in the air and connected."""
    return state.run is not None and not _px4_is_coming_down(state) and not braking.is_under_way(state)


def _end(state: State, run: Run, news: News, *reasons: Reason) -> State:
    state, reasons = progress.end(state, run, news, reasons)
    return tell(state, run, news, *reasons)


def _px4_is_coming_down(state: State) -> bool:
    return state.control.started in _WAYS_DOWN and state.control.modes == {state.control.started}


def _what_follows(state: State) -> FlightCode:
    if not state.telemetry.airborne or state.telemetry.overturned:
        return FlightCode.PLAN_DROPPED
    return FlightCode.PLAN_DROPPED_HOLDING if reaches_vehicle(state) else FlightCode.PLAN_DROPPED_UNHEARD


def _must_brake(state: State, steps: Steps) -> bool:
    telemetry, first = state.telemetry, steps[0]
    if isinstance(first, Brake):
        return True
    if not telemetry.airborne:
        return state.run is not None
    if isinstance(first, TouchDown) or (isinstance(first, GoHome) and state.control.started is Mode.RETURN):
        return False
    in_hold = state.control.started in (Mode.HOLD, Mode.TAKEOFF)
    adrift = state.resting_at is None and telemetry.speed_mps > STILL_MPS
    return state.run is not None or not in_hold or (adrift and not moves(steps))


def _put(state: State, was: Run, run: Run | None) -> State:
    if state.run and state.run.id == was.id:
        return replace(state, run=run)
    asides = (run if aside.id == was.id else aside for aside in state.asides)
    return replace(state, asides=tuple(aside for aside in asides if aside))


def _advance(state: State, run: Run) -> State:
    if not run.recorded:
        overdue = state.now.host_s - run.since.host_s > _RECORD_S
        return receive_receipt(state, run.id, durable=False) if overdue else state
    try:
        return _take_steps(state, run)
    except IllegalTransition as error:
        reason = Refusal(FlightCode.NO_PROGRESS)
        return _fail(log(state, "incident", code=code_of(reason), reply=words(reason), fault=str(error)), run, reason)


def _take_steps(state: State, run: Run) -> State:
    """As many as end at once, and then one look at the next."""
    comes_down = run.homing or isinstance(run.step, TouchDown | GoHome)
    if not comes_down and (fault := shutter.fault_of(state, run.id)):
        return _fail(state, run, fault)
    while True:
        turnout = _get_ready(state, run)
        if turnout.end is None and turnout.run.stage not in (RunStage.BRAKING, RunStage.CHECKING):
            turnout = manoeuvres.advance(turnout.state, turnout.run)
        state, run = _put(turnout.state, run, turnout.run), turnout.run
        if turnout.end is None:
            return state
        if isinstance(turnout.end, Refusal):
            return _fail(state, run, turnout.end)
        state = retracing.after_step(progress.advance(state, run), run)
        if run.index + 1 == len(run.steps):
            summary = _summary(state, run)
            facing = braking.facing(state) if summary is FlightCode.HOLDING else ()
            return _end(_put(state, run, None), run, "done", summary, *facing)
        run = _next_step(state, run)
        if not is_aside(run.steps) and (short := clean_points.check_battery(state, run)):
            if not isinstance(run.steps[-1], GoHome):
                return abort(incident(state, short), short, CameraCode.JOB_AWAITS_RETURN)
            state = tell(incident(state, short), run, "notice", short, CameraCode.JOB_RETURNS)
            run = replace(run, index=len(run.steps) - 1)


def _get_ready(state: State, run: Run) -> Turnout:
    if run.stage is RunStage.NEW:
        state = tell(state, run, "step")
        run = replace(move(run, _opening(run), state.now), brake_first=False)
        state = retracing.before_step(state, run)
        if run.index == 0 and not is_aside(run.steps):
            state = emit(state, ShowPath(_path(run)))
    if run.stage is RunStage.BRAKING:
        return _await_rest(state, run)
    if run.stage is RunStage.CHECKING:
        # A failsafe or a takeover shows only in the heartbeat, up to a second late.
        if state.telemetry.heartbeat_at > run.since.host_s:
            return Turnout(state, move(run, Trigger.MAY_BEGIN, state.now))
        state = helm.ask_for_heartbeat(state, 0 if run.since == state.now else RETRY_S)
    return Turnout(state, run)


def _opening(run: Run) -> Trigger:
    if run.brake_first:
        return Trigger.MUST_BRAKE
    commands = not isinstance(run.step, Wait | Brake | Tighten | Rule)
    return Trigger.MUST_CHECK if run.index > 0 and commands else Trigger.MAY_BEGIN


def _await_rest(state: State, run: Run) -> Turnout:
    if braking.is_at_rest(state) and braking.nose_has_settled(state):
        return Turnout(state, replace(move(run, Trigger.MAY_BEGIN, state.now), origin=pose_of(state) or run.origin))
    # Wind may never let it rest, and it must still come down.
    comes_down = isinstance(next((s for s in run.remaining if not isinstance(s, Shoot)), None), TouchDown | GoHome)
    if comes_down and state.telemetry.airborne and state.now.after(run.since, 2 * _BLIND_BRAKE_S):
        return Turnout(state, move(run, Trigger.MAY_BEGIN, state.now))
    blind = pose_of(state) is None and state.now.after(run.since, _BLIND_BRAKE_S)
    if state.braking is None or state.braking.warned or blind or state.telemetry.overturned:
        return Turnout(state, run, Refusal(FlightCode.BRAKE_UNCONFIRMED))
    return Turnout(state, run)


def _next_step(state: State, run: Run) -> Run:
    landed = isinstance(run.step, TouchDown | GoHome)
    origin = (pose_of(state) or run.origin) if landed else pose_after(run.step, run.origin)
    run = move(run, Trigger.STEP_DONE, state.now)
    run = replace(run, summary=None, picture=0, fetching=None)
    return replace(run, index=run.index + 1, origin=origin, homing=run.homing and not landed)


def _fail(state: State, run: Run, reason: Refusal) -> State:
    if not is_aside(run.steps) and reason.code is not FlightCode.BRAKE_UNCONFIRMED:
        return abort(state, reason)
    state = replace(state, sender=sender.cancel(state.sender, Channel.PAYLOAD))
    return _end(_put(state, run, None), run, "failed", reason)


def _summary(state: State, run: Run) -> Reason:
    if run.summary:
        return run.summary
    match run.step:
        case TouchDown() | GoHome():
            return FlightCode.LANDED if run.stage is RunStage.COMMANDED else FlightCode.ON_THE_GROUND
        case Tighten() | Rule() if is_aside(run.steps):
            return FlightCode.SETTING_KEPT
    if not state.telemetry.airborne:
        return FlightCode.ON_THE_GROUND
    if isinstance(run.step, Brake):
        return FlightCode.HOLDING
    end = pose_after(run.step, run.origin)
    return Refusal(FlightCode.ARRIVED, round(end.altitude_m, 1), name=status.arrival(run.origin, end, state.site))


def _path(run: Run) -> tuple[Pose, ...]:
    """For display. It ends where the way home begins, since that is chosen on arrival."""
    poses = [run.origin]
    for leg in fly_all(run.steps, run.origin, _ANY_VEHICLE):
        if leg.curve is not None:
            between = leg.curve[1 : -1 : max(1, len(leg.curve) // _PATH_POINTS_PER_STEP)].tolist()
            poses += [leg.end.model_copy(update={"north_m": north_m, "east_m": east_m}) for north_m, east_m in between]
        poses.append(leg.end)
    return tuple(poses)
