"""``site world``, read back as Gazebo would read it: x east, y north, z up from home."""

from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import yaml
from PIL import Image

from nllm_ros.config.load import SHIPPED
from nllm_ros.config.terrain_file import encode
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor

HOME = {"lat": 35.25, "lon": 138.51}
HOME_ELEVATION_M = 200


def rise_m(north_m, east_m):
    """No mirroring or turning maps it on to itself."""
    return 0.5 * east_m - 0.2 * north_m + 3 * np.sin(north_m / 25)


def at(north_m, east_m):
    return {"north_m": north_m, "east_m": east_m}


def square(north_m, east_m, half_m):
    return [at(north_m + half_m * up, east_m + half_m * right) for up, right in ((-1, -1), (-1, 1), (1, 1), (1, -1))]


def hill(bench, cell_m=5.0, unknown=None, credit=""):
    """From 81 m south to 99 m north, and from 122 m west to 58 m east; so no line of the grid runs through home."""
    lines_m = np.arange(0, 180.01, cell_m)
    north_m, east_m = np.meshgrid(lines_m - 81, lines_m - 122, indexing="ij")
    elevations = (HOME_ELEVATION_M + rise_m(north_m, east_m)).astype(np.float32)
    if unknown:
        elevations[np.hypot(north_m - unknown[0], east_m - unknown[1]) < 10] = np.nan
    bench.write("hill.npz", encode(Terrain(Anchor(**HOME), -81, -122, cell_m, elevations, 1, cell_m, credit)))
    return {"home": HOME, "terrain": {"file": "hill.npz"}}


def run(bench, site, *options, output="world.sdf"):
    config = bench.write("site.yaml", yaml.safe_dump({"version": 1, "site": site}, sort_keys=False))
    return bench.run("world", config, "--output", bench.folder / output, *options)


def numbers(element, path):
    return [float(word) for word in element.findtext(path).split()]


@dataclass
class Made:
    said: str
    world: ElementTree.Element
    triangles: np.ndarray  # each corner's x, y and z, then its u and v on the picture
    picture: Image.Image

    def model(self, name):
        return self.world.find(f"model[@name='{name}']")

    def surface(self, north_m, east_m):
        """The z, u and v of the triangle over this point, or None."""
        xy = self.triangles[:, :, :2]
        for corners in self.triangles[((xy.min(1) <= (east_m, north_m)) & (xy.max(1) >= (east_m, north_m))).all(1)]:
            weights = np.linalg.solve(np.vstack((corners[:, :2].T, np.ones(3))), (east_m, north_m, 1))
            if (weights > -1e-9).all():
                return weights @ corners[:, 2:]
        return None

    def colour(self, north_m, east_m):
        _, u, v = self.surface(north_m, east_m)
        return self.picture.getpixel((int(u * self.picture.width), int((1 - v) * self.picture.height)))


def make(bench, site, *options, output="world.sdf"):
    done = run(bench, site, *options, output=output)
    assert done.code == 0, done.said
    world = ElementTree.parse(bench.folder / output).find("world")
    ground = world.find("model[@name='ground']/link")
    assert ground.findtext("collision//uri") == ground.findtext("visual//uri")
    rows = [line.split() for line in (bench.folder / ground.findtext("collision//uri")).read_text().splitlines()]
    v, vt = (np.array([row[1:] for row in rows if row[0] == kind], float) for kind in ("v", "vt"))
    faces = np.array([[corner.split("/") for corner in row[1:]] for row in rows if row[0] == "f"], int) - 1
    with Image.open(bench.folder / ground.findtext("visual//albedo_map")) as picture:
        return Made(done.said, world, np.dstack((v[faces[..., 0]], vt[faces[..., 1]])), picture.copy())


