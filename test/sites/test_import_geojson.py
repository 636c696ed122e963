import pytest
from shapely import Point

from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.site import Site
from nllm_ros.domain.vehicle import Anchor

ANCHOR = Anchor(lat=36.1, lon=140.1)


def square(west, south, side):
    return [[west, south], [west + side, south], [west + side, south + side], [west, south + side], [west, south]]


def feature(shape, coordinates, **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": shape, "coordinates": coordinates}}


def collection(*features, **members):
    return {"type": "FeatureCollection", "features": list(features), **members}


def forbidden(site, lat, lon):
    return any(zone.contains(Point(to_local(ANCHOR, lat, lon))) for zone in Site(site, ANCHOR).zones.values())


FIELD = feature("Polygon", [square(140.1, 36.1, 0.003)], name="畑")
POND = feature("Polygon", [square(140.101, 36.101, 0.001)], name="池")


def test_a_point_is_a_place_with_longitude_first(bench):
    site, said = bench.imports("a.geojson", feature("Point", [140.1, 36.1, 25], name="水門"))
    assert (site.places["水門"].lat, site.places["水門"].lon) == (36.1, 140.1)
    assert site.home is None
    assert "first take-off point will serve" in said


def test_holes_stay_open_and_every_part_of_a_multipolygon_is_kept(bench):
    parts = [[square(140.1, 36.1, 0.003), square(140.101, 36.101, 0.001)], [square(140.11, 36.1, 0.001)]]
    site, _ = bench.imports("a.geojson", feature("MultiPolygon", parts, name="集落"))
    assert forbidden(site, 36.1005, 140.1005)
    assert forbidden(site, 36.1005, 140.1105)
    assert not forbidden(site, 36.1015, 140.1015)


def test_an_unlabelled_area_is_forbidden_and_both_the_terminal_and_the_file_say_so(bench):
    site, said = bench.imports("a.geojson", feature("Polygon", [square(140.1, 36.1, 0.003)], name="飛行範囲"))
    assert (list(site.no_fly), site.fence) == (["飛行範囲"], {})
    assert "became no-fly zones" in said
    assert "became no-fly zones" in bench.output.read_text()


@pytest.mark.parametrize(
    ("options", "fences", "zones"),
    [
        (["--areas", "fence"], ["畑", "池"], []),
        (["--fence", "畑"], ["畑"], ["池"]),
        (["--areas", "skip", "--fence", "畑"], ["畑"], []),
    ],
)
def test_options_say_what_unlabelled_areas_mean(bench, options, fences, zones):
    site, _ = bench.imports("a.geojson", collection(FIELD, POND), *options)
    assert (list(site.fence), list(site.no_fly)) == (fences, zones)


def test_a_misspelt_fence_name_is_refused_with_the_choices(bench):
    assert "畑, 池" in bench.refuses("a.geojson", collection(FIELD, POND), "--fence", "田")


def test_a_did_boundary_is_forbidden_whatever_unlabelled_areas_mean(bench):
    district = feature("Polygon", [square(140.1, 36.1, 0.01)], CITYNAME="架空市", JINKO=9000)
    site, _ = bench.imports("a.geojson", collection(district), "--areas", "fence")
    assert (list(site.no_fly), site.fence) == (["架空市の人口集中地区"], {})


def test_a_gsi_circle_is_an_area_but_a_marker_sized_in_pixels_is_a_place(bench):
    drawn = feature("Point", [140.1, 36.1], name="円", _markerType="Circle", _radius=42.5, 高さ="10")
    marker = feature("Point", [140.2, 36.1], name="印", _markerType="CircleMarker", _radius=10)
    site, _ = bench.imports("a.geojson", collection(drawn, marker))
    assert site.no_fly["円"].radius_m == 42.5
    assert list(site.places) == ["印"]


def test_a_line_is_listed_as_left_out_unless_it_is_called_a_route(bench):
    line = feature("LineString", [[140.1, 36.1], [140.101, 36.1]], name="畦道")
    site, said = bench.imports("a.geojson", collection(line, POND))
    assert not site.routes
    assert "left out: the line 畦道" in said
    site, _ = bench.imports("a.geojson", collection(line, POND), "--route", "畦道", "--force")
    assert [site.places[stop].lon for stop in site.routes["畦道"]] == [140.1, 140.101]


def test_plane_rectangular_coordinates_are_converted(bench):
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::6677"}}  # zone IX: origin 36°N 139°50′E
    site, _ = bench.imports("a.geojson", collection(feature("Point", [0, 1109.5], name="杭"), crs=crs))
    assert (site.places["杭"].lat, site.places["杭"].lon) == pytest.approx((36.01, 139 + 50 / 60), abs=1e-5)


def test_names_that_sound_alike_are_numbered_and_none_takes_a_later_name(bench):
    names = ["タンク", "たんく", "たんくその2"]
    points = [feature("Point", [140.1 + index / 1000, 36.1], name=name) for index, name in enumerate(names)]
    site, said = bench.imports("a.geojson", collection(*points))
    assert list(site.places) == ["タンク", "たんくその3", "たんくその2"]
    assert "is now called たんくその3" in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            collection(POND, feature("Point", [36.1, 140.1], name="逆")),
            "feature 2 (逆): latitude 140.1 and longitude 36.1 look swapped",
        ),
        (feature("Point", [140.1, 36.1], _markerType="Circle"), "no _radius"),
        (feature("Point", [140.1, 36.1], kind="no_fly"), "needs a radius"),
        (feature("Point", [float("nan"), 36.1]), "not degrees"),
        (feature("Point", [140.1]), "not valid GeoJSON"),
        (feature("Polygon", [[[140.1, 36.1], [140.2, 36.1], [140.1, 36.1]]]), "three different corners"),
        (feature("Blob", [1, 2]), "not a GeoJSON geometry"),
        (collection(POND, {**POND, "type": "feature"}), "feature 2 (池): feature is not a GeoJSON geometry"),
        (collection(), "holds no place"),
        (collection(POND, crs={"properties": {"name": "mine"}}), "no EPSG code"),
        ('{"type": "Point", "coordinates": [1, 2], "coordinates": [3, 4]}', "repeated"),
        ('{"type": ', "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("", "empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_is_refused_whole_with_its_cause(bench, content, cause):
    assert cause in bench.refuses("a.geojson", content)
