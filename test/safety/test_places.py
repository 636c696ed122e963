"""Flights beside and over a place, to a point, and round what is in the way. Geometry is checked by plain arithmetic.

The usual site has a chimney 100 m south, 40 m high and 10 m in radius, and a park from 150 to 200 m north, 80 m wide.
"""

import itertools
import math

import pytest
from support.judging import USUAL, at, box, config, judge, outcome, situation

from nllm_ros.domain import steps as s
from nllm_ros.domain.render import render
from nllm_ros.domain.vehicle import Home
from nllm_ros.evaluation.cases import parse_plan
from nllm_ros.inference.notation import FULL, TERSE, calls_of
from nllm_ros.safety.grounding import Guess
from nllm_ros.safety.recheck import recheck
from nllm_ros.safety.sameness import same_flight

NEW_FORMS = [
    "GOTO(place='煙突', side='northeast', offset=10, altitude=30, pace='slow')",
    "GOTO(place='煙突', over=10, speed=3, route='detour')",
    "GOTO(north=-60.5, east=0, nose='held', route='detour')",
    "GOTO(above='home', route='detour')",
    "GOTO(lat=35.003, lon=135, route='detour')",
    "WAYPOINT_NAV(waypoints=['丘', '畑'], route='detour')",
    "PATROL(location='見回り', route='detour')",
    "ROTATE(to='home')",
]


def spot(pose):
    return pose.north_m, pose.east_m, pose.altitude_m


def flat(points):
    return [value for point in points for value in point]


def nearest_to_the_park_m(path):
    points = (
        [one + (other - one) * share / 500 for one, other in zip(start, end, strict=True)]
        for start, end in itertools.pairwise(path)
        for share in range(501)
    )
    return min(math.hypot(max(150 - n, n - 200, 0), max(abs(e) - 40, 0)) for n, e, _ in points)


@pytest.mark.parametrize("text", NEW_FORMS)
def test_each_form_survives_every_spelling_and_passes_an_old_whitelist_and_the_bridge(text):
    plan = parse_plan(text, USUAL.site)
    assert render(plan) == FULL.write(TERSE.read(TERSE.write(calls_of(plan)))) == text
    only = config(whitelist={"drone": [text.partition("(")[0]]})
    judgement = judge(text, only, east_m=30)
    assert judgement.verdict == "approved"
    assert recheck(judgement.steps, situation(only, east_m=30)) is None


@pytest.mark.parametrize(
    "arguments",
    [
        "place='畑', side='north'", "place='畑', offset=5", "side='north', offset=5", "over=5", "north=5", "east=5",
        "route='detour'", "place='煙突', over=10, altitude=20", "place='煙突', over=10, side='east', offset=9",
        "place='畑', north=1, east=1", "lat=35, lon=135, north=1, east=1", "lat=35, east=1", "above='home', over=5",
        "above='home', side='east', offset=5", "north=1, east=1, over=5", "north=1, east=1, speed=2, pace='slow'",
    ],
)  # fmt: skip
def test_two_goals_or_half_of_one_are_refused(arguments):
    assert outcome(f"GOTO({arguments})") == "validator:wrong_arguments"


@pytest.mark.parametrize(
    ("proposal", "code"),
    [
        ("GOTO(place='煙突', over=0)", "bad_value"),
        ("GOTO(place='煙突', over=-5)", "bad_value"),
        ("GOTO(place='煙突', side='north', offset=-5)", "bad_value"),
        ("GOTO(place='煙突', side='left', offset=5)", "bad_value"),
        ("GOTO(north='far', east=0)", "bad_value"),
        ("GOTO(north=-9999999999, east=0)", "bad_value"),
        ("GOTO(place='丘', route='through')", "bad_value"),
        ("ROTATE(to='畑')", "bad_value"),
        ("ROTATE(to='home', place='畑')", "wrong_arguments"),
        ("MOVE(direction='north', distance=5, route='detour')", "unknown_argument"),
        ("GOTO(place='畑', over=10)", "height_unknown"),
        ("ROTATE(to='home')", "already_there"),
        ("GOTO(north=175, east=0, route='detour')", "no_route"),
        ("GOTO(north=1000000000, east=0, route='detour')", "no_route"),
    ],
)
def test_what_has_no_meaning_is_refused(proposal, code):
    assert outcome(proposal) == f"validator:{code}"


