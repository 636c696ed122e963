"""The one sender. It owns acks, retries and time-outs, and knows nothing of what a command is for.

Each channel has one command in flight. A new one replaces the old, whose retries end at once.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeAlias

from nllm_ros.flight.clock import Instant
from nllm_ros.flight.link import px4
from nllm_ros.flight.link.reports import Ack

_IN_PROGRESS_S = 10.0


class Channel(Enum):
    FLIGHT = auto()
    PAYLOAD = auto()
    SHUTTER = auto()
    SET_UP = auto()


class AckStatus(Enum):
    PENDING = auto()
    ACCEPTED = auto()
    REJECTED = auto()
    UNANSWERED = auto()


@dataclass(frozen=True, slots=True)
class Exchange:
    command: px4.Command
    sent: Instant
    tries: int = 1
    outcome: AckStatus = AckStatus.PENDING
    last_result: int | None = None


Sender: TypeAlias = Mapping[Channel, Exchange]


def begin(sender: Sender, channel: Channel, command: px4.Command, now: Instant) -> Sender:
    return {**sender, channel: Exchange(command, now)}


def cancel(sender: Sender, *channels: Channel) -> Sender:
    return {channel: exchange for channel, exchange in sender.items() if channel not in channels}


def outcome(sender: Sender, channel: Channel) -> AckStatus | None:
    return sender[channel].outcome if channel in sender else None


def is_put_off(sender: Sender, channel: Channel) -> bool:
    return channel in sender and sender[channel].last_result == px4.AckResult.TEMPORARILY_REJECTED


def settle(sender: Sender, channel: Channel, result: AckStatus) -> Sender:
    """Telemetry knows better than the ack: ACCEPTED ends the retries, and PENDING takes them up again."""
    return {**sender, channel: replace(sender[channel], outcome=result)} if channel in sender else sender


def awaits(sender: Sender, channel: Channel, ack: Ack) -> bool:
    """Whether ``ack`` answers the command that is open on this channel."""
    exchange = sender.get(channel)
    if exchange is None or exchange.outcome not in (AckStatus.PENDING, AckStatus.UNANSWERED):
        return False
    command = exchange.command
    if command == px4.PAUSE_INTO_HOLD and ack.result == px4.AckResult.UNSUPPORTED:
        return False  # the late answer to a reposition, which has the same number
    return (ack.command, ack.component) == (command.id, command.component)


def hear(sender: Sender, ack: Ack) -> Sender:
    return {
        channel: _answered(exchange, ack) if awaits(sender, channel, ack) else exchange
        for channel, exchange in sender.items()
    }


def _answered(exchange: Exchange, ack: Ack) -> Exchange:
    command = exchange.command
    if px4.is_success(command, ack.result):
        return replace(exchange, outcome=AckStatus.ACCEPTED)
    # PX4 turns arming down for a few seconds while its estimator settles.
    not_yet = command == px4.ARM and ack.result == px4.AckResult.TEMPORARILY_REJECTED
    if not_yet or ack.result == px4.AckResult.IN_PROGRESS:
        return replace(exchange, last_result=ack.result)
    return replace(exchange, outcome=AckStatus.REJECTED)


def retry(sender: Sender, now: Instant) -> tuple[Sender, list[px4.Command]]:
    """Return the commands that are due again, and give up on those that have had their tries."""
    exchanges, due = dict(sender), []
    for channel, exchange in sender.items():
        in_progress = exchange.last_result == px4.AckResult.IN_PROGRESS
        wait_s = _IN_PROGRESS_S if in_progress else exchange.command.retry_s
        if exchange.outcome is not AckStatus.PENDING or not now.after(exchange.sent, wait_s):
            continue
        if exchange.tries < exchange.command.tries and not in_progress:
            exchanges[channel] = replace(exchange, sent=now, tries=exchange.tries + 1)
            due.append(replace(exchange.command, attempt=exchange.tries))
        else:
            refused = is_put_off(sender, channel)
            exchanges[channel] = replace(exchange, outcome=AckStatus.REJECTED if refused else AckStatus.UNANSWERED)
    return exchanges, due
