"""What stops a vehicle, what only seems to, and how far it goes first."""

import math

import pytest
from conformance.client import ACCEPTED, LAND, ORBIT, RTL, SET_MODE, UNSUPPORTED


@pytest.mark.parametrize("speed", [2, 5, 10])
def test_a_pause_brakes_within_the_expected_distance(hovering, speed):
    hovering.reposition(hovering.ahead(500), 15, speed=speed, yaw=0)
    hovering.watch(10)
    north, flown = hovering.place[0], hovering.speed
    assert hovering.pause() == [ACCEPTED]
    farthest = max(hovering.watch(8, lambda: hovering.place[0]))
    assert farthest - north == pytest.approx(flown**2 / 6 + 0.6 * flown, rel=0.25, abs=1.2)
    assert hovering.speed < 1


def test_a_pause_without_the_mode_flag_brakes_in_hold(cruising):
    assert cruising.pause(switch=0) == [UNSUPPORTED]
    cruising.until(lambda: cruising.speed < 1, 4)


def test_a_pause_turns_the_nose_towards_where_it_will_stop(hovering):
    hovering.reposition(hovering.ahead(0, 300), 15, speed=10, yaw=0)
    hovering.watch(9)
    hovering.pause()
    hovering.settle()
    assert abs(hovering.heading_off(0)) > 45  # with SIH's stock drag it overshoots, and turns to face back


def test_a_change_to_hold_is_acked_twice_and_stops_nothing(cruising):
    assert cruising.command(SET_MODE, 1, 4, 3) == [ACCEPTED, ACCEPTED]
    assert min(cruising.watch(4, lambda: cruising.speed)) > 4


def test_a_paused_climb_overshoots_and_comes_back(hovering):
    hovering.reposition(hovering.place, 80, yaw=0)
    hovering.watch(4)
    paused_at = hovering.altitude
    hovering.pause()
    assert max(hovering.watch(10, lambda: hovering.altitude)) - paused_at == pytest.approx(3, abs=1.3)
    assert hovering.altitude == pytest.approx(paused_at, abs=1)


def test_an_orbit_ignores_its_lap_count_and_a_pause_ends_it(hovering):
    centre = hovering.ahead(8)
    assert hovering.command_at(ORBIT, (8, 3, 0, math.tau), centre, 15) == [ACCEPTED]
    hovering.watch(35)
    assert (hovering.mode, hovering.latest["HEARTBEAT"].base_mode) == ("orbit", 145)
    assert hovering.speed == pytest.approx(3, abs=1)
    assert math.dist(hovering.place, centre) == pytest.approx(8, abs=2)
    assert hovering.pause() == [ACCEPTED]
    hovering.settle(within_s=5)
    assert hovering.mode == "hold"


def test_a_pause_stops_a_landing(hovering):
    assert hovering.command(LAND) == [ACCEPTED]
    hovering.until(lambda: hovering.altitude < 12, 8)
    assert hovering.pause() == [ACCEPTED]
    assert min(hovering.watch(6, lambda: hovering.altitude)) > 9.5


@pytest.fixture
def climbing_home(cruising):
    cruising.until(lambda: math.dist(cruising.place, cruising.home) > 30, 30)
    cruising.pause()
    cruising.settle()
    assert cruising.command(RTL) == [ACCEPTED]
    cruising.until(lambda: cruising.altitude > 18, 8)
    return cruising


def test_a_pause_stops_the_climb_of_a_return(climbing_home):
    assert climbing_home.pause() == [ACCEPTED]
    assert max(climbing_home.watch(8, lambda: climbing_home.altitude)) < 24


def test_a_change_to_hold_lets_the_climb_of_a_return_go_on(climbing_home):
    climbing_home.command(SET_MODE, 1, 4, 3)
    climbing_home.until(lambda: climbing_home.altitude > 28, 10)
    assert climbing_home.mode == "hold"


def test_a_pause_without_the_mode_flag_does_nothing_in_a_return(climbing_home):
    assert climbing_home.pause(switch=0) == [UNSUPPORTED]
    climbing_home.until(lambda: climbing_home.altitude > 28, 10)
    assert climbing_home.mode == "return"
