"""What the camera cannot do is refused before anything flies."""

from dataclasses import replace

import pytest
from support.judging import outcome, situation
from support.works import works

from nllm_ros.domain.steps import FlyTo, Pictures, Shoot
from nllm_ros.safety import photography


def leg(north_m, count, every_m):
    pictures = Pictures(count=count, first_m=0, every_m=every_m)
    return FlyTo(north_m=north_m, east_m=0, altitude_m=10, heading_deg=0, speed_mps=5, pictures=pictures)


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        ((leg(20, 5, 5),), None),
        ((leg(20, 1, 0.1),), None),
        ((leg(20, 5, 4),), "interval_too_short"),
        ((leg(20, 5, 5), leg(30, 5, 5)), "pictures_off_the_leg"),
        ((Shoot(action="interval_start"),), "interval_too_short"),
    ],
)
def test_pictures_lie_on_their_leg_and_no_closer_than_the_camera_can_take_them(steps, code):
    refusal = photography.check_steps(steps, situation(works()))
    assert (refusal and refusal.code.value) == code


def test_an_interval_is_no_shorter_than_the_cameras():
    assert outcome("CAMERA(action='interval_start', interval=1)", works()) == "approved"
    assert outcome("CAMERA(action='interval_start', interval=0.9)", works()) == "policy:interval_too_short"


@pytest.mark.parametrize("camera", [True, False, None])
def test_only_a_job_with_photographs_is_refused_and_only_if_the_camera_is_known_to_be_absent(camera):
    known = situation(works())
    known = replace(known, vehicle=known.vehicle.model_copy(update={"camera": camera}))
    jobs = [(leg(20, 5, 5),), (Shoot(action="photo"),), (Shoot(action="video_start"),)]
    assert [bool(photography.check_job(steps, known)) for steps in jobs] == [camera is False, camera is False, False]
