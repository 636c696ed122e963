"""Everything that can be done to a stand-in, as data, and how the command line spells it.

A fault lasts until another of its kind replaces it: `Loss(0)` ends `Loss(0.3)`.
"""

import math
import re
from dataclasses import MISSING, dataclass, fields
from typing import Any, Literal, get_args, get_origin


@dataclass(frozen=True, slots=True)
class Loss:
    """Drop this share of the packets, each way."""

    share: float = 0.3


@dataclass(frozen=True, slots=True)
class Delay:
    """Delay each packet, each way. Jitter reorders them."""

    seconds: float = 0.3
    jitter_s: float = 0.0


@dataclass(frozen=True, slots=True)
class Duplicates:
    """Deliver this share of the packets twice."""

    share: float = 0.3


@dataclass(frozen=True, slots=True)
class Stragglers:
    """Hold back this share of the packets, each way, for up to this long. The others overtake them."""

    share: float = 0.05
    seconds: float = 8.0


@dataclass(frozen=True, slots=True)
class LateCopies:
    """Deliver each packet to the vehicle a second time, this much later."""

    seconds: float = 6.0


@dataclass(frozen=True, slots=True)
class LinkLoss:
    """Cut the link, or only its way up to the vehicle or down from it. 0 s restores it."""

    seconds: float = math.inf
    way: Literal["both", "up", "down"] = "both"


@dataclass(frozen=True, slots=True)
class Reboot:
    """Restart the autopilot, silent for this long. In the air, the vehicle falls."""

    seconds: float = 3.0


@dataclass(frozen=True, slots=True)
class GpsLoss:
    """Lose the fix. Six seconds later PX4 lands where it is."""

    active: bool = True


@dataclass(frozen=True, slots=True)
class Battery:
    """Set the charge. Below 7 % and 5 %, PX4 does what COM_LOW_BAT_ACT says."""

    percent: float


@dataclass(frozen=True, slots=True)
class BatteryUnknown:
    """Lose the battery's reading."""

    active: bool = True


@dataclass(frozen=True, slots=True)
class SensorFailure:
    """Fail the compass's health check, so that arming is refused."""

    active: bool = True


@dataclass(frozen=True, slots=True)
class Overturn:
    """Collide, fall and lie upside down. PX4 goes on saying Hold and airborne."""

    active: bool = True


@dataclass(frozen=True, slots=True)
class ForgetfulCamera:
    """Take a picture for every command, a repeated one too, as cameras built on MAVSDK do."""

    active: bool = True


@dataclass(frozen=True, slots=True)
class GpsAhead:
    """Put the GPS's time this far ahead of this computer's, as if the computer had been switched off that long."""

    hours: float


@dataclass(frozen=True, slots=True)
class RallyPoint:
    """Store a rally point, in metres from where it was switched on. PX4 returns to it if it is nearer than home."""

    north_m: float
    east_m: float


@dataclass(frozen=True, slots=True)
class Wind:
    """Hold the vehicle 1.2 m or more off its target for each m/s; past cruising speed, blow it away."""

    north_mps: float
    east_mps: float = 0.0


@dataclass(frozen=True, slots=True)
class WindEstimate:
    """Report air that moves this way in WIND_COV, as PX4 does in flight with drag fusion on. It holds its track."""

    north_mps: float
    east_mps: float = 0.0


@dataclass(frozen=True, slots=True)
class Drift:
    """Slide the vehicle at this speed, whatever it is told."""

    north_mps: float
    east_mps: float = 0.0
    up_mps: float = 0.0


@dataclass(frozen=True, slots=True)
class Noise:
    """Make a hovering vehicle read up to this speed. Real SIH reaches 0.9."""

    speed_mps: float = 0.9


@dataclass(frozen=True, slots=True)
class Stuck:
    """Accept commands and echo their targets, but stay put."""

    active: bool = True


@dataclass(frozen=True, slots=True)
class Pilot:
    """Take over with the sticks and fly at this velocity."""

    north_mps: float = 0.0
    east_mps: float = 0.0
    up_mps: float = 0.0


@dataclass(frozen=True, slots=True)
class Failsafe:
    """Start a failsafe: five seconds in Hold, with the leg still flying, and then its action."""

    action: Literal["return", "land", "hold"] = "return"


@dataclass(frozen=True, slots=True)
class GroundStation:
    """Put a ground station (255/190) on the link. Its heartbeat comes before the vehicle's."""

    active: bool = True


@dataclass(frozen=True, slots=True)
class StationGoto:
    """A ground station repositions the vehicle, to metres from where it was switched on."""

    north_m: float
    east_m: float
    altitude_m: float


@dataclass(frozen=True, slots=True)
class StationMode:
    """A ground station changes the mode."""

    mode: Literal["return", "land", "hold"]


@dataclass(frozen=True, slots=True)
class SecondVehicle:
    """Put another PX4 on the link, with the next system id, hovering 200 m east at 60 m."""

    active: bool = True


Fault = (
    Loss
    | Delay
    | Duplicates
    | Stragglers
    | LateCopies
    | LinkLoss
    | Reboot
    | GpsLoss
    | Battery
    | BatteryUnknown
    | SensorFailure
    | Overturn
    | ForgetfulCamera
    | GpsAhead
    | RallyPoint
    | Wind
    | WindEstimate
    | Drift
    | Noise
    | Stuck
    | Pilot
    | Failsafe
    | GroundStation
    | StationGoto
    | StationMode
    | SecondVehicle
)

KINDS: dict[str, type[Fault]] = {
    re.sub(r"(?<!^)(?=[A-Z])", "-", kind.__name__).lower(): kind for kind in get_args(Fault)
}

_SWITCH = {"on": True, "off": False}
_NEVER_NEGATIVE = ("seconds", "jitter_s", "speed_mps", "share", "percent")
_HIGHEST = {"share": 1.0, "percent": 100.0, "seconds": 1e9}


def usage(name: str) -> str:
    """For example `delay[=SECONDS,JITTER_S]`."""
    spec = fields(KINDS[name])
    values = ",".join("|".join(_words(field.type)) or field.name.upper() for field in spec)
    return f"{name}={values}" if spec[0].default is MISSING else f"{name}[={values}]"


def parse(text: str) -> tuple[Fault, float | None]:
    """Read `NAME[=VALUE,…][@SECONDS]` into a fault and its time. Raises ValueError."""
    spelled, timed, when = text.strip().partition("@")
    name, valued, values = spelled.partition("=")
    if name not in KINDS:
        raise ValueError(f"no fault is called {name!r}; there are {', '.join(KINDS)}")
    spec = fields(KINDS[name])
    words = values.split(",") if valued else []
    try:
        if len(words) > len(spec):
            raise ValueError(values)
        arguments = [_value(f.name, f.type, word) for f, word in zip(spec, words, strict=False)]
        return KINDS[name](*arguments), _value("seconds", float, when) if timed else None
    except (TypeError, ValueError):
        raise ValueError(f"cannot read {text.strip()!r}; write {usage(name)}[@SECONDS]") from None


def _words(kind: object) -> tuple[str, ...]:
    if kind is bool:
        return tuple(_SWITCH)
    return get_args(kind) if get_origin(kind) is Literal else ()


def _value(name: str, kind: object, word: str) -> Any:
    if words := _words(kind):
        if word not in words:
            raise ValueError(word)
        return _SWITCH.get(word, word)
    highest = _HIGHEST.get(name, 10_000.0)
    if not (0 if name in _NEVER_NEGATIVE else -highest) <= float(word) <= highest:
        raise ValueError(word)
    return float(word)
