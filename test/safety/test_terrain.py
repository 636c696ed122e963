"""The chain over terrain: the clearance, the ceiling over the ground, heights above it, and the way home."""

import math
from itertools import pairwise

import numpy as np
import pytest
from pydantic import ValidationError
from support.hills import hillside, hilly, terrain, with_a_lake
from support.judging import at, box, judge, outcome, situation
from support.works import CAMERA

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.steps import FlyTo, TouchDown
from nllm_ros.domain.vehicle import Autopilot, Home, Pose, Tightened
from nllm_ros.japanese.speak import status
from nllm_ros.japanese.speak.replies import reply
from nllm_ros.safety import ground, motion
from nllm_ros.safety.course import lay_out
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.homeward import way_home
from nllm_ros.safety.recheck import recheck

HILL = hilly(camera=CAMERA, site={"areas": {"斜面": box(-40, 30, 40, 110)}})
NEAR, FAR = "simulation:too_near_the_ground", "simulation:too_far_above_the_ground"
RETURNS_AT_30 = Autopilot(return_altitude_m=30, low_battery_action=3)


def said(proposal, policy=HILL, **state):
    return reply(judge(proposal, policy, **state), situation(policy, **state))


def heights_m(judgement, shape=hillside):
    """Above the ground, all along each leg that goes anywhere."""
    path = np.array(judgement.path)
    legs = [np.linspace(a, b, 200) for a, b in pairwise(path) if math.dist(a[:2], b[:2]) > 0.1]
    north_m, east_m, altitude_m = np.vstack(legs).T
    return altitude_m - shape(north_m, east_m)


@pytest.mark.parametrize(
    ("proposal", "state", "expected"),
    [
        ("MOVE(direction='east', distance=60)", {"altitude_m": 30}, NEAR),
        ("MOVE(direction='east', distance=30)", {"altitude_m": 30}, "approved"),
        ("MOVE(direction='west', distance=180)", {"altitude_m": 125}, FAR),
        ("MOVE(direction='west', distance=180)", {"altitude_m": 108}, "approved"),
        ("ORBIT(radius=50, direction='cw', laps=1)", {"altitude_m": 30}, NEAR),
        ("ORBIT(radius=50, direction='cw', laps=1)", {"altitude_m": 40}, "approved"),
        ("DESCEND(altitude=-36)", {"east_m": -200}, "approved"),
        ("DESCEND(altitude=-38)", {"east_m": -200}, NEAR),
        ("ASCEND(altitude=250)", {"east_m": 200, "altitude_m": 180}, "approved"),
        ("TAKEOFF()", {"altitude_m": 0}, "approved"),
        ("TAKEOFF(altitude=1)", {"altitude_m": 0}, "simulation:takes_off_too_low"),
        ("TAKEOFF(altitude=149.5)", {"altitude_m": 0}, FAR),
        ("TAKEOFF(altitude=3)", {"altitude_m": 0, "east_m": 100}, NEAR),
        ("MOVE(direction='east', distance=30, speed=10)", {"altitude_m": 25}, "risk:braking_room"),
        ("MOVE(direction='north', distance=10)", {"east_m": 20, "east_mps": 8}, "risk:braking_room"),
        ("MOVE(direction='north', distance=1000000)", {}, "policy:flight_distance_spent"),
    ],
)
def test_a_path_keeps_between_the_ground_and_the_ceiling_over_it(proposal, state, expected):
    assert outcome(proposal, HILL, **state) == expected


def test_the_clearance_allows_for_sideways_error_and_the_terrains_own():
    least_m = float(hillside(0, 30 + ground.SIDEWAYS_M)) + 2 + 1
    assert outcome("MOVE(direction='east', distance=30)", HILL, altitude_m=least_m - 0.1) == NEAR
    assert outcome("MOVE(direction='east', distance=30)", HILL, altitude_m=least_m + 0.9) == "approved"


