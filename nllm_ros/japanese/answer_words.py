"""The words that answer a read-back. Each must be the whole utterance, and no site can give one another meaning."""

from nllm_ros.domain.names import name_key

_ANSWERS = {"はい": True, "実行して": True, "実行してください": True, "いいえ": False}


def answer_in(text: str) -> bool | None:
    """True for yes, False for no, and None for anything else. 「はい？」 is no answer."""
    return _ANSWERS.get(name_key(text).rstrip("。、.!"))
