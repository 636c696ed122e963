"""The way home, and the search for a way round."""

import math
import random

import pytest
import shapely
from support.judging import USUAL, at, box, config, judge, outcome, situation

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.steps import TouchDown
from nllm_ros.domain.vehicle import Autopilot, Home, Tightened
from nllm_ros.safety import routing
from nllm_ros.safety.homeward import way_home
from nllm_ros.safety.routing import MOST_BARRIERS

RETURNS_AT_30 = Autopilot(return_altitude_m=30)


def way(policy=USUAL, **state):
    found = way_home(situation(policy, **state)).value
    assert found.steps[-1] == TouchDown()
    return found.native, [(round(s.north_m, 1), round(s.east_m, 1), s.altitude_m) for s in found.steps[:-1]]


def test_px4s_return_is_used_where_its_climb_and_its_line_are_legal():
    assert way(east_m=90, home=Home(north_m=3, east_m=4), autopilot=RETURNS_AT_30) == (True, [(0, 90, 30), (3, 4, 30)])
    assert way(east_m=90, altitude_m=50, autopilot=RETURNS_AT_30) == (True, [(0, 90, 50), (0, 0, 50)])
    assert {step.speed_mps for step in way_home(situation(east_m=90, autopilot=RETURNS_AT_30)).value.steps[:-1]} == {5}


@pytest.mark.parametrize(
    ("tightened", "native"),
    [
        (Tightened(max_altitude_m=33), False),
        (Tightened(max_altitude_m=33.1), True),
        (Tightened(max_speed_mps=4.9), False),
        (Tightened(max_speed_mps=5), True),
    ],
)
def test_px4s_return_is_not_used_where_it_would_break_a_limit(tightened, native):
    assert way(east_m=90, autopilot=RETURNS_AT_30, tightened=tightened)[0] is native


def test_px4s_return_is_not_trusted_to_climb_over_an_obstacle():
    native, corners = way(north_m=-150, home=Home(east_m=1), autopilot=Autopilot(return_altitude_m=60))
    assert not native
    assert shapely.LineString([(-150, 0), *(corner[:2] for corner in corners)]).distance(shapely.Point(-100, 0)) > 16.9


@pytest.mark.parametrize(
    ("policy", "tightened", "speed"),
    [(USUAL, 3, 3), (config(risk={"cruise_speed_mps": 2}), 9, 2), (config(risk={"cruise_speed_mps": 9}), 9, 5)],
)
def test_our_own_way_home_keeps_to_the_slowest_speed(policy, tightened, speed):
    found = way_home(situation(policy, east_m=90, altitude_m=1, tightened=Tightened(max_speed_mps=tightened))).value
    assert [step.speed_mps for step in found.steps[:-1]] == [speed, speed]


def test_a_return_goes_round_a_zone_by_the_shorter_side():
    assert way(north_m=300, east_m=-5, autopilot=RETURNS_AT_30) == (
        False,
        [(207.5, -47.5, 20), (142.5, -47.5, 20), (0, 0, 20)],
    )
    assert judge("RTH()", north_m=300, east_m=5).path[1:3] == ((207.5, 47.5, 20), (142.5, 47.5, 20))


def test_a_return_goes_round_a_corner_of_the_fence():
    corner = config(site={"fence": {"横": box(-20, -20, 20, 200), "縦": box(-20, 160, 200, 200)}})
    assert way(corner, north_m=150, east_m=180) == (False, [(12.5, 167.5, 20), (0, 0, 20)])


def test_a_return_first_regains_a_legal_height():
    assert way(east_m=90, altitude_m=150)[1] == [(0, 90, 147), (0, 0, 147)]
    assert way(east_m=90, altitude_m=1)[1] == [(0, 90, 2), (0, 0, 2)]
    assert way(east_m=90, tightened=Tightened(max_altitude_m=3))[1] == [(0, 90, 2), (0, 0, 2)]


def test_a_return_from_inside_a_margin_leaves_it_first():
    assert way(north_m=203, east_m=10)[1] == [(207.5, 10, 20), (207.5, 47.5, 20), (142.5, 47.5, 20), (0, 0, 20)]


def test_home_stays_reachable_just_outside_the_range_or_inside_a_margin():
    assert way(home=Home(north_m=30, east_m=40), tightened=Tightened(max_range_m=20))[1] == [(30, 40, 20)]
    assert way(home=Home(north_m=148, east_m=3))[1] == [(148, 3, 20)]
    assert way(north_m=148, east_m=90, home=Home(north_m=148))[1] == [(148, 0, 20)]
    assert len(way(north_m=149.9, east_m=90, home=Home(north_m=148))[1]) > 1
    assert way(home=Home(north_m=-87))[1] == [(-87, 0, 20)]


@pytest.mark.parametrize(
    ("policy", "state"),
    [
        (config(site={"no_fly": {"壁": box(100, -600, 110, 600)}}), {"north_m": 200}),
        (config(site={"no_fly": {"全部": box(-600, -600, 600, 600)}}), {"north_m": 200}),
        (USUAL, {"home": Home(north_m=170)}),
        (USUAL, {"north_m": -100, "altitude_m": 60, "tightened": Tightened(max_altitude_m=30)}),
    ],
)
def test_with_no_legal_way_home_the_return_is_refused(policy, state):
    assert outcome("RTH()", policy, **state) == "simulation:no_way_home"


def test_the_way_home_needs_a_position_and_a_home():
    assert way_home(situation(pose=None)).error.code is ChainCode.NO_TELEMETRY
    assert way_home(situation(home=None)).error.code is ChainCode.NO_HOME


