"""The ``site`` section of the configuration, as written. ``site.py`` turns it into geometry."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator
from typing_extensions import Self

from nllm_ros.domain.config.terrain import TerrainConfig
from nllm_ros.domain.names import name_key
from nllm_ros.domain.record import Record
from nllm_ros.domain.table import MOST_WAYPOINTS
from nllm_ros.domain.vehicle import Anchor

LONGEST_NAME = 100
MOST_CALLS = 500  # in one job


def _printable(name: str) -> str:
    if not name_key(name) or not name.replace("\u3000", " ").isprintable():
        raise ValueError("a name must be visible text on one line")
    return name


Name: TypeAlias = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_printable)]
_Offset: TypeAlias = Annotated[float, Field(ge=-1e7, le=1e7)]
_Call: TypeAlias = Annotated[str, Field(max_length=1000)]  # in the command language
_Size: TypeAlias = Annotated[float, Field(gt=0, le=1e6)]


class Position(Record):
    north_m: _Offset | None = None
    east_m: _Offset | None = None
    lat: Annotated[float, Field(ge=-90, le=90)] | None = None
    lon: Annotated[float, Field(ge=-180, le=180)] | None = None

    @model_validator(mode="after")
    def _one_pair(self) -> Self:
        self._check_pair()
        return self

    def _check_pair(self) -> None:
        given = tuple(value is not None for value in (self.north_m, self.east_m, self.lat, self.lon))
        if given not in ((True, True, False, False), (False, False, True, True)):
            raise ValueError("give either north_m and east_m, or lat and lon")


Ring: TypeAlias = Annotated[list[Position], Field(min_length=3)]


class PlaceConfig(Position):
    """A point, or a structure: a cylinder about a point, or an ``outline`` with a height."""

    aliases: list[Name] = Field(default_factory=list)
    height_m: _Size | None = None
    radius_m: _Size | None = None
    outline: Ring | None = None
    # How to stand there. The altitude is above the site's anchor.
    altitude_m: _Offset | None = None
    heading_deg: Annotated[float, Field(ge=0, lt=360)] | None = None
    pitch_deg: Annotated[float, Field(ge=-90, le=90)] | None = None

    @model_validator(mode="after")
    def _one_pair(self) -> Self:
        if self.outline is None:
            self._check_pair()
            if (self.height_m is None) != (self.radius_m is None):
                raise ValueError("an obstacle needs both height_m and radius_m")
        elif self.height_m is None or {self.north_m, self.east_m, self.lat, self.lon, self.radius_m} != {None}:
            raise ValueError("an outline goes with height_m, and with no position or radius_m")
        return self


class CircleConfig(Position):
    radius_m: _Size


class PolygonConfig(Record):
    outline: Ring
    holes: list[Ring] = Field(default_factory=list)


def _shape(area: Any) -> str:
    if isinstance(area, list):
        return "ring"
    return "polygon" if isinstance(area, PolygonConfig) or (isinstance(area, dict) and "outline" in area) else "circle"


Area: TypeAlias = Annotated[
    Annotated[Ring, Tag("ring")] | Annotated[PolygonConfig, Tag("polygon")] | Annotated[CircleConfig, Tag("circle")],
    Discriminator(_shape),
]


class SiteConfig(Record):
    home: Anchor | None = None
    lowest_ground_below_home_m: Annotated[float, Field(ge=0)] = 0
    margin_m: Annotated[float, Field(ge=0, le=1000)] = 5
    places: dict[Name, PlaceConfig] = Field(default_factory=dict)
    routes: dict[Name, Annotated[list[Name], Field(min_length=1, max_length=MOST_WAYPOINTS)]] = Field(
        default_factory=dict
    )
    no_fly: dict[Name, Area] = Field(default_factory=dict)
    fence: dict[Name, Area] = Field(default_factory=dict)  # the vehicle stays inside at least one
    areas: dict[Name, Area] = Field(default_factory=dict)  # to survey
    jobs: dict[Name, Annotated[list[_Call], Field(min_length=1, max_length=MOST_CALLS)]] = Field(default_factory=dict)
    terrain: TerrainConfig | None = None

    @model_validator(mode="after")
    def _names_resolve(self) -> Self:
        owners: dict[str, str] = {}
        spellings = [(f"place {name}", s) for name, place in self.places.items() for s in (name, *place.aliases)]
        others = {"route": self.routes, "job": self.jobs}
        for owner, spelling in [*spellings, *((f"{kind} {name}", name) for kind in others for name in others[kind])]:
            if owners.setdefault(name_key(spelling), owner) != owner:
                raise ValueError(f"the name {spelling} collides: {owners[name_key(spelling)]} and {owner}")
        for route, stops in self.routes.items():
            for stop in stops:
                if self.place_named(stop) is None:
                    raise ValueError(f"route {route} names {stop}, which is not a place")
        if len({name_key(name) for name in self.areas}) < len(self.areas):
            raise ValueError("two areas have the same name")
        if self.terrain and self.home is None:
            raise ValueError("terrain needs home, from whose ground its heights are counted")
        return self

    @cached_property
    def _places_by_key(self) -> dict[str, str]:
        return {name_key(s): name for name, place in self.places.items() for s in (name, *place.aliases)}

    def place_named(self, spelling: str) -> str | None:
        """The main name of the place with this name or alias."""
        return self._places_by_key.get(name_key(spelling))

    def route_named(self, spelling: str) -> str | None:
        return _named(spelling, self.routes)

    def area_named(self, spelling: str) -> str | None:
        """An area may share its name with a place, such as the point in its middle."""
        return _named(spelling, self.areas)

    def job_named(self, spelling: str) -> str | None:
        return _named(spelling, self.jobs)


def _named(spelling: str, names: Iterable[str]) -> str | None:
    key = name_key(spelling)
    return next((name for name in names if name_key(name) == key), None)
