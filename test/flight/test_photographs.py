"""Photographs along a leg and at intervals, the record of each, and cameras that misbehave."""

import itertools
import math

import pytest
from support.job_world import PLOT, JobWorld
from support.rig import Rig, wait_for
from support.works import CAMERA, works

from nllm_ros.domain.steps import FlyTo, KeepNote, Pictures, Shoot
from nllm_ros.sim import faults
from nllm_ros.sim.modes import Result

PHOTO = "CAMERA(action='photo')"
EVERY_2_S = "CAMERA(action='interval_start', interval=2)"


@pytest.fixture
def world():
    world = JobWorld(tick_s=0.1)
    world.until(lambda: world.vehicle.home and world.vehicle.autopilot.return_altitude_m)
    world.fly("TAKEOFF(altitude=5)")
    return world


def leg(north_m, count, first_m=0, every_m=6, altitude_m=5, speed_mps=5):
    pictures = Pictures(count=count, first_m=first_m, every_m=every_m)
    return (
        FlyTo(north_m=north_m, east_m=0, altitude_m=altitude_m, heading_deg=0, speed_mps=speed_mps, pictures=pictures),
    )


def gaps_s(world):
    return [after - before for before, after in itertools.pairwise(world.shot_at_s)]


def report_late(world, seconds):
    waiting, report, tick = [], world.report, world.tick
    world.report = lambda index: waiting.append((world.now_s + seconds, index))

    def tick_and_report():
        while waiting and waiting[0][0] <= world.now_s:
            report(waiting.pop(0)[1])
        tick()

    world.tick = tick_and_report


@pytest.mark.parametrize(
    ("steps", "places"),
    [
        (leg(24, 5), [(0, 5), (6, 5), (12, 5), (18, 5), (24, 5)]),
        (leg(20, 2, first_m=4, every_m=10, altitude_m=9), [(4, 5.8), (14, 7.8)]),
        (leg(0, 1), [(0, 5)]),
        (leg(0, 1, altitude_m=9), [(0, 5)]),
    ],
)
def test_a_legs_pictures_lie_where_it_says_under_one_target(world, steps, places):
    world.run(1)
    began_s = world.now_s
    world.fly(steps)
    for shot, place in zip(world.shots, places, strict=True):
        assert math.dist((shot.north_m, shot.altitude_m), place) < 1
    assert len({command.point for command in world.commands(began_s) if command.point}) == 1


def test_a_bridge_that_was_held_up_goes_back_for_the_pictures_that_it_passed(world):
    plan_id = world.start(leg(36, 7), shots=3)
    world.hear(b"".join(world.sim.advance(world.now_s + 2.4)))
    assert world.finish(plan_id).state == "done"
    assert [shot.north_m for shot in world.shots] == pytest.approx(range(0, 37, 6), abs=1)


def test_no_picture_is_taken_far_from_its_place(world):
    plan_id = world.start(leg(36, 7), shots=2)
    world.inject(faults.Wind(0, 4))
    assert world.finish(plan_id).code == "picture_out_of_place"
    assert all(abs(shot.east_m) < 3.3 for shot in world.shots)


def test_the_bridge_refuses_pictures_that_the_camera_cannot_keep_up_with(world):
    assert (world.attempt(leg(24, 5, every_m=3)).code, world.shots) == ("interval_too_short", [])


@pytest.mark.parametrize("code", ["camera_rejected", "photo_failed", "no_camera"])
def test_a_picture_that_is_not_taken_ends_the_job_with_a_hold_and_is_the_next_to_do(code):
    world = JobWorld.on_the_ground()
    plan_id = world.start(PLOT, shots=3)
    if code == "photo_failed":  # only after it has accepted the next
        world.report = lambda index: world.camera.report_capture(index, None)
        report_late(world, 1.8)
    elif code == "camera_rejected":
        world.camera.obey = lambda command: world.camera._voice.acknowledge(command, Result.DENIED)
    else:
        world.camera.obey = lambda command: None
    ending = world.finish(plan_id)
    assert (ending.state, ending.code, "3枚" in ending.reply, world.is_at_rest(4)) == ("failed", code, True, True)
    assert (world.job.next, world.job.done, [capture.mark for capture in world.captures]) == (3, 3, [0, 1, 2])


def test_a_camera_that_reports_nothing_has_its_pictures_counted_and_marked_even_by_a_bridge_that_is_killed(world):
    world.report = lambda _: None
    world.start(leg(36, 7), shots=5)
    world.run(0.3)
    world.restart()
    world.run(1)
    assert [(capture.number, capture.confirmed) for capture in world.captures] == [(n, False) for n in range(1, 6)]


def test_late_lost_and_doubled_reports_each_go_to_their_own_picture(world):
    report = world.report
    world.report = lambda index: [report(index) for _ in range(0 if index in (0, 3) else 2)]
    report_late(world, 4 / 3)
    world.fly(leg(36, 7))
    report(5)  # again, with a new time stamp
    world.run(11)
    assert [capture.camera_index for capture in world.captures] == [None, 1, 2, None, 4, 5, 6]


def test_single_photographs_wait_for_the_camera_and_the_pilots_own_is_a_capture_too(world):
    world.fly(f"{PHOTO}; {PHOTO}")
    assert gaps_s(world)[0] >= 1
    world.inject(faults.Pilot(2, 0))
    world.run(3)
    world.camera._capture(0)
    world.run(0.5)
    world.fly(PHOTO)
    listed = [(capture.number, capture.camera_index, capture.plan_id is None) for capture in world.captures]
    assert listed == [(1, 0, False), (2, 1, False), (3, 2, True), (4, 3, False)]
    assert world.captures[2].north_m == pytest.approx(world.shots[2].north_m, abs=0.5)


