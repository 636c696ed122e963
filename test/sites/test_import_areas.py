import json

import pytest
from support.elevation import HOME, lat_lon

from nllm_ros.sites import sources


def ring(north_m, east_m, side_m=20):
    corners = [(0, 0), (0, side_m), (side_m, side_m), (side_m, 0), (0, 0)]
    return [lat_lon(north_m + north, east_m + east)[::-1] for north, east in corners]


def square(north_m=30, east_m=30, **properties):
    geometry = {"type": "Polygon", "coordinates": [ring(north_m, east_m)]}
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def parcel(north_m, land_type=100, **more):
    return square(north_m, 10, polygon_uuid=f"id-{north_m}", land_type=land_type, history='[{"前年同一":true}]', **more)


def collection(*features, **more):
    return {"type": "FeatureCollection", "features": list(features), **more}


def plan(item):
    polygon = [corner[::-1] for corner in ring(30, 30, 60)[:-1]]
    return {"fileType": "Plan", "mission": {"items": [{"type": "ComplexItem", "polygon": polygon, **item}]}}


def test_a_polygon_is_an_area_by_its_kind_or_by_an_option_and_the_import_says_so(bench):
    content = collection(square(name="東", 種別="圃場"), square(60, name="西"), square(90, name="田んぼ"))
    site, said = bench.imports("a.geojson", content, "--survey", "西")
    assert (list(site.areas), list(site.no_fly)) == (["東", "西"], ["田んぼ"])
    assert "keep the vehicle from nothing (--areas no-fly makes them no-fly zones): 東" in said
    assert len(bench.imports("a.geojson", content, "--areas", "survey", "--force")[0].areas) == 3
    assert len(bench.imports("a.geojson", content, "--areas", "no-fly", "--force")[0].no_fly) == 3


def test_kml_gives_areas_too(bench):
    corners = " ".join(f"{lon},{lat}" for lon, lat in ring(30, 30))
    kind = '<ExtendedData><Data name="kind"><value>Survey</value></Data></ExtendedData>'
    outline = f"<outerBoundaryIs><LinearRing><coordinates>{corners}</coordinates></LinearRing></outerBoundaryIs>"
    site, _ = bench.imports(
        "a.kml", f"<kml><Placemark><name>畑</name>{kind}<Polygon>{outline}</Polygon></Placemark></kml>"
    )
    assert len(site.areas["畑"]) == 4


@pytest.mark.parametrize(
    "content",
    [
        collection(square(種別="田んぼ", 備考="飛行禁止")),
        collection(square(kind="area", JINKO=5000)),
        collection(square(種別="障害物", 高さ="12", 飛行可否="×")),
        collection(square(種別="障害物", 高さ="不明")),
        collection(parcel(5000, 備考="飛行禁止")),
        collection(parcel(5000), name="飛行禁止区域"),
    ],
)
def test_whatever_forbids_outranks_a_field_and_a_height(bench, content):
    site, _ = bench.imports("a.geojson", content, "--home", HOME, "--areas", "survey", "--structures")
    assert (len(site.no_fly), site.areas, site.places) == (1, {}, {})


def test_an_obstacle_with_an_outline_and_a_height_is_a_no_fly_zone_until_structures_are_asked_for(bench):
    content = collection(square(name="管理棟", 種別="障害物", 高さ="１２m"))
    site, said = bench.imports("a.geojson", content)
    assert (list(site.no_fly), site.places, "--structures" in said) == (["管理棟"], {}, True)
    site, said = bench.imports("a.geojson", content, "--structures", "--force")
    assert (site.places["管理棟"].height_m, len(site.places["管理棟"].outline), site.no_fly) == (12, 4, {})
    assert "may fly over" in said


def test_a_town_too_large_to_read_whole_gives_the_fields_in_range_nearest_first(bench, monkeypatch):
    monkeypatch.setattr(sources, "MOST_BYTES", 100_000)
    fields = [parcel(200), *(parcel(2000 + step) for step in range(4000)), parcel(50, "200"), parcel(-40), parcel(400)]
    town = "\ufeff" + json.dumps(collection(*fields), indent=2, ensure_ascii=False)
    assert "--home LAT,LON" in bench.refuses("town.json", town)
    assert "truncated" in bench.refuses("town.json", town[:-200], "--home", HOME)
    site, said = bench.imports("town.json", town, "--home", HOME)
    assert (list(site.areas), site.no_fly) == (["田んぼ1", "畑1", "田んぼ2"], {})
    assert site.areas["田んぼ1"][0].lat < site.home.lat
    assert "4,000 fields" in said
    assert bench.imports("town.json", town, "--into", bench.output)[0].areas == site.areas


