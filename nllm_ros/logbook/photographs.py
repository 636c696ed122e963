"""Finds the photographs and the notes in the bridge's audit records, holding only the last few in memory.

A bridge whose ``start`` record lacks ``captures`` logged only its commands to the camera. The track then says roughly
where each was given.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timezone
from itertools import takewhile
from typing import Any
from urllib.parse import unquote

from pydantic import ValidationError

from nllm_ros.audit.format import AuditRecord
from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.errors import describe
from nllm_ros.safety.hours import trusted

_HELD = 128  # a note is about the last photograph, and a confirmation comes within seconds
_FRESH_S = 3.0
_POSE = ("lat", "lon", "north_m", "east_m", "altitude_m", "heading_deg")
_NOT_TAKEN = tuple(code.value for code in (FlightCode.NO_CAMERA, FlightCode.CAMERA_REJECTED, FlightCode.PHOTO_FAILED))
_NOT_TILTED = tuple(
    code.value for code in (FlightCode.NO_GIMBAL, FlightCode.GIMBAL_REJECTED, FlightCode.GIMBAL_FELL_SHORT)
)


@dataclass(frozen=True, slots=True)
class Photograph:
    record: str  # the hash of its audit record
    capture: Capture
    estimated: bool = False  # only the command was logged
    notes: list[str] = field(default_factory=list)

    @property
    def time(self) -> datetime | None:
        """None if the clock had not been set."""
        with suppress(OverflowError, ValueError, OSError):
            if trusted(time := datetime.fromtimestamp(self.capture.utc_s, timezone.utc)) and time.year < 9999:
                return time
        return None

    @property
    def position(self) -> tuple[float, float] | None:
        return position_of(self.capture)

    @property
    def file_name(self) -> str:
        """A camera gives a name, a path or a URL."""
        file = self.capture.file or ""
        path = unquote(file.partition("?")[0]) if "://" in file else file
        return path.replace("\\", "/").rpartition("/")[2]

    @property
    def standing(self) -> str:
        return "確認済み" if self.capture.confirmed else "未確認（位置は航跡から推定）" if self.estimated else "未確認"

    def named(self, file: str) -> "Photograph":
        return replace(self, capture=self.capture.model_copy(update={"file": file}))


@dataclass(frozen=True, slots=True)
class LoneNote:
    """It was made with no photograph, or its photograph's record is lost."""

    record: str
    note: CaptureNote


def position_of(what: Capture | CaptureNote) -> tuple[float, float] | None:
    """Latitude and longitude."""
    known = what.lat is not None and what.lon is not None and abs(what.lat) <= 90 and abs(what.lon) <= 180
    return (what.lat or 0.0, what.lon or 0.0) if known else None


def is_of_the_camera(record: AuditRecord) -> bool:
    return record.kind in ("capture", "note") or (record.kind == "command" and record.data.get("name") == "photo")


def find_photographs(
    records: Iterable[AuditRecord], on_fault: Callable[[str], None] = lambda _: None
) -> Iterator[Photograph | LoneNote]:
    finder = _Finder()
    for record in records:
        try:
            finder.read(record)
        except ValidationError as error:
            on_fault(f"bridge record {record.seq}: {record.kind}: {describe(error)}")
        while len(finder.held) > _HELD:
            yield finder.held.popleft()
    yield from finder.held


def _was_after(held: Photograph | LoneNote, capture: Capture) -> bool:
    if isinstance(held, LoneNote):
        return held.note.utc_s > capture.utc_s
    return held.capture.number > capture.number and held.capture.utc_s >= capture.utc_s


def _known(kind: type[Capture | CaptureNote], data: dict[str, Any]) -> dict[str, Any]:
    """A later release may add keys."""
    return {key: value for key, value in data.items() if key in kind.model_fields}


class _Finder:
    def __init__(self) -> None:
        self.held: deque[Photograph | LoneNote] = deque()
        self._logs_captures = False
        self._fix: AuditRecord | None = None
        self._pitch_deg: float | None = None
        self._awaited: Photograph | None = None  # commanded, with no word yet of how that ended

    def read(self, record: AuditRecord) -> None:
        match record.kind, record.data:
            case "capture", data:
                self._capture(Photograph(record.hash, Capture.model_validate(_known(Capture, data))))
            case "note", data:
                self._note(LoneNote(record.hash, CaptureNote.model_validate(_known(CaptureNote, data))))
            case "start", data:
                self._logs_captures = data.get("captures") is True
                self._fix = self._pitch_deg = self._awaited = None
            case _ if not self._logs_captures:
                self._read_older(record)

    def _read_older(self, record: AuditRecord) -> None:
        match record.kind, record.data:
            case "command", {"name": "photo", "params": [_, _, _, int(number) | float(number), *_]} if (
                0 <= number < 1e15
            ):
                self._command(record, int(number))
            case "command", {"name": "tilt_gimbal", "params": [int(pitch_deg) | float(pitch_deg), *_]}:
                self._pitch_deg = pitch_deg
            case "progress", {"state": "failed", "code": code} if code in _NOT_TAKEN:
                self._drop(self._awaited)
            case "progress", {"state": "failed", "code": code} if code in _NOT_TILTED:
                self._pitch_deg = None
            case "progress", {"state": "done"}:
                self._awaited = None
            case "takeoff" | "track", _:
                self._fix = record
            case "landing", _:
                self._fix, self._pitch_deg = record, None  # PX4 takes the gimbal back

    def _command(self, record: AuditRecord, number: int) -> None:
        fix = self._fix.data if self._fix and 0 <= record.monotonic - self._fix.monotonic <= _FRESH_S else {}
        pose: dict[str, Any] = {key: fix.get(key) for key in _POSE}
        capture = Capture(number=number, utc_s=record.wall.timestamp(), pitch_deg=self._pitch_deg, **pose)
        self._awaited = Photograph(record.hash, capture, estimated=True)
        self.held.append(self._awaited)

    def _capture(self, photograph: Photograph) -> None:
        """It is logged only once the camera has answered: after its note, perhaps, and after later photographs."""
        if not self._logs_captures:  # the start record is lost
            self._logs_captures = True
            self._drop(self._awaited)
        capture, same = photograph.capture, self._numbered(photograph.capture.number)
        if same and same.capture.utc_s == capture.utc_s:
            return  # a bridge that was killed logs again what it was not sure of
        for lone in [each for each in self.held if isinstance(each, LoneNote) and each.note.number == capture.number]:
            photograph.notes.append(lone.note.text)
            self.held.remove(lone)
        later = takewhile(lambda each: _was_after(each, capture), reversed(self.held))
        self.held.insert(len(self.held) - len(list(later)), photograph)

    def _note(self, lone: LoneNote) -> None:
        if (photograph := self._numbered(lone.note.number)) and not photograph.estimated:
            photograph.notes.append(lone.note.text)
        else:
            self.held.append(lone)

    def _numbered(self, number: int | None) -> Photograph | None:
        photographs = (each for each in reversed(self.held) if isinstance(each, Photograph))
        return next((each for each in photographs if each.capture.number == number), None)

    def _drop(self, photograph: Photograph | None) -> None:
        if photograph and photograph in self.held:
            self.held.remove(photograph)