def test_a_site_may_set_a_larger_clearance_but_not_a_smaller():
    assert outcome("DESCEND(altitude=10.5)", hilly(clearance_m=10)) == NEAR
    assert outcome("DESCEND(altitude=11)", hilly(clearance_m=10)) == "approved"
    assert outcome("DESCEND(altitude=2.5)", hilly(clearance_m=1)) == NEAR
    with pytest.raises(ValidationError, match="clearance_m must be below"):
        hilly(clearance_m=60, limits={"max_altitude_m": 50})


def test_inexact_terrain_does_not_forbid_a_take_off_or_the_way_back_to_it():
    rough = hilly(terrain(allowance_m=10))
    assert outcome("TAKEOFF(); RTH()", rough, altitude_m=0) == "approved"
    assert said("MOVE(direction='north', distance=20)", rough, altitude_m=5).endswith("高度12メートルなら飛べます。")


@pytest.mark.parametrize(
    ("proposal", "expected"),
    [
        ("ASCEND(distance=1)", "approved"),
        ("MOVE(direction='west', distance=20)", "approved"),
        ("MOVE(direction='north', distance=20)", NEAR),
        ("MOVE(direction='east', distance=1)", NEAR),
        ("DESCEND(distance=1)", NEAR),
        ("LAND()", "approved"),
    ],
)
def test_from_below_the_clearance_it_may_go_up_or_towards_lower_ground(proposal, expected):
    assert outcome(proposal, HILL, east_m=60, altitude_m=42) == expected


def test_from_above_the_ceiling_it_may_go_down_or_towards_higher_ground():
    over_the_valley = {"east_m": -140, "altitude_m": 125}
    assert outcome("DESCEND(distance=2)", HILL, **over_the_valley) == "approved"
    assert outcome("MOVE(direction='east', distance=100)", HILL, **over_the_valley) == "approved"
    assert outcome("MOVE(direction='west', distance=10)", HILL, **over_the_valley) == FAR


def step_of(height_m):
    """A sheer wall or a gorge, from 50 to 70 m east."""
    return hilly(terrain(lambda north_m, east_m: height_m * ((east_m >= 50) & (east_m <= 70)), cell_m=2))


@pytest.mark.parametrize("east_m", [47, 48.4])
@pytest.mark.parametrize(("height_m", "altitude_m", "refused"), [(45, 20, NEAR), (-60, 130, FAR)])
def test_from_beside_a_cliff_it_may_go_away_but_not_across(height_m, altitude_m, refused, east_m):
    policy, beside = step_of(height_m), {"east_m": east_m, "altitude_m": altitude_m}
    assert outcome("MOVE(direction='east', distance=60)", policy, **beside) == refused
    assert outcome("MOVE(direction='west', distance=20)", policy, **beside) == "approved"


def test_px4_does_not_return_through_a_cliff_that_the_vehicle_is_beside():
    assert min(altitudes_home(step_of(45), east_m=73)) > 45 + 3


def test_heights_allow_for_a_take_off_whose_fix_may_be_on_the_wrong_side_of_an_edge():
    """The fix is on top of the wall, but the vehicle may have stood three quarters of the way down its face."""
    on_the_edge = {"home": Home(east_m=50), "east_m": 60}
    assert outcome("DESCEND(altitude=10)", step_of(20), **on_the_edge) == NEAR
    assert outcome("DESCEND(altitude=18)", step_of(20), **on_the_edge) == "approved"
    assert outcome("DESCEND(altitude=10)", step_of(20), home=Home(east_m=52), east_m=60) == "approved"
    assert outcome("TAKEOFF(altitude=5)", step_of(20), east_m=50, altitude_m=0) == "approved"
    assert outcome("ASCEND(altitude=140)", step_of(-20), **on_the_edge) == FAR
    assert outcome("ASCEND(altitude=133)", step_of(-20), **on_the_edge) == "approved"


def test_it_does_not_take_off_where_no_way_home_could_end():
    assert "機体を平らな所へ移して" in said("TAKEOFF()", step_of(-90), east_m=48, altitude_m=0)
    assert (
        outcome("TAKEOFF(); MOVE(direction='west', distance=9); RTH()", step_of(-90), east_m=46, altitude_m=0)
        == "approved"
    )


