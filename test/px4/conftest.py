"""The real nodes flying one vehicle: PX4 SITL at NLLM_TEST_VEHICLE if that is set, or else the stand-in.

Real PX4 cannot be put back, so the fixtures fly it from wherever the last test left it.
"""

import math
import os
import subprocess
import time
from contextlib import ExitStack, closing, suppress

import pytest
from support.claims import free_port
from support.sitl_camera import SitlCamera
from support.stack import COMMAND, PATIENCE_S, Stack
from support.witness import Witness, mavlink

from nllm_ros.nodes.client_errors import NoAnswer

URL = os.environ.get("NLLM_TEST_VEHICLE")
STAND_IN_SPEEDUP = 10
INJECT_FAILURE, BATTERY, OK = 420, 100, 0
CONFIG = {
    "limits": {"max_range_m": 1000},
    "budget": {"hours": "any", "cooldown_s": 0},
    "approval": {"beyond_range_m": None},
    "site": {
        "places": {
            "A地点": {"north_m": 40, "east_m": 0},
            "B地点": {"north_m": 40, "east_m": 30},
            "C地点": {"north_m": 10, "east_m": 30},
        },
        "routes": {"外周": ["A地点", "B地点", "C地点"]},
    },
}


def pytest_collection_modifyitems(items):
    for item in items:
        if URL and "field" in item.fixturenames:
            item.add_marker(pytest.mark.timeout(1200))


def wait_for(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 2 * PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "the vehicle did not get there"
        meanwhile()
        time.sleep(0.2)


class Field:
    """The operator, with the nodes on one side and the vehicle's own telemetry on the other."""

    def __init__(self, stack, witness):
        self.stack, self.px4 = stack, witness
        self.fly, self.say, self.until, self.call = stack.fly, stack.say, stack.until, stack.client.call

    @property
    def vehicle(self):
        return self.stack.vehicle

    def codes(self):
        return [progress.code for progress in self.stack.client.progress]

    def begin(self, text):
        decision = self.say(text)
        assert decision.verdict == "approved", decision
        return decision.id

    def begin_job(self, text):
        read_back = self.say(text)
        assert read_back.read_back, read_back
        return self.begin("はい")

    def restart(self):
        """Kill both nodes, once the vehicle has disarmed, and start them again."""
        self.until(lambda: not self.px4.armed)
        epoch = self.vehicle.epoch
        for node in ("commander", "bridge"):
            self.stack.kill(node)
            self.stack.start(node)
        self.until(lambda: (v := self.vehicle).epoch != epoch and v.home and v.gps and v.autopilot.return_altitude_m)
        wait_for(self._is_answered)

    def _is_answered(self):
        """DDS goes on listing a commander that was killed, so only an answer shows that the new one is there."""
        with suppress(NoAnswer):
            return "%" in self.stack.client.ask("バッテリー残量は？", within_s=3).reply
        return False

    def ending_of(self, plan_id):
        return self.stack.client.ending_of(plan_id, 3 * PATIENCE_S)

    def watch(self, seconds):
        """Returns the fixes of that much of the vehicle's time."""
        first, end_s = len(self.px4.trail), self.px4.fix.time_s + seconds
        self.until(lambda: self.px4.fix.time_s >= end_s)
        return self.px4.trail[first:]

    def wander_m(self, seconds):
        fixes = self.watch(seconds)
        return max(math.dist(fixes[0].place, fix.place) for fix in fixes)

    def resume(self):
        epoch = self.vehicle.epoch
        assert self.call("resume")[0]
        self.until(lambda: self.vehicle.epoch != epoch and not self.vehicle.latched)
        self.hear_news()

    def hear_news(self):
        """The commander learns the bridge's state from a topic, as we do, and may be a message behind."""
        stamp = self.vehicle.stamp
        self.until(lambda: self.vehicle.stamp > stamp + 0.3)


@pytest.fixture(scope="package")
def witness():
    with ExitStack() as stack:
        url = URL
        if not url:
            address = f"127.0.0.1:{free_port()}"
            options = ["--connect", f"udpout:{address}", "--speedup", str(STAND_IN_SPEEDUP)]
            sim = stack.enter_context(subprocess.Popen([*COMMAND, "sim", *options], stdout=subprocess.DEVNULL))
            stack.callback(sim.kill)
            url = f"udpin:{address}"
        witness = stack.enter_context(closing(Witness(url)))
        wait_for(lambda: {"HEARTBEAT", "HOME_POSITION", "GLOBAL_POSITION_INT"} <= set(witness.latest))
        # Only a simulator has this parameter, and these tests arm and fly what they are given.
        wait_for(lambda: "SIM_BAT_DRAIN" in witness.parameters, lambda: witness.ask_for("SIM_BAT_DRAIN"))
        if URL:
            with suppress(OSError):  # Gazebo's camera is there already
                stack.enter_context(closing(SitlCamera()))
        yield witness


@pytest.fixture
def config():
    return CONFIG


@pytest.fixture
def field(witness, config, tmp_path):
    """New nodes, and the vehicle parked at the origin of their site."""
    witness.loss = 0
    wait_for(lambda: not witness.armed, lambda: witness.command(mavlink.MAV_CMD_NAV_LAND))
    if not URL:  # SITL's battery fills by itself on the ground; the stand-in's does when a failure is cleared
        witness.command(INJECT_FAILURE, BATTERY, OK, 0)
    witness.mark_origin()
    with Stack(tmp_path, config, vehicle=witness.url) as stack:
        stack.until(lambda: stack.vehicle.gps and stack.vehicle.autopilot.return_altitude_m)
        yield Field(stack, witness)
