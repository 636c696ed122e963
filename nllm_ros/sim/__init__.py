"""A stand-in for PX4 v1.16 on a quadrotor, as a companion computer sees it over MAVLink 2.

It copies PX4's surprises on purpose. It imports nothing else from this package, so that it cannot
share a mistake with the code that it tests. `StandIn` is the core, with no I/O; `udp` runs it.
"""

from nllm_ros.sim import faults
from nllm_ros.sim.geo import Origin
from nllm_ros.sim.modes import Mode
from nllm_ros.sim.settings import Setup
from nllm_ros.sim.stand_in import StandIn, Truth

__all__ = ["Mode", "Origin", "Setup", "StandIn", "Truth", "faults"]