@pytest.mark.parametrize(
    ("arguments", "end"),
    [
        ("place='煙突', side='north', offset=8", (-82, 0, 20)),
        ("place='煙突', side='northeast', offset=10", (-100 + 200**0.5, 200**0.5, 20)),
        ("place='小屋', side='west', offset=8, altitude=12", (60, 72, 12)),
        ("north=-60, east=-70", (-60, -70, 20)),
    ],
)
def test_a_gap_is_from_an_obstacle_s_surface_and_from_a_place_s_point(arguments, end):
    assert spot(judge(f"GOTO({arguments})").end) == pytest.approx(end)


@pytest.mark.parametrize("form", ["side='north', offset={}", "over={}"])
@pytest.mark.parametrize(("gap_m", "expected"), [(4.9, "simulation:obstacle"), (5, "approved")])
@pytest.mark.parametrize("altitude_m", [20, 43])
def test_a_gap_may_not_be_less_than_the_margin(form, gap_m, expected, altitude_m):
    assert outcome(f"GOTO(place='煙突', {form.format(gap_m)})", altitude_m=altitude_m) == expected


@pytest.mark.parametrize(
    ("state", "path"),
    [
        ({"altitude_m": 20}, [(0, 0, 50), (-100, 0, 50)]),
        ({"altitude_m": 50}, [(-100, 0, 50)]),
        ({"altitude_m": 70}, [(-100, 0, 70), (-100, 0, 50)]),
        ({"home": Home(above_anchor_m=-6)}, [(0, 0, 56), (-100, 0, 56)]),
    ],
)
def test_an_obstacle_is_crossed_to_at_the_greater_height(state, path):
    assert flat(map(spot, judge("GOTO(place='煙突', over=10)", **state).steps)) == pytest.approx(flat(path))


def test_over_an_obstacle_is_still_under_the_ceiling():
    assert outcome("GOTO(place='煙突', over=110)") == "simulation:ceiling"


def test_home_is_faced_where_the_vehicle_last_took_off():
    assert judge("ROTATE(to='home')", north_m=30, home=Home(east_m=30)).end.heading_deg == pytest.approx(135)


@pytest.mark.parametrize("manner", ["", ", nose='held'", ", heading=90", ", facing='小屋'", ", pace='slow'"])
def test_a_detour_keeps_the_margin_and_its_manner_and_is_nearly_the_shortest(manner):
    judgement = judge(f"GOTO(place='丘', route='detour'{manner})", north_m=100)
    legs = [step for step in judgement.steps if isinstance(step, s.FlyTo)]
    assert (judgement.verdict, spot(judgement.end)) == ("approved", (300, 0, 20))
    assert nearest_to_the_park_m(judgement.path) >= 5
    grazing_m = math.hypot(50, 40) + 50 + math.hypot(100, 40)
    assert grazing_m < sum(itertools.starmap(math.dist, itertools.pairwise(judgement.path))) < grazing_m + 20
    assert {leg.speed_mps for leg in legs} == {1.5 if "slow" in manner else 5}
    if held := {", nose='held'": {0}, ", heading=90": {90}}.get(manner):
        assert {leg.heading_deg for leg in legs} == held


def test_a_detour_with_nothing_in_the_way_is_the_straight_flight():
    assert judge("GOTO(place='畑', route='detour')").steps == judge("GOTO(place='畑')").steps


def test_a_detour_to_an_obstacle_stops_short_of_it():
    end = judge("GOTO(place='煙突', route='detour')", north_m=300).end
    assert spot(end) == pytest.approx((-84, 0, 20))