def test_a_note_goes_on_this_flights_last_photograph(world):
    assert world.fly("NOTE(text='晴れ')").code == "note_kept_alone"
    world.fly(f"{PHOTO}; {PHOTO}; LAND()")
    assert "写真2番" in world.fly("NOTE(text='ひび割れ <b>')").reply
    world.fly("TAKEOFF(); NOTE(text='担当は090-1234-5678')")
    notes = [(log.data["number"], log.data["text"]) for log in world.logs if log.kind == "note"]
    assert notes[:2] == [(None, "晴れ"), (2, "ひび割れ <b>")]
    assert (notes[2][0], "1234" in notes[2][1]) == (None, False)


@pytest.mark.parametrize(
    "end", ["CAMERA(action='interval_stop')", "CAMERA(action='video_stop')", "LAND()", "stop", "reboot"]
)
def test_an_interval_keeps_time_until_it_is_ended_and_then_says_so(world, end):
    assert world.fly(EVERY_2_S).code == "interval_started"
    world.run(9)
    assert (world.vehicle.interval_s, gaps_s(world)) == (2, pytest.approx([2] * 4, abs=0.15))
    if end == "reboot":
        world.inject(faults.Reboot())
        world.until(lambda: "autopilot_rebooted" in world.codes())
    else:
        world.stop() if end == "stop" else world.fly(end)
    taken = len(world.shots)
    world.run(5)
    assert (world.vehicle.interval_s, len(world.shots), len(world.captures)) == (None, taken, taken)
    assert (f"撮影を終了しました（{taken}枚）" in world.said(), "録画" in world.said()) == (True, False)


def test_an_interval_goes_on_through_a_takeover_and_a_timed_recording_and_begins_while_latched(world):
    world.stop()
    world.fly(EVERY_2_S)
    world.inject(faults.Pilot(2, 0))
    world.run(3)
    began_s = world.now_s
    world.fly("CAMERA(action='video_start'); HOVER(duration=3); CAMERA(action='video_stop')")
    world.run(3)
    assert (world.vehicle.authority, world.vehicle.interval_s, max(gaps_s(world)) < 2.2) == ("pilot", 2, True)
    assert {command.name for command in world.commands(began_s)} == {"photo", "video_start", "video_stop"}


def test_an_interval_whose_camera_fails_ends_and_says_why(world):
    world.fly(EVERY_2_S)
    world.report = lambda index: world.camera.report_capture(index, None)
    world.run(6)
    assert (world.progress[-1].code, world.vehicle.interval_s, len(world.captures)) == ("photo_failed", None, 1)


def test_a_number_is_not_given_again_though_the_ledger_is_lost(tmp_path):
    for number in (1, 2):
        with Rig(tmp_path) as rig:
            rig.await_vehicle()
            rig.offer("photo", Shoot(action="photo"))
            wait_for(lambda: rig.captures)
            assert rig.captures[0].number == number
        (tmp_path / "bridge.json").unlink()


@pytest.mark.parametrize(("speedup", "least_s"), [(1, 1), (1, 2), (10, 2)])
def test_an_order_that_is_repeated_waits_for_the_camera_too(speedup, least_s):
    world = JobWorld.in_the_air(works(camera=CAMERA | {"min_interval_s": least_s}), speedup=speedup, altitude_m=5)
    world.inject(faults.Loss(0.3))
    world.fly(leg(40, 11, every_m=4, speed_mps=2))
    sent_s = [at_s for at_s, packet in world.packets if getattr(packet, "name", "") == "photo"]
    assert len(sent_s) > len(world.shots) == 11
    assert min(after - before for before, after in itertools.pairwise(sent_s)) >= least_s


def test_a_camera_that_restarts_its_clock_and_its_count_has_each_picture_listed_once(world):
    world.fly(f"{PHOTO}; {PHOTO}; {PHOTO}")
    world.run(35)
    clock_ms, born_ms = world.camera._clock_ms, 45_000
    world.camera.photos, world.camera._clock_ms = 0, lambda: clock_ms() - born_ms
    world.fly(f"{PHOTO}; {PHOTO}; {PHOTO}")
    world.run(11)
    listed = [(capture.camera_index, capture.plan_id is not None) for capture in world.captures]
    assert listed == [(0, True), (1, True), (2, True)] * 2


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_failure_that_is_reported_after_its_plan_has_ended_is_said_and_leaves_no_gap(goes_on):
    world = JobWorld.on_the_ground()
    world.start(PLOT, shots=2)
    report, world.report = world.report, lambda _: None
    world.until(lambda: world.job.done == 3)
    world.report = report
    world.fly("HOVER()")
    plan_id = world.send("CONTINUE()") if goes_on else None
    world.camera.report_capture(2, None)
    world.run(0.4)
    said = world.progress[-1]
    assert (said.id, said.code, "2枚" in said.reply, world.job.next) == (plan_id, "photo_failed", True, 2)
    assert world.is_at_rest(2)


def test_a_note_is_masked_however_its_digits_are_written(world):
    for text in ("担当は０９０－１２３４－５６７８", "①番のひび"):
        world.fly((KeepNote(text=text),))
    assert [log.data["text"] for log in world.logs if log.kind == "note"] == ["担当は[電話番号]", "①番のひび"]
