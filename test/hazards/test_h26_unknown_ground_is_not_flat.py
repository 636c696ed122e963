"""With terrain, a path over ground that it lacks is refused, unless it is a way down."""

import pytest
from support.hills import hilly, standing_on, terrain, with_a_lake
from support.judging import outcome, situation
from support.world import World

from nllm_ros.domain.steps import FlyTo
from nllm_ros.domain.vehicle import Autopilot, Home
from nllm_ros.safety.homeward import way_home
from nllm_ros.sim import faults

LAKE = hilly(terrain(with_a_lake), limits={"max_range_m": 500})
WAYS_DOWN = ("HOVER()", "LAND()", "RTH()")


@pytest.mark.parametrize(
    ("proposal", "layer"),
    [
        ("MOVE(direction='north', distance=120)", "simulation"),
        ("MOVE(direction='north', distance=54)", "simulation"),  # it could stray there
        ("MOVE(direction='north', distance=120, agl=30)", "validator"),
        ("ORBIT(radius=60, direction='cw', laps=1)", "simulation"),
        ("MOVE(direction='south', distance=400)", "simulation"),  # off the edge
    ],
)
def test_a_path_over_unknown_ground_is_refused(proposal, layer):
    assert outcome(proposal, LAKE, altitude_m=60) == f"{layer}:ground_unknown"


@pytest.mark.parametrize("north_m", [75, 120, 400])
def test_a_way_down_is_allowed_over_it_and_across_it(north_m):
    assert {outcome(proposal, LAKE, north_m=north_m) for proposal in WAYS_DOWN} == {"approved"}


def test_the_way_home_crosses_it_no_lower_than_px4_would_or_than_its_banks():
    def level_m(**state):
        way = way_home(situation(LAKE, north_m=120, autopilot=Autopilot(return_altitude_m=30), **state)).value
        assert not way.native
        return min(step.altitude_m for step in way.steps[:-1])

    assert level_m(altitude_m=10) == 30
    assert level_m(east_m=60, altitude_m=44) > 46


@pytest.mark.parametrize(
    ("policy", "state", "code"),
    [
        (hilly(terrain(source_cell_m=450)), {}, "terrain_too_coarse"),
        (LAKE, {"home": Home(north_m=75)}, "take_off_ground_unknown"),
    ],
)
def test_terrain_that_cannot_give_heights_refuses_all_but_the_ways_down(policy, state, code):
    assert outcome("ASCEND(distance=5)", policy, **state) == f"policy:{code}"
    assert {outcome(proposal, policy, east_m=-20, **state) for proposal in WAYS_DOWN} == {"approved"}


def test_the_bridge_refuses_it_too_and_the_guard_ends_a_plan_that_drifts_over_it():
    world = World.in_the_air(LAKE, standing_on())
    across = FlyTo(north_m=120, east_m=0, altitude_m=10, heading_deg=0, speed_mps=5)
    assert world.attempt((across,)).code == "ground_unknown"
    world.fly("MOVE(direction='north', distance=48)")
    plan_id = world.send("HOVER(duration=60)")
    world.inject(faults.Drift(1, 0, 0))
    assert world.finish(plan_id).code == "over_unknown_ground"
