"""What the commander writes in its audit chain. A decision's entry holds all that is needed to decide it again."""

from typing import Literal, TypeAlias, get_args

from nllm_ros.domain.judgement import Judgement
from nllm_ros.domain.record import Record
from nllm_ros.domain.refusal import Layer
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Decision
from nllm_ros.safety.approval import Coordinates

Basis: TypeAlias = Literal["sentence", "approval", "history"]
"""What was judged. ``history`` is what the entry alone cannot repeat, such as an expiry or an overlong text."""


class LayerResult(Record):
    layer: Layer
    result: Literal["passed", "refused", "held", "not_reached", "bypassed"]
    codes: tuple[str, ...] = ()


class DecisionEntry(Record):
    decision: Decision
    basis: Basis
    config: str  # its SHA-256
    model: str | None  # its name and hash, if it made the proposal
    vehicle: Vehicle  # as the chain saw it
    known: tuple[Coordinates, ...]  # those of the plan's coordinates that had been approved before
    layers: tuple[LayerResult, ...]


class ApprovalEntry(Record):
    id: str
    approve: bool
    by: str
    pending: bool  # whether such a plan was waiting


class StartEntry(Record):
    config: str
    version: str
    proposer: str
    dictionary: str | None = None  # which decides how sentences are read; 0.1.0 did not record it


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
