"""The only way to the vehicle. Nothing that could move it passes while someone else is flying.

Whatever does pass is noted in ``Control`` and ``Issued``, so that when telemetry shows its effect we know that
we caused it. A takeover ends the plan, and with it every retry.
"""

import math

from nllm_ros.domain.copying import replace
from nllm_ros.flight.events import Log, Send
from nllm_ros.flight.link import issued, px4, sender
from nllm_ros.flight.link.reports import Ack
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.state import State, emit
from nllm_ros.flight.watch import authority

_FLIGHT_COMMANDS = (px4.ARM.id, px4.NAV_TAKEOFF, px4.DO_REPOSITION, px4.LAND.id, px4.RETURN.id)


def command(state: State, channel: Channel, order: px4.Command) -> State:
    if channel is Channel.FLIGHT and state.control.who != "us":
        return state
    state = _transmit(replace(state, sender=sender.begin(state.sender, channel, order, state.now)), order)
    if channel is Channel.FLIGHT:
        state = replace(state, issued=issued.note_sent(state.issued, order, state.now))
    if channel is Channel.SET_UP:
        return state
    numbers = (*order.params, *((order.point.lat, order.point.lon, order.point.amsl_m) if order.point else ()))
    return emit(state, Log("command", {"name": order.name, "id": order.id, "params": [_json(n) for n in numbers]}))


def ask(state: State, question: px4.Command, every_s: float = px4.RETRY_S) -> State:
    """Send a question, unless it was the last one and went less than ``every_s`` ago."""
    last = state.sender.get(Channel.SET_UP)
    if last and last.command is question and not state.now.after(last.sent, every_s):
        return state
    return command(state, Channel.SET_UP, question)


def ask_for_heartbeat(state: State, every_s: float = px4.RETRY_S) -> State:
    """PX4 sends one a second, and only there does a takeover or a failsafe show."""
    return ask(state, px4.ASK_HEARTBEAT, every_s)


def fall_silent(state: State) -> State:
    """End every retry of the plan's commands. The camera's go on while a camera plan runs beside it."""
    channels = (Channel.FLIGHT,) if state.asides else (Channel.FLIGHT, Channel.PAYLOAD)
    return replace(state, sender=sender.cancel(state.sender, *channels))


def outcome(state: State, channel: Channel) -> AckStatus | None:
    return sender.outcome(state.sender, channel)


def settle(state: State, result: AckStatus, channel: Channel = Channel.FLIGHT) -> State:
    return replace(state, sender=sender.settle(state.sender, channel, result))


def hear_ack(state: State, ack: Ack) -> State:
    answers_flight_command = sender.awaits(state.sender, Channel.FLIGHT, ack)
    state = replace(state, sender=sender.hear(state.sender, ack))
    if not answers_flight_command:
        return _hear_stray_ack(state, ack)
    exchange, heartbeat = state.sender[Channel.FLIGHT], state.telemetry.heartbeat
    mode_was_refused = exchange.command.mode is not None and exchange.outcome is AckStatus.REJECTED
    if mode_was_refused and heartbeat:
        return replace(state, control=authority.mode_refused(state.control, heartbeat.mode))
    return state


def _hear_stray_ack(state: State, ack: Ack) -> State:
    """An ack for a flight command that we no longer await means that PX4 has just received an old one."""
    if ack.component is not None or ack.command not in _FLIGHT_COMMANDS:
        return state
    noted = replace(state, issued=issued.note_stray_ack(state.issued, ack.command, state.now))
    if ack.command == px4.DO_REPOSITION:
        return noted  # whatever the result, since PX4 obeys some repositions that it calls unsupported
    if ack.result == px4.AckResult.ACCEPTED:
        return ask_for_heartbeat(noted, 0)  # to see the mode, or the arming, at once
    return state


def retry(state: State) -> State:
    """With no telemetry a change of mode is not repeated, since it would override a pilot who has taken over."""
    exchanges, due = sender.retry(state.sender, state.now)
    if exchanges != state.sender:
        state = replace(state, sender=exchanges)
    for order in due:
        if order.mode is None or state.telemetry.connected(state.now.host_s):
            state = _transmit(state, order)
    return state


def _transmit(state: State, order: px4.Command) -> State:
    control, now = state.control, state.now
    if order.mode:
        control = authority.ask_mode(control, order.mode, now)
    if order.point:
        control = authority.aim(control, authority.Aim(order.point), now)
    elif order.id == px4.DO_REPOSITION:
        control = replace(control, stopping=True, aimed=now)
    elif order == px4.ARM:
        control = replace(control, arming_asked=now)
    return replace(state, control=control, outbox=(*state.outbox, Send(order)))


def _json(number: float) -> float | None:
    return None if math.isnan(number) else float(number)
