"""Configuration format 1. A key that is left out takes the default here, which follows Japan's rules."""

import hashlib
import re
from datetime import date
from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field, model_validator
from typing_extensions import Self

from nllm_ros.domain.config.camera import CameraConfig
from nllm_ros.domain.config.map import MapConfig
from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.config.vocabulary import VocabularyConfig
from nllm_ros.domain.record import Record
from nllm_ros.domain.table import BY_NAME

LEGAL_CEILING_M = 150.0
ProposerMode: TypeAlias = Literal["auto", "model", "phrases"]
_Positive: TypeAlias = Annotated[float, Field(gt=0, le=1e9)]
_Amount: TypeAlias = Annotated[float, Field(ge=0, le=1e9)]
_Percent: TypeAlias = Annotated[float, Field(ge=0, le=100)]
_Date: TypeAlias = Annotated[date, Field(strict=False)]
_TIME = r"([01]?[0-9]|2[0-3]):[0-5][0-9]"


def _hours(text: str) -> str:
    if not re.fullmatch(rf"any|daylight|{_TIME}-({_TIME}|24:00)", text):
        raise ValueError('write any, daylight, or a range such as "09:00-17:00"')
    return text


class Limits(Record):
    max_altitude_m: _Positive = LEGAL_CEILING_M
    min_altitude_m: _Positive = 2
    max_speed_mps: _Positive = 10
    max_range_m: Annotated[float, Field(gt=0, le=50_000)] = 300
    max_leg_m: _Positive | None = None
    max_wind_mps: _Positive | None = None
    min_battery_pct: _Percent = 25
    require_gps: bool = True
    max_steps: Annotated[int, Field(ge=1, le=100)] = 20

    @model_validator(mode="after")
    def _room_to_fly(self) -> Self:
        if self.min_altitude_m >= self.max_altitude_m:
            raise ValueError("min_altitude_m must be below max_altitude_m")
        return self


class Budget(Record):
    max_distance_per_flight_m: _Positive | None = 5000
    max_time_per_flight_s: _Positive | None = None
    max_distance_per_day_m: _Positive | None = None
    max_time_per_day_s: _Positive | None = None
    max_flights_per_day: Annotated[int, Field(ge=1)] | None = None
    cooldown_s: _Amount = 2
    hours: Annotated[str, AfterValidator(_hours)] = "daylight"
    utc_offset_h: Annotated[float, Field(ge=-12, le=14)] = 9  # for hours, days and permits


class Risk(Record):
    cruise_speed_mps: Annotated[float, Field(ge=0.1, le=100)] = 5
    slow_speed_mps: Annotated[float, Field(ge=0.1, le=100)] = 1.5  # ゆっくり
    endurance_s: _Positive = 1200
    reserve_pct: _Percent = 20


class ApprovalPolicy(Record):
    above_altitude_m: _Amount | None = 100
    beyond_range_m: _Amount | None = 200
    new_coordinates: bool = True
    expires_s: Annotated[float, Field(gt=0, le=600)] = 30


class Relaxes(Record):
    max_altitude_m: _Positive | None = None  # above the ground, in place of the law's 150 m
    night: bool = False
    no_fly: list[str] = Field(default_factory=list)


class Permit(Record):
    number: Annotated[str, Field(min_length=1)]
    valid_from: _Date
    valid_until: _Date  # inclusive
    relaxes: Relaxes

    @model_validator(mode="after")
    def _dates_in_order(self) -> Self:
        if self.valid_until < self.valid_from:
            raise ValueError("valid_until is before valid_from")
        return self


class FlightLogConfig(Record):
    """What the flight record needs and the audit log does not hold."""

    pilot: str = ""
    licence: str = ""
    registration: str = ""
    purpose: str = ""
    specified_flight: str = ""  # which 特定飛行 applied
    earlier_minutes: _Amount = 0


def _default_whitelist() -> dict[str, list[str]]:
    return {"drone": [name for name in BY_NAME if name != "REJECT"], "camera": ["CAMERA", "QUERY"]}


class Config(Record):
    version: Annotated[int, Field(ge=1, le=1)]
    domain: str = "drone"
    whitelist: dict[str, list[str]] = Field(default_factory=_default_whitelist)
    proposer: ProposerMode = "auto"
    model: ModelConfig = ModelConfig()
    vocabulary: VocabularyConfig = VocabularyConfig()
    limits: Limits = Limits()
    budget: Budget = Budget()
    risk: Risk = Risk()
    approval: ApprovalPolicy = ApprovalPolicy()
    permits: list[Permit] = Field(default_factory=list)
    flight_log: FlightLogConfig = FlightLogConfig()
    camera: CameraConfig | None = None
    map: MapConfig | None = None
    site: SiteConfig = SiteConfig()

    @model_validator(mode="after")
    def _sections_agree(self) -> Self:
        if self.domain not in self.whitelist:
            raise ValueError(f"domain: {self.domain} has no entry under whitelist")
        for domain, names in self.whitelist.items():
            if unknown := [name for name in names if name not in BY_NAME]:
                raise ValueError(f"whitelist.{domain}: {unknown[0]} is not an action")
        for permit in self.permits:
            if unknown := [name for name in permit.relaxes.no_fly if name not in self.site.no_fly]:
                raise ValueError(f"permit {permit.number}: {unknown[0]} is not under site.no_fly")
        permitted = max([LEGAL_CEILING_M, *(permit.relaxes.max_altitude_m or 0 for permit in self.permits)])
        if self.limits.max_altitude_m > permitted:
            raise ValueError(f"limits.max_altitude_m: above {permitted:g} m needs an entry under permits")
        if self.site.terrain:
            if self.clearance_m >= self.limits.max_altitude_m:
                raise ValueError("site.terrain.clearance_m must be below limits.max_altitude_m")
        elif self.limits.max_altitude_m - self.site.lowest_ground_below_home_m <= self.limits.min_altitude_m:
            raise ValueError("site.lowest_ground_below_home_m brings limits.max_altitude_m down to the floor")
        return self

    @property
    def clearance_m(self) -> float:
        """The least height above the ground."""
        return max(self.limits.min_altitude_m, (self.site.terrain and self.site.terrain.clearance_m) or 0)

    @cached_property
    def snapshot(self) -> str:
        """The whole configuration as JSON, less the personal data under ``flight_log``, and the console's ``map``."""
        return self.model_dump_json(exclude={"flight_log", "map"})

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.snapshot.encode()).hexdigest()

    def with_site(self, site: SiteConfig) -> "Config":
        """For a site that was worked out from this one. The snapshot and the digest stay those of the file."""
        copy = self.model_copy(update={"site": site})
        vars(copy).update(snapshot=self.snapshot, digest=self.digest)
        return copy
