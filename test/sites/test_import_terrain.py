import gc
import io
import subprocess
import sys
import weakref

import numpy as np
import pytest
from support import elevation as made
from support.elevation import HOME, dem_xml, geotiff, slope, zipped

from nllm_ros.config.load import load_config
from nllm_ros.safety.corridor import Corridor
from nllm_ros.sites.elevation import files
from nllm_ros.sites.xml_tree import parse_xml

DEM = "FG-GML-5334-21-06-DEM5A-20250801.xml"
POINTS = np.random.default_rng(1).uniform(-70, 70, (300, 2))


@pytest.fixture
def near(bench):
    """The options that add to a site with a range of 100 m."""
    site = f"version: 1\nlimits: {{max_range_m: 100}}\nsite:\n  home: {{lat: {made.LAT}, lon: {made.LON}}}\n"
    return "--into", bench.write("base.yaml", site)


def imported(bench, *words):
    run = bench.run("import", *words, "--output", bench.output, "--force")
    assert run.code == 0, run.said
    return load_config(bench.output).site.terrain.ground, run.said


def refused(bench, *words):
    run = bench.run("import", *words, "--output", bench.output)
    assert run.code == 2, run.said
    assert not bench.output.exists()
    assert not list(bench.folder.glob("*.npz"))
    return run.said


def error_m(terrain, ground=slope):
    return abs(terrain.elevations_m(POINTS) - ground(*POINTS.T)).max()


def pond(north_m, east_m):
    return np.where(np.hypot(north_m - 40, east_m) < 15, np.nan, slope(north_m, east_m))


@pytest.mark.parametrize(
    "content",
    [
        dem_xml(),
        dem_xml(encoding="Shift_JIS"),
        dem_xml(encoding="Shift_JIS").replace(b"Shift_JIS", b"Windows-31J"),
        dem_xml(encoding="UTF-16"),
        b"\xef\xbb\xbf" + dem_xml().replace(b"\r\n", b"\n\n  "),
        dem_xml(skip=123),
    ],
    ids=["plain", "Shift_JIS", "Windows-31J", "UTF-16", "BOM and spacing", "late start"],
)
def test_a_dem_gives_its_ground_however_it_was_saved(bench, near, content):
    terrain, said = imported(bench, bench.write(DEM, content), *near)
    assert error_m(terrain) < 0.03
    assert terrain.allowance_m == pytest.approx(0.9, abs=0.11)
    assert all(part in said for part in ("200.00 m at home", "allowance", "国土地理院", "no trees", "0.0% of it"))


def test_meshes_in_zips_of_zips_join_with_no_seam_and_a_far_one_is_not_read(bench, near):
    sides = ((-40, 0), (0, 40))
    meshes = {f"{r}{c}-dem5a.XML": dem_xml(rows=r, columns=c) for r in sides for c in sides}
    far = {"far.xml": dem_xml(rows=(900, 910))[:-300], "fmdid.xml": "<MD_Metadata/>"}
    terrain, said = imported(
        bench, bench.write("all.zip", zipped({"a.zip": zipped(meshes), "b.zip": zipped(far)})), *near
    )
    assert error_m(terrain) < 0.03
    assert "left out: fmdid.xml" in said


def test_a_mesh_is_let_go_at_once_so_that_memory_does_not_grow_with_their_number():
    gc.disable()
    try:
        tree = weakref.ref(parse_xml("<Dataset/>"))
        assert tree() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(("suffix", "encode"), [("png", made.png_tile), ("txt", made.text_tile)])
def test_a_folder_of_tiles_gives_its_ground_below_the_sea_too(bench, near, suffix, encode):
    for address, heights in made.tiles(lambda *at: pond(*at) - 200):
        (path := bench.folder / "dem5a_png" / f"{address}.{suffix}").parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(heights))
    terrain, said = imported(bench, bench.folder / "dem5a_png", *near)
    dry = POINTS[np.hypot(*(POINTS - (40, 0)).T) > 25]
    assert terrain.elevations_m(dry) == pytest.approx(slope(*dry.T) - 200, abs=0.03)
    assert np.isnan(terrain.elevations_m((40, 0))[0])
    assert "standard deviation of 0.3 m (as stated)" in said


