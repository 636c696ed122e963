"""MAVSDK has its own MAVLink code and its own idea of a healthy PX4."""

import time
from importlib.util import find_spec

import pytest

pytestmark = pytest.mark.skipif(find_spec("mavsdk") is None, reason="mavsdk is not installed")


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_mavsdk_connects_arms_takes_off_and_lands(start_sim, port):
    from mavsdk import ComponentType, Configuration, Mavsdk
    from mavsdk.plugins.action import Action
    from mavsdk.plugins.telemetry import Telemetry

    with Mavsdk(Configuration.create_with_component_type(ComponentType.GROUND_STATION)) as sdk:
        sdk.add_any_connection(f"udpin://127.0.0.1:{port}")
        start_sim("--connect", f"udpout:127.0.0.1:{port}", "--speedup", "5", "--param", "COM_DISARM_PRFLT=600")
        system = sdk.first_autopilot(60)
        action, telemetry = Action(system), Telemetry(system)
        wait_for(telemetry.health_all_ok)
        action.set_takeoff_altitude(6)
        action.arm()
        action.takeoff()
        wait_for(lambda: abs(telemetry.position().relative_altitude_m - 6) < 0.3)
        assert telemetry.position().absolute_altitude_m == pytest.approx(496, abs=0.5)
        action.land()
        wait_for(lambda: not telemetry.armed())
        assert not telemetry.in_air()
