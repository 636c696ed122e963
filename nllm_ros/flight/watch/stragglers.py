"""A command of ours that reaches PX4 late is still ours. This tells one from a takeover, and undoes it.

``authority`` judges each report first. It is never overruled about the sticks or a failsafe, and about a ground station
only on this evidence:

    a reposition             its target is one that we sent
    a landing or a return    its ack, which PX4 addresses to the sender
    a take-off or an arming  its ack, or that we sent one lately
    a pause                  the same, and a target where the vehicle would stop

With none, we yield.
"""

from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.steps import LiftOff
from nllm_ros.flight.clock import LONG_AGO
from nllm_ros.flight.link import helm, px4
from nllm_ros.flight.link.issued import ECHOED_M
from nllm_ros.flight.link.px4 import Mode, Point
from nllm_ros.flight.link.reports import Heartbeat
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.run import braking, runner
from nllm_ros.flight.run.stages import RunStage
from nllm_ros.flight.state import State, incident, tell
from nllm_ros.flight.watch import authority
from nllm_ros.flight.watch.authority import Aim, Control
from nllm_ros.flight.watch.telemetry import STEADY_DPS
from nllm_ros.safety.motion import braking_distance_m

_MODE_COMMANDS = {Mode.TAKEOFF: px4.NAV_TAKEOFF, Mode.LAND: px4.LAND.id, Mode.RETURN: px4.RETURN.id}
_MODE_SETTLES_S = 2.0
_HOVER_M = 1.5


def see_heartbeat(state: State, verdict: Control, heartbeat: Heartbeat, *, was_armed: bool) -> State:
    if _blames_a_station(state, verdict) and (
        _is_late_mode(state, heartbeat.mode) if was_armed else _is_late_arming(state)
    ):
        return _undo_mode(state)
    if verdict.who == "us" and _was_turned_back(state, heartbeat.mode):
        verdict = replace(verdict, who="ground_station")
    return replace(state, control=verdict)


def see_target(state: State, verdict: Control, target: Point, before: Point | None) -> State:
    blamed = _blames_a_station(state, verdict)
    if (blamed or _has_left_the_goal(state, verdict, target, before)) and state.issued.has_target(target):
        return _undo_reposition(_own(state, target))
    if blamed and _acked_modes(state):
        return _undo_mode(_own(state, target))
    if blamed and _is_late_pause(state, target):
        at_rest = state.issued.goal is None and state.run is None
        return _own(state, target) if at_rest else _brake(_own(state, target))
    return state if verdict is state.control else replace(state, control=verdict)


def tick(state: State) -> State:
    """Undo the late commands that show only over time: a turn on the spot, and a mode or an arming that persists."""
    heard = state.telemetry
    if state.control.who != "us" or state.braking or heard.heartbeat is None:
        return state
    if helm.outcome(state, Channel.FLIGHT) in (AckStatus.PENDING, AckStatus.REJECTED):
        return state
    if not heard.airborne:
        return _undo_mode(state) if _would_lift_unasked(state, heard.heartbeat.mode) else state
    if _stays_in_old_mode(state, heard.heartbeat.mode):
        return _undo_mode(state)
    return _brake(state) if _turns_while_latched(state) else state


# The evidence


def _blames_a_station(state: State, verdict: Control) -> bool:
    return (state.control.who, verdict.who) == ("us", "ground_station")


def _acked_modes(state: State) -> set[Mode]:
    return {mode for mode, command_id in _MODE_COMMANDS.items() if state.issued.just_arrived(command_id, state.now)}


def _pause_was_acked(state: State) -> bool:
    """Every reposition shares the pause's number, so a spare ack goes to whichever of the two is the recent one."""
    issued, now = state.issued, state.now
    likelier = issued.lately_sent("pause", now) or not issued.lately_sent("reposition", now)
    return "pause" in issued.sent and likelier and issued.just_arrived(px4.DO_REPOSITION, now)


def _is_late_arming(state: State) -> bool:
    issued, now = state.issued, state.now
    return issued.just_arrived(px4.ARM.id, now) or (state.switch.latched and issued.lately_sent("arm", now))


def _is_late_mode(state: State, mode: Mode) -> bool:
    acked = _acked_modes(state)
    if mode is Mode.HOLD:
        return _pause_was_acked(state) or Mode.TAKEOFF in acked  # a take-off to a lower height ends at once, in Hold
    return mode in acked or (mode is Mode.TAKEOFF and state.issued.lately_sent("take_off", state.now))


