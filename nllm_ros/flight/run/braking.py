"""Bringing the vehicle to rest, for the stop or a hold: one pause, and another only while telemetry shows no braking.

Acks are no evidence here. Every reposition has the same command number, so an ack may belong to another.
"""

from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Brake, Shoot, Wait
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.vehicle import STILL_MPS
from nllm_ros.flight.kill_switch import pause_for
from nllm_ros.flight.link import helm, px4
from nllm_ros.flight.link.px4 import RETRY_S, Mode
from nllm_ros.flight.link.reports import PositionFix
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.state import Braking, State, incident, tell
from nllm_ros.flight.watch.authority import Aim, ask_mode, is_stopping_point
from nllm_ros.flight.watch.telemetry import STEADY_DPS
from nllm_ros.japanese.speak import status
from nllm_ros.japanese.speak.refusals.flight import COMMANDS

_WATCH_S = 2.0  # a reposition that was sent before the pause may still arrive after it
_DOUBT_S = 3.0
_WARN_S = 15.0
_STEADY_S, _SWINGS_FOR_S = 1.5, 10.0
_BLIND_TRIES = 2
_MODE_SHOWS_S = 0.4
_RECENT_S = 1.5
_AT_TARGET_M = 1.0
_SLOWING_MPS = 0.3
_CREEP_MPS = 0.3
_MOVED_M = 0.005
_SWUNG_DEG = 10.0


def begin(state: State, *, for_straggler: bool = False) -> State:
    if is_under_way(state):
        return state  # each pause moves the stopping point, and ``tick`` repeats one that shows no effect
    state = helm.fall_silent(state)
    if state.control.who != "us" or not state.control.surveyed:
        return state
    return _send(replace(state, braking=replace(_snapshot(state), for_straggler=for_straggler), resting_at=None))


def is_under_way(state: State) -> bool:
    """We are braking already, and can see how it goes."""
    return state.braking is not None and _in_sight(state)


def put_off(state: State) -> State:
    """Send nothing now. ``tick`` pauses once a heartbeat shows that nobody has taken over."""
    state = helm.fall_silent(state)
    control = ask_mode(state.control, Mode.HOLD, state.now)
    return replace(state, control=control, braking=_snapshot(state), resting_at=None)


def make_sure(state: State) -> State:
    """For a second stop while latched: send nothing now, but pause if it turns out to be moving."""
    if state.braking or state.control.modes != {Mode.HOLD} or not _in_sight(state):
        return begin(state)
    return replace(state, braking=replace(_snapshot(state), abandoned=()))


def is_at_rest(state: State) -> bool:
    telemetry, now = state.telemetry, state.now.host_s
    if not telemetry.airborne:
        return (
            telemetry.fresh_footing(now) is not None and not telemetry.armed and Mode.TAKEOFF not in state.control.modes
        )
    position = telemetry.fresh_position(now)
    if position is None or telemetry.speed_mps > STILL_MPS or telemetry.turn_dps > STEADY_DPS:
        return False
    return state.control.modes == {Mode.HOLD} and (
        state.braking is None or _shows_braking(state, state.braking, position)
    )


def nose_has_settled(state: State) -> bool:
    """The nose stands still for a moment at the peak of its swing, and then comes part of the way back."""
    braking, heard = state.braking, state.telemetry
    if braking is None or not heard.airborne:
        return True
    if _follows_an_unseen_leg(braking) and not state.now.after(braking.began, _WATCH_S):
        return False
    return heard.steady_s >= _STEADY_S or state.now.after(braking.began, _SWINGS_FOR_S)


def facing(state: State) -> tuple[Refusal, ...]:
    position = state.telemetry.fresh_position(state.now.host_s)
    return (Refusal(FlightCode.FACING, name=status.heading(position.heading_deg)),) if position else ()


def tick(state: State) -> State:
    state = _mention_swing(state)
    braking, now, telemetry = state.braking, state.now, state.telemetry
    if braking is None or not now.after(braking.checked, RETRY_S):
        return state
    if telemetry.overturned or (state.control.started is None and telemetry.armed):
        return replace(state, braking=None)
    if _pause_was_refused(state) and telemetry.airborne:
        refused = Refusal(FlightCode.COMMAND_REJECTED, name=COMMANDS["pause"])
        return _warn(replace(state, braking=None), refused, FlightCode.BRAKE_UNCONFIRMED)
    if is_at_rest(state) and nose_has_settled(state) and now.after(braking.began, _WATCH_S):
        state = replace(state, braking=None)
        at_last = braking.doubted and telemetry.airborne and state.run is None
        return tell(state, None, "notice", FlightCode.HOLDING) if at_last else state
    position = telemetry.fresh_position(now.host_s)
    if position is None or telemetry.position_at <= braking.checked.host_s:
        return _try_blind(state, braking)
    if braking.blind_tries:
        braking = replace(braking, began=now, blind_tries=0)  # the time out of sight was no chance to brake
    checked = replace(braking, checked=now, before=position, turn_dps=telemetry.turn_dps)
    if now.surely_after(braking.began, _WARN_S) and not braking.warned:
        return _warn(replace(state, braking=replace(checked, warned=True)), FlightCode.BRAKE_UNCONFIRMED)
    if braking.warned and not _still_on_its_way(state, braking):
        return replace(state, braking=None)  # PX4 has the pause: this is wind, and another would yield more ground
    state = replace(state, braking=checked)
    if is_at_rest(state) or (telemetry.airborne and _shows_braking(state, braking, position)):
        return state
    if now.surely_after(braking.began, _DOUBT_S) and not braking.doubted and _still_on_its_way(state, braking):
        checked = replace(checked, doubted=True)
        state = _warn(replace(state, braking=checked), FlightCode.NOT_BRAKING_YET)
    if _pause(state) == px4.PAUSE_INTO_HOLD and telemetry.age_s(telemetry.heartbeat_at, now.host_s) > _RECENT_S:
        return helm.ask_for_heartbeat(state)  # someone may have taken over unseen
    return _send(replace(state, braking=replace(checked, target_before=telemetry.fresh_target(now.host_s))))


