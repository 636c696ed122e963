"""What a feature's attributes say of it: a CSV's columns, GeoJSON's properties or KML's extended data."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.geodesy import many_to_local
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.sites.headings import LONGEST_TEXT, heading_of, may_be_radius
from nllm_ros.sites.items import (
    Area,
    HomeItem,
    Item,
    LeftOut,
    LineItem,
    Meaning,
    Note,
    PlaceItem,
    Position,
    Shape,
    circle,
    is_blank,
    polygon,
)
from nllm_ros.sites.kinds import KINDS, Kind, kind_named, names_a_field, settle

_CIRCLE_CORNERS = 24
_TALLEST_M = 1000
_BOUNDING: tuple[Kind, ...] = ("no_fly", "fence", "obstacle")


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
    diameter: str = ""
    other_radius: str = ""  # the heading of a radius that was not read
    other_kind: str = ""  # as written, where it is none of ours
    source: str = ""  # the text that gave the kind, unless the kind attribute did
    outranked: str = ""  # text that would forbid it, had the kind attribute not said otherwise
    parcel: str = ""

    @staticmethod
    def of(pairs: Iterable[tuple[str, str]], titles: Sequence[str] = ()) -> "Attributes":
        """``pairs`` is every heading with its text, and ``titles`` those round the feature that forbid flight."""
        filled = [(key, value.strip()) for key, value in pairs if value.strip()]
        known = [(found, value) for key, value in filled if (found := heading_of(key))]
        values = {found.field: value[:LONGEST_TEXT] for found, value in sorted(known, reverse=True)}
        spellings = "、".join(value for found, value in known if found.field == "aliases")
        if len(spellings) > LONGEST_TEXT:
            raise UserError(f"its aliases are longer than {LONGEST_TEXT} characters in all")
        aliases = (alias.strip() for alias in re.split(r"[、,，;；|/／\n]", spellings))
        claim, outranked = settle(kind_named(values.get("kind", "")), filled, titles)
        return Attributes(
            name=values.get("name", ""),
            kind=claim.kind if claim else None,
            aliases=tuple(filter(None, aliases)),
            height=values.get("height_m", ""),
            radius=values.get("radius_m", ""),
            diameter=values.get("diameter_m", ""),
            other_radius=next((key[:40] for key, value in filled if value.strip("0.-") and may_be_radius(key)), ""),
            other_kind="" if claim else values.get("kind", ""),
            source=claim.source if claim else "",
            outranked=outranked,
        )

    @property
    def notes(self) -> list[Note]:
        called = self.name or "a feature with no name"
        if self.outranked:
            return [Note(f"{called} is of kind {self.kind} as its kind says, in spite of {self.outranked}")]
        return [Note(f"{called} is of kind {self.kind}, because of {self.source}")] * bool(self.source)

    def unplaced(self, where: str, why: str, *, is_area: bool = False) -> LeftOut:
        """A feature with no usable geometry may be left out only if it would have kept the vehicle from nothing."""
        if self.kind in _BOUNDING:
            raise UserError(f"{why}, but is of kind {self._kind_and_why}; give it a position or an outline")
        if is_area or (self.kind is None and (self.radius or self.diameter or self.other_radius).strip("0.")):
            raise UserError(f"{why}, but may be a no-fly zone or an obstacle; give it a position, or delete it")
        return LeftOut(where, why)

    def point(self, position: Position, where: str) -> Iterator[Item]:
        if is_blank(position):
            yield self.unplaced(where, f"it has no real position ({position['lat']:g}, {position['lon']:g})")
            return
        radius_m = metres(self.radius) if self.radius else metres(self.diameter or "0") / 2
        if self.kind == "home":
            yield HomeItem(self.name, position)
        elif not radius_m:
            yield from self._bare_point(position)
        elif self.height and self.kind not in ("no_fly", "fence"):
            yield PlaceItem(self.name, position, self.aliases, metres(self.height), radius_m)
        elif self.kind == "place":
            yield PlaceItem(self.name, position, self.aliases)
            yield LeftOut(f"the radius of {self.name}", "an obstacle needs a height too")
        else:
            yield self.area(circle(position, radius_m))

    def _bare_point(self, position: Position) -> Iterator[Item]:
        if self.kind in _BOUNDING:
            otherwise = "; if it is a plain place, give it the kind (種別) 地点" * bool(self.source)
            raise UserError(f"a point of kind {self._kind_and_why} needs a radius (半径) in metres{otherwise}")
        if self.other_radius and self.kind is None:
            raise UserError(
                f"{self.other_radius} may be the size of a no-fly zone or an obstacle; "
                "if it is, head it 半径, and otherwise give the point the kind (種別) 地点"
            )
        yield PlaceItem(self.name, position, self.aliases)
        if self.other_kind:
            yield LeftOut(
                f"the kind {self.other_kind}", f"it is none of {', '.join(KINDS)}, so the point is a plain place"
            )
        if self.height:
            yield LeftOut(f"the height of {self.name}", "without a radius (半径) it is a plain place, not an obstacle")

    def area(self, shape: Shape) -> Area:
        meanings: dict[Kind | None, Meaning] = {"fence": "fence", "no_fly": "no_fly", "obstacle": "no_fly"}
        if self.kind is None:
            is_field = bool(self.parcel) or names_a_field(self.other_kind)
            return Area(self.name, shape, is_field=is_field, parcel=self.parcel)
        return Area(self.name, shape, meanings.get(self.kind), height_m=self._obstacle_height_m())

    def _obstacle_height_m(self) -> float | None:
        """With no height that can be read, an obstacle is a no-fly zone."""
        with suppress(UserError):
            if self.kind == "obstacle" and 0 < (height_m := metres(self.height)) < _TALLEST_M:
                return height_m
        return None

    def line(self, positions: list[Position]) -> LineItem | Area:
        if self.kind != "route" and _is_circle(positions):
            return self.area(polygon([positions]))
        if self.kind in _BOUNDING:
            raise UserError(f"a line cannot be of kind {self._kind_and_why}; draw it as a polygon")
        return LineItem(self.name, tuple(PlaceItem("", position) for position in positions), self.kind == "route")

    @property
    def _kind_and_why(self) -> str:
        return f"{self.kind} (because of {self.source})" if self.source else str(self.kind)


def _is_circle(positions: list[Position]) -> bool:
    """Google Earth's circle tool saves its circle as a line."""
    if len(positions) < _CIRCLE_CORNERS or positions[0] != positions[-1]:
        return False
    lats, lons = ([position[axis] for position in positions] for axis in ("lat", "lon"))
    centre = Anchor(lat=(min(lats) + max(lats)) / 2, lon=(min(lons) + max(lons)) / 2)
    radii_m = np.hypot(*many_to_local(centre, lats, lons).T)
    return bool(radii_m.min() > 0.97 * radii_m.max())
