"""One node's audit chain: appending to it. ``reader`` reads it. Every call here may block."""

import fcntl
import os
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from nllm_ros.audit import format as form
from nllm_ros.audit.durable import replace_end, sync_folder
from nllm_ros.audit.format import AuditRecord, Link
from nllm_ros.audit.reader import read_files, read_records, salvage, verify

__all__ = ["AuditLog", "AuditRecord", "read_files", "read_records", "salvage", "verify"]

ROTATE_BYTES = 8 << 20


class AuditLog:
    """Touches no disk until ``append``, and finds its place again after any failure."""

    def __init__(self, state_dir: Path, node: str, rotate_bytes: int = ROTATE_BYTES) -> None:
        self.folder = form.folder_of(state_dir, node)
        self._node, self._rotate_bytes = node, rotate_bytes
        self._lock: int | None = None
        self._is_placed = False
        self._file, self._size, self._end = self.folder, 0, Link()
        self._head = self.folder / form.HEAD
        self._marker = form.unwritten_marker(self.folder)
        self._noted: int | None = None  # what the marker says; None until it has been read
        self._lost = 0  # for the next ``lost`` record

    def append(self, kind: str, data: Mapping[str, Any], wall: datetime, monotonic: float) -> None:
        """The record is on the disk when this returns. Otherwise it raises OSError, and the record is not there."""
        was_placed, self._is_placed = self._is_placed, False
        if not was_placed:
            self._take_lock()
            if torn := self._find_end():
                text = torn.replace(b"\0", b"").decode(errors="replace")
                self._write(form.RECOVERED, {"torn": text}, wall, monotonic, over=torn)
        if lost := self._lost:
            self._write(form.LOST, {"count": lost}, wall, monotonic)
            self._lost = 0
            self.note_unwritten((self._noted or 0) - lost)
        self._write(kind, data, wall, monotonic)
        self._is_placed = True

    def count_lost(self, count: int) -> None:
        """So many records will never be appended. The chain says so before its next one."""
        self._lost += count

    def note_unwritten(self, waiting: int) -> None:
        """So many records wait in memory. Should this process end first, the next counts them as lost."""
        count = self._lost + max(waiting, 0)
        if self._lock is not None and count != self._noted:
            with suppress(OSError):
                self._marker.write(str(count) if count else None)
                self._noted = count

    def close(self) -> None:
        self._is_placed = False
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _take_lock(self) -> None:
        """Afresh, since the folder may have been deleted."""
        self.close()
        self.folder.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(self.folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            self.close()
            raise OSError(error.errno, f"another {self._node} is writing to {self.folder}") from None
        if self._noted is None:
            self._noted = form.read_unwritten(self.folder)
            self._lost += self._noted
        self._marker.reserve()

    def _find_end(self) -> bytes:
        """Returns a half-written last line, which stays in the file until a record that holds it takes its place."""
        files, torn, self._end = form.files_in(self.folder), b"", Link()
        for path in reversed(files):
            with path.open("rb") as file:
                lines = file.readlines()
            if path == files[-1] and lines and form.is_torn(lines[-1]):
                torn = lines.pop()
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

    def _write(self, kind: str, data: Mapping[str, Any], wall: datetime, monotonic: float, over: bytes = b"") -> None:
        if self._size >= self._rotate_bytes and not over:
            self._begin_file()
        line, end = form.seal(self._end, self._node, kind, data, wall, monotonic)
        # By name each time, and never created here, so that a deleted log is a failure and not a write to nowhere.
        self._size, self._end = replace_end(self._file, over, line), end
        # The record is durable, and must not be written again for want of a head, which may always be behind.
        with suppress(OSError), open(os.open(self._head, os.O_WRONLY | os.O_CREAT, 0o644), "wb", buffering=0) as file:
            file.write(end.model_dump_json().ljust(120).encode())
