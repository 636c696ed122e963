"""Surveys, inspections, saved jobs and going on, as the chain resolves and judges them."""

import math
from datetime import datetime

import pytest
from support import judging
from support.judging import JST, at, box
from support.works import works

from nllm_ros.commander.job_order import order_for
from nllm_ros.domain import steps as s
from nllm_ros.domain.actions import Around, SavedJob
from nllm_ros.domain.job import JOBS_KEPT, with_job
from nllm_ros.domain.vehicle import Home
from nllm_ros.japanese.speak.replies import reply
from nllm_ros.safety import chain, cursor, saved_jobs
from nllm_ros.safety.grounding import Guess
from nllm_ros.safety.sameness import same_flight

WORKS = works()
SURVEY = "SURVEY(area='田んぼ', altitude=30)"
TOWER = "INSPECT(place='給水塔', standoff=8, bottom=10, top=30, every=10)"
HELD = "approval:job_summary"
L_SHAPED = [at(*corner) for corner in ((0, -90), (60, -90), (60, -75), (15, -75), (15, -30), (0, -30))]


def judge(proposal, config=WORKS, **state):
    return judging.judge(proposal, config, **state)


def outcome(proposal, config=WORKS, **state):
    return judging.outcome(proposal, config, **state)


def said(proposal, config=WORKS, **state):
    return reply(judge(proposal, config, **state), judging.situation(config, **state))


def lines(judgement):
    return [step for step in judgement.steps if isinstance(step, s.FlyTo) and step.pictures]


def begun(proposal, done=0, config=WORKS, **state):
    """The bridge's record of that job, with so many marks done."""
    return order_for(judge(proposal, config, **state), judging.situation(config, **state)).progress.after(0, done)


def with_places(**places):
    return works({"places": places, "routes": {}, "jobs": {}})


def test_a_survey_is_spaced_by_the_camera_and_is_always_read_back():
    judgement = judge(SURVEY)
    assert (judgement.verdict, judgement.is_read_back, judgement.is_guess) == ("held", True, False)
    assert [round(line.north_m, 1) for line in lines(judgement)] == [-28, -41.5, -55, -68.5, -82]
    assert {(round(line.pictures.every_m, 3), line.pictures.count) for line in lines(judgement)} == {(6, 16)}
    assert "測線5本、写真80枚、約3分、バッテリー1本" in said(SURVEY)
    assert chain.judge_approved(judgement, judging.situation(WORKS)).steps == judgement.steps


@pytest.mark.parametrize(
    ("arguments", "height_m", "count", "heading_deg"),
    [("", 30, 5, 90), (", gsd=1.37", 50, 3, 90), (", spacing=20", 30, 3, 90), (", bearing=0", 30, 6, 180)],
)
def test_a_survey_by_defaults_resolution_spacing_or_bearing(arguments, height_m, count, heading_deg):
    first, *_ = legs = lines(judge(f"SURVEY(area='田んぼ'{arguments})"))
    assert (round(first.altitude_m), len(legs), first.heading_deg) == (height_m, count, heading_deg)


def test_it_flies_no_faster_than_the_camera_can_shoot():
    proposal = "SURVEY(area='田んぼ', speed=9)"
    assert lines(judge(proposal))[0].speed_mps == pytest.approx(5.4)
    assert "カメラが追いつく速さ" in said(proposal)


def test_a_job_takes_off_by_itself_only_where_that_is_allowed():
    assert judge(SURVEY, altitude_m=0).steps[0] == s.LiftOff(altitude_m=30)
    for lacking in ("TAKEOFF", "CAMERA"):
        allowed = [name for name in ("SURVEY", "TAKEOFF", "CAMERA") if name != lacking]
        assert judging.refusal(SURVEY, works(whitelist={"drone": allowed}), altitude_m=0)[2] == lacking


def test_a_pole_between_two_photographs_cuts_the_line_and_loses_none():
    config = works({"places": {"柱": at(-55, 65, height_m=90, radius_m=0.2)}, "routes": {}, "jobs": {}, "margin_m": 2})
    judgement = judge("SURVEY(area='田んぼ', overlap=30)", config)
    assert judgement.parts[0].marks.missed == ()
    assert (len(lines(judgement)), judgement.estimate.lines) == (6, 5)


