"""Keeps personal data out of a bag, and leaves every other message exactly as it came."""

from nllm_ros.domain.result import Ok
from nllm_ros.domain.wire import Approval, decode
from nllm_ros.safety.personal_data import mask_as_typed
from nllm_ros.safety.sanitizer import LONGEST

MOST_KEPT = 10 * LONGEST  # normalising is quadratic in a run of combining marks


def masked_text(text: str) -> str:
    """An overlong text stays overlong, so that a replay refuses it too."""
    kept = mask_as_typed(text[:MOST_KEPT])
    return kept.ljust(LONGEST + 1) if len(text) > LONGEST else kept


def masked_approval(payload: str) -> str:
    """Only the name is masked, since a run of digits in an id can look like a card number."""
    approval = decode(Approval, payload)
    if not isinstance(approval, Ok):
        return masked_text(payload)
    by = masked_text(approval.value.by)
    return payload if by == approval.value.by else approval.value.model_copy(update={"by": by}).model_dump_json()
