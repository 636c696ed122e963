"""Times sentences on sites of 100,000 vertices. From the repository's root:

PYTHONPATH=test .venv/bin/python -m sites.large
"""

import json
import math
import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from nllm_ros.api import Desk, load_config
from nllm_ros.domain.geodesy import to_global
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.assemble import Choices
from nllm_ros.sites.importing import import_site

HOME = Anchor(lat=35.5, lon=134.2)
REPEATS = 100
SENTENCES = {  # each with how far east of home the vehicle is
    "10m上昇して": 0,
    "北へ30m進んで": 0,
    "東へ140m進んで": 0,
    "倉庫まで飛んで": 0,
    "半径20mで時計回りに1周して": 0,
    "倉庫までのルートを教えて": 0,
    "帰還して": 280,
}


def _at(north_m, east_m):
    return to_global(HOME, north_m, east_m)[::-1]


def _feature(shape, coordinates, **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": shape, "coordinates": coordinates}}


def _area(north_m, east_m, radius_m, corners, kind):
    """A wavy outline, ragged by a fiftieth of its radius."""
    dice, ring = random.Random(corners), []
    for corner in range(corners):
        angle = math.tau * corner / corners
        out_m = radius_m * (1 + 0.1 * math.sin(9 * angle) + dice.uniform(-0.02, 0.02))
        ring.append(_at(north_m + out_m * math.cos(angle), east_m + out_m * math.sin(angle)))
    return _feature("Polygon", [ring], kind=kind)


def _sites():
    yield "one zone", [_area(0, 140, 80, 100_000, "no_fly")]
    yield "one fence", [_area(0, 0, 330, 100_000, "fence")]
    grid = [(north_m, east_m) for north_m in range(-975, 1000, 50) for east_m in range(-575, 650, 50)]
    yield "1,000 zones", [_area(*centre, 10, 100, "no_fly") for centre in grid]


def _imported(areas, folder):
    features = [*areas, _feature("Point", _at(100, 270), name="倉庫")]
    source, base, output = folder / "site.geojson", folder / "base.yaml", folder / "site.yaml"
    source.write_text(json.dumps({"type": "FeatureCollection", "features": features}), encoding="utf-8")
    base.write_text("version: 1\nproposer: phrases\nbudget: {hours: any}\n", encoding="utf-8")
    output.write_text(import_site(source, Choices({"lat": HOME.lat, "lon": HOME.lon}), base).text, encoding="utf-8")
    return output


def _time(desk, text, east_m):
    dice, times_ms, codes = random.Random(1), [], set()
    for _ in range(REPEATS):
        state = {"north_m": dice.uniform(-5, 5), "east_m": east_m + dice.uniform(-5, 5)}
        began = time.thread_time()
        codes.add(desk.judge({"text": text, "state": state}).code)
        times_ms.append((time.thread_time() - began) * 1000)
    median, p99 = statistics.median(times_ms), sorted(times_ms)[-2]
    print(f"  first {times_ms[0]:5.1f}, median {median:4.1f}, p99 {p99:4.1f} ms  {text} {sorted(codes)}")


if __name__ == "__main__":
    for name, areas in _sites():
        with tempfile.TemporaryDirectory() as scratch:
            path = _imported(areas, Path(scratch))
            began = time.thread_time()
            with closing(Desk(load_config(path))) as desk:
                print(f"{name}: loaded in {time.thread_time() - began:.1f} s")
                for text, east_m in SENTENCES.items():
                    _time(desk, text, east_m)
