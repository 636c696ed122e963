"""Audit format 1: one JSON object a line, whose last key is the SHA-256 of everything before it on that line."""

import hashlib
import json
import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import AwareDatetime, ValidationError

from nllm_ros.audit.marker import Marker
from nllm_ros.domain.record import Record

NODES = ("commander", "bridge")
HEAD = "head.json"
RECOVERED, LOST = "recovered", "lost"
"""Kinds of record that are about the log itself. Each bears the time of the record after it."""
_SEAL = b',"hash":"'
_BETWEEN_RECORDS = re.compile(rb'(?=\{"v":1,"seq":)|(?<=,"hash":"[0-9a-f]{64}"\})')


class Link(Record):
    """The end of a chain. ``head.json`` holds one, so that records cut from the end are missed."""

    v: Literal[1] = 1
    seq: int = 0
    hash: str = ""


class AuditRecord(Record):
    v: Literal[1]
    seq: int
    node: str
    wall: AwareDatetime
    monotonic: float
    kind: str
    data: dict[str, Any]
    prev: str
    hash: str


def folder_of(state_dir: Path, node: str) -> Path:
    return state_dir / "audit" / node


def snapshot_path(folder: Path, digest: str) -> Path:
    return folder / f"config-{digest}.json"


def terrain_path(folder: Path, sha256: str) -> Path:
    return folder / f"terrain-{sha256}.npz"


def is_intact(snapshot: Path) -> bool:
    """Whether a kept configuration or terrain still has the hash in its name."""
    try:
        return snapshot.stem.partition("-")[2] == hashlib.sha256(snapshot.read_bytes()).hexdigest()
    except OSError:
        return False


def files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.jsonl"))


def files_of(state_dir: Path, node: str) -> list[Path]:
    return files_in(folder_of(state_dir, node))


def seal(
    after: Link, node: str, kind: str, data: Mapping[str, Any], wall: datetime, monotonic: float
) -> tuple[bytes, Link]:
    fields = {"v": 1, "seq": after.seq + 1, "node": node, "wall": wall.isoformat(), "monotonic": monotonic}
    text = json.dumps(
        {**fields, "kind": kind, "data": data, "prev": after.hash}, ensure_ascii=False, separators=(",", ":")
    )
    body = text.encode(errors="replace")[:-1]
    digest = hashlib.sha256(body).hexdigest()
    return body + _SEAL + digest.encode() + b'"}\n', Link(seq=after.seq + 1, hash=digest)


def parse(line: bytes) -> AuditRecord | None:
    try:
        return AuditRecord.model_validate_json(line)
    except ValidationError:
        return None


def pieces_of(line: bytes) -> list[bytes]:
    """Where damage has taken a line's end, whole records may stand on either side of it."""
    return [piece for piece in _BETWEEN_RECORDS.split(line) if piece.strip()]


def is_sealed(line: bytes, record: AuditRecord) -> bool:
    body, _, rest = line.rstrip(b"\r\n").rpartition(_SEAL)
    return hashlib.sha256(body).hexdigest() == record.hash and rest == record.hash.encode() + b'"}'


def is_torn(last_line: bytes) -> bool:
    """A power cut leaves the last line short, or with a block of zeros in it."""
    return not last_line.endswith(b"\n") or b"\0" in last_line


def unwritten_marker(folder: Path) -> Marker:
    """It notes how many records have been made that the chain neither holds nor counts as lost."""
    return Marker(folder, "unwritten-v1")


def read_unwritten(folder: Path) -> int:
    note = unwritten_marker(folder).read() or ""
    return int(note) if note.isdecimal() else 0


def read_head(folder: Path) -> Link:
    """It is never synced, so after a power cut it may be behind, empty or missing."""
    try:
        return Link.model_validate_json((folder / HEAD).read_bytes())
    except (OSError, ValidationError):
        return Link()
