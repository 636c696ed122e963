"""Why a background cannot be drawn: in English for the command line, and in Japanese for the page."""

from enum import Enum


class Cause(Enum):
    UNREADABLE = "it is missing, or may not be read", "ファイルがないか、読み取れません"
    UNKNOWN_KIND = (
        "it is not MBTiles, a GeoTIFF or a folder of z/x/y tiles",
        "MBTiles、GeoTIFF、XYZタイルのどれでもありません",
    )
    PMTILES = "PMTiles is not read; convert it to MBTiles", "PMTilesには対応していません"
    VECTOR = "it holds vector tiles; give PNG, JPEG or WebP tiles", "ベクトルタイルには対応していません"
    NO_TILES = "it holds no z/x/y tiles of PNG, JPEG or WebP", "画像のタイルが入っていません"
    DAMAGED = "it is truncated or damaged", "ファイルが途中で切れているか、壊れています"
    LARGE_TILE = "a tile is larger than 1024 pixels or 4 MiB", "タイルが大きすぎます"
    NOT_PLACED = "it has no coordinate system or position of its own", "座標の情報が入っていません"
    NOT_A_PHOTO = "it is not an 8-bit picture; heights go to `nllm-ros site import`", "8ビットの画像ではありません"
    LARGE_PHOTO = (
        "it is too large to draw without tiles and overviews; convert it with `gdal_translate -of COG`",
        "画像が大きすぎます（COG形式に変換してください）",
    )
    ELSEWHERE = "it shows nothing within limits.max_range_m of home", "この現場の範囲が入っていません"
    GAVE_UP = "drawing it took too long, or crashed", "描画が終わりませんでした"

    @property
    def english(self) -> str:
        return self.value[0]

    @property
    def japanese(self) -> str:
        return f"背景地図を表示できません：{self.value[1]}。"


class Unusable(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause
