"""What terrain adds to the chain's time, on a hillside made for the purpose."""

import time
from collections.abc import Iterator
from datetime import datetime, timezone
from statistics import median

import numpy as np

from nllm_ros.bench.figures import Figure, percentile
from nllm_ros.bench.jobs import CAMERA
from nllm_ros.domain.config import Config
from nllm_ros.domain.config.terrain import TerrainConfig
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.reading import Understood
from nllm_ros.domain.result import Ok
from nllm_ros.domain.site import Site
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor, Autopilot, Home, Pose, Vehicle
from nllm_ros.safety import chain
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.validator import read_plan

_HOME = Anchor(lat=35.5, lon=134.2)
_NOON = datetime(2026, 6, 1, 3, tzinfo=timezone.utc)
_HALF_M, _CELL_M = 600, 5
_FIELD = [
    {"north_m": north_m, "east_m": east_m} for north_m, east_m in ((-354, -354), (354, -354), (354, 354), (-354, 354))
]
_SETTINGS = {
    "version": 1,
    "limits": {"max_range_m": 550},
    "budget": {"hours": "any"},
    "camera": CAMERA,
    "site": {
        "home": _HOME.model_dump(), "areas": {"山林": _FIELD}, "places": {"A地点": {"north_m": 120, "east_m": -60}},
    },
}  # fmt: skip
_ORDINARY = (
    "MOVE(direction='north', distance={amount})",
    "ASCEND(distance={amount}); MOVE(direction='west', distance={amount})",
    "GOTO(place='A地点'); HOVER(duration={amount}); RTH()",
    "ORBIT(radius={amount}, direction='cw', laps=1)",
    "ROTATE(direction='right', angle={amount})",
)


def measure(count: int, surveys: int) -> Iterator[Figure]:
    flat, hilly = _situations()
    proposals = [_ORDINARY[index % len(_ORDINARY)].format(amount=5 + index % 41) for index in range(count)]
    added_ms = [_judging_ms(proposal, hilly) - _judging_ms(proposal, flat) for proposal in proposals]
    detail = f"the median of {count} plans that fly; the 90th percentile is {percentile(added_ms, 90):.2f} ms"
    yield Figure("terrain adds to a sentence", "ms", median(added_ms), 2, detail=detail)
    planning_ms = [_judging_ms("SURVEY(area='山林', agl=50)", hilly) for _ in range(surveys)]
    yield Figure("a 50 ha survey that follows the ground, planned and checked", "ms", median(planning_ms), 1000)


def _situations() -> tuple[Situation, Situation]:
    north_m, east_m = np.mgrid[-_HALF_M : _HALF_M + 1 : _CELL_M, -_HALF_M : _HALF_M + 1 : _CELL_M]
    elevations = 300 + 0.1 * east_m + 20 * np.sin(north_m / 90) * np.cos(east_m / 70) + 3 * np.sin(east_m / 17)
    terrain = Terrain(_HOME, -_HALF_M, -_HALF_M, _CELL_M, elevations.astype(np.float32), 1, _CELL_M)
    flat = Config.model_validate(_SETTINGS)
    site = flat.site.model_copy(update={"terrain": TerrainConfig(file="bench").holding(terrain, "0" * 64)})
    vehicle = Vehicle(
        connected=True,
        armed=True,
        pose=Pose(altitude_m=40, airborne=True),
        battery_pct=100,
        gps=True,
        home=Home(),
        autopilot=Autopilot(return_altitude_m=30, low_battery_action=3),
    )
    hilly = flat.model_copy(update={"site": site})
    return Situation(flat, Site(flat.site, _HOME), vehicle, _NOON), Situation(hilly, Site(site, _HOME), vehicle, _NOON)


def _judging_ms(proposal: str, situation: Situation) -> float:
    plan = read_plan(proposal, situation.config.site)
    assert isinstance(plan, Ok), proposal
    began_s = time.process_time()
    judgement = chain.judge(proposal, Understood(plan.value), Facts(""), (), situation)
    spent_s = time.process_time() - began_s
    assert judgement.verdict != "refused", (proposal, judgement.reasons)
    return 1000 * spent_s