@pytest.mark.parametrize(
    ("blocked", "offered"),
    [
        ("GOTO(place='丘')", "GOTO(place='丘', route='detour')"),
        ("GOTO(place='煙突', side='south', offset=9)", "GOTO(place='煙突', side='south', offset=9, route='detour')"),
        ("WAYPOINT_NAV(waypoints=['畑', '丘'])", "WAYPOINT_NAV(waypoints=['畑', '丘'], route='detour')"),
        ("MOVE(direction='north', distance=250)", "GOTO(north=250, east=0, nose='held', route='detour')"),
        ("MOVE(direction='left', distance=250, heading=90)", "GOTO(north=250, east=0, heading=90, route='detour')"),
        (
            "GOTO(place='畑'); GOTO(place='丘'); CAMERA(action='photo')",
            "GOTO(place='畑'); GOTO(place='丘', route='detour'); CAMERA(action='photo')",
        ),
    ],
)
def test_a_blocked_flight_stays_refused_and_offers_a_way_round_that_flies(blocked, offered):
    judgement, taken = judge(blocked), judge(offered)
    assert (judgement.verdict, judgement.steps, render(judgement.way_round)) == ("refused", (), offered)
    assert taken.verdict == "approved"
    assert judgement.way_round_m == pytest.approx(sum(itertools.starmap(math.dist, itertools.pairwise(taken.path))))


def test_a_way_round_that_needs_approval_is_offered_and_then_held():
    cautious = config(approval={"beyond_range_m": 100})
    assert outcome(render(judge("GOTO(place='丘')", cautious).way_round), cautious) == "approval:far"


WALLED = config(site={"no_fly": {"川": box(150, -900, 200, 900)}})


@pytest.mark.parametrize(
    ("proposal", "options"),
    [
        pytest.param("GOTO(north=175, east=0)", {}, id="the goal is in the zone"),
        pytest.param("GOTO(place='丘')", {"policy": WALLED}, id="there is no way"),
        pytest.param(
            "GOTO(place='丘')", {"policy": config(risk={"endurance_s": 150})}, id="the battery would not last"
        ),
        pytest.param("GOTO(place='丘'); ASCEND(distance=140)", {}, id="a later step fails"),
        pytest.param("GOTO(place='丘'); MOVE(direction='forward', distance=9)", {}, id="a later step would change"),
        pytest.param("ORBIT(radius=170, direction='cw', laps=1)", {}, id="a circle has no way round"),
        pytest.param("GOTO(north=0, east=600)", {}, id="it is too far"),
        pytest.param("GOTO(place='丘')", {"guess": Guess()}, id="it is only a guess"),
        pytest.param(
            "MOVE(direction='north', distance=250)", {"policy": config(whitelist={"drone": ["MOVE"]})}, id="no GOTO"
        ),
    ],
)
def test_no_way_round_is_offered_unless_the_same_plan_would_fly_by_it(proposal, options):
    judgement = judge(proposal, **options)
    assert (judgement.layer, judgement.way_round) == ("simulation", ())


def test_no_way_leads_over_an_obstacle_behind_a_wall():
    site = {
        "places": {"塔": at(300, 0, height_m=9, radius_m=1)},
        "routes": {},
        "no_fly": {"川": box(150, -900, 200, 900)},
    }
    assert outcome("GOTO(place='塔', over=10, route='detour')", config(site=site)) == "validator:no_route"


def test_the_route_that_was_answered_with_is_the_one_that_flies():
    answer = judge("PLAN_ROUTE(place='丘')")
    assert flat(judge(render(answer.way_round)).path) == pytest.approx(flat(answer.path), abs=0.01)
    assert judge("PLAN_ROUTE(place='丘'); PLAN_ROUTE(place='畑')").way_round == ()


def test_a_coordinate_spelt_in_metres_is_another_plan_since_it_would_need_no_approval():
    said, planned = (parse_plan(f"GOTO({goal})", USUAL.site) for goal in ("lat=35, lon=135", "north=0, east=0"))
    assert judge(render(said), east_m=30).end.distance_to(judge(render(planned), east_m=30).end) < 1e-6
    assert not same_flight(said, planned, situation(east_m=30))
