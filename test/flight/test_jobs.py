"""Whole jobs on the stand-in, judged by where it really was at each photograph."""

import itertools

import pytest
from support.coverage_of import apart_m, assert_the_field_is_covered, assert_the_tower_is_inspected, repeats
from support.hills import hillside, hilly, standing_on
from support.job_world import FIELD, PLOT, TOWER, JobWorld
from support.judging import box
from support.works import CAMERA, SITE, works

from nllm_ros.domain.steps import FlyTo
from nllm_ros.flight.watch.view import situation_of
from nllm_ros.safety.envelope import Envelope
from nllm_ros.sim import Origin, Setup, StandIn, faults


def assert_each_is_listed(world):
    assert len(world.captures) == len(world.shots)
    for capture, shot in zip(world.captures, world.shots, strict=True):
        assert apart_m(capture, shot) <= 2.5, (capture, shot)


def assert_each_mark_is_done_once(world):
    assert [capture.mark for capture in world.captures if capture.job] == list(range(world.job.marks))
    assert world.job.is_finished


def test_a_survey_sent_home_part_way_goes_on_after_a_restart_of_everything():
    world = JobWorld.on_the_ground()
    first = world.start(FIELD, shots=25)
    world.fly("RTH()")
    assert "25枚" in world.ending(first).reply
    assert "「続きから」" in world.ending(first).reply
    world.run(4)
    world.inject(faults.Reboot())
    world.restart()
    world.run(12)
    ending = world.fly("CONTINUE()")

    assert (ending.code, f"{len(world.shots)}枚すべて" in ending.reply) == ("job_done", True)
    assert_the_field_is_covered(world.shots)
    assert {round(shot.gimbal_pitch_deg / 10) for shot in world.shots} == {-9}
    assert repeats(world.shots) == 0
    assert_each_is_listed(world)
    assert_each_mark_is_done_once(world)
    assert [capture.file for capture in world.captures] == [f"IMG_{index}.jpg" for index in range(len(world.shots))]
    numbers = [heard.command.params[3] for heard in world.sim.heard if heard.command.id == 2000]
    assert len(numbers) == len(set(numbers)) > 25
    records = [(log.data["event"], log.data["done"]) for log in world.logs if log.kind == "job"]
    assert records == [("start", 0), ("end", 25), ("start", 25), ("end", len(world.shots))]


def test_an_inspection_sees_four_sides_at_each_height_though_a_view_is_interrupted():
    world = JobWorld.on_the_ground()
    world.start(TOWER, shots=3)
    world.run(3)
    world.fly("HOVER()")
    assert world.fly("CONTINUE()").code == "job_done"
    assert_the_tower_is_inspected(world.shots)
    assert_each_is_listed(world)
    assert_each_mark_is_done_once(world)


@pytest.mark.parametrize(
    ("fault", "speedup"),
    [(faults.Loss(0.3), 1), (faults.Loss(0.15), 20), (faults.Delay(0.15, 0.1), 1), (faults.Duplicates(0.5), 10)],
)
def test_a_poor_link_loses_and_doubles_no_picture_and_never_hurries_the_camera(fault, speedup):
    world = JobWorld.on_the_ground(speedup=speedup)
    world.inject(fault)
    world.fly(PLOT)
    world.run(60 if speedup > 1 else 11)
    assert repeats(world.shots) == 0
    assert_each_is_listed(world)
    assert_each_mark_is_done_once(world)
    assert all(capture.camera_index in (None, index) for index, capture in enumerate(world.captures))
    assert min(after - before for before, after in itertools.pairwise(world.shot_at_s)) >= 1


def test_a_survey_up_a_hillside_keeps_its_height_above_the_ground_and_goes_on_in_mid_slope():
    config = hilly(site={"areas": {"斜面": box(10, 0, 20, 35)}}, camera=CAMERA, risk={"endurance_s": 1500})
    world = JobWorld.on_the_ground(config, standing_on())
    world.start("SURVEY(area='斜面', agl=20, overlap=70, sidelap=50)", shots=4)
    world.fly("HOVER()")
    assert world.fly("CONTINUE()").code == "job_done"
    heights_m = [shot.altitude_m - hillside(shot.north_m, shot.east_m) for shot in world.shots]
    assert (min(heights_m) >= 19, max(heights_m) <= 30) == (True, True), heights_m
    assert_each_is_listed(world)
    assert_each_mark_is_done_once(world)


def test_skipping_passes_over_the_rest_of_the_line():
    world = JobWorld.on_the_ground()
    world.start(PLOT, shots=2)
    world.fly("HOVER()")
    ending = world.fly("CONTINUE(skip='one')")
    marks = [capture.mark for capture in world.captures]
    assert marks == [0, 1, *range(marks[2], world.job.marks)]
    assert abs(world.shots[2].heading_deg - world.shots[1].heading_deg) == pytest.approx(180, abs=10)
    assert f"{len(marks)}枚で終わりました。ほかの" in ending.reply


def test_a_route_goes_on_from_the_stop_that_it_had_not_reached():
    world = JobWorld.in_the_air(altitude_m=40)
    plan_id = world.send("PATROL(location='外周')")
    world.until(lambda: world.job.done == 1)
    world.run(4)
    world.fly("HOVER()")
    assert "3か所のうち1か所" in world.ending(plan_id).reply
    since = len(world.trail)
    assert "正門に到着" in world.fly("CONTINUE()").reply
    nearest_m = [
        min(abs(t.north_m - n) + abs(t.east_m - e) for t in world.trail[since:]) for n, e in [(20, 30), (-10, 50)]
    ]
    assert (nearest_m[0] > 5, nearest_m[1] < 1.5, world.job.is_finished) == (True, True, True)


