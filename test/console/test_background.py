"""Each kind of background lands where it belongs, and a bad one is named and stops nothing."""

import base64
import gzip
import io
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psutil
import pytest
from console import maps
from console.harness import Console
from console.maps import GREEN, HOME, RED, site_in
from PIL import Image

from nllm_ros.cli.main import main
from nllm_ros.console.background.painter import Painter, check_background
from nllm_ros.console.background.view import View
from nllm_ros.domain.errors import UserError

VIEW = View(north_m=0, east_m=0, pixel_m=1, width=500, height=400)
ASK = "/background?north_m=0&east_m=0&pixel_m=1&width=500&height=400"
GOOD = {
    "MBTiles": maps.mbtiles,
    "a folder": maps.folder,
    "a folder with only fine tiles": lambda path: maps.folder(path, maps.tiles(18), "PNG"),
    "a plane rectangular GeoTIFF": maps.geotiff,
    "a GeoTIFF in degrees": partial(maps.geotiff, crs="EPSG:6668"),
    "a GeoTIFF whose north is not ours": partial(maps.geotiff, crs="EPSG:32652"),
}


def cut_short(make):
    def made(path):
        make(path)
        os.truncate(path, path.stat().st_size // 2)

    return made


def linked_from_outside(path):
    maps.folder(outside := path.with_name("outside"))
    (path / "17").mkdir(parents=True)
    for column in (outside / "17").iterdir():
        (path / "17" / column.name).symlink_to(column)


ONE = (3, 1, 1)
BAD = {
    "missing": (lambda path: None, "missing"),
    "a pipe": (os.mkfifo, "missing"),
    "a plain picture": (lambda path: Image.new("RGB", (9, 9)).save(path, "PNG"), "not MBTiles, a GeoTIFF"),
    "PMTiles": (lambda path: path.write_bytes(b"PMTiles\3"), "PMTiles"),
    "declared vector tiles": (partial(maps.mbtiles, given={}, format="pbf"), "vector"),
    "undeclared vector tiles": (partial(maps.mbtiles, given={ONE: gzip.compress(b"layer")}), "vector"),
    "a folder of vector tiles": (partial(maps.folder, given={ONE: b"layer"}, suffix="pbf"), "vector"),
    "an empty folder": (lambda path: path.mkdir(), "no z/x/y tiles"),
    "a broken tile": (partial(maps.folder, given={ONE: b"\x89PNG\r\n\x1a\n"}), "damaged"),
    "a huge tile": (partial(maps.folder, given={ONE: maps.png(Image.new("1", (5000, 5000)))}), "larger than"),
    "another town": (partial(maps.mbtiles, given={ONE: maps.png(Image.new("RGB", (256, 256)))}), "shows nothing"),
    "links out of the folder": (linked_from_outside, "shows nothing"),
    "half an MBTiles": (cut_short(maps.mbtiles), "truncated"),
    "half a GeoTIFF": (cut_short(maps.geotiff), "truncated"),
    "a TIFF with no position": (lambda path: Image.new("RGB", (9, 9)).save(path, "TIFF"), "no coordinate system"),
    "heights": (partial(maps.geotiff, dtype="float32"), "8-bit"),
    "a huge GeoTIFF": (partial(maps.geotiff, width=40_000, height=40_000, tiled=True, sparse_ok=True), "too large"),
}


def painted(config):
    terrain = config.site.terrain
    return Painter(config.map, terrain and terrain.ground, HOME, 300).paint(VIEW)


def colour(jpeg, north_m, east_m):
    return Image.open(io.BytesIO(jpeg)).getpixel((250 + east_m, 200 - north_m))


@pytest.mark.parametrize("make", GOOD.values(), ids=GOOD)
def test_a_background_is_drawn_within_three_metres_of_its_place(tmp_path, make):
    make(tmp_path / "地図 #1?")
    jpeg = painted(site_in(tmp_path, "地図 #1?")).jpeg
    for spot in ((23, 33), (23, 47), (37, 33), (37, 47)):
        assert colour(jpeg, *spot) == pytest.approx(RED, abs=40)
    for spot in ((17, 40), (43, 40), (30, 27), (30, 53), (-140, -140)):
        assert colour(jpeg, *spot) == pytest.approx(GREEN, abs=40)
    assert min(colour(jpeg, 0, 200)) > 230


def test_coarser_tiles_fill_the_gaps_in_finer_ones(tmp_path):
    maps.mbtiles(tmp_path / "map", dict(list(maps.tiles(17).items())[:1]) | maps.tiles(15))
    jpeg = painted(site_in(tmp_path, "map")).jpeg
    assert [colour(jpeg, way, -way) for way in (130, -130)] == [pytest.approx(GREEN, abs=20)] * 2


def test_terrain_is_shaded_where_the_background_ends_and_both_are_credited(tmp_path):
    maps.mbtiles(tmp_path / "map", attribution='<a href="/x">甲 &amp; 乙</a>')
    both, bare = painted(site_in(tmp_path, "map", terrain=True)), painted(site_in(tmp_path, terrain=True))
    assert both.credits == ("背景：甲 & 乙", *bare.credits)
    assert "試験の丘" in bare.credits[0]
    assert colour(both.jpeg, 0, 125) == pytest.approx(GREEN, abs=20)
    lit, level, shaded = (sum(colour(bare.jpeg, 180, east_m)) for east_m in (75, 0, 125))
    assert lit - 30 > level > shaded + 30
    assert colour(both.jpeg, 180, 125) == pytest.approx(colour(bare.jpeg, 180, 125), abs=5)


@pytest.mark.parametrize(("make", "cause"), BAD.values(), ids=BAD)
def test_a_bad_background_is_refused_by_its_cause_and_the_terrain_is_still_drawn(tmp_path, make, cause):
    make(tmp_path / "map")
    config = site_in(tmp_path, "map", terrain=True)
    with pytest.raises(UserError, match=cause):
        check_background(config)
    painting = painted(config)
    assert painting.fault.startswith("背景地図を表示できません")
    assert painting.jpeg


def test_site_check_names_a_bad_background_and_passes_a_good_one(tmp_path, capsys):
    site_in(tmp_path, "map")
    assert main(["site", "check", str(tmp_path / "site.yaml")]) != 0
    assert "map.background" in capsys.readouterr().err
    maps.folder(tmp_path / "map")
    assert main(["site", "check", str(tmp_path / "site.yaml")]) == 0


def test_the_map_is_no_part_of_the_policy(tmp_path):
    assert site_in(tmp_path, "map").digest == site_in(tmp_path).digest


def test_a_painter_that_hangs_and_dies_holds_up_no_stop_and_is_replaced(tmp_path):
    def painters():
        return [child for child in psutil.Process().children() if "painter" in " ".join(child.cmdline())]

    maps.folder(tmp_path / "map")
    with closing(Console(site_in(tmp_path, "map"))) as console, ThreadPoolExecutor() as pool:
        assert console.get(ASK.replace("500", "50000")).status == 400
        assert console.get(ASK).json["fault"] == ""
        (painter,) = painters()
        painter.suspend()
        hung = pool.submit(console.get, ASK)
        assert (console.post("/stop").status, console.get("/map").status, hung.done()) == (200, 200, False)
        painter.kill()
        assert "描画が終わりません" in hung.result().json["fault"]
        assert colour(base64.b64decode(console.get(ASK).json["jpeg"]), 30, 40) == pytest.approx(RED, abs=20)
    assert painters() == []
