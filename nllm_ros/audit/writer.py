"""A thread that does the blocking writes, so that a slow, full or hung disk holds up no callback."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

_MOST_WAITING = 10_000
_STUCK_S = 5.0
_RETRY_S = 0.5
_GIVE_WAY_S = 0.005


@dataclass(frozen=True, slots=True)
class _Job:
    write: Callable[[], None]
    then: Callable[[bool], None] | None
    again: Callable[[], None] | None
    subject: Hashable  # a job that works makes good the failures with its subject


class Writer:
    def __init__(self, name: str) -> None:
        self._jobs: OrderedDict[Hashable, _Job] = OrderedDict()
        self._owed: dict[Hashable, tuple[_Job, str]] = {}  # by subject: what to try again, and what went wrong
        self._retry_at = 0.0
        self._changed = threading.Condition()
        self._busy_since: float | None = None
        self._error: str | None = None
        self._closed = False
        self._idle = threading.Event()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        """What is wrong with the disk: the last write failed, or an earlier one has yet to be made good."""
        since = self._busy_since
        return "a write has hung" if since and time.monotonic() - since > _STUCK_S else self._error

    def submit(
        self,
        write: Callable[[], None],
        *,
        key: Hashable = None,
        then: Callable[[bool], None] | None = None,
        again: Callable[[], None] | None = None,
    ) -> bool:
        """False if too many jobs are waiting. ``then`` is told, on this thread, whether the first try worked.

        A job with a ``key`` replaces a waiting one with that key, and is tried until it works or is replaced.
        If another fails, ``again`` is tried in its stead, until that works or a later job with the same ``again`` does.
        """
        job = _Job(write, then, again, again) if key is None else _Job(write, then, write, key)
        with self._changed:
            if has_room := key is not None or len(self._jobs) < _MOST_WAITING:
                self._jobs[object() if key is None else key] = job
                self._idle.clear()
                self._changed.notify()
        return has_room

    def give_way(self) -> None:
        """Stand aside for a few milliseconds at most, so that what was submitted need not wait for Python's lock."""
        self._idle.wait(_GIVE_WAY_S)

    def close(self, timeout_s: float) -> bool:
        """Finish what is waiting, and try once more what has failed. False if the disk hung."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(timeout_s)
        return not self._thread.is_alive()

    def _work(self) -> None:
        while True:
            with self._changed:
                if not self._jobs:
                    self._idle.set()
                self._changed.wait_for(lambda: self._jobs or self._closed, _RETRY_S if self._owed else None)
                job = self._jobs.popitem(last=False)[1] if self._jobs else None
                is_last = self._closed and job is None
            if job:
                self._try(job)
            if is_last or time.monotonic() >= self._retry_at:
                for owed, _ in list(self._owed.values()):
                    self._try(owed)
                self._retry_at = time.monotonic() + _RETRY_S
            if is_last:
                return

    def _try(self, job: _Job) -> None:
        self._busy_since, failure = time.monotonic(), None
        try:
            job.write()
            self._owed.pop(job.subject, None)
        except OSError as error:
            failure = str(error)
            if job.again:
                self._owed[job.subject] = _Job(job.again, None, job.again, job.subject), failure
        self._busy_since = None
        self._error = failure or next((why for _, why in self._owed.values()), None)
        if job.then:
            job.then(failure is None)
