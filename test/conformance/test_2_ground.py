"""Arming and taking off."""

import pytest
from conformance.client import ACCEPTED, ARM, IN_AIR, LAND, NAN, ON_GROUND, REJECTED, RTL, TAKEOFF, TAKING_OFF, mavlink


def test_it_disarms_itself_after_ten_idle_seconds(parked):
    assert parked.command(ARM, 1, 0) == [ACCEPTED]
    parked.until(lambda: parked.armed, 2)
    assert parked.until(lambda: not parked.armed, 15) == pytest.approx(10, abs=2)


def test_a_reposition_while_disarmed_is_accepted_and_forgotten(parked):
    assert parked.reposition(parked.ahead(10), 10) == [ACCEPTED]
    parked.command(ARM, 1, 0)
    assert set(parked.watch(7, lambda: parked.landed_state)) == {ON_GROUND}


@pytest.mark.parametrize(("command", "mode"), [(LAND, "land"), (RTL, "return")])
def test_land_or_return_while_disarmed_is_accepted_and_then_blocks_arming(parked, command, mode):
    assert parked.command(command) == [ACCEPTED]
    parked.until(lambda: parked.mode == mode, 2)
    assert parked.command(ARM, 1, 0) == [REJECTED]


def test_a_link_loss_action_blocks_arming_without_a_ground_station(parked, tune):
    tune("NAV_DLL_ACT", 2)
    parked.until(lambda: parked.status == 0, 5)
    assert parked.command(ARM, 1, 0) == [REJECTED]
    assert not parked.latest["SYS_STATUS"].onboard_control_sensors_health & mavlink.MAV_SYS_STATUS_PREARM_CHECK
    assert not [m for m in parked.log if m.get_type() == "STATUSTEXT"], "a companion is told no reason"


def test_a_pause_cancels_a_waiting_take_off(parked):
    assert parked.take_off(10) == parked.pause() == parked.command(ARM, 1, 0) == [ACCEPTED]
    assert set(parked.watch(7, lambda: parked.landed_state)) == {ON_GROUND}


def test_a_take_off_at_latitude_and_longitude_zero_never_lifts(parked):
    assert parked.command(TAKEOFF, 0, 0, 0, NAN, 0, 0, parked.ground_amsl_m + 10) == [ACCEPTED]
    parked.command(ARM, 1, 0)
    assert max(parked.watch(8, lambda: parked.altitude)) < 1.5


def test_a_take_off_to_below_the_ground_is_accepted_and_stays_down(parked):
    assert parked.take_off(-20) == parked.command(ARM, 1, 0) == [ACCEPTED]
    assert max(parked.watch(8, lambda: parked.altitude)) < 1.5


def test_it_can_be_disarmed_as_the_motors_spool_up(parked):
    assert parked.take_off(10) == parked.command(ARM, 1, 0) == parked.command(ARM, 0, 0) == [ACCEPTED]
    parked.watch(2)
    assert not parked.armed


def test_a_take_off_waits_for_arming_climbs_to_a_height_above_the_sea_and_holds(parked):
    assert parked.take_off(10) == [ACCEPTED]
    parked.watch(4)
    assert (parked.mode, parked.armed) == ("takeoff", False)
    assert parked.command(ARM, 1, 0) == [ACCEPTED]
    seconds = parked.until(lambda: parked.landed_state == TAKING_OFF, 5)
    assert parked.command(ARM, 0, 0) == [REJECTED]
    seconds += parked.until(lambda: parked.mode == "hold", 20)
    assert seconds == pytest.approx(11, abs=3)
    parked.settle()
    assert parked.altitude == pytest.approx(10, abs=1)
    assert parked.target[2] == pytest.approx(10, abs=0.1)
    assert (parked.landed_state, parked.latest["HEARTBEAT"].base_mode, parked.status) == (IN_AIR, 157, 4)


def test_a_reposition_lifts_a_vehicle_that_is_armed_on_the_ground(parked):
    assert parked.command(ARM, 1, 0) == [ACCEPTED]
    parked.watch(1)
    assert parked.reposition(parked.place, 6) == [ACCEPTED]
    parked.until(lambda: parked.altitude > 5, 20)


def test_a_pause_stops_a_take_off(parked):
    assert parked.take_off(30) == parked.command(ARM, 1, 0) == [ACCEPTED]
    parked.until(lambda: parked.altitude > 5, 20)
    assert parked.pause() == [ACCEPTED]
    assert max(parked.watch(8, lambda: parked.altitude)) < 8.5
    assert parked.mode == "hold"
