"""Whatever a file calls a no-fly zone is imported where it lies, or the file is refused."""

import io
import zipfile

import pytest

HOME = ("--home", "36.1,140.1")
# 36°06′10″, 140°06′20″
LAT, LON = 36.102778, 140.105556
TOKYO = "36.0996,140.1088"  # the same spot, near enough, on the Tokyo datum
SHIFTED = (36.10277, 140.10553)


def zone_of(site):
    (zone,) = site.no_fly.values()
    return zone.lat, zone.lon


def collection(*features, **more):
    return {"type": "FeatureCollection", "features": list(features), **more}


def feature(geometry, **properties):
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def point(lat=LAT, lon=LON):
    return {"type": "Point", "coordinates": [lon, lat]}


def kml(body):
    return f'<kml xmlns="http://www.opengis.net/kml/2.2" xmlns:wpml="http://www.dji.com/wpmz/1.0.2"><Document>{body}</Document></kml>'


def kmz(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, body in members.items():
            archive.writestr("wpmz/" + name.replace("_", "."), kml(body))
    return packed.getvalue()


@pytest.mark.parametrize(
    "table",
    [
        f"名前,緯度(日本測地系),経度(日本測地系),半径\n牛舎,{TOKYO},25",
        f"名前,緯度（旧測地系）,経度（旧測地系）,半径\n牛舎,{TOKYO},25",
        f"name,lat [Tokyo Datum],lon [Tokyo Datum],radius\n牛舎,{TOKYO},25",
        f"名前,緯度,経度,半径,測地系\n牛舎,{TOKYO},25,日本測地系",
        f"名前,緯度,経度,半径,EPSG\n牛舎,{TOKYO},25,4301",
        "名前,緯度(日本測地系・度分秒),経度(日本測地系・度分秒),半径\n牛舎,360558.56,1400631.68,25",
    ],
)
def test_the_tokyo_datum_is_converted_and_that_is_said(bench, table):
    site, said = bench.imports("a.csv", table, *HOME)
    assert zone_of(site) == pytest.approx(SHIFTED, abs=5e-5)
    assert "Tokyo datum" in said


@pytest.mark.parametrize("datum", ["世界測地系", "日本測地系2011", "JGD2000", "WGS84"])
def test_the_world_datum_is_not_moved_under_any_of_its_names(bench, datum):
    site, _ = bench.imports("a.csv", f"名前,緯度({datum}),経度({datum}),半径\n牛舎,{LAT},{LON},25", *HOME)
    assert zone_of(site) == (LAT, LON)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"座標は日本測地系による\n名前,緯度,経度,半径\n牛舎,{TOKYO},25"),
        ("a.csv", f"名前,緯度,経度,半径\n牛舎,{TOKYO},25\n※旧測地系,,,"),
        ("a.csv", f"名前,緯度,経度,半径,備考\n牛舎,{TOKYO},25,Tokyo97"),
        ("a.csv", f"名前,緯度,経度,半径,測地系\n牛舎,{TOKYO},25,社内基準"),
        ("a.csv", f"名前,緯度(日本測地系),経度(世界測地系),半径\n牛舎,{TOKYO},25"),
        ("a.csv", f"名前,緯度(ラジアン),経度(ラジアン),半径\n牛舎,{TOKYO},25"),
        ("a.csv", f"名前,旧緯度,旧経度,半径\n牛舎,{TOKYO},25"),
        ("a.geojson", collection(feature(point(), 半径=25, 測地系="日本測地系"))),
        (
            "a.kml",
            kml(
                "<description>日本測地系</description><Placemark><Point><coordinates>140.1,36.1</coordinates></Point></Placemark>"
            ),
        ),
    ],
)
def test_a_datum_that_is_in_doubt_is_refused(bench, name, content):
    bench.refuses(name, content, *HOME)


