"""Finds what is wrong with a site's terrain, as seen from its home. No I/O."""

from collections.abc import Iterator

import numpy as np

from nllm_ros.domain.terrain import COARSEST_CELL_M, Terrain
from nllm_ros.sites.items import some_of
from nllm_ros.sites.layout import SiteLayout


def unfit_for_flight(ground: Terrain, layout: SiteLayout) -> Iterator[str]:
    if ground.is_too_coarse:
        cure = "import DEM5A or DEM10B" if ground.source_cell_m > COARSEST_CELL_M else "shorten the range"
        yield (
            f"the terrain is too coarse to fly on: its cells are {ground.coarseness_m:g} m, and anything coarser "
            f"than about 30 m hides whole ridges; {cure}"
        )
    if np.isnan(ground.elevations_m((0, 0))[0]):
        yield "the terrain has no height at home, from which all heights are counted; import it again"
    for name, spot in layout.places.items():
        if spot.altitude_m is not None and (rise_m := ground.rises_m(spot.point.coords)[0]) > spot.altitude_m:
            yield f"place {name} is under the ground: its altitude_m is {spot.altitude_m:g}, and the ground there is at {rise_m:+.1f} m"


def gaps_in(ground: Terrain, layout: SiteLayout, range_m: float) -> Iterator[str]:
    rows, columns = ground.elevations.shape
    norths_m = ground.south_m + np.arange(rows) * ground.cell_m
    easts_m = ground.west_m + np.arange(columns) * ground.cell_m
    if (reach_m := min(-norths_m[0], norths_m[-1], -easts_m[0], easts_m[-1])) < range_m:
        yield (
            f"limits.max_range_m ({range_m:g}) is larger than the terrain, which ends {max(reach_m, 0):.0f} m from "
            "home; import the elevation files again"
        )
    distances_m = np.hypot(norths_m[:, None], easts_m)
    in_range = distances_m <= range_m
    if (is_unknown := np.isnan(ground.elevations) & in_range).any():
        yield (
            f"the ground is unknown in {is_unknown.sum() / in_range.sum():.1%} of the range, the nearest "
            f"{distances_m[is_unknown].min():.0f} m from home; nothing flies over it"
        )
    points = [spot.point.coords[0] for spot in layout.places.values()]
    is_blank = np.isnan(ground.elevations_m(points)) & (np.hypot(*np.reshape(points, (-1, 2)).T) <= range_m)
    if names := [name for name, blank in zip(layout.places, is_blank, strict=True) if blank]:
        yield f"the ground is unknown under {some_of(names)}"
