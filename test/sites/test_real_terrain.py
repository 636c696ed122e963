"""Real files, which may not be redistributed, against the heights that their README read from them by other means."""

import re
from pathlib import Path

import numpy as np
import pytest

from nllm_ros.config.load import load_config

FOLDER = next((each for up in Path(__file__).parents if (each := up / "shared/data/terrain").is_dir()), None)
pytestmark = pytest.mark.skipif(FOLDER is None, reason="no real elevation files in ../shared/data/terrain")


def sections():
    return dict(section.split("\n", 1) for section in (FOLDER / "README.md").read_text().split("\n## ")[1:])


def test_each_file_gives_each_listed_height_as_it_is_and_at_an_imported_home(bench):
    for name, text in sections().items():
        points = re.findall(r"Point: ([\d.]+), ([\d.]+), \*\*([\d.]+)", text)
        assert points
        for lat, lon, height in points:
            said = bench.run("height", FOLDER / name, f"{lat},{lon}").said
            assert float(said.split()[-2]) == pytest.approx(float(height), abs=0.02), name
            run = bench.run("import", FOLDER / name, "--home", f"{lat},{lon}", "--output", bench.output, "--force")
            assert run.code == 0, run.said
            at_home = load_config(bench.output).site.terrain.ground.elevations_m((0, 0))[0]
            assert at_home == pytest.approx(float(height), abs=0.02), name


def test_the_imported_hill_keeps_to_its_profiles(bench):
    ((name, text),) = ((name, text) for name, text in sections().items() if "Take-off" in text)
    home = ",".join(re.search(r"Take-off ([\d.]+), ([\d.]+)", text).groups())
    assert bench.run("import", FOLDER / name, "--home", home, "--output", bench.output).code == 0
    ground = load_config(bench.output).site.terrain.ground
    distances_m = np.array(re.search(r"metres out \|(.*)\|", text)[1].split("|"), dtype=float)
    profiles = re.findall(r"\((\d+)°\) \|(.*)\|", text)
    assert profiles
    for bearing, row in profiles:
        way = np.cos(np.radians(float(bearing))), np.sin(np.radians(float(bearing)))
        errors_m = ground.elevations_m(np.outer(distances_m, way)) - np.array(row.split("|"), dtype=float)
        assert abs(errors_m).max() < 0.3
