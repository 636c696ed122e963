"""The whole path stays inside the envelope or, from outside, only comes back."""

import pytest
from support.judging import USUAL, at, box, config, judge, outcome, refusal, situation

from nllm_ros.domain import steps as s
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Home, Pose, Tightened
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.grounding import Guess
from nllm_ros.safety.recheck import recheck

FENCED = config(site={"fence": {"敷地": box(-200, -100, 120, 100)}})


def move(direction, distance):
    return f"MOVE(direction='{direction}', distance={distance})"


def leg(north_m, east_m, altitude_m):
    return (s.FlyTo(north_m=north_m, east_m=east_m, altitude_m=altitude_m, heading_deg=0, speed_mps=5),)


@pytest.mark.parametrize(
    ("allowed", "too_far", "policy", "code", "figures"),
    [
        ("ASCEND(distance=129.99)", "ASCEND(distance=130)", USUAL, "ceiling", (150, 150, "")),
        ("DESCEND(distance=18.009)", "DESCEND(distance=18.02)", USUAL, "floor", (1.98, 2, "")),
        (move("east", 500.01), move("east", 500.02), USUAL, "range", (500.02, 500, "")),
        (move("north", 145.009), move("north", 145.02), USUAL, "no_fly_zone", (None, 5, "公園")),
        (move("south", 85), move("south", 85.02), USUAL, "obstacle", (None, 5, "煙突")),
        (move("east", 95), move("east", 95.02), FENCED, "fence", (None, 5, "")),
        (move("north", 149.9), move("north", 150), config(site={"margin_m": 0}), "no_fly_zone", (None, 0, "公園")),
        ("LAND(); TAKEOFF(altitude=2)", "LAND(); TAKEOFF(altitude=1)", USUAL, "takes_off_too_low", (1, 2, "")),
    ],
)
def test_each_limit_holds_at_its_boundary(allowed, too_far, policy, code, figures):
    assert outcome(allowed, policy) == "approved"
    assert (outcome(too_far, policy), refusal(too_far, policy)) == (f"simulation:{code}", figures)


@pytest.mark.parametrize(
    ("proposal", "state", "code"),
    [
        ("ASCEND(distance=70); ASCEND(distance=70); DESCEND(distance=100)", {}, "ceiling"),
        ("ASCEND(distance=129.9999999)", {}, "ceiling"),
        ("SET_LIMIT(max_altitude=30); ASCEND(distance=10)", {}, "ceiling"),
        (f"{move('east', 300)}; {move('east', 300)}; {move('west', 600)}", {}, "range"),
        ("ORBIT(radius=60, direction='cw', laps=1)", {"east_m": 450, "heading_deg": 90}, "range"),
        ("GOTO(place='丘')", {}, "no_fly_zone"),
        (move("northeast", 60), {"north_m": 172, "east_m": -70}, "no_fly_zone"),
        ("ORBIT(radius=86, direction='cw', laps=1, place='畑')", {"altitude_m": 60}, "no_fly_zone"),
        (
            "ORBIT(radius=86, direction='cw', laps=0.25)",
            {"north_m": 60, "heading_deg": 135, "altitude_m": 60},
            "no_fly_zone",
        ),
        ("TAKEOFF()", {"north_m": 170, "altitude_m": 0}, "no_fly_zone"),
        ("ORBIT(radius=20, direction='cw', laps=0.5, place='煙突')", {}, "obstacle"),
        ("DESCEND(altitude=44.9)", {"north_m": -100, "altitude_m": 60}, "obstacle"),
        ("GOTO(place='煙突'); LAND()", {"altitude_m": 60}, "obstacle"),
        (move("south", 200), {"altitude_m": 44.98}, "obstacle"),
        (move("south", 200), {"altitude_m": 60, "home": Home(above_anchor_m=-20)}, "obstacle"),
        ("TAKEOFF(altitude=60)", {"north_m": -87, "altitude_m": 0}, "obstacle"),
    ],
)
def test_a_plan_is_judged_all_along_its_path(proposal, state, code):
    assert outcome(proposal, **state) == f"simulation:{code}"


