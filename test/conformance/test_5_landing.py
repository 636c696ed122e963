"""Land, Return, and where home is."""

import math

import pytest
from conformance.client import ACCEPTED, ARM, LAND, LANDING, NAN, ON_GROUND, RTL


def test_a_landing_ignores_coordinates_disarms_and_moves_the_next_home(hovering):
    place = hovering.ahead(25)
    hovering.reposition(place, 15)
    hovering.arrive(place, 15)
    elsewhere = (hovering.origin.latitude / 1e7 + 0.01, hovering.origin.longitude / 1e7)
    assert hovering.command(LAND, NAN, NAN, NAN, NAN, *elsewhere, 0) == [ACCEPTED]
    hovering.until(lambda: (hovering.mode, hovering.landed_state) == ("land", LANDING), 2)
    assert hovering.latest["POSITION_TARGET_GLOBAL_INT"].alt == 0
    assert hovering.until(lambda: hovering.landed_state == ON_GROUND, 60) > 14
    assert hovering.until(lambda: not hovering.armed, 5) > 1
    hovering.until(lambda: hovering.mode == "hold" and hovering.status == 3, 10)
    assert math.dist(hovering.place, place) < 4
    assert not hovering.collect("POSITION_TARGET_GLOBAL_INT", 2), "a disarmed vehicle has no target to echo"
    hovering.command(ARM, 1, 0)
    hovering.watch(3)
    assert math.dist(hovering.home, hovering.place) < 1.5


def test_a_return_climbs_to_thirty_metres_flies_straight_home_and_lands(hovering):
    home = hovering.home
    away = (home[0] + 40, home[1])
    hovering.reposition(away, 15, speed=12)
    hovering.arrive(away, 15)
    assert hovering.command(RTL) == [ACCEPTED]
    hovering.until(lambda: hovering.speed > 2, 15)
    assert hovering.altitude == pytest.approx(30, abs=2)
    hovering.until(lambda: hovering.landed_state == LANDING, 20)
    hovering.until(lambda: hovering.landed_state == ON_GROUND, 70)
    assert hovering.mode == "return"
    assert math.dist(hovering.place, home) < 4


def test_close_to_home_a_return_does_not_climb(hovering):
    near = (hovering.home[0] + 6, hovering.home[1])
    hovering.reposition(near, 15)
    hovering.arrive(near, 15)
    hovering.command(RTL)
    assert max(hovering.watch(8, lambda: hovering.altitude)) < 17
