import io
import math
import zipfile

import pytest

from nllm_ros.domain.geodesy import to_global
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.items import MOST_BYTES, MOST_MARKS

YARD = """<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://earth.google.com/kml/2.1"><Document><Folder><name>資材置場</name>
  <Placemark><name>煙突</name>
    <ExtendedData><Data name="高さ"><value>40m</value></Data><Data name="半径"><value>3</value></Data></ExtendedData>
    <LookAt><longitude>1</longitude><latitude>2</latitude></LookAt>
    <Point><coordinates> 135.501, 34.601 ,0 </coordinates></Point></Placemark>
  <Placemark><name>住宅</name><MultiGeometry><Polygon>
    <outerBoundaryIs><LinearRing><coordinates>135.51,34.6 135.52,34.6 135.52,34.61 135.51,34.61 135.51,34.6</coordinates></LinearRing></outerBoundaryIs>
    <innerBoundaryIs><LinearRing><coordinates>135.512,34.602 135.514,34.602 135.514,34.604</coordinates></LinearRing></innerBoundaryIs>
  </Polygon></MultiGeometry></Placemark>
  <Placemark><name>昨日</name><gx:Track/></Placemark>
  <NetworkLink><name>続き</name><Link><href>more.kml</href></Link></NetworkLink>
</Folder></Document></kml>"""


def zipped(members, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as writer:
        for name, content in members.items():
            writer.writestr(name, content)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.kml", YARD),
        ("A.KML", "\ufeff" + YARD.replace("\n", "\r\n")),
        ("a.kmz", zipped({"files/icon.png": "x", "__MACOSX/._doc.kml": "\0", "現場.kml": YARD})),
    ],
    ids=["plain", "windows", "zipped"],
)
def test_placemarks_are_read_at_any_depth_and_the_rest_is_listed(bench, name, content):
    site, said = bench.imports(name, content)
    chimney = site.places["煙突"]
    assert (chimney.lat, chimney.lon, chimney.height_m, chimney.radius_m) == (34.601, 135.501, 40, 3)
    assert (len(site.no_fly["住宅"].outline), len(site.no_fly["住宅"].holes)) == (4, 1)
    assert "(昨日): a Track" in said
    assert "left out: NetworkLink 続き" in said


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.kml", '<!DOCTYPE kml [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><kml>&b;</kml>', "DOCTYPE"),
        ("a.kml", '<!DOCTYPE kml SYSTEM "other.dtd"><kml/>', "DOCTYPE"),
        ("a.kml", "<kml>" + "<Folder>" * 1000, "nested deeper"),
        ("a.kml", YARD[:300], "not well-formed"),
        ("a.kml", "<gpx/>", "not KML"),
        ("a.kml", YARD.replace("UTF-8", "Shift_JIS").encode("cp932"), "save it as UTF-8"),
        ("a.kml", YARD.replace("135.52,34.6 ", "135.52;34.6 "), "line 7 (住宅): 135.52;34.6 is not longitude,latitude"),
        ("a.kmz", zipped({"doc.kml": b" " * (MOST_BYTES + 1)}), "when unpacked"),
        ("a.kmz", zipped({"doc.kml": YARD}, zipfile.ZIP_BZIP2), "KMZ does not allow"),
        ("a.kmz", zipped({"photo.jpg": "x"}), "no .kml"),
        ("a.kmz", zipped({f"{n}.kml": "<a/>" * (MOST_MARKS // 2) for n in range(3)}), "values and tags"),
        ("a.kmz", zipped({"doc.kml": YARD})[:-30], "not a readable KMZ"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_bombs_and_broken_files_are_refused_with_their_cause(bench, name, content, cause):
    assert cause in bench.refuses(name, content)


def placemark(name, geometry, description=""):
    return f"<kml><Placemark><name>{name}</name><description><![CDATA[ {description} ]]></description>{geometry}</Placemark></kml>"


def test_attributes_are_read_from_the_table_that_gsi_maps_writes_in_a_description(bench):
    table = "<table><tr><td>高さ</td><td>25m</td></tr><tr><td>半径</td><td>4</td></tr></table>"
    site, _ = bench.imports("a.kml", placemark("塔", "<Point><coordinates>135.5,34.6</coordinates></Point>", table))
    assert (site.places["塔"].height_m, site.places["塔"].radius_m) == (25, 4)


@pytest.mark.parametrize(("width_m", "is_area"), [(50, True), (90, False)])
def test_google_earths_circle_is_an_area_though_saved_as_a_line_but_another_loop_is_not(bench, width_m, is_area):
    turns = [math.radians(degrees) for degrees in (*range(0, 360, 5), 0)]
    corners = [to_global(Anchor(lat=34.6, lon=135.5), 50 * math.cos(turn), width_m * math.sin(turn)) for turn in turns]
    line = (
        "<LineString><coordinates>" + " ".join(f"{lon},{lat},0" for lat, lon in corners) + "</coordinates></LineString>"
    )
    site, said = bench.imports("a.kml", placemark("円の測定", line), "--home", "34.61,135.5")
    assert ("円の測定" in site.no_fly) == is_area
    assert ("left out: the line 円の測定" in said) != is_area
