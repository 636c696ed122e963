"""Takes in what the vehicle says, and acts on the news in it: a takeover, a reboot, a link lost or found."""

from nllm_ros.domain.codes.flight import WHO, FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.vehicle import STILL_MPS
from nllm_ros.flight import kill_switch
from nllm_ros.flight.clock import Instant
from nllm_ros.flight.events import KeepLatch, Send
from nllm_ros.flight.link import helm, px4
from nllm_ros.flight.link.issued import Issued
from nllm_ros.flight.link.px4 import BY_STICKS, Mode, Point
from nllm_ros.flight.link.reports import (
    Ack,
    Captured,
    Footing,
    Heartbeat,
    PositionFix,
    RallyPoints,
    Recording,
    VehicleReport,
)
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.run import braking, intervals, roll, runner, shutter
from nllm_ros.flight.state import State, done, emit, incident, is_due, log, tell
from nllm_ros.flight.watch import authority, stale, stragglers, telemetry
from nllm_ros.flight.watch.authority import Aim, Control
from nllm_ros.flight.watch.view import is_connected

_SURVEY_S = 2.0
_AT_TARGET_M = 1.5
_OUR_MODES = (Mode.TAKEOFF, Mode.LAND, Mode.RETURN)


def hear(state: State, reports: tuple[VehicleReport, ...]) -> State:
    who, now, target_before = state.control.who, state.now.host_s, state.telemetry.target
    for report in reports:
        if isinstance(report, Ack):
            state = shutter.hear_ack(helm.hear_ack(state, report))
            continue
        if isinstance(report, Captured):
            state = shutter.hear_report(state, report)
        if isinstance(report, Recording):
            state = replace(state, roll=roll.hear_count(state.roll, report.pictures, state.now))
        if telemetry.shows_reboot(state.telemetry, report):
            state = _rebooted(state)
        if isinstance(report, Heartbeat | Footing):
            state, believed = _sift(state, report)
            if not believed:
                continue
        was_armed = state.telemetry.armed
        state = replace(state, telemetry=telemetry.hear(state.telemetry, report, now))
        if isinstance(report, Heartbeat) and state.control.surveyed:
            state = _see_heartbeat(state, report, was_armed=was_armed)
        if isinstance(report, PositionFix):
            state = shutter.hear_position(state)
        if isinstance(report, RallyPoints):
            state = emit(state, Send(px4.CloseRallyList()))
    state = replace(
        state,
        now=Instant(now, state.telemetry.clock_s, state.telemetry.pace),
        wall=state.telemetry.utc(now) or state.wall,
    )
    if not state.control.surveyed:
        state = _survey(state)
    elif reports:
        state = _see_target(state, target_before.point if target_before else None)
    if state.control.who not in (who, "us"):
        state = _yield(state)
    return _watch_link(state)


def _sift(state: State, report: Heartbeat | Footing) -> tuple[State, bool]:
    heard = state.telemetry
    if isinstance(report, Footing):
        sieve, believed = stale.sift(state.sieve, report, heard.footing, state.now, trusted=False)
        return state if sieve is state.sieve else replace(state, sieve=sieve), believed
    expected = heard.armed and report.mode is state.control.started
    trusted = report.armed and (report.failsafe or report.mode in BY_STICKS or expected)
    sieve, believed = stale.sift(state.sieve, report, heard.heartbeat, state.now, trusted=trusted)
    state = replace(state, sieve=sieve)
    return state if believed else helm.ask_for_heartbeat(state, 0), believed


def _see_heartbeat(state: State, heartbeat: Heartbeat, *, was_armed: bool) -> State:
    control = authority.see_heartbeat(
        state.control,
        heartbeat,
        state.now,
        was_armed=was_armed,
        airborne=state.telemetry.airborne,
        answered=helm.outcome(state, Channel.FLIGHT) is AckStatus.ACCEPTED,
    )
    return stragglers.see_heartbeat(state, control, heartbeat, was_armed=was_armed)


