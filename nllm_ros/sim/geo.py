"""The stand-in's world: a plane, tangent at an origin to the sphere that PX4 assumes."""

import math
from dataclasses import dataclass
from typing import NamedTuple

_METRES_PER_DEGREE = math.radians(6_371_000.0)


class Vector(NamedTuple):
    """A position from the origin in metres, or one of its rates of change."""

    north: float = 0.0
    east: float = 0.0
    up: float = 0.0

    def level_distance_to(self, other: "Vector") -> float:
        return math.hypot(other.north - self.north, other.east - self.east)

    def bearing_rad_to(self, other: "Vector") -> float:
        return math.atan2(other.east - self.east, other.north - self.north)


ZERO = Vector()


@dataclass(frozen=True, slots=True)
class Origin:
    """Where the vehicle stands when it is switched on."""

    lat_deg: float
    lon_deg: float
    amsl_m: float

    def __post_init__(self) -> None:
        if not (abs(self.lat_deg) <= 85 and abs(self.lon_deg) <= 180):
            raise ValueError("latitude must be within ±85° and longitude within ±180°")
        if not -500 <= self.amsl_m <= 9000:
            raise ValueError("the ground must be between -500 and 9000 m above sea level")

    def to_local(self, lat_deg: float, lon_deg: float) -> tuple[float, float]:
        east_deg = math.remainder(lon_deg - self.lon_deg, 360)
        return (lat_deg - self.lat_deg) * _METRES_PER_DEGREE, east_deg * self._metres_per_lon_deg

    def to_degrees(self, north_m: float, east_m: float) -> tuple[float, float]:
        return self.lat_deg + north_m / _METRES_PER_DEGREE, self.lon_deg + east_m / self._metres_per_lon_deg

    def to_wire(self, point: Vector) -> tuple[int, int]:
        """Latitude and longitude in MAVLink's degrees × 1e7."""
        lat_deg, lon_deg = self.to_degrees(point.north, point.east)
        return round(math.remainder(lat_deg, 360) * 1e7), round(math.remainder(lon_deg, 360) * 1e7)

    @property
    def _metres_per_lon_deg(self) -> float:
        return _METRES_PER_DEGREE * math.cos(math.radians(self.lat_deg))