def test_the_height_limit_is_above_the_ground_and_set_limit_is_an_altitude():
    low = hilly(limits={"max_altitude_m": 50}, site={"lowest_ground_below_home_m": 49})
    assert outcome("ASCEND(altitude=45)", low) == "approved"
    assert outcome("MOVE(direction='west', distance=180)", low) == FAR
    assert outcome("SET_LIMIT(max_altitude=60)", low) == "policy:loosens_limit"
    assert outcome("SET_LIMIT(max_altitude=30); ASCEND(altitude=35)", low) == "simulation:ceiling"
    assert status.answer("limits", situation(low)).startswith("上限は、対地50メートル、秒速")
    tightened = situation(low, tightened=Tightened(max_altitude_m=30))
    assert "対地50メートル、高度30メートル（着陸まで）" in status.answer("limits", tightened)


def test_a_permit_raises_the_ceiling_over_the_ground():
    permit = {
        "number": "1",
        "valid_from": "2026-01-01",
        "valid_until": "2026-12-31",
        "relaxes": {"max_altitude_m": 200},
    }
    permitted = hilly(limits={"max_altitude_m": 200}, permits=[permit])
    assert outcome("MOVE(direction='west', distance=180)", permitted, altitude_m=125) == "approved"


def test_approval_goes_by_the_height_above_the_ground():
    asking = hilly(approval={"above_altitude_m": 100, "beyond_range_m": None})
    assert "対地高度が110メートルになり" in said("MOVE(direction='west', distance=180)", asking, altitude_m=70)
    assert outcome("MOVE(direction='east', distance=200, agl=30)", asking) == "approved"


def test_heights_count_from_the_terrain_at_the_take_off_point_whatever_px4_says():
    in_the_valley = {"east_m": -200, "home": Home(east_m=-200, above_anchor_m=25)}
    assert Envelope.of(situation(HILL, **in_the_valley)).above_anchor_m == pytest.approx(-40)
    assert outcome("MOVE(direction='east', distance=200)", HILL, **in_the_valley) == NEAR
    assert (
        outcome("TAKEOFF(altitude=20); MOVE(direction='east', distance=200)", HILL, east_m=-200, altitude_m=0) == NEAR
    )


def test_a_landing_in_a_plan_moves_the_ground_that_heights_count_from():
    hop = "MOVE(direction='west', distance=200); LAND(); TAKEOFF(altitude={}); MOVE(direction='east', distance=200)"
    assert outcome(hop.format(20), HILL) == NEAR
    assert judge(hop.format(50), HILL).path[2:] == ((0, -200, -40), (0, -200, 10), (0, 0, 10))


def test_a_landing_takes_as_long_as_the_ground_is_far():
    def seconds(**state):
        return lay_out((TouchDown(),), situation(HILL, **state)).value.stages[0].leg.seconds

    assert seconds(east_m=-200, altitude_m=15) == pytest.approx(10 + 15 / 1.5 + 40 / 0.7)
    assert seconds(east_m=110, altitude_m=95) == pytest.approx(10 + 15 / 1.5)


def test_a_slope_is_flown_no_faster_than_the_vehicle_climbs_or_descends():
    assert motion.leg_seconds(Pose(), Pose(east_m=80, altitude_m=-60), 5) == pytest.approx(40 + 2.5 / 3)
    assert motion.leg_seconds(Pose(), Pose(east_m=80, altitude_m=60), 5) == pytest.approx(20 + 5 / 3)


def test_a_climb_along_a_slope_leaves_room_for_a_stop():
    """The line itself keeps the clearance, but a vehicle that stopped on it would run on level into the hill."""
    there = situation(HILL, east_m=20, altitude_m=15)
    leg = FlyTo(north_m=0, east_m=120, altitude_m=95, heading_deg=90, speed_mps=5)
    assert recheck((leg,), there).code.value == "too_near_the_ground"
    assert recheck((leg.model_copy(update={"speed_mps": 0.5}),), there) is None


