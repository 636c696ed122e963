"""Reads a table of places as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any

import charset_normalizer
import shapely
from shapely.errors import ShapelyError

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.attributes import Attributes, field_of, metres
from nllm_ros.sites.geojson import read_geometry
from nllm_ros.sites.items import Item, LeftOut, Position, geographic, naming

HEADER_WITHIN_ROWS = 30
MOST_ROWS = 200_000
_LONGEST_POSITION = 100  # normalising is quadratic in a run of combining marks
_POSITION_COLUMNS = (("lat", "lon"), ("lat_lon",), ("north_m", "east_m"), ("y", "x"), ("wkt",))
_WKT = re.compile(r"(MULTI)?(POINT|LINESTRING|POLYGON)\b", re.IGNORECASE)  # the others nest without limit
_HEMISPHERES = {"latitude": ("N|北緯", "S|南緯"), "longitude": ("E|東経", "W|西経")}
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_DECIMAL = re.compile(r"(\d{1,9}(?:[.,]\d+)?(?:E[-+]\d\d)?)[°度]?")
_SEXAGESIMAL = re.compile(
    r"(\d{1,3})[°度: ] ?([0-5]?\d(?:\.\d+)?)(?:['′’分: ] ?(?:([0-5]?\d(?:\.\d+)?)(?:[\"”秒]|['′]{2})?)?)?"
)


def read_place_table(data: bytes) -> Iterator[Item]:
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_ROWS:
        raise UserError(f"more than {MOST_ROWS:,} rows; cut it down to the site")
    text = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "cp932", "utf_16"], threshold=100, preemptive_behaviour=False
    ).best()
    if text is None:
        raise UserError("neither UTF-8 nor Shift_JIS (CP932) text; save it as CSV UTF-8")
    delimiter, header, rows = _table(str(text))
    columns = _columns(header)
    if unused := [heading for index, heading in enumerate(header) if heading and index not in columns]:
        yield LeftOut(f"the columns {', '.join(unused)}", "a place has no such setting")
    for line, row in rows:
        if not any(row) or row == header:
            continue
        pairs = [(field, row[index]) for index, field in columns.items() if index < len(row) and row[index]]
        if delimiter != ";":  # which goes with decimal commas
            pairs = [(field, _THOUSANDS.sub("", cell) if field.endswith("_m") else cell) for field, cell in pairs]
        cells = dict(pairs)
        where = f"line {line} ({cells['name']})" if "name" in cells else f"line {line}"
        with naming(where):
            if any(row[len(header) :]):
                raise UserError("more cells than the header has; put quotes round text that holds a comma")
            if "wkt" in cells:
                yield from read_geometry(_from_wkt(cells["wkt"]), Attributes.of(pairs), where)
            elif position := _position(cells):
                yield from Attributes.of(pairs).point(position)
            else:
                yield LeftOut(where, "the row has no position")


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any("\n" in cell and cell.count(delimiter) >= max(len(row) - 1, 2) for cell in row):
                raise csv.Error("a quotation mark is not closed, so rows run together")
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise UserError(f"line {reader.line_num}: {error}") from None


def _table(text: str) -> tuple[str, list[str], Iterator[tuple[int, list[str]]]]:
    """The delimiter; the header, which may lie under a title; and the rows after it."""
    for delimiter in ",\t;|":
        rows = _rows(text, delimiter)
        for _, row in islice(rows, HEADER_WITHIN_ROWS):
            fields = {found[1] for heading in row if (found := field_of(heading))}
            if any(fields.issuperset(needed) for needed in _POSITION_COLUMNS):
                return delimiter, row, rows
    raise UserError("no header row names the columns; expected 名前,緯度,経度 or name,lat,lon")


def _columns(header: list[str]) -> dict[int, str]:
    """The field of each column that is read."""
    ranked = sorted((found, index) for index, heading in enumerate(header) if (found := field_of(heading)))
    firsts: dict[str, int] = {}
    for (_, field), index in ranked:
        first = firsts.setdefault(field, index)
        if first != index and field != "aliases" and (field != "name" or header[first] == header[index]):
            raise UserError(f"the columns {header[first]} and {header[index]} mean the same; remove one")
    if "name" not in firsts:
        raise UserError("no column holds the names; head one 名前 or name")
    # QGIS's X and Y are longitude and latitude. Beside other positions they are a surveyor's, in metres.
    others = any(firsts.keys() >= set(needed) for needed in _POSITION_COLUMNS if "x" not in needed)
    unread = ("x", "y") if others or not firsts.keys() >= {"x", "y"} else ()
    read = {index: field for field, index in firsts.items() if field not in unread}
    return read | {index: field for (_, field), index in ranked if field == "aliases"}


def _from_wkt(cell: str) -> Any:
    try:
        if _WKT.match(cell):
            return shapely.from_wkt(cell).__geo_interface__
    except ShapelyError:
        pass
    raise UserError(f"{cell[:40]} is not a whole WKT point, line or polygon")


def _position(cells: dict[str, str]) -> Position | None:
    given = [needed for needed in _POSITION_COLUMNS if cells.keys() & needed]
    if not given:
        return None
    if missing := [field for field in given[0] if field not in cells]:
        raise UserError(f"{missing[0]} is empty")
    values = [cells[field] for field in given[0]]
    if max(map(len, values)) > _LONGEST_POSITION:
        raise UserError(f"a position is longer than {_LONGEST_POSITION} characters")
    if "north_m" in given[0]:
        return {"north_m": metres(values[0]), "east_m": metres(values[1])}
    if "lat_lon" in given[0]:
        values = re.split(r"[,、，]\s*|\s+", values[0])
        if len(values) != 2:
            raise UserError(f"{cells['lat_lon'][:60]} is not latitude, longitude")
    return geographic(_degrees(values[0], "latitude"), _degrees(values[1], "longitude"))


def _degrees(cell: str, axis: str) -> float:
    """Decimal degrees, or degrees, minutes and seconds; with a sign or a hemisphere."""
    positive, negative = _HEMISPHERES[axis]
    text = unicodedata.normalize("NFKC", cell).upper().replace("−", "-").removeprefix("'")
    unsigned, negatives = re.subn(rf"^(-|{negative})|({negative})$", "", text)
    unsigned, positives = re.subn(rf"^(\+|{positive})|({positive})$", "", unsigned)
    if negatives + positives <= 1:
        sign = -1 if negatives else 1
        if found := _DECIMAL.fullmatch(unsigned.strip()):
            return sign * float(found[1].replace(",", "."))
        if found := _SEXAGESIMAL.fullmatch(unsigned.strip()):
            return sign * (int(found[1]) + float(found[2]) / 60 + float(found[3] or 0) / 3600)
    raise UserError(f"{cell[:40]} is not a {axis}; write it like 35.5125 or 35°30′45″")
