"""One type for each action of the command language. Field names are the language's keywords.

``table.py`` says which values and which combinations are valid. Level flight shares four arguments: ``pace`` takes
the configuration's slow speed, and the nose is held as it is (``nose``), on a bearing (``heading``) or on a place
(``facing``). Flight to a place or a point goes straight, unless its ``route`` is a detour.

An ``altitude`` is above the last take-off point. An ``agl`` is above the ground directly below, and level flight follows it.
"""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias, cast, get_args

Direction: TypeAlias = Literal[
    "forward", "backward", "left", "right",
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest",
]  # fmt: skip
Compass: TypeAlias = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
_POINTS: tuple[str, ...] = get_args(Compass)
BEARINGS_DEG = {point: 45.0 * index for index, point in enumerate(_POINTS)}
_PAIRS = (
    ("up", "down"),
    ("forward", "backward"),
    ("left", "right"),
    ("cw", "ccw"),
    *zip(_POINTS[:4], _POINTS[4:], strict=True),
)
OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
Routing: TypeAlias = Literal["detour"]
Side: TypeAlias = Literal["left", "right"]
Spin: TypeAlias = Literal["cw", "ccw"]
Pace: TypeAlias = Literal["slow"]
Nose: TypeAlias = Literal["held"]
Above: TypeAlias = Literal["home"]
Each: TypeAlias = Literal["each"]
Skip: TypeAlias = Literal["one"]
JobKind: TypeAlias = Literal["survey", "inspection", "round", "route"]
CameraAction: TypeAlias = Literal["photo", "video_start", "video_stop", "gimbal", "interval_start", "interval_stop"]
NumericSensor: TypeAlias = Literal["battery", "altitude", "speed", "heading"]
Sensor: TypeAlias = Literal[
    "battery", "altitude", "position", "gps", "speed", "heading", "status", "limits", "rules", "recording",
    "job", "endurance", "wind", "ground", "taught",
]  # fmt: skip
Comparison: TypeAlias = Literal["<", "<=", ">", ">="]
Fallback: TypeAlias = Literal["HOVER", "RTH", "LAND"]

DEFAULT_TAKEOFF_M = 5.0
CONDITION = re.compile(r"(<=|>=|<|>) ?([0-9]{1,9}(?:\.[0-9]{1,9})?)")


@dataclass(frozen=True, slots=True)
class Takeoff:
    altitude: float | None = None


@dataclass(frozen=True, slots=True)
class Land:
    pass


@dataclass(frozen=True, slots=True)
class Rth:
    pass


@dataclass(frozen=True, slots=True)
class Hover:
    duration: float | None = None


@dataclass(frozen=True, slots=True)
class Ascend:
    altitude: float | None = None
    distance: float | None = None
    agl: float | None = None


@dataclass(frozen=True, slots=True)
class Descend:
    altitude: float | None = None
    distance: float | None = None
    agl: float | None = None


@dataclass(frozen=True, slots=True)
class Move:
    direction: Direction
    distance: float
    speed: float | None = None
    altitude: float | None = None
    pace: Pace | None = None
    heading: float | None = None
    facing: str | None = None
    agl: float | None = None


@dataclass(frozen=True, slots=True)
class Rotate:
    direction: Side | None = None
    angle: float | None = None
    heading: float | None = None
    place: str | None = None
    to: Above | None = None


@dataclass(frozen=True, slots=True)
class Goto:
    place: str | None = None
    lat: float | None = None
    lon: float | None = None
    altitude: float | None = None
    speed: float | None = None
    above: Above | None = None
    pace: Pace | None = None
    nose: Nose | None = None
    heading: float | None = None
    facing: str | None = None
    north: float | None = None  # with ``east``, metres from the site's anchor, as a reply gives a position
    east: float | None = None
    side: Compass | None = None
    offset: float | None = None  # to that side of the place, from its surface if it is an obstacle
    over: float | None = None  # above the place's top
    route: Routing | None = None
    agl: float | None = None


@dataclass(frozen=True, slots=True)
class WaypointNav:
    waypoints: tuple[str, ...]
    pace: Pace | None = None
    nose: Nose | None = None
    heading: float | None = None
    facing: str | None = None
    route: Routing | None = None
    agl: float | None = None
    photo: Each | None = None


