"""Teaching, through the commander and the executor, judged by where the stand-in goes and what its camera sees."""

import math

import pytest
from support.crew import CONFIG, Crew
from support.dialogue import Dialogue
from support.job_world import PLOT, JobWorld
from support.works import SITE, works
from support.world import World

from nllm_ros.commander.store import Store
from nllm_ros.domain.steps import FlyTo, Learn
from nllm_ros.domain.taught import Stop, Taught
from nllm_ros.replay.bag.timeline import Timeline
from nllm_ros.replay.of_bag import replay_bag
from nllm_ros.replay.of_log import replay_log
from nllm_ros.sim import Setup, faults
from nllm_ros.sim.geo import Origin
from nllm_ros.sim.settings import DEFAULT_HOME

FORBID = "FORBID(radius=20)"


def aloft(config=CONFIG, setup=None):
    return World.in_the_air(config, setup, tick_s=0.25)


def watched(world):
    """Where the vehicle is, and how its gimbal points, at each exposure from now on."""
    shots, camera = [], world.sim.vehicle.camera

    def expose(index):
        shots.append((world.truth, world.vehicle.gimbal_pitch_deg))
        camera.report_capture(index, "")

    camera.expose = expose
    return shots


def on_disk(world):
    return Taught.model_validate_json(world.taught_on_disk or "{}")


@pytest.fixture(scope="module")
def today():
    crew = Crew(world=aloft())
    crew.shots = watched(crew.world)
    assert crew.say("今のを朝の点検として保存して").code == "nothing_flown"
    crew.fly("東へ12m進んで、5m上昇して、南を向いて、カメラを下向き45度にして、撮影して")
    crew.fly("左へ5m行って、ここを変圧器として登録して")
    crew.fly("北へ10m進んで、カメラを下向き90度にして、撮影して、2秒待って")
    crew.fly("今のを朝の点検として保存して")
    crew.saved = crew.world.progress[-1].reply
    crew.fly("西へ60m進んで、ここから半径8mを飛行禁止にして、北へ20m進んで", "はい")
    crew.fly("変圧器へ行って")
    crew.say("登録したものを教えて")
    return crew


@pytest.fixture
def tomorrow(today):
    """It takes off 4 m further south, where GPS now reads 6 m lower."""
    world = World(CONFIG, Setup(Origin(DEFAULT_HOME.lat_deg - 4 / 110_950, DEFAULT_HOME.lon_deg, 484)), tick_s=0.25)
    world.taught_on_disk = today.world.taught_on_disk
    world.restart()
    world.until(lambda: world.vehicle.home and world.vehicle.autopilot.return_altitude_m is not None)
    return Crew(world=world)


def test_a_place_keeps_its_position_height_heading_and_gimbal(today):
    truth, reply = today.world.truth, today.decisions[-2].reply
    assert today.world.distance_to(0, 17, 15) < 0.7
    assert (truth.heading_deg, today.world.vehicle.gimbal_pitch_deg) == pytest.approx((180, -45), abs=3)
    assert "高度を15メートル、機首を方位180度（南）、カメラを下向き45度" in reply


def test_what_was_taught_is_said_listed_and_raises_no_alarm(today):
    assert today.saved == "「朝の点検」を保存しました（5か所、写真2枚）。"
    assert all(name in today.decisions[-1].reply for name in ("変圧器", "朝の点検", "登録区域1"))
    assert [log for log in today.world.logs if log.kind == "incident"] == []
    assert today.state.config.digest == CONFIG.digest == today.entries[-1].config


def test_a_round_takes_the_same_pictures_tomorrow_from_another_anchor(today, tomorrow):
    shots = watched(tomorrow.world)
    assert tomorrow.say("朝の点検").verdict == "held"
    tomorrow.fly("はい")
    assert len(shots) == len(today.shots) == 2
    for (now, pitch_deg), (then, then_deg) in zip(shots, today.shots, strict=True):
        seen = (now.north_m - 4, now.east_m, now.altitude_m)
        assert math.dist(seen, (then.north_m, then.east_m, then.altitude_m)) < 1
        assert (now.heading_deg, pitch_deg) == pytest.approx((then.heading_deg, then_deg), abs=4)
    assert tomorrow.say("西へ60m進んで").code == "no_fly_zone"
    tomorrow.fly("今のを夕方の点検として保存して")
    first, copy = on_disk(tomorrow.world).jobs
    assert copy.lines == first.lines