def test_a_line_is_broken_over_a_wide_bay_and_not_over_a_narrow_one():
    def notched(width_m):
        corners = ((-25, 25), (-25, 40), (-70, 40), (-70, 40 + width_m), (-25, 40 + width_m), (-25, 125), (-85, 125))
        return works({"areas": {"田んぼ": [at(*corner) for corner in (*corners, (-85, 25))]}})

    assert [len(lines(judge(SURVEY, notched(width_m)))) for width_m in (20, 60)] == [5, 8]


def test_what_a_zone_or_the_fence_takes_away_is_said_and_keeps_its_numbers():
    cut = works({"no_fly": {"ため池": at(-55, 34, radius_m=3)}, "fence": {"柵": box(-300, -300, 200, 112)}})
    assert judge(SURVEY, cut).parts[0].marks.size == 80
    assert "除きます（フェンスの外、ため池の付近）" in said(SURVEY, cut)


def test_ground_that_no_photograph_shows_is_said():
    fenced = works({"areas": {"田んぼ": box(-30, -30, 30, 30)}, "fence": {"柵": box(-30, -30, 30, 30)}})
    assert "写りません" not in said(SURVEY, fenced)
    assert "約600平方メートルは写りません" in said("SURVEY(area='田んぼ', altitude=8)", fenced)


def test_an_area_may_be_the_whole_range():
    whole = works({"areas": {"田んぼ": at(0, 0, radius_m=300)}, "places": {}, "routes": {}, "jobs": {}, "no_fly": {}})
    assert judge("SURVEY(area='田んぼ', altitude=90)", whole).verdict == "held"


def test_the_lines_on_either_side_of_one_that_is_left_out_are_two():
    config = works({"no_fly": {"水路": box(-42, 15, -41, 115)}})
    assert judge(SURVEY, config).estimate.lines == 4
    assert judge("CONTINUE(skip='one')", config, jobs=(begun(SURVEY, 3, config),)).estimate.photos == 48


@pytest.mark.parametrize("proposal", [SURVEY, TOWER, "JOB(name='日課')"])
def test_a_job_is_given_up_as_soon_as_it_has_too_many_steps(proposal, monkeypatch):
    monkeypatch.setattr(cursor, "MOST_JOB_STEPS", 4)
    assert outcome(proposal, saved(*["GOTO(place='A地点')", "GOTO(place='B地点')"] * 3)) == "validator:job_too_long"


def test_a_saved_job_of_too_many_calls_is_found_at_the_desk():
    site = saved(*["GOTO(place='A地点')" + "; HOVER(duration=1)" * 10] * 500).site
    assert "more than 5000 calls" in saved_jobs.faults_in(site)[0]


@pytest.mark.parametrize("zone", [at(-55, 65, radius_m=15), box(-400, 60, 400, 70)])
def test_a_job_is_given_up_after_too_many_searches_for_a_way_round(zone, monkeypatch):
    monkeypatch.setattr(cursor, "MOST_SEARCHES", 1)
    assert outcome(SURVEY) == HELD
    assert outcome(SURVEY, works({"no_fly": {"池": zone}})) == "validator:too_many_detours"


def test_what_lies_beyond_a_wall_of_zones_is_left_out():
    config = works({"no_fly": {"線路": box(-400, 60, 400, 70)}})
    assert {cause for *_, cause in judge(SURVEY, config).parts[0].marks.missed} == {"線路", "no_route"}


