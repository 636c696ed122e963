"""The world file. It names no plugin, since PX4's server configuration loads them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, fromstring, indent, tostring

import numpy as np
import shapely

from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError, escaped
from nllm_ros.domain.site import Place, Site
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.world.ground import PAD_HALF_M, Ground, as_obj, flat_ground, ground_of
from nllm_ros.sites.world.painting import paint, polygons_in

MARK = "Made by nllm-ros site world, format 1, which replaces this file unasked."
CONTACTS_TOPIC = "/contacts"
_NO_HOME = Anchor(lat=35.5, lon=134.2)  # as the stand-in's
_BEYOND_RANGE_M = 100
_FOOTING_M = 1.0
_PAD_DEPTH_M = 0.5
# The step and the gravity are those of PX4's own worlds, to which its models are tuned.
# No shadows: with no GPU they double the time for a picture, during which PX4 stands still and silent.
_SETTING = """
<world name="site">
  <physics type="ode"><max_step_size>0.004</max_step_size><real_time_factor>1</real_time_factor></physics>
  <gravity>0 0 -9.8</gravity>
  <atmosphere type="adiabatic"/>
  <scene>
    <grid>false</grid><ambient>0.55 0.55 0.55 1</ambient><background>0.62 0.78 0.95 1</background>
  </scene>
  <light name="sun" type="directional">
    <direction>0.25 0.6 -0.75</direction><diffuse>0.9 0.9 0.85 1</diffuse><cast_shadows>false</cast_shadows>
  </light>
</world>
"""


@dataclass(frozen=True, slots=True)
class World:
    sdf: str
    mesh: str
    picture: bytes
    ground: Ground
    structures: Mapping[str, str]  # the place that each model stands for


def make_world(config: Config, mesh_file: str, picture_file: str) -> World:
    """The two files are to lie beside the world file."""
    site = Site(config.site, config.site.home)
    if not site.placed:
        raise UserError("positions in degrees cannot be placed in a world without site.home")
    if site.terrain and np.isnan(site.terrain.elevations_m((0, 0))).any():
        raise UserError("the terrain has no height at site.home; import terrain that covers it")
    ground = ground_of(site.terrain) if site.terrain else flat_ground(config.limits.max_range_m + _BEYOND_RANGE_M)

    world = fromstring(_SETTING)
    world.extend([_origin(site), _ground(mesh_file, picture_file), _pad()])
    if site.terrain and site.terrain.credit:
        world.append(_tag("nllm:credit", escaped(site.terrain.credit)))
    # Numbered, since Gazebo makes topics and scopes of a model's name.
    names = (name for name, place in site.places.items() if place.shape is not None)
    structures = {f"structure_{number}": name for number, name in enumerate(names, 1)}
    world.extend(_structure(model, name, site.places[name], site.terrain) for model, name in structures.items())

    root = _tag("sdf", world, version="1.9", **{"xmlns:nllm": "urn:nllm_ros"})
    indent(root)
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {MARK} -->\n{tostring(root, "unicode")}\n'
    return World(text, as_obj(ground, MARK), paint(ground, site, MARK), ground, structures)


def _origin(site: Site) -> Element:
    home = site.anchor or _NO_HOME
    ground_m = float(site.terrain.elevations_m((0, 0))[0]) if site.terrain else 0
    return _tag(
        "spherical_coordinates",
        _tag("surface_model", "EARTH_WGS84"),
        _tag("world_frame_orientation", "ENU"),
        _tag("latitude_deg", repr(home.lat)),
        _tag("longitude_deg", repr(home.lon)),
        _numbers("elevation", ground_m if home.amsl_m is None else home.amsl_m),
    )


def _ground(mesh_file: str, picture_file: str) -> Element:
    surface = _tag("metal", _tag("albedo_map", picture_file), _numbers("roughness", 1), _numbers("metalness", 0))
    material = _colour(1, 1, 1)
    material.append(_tag("pbr", surface))
    return _model("ground", (0, 0, 0), [_tag("mesh", _tag("uri", mesh_file))], material)


def _pad() -> Element:
    slab = _tag("box", _numbers("size", 2 * PAD_HALF_M, 2 * PAD_HALF_M, _PAD_DEPTH_M))
    return _model("pad", (0, 0, -_PAD_DEPTH_M / 2), [slab], _colour(0.95, 0.45, 0.1), reports_contact=False)


def _structure(model_name: str, name: str, place: Place, terrain: Terrain | None) -> Element:
    """From under the lowest ground at its walls, to the top that the checks keep the vehicle from."""
    assert place.shape is not None
    assert place.top_m is not None
    under_walls_m = terrain.rises_m(shapely.get_coordinates(place.shape.segmentize(terrain.cell_m))) if terrain else ()
    bottom_m = float(np.nanmin([place.base_m, *under_walls_m])) - _FOOTING_M
    length_m = place.top_m - bottom_m
    if place.radius_m:
        at = place.east_m, place.north_m, bottom_m + length_m / 2
        solids = [_tag("cylinder", _numbers("radius", place.radius_m), _numbers("length", length_m))]
    else:
        at = 0, 0, bottom_m
        solids = [_prism(polygon, length_m) for polygon in polygons_in(place.shape)]
    model = _model(model_name, at, solids, _colour(0.8, 0.8, 0.82))
    model.insert(0, _tag("nllm:place", name))
    return model


def _prism(polygon: shapely.Polygon, height_m: float) -> Element:
    corners = (_numbers("point", east_m, north_m) for north_m, east_m in polygon.exterior.coords)
    return _tag("polyline", *corners, _numbers("height", height_m))


def _model(
    name: str, at: Sequence[float], solids: Sequence[Element], material: Element, *, reports_contact: bool = True
) -> Element:
    link = _tag("link", name="link")
    for number, solid in enumerate(solids, 1):
        link.append(_tag("collision", _tag("geometry", solid), name=f"solid_{number}"))
        link.append(_tag("visual", _tag("geometry", solid), material, name=f"look_{number}"))
        if reports_contact:
            contact = _tag("contact", _tag("collision", f"solid_{number}"), _tag("topic", CONTACTS_TOPIC))
            link.append(_tag("sensor", contact, name=f"touch_{number}", type="contact"))
    return _tag("model", _tag("static", "true"), _numbers("pose", *at, 0, 0, 0), link, name=name)


def _colour(red: float, green: float, blue: float) -> Element:
    return _tag("material", *(_numbers(kind, red, green, blue, 1) for kind in ("ambient", "diffuse")))


def _numbers(tag: str, *values: float) -> Element:
    return _tag(tag, " ".join(f"{round(value, 3):.10g}" for value in values))


def _tag(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = "".join(part for part in content if isinstance(part, str))
    element.extend(part for part in content if isinstance(part, Element))
    return element