def test_the_ground_is_the_terrain_facing_up_and_home_is_the_origin(bench):
    made = make(bench, hill(bench))
    for north_m, east_m in np.random.default_rng(1).uniform((-80, -121), (98, 57), (200, 2)):
        if max(abs(north_m), abs(east_m)) > 3:
            assert made.surface(north_m, east_m)[0] == pytest.approx(rise_m(north_m, east_m), abs=0.05)
    first, second, third = made.triangles[:, :, :3].transpose(1, 0, 2)
    shadows_m2 = np.cross(second - first, third - first)[:, 2] / 2
    assert (shadows_m2.min() > 0, shadows_m2.sum()) == (True, pytest.approx(180 * 180, rel=0.001))
    origin = [numbers(made.world, f"spherical_coordinates/{key}")[0] for key in ("latitude_deg", "longitude_deg")]
    assert origin == [HOME["lat"], HOME["lon"]]
    assert numbers(made.world, "spherical_coordinates/elevation") == [pytest.approx(HOME_ELEVATION_M, abs=0.05)]


def test_the_pad_is_level_at_home_and_clear_of_the_slope_however_coarse_the_grid(bench):
    made = make(bench, hill(bench, cell_m=30))
    pad = made.model("pad")
    (width_m, length_m, depth_m), (x, y, z, *turns) = numbers(pad, ".//collision//size"), numbers(pad, "pose")
    assert (x, y, z + depth_m / 2, turns, pad.find(".//sensor")) == (0, 0, 0, [0, 0, 0], None)
    for north_m in np.linspace(-length_m / 2, length_m / 2, 5):
        for east_m in np.linspace(-width_m / 2, width_m / 2, 5):
            assert -depth_m < made.surface(north_m, east_m)[0] < 0
    assert made.surface(0, 4)[0] == pytest.approx(rise_m(0, 4), abs=0.05)


def test_unknown_ground_is_a_hole(bench):
    made = make(bench, hill(bench, unknown=(50, -60)))
    assert (made.surface(50, -60), np.isfinite(made.triangles).all(), "holes" in made.said) == (None, True, True)
    assert made.surface(50, -30)[0] == pytest.approx(rise_m(50, -30), abs=0.05)


def test_a_fine_grid_is_thinned_to_its_very_edges_and_says_so(bench, monkeypatch):
    monkeypatch.setattr("nllm_ros.sites.world.ground.MOST_CELLS", 26)
    made = make(bench, hill(bench, cell_m=1))
    assert (len(made.triangles) <= 2 * 30 * 30, "cells of 7.0 m" in made.said) == (True, True)
    assert made.surface(98.9, 57.9)[0] == pytest.approx(rise_m(98.9, 57.9), abs=0.05)


def test_structures_stand_in_the_ground_reach_the_height_that_is_checked_and_report_contact(bench):
    ell = [at(10, 30), at(10, 50), at(15, 50), at(15, 35), at(40, 35), at(40, 30)]
    places = {
        "谷の塔": {**at(20, -80), "height_m": 30, "radius_m": 4},
        "A地点": at(5, 9),
        "倉庫": {"outline": ell, "height_m": 8},
    }
    made = make(bench, hill(bench) | {"places": places})
    assert [model.get("name") for model in made.world.findall("model")][2:] == ["structure_1", "structure_2"]

    tower = made.model("structure_1")
    (x, y, z, *_), (length_m,) = numbers(tower, "pose"), numbers(tower, ".//collision//length")
    assert (x, y, numbers(tower, ".//collision//radius"), z + length_m / 2) == (-80, 20, [4], pytest.approx(30, 1e-3))
    assert 0 < rise_m(20, -84) - (z - length_m / 2) < 2

    shed = made.model("structure_2")
    (x, y, z, *_), (height_m,) = numbers(shed, "pose"), numbers(shed, ".//collision//height")
    walls = shapely.Polygon([np.add(numbers(point, "."), (x, y)) for point in shed.findall(".//collision//point")])
    assert walls.equals(shapely.Polygon([(corner["east_m"], corner["north_m"]) for corner in ell]))
    assert 0 < rise_m(40, 30) - z < 2
    assert z + height_m == pytest.approx(rise_m(10, 50) + 8, abs=0.05)

    for model in (tower, shed, made.model("ground")):
        assert model.findtext(".//sensor[@type='contact']/contact/collision") == model.find("link/collision").get(
            "name"
        )
        assert (model.findtext(".//contact/topic"), model.findtext("static")) == ("/contacts", "true")


