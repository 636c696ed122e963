"""Each action becomes the steps that it means."""

import math

import pytest
from support.judging import config, judge, outcome, refusal

from nllm_ros.domain.vehicle import Home, Pose, Tightened


def flat(step):
    later = {"pictures", "interval_s"}
    return tuple(
        round(value, 2) if isinstance(value, float) else value for value in step.model_dump(exclude=later).values()
    )


def steps(proposal, *policy, **state):
    judgement = judge(proposal, *policy, **state)
    assert judgement.verdict == "approved", judgement.reasons
    assert judgement.parts[-1].end.model_dump() == pytest.approx(judgement.end.model_dump())
    return [flat(step) for step in judgement.steps]


@pytest.mark.parametrize(
    ("direction", "north_m", "east_m"),
    [
        ("forward", 5, 17),
        ("backward", 5, -3),
        ("left", 15, 7),
        ("right", -5, 7),
        ("north", 15, 7),
        ("northeast", 12.07, 14.07),
        ("east", 5, 17),
        ("southeast", -2.07, 14.07),
        ("south", -5, 7),
        ("southwest", -2.07, -0.07),
        ("west", 5, -3),
        ("northwest", 12.07, -0.07),
    ],
)
def test_a_move_keeps_its_heading_and_height(direction, north_m, east_m):
    flown = steps(f"MOVE(direction='{direction}', distance=10)", north_m=5, east_m=7, heading_deg=90)
    assert flown == [("fly_to", north_m, east_m, 20, 90, 5)]


@pytest.mark.parametrize(
    ("proposal", "expected"),
    [
        ("ASCEND(distance=7)", [("fly_to", 0, 0, 27, 30, 5)]),
        ("ASCEND(altitude=19.5)", [("fly_to", 0, 0, 19.5, 30, 5)]),
        ("DESCEND(distance=7)", [("fly_to", 0, 0, 13, 30, 5)]),
        ("DESCEND(altitude=7)", [("fly_to", 0, 0, 7, 30, 5)]),
        (
            "MOVE(direction='east', distance=9, speed=2, altitude=30)",
            [("fly_to", 0, 0, 30, 30, 5), ("fly_to", 0, 9, 30, 30, 2)],
        ),
        ("GOTO(place='小屋', speed=3, altitude=9)", [("fly_to", 0, 0, 9, 30, 5), ("fly_to", 60, 80, 9, 53.13, 3)]),
        ("GOTO(lat=35.0005, lon=135.001, speed=4)", [("fly_to", 55.47, 91.29, 20, 58.72, 4)]),
        ("WAYPOINT_NAV(waypoints=['小屋', '畑'])", [("fly_to", 60, 80, 20, 53.13, 5), ("fly_to", 60, 0, 20, 270, 5)]),
        ("PATROL(location='見回り')", [("fly_to", 60, 0, 20, 0, 5), ("fly_to", 60, 80, 20, 90, 5)]),
        ("ROTATE(direction='left', angle=270)", [("turn", -270, 120)]),
        ("ROTATE(direction='right', angle=360)", [("turn", 360, 30)]),
        ("ROTATE(heading=300)", [("turn", -90, 300)]),
        ("ROTATE(heading=0)", [("turn", -30, 0)]),
        ("ROTATE(place='小屋')", [("turn", 23.13, 53.13)]),
        ("HOVER(); HOVER(duration=3)", [("brake",), ("wait", 3)]),
        ("LAND(); TAKEOFF()", [("touch_down",), ("lift_off", 5)]),
        ("LAND(); TAKEOFF(altitude=8)", [("touch_down",), ("lift_off", 8)]),
        ("RTH()", [("go_home",)]),
        (
            "CAMERA(action='photo'); CAMERA(action='gimbal', pitch=-45)",
            [("shoot", "photo", None), ("shoot", "gimbal", -45)],
        ),
        ("IF(sensor='speed', condition='>= 7.5', action='HOVER')", [("rule", "speed", ">=", 7.5, "HOVER")]),
        ("SET_LIMIT(max_altitude=40)", [("tighten", "max_altitude_m", 40)]),
        ("SET_LIMIT(max_range=90)", [("tighten", "max_range_m", 90)]),
        ("SET_LIMIT(max_speed=2); ASCEND(distance=1)", [("tighten", "max_speed_mps", 2), ("fly_to", 0, 0, 21, 30, 2)]),
        ("QUERY(sensor='gps')", []),
        (
            "ORBIT(radius=10, direction='ccw', laps=2)",
            [("fly_to", -8.66, -5, 20, 30, 5), ("circle", 0, 0, 10, False, 2, 3), ("fly_to", 0, 0, 20, 30, 5)],
        ),
        (
            "ORBIT(radius=5, direction='cw', laps=0.25, place='小屋')",
            [("fly_to", 57, 76, 20, 53.13, 5), ("circle", 60, 80, 5, True, 0.25, 1.96), ("fly_to", 0, 0, 20, 30, 5)],
        ),
    ],
)
def test_an_action_resolves_to_absolute_steps(proposal, expected):
    assert steps(proposal, heading_deg=30) == expected


def test_an_orbit_keeps_to_a_tightened_speed():
    assert steps("ORBIT(radius=30, direction='cw', laps=1)", tightened=Tightened(max_speed_mps=2))[1][-1] == 2


def test_a_centre_within_half_a_metre_gives_no_direction():
    orbit = "ORBIT(radius=5, direction='cw', laps=1, place='畑')"
    assert steps(orbit, north_m=59.5, heading_deg=90)[0][1:3] == (55, 0)
    assert steps(orbit, north_m=59.6, heading_deg=90)[0][1:3] == (60, -5)
    assert steps("ROTATE(place='畑')", north_m=59.5) == [("turn", 0, 0)]
    assert (outcome("ROTATE(place='畑')", north_m=59.6), refusal("ROTATE(place='畑')", north_m=59.6)[2]) == (
        "validator:already_there",
        "畑",
    )


