"""How each kind of step is flown, one look at a time. It knows nothing of the plan round the step."""

from typing_extensions import assert_never

from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err
from nllm_ros.domain.steps import (
    Brake,
    Circle,
    FlyTo,
    GoHome,
    KeepNote,
    Learn,
    LiftOff,
    Rule,
    Shoot,
    Tighten,
    TouchDown,
    Turn,
    Wait,
)
from nllm_ros.domain.units import Amsl
from nllm_ros.flight import ledger
from nllm_ros.flight.link import asking, helm, preflight, px4, sender
from nllm_ros.flight.link.px4 import RETRY_S, Mode
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.run import captures, following, learning, payload, pictures
from nllm_ros.flight.run.following import Turnout, failure
from nllm_ros.flight.run.stages import Run, RunStage, Trigger, move
from nllm_ros.flight.state import State, tell
from nllm_ros.flight.watch import authority
from nllm_ros.flight.watch.telemetry import forget_return
from nllm_ros.flight.watch.view import elapsed_s, pose_of, situation_of
from nllm_ros.japanese.speak.refusals.flight import ARMING_CAUSES, COMMANDS
from nllm_ros.safety.homeward import way_home

_PREPARE_S = 10.0
_ASK_RETURN_S = 2.0
_LIFT_OFF_S = 15.0
_NATIVE_STALL_S = 20.0
_NATIVE_STRIDE_M = 1.5
_TOP_OF_CLIMB_M = 0.95


def advance(state: State, run: Run) -> Turnout:
    match step := run.step:
        case LiftOff():
            return _lift_off(state, run, step)
        case FlyTo() if step.pictures:
            return pictures.fly(state, run, step, step.pictures)
        case FlyTo() | Turn() | Circle():
            fly = following.follow if run.stage is RunStage.FOLLOWING else following.begin
            return fly(state, run, step)
        case Wait():
            if run.stage is RunStage.READY:
                return Turnout(state, move(run, Trigger.WAIT_BEGUN, state.now))
            return Turnout(state, run, "arrived" if elapsed_s(state, run.since) >= step.duration_s else None)
        case Brake():
            return Turnout(state, run, "arrived")  # the runner has braked, unless the step before ended at rest
        case TouchDown():
            return _come_down(state, run, px4.LAND)
        case GoHome():
            return _go_home(state, run)
        case Shoot():
            return payload.shoot(state, run, step)
        case KeepNote():
            state, kept = captures.keep_note(state, step.text)
            return following.conclude(state, run, kept)
        case Learn():
            return learning.advance(state, run, step)
        case Tighten():
            return Turnout(replace(state, ledger=ledger.tighten(state.ledger, step)), run, "arrived")
        case Rule():
            return Turnout(replace(state, rules=tuple(dict.fromkeys((*state.rules, step)))), run, "arrived")
        case _:
            assert_never(step)


def _lift_off(state: State, run: Run, step: LiftOff) -> Turnout:
    """Arm first. A take-off sent first would wait, and launch the vehicle whenever anyone next armed it."""
    match run.stage:
        case RunStage.READY:
            return _prepare(replace(state, braking=None), move(run, Trigger.TAKE_OFF_BEGUN, state.now))
        case RunStage.PREPARING:
            return _prepare(state, run)
        case RunStage.ARMING:
            return _arm(state, run, step)
        case RunStage.COMMANDED:
            return _climb(state, run, step)
        case _:
            return following.follow(state, run, step)


def _prepare(state: State, run: Run) -> Turnout:
    """Wait out the disarming that follows a landing, and leave a mode in which PX4 would not arm."""
    heartbeat = state.telemetry.heartbeat
    if heartbeat and not heartbeat.armed and heartbeat.mode is Mode.HOLD:
        state = replace(state, telemetry=replace(state.telemetry, checks=()))
        return Turnout(helm.command(state, Channel.FLIGHT, px4.ARM), move(run, Trigger.ARM_SENT, state.now))
    if state.now.surely_after(run.since, _PREPARE_S):
        return Turnout(state, run, Refusal(FlightCode.COMMAND_UNANSWERED, name=COMMANDS["take_off"]))
    last = state.sender.get(Channel.FLIGHT)
    if not state.telemetry.armed and (last is None or state.now.after(last.sent, 3 * RETRY_S)):
        state = helm.command(state, Channel.FLIGHT, px4.PAUSE_INTO_HOLD)
    return Turnout(state, run)


