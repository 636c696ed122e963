"""Arbitrary proposals, states and sites. Each plan that passes is flown here by plain arithmetic, with no geometry library."""

import math
import random

import numpy as np
import pytest
from support.judging import at, config, judge, situation
from support.works import CAMERA

from nllm_ros.domain import steps as s
from nllm_ros.domain.table import TABLE, AreaName, Choice, Number, PlaceList, PlaceName, RouteName
from nllm_ros.domain.vehicle import Autopilot, Home
from nllm_ros.japanese.speak.replies import reply
from nllm_ros.safety.homeward import way_home

ALLOWANCE_M = 0.011
FLYING = [spec for spec in TABLE if spec.name not in ("EMERGENCY_STOP", "REJECT")]


def ring(dice, north_m, east_m, size_m):
    bearings = [math.tau * (corner + dice.uniform(0, 0.8)) / 6 for corner in range(6)]
    reaches = [size_m * dice.uniform(0.4, 1) for _ in bearings]
    return [at(north_m + r * math.cos(b), east_m + r * math.sin(b)) for r, b in zip(reaches, bearings, strict=True)]


def any_site(dice):
    def spot():
        return dice.uniform(-150, 150), dice.uniform(-150, 150)

    places = {
        "p": at(*spot()),
        "q": at(*spot()),
        "t": at(*spot(), height_m=dice.uniform(5, 60), radius_m=dice.uniform(1, 25)),
    }
    zones = {"多角形": ring(dice, *spot(), 60), "円": at(*spot(), radius_m=dice.uniform(1, 40))}
    fence = {"柵": ring(dice, 0, 0, 400)} if dice.random() < 0.5 else {}
    site = {
        "places": places,
        "routes": {"r": ["p", "t", "q"]},
        "no_fly": zones,
        "areas": {"a": ring(dice, *spot(), 40)},
        "fence": fence,
        "margin_m": dice.choice([0, 1, 5]),
    }
    return config(
        site=site,
        camera=CAMERA,
        limits={"max_altitude_m": dice.uniform(30, 150), "max_range_m": dice.uniform(100, 300)},
    )


def any_call(dice):
    spec = dice.choice(
        FLYING + [spec for spec in FLYING if spec.name in ("MOVE", "GOTO", "ORBIT", "RTH", "ASCEND")] * 2
    )
    form = dice.choice(spec.forms)

    def value(name):
        match spec.arguments[name]:
            case Number() if name in ("lat", "lon"):
                return f"{ {'lat': 35, 'lon': 135}[name] + dice.uniform(-0.002, 0.002):.6f}"
            case Number():
                return f"{dice.choice([dice.uniform(0, 4), dice.uniform(0, 40), dice.uniform(0, 200), dice.uniform(0, 200), -1, 1e12][: dice.choice([4, 4, 6])]):.2f}"
            case Choice(values):
                return repr(dice.choice(values))
            case PlaceName():
                return repr(dice.choice("pqt"))
            case PlaceList():
                return repr(dice.sample("pqt", 2))
            case RouteName():
                return "'r'"
            case AreaName():
                return "'a'"
            case _:
                return "'<30'"

    names = [*form.required, *(name for name in form.optional if dice.random() < 0.4)]
    return f"{spec.name}({', '.join(f'{name}={value(name)}' for name in names)})"


def depth_in_ring(points, corners):
    """Positive inside, negative outside."""
    starts = np.array([(corner.north_m, corner.east_m) for corner in corners])
    nearest, inside = np.full(len(points), np.inf), np.zeros(len(points), bool)
    for start, end in zip(starts, np.roll(starts, 1, axis=0), strict=True):
        along = np.clip((points - start) @ (end - start) / ((end - start) @ (end - start)), 0, 1)
        nearest = np.minimum(nearest, np.hypot(*(points - start - np.outer(along, end - start)).T))
        spans = (start[1] > points[:, 1]) != (end[1] > points[:, 1])
        inside ^= spans & (
            points[:, 0] < start[0] + (points[:, 1] - start[1]) * (end[0] - start[0]) / (end[1] - start[1])
        )
    return np.where(inside, nearest, -nearest)


