"""A GeoTIFF in any coordinate system, read a window at a time."""

import math
import warnings
from pathlib import Path

import numpy as np
import rasterio
import rasterio.warp
from PIL import Image
from rasterio.enums import ColorInterp
from rasterio.windows import Window

from nllm_ros.console.background.faults import Cause, Unusable
from nllm_ros.console.background.stretch import stretched
from nllm_ros.console.background.view import View
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.elevation.geotiff import ALONE

MOST_PIXELS = 150_000_000
"""In the coarsest overview, or in a file that has none: a view of the whole site reads them all."""
_MOST_BLOCK_PIXELS = 32_000_000
_SETTINGS = ALONE | {"GDAL_CACHEMAX": 64 << 20}


class Orthophoto:
    def __init__(self, path: Path) -> None:
        with rasterio.Env(**_SETTINGS), warnings.catch_warnings():
            warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
            self._file = file = rasterio.open(path, driver="GTiff")
            coarsest = max(file.overviews(1), default=1)
            if set(file.dtypes) != {"uint8"}:
                raise Unusable(Cause.NOT_A_PHOTO)
            if (
                file.width * file.height / coarsest**2 > MOST_PIXELS
                or math.prod(file.block_shapes[0]) > _MOST_BLOCK_PIXELS
            ):
                raise Unusable(Cause.LARGE_PHOTO)
            file.read(window=Window(file.width - 1, file.height - 1, 1, 1))  # a file that was cut short lacks this
            if not (file.crs and (file.crs.is_geographic or file.crs.is_projected)) or file.transform.is_identity:
                raise Unusable(Cause.NOT_PLACED)
            self.credit: str = file.tags().get("TIFFTAG_COPYRIGHT", "")

    def paint(self, view: View, anchor: Anchor) -> Image.Image:
        file, (lats, lons) = self._file, zip(*view.corners_from(anchor), strict=True)
        with rasterio.Env(**_SETTINGS):
            try:
                placed = zip(*rasterio.warp.transform("EPSG:4326", file.crs, lons, lats), strict=True)
            except rasterio._err.CPLE_BaseError:  # the view lies outside what its projection can reach
                return Image.new("RGBA", view.size)
            corners = np.array([(x, y, 1) for x, y in placed]) @ np.reshape(~file.transform, (3, 3))[:2].T
            first = np.clip(np.floor(corners.min(axis=0)), 0, (file.width, file.height))
            extent = np.clip(np.ceil(corners.max(axis=0)), 0, (file.width, file.height)) - first
            if not (extent > 0).all():
                return Image.new("RGBA", view.size)
            steps = np.abs(corners[3] - corners[0]) / view.width + np.abs(corners[1] - corners[0]) / view.height
            size = np.ceil(extent / np.maximum(steps, 1)).astype(int)
            picture = self._read(Window(*first, *extent), (int(size[1]), int(size[0])))
        return stretched(picture, (corners - first) * size / extent, view.size)

    def _read(self, window: Window, shape: tuple[int, int]) -> Image.Image:
        file = self._file
        bands = file.read((1, 2, 3) if file.count >= 3 else (1, 1, 1), window=window, out_shape=(3, *shape))
        picture = Image.fromarray(np.dstack(bands))
        if file.colorinterp[0] == ColorInterp.palette:
            picture = picture.getchannel(0)
            picture.putpalette([part for colour in file.colormap(1).values() for part in colour[:3]])
            picture = picture.convert("RGB")
        picture.putalpha(Image.fromarray(file.read_masks(window=window, out_shape=(file.count, *shape)).max(axis=0)))
        return picture
