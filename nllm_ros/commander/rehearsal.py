"""The vehicle that a ``Desk`` imagines. It flies each plan to its end at once, and uses no battery."""

import math
from itertools import pairwise
from typing import Annotated

from pydantic import ConfigDict, Field

from nllm_ros.domain.config import Config
from nllm_ros.domain.job import JobOrder, JobProgress, with_job
from nllm_ros.domain.record import Record
from nllm_ros.domain.steps import (
    GoHome,
    Learn,
    LiftOff,
    Rule,
    Shoot,
    Step,
    Steps,
    Tighten,
    TouchDown,
    is_aside,
    marks_of,
)
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.units import compass
from nllm_ros.domain.vehicle import Anchor, Autopilot, Home, LastMotion, Pose, Tightened, Vehicle
from nllm_ros.domain.wire import ApprovedPlan, Decision
from nllm_ros.jobs import trail
from nllm_ros.jobs.lessons import after_work, is_one_job, lesson_of
from nllm_ros.jobs.trail import Frame, Trail
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import pose_after
from nllm_ros.safety.situation import Situation

_Metres = Annotated[float, Field(ge=-1e7, le=1e7)]
_AIRBORNE_AT_M = 20
_NOWHERE = Anchor(lat=0, lon=0)  # for teaching on a site that has no position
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


def vehicle_of(given: Given, config: Config, taught: Taught | None = None, anchor: Anchor | None = None) -> Vehicle:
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
        anchor=config.site.home or anchor,
        taught=taught,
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


def taught_by(situation: Situation, was: Trail, plan: ApprovedPlan) -> tuple[Vehicle, Trail]:
    """What the bridge would retrace and learn. ``situation`` is as the plan begins."""
    vehicle, site = situation.vehicle, situation.config.site
    frame, now, taught = Frame(vehicle.anchor or _NOWHERE, Envelope.of(situation).above_anchor_m), was, vehicle.taught
    pose, home, pitch_deg = vehicle.start or Pose(), vehicle.home or Home(), vehicle.gimbal_pitch_deg
    for step in plan.steps:
        start, pose = pose, pose_after(step, pose)
        home = Home(north_m=pose.north_m, east_m=pose.east_m) if isinstance(step, LiftOff) else home
        pose = Pose(north_m=home.north_m, east_m=home.east_m) if isinstance(step, GoHome) else pose
        pitch_deg = step.pitch_deg if isinstance(step, Shoot) and step.action == "gimbal" else pitch_deg
        if isinstance(step, Learn):
            if step.what != "round" or now.summary:
                taught = Taught.of(*(taught.lessons if taught else ()), lesson_of(step, pose, frame, now, pitch_deg))
            now = now.afresh() if step.what == "round" else now
        elif plan.job and is_one_job(plan.job):
            now = after_work(now, plan.job.progress, site, taught, frame)
        elif step == Shoot(action="photo"):
            now = trail.after_picture(now, pose, frame, pitch_deg)
        else:
            now = trail.after_step(now, step, start, pose, frame, pitch_deg)
    anchor = frame.anchor if taught else vehicle.anchor
    return vehicle.model_copy(update={"taught": taught, "just_flown": now.summary, "anchor": anchor}), now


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