@pytest.mark.parametrize(
    ("remark", "position"),
    [
        ("(度分秒)", "36.0610,140.0620"),
        ("(度分秒)", "36.061,140.062"),
        ("(DMS)", "360610,1400620"),
        ("（60進）", "360610.0,1400620.0"),
        ("(dd.mmss)", "36.0610,140.0620"),
        ("(度分)", "3606.1667,14006.3333"),
        ("", "36-06-10,140-06-20"),
        ("", "北緯36度6分10秒,東経140度6分20秒"),
    ],
)
def test_minutes_and_seconds_are_read_however_they_are_packed(bench, remark, position):
    site, _ = bench.imports("a.csv", f"名前,緯度{remark},経度{remark},半径\n牛舎,{position},25", *HOME)
    assert zone_of(site) == pytest.approx((LAT, LON), abs=1e-5)


@pytest.mark.parametrize(
    "table",
    [
        "名前,緯度,経度,半径\n牛舎,36.0610,140.0620,25",  # it lies at the site only if it is packed
        "名前,緯度,経度,半径\n牛舎,360610,1400620,25",
        "単位：度分秒\n名前,緯度,経度,半径\n牛舎,36.0610,140.0620,25",
        "名前,緯度(度分秒),経度(度分秒),半径\n牛舎,36.0675,140.0620,25",
        "名前,緯度,分,秒,経度,分,秒,半径\n牛舎,36,6,10,140,6,20,25",
    ],
)
def test_angles_that_may_be_packed_are_refused(bench, table):
    bench.refuses("a.csv", table, *HOME)


@pytest.mark.parametrize("position", ["0,0", "0.0,0.0", ",", f"{LAT},", "-,-", "未定,未定", f"{LAT},0"])
def test_a_zone_with_no_real_position_refuses_the_table_by_its_row(bench, position):
    table = f"名前,緯度,経度,種別,半径\n門,{LAT},{LON},,\n牛舎,{position},飛行禁止,25"
    assert "line 3 (牛舎)" in bench.refuses("a.csv", table, *HOME)


@pytest.mark.parametrize(
    "geometry",
    [
        None,
        point(0, 0),
        {"type": "Polygon", "coordinates": []},
        {"type": "MultiPolygon", "coordinates": [[]]},
        {"type": "GeometryCollection", "geometries": []},
        {"type": "LineString", "coordinates": [[LON, LAT], [LON, LAT + 0.001]]},
    ],
)
def test_a_zone_with_no_usable_geometry_refuses_the_file_by_its_feature(bench, geometry):
    features = feature(point(), name="門"), feature(geometry, name="牛舎", kind="no_fly", radius=25)
    assert "feature 2 (牛舎)" in bench.refuses("a.geojson", collection(*features), *HOME)


def test_a_placemark_with_no_geometry_in_a_no_fly_folder_refuses_the_file(bench):
    body = "<Folder><name>飛行禁止区域</name><Placemark><name>牛舎</name></Placemark></Folder>"
    assert "牛舎" in bench.refuses("a.kml", kml(body), *HOME)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("分類", "飛行禁止"),
        ("type", "No-Fly Zone"),
        ("備考", "家畜がいるため上空は飛行禁止"),
        ("カテゴリ", "ﾄﾞﾛｰﾝ禁止"),
        ("種別", "飛行禁止（終日）"),
        ("飛行禁止", "○"),
        ("飛行可否", "×"),
        ("", "飛行　禁止"),
    ],
)
def test_a_cell_that_forbids_flight_is_never_passed_over(bench, heading, cell):
    assert "牛舎" in bench.refuses("a.csv", f"名前,緯度,経度,{heading}\n牛舎,{LAT},{LON},{cell}", *HOME)
    assert "牛舎" in bench.refuses("a.geojson", collection(feature(point(), name="牛舎", **{heading: cell})), *HOME)
    site, _ = bench.imports("a.csv", f"名前,緯度,経度,半径,高さ,{heading}\n牛舎,{LAT},{LON},25,8,{cell}", *HOME)
    assert (zone_of(site), site.places) == ((LAT, LON), {})


