"""What may be taught: a new name, or a new zone. The commander asks of a whole plan, and the bridge of each step."""

import unicodedata
from collections.abc import Container, Sequence

from nllm_ros.domain import actions as a
from nllm_ros.domain import taught as t
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.teaching import TeachingCode
from nllm_ros.domain.names import name_key
from nllm_ros.domain.overlay import names_in, numbered
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Circle, FlyTo, Learn, LiftOff, Shoot, Steps, Turn
from nllm_ros.safety.cursor import Cursor
from nllm_ros.safety.personal_data import is_personal
from nllm_ros.safety.situation import Situation

UNNAMED_ZONE = "登録区域"
ACTIONS = {"place": "TEACH", "round": "SAVE_JOB", "zone": "FORBID"}
_MOST = {"place": ("地点", t.MOST_PLACES), "round": ("作業", t.MOST_JOBS), "zone": ("飛行禁止区域", t.MOST_ZONES)}


def resolve(action: a.Teach | a.SaveJob | a.Forbid, at: Cursor) -> Cursor:
    if not isinstance(action, a.Forbid):
        return at.then(Learn(what="place" if isinstance(action, a.Teach) else "round", name=action.name.strip()))
    taken = names_in(at.envelope.site.config)  # with the zones of earlier steps
    name = action.name.strip() if action.name else numbered(UNNAMED_ZONE, taken)
    return at.then(Learn(what="zone", name=name, radius_m=action.radius, about=at.point))


def check_plan(steps: Steps, situation: Situation) -> Refusal | None:
    """Each lesson is judged after the steps before it."""
    if not any(isinstance(step, Learn) for step in steps):
        return None
    taken, taught, flown = names_in(situation.config.site), situation.vehicle.taught, situation.vehicle.just_flown
    kinds = kinds_of(taught.lessons if taught else ())
    for step in steps:
        if isinstance(step, Learn):
            if refusal := check_step(step, taken, kinds, flown):
                return refusal
            taken, kinds = taken | {name_key(step.name)}, [*kinds, step.what]
            flown = None if step.what == "round" else flown
        elif isinstance(step, LiftOff):
            flown = None
        elif isinstance(step, FlyTo | Turn | Circle) or step in (Shoot(action="photo"), Shoot(action="video_start")):
            flown = flown or t.Round()
    return None


def check_step(step: Learn, taken: Container[str], kinds: Sequence[str], flown: t.Round | None) -> Refusal | None:
    """``kinds`` has the ``what`` of everything that has been taught."""
    title, most = _MOST[step.what]
    if not (name_key(step.name) and step.name.isprintable()):
        return Refusal(ChainCode.BAD_VALUE, name="name")
    if is_personal(unicodedata.normalize("NFKC", step.name)):
        return Refusal(TeachingCode.NAME_IS_PERSONAL)
    if name_key(step.name) in taken:
        return Refusal(TeachingCode.NAME_TAKEN, name=step.name)
    if kinds.count(step.what) >= most:
        return Refusal(TeachingCode.TOO_MUCH_TAUGHT, limit=most, name=title)
    if (step.radius_m or 0) > t.WIDEST_ZONE_M:
        return Refusal(TeachingCode.ZONE_TOO_WIDE, step.radius_m, t.WIDEST_ZONE_M)
    if step.what != "round":
        return None
    if flown is None:
        return Refusal(TeachingCode.NOTHING_FLOWN)
    return Refusal(TeachingCode.ROUND_TOO_LONG, limit=t.MOST_STOPS) if flown.is_too_long else None


def kinds_of(lessons: Sequence[t.Lesson]) -> list[str]:
    return [{t.TaughtPlace: "place", t.TaughtJob: "round", t.TaughtZone: "zone"}[type(lesson)] for lesson in lessons]
