"""Which field a heading names: a CSV's column, a GeoJSON property or KML's extended data."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.names import hiragana, name_key, visible

LONGEST_TEXT = 300

_HEADINGS = {
    "name": (
        "name 名前 名称 地点名 地点名称 場所名 施設名 施設名称 設備名 設備名称 箇所名 圃場名 ポイント名 測点名 点名 地名 地点 場所 "
        "place_name point_name title label タイトル ラベル place cityname 市町村名 市町村名称"
    ),
    "kind": "kind 種別 種類",
    "aliases": "aliases alias 別名 読み よみがな 読み仮名 読み方 ふりがな かな 名称_カナ",
    "height_m": "height_m height 高さ 全高 地上高 樹高 塔高 建物高 鉄塔高 障害物高 構造物高",
    "radius_m": "radius_m radius 半径",
    "diameter_m": "diameter_m diameter 直径",
    "lat": "lat latitude 緯度 北緯",
    "lon": "lon lng long longitude 経度 東経",
    "lat_lon": "latlon latlng 緯度経度 座標",
    "north_m": "north_m north 北",
    "east_m": "east_m east 東",
    "wkt": "wkt wkt_geom",
    "x": "x",
    "y": "y",
    "datum": "datum 測地系 座標系 座標参照系 空間参照系 crs srs srid epsg epsg_code EPSGコード",
}
_BRACKETED = re.compile(r"[(\[【〔<]([^(\[【〔<]*)[)\]】〕>]")
_METRES = "m|めーとる|meters?|metres?"
_UNIT = re.compile(rf"(.+?)(?:in|単位:?|/)?({_METRES}|km|cm|mm|ft|feet|nm|きろ|きろめーとる|せんち|ふぃーと)")
# What a size is of. 飛行高さ and a marker's radius in pixels are sizes of something else.
_OF_THE_THING = re.compile(
    r"(?:障害物?|支障物|構造物|建物|鉄?塔|樹木?|最大|最高|地上|地上から|円|区域|範囲|えりあ|(?:飛行)?禁止(?:区域|えりあ)?|安全|保護|離隔|回避"
    r"|obstacle|building|tower|tree|structure|max|circle|zone|area|nofly|nfz|exclusion|safety|buffer)の?"
)

_A_RADIUS = re.compile("半径|直径|radius|diameter")
_OF_A_SYMBOL = re.compile("marker|icon|symbol|style|pixel|px|まーかー|あいこん|記号|表示")


@dataclass(frozen=True, slots=True, order=True)
class Heading:
    rank: int  # where two name one field, the lower wins
    field: str
    remark: str = ""  # what stands in its brackets


def key_of(word: str) -> str:
    return re.sub(r"[-_・,]", "", name_key(word[:LONGEST_TEXT]))


def folded(text: str) -> str:
    """For searching text of any length. English words stay apart, and all else runs together."""
    # In pieces, since normalising is quadratic in a run of combining marks.
    pieces = (text[at : at + LONGEST_TEXT] for at in range(0, len(text), LONGEST_TEXT))
    plain = "".join(unicodedata.normalize("NFKC", visible(piece)) for piece in pieces).casefold().replace("_", " ")
    return re.sub(r"(?<![!-~]) | (?![!-~])", "", hiragana(" ".join(plain.split())))


_BY_KEY = {key_of(word): (rank, field) for field, words in _HEADINGS.items() for rank, word in enumerate(words.split())}


@lru_cache(maxsize=1024)
def heading_of(text: str) -> Heading | None:
    """A length may carry its unit, as 半径(m) or 半径m do, and any heading a remark in brackets."""
    key = key_of(text)
    bare, remarks = _BRACKETED.sub("", key).strip("*※"), _BRACKETED.findall(key)
    if (found := _BY_KEY.get(bare)) and not found[1].endswith("_m"):
        return Heading(*found, " ".join(remarks))
    stem, units = (suffixed[1], [suffixed[2]]) if (suffixed := _UNIT.fullmatch(bare)) else (bare, [])
    if (length := _length(bare) or _length(stem)) is None:
        return None
    if not all(re.fullmatch(rf"(単位:?)?({_METRES})", unit) for unit in (*units, *remarks)):
        raise UserError(f"{text[:LONGEST_TEXT]}: give lengths in metres, and head them like 半径(m)")
    return length


def may_be_radius(heading: str) -> bool:
    """Whether a heading that is none of ours may yet give a zone or an obstacle its size."""
    key = key_of(heading)
    return heading_of(heading) is None and bool(_A_RADIUS.search(key)) and not _OF_A_SYMBOL.search(key)


def _length(stem: str) -> Heading | None:
    if (found := _BY_KEY.get(stem)) and found[1].endswith("_m"):
        return Heading(*found)
    owner = _OF_THE_THING.match(stem)
    found = _BY_KEY.get(stem[owner.end() :]) if owner else None
    return Heading(len(_BY_KEY), found[1]) if found and found[1] in ("height_m", "radius_m", "diameter_m") else None
