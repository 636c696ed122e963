"""Reads KML and KMZ. It follows no link and expands no entity."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.attributes import Attributes
from nllm_ros.sites.items import MOST_BYTES, Item, LeftOut, Position, geographic, naming, polygon, require_modest

DEEPEST = 64
_NOT_READ = {
    "NetworkLink": "links to other files are not followed",
    "GroundOverlay": "it is a picture",
    "ScreenOverlay": "it is a picture",
    "PhotoOverlay": "it is a picture",
    "Tour": "it is a camera tour",
}
_GEOMETRIES = ("Point", "LineString", "LinearRing", "Polygon", "MultiGeometry", "Track", "MultiTrack", "Model")
_TABLE_ROW = re.compile(r"<tr[^<>]*>\s*<t[dh][^<>]*>([^<]*)</t[dh]>\s*<td[^<>]*>([^<]*)</td>\s*</tr>", re.IGNORECASE)


def read_kmz(data: bytes) -> Iterator[Item]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(".kml") and not member.filename.startswith("__MACOSX/")
            ]
            if not members:
                raise UserError("the archive holds no .kml file")
            if sum(member.file_size for member in members) > MOST_BYTES:
                raise UserError(f"larger than {MOST_BYTES >> 20} MiB when unpacked")
            documents = [(member.filename, _unpack(archive, member)) for member in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise UserError(f"not a readable KMZ archive: {error}") from None
    require_modest(*(document for _, document in documents))
    for name, document in documents:
        with naming(name):
            yield from read_kml(document)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only for these two does a bounded read bound the memory, whatever size the archive claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
        raise UserError("the archive is encrypted, or compressed in a way that KMZ does not allow")
    with archive.open(member) as file:
        return file.read(member.file_size)


def read_kml(data: bytes) -> Iterator[Item]:
    root = _Parser().parse(data)
    if root.tag not in ("kml", "Document", "Folder", "Placemark"):
        raise UserError(f"not KML: the first element is {root.tag[:40]}")
    for tag, why in _NOT_READ.items():
        yield from (LeftOut(f"{tag} {element.findtext('name', '')}", why) for element in root.iter(tag))
    for placemark in root.iter("Placemark"):
        where = f"line {placemark.get('line')}"
        with naming(where):
            attributes = Attributes.of(_pairs(placemark))
        where = f"{where} ({attributes.name})" if attributes.name else where
        with naming(where):
            yield from _geometries(placemark, attributes, where)


def _pairs(placemark: Element) -> Iterator[tuple[str, str]]:
    name = placemark.findtext("name", "")
    data = [(item.get("name", ""), item.findtext("value", "")) for item in placemark.iterfind("ExtendedData/Data")]
    data += [(item.get("name", ""), item.text or "") for item in placemark.iterfind("ExtendedData/*/SimpleData")]
    # 地理院地図 and ArcGIS write a feature's attributes as a table in its description.
    table = _TABLE_ROW.findall(placemark.findtext("description", ""))
    data += [(html.unescape(key), html.unescape(value)) for key, value in table if not data]
    yield "name", name
    yield from ((key, value) for key, value in data if not (name and key.lower() == "name"))


def _geometries(parent: Element, attributes: Attributes, where: str) -> Iterator[Item]:
    geometries = [child for child in parent if child.tag in _GEOMETRIES]
    if not geometries:
        yield LeftOut(where, "it has no geometry")
    for geometry in geometries:
        match geometry.tag:
            case "Point" if not _positions(geometry):
                yield LeftOut(where, "its Point has no coordinates")
            case "Point":
                if len(positions := _positions(geometry)) != 1:
                    raise UserError("a Point needs exactly one longitude,latitude")
                yield from attributes.point(positions[0])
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
                yield LeftOut(where, f"a {other} is neither a place nor an area")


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


class _Parser:
    """Builds a tree of bounded size. Prefixes are dropped, since KML has had several namespaces and files mix them."""

    def __init__(self) -> None:
        self._tree = TreeBuilder()
        self._depth = 0
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._tree.data
        self._expat.StartDoctypeDeclHandler = self._doctype

    def parse(self, data: bytes) -> Element:
        try:
            self._expat.Parse(data.lstrip(), True)
        except expat.ExpatError as error:
            raise UserError(f"not well-formed XML in UTF-8: {error}") from None
        except (ValueError, LookupError):
            raise UserError("its encoding cannot be read; save it as UTF-8") from None
        return self._tree.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            raise UserError(f"nested deeper than {DEEPEST}")
        self._tree.start(tag.rpartition(":")[2], {**attributes, "line": str(self._expat.CurrentLineNumber)})

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag.rpartition(":")[2])

    def _doctype(self, name: str, system_id: str | None, public_id: str | None, declares: int) -> None:
        if declares or system_id:
            raise UserError("a DOCTYPE that declares entities is not accepted; KML needs none")