@pytest.mark.parametrize(
    "layout",
    [
        {"crs": "EPSG:6673"},
        {"crs": "EPSG:32653", "turn_deg": 30, "cell": 2, "side": 200},
        {"crs": "EPSG:6668", "cell": 1e-4, "side": 50},
        {"crs": "EPSG:3857", "cell": 0.4, "side": 500, "tiled": True, "compress": "deflate"},
        {"crs": "EPSG:6697", "cell": 1e-4, "side": 50},
    ],
    ids=lambda layout: layout["crs"],
)
def test_a_geotiff_gives_its_ground_in_any_crs(bench, near, layout):
    geotiff(bench.folder / "dtm.tif", **layout)
    terrain, said = imported(bench, bench.folder / "dtm.tif", *near)
    assert error_m(terrain) < 0.3
    assert "assumed from the cell size" in said


def test_a_geotiff_is_read_by_its_scale_its_unit_and_its_mark_for_no_data(bench, near):
    import rasterio

    path = bench.folder / "feet.tif"
    geotiff(path, lambda *at: np.nan_to_num(pond(*at) / 0.03048).round(), dtype="int16", nodata=0)
    with rasterio.open(path, "r+") as dataset:
        dataset.scales, dataset.units = [0.1], ["ft"]
    terrain, _ = imported(bench, path, *near, "--accuracy", "０．１m")
    assert terrain.elevations_m([(0, 50), (40, 0)]) == pytest.approx([220, np.nan], abs=0.1, nan_ok=True)
    assert terrain.allowance_m == pytest.approx(0.3, abs=0.11)


def test_a_geotiff_is_read_inside_zips_up_to_a_size(bench, near, monkeypatch):
    geotiff(path := bench.folder / "a.tif", cell=4, side=80)
    pack = bench.write("all.zip", zipped({"b.zip": zipped({"../県/dtm.tif": path.read_bytes()})}))
    with monkeypatch.context() as patched:
        patched.setattr(files, "MOST_ZIPPED_TIFF_BYTES", path.stat().st_size - 1)
        assert "unpack it" in refused(bench, pack, *near)
    terrain, _ = imported(bench, pack, *near)
    assert (error_m(terrain) < 0.1, terrain.credit) == (True, "dtm.tif")


@pytest.mark.parametrize(
    ("home_m", "filling", "expected_m", "words"),
    [(60, 0, np.nan, "for no data, since"), (60, -999, np.nan, ""), (3, 0, 0, "for the sea"), (0, 0, 0, "for the sea")],
)
def test_filling_that_a_geotiff_does_not_declare_is_no_ground_unless_it_may_be_the_sea(
    bench, near, home_m, filling, expected_m, words
):
    def ground(north_m, east_m):
        return np.where(east_m > 50, filling, home_m + 20.0 * (north_m > 30))

    geotiff(bench.folder / "a.tif", ground, cell=4, side=80)
    terrain, said = imported(bench, bench.folder / "a.tif", *near)
    assert terrain.elevations_m([(0, 80), (0, 30)]) == pytest.approx([expected_m, home_m], nan_ok=True)
    assert words in said


def test_what_an_alpha_band_hides_is_unknown(bench, near):
    import rasterio

    _, east_m, _ = geotiff(path := bench.folder / "a.tif", cell=4, side=80, bands=2, alpha="YES")
    with rasterio.open(path, "r+") as dataset:
        dataset.write(np.float32(255) * (east_m < 50), 2)
    terrain, _ = imported(bench, path, *near)
    assert terrain.elevations_m([(0, 80), (0, 30)]) == pytest.approx([np.nan, 212], abs=0.1, nan_ok=True)


def test_depths_and_a_datum_with_no_known_shift_are_refused_and_the_tokyo_datum_gets_a_note(bench, near):
    path, small = bench.folder / "a.tif", {"cell": 4, "side": 20}
    geotiff(path, crs="EPSG:6673+5715", **small)
    assert "depths" in refused(bench, path, *near)
    geotiff(path, crs="+proj=tmerc +lat_0=36 +lon_0=134.333 +ellps=bessel", **small)
    assert "cannot be related" in refused(bench, path, *near)
    geotiff(path, crs="EPSG:30165", **small)
    assert "日本測地系" in imported(bench, path, *near)[1]


def test_heights_count_from_the_top_of_a_bank_and_not_from_the_grid_that_was_raised_over_it(bench, near):
    geotiff(bench.folder / "a.tif", lambda n, e: 100 + 30.0 * (abs(e - 40) < 3.5), side=140, turn_deg=10)
    terrain, _ = imported(bench, bench.folder / "a.tif", *near)
    level = Corridor(terrain, 2, 150)
    tops = [level.from_take_off_at((north_m, 40.5)) for north_m in range(-30, 30)]
    assert max(top.zero_m for top in tops) > 132
    assert max(top.zero_m - top.sunk_m for top in tops) < 130.01


