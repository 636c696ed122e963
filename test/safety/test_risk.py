"""Battery to come home, room to brake, and the model of motion behind both."""

import math

import pytest
from support.judging import box, config, judge, outcome, refusal, situation, vehicle

from nllm_ros.domain import steps as s
from nllm_ros.domain.vehicle import Autopilot, Home, Pose, Tightened, Totals
from nllm_ros.safety import motion
from nllm_ros.safety.course import lay_out
from nllm_ros.safety.risk import battery_to_come_home_pct, seconds_in_the_air

START = Pose(north_m=10, east_m=5, altitude_m=30, airborne=True)
LANDING_S = 10 + 20 / 1.5
WALLED = config(site={"no_fly": {"壁": box(100, -600, 110, 600)}})


def to(north_m=10, altitude_m=30, speed_mps=5):
    return s.FlyTo(north_m=north_m, east_m=5, altitude_m=altitude_m, heading_deg=0, speed_mps=speed_mps)


def circle(laps, clockwise=True, radius_m=10, speed_mps=5):
    return s.Circle(
        north_m=10 - radius_m, east_m=5, radius_m=radius_m, clockwise=clockwise, laps=laps, speed_mps=speed_mps
    )


@pytest.mark.parametrize(
    ("step", "seconds", "length_m"),
    [
        (to(110), 20 + 5 / 3, 100),
        (to(13), 2, 3),
        (to(250, speed_mps=20), 20 + 4, 240),
        (to(altitude_m=60), 11, 30),
        (to(altitude_m=30.75), 1, 0.75),
        (to(altitude_m=15), 10.5, 15),
        (to(), 0, 0),
        (s.LiftOff(altitude_m=6), 10, 24),
        (s.Turn(by_deg=-90, heading_deg=270), 2, 0),
        (circle(2, radius_m=100), 400 * math.pi / 2.7 + 0.9, 400 * math.pi),
        (circle(1, speed_mps=1), 20 * math.pi / 0.9 + 0.3, 20 * math.pi),
        (circle(1, radius_m=4), 8 * math.pi / 1.04 + 1.04 / 3, 8 * math.pi),
        (s.Wait(duration_s=7), 7, 0),
        (s.TouchDown(), 30, 30),
        (s.Brake(), 0, 0),
    ],
)
def test_each_step_has_its_duration_and_length(step, seconds, length_m):
    leg = motion.fly(step, START, vehicle())
    assert (leg.seconds, leg.length_m) == (pytest.approx(seconds), pytest.approx(length_m))


def test_a_landing_from_below_the_take_off_point_still_takes_time():
    assert motion.fly(s.TouchDown(), Pose(altitude_m=-5, airborne=True), vehicle()).seconds == 10


@pytest.mark.parametrize(
    ("laps", "clockwise", "end"), [(0.25, True, (0, 15, 270)), (1.25, False, (0, -5, 90)), (2, True, (10, 5, 180))]
)
def test_a_circle_ends_on_itself_with_the_nose_on_the_centre(laps, clockwise, end):
    pose = motion.pose_after(circle(laps, clockwise), START)
    assert (pose.north_m, pose.east_m, pose.heading_deg, pose.altitude_m) == pytest.approx((*end, 30))


def test_the_speed_flown_is_capped_by_px4s_own_parameter():
    assert motion.flown_speed_mps(15, vehicle()) == 12
    assert motion.flown_speed_mps(15, vehicle(autopilot=Autopilot(max_speed_mps=8))) == 8
    assert motion.braking_distance_m(12) == pytest.approx(31.2)


def test_coming_home_costs_the_way_the_landing_and_the_reserve():
    assert battery_to_come_home_pct(situation(east_m=100)) == pytest.approx((20 + 5 / 3 + LANDING_S) / 15 + 15)
    assert battery_to_come_home_pct(situation(east_m=100, altitude_m=0)) == 15


