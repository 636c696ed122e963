"""What the commander writes in its audit chain. A decision's entry holds all that is needed to decide it again."""

from typing import Literal, TypeAlias, get_args

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.conversation import Asked, Context, Flown, Since
from nllm_ros.domain.judgement import Judgement
from nllm_ros.domain.record import Record
from nllm_ros.domain.refusal import Layer
from nllm_ros.domain.render import render
from nllm_ros.domain.result import Ok
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import Decision
from nllm_ros.safety.approval import Coordinates
from nllm_ros.safety.validator import read_plan

Basis: TypeAlias = Literal["sentence", "approval", "history"]
"""What was judged. ``history`` is what the entry alone cannot repeat, such as an expiry or an overlong text."""


class LayerResult(Record):
    layer: Layer
    result: Literal["passed", "refused", "held", "not_reached", "bypassed"]
    codes: tuple[str, ...] = ()


class RecalledPlan(Record):
    plan: str
    start: Pose
    pitch_deg: float | None
    finished: bool
    is_a_nudge: bool = False


class Recalled(Record):
    """A sentence's context, with its plans in the command language."""

    asked: Asked | None = None
    waiting: str = ""
    trail: tuple[RecalledPlan, ...] = ()
    place: str | None = None
    route: str = ""
    pitch_deg: float | None = None
    since: Since = "nothing"

    @staticmethod
    def of(context: Context) -> "Recalled":
        trail = (
            RecalledPlan(
                plan=render(each.plan),
                start=each.start,
                pitch_deg=each.pitch_deg,
                finished=each.finished,
                is_a_nudge=each.is_a_nudge,
            )
            for each in context.trail
        )
        return Recalled(
            asked=context.asked,
            waiting=render(context.waiting),
            trail=tuple(trail),
            place=context.place,
            route=render(context.route),
            pitch_deg=context.pitch_deg,
            since=context.since,
        )

    def context(self, site: SiteConfig) -> Context:
        """What names a place that this site lacks could not have been said there, and is left out."""
        trail: list[Flown] = []
        for each in self.trail:
            plan = _plan_in(each.plan, site)
            trail = [*trail, Flown(plan, each.start, each.pitch_deg, each.finished, each.is_a_nudge)] if plan else []
        place, route = self.place if self.place in site.places else None, _plan_in(self.route, site)
        waiting = _plan_in(self.waiting, site)
        return Context(self.asked, tuple(trail), place, route, self.pitch_deg, waiting=waiting, since=self.since)


def _plan_in(text: str, site: SiteConfig) -> Plan:
    plan = read_plan(text, site)
    return plan.value if isinstance(plan, Ok) else ()


class DecisionEntry(Record):
    decision: Decision
    basis: Basis
    config: str  # its SHA-256
    model: str | None  # its name and hash, if it made the proposal
    vehicle: Vehicle  # as the chain saw it
    known: tuple[Coordinates, ...]  # those of the plan's coordinates that had been approved before
    layers: tuple[LayerResult, ...]
    context: Recalled | None = None  # in which the sentence was heard; an older record has none


class ApprovalEntry(Record):
    id: str
    approve: bool
    by: str
    pending: bool  # whether such a plan was waiting


class StartEntry(Record):
    config: str
    version: str
    proposer: str
    dictionary: str | None = None  # which decides how sentences are read; an older record lacks it


Entry: TypeAlias = DecisionEntry | ApprovalEntry | StartEntry
KINDS = {DecisionEntry: "decision", ApprovalEntry: "approval", StartEntry: "start"}
_LAYERS: tuple[Layer, ...] = get_args(Layer)


def trace(judgement: Judgement) -> tuple[LayerResult, ...]:
    codes = tuple(reason.code.value for reason in judgement.reasons)
    if judgement.verdict == "stop":
        return tuple(LayerResult(layer=layer, result="bypassed") for layer in _LAYERS)
    if judgement.verdict == "refused" and judgement.layer:
        at = _LAYERS.index(judgement.layer)
        refusal = LayerResult(layer=judgement.layer, result="refused", codes=codes)
        return (*_PASSED[:at], refusal, *_NOT_REACHED[at + 1 :])
    doubts = int(judgement.layer == "grounding")
    holds = {"grounding": codes[:doubts], "approval": codes[doubts:]}
    return tuple(
        LayerResult(layer=passed.layer, result="held", codes=holds[passed.layer]) if holds.get(passed.layer) else passed
        for passed in _PASSED
    )


_PASSED = tuple(LayerResult(layer=layer, result="passed") for layer in _LAYERS)
_NOT_REACHED = tuple(LayerResult(layer=layer, result="not_reached") for layer in _LAYERS)
