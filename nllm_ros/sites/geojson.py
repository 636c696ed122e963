"""Reads GeoJSON, with the conventions of 地理院地図 and of the census's DID boundaries."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from nllm_ros.domain.config.site import LONGEST_NAME
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.sites.attributes import Attributes
from nllm_ros.sites.datums import WGS84, Conversion, conversion_from, require_no_other
from nllm_ros.sites.items import Item, LeftOut, Position, naming, polygon
from nllm_ros.sites.kinds import mentions_no_fly
from nllm_ros.sites.parcels import parcel_name

_Pair: TypeAlias = Annotated[list[float], Field(min_length=2)]
_PAIRS = TypeAdapter(list[_Pair])
_RINGS = TypeAdapter(list[list[_Pair]])
_DID_PROPERTIES = {"JINKO", "DIDID", "A16_001"}  # e-Stat's and 国土数値情報's
_GEOMETRIES = ("Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon", "GeometryCollection")
_EPSG = re.compile(r"EPSG(?::[\d.]*:|:|/0/|', 'properties': \{'code': '?)(\d{4,6})\b", re.IGNORECASE)
_PIXEL_MARKERS = ("CircleMarker", "Icon")


class _Object(BaseModel):
    model_config = ConfigDict(extra="allow")

    type: str
    crs: Any = None
    features: list[Any] = []
    geometries: list[Any] = []
    geometry: Any = None
    coordinates: list[Any] | None = None
    properties: dict[str, Any] | Annotated[list[Any], Field(max_length=0)] | None = None


def read_geojson(document: dict[str, Any]) -> Iterator[Item]:
    try:
        root = _Object.model_validate(document)
    except ValidationError as error:
        raise UserError(f"neither GeoJSON nor a QGroundControl plan: {describe(error)}") from None
    conversion = _conversion(root, conversion_from(WGS84))
    yield from conversion.notes
    if root.type != "FeatureCollection":
        yield from _feature(document, "feature 1", conversion, ())
        return
    about = list(_texts({**dict(root.properties or {}), **(root.model_extra or {})}))
    require_no_other(conversion.code, about)
    titles = [text for _, text in about if mentions_no_fly(text)][:1]
    for number, member in enumerate(root.features, 1):
        yield from _feature(member, f"feature {number}", conversion, titles)


def read_geometry(geometry: Any, attributes: Attributes, where: str, conversion: Conversion) -> Iterator[Item]:
    """A sound GeoJSON geometry."""
    return _geometry(_Object.model_validate(geometry), attributes, where, conversion)


def _conversion(member: _Object, inherited: Conversion) -> Conversion:
    """Files older than RFC 7946, and QGIS's, may name plane rectangular coordinates or another datum on any object."""
    named = str(member.crs)[:500]
    if member.crs is None:
        return inherited
    if "CRS84" in named.upper():
        return conversion_from(WGS84)
    if not (found := _EPSG.search(named)):
        raise UserError("crs: names no EPSG code; export the file in WGS 84")
    with naming("crs"):
        return conversion_from(int(found[1]))


def _feature(member: Any, where: str, inherited: Conversion, titles: Sequence[str]) -> Iterator[Item]:
    try:
        with naming(where):
            feature = _Object.model_validate(member)
            properties = {**(feature.model_extra or {}), **dict(feature.properties or {})}
            attributes = _attributes(properties, titles)
        geometry = feature.geometry if feature.type == "Feature" else member
        where = f"{where} ({attributes.name})" if attributes.name else where
        with naming(where):
            conversion = _conversion(feature, inherited)
            require_no_other(conversion.code, _texts(properties))
            yield from conversion.notes if conversion is not inherited else ()
            if geometry is None:
                yield attributes.unplaced(where, "it has no geometry")
            elif properties.get("_markerType") == "DivIcon" and (attributes.source or attributes.kind != "no_fly"):
                yield LeftOut(where, "it is a text label")
            else:
                yield from attributes.notes
                yield from _geometry(_Object.model_validate(geometry), attributes, where, conversion)
    except ValidationError as error:
        raise UserError(f"{where}: not valid GeoJSON: {describe(error)}") from None


def _attributes(properties: dict[str, Any], titles: Sequence[str]) -> Attributes:
    attributes = Attributes.of((pair for pair in _texts(properties) if pair[0] != "_radius"), titles)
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
    return replace(attributes, parcel=parcel) if (parcel := parcel_name(properties)) else attributes


def _texts(members: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, str]]:
    """Each key with its text. One that is nested keeps its parents' keys, so that it is no heading of ours."""
    for key, value in members.items():
        yield within + key, _text(value)
        for inner in value if isinstance(value, list) else [value]:
            yield from _texts(inner, f"{key[:40]}.") if isinstance(inner, dict) else ()


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "、".join(part for part in value if isinstance(part, str))
    return str(value) if isinstance(value, str | int | float) else ""


def _geometry(geometry: _Object, attributes: Attributes, where: str, inherited: Conversion) -> Iterator[Item]:
    def positions(pairs: list[list[float]]) -> list[Position]:
        return [conversion.position(x, y) for x, y, *_ in pairs]

    if geometry.type not in _GEOMETRIES:
        raise UserError(f"{geometry.type[:40]} is not a GeoJSON geometry")
    if not (geometry.geometries if geometry.type == "GeometryCollection" else geometry.coordinates):
        yield attributes.unplaced(where, f"its {geometry.type} has no coordinates", is_area="Polygon" in geometry.type)
        return
    conversion = _conversion(geometry, inherited)
    yield from conversion.notes if conversion is not inherited else ()
    parts = (geometry.coordinates or []) if geometry.type.startswith("Multi") else [geometry.coordinates]
    match geometry.type.removeprefix("Multi"):
        case "Point":
            for position in positions(_PAIRS.validate_python(parts)):
                yield from attributes.point(position, where)
        case "LineString":
            yield from (attributes.line(positions(_PAIRS.validate_python(part))) for part in parts)
        case "Polygon":
            yield from (attributes.area(polygon(map(positions, _RINGS.validate_python(part)))) for part in parts)
        case "GeometryCollection":
            for member in geometry.geometries:
                yield from _geometry(_Object.model_validate(member), attributes, where, conversion)
