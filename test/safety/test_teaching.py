"""What may be taught, and what a vehicle may do inside a zone that was drawn round it."""

import numpy as np
import pytest
from support.judging import NOON, USUAL, at, box, config, judge, outcome, situation

from nllm_ros.domain import taught as t
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config.terrain import TerrainConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.geodesy import to_global
from nllm_ros.domain.overlay import with_taught
from nllm_ros.domain.steps import Learn
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor, Home
from nllm_ros.japanese.speak.replies import reply
from nllm_ros.safety.saved_jobs import require_sound_jobs
from nllm_ros.safety.teaching import check_step

HOME = USUAL.site.home
DATUM = t.Datum(lat=35, lon=135, amsl_m=100)
FORBID = "FORBID(radius=20)"


def zone(name, north_m=0, east_m=-60, radius_m=20):
    lat, lon = to_global(HOME, north_m, east_m)
    return t.TaughtZone(name=name, lat=lat, lon=lon, radius_m=radius_m)


def place(name):
    return t.TaughtPlace(name=name, lat=35, lon=135, datum=DATUM, altitude_m=20)


def with_zone(*where, policy=USUAL, name="電線"):
    return with_taught(policy, t.Taught.of(zone(name, *where)), HOME)


@pytest.mark.parametrize(
    ("proposal", "expected"),
    [
        ("TEACH(name='水門')", "approved"),
        ("TEACH(name='ハタケ')", "validator:name_taken"),
        ("SAVE_JOB(name='見回り')", "validator:name_taken"),
        ("FORBID(radius=5, name='公園')", "validator:name_taken"),
        ("TEACH(name='水門'); FORBID(radius=5, name=' 水門')", "validator:name_taken"),
        ("TEACH(name='０９０-1234-5678')", "validator:name_is_personal"),
        ("TEACH(name='[電話番号]の家')", "validator:name_is_personal"),
        ("FORBID(radius=5000)", "approved"),
        ("FORBID(radius=5001)", "validator:zone_too_wide"),
        ("SAVE_JOB(name='巡視')", "validator:nothing_flown"),
        ("CAMERA(action='gimbal', pitch=0); SAVE_JOB(name='巡視')", "validator:nothing_flown"),
        ("ASCEND(distance=2); SAVE_JOB(name='巡視')", "approved"),
        ("ASCEND(distance=2); SAVE_JOB(name='巡視'); SAVE_JOB(name='再巡視')", "validator:nothing_flown"),
        ("ASCEND(distance=2); LAND(); TAKEOFF(); SAVE_JOB(name='巡視')", "validator:nothing_flown"),
        (f"{FORBID}; ASCEND(distance=2)", "simulation:no_fly_zone"),
        (f"{FORBID}; MOVE(direction='west', distance=30)", "approved"),
        (
            f"{FORBID}; MOVE(direction='west', distance=30); MOVE(direction='east', distance=9)",
            "simulation:no_fly_zone",
        ),
        (f"{FORBID}; RTH()", "approved"),
    ],
)
def test_each_lesson_is_judged_after_the_steps_before_it(proposal, expected):
    assert outcome(proposal) == expected


def test_there_is_a_limit_to_how_much_is_taught():
    full = t.Taught.of(*(place(f"杭{number}") for number in range(t.MOST_PLACES)))
    assert outcome("TEACH(name='水門')", taught=full) == "validator:too_much_taught"
    assert outcome(FORBID, taught=full) == "approved"
    assert outcome("SAVE_JOB(name='巡視')", just_flown=t.Round(is_too_long=True)) == "validator:round_too_long"


def test_a_step_from_the_wire_needs_a_visible_name():
    assert check_step(Learn(what="place", name="\n"), (), (), None).code is ChainCode.BAD_VALUE


def test_unnamed_zones_get_names_of_their_own():
    steps = judge(f"{FORBID}; {FORBID}", with_zone(name="登録区域1")).steps
    assert [step.name for step in steps] == ["登録区域2", "登録区域3"]


@pytest.mark.parametrize("off_m", [0, 0.01, 0.7])
def test_from_the_middle_every_way_is_out(off_m):
    policy = with_zone()
    for heading_deg in range(0, 360, 15):
        state = {"north_m": off_m, "east_m": -60, "heading_deg": heading_deg}
        assert outcome("MOVE(direction='forward', distance=2)", policy, **state) == "approved"


