"""PX4's own return against the site's ground and tops, and whether a wind limit has anything to go by."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from nllm_ros.doctor.findings import Finding, fail, ok, warn
from nllm_ros.domain.config import Config
from nllm_ros.domain.site import Site

DRAG_FUSION = "EKF2_DRAG_CTRL"


def rises_m(config: Config) -> tuple[float, float]:
    """The lowest and the highest known ground within the range, above that at ``site.home``. Zeros with no terrain."""
    if (terrain := Site(config.site, config.site.home).terrain) is None:
        return 0, 0
    rows, columns = (np.arange(count) * terrain.cell_m for count in terrain.elevations.shape)
    away_m = np.hypot(rows[:, None] + terrain.south_m, columns + terrain.west_m)
    near_m = terrain.elevations[away_m <= config.limits.max_range_m + terrain.cell_m] - terrain.origin_m
    return float(np.fmin.reduce(near_m, initial=0)), float(np.fmax.reduce(near_m, initial=0))


def to_clear_m(config: Config) -> dict[str, float]:
    """The altitude above ``site.home`` that clears each structure, and the highest ground."""
    site = Site(config.site, config.site.home)
    given = {name: place.height_m for name, place in config.site.places.items()}  # with no anchor, none is placed
    tops_m = given | {name: place.top_m for name, place in site.places.items()}
    clear_m = {name: math.ceil(10 * (top_m + site.config.margin_m)) / 10 for name, top_m in tops_m.items() if top_m}
    if site.terrain:
        highest_m = rises_m(config)[1] + site.terrain.allowance_m + config.clearance_m
        clear_m["the highest ground in range"] = math.ceil(highest_m)
    return clear_m


def check_site(px4: Mapping[str, float], config: Config, *, hears_wind: bool) -> Iterator[Finding]:
    if terrain := Site(config.site, config.site.home).terrain:
        if terrain.is_too_coarse or math.isnan(terrain.origin_m):
            found = f"its cells are {terrain.coarseness_m:g} m" if terrain.is_too_coarse else "it lacks site.home"
            yield fail("terrain", f"{found}, so motion is refused", "import finer data that covers the site")
        else:
            lowest_m, highest_m = rises_m(config)
            yield ok("terrain", f"the ground in range lies from {lowest_m:+.0f} to {highest_m:+.0f} m of home's")
    if (limit_mps := config.limits.max_wind_mps) is None:
        return
    if hears_wind or px4.get(DRAG_FUSION):
        yield ok("wind", f"PX4 estimates it in flight, so the limit of {limit_mps:g} m/s is watched there")
    else:
        cure = f"tune PX4's drag coefficients and set {DRAG_FUSION} to 1, or measure the wind yourself"
        yield warn("wind", "PX4 sends no estimate, so limits.max_wind_mps is not enforced", cure)
