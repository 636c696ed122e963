"""The air between the ground and the ceiling over it, on a site with terrain. NaN stands for unknown throughout."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import numpy.typing as npt
import shapely

from nllm_ros.domain.codes.ground import GroundCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.relief import SIDEWAYS_M, Metres
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs.surface import Point

FIX_ERROR_M = SIDEWAYS_M / 2
"""The part of the sideways error that telemetry cannot show. The rest is the vehicle's straying from its path."""

SPARE_M = 0.5
"""What a planner keeps from the floor and the ceiling, since no leg starts exactly where it was planned to."""

_TOUCHING_M = 1e-6
_ROUND_THE_FIX = FIX_ERROR_M * np.array([0, *np.exp(1j * np.arange(8) * math.tau / 8)]).view(float).reshape(-1, 2)


@dataclass(frozen=True, slots=True)
class Section:
    """The corridor along a track. What holds at two neighbouring points holds on the straight line between them."""

    points: Metres
    along_m: Metres
    floors_m: Metres  # over such ground as is known
    ceilings_m: Metres  # exclusive; NaN where any ground is unknown

    @property
    def first_unknown(self) -> Point | None:
        unknown = np.isnan(self.ceilings_m)
        return self.point(int(unknown.argmax())) if unknown.any() else None

    def point(self, index: int) -> Point:
        return float(self.points[index, 0]), float(self.points[index, 1])


@dataclass(frozen=True)
class Corridor:
    """Floors and ceilings are altitudes above the last take-off point, and allow for the terrain's error."""

    terrain: Terrain
    clearance_m: float
    height_m: float  # the most above the ground
    zero_m: float = math.nan  # the terrain's elevation at the take-off point
    sunk_m: float = 0  # how much lower the vehicle may really have stood, since its fix is not exact
    raised_m: float = 0  # and how much higher

    def from_take_off_at(self, point: Point) -> "Corridor":
        """Terrain that is too coarse, or lacks the anchor from which tops are counted, tells us nothing."""
        is_usable = not (self.terrain.is_too_coarse or math.isnan(self.terrain.origin_m))
        zero_m = self.terrain.elevation_m(*point) if is_usable else math.nan
        sunk_m, raised_m = _unevenness_m(self.terrain, point)
        return replace(self, zero_m=zero_m, sunk_m=sunk_m, raised_m=raised_m)

    @property
    def least_m(self) -> float:
        """The lowest that the vehicle may fly over level ground."""
        return self.clearance_m + self.terrain.allowance_m + self.sunk_m

    def ground_m(self, point: Point) -> float:
        """The altitude of the ground directly below, with no allowance."""
        return self.terrain.elevation_m(*point) - self.zero_m

    def grounds_m(self, points: npt.ArrayLike) -> Metres:
        return self.terrain.elevations_m(points) - self.zero_m

    def along(self, start: Point | Metres, end: Point | Metres) -> Section:
        first, last, corner = np.asarray(start, float), np.asarray(end, float), self.terrain.corner
        shares = self.terrain.relief.crossings(first - corner, last - corner)
        return self._section(first + shares[:, None] * (last - first), shares * math.dist(first, last), _TOUCHING_M)

    def under(self, track: Metres) -> Section:
        """A straight leg has two points, and a curve more."""
        if len(track) == 2:
            return self.along(track[0], track[1])
        square_m = self.terrain.relief.square_m
        points = shapely.get_coordinates(shapely.segmentize(shapely.LineString(track), square_m))
        along_m = np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T).cumsum()
        return self._section(points, along_m, square_m / 2)

    def with_shores(self, section: Section) -> Section:
        """For a way down: where only some of the ground is known, that gives the ceiling as well as the floor."""
        shores_m = section.floors_m - self.least_m + self._most_m
        return replace(section, ceilings_m=np.where(np.isnan(section.ceilings_m), shores_m, section.ceilings_m))

    def close_by(self, points: Metres) -> tuple[Metres, Metres]:
        """Floors and ceilings, a row of each for the ground directly below and another for that round the fix."""
        grounds_m = self.grounds_m(_ROUND_THE_FIX[:, None] + points).reshape(len(_ROUND_THE_FIX), -1)
        highest_m, lowest_m = (np.stack((grounds_m[0], pick(grounds_m, axis=0))) for pick in (np.max, np.min))
        return highest_m + self.least_m, lowest_m + self._most_m

    def excursions(self, pose: Pose, *, is_measured: bool) -> list[Refusal]:
        """A pose that is measured already shows its straying, so only the error of the fix is allowed for."""
        point = pose.north_m, pose.east_m
        if is_measured:
            floor_m, ceiling_m = (bounds_m[-1, 0] for bounds_m in self.close_by(np.array([point])))
        else:
            section = self.along(point, point)
            floor_m, ceiling_m = section.floors_m[0], section.ceilings_m[0]
        if math.isnan(ceiling_m):
            return [Refusal(GroundCode.GROUND_UNKNOWN, SIDEWAYS_M, at=point)]
        return [
            Refusal(GroundCode.TOO_NEAR_THE_GROUND, float(floor_m) - pose.altitude_m, self.clearance_m),
            Refusal(GroundCode.TOO_FAR_ABOVE_THE_GROUND, pose.altitude_m - float(ceiling_m), self.height_m),
        ]

    @property
    def _most_m(self) -> float:
        return self.height_m - self.terrain.allowance_m - self.raised_m

    def _section(self, points: Metres, along_m: Metres, within_m: float) -> Section:
        highest_m, lowest_m = self.terrain.relief.extremes_m(points - self.terrain.corner, within_m)
        return Section(
            points, along_m, highest_m + (self.least_m - self.zero_m), lowest_m + (self._most_m - self.zero_m)
        )


@lru_cache(maxsize=4)  # every check asks, and the take-off point seldom changes
def _unevenness_m(terrain: Terrain, point: Point) -> tuple[float, float]:
    """How far the known ground round a fix falls below the terrain at it, and how far it rises above."""
    rises_m = terrain.unlifted_m(_ROUND_THE_FIX + point) - terrain.elevation_m(*point)
    falls_m, climbs_m = np.fmax.reduce((-rises_m, rises_m), axis=1, initial=0).round(3).tolist()
    return falls_m, climbs_m
