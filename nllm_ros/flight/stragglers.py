"""A command of ours that reaches PX4 late is still ours. This tells one from a takeover, and undoes it.

A late reposition is known by its target. A late change of mode looks just like a ground station's, so it is known only
by its ack; if that is lost too, we yield. The sticks and a failsafe are never explained away.
"""

from dataclasses import replace

from nllm_ros.domain.flight_codes import FlightCode
from nllm_ros.domain.steps import LiftOff
from nllm_ros.flight import authority, braking, helm, px4, runner
from nllm_ros.flight.authority import Aim
from nllm_ros.flight.issued import ECHOED_M
from nllm_ros.flight.px4 import Mode, Point
from nllm_ros.flight.reports import Heartbeat
from nllm_ros.flight.sender import Channel, Outcome
from nllm_ros.flight.state import Stage, State, incident, tell
from nllm_ros.flight.telemetry import STEADY_DPS
from nllm_ros.safety.motion import braking_distance_m

_MODE_COMMANDS = {Mode.TAKEOFF: px4.NAV_TAKEOFF, Mode.LAND: px4.LAND.id, Mode.RETURN: px4.RETURN.id}
_MODE_SETTLES_S = 2.0
_HOVER_M = 1.5


def explains_heartbeat(state: State, heartbeat: Heartbeat, *, was_armed: bool) -> bool:
    """Whether an arming or a mode that we did not expect is a late command's doing."""
    issued, now = state.issued, state.now
    if not was_armed:
        return issued.just_arrived(px4.ARM.id, now) or (state.switch.latched and issued.lately_sent("arm", now))
    if heartbeat.mode is Mode.HOLD:
        return _pause_arrived(state)
    return heartbeat.mode in _late_modes(state)


def explains_target(state: State, target: Point) -> bool:
    return state.issued.has_target(target) or bool(_late_modes(state, by_ack=True)) or _is_late_pause(state, target)


def undo_mode(state: State) -> State:
    """Own whatever PX4 may now be doing, so that the right pause is chosen, and brake."""
    control, heard = state.control, state.telemetry
    modes = {*control.modes, *_late_modes(state, by_ack=True), *([heard.heartbeat.mode] if heard.heartbeat else [])}
    control = replace(control, started=Mode.HOLD, modes=frozenset(modes), mode_asked=state.now)
    state = replace(state, control=replace(control, arming_asked=state.now) if not heard.airborne else control)
    return _brake(state)


def undo_target(state: State, target: Point) -> State:
    state = replace(state, control=authority.aim(state.control, Aim(target), state.now))
    goal, run = state.issued.goal, state.run
    if not state.issued.has_target(target):
        if _late_modes(state, by_ack=True):
            return undo_mode(state)
        return state if goal is None and run is None else _brake(state)  # a pause, which changes nothing at rest
    if goal is None or state.switch.latched:
        return _brake(state)
    # A leg that is being followed sends its target again by itself.
    return state if run and run.stage is Stage.FOLLOWING else helm.command(state, Channel.FLIGHT, goal)


def is_old_target(state: State, target: Point, before: Point | None) -> bool:
    """PX4 has just gone back to a target that ``authority`` still takes for ours."""
    goal = state.issued.goal
    changed = before is not None and before.distance_to(target) > ECHOED_M
    wanted = goal is not None and goal.point is not None and goal.point.distance_to(target) <= ECHOED_M
    return changed and not wanted and state.control.modes == {Mode.HOLD} and state.issued.has_target(target)


def tick(state: State) -> State:
    """What shows in no single report: a turn on the spot, or a mode or an arming that was in doubt and has stayed."""
    heard, control, now = state.telemetry, state.control, state.now
    if control.who != "us" or state.braking or heard.heartbeat is None:
        return state
    if helm.outcome(state, Channel.FLIGHT) in (Outcome.PENDING, Outcome.REJECTED):
        return state
    mode = heard.heartbeat.mode
    if not heard.airborne:
        wanted = state.run is not None and any(isinstance(step, LiftOff) for step in state.run.remaining)
        armed_again = heard.armed and state.ledger.flying_at is None and control.arming(now) and state.run is None
        waits_to_lift = not heard.armed and mode is Mode.TAKEOFF and mode in _late_modes(state)
        return undo_mode(state) if not wanted and (armed_again or waits_to_lift) else state
    settled = heard.heartbeat_at == now.host_s and now.after(control.mode_asked, _MODE_SETTLES_S)
    if settled and control.started in (Mode.HOLD, Mode.LAND, Mode.RETURN) and mode is not control.started:
        return undo_mode(state) if mode in _MODE_COMMANDS else state
    target = heard.fresh_target(now.host_s)
    turns = state.switch.latched and state.run is None and heard.turn_dps > STEADY_DPS
    return _brake(state) if turns and target and state.issued.has_target(target) else state


def _late_modes(state: State, *, by_ack: bool = False) -> set[Mode]:
    """Nobody else takes off within moments of our doing so, so that one needs no ack."""
    issued, now = state.issued, state.now
    modes = {mode for mode, command_id in _MODE_COMMANDS.items() if issued.just_arrived(command_id, now)}
    return modes | {Mode.TAKEOFF} if not by_ack and issued.lately_sent("take_off", now) else modes


def _pause_arrived(state: State) -> bool:
    return "pause" in state.issued.sent and state.issued.just_arrived(px4.DO_REPOSITION, state.now)


def _is_late_pause(state: State, target: Point) -> bool:
    position = state.telemetry.position
    if position is None or position.point.distance_to(target) > 1.5 * braking_distance_m(position.speed_mps) + _HOVER_M:
        return False
    return _pause_arrived(state) or (state.issued.goal is None and state.issued.lately_sent("pause", state.now))


def _brake(state: State) -> State:
    said_already, state = state.braking is not None and state.braking.for_straggler, replace(state, braking=None)
    if state.run and state.run.stage is not Stage.BRAKING:
        return runner.abort(incident(state, FlightCode.LATE_COMMAND), FlightCode.LATE_COMMAND, carry_on=False)
    state = braking.begin(state, for_straggler=True)
    reasons = (FlightCode.LATE_COMMAND, FlightCode.BRAKING_AGAIN if state.telemetry.airborne else FlightCode.DISARMING)
    return state if said_already else tell(incident(state, *reasons), None, "notice", *reasons)
