"""A heartbeat and a landed state carry no time, so a late one looks like news. This holds back those that may be late.

One that returns to a state which the vehicle has just left is believed only when it has been repeated.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from nllm_ros.flight.clock import LONG_AGO, Instant
from nllm_ros.flight.link.reports import Footing, Heartbeat

Untimed: TypeAlias = Heartbeat | Footing
_LATEST_S = 30.0
_REPEATS = {Heartbeat: 2, Footing: 3}  # in a row; the landed state comes five times as often


@dataclass(frozen=True, slots=True)
class Sieve:
    left: Mapping[Untimed, Instant] = field(default_factory=dict)
    doubted: Mapping[type, tuple[Untimed, int]] = field(default_factory=dict)


def sift(sieve: Sieve, report: Untimed, believed: Untimed | None, now: Instant, *, trusted: bool) -> tuple[Sieve, bool]:
    """Returns whether to believe it."""
    kind = type(report)
    if believed is None or (report == believed and kind not in sieve.doubted):
        return sieve, True
    others = {other: doubt for other, doubt in sieve.doubted.items() if other is not kind}
    if report == believed:
        return Sieve(sieve.left, others), True
    doubted, count = sieve.doubted.get(kind, (report, 0))
    count = count + 1 if doubted == report else 1
    if trusted or count >= _REPEATS[kind] or now.after(sieve.left.get(report, LONG_AGO), _LATEST_S):
        return Sieve({**sieve.left, believed: now}, others), True
    return Sieve(sieve.left, {**others, kind: (report, count)}), False
