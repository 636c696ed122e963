"""What goes into the executor and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeAlias

from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import Progress
from nllm_ros.flight.ledger import Ledger
from nllm_ros.flight.link.px4 import Packet
from nllm_ros.flight.link.reports import VehicleReport

ServiceName: TypeAlias = Literal["hold", "land", "return_home", "resume"]


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed, and this is all that the vehicle said meanwhile."""

    reports: tuple[VehicleReport, ...] = ()


@dataclass(frozen=True, slots=True)
class StopPressed:
    source: str


@dataclass(frozen=True, slots=True)
class ServiceCall:
    service: ServiceName
    void: FlightCode | None = None  # why it must not act, whatever it asks


@dataclass(frozen=True, slots=True)
class PlanArrived:
    payload: str


@dataclass(frozen=True, slots=True)
class PlanRecorded:
    """The receipt for a ``Log`` that asked for one."""

    plan_id: str
    durable: bool


@dataclass(frozen=True, slots=True)
class TaughtWritten:
    """The receipt for a ``KeepTaught``."""

    write: int
    durable: bool


@dataclass(frozen=True, slots=True)
class Closing:
    pass


Happening: TypeAlias = Tick | StopPressed | ServiceCall | PlanArrived | PlanRecorded | TaughtWritten | Closing


@dataclass(frozen=True, slots=True)
class Event:
    what: Happening
    monotonic: Monotonic
    wall: datetime


@dataclass(frozen=True, slots=True)
class Send:
    packet: Packet


@dataclass(frozen=True, slots=True)
class Tell:
    progress: Progress
    aloud: bool = True  # False answers a program without saying the same thing to people again


@dataclass(frozen=True, slots=True)
class ServiceAnswer:
    """The response to a ``ServiceCall``."""

    ok: bool
    message: str


@dataclass(frozen=True, slots=True)
class Log:
    kind: str
    data: Mapping[str, Any]
    receipt_for: str | None = None


@dataclass(frozen=True, slots=True)
class KeepLatch:
    latched: bool


@dataclass(frozen=True, slots=True)
class KeepLedger:
    ledger: Ledger


@dataclass(frozen=True, slots=True)
class KeepTaught:
    taught: Taught
    write: int


@dataclass(frozen=True, slots=True)
class ShowPath:
    poses: tuple[Pose, ...]


@dataclass(frozen=True, slots=True)
class ShowCapture:
    entry: Capture | CaptureNote


Effect: TypeAlias = Send | Tell | ServiceAnswer | Log | KeepLatch | KeepLedger | KeepTaught | ShowPath | ShowCapture
