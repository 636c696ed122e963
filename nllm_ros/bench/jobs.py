"""Planning and checking a large survey, from the sentence to its summary."""

import math
import time
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from nllm_ros.bench.figures import Figure
from nllm_ros.commander.desk import Desk
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError

_SIDE_M = math.sqrt(50 * 10_000)
CAMERA = {
    "sensor_width_mm": 13.2, "sensor_height_mm": 8.8, "focal_length_mm": 8.8,
    "width_px": 5472, "height_px": 3648, "min_interval_s": 1,
}  # fmt: skip


def survey(times: int) -> Iterator[Figure]:
    """Each time at another height, so that nothing is remembered. It takes several batteries, so it is cut too."""
    seconds = []
    with closing(Desk(_site())) as desk:
        for turn in range(times):
            began = time.perf_counter()
            decision = desk.judge({"text": f"牧草地を高度{30 + turn / 10:g}mで測量して"})
            seconds.append(time.perf_counter() - began)
            if decision.verdict != "held":
                raise UserError(f"the benchmark's survey was not planned: {decision.code}")
    detail = f"50 ha from 30 m, round a zone and a mast; the slowest of {times}, and the median {median(seconds):.2f} s"
    yield Figure("a survey, planned and checked", "s", max(seconds), 1, detail=detail)


def _site() -> Config:
    half_m = _SIDE_M / 2
    corners = [
        {"north_m": north * half_m, "east_m": east * half_m} for north, east in ((1, 1), (1, -1), (-1, -1), (-1, 1))
    ]
    site = {
        "areas": {"牧草地": corners},
        "no_fly": {"牛舎": {"north_m": 150, "east_m": -100, "radius_m": 40}},
        "places": {"鉄塔": {"north_m": -120, "east_m": 90, "height_m": 50, "radius_m": 6}},
    }
    policy = {"limits": {"max_range_m": 600}, "budget": {"hours": "any"}, "proposer": "phrases"}
    return Config.model_validate({"version": 1, **policy, "camera": CAMERA, "site": site})
