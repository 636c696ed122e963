"""Keeps the audit records that the disk would not take, and writes them in order once it will."""

from collections import deque
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from nllm_ros.audit.log import AuditLog

MOST_WAITING = 10_000


class Backlog:
    """All but ``miss`` may block, and belong to one thread."""

    def __init__(self, log: AuditLog) -> None:
        self.log = log
        self._waiting: deque[tuple[str, Mapping[str, Any], datetime, float]] = deque()
        self._missed = self._missed_and_counted = 0

    def append(self, kind: str, data: Mapping[str, Any], wall: datetime, monotonic: float) -> None:
        """This record and all before it are on the disk when this returns. After OSError, ``catch_up`` is owed."""
        if len(self._waiting) >= MOST_WAITING:
            self._waiting.popleft()
            self.log.count_lost(1)
        self._waiting.append((kind, data, wall, monotonic))
        self.catch_up()

    def catch_up(self) -> None:
        missed = self._missed
        self.log.count_lost(missed - self._missed_and_counted)
        self._missed_and_counted = missed
        while self._waiting:
            try:
                self.log.append(*self._waiting[0])
                self._waiting.popleft()
            finally:
                self.log.note_unwritten(len(self._waiting))

    def miss(self) -> None:
        """A record could not even be queued, as behind a write that has hung."""
        self._missed += 1
