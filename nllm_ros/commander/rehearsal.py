"""The vehicle that a ``Desk`` imagines. It flies each plan to its end at once, and uses no battery."""

import math
from itertools import pairwise
from typing import Annotated

from pydantic import ConfigDict, Field

from nllm_ros.domain.config import Config
from nllm_ros.domain.job import JobOrder, JobProgress, with_job
from nllm_ros.domain.record import Record
from nllm_ros.domain.steps import GoHome, LiftOff, Rule, Shoot, Step, Steps, Tighten, TouchDown, is_aside, marks_of
from nllm_ros.domain.units import compass
from nllm_ros.domain.vehicle import Autopilot, Home, LastMotion, Pose, Tightened, Vehicle
from nllm_ros.domain.wire import ApprovedPlan, Decision

_Metres = Annotated[float, Field(ge=-1e7, le=1e7)]
_AIRBORNE_AT_M = 20
_RETURNS_ON_LOW_BATTERY = Autopilot(low_battery_action=3)


class Given(Record):
    """The ``state`` of a line."""

    model_config = ConfigDict(extra="ignore")

    airborne: bool = True
    altitude_m: _Metres | None = None
    heading_deg: _Metres = 0
    north_m: _Metres = 0
    east_m: _Metres = 0
    battery_pct: Annotated[float, Field(ge=0, le=100)] | None = 80
    gps: bool = True
    gimbal_pitch_deg: Annotated[float, Field(ge=-90, le=90)] | None = 0


def vehicle_of(given: Given, config: Config) -> Vehicle:
    altitude_m = _AIRBORNE_AT_M if given.altitude_m is None else given.altitude_m
    pose = Pose(
        north_m=given.north_m,
        east_m=given.east_m,
        altitude_m=altitude_m if given.airborne else 0,
        heading_deg=compass(given.heading_deg),
        airborne=given.airborne,
    )
    return Vehicle(
        connected=True,
        armed=given.airborne,
        pose=pose,
        battery_pct=given.battery_pct,
        gps=given.gps,
        anchor=config.site.home,
        home=Home(),
        autopilot=_RETURNS_ON_LOW_BATTERY,
        gimbal_pitch_deg=given.gimbal_pitch_deg,
    )


def stopped(vehicle: Vehicle) -> Vehicle:
    return vehicle.model_copy(update={"latched": True, "epoch": "stopped", "rules": ()})


def flown(vehicle: Vehicle, plan: ApprovedPlan, decision: Decision) -> Vehicle:
    length_m, totals = sum(math.dist(*leg) for leg in pairwise(decision.path)), vehicle.totals
    totals = totals.model_copy(update={"flight_m": totals.flight_m + length_m, "day_m": totals.day_m + length_m})
    vehicle = vehicle.model_copy(update={"totals": totals})
    for step in plan.steps:
        vehicle = vehicle.model_copy(update=_changes(step, vehicle))
    if plan.job:
        vehicle = vehicle.model_copy(update={"jobs": with_job(vehicle.jobs, _worked(plan.job, plan.steps))})
    if is_aside(plan.steps) or decision.end is None:
        return vehicle
    last = LastMotion(plan=plan.plan, age_s=0)
    return vehicle.model_copy(update={"pose": decision.end, "armed": decision.end.airborne, "last_motion": last})


def later(vehicle: Vehicle, seconds: float) -> Vehicle:
    last = vehicle.last_motion
    return vehicle.model_copy(update={"last_motion": last and LastMotion(plan=last.plan, age_s=last.age_s + seconds)})


def _worked(order: JobOrder, steps: Steps) -> JobProgress:
    job = order.progress
    for step, mark in zip(steps, order.completes, strict=True):
        job = job if mark is None else job.after(mark, marks_of(step))
    return job


def _changes(step: Step, vehicle: Vehicle) -> dict[str, object]:
    match step:
        case LiftOff() if vehicle.pose:
            totals = vehicle.totals.model_copy(update={"day_flights": vehicle.totals.day_flights + 1})
            return {"home": Home(north_m=vehicle.pose.north_m, east_m=vehicle.pose.east_m), "totals": totals}
        case TouchDown() | GoHome():
            return {"tightened": Tightened(), "rules": (), "totals": vehicle.totals.model_copy(update={"flight_m": 0})}
        case Tighten():
            return {"tightened": vehicle.tightened.model_copy(update={step.limit: step.value})}
        case Rule():
            return {"rules": (*(rule for rule in vehicle.rules if rule != step), step)}
        case Shoot(action="gimbal"):
            return {"gimbal_pitch_deg": step.pitch_deg}
        case Shoot(action="video_start" | "video_stop"):
            return {"recording": step.action == "video_start"}
    return {}
