"""MAVLink 2 in and out of bytes, and the one shape that both kinds of command are read into."""

import math
import secrets
from dataclasses import dataclass
from typing import Any

from pymavlink.dialects.v20 import common

from nllm_ros.sim.modes import Result

mavlink: Any = common
Message = Any

AUTOPILOT, CAMERA = 1, 100
_NO_POSITION = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Command:
    """COMMAND_LONG or COMMAND_INT. `params[0]` is param1; x and y are in degrees, or NaN."""

    id: int
    params: tuple[float, ...]
    source: tuple[int, int]
    component: int

    @classmethod
    def read(cls, message: Message) -> "Command":
        if message.get_type() == "COMMAND_LONG":
            place = (message.param5, message.param6, message.param7)
        elif message.x == message.y == _NO_POSITION:
            place = (math.nan, math.nan, message.z)
        else:
            place = (message.x / 1e7, message.y / 1e7, message.z)
        return cls(
            message.command,
            (message.param1, message.param2, message.param3, message.param4, *place),
            (message.get_srcSystem(), message.get_srcComponent()),
            message.target_component,
        )

    def given(self, number: int) -> float | None:
        """The parameter that MAVLink numbers so, from 1, unless it is NaN or infinite."""
        value = self.params[number - 1]
        return value if math.isfinite(value) else None

    def whole(self, number: int) -> int:
        return round(self.given(number) or 0)


class Voice:
    """One component's sender, with its own sequence numbers. Packets pile up in `outbox`."""

    def __init__(self, system: int, component: int, outbox: list[bytes], *, signs: bool = False) -> None:
        self._codec = mavlink.MAVLink(None, system, component)
        if signs:
            self._codec.signing.secret_key, self._codec.signing.sign_outgoing = secrets.token_bytes(32), True
        self._outbox = outbox

    def send(self, message: Message) -> None:
        self._outbox.append(bytes(message.pack(self._codec)))
        self._codec.seq = (self._codec.seq + 1) % 256

    def acknowledge(self, command: Command, result: Result) -> None:
        self.send(mavlink.MAVLink_command_ack_message(command.id, result, 0, 0, *command.source))


class Ear:
    """Turns bytes into messages, and drops whatever is not one."""

    def __init__(self) -> None:
        self._codec = mavlink.MAVLink(None)
        self._codec.robust_parsing = True

    def hear(self, data: bytes) -> list[Message]:
        messages = self._codec.parse_buffer(data) or ()
        return [message for message in messages if message.get_msgId() >= 0]