@pytest.mark.parametrize(
    ("camera", "call"),
    [
        ({"FrontalOverlap": 80, "SideOverlap": 65, "AdjustedFootprintSide": 9}, "altitude=40, overlap=80, sidelap=65"),
        ({"AdjustedFootprintSide": 25, "DistanceMode": 3}, "agl=40, spacing=25"),
        ({"DistanceMode": 2}, None),
        ({"DistanceToSurfaceRelative": False}, None),
    ],
)
def test_a_plans_survey_is_an_area_and_a_job_unless_its_height_is_above_the_sea(bench, camera, call):
    transects = {"CameraCalc": {"DistanceToSurface": 40, **camera}}
    content = plan({"complexItemType": "survey", "angle": -30, "TransectStyleComplexItem": transects})
    site, _ = bench.imports("a.plan", content, "--home", HOME, "--areas", "fence")
    assert (list(site.areas), site.fence) == (["測量区域"], {})
    assert site.jobs == ({"測量区域の測量": [f"SURVEY(area='測量区域', {call}, bearing=330)"]} if call else {})
    assert bench.run("check", bench.output).code == 0


def test_a_scanned_structure_with_a_height_is_a_place_only_if_that_is_asked_for(bench):
    content = plan({"complexItemType": "StructureScan", "StructureHeight": 25})
    assert list(bench.imports("a.plan", content)[0].no_fly) == ["構造物"]
    site, said = bench.imports("a.plan", content, "--structures", "--force")
    assert (site.places["構造物"].height_m, "check each height" in said) == (25, True)


WORKS = """version: 1
camera: {sensor_width_mm: 6.3, sensor_height_mm: 4.7, focal_length_mm: 4.5, width_px: 4000, height_px: 3000}
site:
  home: {lat: 35.5, lon: 134.2}
  areas: {牧草地: {north_m: -60, east_m: 0, radius_m: 30}}
  places:
    車庫: {height_m: 6, outline: [{north_m: 30, east_m: 0}, {north_m: 30, east_m: 20}, {north_m: 45, east_m: 20}]}
    計器: {north_m: 0, east_m: 50, altitude_m: 8, heading_deg: 90}
  jobs: {朝: ["GOTO(place='計器')", "SURVEY(area='牧草地')"]}
"""


def test_areas_outlines_stances_and_jobs_pass_are_drawn_and_outlive_an_import(bench):
    works = bench.write("works.yaml", WORKS)
    assert bench.run("check", works).said == f"{works}: ok\n"
    assert bench.run("show", works, "--output", bench.folder / "a.svg").code == 0
    picture = (bench.folder / "a.svg").read_text()
    assert all(part in picture for part in ("作業区域", "牧草地", "車庫（高さ6m）", "計器（高度8m）", "rotate(90)"))
    more = collection(square(name="朝", 種別="障害物", 高さ=5), square(60, name="牧草地", kind="area"))
    site, _ = bench.imports("a.geojson", more, "--into", works, "--structures")
    assert (list(site.places), list(site.areas)) == (["車庫", "計器", "朝その2"], ["牧草地", "牧草地その2"])


@pytest.mark.parametrize(
    ("old", "new", "finding", "code"),
    [
        ("north_m: -60", "north_m: -600", "area 牧草地 is out of range", 0),
        ("north_m: -60", "north_m: -290", "area 牧草地 is partly out of range", 0),
        ("  jobs", "  no_fly: {池: {north_m: -60, east_m: 30, radius_m: 5}}\n  jobs", "cut by the no-fly zone 池", 0),
        ("  jobs", "  fence: {柵: {north_m: 0, east_m: 0, radius_m: 70}}\n  jobs", "not wholly inside the fence", 0),
        ("camera:", "#", "no survey can fly", 0),
        ("area='牧草地'", "area='砂漠'", "site.jobs.朝: cannot use SURVEY(area='砂漠')", 1),
        ("{朝:", "{計器:", "names collide", 1),
        ("20}]}", "20}, {north_m: 20, east_m: 10}]}", "place 車庫 crosses itself", 1),
        ("height_m: 6, ", "", "an outline goes with height_m", 1),
    ],
)
def test_check_names_what_would_spoil_a_job(bench, old, new, finding, code):
    run = bench.run("check", bench.write("works.yaml", WORKS.replace(old, new)))
    assert (finding in run.said, run.code) == (True, code), run.said
