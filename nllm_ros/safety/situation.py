"""Everything that a check may know. Time and history arrive here as values."""

from dataclasses import dataclass
from datetime import datetime

from nllm_ros.domain.config import Config
from nllm_ros.domain.site import Site
from nllm_ros.domain.vehicle import Home, Pose, Vehicle


@dataclass(frozen=True, slots=True)
class Situation:
    config: Config
    site: Site
    vehicle: Vehicle
    wall: datetime  # for hours and permits only; it may jump

    @property
    def start(self) -> Pose:
        """With no position, a vehicle is taken to be in the air, so that it may still hold and land."""
        return self.vehicle.start or Pose(airborne=True)

    @property
    def home(self) -> Home:
        return self.vehicle.home or Home()
