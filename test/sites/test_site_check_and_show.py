import json
from xml.etree import ElementTree

import pytest

from nllm_ros.config.load import SHIPPED

HOME = {"lat": 35.0, "lon": 137.0}


def at(north_m, east_m, **more):
    return {"north_m": north_m, "east_m": east_m, **more}


BLOCK = [at(100, 0), at(200, 0), at(200, 100), at(100, 100)]
BOW_TIE = [at(100, 0), at(200, 100), at(200, 0), at(100, 100)]


def check(bench, site, **sections):
    return bench.run("check", bench.write("site.yaml", {"version": 1, "site": site, **sections}))


def show(bench, site):
    picture = bench.folder / "site.svg"
    run = bench.run("show", bench.write("site.yaml", {"version": 1, "site": site}), "--output", picture)
    return run, ElementTree.parse(picture).getroot()


def labels(root):
    return {element.text: (float(element.get("x")), float(element.get("y"))) for element in root.iterfind(".//{*}text")}


@pytest.mark.parametrize("name", ["default.yaml", "demo.yaml"])
def test_the_shipped_sites_have_no_finding(bench, name):
    assert bench.run("check", SHIPPED / name).said == f"{SHIPPED / name}: ok\n"


@pytest.mark.parametrize(
    ("site", "finding"),
    [
        ({"home": {"lat": 137.0, "lon": 35.0}}, "site.home: latitude 137 and longitude 35 look swapped"),
        (
            {"no_fly": {"寺": [HOME, HOME, {"lat": 137.1, "lon": 35.0}]}},
            "寺: latitude 137.1 and longitude 35 look swapped",
        ),
        (
            {"home": {"lat": 52.0, "lon": 5.0}, "places": {"風車": {"lat": 5.001, "lon": 52.0}}},
            "風車: latitude and longitude look swapped",
        ),
        ({"no_fly": {"寺": BOW_TIE}}, "寺 crosses itself (self-intersection) at north 150 m, east 50 m"),
        (
            {"fence": {"畑": {"outline": BLOCK, "holes": [[at(0, 0), at(0, 9), at(9, 9)]]}}},
            "畑 is not a proper polygon: hole lies outside",
        ),
        ({"places": {"鐘": at(150, 50)}, "no_fly": {"寺": BLOCK}}, "place 鐘 is inside the no-fly zone 寺"),
        ({"places": {"鐘": HOME}, "no_fly": {"寺": {**HOME, "radius_m": 9}}}, "place 鐘 is inside the no-fly zone 寺"),
        ({"no_fly": {"寺": at(3, 3, radius_m=20)}}, "home is inside the no-fly zone 寺"),
        ({"places": {"Ａ棟": at(1, 1), "a 棟": at(2, 2)}}, "names collide: place Ａ棟 and place a 棟"),
        (
            {"places": {"塔": at(1, 1, aliases=["そと"])}, "routes": {"ソト": ["塔"]}},
            "names collide: place 塔 and route ソト",
        ),
        ({"routes": {"外": ["幻"]}}, "route 外 names 幻"),
        ({"places": {"塔": {"north_m": 1}}}, "place 塔: give either"),
        ({"places": []}, "site.places"),
        ({"margin": 5}, "site.margin: unknown key"),
    ],
)
def test_check_names_each_kind_of_fault_and_fails(bench, site, finding):
    run = check(bench, site)
    assert finding in run.said
    assert run.code == 1


def test_one_run_names_every_fault_of_a_file_that_would_not_load(bench):
    places = {"逆": {"lat": 137.0, "lon": 35.0}, "鐘": at(150, 50), "ア": at(1, 1), "あ": at(2, 2)}
    run = check(bench, {"home": HOME, "places": places, "no_fly": {"寺": BLOCK, "池": BOW_TIE}})
    assert all(word in run.said for word in ("swapped", "crosses itself", "inside the no-fly zone 寺", "collide"))


