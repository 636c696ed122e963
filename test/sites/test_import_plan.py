from shapely import Point

from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.site import Site

BOX = [[43.0, 141.0], [43.0, 141.004], [43.004, 141.004], [43.004, 141.0]]


def command(number, lat=0, lon=0, frame=3):
    return {"type": "SimpleItem", "command": number, "frame": frame, "params": [0, 0, 0, None, lat, lon, 30]}


def disc(lat, lon, radius, inclusion):
    return {"circle": {"center": [lat, lon], "radius": radius}, "inclusion": inclusion}


def plan(items=(), polygons=(), circles=(), rally=(), home=(43.001, 141.001, None)):
    return {
        "fileType": "Plan",
        "mission": {"items": list(items), "plannedHomePosition": list(home)},
        "geoFence": {"polygons": list(polygons), "circles": list(circles)},
        "rallyPoints": {"points": list(rally)},
    }


def test_home_waypoints_and_rally_points_are_read_latitude_first(bench):
    items = [
        command(22, 43.001, 141.001),
        command(16, 43.002, 141.001),
        command(195, 43.5, 141.5),
        command(16, 43.002, 141.002),
    ]
    site, said = bench.imports("a.plan", plan(items, rally=[[43.0005, 141.001, 0]]))
    assert (site.home.lat, site.home.lon) == (43.001, 141.001)
    assert [(site.places[stop].lat, site.places[stop].lon) for stop in site.routes["ミッション"]] == [
        (43.002, 141.001),
        (43.002, 141.002),
    ]
    assert site.places["ラリーポイント1"].lat == 43.0005
    assert all(omitted in said for omitted in ("take-off", "MAV_CMD 195", "altitudes"))


def test_the_plan_says_which_areas_are_fences_whatever_the_option(bench):
    content = plan(polygons=[{"polygon": BOX, "inclusion": True}], circles=[disc(43.003, 141.003, 20, False)])
    site, _ = bench.imports("a.plan", content, "--areas", "skip")
    assert len(site.fence["飛行範囲"]) == 4
    assert site.no_fly["飛行禁止区域1"].radius_m == 20


def test_several_inclusion_fences_allow_only_their_overlap_as_in_px4(bench):
    site, _ = bench.imports(
        "a.plan", plan(polygons=[{"polygon": BOX, "inclusion": True}], circles=[disc(43.0, 141.0, 200, True)])
    )
    fence = Site(site, site.home).fence
    both, box_only, circle_only = (43.0005, 141.0005), (43.003, 141.003), (42.9995, 141.0)
    assert [fence.contains(Point(to_local(site.home, *at))) for at in (both, box_only, circle_only)] == [
        True,
        False,
        False,
    ]


def test_inclusion_fences_that_share_no_ground_are_each_kept(bench):
    site, said = bench.imports("a.plan", plan(circles=[disc(43, 141, 50, True), disc(43.1, 141, 50, True)]))
    assert [fence.lat for fence in site.fence.values()] == [43, 43.1]
    assert "share no ground" in said


def test_a_survey_gives_its_waypoints_and_a_scanned_structure_is_forbidden(bench):
    survey = {
        "complexItemType": "survey",
        "polygon": BOX,
        "TransectStyleComplexItem": {"Items": [command(16, 43.002, 141.0), command(206, frame=2)]},
    }
    scan = {"complexItemType": "StructureScan", "polygon": [[lat + 0.01, lon] for lat, lon in BOX]}
    site, said = bench.imports("a.plan", plan([survey, scan]))
    assert (list(site.no_fly), site.routes["ミッション"]) == (["構造物"], ["ウェイポイント1"])
    assert "left out: the survey item's area" in said


def test_a_mission_too_long_for_a_route_is_not_cut_short(bench):
    site, said = bench.imports("a.plan", plan([command(16, 43.001 + step / 1e5, 141.001) for step in range(51)]))
    assert (len(site.places), site.routes) == (51, {})
    assert "a route holds 1 to 50 places" in said


def test_an_unset_home_is_not_taken_for_the_gulf_of_guinea(bench):
    site, _ = bench.imports("a.plan", plan([command(16, 43.002, 141.001)], home=(0, 0, 0)))
    assert site.home is None


def test_the_home_option_outranks_the_file(bench):
    site, said = bench.imports("a.plan", plan(), "--home", "43.002,141.002")
    assert (site.home.lat, site.home.lon) == (43.002, 141.002)
    assert "left out: the planned home" in said
