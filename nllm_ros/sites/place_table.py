"""Reads a table of places as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any, TypeAlias

import charset_normalizer
import shapely
from shapely.errors import ShapelyError

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.attributes import Attributes
from nllm_ros.sites.datums import WGS84, datum_declared
from nllm_ros.sites.geojson import read_geometry
from nllm_ros.sites.headings import heading_of
from nllm_ros.sites.items import Item, LeftOut, Note, naming
from nllm_ros.sites.kinds import mentions_no_fly
from nllm_ros.sites.table_positions import POSITION_COLUMNS, Declared, Doubts

_Rows: TypeAlias = list[tuple[int, list[str]]]

HEADER_WITHIN_ROWS = 30
MOST_ROWS = 200_000
_POSITION_FIELDS = {field for needed in POSITION_COLUMNS for field in needed}
_WKT = re.compile(r"(MULTI)?(POINT|LINESTRING|POLYGON)\b", re.IGNORECASE)  # the others nest without limit
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def read_place_table(data: bytes) -> Iterator[Item]:
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_ROWS:
        raise UserError(f"more than {MOST_ROWS:,} rows; cut it down to the site")
    text = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "cp932", "utf_16"], threshold=100, preemptive_behaviour=False
    ).best()
    if text is None:
        raise UserError("neither UTF-8 nor Shift_JIS (CP932) text; save it as CSV UTF-8")
    yield from _Table(*_split(str(text))).items()


class _Table:
    def __init__(self, delimiter: str, titles: list[str], header: list[str], rows: _Rows) -> None:
        self._delimiter, self._header, self._columns = delimiter, header, _columns(header)
        self._rows = [(line, row) for line, row in rows if any(row) and row != header]
        self._placing = [index for index, field in self._columns.items() if field in _POSITION_FIELDS]
        self._declared = Declared.by([header[index] for index in self._placing])
        self._unused = [heading for index, heading in enumerate(header) if heading and index not in self._columns]
        self._forbidding = list(filter(mentions_no_fly, titles))[:1]
        footnotes = [cell for _, row in self._rows if not self._is_placed(row) for cell in row]
        self._doubts = Doubts.of([*titles, *footnotes])

    def items(self) -> Iterator[Item]:
        if self._unused:
            yield LeftOut(f"the columns {', '.join(self._unused)}", "a place has no such setting")
        if (notation := self._declared.notation) in ("minutes", "seconds"):
            yield Note(f"as the headings say, a bare number was read as degrees packed with {notation}")
        rows = [(line, row, self._cells(row)) for line, row in self._rows]
        said = {cells["datum"] for _, row, cells in rows if "datum" in cells and self._is_placed(row)}
        is_mixed = self._declared.datum is None and any(datum_declared(cell) not in (WGS84, None) for cell in said)
        converted = set()
        for line, row, cells in rows:
            where = f"line {line} ({cells['name']})" if "name" in cells else f"line {line}"
            with naming(where):
                self._require_in_columns(row)
                attributes = Attributes.of(self._pairs(row), self._forbidding * self._is_placed(row))
                if not self._is_placed(row):
                    yield attributes.unplaced(where, "the row has no position")
                    continue
                if is_mixed and "datum" not in cells:
                    raise UserError("other rows name their datum (測地系), and this one must too")
                remarks = [cell for index, cell in enumerate(row) if cell and index not in self._columns]
                self._declared.require_unchallenged(self._doubts, cells)
                self._declared.require_unchallenged(Doubts.of(remarks), cells)
                conversion = self._declared.conversion(cells)
                yield from conversion.notes if conversion not in converted else ()
                converted.add(conversion)
                yield from attributes.notes
                if "wkt" in cells:
                    yield from read_geometry(_from_wkt(cells["wkt"]), attributes, where, conversion)
                else:
                    yield from attributes.point(self._declared.position(cells, conversion), where)

    def _is_placed(self, row: list[str]) -> bool:
        return any(row[index] for index in self._placing if index < len(row))

    def _cells(self, row: list[str]) -> dict[str, str]:
        return {self._columns[index]: cell for index, cell in self._filled(row) if index in self._columns}

    def _pairs(self, row: list[str]) -> list[tuple[str, str]]:
        return [(self._header[index], cell) for index, cell in self._filled(row) if index not in self._placing]

    def _filled(self, row: list[str]) -> Iterator[tuple[int, str]]:
        for index, cell in enumerate(row):
            # A semicolon goes with decimal commas.
            has_thousands = self._delimiter != ";" and self._columns.get(index, "").endswith("_m")
            if cell:
                yield index, _THOUSANDS.sub("", cell) if has_thousands else cell

    def _require_in_columns(self, row: list[str]) -> None:
        if any(row[len(self._header) :]):
            raise UserError("more cells than the header has; put quotes round text that holds a comma")
        for index, (cell, after) in enumerate(pairwise(row)):
            is_angle = self._columns.get(index) in ("lat", "lon", "x", "y") and index + 1 not in self._columns
            if is_angle and re.fullmatch(r"\D{0,2}\d{1,3}[°度]?", cell) and re.fullmatch(r"\d[\d.]*['′分]?", after):
                raise UserError(f"the angle {cell} seems to go on in the next column; put each angle in one cell")


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any("\n" in cell and cell.count(delimiter) >= max(len(row) - 1, 2) for cell in row):
                raise csv.Error("a quotation mark is not closed, so rows run together")
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise UserError(f"line {reader.line_num}: {error}") from None


def _split(text: str) -> tuple[str, list[str], list[str], _Rows]:
    """The delimiter; any titles; the header, which lies under them; and the rows after it."""
    for delimiter in ",\t;|":
        rows = _rows(text, delimiter)
        titles: list[str] = []
        for _, row in islice(rows, HEADER_WITHIN_ROWS):
            fields = {found.field for heading in row if (found := heading_of(heading))}
            if len(fields) > 1 and any(fields.issuperset(needed) for needed in POSITION_COLUMNS):
                return delimiter, titles, row, list(rows)
            titles.append(" ".join(filter(None, row)))
    raise UserError("no header row names the columns; expected 名前,緯度,経度 or name,lat,lon")


def _columns(header: list[str]) -> dict[int, str]:
    """The field of each column that is read."""
    ranked = sorted((found, index) for index, heading in enumerate(header) if (found := heading_of(heading)))
    firsts: dict[str, int] = {}
    for found, index in ranked:
        first = firsts.setdefault(found.field, index)
        if (
            first != index
            and found.field != "aliases"
            and (found.field not in ("name", "datum") or header[first] == header[index])
        ):
            raise UserError(f"the columns {header[first]} and {header[index]} mean the same; remove one")
    if "name" not in firsts:
        raise UserError("no column holds the names; head one 名前 or name")
    # QGIS's X and Y are longitude and latitude. Beside other positions they are a surveyor's, in metres.
    others = any(firsts.keys() >= set(needed) for needed in POSITION_COLUMNS if "x" not in needed)
    unread = ("x", "y") if others or not firsts.keys() >= {"x", "y"} else ()
    read = {index: field for field, index in firsts.items() if field not in unread}
    return read | {index: found.field for found, index in ranked if found.field == "aliases"}


def _from_wkt(cell: str) -> Any:
    try:
        if _WKT.match(cell):
            return shapely.from_wkt(cell).__geo_interface__
    except ShapelyError:
        pass
    raise UserError(f"{cell[:40]} is not a whole WKT point, line or polygon")
