"""Reads a 標高タイル, as PNG or as text. Its path says where it lies, so it is opened only if wanted."""

import io
import json
import math
import re
from collections.abc import Callable
from functools import cache
from typing import IO

import numpy as np
from PIL import Image

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.elevation.raster import (
    EQUATOR_RADIUS_M,
    HIGHEST_M,
    LOWEST_M,
    STATED_SIGMA_M,
    Heights,
    NotElevation,
    Raster,
    as_heights,
    product_in,
)

SIDE = 256
MOST_BYTES = 2 * 1024 * 1024
_HALF_WORLD_M = math.pi * EQUATOR_RADIUS_M
_DEEPEST_ZOOM = 24
_TOP_ZOOMS = {"1": 17, "5": 15, "10": 14}  # below its own, a product is thinned and its stated accuracy is void
_CREDIT = "国土地理院 地理院タイル（標高タイル）を加工して作成"
_ADDRESSES = (
    re.compile(r"z(\d{1,2})[-_/]?x(\d{1,8})[-_/]?y(\d{1,8})[^/]*$"),
    re.compile(r"(?<!\d)(\d{1,2})[-_/](\d{1,8})[-_/](\d{1,8})(?: ?\(\d+\))?\.\w+$"),
)
_OTHER_FORMULA = re.compile(r"terrain[-_ ]?rgb|terrarium")
_NO_DATA = 2**23
_TERRAIN_RGB_SEA = 100_000
_EXPORT = "give GSI's 標高タイル, or a GeoTIFF"


def looks_like_text_tile(start: bytes) -> bool:
    """A table of places is a .txt too, but none begins with a row of a hundred bare numbers."""
    text = start.decode(json.detect_encoding(start), errors="replace")
    return bool(re.match(r"\s*(?:(?:e|-?\d+(?:\.\d*)?) ?, ?){100}", text))


def read_tile(name: str, file: IO[bytes]) -> Raster:
    path = name.lower().replace("\\", "/")
    if not (found := next(filter(None, (address.search(path) for address in _ADDRESSES)), None)):
        raise NotElevation("a tile's path must say where it lies, as 15/28991/12953.png or z15-x28991-y12953.png does")
    zoom, x, y = map(int, found.groups())
    if zoom > _DEEPEST_ZOOM or max(x, y) >= 2**zoom:
        raise NotElevation(f"there is no tile with z {zoom}, x {x} and y {y}")
    if other := _OTHER_FORMULA.search("/".join(path.split("/")[-4:])):
        raise UserError(f"its path says {other[0]}, whose colours mean other heights; {_EXPORT}")
    product = product_in(path) or ("10B" if re.search(r"/dem(_png)?/\d+/\d+/\d+\.", path) else None)
    product = product if product and zoom >= _TOP_ZOOMS[product[:-1]] else None
    decode: Callable[[bytes], Heights] = _from_png if path.endswith(".png") else _from_text
    heights = cache(lambda: decode(_contents(file)))
    tile_m = 2 * _HALF_WORLD_M / 2**zoom
    return Raster(
        f"標高タイル {f'DEM{product} ' if product else ''}z{zoom}",
        _CREDIT,
        STATED_SIGMA_M.get(product or ""),
        "EPSG:3857",
        ((tile_m / SIDE, 0, x * tile_m - _HALF_WORLD_M), (0, -tile_m / SIDE, _HALF_WORLD_M - y * tile_m)),
        (SIDE, SIDE),
        lambda *window: heights()[window],
        # In the north a pixel of DEM10B's zoom is as small as a cell of DEM5A.
        least_sigma_m=STATED_SIGMA_M["10B"] if zoom <= _TOP_ZOOMS["10"] else 0,
    )


def _contents(file: IO[bytes]) -> bytes:
    if len(data := file.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise UserError(f"larger than {MOST_BYTES >> 20} MiB, which no 標高タイル is")
    return data


def _from_png(data: bytes) -> Heights:
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if image.size != (SIDE, SIDE) or image.mode not in ("RGB", "RGBA", "P"):
                shape = f"{image.width} x {image.height} pixels in mode {image.mode}"
                raise UserError(f"it is {shape}, and a 標高タイル is {SIDE} x {SIDE} in colour")
            red, green, blue, alpha = np.moveaxis(np.asarray(image.convert("RGBA"), dtype=np.int32), 2, 0)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise UserError("not a readable PNG: it is truncated, damaged or of another kind") from None
    code = red << 16 | green << 8 | blue
    is_known = (code != _NO_DATA) & (alpha > 0)
    heights = np.where(is_known, np.where(code > _NO_DATA, code - 2 * _NO_DATA, code) / 100, np.nan)
    if ((heights < LOWEST_M) | (heights > HIGHEST_M)).any():
        seems = "a Terrarium tile" if (abs(red[is_known] - 136) <= 26).all() else "a map or a photograph"
        raise UserError(f"its colours are no heights by GSI's formula, and it looks like {seems}; {_EXPORT}")
    if (code == _TERRAIN_RGB_SEA).mean() > 0.05:
        raise UserError(f"much of it is level at exactly 1000 m, as the sea of a Terrain-RGB tile is; {_EXPORT}")
    return as_heights(heights)


def _from_text(data: bytes) -> Heights:
    text = data.decode(json.detect_encoding(data), errors="replace")
    rows = [line.strip().removesuffix(",").split(",") for line in text.splitlines() if line.strip(", \t")]
    if len(rows) != SIDE or any(len(row) != SIDE for row in rows):
        raise UserError(f"a 標高タイル has {SIDE} rows of {SIDE} heights, and this has not; it may be truncated")
    try:
        return as_heights([[math.nan if cell.strip() == "e" else float(cell) for cell in row] for row in rows])
    except ValueError:
        raise UserError("one of its cells is neither a number nor e") from None
