"""A slow pace, a held nose, the flight to above home, and what may follow a landing."""

from itertools import pairwise

import pytest
from support.judging import config, judge, outcome, situation

from nllm_ros.domain.steps import FlyTo, Turn
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.vehicle import Home, Tightened
from nllm_ros.japanese.speak.replies import reply
from nllm_ros.safety.recheck import recheck

LEVEL = [
    "GOTO(place='小屋'",
    "WAYPOINT_NAV(waypoints=['畑', '小屋']",
    "PATROL(location='見回り'",
    "GOTO(lat=35, lon=135.001",
]
MOVE, ORBIT = "MOVE(direction='right', distance=10", "ORBIT(radius=9, direction='cw', laps=1"


@pytest.mark.parametrize("call", [*LEVEL, MOVE, ORBIT])
def test_a_slow_pace_is_the_configured_speed_within_the_limit(call):
    policy, proposal = config(risk={"slow_speed_mps": 0.8}), f"{call}, pace='slow')"
    judgement = judge(proposal, policy)
    assert {step.speed_mps for step in judgement.steps} == {0.8}
    assert "ゆっくり（秒速0.8メートル）" in reply(judgement, situation(policy))
    assert {step.speed_mps for step in judge(proposal, policy, tightened=Tightened(max_speed_mps=0.7)).steps} == {0.7}


@pytest.mark.parametrize("call", LEVEL)
def test_a_held_nose_keeps_the_present_heading(call):
    judgement = judge(f"{call}, nose='held')", heading_deg=200)
    assert {(type(step), step.heading_deg) for step in judgement.steps} == {(FlyTo, 200)}
    assert "機首の向きを変えずに" in reply(judgement, situation())


@pytest.mark.parametrize("call", [*LEVEL, MOVE])
def test_a_bearing_is_turned_to_first_and_then_kept(call):
    policy = config(whitelist={"drone": [call.partition("(")[0]]})
    judgement = judge(f"{call}, heading=270)", policy)
    assert judgement.steps[0] == Turn(by_deg=-90, heading_deg=270)
    assert {step.heading_deg for step in judgement.steps} == {270}
    assert recheck(judgement.steps, situation(policy)) is None
    assert "機首を方位270度（西）に向けたまま" in reply(judgement, situation())


def test_left_and_right_go_by_the_heading_that_is_held():
    end = judge(f"{MOVE}, heading=90)").end
    assert (end.north_m, end.east_m) == pytest.approx((-10, 0))


def test_a_nose_held_on_a_place_follows_it():
    judgement = judge("MOVE(direction='east', distance=60, facing='畑')", heading_deg=90)
    headings = [step.heading_deg for step in judgement.steps]
    assert (headings[0], headings[-1], judgement.end.east_m) == pytest.approx((0, 315, 60))
    assert max(abs(shortest_turn(*pair)) for pair in pairwise(headings)) <= 20
    assert "機首を畑に向けたまま" in reply(judgement, situation())


def test_a_place_overhead_gives_no_bearing():
    assert judge("GOTO(place='畑', facing='畑')", east_m=60).end.heading_deg == pytest.approx(315)
    assert len(judge("MOVE(direction='north', distance=100, facing='畑')").steps) < 10
    assert outcome(f"{MOVE}, facing='畑')", north_m=60) == "validator:already_there"


@pytest.mark.parametrize("rivals", ["speed=2, pace='slow'", "nose='held', heading=0", "heading=0, facing='畑'"])
def test_two_speeds_or_two_headings_are_refused(rivals):
    assert outcome(f"GOTO(place='小屋', {rivals})") == "validator:wrong_arguments"


def test_above_home_is_over_the_last_take_off_point_and_stays_up():
    state = {"north_m": 40, "home": Home(east_m=30)}
    judgement = judge("GOTO(above='home'); HOVER(duration=5)", **state)
    assert (judgement.end.north_m, judgement.end.east_m, judgement.end.altitude_m) == (0, 30, 20)
    assert "着陸せずに" in reply(judgement, situation(**state))


@pytest.mark.parametrize("landing", ["LAND()", "RTH()"])
@pytest.mark.parametrize(
    ("then", "expected"),
    [
        ("HOVER()", "validator:hovers_after_landing"),
        ("HOVER(duration=5)", "validator:hovers_after_landing"),
        ("CAMERA(action='photo'); HOVER(duration=5); SET_LIMIT(max_speed=3)", "validator:hovers_after_landing"),
        ("HOVER(duration=5); CAMERA(action='video_stop')", "approved"),
        ("HOVER(duration=5); TAKEOFF(); HOVER()", "approved"),
    ],
)
def test_nothing_follows_a_landing_but_what_can_be_done_on_the_ground(landing, then, expected):
    assert outcome(f"{landing}; {then}") == expected