@pytest.mark.parametrize(
    ("proposal", "config", "code"),
    [
        (SURVEY, works(camera=None), "validator:camera_not_configured"),
        (SURVEY, works(limits={"max_range_m": 120}), "validator:area_out_of_range"),
        (SURVEY, works({"areas": {"田んぼ": [at(0, 9), at(0, 20), at(0, 40)]}}), "validator:area_is_empty"),
        (SURVEY, works({"no_fly": {"町": box(-150, 10, -15, 150)}}), "validator:nowhere_to_work"),
        (SURVEY, works(limits={"max_leg_m": 70}), "policy:leg_too_long"),
        ("SURVEY(area='牧場')", WORKS, "validator:unknown_area"),
        ("SURVEY(area='田んぼ', altitude=150)", WORKS, "validator:ceiling"),
        ("SURVEY(area='田んぼ', altitude=1.5, overlap=0, sidelap=0)", WORKS, "simulation:floor"),
        ("SURVEY(area='田んぼ', spacing=46)", WORKS, "validator:spacing_leaves_gaps"),
        ("SURVEY(area='田んぼ', altitude=3, overlap=95)", WORKS, "validator:too_many_photographs"),
        ("SURVEY(area='田んぼ', spacing=0.1, overlap=0)", WORKS, "validator:too_many_lines"),
        ("SURVEY(area='田んぼ', altitude=30, gsd=1)", WORKS, "validator:wrong_arguments"),
        ("SURVEY(area='田んぼ', agl=30)", WORKS, "validator:no_terrain"),
        (f"{SURVEY}; {TOWER}", WORKS, "validator:one_job_at_a_time"),
        ("INSPECT(place='正門')", WORKS, "validator:not_a_structure"),
        ("INSPECT(place='給水塔', standoff=4.9)", WORKS, "validator:standoff_inside_margin"),
        ("INSPECT(place='給水塔', bottom=20, top=10)", WORKS, "validator:heights_reversed"),
        ("INSPECT(place='給水塔', top=60)", WORKS, "validator:above_the_structure"),
        ("INSPECT(place='給水塔', every=0.01)", WORKS, "validator:too_many_photographs"),
        ("INSPECT(place='管理棟', every=0.03)", WORKS, "validator:too_many_photographs"),
        ("JOB(name='夜回り')", WORKS, "validator:unknown_job"),
        ("CONTINUE()", WORKS, "validator:nothing_to_continue"),
        ("NOTE(text=' ')", WORKS, "validator:bad_value"),
    ],
)
def test_a_job_that_cannot_be_done_is_refused_for_its_cause(proposal, config, code):
    assert outcome(proposal, config) == code
    assert said(proposal, config)


def test_a_job_is_refused_while_another_plan_flies_or_with_no_way_home():
    assert outcome(SURVEY, busy="other") == "policy:busy"
    walled = works({"no_fly": {"線路": box(-400, 8, 400, 12)}})
    assert outcome(f"{SURVEY}; RTH()", walled, east_m=30) == "simulation:no_way_home"


def test_only_the_policy_s_thresholds_need_more_than_a_yes():
    assert judge(SURVEY, guess=Guess()).is_read_back
    high = judge("SURVEY(area='田んぼ', altitude=110)")
    assert ([reason.code.value for reason in high.reasons], high.is_read_back) == (["high", "job_summary"], False)


def test_a_model_cannot_spell_a_job_as_its_steps():
    assert not same_flight((SavedJob("朝の見回り"),), (Around(face="east"),), judging.situation(WORKS))


@pytest.mark.parametrize(
    ("config", "state", "why"),
    [
        (WORKS, {"battery_pct": 33}, "今のバッテリーでは終わらない"),
        (works(risk={"reserve_pct": 40}), {"battery_pct": 57}, "今のバッテリーでは終わらない"),
        (works(budget={"hours": "any", "max_distance_per_flight_m": 300}), {}, "1回の飛行の上限"),
        (works(budget={"hours": "any", "max_distance_per_day_m": 300}), {}, "今日の飛行の上限"),
        (works(budget={"hours": "09:00-17:00"}), {"wall": datetime(2026, 6, 1, 16, 57, 50, tzinfo=JST)}, "時間帯"),
    ],
)
def test_a_job_too_long_for_one_flight_ends_at_a_line_s_end_and_comes_home(config, state, why):
    judgement = judge(SURVEY, config, **state)
    assert 0 < len(lines(judgement)) < 5
    assert judgement.steps[-2:] == (lines(judgement)[-1], s.GoHome())
    assert (judgement.estimate.photos, order_for(judgement, judging.situation(WORKS)).progress.planned) == (80, 80)
    assert judgement.estimate.flights >= 2
    assert why in said(SURVEY, config, **state)


def test_a_job_of_more_steps_than_a_plan_may_have_is_cut_too():
    config = works(risk={"endurance_s": 1e6}, budget={"hours": "any", "max_distance_per_flight_m": None})
    judgement = judge("INSPECT(place='給水塔', every=0.15)", config)
    assert (judgement.estimate.cut_by.value, len(judgement.steps) <= 1000) == ("too_many_steps", True)