def test_a_leg_of_a_metre_or_less_does_not_swing_the_nose():
    assert steps("GOTO(place='畑')", north_m=59, heading_deg=90)[0][4] == 90
    assert steps("GOTO(place='畑')", north_m=58.9, heading_deg=90)[0][4] == 0


def test_a_climb_never_descends_and_a_descent_never_climbs():
    assert (outcome("ASCEND(altitude=19.4)"), refusal("ASCEND(altitude=19.4)")) == (
        "validator:not_above",
        (19.4, 20, ""),
    )
    assert outcome("DESCEND(altitude=20.6)") == "validator:not_below"
    assert outcome("DESCEND(altitude=5)", altitude_m=0) == "validator:on_the_ground"


def test_a_goto_below_an_obstacles_top_stops_short_and_says_so():
    (part,) = judge("GOTO(place='煙突')", altitude_m=44.9).parts
    assert (part.end.north_m, part.end.east_m, part.short_of) == (pytest.approx(-84), pytest.approx(0), ("煙突",))
    assert steps("GOTO(place='煙突')", north_m=-100, east_m=50)[0][1:3] == (-100, 16)
    assert [part.short_of for part in judge("GOTO(place='煙突'); GOTO(place='畑')").parts] == [("煙突",), ()]


@pytest.mark.parametrize("state", [{"altitude_m": 45}, {"altitude_m": 25, "home": Home(above_anchor_m=20)}])
def test_a_goto_above_an_obstacle_and_its_margin_reaches_it(state):
    (part,) = judge("GOTO(place='煙突')", **state).parts
    assert (part.end.north_m, part.short_of) == (-100, ())


def test_each_part_begins_where_the_last_ended():
    first, second = judge("ASCEND(distance=5); LAND()").parts
    assert (first.start.altitude_m, second.start, second.end.airborne) == (20, first.end, False)
    assert [part.action for part in (first, second)] == list(judge("ASCEND(distance=5); LAND()").plan)


def test_a_return_goes_to_the_last_take_off_point():
    away = judge("RTH()", north_m=10, east_m=10, home=Home(north_m=10, east_m=30))
    assert away.end == away.parts[0].end == Pose(north_m=10, east_m=30, heading_deg=90)
    again = judge("GOTO(place='小屋'); LAND(); TAKEOFF(); GOTO(place='畑'); RTH()")
    assert again.end == again.parts[-1].end == Pose(north_m=60, east_m=80, heading_deg=90)


def test_a_plan_starts_from_the_last_target_and_not_from_hover_noise():
    assert steps("ASCEND(distance=5)", north_m=0.4, resting_at=Pose(altitude_m=20.2, airborne=True))[0][1:4] == (
        0,
        0,
        25.2,
    )


def test_a_route_goes_round_the_zone_and_moves_nothing():
    judgement = judge("PLAN_ROUTE(place='丘'); QUERY(sensor='gps')", east_m=5)
    route = judgement.parts[0].route
    assert (judgement.steps, judgement.end.north_m, judgement.path, judgement.parts[1].route) == (
        (),
        0,
        route.path,
        None,
    )
    assert route.path == ((0, 5, 20), pytest.approx((142.5, 47.5, 20)), pytest.approx((207.5, 47.5, 20)), (300, 0, 20))
    assert route.length_m == pytest.approx(sum(map(math.dist, route.path, route.path[1:])))
    assert route.battery_pct == pytest.approx((route.length_m / 5 + 3 * 5 / 3) / 15)


def test_a_route_from_the_ground_is_at_take_off_height_and_ends_clear_of_an_obstacle():
    assert judge("PLAN_ROUTE(place='煙突')", altitude_m=0).path == ((0, 0, 5), pytest.approx((-84, 0, 5)))


def test_no_route_is_offered_to_a_place_out_of_range():
    near = config(limits={"max_range_m": 250})
    assert (outcome("PLAN_ROUTE(place='丘')", near), refusal("PLAN_ROUTE(place='丘')", near)[2]) == (
        "validator:no_route",
        "丘",
    )


def test_coordinates_need_an_anchor():
    assert outcome("GOTO(lat=35, lon=135)", config(site={"home": None})) == "validator:site_not_placed"
    unplaced = config(site={"home": None, "places": {"畑": {"lat": 35, "lon": 135}}, "routes": {}})
    assert outcome("GOTO(place='畑')", unplaced) == "validator:site_not_placed"
    assert outcome("LAND()", unplaced) == "approved"


def test_zero_is_a_latitude_and_a_longitude_like_any_other():
    equator = config(site={"home": {"lat": 0.0001, "lon": 0.0001}})
    assert steps("GOTO(lat=0, lon=0)", equator)[0][1:3] == (-11.06, -11.13)


def test_the_path_shows_every_corner_and_the_circle():
    assert judge("HOVER(); GOTO(place='畑', altitude=30.126); LAND()", east_m=0.004).path == (
        (0, 0, 20),
        (0, 0, 30.13),
        (60, 0, 30.13),
        (60, 0, 0),
    )
    circle = judge("ORBIT(radius=10, direction='cw', laps=3)").path[1:-1]
    assert len(circle) == 38
    assert [math.hypot(north_m, east_m) for north_m, east_m, _ in circle] == pytest.approx([10] * 38, abs=0.01)
    assert circle[2][1] < 0