def test_a_refusal_says_where_the_ground_rises_and_offers_a_height_that_works():
    assert said("MOVE(direction='east', distance=60)", altitude_m=30) == (
        "実行しません。地面に近づきすぎます（地形の誤差を含め、3メートル空けます）。ホームの東60メートルでは、地面が離陸地点より40メートル高くなっています。"
        "高度47メートルなら飛べます。"
    )
    assert outcome("MOVE(direction='east', distance=60, altitude=47)", HILL, altitude_m=30) == "approved"
    assert outcome("MOVE(direction='east', distance=60, altitude=46)", HILL, altitude_m=30) == NEAR


@pytest.mark.parametrize(
    ("proposal", "state", "ending"),
    [
        ("MOVE(direction='west', distance=180)", {"altitude_m": 125}, "高度108メートルなら飛べます。"),
        ("MOVE(direction='east', distance=60, speed=10)", {}, "対地30メートルで地面に沿えば飛べます。"),
        ("MOVE(direction='east', distance=250)", {}, "対地30メートルで地面に沿えば飛べます。"),
        ("TAKEOFF(); ORBIT(radius=50, direction='cw', laps=1)", {"altitude_m": 0}, "高度39メートルなら飛べます。"),
        ("DESCEND(distance=70)", {"east_m": -200}, "40メートル低くなっています。高度-37メートルなら飛べます。"),
        (
            "DESCEND(altitude=1)",
            {},
            "ホーム付近では、地面が離陸地点と同じ高さになっています。高度3メートルなら飛べます。",
        ),
        ("SURVEY(area='斜面', altitude=30)", {}, "なら飛べます。"),
        ("MOVE(direction='east', distance=60)", {"battery_pct": 25, "drain_pct_per_s": 1}, "高くなっています。"),
        ("ORBIT(radius=250, direction='cw', laps=1)", {}, "なっています。"),
        ("MOVE(direction='east', distance=60, agl=149)", {}, "対地30メートルで地面に沿えば飛べます。"),
    ],
)
def test_only_a_height_that_the_whole_chain_passes_is_offered(proposal, state, ending):
    assert said(proposal, **state).endswith(ending)


def test_a_route_or_a_survey_that_no_level_suits_is_offered_along_the_ground():
    site = {"places": {"峠": at(0, 250)}, "areas": {"山": box(-10, 10, 10, 250)}}
    steep = hilly(camera=CAMERA, site=site)
    for proposal in ("WAYPOINT_NAV(waypoints=['峠']); LAND()", "SURVEY(area='山', altitude=30)"):
        assert said(proposal, steep).endswith("対地30メートルで地面に沿えば飛べます。")


def rolling(north_m, east_m):
    return 15 * np.sin(east_m / 40) + 8 * np.sin(north_m / 25)


@pytest.mark.parametrize(
    "proposal",
    [
        "MOVE(direction='east', distance=280, agl=20)",
        "GOTO(place='峠', agl=20)",
        "GOTO(place='峠', agl=20, facing='谷')",
        "PATROL(location='見回り', agl=20)",
    ],
)
def test_agl_follows_the_ground_in_few_legs(proposal):
    site = {"places": {"峠": at(150, 200), "谷": at(-50, 100)}, "routes": {"見回り": ["峠", "谷"]}}
    policy = hilly(terrain(rolling), site=site)
    judgement = judge(proposal, policy)
    assert abs(heights_m(judgement, rolling) - 20).max() <= ground.TOLERANCE_M + 0.1
    assert len(judgement.steps) <= 16
    assert "地面に沿って対地20メートルを保ち" in said(proposal, policy)


def test_agl_goes_round_an_obstacle_that_it_is_above_only_for_now():
    site = {"places": {"塔": at(0, -100, height_m=20, radius_m=5), "谷": at(0, -200)}}
    policy = hilly(site=site)
    blocked = judge("GOTO(place='谷', agl=10)", policy, altitude_m=60)
    assert blocked.reasons[0].code is ChainCode.OBSTACLE
    assert judge("GOTO(place='谷', agl=10, route='detour')", policy, altitude_m=60).parts[0].goes_round
    assert judge("GOTO(place='塔', agl=10)", policy, altitude_m=60).parts[0].short_of == ("塔",)
    assert outcome("GOTO(place='谷', agl=1, route='detour')", policy) == "validator:asked_too_near_the_ground"


