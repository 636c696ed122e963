"""Turns what a reader found into additions to a ``site`` section, and gives an account of them. No I/O."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from typing_extensions import assert_never

from nllm_ros.domain.actions import Survey
from nllm_ros.domain.config.site import LONGEST_NAME
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.names import name_key
from nllm_ros.domain.render import render
from nllm_ros.domain.table import MOST_WAYPOINTS
from nllm_ros.sites.items import (
    SECTIONS,
    Area,
    HomeItem,
    Item,
    LeftOut,
    LineItem,
    Meaning,
    Note,
    PlaceItem,
    Position,
    naming,
    printable,
    some_of,
)
from nllm_ros.sites.layout import rings_of
from nllm_ros.sites.whereabouts import far_zones, nearest_first, require_right_notation

_LONGEST_STEM = LONGEST_NAME - len("その50000")
_NUMBERING = re.compile(r"(その)?\d+$")
_UNSAID = "the file does not say what these areas mean"
_BECAME = {
    "no_fly": "no-fly zones (--areas, --fence or --survey says otherwise)",
    "fence": "fences",
    "areas": "areas to survey, which keep the vehicle from nothing",
}
MOST_PARCELS_WITHOUT_HOME = 1_000


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user says where the file does not."""

    home: Position | None = None
    areas: Meaning | None = "no_fly"  # None leaves them out
    fences: Sequence[str] = ()
    routes: Sequence[str] = ()
    surveys: Sequence[str] = ()
    insists: bool = False  # ``areas`` was given, and so outranks a file's word that would be less strict
    takes_structures: bool = False  # an outline with a height is an obstacle, which is less strict than a zone
    accuracy_m: float | None = None

    @property
    def takes_fields(self) -> bool:
        return self.areas == "areas" or (self.areas == "no_fly" and not self.insists)


@dataclass(frozen=True, slots=True)
class Assembly:
    additions: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


def assemble(
    files: Mapping[str, Sequence[Item]], choices: Choices, existing: dict[str, Any], range_m: float
) -> Assembly:
    """``existing`` is a valid ``site`` section. Nothing in it is replaced, renamed or moved."""
    items = [item for each in files.values() for item in each]
    areas, lines = ([item.name for item in items if isinstance(item, kind)] for kind in (Area, LineItem))
    _require_named(choices.fences, areas, "--fence", "area")
    _require_named(choices.surveys, areas, "--survey", "area")
    _require_named(choices.routes, lines, "--route", "line")
    assembler = _Assembler(choices, existing, {name_key(item.name) for item in items if isinstance(item, PlaceItem)})
    if choices.home:
        assembler.add(HomeItem("--home", choices.home))
    for item in items:
        assembler.add(item)
    for name, each in files.items():
        if assembler.home:
            with naming(name):
                require_right_notation(each, assembler.home)
    assembler.add_parcels(range_m)
    return assembler.finish()


def _require_named(wanted: Sequence[str], names: list[str], option: str, what: str) -> None:
    keys = {name_key(name) for name in names}
    if unknown := [name for name in wanted if name_key(name) not in keys]:
        known = some_of(list(dict.fromkeys(filter(None, map(printable, names))))) or "none"
        raise UserError(f"{option}: the file has no {what} called {unknown[0]}; its named {what}s: {known}")


class _Names:
    """Hands out names that differ when spoken, and never one that a later feature has of its own."""

    def __init__(self, reserved: set[str]) -> None:
        self.owners: dict[str, str] = {}
        self._reserved = reserved
        self._next: dict[str, int] = {}
        self._by_content: dict[tuple[str, str], str] = {}

    def remember(self, name: str, entry: Any, stem: str) -> None:
        self.owners[name_key(name)] = name
        self._by_content[name_key(stem), repr(entry)] = name

    def holder(self, stem: str, entry: Any) -> str | None:
        """The name under which this very feature is already present."""
        return self._by_content.get((name_key(stem), repr(entry)))

    def free(self, stem: str, numbered: bool) -> str:
        key = name_key(stem)
        if not numbered and key not in self.owners:
            return stem
        for number in count(self._next.get(key, 1 if numbered else 2)):
            name = f"{stem}{number}" if numbered else f"{stem}その{number}"
            if name_key(name) not in self.owners and name_key(name) not in self._reserved:
                break
        self._next[key] = number + 1
        return name