def test_an_outline_that_crosses_itself_is_solid_on_both_sides(bench):
    bow = [at(20, 20), at(40, 40), at(40, 20), at(20, 40)]
    made = make(bench, {"places": {"蝶": {"outline": bow, "height_m": 5}}})
    solids = made.model("structure_1").findall("link/collision")
    areas_m2 = [shapely.Polygon([numbers(point, ".") for point in solid.iter("point")]).area for solid in solids]
    assert (areas_m2, len(made.model("structure_1").findall("link/sensor"))) == ([100, 100], 2)


def test_zones_and_areas_are_painted_where_they_lie_and_cannot_be_hit(bench):
    zones = {
        "民家": {"outline": square(60, -90, 20), "holes": [square(60, -90, 8)]},
        "遠く": {**at(9000, 0), "radius_m": 9},
    }
    made = make(bench, hill(bench) | {"no_fly": zones, "areas": {"畑": square(-50, 30, 10)}})

    def tint(north_m, east_m):
        red, green, _ = made.colour(north_m, east_m)
        return "bare" if green >= red else "zone" if red > 1.4 * green else "area"

    assert [tint(74, -90), tint(60, -90), tint(-50, 30), tint(30, -50)] == ["zone", "bare", "area", "bare"]
    assert [model.get("name") for model in made.world.findall("model")] == ["ground", "pad"]


def test_a_site_with_no_terrain_is_flat_beyond_its_range(bench):
    made = make(bench, yaml.safe_load((SHIPPED / "demo.yaml").read_text(encoding="utf-8"))["site"])
    assert [made.surface(*point)[0] for point in ((320, -320), (-320, 320), (9, 9))] == pytest.approx([0, 0, 0])
    assert ("flat" in made.said, "structure_1: 給水塔" in made.said) == (True, True)


def test_a_height_given_for_home_is_the_one_that_the_vehicle_will_report(bench):
    made = make(bench, hill(bench) | {"home": HOME | {"amsl_m": 203}})
    assert numbers(made.world, "spherical_coordinates/elevation") == [203]


def test_names_stay_text(bench):
    name = '--></model><plugin filename="x"/>&::塔'
    site = hill(bench, credit="国土地理院 <&>\x00") | {"places": {name: {**at(20, 20), "height_m": 9, "radius_m": 1}}}
    made = make(bench, site, output="山 #1?.sdf")
    assert made.model("structure_1").findtext("{urn:nllm_ros}place") == name
    assert made.world.findtext("{urn:nllm_ros}credit") == "国土地理院 <&>\\x00"
    assert (made.world.find(".//plugin"), made.world.findtext(".//uri")) == (None, "山__1_.ground.obj")


@pytest.mark.parametrize("name", ["world.sdf", "world.ground.obj", "world.ground.png"])
def test_no_file_of_the_users_is_replaced_unasked(bench, name):
    theirs = bench.write(name, "mine")
    done = run(bench, {})
    assert (done.code, "--force" in done.said, theirs.read_text()) == (2, True, "mine")
    assert {path.name for path in bench.folder.iterdir()} == {name, "site.yaml"}


def test_a_forced_world_is_ours_and_is_then_replaced_unasked(bench):
    bench.write("world.sdf", "mine")
    make(bench, {}, "--force")
    assert "flat" not in make(bench, hill(bench)).said


def test_what_cannot_be_a_world_is_refused_with_its_cause(bench):
    for site, output, cause in [
        ({"places": {"塔": HOME}}, "world.sdf", "without site.home"),
        (hill(bench, unknown=(0, 0)), "world.sdf", "no height at site.home"),
        ({}, "site.yaml", "ends in .sdf"),
    ]:
        done = run(bench, site, "--force", output=output)
        assert (done.code, cause in done.said, list(bench.folder.glob("world*"))) == (2, True, []), done.said
