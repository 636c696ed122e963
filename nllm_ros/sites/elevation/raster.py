"""What every reader makes of an elevation file: where its cells lie, how good they are, and how to get them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import numpy.typing as npt

from nllm_ros.domain.errors import UserError

Heights: TypeAlias = npt.NDArray[np.float32]
"""Metres, and NaN where there is no data."""

EQUATOR_RADIUS_M = 6_378_137
LOWEST_M, HIGHEST_M = -500, 9_000
STATED_SIGMA_M = {"1A": 0.3, "5A": 0.3, "5B": 0.7, "5C": 1.4, "10A": 2.5, "10B": 5.0}
"""The standard deviation of height in each of GSI's products. DEM1A is taken to be as good as the other laser survey."""
_ASSUMED_SIGMA_M = ((2, 0.5), (7, 1.4), (15, 5.0))  # up to each cell size, no better than GSI's worst of that size
_SATELLITE_SIGMA_M = 10.0
_PRODUCT = re.compile(rf"DEM({'|'.join(STATED_SIGMA_M)})(?![A-Z])")


class NotElevation(UserError):
    """A sound file of some other kind, which a folder or an archive may well hold beside its heights."""


@dataclass(frozen=True, slots=True)
class Raster:
    """``transform`` takes a column, a row and 1 to x and y in ``crs``. Whole numbers are the corners of cells."""

    kind: str
    credit: str
    stated_sigma_m: float | None
    crs: str
    transform: tuple[tuple[float, float, float], tuple[float, float, float]]
    shape: tuple[int, int]
    read: Callable[[slice, slice], Heights]  # rows and columns; only until the reader is asked for its next raster
    least_sigma_m: float = 0  # of what may be assumed
    may_be_filled: bool = False  # it has no mark for no data, and GDAL then writes 0 where it has none


def product_in(name: str) -> str | None:
    """The last one that a path names, since that is the nearest to the file."""
    return next(reversed(_PRODUCT.findall(name.upper())), None)


def assumed_sigma_m(cell_m: float) -> float:
    return next((sigma_m for most_m, sigma_m in _ASSUMED_SIGMA_M if cell_m <= most_m), _SATELLITE_SIGMA_M)


def as_heights(values: npt.ArrayLike) -> Heights:
    """Files mark no data with -999, -9999, -32767 and the like, whether they declare it or not."""
    numbers = np.asarray(values)
    if (numbers > HIGHEST_M).any():
        raise UserError(f"it holds a height of {np.nanmax(numbers):g}, which no ground has; heights must be in metres")
    return np.where(numbers < LOWEST_M, np.nan, numbers).astype(np.float32)
