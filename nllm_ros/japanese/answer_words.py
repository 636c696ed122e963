"""The words that answer a read-back. Each must be the whole utterance, and no site can give one another meaning."""

import re

from nllm_ros.domain.names import name_key

_GO_ON = "実行して(ください)?"
_YES = re.compile(f"{_GO_ON}|はい([、,。]?({_GO_ON}|(それで)?お願いします))?")
_NO = re.compile("いいえ([、,。]?(違います|結構です))?")


def answer_in(text: str) -> bool | None:
    """True for yes, False for no, and None for anything else. 「はい？」 is no answer."""
    words = name_key(text).rstrip("。、.!")
    return True if _YES.fullmatch(words) else False if _NO.fullmatch(words) else None
