"""Makes a site's terrain of elevation files, and gives an account of it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile

import numpy as np

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.relief import SIDEWAYS_M
from nllm_ros.domain.terrain import COARSEST_CELL_M, Terrain
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.elevation.cutting import Cuttings, Source
from nllm_ros.sites.elevation.files import each_raster
from nllm_ros.sites.elevation.gridding import SIGMAS, Gridded, Lattice, grid, interpolated
from nllm_ros.sites.items import printable, some_of

BORDER_M = 50  # beyond the range, for braking and for sideways error
FINEST_CELL_M = 2
MOST_HALF = 1000  # nodes on each side of home
_NODES_A_CELL = 3
_MOST_IN_MEMORY = 64 * 1024 * 1024
_TERRAIN_RGB_M = (990, 1380)  # what GSI's formula makes of Japan's heights in that encoding


def cut_terrain(
    paths: Sequence[Path], home: Anchor, range_m: float, sigma_m: float | None
) -> tuple[Terrain, list[str]]:
    """The terrain, and the lines of its account. ``sigma_m`` is the accuracy, if the user knows it."""
    reach_m = range_m + BORDER_M
    least_cell_m = max(FINEST_CELL_M, math.ceil(reach_m / MOST_HALF))
    with _cuttings(paths, home, reach_m, least_cell_m / 2, sigma_m) as (cuttings, notes):
        at_home, home_m = _at_origin(cuttings, "home")
        if home_m:  # or else the crew stands on those zeros, and they are ground
            cuttings.forget_filling()
        # Data that is too coarse to fly on must not spoil data that is not, by filling its gaps.
        sources = [each for each in cuttings.sources if each.cell_m <= max(COARSEST_CELL_M, at_home.cell_m)]
        cell_m = max(least_cell_m, min(sources[0].cell_m, COARSEST_CELL_M) // _NODES_A_CELL)
        lattice = Lattice(cell_m, math.ceil(reach_m / cell_m))
        gridded = grid(cuttings, sources, lattice)
        credits = dict.fromkeys(credit for source in gridded.shares for credit in cuttings.credits(source))
        notes += [f"note: {source.kind}: {note}" for source in gridded.shares for note in cuttings.notes(source)]
        if too_coarse := [each.kind for each in cuttings.sources if each not in sources]:
            notes.append(f"left out: {some_of(too_coarse)}: too coarse to fly on")
        terrain = Terrain(
            origin=home,
            south_m=-lattice.half * cell_m,
            west_m=-lattice.half * cell_m,
            cell_m=cell_m,
            elevations=gridded.elevations,
            allowance_m=_rounded_up(SIGMAS * max(each.sigma_m for each in gridded.shares) + gridded.hidden_m),
            source_cell_m=max(each.cell_m for each in gridded.shares),
            credit=some_of(list(credits)),
            lifts=gridded.lifts,
        )
        if np.isnan(terrain.elevations_m((0, 0))[0]):
            raise UserError(f"home is at the very edge of the heights in the data, which covers {cuttings.bounds}")
    return terrain, [printable(line) for line in (*_account(terrain, gridded, lattice, range_m), *notes)]


def elevation_in(paths: Sequence[Path], point: Anchor) -> float:
    """As the finest of the files has it, with no resampling."""
    with _cuttings(paths, point, 1, 0, None) as (cuttings, _):
        return _at_origin(cuttings, "the point")[1]


@contextmanager
def _cuttings(
    paths: Sequence[Path], home: Anchor, reach_m: float, finest_m: float, sigma_m: float | None
) -> Iterator[tuple[Cuttings, list[str]]]:
    with SpooledTemporaryFile(_MOST_IN_MEMORY) as scratch:
        cuttings = Cuttings(home, reach_m, finest_m, sigma_m, scratch)
        passed_over = [why for path in paths for why in each_raster(path, cuttings.take)]
        more = f", and {len(passed_over) - 1:,} more" * (len(passed_over) > 1)
        yield cuttings, [f"left out: {why}{more}" for why in passed_over[:1]]


def _at_origin(cuttings: Cuttings, what: str) -> tuple[Source, float]:
    for source in cuttings.sources:
        if not math.isnan(elevation_m := float(interpolated(cuttings.pieces(source), Lattice(1, 0))[0, 0])):
            return source, elevation_m
    where = "on a cell with no data, such as water" if cuttings.covers_home else "outside the data"
    raise UserError(f"{what} is {where}: the elevation files cover {cuttings.bounds}")


def _rounded_up(length_m: float) -> float:
    return math.ceil(round(length_m * 10, 2)) / 10


def _account(terrain: Terrain, gridded: Gridded, lattice: Lattice, range_m: float) -> Iterator[str]:
    in_range = terrain.elevations[lattice.within(range_m)]
    home_m, lowest_m, highest_m = terrain.elevations_m((0, 0))[0], np.nanmin(in_range), np.nanmax(in_range)
    yield f"terrain: a grid of {terrain.cell_m:g} m, out to {-terrain.south_m:g} m from home"
    for source, share in gridded.shares.items():
        basis = "assumed from the cell size; --accuracy M says otherwise" if source.is_assumed else "as stated"
        yield (
            f"terrain: {share:.1%} from {source.kind}, with cells of {source.cell_m:g} m "
            f"and a standard deviation of {source.sigma_m:g} m ({basis})"
        )
    yield (
        f"terrain: the ground is at {home_m:.2f} m at home, and from {lowest_m:.1f} to {highest_m:.1f} m in range "
        f"({lowest_m - home_m:+.1f} to {highest_m - home_m:+.1f} m); {np.isnan(in_range).mean():.1%} of it is unknown"
    )
    hidden = f", and {gridded.hidden_m:.1f} m that the grid hides" * (gridded.hidden_m >= 0.05)
    yield (
        f"terrain: the allowance is {terrain.allowance_m:g} m in height ({SIGMAS} standard deviations{hidden}), "
        f"kept on top of the clearance, over all ground within {SIDEWAYS_M:g} m to either side"
    )
    yield f"terrain: credit: {terrain.credit}"
    yield "note: this is bare ground, with no trees, buildings or wires; add those as obstacles, or set site.terrain.clearance_m"
    finest, worst = next(iter(gridded.shares)), max(gridded.shares, key=lambda source: source.sigma_m)
    if worst.sigma_m > finest.sigma_m:
        yield f"note: {worst.kind} sets the allowance for the whole site; without it, the ground that it gives is unknown"
    if finest.is_assumed and "タイル" in finest.kind and _TERRAIN_RGB_M[0] < lowest_m <= highest_m < _TERRAIN_RGB_M[1]:
        yield "note: check the height at home: Terrain-RGB tiles would read like this, with hills a tenth of their height"
