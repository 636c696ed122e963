"""Reads the position in a table's row, in the datum and the notation that the table declares."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nllm_ros.domain.errors import UserError
from nllm_ros.sites import datums
from nllm_ros.sites.attributes import metres
from nllm_ros.sites.degrees import Notation, degrees, notation_in
from nllm_ros.sites.headings import folded, heading_of
from nllm_ros.sites.items import Position

POSITION_COLUMNS = (("lat", "lon"), ("lat_lon",), ("north_m", "east_m"), ("y", "x"), ("wkt",))
_LONGEST_POSITION = 100  # normalising is quadratic in a run of combining marks
_HARMLESS = re.compile(
    r"[\W_]|単位|形式|表記|方式|必須|任意|半角|中心|代表点|[北南]緯|[東西]経|緯度|経度|gps|gnss|rtk|lat|lon|cent(?:er|re)|[news]"
)
_PROJECTED = re.compile(r"平面直角|公共座標|任意座標|(?<![a-z])utm(?![a-z])|第?(?:\d\d?|[ivx]+)系")


@dataclass(frozen=True, slots=True)
class Doubts:
    """Titles, footnotes or remarks that may bear on positions. They may as well say what the positions were before
    someone converted them, so they are never acted on."""

    datum: str
    notation: str
    projection: str

    @staticmethod
    def of(remarks: Sequence[str]) -> "Doubts":
        return Doubts(
            next(filter(datums.names_another, remarks), ""),
            next((remark for remark in remarks if notation_in(remark)[0] in ("minutes", "seconds")), ""),
            next((remark for remark in remarks if _PROJECTED.search(folded(remark))), ""),
        )


@dataclass(frozen=True, slots=True)
class Declared:
    """What the headings of the position's columns say. One that says nothing follows the other."""

    datum: int | None
    notation: Notation | None

    @staticmethod
    def by(headings: Sequence[str]) -> "Declared":
        codes, notations = set(), set()
        for heading in headings:
            remark = found.remark if (found := heading_of(heading)) and not found.field.endswith("_m") else ""
            notation, rest = notation_in(datums.without_datums(remark))
            if _HARMLESS.sub("", rest):
                raise UserError(
                    f"the column {heading} may not hold degrees in WGS 84; "
                    "if it does, head it 緯度 or 経度 alone, and otherwise convert it"
                )
            codes.add(datums.datum_declared(remark))
            notations.add(notation)
        if len(codes - {None}) > 1 or len(notations - {None}) > 1:
            raise UserError(f"the columns {' and '.join(headings)} differ in datum or notation")
        return Declared(next(filter(None, codes), None), next(filter(None, notations), None))

    def require_unchallenged(self, doubts: Doubts, cells: Mapping[str, str]) -> None:
        is_bare = any(re.fullmatch(r"[-+\d., ]+", cells.get(field, "")) for field in ("lat", "lat_lon", "y"))
        if doubts.datum and self.datum is None and "datum" not in cells and "north_m" not in cells:
            raise UserError(
                f"「{doubts.datum[:80]}」 names another datum, which would move a zone by 400 m; "
                "head the columns like 緯度(日本測地系) or 緯度(世界測地系), or give each row a 測地系"
            )
        if doubts.notation and self.notation is None and is_bare:
            raise UserError(
                f"「{doubts.notation[:80]}」 suggests packed angles; head the columns like 緯度(度分秒) or 緯度(度)"
            )
        if doubts.projection and "y" in cells:
            raise UserError(f"「{doubts.projection[:80]}」 suggests that X and Y are metres; export degrees")

    def conversion(self, cells: Mapping[str, str]) -> datums.Conversion:
        code = self.datum
        if cell := cells.get("datum"):
            beside_degrees = _PROJECTED.search(folded(cell)) and ("lat" in cells or "lat_lon" in cells)
            own = datums.datum_declared(cell) or (beside_degrees and (code or datums.WGS84))
            if not own or code not in (None, own) or (_PROJECTED.search(folded(cell)) and not beside_degrees):
                raise UserError(
                    f"the datum {cell[:40]} is unknown, or is not the headings'; give degrees in 世界測地系"
                )
            code = own
        conversion = datums.conversion_from(code or datums.WGS84)
        if conversion.is_projected and "wkt" not in cells:  # surveyors and QGIS disagree on which of X and Y is north
            raise UserError(f"EPSG:{code} is in metres; export latitude and longitude, WKT or GeoJSON")
        return conversion

    def position(self, cells: Mapping[str, str], conversion: datums.Conversion) -> Position:
        given = [needed for needed in POSITION_COLUMNS if cells.keys() & needed]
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
        notation = self.notation or "degrees"
        lat, lon = degrees(values[0], "latitude", notation), degrees(values[1], "longitude", notation)
        if notation == "degrees" and max(abs(lat), abs(lon)) > 180:
            raise UserError(
                f"{values[0]} and {values[1]} are not degrees on the Earth; "
                "if minutes and seconds are packed in them, head the columns like 緯度(度分秒) or 緯度(度分)"
            )
        return conversion.position(lon, lat)
