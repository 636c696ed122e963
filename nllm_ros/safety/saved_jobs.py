"""A saved job as steps. It is a list of actions with absolute targets, so it flies the same from anywhere."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.copying import replace
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.job import MOST_MARKS
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.steps import Shoot
from nllm_ros.safety.cursor import MOST_JOB_STEPS, Cursor
from nllm_ros.safety.transit import transit
from nllm_ros.safety.validator import read_plan

Resolver: TypeAlias = Callable[[a.Action, Cursor], Cursor | Refusal]

_WHOLE = (a.Survey, a.Inspect)
_ENDS = {"video_start": a.Camera("video_stop"), "interval_start": a.Camera("interval_stop")}
_RULE = (
    "a line is calls, or a sentence that would fly unasked; a job begins with GOTO, SURVEY or INSPECT, names only what the site has,"
    " and may also hold CAMERA, a timed HOVER, and ROTATE to a heading or a place"
)


def actions_in(calls: Sequence[str], site: SiteConfig) -> Result[a.Plan, Refusal]:
    """A stop is a GOTO, with whatever CAMERA, timed HOVER and ROTATE to a heading or a place follow it."""
    plan: list[a.Action] = []
    for text in calls:
        valid = read_plan(text, site)
        if isinstance(valid, Err) or not all(map(_may_be_saved, valid.value)):
            return Err(Refusal(JobCode.JOB_UNREADABLE, name=text))
        plan += valid.value
        if len(plan) > MOST_JOB_STEPS:
            return Err(Refusal(JobCode.JOB_TOO_LONG, limit=MOST_JOB_STEPS, name=f"more than {MOST_JOB_STEPS} calls"))
    if not isinstance(plan[0], (a.Goto, *_WHOLE)):
        return Err(Refusal(JobCode.JOB_UNREADABLE, name=calls[0]))
    return Ok(tuple(plan))


def is_a_sentence(line: str) -> bool:
    """In Japanese, for ``japanese.job_lines`` to read."""
    return not line.partition("(")[0].isascii()


def faults_in(site: SiteConfig, *, has_reader: bool = True) -> list[str]:
    """For each job that could never be flown, the first line that is wrong. The bridge has no reader for sentences."""
    jobs = {name: lines for name, lines in site.jobs.items() if has_reader or not any(map(is_a_sentence, lines))}
    read = ((name, actions_in(lines, site)) for name, lines in jobs.items())
    return [f"site.jobs.{name}: cannot use {plan.error.name}; {_RULE}" for name, plan in read if isinstance(plan, Err)]


def require_sound_jobs(config: Config, *, has_reader: bool = True) -> None:
    """So that a slip is found at the desk, and not in the air."""
    if faults := faults_in(config.site, has_reader=has_reader):
        raise UserError(faults[0])


def resolve(action: a.SavedJob, at: Cursor, resolver: Resolver) -> Cursor | Refusal:
    site = at.situation.config.site
    plan = actions_in(site.jobs[action.name], site)
    if isinstance(plan, Err):
        return plan.error
    firsts = [index for index, each in enumerate(plan.value) if isinstance(each, (a.Goto, *_WHOLE))]
    owed: list[a.Action] = []
    for first, after in zip(firsts, [*firsts[1:], None], strict=True):
        head, *rest = plan.value[first:after]
        if isinstance(head, a.Goto):
            done = _stop(head, [*owed, *rest], at, resolver)
        else:
            done = _each([*owed, head, *rest], at, resolver)
        if isinstance(done, Refusal):
            return done
        owed = _lasting([*owed, *rest]) if len(done.steps) == len(at.steps) else []
        if (at := done).marks.size > MOST_MARKS:
            return Refusal(JobCode.TOO_MANY_PHOTOGRAPHS, limit=MOST_MARKS)
        if refusal := at.check_size():
            return refusal
    return _each([call for call in owed if call in _ENDS.values()], at, resolver)


def _lasting(calls: Sequence[a.Action]) -> list[a.Action]:
    """What a stop that is left out would have left the camera doing. The next stop does it instead."""
    lasting: dict[str, a.Action] = {}
    for call in calls:
        if isinstance(call, a.Camera) and call.action != "photo":
            begun = next((start for start, end in _ENDS.items() if call == end and start in lasting), None)
            if begun:
                del lasting[begun]
            else:
                lasting[call.action] = call
    return list(lasting.values())


def _may_be_saved(action: a.Action) -> bool:
    match action:
        case a.Hover():
            return action.duration is not None
        case a.Rotate():
            return action.angle is None
        case _:
            return isinstance(action, (a.Goto, a.Camera, *_WHOLE))


def _stop(goto: a.Goto, rest: Sequence[a.Action], at: Cursor, resolver: Resolver) -> Cursor | Refusal:
    """The GOTO says where to be, and ``transit`` finds the way there. Its altitude is above the anchor, as a place's is."""
    if goto.altitude is not None:
        goto = replace(goto, altitude=goto.altitude - at.envelope.above_anchor_m)
    aloft = {"airborne": True, "altitude_m": at.pose.altitude_m if at.pose.airborne else a.DEFAULT_TAKEOFF_M}
    straight = resolver(replace(goto, route=None), replace(at.afresh(), pose=at.pose.model_copy(update=aloft)))
    if isinstance(straight, Refusal):
        return straight
    excursions = at.envelope.excursions(straight.pose)
    there = excursions[0] if excursions else transit(at, straight.pose, at.speed_for(goto))
    if isinstance(there, Refusal):
        return at.left_out(straight.point, there)
    if len(there.steps) == len(at.steps):
        there = there.facing(straight.pose.heading_deg)  # a mark needs a step of its own
    for step in straight.steps:
        there = there.then(step) if isinstance(step, Shoot) else there
    done = _each(rest, there, resolver)
    return done if isinstance(done, Refusal) else done.done(straight.point)


def _each(plan: Sequence[a.Action], at: Cursor, resolver: Resolver) -> Cursor | Refusal:
    for action in plan:
        if isinstance(after := resolver(action, at), Refusal):
            return after
        at = after
    return at
