from pathlib import Path

import pytest

TABLE = "名前,緯度,経度,別名\r\n髙架水槽①,33.5125,130.4,すいそう、ﾀﾝｸ\r\n北門,33.513,130.401,\r\n"
PLACES = {"髙架水槽①": (33.5125, 130.4, ["すいそう", "ﾀﾝｸ"]), "北門": (33.513, 130.401, [])}


@pytest.mark.parametrize(
    "content",
    [
        *(TABLE.encode(encoding) for encoding in ("cp932", "utf-8-sig", "utf-8")),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", ";").replace(".", ","),
        "点検箇所一覧,,,\r\n,,,\r\n" + TABLE + ",,,\r\n\r\n",
        TABLE.replace("名前,緯度,経度,別名", " Name ,LATITUDE,経度（度）,Aliases"),
        TABLE.replace("33.5125", "３３．５１２５"),
        TABLE.replace("33.5125", "北緯33度30分45秒"),
        TABLE.replace("33.5125", '"33°30\'45""N"'),
        TABLE.replace("33.5125", "33°30′45″"),
        TABLE.replace("緯度,経度", "座標").replace("33.5125,130.4", '"33.5125, 130.4"').replace("513,130", "513 130"),
    ],
    ids=range(12),
)
def test_a_table_reads_the_same_however_it_was_saved_or_typed(bench, content):
    site, _ = bench.imports("a.csv", content)
    assert {name: (place.lat, place.lon, place.aliases) for name, place in site.places.items()} == PLACES


def test_the_kind_column_gives_home_obstacles_and_circles(bench):
    rows = [
        "名称,経度,緯度,種別,半径(m),高さ(m),備考",
        "駐車場,130.4,33.5,ホーム,,,",
        "鉄柱,130.401,33.5,,2,18,",
        "民家,130.402,33.5,飛行禁止,30,8,",
        "未測量,,,,,,",
    ]
    site, said = bench.imports("a.csv", "\n".join(rows))
    assert (site.home.lat, site.places["鉄柱"].height_m, site.no_fly["民家"].radius_m) == (33.5, 18, 30)
    assert "left out: the columns 備考" in said
    assert "left out: line 5 (未測量)" in said


def test_places_may_be_given_in_metres_from_home(bench):
    site, _ = bench.imports("a.csv", 'name,north_m,east_m\n畝,−12.5,"1,030"\n')
    assert (site.places["畝"].north_m, site.places["畝"].east_m) == (-12.5, 1030)


def test_an_alias_never_takes_the_name_of_another_place(bench):
    site, said = bench.imports("a.csv", TABLE.replace("すいそう", "北門"))
    assert site.place_named("北門") == "北門"
    assert "left out: the alias 北門" in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("北門,33.5,130.4\n", "no header row"),
        ("緯度,経度\n33.5,130.4\n", "no column holds the names"),
        ("名前,緯度,経度,lat\n", "mean the same"),
        ("名前,緯度,経度,高さ(ft)\n", "in metres"),
        ("名前,緯度,経度\n北門,130.4,33.5\n", "line 2 (北門): latitude 130.4 and longitude 33.5 look swapped"),
        ("名前,緯度,経度\n北門,33.5,\n", "line 2 (北門): lon is empty"),
        ("名前,緯度,経度\n北門,33度75分,130\n", "not a latitude"),
        ("名前,緯度,経度\n北門,E33.5,130\n", "not a latitude"),
        ("名前,緯度,経度\n北門,33,5,130,4\n", "more cells"),
        ('名前,緯度,経度\n"北門,33.5,130.4\n南門,33.4,130.4\n', "not closed"),
        ("名前;緯度;経度;半径\n池;33,5;130,4;1,200\n", "not a number of metres"),
        (b"\x81\xff\x81\x00\xfc\xfd" * 9, "save it as CSV UTF-8"),
        ("名前,緯度,経度\n北門,33.5,130" + "\u0301\u0316" * 60_000, "line 2 (北門): a position is longer"),
    ],
    ids=range(13),
)
def test_an_ambiguous_table_is_refused_with_the_line_and_the_cause(bench, content, cause):
    assert cause in bench.refuses("a.csv", content)


def test_x_and_y_are_degrees_as_qgis_writes_them_unless_other_columns_give_the_position(bench):
    site, _ = bench.imports("a.csv", "X,Y,名称\n130.4,33.5,北門\n")
    assert (site.places["北門"].lat, site.places["北門"].lon) == (33.5, 130.4)
    site, said = bench.imports("a.csv", "点名,X,Y,緯度,経度\n杭,55.1,-20.2,33.5,130.4\n未測,1,2,,\n", "--force")
    assert {name: place.lat for name, place in site.places.items()} == {"杭": 33.5}
    assert "left out: the columns X, Y" in said


def test_a_wkt_column_gives_places_and_areas(bench):
    rows = ["WKT,name", "POINT Z (130.4 33.5 9),北門", '"POLYGON ((130.5 33.5,130.6 33.5,130.6 33.6,130.5 33.5))",池']
    site, _ = bench.imports("a.csv", "\n".join(rows))
    assert (site.places["北門"].lat, [corner.lon for corner in site.no_fly["池"]]) == (33.5, [130.5, 130.6, 130.6])


@pytest.mark.parametrize(
    "cell", ["GEOMETRYCOLLECTION(" * 6000, "POLYGON ((1 2", "POLYGON ((1 2,3 4,5 7))"], ids=range(3)
)
def test_wkt_that_is_nested_or_broken_is_refused(bench, cell):
    assert "not a whole WKT" in bench.refuses("a.csv", f'WKT,name\n"{cell}",池\n')


def test_every_column_of_readings_gives_aliases(bench):
    site, _ = bench.imports("a.csv", "名称,フリガナ,別名,緯度,経度\n北門,キタモン,裏門,33.5,130.4\n")
    assert site.place_named("きたもん") == site.place_named("裏門") == "北門"


def test_a_kind_that_means_nothing_to_us_is_listed_once(bench):
    _, said = bench.imports("a.csv", "名前,緯度,経度,種別\n甲,33.5,130.4,危険\n乙,33.6,130.4,危険\n")
    assert "left out: the kind 危険 (2 times)" in said


def test_a_remark_may_run_over_lines(bench):
    site, _ = bench.imports("a.csv", '名前,緯度,経度,備考\n北門,33.5,130.4,"鍵は1,2,3番\n要連絡"\n')
    assert list(site.places) == ["北門"]


def test_the_manuals_table_gives_a_home_a_place_an_obstacle_and_a_zone(bench):
    manual = (Path(__file__).parents[2] / "docs" / "sites.md").read_text(encoding="utf-8")
    site, _ = bench.imports("a.csv", manual.partition("```csv\n")[2].partition("```")[0].encode("cp932"))
    assert (site.home.lat, site.place_named("しざいおきば")) == (35.5, "資材置場")
    assert (site.places["風車"].height_m, site.no_fly["母屋"].radius_m) == (45, 35)
