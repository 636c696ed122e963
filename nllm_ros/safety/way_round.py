"""Drafts the plan that a reply offers with 「そのルートで行って」. It permits nothing: a draft passes the chain to fly."""

from dataclasses import replace

from nllm_ros.domain import actions as a
from nllm_ros.domain.judgement import Part
from nllm_ros.safety.clearance import check_track
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import fly_all
from nllm_ros.safety.situation import Situation

_SAME_M = 0.1


def along_the_route(plan: a.Plan) -> a.Plan:
    """What flies the route that ``plan`` asks for. With two, nobody could tell which was meant."""
    places = {action.place for action in plan if isinstance(action, a.PlanRoute)}
    return (a.Goto(places.pop(), route="detour"),) if len(places) == 1 else ()


def with_detours(parts: tuple[Part, ...], situation: Situation) -> a.Plan:
    """The same plan, with a detour for each level flight that is blocked on the way to a free spot."""
    envelope = Envelope.of(situation)
    return tuple(_detour(part) if _is_cut_off(part, envelope, situation) else part.action for part in parts)


def ends_alike(straight: tuple[Part, ...], round_about: tuple[Part, ...]) -> bool:
    """A detour arrives on another heading, so a 前へ after it would go somewhere else."""
    return all(one.end.distance_to(other.end) < _SAME_M for one, other in zip(straight, round_about, strict=True))


def _is_cut_off(part: Part, envelope: Envelope, situation: Situation) -> bool:
    if envelope.barriers_at(part.end.north_m, part.end.east_m, part.end.altitude_m):
        return False
    return any(check_track(leg, envelope) for leg in fly_all(part.steps, part.start, situation.vehicle))


def _detour(part: Part) -> a.Action:
    match action := part.action:
        case a.Goto() | a.WaypointNav() | a.Patrol():
            return replace(action, route="detour")
        case a.Move():
            return a.Goto(
                north=round(part.end.north_m, 2),
                east=round(part.end.east_m, 2),
                altitude=action.altitude,
                agl=action.agl,
                speed=action.speed,
                pace=action.pace,
                nose="held" if action.heading is None and action.facing is None else None,
                heading=action.heading,
                facing=action.facing,
                route="detour",
            )
        case _:
            return action