def test_the_log_and_the_bag_replay_with_taught_names(today, tmp_path):
    store = Store(tmp_path, CONFIG)
    for entry in today.entries:
        store.append(entry, today.world.wall, 0)
    store.close()
    for comparisons in (list(replay_log(tmp_path, None)), replay_bag(Timeline(today.bag), CONFIG, recorded=True)):
        assert [each.describe() for each in comparisons if each.differs] == []
        assert "GOTO(place='変圧器')" in [each.replayed.plan for each in comparisons]


def test_a_zone_beside_a_plan_lets_it_fly_out_and_ends_one_that_would_come_back():
    world = aloft()
    outwards = world.cruise("MOVE(direction='north', distance=60)")
    assert world.fly(FORBID).code == "zone_kept"
    assert world.finish(outwards).state == "done"
    back = world.cruise("MOVE(direction='north', distance=50); MOVE(direction='south', distance=45)")
    zone = world.send(FORBID)
    assert (world.ending(back).code, world.finish(zone).code) == ("zone_ends_plan", "zone_kept")
    assert world.is_at_rest(2)
    assert "left_envelope" not in world.codes()
    assert [zone.name for zone in on_disk(world).zones] == ["登録区域1", "登録区域2"]


def test_a_zone_ends_a_line_on_which_the_vehicle_might_go_back_for_a_picture():
    world = JobWorld.in_the_air()
    plan = world.approve(PLOT)
    plan_id = world.start(plan, shots=plan.job.progress.marks - 5)
    world.fly("FORBID(radius=2)")
    assert world.finish(plan_id).code == "zone_ends_plan"
    assert world.is_at_rest(2)


def test_from_a_new_zone_a_wandering_vehicle_turns_descends_and_comes_home():
    world = aloft()
    world.fly("MOVE(direction='east', distance=30)")
    world.fly(FORBID)
    world.inject(faults.Noise())
    world.inject(faults.Wind(0.3))
    world.run(15)
    assert world.attempt("ASCEND(distance=3)").code == "no_fly_zone"
    world.fly("ROTATE(heading=200); DESCEND(distance=3)")
    assert world.fly("RTH()").code == "landed"
    assert world.distance_to(0, 0, 0) < 1
    assert "left_envelope" not in world.codes()


def test_a_held_plan_is_checked_against_a_zone_that_came_meanwhile():
    crew = Crew(world=aloft())
    assert crew.say("ぬるんぽと5m上昇して").verdict == "held"
    crew.world.fly(FORBID)
    crew.tick()
    assert crew.say("はい").code == "no_fly_zone"


@pytest.mark.parametrize("disk", ["full", "hung"])
def test_a_zone_binds_before_it_is_written_and_a_place_is_kept_only_once_written(disk):
    world = aloft()
    world.state_disk = disk
    assert (world.attempt("TEACH(name='水門')").code, world.vehicle.taught) == ("lesson_not_kept", None)
    zone = world.send(FORBID)
    assert world.attempt("ASCEND(distance=3)").code == "no_fly_zone"
    assert world.finish(zone).code == "zone_not_kept"
    world.state_disk = "working"
    world.fly("TEACH(name='排水口')")
    assert [lesson.name for lesson in on_disk(world).lessons] == ["排水口", "登録区域1"]


def test_nothing_is_taught_with_no_record():
    dialogue = Dialogue()
    dialogue.disk = "full"
    said = ("ここを水門として登録して", "ここから半径20mを飛行禁止にして")
    assert [dialogue.say(text).code for text in said] == ["not_recorded", "not_recorded"]


def test_a_place_whose_plan_is_stopped_is_taken_off_the_disk():
    world = aloft()
    world.send("TEACH(name='水門')")
    assert on_disk(world).places
    world.stop()
    assert (on_disk(world).places, world.vehicle.taught) == ((), None)
    assert world.fly("TEACH(name='水門')").code == "place_kept"  # while latched


