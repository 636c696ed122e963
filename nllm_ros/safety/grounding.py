"""The grounding layer: does the sentence say this plan?"""

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.language_codes import LanguageCode
from nllm_ros.domain.reading import Declined, Reading, Several, Understood
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result


def ground(plan: Plan, reading: Reading) -> Result[Refusal | None, Refusal]:
    """Ok(None) if grounded, Ok(doubt) if a person must decide, and Err if the sentence does not say this."""
    if isinstance(reading, Understood):
        return Ok(None) if plan == reading.plan else Err(Refusal(LanguageCode.STEP_NOT_SAID))
    if isinstance(reading, Declined) or (isinstance(reading, Several) and plan not in reading.plans):
        return Err(reading.refusal)
    return Ok(Refusal(LanguageCode.UNFAMILIAR_WORDING, name=reading.refusal.name))
