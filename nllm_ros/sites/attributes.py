"""What a feature's attributes say of it: a CSV's columns, GeoJSON's properties or KML's extended data.

A name never gives a meaning. Only the ``kind`` attribute does.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.geodesy import many_to_local
from nllm_ros.domain.names import name_key
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.items import Area, Home, Item, LeftOut, Line, Meaning, Place, Position, Shape, circle, polygon

Kind: TypeAlias = Literal["place", "home", "obstacle", "route", "no_fly", "fence"]

_HEADINGS = {
    "name": (
        "name 名前 名称 地点名 地点名称 場所名 施設名 施設名称 設備名 設備名称 箇所名 圃場名 ポイント名 測点名 点名 地名 地点 場所 "
        "place_name point_name title label タイトル ラベル place cityname 市町村名 市町村名称"
    ),
    "kind": "kind 種別 種類",
    "aliases": "aliases alias 別名 読み よみがな 読み仮名 読み方 ふりがな かな 名称_カナ",
    "height_m": "height_m height 高さ",
    "radius_m": "radius_m radius 半径",
    "lat": "lat latitude 緯度 北緯",
    "lon": "lon lng long longitude 経度 東経",
    "lat_lon": "latlon latlng 緯度経度 座標",
    "north_m": "north_m north 北",
    "east_m": "east_m east 東",
    "wkt": "wkt wkt_geom",
    "x": "x",
    "y": "y",
}
_KINDS: Mapping[Kind, str] = {
    "place": "place 地点 場所",
    "home": "home ホーム 離着陸地点 離陸地点",
    "obstacle": "obstacle 障害物",
    "route": "route ルート 経路",
    "no_fly": "no_fly no_fly_zone exclusion 飛行禁止 飛行禁止区域 飛行禁止エリア 禁止 禁止区域 進入禁止 立入禁止",
    "fence": "fence inclusion フェンス ジオフェンス 飛行範囲",
}
_LONGEST_TEXT = 300
_UNIT = re.compile(r"[(\[]([^(\[]*)[)\]]$")
_CIRCLE_CORNERS = 24
_METRES = ("m", "めーとる", "meter", "meters", "metre", "metres")


def _key(word: str) -> str:
    return re.sub(r"[-_・,]", "", name_key(word))


_FIELD_BY_KEY = {
    _key(word): (rank, field) for field, words in _HEADINGS.items() for rank, word in enumerate(words.split())
}
_KIND_BY_KEY = {_key(word): kind for kind, words in _KINDS.items() for word in words.split()}


def field_of(heading: str) -> tuple[int, str] | None:
    """The field that a heading such as 緯度(度) names, after its rank: where two name one field, the lower wins."""
    key = _key(heading[:_LONGEST_TEXT])
    found, unit = _FIELD_BY_KEY.get(_UNIT.sub("", key)), _UNIT.search(key)
    if found and found[1].endswith("_m") and unit and unit[1] not in _METRES:
        raise UserError(f"{heading}: give lengths in metres")
    return found


def metres(text: str) -> float:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    if not (found := re.fullmatch(r"'?([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d\d?)?) ?(?:m|メートル)?", plain)):
        raise UserError(f"{text[:40]} is not a number of metres; write it like 1200.5")
    return float(found[1])


@dataclass(frozen=True, slots=True)
class Attributes:
    """Lengths stay text until they are needed: a polygon's 高さ may say anything."""

    name: str = ""
    kind: Kind | None = None
    aliases: tuple[str, ...] = ()
    height: str = ""
    radius: str = ""
    other_kind: str = ""  # as written, where it is none of ours

    @staticmethod
    def of(pairs: Iterable[tuple[str, str]]) -> "Attributes":
        known = [(found, value.strip()) for key, value in pairs if value.strip() and (found := field_of(key))]
        values = {field: value[:_LONGEST_TEXT] for (_, field), value in sorted(known, reverse=True)}
        spellings = "、".join(value for (_, field), value in known if field == "aliases")
        if len(spellings) > _LONGEST_TEXT:
            raise UserError(f"its aliases are longer than {_LONGEST_TEXT} characters in all")
        aliases = (alias.strip() for alias in re.split(r"[、,，;；|/／\n]", spellings))
        kind = _KIND_BY_KEY.get(_key(values.get("kind", "")))
        return Attributes(
            name=values.get("name", ""),
            kind=kind,
            aliases=tuple(filter(None, aliases)),
            height=values.get("height_m", ""),
            radius=values.get("radius_m", ""),
            other_kind="" if kind else values.get("kind", ""),
        )

    def point(self, position: Position) -> Iterator[Item]:
        radius_m = metres(self.radius) or None if self.radius else None
        if self.kind == "home":
            yield Home(self.name, position)
        elif radius_m is None:
            yield from self._bare_point(position)
        elif self.height and self.kind not in ("no_fly", "fence"):
            yield Place(self.name, position, self.aliases, metres(self.height), radius_m)
        elif self.kind == "place":
            yield Place(self.name, position, self.aliases)
            yield LeftOut(f"the radius of {self.name}", "an obstacle needs a height too")
        else:
            yield self.area(circle(position, radius_m))

    def _bare_point(self, position: Position) -> Iterator[Item]:
        if self.kind in ("no_fly", "fence", "obstacle"):
            raise UserError(f"a point of kind {self.kind} needs a radius (半径) in metres")
        yield Place(self.name, position, self.aliases)
        if self.other_kind:
            yield LeftOut(
                f"the kind {self.other_kind}", f"it is none of {', '.join(_KINDS)}, so the point is a plain place"
            )
        if self.height:
            yield LeftOut(f"the height of {self.name}", "without a radius (半径) it is a plain place, not an obstacle")

    def area(self, shape: Shape) -> Area:
        meanings: dict[Kind | None, Meaning] = {"fence": "fence", "no_fly": "no_fly", "obstacle": "no_fly"}
        return Area(self.name, shape, meanings.get(self.kind))

    def line(self, positions: list[Position]) -> Line | Area:
        if self.kind != "route" and _is_circle(positions):
            return self.area(polygon([positions]))
        if self.kind in ("no_fly", "fence", "obstacle"):
            raise UserError(f"a line cannot be of kind {self.kind}; draw it as a polygon")
        return Line(self.name, tuple(Place("", position) for position in positions), self.kind == "route")


def _is_circle(positions: list[Position]) -> bool:
    """Google Earth's circle tool saves its circle as a line."""
    if len(positions) < _CIRCLE_CORNERS or positions[0] != positions[-1]:
        return False
    lats, lons = ([position[axis] for position in positions] for axis in ("lat", "lon"))
    centre = Anchor(lat=(min(lats) + max(lats)) / 2, lon=(min(lons) + max(lons)) / 2)
    radii_m = np.hypot(*many_to_local(centre, lats, lons).T)
    return bool(radii_m.min() > 0.97 * radii_m.max())
