"""What is left of a job. The whole is resolved again as it began, on today's site, and joined at the first mark not done."""

import math
from itertools import dropwhile
from typing import TypeAlias, TypeVar

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.geodesy import to_global, to_local
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.judgement import Marks
from nllm_ros.domain.names import name_key
from nllm_ros.domain.overlay import GPS_HEIGHT_ERROR_M, rise_m
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err
from nllm_ros.domain.steps import Circle, FlyTo, LiftOff, Shoot, Steps, Turn, marks_of
from nllm_ros.domain.taught import Datum
from nllm_ros.domain.vehicle import Anchor, Pose, Vehicle
from nllm_ros.safety import motion
from nllm_ros.safety.cursor import Cursor
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.saved_jobs import Resolver
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.surveying import is_one_line
from nllm_ros.safety.transit import transit
from nllm_ros.safety.validator import read_plan

_SAME_PLACE_M = 2.0
_SAME_LEVEL_M = 1.0
_RESUMABLE = (a.Survey, a.Inspect, a.SavedJob, a.WaypointNav, a.Patrol)
_MOVES = (LiftOff, FlyTo, Turn, Circle)

_Target = TypeVar("_Target", Pose, FlyTo)
_Joint: TypeAlias = tuple[Pose, Steps]
"""Where the job is taken up, and its steps from there. They end as the whole's do, so marks count back from the end."""


def job_meant(action: a.Continue, jobs: tuple[JobProgress, ...]) -> JobProgress | None:
    named = name_key(action.name or "")
    fits = [job for job in jobs if action.kind in (None, job.kind) and named in ("", name_key(job.name))]
    return next((job for job in reversed(fits) if not job.is_finished), None)


def ends_of(marks: Marks, anchor: Anchor | None) -> tuple[tuple[float, float], ...]:
    return tuple(to_global(anchor, *point) for point in marks.ends) if anchor else ()


def take_off_of(situation: Situation) -> Datum | None:
    """The point from which this flight's altitudes count."""
    if (anchor := situation.vehicle.anchor) is None:
        return None
    spot = situation.home if situation.start.airborne else situation.start
    lat, lon = to_global(anchor, spot.north_m, spot.east_m)
    amsl_m = None if anchor.amsl_m is None else anchor.amsl_m + situation.home.above_anchor_m
    return Datum(lat=lat, lon=lon, amsl_m=amsl_m)


def resolve(action: a.Continue, at: Cursor, resolver: Resolver) -> Cursor | Refusal:
    if (job := job_meant(action, at.situation.vehicle.jobs)) is None:
        return Refusal(JobCode.NOTHING_TO_CONTINUE, name=action.name or action.kind or "")
    risen_m = _rise_m(job, at.situation)
    whole = _as_it_began(job, at, risen_m, resolver)
    if isinstance(whole, Refusal):
        return whole
    if not (left := _marks_left(whole, job.next, skip=bool(action.skip))):
        return Refusal(JobCode.NOTHING_LEFT, name=job.title)
    index, mark = left[0]
    first = max(mark, job.next)
    entry, rest = _on_a_line(whole, job, index, first - mark) or _at_a_stop(whole, job, index)
    entry, rest = _raised(entry, risen_m), tuple(_raised(s, risen_m) if isinstance(s, FlyTo) else s for s in rest)
    if isinstance(there := transit(at, entry, _pace_mps(job, whole.steps[: index + 1])), Refusal):
        return Refusal(ChainCode.NO_ROUTE, name=job.title)
    for step in _camera_as_it_was(whole.steps[: -len(rest)], at.situation.vehicle) + rest:
        there = there.then(step)
    shift = len(there.steps) - len(whole.steps)
    done = tuple((index + shift, max(mark, first)) for index, mark in left)
    missed = tuple(each for each in whole.marks.missed if each[0] >= job.next)
    return replace(there, marks=replace(whole.marks, done=done, missed=missed, resumes=job, rise_m=risen_m))


def _rise_m(job: JobProgress, situation: Situation) -> float:
    """Of the job's first take-off point, above this flight's. No job is lowered by what may be GPS's drift."""
    if job.take_off is None or (now := take_off_of(situation)) is None:
        return 0
    risen_m = rise_m(job.take_off, Anchor(**now.model_dump()), situation.config.site)
    least_fall_m = _SAME_LEVEL_M if situation.site.terrain else GPS_HEIGHT_ERROR_M
    return 0 if -least_fall_m <= risen_m < _SAME_LEVEL_M else risen_m


def _from_its_take_off(envelope: Envelope, risen_m: float) -> Envelope:
    """The same air, with altitudes counted from a point that much higher."""
    corridor = envelope.corridor
    return replace(
        envelope,
        above_anchor_m=envelope.above_anchor_m + risen_m,
        ceiling_m=envelope.ceiling_m - risen_m,
        floor_m=envelope.floor_m if corridor else envelope.floor_m - risen_m,
        corridor=corridor and replace(corridor, zero_m=corridor.zero_m + risen_m),
    )


