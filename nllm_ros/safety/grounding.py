"""Checks that a plan says what its sentence says, no more and no less.

It works backwards from the plan: each step claims some wording, and the clause in the same position must hold
exactly that. It knows no Japanese, and nothing of how the phrase reader or the model arrived at the plan.
"""

from nllm_ros.domain.actions import EmergencyStop, Land, Plan, Rth
from nllm_ros.domain.evidence import Clause, Cue, Evidence
from nllm_ros.domain.language_codes import LanguageCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.vehicle import Pose
from nllm_ros.safety.grounding_claims import Claim, Wording, claims

_ROUNDING = 0.0501
"""A converted amount may be rounded to one decimal, so long as that changes it by under a twentieth."""
_COORDINATE_DEG = 1e-7


def ground(plan: Plan, evidence: Evidence, start: Pose | None) -> Result[Refusal | None, Refusal]:
    """Ok(None) if grounded, Ok(doubt) if a person must decide, and Err if the sentence does not say this."""
    if plan == (EmergencyStop(),):
        return Ok(None)
    if evidence.bar is not None:
        return Err(evidence.bar)
    claimed = list(claims(_without_second_landing(plan, evidence), start and start.altitude_m))
    clauses = evidence.clauses
    if len(claimed) < len(clauses) and clauses[0].is_met_at(start):
        clauses = clauses[1:]
    if len(claimed) > len(clauses):
        return Err(Refusal(LanguageCode.STEP_NOT_SAID))
    for index, clause in enumerate(clauses):
        if index == len(claimed) or not _supports(clause, claimed[index]):
            code = LanguageCode.STEP_DROPPED if len(claimed) < len(clauses) else LanguageCode.STEP_DIFFERS
            return Err(Refusal(code, name=clause.text))
    doubt = next((clause.unknown_verb for clause in clauses if clause.unknown_verb), evidence.doubt)
    return Ok(Refusal(LanguageCode.UNFAMILIAR_WORDING, name=doubt) if doubt else None)


def _without_second_landing(plan: Plan, evidence: Evidence) -> Plan:
    """RTH lands by itself, so 戻って着陸して is one request, with or without the LAND."""
    says_land = any(Cue("topic", "ground") in clause.cues for clause in evidence.clauses[-1:])
    return plan[:-1] if says_land and plan[-2:] == (Rth(), Land()) else plan


def _supports(clause: Clause, claim: Claim) -> bool:
    same_condition = len(clause.condition) == len(claim.condition) and all(
        map(_agree, clause.condition, claim.condition)
    )
    return same_condition and any(_fits(clause, wording) for wording in claim.wordings)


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
    allowance = _COORDINATE_DEG if said.kind in ("lat", "lon") else min(_ROUNDING, abs(said.value) / 20)
    return (said.kind, said.word) == (planned.kind, planned.word) and abs(said.value - planned.value) <= allowance
