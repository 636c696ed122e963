"""What the reader needs of the site's shape: which structure is at hand, and how high the ground is."""

import math
from functools import cached_property

from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.site import Site
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs import surface

_NEAR_M = 50.0
_AT_HAND_M = 30.0
_AHEAD_DEG = 45.0


class Surroundings:
    def __init__(self, site: SiteConfig) -> None:
        self._config = site
        self.has_terrain = site.terrain is not None
        self._structures = [name for name, place in site.places.items() if place.height_m]

    @cached_property
    def _site(self) -> Site:
        return Site(self._config.model_copy(update={"no_fly": {}, "fence": {}, "areas": {}}), self._config.home)

    def is_a_structure(self, name: str | None) -> bool:
        return name in self._structures

    def gap_m(self, name: str, pose: Pose | None) -> float:
        """From its surface. Infinite where either position is unknown."""
        place = self._site.places.get(name)
        return surface.gap_m(place, (pose.north_m, pose.east_m)) if place and pose else math.inf

    def nearest_m(self, pose: Pose | None) -> float:
        return min((self.gap_m(name, pose) for name in self._structures), default=math.inf)

    def has_a_structure_near(self, pose: Pose | None) -> bool:
        return self.nearest_m(pose) <= _NEAR_M

    def faced(self, pose: Pose | None) -> list[str]:
        """The structures that are close, and ahead of the nose."""
        close = (name for name in self._structures if self.gap_m(name, pose) <= _AT_HAND_M)
        return [name for name in close if pose and abs(self._turn_to_deg(name, pose)) <= _AHEAD_DEG]

    def _turn_to_deg(self, name: str, pose: Pose) -> float:
        return shortest_turn(pose.heading_deg, surface.facing_deg(self._site.places[name], (pose.north_m, pose.east_m)))

    def ground_m(self, pose: Pose | None) -> float:
        """Above the ground at home. NaN if it is unknown."""
        terrain = self._site.terrain
        return float(terrain.rises_m((pose.north_m, pose.east_m))[0]) if terrain and pose else math.nan


OPEN_GROUND = Surroundings(SiteConfig())