def _raised(target: _Target, by_m: float) -> _Target:
    return target.model_copy(update={"altitude_m": target.altitude_m + by_m})


def _pace_mps(job: JobProgress, flown: Steps) -> float:
    """A round or a route is joined no faster than it goes to that stop."""
    speeds = (step.speed_mps for step in reversed(flown) if isinstance(step, FlyTo))
    return next(speeds, math.inf) if job.kind in ("round", "route") else math.inf


def _start_of(job: JobProgress) -> Pose:
    north_m, east_m, altitude_m, heading_deg = job.start
    return Pose(north_m=north_m, east_m=east_m, altitude_m=altitude_m, heading_deg=heading_deg, airborne=True)


def _as_it_began(job: JobProgress, at: Cursor, risen_m: float, resolver: Resolver) -> Cursor | Refusal:
    """Its altitudes count from its first take-off point."""
    changed, site = Refusal(JobCode.JOB_HAS_CHANGED, name=job.title), at.situation.site
    plan = read_plan(job.plan, site.config)
    if isinstance(plan, Err) or not all(isinstance(action, _RESUMABLE) for action in plan.value):
        return changed
    paper = replace(at.afresh(), pose=_start_of(job), envelope=_from_its_take_off(at.envelope, risen_m))
    for action in plan.value:
        if isinstance(after := resolver(action, paper), Refusal):
            return after
        paper = after
    ends = [to_local(site.anchor, *end) for end in job.ends] if site.anchor else []
    has_moved = any(math.dist(was, now) > _SAME_PLACE_M for was, now in zip(ends, paper.marks.ends, strict=False))
    return changed if has_moved or paper.marks.size != job.marks else paper


def _marks_left(whole: Cursor, first: int, *, skip: bool) -> list[tuple[int, int]]:
    """As ``Marks.done``. A skip passes over the stop that is next, or the rest of the line."""
    steps = whole.steps
    left = [(index, mark) for index, mark in whole.marks.done if mark + marks_of(steps[index]) > first]
    return list(dropwhile(lambda each: is_one_line(steps[left[0][0]], steps[each[0]]), left[1:])) if skip else left


def _on_a_line(whole: Cursor, job: JobProgress, index: int, taken: int) -> _Joint | None:
    """At the first photograph not taken, if that step takes them on the move."""
    leg = whole.steps[index]
    if not (isinstance(leg, FlyTo) and (pictures := leg.pictures)):
        return None
    was = _pose_after(whole.steps[:index], _start_of(job))
    share = (pictures.first_m + taken * pictures.every_m) / motion.level_distance_m(was, leg.north_m, leg.east_m)
    north_m, east_m, altitude_m = (
        start + min(1, share) * (end - start)
        for start, end in ((was.north_m, leg.north_m), (was.east_m, leg.east_m), (was.altitude_m, leg.altitude_m))
    )
    entry = Pose(north_m=north_m, east_m=east_m, altitude_m=altitude_m, heading_deg=leg.heading_deg)
    pictures = pictures.model_copy(update={"count": pictures.count - taken, "first_m": 0.0})
    return entry, (leg.model_copy(update={"pictures": pictures}), *whole.steps[index + 1 :])


def _at_a_stop(whole: Cursor, job: JobProgress, index: int) -> _Joint:
    """Where the vehicle stands for that mark, with what it does there after it has arrived."""
    steps = whole.steps
    arrival = max((at for at in range(index + 1) if isinstance(steps[at], _MOVES)), default=-1)
    entry = _pose_after(steps[: arrival + 1], _start_of(job))
    if arrival == index:  # to arrive is all, so a turn to where it already faces carries the mark
        return entry, (Turn(by_deg=0, heading_deg=entry.heading_deg), *steps[index + 1 :])
    last_done = max((at for at, _ in whole.marks.done if at < index), default=-1)
    return entry, steps[max(arrival, last_done) + 1 :]


def _pose_after(steps: Steps, pose: Pose) -> Pose:
    for step in steps:
        pose = motion.pose_after(step, pose)
    return pose


def _camera_as_it_was(flown: Steps, vehicle: Vehicle) -> Steps:
    """PX4 levels the gimbal at each landing, and the break may have ended a recording or shooting at intervals."""
    standing: dict[str, Shoot] = {}
    for step in flown:
        match step:
            case Shoot(action="gimbal" | "video_start" | "interval_start"):
                standing[step.action] = step
            case Shoot(action="video_stop") if "video_start" in standing:
                del standing["video_start"]
            case Shoot(action="video_stop" | "interval_stop"):
                standing.pop("interval_start", None)
    return tuple(step for action, step in standing.items() if not (action == "video_start" and vehicle.recording))
