"""Failsafes and the pilot outrank a companion computer only if it lets them."""

import math

import pytest
from conformance.client import ACCEPTED, ARM, LAND, REJECTED, RTL, SET_MODE, UNSUPPORTED, mavlink

INJECT_FAILURE, BATTERY, OK, OFF = 420, 100, 0, 1
CENTRED = (0, 0, 500, 0)


@pytest.fixture
def failing(cruising):
    """Cruising, a moment after the battery went flat."""
    assert cruising.command(INJECT_FAILURE, BATTERY, OFF, 0) == [ACCEPTED]
    cruising.until(lambda: cruising.status == 5, 60)
    yield cruising
    cruising.command(INJECT_FAILURE, BATTERY, OK, 0)
    cruising.command(LAND)
    cruising.until(lambda: not cruising.armed, 120)


def test_a_failsafe_flies_on_in_hold_before_it_acts_and_ignores_a_pause_without_the_mode_flag(failing):
    assert failing.mode == "hold"
    assert failing.speed > 4
    assert failing.pause(switch=0) == [UNSUPPORTED]
    failing.until(lambda: failing.mode in ("return", "land"), 6)
    assert failing.status == 5


def test_a_pause_cancels_even_an_emergency_landing(failing):
    failing.until(lambda: failing.mode == "land", 30)
    assert failing.pause() == [ACCEPTED]
    failing.watch(2)
    assert set(failing.watch(10, lambda: (failing.mode, failing.status))) == {("hold", 4)}


def test_only_a_ground_station_hears_status_text(parked):
    parked.claims_type = mavlink.MAV_TYPE_GCS
    parked.watch(2)
    parked.command(ARM, 1, 0)
    texts = [m for m in parked.log if m.get_type() == "STATUSTEXT"] + parked.collect("STATUSTEXT", 2)
    parked.claims_type = mavlink.MAV_TYPE_ONBOARD_CONTROLLER
    assert any("Armed" in m.text for m in texts)


def test_position_mode_needs_a_pilot_and_the_second_ack_says_so(hovering):
    assert hovering.command(SET_MODE, 1, 3, 0) == [ACCEPTED, REJECTED]


def test_losing_the_fix_lands_it_and_nothing_can_stop_that(hovering):
    hovering.set_parameter("SIM_GPS_USED", 0)
    try:
        hovering.until(lambda: hovering.latest["GPS_RAW_INT"].fix_type == 0, 3)
        assert hovering.latest["GPS_RAW_INT"].satellites_visible == 0
        assert hovering.until(lambda: hovering.mode == "land", 15) == pytest.approx(5, abs=3)
        assert hovering.status == 5
        assert hovering.pause() == hovering.command(RTL) == [REJECTED]
        assert hovering.command(LAND) == [ACCEPTED]
    finally:
        hovering.set_parameter("SIM_GPS_USED", 10)
        hovering.until(lambda: not hovering.armed, 120)


def test_a_stick_takes_over_and_only_the_mode_flag_takes_the_vehicle_back(cruising):
    cruising.sticks = CENTRED
    cruising.watch(3)
    assert cruising.mode == "hold"
    cruising.sticks = (0, 800, 500, 0)
    cruising.until(lambda: cruising.mode == "position", 3)
    assert (cruising.latest["HEARTBEAT"].base_mode, cruising.status) == (209, 4)
    cruising.sticks = CENTRED
    cruising.settle()
    place = cruising.place
    assert cruising.reposition(cruising.ahead(30), 15, switch=0) == [UNSUPPORTED]
    cruising.watch(4)
    assert cruising.mode == "position"
    assert not cruising.collect("POSITION_TARGET_GLOBAL_INT", 2), "a pilot has no target to echo"
    assert math.dist(cruising.place, place) < 3
    assert cruising.pause() == [ACCEPTED]
    cruising.until(lambda: cruising.mode == "hold", 2)


def test_once_a_radio_was_heard_losing_it_brings_the_vehicle_home(hovering):
    hovering.sticks = CENTRED
    hovering.watch(3)
    hovering.sticks = None
    hovering.until(lambda: hovering.status == 5, 30)
    assert hovering.until(lambda: hovering.mode == "return", 8) == pytest.approx(5, abs=1.5)


def test_a_radio_that_was_already_silent_at_arming_is_not_missed(parked):
    parked.sticks = CENTRED
    parked.watch(3)
    assert parked.latest["SYS_STATUS"].onboard_control_sensors_health & mavlink.MAV_SYS_STATUS_SENSOR_RC_RECEIVER
    parked.sticks = None
    parked.watch(parked.read_parameter("COM_RC_LOSS_T").param_value + 2)
    assert parked.take_off(5) == parked.command(ARM, 1, 0) == [ACCEPTED]
    parked.watch(2)
    assert set(parked.watch(15, lambda: parked.status)) == {4}
    assert parked.altitude > 4
