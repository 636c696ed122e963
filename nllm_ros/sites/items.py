"""What every reader makes of a file. Positions and shapes are already in the configuration's form."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from nllm_ros.domain.errors import UserError

Position: TypeAlias = dict[str, float]
Shape: TypeAlias = list[Position] | dict[str, Any]
Meaning: TypeAlias = Literal["no_fly", "fence", "areas"]

SECTIONS = {
    "places": "place",
    "routes": "route",
    "no_fly": "no-fly zone",
    "fence": "fence",
    "areas": "area",
    "jobs": "job",
}
"""Each section of a site, with what one of its entries is called."""

MOST_BYTES = 32 * 1024 * 1024
MOST_MARKS = 1_500_000
DEGREE_DIGITS = 8  # about a millimetre
_MOST_LISTED = 20


@dataclass(frozen=True, slots=True)
class HomeItem:
    name: str
    position: Position


@dataclass(frozen=True, slots=True)
class PlaceItem:
    name: str
    position: Position
    aliases: tuple[str, ...] = ()
    height_m: float | None = None
    radius_m: float | None = None


@dataclass(frozen=True, slots=True)
class Area:
    name: str
    shape: Shape
    meaning: Meaning | None = None  # None where the file does not say
    is_surveyed: bool = False  # ground that a mission flies over, which is therefore no zone by default
    is_field: bool = False  # the file calls it farmland or ground to survey, and says nothing that forbids
    parcel: str = ""  # for a 筆ポリゴン, what it is called before its number
    height_m: float | None = None  # of an obstacle with this outline
    survey: Mapping[str, float] | None = None  # the arguments with which the file's mission surveys it


@dataclass(frozen=True, slots=True)
class LineItem:
    name: str
    stops: tuple[PlaceItem, ...]
    is_route: bool = False  # a line might as well be a power line


@dataclass(frozen=True, slots=True)
class LeftOut:
    what: str
    why: str


@dataclass(frozen=True, slots=True)
class Note:
    text: str


Item: TypeAlias = HomeItem | PlaceItem | Area | LineItem | LeftOut | Note


def require_modest(*documents: bytes) -> None:
    """Every position has a comma and every element a tag, so counting them bounds the work before any is done."""
    if sum(data.count(b",") + data.count(b"<") for data in documents) > MOST_MARKS:
        raise UserError(f"more than {MOST_MARKS:,} values and tags; cut it down to the site")


def geographic(lat: float, lon: float) -> Position:
    if 90 < abs(lat) <= 180 and abs(lon) <= 90:
        raise UserError(f"latitude {lat:g} and longitude {lon:g} look swapped")
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        raise UserError(f"latitude {lat:g} and longitude {lon:g} are not degrees on the Earth")
    return {"lat": round(lat, DEGREE_DIGITS), "lon": round(lon, DEGREE_DIGITS)}


def is_blank(position: Position) -> bool:
    """What a table or a receiver writes for want of a position: a zero, or one number twice."""
    return "lat" in position and (not (position["lat"] and position["lon"]) or position["lat"] == position["lon"])


def _require_real(position: Position) -> None:
    if is_blank(position):
        raise UserError(f"latitude {position['lat']:g} and longitude {position['lon']:g} are no real position")


def circle(centre: Position, radius_m: float) -> Shape:
    _require_real(centre)
    if not 0 < radius_m < math.inf:
        raise UserError(f"a radius of {radius_m:g} m is not a size")
    return {**centre, "radius_m": radius_m}


def polygon(rings: Iterable[list[Position]]) -> Shape:
    """The first ring is the outline, and the rest are holes."""
    opened = [_open(ring) for ring in rings]
    if not opened:
        raise UserError("a polygon has no outline")
    return {"outline": opened[0], "holes": opened[1:]} if opened[1:] else opened[0]


def _open(ring: list[Position]) -> list[Position]:
    for corner in ring:
        _require_real(corner)
    corners = [corner for corner, after in zip(ring, ring[1:] + ring[:1], strict=True) if corner != after]
    if len(corners) < 3:
        raise UserError("a polygon needs at least three different corners")
    return corners


def printable(text: str) -> str:
    """One line of visible text, safe for a terminal, YAML and XML."""
    visible = "".join(character for character in text if character.isprintable() or character.isspace())
    return " ".join(visible.split())


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


@contextmanager
def naming(where: str) -> Iterator[None]:
    """Say where in the file a fault lies."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{printable(where)[:200]}: {error}") from None
