"""Writes photographs as GeoJSON, CSV and OpenDroneMap's ``geo.txt``, a line at a time."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.logbook.excel import Row, csv_lines
from nllm_ros.logbook.photographs import Photograph
from nllm_ros.safety.hours import local_time

GEOJSON_END = "\n]}\n"
_COLUMNS = (
    "番号", "撮影日時", "緯度", "経度", "標高(m)", "離陸地点からの高度(m)", "機首方位(度)", "ジンバル角(度)",
    "作業", "地点", "カメラの確認", "カメラの番号", "ファイル", "メモ",
)  # fmt: skip
_PROPERTIES = ("amsl_m", "altitude_m", "heading_deg", "pitch_deg", "job", "mark", "confirmed", "camera_index", "file")


def geojson(photographs: Iterable[Photograph], config: Config) -> Iterator[str]:
    yield '{"type": "FeatureCollection", "features": ['
    for index, each in enumerate(photographs):
        time, position = each.time, each.position
        properties = {
            "number": each.capture.number,
            "time": time and local_time(config, time).isoformat(timespec="milliseconds"),
            **{key: getattr(each.capture, key) for key in _PROPERTIES},
            "estimated": each.estimated,
            "note": " ／ ".join(each.notes),
        }
        geometry = position and {"type": "Point", "coordinates": [round(position[1], 8), round(position[0], 8)]}
        feature = {"type": "Feature", "geometry": geometry, "properties": properties}
        yield "," * bool(index) + "\n" + json.dumps(feature, ensure_ascii=False)
    yield GEOJSON_END


def table(photographs: Iterable[Photograph], config: Config) -> Iterator[str]:
    return csv_lines(chain([_COLUMNS], (_row(each, config) for each in photographs)), len(_COLUMNS))


def _row(photograph: Photograph, config: Config) -> Row:
    capture, time = photograph.capture, photograph.time
    figures = capture.amsl_m, capture.altitude_m, capture.heading_deg, capture.pitch_deg
    return (
        capture.number,
        f"{local_time(config, time):%Y/%m/%d %H:%M:%S}" if time else "",
        *(degrees and round(degrees, 8) for degrees in photograph.position or (None, None)),
        *(figure and round(figure, 2) for figure in figures),
        capture.job,
        None if capture.mark is None else capture.mark + 1,
        photograph.standing,
        capture.camera_index,
        capture.file,
        " ／ ".join(photograph.notes),
    )


def geo_txt(photographs: Iterable[Photograph], left_out: Counter[str]) -> Iterator[str]:
    """``left_out`` counts, by cause, the photographs that the format cannot hold. If that is all, it raises."""
    yield "EPSG:4326\n"
    names: set[str] = set()
    for each in photographs:
        name, position = each.file_name, each.position
        if position is None:
            left_out["no position"] += 1
        elif not name:
            left_out["no file name; see --images and --names" if each.capture.confirmed else "not confirmed"] += 1
        elif name.split() != [name] or name.startswith("#") or not name.isprintable():
            left_out["OpenDroneMap cannot read a name with a space or a leading #; rename, and use --images"] += 1
        elif name in names:
            left_out["an earlier photograph has the same name; narrow with --since, --until or --job"] += 1
        else:
            names.add(name)
            yield " ".join([name, f"{position[1]:.8f}", f"{position[0]:.8f}", *_height_and_angles(each)]) + "\n"
    if left_out and not names:
        raise UserError(f"OpenDroneMap could use none of the {left_out.total()} photographs: {', or '.join(left_out)}")


def _height_and_angles(photograph: Photograph) -> list[str]:
    """Columns go by position, so they end at the first that is unknown. OpenDroneMap's pitch is 0 straight down."""
    capture = photograph.capture
    if capture.amsl_m is None:
        return []
    if capture.heading_deg is None or capture.pitch_deg is None:
        return [f"{capture.amsl_m:.2f}"]
    return [f"{capture.amsl_m:.2f}", f"{capture.heading_deg:.1f}", f"{capture.pitch_deg + 90:.1f}", "0"]
