"""A thread that does the blocking writes, so that a slow, full or hung disk holds up no callback."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

_MOST_WAITING = 10_000
_STUCK_S = 5.0


class Writer:
    def __init__(self, name: str) -> None:
        self._jobs: OrderedDict[Hashable, tuple[Callable[[], None], Callable[[bool], None] | None]] = OrderedDict()
        self._changed = threading.Condition()
        self._busy_since: float | None = None
        self._error: str | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        """What is wrong with the disk, as of the last write."""
        since = self._busy_since
        return "a write has hung" if since and time.monotonic() - since > _STUCK_S else self._error

    def submit(
        self, write: Callable[[], None], *, key: Hashable = None, then: Callable[[bool], None] | None = None
    ) -> None:
        """A job replaces a waiting one with the same ``key``. ``then`` is told, on this thread, whether it worked."""
        with self._changed:
            if len(self._jobs) < _MOST_WAITING:
                self._jobs[object() if key is None else key] = (write, then)
                self._changed.notify()

    def close(self, timeout_s: float) -> bool:
        """Finish what is waiting. False if the disk did not let us."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(timeout_s)
        return not self._thread.is_alive()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed)
                if not self._jobs:
                    return
                _, (write, then) = self._jobs.popitem(last=False)
            self._busy_since = time.monotonic()
            try:
                write()
                self._error = None
            except OSError as error:
                self._error = str(error)
            self._busy_since = None
            if then:
                then(self._error is None)
