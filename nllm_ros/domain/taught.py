"""What has been taught in flight. The bridge keeps it in ``taught.json`` and publishes it in ``Vehicle.taught``.

Positions are latitude and longitude, so they hold when the anchor has moved. A height is above its ``datum``, the
anchor of the day on which it was taught. ``overlay.py`` lays it all over a configuration.
"""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, model_validator
from typing_extensions import Self

from nllm_ros.domain.names import name_key
from nllm_ros.domain.record import Record

MOST_PLACES = 100
MOST_JOBS = 20
MOST_ZONES = 100
MOST_STOPS = 200  # in one job
MOST_CALLS_AT_A_STOP = 20
MOST_JOB_CHARACTERS = 64_000  # of all jobs together, as JSON
MOST_CHARACTERS = 160_000  # of everything; more than the other limits allow, and less than a message may have
WIDEST_ZONE_M = 5000

_Name: TypeAlias = Annotated[str, Field(min_length=1, max_length=100)]
_Lat: TypeAlias = Annotated[float, Field(ge=-90, le=90)]
_Lon: TypeAlias = Annotated[float, Field(ge=-180, le=180)]
_Height: TypeAlias = Annotated[float, Field(ge=-1e6, le=1e6)]
_Heading: TypeAlias = Annotated[float, Field(ge=0, lt=360)]
_Call: TypeAlias = Annotated[str, Field(max_length=8000)]  # in the command language


class Datum(Record):
    lat: _Lat
    lon: _Lon
    amsl_m: _Height | None = None


class TaughtPlace(Record):
    """One that was taught on the ground has a position and nothing more."""

    name: _Name
    lat: _Lat
    lon: _Lon
    datum: Datum
    altitude_m: _Height | None = None
    heading_deg: _Heading | None = None
    pitch_deg: Annotated[float, Field(ge=-90, le=90)] | None = None


class Stop(Record):
    lat: _Lat
    lon: _Lon
    altitude_m: _Height
    heading_deg: _Heading
    speed_mps: Annotated[float, Field(gt=0, le=1000)] | None = None  # on the way there; None if we were not flying
    calls: Annotated[tuple[_Call, ...], Field(max_length=MOST_CALLS_AT_A_STOP)] = ()  # what is done there


Line: TypeAlias = Stop | _Call
"""Text is a line as ``site.jobs`` has them, such as a whole survey."""


class TaughtJob(Record):
    name: _Name
    datum: Datum
    lines: Annotated[tuple[Line, ...], Field(min_length=1, max_length=MOST_STOPS)]


class TaughtZone(Record):
    name: _Name
    lat: _Lat
    lon: _Lon
    radius_m: Annotated[float, Field(gt=0, le=WIDEST_ZONE_M)]


Lesson: TypeAlias = TaughtPlace | TaughtJob | TaughtZone


class Taught(Record):
    v: Literal[1] = 1
    places: Annotated[tuple[TaughtPlace, ...], Field(max_length=MOST_PLACES)] = ()
    jobs: Annotated[tuple[TaughtJob, ...], Field(max_length=MOST_JOBS)] = ()
    zones: Annotated[tuple[TaughtZone, ...], Field(max_length=MOST_ZONES)] = ()

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({lesson.name for lesson in self.lessons}) < len(self.lessons):
            raise ValueError("two things have the same name")
        return self

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return (*self.places, *self.jobs, *self.zones)

    @staticmethod
    def of(*lessons: Lesson) -> "Taught":
        return Taught(
            places=tuple(lesson for lesson in lessons if isinstance(lesson, TaughtPlace)),
            jobs=tuple(lesson for lesson in lessons if isinstance(lesson, TaughtJob)),
            zones=tuple(lesson for lesson in lessons if isinstance(lesson, TaughtZone)),
        )

    def named(self, spelling: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if name_key(lesson.name) == name_key(spelling)), None)


class Round(Record):
    """What has just been flown, and could be saved."""

    stops: int = 0
    pictures: int = 0
    job: str | None = None  # its title, if it is one whole job
    is_too_long: bool = False