def test_a_zone_that_a_permit_opens_or_an_obstacle_below_is_not_flown_round():
    policy = config(site={"places": {"煙突": at(100, 35, height_m=10, radius_m=20)}, "routes": {}})
    assert way(policy, north_m=300, east_m=5) == way(north_m=300, east_m=5)


def test_the_shortest_of_many_ways_is_found():
    walls = {"一": box(50, -200, 60, 30), "二": box(120, -30, 130, 200), "三": box(190, -200, 200, 30)}
    corners = [corner[:2] for corner in way(config(site={"no_fly": walls}), north_m=260)[1]]
    assert corners == [(207.5, 37.5), (182.5, 37.5), (137.5, -37.5), (112.5, -37.5), (67.5, 37.5), (42.5, 37.5), (0, 0)]


def test_a_way_through_a_field_of_circles_keeps_clear_of_each():
    zones = {
        f"{row}-{column}": at(100 + 40 * row, 40 * column - 160, radius_m=8) for row in range(6) for column in range(9)
    }
    policy = config(site={"no_fly": zones})
    line = shapely.LineString([(400, 0), *(corner[:2] for corner in way(policy, north_m=400)[1])])
    assert min(line.distance(shapely.Point(zone["north_m"], zone["east_m"])) for zone in zones.values()) > 13
    assert line.length < 650


def test_a_crowd_of_zones_elsewhere_does_not_close_the_gaps_on_the_way():
    zones = {
        f"{row}-{column}": at(50 * row + 25, 50 * column + 25, radius_m=8)
        for row in range(-9, 9)
        for column in range(-9, 9)
    }
    corners = way(config(site={"places": {}, "routes": {}, "no_fly": zones}), north_m=200, east_m=200)[1]
    line = shapely.LineString([(200, 200), *(corner[:2] for corner in corners)])
    assert min(line.distance(shapely.Point(zone["north_m"], zone["east_m"])) for zone in zones.values()) > 13
    assert line.length < 340


def test_a_ragged_outline_is_flown_round_by_its_sketch():
    turns = [(40 + index % 2 * 1.5, index * math.tau / 4000) for index in range(4000)]
    saw = [at(200 + radius_m * math.cos(turn), radius_m * math.sin(turn)) for radius_m, turn in turns]
    policy = config(site={"no_fly": {"鋸": saw}})
    line = shapely.LineString([(300, 0), *(corner[:2] for corner in way(policy, north_m=300)[1])])
    assert 41.5 + 7 < line.distance(shapely.Point(200, 0)) < 41.5 + 7 + 2 * 2


def test_an_outline_that_no_simplifying_can_bound_gives_no_way(monkeypatch):
    monkeypatch.setattr(routing, "MOST_CORNERS", 1)
    assert outcome("RTH()", wall_of(3), north_m=200) == "simulation:no_way_home"


def wall_of(houses):
    zones = {f"家{n}": box(100, 12 * n - 6 * houses, 110, 12 * n - 6 * houses + 10) for n in range(houses)}
    return config(site={"places": {}, "routes": {}, "no_fly": zones})


def test_climbing_deep_inside_a_zone_or_across_one_with_no_area_meets_it():
    zones = {"広場": box(100, -200, 400, 200), "線": [at(-50, -20), at(-50, 0), at(-50, 20)]}
    policy = config(site={"places": {}, "routes": {}, "no_fly": zones})
    assert outcome("ASCEND(distance=5)", policy, north_m=250) == "simulation:no_fly_zone"
    assert outcome("MOVE(direction='south', distance=90)", policy) == "simulation:no_fly_zone"
    assert len(way(policy, north_m=-90)[1]) == 3


def test_a_wall_of_small_zones_is_flown_round_as_one():
    assert way(wall_of(40), north_m=200)[1] == [(117.5, 245.5, 20), (92.5, 245.5, 20), (0, 0, 20)]


def test_the_search_gives_up_at_its_limit_of_zones_or_of_tries(monkeypatch):
    assert outcome("RTH()", wall_of(MOST_BARRIERS + 4), north_m=200) == "simulation:no_way_home"
    monkeypatch.setattr(routing, "_REACHES_M", (2, 2))
    assert outcome("RTH()", wall_of(40), north_m=200) == "simulation:no_way_home"


def test_a_way_keeps_its_slack_from_a_zone_that_the_straight_line_never_met():
    zones = {"正面": box(100, -10, 120, 30), "脇": box(105, -40, 115, -23.5)}
    corners = way(config(site={"places": {}, "routes": {}, "no_fly": zones}), north_m=200)[1]
    assert corners == [(127.5, 37.5, 20), (92.5, 37.5, 20), (0, 0, 20)]


def test_skipping_lines_that_run_into_corners_never_lengthens_a_way(monkeypatch):
    dice = random.Random(1)
    spots = [(dice.uniform(40, 300), dice.uniform(-150, 150)) for _ in range(30)]
    zones = {f"{n:.0f}": box(n, e, n + 20, e + 25) if e > 0 else at(n, e, radius_m=12) for n, e in spots}
    policy = config(site={"places": {}, "routes": {}, "no_fly": zones})
    pruned = [way(policy, north_m=360, east_m=east_m) for east_m in range(-200, 201, 25)]
    monkeypatch.setattr(routing, "_GRAZE", math.inf)
    assert pruned == [way(policy, north_m=360, east_m=east_m) for east_m in range(-200, 201, 25)]
    assert sum(len(corners) > 2 for _, corners in pruned) > 8