def _arm(state: State, run: Run, step: LiftOff) -> Turnout:
    position, outcome = state.telemetry.position, helm.outcome(state, Channel.FLIGHT)
    if position and (state.telemetry.armed or outcome is AckStatus.ACCEPTED):
        top = replace(position.point, amsl_m=Amsl(position.point.amsl_m + step.altitude_m))
        control = replace(state.control, aims=(authority.Aim(top, authority.TAKE_OFF_SLACK_M),), stopping=False)
        state = helm.command(replace(state, control=control), Channel.FLIGHT, px4.take_off(top.amsl_m))
        return Turnout(state, move(run, Trigger.COMMAND_SENT, state.now))
    if outcome is AckStatus.REJECTED:
        causes = "、".join(ARMING_CAUSES[cause] for cause in preflight.causes(state.telemetry.checks))
        code = FlightCode.ARMING_DENIED_UNHEALTHY if causes else FlightCode.ARMING_DENIED
        return Turnout(state, run, Refusal(code, name=causes))
    if sender.is_put_off(state.sender, Channel.FLIGHT) and not preflight.is_whole(state.telemetry.checks):
        state = helm.ask(state, px4.ASK_CHECKS)
    return Turnout(state, run, failure(state))


def _climb(state: State, run: Run, step: LiftOff) -> Turnout:
    pose = pose_of(state)
    handed_over = state.control.started is Mode.HOLD
    if pose and pose.airborne and (handed_over or pose.altitude_m >= step.altitude_m - _TOP_OF_CLIMB_M):
        # PX4 ends its take-off up to 0.8 m short, and its home shifts at lift-off.
        begun = following.begin(state, run, step)
        return begun if begun.end else following.follow(begun.state, begun.run, step)
    return _watch_px4(state, run, Mode.TAKEOFF, _LIFT_OFF_S)


def _come_down(state: State, run: Run, order: px4.Command) -> Turnout:
    footing = state.telemetry.fresh_footing(state.now.host_s)
    if footing and footing.on_ground:
        return Turnout(helm.settle(state, AckStatus.ACCEPTED), run, "arrived")
    if run.stage is RunStage.READY:
        state = helm.command(replace(state, braking=None, resting_at=None), Channel.FLIGHT, order)
        return Turnout(state, move(run, Trigger.COMMAND_SENT, state.now))
    return _watch_px4(state, run, order.mode, _NATIVE_STALL_S)


def _go_home(state: State, run: Run) -> Turnout:
    """PX4 is asked afresh where and how it would return. Unanswered, we fly home ourselves."""
    if run.stage is RunStage.COMMANDED or not state.telemetry.airborne or state.control.started is Mode.RETURN:
        return _come_down(state, run, px4.RETURN)
    if run.stage is RunStage.READY:
        state = asking.ask_what_is_unread(replace(state, telemetry=forget_return(state.telemetry)))
        return Turnout(state, move(run, Trigger.RETURN_ASKED, state.now))
    if not (state.telemetry.knows_its_return or state.now.after(run.since, _ASK_RETURN_S)):
        return Turnout(state, run)
    run, situation = move(run, Trigger.MAY_BEGIN, state.now), situation_of(state)
    way = way_home(situation)
    if isinstance(way, Err):
        return Turnout(state, run, way.error)
    if way.value.native:
        if (top_m := way.value.climbs_to_m(situation.start)) is not None:
            state = tell(state, run, "notice", Refusal(FlightCode.RETURN_CLIMBS, round(top_m)))
        return _come_down(state, run, px4.RETURN)
    run = replace(run.with_step_as(way.value.steps), origin=situation.start, homing=True)
    return advance(tell(state, run, "notice", FlightCode.RETURNING_BY_OWN_WAY), run)


def _watch_px4(state: State, run: Run, mode: Mode | None, stall_s: float) -> Turnout:
    """PX4 is flying one of its own modes, and we only see that it gets on with it."""
    telemetry, now = state.telemetry, state.now
    heartbeat, position = telemetry.heartbeat, telemetry.position
    in_mode = heartbeat is not None and heartbeat.mode is mode and telemetry.heartbeat_at > run.since.host_s
    lifted = mode is Mode.TAKEOFF and telemetry.airborne  # a lossy link may hide every ack and heartbeat of a climb
    if (in_mode or lifted) and helm.outcome(state, Channel.FLIGHT) is not AckStatus.ACCEPTED:
        state = helm.settle(state, AckStatus.ACCEPTED)
    if position and (run.mark is None or position.point.distance_to(run.mark) >= _NATIVE_STRIDE_M):
        run = replace(run, mark=position.point, progressed=now)
    if now.surely_after(run.progressed, stall_s):
        return Turnout(state, run, Refusal(FlightCode.NO_PROGRESS))
    return Turnout(state, run, failure(state))