def test_it_is_not_cut_where_that_would_drop_what_was_said_or_leave_nothing():
    assert outcome(f"{SURVEY}; RTH()", battery_pct=33) == HELD
    assert outcome(f"{SURVEY}; GOTO(place='A地点')", battery_pct=33) == "risk:battery_reserve"
    assert outcome(SURVEY, battery_pct=26) == "risk:battery_reserve"


def test_the_part_that_a_later_battery_would_fly_is_checked_now():
    assert outcome(f"{SURVEY}; MOVE(direction='south', distance=400)", battery_pct=33) == "simulation:range"


def test_an_inspection_goes_round_in_layers_from_the_bottom():
    judgement = judge(TOWER, altitude_m=10)
    assert judgement.estimate.photos == 12
    assert [step.laps for step in judgement.steps if isinstance(step, s.Circle)] == [0.25] * 9
    assert "離隔8メートル、高さ10メートルから30メートルまで10メートルごとの3段" in said(TOWER)


def test_the_way_to_a_face_goes_round_the_building():
    judgement = judge("INSPECT(place='管理棟', face='west', bottom=6, top=6)", altitude_m=6)
    assert max(abs(north_m) for north_m, _, _ in judgement.path) > 12
    assert (judgement.end.east_m, judgement.end.heading_deg) == (-85, 90)


def test_a_side_that_a_zone_closes_is_left_out_and_flown_round():
    config = works({"no_fly": {"道": at(55, 15, radius_m=1), "池": at(66, -11, radius_m=1)}})
    judgement = judge(TOWER, config)
    assert (judgement.verdict, judgement.estimate.photos) == ("held", 9)
    assert "3か所は除きます（道の付近）" in said(TOWER, config)


def test_the_face_of_a_wide_tank_is_a_quarter_of_it():
    tank = with_places(タンク=at(100, 0, height_m=5, radius_m=40))
    assert [judge(f"INSPECT(place='タンク'{face})", tank).estimate.photos for face in ("", ", face='south'")] == [28, 7]


def test_a_curved_wall_is_inspected_from_the_margin_itself():
    outline = [at(80 + 10 * math.cos(k * math.tau / 64), 10 * math.sin(k * math.tau / 64)) for k in range(64)]
    judgement = judge("INSPECT(place='槽', standoff=5)", with_places(槽={"height_m": 5, "outline": outline}))
    assert (judgement.verdict, judgement.parts[0].marks.missed) == ("held", ())


@pytest.mark.parametrize("start", [{"north_m": 2, "east_m": -37}, {"north_m": 18, "east_m": -39}])
@pytest.mark.parametrize("direction", ["cw", "ccw"])
def test_only_a_whole_turn_goes_all_round_a_building(start, direction):
    def length_m(angle):
        path = judge(f"AROUND(place='管理棟', direction='{direction}', angle={angle})", **start).path
        return sum(map(math.dist, path, path[1:]))

    assert length_m(0.5) < 1
    assert length_m(360) > 150


def test_from_inside_the_margin_it_backs_out_before_it_goes_round():
    end = judge("AROUND(face='east')", north_m=46.2).end
    assert (end.north_m, end.east_m) == pytest.approx((55, 9.5))


def test_a_wall_too_narrow_to_face_is_no_face():
    sliver = with_places(塀={"height_m": 9, "outline": [at(40, 0), at(41, 60), at(39, 60)]})
    assert outcome("INSPECT(place='塀', face='west')", sliver) == "validator:no_such_face"
    assert outcome("AROUND(place='塀', face='west')", sliver) == "validator:no_such_face"


