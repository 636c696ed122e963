"""What is left of a job. The whole is resolved again as it began, on today's site, and joined at the first mark not done."""

import math
from itertools import takewhile

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.geodesy import to_global, to_local
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.judgement import Marks
from nllm_ros.domain.names import name_key
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok
from nllm_ros.domain.steps import Circle, FlyTo, LiftOff, Shoot, Steps, Turn, marks_of
from nllm_ros.domain.vehicle import Anchor, Pose
from nllm_ros.safety import motion, schema
from nllm_ros.safety.cursor import Cursor
from nllm_ros.safety.saved_jobs import Resolver
from nllm_ros.safety.transit import transit
from nllm_ros.safety.validator import validate

_SAME_PLACE_M = 2.0
_RESUMABLE = (a.Survey, a.Inspect, a.SavedJob, a.WaypointNav, a.Patrol)


def job_meant(action: a.Continue, jobs: tuple[JobProgress, ...]) -> JobProgress | None:
    named = name_key(action.name or "")
    fits = [job for job in jobs if action.kind in (None, job.kind) and named in ("", name_key(job.name))]
    return next((job for job in reversed(fits) if not job.is_finished), None)


def ends_of(marks: Marks, anchor: Anchor | None) -> tuple[tuple[float, float], ...]:
    return tuple(to_global(anchor, *point) for point in marks.ends) if anchor else ()


def resolve(action: a.Continue, at: Cursor, resolver: Resolver) -> Cursor | Refusal:
    if (job := job_meant(action, at.situation.vehicle.jobs)) is None:
        return Refusal(JobCode.NOTHING_TO_CONTINUE, name=action.name or action.kind or "")
    whole = _as_it_began(job, at, resolver)
    if isinstance(whole, Refusal):
        return whole
    first = _after_skipping(whole, job.next) if action.skip else job.next
    left = [(index, mark) for index, mark in whole.marks.done if mark + marks_of(whole.steps[index]) > first]
    if not left:
        return Refusal(JobCode.NOTHING_LEFT, name=job.title)
    entry, index, steps = _joining(whole, _start_of(job), *left[0], first)
    if (there := transit(at, entry)) is None:
        return Refusal(JobCode.NOTHING_LEFT, name=job.title)
    for step in _camera_as_it_was(whole.steps[:index]) + steps:
        there = there.then(step)
    shift = len(there.steps) - len(whole.steps)
    done = tuple((index + shift, max(mark, first)) for index, mark in left)
    missed = tuple(each for each in whole.marks.missed if each[0] >= first)
    return replace(there, marks=replace(whole.marks, done=done, missed=missed, resumes=job))


def _start_of(job: JobProgress) -> Pose:
    north_m, east_m, altitude_m, heading_deg = job.start
    return Pose(north_m=north_m, east_m=east_m, altitude_m=altitude_m, heading_deg=heading_deg, airborne=True)


def _as_it_began(job: JobProgress, at: Cursor, resolver: Resolver) -> Cursor | Refusal:
    changed, site = Refusal(JobCode.JOB_HAS_CHANGED, name=job.title), at.situation.site
    calls = schema.parse(job.plan)
    plan = validate(calls.value, site.config) if isinstance(calls, Ok) else calls
    if isinstance(plan, Err) or not all(isinstance(action, _RESUMABLE) for action in plan.value):
        return changed
    paper = replace(at.afresh(), pose=_start_of(job))
    for action in plan.value:
        if isinstance(after := resolver(action, paper), Refusal):
            return after
        paper = after
    ends = [to_local(site.anchor, *end) for end in job.ends] if site.anchor else []
    has_moved = any(math.dist(was, now) > _SAME_PLACE_M for was, now in zip(ends, paper.marks.ends, strict=False))
    return changed if has_moved or paper.marks.size != job.marks else paper


def _after_skipping(whole: Cursor, first: int) -> int:
    """Past the stop that is next, or past the rest of the line."""
    ahead = [(index, mark) for index, mark in whole.marks.done if mark + marks_of(whole.steps[index]) > first]
    if not ahead:
        return first
    index, mark = ahead[0]
    if not (isinstance(leg := whole.steps[index], FlyTo) and leg.pictures):
        return mark + 1
    line = list(
        takewhile(lambda step: isinstance(step, FlyTo) and step.heading_deg == leg.heading_deg, whole.steps[index:])
    )
    return mark + sum(step.pictures.count for step in line if isinstance(step, FlyTo) and step.pictures)


def _joining(whole: Cursor, start: Pose, index: int, mark: int, first: int) -> tuple[Pose, int, Steps]:
    """Where to take the job up, how many of its steps lie before there, and those that follow."""
    steps = whole.steps
    if isinstance(leg := steps[index], FlyTo) and leg.pictures:
        was, taken = _pose_after(steps[:index], start), max(0, first - mark)
        length_m = motion.level_distance_m(was, leg.north_m, leg.east_m)
        share = min(1, (leg.pictures.first_m + taken * leg.pictures.every_m) / length_m)
        entry = {key: getattr(was, key) + share * (getattr(leg, key) - getattr(was, key)) for key in _POSITION}
        rest = leg.pictures.model_copy(update={"count": leg.pictures.count - taken, "first_m": 0.0})
        pose = Pose(**entry, heading_deg=leg.heading_deg)
        return pose, index, (leg.model_copy(update={"pictures": rest}), *steps[index + 1 :])
    # The last step that moves the vehicle is replaced by a turn to where it already faces, which can carry its mark.
    arrival = max((at for at, step in enumerate(steps[: index + 1]) if isinstance(step, _MOVES)), default=-1)
    pose = _pose_after(steps[: arrival + 1], start)
    still = (Turn(by_deg=0, heading_deg=pose.heading_deg),) if arrival == index else ()
    before = max((at + 1 for at, _ in whole.marks.done if at < index), default=0)
    return pose, max(arrival + 1, before), (*still, *steps[max(arrival + 1, before) :])


_POSITION = ("north_m", "east_m", "altitude_m")
_MOVES = (LiftOff, FlyTo, Turn, Circle)


def _pose_after(steps: Steps, pose: Pose) -> Pose:
    for step in steps:
        pose = motion.pose_after(step, pose)
    return pose


def _camera_as_it_was(flown: Steps) -> Steps:
    """PX4 levels the gimbal at each landing."""
    return tuple(step for step in flown if isinstance(step, Shoot) and step.action == "gimbal")[-1:]
