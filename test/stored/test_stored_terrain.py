"""``terrain-1`` is a site with a terrain file in format 1. Never edit it; add the next."""

from pathlib import Path

import numpy as np
import pytest

from nllm_ros.api import load_config


def test_a_format_1_terrain_gives_its_heights():
    ground = load_config(Path(__file__).parent / "terrain-1" / "site.yaml").site.terrain.ground
    assert ground.elevations_m([(0, 0), (-10, 10), (5, -15)]) == pytest.approx([101, 105, np.nan], nan_ok=True)
    assert (ground.allowance_m, ground.source_cell_m, ground.credit) == (0.9, 6.2, "試験用")