@pytest.mark.parametrize(
    ("proposal", "state", "end"),
    [
        ("AROUND(face='east')", {"north_m": 43}, (55, 12, 270)),
        ("AROUND(face='south')", {"north_m": 43}, (43, 0, 0)),
        ("AROUND(direction='cw', angle=90, standoff=6)", {"north_m": 43}, (55, -10, 90)),
        ("AROUND(direction='ccw', angle=360)", {"north_m": 43}, (43, 0, 0)),
        ("AROUND(place='A地点', direction='ccw', angle=180)", {"north_m": 10, "east_m": 30}, (30, 30, 180)),
        ("AROUND(place='管理棟', face='west')", {"east_m": -37, "altitude_m": 8}, (2, -83, 90)),
        ("AROUND(place='管理棟', direction='ccw', angle=90)", {"north_m": 2, "east_m": -37}, (20, -60, 180)),
        ("STANDOFF(closer=2)", {"north_m": 43}, (45, 0, 0)),
        ("STANDOFF(further=3)", {"east_m": -37, "heading_deg": 270}, (0, -34, 270)),
        ("STANDOFF(place='給水塔', distance=10)", {}, (41, 0, 0)),
    ],
)
def test_by_hand_it_keeps_its_nose_on_the_wall_and_stays_where_it_ends(proposal, state, end):
    judgement = judge(proposal, **state)
    assert judgement.verdict == "approved"
    assert (judgement.end.north_m, judgement.end.east_m, round(judgement.end.heading_deg) % 360) == pytest.approx(
        end, abs=0.01
    )
    assert "離隔" in said(proposal, **state)


def test_going_round_an_inside_corner_keeps_the_stand_off():
    config = with_places(校舎={"height_m": 30, "outline": L_SHAPED})
    assert outcome("AROUND(place='校舎', direction='cw', angle=360)", config, north_m=7, east_m=-24) == "approved"
    assert outcome("INSPECT(place='校舎', standoff=6)", config, battery_pct=100) == HELD


@pytest.mark.parametrize(
    ("proposal", "state", "code"),
    [
        ("STANDOFF(closer=4)", {"north_m": 43}, "standoff_inside_margin"),
        ("AROUND(face='east')", {"north_m": -200}, "no_structure_near"),
        ("STANDOFF(closer=1)", {"north_m": 25, "east_m": -22, "heading_deg": 135}, "which_structure"),
        ("STANDOFF(further=9)", {"east_m": -60}, "over_the_structure"),
        ("AROUND(face='east')", {"east_m": -60}, "over_the_structure"),
        ("STANDOFF(closer=1)", {"north_m": -200}, "no_structure_near"),
    ],
)
def test_a_move_about_a_structure_is_refused_for_its_cause(proposal, state, code):
    assert outcome(proposal, **state) == f"validator:{code}"


def test_a_flight_to_a_building_stops_short_of_its_wall():
    assert judge("GOTO(place='管理棟')", altitude_m=8).end.east_m == pytest.approx(-39)


def test_a_place_may_say_how_to_stand_there():
    config = with_places(碍子=at(20, 0, altitude_m=12, heading_deg=90, pitch_deg=-20))
    low, high = (judge("GOTO(place='碍子')", config, altitude_m=altitude_m).steps for altitude_m in (5, 30))
    assert [(step.north_m, step.altitude_m) for step in (*low[:2], *high[:2])] == [
        (0, 12),
        (20, 12),
        (20, 30),
        (20, 12),
    ]
    assert (low[2].heading_deg, low[3].pitch_deg) == (90, -20)
    told = judge("GOTO(place='碍子', altitude=9, nose='held')", config).end
    assert (told.altitude_m, told.heading_deg) == (9, 0)


def saved(*calls, **site):
    return works({"jobs": {"日課": list(calls)}, **site})


def test_a_saved_job_flies_the_same_from_anywhere_and_round_what_is_in_the_way():
    config = saved("GOTO(place='正門', altitude=12); ROTATE(heading=90); HOVER(duration=2)", TOWER)
    for state in ({"altitude_m": 0}, {"north_m": 105, "altitude_m": 12}, {"east_m": 40, "altitude_m": 50}):
        judgement = judge("JOB(name='日課')", config, **state)
        assert (judgement.verdict, judgement.estimate.marks, judgement.estimate.photos) == ("held", 13, 12)


@pytest.mark.parametrize(
    "call", ["MOVE(direction='north', distance=5)", "GOTO(place='無い')", "GOTO(", "HOVER()", "JOB(name='日課')"]
)
def test_a_saved_job_may_hold_only_absolute_targets(call):
    assert judging.refusal("JOB(name='日課')", saved("GOTO(place='A地点')", call))[2] == call


