"""The grounding layer: does the sentence say this plan? It has two strengths, and knows no Japanese.

To fly unasked, a plan must be the sentence's only reading. Any other plan that may fly is a guess, and is read back.
"""

from dataclasses import dataclass

from typing_extensions import assert_never

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.reading import Declined, Reading, Several, Understood, Unread
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.safety import plain_facts
from nllm_ros.safety.sameness import same_flight
from nllm_ros.safety.situation import Situation


@dataclass(frozen=True, slots=True)
class Guess:
    unused: tuple[str, ...] = ()  # the pieces of the sentence that the plan does not rest on


def ground(plan: Plan, reading: Reading, facts: Facts, situation: Situation) -> Result[Guess | None, Refusal]:
    """Ok(None) if the sentence surely says this, Ok(guess) if it may, and Err if it does not."""
    match reading:
        case Understood(only):
            return Ok(None) if same_flight(only, plan, situation) else Err(_difference(only, plan, facts.text))
        case Declined(refusal):
            return Err(refusal)
        case Several(plans, question):
            return Ok(Guess()) if any(same_flight(one, plan, situation) for one in plans) else Err(question)
        case Unread(_, draft, left_over, leans_on_context=True) if plan == draft:
            return Ok(Guess(left_over))
        case Unread(_, draft, left_over):
            start = situation.vehicle.start
            altitude_m = start.altitude_m if start else None
            if contradiction := plain_facts.contradiction(plan, facts, altitude_m):
                return Err(contradiction)
            return Ok(Guess(left_over if plan == draft else plain_facts.unused(plan, facts, altitude_m)))
        case _:  # pragma: no cover
            assert_never(reading)


def _difference(said: Plan, planned: Plan, text: str) -> Refusal:
    if len(planned) > len(said):
        return Refusal(LanguageCode.STEP_NOT_SAID)
    return Refusal(LanguageCode.STEP_DROPPED if len(planned) < len(said) else LanguageCode.STEP_DIFFERS, name=text)
