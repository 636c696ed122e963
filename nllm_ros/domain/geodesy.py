"""Latitude and longitude to metres from the anchor and back: azimuthal equidistant on WGS 84."""

import math
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
from pyproj import Geod

from nllm_ros.domain.vehicle import Anchor

_EARTH = Geod(ellps="WGS84")


def to_local(anchor: Anchor, lat: float, lon: float) -> tuple[float, float]:
    """Return north and east."""
    azimuth_deg, _, metres = _EARTH.inv(anchor.lon, anchor.lat, lon, lat)
    return metres * math.cos(math.radians(azimuth_deg)), metres * math.sin(math.radians(azimuth_deg))


def distance_m(anchor: Anchor, lat: float, lon: float) -> float:
    return math.hypot(*to_local(anchor, lat, lon))


def to_global(anchor: Anchor, north_m: float, east_m: float) -> tuple[float, float]:
    """Return latitude and longitude."""
    azimuth_deg = math.degrees(math.atan2(east_m, north_m))
    lon, lat, _ = _EARTH.fwd(anchor.lon, anchor.lat, azimuth_deg, math.hypot(north_m, east_m))
    return lat, lon


def many_to_local(anchor: Anchor, lats: Sequence[float], lons: Sequence[float]) -> npt.NDArray[np.float64]:
    """Return one row of north and east for each point."""
    azimuths_deg, _, distances_m = _EARTH.inv([anchor.lon] * len(lons), [anchor.lat] * len(lats), lons, lats)
    azimuths = np.radians(azimuths_deg)
    return np.column_stack((distances_m * np.cos(azimuths), distances_m * np.sin(azimuths)))
