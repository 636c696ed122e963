"""A path seen from the side, against the ground. It is only a picture: the chain has judged the clearance already."""

import math

import numpy as np

from nllm_ros.console.board import Json
from nllm_ros.domain.judgement import Path
from nllm_ros.domain.terrain import Terrain

_MOST_SAMPLES = 50_000
_MOST_DRAWN = 300
_UPRIGHT_M = 0.05


def side_view(path: Path, terrain: Terrain | None, take_off: tuple[float, float], *, lands: bool = False) -> Json:
    """A point is [metres along the ground, metres above the take-off point]. Unknown ground is None."""
    points = np.array(path, dtype=float).reshape(-1, 3)
    legs_m = np.hypot(*np.diff(points[:, :2], axis=0).T)
    along_m = np.concatenate(([0], np.cumsum(legs_m)))[: len(points)]
    view = {"v": 1, "path": np.column_stack((along_m, points[:, 2])).round(1).tolist(), "ground": None, "least": None}
    if terrain is None or not path:
        return view
    # The ground is near at a take-off and a landing by design, so an upright leg counts only where a plan ends aloft.
    stride_m = max(terrain.cell_m / 4, along_m[-1] / _MOST_SAMPLES)
    placed = np.column_stack((points, along_m))
    legs = [
        np.linspace(start, end, math.ceil(length_m / stride_m) + 1)
        for start, end, length_m in zip(placed, placed[1:], legs_m, strict=False)
        if length_m > _UPRIGHT_M
    ]
    samples = np.vstack([*legs, placed[-1:]])
    ground_m = terrain.elevations_m(samples[:, :2]) - terrain.elevations_m(take_off)[0]
    gaps_m = (samples[:, 2] - ground_m)[: -1 if lands else None]
    if not np.isnan(gaps_m).all():
        at = np.nanargmin(gaps_m)
        view["least"] = {"along_m": samples[at, 3], "altitude_m": samples[at, 2], "gap_m": round(gaps_m[at], 1)}
    # The highest of each stretch, so that thinning hides no ridge.
    stretches = np.array_split(np.arange(len(samples)), min(len(samples), _MOST_DRAWN))
    peaks = [0, *(stretch[np.argmax(ground_m[stretch])] for stretch in stretches), -1]
    ground = [(round(samples[at, 3], 1), None if np.isnan(ground_m[at]) else round(ground_m[at], 1)) for at in peaks]
    return view | {"ground": ground}
