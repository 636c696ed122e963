"""PX4's flight modes and ground states, with the numbers that they have on the wire."""

from enum import Enum, IntEnum


class Mode(Enum):
    """Each value is PX4's (main mode, sub mode)."""

    ALTITUDE = (2, 0)
    POSITION = (3, 0)
    ORBIT = (3, 1)
    TAKEOFF = (4, 2)
    HOLD = (4, 3)
    RETURN = (4, 5)
    LAND = (4, 6)
    ALTITUDE_CRUISE = (11, 0)

    @property
    def custom_mode(self) -> int:
        main, sub = self.value
        return main << 16 | sub << 24

    @property
    def automatic(self) -> bool:
        return self in (Mode.TAKEOFF, Mode.HOLD, Mode.RETURN, Mode.LAND)

    @property
    def piloted(self) -> bool:
        return self in (Mode.ALTITUDE, Mode.POSITION, Mode.ALTITUDE_CRUISE)


class Landed(IntEnum):
    ON_GROUND = 1
    IN_AIR = 2
    TAKING_OFF = 3
    LANDING = 4


class Result(IntEnum):
    ACCEPTED = 0
    TEMPORARILY_REJECTED = 1
    DENIED = 2
    UNSUPPORTED = 3
    FAILED = 4
