"""Whether an offered sentence keeps to the amounts that were said.

What was said could not be read, so this looks only at its numbers and units, and errs towards "altered".
"""

import re
from typing import NamedTuple

from nllm_ros.domain.names import hiragana
from nllm_ros.japanese.figures import NUMBER, value_of

_LENGTHS = {
    "mm": 0.001, "みり": 0.001, "cm": 0.01, "せんち": 0.01, "km": 1000, "きろ": 1000, "ft": 0.3048, "ふぃーと": 0.3048,
    "やーど": 0.9144, "m": 1, "めーとる": 1, "めーたー": 1,
}  # fmt: skip
_OTHERS = {
    "度": "度", "°": "度", "秒": "秒", "分": "分", "%": "%", "ぱーせんと": "%", "周": "周", "回転": "回転", "枚": "枚",
}  # fmt: skip
_LENGTH = f"(?<![a-z])(?P<length>{'|'.join(_LENGTHS)})(?:めーとる)?(?![a-z])"
_AMOUNT = re.compile(
    rf"(?P<rate>[秒分時]速|毎[秒分時])? ?(?P<number>{NUMBER}) ?(?:{_LENGTH}(?P<per>/[sh]|毎[秒時])?|(?P<unit>{'|'.join(_OTHERS)}))?"
)
_UNIT_OF_LENGTH = re.compile(_LENGTH)
_PART_OF_A_WORD = re.compile("一(?![〇一二三四五六七八九十百千])")  # 一旦, もう一度, 一周


class _Amount(NamedTuple):
    kind: str  # "" if no unit was given
    value: float | None  # None if only the unit was found


def as_a_whole_order(offer: str, said: str) -> str:
    """An answer is not joined to the last sentence, so an offer of 「7m」 for 「7上がって」 becomes 「7m上がって」."""
    amount = _AMOUNT.fullmatch(offer)
    if amount is None:
        return offer
    for match in _AMOUNT.finditer(_plain(said)):
        if _amount(match) == ("", value_of(amount["number"])):
            return said[: match.start("number")] + offer + said[match.end() :]
    return offer


def alters_an_amount(offer: str, said: str) -> bool:
    """Whether something said is missing from the offer, and something new stands where it could have."""
    offered, given = _amounts(offer), _amounts(said)
    lost = [amount for amount in given if not any(_keeps(other, amount) for other in offered)]
    new = [other for other in offered if not any(_keeps(other, amount) for amount in given)]
    return any(amount.kind in ("", other.kind) for amount in lost for other in new) or any(
        amount.value is None and amount.kind == other.kind for amount in lost for other in offered
    )


def _keeps(offered: _Amount, said: _Amount) -> bool:
    return said.value is not None and said.value == offered.value and said.kind in ("", offered.kind)


def _amounts(text: str) -> set[_Amount]:
    plain = _plain(text)
    matches = (match for match in _AMOUNT.finditer(plain) if match["length"] or not _PART_OF_A_WORD.match(match[0]))
    apart = _UNIT_OF_LENGTH.findall(_AMOUNT.sub(" ", plain))  # 下降（cm）40
    return {*map(_amount, matches), *(_Amount("length", None) for unit in apart if _LENGTHS[unit] != 1)}


def _amount(match: re.Match[str]) -> _Amount:
    value = value_of(match["number"])
    if match["length"]:
        return _Amount(
            "speed" if match["rate"] or match["per"] else "length", round(value * _LENGTHS[match["length"]], 3)
        )
    return _Amount(_OTHERS.get(match["unit"], ""), value)


def _plain(text: str) -> str:
    """Every character keeps its position."""
    return re.sub("[A-Z]", lambda letter: letter[0].lower(), hiragana(text))
