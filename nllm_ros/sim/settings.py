"""What a stand-in is like before anything happens to it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from nllm_ros.sim.geo import Origin

# High ground, so that taking a height above home for one above the sea cannot go unnoticed.
DEFAULT_HOME = Origin(35.5, 134.2, 490.0)

StreamProfile = Literal["lean", "onboard", "none"]
Firmware = Literal["1.16", "1.18"]


@dataclass(frozen=True, slots=True)
class Setup:
    home: Origin = DEFAULT_HOME
    ground: Callable[[float, float], float] | None = None
    """The elevation at a latitude and longitude, in any datum, and NaN where it is unknown. None is flat."""
    heading_deg: float = 0.0
    system_id: int = 1
    camera: bool = True
    gimbal: bool = True
    parameters: Mapping[str, float] = field(default_factory=dict)
    streams: StreamProfile = "lean"
    settle_s: float = 2.0
    """How long after boot the estimator has a position, and so a home."""
    seed: int = 0
    firmware: Firmware = "1.16"
    signing: bool = False
    """Sign what it sends, and drop every unsigned message but a heartbeat, as v1.18 does once it has a key."""

    def __post_init__(self) -> None:
        if not 1 <= self.system_id <= 250:
            raise ValueError("the system id must be from 1 to 250")
        if self.ground and math.isnan(self.ground(self.home.lat_deg, self.home.lon_deg)):
            raise ValueError("the terrain has no height where the vehicle stands")

    def rise_m(self, north_m: float, east_m: float) -> float:
        """Of the ground, above where the vehicle is switched on."""
        if self.ground is None:
            return 0.0
        return self.ground(*self.home.to_degrees(north_m, east_m)) - self.ground(self.home.lat_deg, self.home.lon_deg)
