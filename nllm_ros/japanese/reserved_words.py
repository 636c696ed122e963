"""The words that act before anything is read, which no taught name may contain or be. It needs no dictionary."""

from nllm_ros.japanese.answer_words import answer_in
from nllm_ros.japanese.stop_words import may_say_halt, says_halt, says_stop


def is_reserved(name: str) -> bool:
    """To say such a name would stop the vehicle, halt it, or answer a read-back."""
    return says_stop(name) or says_halt(name) or may_say_halt(name) or answer_in(name) is not None
