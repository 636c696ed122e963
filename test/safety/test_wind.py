"""What wind and this flight's drain do to the cost of a plan, and the wind limit."""

import pytest
from support.judging import config, outcome, situation

from nllm_ros.domain.vehicle import Wind
from nllm_ros.japanese.speak import status
from nllm_ros.safety import risk

NORTHERLY = Wind(north_mps=-6, east_mps=0)
LIMITED = config(limits={"max_wind_mps": 5})


def home_pct(**state):
    return risk.battery_to_come_home_pct(situation(east_m=200, **state)) - 15


def test_a_measured_drain_counts_only_when_it_is_worse_than_the_rated_one():
    assert home_pct(drain_pct_per_s=0.001) == home_pct()
    assert home_pct(drain_pct_per_s=200 / 1500) == pytest.approx(2 * home_pct())


def test_a_headwind_costs_more_than_a_crosswind_and_a_tailwind_earns_nothing():
    head, tail = (home_pct(wind=Wind(north_mps=0, east_mps=east_mps)) for east_mps in (6, -6))
    assert head > home_pct(wind=NORTHERLY) == tail > home_pct()


@pytest.mark.parametrize(
    "proposal", ["MOVE(direction='east', distance=400)", "ORBIT(radius=30, direction='cw', laps=2)"]
)
def test_a_plan_that_the_battery_lasts_in_still_air_may_not_in_a_wind(proposal):
    assert outcome(proposal, battery_pct=29) == "approved"
    assert outcome(proposal, battery_pct=29, wind=Wind(north_mps=0, east_mps=9)) == "risk:battery_reserve"


def test_over_the_wind_limit_only_the_ways_down_are_allowed():
    assert outcome("ASCEND(distance=5)", LIMITED, wind=NORTHERLY) == "policy:too_windy"
    assert {outcome(proposal, LIMITED, wind=NORTHERLY) for proposal in ("HOVER()", "LAND()", "RTH()")} == {"approved"}
    assert outcome("ASCEND(distance=5)", LIMITED, wind=Wind(north_mps=3, east_mps=4)) == "approved"
    assert outcome("ASCEND(distance=5)", LIMITED) == "approved"


def test_the_wind_is_told_by_where_it_comes_from():
    assert status.answer("wind", situation(LIMITED, wind=NORTHERLY)) == (
        "機体の推定では、北の風、秒速6メートルです。上限は秒速5メートルです。"
    )
    assert "ほぼ無風" in status.answer("wind", situation(wind=Wind(north_mps=0.1, east_mps=0)))
    assert "風速計で確かめてください" in status.answer("wind", situation())