@pytest.mark.parametrize(("seed", "cell"), enumerate([0.7, 1, 1.7, 5, 12]))
def test_no_cell_of_the_source_stands_above_the_grid(bench, near, seed, cell):
    random = np.random.default_rng(seed)

    def crags(north_m, east_m):
        spikes = random.uniform(0, 30, north_m.shape) * (random.random(north_m.shape) < 0.01)
        return slope(north_m, east_m) + (spikes + 20 * (north_m > 31)) * (np.hypot(north_m, east_m) > 20)

    north_m, east_m, values = geotiff(
        bench.folder / "a.tif", crags, cell=cell, side=int(260 / cell), turn_deg=seed * 17
    )
    terrain, _ = imported(bench, bench.folder / "a.tif", *near, "--accuracy", "0.1")
    inside = np.hypot(north_m, east_m) < 100
    assert (terrain.elevations_m(np.column_stack((north_m[inside], east_m[inside]))) > values[inside] - 0.02).all()
    assert terrain.elevations_m((0, 0))[0] == pytest.approx(200, abs=0.02)
    assert cell > 2 or terrain.allowance_m < 15  # a crag of 30 m raises the grid round it, not the whole allowance


def test_pooling_keeps_a_pole_and_a_pit_widens_the_allowance(bench, near):
    def marked(north_m, east_m):
        heights = np.full(north_m.shape, 50.0)
        heights[np.unravel_index(np.hypot(north_m - 21, east_m - 13).argmin(), heights.shape)] = 62
        return np.where(np.hypot(north_m + 21, east_m + 21) < 0.3, 44, heights)

    geotiff(bench.folder / "a.tif", marked, cell=0.2, side=400)
    terrain, said = imported(bench, bench.folder / "a.tif", *near, "--accuracy", "0.1")
    assert terrain.elevations_m((21, 13))[0] >= 61.9
    assert terrain.allowance_m >= 6
    assert "that the grid hides" in said


def test_a_peak_beside_home_does_not_raise_home_but_the_allowance(bench, near):
    geotiff(bench.folder / "a.tif", lambda n, e: 50 + 4.0 * (np.hypot(n - 0.3, e - 1.2) < 0.5))
    terrain, _ = imported(bench, bench.folder / "a.tif", *near, "--accuracy", "0.1")
    assert terrain.elevations_m((0, 0))[0] == pytest.approx(50, abs=0.01)
    assert terrain.elevations_m((0.3, 1.2))[0] + terrain.allowance_m >= 54


def test_the_finest_source_wins_and_a_coarser_fills_its_gaps_at_a_price(bench, near):
    fine = bench.write(DEM, dem_xml(pond))
    coarse = bench.write("a-DEM10B.xml", dem_xml(lambda *at: slope(*at) + 3, arcsec=0.4))
    terrain, said = imported(bench, coarse, fine, *near)
    assert terrain.elevations_m([(-40, 0), (40, 0)]) == pytest.approx([196, 207], abs=0.05)
    assert terrain.allowance_m >= 15
    assert "DEM10B sets the allowance" in said
    assert imported(bench, coarse, bench.write(DEM, dem_xml()), *near)[0].allowance_m < 1.1


def test_sources_that_count_from_different_levels_are_refused(bench, near):
    geotiff(bench.folder / "ellipsoid.tif", lambda *at: slope(*at) + 36, side=80)
    assert "differ by 36 m" in refused(bench, bench.folder / "ellipsoid.tif", bench.write(DEM, dem_xml()), *near)


def test_a_dem_that_does_not_name_its_product_is_taken_for_the_worst_of_its_size(bench, near):
    assert imported(bench, bench.write("hill.xml", dem_xml()), *near)[0].allowance_m == pytest.approx(4.2, abs=0.11)
    assert imported(bench, bench.write(DEM, dem_xml(arcsec=0.4)), *near)[0].allowance_m >= 15


def test_coarse_data_is_read_but_fails_the_check_and_never_spoils_finer_data(bench, near):
    coarse = bench.write("coarse.xml", dem_xml(arcsec=3, rows=(-5, 5), columns=(-5, 5)))
    assert error_m(imported(bench, coarse, *near)[0]) < 0.1
    run = bench.run("check", bench.output)
    assert (run.code, "too coarse to fly on" in run.said) == (1, True)
    assert "too coarse" in imported(bench, coarse, bench.write(DEM, dem_xml(pond)), *near)[1]
    assert bench.run("check", bench.output).code == 0


