"""Map files of one invented picture: green, with a red square north-east of home. And a hill, east of it."""

import io
import math
import sqlite3
from contextlib import closing

import numpy as np
import yaml
from PIL import Image
from pyproj import Transformer

from nllm_ros.config.load import load_config
from nllm_ros.config.terrain_file import encode
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor

HOME = Anchor(lat=36.2, lon=138.1)
GREEN, RED = (40, 140, 60), (220, 30, 30)
SQUARE = (20, 30, 40, 50)  # south, west, north, east
REACH_M = 150
_LOCAL = f"+proj=aeqd +lat_0={HOME.lat} +lon_0={HOME.lon} +ellps=WGS84"
_EQUATOR_M = math.tau * 6378137


def _picture(crs, xs, ys):
    east, north = Transformer.from_crs(crs, _LOCAL, always_xy=True).transform(*np.meshgrid(xs, ys))
    is_red = (SQUARE[0] < north) & (north < SQUARE[2]) & (SQUARE[1] < east) & (east < SQUARE[3])
    is_there = np.maximum(abs(north), abs(east)) < REACH_M
    return np.dstack((np.where(is_red[..., None], RED, GREEN), is_there * 255)).astype(np.uint8)


def _bounds(crs):
    return Transformer.from_crs(_LOCAL, crs, always_xy=True).transform_bounds(-REACH_M, -REACH_M, REACH_M, REACH_M)


def png(picture):
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def tiles(zoom=17):
    """By zoom, column and row from the north."""
    side_m, (west, south, east, north) = _EQUATOR_M / 2**zoom, _bounds("EPSG:3857")
    columns, rows = ([int(0.5 * 2**zoom + m / side_m) for m in ends] for ends in ((west, east), (-north, -south)))
    across = (np.arange(256) + 0.5) / 256
    return {
        (zoom, x, y): png(
            Image.fromarray(
                _picture("EPSG:3857", (x + across) * side_m - _EQUATOR_M / 2, _EQUATOR_M / 2 - (y + across) * side_m)
            )
        )
        for x in range(columns[0], columns[1] + 1)
        for y in range(rows[0], rows[1] + 1)
    }


def folder(path, given=None, suffix="png"):
    for (zoom, x, y), data in (given or tiles()).items():
        (path / f"{zoom}/{x}").mkdir(parents=True, exist_ok=True)
        (path / f"{zoom}/{x}/{y}.{suffix}").write_bytes(data)


def mbtiles(path, given=None, **metadata):
    rows = [(zoom, x, 2**zoom - 1 - y, data) for (zoom, x, y), data in (tiles() if given is None else given).items()]
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("CREATE TABLE metadata (name, value)")
        file.execute("CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data)")
        file.executemany("INSERT INTO metadata VALUES (?, ?)", metadata.items())
        file.executemany("INSERT INTO tiles VALUES (?, ?, ?, ?)", rows)


def geotiff(path, crs="EPSG:6676", **changes):
    import rasterio

    west, south, east, north = _bounds(crs)
    across = (np.arange(400) + 0.5) / 400
    picture = _picture(crs, west + across * (east - west), north - across * (north - south))
    placed = {"crs": crs, "transform": rasterio.Affine((east - west) / 400, 0, west, 0, (south - north) / 400, north)}
    profile = {"width": 400, "height": 400, "count": 4, "dtype": "uint8", "photometric": "RGB", "alpha": "YES"}
    with rasterio.open(path, "w", driver="GTiff", **profile | placed | changes) as file:
        file.write(picture.transpose(2, 0, 1), window=((0, 400), (0, 400)))


def hill():
    """A ridge that runs north, 30 m high at 100 m east, and falls 1 in 2 to level ground. Unknown past 250 m north."""
    north, east = np.meshgrid(*[np.arange(-400, 401, 5.0)] * 2, indexing="ij")
    heights = np.where(north > 250, np.nan, 500 + np.maximum(0, 30 - abs(east - 100) / 2))
    return Terrain(HOME, -400, -400, 5, heights.astype(np.float32), 1, 5, "試験の丘")


def site_in(folder, background=None, credit="", terrain=False, **site):
    document = {"version": 1, "site": {"home": {"lat": HOME.lat, "lon": HOME.lon}, **site}}
    if background:
        document["map"] = {"background": background, "credit": credit}
    if terrain:
        (folder / "ground.npz").write_bytes(encode(hill()))
        document["site"]["terrain"] = {"file": "ground.npz"}
    (folder / "site.yaml").write_text(yaml.safe_dump(document, allow_unicode=True), encoding="utf-8")
    return load_config(folder / "site.yaml")