@pytest.mark.parametrize(
    ("proposal", "state"),
    [
        ("ASCEND(distance=10); SET_LIMIT(max_altitude=25)", {}),
        (move("south", 200), {"altitude_m": 44.995}),
        (move("south", 200), {"altitude_m": 30, "home": Home(above_anchor_m=20)}),
        ("ORBIT(radius=86, direction='ccw', laps=0.25)", {"north_m": 60, "heading_deg": 135, "altitude_m": 60}),
        ("ORBIT(radius=20, direction='cw', laps=2, place='煙突')", {}),
        ("ROTATE(heading=90); HOVER(duration=3); LAND()", {"north_m": 170}),
    ],
)
def test_what_keeps_clear_is_approved(proposal, state):
    assert outcome(proposal, **state) == "approved"


def test_the_ceiling_comes_down_with_the_ground_and_never_rises_with_the_take_off_point():
    valley = config(site={"lowest_ground_below_home_m": 30})
    assert refusal("ASCEND(altitude=149)", valley)[1] == 120
    assert refusal("ASCEND(altitude=149)", valley, home=Home(above_anchor_m=0.5))[1] == 119.5
    assert refusal("ASCEND(altitude=149)", valley, home=Home(above_anchor_m=-25))[1] == 120


def test_circles_and_holes_are_zones_too():
    zones = {"丸": at(0, 100, radius_m=20), "輪": {"outline": box(-60, -60, 60, 60), "holes": [box(-30, -30, 30, 30)]}}
    policy = config(site={"no_fly": zones})
    assert (
        outcome(move("east", 25), policy) == outcome(move("south", 24.9), policy, north_m=50, east_m=100) == "approved"
    )
    assert refusal(move("east", 26), policy)[2] == "輪"
    assert refusal(move("south", 25.1), policy, north_m=50, east_m=100)[2] == "丸"


@pytest.mark.parametrize(
    ("state", "back", "onward"),
    [
        ({"altitude_m": 160}, "DESCEND(distance=1)", "ASCEND(distance=1)"),
        ({"east_m": 520}, move("west", 1), "ORBIT(radius=5, direction='cw', laps=1)"),
        ({"altitude_m": 160}, "DESCEND(distance=20)", move("east", 5)),
        ({"altitude_m": 1}, "ASCEND(distance=0.1)", "DESCEND(distance=0.1)"),
        ({"altitude_m": 1}, "ASCEND(distance=5)", move("east", 5)),
        ({"east_m": 500.5}, move("west", 0.2), move("east", 0.2)),
        ({"east_m": 520}, move("west", 200), move("north", 5)),
        ({"east_m": 520}, "DESCEND(distance=5)", "ASCEND(distance=5)"),
        ({"east_m": 520}, move("northwest", 100), move("west", 1030)),
        ({"north_m": 145.5}, move("south", 0.2), move("north", 0.2)),
        ({"north_m": 147}, move("south", 50), move("north", 80)),
        ({"north_m": 160}, move("south", 5), move("east", 5)),
        ({"north_m": 160}, "DESCEND(distance=5)", "ASCEND(distance=5)"),
        ({"north_m": -87}, "ASCEND(distance=5)", "DESCEND(distance=5)"),
        ({"north_m": -87}, move("north", 5), move("south", 40)),
    ],
)
def test_from_outside_only_the_way_back_is_allowed(state, back, onward):
    assert outcome(back, **state) == "approved"
    assert outcome(onward, **state).startswith("simulation:")


def test_leaving_a_zone_is_no_licence_to_cross_a_thin_part_of_it():
    hook = [
        at(0, 0),
        at(-10, 0),
        at(-10, 401.01),
        at(50, 401.01),
        at(50, 401),
        at(-9, 401),
        at(-9, 2),
        at(10, 2),
        at(10, 0),
    ]
    policy = config(site={"no_fly": {"鉤": hook}, "margin_m": 0})
    assert outcome(move("east", 390), policy, north_m=5, east_m=1.5) == "approved"
    assert outcome(move("east", 490), policy, north_m=5, east_m=1.5) == "simulation:no_fly_zone"


