"""One node's audit chain: appending to it, reading it and verifying it. Every call here may block."""

import fcntl
import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from nllm_ros.domain.errors import UserError
from nllm_ros.records import audit_format as form
from nllm_ros.records.audit_format import AuditRecord, Link
from nllm_ros.records.durable import sync_folder

__all__ = ["AuditLog", "AuditRecord", "read_files", "read_records", "salvage", "verify"]

ROTATE_BYTES = 8 << 20


class AuditLog:
    """Touches the disk only in ``append``, and finds its place again after any failure."""

    def __init__(self, state_dir: Path, node: str, rotate_bytes: int = ROTATE_BYTES) -> None:
        self.folder = form.folder_of(state_dir, node)
        self._node, self._rotate_bytes = node, rotate_bytes
        self._lock: int | None = None
        self._file, self._size, self._end = self.folder, 0, Link()

    def append(self, kind: str, data: Mapping[str, Any], wall: datetime, monotonic: float) -> None:
        """The record is on the disk when this returns. Raises OSError otherwise."""
        try:
            if self._lock is None and (torn := self._open()):
                self._write("recovered", {"torn": torn.replace(b"\0", b"").decode(errors="replace")}, wall, monotonic)
            self._write(kind, data, wall, monotonic)
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _open(self) -> bytes:
        """Find the end of the chain. A half-written line is cut off and returned, to be kept in a record."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(self.folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise OSError(error.errno, f"another {self._node} is writing to {self.folder}") from None
        files, torn, self._end = form.files_in(self.folder), b"", Link()
        for path in reversed(files):
            with path.open("rb") as file:
                lines = file.readlines()
            if path == files[-1] and lines and form.is_torn(lines[-1]):
                torn = lines.pop()
                os.truncate(path, sum(map(len, lines)))
            if last := next(filter(None, map(form.parse, reversed(lines))), None):
                self._end = Link(seq=last.seq, hash=last.hash)
                break
        head = form.read_head(self.folder)
        if head.seq > self._end.seq + bool(torn):
            self._end = head  # going on from there keeps the gap in view
        if files:
            self._file, self._size = files[-1], files[-1].stat().st_size
        else:
            self._begin_file()
        return torn

    def _begin_file(self) -> None:
        self._file, self._size = self.folder / f"{self._end.seq + 1:012}.jsonl", 0
        self._file.touch()
        for folder in (self.folder, *self.folder.parents[:2]):
            sync_folder(folder)

    def _write(self, kind: str, data: Mapping[str, Any], wall: datetime, monotonic: float) -> None:
        if self._size >= self._rotate_bytes:
            self._begin_file()
        line, end = form.seal(self._end, self._node, kind, data, wall, monotonic)
        # By name each time, and never created here, so that a deleted log is a failure and not a write to nowhere.
        with open(os.open(self._file, os.O_WRONLY | os.O_APPEND), "wb") as file:
            file.write(line)
            file.flush()
            os.fdatasync(file.fileno())
        self._size, self._end = self._size + len(line), end
        with open(os.open(self.folder / form.HEAD, os.O_WRONLY | os.O_CREAT, 0o644), "wb") as file:
            file.write(end.model_dump_json().ljust(120).encode())


def read_records(state_dir: Path, node: str) -> Iterator[AuditRecord]:
    return read_files(form.files_in(form.folder_of(state_dir, node)))


def salvage(state_dir: Path, node: str) -> Iterator[AuditRecord]:
    """Every line that is a record. The caller owes the user what ``verify`` says of the rest."""
    return filter(None, (form.parse(line) for _, line in _lines(form.files_in(form.folder_of(state_dir, node)))))


def read_files(paths: Iterable[Path]) -> Iterator[AuditRecord]:
    """Only ``verify`` checks the chain."""
    for where, line in _lines(paths):
        if record := form.parse(line):
            yield record
        elif not form.is_torn(line):
            raise UserError(f"{where}: not an audit record of format 1")


def verify(state_dir: Path, node: str) -> list[str]:
    """Each fault in the chain. A last line that a power cut left unfinished is none."""
    folder = form.folder_of(state_dir, node)
    head, end, faults = form.read_head(folder), Link(), []
    unfinished: str | None = None
    for where, line in _lines(form.files_in(folder)):
        if unfinished:
            faults.append(f"{unfinished}: not a whole record")
        record, unfinished = form.parse(line), None
        if record is None:
            if form.is_torn(line):
                unfinished = where
            else:
                faults.append(f"{where}: not a record of format 1")
            continue
        if not form.is_sealed(line, record) or record.node != node:
            faults.append(f"{where}: record {record.seq} has been edited")
        elif record.seq != end.seq + 1:
            faults.append(
                f"{where}: record {record.seq} stands where {end.seq + 1} should; records were removed or reordered"
            )
        elif record.prev != end.hash or (record.seq == head.seq and record.hash != head.hash):
            faults.append(f"{where}: the chain breaks at record {record.seq}; it or the one before has been replaced")
        end = Link(seq=record.seq, hash=record.hash)
    if head.seq > end.seq + bool(unfinished):
        faults.append(f"{folder}: the log ends at record {end.seq}, but {head.seq} were written")
    if not end.seq and folder.is_dir():
        faults.append(f"{folder}: it holds no record")
    snapshots = sorted(folder.glob(form.snapshot_path(folder, "*").name))
    return faults + [f"{path}: the configuration has been edited" for path in snapshots if not form.is_intact(path)]


def _lines(paths: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if line.strip():
                    yield f"{path}:{number}", line.removeprefix(b"\xef\xbb\xbf")