def breaches(points, policy, ceiling_m, range_m):
    site, level, height = policy.site, points[:, :2], points[:, 2]
    disc, tower, slack = site.no_fly["円"], site.places["t"], ALLOWANCE_M - site.margin_m
    found = {
        "ceiling": height >= ceiling_m,
        "range": np.hypot(*level.T) > range_m + ALLOWANCE_M,
        "polygon": depth_in_ring(level, site.no_fly["多角形"]) > slack,
        "circle": disc.radius_m - np.hypot(*(level - (disc.north_m, disc.east_m)).T) > slack,
        "tower": (tower.radius_m - np.hypot(*(level - (tower.north_m, tower.east_m)).T) > slack)
        & (tower.height_m - height > slack),
        "fence": np.any([-depth_in_ring(level, fence) > slack for fence in site.fence.values()], axis=0),
    }
    return [name for name, where in found.items() if where.any()]


def samples(step, here):
    if isinstance(step, s.Circle):
        first = math.atan2(here[1] - step.east_m, here[0] - step.north_m)
        angles = first + np.linspace(0, math.tau * step.laps * (1 if step.clockwise else -1), 5003)
        level = step.radius_m * np.column_stack((np.cos(angles), np.sin(angles))) + (step.north_m, step.east_m)
        return np.column_stack((level, np.full(len(level), here[2])))
    height = 0 if isinstance(step, s.TouchDown) else getattr(step, "altitude_m", here[2])
    return np.linspace(here, (getattr(step, "north_m", here[0]), getattr(step, "east_m", here[1]), height), 2000)


def fly(steps, policy, state):
    here, home = np.array([state["north_m"], state["east_m"], state["altitude_m"]]), Home()
    limits = {
        "max_altitude_m": policy.limits.max_altitude_m,
        "max_range_m": policy.limits.max_range_m,
        "max_speed_mps": 20,
    }
    for step in steps:
        if isinstance(step, s.Tighten):
            limits[step.limit] = min(limits[step.limit], step.value)
            if breaches(here[None], policy, limits["max_altitude_m"], limits["max_range_m"]):
                return  # now outside by the operator's own order, where the rule is "only back"
        if isinstance(step, s.LiftOff):
            home = Home(north_m=here[0], east_m=here[1])
        legs = [step]
        if isinstance(step, s.GoHome):
            now = {**state, "north_m": here[0], "east_m": here[1], "altitude_m": float(here[2])}
            tightened = situation().vehicle.tightened.model_copy(update=limits)
            legs = way_home(situation(policy, **now, home=home, tightened=tightened)).value.steps
            limits["max_range_m"] = max(limits["max_range_m"], math.hypot(home.north_m, home.east_m))
        for leg in legs:
            path = samples(leg, here)
            assert not breaches(path, policy, limits["max_altitude_m"], limits["max_range_m"]), leg
            assert getattr(leg, "altitude_m", 2) >= 2 - ALLOWANCE_M
            assert getattr(leg, "speed_mps", 0) <= limits["max_speed_mps"] + ALLOWANCE_M
            here = path[-1]


@pytest.mark.parametrize("seed", range(10))
def test_no_approved_plan_leaves_the_envelope_and_nothing_raises(seed):
    dice, flown = random.Random(seed), 0
    for _ in range(5):
        policy = any_site(dice)
        for _ in range(40):
            state = {
                "north_m": dice.uniform(-150, 150),
                "east_m": dice.uniform(-150, 150),
                "altitude_m": dice.choice([0, dice.uniform(2, 30), dice.uniform(2, 30), dice.uniform(2, 160)]),
                "heading_deg": dice.uniform(0, 360),
                "autopilot": Autopilot(low_battery_action=3, return_altitude_m=dice.choice([None, 30])),
            }
            calls = ["TAKEOFF()"] * (state["altitude_m"] == 0) + [
                any_call(dice) for _ in range(dice.choice([1, 1, 2, 4]))
            ]
            judgement = judge("; ".join(calls), policy, **state)
            assert reply(judgement, situation(policy, **state))
            ends = np.array([[state["north_m"], state["east_m"], state["altitude_m"]], [0, 0, 0]])
            legal = not breaches(ends, policy, policy.limits.max_altitude_m, policy.limits.max_range_m)
            if judgement.verdict != "refused" and legal and not judgement.warning:
                fly(judgement.steps, policy, state)
                flown += s.moves(judgement.steps)
    assert flown >= 5
