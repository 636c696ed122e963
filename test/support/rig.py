"""The bridge's real threads, sockets and files round a stand-in, in this process and with no ROS."""

import threading
import time

from nllm_ros.domain.wire import ApprovedPlan
from nllm_ros.flight.bridge import Bridge
from nllm_ros.flight.watch.view import vehicle_of
from nllm_ros.sim import StandIn
from nllm_ros.sim.udp import Port, serve
from support.claims import free_port
from support.world import configured

PATIENCE_S = 60


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "the condition was not met"
        time.sleep(0.005)


class Rig:
    """``port`` is the stand-in's end of the link at ``url``; left out, they are a UDP pair."""

    def __init__(self, state_dir, url=None, port=None):
        address = f"127.0.0.1:{free_port()}"
        self._port = port or Port(f"udpout:{address}")
        self.sim, self.progress, self.warnings, self._open = StandIn(), [], [], True
        self.captures = []
        self.bridge = Bridge(configured(), url or f"udpin:{address}", state_dir, 0, self)
        self.ticking = threading.Thread(target=self.bridge.run)
        self._flying = threading.Thread(target=serve, args=(self.sim, [self._port], 4, lambda: self._open))

    def __enter__(self):
        self._flying.start()
        self.ticking.start()
        return self

    def __exit__(self, *_):
        self.bridge.stop_ticking()
        self.ticking.join()
        self.bridge.close()
        self._open = False
        self._flying.join()
        self._port.close()

    @property
    def vehicle(self):
        return vehicle_of(self.bridge.state)

    def await_vehicle(self):
        wait_for(
            lambda: (v := self.vehicle).pose and v.home and v.gps and v.autopilot.low_battery_action and v.battery_pct
        )

    def offer(self, plan_id, *steps):
        vehicle = self.vehicle
        plan = ApprovedPlan(
            id=plan_id, epoch=vehicle.epoch, stamp=vehicle.stamp, plan="", start=vehicle.start, steps=steps
        )
        self.bridge.offer(plan.model_dump_json())

    def codes(self):
        return [progress.code for progress in self.progress]

    def show_progress(self, progress, *, aloud):
        self.progress.append(progress)

    def warn(self, text):
        self.warnings.append(text)

    def show_vehicle(self, vehicle):
        pass

    def show_capture(self, entry):
        self.captures.append(entry)

    def show_path(self, poses):
        pass