def test_the_pilot_s_pictures_make_a_round_which_is_still_there_after_landing():
    world = aloft()
    world.inject(faults.Pilot())
    world.until(lambda: world.vehicle.authority == "pilot")
    since_s = world.now_s
    world.fly("CAMERA(action='gimbal', pitch=-30); CAMERA(action='photo'); TEACH(name='水門')")
    assert {command.name for command in world.commands(since_s)}.isdisjoint({"reposition", "pause"})
    assert world.call("resume").ok
    world.fly("LAND()")
    world.fly("SAVE_JOB(name='見回り'); TEACH(name='置き場')")
    taught = on_disk(world)
    assert taught.jobs[0].lines[0].calls == ("CAMERA(action='gimbal', pitch=-30)", "CAMERA(action='photo')")
    assert [place.altitude_m for place in taught.places] == [pytest.approx(10, abs=1), None]


def test_a_round_goes_by_where_a_halt_left_the_vehicle():
    world = aloft()
    world.cruise()
    world.stop()
    world.run(8)
    north_m = world.truth.north_m
    world.call("resume")
    world.fly("MOVE(direction='east', distance=5); SAVE_JOB(name='見回り')")
    corner, end = on_disk(world).jobs[0].lines
    assert isinstance(corner, Stop)
    assert corner.lat == pytest.approx(end.lat)
    assert (corner.lat - DEFAULT_HOME.lat_deg) * 110_950 == pytest.approx(north_m, abs=1)


def test_a_whole_job_is_saved_as_its_action():
    config = works()
    crew = Crew(config, aloft(config, Setup(Origin(*SITE["home"].values(), 490))))
    crew.fly("給水塔の南面を点検して", "はい")
    crew.fly("今のを塔の見回りとして保存して")
    assert on_disk(crew.world).jobs[0].lines == ("INSPECT(place='給水塔', face='south')",)


def test_the_bridge_checks_names_for_itself():
    world = aloft()
    names = {"a地点": "name_taken", "はい": "name_is_a_word", "停止線": "name_is_a_word", "\n": "bad_value"}
    assert {name: world.attempt((Learn(what="place", name=name),)).code for name in names} == names
    assert world.attempt((Learn(what="round", name="見回り"),)).code == "nothing_flown"
    world.fly((Learn(what="zone", name="外周", radius_m=5),))
    assert [lesson.name for lesson in on_disk(world).lessons] == ["登録区域1"]


def test_a_round_keeps_the_speed_of_each_leg_even_one_that_was_halted():
    world = aloft()
    world.fly("MOVE(direction='east', distance=6, speed=2)")
    world.send("MOVE(direction='north', distance=30, speed=1)")
    world.run(5)
    world.fly("CAMERA(action='photo')")
    world.run(3)
    world.fly("HOVER()")
    world.fly("MOVE(direction='west', distance=6); SAVE_JOB(name='見回り')")
    assert [stop.speed_mps for stop in on_disk(world).jobs[0].lines] == [2, 1, 1, 5]
    crew = Crew(world=world)
    crew.say("見回り")
    assert {step.speed_mps for step in crew.state.held.judgement.steps if isinstance(step, FlyTo)} == {2, 1, 5}


def test_a_stop_does_not_call_a_zone_cancelled_that_binds():
    world = aloft()
    world.state_disk = "hung"
    zone = world.send(FORBID)
    assert (world.stop().code, world.ending(zone)) == ("stopped", None)
    assert (world.finish(zone).state, world.ending(zone).code) == ("done", "zone_not_kept")


def test_a_stop_that_cancels_the_way_out_says_that_the_zone_stays():
    world = aloft()
    world.state_disk = "hung"
    plan = world.send(f"{FORBID}; MOVE(direction='north', distance=30)")
    world.stop()
    assert (world.ending(plan).state, world.codes()[-1]) == ("cancelled", "zone_not_kept")
    assert len(world.vehicle.taught.zones) == 1
