"""When two spellings are the same name."""

import unicodedata

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def name_key(name: str) -> str:
    """Ignore width, letter case, spaces and the choice of kana."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().translate(_KATAKANA_TO_HIRAGANA).split())