def test_agl_is_raised_where_a_slope_needs_it_and_the_reply_says_so():
    assert heights_m(judge("MOVE(direction='east', distance=100, agl=4)", HILL)).min() >= 3
    assert "斜面では、地面との間隔を保つため" in said("MOVE(direction='east', distance=100, agl=4)")


@pytest.mark.parametrize(
    ("proposal", "state", "words"),
    [
        ("DESCEND(agl=10)", {"east_m": -200}, "対地10メートルまで下降します（高度-30メートル）。"),
        ("ASCEND(agl=30)", {"east_m": 60, "altitude_m": 50}, "対地30メートルまで上昇します（高度70メートル）。"),
        ("ASCEND(agl=30)", {"east_m": -200}, "すでに対地60メートルで"),
        ("DESCEND(agl=30)", {}, "すでに対地20メートルで"),
        ("DESCEND(agl=2)", {}, "対地3メートル以上で指示してください"),
        ("DESCEND(agl=4)", {"east_m": 60, "altitude_m": 45}, "対地8メートル以上で指示してください"),
    ],
)
def test_a_climb_or_a_descent_may_go_to_a_height_above_the_ground(proposal, state, words):
    assert words in said(proposal, **state)


@pytest.mark.parametrize("proposal", ["ASCEND(agl=30)", "MOVE(direction='east', distance=9, agl=30)"])
def test_with_no_terrain_agl_is_refused_with_the_cause(proposal):
    assert outcome(proposal) == "validator:no_terrain"


def test_a_survey_follows_the_ground():
    judgement = judge("SURVEY(area='斜面', agl=30, bearing=90)", HILL, altitude_m=0)
    assert judgement.is_read_back
    ends = [step for step in judgement.steps if isinstance(step, FlyTo) and step.pictures]
    assert all(abs(end.altitude_m - hillside(end.north_m, end.east_m) - 30) < 0.1 for end in ends)


def test_a_job_gets_to_work_that_no_level_reaches_unless_a_limit_bars_the_way():
    policy = hilly(camera=CAMERA, site={"areas": {"山頂": box(-10, 265, 10, 290)}})
    judgement = judge("SURVEY(area='山頂', agl=30)", policy, altitude_m=0)
    assert judgement.is_read_back
    assert 3 < heights_m(judgement).min() < heights_m(judgement).max() < 149
    barred = outcome("SURVEY(area='山頂', agl=30)", policy, tightened=Tightened(max_altitude_m=100))
    assert barred == "validator:nowhere_to_work"


def test_an_inspection_leaves_out_the_views_that_are_in_the_hillside():
    policy = hilly(camera=CAMERA, site={"places": {"塔": at(0, 80, height_m=30, radius_m=3)}})
    judgement = judge("INSPECT(place='塔')", policy)
    assert judgement.is_read_back
    assert {cause for _, _, cause in judgement.parts[0].marks.missed} == {"too_near_the_ground"}
    assert heights_m(judgement).min() > 3


def test_the_height_above_the_ground_is_told():
    assert status.answer("ground", situation(HILL, east_m=-200)).startswith("対地高度は約60メートルです")
    assert status.answer("ground", situation(HILL, altitude_m=0)) == "機体は地上にいます。"
    assert status.answer("ground", situation()).startswith("地形データがないため")
    assert "分かりません" in status.answer("ground", situation(hilly(terrain(with_a_lake)), north_m=75))


def ridge(north_m, east_m):
    return np.interp(east_m + 0 * north_m, (40, 100, 160), (0, 60, 0))


def altitudes_home(policy, **state):
    way = way_home(situation(policy, autopilot=RETURNS_AT_30, **state)).value
    return "px4" if way.native else [round(step.altitude_m) for step in way.steps[:-1]]