def test_a_saved_round_marks_its_photographs_and_counts_them():
    world = JobWorld.on_the_ground()
    ending = world.fly("JOB(name='朝の見回り')")
    assert f"今回の写真は{len(world.shots)}枚" in ending.reply
    assert_each_mark_is_done_once(world)


@pytest.mark.parametrize("then", ["", "; RTH()"])
def test_a_battery_that_will_not_last_the_next_line_ends_the_work_between_lines(then):
    world = JobWorld.on_the_ground()
    plan = world.approve(PLOT + then)
    line = next(step.pictures.count for step in plan.steps if getattr(step, "pictures", None))
    plan_id = world.start(plan, shots=2)
    world.inject(faults.Battery(world.config.limits.min_battery_pct + 1.9))
    ending = world.finish(plan_id)
    assert (len(world.shots), world.job.done) == (line, line)
    assert ("battery_ends_job" in world.codes(), ending.code == "battery_below_minimum") == (True, False)
    assert "「続きから」" in ending.reply
    assert (ending.state, world.truth.airborne) == (("done", False) if then else ("failed", True))
    assert then or ("帰還して" in ending.reply and world.is_at_rest())


def test_a_flight_that_was_cut_to_its_budget_comes_home_by_our_own_way_and_says_what_is_left():
    budget = {"hours": "any", "cooldown_s": 0, "max_distance_per_flight_m": 150}
    world = JobWorld.on_the_ground(works(budget=budget, limits={"max_altitude_m": 28}))
    ending = world.fly(PLOT)
    assert (ending.code, "returning_by_own_way" in world.codes()) == ("landed", True)
    assert 0 < world.job.done == len(world.shots) < world.job.planned
    assert f"{world.job.planned}枚のうち{world.job.done}枚" in ending.reply


def test_with_no_gimbal_a_survey_says_so_and_goes_on():
    world = JobWorld.on_the_ground(gimbal=False)
    world.start(PLOT, shots=2)
    assert "tilt_not_confirmed" in world.codes()


def test_with_no_camera_a_job_is_refused_by_the_chain_and_by_the_bridge():
    world = JobWorld.on_the_ground(camera=False)
    plan = world.approve(TOWER)  # too soon to tell
    world.run(4)
    assert world.judge(PLOT).reasons[0].code.value == world.attempt(plan).code == "camera_absent"
    assert not world.commands()


def test_orders_beside_a_survey_do_not_derail_it():
    world = JobWorld.on_the_ground()
    plan_id = world.start(PLOT, shots=2)
    assert world.attempt("CAMERA(action='gimbal', pitch=0)").code == "camera_is_surveying"
    for order in (
        "CAMERA(action='photo')",
        "CAMERA(action='video_start')",
        "NOTE(text='倒伏')",
        "SET_LIMIT(max_altitude=60)",
    ):
        world.fly(order)
    world.fly("CAMERA(action='interval_start', interval=2)")
    assert world.finish(plan_id).code == "job_done"
    world.fly("CAMERA(action='interval_stop')")
    assert_each_is_listed(world)
    assert_each_mark_is_done_once(world)
    assert min(after - before for before, after in itertools.pairwise(world.shot_at_s)) >= 1


@pytest.mark.parametrize("job", [PLOT, "JOB(name='朝の見回り')"], ids=["on a line", "at a stop"])
def test_a_picture_that_was_on_its_way_at_a_stop_is_not_taken_again(job):
    world = JobWorld.in_the_air()
    world.inject(faults.Delay(0.15))
    world.start(job, shots=1)
    assert world.job.done == 0
    world.stop()
    world.run(6)
    world.call("resume")
    world.start("CONTINUE()", shots=2)
    world.run(1)
    assert [capture.mark for capture in world.captures] == [0, 1]


@pytest.mark.parametrize(("drift_m", "altitude_m"), [(6, 10), (-6, 16)])
def test_a_gps_height_that_drifts_during_a_battery_change_lowers_no_tower(drift_m, altitude_m):
    world = JobWorld.on_the_ground()
    world.send(TOWER)
    world.until(lambda: world.truth.altitude_m > 1)
    world.fly("LAND()")
    world.run(3)
    world.sim = StandIn(Setup(Origin(*SITE["home"].values(), 490 + drift_m)))
    world.restart()
    world.run(6)
    lowest_m = min(step.altitude_m for step in world.approve("CONTINUE()").steps if isinstance(step, FlyTo))
    assert lowest_m == pytest.approx(altitude_m, abs=0.1)
    ceiling_m = Envelope.of(situation_of(world.state)).ceiling_m  # it may as well be a roof
    assert ceiling_m == pytest.approx(world.config.limits.max_altitude_m - max(0, drift_m), abs=0.1)


def test_a_job_is_not_ended_by_a_leg_that_is_shorter_than_a_hover_wanders():
    world = JobWorld.on_the_ground()
    world.fly("TAKEOFF(altitude=19.6)")
    world.run(5)
    plan_id = world.send(PLOT)
    first = world.state.run.steps[0]
    assert world.distance_to(first.north_m, first.east_m, first.altitude_m) == pytest.approx(0.4, abs=0.08)
    world.inject(faults.Wind(0.5))
    assert world.finish(plan_id).code == "job_done"
