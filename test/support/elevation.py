"""Elevation files of any ground, written with none of the product's code. A ground takes north and east of HOME."""

import io
import math
import zipfile

import numpy as np
from PIL import Image
from pyproj import Geod, Transformer

LAT, LON = 35.5, 134.2
HOME = f"{LAT},{LON}"
_EARTH = Geod(ellps="GRS80")


def slope(north_m, east_m):
    return 200 + 0.1 * north_m + 0.4 * east_m


def offsets(lats, lons):
    azimuths, _, distances = _EARTH.inv(np.full(lats.shape, LON), np.full(lats.shape, LAT), lons, lats)
    return distances * np.cos(np.radians(azimuths)), distances * np.sin(np.radians(azimuths))


def lat_lon(north_m, east_m):
    lon, lat, _ = _EARTH.fwd(LON, LAT, math.degrees(math.atan2(east_m, north_m)), math.hypot(north_m, east_m))
    return lat, lon


def dem_xml(ground=slope, rows=(-30, 30), columns=(-40, 40), arcsec=0.2, skip=0, encoding="UTF-8"):
    """``rows`` and ``columns`` count cells north and east of HOME, which is a corner of four."""
    step = arcsec / 3600
    north, east = np.meshgrid(np.arange(*rows)[::-1] + 0.5, np.arange(*columns) + 0.5, indexing="ij")
    heights = ground(*offsets(LAT + north * step, LON + east * step))
    tuples = ["内水面,-9999." if math.isnan(each) else f"地表面,{each:.2f}" for each in heights.flat][skip:]
    height, width = heights.shape
    lines = [
        f'<?xml version="1.0" encoding="{encoding}"?>',
        '<Dataset xmlns:gml="http://www.opengis.net/gml/3.2" xmlns="http://fgd.gsi.go.jp/spec/2008/FGD_GMLSchema">',
        '<DEM gml:id="DEM001"><coverage><gml:Envelope srsName="fguuid:jgd2024.bl">',
        f"<gml:lowerCorner>{LAT + rows[0] * step:.9f} {LON + columns[0] * step:.9f}</gml:lowerCorner>",
        f"<gml:upperCorner>{LAT + rows[1] * step:.9f} {LON + columns[1] * step:.9f}</gml:upperCorner></gml:Envelope>",
        f"<gml:low>0 0</gml:low><gml:high>{width - 1} {height - 1}</gml:high><gml:tupleList>",
        *tuples,
        '</gml:tupleList><gml:sequenceRule order="+x-y">Linear</gml:sequenceRule>',
        f"<gml:startPoint>{skip % width} {skip // width}</gml:startPoint></coverage></DEM></Dataset>",
    ]
    return "\r\n".join(lines).encode(encoding)


def tiles(ground=slope, zoom=15):
    """The four tiles round HOME, as heights by z/x/y."""
    count = 2**zoom
    x, y = (LON + 180) / 360 * count, (1 - math.asinh(math.tan(math.radians(LAT))) / math.pi) / 2 * count
    down, across = (np.indices((256, 256)) + 0.5) / 256
    for column in (round(x) - 1, round(x)):
        for row in (round(y) - 1, round(y)):
            lats = np.degrees(np.arctan(np.sinh(math.pi * (1 - 2 * (row + down) / count))))
            yield f"{zoom}/{column}/{row}", ground(*offsets(lats, (column + across) / count * 360 - 180))


def png(codes):
    codes = np.asarray(codes).round().astype(np.int64) % 2**24
    Image.fromarray(np.dstack([codes >> 16, codes >> 8 & 255, codes & 255]).astype(np.uint8)).save(
        data := io.BytesIO(), "PNG", compress_level=1
    )
    return data.getvalue()


def png_tile(heights):
    return png(np.where(np.isnan(heights), 2**23, heights * 100))


def text_tile(heights):
    return "".join(",".join(f"{each:.2f}" for each in row).replace("nan", "e") + "\n" for row in heights).encode()


def geotiff(path, ground=slope, crs="EPSG:6673", cell=1.0, side=320, turn_deg=0, bands=1, dtype="float32", **options):
    """Returns each cell's north, east and value. ``cell`` is in the units of ``crs``."""
    import rasterio
    from rasterio import Affine

    to_crs = Transformer.from_crs("EPSG:4326", crs, always_xy=True)
    cos, sin = cell * math.cos(math.radians(turn_deg)), cell * math.sin(math.radians(turn_deg))
    steps = np.array([[cos, sin], [sin, -cos]])
    corner = to_crs.transform(LON, LAT) - steps @ (side / 2 + 0.3, side / 2 - 0.2)
    transform = Affine(*steps[0], corner[0], *steps[1], corner[1])
    x, y = np.tensordot(steps, np.indices((side, side))[::-1] + 0.5, 1) + corner[:, None, None]
    north_m, east_m = offsets(*to_crs.transform(x, y, direction="INVERSE")[::-1])
    values = ground(north_m, east_m).astype(dtype)
    shape = {"width": side, "height": side, "count": bands, "dtype": dtype}
    with rasterio.open(path, "w", driver="GTiff", crs=crs, transform=transform, **shape, **options) as dataset:
        dataset.write(np.stack([values] * bands))
    return north_m, east_m, values


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()
