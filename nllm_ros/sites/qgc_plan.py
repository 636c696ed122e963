"""Reads a QGroundControl ``.plan``: its home, fence, rally points, waypoints and surveys. Latitude comes first here."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeAlias

import shapely
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, ValidationError
from pydantic.alias_generators import to_camel, to_pascal

from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.geodesy import to_global
from nllm_ros.domain.table import MOST_WAYPOINTS
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.items import (
    Area,
    HomeItem,
    Item,
    LeftOut,
    LineItem,
    Note,
    PlaceItem,
    Position,
    Shape,
    circle,
    geographic,
    naming,
    polygon,
)
from nllm_ros.sites.layout import outline_of

_Coordinate: TypeAlias = Annotated[list[float | None], Field(min_length=2)]
_FLIES_TO = {16, 17, 18, 19, 31, 82}  # MAV_CMD_NAV_WAYPOINT, the loiters and the spline waypoint
_COMMAND_NAMES = {20: "return to launch", 21: "land", 22: "take-off"}
_LEAST_AREA_M2 = 1
_ABOVE_HOME, _ABOVE_TERRAIN = 1, (3, 4)  # QGroundControl's altitude modes
_GLOBAL_FRAMES = {0, 3, 5, 6, 10, 11}


class _PlanObject(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Disc(_PlanObject):
    center: _Coordinate
    radius: float


class _Circle(_PlanObject):
    circle: _Disc
    inclusion: bool


class _Polygon(_PlanObject):
    polygon: list[_Coordinate]
    inclusion: bool


class _Fence(_PlanObject):
    circles: list[_Circle] = []
    polygons: list[_Polygon] = []
    polygon: list[_Coordinate] = []  # version 1 had one inclusion polygon
    breach_return: Any = None


class _CameraCalc(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal, allow_inf_nan=False)

    distance_to_surface: float | None = None
    distance_to_surface_relative: bool = True  # older files say this, and newer ones give a mode
    distance_mode: int = _ABOVE_HOME
    frontal_overlap: float | None = None
    side_overlap: float | None = None
    adjusted_footprint_side: float | None = None  # the spacing of the lines


class _Transects(_PlanObject):
    camera: Annotated[_CameraCalc, Field(alias="CameraCalc")] = _CameraCalc()
    follows_terrain: Annotated[bool, Field(alias="FollowTerrain")] = False
    items: Annotated[list["_MissionItem"], Field(alias="Items")] = []


class _MissionItem(_PlanObject):
    command: int | None = None
    frame: int = 3
    params: list[float | None] = []
    coordinate: list[float | None] = []  # older files keep it apart from params
    complex_item_type: str | None = None
    polygon: list[_Coordinate] = []
    angle: FiniteFloat = 0
    structure_height: Annotated[FiniteFloat, Field(alias="StructureHeight")] = 0
    transects: Annotated[_Transects | None, Field(alias="TransectStyleComplexItem")] = None


class _Mission(_PlanObject):
    items: list[_MissionItem] = []
    planned_home_position: list[float | None] = []


class _Rally(_PlanObject):
    points: list[_Coordinate] = []


class _Plan(_PlanObject):
    file_type: Literal["Plan"]
    mission: _Mission = _Mission()
    geo_fence: _Fence = _Fence()
    rally_points: _Rally = _Rally()


def read_plan(document: dict[str, Any]) -> Iterator[Item]:
    try:
        plan = _Plan.model_validate(document)
    except ValidationError as error:
        raise UserError(f"not a QGroundControl plan: {describe(error)}") from None
    if any(plan.mission.planned_home_position[:2]):
        with naming("plannedHomePosition"):
            yield HomeItem("the planned home", _position(plan.mission.planned_home_position))
    with naming("mission"):
        yield from _mission(plan.mission.items)
    with naming("rallyPoints"):
        yield from (
            PlaceItem(f"ラリーポイント{n}", _position(point)) for n, point in enumerate(plan.rally_points.points, 1)
        )
    with naming("geoFence"):
        yield from _fence(plan.geo_fence)


def _position(coordinate: list[float | None]) -> Position:
    lat, lon, *_ = [*coordinate, None, None]
    if lat is None or lon is None:
        raise UserError("a latitude or longitude is missing")
    return geographic(lat, lon)


def _target(item: _MissionItem) -> Position | None:
    coordinate = item.coordinate or item.params[4:]
    flown_to = item.command in _FLIES_TO and item.frame in _GLOBAL_FRAMES and any(coordinate[:2])
    return _position(coordinate) if flown_to else None


def _mission(items: list[_MissionItem]) -> Iterator[Item]:
    targets: list[Position] = []
    for item in items:
        if target := _target(item):
            targets.append(target)
        elif item.complex_item_type:
            turns = [turn for inner in (item.transects.items if item.transects else []) if (turn := _target(inner))]
            targets += turns if len(turns) <= MOST_WAYPOINTS else []
            yield from _pattern(item, len(turns))
        else:
            name = _COMMAND_NAMES.get(item.command or 0, f"MAV_CMD {item.command}")
            yield LeftOut(f"mission item {name}", "a site holds no commands")
    if targets:
        stops = tuple(PlaceItem(f"ウェイポイント{number}", target) for number, target in enumerate(targets, 1))
        yield LineItem("ミッション", stops, is_route=True)
        yield LeftOut("the waypoints' altitudes and waits", "a route is flown at the height that the vehicle has")


def _pattern(item: _MissionItem, turns: int) -> Iterator[Item]:
    what = f"the {item.complex_item_type} item"
    if item.complex_item_type == "StructureScan":
        height_m = item.structure_height if item.structure_height > 0 else None
        yield Area("構造物", _outline(item), "no_fly", height_m=height_m)
        yield LeftOut(f"{what}'s flight pattern", "only the structure's outline was kept")
    elif item.complex_item_type == "survey" and item.polygon:
        survey = _survey(item)
        yield Area("測量区域", _outline(item), "areas", survey=survey)
        if survey:
            yield LeftOut(f"{what}'s camera and triggers", "its job lays the lines out anew, for the camera section")
        else:
            yield LeftOut(f"{what}'s area settings", "with no height above home or the ground, it makes no job")
        if turns > MOST_WAYPOINTS:
            yield LeftOut(f"{what}'s {turns} waypoints", f"a route holds at most {MOST_WAYPOINTS} places")
    elif 0 < turns <= MOST_WAYPOINTS:
        yield LeftOut(f"{what}'s area and camera triggers", f"only its {turns} waypoints were kept")
    else:
        yield LeftOut(what, f"a pattern is kept only if it lists 1 to {MOST_WAYPOINTS} waypoints")


def _outline(item: _MissionItem) -> Shape:
    return polygon([[_position(corner) for corner in item.polygon]])


def _survey(item: _MissionItem) -> dict[str, float] | None:
    """The arguments of a SURVEY. A height above sea level has none."""
    transects = item.transects or _Transects()
    camera = transects.camera
    follows = transects.follows_terrain or camera.distance_mode in _ABOVE_TERRAIN
    is_relative = camera.distance_mode == _ABOVE_HOME and camera.distance_to_surface_relative
    if not (camera.distance_to_surface and (follows or is_relative)):
        return None
    arguments = {
        "agl" if follows else "altitude": camera.distance_to_surface,
        "overlap": camera.frontal_overlap,
        "sidelap": camera.side_overlap,
        "spacing": camera.adjusted_footprint_side if camera.side_overlap is None else None,
        "bearing": round(item.angle, 1) % 360,
    }
    return {name: round(value, 1) for name, value in arguments.items() if value is not None}


def _fence(fence: _Fence) -> Iterator[Item]:
    polygons = [(each.inclusion, each.polygon) for each in fence.polygons]
    polygons += [(True, fence.polygon)] if fence.polygon else []
    shapes = [(inclusion, polygon([[_position(corner) for corner in corners]])) for inclusion, corners in polygons]
    shapes += [(each.inclusion, circle(_position(each.circle.center), each.circle.radius)) for each in fence.circles]
    exclusions = [shape for inclusion, shape in shapes if not inclusion]
    yield from (Area(f"飛行禁止区域{number}", shape, "no_fly") for number, shape in enumerate(exclusions, 1))
    inclusions = [shape for inclusion, shape in shapes if inclusion]
    if len(inclusions) > 1:
        rule = f"PX4 stays inside all {len(inclusions)} inclusion fences at once"
        if overlap := _overlap(inclusions):
            inclusions = overlap
            yield Note(f"{rule}, so the fence is their overlap")
        else:
            yield Note(f"{rule}, but they share no ground; each became a fence of its own, and any one of them will do")
    yield from (Area("飛行範囲", shape, "fence") for shape in inclusions)
    if fence.breach_return:
        yield LeftOut("the fence's breach return point", "the vehicle holds when it leaves the fence")


def _overlap(shapes: list[Shape]) -> list[Shape]:
    """Our own fences add up, so writing each one as it stands would allow more than the plan does."""
    first = shapes[0][0] if isinstance(shapes[0], list) else shapes[0]
    anchor = Anchor(lat=first["lat"], lon=first["lon"])
    outlines = [outline_of(shape, anchor) for shape in shapes]
    if not all(outline.is_valid for outline in outlines):
        raise UserError("an inclusion polygon crosses itself")
    parts = [part for part in shapely.get_parts(shapely.intersection_all(outlines)) if part.area > _LEAST_AREA_M2]
    return [polygon([[geographic(*to_global(anchor, *corner)) for corner in part.exterior.coords]]) for part in parts]
