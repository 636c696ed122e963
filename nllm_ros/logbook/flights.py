"""Finds the flights in the bridge's audit records. It reads no file and no clock.

A flight runs from power-on to power-off, and holds one leg for each take-off. Every ``at_s`` is on one
steady timeline, made of monotonic time. The wall clock only dates a leg, and only once it has been set.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from nllm_ros.audit.format import LOST, RECOVERED, AuditRecord
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.logbook.photographs import is_of_the_camera
from nllm_ros.safety.hours import trusted

LONGEST_OUTAGE_S = 1800
"""No battery outlasts it: after a longer silence or rest, the vehicle is on another flight."""

_JUMP_S = 60
_EVENTS = ("plan", "progress", "service", "stop", "resume", "incident", "job", "taught")

PilotAt: TypeAlias = Callable[[AuditRecord], tuple[str, str]]


class Fix(BaseModel):
    """A take-off or a landing has no altitude, and the battery may be unknown."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    at_s: float
    lat: Annotated[float, Field(ge=-90, le=90)]
    lon: Annotated[float, Field(ge=-180, le=180)]
    north_m: float = 0
    east_m: float = 0
    altitude_m: float | None = None
    battery_pct: float | None = None


@dataclass(frozen=True, slots=True)
class FlightEvent:
    at_s: float
    kind: str
    data: dict[str, Any]


@dataclass(slots=True)
class Hop:
    fixes: list[Fix]
    began: AuditRecord
    takeoff_seen: bool
    landing_seen: bool = False
    zero: datetime | None = None  # the time at which ``at_s`` was 0; None if the clock was never set

    @property
    def seconds(self) -> float:
        return self.fixes[-1].at_s - self.fixes[0].at_s


@dataclass(slots=True)
class Flight:
    legs: list[Hop] = field(default_factory=list)
    events: list[FlightEvent] = field(default_factory=list)
    config_digest: str = ""
    pilot: tuple[str, str] = ("", "")  # the name and the licence
    from_s: float = -math.inf  # what lies outside these two belongs to another flight
    until_s: float = math.inf
    clock_jumped: bool = False

    @property
    def fixes(self) -> list[Fix]:
        return [fix for leg in self.legs for fix in leg.fixes]

    @property
    def first(self) -> Fix:
        return self.legs[0].fixes[0]

    @property
    def last(self) -> Fix:
        return self.legs[-1].fixes[-1]

    @property
    def plans_s(self) -> dict[str, float]:
        """When each plan first reached the bridge, by its id."""
        return {str(event.data.get("id")): event.at_s for event in reversed(self.events) if event.kind == "plan"}

    @property
    def camera_records_s(self) -> dict[str, float]:
        """When each photograph and note was logged, by its record's hash."""
        return {event.data["record"]: event.at_s for event in self.events if event.kind == "camera"}

    @property
    def span_s(self) -> tuple[float, float]:
        return self.first.at_s, self.last.at_s

    @property
    def zero(self) -> datetime | None:
        """By the latest reading, since a clock that jumps is being put right."""
        return next((leg.zero for leg in reversed(self.legs) if leg.zero), None)

    def time_at(self, at_s: float) -> datetime | None:
        return self.zero and self.zero + timedelta(seconds=at_s)


def find_flights(records: Iterable[AuditRecord], pilot_at: PilotAt, *, damaged: bool = False) -> Iterator[Flight]:
    """In order, each as soon as it is complete, so that years of tracks are never in memory at once.

    In a log that is known to be ``damaged``, an impossible position leaves a gap. In any other it is an error.
    """
    finder = _Finder(pilot_at, damaged)
    for record in records:
        finder.read(record)
        yield from finder.take_dated()
    yield from finder.take_the_rest()


