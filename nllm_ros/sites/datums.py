"""Brings positions to WGS 84 from the datum or the projection that a file declares."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pyproj import CRS, Transformer
from pyproj.exceptions import ProjError

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.headings import folded, heading_of
from nllm_ros.sites.items import Note, Position, geographic

WGS84, TOKYO = 4326, 4301
_AS_GOOD_AS_WGS84 = {WGS84, 4979, 4612, 6668, 4947, 6667, 6697}  # and JGD2000's and JGD2011's
_EPSG = re.compile(r"(?:epsg|srid|wkid)(?::[\d.]*:|/0/|(?:code)?[-:= '\"]*)(\d{4,6})(?!\d)")
_WORLD = re.compile(
    r"(?:世界|新|新日本)測地系|日本測地系\(?20\d\d|測地成果20\d\d|jgd[- ]?20\d\d|wgs[- ]?(?:19)?84|crs:?84|itrf[- ]?\d*|grs[- ]?80"
)
_TOKYO = re.compile(r"(?:旧?日本|旧|東京)測地系?|旧座標|tokyo[- ]?(?:datum|97)|tky2jgd|bessel|べっせる")
_FOREIGN = re.compile(r"(?<![a-z0-9])(?:gcj[- ]?02|bd-?09|nad ?27|ed ?50|osgb ?36|wgs[- ]?72)(?![a-z0-9])")
_SHORT = {
    "世界": WGS84,
    "新": WGS84,
    "wgs": WGS84,
    "jgd": WGS84,
    "日本": TOKYO,
    "旧": TOKYO,
    "tokyo": TOKYO,
    "tky": TOKYO,
}
_UNKNOWN = 0
_BEYOND_ITS_AREA_DEG = 1
_MAINLAND_FROM_LAT = 30


def datums_in(text: str) -> set[int]:
    """The EPSG code of each datum that the text mentions, or 0 for one that we do not convert."""
    plain, worldly = _WORLD.subn(" ", folded(text))
    codes = {int(code) for code in _EPSG.findall(plain)}
    codes |= {
        code
        for code, found in ((WGS84, worldly), (TOKYO, _TOKYO.search(plain)), (_UNKNOWN, _FOREIGN.search(plain)))
        if found
    }
    return {WGS84 if code in _AS_GOOD_AS_WGS84 else code for code in codes}


def datum_declared(text: str) -> int | None:
    """The one datum that a heading's remark or a datum's cell declares, where 旧 or a bare code is enough."""
    plain = folded(text)
    if plain in _SHORT:
        return _SHORT[plain]
    codes = datums_in(f"epsg:{plain}" if plain.isdecimal() else plain)
    if len(codes) > 1 or _UNKNOWN in codes:
        raise UserError(f"{text[:60]} does not name one datum that can be converted; give the positions in WGS 84")
    return next(iter(codes), None)


def without_datums(remark: str) -> str:
    return "" if remark in _SHORT else _TOKYO.sub(" ", _EPSG.sub(" ", _WORLD.sub(" ", folded(remark))))


def names_another(text: str, code: int = WGS84) -> bool:
    return any(other != code and not _is_on_wgs84(other) for other in datums_in(text))


def require_no_other(code: int, pairs: Iterable[tuple[str, str]]) -> None:
    """An attribute may say what positions are in, or what they were in before a conversion, so it is never acted on."""
    for heading, text in pairs:
        is_datum = (found := heading_of(heading)) and found.field == "datum"
        if names_another(f"epsg:{datum_declared(text)}" if is_datum and datum_declared(text) else text, code):
            raise UserError(
                f"{heading[:40]} 「{text[:80]}」 names another datum, which would move a zone by 400 m; "
                "convert the file to WGS 84 if that has not been done, and delete those words"
            )


@lru_cache(maxsize=32)
def _is_on_wgs84(code: int) -> bool:
    """A surveyor's table may name the projection of its X and Y, beside latitudes and longitudes that are right."""
    try:
        beneath = CRS.from_epsg(code).geodetic_crs
    except ProjError:
        return False
    return beneath is not None and beneath.to_epsg() in _AS_GOOD_AS_WGS84


class Conversion:
    """From one coordinate system, whose x is east. It refuses a position that cannot be in that system."""

    def __init__(self, code: int) -> None:
        self.code = code
        try:
            crs = CRS.from_epsg(code)
            # Where PROJ knows no shift between two datums, a ballpark transformation takes them to be the same.
            self._transformer = Transformer.from_crs(crs, WGS84, always_xy=True, allow_ballpark=False)
        except ProjError:
            raise UserError(f"EPSG:{code} is not known, or cannot be converted; export the file in WGS 84") from None
        if not (crs.is_geographic or crs.is_projected):
            raise UserError(f"EPSG:{code} is not for positions on a map; export the file in WGS 84")
        self.is_projected = bool(crs.is_projected)
        self._name = f"EPSG:{code} ({crs.name})"
        self._is_tokyo = crs.geodetic_crs is not None and crs.geodetic_crs.to_epsg() == TOKYO
        self._bounds = crs.area_of_use.bounds if crs.area_of_use and code not in _AS_GOOD_AS_WGS84 else None

    @property
    def notes(self) -> list[Note]:
        accuracy = "; from the Tokyo datum (日本測地系) that is good to about 10 m" * self._is_tokyo
        return [Note(f"coordinates were converted from {self._name} to WGS 84{accuracy}")] * (self.code != WGS84)

    def position(self, x: float, y: float) -> Position:
        if self.code == WGS84:
            return geographic(y, x)
        if not (x or y):
            return geographic(0, 0)  # an empty position stays one, and does not become the system's origin
        if not self.is_projected:
            geographic(y, x)
        elif abs(x) <= 180 and abs(y) <= 90 and self._covers(x, y):
            raise UserError(f"{x:g}, {y:g} look like degrees, but {self._name} is in metres; correct the file's crs")
        lon, lat = self._transformer.transform(x, y)
        if not self._covers(lon, lat):
            raise UserError(f"{x:g}, {y:g} lies outside the area of {self._name}; check the system and the axes' order")
        if self._is_tokyo and lat < _MAINLAND_FROM_LAT:
            raise UserError(
                "on the southern islands the Tokyo datum has errors of its own; convert it with GSI's TKY2JGD"
            )
        return geographic(lat, lon)

    def _covers(self, lon: float, lat: float) -> bool:
        if self._bounds is None:
            return True
        west, south, east, north = self._bounds
        width = (east - west) % 360 or 360
        slack = _BEYOND_ITS_AREA_DEG
        return south - slack <= lat <= north + slack and (lon - west + slack) % 360 <= width + 2 * slack


conversion_from = lru_cache(maxsize=32)(Conversion)