def _follows_an_unseen_leg(braking: Braking) -> bool:
    """PX4 had not echoed our last target yet, so a vehicle that looks at rest may be about to set off and brake."""
    before = braking.target_before
    return before is not None and any(not Aim(point).covers(before) for point in braking.abandoned[-1:])


def _pause_was_refused(state: State) -> bool:
    """A disarming that meets the lift-off is refused too, which says nothing of the pause before it."""
    is_refused = helm.outcome(state, Channel.FLIGHT) is AckStatus.REJECTED
    return is_refused and state.sender[Channel.FLIGHT].command != px4.DISARM


def _mention_swing(state: State) -> State:
    """A pause can carry no heading, so PX4 turns the nose towards the stopping point, and "forward" turns with it."""
    braking, position = state.braking, state.telemetry.position
    if braking is None or braking.heading_deg is None or position is None:
        return state
    if not (is_at_rest(state) and nose_has_settled(state)):
        return state
    state = replace(state, braking=replace(braking, heading_deg=None))
    steps = state.run.remaining if state.run else ()
    # A plan that flies on sets its own heading, and a plain hold states it as it ends.
    unsaid = steps != (Brake(),) and all(isinstance(step, Brake | Wait | Shoot) for step in steps)
    if unsaid and abs(shortest_turn(braking.heading_deg, position.heading_deg)) > _SWUNG_DEG:
        return tell(state, state.run, "notice", FlightCode.NOSE_SWUNG, *facing(state))
    return state


def _try_blind(state: State, braking: Braking) -> State:
    """We cannot see who is flying either, so only the pause that leaves the mode alone is repeated."""
    state = replace(state, braking=replace(braking, checked=state.now, blind_tries=braking.blind_tries + 1))
    return _send(state) if braking.blind_tries < _BLIND_TRIES and _pause(state) == px4.PAUSE_IN_HOLD else state


def _in_sight(state: State) -> bool:
    return state.telemetry.fresh_position(state.now.host_s) is not None


def _still_on_its_way(state: State, braking: Braking) -> bool:
    target = state.telemetry.fresh_target(state.now.host_s)
    flies_on = target is not None and braking.has_abandoned(target)
    return state.telemetry.airborne and (flies_on or _still_in_old_mode(state))


def _snapshot(state: State) -> Braking:
    telemetry, now = state.telemetry, state.now
    abandoned = tuple(aim.point for aim in state.control.aims)
    position, target = telemetry.position, telemetry.fresh_target(now.host_s)
    heading_deg = position.heading_deg if position and telemetry.airborne else None
    return Braking(now, now, position, target, abandoned, telemetry.turn_dps, heading_deg)


def motors_may_run(state: State) -> bool:
    return state.telemetry.armed or state.control.arming(state.now)


def _pause(state: State) -> px4.Command | None:
    return pause_for(state.control, airborne=state.telemetry.airborne, motors_may_run=motors_may_run(state))


def _send(state: State) -> State:
    telemetry = state.telemetry
    if pause := _pause(state):
        state = helm.command(state, Channel.FLIGHT, pause)
    standing = not telemetry.airborne and telemetry.age_s(telemetry.footing_at, state.now.host_s) <= _RECENT_S
    if standing and motors_may_run(state) and state.control.started is not None:
        # A pause during spool-up can leave the vehicle hovering at ground level.
        state = helm.command(state, Channel.FLIGHT, px4.DISARM)
    return state


def _shows_braking(state: State, braking: Braking, position: PositionFix) -> bool:
    if _still_in_old_mode(state):
        return False
    telemetry = state.telemetry
    calming = telemetry.turn_dps <= max(STEADY_DPS, braking.turn_dps - STEADY_DPS)
    target = telemetry.fresh_target(state.now.host_s)
    if target is None:
        return calming and _is_slowing(braking.before, position)
    earlier = (*braking.abandoned, *([braking.target_before] if braking.target_before else []))
    is_new = all(target.distance_to(point) > _MOVED_M for point in earlier)
    if (
        is_new
        and not state.issued.has_target(target)
        and is_stopping_point(target, position.point, telemetry.speed_mps)
    ):
        return True
    return calming and position.point.distance_to(target) <= _AT_TARGET_M and telemetry.speed_mps <= STILL_MPS


def _still_in_old_mode(state: State) -> bool:
    """Takeoff, Land and Return move their own targets, so there a new target proves nothing."""
    telemetry, control = state.telemetry, state.control
    if control.modes == {Mode.HOLD}:
        return False
    shown_by = control.mode_asked.host_s + _MODE_SHOWS_S / telemetry.pace
    if telemetry.footing and telemetry.footing.in_transit and telemetry.footing_at > shown_by:
        return True
    return (
        telemetry.heartbeat is not None
        and telemetry.heartbeat.mode is not Mode.HOLD
        and telemetry.heartbeat_at > shown_by
    )


def _is_slowing(before: PositionFix | None, now: PositionFix) -> bool:
    if before is None or now.boot_s <= before.boot_s:
        return False
    made_good_mps = before.point.distance_to(now.point) / (now.boot_s - before.boot_s)
    return now.speed_mps <= before.speed_mps - _SLOWING_MPS or made_good_mps <= _CREEP_MPS


def _warn(state: State, *reasons: Refusal | FlightCode) -> State:
    return tell(incident(state, *reasons), None, "notice", *reasons)
