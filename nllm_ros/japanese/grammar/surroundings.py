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

    @cached_property
    def _site(self) -> Site:
        return Site(self._config.model_copy(update={"no_fly": {}, "fence": {}, "areas": {}}), self._config.home)

    def is_a_structure(self, name: str | None) -> bool:
        return name is not None and self._config.places[name].height_m is not None

    def gap_m(self, name: str, pose: Pose | None) -> float:
        """From its surface. Infinite where either position is unknown."""
        place = self._site.places.get(name)
        return surface.gap_m(place, (pose.north_m, pose.east_m)) if place and pose else math.inf

    def has_a_structure_near(self, pose: Pose | None) -> bool:
        return bool(self._structures_within(_NEAR_M, pose))

    def faces_a_structure(self, pose: Pose | None) -> bool:
        """One is close, and ahead of the nose."""
        return pose is not None and any(
            abs(
                shortest_turn(
                    pose.heading_deg, surface.facing_deg(self._site.places[name], (pose.north_m, pose.east_m))
                )
            )
            <= _AHEAD_DEG
            for name in self._structures_within(_AT_HAND_M, pose)
        )

    def ground_m(self, pose: Pose | None) -> float:
        """Above the ground at home. NaN if it is unknown."""
        terrain = self._site.terrain
        return float(terrain.rises_m((pose.north_m, pose.east_m))[0]) if terrain and pose else math.nan

    def _structures_within(self, most_m: float, pose: Pose | None) -> list[str]:
        return [name for name in self._config.places if self.is_a_structure(name) and self.gap_m(name, pose) <= most_m]


OPEN_GROUND = Surroundings(SiteConfig())
