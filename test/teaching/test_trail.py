"""The trail's shapes and its bounds."""

import math

from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.overlay import written
from nllm_ros.domain.steps import Circle, Shoot, Turn, Wait
from nllm_ros.domain.taught import MOST_STOPS, TaughtJob
from nllm_ros.domain.vehicle import Anchor, Pose
from nllm_ros.jobs.trail import Frame, Trail, after_picture, after_step
from nllm_ros.safety.motion import pose_after

FRAME = Frame(Anchor(lat=35, lon=135), 0)
START = Pose(north_m=10, altitude_m=20, heading_deg=180, airborne=True)


def flown(*steps):
    trail, pose = Trail(), START
    for step in steps:
        start, pose = pose, pose_after(step, pose)
        trail = after_step(trail, step, start, pose, FRAME, -20)
    return trail


def circle(laps):
    return Circle(north_m=0, east_m=0, radius_m=10, clockwise=True, laps=laps, speed_mps=2)


def test_a_circle_is_points_with_the_nose_on_its_centre():
    stops = flown(circle(0.5)).lines
    assert len(stops) == 9
    for stop in stops:
        north_m, east_m = to_local(FRAME.anchor, stop.lat, stop.lon)
        nose = math.radians(stop.heading_deg)
        assert east_m > -0.01
        assert math.hypot(north_m + 10 * math.cos(nose), east_m + 10 * math.sin(nose)) < 0.05


def test_a_recording_keeps_a_whole_turn_and_is_ended():
    lines = flown(Shoot(action="video_start"), Turn(by_deg=-360, heading_deg=180), Wait(duration_s=3)).finished
    assert [line.heading_deg for line in lines] == [180, 60, 300, 180]
    assert lines[0].calls == ("CAMERA(action='gimbal', pitch=-20)", "CAMERA(action='video_start')")
    assert lines[-1].calls == ("HOVER(duration=3)", "CAMERA(action='video_stop')")


def test_it_is_bounded_and_says_when_it_overflowed():
    trail = flown(circle(30))
    assert (len(trail.lines), trail.summary.is_too_long) == (MOST_STOPS, True)


def test_many_pictures_at_one_spot_still_make_lines_that_a_configuration_takes():
    trail = Trail()
    for number in range(50):
        trail = after_picture(trail, START, FRAME, -number)
    job = TaughtJob(name="連写", datum=FRAME.datum, lines=trail.finished)
    lines = [*map(written, job.lines)]
    assert "".join(lines).count("'photo'") == trail.summary.pictures == 50
    assert max(map(len, lines)) <= 1000