def test_a_saved_job_is_refused_for_whatever_refuses_one_of_its_actions():
    for calls, code in {
        ("CAMERA(action='photo')",): "job_unreadable",
        ("GOTO(place='A地点', over=3)",): "height_unknown",
        ("GOTO(place='A地点')", "ROTATE(place='A地点')"): "already_there",
        ("SURVEY(area='田んぼ', altitude=3)",) * 4: "too_many_photographs",
    }.items():
        assert outcome("JOB(name='日課')", saved(*calls)) == f"validator:{code}"


def test_a_stop_inside_a_new_zone_is_left_out():
    config = saved("GOTO(place='A地点')", "GOTO(place='B地点')", no_fly={"工事": at(20, 30, radius_m=3)})
    assert "1か所は除きます（工事の付近）" in said("JOB(name='日課')", config)


def test_a_survey_goes_on_from_the_first_photograph_not_taken():
    judgement = judge("CONTINUE()", jobs=(begun(SURVEY, 21),), altitude_m=0)
    assert [line.pictures.count for line in lines(judgement)] == [11, 16, 16, 16]
    assert s.Shoot(action="gimbal", pitch_deg=-90) in judgement.steps
    order = order_for(judgement, judging.situation(WORKS))
    assert [mark for mark in order.completes if mark is not None] == [21, 32, 48, 64]
    assert (order.progress.done, order.progress.planned, judgement.is_read_back) == (21, 80, True)


def test_what_is_left_passes_the_chain_again_on_today_s_site():
    job, zoned = begun(SURVEY, 21), works({"no_fly": {"人": at(-68, 65, radius_m=4)}})
    assert 0 < judge("CONTINUE()", zoned, jobs=(job,)).estimate.photos < 59
    assert outcome("CONTINUE()", jobs=(job,), battery_pct=20) == "policy:battery_low"
    walled = works({"no_fly": {"線路": box(150, -400, 160, 400)}})
    assert outcome("CONTINUE()", walled, jobs=(job,), north_m=190) == "validator:no_route"
    assert outcome("CONTINUE()", works(camera=None), jobs=(job,)) == "validator:camera_not_configured"


@pytest.mark.parametrize(
    "site", [{"areas": {"田んぼ": box(-95, 25, -35, 105)}}, {"areas": {}}, {"home": {"lat": 36.2001, "lon": 138.1}}]
)
def test_it_does_not_go_on_if_the_field_has_moved(site):
    assert outcome("CONTINUE()", works(site), jobs=(begun(SURVEY, 21),)) == "validator:job_has_changed"


def test_stored_progress_can_name_nothing_but_a_job():
    forged = begun(SURVEY, 21).model_copy(update={"plan": "CONTINUE()"})
    assert outcome("CONTINUE()", jobs=(forged,)) == "validator:job_has_changed"


def test_a_skip_passes_over_the_rest_of_the_line_or_one_stop():
    assert judge("CONTINUE(skip='one')", jobs=(begun(SURVEY, 21),)).estimate.photos == 48
    assert judge("CONTINUE(skip='one')", jobs=(begun(TOWER, 5),)).estimate.photos == 6
    assert outcome("CONTINUE(skip='one')", jobs=(begun(TOWER, 11),)) == "validator:nothing_left"
    beyond = begun(TOWER, 5).model_copy(update={"next": 12})
    assert outcome("CONTINUE(skip='one')", jobs=(beyond,)) == "validator:nothing_left"


def test_a_route_goes_on_from_its_next_stop_at_the_height_that_it_had():
    job = begun("PATROL(location='外周'); PATROL(location='外周')", 4, altitude_m=40)
    judgement = judge("CONTINUE(kind='route')", jobs=(job,), altitude_m=0)
    assert [point for point in judgement.path if point[2]] == [(0, 0, 40), (-10, 50, 40), (105, 0, 40)]
    assert judge("PATROL(location='外周', photo='each')", altitude_m=40).steps.count(s.Shoot(action="photo")) == 3