def test_a_steep_diagonal_is_not_straight_down():
    above = situation(altitude_m=160)
    assert recheck(leg(0.49, 0, 155), above) is None
    assert recheck(leg(0.5, 0, 155), above).code is recheck(leg(0.2, 0, 159.9), above).code is ChainCode.CEILING


@pytest.mark.parametrize(
    ("state", "end"),
    [
        ({"altitude_m": 160}, (0.2, 0, 159.85)),
        ({"altitude_m": 1}, (0.2, 0, 1.15)),
        ({"north_m": 160}, (160.2, 0, 19.85)),
        ({"north_m": -87}, (-87.2, 0, 20.15)),
    ],
)
def test_a_shallow_step_is_no_way_to_creep_sideways(state, end):
    assert recheck(leg(*end), situation(**state)) is not None


def test_an_arc_from_outside_must_recede_all_the_way():
    def arc(laps):
        return (s.Circle(north_m=0, east_m=500, radius_m=10, clockwise=True, laps=laps, speed_mps=2),)

    assert recheck(arc(0.5), situation(east_m=510)) is None
    assert recheck(arc(0.9), situation(east_m=510)).code is ChainCode.RANGE


def test_with_no_margin_a_leg_may_pass_close_by_a_corner():
    assert outcome(move("northeast", 60), config(site={"margin_m": 0}), north_m=170.5, east_m=-70) == "approved"


def test_a_circle_must_begin_on_itself():
    circle = (s.Circle(north_m=11.5, east_m=0, radius_m=10, clockwise=True, laps=1, speed_mps=2),)
    assert recheck(circle, situation()) is None
    assert (
        recheck(circle, situation(north_m=-0.1)).code
        is recheck(circle, situation(north_m=9)).code
        is ChainCode.OFF_THE_CIRCLE
    )


def test_landing_by_an_obstacle_is_allowed_with_a_warning():
    judgement = judge("LAND()", north_m=-100, altitude_m=60)
    assert (judgement.verdict, judgement.warning) == ("approved", Refusal(ChainCode.LANDING_NEAR_OBSTACLE, name="煙突"))
    assert judge("LAND()", north_m=170).warning is None
    assert judge("LAND()", guess=Guess(), north_m=-100, altitude_m=60).warning == judgement.warning


@pytest.mark.parametrize(
    ("pose", "expected"),
    [
        ((0, 0, 20), []),
        ((0, 500, 150), []),
        ((0, 500.009, 1.991), []),
        ((0, 0, 153), [("ceiling", 3, 150, "")]),
        ((303, 404, 0.5), [("floor", 1.5, 2, ""), ("range", 5, 500, "")]),
        ((152, 0, 20), [("no_fly_zone", 6.99, 5, "公園")]),
        ((-87, 0, 20), [("obstacle", 1.99, 5, "煙突")]),
        ((-100, 0, 42), [("obstacle", 3, 5, "煙突")]),
    ],
)
def test_the_guard_is_told_how_far_outside_each_limit_a_position_is(pose, expected):
    found = Envelope.of(situation()).excursions(
        Pose(north_m=pose[0], east_m=pose[1], altitude_m=pose[2], airborne=True)
    )
    assert [(e.code.value, round(e.value, 2), e.limit, e.name) for e in found] == expected


def test_an_obstacles_top_is_measured_from_the_anchor():
    (found,) = Envelope.of(situation(home=Home(above_anchor_m=10))).excursions(Pose(north_m=-100, altitude_m=32))
    assert found.value == pytest.approx(3)


def test_a_tightened_limit_never_loosens_the_configured_one():
    envelope = Envelope.of(situation(tightened=Tightened(max_altitude_m=999, max_range_m=999, max_speed_mps=99)))
    assert (envelope.ceiling_m, envelope.range_m, envelope.speed_mps) == (150, 500, 20)