@pytest.mark.parametrize(
    ("state", "seconds"),
    [
        ({}, 40),
        ({"totals": Totals(flight_m=900)}, 180),
        ({"home": Home(north_m=80, east_m=50), "tightened": Tightened(max_speed_mps=2)}, 65),
    ],
)
def test_with_no_way_home_the_way_out_is_costed(state, seconds):
    assert battery_to_come_home_pct(situation(WALLED, north_m=200, **state)) == pytest.approx(
        (seconds + LANDING_S) / 15 + 15
    )


def test_a_plans_own_distance_joins_the_way_out_and_waiting_on_the_ground_costs_nothing():
    cut_off = situation(WALLED, north_m=200, totals=Totals(flight_m=900))
    course = lay_out(judge("MOVE(direction='east', distance=100)", north_m=300).steps, cut_off).value
    flown_m = math.hypot(100, 100)
    assert seconds_in_the_air(course, cut_off) == pytest.approx(flown_m / 5 + 5 / 3 + (900 + flown_m) / 5 + LANDING_S)
    landed = lay_out((s.TouchDown(), s.Wait(duration_s=500)), situation()).value
    assert seconds_in_the_air(landed, situation()) == pytest.approx(LANDING_S)


def test_the_reserve_must_remain_after_the_plan_and_the_way_home():
    plan = "MOVE(direction='east', distance=450)"
    needed_pct = 15 + (2 * (90 + 5 / 3) + LANDING_S) / 15
    assert outcome(plan, battery_pct=needed_pct + 0.01) == "approved"
    assert outcome(plan, battery_pct=needed_pct - 0.01) == "risk:battery_reserve"
    assert refusal(plan, battery_pct=needed_pct - 1)[:2] == (14, 15)
    assert outcome(f"{plan}; LAND()", battery_pct=needed_pct - 1) == "approved"
    assert refusal("MOVE(direction='east', distance=450, speed=0.1)")[0] == 0


def test_a_landing_cannot_be_promised_for_after_the_battery_is_flat():
    assert outcome("HOVER(duration=2000); LAND()") == "risk:battery_reserve"
    assert outcome("HOVER(duration=20); LAND()") == "approved"
    assert outcome("HOVER(duration=1); LAND()", battery_pct=None) == "risk:battery_unknown"


def test_a_limit_may_not_strand_the_vehicle():
    assert outcome("SET_LIMIT(max_speed=0.01)", east_m=120) == "risk:limit_strands"
    assert outcome("HOVER(); SET_LIMIT(max_speed=0.1); RTH()", east_m=120) == "risk:limit_strands"
    assert outcome("LAND(); SET_LIMIT(max_range=10)", north_m=300) == "approved"
    assert outcome("SET_LIMIT(max_range=10)", north_m=300) == "risk:limit_strands"
    assert outcome("SET_LIMIT(max_speed=1)", east_m=120) == outcome("SET_LIMIT(max_range=10)", east_m=300) == "approved"
    assert outcome("SET_LIMIT(max_range=400)", east_m=120, battery_pct=5) == "approved"
    assert outcome("SET_LIMIT(max_range=400)", WALLED, north_m=200) == "approved"


def test_a_fast_leg_needs_room_to_brake_beyond_its_target():
    def dash(distance, speed):
        return f"MOVE(direction='north', distance={distance}, speed={speed})"

    assert outcome(dash(145, 5)) == outcome(dash(120.9, 12)) == outcome(dash(120.9, 20)) == "approved"
    assert (outcome(dash(121.1, 12)), refusal(dash(121.1, 12))[:2]) == ("risk:braking_room", (24.03, 5))
    assert outcome(dash(145, 5.1)) == "risk:braking_room"
    assert outcome(dash(8, 12), north_m=137) == "approved"
    assert outcome("MOVE(direction='east', distance=490, speed=12)") == "risk:braking_room"
    assert outcome(f"ASCEND(distance=1); {dash(140, 12)}") == "risk:braking_room"


def test_a_vehicle_that_is_already_moving_needs_room_too():
    climb = "ASCEND(distance=1)"
    assert refusal(climb, north_m=140, north_mps=5)[0] == 7.17
    assert outcome(climb, east_m=495, east_mps=5) == "risk:braking_room"
    assert outcome(climb, north_m=140, north_mps=-5) == outcome(climb, north_m=145, north_mps=1) == "approved"