def test_away_from_the_middle_only_outwards_is():
    policy, state = with_zone(), {"north_m": 1, "east_m": -60}
    assert outcome("MOVE(direction='south', distance=40)", policy, **state) == "simulation:no_fly_zone"
    assert outcome("MOVE(direction='north', distance=1)", policy, **state) == "approved"
    assert outcome("LAND()", policy, **state) == "approved"


def test_the_middle_of_a_zone_with_a_waist_is_no_way_into_its_ends():
    waisted = [at(-40, -30), at(0, -2), at(40, -30), at(40, 30), at(0, 2), at(-40, 30)]
    policy = config(site={"no_fly": {"砂時計": waisted}})
    assert outcome("MOVE(direction='north', distance=60)", policy) == "simulation:no_fly_zone"


@pytest.mark.parametrize(
    ("radius_m", "state", "said"),
    [
        (20, {"east_m": -60}, "下降、着陸です。"),
        (20, {"east_m": -10}, "帰還できないため、別の場所に着陸してください。"),
        (20, {"east_m": -23}, "そこからは離陸できなくなります。"),
        (600, {}, "着陸するか、送信機で操縦してください。"),
        (20, {"altitude_m": 0}, "運び出すまで離陸できません。"),
    ],
)
def test_a_zone_that_strands_the_vehicle_says_so(radius_m, state, said):
    assert reply(judge(f"FORBID(radius={radius_m})", **state), situation(**state)).endswith(said)


def test_a_place_that_could_not_be_flown_to_says_so():
    assert reply(judge("TEACH(name='水門')", north_m=170), situation(north_m=170)).endswith("そこへは飛べません。")


def test_no_permit_opens_a_taught_zone_whose_name_the_file_has_gained():
    permit = {"number": "1", "valid_from": NOON.date(), "valid_until": NOON.date(), "relaxes": {"no_fly": ["電線"]}}
    policy = with_zone(policy=config(site={"no_fly": {"電線": box(-10, 40, 10, 60)}}, permits=[permit]))
    assert outcome("MOVE(direction='east', distance=50)", policy) == "approved"
    assert outcome("MOVE(direction='west', distance=50)", policy) == "simulation:no_fly_zone"


def test_the_file_s_place_outranks_a_taught_one():
    assert with_taught(USUAL, t.Taught.of(place("はたけ")), HOME).site.places == USUAL.site.places


@pytest.mark.parametrize(
    ("lat", "amsl_m", "altitude_m"), [(35, 94, 20), (35, 70, 50), (35.001, 94, 26), (35, None, 20)]
)
def test_a_height_follows_the_anchor_unless_that_has_only_drifted(lat, amsl_m, altitude_m):
    laid = with_taught(USUAL, t.Taught.of(place("水門")), Anchor(lat=lat, lon=135, amsl_m=amsl_m))
    assert laid.site.places["水門"].altitude_m == altitude_m


def test_a_saved_job_keeps_its_height_from_a_higher_take_off():
    policy = config(site={"jobs": {"巡視": ["GOTO(place='畑', altitude=30)", "GOTO(place='小屋')"]}})
    assert judge("JOB(name='巡視')", policy, home=Home(above_anchor_m=8)).end.altitude_m == 22


def test_a_stop_may_lie_below_the_anchor():
    policy = config(site={"jobs": {"巡視": ["GOTO(place='畑', altitude=-5); CAMERA(action='photo')"]}})
    assert judge("JOB(name='巡視')", policy, home=Home(above_anchor_m=-15)).end.altitude_m == 10


def test_with_terrain_a_height_follows_the_ground_and_not_gps():
    slope = Terrain(HOME, -200, -200, 400, np.array([[0, 0], [40, 40]], np.float32), 0, 5)
    hilly = USUAL.with_site(USUAL.site.model_copy(update={"terrain": TerrainConfig(file="t").holding(slope, "")}))
    anchors = [Anchor(lat=to_global(HOME, north_m, 0)[0], lon=135, amsl_m=70) for north_m in (0, 50, 900)]
    heights_m = [with_taught(hilly, t.Taught.of(place("水門")), a).site.places["水門"].altitude_m for a in anchors]
    assert heights_m == [20, 15, 50]  # the last is off the grid


def test_a_job_that_could_never_fly_is_found_at_the_start():
    require_sound_jobs(config(site={"jobs": {"巡視": ["畑へ行って"]}}), has_reader=False)
    with pytest.raises(UserError, match=r"site.jobs.巡視: cannot use GOTO\(place='沼'\)"):
        require_sound_jobs(config(site={"jobs": {"巡視": ["GOTO(place='沼')"]}}), has_reader=False)
