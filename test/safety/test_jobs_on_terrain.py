"""Jobs where the ground slopes, or is unknown."""

from itertools import pairwise

import numpy as np
import pytest
from support.hills import hillside, hilly, terrain, with_a_lake
from support.judging import at, box, judge, outcome, situation
from support.works import CAMERA

from nllm_ros.commander.job_order import order_for
from nllm_ros.japanese.speak.replies import reply

POND = (-60, -60)
WITH_A_POND = terrain(lambda n, e: np.where(np.hypot(n - POND[0], e - POND[1]) < 12, np.nan, hillside(n, e)))
HILLSIDE = terrain()
SURVEY = "SURVEY(area='畑')"


def site(ground=HILLSIDE, area=None, **places):
    return hilly(ground, camera=CAMERA, site={"areas": {"畑": area} if area else {}, "places": places})


def flown(judgement):
    return np.vstack([np.linspace(*leg, 200) for leg in pairwise(judgement.path)])


def nearest_m(judgement, point):
    return np.hypot(*(flown(judgement)[:, :2] - point).T).min()


@pytest.mark.parametrize("arguments", ["", ", altitude=30", ", altitude=90, overlap=0, sidelap=80"])
def test_a_survey_goes_round_a_pond(arguments):
    judgement = judge(f"SURVEY(area='畑'{arguments})", site(WITH_A_POND, box(-100, -100, -20, -20)))
    assert judgement.is_read_back
    assert {cause for *_, cause in judgement.parts[0].marks.missed} <= {"ground_unknown"}
    assert nearest_m(judgement, POND) > 15


def test_a_survey_goes_on_round_a_pond_from_the_first_photograph_not_taken():
    policy = site(WITH_A_POND, box(-100, -100, -20, -20))
    whole = judge(SURVEY, policy)
    assert "12か所は除きます（地形データのない所）" in reply(whole, situation(policy))
    job = order_for(whole, situation(policy)).progress.after(0, 20)
    rest = judge("CONTINUE()", policy, jobs=(job,), altitude_m=0)
    assert rest.estimate.photos == whole.estimate.photos - 20
    assert nearest_m(rest, POND) > 15


@pytest.mark.parametrize("proposal", [SURVEY, "GOTO(north=-120, east=-120, route='detour')"])
def test_the_way_there_goes_round_a_pond(proposal):
    assert nearest_m(judge(proposal, site(WITH_A_POND, box(-140, -140, -100, -100))), POND) > 15


@pytest.mark.parametrize("proposal", [SURVEY, "GOTO(north=120, east=-40, route='detour')"])
def test_what_lies_across_a_river_is_refused_for_where_that_is(proposal):
    policy = site(terrain(with_a_lake), box(110, -60, 160, -20))
    assert "ホームの北5" in reply(judge(proposal, policy), situation(policy))


def test_a_survey_at_one_altitude_says_that_the_ground_changes_its_overlap():
    policy = site(area=box(-20, -100, 20, -40))
    level, following = (
        reply(judge(each, policy), situation(policy)) for each in ("SURVEY(area='畑', altitude=30)", SURVEY)
    )
    assert ("重なりは変わります" in level, "重なりは変わります" in following) == (True, False)


def test_a_job_crosses_a_ridge_with_room_for_trees():
    ridge = terrain(lambda n, e: np.interp(e + 0 * n, (40, 100, 160), (0, 60, 0)))
    _, east_m, altitude_m = flown(judge(SURVEY, site(ridge, box(-20, 200, 20, 240)), altitude_m=0)).T
    assert altitude_m[abs(east_m - 100) < 5].min() > 80


def test_a_job_goes_round_a_mast_that_the_ground_brings_it_down_to():
    policy = site(area=box(-10, -60, 10, -40), 塔=at(0, 30, height_m=160, radius_m=5))
    judgement = judge(SURVEY, policy, east_m=280, altitude_m=230)
    assert judgement.verdict == "held"
    assert nearest_m(judgement, (0, 30)) > 10


@pytest.mark.parametrize(("height_m", "expected"), [(5, "approved"), (20, "simulation:obstacle")])
@pytest.mark.parametrize(
    ("direction", "state"), [("east", {"east_m": 20}), ("west", {"east_m": 220, "altitude_m": 198})]
)
def test_a_sloping_leg_is_judged_at_the_height_that_it_has_by_an_obstacle(height_m, expected, direction, state):
    policy = site(小屋=at(0, 120, height_m=height_m, radius_m=3))
    assert outcome(f"MOVE(direction='{direction}', distance=200, agl=30)", policy, **state) == expected


def test_a_survey_up_a_slope_loses_photographs_only_to_what_reaches_it():
    def missed(height_m):
        policy = site(area=box(-5, 30, 5, 200), 小屋=at(0, 120, height_m=height_m, radius_m=3))
        judgement = judge("SURVEY(area='畑', agl=40)", policy)
        assert judgement.is_read_back
        return {cause for *_, cause in judgement.parts[0].marks.missed}

    assert (missed(5), missed(40)) == (set(), {"小屋"})


def test_no_other_height_is_tried_for_a_very_long_job():
    policy = site(area=box(-10, 60, 10, 200))
    short, long = (judge(f"SURVEY(area='畑', altitude=30, bearing=0, spacing={m})", policy) for m in (20, 0.6))
    assert (len(short.reasons), len(long.reasons)) == (2, 1)


@pytest.mark.parametrize(
    "proposal", [SURVEY, "SURVEY(area='畑', altitude=30)", "MOVE(direction='west', distance=9, agl=30)"]
)
def test_terrain_that_is_too_coarse_is_named_as_the_cause(proposal):
    assert outcome(proposal, site(terrain(source_cell_m=90), box(-20, -100, 20, -40))) == "validator:terrain_too_coarse"


def test_a_stop_over_unknown_ground_is_left_out_of_a_round():
    calls = [f"GOTO(north={north_m}, east=-60, altitude=20)" for north_m in (-60, 0)]
    judgement = judge("JOB(name='日課')", hilly(WITH_A_POND, site={"jobs": {"日課": calls}}))
    assert (judgement.verdict, judgement.parts[0].marks.missed) == ("held", ((0, 1, "ground_unknown"),))


@pytest.mark.parametrize("height", ["altitude=40", "agl=30"])
def test_a_survey_goes_on_at_the_same_level_from_further_down_the_hill(height):
    policy = site(area=box(-100, -25, -40, 5))
    whole = judge(f"SURVEY(area='畑', {height})", policy, anchor=policy.site.home, altitude_m=0)
    job = order_for(whole, situation(policy, anchor=policy.site.home, altitude_m=0)).progress.after(0, 5)
    rest = judge("CONTINUE()", policy, anchor=policy.site.home, jobs=(job,), east_m=-60, altitude_m=0)
    assert rest.end.altitude_m == pytest.approx(whole.end.altitude_m + 10, abs=0.1)
