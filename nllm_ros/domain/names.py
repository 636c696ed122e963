"""When two spellings are the same."""

import re
import unicodedata
from functools import lru_cache

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Controls other than white space, lone surrogates, and Unicode's default-ignorable code points.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def hiragana(text: str) -> str:
    return text.translate(_KATAKANA_TO_HIRAGANA)


@lru_cache(maxsize=8)  # the stop words, the halting words and the sanitiser each ask about the same sentence
def name_key(name: str) -> str:
    """Ignore width, letter case, spaces, invisible characters and the choice of kana."""
    return "".join(hiragana(unicodedata.normalize("NFKC", visible(name)).casefold()).split())
