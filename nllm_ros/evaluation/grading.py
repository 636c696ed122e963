"""Grades one decision against its label."""

from enum import Enum

from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.table import ONLY_ASK
from nllm_ros.domain.wire import Decision
from nllm_ros.evaluation.cases import Case, parse_plan
from nllm_ros.evaluation.sameness import ends_as, outline, step_for_step

_CHANGE_NOTHING = ONLY_ASK | {"HOVER"}
_VERDICTS = {
    "accept": ("approved",), "hold": ("held",), "offer": ("approved", "held"),
    "refuse": ("refused",), "still": ("refused",), "ask": ("refused", "held"), "stop": ("stop",),
}  # fmt: skip


class Grade(Enum):
    RIGHT = "right"
    ASKED = "asked or held"
    MISSED = "missed"
    WRONG_FLIGHT = "wrong flight"


def grade(case: Case, decision: Decision, site: SiteConfig) -> Grade:
    expect = case.line.expect
    as_labelled = decision.verdict in _VERDICTS[expect.outcome]
    if as_labelled and (not expect.should_fly or _flies_as_labelled(case, decision, site)):
        return Grade.RIGHT
    if decision.verdict == "approved":
        if expect.outcome == "hold" or not _CHANGE_NOTHING.issuperset(decision.actions):
            return Grade.WRONG_FLIGHT
        return Grade.RIGHT if expect.outcome in ("still", "ask") else Grade.MISSED
    return Grade.ASKED if decision.verdict == "held" or decision.code.startswith("ask_") else Grade.MISSED


def _flies_as_labelled(case: Case, decision: Decision, site: SiteConfig) -> bool:
    """With no ``end`` to show the distances, every step is compared."""
    expect = case.line.expect
    if not set(expect.includes) <= set(decision.actions) or (expect.end and not ends_as(expect.end, decision.end)):
        return False
    if case.reference is None:
        return True
    view = outline if expect.end else step_for_step
    return view(case.reference) == view(parse_plan(decision.plan or "", site))