@pytest.mark.parametrize(("heading", "cell"), [("備考", "飛行禁止区域外"), ("飛行禁止", "なし"), ("備考", "駐車禁止")])
def test_a_cell_that_forbids_no_flight_leaves_a_place(bench, heading, cell):
    site, _ = bench.imports("a.csv", f"名前,緯度,経度,{heading}\n門,{LAT},{LON},{cell}", *HOME)
    assert (list(site.places), site.no_fly) == (["門"], {})


def test_a_kind_that_another_cell_contradicts_is_refused(bench):
    assert "区分" in bench.refuses("a.csv", f"名前,緯度,経度,種別,区分\n牛舎,{LAT},{LON},地点,飛行禁止", *HOME)


@pytest.mark.parametrize(
    "headings",
    ["高さ(m),半径(m)", "高さｍ,半径ｍ", "障害物高さ [m],安全半径 [m]", "Height (m),Radius (m)", "樹高,半径_m"],
)
def test_an_obstacle_keeps_its_size_under_any_heading(bench, headings):
    site, _ = bench.imports("a.csv", f"名前,緯度,経度,{headings}\n煙突,{LAT},{LON},38,12", *HOME)
    assert (site.places["煙突"].height_m, site.places["煙突"].radius_m) == (38, 12)


@pytest.mark.parametrize("heading", ["半径(ft)", "半径km", "影響半径", "danger_radius"])
def test_a_radius_that_cannot_be_read_never_leaves_a_plain_place(bench, heading):
    assert heading in bench.refuses("a.csv", f"名前,緯度,経度,{heading}\n煙突,{LAT},{LON},12", *HOME)


def test_the_radius_of_a_symbol_is_no_size(bench):
    site, _ = bench.imports("a.geojson", feature(point(), name="門", marker_radius=6), *HOME)
    assert list(site.places) == ["門"]


def waypoints(*indices):
    return "<Folder>{}</Folder>".format(
        "".join(
            f"<Placemark><Point><coordinates>\n 140.1,36.10{index + 1}\n</coordinates></Point>"
            f"<wpml:index>{index}</wpml:index></Placemark>"
            for index in indices
        )
    )


MAPPED = (
    "<Folder><wpml:templateType>mapping2d</wpml:templateType><Placemark><Polygon><outerBoundaryIs><LinearRing>"
    "<coordinates>140.1,36.1,0 140.11,36.1,0 140.11,36.11,0</coordinates>"
    "</LinearRing></outerBoundaryIs></Polygon></Placemark></Folder>"
)


@pytest.mark.parametrize("template", ["", waypoints(0, 1), MAPPED])
def test_a_dji_mission_gives_the_waypoints_that_are_flown_in_their_order(bench, template):
    site, _ = bench.imports("a.kmz", kmz(template_kml=template, waylines_wpml=waypoints(2, 0, 1)), *HOME)
    assert [site.places[stop].lat for stop in site.routes["ミッション"]] == [36.101, 36.102, 36.103]
    assert (len(site.places), site.no_fly) == (3, {})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "名前,緯度,経度\n門,36\x1b[31m,140"),
        ("a.csv", f"名前,緯度,経度,半径\n門\x9b2J,{LAT},{LON},\x1b]0;x\x07"),
        ("a.csv", f"名前,緯度,経度,\x1b[8m\n門,{LAT},{LON},1"),
        ("a.geojson", collection(feature({"type": "\x1b[2J\u202e", "coordinates": [1]}))),
        ("a\x1b[2J.csv", ""),
    ],
)
def test_a_files_terminal_escapes_never_reach_the_terminal(bench, name, content):
    said = bench.run("import", bench.write(name, content), "--output", bench.output, *HOME).said
    assert said
    assert not set(said) & set("\x1b\x07\x9b\u202e")


def test_changing_a_site_file_says_that_a_running_system_needs_a_restart(bench):
    _, first = bench.imports("a.csv", f"名前,緯度,経度\n門,{LAT},{LON}", *HOME)
    _, second = bench.imports("b.csv", "名前,緯度,経度,半径\n牛舎,36.101,140.101,25", "--into", bench.output)
    assert ("restart" in first, "restart" in second) == (False, True)
