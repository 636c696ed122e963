"""The steady wind: the middle one, by speed, of PX4's last ten seconds of estimates. A gust does not move it."""

import math
from typing import TypeAlias

from nllm_ros.domain.vehicle import Wind
from nllm_ros.flight.link import reports

Samples: TypeAlias = tuple[tuple[float, reports.Wind], ...]
"""Each with its time on the vehicle's clock."""

_WINDOW_S = 10.0
_APART_S = 0.5
_FEWEST = 4


def hear(samples: Samples, report: reports.Wind, now_s: float) -> Samples:
    if samples and now_s - samples[-1][0] < _APART_S:
        return samples
    return (*(sample for sample in samples if now_s - sample[0] <= _WINDOW_S), (now_s, report))


def steady(samples: Samples, now_s: float) -> Wind | None:
    recent = [report for at_s, report in samples if now_s - at_s <= _WINDOW_S]
    if len(recent) < _FEWEST:
        return None
    middle = sorted(recent, key=lambda report: math.hypot(report.north_mps, report.east_mps))[(len(recent) - 1) // 2]
    return Wind(north_mps=round(middle.north_mps, 2), east_mps=round(middle.east_mps, 2))
