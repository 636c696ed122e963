"""DO_REPOSITION: the one command that all our motion is made of."""

import math

import pytest
from conformance.client import ACCEPTED, CHANGE_SPEED, LAND, NAN, UNSUPPORTED, mavlink


def test_altitude_is_above_the_sea_whatever_the_frame_says(hovering):
    place = hovering.ahead(20, 10)
    assert hovering.reposition(place, 20, frame=mavlink.MAV_FRAME_GLOBAL_RELATIVE_ALT_INT) == [ACCEPTED]
    assert hovering.target == pytest.approx((*place, 20), abs=0.1)
    hovering.arrive(place, 20, within_s=20)
    assert hovering.mode == "hold"


@pytest.mark.parametrize(("asked", "flown"), [(-1, 5), (2, 2), (20, 12)])
def test_speed_has_a_default_and_a_silent_cap(hovering, tune, asked, flown):
    if asked > flown > 0 and hovering.read_parameter("SIH_KDV"):
        tune("SIH_KDV", 0.2)  # against its stock drag, SIH's quadrotor cannot reach the cap
    assert hovering.reposition(hovering.ahead(-400), 15, speed=asked, yaw=0) == [ACCEPTED]
    hovering.watch(12)
    assert hovering.speed == pytest.approx(flown, abs=0.9)


def test_a_change_of_speed_alters_the_leg_under_way(cruising):
    assert cruising.command(CHANGE_SPEED, 1, 2, -1) == [ACCEPTED]
    cruising.watch(5)
    assert cruising.speed == pytest.approx(2, abs=0.8)
    cruising.command(CHANGE_SPEED, 1, 5, -1)


def test_yaw_is_in_radians(hovering):
    hovering.reposition(hovering.place, 15, yaw=90)
    hovering.watch(8)
    assert abs(hovering.heading_off(math.degrees(90))) < 5


def test_yaw_takes_the_short_way(hovering):
    hovering.reposition(hovering.place, 15, yaw=math.radians(270))
    assert max(hovering.watch(6, lambda: hovering.heading_off(0))) < 10
    assert abs(hovering.heading_off(270)) < 8


def test_with_no_yaw_the_nose_turns_towards_the_target(hovering):
    hovering.reposition(hovering.ahead(0, 100), 15)
    hovering.watch(7)
    assert abs(hovering.heading_off(90)) < 10


def test_with_only_a_yaw_the_old_target_stays_and_it_flies_on(cruising):
    target = cruising.target
    assert cruising.reposition(None, NAN, yaw=1.0) == [ACCEPTED]
    cruising.watch(4)
    assert cruising.speed > 4
    assert cruising.target[:2] == pytest.approx(target[:2], abs=0.1)


def test_without_the_mode_flag_it_is_called_unsupported_and_obeyed(hovering):
    place = hovering.ahead(-15)
    assert hovering.reposition(place, 15, switch=0) == [UNSUPPORTED]
    hovering.arrive(place, 15, within_s=15)


def test_a_steep_leg_is_slowed_to_stay_straight(hovering):
    north = hovering.place[0]
    hovering.reposition(hovering.ahead(20), 45, yaw=0)
    hovering.until(lambda: hovering.altitude > 30, 12)
    assert hovering.place[0] - north == pytest.approx(10, abs=2.5)
    assert hovering.climb == pytest.approx(3, abs=0.6)


def test_a_target_beyond_the_geofence_is_accepted_and_ignored(hovering, tune):
    tune("GF_MAX_VER_DIST", 25.0)
    assert hovering.reposition(hovering.place, 40) == [ACCEPTED]
    assert max(hovering.watch(5, lambda: hovering.altitude)) < 17


def test_a_target_underground_is_flown_into_the_ground(hovering):
    assert hovering.reposition(hovering.place, -20) == [ACCEPTED]
    hovering.until(lambda: hovering.altitude < 0.7, 45)
    hovering.command(LAND)  # or it might disarm under the next test
    hovering.until(lambda: not hovering.armed, 60)
