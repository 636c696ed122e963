"""Plain numbers in digits or kanji, found with no grammar and no dictionary."""

import re
from collections.abc import Callable, Iterator

_KANJI = "〇一二三四五六七八九"
_POWERS = {"千": 1000, "百": 100, "十": 10}
_KANA = {
    1: "いち",
    3: "さん",
    4: "よん",
    6: "ろく",
    7: "なな",
    8: "はち",
    9: "きゅう",
    10: "じゅう",
}  # に and ご are words
_TO_DIGITS = str.maketrans(_KANJI, "0123456789")
_IN_KANJI = f"[{_KANJI}{''.join(_POWERS)}]{{1,12}}"
_WHOLE = re.compile(f"[0-9]{{1,12}}|{_IN_KANJI}")
NUMBER = rf"[0-9]{{1,12}}(?:\.[0-9]{{1,12}})?|{_IN_KANJI}"


def value_of(number: str) -> float:
    """Of what ``NUMBER`` matched: 12, 1.5, 十二 or 一二."""
    total, rest = 0, number.translate(_TO_DIGITS)
    for times, power in re.findall("([0-9]*)([千百十])", rest):
        total += int(times or 1) * _POWERS[power]
    return total + float(re.split("[千百十]", rest)[-1] or 0)


def in_each_script(name: str) -> Iterator[str]:
    """地点12 and 地点十二, from either. A name that is only a number would be taken for an amount."""
    if _WHOLE.search(name) and not _WHOLE.fullmatch(name):
        yield _respelt(name, str)
        yield _respelt(name, _in_kanji)
        yield _respelt(name, lambda number: "".join(_KANJI[int(digit)] for digit in str(number)))
        yield _respelt(name, lambda number: _KANA.get(number, str(number)))


def _respelt(name: str, spell: Callable[[int], str]) -> str:
    return _WHOLE.sub(lambda number: spell(int(value_of(number[0]))), name)


def _in_kanji(number: int) -> str:
    if not 0 < number < 10_000:
        return str(number)
    text = ""
    for kanji, power in _POWERS.items():
        times, number = divmod(number, power)
        text += _KANJI[times] * (times > 1) + kanji * (times > 0)
    return text + _KANJI[number] * (number > 0)