def test_the_job_meant_is_the_latest_unfinished_one_that_fits():
    jobs = (begun(SURVEY, 21), begun(TOWER, 2), begun("WAYPOINT_NAV(waypoints=['A地点', 'B地点'])", 2))
    for arguments, title in {
        "": "給水塔の点検",
        "kind='survey'": "田んぼの測量",
        "name='田んぼ'": "田んぼの測量",
    }.items():
        assert f"{title}を、続きから" in said(f"CONTINUE({arguments})", jobs=jobs)
    assert said("CONTINUE(kind='route')", jobs=jobs) == "途中になっている巡回はありません。"
    assert "給水塔の点検は、12枚のうち2枚（16%）まで" in said("QUERY(sensor='job')", jobs=jobs)


def test_a_job_that_passed_something_over_is_not_said_to_be_all_done():
    job = begun(TOWER, 9).model_copy(update={"planned": 9})
    assert (
        said("QUERY(sensor='job')", jobs=(job,))
        == "給水塔の点検は、9枚で終わりました。ほかの3枚は、除いたか飛ばした分です。"
    )


def test_a_height_over_ground_that_the_site_lacks_is_read_back_with_a_warning():
    for text, is_warned in (
        ("田んぼを対地30mで測量して", True),
        ("田んぼをAGL30mで測量", True),
        ("田んぼを高度30mで測量して", False),
    ):
        assert ("地形データがない" in reply(judge(SURVEY), judging.situation(WORKS), said=text)) is is_warned


def test_the_end_of_shooting_is_called_what_it_ends():
    ends = "CAMERA(action='video_stop')"
    assert said(ends, interval_s=2) == "一定間隔の撮影を止めます。"
    assert said(ends, interval_s=2, recording=True) == "一定間隔の撮影を止めます。録画を停止します。"


def test_a_speed_that_shows_on_the_ground_needs_no_room_to_brake():
    beside_a_zone = works({"no_fly": {"道": box(6, -20, 9, 20)}})
    assert outcome("TAKEOFF()", beside_a_zone, altitude_m=0, north_mps=1.7) == "approved"
    assert outcome("ASCEND(distance=1)", beside_a_zone, north_mps=1.7) == "risk:braking_room"


def test_routes_flown_meanwhile_do_not_push_out_an_unfinished_survey():
    jobs, route = (begun(SURVEY, 21),), begun("WAYPOINT_NAV(waypoints=['A地点', 'B地点'])")
    for number in range(2 * JOBS_KEPT):
        jobs = with_job(jobs, route.model_copy(update={"plan": str(number)}))
    assert (len(jobs), jobs[0].kind) == (JOBS_KEPT, "survey")


def test_the_minutes_left_leave_the_way_home_and_the_least_level():
    assert "あと約13分" in said("QUERY(sensor='endurance')")
    assert "帰還してください" in said("QUERY(sensor='endurance')", battery_pct=26)


def standing(north_m, above_m, amsl_m=100):
    """On the ground, so far above the anchor by GPS."""
    anchor = WORKS.site.home.model_copy(update={"amsl_m": amsl_m})
    return {"anchor": anchor, "home": Home(above_anchor_m=above_m), "north_m": north_m, "altitude_m": 0}


@pytest.mark.parametrize(
    ("north_m", "above_m", "altitude_m", "told"),
    [
        (-15, -6, 36, "6メートル低いため"),
        (-15, 12, 18, "12メートル高いため"),
        (-15, -0.5, 30, ""),
        (-15, 8, 30, ""),
        (-3, -6, 30, ""),
    ],
    ids=["lower", "higher", "as good as level", "higher by what may be drift", "the same spot, where GPS has drifted"],
)
def test_a_survey_goes_on_at_its_own_level_from_another_take_off_point(north_m, above_m, altitude_m, told):
    state = {"jobs": (begun(SURVEY, 20, **standing(0, 0)),), **standing(north_m, above_m)}
    rest = judge("CONTINUE()", **state)
    assert ({line.altitude_m for line in lines(rest)}, rest.estimate.photos) == ({altitude_m}, 60)
    assert told in said("CONTINUE()", **state)
    assert ("離陸地点" in said("CONTINUE()", **state)) == bool(told)


def test_a_level_that_is_out_of_reach_from_the_new_take_off_point_is_refused():
    job = begun(SURVEY, 20, **standing(0, 0))
    assert judge("CONTINUE()", jobs=(job,), **standing(-15, 40)).verdict == "refused"