def test_px4_returns_only_where_its_line_clears():
    assert altitudes_home(hilly(terrain(ridge)), east_m=-100) == "px4"
    assert altitudes_home(hilly(terrain(ridge)), east_m=200, altitude_m=70) == "px4"
    assert altitudes_home(hilly(terrain(ridge)), east_m=200) == [78, 78]


def test_the_way_home_keeps_the_room_that_it_has_over_a_ridge_but_climbs_for_none_in_a_zone():
    assert altitudes_home(hilly(terrain(ridge)), east_m=200, altitude_m=5) == [64, 64]
    assert altitudes_home(hilly(terrain(ridge)), east_m=200, altitude_m=50) == [84, 84]
    zoned = hilly(site={"no_fly": {"人": at(0, -200, radius_m=5)}})
    assert set(altitudes_home(zoned, east_m=-198, altitude_m=10)) == {10}


def test_px4_does_not_return_where_its_climb_would_break_the_ceiling():
    assert altitudes_home(hilly(limits={"max_altitude_m": 73}), east_m=-200, altitude_m=10) == [24, 24]


def test_the_way_home_climbs_out_of_a_valley_and_comes_down_from_over_one():
    assert altitudes_home(HILL, east_m=-200, altitude_m=-30) == [8, 8]
    assert altitudes_home(HILL, east_m=-200, altitude_m=125) == [106, 106]


def test_the_way_home_follows_the_ground_where_no_level_will_do():
    found_m = heights_m(judge("RTH()", HILL, east_m=320, altitude_m=210))
    assert 3 < found_m.min() < found_m.max() < 149


def without(west_m, east_m):
    return hilly(terrain(lambda n, e: np.where((e >= west_m) & (e <= east_m), np.nan, hillside(n, e))))


def test_the_way_home_from_a_summit_does_not_climb_back_to_its_height_over_a_river():
    found_m = heights_m(judge("RTH()", without(20, 30), east_m=280, altitude_m=230))
    assert 3 < found_m.min() < found_m.max() < 149


def test_the_way_home_along_a_river_bank_comes_down_with_the_bank():
    river = hilly(terrain(lambda n, e: np.where((n >= 5) & (e >= 20), np.nan, hillside(n, e))))
    assert heights_m(judge("RTH()", river, east_m=280, altitude_m=230)).max() < 149


def test_the_way_home_from_beyond_the_data_comes_down_only_once_the_ground_is_known():
    found_m = heights_m(judge("RTH()", without(100, 400), east_m=280, altitude_m=230))
    assert found_m.min() >= 30


def test_the_way_home_goes_round_an_obstacle_that_the_ground_brings_it_down_to():
    policy = hilly(site={"places": {"塔": at(0, 30, height_m=160, radius_m=5)}})
    steps = way_home(situation(policy, east_m=280, altitude_m=230)).value.steps
    assert max(abs(step.north_m) for step in steps[:-1]) > 10


def test_there_is_no_way_home_over_a_ridge_that_a_limit_forbids_or_through_a_zone():
    assert outcome("SET_LIMIT(max_altitude=40)", hilly(terrain(ridge)), east_m=200) == "risk:limit_strands"
    walled = hilly(site={"no_fly": {"壁": box(-400, -120, 400, -100)}})
    assert outcome("RTH()", walled, east_m=-200) == "simulation:no_way_home"


def test_a_measured_pose_is_allowed_less_sideways_error_than_a_planned_one():
    envelope, pose = Envelope.of(situation(HILL)), Pose(east_m=60, altitude_m=44.5, airborne=True)
    assert [each.code.value for each in envelope.excursions(pose)] == ["too_near_the_ground"]
    assert envelope.excursions(pose, is_measured=True) == []


def test_motion_is_refused_on_terrain_that_is_too_coarse():
    assert (
        outcome("MOVE(direction='west', distance=9)", hilly(terrain(source_cell_m=90))) == "policy:terrain_too_coarse"
    )


def test_the_ground_cannot_be_followed_where_it_is_unknown():
    lake = hilly(terrain(with_a_lake))
    assert outcome("MOVE(direction='north', distance=120, agl=30)", lake) == "validator:ground_unknown"
