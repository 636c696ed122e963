"""MAVLink's EVENT, in which PX4 reports its arming checks. pymavlink's definitions lack it, so it is added to them."""

import struct
from typing import Any

from pymavlink.dialects.v20 import common

mavlink: Any = common


class EventMessage(mavlink.MAVLink_message):  # type: ignore[misc]
    id, msgname, crc_extra = 410, "EVENT", 160
    fieldnames = ("event", "time_boot_ms", "sequence", "to_component", "to_system", "log_levels", "arguments")
    unpacker = struct.Struct("<IIHBBB40s")
    orders, lengths = range(len(fieldnames)), (1,) * len(fieldnames)

    def __init__(self, *fields: int | bytes) -> None:
        super().__init__(self.id, self.msgname)
        for name, value in zip(self.fieldnames, fields, strict=True):
            setattr(self, name, value)


def register() -> None:
    mavlink.mavlink_map[EventMessage.id] = EventMessage