@dataclass(frozen=True, slots=True)
class Patrol:
    location: str
    pace: Pace | None = None
    nose: Nose | None = None
    heading: float | None = None
    facing: str | None = None
    route: Routing | None = None
    agl: float | None = None
    photo: Each | None = None


@dataclass(frozen=True, slots=True)
class Orbit:
    radius: float
    direction: Spin
    laps: float
    place: str | None = None
    pace: Pace | None = None


@dataclass(frozen=True, slots=True)
class Around:
    """With no ``place``, this and ``Standoff`` mean the nearest structure."""

    place: str | None = None
    face: Compass | None = None
    direction: Spin | None = None
    angle: float | None = None
    standoff: float | None = None


@dataclass(frozen=True, slots=True)
class Standoff:
    place: str | None = None
    closer: float | None = None
    further: float | None = None
    distance: float | None = None


@dataclass(frozen=True, slots=True)
class Survey:
    area: str
    altitude: float | None = None
    agl: float | None = None
    gsd: float | None = None  # centimetres of ground in a pixel
    overlap: float | None = None
    sidelap: float | None = None
    spacing: float | None = None
    bearing: float | None = None
    speed: float | None = None


@dataclass(frozen=True, slots=True)
class Inspect:
    """Its heights are above the structure's foot."""

    place: str
    face: Compass | None = None
    standoff: float | None = None
    bottom: float | None = None
    top: float | None = None
    every: float | None = None


@dataclass(frozen=True, slots=True)
class SavedJob:
    name: str


@dataclass(frozen=True, slots=True)
class Continue:
    """The latest unfinished job, of that ``kind`` or with that ``name`` if one is given."""

    kind: JobKind | None = None
    name: str | None = None
    skip: Skip | None = None


@dataclass(frozen=True, slots=True)
class Teach:
    name: str


@dataclass(frozen=True, slots=True)
class SaveJob:
    name: str


@dataclass(frozen=True, slots=True)
class Forbid:
    radius: float
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Note:
    text: str


@dataclass(frozen=True, slots=True)
class PlanRoute:
    place: str


@dataclass(frozen=True, slots=True)
class Camera:
    action: CameraAction
    pitch: float | None = None
    interval: float | None = None


@dataclass(frozen=True, slots=True)
class Query:
    sensor: Sensor


@dataclass(frozen=True, slots=True)
class SetLimit:
    max_altitude: float | None = None
    max_speed: float | None = None
    max_range: float | None = None


@dataclass(frozen=True, slots=True)
class If:
    sensor: NumericSensor
    condition: str
    action: Fallback

    @property
    def comparison(self) -> Comparison:
        return cast(Comparison, self.condition.rstrip("0123456789. "))

    @property
    def threshold(self) -> float:
        return float(self.condition.lstrip("<=> "))


@dataclass(frozen=True, slots=True)
class EmergencyStop:
    pass


@dataclass(frozen=True, slots=True)
class Reject:
    reason: str = ""


Action: TypeAlias = (
    Takeoff | Land | Rth | Hover | Ascend | Descend | Move | Rotate | Goto | WaypointNav | Patrol | Orbit
    | Around | Standoff | Survey | Inspect | SavedJob | Continue | Teach | SaveJob | Forbid | Note
    | PlanRoute | Camera | Query | SetLimit | If | EmergencyStop | Reject
)  # fmt: skip
Plan: TypeAlias = tuple[Action, ...]


def altitude_after(action: Action, altitude_m: float | None) -> float | None:
    """The height decides whether 高度8mにして is a climb or a descent. None is unknown."""
    match action:
        case Goto(over=float() | int()):
            return None  # only the site knows
        case Survey() | Inspect() | SavedJob() | Continue():
            return None
        case Ascend() | Descend() | Move() | Goto() | WaypointNav() | Patrol() if action.agl is not None:
            return None
        case Takeoff(altitude=None):
            return DEFAULT_TAKEOFF_M
        case Takeoff() | Ascend() | Descend() | Move() | Goto() if action.altitude is not None:
            return action.altitude
        case Ascend() | Descend() if altitude_m is not None and action.distance is not None:
            return altitude_m + (action.distance if isinstance(action, Ascend) else -action.distance)
    return altitude_m
