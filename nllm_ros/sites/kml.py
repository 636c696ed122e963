"""Reads KML, KMZ and DJI's WPML. It follows no link and expands no entity."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element

from nllm_ros.domain.errors import UserError
from nllm_ros.sites import dji
from nllm_ros.sites.attributes import Attributes
from nllm_ros.sites.datums import WGS84, require_no_other
from nllm_ros.sites.items import (
    MOST_BYTES,
    Area,
    Item,
    LeftOut,
    Position,
    geographic,
    is_blank,
    naming,
    polygon,
    require_modest,
    some_of,
)
from nllm_ros.sites.kinds import mentions_no_fly
from nllm_ros.sites.xml_tree import parse_xml

_NOT_READ = {
    "NetworkLink": "links to other files are not followed",
    "GroundOverlay": "it is a picture",
    "ScreenOverlay": "it is a picture",
    "PhotoOverlay": "it is a picture",
    "Tour": "it is a camera tour",
}
_GEOMETRIES = ("Point", "LineString", "LinearRing", "Polygon", "MultiGeometry", "Track", "MultiTrack", "Model")
_PACKAGING = re.compile(r"^__MACOSX/|(^|/)\.[^/]*$|/$|\.(png|jpe?g|gif|bmp|svg)$", re.IGNORECASE)
_TABLE_ROW = re.compile(r"<tr[^<>]*>\s*<t[dh][^<>]*>([^<]*)</t[dh]>\s*<td[^<>]*>([^<]*)</td>\s*</tr>", re.IGNORECASE)


def read_kmz(data: bytes) -> Iterator[Item]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [each for each in archive.infolist() if not _PACKAGING.search(each.filename)]
            members = [each for each in files if each.filename.lower().endswith((".kml", ".wpml"))]
            if not members:
                raise UserError("the archive holds no .kml or .wpml file")
            if sum(member.file_size for member in members) > MOST_BYTES:
                raise UserError(f"larger than {MOST_BYTES >> 20} MiB when unpacked")
            documents = [(member.filename, _unpack(archive, member)) for member in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise UserError(f"not a readable KMZ archive: {error}") from None
    require_modest(*(document for _, document in documents))
    if unread := [each.filename for each in files if not each.filename.lower().endswith((".kml", ".wpml"))]:
        yield LeftOut(some_of(unread), "only an archive's .kml and .wpml files are read")
    flown: list[dji.Wayline] = []
    drawn: list[dji.Wayline] = []
    for name, document in documents:
        is_wpml = name.lower().endswith(".wpml")
        with naming(name):
            yield from _document(document, flown if is_wpml else drawn, is_wpml=is_wpml)
    yield from dji.missions(flown or drawn)
    if flown and drawn:
        yield LeftOut("the template's waypoints", "those of the .wpml file are the ones that are flown")


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only for these two does a bounded read bound the memory, whatever size the archive claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
        raise UserError("the archive is encrypted, or compressed in a way that KMZ does not allow")
    with archive.open(member) as file:
        return file.read(member.file_size)


def read_kml(data: bytes, *, is_wpml: bool = False) -> Iterator[Item]:
    waylines: list[dji.Wayline] = []
    yield from _document(data, waylines, is_wpml=is_wpml)
    yield from dji.missions(waylines)


def _document(data: bytes, waylines: list[dji.Wayline], *, is_wpml: bool) -> Iterator[Item]:
    """Its features, but for the waypoints of a DJI mission, which are added to ``waylines``."""
    root = parse_xml(data)
    if root.tag not in ("kml", "Document", "Folder", "Placemark"):
        raise UserError(f"not KML: the first element is {root.tag[:40]}")
    if (system := root.findtext(".//coordinateMode", "WGS84").strip()) not in ("WGS84", ""):
        raise UserError(f"its coordinateMode is {system[:40]}; export the mission in WGS84")
    indexed, surveyed = dji.waylines_in(root, is_wpml=is_wpml), dji.surveyed_in(root)
    waypoints = {placemark for wayline in indexed for placemark in wayline}
    found: dict[Element, tuple[str, Position]] = {}
    for element, titles in _features(root, ()):
        where = f"line {element.get('line')}"
        with naming(where):
            attributes = Attributes.of(_pairs(element), titles)
        where = f"{where} ({attributes.name})" if attributes.name else where
        with naming(where):
            if element.tag in _NOT_READ:
                if element.tag in ("NetworkLink", "GroundOverlay") and attributes.kind == "no_fly":
                    raise UserError(
                        f"this {element.tag} may hold no-fly zones, but {_NOT_READ[element.tag]}; delete it, and import the zones themselves"
                    )
                yield LeftOut(f"{element.tag} {attributes.name}", _NOT_READ[element.tag])
                continue
            require_no_other(WGS84, _pairs(element))
            yield from attributes.notes
            if element in waypoints and attributes.kind is None:
                found[element] = attributes.name, _waypoint(element)
                continue
            for item in _geometries(element, attributes, where):
                yield replace(item, is_surveyed=True) if isinstance(item, Area) and element in surveyed else item
    waylines += filter(None, ([found[each] for each in wayline if each in found] for wayline in indexed))


def _features(element: Element, titles: Sequence[str]) -> Iterator[tuple[Element, Sequence[str]]]:
    """Each with the name of a folder round it, if that forbids flight."""
    if element.tag == "Placemark" or element.tag in _NOT_READ:
        yield element, titles
    elif element.tag in ("Document", "Folder"):
        with naming(f"line {element.get('line')}"):
            require_no_other(WGS84, _pairs(element))
        titles = [name] if mentions_no_fly(name := element.findtext("name", "")) else titles
    for child in element:
        yield from _features(child, titles)


def _pairs(feature: Element) -> Iterator[tuple[str, str]]:
    name, description = feature.findtext("name", ""), feature.find("description")
    prose = "" if description is None else " ".join(description.itertext())
    data = [(item.get("name", ""), item.findtext("value", "")) for item in feature.iterfind("ExtendedData/Data")]
    data += [(item.get("name", ""), item.text or "") for item in feature.iterfind("ExtendedData/*/SimpleData")]
    # 地理院地図 and ArcGIS write a feature's attributes as a table in its description.
    table = [(html.unescape(key), html.unescape(value)) for key, value in _TABLE_ROW.findall(prose)]
    yield "name", name
    for key, value in data + [(f"description.{key}" if data else key, value) for key, value in table]:
        yield f"data.{key}" if name and key.lower() == "name" else key, value
    yield "description", html.unescape(re.sub(r"<[^<>]*>", " ", _TABLE_ROW.sub(" ", prose)))
    yield "snippet", feature.findtext("Snippet", "")


def _waypoint(placemark: Element) -> Position:
    positions = [position for point in placemark.iterfind("Point") for position in _positions(point)]
    if len(positions) != 1 or is_blank(positions[0]):
        raise UserError("a waypoint needs exactly one real longitude,latitude")
    return positions[0]


def _geometries(parent: Element, attributes: Attributes, where: str) -> Iterator[Item]:
    geometries = [child for child in parent if child.tag in _GEOMETRIES]
    if not geometries:
        yield attributes.unplaced(where, "it has no geometry")
    for geometry in geometries:
        match geometry.tag:
            case "Point" if not _positions(geometry):
                yield attributes.unplaced(where, "its Point has no coordinates")
            case "Point":
                if len(positions := _positions(geometry)) != 1:
                    raise UserError("a Point needs exactly one longitude,latitude")
                yield from attributes.point(positions[0], where)
            case "LineString":
                yield attributes.line(_positions(geometry))
            case "LinearRing":
                yield attributes.area(polygon([_positions(geometry)]))
            case "Polygon":
                if len(outlines := geometry.findall("outerBoundaryIs/LinearRing")) != 1:
                    raise UserError("a Polygon needs exactly one outer boundary")
                rings = outlines + geometry.findall("innerBoundaryIs/LinearRing")
                yield attributes.area(polygon(map(_positions, rings)))
            case "MultiGeometry":
                yield from _geometries(geometry, attributes, where)
            case other:
                yield attributes.unplaced(where, f"a {other} is neither a place nor an area")


def _positions(geometry: Element) -> list[Position]:
    spaced_once = " ".join(geometry.findtext("coordinates", "").split())
    return [_position(numbers) for numbers in re.sub(" ?, ?", ",", spaced_once).split()]


def _position(numbers: str) -> Position:
    try:
        lon, lat, *height = map(float, numbers.split(","))
        if len(height) <= 1:
            return geographic(lat, lon)
    except ValueError:
        pass
    raise UserError(f"{numbers[:60]} is not longitude,latitude")