def test_home_comes_from_the_option_or_a_site_file_and_must_have_ground(bench):
    dem = bench.write(DEM, dem_xml(pond))
    assert "--home LAT,LON" in refused(bench, dem)
    said = refused(bench, dem, "--home", "35.6,134.2")
    assert "outside the data" in said
    assert "latitude 35.498333 to 35.501667, longitude 134.197778 to 134.202222" in said
    assert "no data" in refused(bench, dem, "--home", "{},{}".format(*made.lat_lon(40, 0)))
    places = bench.write("a.txt", f"名前,緯度,経度,種別\n前庭,{HOME},ホーム\n倉庫,35.5002,134.2,\n")
    assert "home, 1 place, terrain" in imported(bench, dem, places)[1]


def test_a_later_import_changes_no_file_that_an_earlier_site_points_at(bench, near):
    imported(bench, bench.write(DEM, dem_xml()), *near)
    bench.output.write_text(bench.output.read_text().replace("    sha256", "    clearance_m: 12\n    sha256"))
    earlier = bench.write("earlier.yaml", bench.output.read_bytes())
    higher = bench.write(DEM, dem_xml(lambda *at: slope(*at) + 7))
    assert bench.run("import", higher, *near, "--output", bench.output).code == 2
    assert len(list(bench.folder.glob("*.npz"))) == 1
    assert bench.run("import", higher, "--into", bench.output, "--output", bench.output).code == 0
    old, new = (load_config(path).site.terrain for path in (earlier, bench.output))
    assert [each.ground.elevations_m((0, 0))[0] for each in (old, new)] == pytest.approx([200, 207], abs=0.02)
    assert new.clearance_m == 12
    assert "200.00 m at home" not in bench.output.read_text()


def test_the_terrain_follows_its_site_to_another_folder_and_a_lost_one_can_be_imported_again(bench, near):
    dem, elsewhere = bench.write(DEM, dem_xml()), bench.folder / "new" / "site.yaml"
    imported(bench, dem, *near)
    places = bench.write("a.csv", "名前,緯度,経度\n倉庫,35.5002,134.2\n")
    assert bench.run("import", places, "--into", bench.output, "--output", elsewhere).code == 0
    next(bench.folder.glob("*.npz")).unlink()
    assert error_m(load_config(elsewhere).site.terrain.ground) < 0.03
    assert "cannot read the terrain" in bench.run("check", bench.output).said
    assert error_m(imported(bench, dem, "--into", bench.output)[0]) < 0.03


def test_check_names_unknown_ground_a_longer_range_and_a_buried_place(bench, near):
    imported(bench, bench.write(DEM, dem_xml(pond)), *near)
    places = "  places:\n    池: {north_m: 40, east_m: 0}\n    穴: {north_m: 0, east_m: 50, altitude_m: 15}\n"
    text = bench.output.read_text().replace("site:\n", f"site:\n{places}").replace("range_m: 100", "range_m: 200")
    run = bench.run("check", bench.write("out.yaml", text))
    assert run.code == 1
    for part in (
        "穴 is under the ground",
        "+20.0 m",
        "unknown under 池",
        "ends 150 m from home",
        "ground is unknown in",
    ):
        assert part in run.said
    bench.run("show", bench.output, "--output", bench.folder / "a.svg")
    assert all(part in (bench.folder / "a.svg").read_text() for part in ("ホームから+20m", "標高不明", "国土地理院"))


def test_a_height_is_read_off_a_site_or_an_elevation_file(bench, near):
    dem, east, wet = bench.write(DEM, dem_xml(pond)), *("{},{}".format(*made.lat_lon(*at)) for at in ((0, 50), (40, 0)))
    assert bench.run("height", dem, east).said.endswith(": 220.00 m\n")
    assert "no site.terrain" in bench.run("height", near[1], east).said
    imported(bench, dem, *near)
    run = bench.run("height", bench.output, east, wet)
    assert (run.code, "220.0" in run.said, "+20.0" in run.said, run.said.endswith("unknown\n")) == (1, True, True, True)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {DEM: dem_xml()})