@pytest.mark.parametrize(
    ("site", "warning"),
    [
        ({"places": {"門": at(97, 50)}, "no_fly": {"寺": BLOCK}}, "within the 5 m margin"),
        ({"places": {"門": at(301, 0)}}, "past limits.max_range_m"),
        ({"places": {"門": at(90, 0)}, "fence": {"畑": at(0, 0, radius_m=50)}}, "門 is outside the fence"),
        (
            {"places": {"南": at(50, 50), "北": at(250, 50)}, "routes": {"縦": ["南", "北"]}, "no_fly": {"寺": BLOCK}},
            "縦 passes through",
        ),
        ({"places": {"門": HOME}, "no_fly": {"寺": BLOCK}}, "checked apart"),
    ],
)
def test_what_may_be_meant_is_only_a_warning(bench, site, warning):
    run = check(bench, site)
    assert warning in run.said
    assert run.code == 0


def test_a_place_in_a_hole_or_under_a_permit_is_no_fault(bench):
    hole = [at(120, 20), at(180, 20), at(180, 80), at(120, 80)]
    assert (
        check(bench, {"places": {"庭": at(150, 50)}, "no_fly": {"寺": {"outline": BLOCK, "holes": [hole]}}}).code == 0
    )
    permit = {"number": "1", "valid_from": "2026-01-01", "valid_until": "2026-12-31", "relaxes": {"no_fly": ["寺"]}}
    assert check(bench, {"places": {"庭": at(150, 50)}, "no_fly": {"寺": BLOCK}}, permits=[permit]).code == 0


def test_an_import_with_a_crossed_polygon_is_written_for_repair_but_fails(bench):
    crossed = {"type": "Polygon", "coordinates": [[[137, 35], [137.01, 35.01], [137.01, 35], [137, 35.01]]]}
    run = bench.run("import", bench.write("a.geojson", json.dumps(crossed)), "--output", bench.output)
    assert (run.code, bench.output.exists()) == (1, True)
    assert "crosses itself" in run.said


@pytest.mark.parametrize("home", [{}, {"home": HOME}])
def test_north_is_up_and_east_is_right_with_or_without_a_home(bench, home):
    places = {"中": HOME, "北": {"lat": 35.001, "lon": 137.0}, "東": {"lat": 35.0, "lon": 137.001}}
    run, root = show(bench, {"places": places, **home})
    found = labels(root)
    assert run.code == 0
    assert found["北"][1] < found["中"][1] - 100
    assert found["東"][0] > found["中"][0] + 100


def test_markup_in_a_name_stays_text(bench):
    name = '"><script>x</script>&'
    _, root = show(bench, {"places": {name: at(10, 10)}, "no_fly": {name + "2": BLOCK}})
    assert {name, name + "2"} <= labels(root).keys()
    assert root.find(".//{*}script") is None


def test_far_boundaries_get_a_map_of_their_own_so_that_the_site_stays_legible(bench):
    _, root = show(bench, {"places": {"門": at(50, 0)}, "no_fly": {"市街地": at(40_000, 0, radius_m=3000)}})
    close_up, whole = root.findall("{*}g")
    assert "門" in labels(close_up)
    assert "市街地" not in labels(close_up)
    assert "市街地" in labels(whole)


def test_a_crossed_polygon_is_drawn_so_that_it_can_be_seen(bench):
    run, root = show(bench, {"no_fly": {"寺": BOW_TIE}})
    assert "寺" in labels(root)
    assert "crosses itself" in run.said


def test_show_replaces_its_own_picture_but_no_other_file(bench):
    show(bench, {})
    assert "門" in labels(show(bench, {"places": {"門": at(5, 5)}})[1])
    other = bench.write("logo.svg", "<svg/>")
    assert bench.run("show", SHIPPED / "demo.yaml", "--output", other).code == 2
    assert other.read_text() == "<svg/>"
