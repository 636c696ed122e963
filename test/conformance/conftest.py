"""One vehicle for the whole suite: NLLM_TEST_VEHICLE if it is set, or else the stand-in.

Real PX4 cannot be put back, so the fixtures fly it from wherever the last test left it.
"""

import contextlib
import os

import pytest
from conformance.client import ACCEPTED, ARM, LAND, ON_GROUND, SET_MODE, Client
from conformance.links import StandInLink, UrlLink


def park(px4):
    if px4.armed and px4.landed_state == ON_GROUND:
        px4.command(ARM, 0, 0)
    elif px4.armed:
        px4.command(LAND)
    px4.until(lambda: not px4.armed, 150)
    px4.command(SET_MODE, 1, 4, 3)
    px4.until(lambda: px4.mode == "hold" and px4.status == 3, 60)


@pytest.fixture(scope="package")
def connected():
    url = os.environ.get("NLLM_TEST_VEHICLE")
    with contextlib.closing(UrlLink(url) if url else StandInLink()) as link:
        client = Client(link)
        client.connect()
        if (drain := client.read_parameter("SIM_BAT_DRAIN")) is None:
            pytest.exit(f"{url} is not a simulator, and this suite arms and flies what it is given", 2)
        client.set_parameter("SIM_BAT_DRAIN", 1500.0)
        yield client
        park(client)  # for whatever flies it next
        client.restore_parameter(drain)


@pytest.fixture
def px4(connected):
    """The vehicle, wherever it is."""
    connected.watch(1.1)
    return connected


@pytest.fixture
def parked(px4):
    """Disarmed, in Hold and ready to arm."""
    park(px4)
    return px4


@pytest.fixture
def hovering(px4, request):
    """Still, in Hold, at 15 m and facing north."""
    if px4.landed_state == ON_GROUND:
        request.getfixturevalue("parked")
        assert px4.take_off(15) == px4.command(ARM, 1, 0) == [ACCEPTED]
        px4.until(lambda: px4.altitude > 13, 40)
    px4.pause()
    px4.settle()
    place = px4.place
    assert px4.reposition(place, 15, yaw=0) == [ACCEPTED]
    px4.until(lambda: abs(px4.heading_off(0)) < 5, 15)
    px4.arrive(place, 15)
    return px4


@pytest.fixture
def cruising(hovering):
    """Northwards at 5 m/s, with far to go."""
    hovering.reposition(hovering.ahead(400), 15, speed=5, yaw=0)
    hovering.watch(6)
    # SIH's stock drag makes it slow to get there.
    hovering.until(lambda: hovering.speed == pytest.approx(5, abs=0.5), 20)
    return hovering


@pytest.fixture
def tune(px4):
    """Set parameters for one test."""
    originals = {}

    def set_parameter(name, value):
        originals.setdefault(name, px4.read_parameter(name))
        px4.set_parameter(name, value)

    yield set_parameter
    for original in originals.values():
        px4.restore_parameter(original)
