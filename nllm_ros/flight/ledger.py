"""What outlives the bridge's process: the anchor, SET_LIMITs, the odometer, jobs, and what we were flying.

These are pure updates. ``store.py`` has the file.
"""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from nllm_ros.domain import geodesy
from nllm_ros.domain.capture import Capture
from nllm_ros.domain.config import Config
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.record import Record
from nllm_ros.domain.steps import Tighten
from nllm_ros.domain.units import Amsl, Monotonic
from nllm_ros.domain.vehicle import Anchor, Tightened, Totals
from nllm_ros.flight.link.px4 import Point
from nllm_ros.flight.watch.authority import Aim
from nllm_ros.safety import hours

_STRIDE_M = 1.0  # a hovering vehicle wanders less than this, and adds nothing to the odometer
_CARRIED_M = 0.5
_SAME_GROUND_M = 1.0
_JUMP_S = 60


class FlightClaim(Record):
    """Enough to tell, after a restart, whether the vehicle is still doing what we asked."""

    modes: tuple[str, ...]
    aims: tuple[Aim, ...]
    under_way: bool
    targets: tuple[Point, ...] = ()  # the last few that we sent, any of which may yet arrive
    system: int = 0  # the vehicle's MAVLink id, where it is known


class Ledger(Record):
    v: Literal[1] = 1
    anchor: Anchor | None = None
    anchored: bool = False  # a take-off has fixed the anchor; until then it follows the vehicle
    day: date | None = None
    day_by_gps: bool = False
    totals: Totals = Totals()
    tightened: Tightened = Tightened()
    flying_at: Point | None = None  # the odometer's last mark; None on the ground
    claim: FlightClaim | None = None
    photos: int = 0  # a camera ignores a number that it has had
    recording_for: str | None = None  # the plan that began a recording and has yet to end it
    jobs: tuple[JobProgress, ...] = ()
    captures: int = 0  # the last number given to a photograph
    last_capture: int | None = None  # likewise, if it was since the last take-off and today
    unrecorded: tuple[Capture, ...] = ()  # photographs that await the camera's report

    @property
    def is_anchor_fixed(self) -> bool:
        """If so, only carrying the vehicle far away on the ground moves it."""
        return self.anchored and self.anchor is not None and self.anchor.amsl_m is not None

    @property
    def claimed_system(self) -> int:
        return self.claim.system if self.claim else 0


@dataclass(frozen=True, slots=True)
class ClockReading:
    wall: datetime
    monotonic: Monotonic
    by_gps: bool = False


def turn_calendar(ledger: Ledger, config: Config, before: ClockReading | None, now: ClockReading) -> Ledger:
    """A new day begins at midnight, between two runs, or when GPS first gives the date. A jump only renames the day."""
    today = hours.local_time(config, now.wall).date()
    if today == ledger.day:
        return ledger.model_copy(update={"day_by_gps": True}) if now.by_gps and not ledger.day_by_gps else ledger
    is_earlier = ledger.day is not None and today < ledger.day
    if not hours.trusted(now.wall) or (is_earlier and ledger.day_by_gps and not now.by_gps):
        return ledger
    running = before if before and before.by_gps == now.by_gps else None
    jump_s = (now.wall - running.wall).total_seconds() - (now.monotonic - running.monotonic) if running else 0
    dated = ledger.model_copy(update={"day": today, "day_by_gps": now.by_gps})
    if ledger.day is None or is_earlier or abs(jump_s) >= _JUMP_S:
        return dated
    totals = Totals(flight_m=ledger.totals.flight_m, flight_s=ledger.totals.flight_s)
    anchored = ledger.anchored and (running is not None or ledger.flying_at is not None)
    return dated.model_copy(update={"totals": totals, "anchored": anchored, "last_capture": None})


def place_anchor(ledger: Ledger, config: Config, ground: Point, *, airborne: bool) -> Ledger:
    """``ground`` is where the vehicle stands or, in the air, where it took off."""
    given, anchor = config.site.home, ledger.anchor
    wanted = given or Anchor(lat=ground.lat, lon=ground.lon)
    if wanted.amsl_m is None:
        wanted = wanted.model_copy(update={"amsl_m": ground.amsl_m})
    if anchor is None or anchor.amsl_m is None:
        replaced = True
    elif not ledger.anchored:
        away_m = _point(anchor).distance_to(_point(wanted))
        replaced = away_m > _CARRIED_M and ledger.flying_at is None
    else:
        replaced = given is None and not airborne and _range_m(anchor, ground) > config.limits.max_range_m
    return ledger.model_copy(update={"anchor": wanted, "anchored": airborne}) if replaced else ledger


def under_config(ledger: Ledger, config: Config) -> Ledger:
    """``site.home`` outranks whatever was kept under an earlier configuration."""
    given, kept = config.site.home, ledger.anchor
    if given is None or (kept and given in (kept, kept.model_copy(update={"amsl_m": None}))):
        return ledger
    return ledger.model_copy(update={"anchor": given, "anchored": False})


def above_anchor_m(anchor: Anchor, ground_amsl_m: Amsl) -> float:
    """PX4's home shifts by decimetres at each lift-off, which is not higher ground."""
    rise_m = 0 if anchor.amsl_m is None else ground_amsl_m - anchor.amsl_m
    return rise_m if abs(rise_m) >= _SAME_GROUND_M else 0


def take_off(ledger: Ledger, at: Point) -> Ledger:
    totals = ledger.totals.model_copy(update={"day_flights": ledger.totals.day_flights + 1})
    return ledger.model_copy(update={"anchored": True, "flying_at": at, "totals": totals, "last_capture": None})


def fly(ledger: Ledger, mark: Point, at: Point, seconds: float) -> Ledger:
    stride_m = mark.distance_to(at)
    stride_m, mark = (stride_m, at) if stride_m >= _STRIDE_M else (0, mark)
    was = ledger.totals
    totals = Totals(
        flight_m=was.flight_m + stride_m,
        flight_s=was.flight_s + seconds,
        day_m=was.day_m + stride_m,
        day_s=was.day_s + seconds,
        day_flights=was.day_flights,
    )
    return ledger.model_copy(update={"flying_at": mark, "totals": totals})


def land(ledger: Ledger) -> Ledger:
    totals = ledger.totals.model_copy(update={"flight_m": 0.0, "flight_s": 0.0})
    return ledger.model_copy(update={"flying_at": None, "totals": totals, "tightened": Tightened()})


def tighten(ledger: Ledger, step: Tighten) -> Ledger:
    value = min(step.value, getattr(ledger.tightened, step.limit) or step.value)
    return ledger.model_copy(update={"tightened": ledger.tightened.model_copy(update={step.limit: value})})


def after_captures(ledger: Ledger, logged: frozenset[int]) -> Ledger:
    """A kill may have left the audit log ahead of the ledger. No number is given twice, and no photograph recorded twice."""
    unrecorded = tuple(capture for capture in ledger.unrecorded if capture.number not in logged)
    return ledger.model_copy(update={"captures": max([ledger.captures, *logged]), "unrecorded": unrecorded})


def _point(anchor: Anchor) -> Point:
    return Point(anchor.lat, anchor.lon, anchor.amsl_m or Amsl(0))


def _range_m(anchor: Anchor, point: Point) -> float:
    return geodesy.distance_m(anchor, point.lat, point.lon)