def _see_target(state: State, before: Point | None) -> State:
    heard, now = state.telemetry, state.now
    position = heard.fresh_position(now.host_s)
    if not (position and heard.target and heard.airborne and heard.target_at == now.host_s):
        return state
    target = heard.target.point
    control = authority.see_target(state.control, target, position.point, position.speed_mps, now)
    return stragglers.see_target(state, control, target, before)


def _yield(state: State) -> State:
    reasons = (WHO[state.control.who], *([FlightCode.PLAN_DROPPED] if state.run else []), FlightCode.AWAITING_RESUME)
    state = replace(state, switch=kill_switch.renew(state.switch), braking=None, resting_at=None)
    state = incident(replace(state, issued=replace(state.issued, goal=None)), *reasons)
    return runner.drop_with_rules(state, "cancelled", *reasons)


def _rebooted(state: State) -> State:
    state = replace(
        state,
        switch=kill_switch.renew(state.switch),
        telemetry=telemetry.after_reboot(state.telemetry),
        control=Control(who=state.control.who),
        ledger=state.ledger.model_copy(update={"claim": None}),
        issued=Issued(),
        sieve=stale.Sieve(),
        braking=None,
        resting_at=None,
        streams_asked=0,
        link="never",
    )
    state = incident(log(state, "reboot"), FlightCode.AUTOPILOT_REBOOTED)
    state, ended = intervals.end(shutter.write_off(state))
    dropped = [FlightCode.PLAN_DROPPED] if state.run else []
    state = runner.drop_with_rules(state, "failed", FlightCode.AUTOPILOT_REBOOTED, *dropped, *ended)
    return replace(state, roll=roll.Roll())  # the camera has had the same battery, and may count afresh


def _watch_link(state: State) -> State:
    connected = is_connected(state)
    if connected and state.link != "up":
        was, state = state.link, replace(state, link="up", linked=state.now)
        return (
            tell(replace(state, streams_asked=0), None, "notice", FlightCode.LINK_RESTORED) if was == "down" else state
        )
    if not connected and state.link == "up":
        unconfirmed = state.braking and state.run is None and not braking.is_at_rest(state)
        reasons = (FlightCode.LINK_LOST, *[FlightCode.BRAKE_UNCONFIRMED] * bool(unconfirmed))
        return runner.abort(incident(replace(state, link="down"), FlightCode.LINK_LOST), *reasons)
    return state


def _survey(state: State) -> State:
    """First sight of an autopilot. If it is flying we start latched, and brake only what we ourselves began."""
    heard, now = state.telemetry, state.now.host_s
    heartbeat, target = heard.heartbeat, heard.fresh_target(now)
    if heartbeat is None:
        return state
    if not heartbeat.armed:
        return replace(state, control=replace(authority.hand_back(heartbeat, None), who=state.control.who))
    if "survey" not in state.chores:
        state = done(state, "survey")
    if not (heard.footing and heard.position and target) and not is_due(state, "survey", _SURVEY_S):
        return state
    control, claim = authority.hand_back(heartbeat, target), state.ledger.claim
    claimed = claim is not None and heartbeat.mode.name in claim.modes
    if heartbeat.mode is Mode.HOLD:
        claimed = claimed and claim is not None and target is not None and any(aim.covers(target) for aim in claim.aims)
    if heartbeat.failsafe or not (claimed or (heartbeat.mode is Mode.HOLD and _is_hovering(state))):
        control = replace(control, who=authority.other_flyer(heartbeat))
    elif heartbeat.mode in _OUR_MODES:
        control = authority.ask_mode(control, heartbeat.mode, state.now)
    state = replace(state, control=control, switch=replace(kill_switch.renew(state.switch), latched=True))
    if claimed and claim and claim.under_way:
        state = braking.begin(state)
    state = log(emit(state, KeepLatch(True)), "stop", source="start")
    return tell(state, None, "notice", FlightCode.STARTED_AIRBORNE)


def _is_hovering(state: State) -> bool:
    position, target = state.telemetry.position, state.telemetry.fresh_target(state.now.host_s)
    if position is None or position.speed_mps > STILL_MPS:
        return False
    return target is None or Aim(target, _AT_TARGET_M).covers(position.point)
