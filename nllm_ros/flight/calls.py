"""Whether a service call may still act. A call carries no time stamp, so we note when this process was frozen.

After a freeze, DDS delivers what waited in any order. Its caller may have given up, or may have pressed the stop since.
"""

import math

from nllm_ros.domain.codes.flight import FlightCode

LONGEST_WAIT_S = 1.0
"""No client of ours gives up on a call sooner than this."""
_STALL_S = 0.4
_DRAIN_S = 1.0


class Wakefulness:
    """``note`` must be called at least every 0.2 s by the thread that serves the calls."""

    def __init__(self) -> None:
        self._awake_at: float | None = None
        self._unordered_until = self._expired_until = self._stopped_at = -math.inf
        self._slept_at = math.inf

    def note(self, now: float) -> None:
        if self._awake_at is not None and now - self._awake_at > _STALL_S:
            self._slept_at, self._unordered_until = self._awake_at, now + _DRAIN_S
            if now - self._awake_at > LONGEST_WAIT_S:
                self._expired_until = now + _DRAIN_S
        self._awake_at = now

    def note_stop(self, now: float) -> None:
        self.note(now)
        self._stopped_at = now

    def objection(self, now: float) -> FlightCode | None:
        self.note(now)
        if now < self._unordered_until and self._stopped_at > self._slept_at:
            return FlightCode.CALL_OVERTAKEN
        return FlightCode.CALL_EXPIRED if now < self._expired_until else None
