"""Reads GeoJSON, with the conventions of 地理院地図 and of the census's DID boundaries."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pyproj import Transformer
from pyproj.exceptions import ProjError

from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.site_config import LONGEST_NAME
from nllm_ros.sites.attributes import Attributes
from nllm_ros.sites.items import Item, LeftOut, Note, Position, geographic, naming, polygon

_Pair: TypeAlias = Annotated[list[float], Field(min_length=2)]
_ToDegrees: TypeAlias = Callable[[float, float], tuple[float, float]]
_PAIRS = TypeAdapter(list[_Pair])
_RINGS = TypeAdapter(list[list[_Pair]])
_DID_PROPERTIES = {"JINKO", "DIDID", "A16_001"}  # e-Stat's and 国土数値情報's
_GEOMETRIES = ("Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon", "GeometryCollection")
_PIXEL_MARKERS = ("CircleMarker", "Icon")


class _Object(BaseModel):
    type: str
    features: list[Any] = []
    geometries: list[Any] = []
    geometry: Any = None
    coordinates: list[Any] | None = None
    properties: dict[str, Any] | Annotated[list[Any], Field(max_length=0)] | None = None


def read_geojson(document: dict[str, Any]) -> Iterator[Item]:
    to_degrees: _ToDegrees = _unchanged
    if code := _epsg_code(document.get("crs")):
        try:
            to_degrees = Transformer.from_crs(f"EPSG:{code}", "EPSG:4326", always_xy=True).transform
        except ProjError:
            raise UserError(f"crs: EPSG:{code} is not known; export the file in WGS 84") from None
        yield Note(f"coordinates were converted from EPSG:{code} to WGS 84")
    try:
        root = _Object.model_validate(document)
    except ValidationError as error:
        raise UserError(f"neither GeoJSON nor a QGroundControl plan: {describe(error)}") from None
    for number, member in enumerate(root.features if root.type == "FeatureCollection" else [document], 1):
        yield from _feature(member, f"feature {number}", to_degrees)


def read_geometry(geometry: Any, attributes: Attributes, where: str) -> Iterator[Item]:
    """A sound GeoJSON geometry in WGS 84."""
    return _geometry(_Object.model_validate(geometry), attributes, where, _unchanged)


def _unchanged(x: float, y: float) -> tuple[float, float]:
    return x, y


def _epsg_code(crs: Any) -> str | None:
    """Files older than RFC 7946, and QGIS's, may be in plane rectangular coordinates or another datum."""
    named = str(crs)[:500]
    if crs is None or "CRS84" in named.upper():
        return None
    if not (found := re.search(r"EPSG(?::[\d.]*:|:|/0/)(\d{4,6})\b", named, re.IGNORECASE)):
        raise UserError("crs: names no EPSG code; export the file in WGS 84")
    return None if found[1] == "4326" else found[1]


def _feature(member: Any, where: str, to_degrees: _ToDegrees) -> Iterator[Item]:
    try:
        with naming(where):
            feature = _Object.model_validate(member)
            properties = dict(feature.properties or {})
            attributes = _attributes(properties)
        geometry = feature.geometry if feature.type == "Feature" else member
        where = f"{where} ({attributes.name})" if attributes.name else where
        if geometry is None:
            yield LeftOut(where, "it has no geometry")
        elif properties.get("_markerType") == "DivIcon":
            yield LeftOut(where, "it is a text label")
        else:
            with naming(where):
                yield from _geometry(_Object.model_validate(geometry), attributes, where, to_degrees)
    except ValidationError as error:
        raise UserError(f"{where}: not valid GeoJSON: {describe(error)}") from None


def _attributes(properties: dict[str, Any]) -> Attributes:
    attributes = Attributes.of((key, _text(value)) for key, value in properties.items() if key != "_radius")
    marker, radius = properties.get("_markerType"), _text(properties.get("_radius"))
    if marker == "Circle" and not radius.strip("0."):
        raise UserError("a circle has no _radius")
    if radius and marker not in _PIXEL_MARKERS:
        # A circle that someone drew is an area, whatever height its table of attributes mentions.
        height = attributes.height if attributes.kind == "obstacle" else ""
        attributes = replace(attributes, radius=radius, height=height)
    if attributes.kind is None and _DID_PROPERTIES & {key.upper() for key in properties}:
        name = attributes.name or _text(properties.get("A16_003"))[:LONGEST_NAME]
        attributes = replace(attributes, kind="no_fly", name=f"{name}の人口集中地区" if name else "人口集中地区")
    return attributes


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "、".join(part for part in value if isinstance(part, str))
    return str(value) if isinstance(value, str | int | float) else ""


def _geometry(geometry: _Object, attributes: Attributes, where: str, to_degrees: _ToDegrees) -> Iterator[Item]:
    def positions(pairs: list[list[float]]) -> list[Position]:
        return [geographic(*reversed(to_degrees(x, y))) for x, y, *_ in pairs]

    if geometry.type not in _GEOMETRIES:
        raise UserError(f"{geometry.type[:40]} is not a GeoJSON geometry")
    if not (geometry.coordinates or geometry.geometries):
        yield LeftOut(where, f"its {geometry.type} has no coordinates")
        return
    parts = (geometry.coordinates or []) if geometry.type.startswith("Multi") else [geometry.coordinates]
    match geometry.type.removeprefix("Multi"):
        case "Point":
            for position in positions(_PAIRS.validate_python(parts)):
                yield from attributes.point(position)
        case "LineString":
            yield from (attributes.line(positions(_PAIRS.validate_python(part))) for part in parts)
        case "Polygon":
            yield from (attributes.area(polygon(map(positions, _RINGS.validate_python(part)))) for part in parts)
        case "GeometryCollection":
            for member in geometry.geometries:
                yield from _geometry(_Object.model_validate(member), attributes, where, to_degrees)
