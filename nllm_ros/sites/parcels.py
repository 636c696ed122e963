"""The farm ministry's 筆ポリゴン: GeoJSON with every field of a town, often too large to be read whole."""

import io
import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.items import MOST_BYTES, Position
from nllm_ros.sites.kinds import mentions_no_fly

MOST_FILE_BYTES = 1024 * 1024 * 1024
_CHUNK = 1024 * 1024  # characters; no feature is longer
_NAMES = {"100": "田んぼ", "200": "畑"}
_PUBLISHED = {
    *("polygon_uuid", "land_type", "issue_year", "edit_year", "history", "last_polygon_uuid"),
    *("prev_last_polygon_uuid", "local_government_cd", "point_lng", "point_lat", "old_polygon_id"),
}
_FEATURES = re.compile(r'"features"\s*:\s*\[')
_BETWEEN = re.compile(r"\s*,?\s*")
_DEGREE_M = 110_000
_SLACK_M = 1_000  # more than any datum is from another


@dataclass(frozen=True, slots=True)
class Near:
    home: Position
    range_m: float


def parcel_name(properties: Mapping[str, Any]) -> str:
    """What a field is called before it is given a number. Nothing, for a feature that is no 筆ポリゴン."""
    if not {"polygon_uuid", "land_type"} <= properties.keys():
        return ""
    return _NAMES.get(str(properties["land_type"]).removesuffix(".0"), "農地")


def holds_parcels(path: Path) -> bool:
    with suppress(OSError):
        if path.suffix.lower() in (".json", ".geojson") and path.is_file():
            with path.open("rb") as file:
                return b'"polygon_uuid"' in file.read(_CHUNK)
    return False


def thinned(path: Path, near: Near) -> tuple[bytes, int] | None:
    """The file without the fields that are plainly out of range, and their number. None if it must be read whole."""
    if path.stat().st_size > MOST_FILE_BYTES:
        raise UserError(f"larger than {MOST_FILE_BYTES >> 20} MiB; cut it down to the site")
    try:
        with path.open(encoding="utf-8-sig") as file:
            return _thinned(file, near)
    except UnicodeDecodeError:
        raise UserError("not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise UserError(f"not valid JSON, so it may be truncated: {getattr(error, 'msg', error)}") from None


def _thinned(file: IO[str], near: Near) -> tuple[bytes, int] | None:
    text, decoder, kept, dropped = file.read(2 * _CHUNK), json.JSONDecoder(), io.StringIO(), 0
    if not (opening := _FEATURES.search(text)):
        return None
    head, at = text[: opening.end()], opening.end()
    while True:
        if len(text) - at < _CHUNK and (more := file.read(_CHUNK)):
            text, at = text[at:] + more, 0
        at = between.end() if (between := _BETWEEN.match(text, at)) else at
        if text.startswith("]", at):
            break
        feature, end = decoder.raw_decode(text, at)
        if _is_far(feature, near):
            dropped += 1
        elif kept.write("," * bool(kept.tell()) + text[at:end]) and kept.tell() > MOST_BYTES:
            raise UserError(f"more than {MOST_BYTES >> 20} MiB of it lies round home; cut it down to the site")
        at = end
    tail = text[at:] + file.read(_CHUNK)
    if mentions_no_fly(json.dumps(json.loads(head + tail), ensure_ascii=False)):
        return None
    return (head + kept.getvalue() + tail).encode(), dropped


def _is_far(feature: Any, near: Near) -> bool:
    """A feature to which someone has added anything is kept, since that may call it a no-fly zone."""
    try:
        properties, geometry = feature["properties"], feature["geometry"]
        if feature.keys() - {"type", "id", "geometry", "properties"} or properties.keys() - _PUBLISHED:
            return False
        polygons = geometry["coordinates"] if geometry["type"] == "MultiPolygon" else [geometry["coordinates"]]
        lons, lats, *_ = zip(*(corner for rings in polygons for corner in rings[0]), strict=False)
        lat, lon = near.home["lat"], near.home["lon"]
        north_deg = max(min(lats) - lat, lat - max(lats), 0)
        east_deg = max(min(lons) - lon, lon - max(lons), 0) * math.cos(math.radians(lat))
        in_degrees = max(map(abs, lats)) <= 90 and max(map(abs, lons)) <= 180
        is_far = math.hypot(north_deg, east_deg) * _DEGREE_M > near.range_m + _SLACK_M
        return bool(parcel_name(properties) and in_degrees and is_far)
    except (TypeError, LookupError, AttributeError, ValueError, OverflowError):
        return False  # the reader will name what is wrong with it
