"""The picture on the ground: contours, and marks for what the site names. Nothing painted can be hit."""

import io
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
import shapely
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo
from shapely.geometry.base import BaseGeometry

from nllm_ros.domain.site import Site
from nllm_ros.domain.terrain import Metres
from nllm_ros.sites.world.ground import Ground

Colour: TypeAlias = tuple[int, int, int]

CONTOUR_M = 10
_PIXELS = 2048
_CHEQUER_M = 10  # so that a photograph of bare ground shows its place and its scale
_PLACE_RADIUS_M = 1.5
_LOW, _HIGH = (96, 142, 78), (168, 166, 112)
_AREA, _ZONE, _FENCE, _PLACE = (240, 200, 60), (220, 40, 40), (40, 100, 230), (255, 255, 255)
_TINT = 130  # of 255


def paint(ground: Ground, site: Site, comment: str) -> bytes:
    """A PNG with north at the top, that covers the ground from edge to edge."""
    picture = _bare(ground)
    for name in site.config.areas:
        _mark(picture, ground, site.area(name), _AREA, _TINT)
    for zone in site.zones.values():
        _mark(picture, ground, zone, _ZONE, _TINT)
    if site.fence is not None:
        _mark(picture, ground, site.fence, _FENCE, 0)
    for place in site.places.values():
        if place.shape is None:
            _mark(picture, ground, shapely.Point(place.north_m, place.east_m).buffer(_PLACE_RADIUS_M), _PLACE, 255)
    about = PngInfo()
    about.add_text("Comment", comment)
    picture.save(data := io.BytesIO(), "PNG", pnginfo=about, compress_level=3)
    return data.getvalue()


def polygons_in(shape: BaseGeometry) -> Iterator[shapely.Polygon]:
    """A repaired outline may be several polygons, with stray lines among them."""
    if isinstance(shape, shapely.Polygon):
        yield from [] if shape.is_empty else [shape]
    else:
        for part in getattr(shape, "geoms", ()):
            yield from polygons_in(part)


def _bare(ground: Ground) -> Image.Image:
    middles = (np.arange(_PIXELS) + 0.5) / _PIXELS
    norths_m = np.interp(middles, (0, 1), ground.norths_m[[-1, 0]])
    easts_m = np.interp(middles, (0, 1), ground.easts_m[[0, -1]])
    rows_m = _resampled(ground.rises_m.T, ground.norths_m, norths_m).T
    rises_m = _resampled(rows_m, ground.easts_m, easts_m)
    bands = np.floor(rises_m / CONTOUR_M + 0.5)  # no contour at home's height, where flat ground lies
    on_contour = (abs(np.diff(bands, axis=0, append=np.nan)) > 0) | (abs(np.diff(bands, axis=1, append=np.nan)) > 0)
    on_dark_square = np.not_equal.outer(norths_m // _CHEQUER_M % 2, easts_m // _CHEQUER_M % 2)
    shade = np.where(on_contour, 0.72, np.where(on_dark_square, 0.94, 1))
    span_m = np.nanmin(ground.rises_m), np.nanmax(ground.rises_m) + CONTOUR_M
    channels = (np.interp(np.nan_to_num(rises_m), span_m, ends) * shade for ends in zip(_LOW, _HIGH, strict=True))
    return Image.fromarray(np.dstack([channel.astype(np.uint8) for channel in channels]))


def _resampled(rows: Metres, given_m: Metres, wanted_m: Metres) -> Metres:
    return np.array([np.interp(wanted_m, given_m, row) for row in rows])


def _mark(picture: Image.Image, ground: Ground, shape: BaseGeometry, colour: Colour, opacity: int) -> None:
    (south_m, north_m), (west_m, east_m) = ground.norths_m[[0, -1]], ground.easts_m[[0, -1]]
    in_pixels = shapely.transform(
        shape, lambda points: (points[:, ::-1] - (west_m, north_m)) / (east_m - west_m, south_m - north_m) * _PIXELS
    )
    for polygon in polygons_in(in_pixels.intersection(shapely.box(-4, -4, _PIXELS + 4, _PIXELS + 4))):
        left, top, right, bottom = (round(edge) for edge in polygon.bounds)
        mask = Image.new("L", (right - left + 1, bottom - top + 1))
        for ring, fill in ((polygon.exterior, opacity), *((hole, 0) for hole in polygon.interiors)):
            corners = [(x - left, y - top) for x, y in ring.coords]
            ImageDraw.Draw(mask).polygon(corners, fill)
            ImageDraw.Draw(mask).line(corners, 255, width=3)
        picture.paste(colour, (left, top), mask)