class _Finder:
    def __init__(self, pilot_at: PilotAt, damaged: bool) -> None:
        self._pilot_at, self._damaged = pilot_at, damaged
        self._ended: list[Flight] = []
        self._undated: list[Hop] = []
        self._flight = Flight()
        self._leg: Hop | None = None
        self._previous: AuditRecord | None = None
        self._config_digest = ""
        self._restart: FlightEvent | None = None  # in mid-air, until the next record shows whether the flight went on
        self._at_s = 0.0

    def read(self, record: AuditRecord) -> None:
        if record.kind in (LOST, RECOVERED, "forgotten"):
            return  # it comes before a ``start``, which alone explains a new monotonic clock
        self._advance(record)
        match record.kind:
            case "start":
                self._start(record)
            case "reboot":
                self._note("reboot", {})
                self._end_flight(self._at_s)
            case "takeoff" | "track" | "landing":
                self._fly(record)
            case kind if kind in _EVENTS:
                self._note(kind, record.data)
            case _ if is_of_the_camera(record):
                self._note("camera", {"record": record.hash})
        self._date(record)

    def take_dated(self) -> Iterator[Flight]:
        while self._ended and not (self._undated and self._ended[0].zero is None):
            yield self._ended.pop(0)

    def take_the_rest(self) -> list[Flight]:
        self._end_flight(math.inf)
        return self._ended

    def _end_flight(self, at_s: float) -> None:
        """What was noted after ``at_s`` belongs to the next flight."""
        ended, events = self._flight, self._flight.events
        ended.events, ended.until_s = [event for event in events if event.at_s <= at_s], at_s
        if ended.legs:
            self._ended.append(ended)
        self._flight = Flight(events=[event for event in events if event.at_s > at_s], from_s=at_s)
        self._leg = self._restart = None

    def _advance(self, record: AuditRecord) -> None:
        if previous := self._previous:
            steady_s = record.monotonic - previous.monotonic
            wall_s = (record.wall - previous.wall).total_seconds()
            both_set = trusted(record.wall) and trusted(previous.wall)
            if abs(wall_s - steady_s) > _JUMP_S:
                if record.kind == "start":  # the host rebooted, and its monotonic clock with it
                    steady_s = wall_s if both_set else 0
                    self._undated = []
                elif self._restart and self._leg and self._leg.zero and trusted(record.wall):
                    # The host booted with no idea how long it had been off. The flight keeps the date that it had.
                    steady_s = (record.wall - self._leg.zero).total_seconds() - self._at_s
                elif self._leg:
                    self._flight.clock_jumped = True
                elif both_set:  # a laptop that slept between flights, which stops the monotonic clock
                    steady_s = max(steady_s, wall_s)
            self._at_s += max(steady_s, 0)
        self._previous = record

    def _start(self, record: AuditRecord) -> None:
        self._config_digest = str(record.data.get("config", ""))
        if self._leg:
            self._restart = FlightEvent(self._at_s, "restart", {})
        else:
            self._end_flight(self._at_s)

    def _note(self, kind: str, data: dict[str, Any]) -> None:
        self._flight.events.append(FlightEvent(self._at_s, kind, data))

    def _fly(self, record: AuditRecord) -> None:
        try:
            fix = Fix.model_validate({**record.data, "at_s": self._at_s})
        except ValidationError as error:
            if self._damaged:
                return
            raise UserError(f"bridge record {record.seq}: {describe(error)}") from None
        long_after = bool(self._flight.legs) and fix.at_s - self._flight.last.at_s > LONGEST_OUTAGE_S
        if self._restart and (long_after or record.kind == "takeoff"):
            self._end_flight(self._restart.at_s)
        elif long_after:
            self._end_flight((self._flight.last.at_s + fix.at_s) / 2)
        elif self._restart:
            self._flight.events.append(self._restart)
            self._restart = None
        if self._leg and record.kind != "takeoff":
            self._leg.fixes.append(fix)
        elif record.kind == "landing":
            return
        else:
            self._leg = self._begin_leg(record, fix)
        if record.kind == "landing":
            self._leg.landing_seen = True
            self._leg = None

    def _begin_leg(self, record: AuditRecord, fix: Fix) -> Hop:
        """A row has one pilot, so another who takes off begins a new flight, even with the power still on."""
        pilot = self._pilot_at(record)
        if self._flight.legs and pilot != self._flight.pilot:
            self._end_flight((self._flight.last.at_s + fix.at_s) / 2)
        self._flight.legs.append(leg := Hop([fix], record, takeoff_seen=record.kind == "takeoff"))
        self._flight.config_digest, self._flight.pilot = self._config_digest, pilot
        return leg

    def _date(self, record: AuditRecord) -> None:
        flown = self._flight.legs[-1:] if record.kind in ("takeoff", "track", "landing") else []
        if trusted(record.wall):
            for leg in (*self._undated, *flown):
                leg.zero = record.wall - timedelta(seconds=self._at_s)
            self._undated = []
        elif flown and flown[0].zero is None and not (self._undated and self._undated[-1] is flown[0]):
            self._undated += flown
