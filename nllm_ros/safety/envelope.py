"""Where the vehicle may be: the configured limits, with the law, permits, the ground and SET_LIMIT applied."""

import math
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import shapely
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config import LEGAL_CEILING_M
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.site import Barrier, Site
from nllm_ros.domain.steps import Learn, Step, Tighten
from nllm_ros.domain.units import ROUNDING_M
from nllm_ros.domain.vehicle import Home, Pose
from nllm_ros.safety.corridor import Corridor
from nllm_ros.safety.hours import permits_in_force
from nllm_ros.safety.situation import Situation

BARRIER_CODES = {"zone": ChainCode.NO_FLY_ZONE, "obstacle": ChainCode.OBSTACLE, "fence": ChainCode.FENCE}
_FIELDS = {"max_altitude_m": "ceiling_m", "max_speed_mps": "speed_mps", "max_range_m": "range_m"}


@dataclass(frozen=True)
class Envelope:
    """Heights are above the last take-off point. The ceiling is exclusive; every other limit is inclusive.

    With terrain the ``corridor`` bounds the height. ``ceiling_m`` is then SET_LIMIT's alone, and ``floor_m`` the clearance.
    """

    ceiling_m: float
    floor_m: float
    range_m: float
    speed_mps: float
    margin_m: float
    above_anchor_m: float
    site: Site
    opened: frozenset[str]  # zones that a permit opens
    corridor: Corridor | None = None

    @staticmethod
    def of(situation: Situation) -> "Envelope":
        config, tightened = situation.config, situation.vehicle.tightened
        legal_m, opened = LEGAL_CEILING_M, frozenset[str]()
        for permit in permits_in_force(config, situation.wall):
            legal_m, opened = max(legal_m, permit.relaxes.max_altitude_m or 0), opened.union(permit.relaxes.no_fly)
        ground_m = config.site.lowest_ground_below_home_m + situation.home.most_above_anchor_m
        height_m = min(config.limits.max_altitude_m, legal_m)
        flat = Envelope(
            ceiling_m=_least(height_m - ground_m, tightened.max_altitude_m),
            floor_m=config.limits.min_altitude_m,
            range_m=_least(config.limits.max_range_m, tightened.max_range_m),
            speed_mps=_least(config.limits.max_speed_mps, tightened.max_speed_mps),
            margin_m=config.site.margin_m,
            above_anchor_m=situation.home.above_anchor_m,
            site=situation.site,
            opened=opened,
        )
        if (terrain := situation.site.terrain) is None:
            return flat
        corridor = Corridor(terrain, config.clearance_m, height_m)
        hilly = replace(
            flat, ceiling_m=tightened.max_altitude_m or math.inf, floor_m=config.clearance_m, corridor=corridor
        )
        return hilly.from_take_off_at(situation.home if situation.start.airborne else situation.start)

    def from_take_off_at(self, spot: Home | Pose) -> "Envelope":
        """With terrain, altitudes count from the ground there."""
        if self.corridor is None:
            return self
        corridor = self.corridor.from_take_off_at((spot.north_m, spot.east_m))
        rise_m = corridor.zero_m - corridor.terrain.origin_m
        return replace(self, corridor=corridor, above_anchor_m=self.above_anchor_m if math.isnan(rise_m) else rise_m)

    def ground_m(self, pose: Pose) -> float:
        """The altitude at which a landing from ``pose`` would end, as far as is known."""
        ground_m = self.corridor.ground_m((pose.north_m, pose.east_m)) if self.corridor else 0.0
        return 0.0 if math.isnan(ground_m) else ground_m

    def limit(self, step: Tighten) -> float:
        if self.corridor and step.limit == "max_altitude_m":
            return min(self.ceiling_m, self.corridor.height_m)
        return float(getattr(self, _FIELDS[step.limit]))

    def after(self, step: Step) -> "Envelope":
        if isinstance(step, Learn) and step.about and step.radius_m:
            return replace(self, site=self.site.with_zone(step.name, *step.about, step.radius_m))
        if not isinstance(step, Tighten):
            return self
        return replace(self, **{_FIELDS[step.limit]: min(self.limit(step), step.value)})  # type: ignore[arg-type]

    def stands_in_the_way(self, barrier: Barrier, altitude_m: float) -> bool:
        if barrier.kind == "zone":
            return barrier.name not in self.opened
        return altitude_m + self.above_anchor_m < barrier.top_m + self.margin_m - ROUNDING_M

    def barriers_met(self, path: BaseGeometry, lowest_m: float) -> list[Barrier]:
        """Those whose margin ``path`` enters, when flown no lower than ``lowest_m``."""
        return [
            barrier
            for barrier in self.site.barriers_round(path, self.margin_m)
            if self.stands_in_the_way(barrier, lowest_m) and self.enters(barrier, path)
        ]

    def barriers_at(self, north_m: float, east_m: float, altitude_m: float) -> list[Barrier]:
        if self.site.is_open((north_m, east_m, north_m, east_m), self.margin_m):
            return []
        return self.barriers_met(shapely.Point(north_m, east_m), altitude_m)

    def enters(self, barrier: Barrier, path: BaseGeometry) -> bool:
        return barrier.region.within(path, max(0, self.margin_m - ROUNDING_M))

    def depths_m(self, barrier: Barrier, points: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
        """How far each point is inside the barrier's margin; zero or less outside it."""
        return self.margin_m - ROUNDING_M - barrier.region.clearances_m(points)

    def excursions(self, pose: Pose, *, is_measured: bool = False) -> list[Refusal]:
        """Each limit that ``pose`` is past; the value is by how many metres."""
        level_floor = Refusal(ChainCode.FLOOR, self.floor_m - pose.altitude_m, self.floor_m)
        found = [
            Refusal(ChainCode.CEILING, pose.altitude_m - self.ceiling_m, self.ceiling_m),
            *(self.corridor.excursions(pose, is_measured=is_measured) if self.corridor else [level_floor]),
            Refusal(ChainCode.RANGE, math.hypot(pose.north_m, pose.east_m) - self.range_m, self.range_m),
        ]
        for barrier in self.barriers_at(pose.north_m, pose.east_m, pose.altitude_m):
            sideways_m = float(self.depths_m(barrier, np.array([[pose.north_m, pose.east_m]]))[0])
            upwards_m = barrier.top_m + self.margin_m - self.above_anchor_m - pose.altitude_m
            found.append(Refusal(BARRIER_CODES[barrier.kind], min(sideways_m, upwards_m), self.margin_m, barrier.name))
        return [excursion for excursion in found if (excursion.value or 0) > ROUNDING_M]


def _least(limit: float, tightened: float | None) -> float:
    return limit if tightened is None else min(limit, tightened)