def test_an_inspection_goes_on_at_the_same_heights_on_its_structure():
    rest = judge("CONTINUE()", jobs=(begun(TOWER, 4, **standing(0, 0)),), **standing(-15, -12))
    assert {step.altitude_m for step in rest.steps if isinstance(step, s.FlyTo)} == {32, 42}


def test_a_job_that_began_with_no_height_above_the_sea_goes_on_at_its_altitude():
    rest = judge("CONTINUE()", jobs=(begun(SURVEY, 20, **standing(0, 0, None)),), **standing(-15, -12))
    assert {line.altitude_m for line in lines(rest)} == {30}


def a_round(*lines):
    return works({"jobs": {"見回り": list(lines)}})


def speeds(judgement):
    return [step.speed_mps for step in judgement.steps if isinstance(step, s.FlyTo)]


def test_a_stop_is_reached_at_its_own_speed_but_never_above_the_cruise_even_after_a_break():
    config = a_round(
        "GOTO(north=0, east=20, speed=9)", "GOTO(north=0, east=30, pace='slow')", "GOTO(north=0, east=40, speed=1)"
    )
    assert speeds(judge("JOB(name='見回り')", config)) == [5, 1.5, 1]
    job = begun("JOB(name='見回り')", 1, config)
    assert speeds(judge("CONTINUE()", config, jobs=(job,), east_m=22)) == [1.5, 1]


def test_a_slow_stop_that_no_way_reaches_is_left_out():
    ring = {
        f"壁{n}": box(*sides)
        for n, sides in enumerate(
            [(-99, -99, -95, -50), (-54, -99, -50, -50), (-99, -99, -50, -95), (-99, -54, -50, -50)]
        )
    }
    config = works(
        {"no_fly": ring, "jobs": {"見回り": ["GOTO(north=0, east=20)", "GOTO(north=-75, east=-75, speed=1)"]}}
    )
    assert judge("JOB(name='見回り')", config).parts[0].marks.missed == ((1, 1, "no_route"),)


@pytest.mark.parametrize(
    ("calls", "recording", "again"),
    [
        (["action='video_start'"], False, ["video_start"]),
        (["action='video_start'"], True, []),
        (["action='video_start'", "action='video_stop'"], False, []),
        (["action='interval_start', interval=2"], False, ["interval_start"]),
        (["action='interval_start', interval=2", "action='video_stop'"], False, []),
    ],
)
def test_what_the_camera_was_doing_at_the_break_it_does_again(calls, recording, again):
    config = a_round("GOTO(north=0, east=20)", *(f"CAMERA({call})" for call in calls), "GOTO(north=0, east=40)")
    rest = judge("CONTINUE()", config, jobs=(begun("JOB(name='見回り')", 1, config),), recording=recording)
    assert [step.action for step in rest.steps if isinstance(step, s.Shoot)] == again


CLEAR, BARRED = "GOTO(north=0, east=20)", "GOTO(north=70, east=80)"
START, STOP, PHOTO = (f"CAMERA(action='{action}')" for action in ("video_start", "video_stop", "photo"))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([BARRED, START, PHOTO, BARRED, CLEAR, CLEAR, STOP], ["video_start", "video_stop"]),
        ([CLEAR, START, BARRED, STOP], ["video_start", "video_stop"]),
        ([BARRED, "CAMERA(action='gimbal', pitch=-90)", CLEAR, PHOTO], ["gimbal", "photo"]),
        ([BARRED, START, "HOVER(duration=3)", STOP, CLEAR, BARRED, START], []),
    ],
)
def test_a_stop_that_is_left_out_still_starts_ends_or_aims_the_camera_for_the_others(lines, expected):
    steps = judge("JOB(name='見回り')", a_round(*lines)).steps
    assert steps
    assert [step.action for step in steps if isinstance(step, s.Shoot)] == expected


@pytest.mark.parametrize(("done", "warned"), [(0, False), (26, True), (80, False)])
def test_ordering_an_unfinished_job_again_says_that_it_starts_over(done, warned):
    told = said("SURVEY(area='田んぼ')", jobs=(begun(SURVEY, done),))
    assert ("前回は26枚まで済んでいますが、最初からやり直します" in told, "前回" in told) == (warned, warned)