def _is_late_pause(state: State, target: Point) -> bool:
    position = state.telemetry.position
    if position is None or position.point.distance_to(target) > 1.5 * braking_distance_m(position.speed_mps) + _HOVER_M:
        return False
    return _pause_was_acked(state) or (state.issued.goal is None and state.issued.lately_sent("pause", state.now))


def _has_left_the_goal(state: State, verdict: Control, target: Point, before: Point | None) -> bool:
    """PX4 has gone back to an earlier target of ours, one so recent that ``authority`` sees nothing wrong."""
    if before is None or before.distance_to(target) <= ECHOED_M:
        return False
    goal = state.issued.goal
    wanted = goal is not None and goal.point is not None and goal.point.distance_to(target) <= ECHOED_M
    is_ours = verdict.who == "us" and state.control.modes == {Mode.HOLD}
    return is_ours and not wanted and not _came_before_the_pause(state, target, before)


def _came_before_the_pause(state: State, target: Point, before: Point) -> bool:
    """PX4 has shown no stopping point yet, so this echo was on its way. If the pause never shows, ``braking`` repeats it."""
    if (under_way := state.braking) is None or not under_way.has_abandoned(target):
        return False
    unpaused = under_way.target_before is not None and Aim(under_way.target_before, ECHOED_M).covers(before)
    return unpaused or state.issued.has_target(before)


def _would_lift_unasked(state: State, mode: Mode) -> bool:
    if state.telemetry.armed:
        return state.run is None and state.ledger.flying_at is None and state.control.arming(state.now)
    wanted = state.run is not None and any(isinstance(step, LiftOff) for step in state.run.remaining)
    return not wanted and mode is Mode.TAKEOFF and _is_late_mode(state, mode)  # it waits for the next arming


def _stays_in_old_mode(state: State, mode: Mode) -> bool:
    control, now = state.control, state.now
    settled = state.telemetry.heartbeat_at == now.host_s and now.after(control.mode_asked, _MODE_SETTLES_S)
    return settled and control.started not in (None, Mode.TAKEOFF, mode) and mode in _MODE_COMMANDS


def _was_turned_back(state: State, mode: Mode) -> bool:
    """PX4 took our landing or return, and is back in the other with no ack of ours to account for it."""
    control = state.control
    if {control.started, mode} != {Mode.LAND, Mode.RETURN} or not _stays_in_old_mode(state, mode):
        return False
    acked = state.issued.stray_acks.get(_MODE_COMMANDS[mode], LONG_AGO).host_s >= control.mode_asked.host_s
    return state.telemetry.airborne and not acked and helm.outcome(state, Channel.FLIGHT) is AckStatus.ACCEPTED


def _turns_while_latched(state: State) -> bool:
    target = state.telemetry.fresh_target(state.now.host_s)
    turns = state.switch.latched and state.run is None and state.telemetry.turn_dps > STEADY_DPS
    return turns and target is not None and state.issued.has_target(target)


# The cure


def _own(state: State, target: Point) -> State:
    return replace(state, control=authority.aim(state.control, Aim(target), state.now))


def _undo_reposition(state: State) -> State:
    goal, run = state.issued.goal, state.run
    if goal is None or (state.switch.latched and run is None):
        return _brake(state)
    # A leg that is being followed sends its target again by itself.
    return state if run and run.stage is RunStage.FOLLOWING else helm.command(state, Channel.FLIGHT, goal)


def _undo_mode(state: State) -> State:
    """Count every mode that PX4 may now be in as ours, so that the right pause is chosen, and brake."""
    control, heard = state.control, state.telemetry
    modes = {*control.modes, *_acked_modes(state), *([heard.heartbeat.mode] if heard.heartbeat else [])}
    # An ack accounts for one change of mode. The next is someone else's.
    acks = {number: at for number, at in state.issued.stray_acks.items() if number not in _MODE_COMMANDS.values()}
    state = replace(state, issued=replace(state.issued, stray_acks=acks))
    control = replace(control, started=Mode.HOLD, modes=frozenset(modes), mode_asked=state.now)
    return _brake(replace(state, control=control if heard.airborne else replace(control, arming_asked=state.now)))


def _brake(state: State) -> State:
    said_already, state = state.braking is not None and state.braking.for_straggler, replace(state, braking=None)
    if state.run and state.run.stage is not RunStage.BRAKING:
        return runner.abort(incident(state, FlightCode.LATE_COMMAND), FlightCode.LATE_COMMAND, carry_on=False)
    state = braking.begin(state, for_straggler=True)
    reasons = (FlightCode.LATE_COMMAND, FlightCode.BRAKING_AGAIN if state.telemetry.airborne else FlightCode.DISARMING)
    return state if said_already else tell(incident(state, *reasons), None, "notice", *reasons)
