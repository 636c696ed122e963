"""The memory that ``site import`` needs for a large laser survey, as its own process's high-water mark."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from nllm_ros.bench.figures import Figure
from nllm_ros.domain.errors import UserError

_CRS, _MIDDLE = "EPSG:6677", "36,139.833333"  # plane rectangular zone IX, and its origin
_BAND_ROWS = 250
_IMPORT = (
    "import sys; from nllm_ros.cli.main import main; code = main(sys.argv[1:]); "
    "print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0]); sys.exit(code)"
)


def cut_down(side_m: int) -> Iterator[Figure]:
    """To the default range, and to one that needs every cell."""
    with TemporaryDirectory() as folder:
        survey, site = Path(folder, "survey.tif"), Path(folder, "site.yaml")
        _write_hills(survey, side_m)
        for range_m in (300, side_m // 2):
            site.write_text(f"version: 1\nlimits: {{max_range_m: {range_m}}}\n")
            words = ["site", "import", survey, "--home", _MIDDLE, "--into", site, "--output", site]
            began = time.perf_counter()
            done = subprocess.run([sys.executable, "-c", _IMPORT, *map(str, words)], capture_output=True, text=True)
            if done.returncode:
                raise UserError(f"the benchmark's terrain was not imported: {done.stderr.strip()}")
            detail = f"a GeoTIFF {side_m / 1000:g} km square at 1 m, in {time.perf_counter() - began:.1f} s"
            peak_mb = int(done.stdout.split()[-1]) * 1024 / 1e6
            yield Figure(f"terrain import for a range of {range_m} m, peak memory", "MB", peak_mb, 1000, detail=detail)


def _write_hills(path: Path, side_m: int) -> None:
    import rasterio

    transform = rasterio.Affine(1, 0, -side_m / 2, 0, -1, side_m / 2)
    layout = {"width": side_m, "height": side_m, "count": 1, "dtype": "float32", "crs": _CRS, "transform": transform}
    with rasterio.open(path, "w", driver="GTiff", compress="deflate", zlevel=1, **layout) as dataset:
        waves = np.sin(np.arange(side_m, dtype=np.float32) / 150)
        for top in range(0, side_m, _BAND_ROWS):
            band = 300 + 80 * np.outer(waves[top : top + _BAND_ROWS], waves)
            dataset.write(band.round(1), 1, window=((top, top + len(band)), (0, side_m)))
