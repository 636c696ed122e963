"""One node's audit chain: appending to it. ``audit_reader`` reads it. Every call here may block."""

import fcntl
import os
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from nllm_ros.records import audit_format as form
from nllm_ros.records.audit_format import AuditRecord, Link
from nllm_ros.records.audit_reader import read_files, read_records, salvage, verify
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
