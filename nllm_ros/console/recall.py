"""What a console that has just started reads from the ends of the other nodes' logs. Every call here may block."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from pydantic import ValidationError

from nllm_ros.audit.format import AuditRecord, files_of, parse
from nllm_ros.console.album import MOST_KEPT
from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.wire import Decision, Progress

RECENT = timedelta(hours=24)
_MOST_FILES = 3  # of 8 MiB each
_MOST_PLANS = 200


@dataclass(frozen=True, slots=True)
class Recalled:
    approved: deque[Decision] = field(default_factory=lambda: deque(maxlen=_MOST_PLANS))
    steps: deque[Progress] = field(default_factory=lambda: deque(maxlen=_MOST_PLANS))
    captures: deque[tuple[Capture | CaptureNote, bool]] = field(default_factory=lambda: deque(maxlen=MOST_KEPT))
    """Each with whether it is older than ``RECENT``."""


def recall(state_dir: Path, now: datetime) -> Recalled:
    """What is missing or damaged is left out, since nothing but the picture depends on it."""
    recalled = Recalled()
    for record in _records(state_dir, "commander", b'"verdict":"approved"'):
        with suppress(ValidationError):
            # Not strictly, since JSON has made lists of its tuples.
            recalled.approved.append(Decision.model_validate(record.data.get("decision"), strict=False))
    for record in _records(state_dir, "bridge", b'"kind":"capture"', b'"kind":"note"', b'"state":"step"'):
        is_old = now - record.wall > RECENT
        with suppress(ValidationError):
            if record.kind == "capture" and (record.data.get("job") or not is_old):
                recalled.captures.append((Capture.model_validate(record.data), is_old))
            elif record.kind == "note" and not is_old:
                recalled.captures.append((CaptureNote.model_validate(record.data), False))
            elif record.kind == "progress" and not is_old:
                recalled.steps.append(Progress.model_validate(record.data))
    return recalled


def _records(state_dir: Path, node: str, *signs: bytes) -> Iterator[AuditRecord]:
    """Most lines are telemetry, and are passed over unparsed."""
    for path in files_of(state_dir, node)[-_MOST_FILES:]:
        with suppress(OSError), path.open("rb") as file:
            yield from filter(None, (parse(line) for line in file if any(sign in line for sign in signs)))
