"""Whatever is approved over random terrain is sampled densely against it, by arithmetic that shares nothing with the chain's."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
from support.hills import HALF_M, hilly, terrain
from support.judging import judge, situation

from nllm_ros.domain.result import Ok
from nllm_ros.domain.steps import Circle, FlyTo
from nllm_ros.domain.vehicle import Autopilot, Home
from nllm_ros.safety.ground import SIDEWAYS_M
from nllm_ros.safety.homeward import way_home

STRAYS = [(0, 0), *((SIDEWAYS_M * math.cos(turn), SIDEWAYS_M * math.sin(turn)) for turn in np.arange(12) * math.pi / 6)]


def random_ground(pick):
    """Hills, a cliff, and single cells that stand up or sink."""
    noise = np.random.default_rng(pick.getrandbits(32))
    waves = [(pick.uniform(3, 35), *noise.normal(0, 1 / 70, 2), pick.uniform(0, 6)) for _ in range(4)]
    cliff_m, drop_m = pick.uniform(-200, 200), pick.uniform(-50, 50)

    def shape(north_m, east_m):
        hills = sum(size * np.sin(a * north_m + b * east_m + phase) for size, a, b, phase in waves)
        spikes = (noise.random(north_m.shape) < 0.003) * noise.uniform(-25, 25, north_m.shape)
        return hills + spikes + drop_m * (north_m + 0.3 * east_m > cliff_m)

    return terrain(shape, cell_m=pick.choice([2.0, 5.0, 7.3, 30.0]), allowance_m=pick.choice([0.0, 1.0, 5.0]))


def elevation(ground, north_m, east_m):
    """A sum of tents, one on each of the four nearest heights."""
    row, column = (north_m + HALF_M) / ground.cell_m, (east_m + HALF_M) / ground.cell_m
    return sum(
        ground.elevations[i, j] * (1 - abs(row - i)) * (1 - abs(column - j))
        for i in (np.int64(row), np.int64(row) + 1)
        for j in (np.int64(column), np.int64(column) + 1)
    )


def sampled(start, steps):
    corners = [start]
    for step in steps:
        if isinstance(step, FlyTo):
            corners.append((step.north_m, step.east_m, step.altitude_m))
        elif isinstance(step, Circle):
            north_m, east_m, altitude_m = corners[-1]
            centre = complex(step.north_m, step.east_m)
            ring = centre + (complex(north_m, east_m) - centre) * np.exp(1j * np.linspace(0, math.tau, 200))
            corners += [(point.real, point.imag, altitude_m) for point in ring]
    return np.vstack([np.linspace(a, b, 2 + int(4 * math.dist(a, b))) for a, b in pairwise(corners)])


def heights_m(ground, home, points):
    """The least and the most above the ground, wherever the vehicle may have strayed to and whatever the terrain's error."""
    north_m, east_m, altitude_m = points.T
    above_m = [altitude_m + elevation(ground, *home) - elevation(ground, north_m + n, east_m + e) for n, e in STRAYS]
    return np.min(above_m) - ground.allowance_m, np.max(above_m) + ground.allowance_m


def random_proposal(pick):
    goal = f"north={pick.uniform(-200, 200):.1f}, east={pick.uniform(-200, 200):.1f}, speed={pick.choice([2, 5, 9])}"
    return pick.choice([
        f"GOTO({goal})",
        f"GOTO({goal}, altitude={pick.randint(-60, 140)})",
        f"GOTO({goal}, agl={pick.choice([8, 16, 30, 100])})",
        f"MOVE(direction='{pick.choice(['north', 'west', 'southeast'])}', distance={pick.randint(1, 90)}, agl=16)",
        f"ORBIT(radius={pick.randint(5, 70)}, direction='cw', laps=1)",
        f"DESCEND(distance={pick.randint(1, 80)})",
    ])  # fmt: skip


@pytest.mark.parametrize("seed", range(12))
def test_every_approved_path_and_way_home_keeps_to_the_corridor(seed):
    pick = random.Random(seed)
    ground, clearance_m = random_ground(pick), pick.choice([2, 10])
    policy, verdicts = hilly(ground, clearance_m), []
    for _ in range(40):
        home, (north_m, east_m) = ((pick.uniform(-140, 140), pick.uniform(-140, 140)) for _ in range(2))
        start = north_m, east_m, elevation(ground, north_m, east_m) - elevation(ground, *home) + pick.uniform(20, 120)
        least_m, most_m = heights_m(ground, home, np.array([start]))
        if least_m < clearance_m + 25 or most_m > 125:  # from outside the corridor there are other rules
            continue
        state = dict(zip(("north_m", "east_m", "altitude_m"), map(float, start), strict=True))
        state |= {"home": Home(north_m=home[0], east_m=home[1]), "autopilot": Autopilot(return_altitude_m=30)}
        judgement, way = judge(proposal := random_proposal(pick), policy, **state), way_home(situation(policy, **state))
        verdicts.append(judgement.verdict)
        assert isinstance(way, Ok), state
        for steps in (way.value.steps, judgement.steps)[: 1 + (judgement.verdict == "approved")]:
            least_m, most_m = heights_m(ground, home, sampled(start, steps))
            assert least_m >= clearance_m - 0.02, (proposal, state)
            assert most_m < 150, (proposal, state)
        if "agl=" in proposal and "agl=100" not in proposal:  # what is planned to clear the ground does
            assert not any(reason.code.value == "too_near_the_ground" for reason in judgement.reasons), (
                proposal,
                state,
            )
    assert verdicts.count("approved") >= 5
