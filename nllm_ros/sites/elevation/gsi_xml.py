"""Reads a 数値標高モデル of 基盤地図情報 (JPGIS GML). Its head says where it lies, so the rest is read only if wanted."""

import json
import re
from functools import cache
from typing import IO

import numpy as np

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.elevation.raster import STATED_SIGMA_M, Heights, NotElevation, Raster, as_heights, product_in
from nllm_ros.sites.xml_tree import parse_xml

MOST_BYTES = 64 * 1024 * 1024  # the largest product has 1125 x 750 cells, in about 20 MB
MOST_CELLS = 4_000_000
_MOST_TAGS = 10_000
_HEAD_BYTES = 16_384
_CREDIT = "国土地理院 基盤地図情報（数値標高モデル）を加工して作成"
_CELL_ARCSEC = {"1": 0.04, "5": 0.2, "10": 0.4}


def read_gsi_xml(name: str, file: IO[bytes]) -> Raster:
    start = file.read(_HEAD_BYTES)
    head = _decoded(start)
    if "<!ENTITY" in head:
        raise UserError("a DOCTYPE that declares entities is not accepted")
    if not re.search(r"<(\w+:)?DEM[\s>]", head):
        if "FGD_GMLSchema" in head and re.search(r"<(\w+:)?fid>", head):
            raise NotElevation(
                "this is 基盤地図情報's 基本項目, which has no grid of heights; download its 数値標高モデル (DEM)"
            )
        raise NotElevation("not a 数値標高モデル (DEM) of 基盤地図情報: it has no DEM element")
    (south, west), (north, east), last = (_pair(head, tag) for tag in ("lowerCorner", "upperCorner", "high"))
    if not (-90 <= south < north <= 90 and -180 <= west < east <= 180):
        raise UserError("its corners are not a latitude and a longitude, south-west and north-east")
    if (datum := re.search(r"""srsName\s*=\s*["']([^"']*)""", head)) and "jgd" not in datum[1].lower():
        raise UserError(f"its coordinate system is {datum[1][:40]}, and not JGD2000, JGD2011 or JGD2024")
    columns, rows = (int(each) + 1 for each in last)
    if min(rows, columns) < 1 or rows * columns > MOST_CELLS:
        raise UserError(f"it declares {columns:,} x {rows:,} cells; a file may hold 1 to {MOST_CELLS:,}")
    row_deg = (north - south) / rows
    product = _product(name, row_deg * 3600)
    heights = cache(lambda: _heights(start + file.read(MOST_BYTES), rows, columns))
    return Raster(
        f"基盤地図情報 DEM{product or ''}",
        _CREDIT,
        STATED_SIGMA_M.get(product or ""),
        "EPSG:4326",  # each JGD is within a few metres of it, which the sideways allowance covers
        (((east - west) / columns, 0, west), (0, -row_deg, north)),
        (rows, columns),
        lambda *window: heights()[window],
    )


def _product(name: str, cell_arcsec: float) -> str | None:
    """Only the name tells laser from photograph. It is believed if the cells are no larger than that product's."""
    product = product_in(name)
    return product if product and cell_arcsec < 1.1 * _CELL_ARCSEC[product[:-1]] else None


def _decoded(data: bytes) -> str:
    """Only tags and numbers are used, and those are the same in Shift_JIS, by any of its names, as in UTF-8."""
    return data.decode(json.detect_encoding(data), errors="replace")


def _pair(head: str, tag: str) -> tuple[float, float]:
    number = r"([-+]?\d{1,12}(?:\.\d*)?)"
    if not (found := re.search(rf"<(?:\w+:)?{tag}(?:\s[^<>]*)?>\s*{number}\s+{number}\s*<", head)):
        raise UserError(f"it has no gml:{tag} of two numbers; it may be truncated")
    return float(found[1]), float(found[2])


def _heights(data: bytes, rows: int, columns: int) -> Heights:
    """The list may start late and end early. A cell's kind says nothing of whether it has a height."""
    if data.count(b"<") > _MOST_TAGS or data.count(b",") > rows * columns + _MOST_TAGS:
        raise UserError(f"it holds far more tags or values than a grid of {columns} x {rows} needs")
    text = _decoded(data)
    if not re.search(r"</(\w+:)?Dataset\s*>", text[-_HEAD_BYTES:]):
        raise UserError("truncated: it ends before </Dataset>; download it again")
    root = parse_xml(text)
    if len(lists := root.findall(".//tupleList")) != 1:
        raise UserError(f"it holds {len(lists)} lists of heights (gml:tupleList), and not one")
    if any(rule.get("order", "+x-y").replace(" ", "") != "+x-y" for rule in root.iterfind(".//sequenceRule")):
        raise UserError("its cells are not in the order +x-y")
    try:
        column, row = map(int, root.findtext(".//startPoint", "0 0").split())
        lines = re.sub(r",[ \t]+", ",", lists[0].text or "").split()
        values = np.array([line.partition(",")[2] for line in lines], dtype=float)
    except ValueError:
        raise UserError("its gml:startPoint, or a line of its heights, is not numbers as in 地表面,145.30") from None
    first = row * columns + column
    if min(row, column) < 0 or first + len(values) > rows * columns:
        raise UserError(f"it lists {len(values):,} heights from cell {first:,}, in a grid of {rows * columns:,}")
    grid = np.full(rows * columns, np.nan, np.float32)
    grid[first : first + len(values)] = as_heights(values)
    return grid.reshape(rows, columns)
