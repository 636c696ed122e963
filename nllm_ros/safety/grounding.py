"""Checks that a plan says what its sentence says, no more and no less.

It works backwards from the plan: each step claims some wording, and the clause in the same position must hold
exactly that. It knows no Japanese, and nothing of how the phrase reader or the model arrived at the plan.
"""

from collections import deque

from nllm_ros.domain.actions import EmergencyStop, Land, Plan, Rth
from nllm_ros.domain.evidence import Clause, Cue, Evidence
from nllm_ros.domain.language_codes import LanguageCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.vehicle import Pose
from nllm_ros.safety.grounding_claims import Claim, Wording, claims

_EXACT = 1e-9
_MOST_ROUNDING = 0.05
"""As a share of the amount."""


def ground(plan: Plan, evidence: Evidence, start: Pose | None) -> Result[Refusal | None, Refusal]:
    """Ok(None) if grounded, Ok(doubt) if a person must decide, and Err if the sentence does not say this."""
    if plan == (EmergencyStop(),):
        return Ok(None)
    if evidence.bar is not None:
        return Err(evidence.bar)
    claimed = list(claims(_without_second_landing(plan, evidence), start.altitude_m if start else None))
    unused = deque(evidence.clauses)
    if unused and unused[0].is_met_at(start) and not any(_supports(unused[0], claim) for claim in claimed[:1]):
        unused.popleft()
    for claim in claimed:
        if unused and _supports(unused[0], claim):
            unused.popleft()
        elif not claim.goes_without_saying:
            return Err(_mismatch(claim, unused))
    if unused:
        return Err(Refusal(LanguageCode.STEP_DROPPED, name=unused[0].text))
    doubt = next((clause.unknown_verb for clause in evidence.clauses if clause.unknown_verb), evidence.doubt)
    return Ok(Refusal(LanguageCode.UNFAMILIAR_WORDING, name=doubt) if doubt else None)


def _without_second_landing(plan: Plan, evidence: Evidence) -> Plan:
    """RTH lands by itself, so 戻って着陸して is one request, with or without the LAND."""
    says_both = any(Cue("topic", "return_and_land") in clause.cues for clause in evidence.clauses[-1:])
    return plan[:-1] if says_both and plan[-2:] == (Rth(), Land()) else plan


def _mismatch(claim: Claim, unused: deque[Clause]) -> Refusal:
    if not unused:
        return Refusal(LanguageCode.STEP_NOT_SAID)
    skips = any(_supports(clause, claim) for clause in unused)
    return Refusal(LanguageCode.STEP_DROPPED if skips else LanguageCode.STEP_DIFFERS, name=unused[0].text)


def _supports(clause: Clause, claim: Claim) -> bool:
    if len(clause.condition) != len(claim.condition) or not all(map(_agree, clause.condition, claim.condition)):
        return False
    return any(_fits(clause, wording) for wording in claim.wordings)


def _fits(clause: Clause, wording: Wording) -> bool:
    verb, *unused = clause.cues
    if verb.word not in wording.verbs and not clause.unknown_verb:
        return False
    for need in wording.needs:
        said = next((cue for cue in unused if _agree(cue, need)), None)
        if said is None:
            return False
        unused.remove(said)
    return wording.allows.issuperset(unused)


def _agree(said: Cue, planned: Cue) -> bool:
    """時速20キロ may be 5.556 or 5.6. A round number, or a coordinate, must be exact."""
    rounding = min(abs(said.value - round(said.value, 1)), abs(said.value) * _MOST_ROUNDING)
    allowance = _EXACT if said.kind in ("lat", "lon") else _EXACT + rounding
    return (said.kind, said.word) == (planned.kind, planned.word) and abs(said.value - planned.value) < allowance