class _Assembler:
    def __init__(self, choices: Choices, existing: dict[str, Any], reserved: set[str]) -> None:
        self._choices, self._existing, self._reserved = choices, existing, reserved
        self._result = Assembly({section: {} for section in SECTIONS})
        self.home: Position | None = existing.get("home")
        self._unlabelled: list[str] = []
        self._fields: list[str] = []
        self._structures: list[str] = []
        self._walled: list[str] = []  # structures that were kept as no-fly zones
        self._parcels: list[Area] = []
        spoken, bounds = _Names(reserved), _Names(set())
        self._names = dict.fromkeys(("places", "routes", "jobs"), spoken)
        self._names |= {"no_fly": bounds, "fence": bounds, "areas": _Names(set())}
        for section, names in self._names.items():
            for name, entry in existing.get(section, {}).items():
                names.remember(name, (section, entry), _NUMBERING.sub("", name))
                names.remember(name, (section, entry), name)
        for name, place in existing.get("places", {}).items():
            spoken.owners.update({name_key(alias): name for alias in place.get("aliases", ())})

    def add(self, item: Item) -> None:
        match item:
            case HomeItem():
                self._add_home(item)
            case PlaceItem():
                self._add_place(item, "地点")
            case Area():
                self._add_area(item)
            case LineItem():
                self._add_line(item)
            case LeftOut():
                self._result.left_out.append(item)
            case Note():
                self._result.notes.append(item.text)
            case _:
                assert_never(item)

    def add_parcels(self, range_m: float) -> None:
        """Once home is known, so that the nearest field has the first number."""
        parcels = nearest_first(self._parcels, self.home, range_m) if self.home else self._parcels
        if not self.home and len(parcels) > MOST_PARCELS_WITHOUT_HOME:
            raise UserError(f"{len(parcels):,} fields of 筆ポリゴン are too many; --home LAT,LON keeps those in range")
        if beyond := len(self._parcels) - len(parcels):
            why = f"they lie past limits.max_range_m ({range_m:g})"
            self._result.left_out.append(LeftOut(f"{beyond:,} fields of 筆ポリゴン", why))
        for parcel in parcels:
            self._add_field(parcel)

    def finish(self) -> Assembly:
        added, notes = self._result.additions, self._result.notes
        if self._unlabelled and self._choices.areas:
            notes.append(f"{_UNSAID}, so they became {_BECAME[self._choices.areas]}: {some_of(self._unlabelled)}")
        if self._fields:
            notes.append(
                f"these are fields, so they became {_BECAME['areas']} (--areas no-fly makes them no-fly zones): {some_of(self._fields)}"
            )
        if self._structures:
            notes.append(
                f"the vehicle may fly over these structures, so check each height: {some_of(self._structures)}"
            )
        if self._walled:
            notes.append(
                f"these became no-fly zones; --structures makes them obstacles to inspect: {some_of(self._walled)}"
            )
        if added["fence"] and self._existing.get("fence"):
            notes.append("fences add up: the vehicle may now fly inside the new ones as well as the old")
        if self.home is not None:
            notes += far_zones(added["no_fly"], self.home)
        else:
            notes.append(
                "no home is given, so the first take-off point will serve; "
                "to try the site with `nllm-ros check` or `demo`, give --home LAT,LON"
            )
        ordered = {key: added[key] for key in ("home", *SECTIONS) if added.get(key)}
        return Assembly(ordered, notes, self._result.left_out)

    def _add_home(self, home: HomeItem) -> None:
        if "lat" not in home.position:
            self._result.left_out.append(LeftOut(home.name, "a home needs a latitude and a longitude"))
        elif self.home is None and _has_offsets(self._existing) and home.position is not self._choices.home:
            why = "it would move what the configuration places from the first take-off point; --home does that"
            self._result.left_out.append(LeftOut(home.name, why))
        elif self.home is None:
            self.home = self._result.additions["home"] = home.position
        elif (self.home["lat"], self.home["lon"]) != (home.position["lat"], home.position["lon"]):
            if home.position is self._choices.home:
                raise UserError("--home: the configuration has another home, which its places may depend on; edit it")
            self._result.left_out.append(LeftOut(home.name, "the site has a home already"))

    def _add_place(self, place: PlaceItem, unnamed: str) -> str:
        entry: dict[str, Any] = dict(place.position)
        if place.height_m is not None:
            entry |= {"height_m": place.height_m, "radius_m": place.radius_m}
        if aliases := list(dict.fromkeys(filter(None, map(_tidy, place.aliases)))):
            entry["aliases"] = aliases
        name, is_new = self._put("places", place.name, unnamed, entry)
        owners = self._names["places"].owners
        for alias in list(aliases) if is_new else ():
            key = name_key(alias)
            if key != name_key(name) and (key in self._reserved or owners.setdefault(key, name) != name):
                aliases.remove(alias)
                self._result.left_out.append(LeftOut(f"the alias {alias} of {name}", "another place has that name"))
        return name

    def _add_area(self, area: Area) -> None:
        choices = self._choices
        if _among(area.name, choices.fences):
            self._add_as_told(area, "fence", "--fence made it a fence")
        elif _among(area.name, choices.surveys):
            self._add_as_told(area, "areas", "--survey made it an area to survey")
        elif area.height_m and len(rings_of(area.shape)[0]) > 1:
            self._add_structure(area)
        elif area.meaning == "areas" or (area.is_surveyed and not area.meaning and choices.areas == "no_fly"):
            self._add_surveyed(area)
        elif area.meaning:
            self._put(area.meaning, area.name, "区域", area.shape)
        elif area.parcel and choices.takes_fields:
            self._parcels.append(area)
        elif area.is_field and choices.takes_fields:
            self._add_field(area)
        elif choices.areas:
            name, is_new = self._put(choices.areas, area.name, "区域", area.shape)
            self._unlabelled += [name] * is_new
        else:
            self._result.left_out.append(LeftOut(f"the area {area.name}", "--areas skip"))

    def _add_as_told(self, area: Area, meaning: Meaning, told: str) -> None:
        if area.meaning == "no_fly":
            self._result.notes.append(f"the file calls {area.name} a no-fly zone, but {told}")
        self._put(meaning, area.name, "区域", area.shape)

    def _add_structure(self, area: Area) -> None:
        if self._choices.takes_structures:
            entry = {"height_m": area.height_m, "outline": rings_of(area.shape)[0]}
            name, is_new = self._put("places", area.name, "構造物", entry)
            self._structures += [name] * is_new
        else:
            name, is_new = self._put("no_fly", area.name, "区域", area.shape)
            self._walled += [name] * is_new

    def _add_field(self, area: Area) -> None:
        name, is_new = self._put("areas", area.name, area.parcel or "区域", area.shape)
        self._fields += [name] * is_new

    def _add_surveyed(self, area: Area) -> None:
        name, _ = self._put("areas", area.name, "区域", area.shape)
        if area.survey:
            self._put("jobs", f"{name}の測量", "", [render((Survey(name, **area.survey),))])

    def _add_line(self, line: LineItem) -> None:
        what = f"the line {line.name} ({len(line.stops)} points)"
        if not (line.is_route or _among(line.name, self._choices.routes)):
            cure = "--route NAME makes it a route" if line.name else "give it a name, and --route NAME makes it a route"
            cure = cure if len(line.stops) <= MOST_WAYPOINTS else f"a route holds at most {MOST_WAYPOINTS} places"
            self._result.left_out.append(LeftOut(what, f"a line is neither a place nor an area; {cure}"))
        elif 0 < len(line.stops) <= MOST_WAYPOINTS:
            unnamed = f"{_tidy(line.name) or 'ルート'}の"
            self._put("routes", line.name, "ルート", [self._add_place(stop, unnamed) for stop in line.stops])
        else:
            for stop in line.stops:
                if stop.name:
                    self._add_place(stop, "地点")
            self._result.left_out.append(LeftOut(what, f"a route holds 1 to {MOST_WAYPOINTS} places"))

    def _put(self, section: str, given: str, unnamed: str, entry: Any) -> tuple[str, bool]:
        """Return the name that the entry has in the site, and whether it is new there."""
        names, stem = self._names[section], _tidy(given)
        if holder := names.holder(stem or unnamed, (section, entry)):
            if stem:
                self._result.left_out.append(LeftOut(f"a second {stem}", "the site has the same one already"))
            return holder, False
        name = names.free(stem or unnamed, numbered=not stem)
        if stem and name != stem and section in ("no_fly", "fence"):
            self._result.notes.append(f"several areas are called {stem}, so the later ones are numbered")
        elif stem and name != " ".join(given.split()):
            why = "that name is taken" if name != stem else "a name is at most one short line of visible text"
            self._result.notes.append(f"{stem} is now called {name}: {why}")
        names.remember(name, (section, entry), stem or unnamed)
        self._result.additions[section][name] = entry
        return name, True


def _tidy(name: str) -> str:
    return printable(name)[:_LONGEST_STEM].strip()


def _among(name: str, names: Sequence[str]) -> bool:
    return name_key(name) in map(name_key, names)


def _has_offsets(value: Any) -> bool:
    if isinstance(value, dict):
        return "north_m" in value or any(map(_has_offsets, value.values()))
    return isinstance(value, list) and any(map(_has_offsets, value))
