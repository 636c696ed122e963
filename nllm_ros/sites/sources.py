"""Opens a site file and hands it to the reader of its format."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.datums import WGS84, datums_in
from nllm_ros.sites.elevation.files import SUFFIXES
from nllm_ros.sites.geojson import read_geojson
from nllm_ros.sites.headings import LONGEST_TEXT
from nllm_ros.sites.items import MOST_BYTES, Item, LeftOut, naming, require_modest
from nllm_ros.sites.kml import read_kml, read_kmz
from nllm_ros.sites.parcels import Near, holds_parcels, thinned
from nllm_ros.sites.place_table import read_place_table
from nllm_ros.sites.qgc_plan import read_plan

MOST_ITEMS = 50_000


def _read_json(data: bytes) -> Iterator[Item]:
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise UserError("not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise UserError(f"not valid JSON: {error}") from None
    if not isinstance(document, dict):
        raise UserError("neither GeoJSON nor a QGroundControl plan: expected a JSON object")
    return read_plan(document) if "fileType" in document else read_geojson(document)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members and members[key] != value:
            raise ValueError(f"the key {key[:40]!r} is repeated")
        members[key] = value
    return members


READERS: Mapping[str, Callable[[bytes], Iterator[Item]]] = {
    ".plan": _read_json,
    ".geojson": _read_json,
    ".json": _read_json,
    ".kml": read_kml,
    ".kmz": read_kmz,
    ".wpml": partial(read_kml, is_wpml=True),
    ".csv": read_place_table,
    ".tsv": read_place_table,
    ".txt": read_place_table,
}


def read_source(path: Path, near: Near | None = None) -> list[Item]:
    """Everything in the file. One broken feature refuses all of it, since that one might be a no-fly zone.

    Only 筆ポリゴン are cut down to those ``near`` home.
    """
    with naming(str(path)):
        if (reader := READERS.get(path.suffix.lower())) is None:
            raise UserError(f"expected a name ending in {', '.join([*READERS, *SUFFIXES])}; save a workbook as CSV")
        _require_no_projection(path)
        items: list[Item] = []
        try:
            data, far = (near and holds_parcels(path) and thinned(path, near)) or (_contents(path), 0)
            require_modest(data)
            items += [LeftOut(f"{far:,} fields of 筆ポリゴン", "they lie far out of range")] * bool(far)
            for item in reader(data):
                items.append(item)
                if len(items) > MOST_ITEMS:
                    raise UserError(f"more than {MOST_ITEMS:,} features; cut it down to the site")
        except RecursionError:
            raise UserError("nested too deeply") from None
        return items


def _require_no_projection(path: Path) -> None:
    """QGIS and GDAL declare a table's coordinate system in a file beside it."""
    beside = path.with_suffix(".prj")
    if READERS[path.suffix.lower()] is read_place_table and beside.is_file():
        with beside.open(encoding="latin-1") as file:
            declared = file.read(LONGEST_TEXT)
        if not declared.lstrip().upper().startswith("GEOG") or WGS84 not in datums_in(declared.partition(",")[0]):
            raise UserError(f"{beside.name} declares another coordinate system; export the table in WGS 84")


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot be read: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        cure = "; of 筆ポリゴン, --home LAT,LON keeps those in range" * holds_parcels(path)
        raise UserError(f"larger than {MOST_BYTES >> 20} MiB; cut it down to the site{cure}")
    if not data.strip():
        raise UserError("the file is empty")
    return data
