"""Terrain made from a formula, and sites that hold it."""

import numpy as np

from nllm_ros.domain.config import Config
from nllm_ros.domain.config.terrain import TerrainConfig
from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sim import Origin, Setup

HOME = Anchor(lat=35.5, lon=134.2)
HALF_M = 350


def hillside(north_m, east_m):
    """Level about home. It climbs 4 in 5 to the east from 10 m out, and falls to a valley 40 m deep to the west."""
    return np.interp(east_m + 0 * north_m, (-HALF_M, -150, -30, 10, 260, HALF_M), (-40, -40, 0, 0, 200, 200))


def with_a_lake(north_m, east_m):
    """The hillside, with no heights from 60 to 90 m north."""
    return np.where((north_m >= 60) & (north_m <= 90), np.nan, hillside(north_m, east_m))


def terrain(shape=hillside, cell_m=5.0, allowance_m=1.0, source_cell_m=None):
    north_m, east_m = np.mgrid[-HALF_M : HALF_M + cell_m : cell_m, -HALF_M : HALF_M + cell_m : cell_m]
    elevations = (200 + shape(north_m, east_m)).astype(np.float32)
    return Terrain(HOME, -HALF_M, -HALF_M, cell_m, elevations, allowance_m, source_cell_m or cell_m)


HILLSIDE = terrain()


def hilly(ground=HILLSIDE, clearance_m=None, site=None, **sections):
    """A site on that ground, at any hour and with no approvals. A section that is given replaces its default."""
    held = TerrainConfig(file="hill.npz", clearance_m=clearance_m).holding(ground, "0" * 64)
    usual = {"budget": {"hours": "any"}, "approval": {"above_altitude_m": None, "beyond_range_m": None}}
    return Config.model_validate(
        {"version": 1, **usual, "site": {"home": HOME, "terrain": held, **(site or {})}, **sections}
    )


def standing_on(shape=hillside, **more):
    """A stand-in over the formula itself, whose height above the sea agrees with no terrain's."""
    return Setup(
        home=Origin(HOME.lat, HOME.lon, 490), ground=lambda lat, lon: float(shape(*to_local(HOME, lat, lon))), **more
    )