TILE = "z15-x28599-y12923"
BASIC = '<Dataset xmlns="http://fgd.gsi.go.jp/spec/2008/FGD_GMLSchema"><AdmArea><fid>1</fid></AdmArea></Dataset>'
LEVEL = np.ones((256, 256))
WRONG = {
    "基本項目": ("FG-GML-533421-ALL-20250801.zip", lambda: zipped({"a.txt": "", "AdmArea.xml": BASIC})),
    "no DEM element": ("a.xml", lambda: "<kml/>"),
    "entities": ("a.xml", lambda: dem_xml().replace(b"<Dataset", b'<!DOCTYPE a [<!ENTITY b "c">]><Dataset')),
    "nested deeper than 64": ("a.xml", lambda: dem_xml().replace(b"<gml:low>", b"<a>" * 99 + b"<gml:low>")),
    "truncated: it ends": ("a.xml", lambda: dem_xml()[:-500]),
    "may hold 1 to": ("a.xml", lambda: dem_xml().replace(b"79 59", b"99999 99999")),
    "in a grid of": ("a.xml", lambda: dem_xml().replace(b"startPoint>0 0", b"startPoint>5 0")),
    "order +x-y": ("a.xml", lambda: dem_xml().replace(b"+x-y", b"+y+x")),
    "is not numbers": ("a.xml", lambda: dem_xml().replace(b",200.", b",2oo.")),
    "not JGD2000": ("a.xml", lambda: dem_xml().replace(b"jgd2024", b"tokyo")),
    "no ground has": ("a.xml", lambda: dem_xml(lambda *at: slope(*at) * 100)),
    "the file is empty": ("a.zip", lambda: b""),
    "not a readable zip": ("a.zip", lambda: nested(0)[:-100]),
    "nested deeper than 3": ("a.zip", lambda: nested(3)),
    "larger than 64 MiB": ("a.zip", lambda: zipped({DEM: dem_xml() + b" " * (64 << 20)})),
    "far larger than it is": ("a.zip", lambda: zipped({"b.zip": bytes(70 << 20)})),
    "over and over": ("a.zip", lambda: zipped(dict.fromkeys((f"{n}.xml" for n in range(20)), dem_xml()))),
    "must say where it lies": ("a.png", lambda: made.png_tile(LEVEL)),
    "a Terrarium tile": (f"{TILE}.png", lambda: made.png((32768 + 200 * LEVEL) * 256)),
    "sea of a Terrain-RGB": (f"{TILE}.png", lambda: made.png(100_000 * LEVEL)),
    "says terrain-rgb": (f"terrain-rgb-{TILE}.png", lambda: made.png(102_000 * LEVEL)),
    "a map or a photograph": (f"{TILE}.png", lambda: made.png(0x30_60_20 * LEVEL)),
    "512 x 512": (f"{TILE}.png", lambda: made.png(np.ones((512, 512)))),
    "not a readable PNG": (f"{TILE}.png", lambda: made.png_tile(LEVEL.cumsum(0))[:-200]),
    "256 rows": (f"{TILE}.txt", lambda: made.text_tile(LEVEL)[:-2000]),
    "not a TIFF": ("a.tif", lambda: '<VRTDataset rasterXSize="1" rasterYSize="1"/>'),
    "not a readable GeoTIFF": ("a.tif", lambda: b"II*\0" + bytes(50)),
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_file_is_refused_by_its_cause(bench, near, cause):
    name, content = WRONG[cause]
    assert cause in refused(bench, bench.write(name, content()), *near)


def test_a_tile_that_may_be_terrain_rgb_gets_a_note(bench, near):
    assert "Terrain-RGB" in imported(bench, bench.write(f"{TILE}.png", made.png(102_000 * LEVEL)), *near)[1]


def test_a_tiff_that_is_a_picture_or_cut_short_or_placed_nowhere_is_refused(bench, near):
    from PIL import Image

    path = bench.folder / "a.tif"
    geotiff(path, side=50, bands=3, dtype="uint8")
    assert "orthophoto" in refused(bench, path, *near)
    geotiff(path)
    assert "truncated" in refused(bench, bench.write("a.tif", path.read_bytes()[:-100]), *near)
    Image.fromarray(LEVEL.astype(np.float32)).save(plain := io.BytesIO(), "TIFF")
    assert "no coordinate system" in refused(bench, bench.write("a.tif", plain.getvalue()), *near)


def test_only_a_geotiff_loads_the_raster_library(bench):
    script = "import sys; from nllm_ros.cli.main import main; sys.exit(main(sys.argv[1:]) or 'rasterio' in sys.modules)"
    words = ["site", "import", bench.write(DEM, dem_xml()), "--home", HOME, "--output", bench.output]
    assert subprocess.run([sys.executable, "-c", script, *words], capture_output=True).returncode == 0
