"""The bridge's view of the vehicle. It is also the payload of the ``vehicle`` topic."""

import math
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from nllm_ros.domain.actions import NumericSensor
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.record import Record
from nllm_ros.domain.steps import Rule
from nllm_ros.domain.taught import Round, Taught
from nllm_ros.domain.units import Amsl, Monotonic

Authority: TypeAlias = Literal["us", "pilot", "ground_station", "failsafe"]
STILL_MPS = 1.0
"""A hovering vehicle reads up to 0.9 m/s."""


class Pose(Record):
    """Metres from the site's anchor, and height above the last take-off point."""

    north_m: float = 0
    east_m: float = 0
    altitude_m: float = 0
    heading_deg: float = 0
    airborne: bool = False

    def distance_to(self, other: "Pose") -> float:
        return math.dist((self.north_m, self.east_m, self.altitude_m), (other.north_m, other.east_m, other.altitude_m))


class Anchor(Record):
    """The origin of the site's coordinates: ``site.home``, or else the first take-off point."""

    lat: Annotated[float, Field(ge=-90, le=90)]
    lon: Annotated[float, Field(ge=-180, le=180)]
    amsl_m: Amsl | None = None


class Home(Record):
    """PX4's home, the last take-off point. On the ground, ``above_anchor_m`` is that of the spot it stands on."""

    north_m: float = 0
    east_m: float = 0
    above_anchor_m: float = 0
    doubtful_m: float = 0  # a further rise, which may be GPS's drift: it lowers the ceiling, and no obstacle

    @property
    def most_above_anchor_m(self) -> float:
        """Lower ground raises no limit."""
        return max(0, self.above_anchor_m + self.doubtful_m)


class Tightened(Record):
    """What SET_LIMIT has asked for since the last landing."""

    max_altitude_m: float | None = None
    max_speed_mps: float | None = None
    max_range_m: float | None = None


class Totals(Record):
    """Flown so far, by the bridge's odometer. The flight's figures are zero once it has landed."""

    flight_m: float = 0
    flight_s: float = 0
    day_m: float = 0
    day_s: float = 0
    day_flights: int = 0


class Autopilot(Record):
    """PX4's parameters that bear on our checks; None until read."""

    max_speed_mps: float | None = None  # MPC_XY_VEL_MAX
    return_altitude_m: float | None = None  # RTL_RETURN_ALT; left None if the return is not a plain one to home
    return_speed_mps: float | None = None  # MPC_XY_CRUISE
    low_battery_action: int | None = None  # COM_LOW_BAT_ACT


class Wind(Record):
    """The air's steady velocity over the ground, so the way that it blows towards."""

    north_mps: float
    east_mps: float

    @property
    def speed_mps(self) -> float:
        return math.hypot(self.north_mps, self.east_mps)


class LastMotion(Record):
    """The last plan that the bridge took, so that the cooldown outlives the commander."""

    plan: str
    age_s: float


class Vehicle(Record):
    v: Literal[1] = 1
    epoch: str = ""
    stamp: Monotonic = Monotonic(0)  # the bridge's clock; a plan echoes it, and only the bridge compares it
    utc_s: Annotated[float, Field(ge=0, le=1e11)] | None = None  # GPS time at that moment, since 1970
    connected: bool = False  # the autopilot's heartbeat is fresh
    deaf: bool = False  # it is heard, but has stopped answering us
    latched: bool = False
    authority: Authority = "us"
    mode: str = ""
    armed: bool = False
    overturned: bool = False  # on its side or its back, whatever PX4 says of its flying
    recording: bool = False
    camera: bool | None = None  # whether one is heard; None until there has been time to tell
    interval_s: float | None = None  # while shooting at intervals
    gimbal_pitch_deg: float | None = None  # up is positive; None unless a gimbal reports it
    busy: str | None = None  # the id of the plan that is flying
    at_work: bool = False  # that plan has marks of a job still to do
    pose: Pose | None = None  # None while the position is unknown or stale
    resting_at: Pose | None = None  # our last target, while the vehicle hovers within 1.5 m of it
    north_mps: float = 0
    east_mps: float = 0
    climb_mps: float = 0
    lat: float | None = None
    lon: float | None = None
    amsl_m: Amsl | None = None
    battery_pct: float | None = None
    drain_pct_per_s: float | None = None  # measured in this flight
    wind: Wind | None = None  # None unless PX4 estimates it
    gps: bool = False
    satellites: int | None = None
    anchor: Anchor | None = None
    home: Home | None = None
    tightened: Tightened = Tightened()
    taught: Taught | None = None  # None while nothing has been
    just_flown: Round | None = None
    rules: tuple[Rule, ...] = ()
    totals: Totals = Totals()
    autopilot: Autopilot = Autopilot()
    last_motion: LastMotion | None = None
    jobs: tuple[JobProgress, ...] = ()  # the last few jobs and routes, the latest last

    @property
    def start(self) -> Pose | None:
        """Where a new plan begins. Using the target keeps hover noise from adding up over relative moves."""
        return self.pose and (self.resting_at or self.pose)

    @property
    def ground_speed_mps(self) -> float:
        return math.hypot(self.north_mps, self.east_mps)

    @property
    def moving(self) -> bool:
        return self.busy is not None or math.hypot(self.ground_speed_mps, self.climb_mps) > STILL_MPS

    def reading(self, sensor: NumericSensor) -> float | None:
        if sensor == "battery":
            return self.battery_pct
        readings = self.pose and {"altitude": self.pose.altitude_m, "heading": self.pose.heading_deg}
        return readings.get(sensor, self.ground_speed_mps) if readings else None
