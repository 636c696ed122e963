"""Reads a GeoTIFF of heights, a window at a time. GDAL gets one local file and one driver, so it can reach nothing else."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from pyproj import CRS

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.elevation.raster import Heights, NotElevation, Raster, as_heights
from nllm_ros.sites.items import printable

MOST_BLOCK_BYTES = 400 * 1024 * 1024  # GDAL unpacks a whole strip or tile to read any of it
SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
ALONE = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR", "GDAL_PAM_ENABLED": "NO", "GDAL_CACHEMAX": 128 * 1024 * 1024}
"""Nothing beside the file is opened, since a side file can name a server."""
_UNITS_M = {"ft": 0.3048, "foot": 0.3048, "feet": 0.3048, "us survey foot": 1200 / 3937, "cm": 0.01, "mm": 0.001}
_METRES = ("", "m", "metre", "metres", "meter", "meters")


@contextmanager
def open_geotiff(path: Path) -> Iterator[Raster]:
    with path.open("rb") as file:
        if file.read(4) not in SIGNATURES:
            raise UserError("not a TIFF, whatever its name says; export a plain GeoTIFF")
    import rasterio

    with rasterio.Env(**ALONE), warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        try:
            dataset = rasterio.open(path.resolve(), driver="GTiff")
        except (rasterio.errors.RasterioError, ValueError):
            raise UserError("not a readable GeoTIFF: it is truncated or damaged") from None
        with dataset:
            _require_heights(dataset)
            _require_whole(dataset, path.stat().st_size)
            crs, at = CRS.from_wkt(dataset.crs.to_wkt()), dataset.transform
            unit_m = _unit_m(dataset, crs)
            yield Raster(
                "GeoTIFF",
                printable(dataset.tags().get("TIFFTAG_COPYRIGHT", ""))[:200] or printable(path.name),
                None,
                crs.to_2d().to_wkt() if len(crs.axis_info) > 2 else crs.to_wkt(),
                ((at.a, at.b, at.c), (at.d, at.e, at.f)),
                dataset.shape,
                lambda rows, columns: _window(dataset, rows, columns, unit_m),
                may_be_filled=dataset.mask_flag_enums[0] == [rasterio.enums.MaskFlags.all_valid]
                and not _has_alpha(dataset),
            )


def _require_heights(dataset: Any) -> None:
    if dataset.count > 2 or dataset.dtypes[0] in ("uint8", "int8") or "complex" in dataset.dtypes[0]:
        raise NotElevation(
            f"it has {dataset.count} band{'s' * (dataset.count > 1)} of {dataset.dtypes[0]}, so it is a picture, "
            "such as an orthophoto, and not heights; give the DEM or DTM"
        )
    if not dataset.crs or dataset.transform.is_identity or dataset.transform.is_degenerate:
        raise UserError(
            "it holds no coordinate system (CRS) and position, or is truncated before them; "
            "export a GeoTIFF that does, since files beside it are not read"
        )


def _require_whole(dataset: Any, size: int) -> None:
    rows, columns = dataset.block_shapes[0]
    if rows * columns * dataset.count * np.dtype(dataset.dtypes[0]).itemsize > MOST_BLOCK_BYTES:
        raise UserError(f"it is stored in pieces larger than {MOST_BLOCK_BYTES >> 20} MiB; export it tiled")
    last = f"{(dataset.width - 1) // columns}_{(dataset.height - 1) // rows}"
    end = sum(int(dataset.get_tag_item(f"BLOCK_{what}_{last}", "TIFF", bidx=1) or 0) for what in ("OFFSET", "SIZE"))
    if end > size:
        raise UserError(f"truncated: it has {size:,} bytes of {end:,}")


def _unit_m(dataset: Any, crs: CRS) -> float:
    if any(axis.direction == "down" for axis in crs.axis_info):
        raise UserError("its values are depths, and not heights")
    unit = (dataset.units[0] or "").strip().lower()
    if unit in _UNITS_M:
        return _UNITS_M[unit]
    if unit not in _METRES:
        raise UserError(f"its values are in {unit[:40]}, and not in metres or feet")
    return next((axis.unit_conversion_factor for axis in crs.axis_info if axis.direction == "up"), 1.0)


def _has_alpha(dataset: Any) -> bool:
    """GDAL masks by such a band only if it holds small integers, and `gdalwarp -dstalpha` gives it the heights' type."""
    return bool(dataset.colorinterp[-1].name == "alpha")


def _window(dataset: Any, rows: slice, columns: slice, unit_m: float) -> Heights:
    from rasterio.errors import RasterioError

    window = (rows.start, rows.stop), (columns.start, columns.stop)
    try:
        values = dataset.read(1, window=window, masked=True)
        if _has_alpha(dataset):
            values[dataset.read(2, window=window) == 0] = np.ma.masked
    except RasterioError:
        raise UserError("its heights cannot be read: it is truncated or damaged") from None
    return as_heights((values.astype(float).filled(np.nan) * dataset.scales[0] + dataset.offsets[0]) * unit_m)
