"""The amounts in a sentence, each with every quantity that it may stand for."""

import re
from collections.abc import Iterator

from nllm_ros.domain.facts import Kind, Meaning, Mention
from nllm_ros.japanese.words.numerals import amounts_at

_RATES = {"秒速": 1, "毎秒": 1, "びょうそく": 1, "分速": 60, "毎分": 60, "時速": 3600, "毎時": 3600, "じそく": 3600}
_RATE = re.compile(f"({'|'.join(_RATES)})[はをが、]?$")
_DIAMETER = re.compile("(?:直径|差し渡し)[はをが、]?$")
_CLOCK_FACE = {"forward": (12,), "right": range(1, 6), "backward": (6,), "left": range(7, 12)}
_LONGEST_LABEL = 6
_KANJI = re.compile("[一-鿿]{2}")
_KANA_DIGIT = "(?:いち|に|さん|よん|ご|ろく|なな|はち|きゅう)"
# Numbers that ``numerals`` reads only before a unit: the number, such a unit, and what the number then is.
_UNIT_LEFT_OUT = (
    (re.compile(f"(?:{_KANA_DIGIT}?(?:じゅう|ひゃく))+{_KANA_DIGIT}?(?![めせびどー])"), "m", "number"),
    (re.compile("[1-9]分の[1-9]|[1-9]/[1-9]"), "回転", "spins"),
    (re.compile("(?<![0-9])[0-9]{1,3}(?:m|めーとる)[0-9]{2}(?![0-9cせ])"), "cm", "length"),
)
_UNITLESS: tuple[Kind, ...] = ("length", "speed", "duration", "angle", "laps", "percent", "degrees_of_arc")


def amounts(folded: str) -> Iterator[Mention]:
    yield from _with_units(folded)
    for pattern, unit, dimension in _UNIT_LEFT_OUT:
        for match in pattern.finditer(folded):
            values = [value for end, _, value in amounts_at(match[0] + unit, 0) if end == len(match[0] + unit)]
            yield from (Mention(match.span(), frozenset(_quantities(dimension, value, ""))) for value in values[:1])


def _with_units(folded: str) -> Iterator[Mention]:
    """The longest amount at each position. に may be a particle or a two, so the search goes on just after it."""
    start = 0
    while start < len(folded):
        found = [
            each for each in amounts_at(folded, start) if not folded.startswith("ol", each[0] - 1)
        ]  # 60OL is no 60°
        end = max((end for end, _, _ in found), default=start + 1)
        before = folded[max(0, start - _LONGEST_LABEL) : start]
        in_a_word = _KANJI.match(folded, end - 1) is not None  # 一旦
        meanings = frozenset(
            meaning
            for stop, dimension, value in found
            if stop == end and not (dimension == "number" and in_a_word)
            for meaning in _quantities(dimension, abs(float(value)), before)
        )
        if meanings:
            yield Mention((start, end), meanings)
        start = start + 1 if folded[start] in "にご" else end


def _quantities(dimension: str, value: float, before: str) -> Iterator[Meaning]:
    if rate := _RATE.search(before):
        unit_m = 1000 if dimension == "number" and _RATES[rate[1]] == _RATES["時速"] else 1
        yield Meaning("speed", value if dimension == "speed" else value * unit_m / _RATES[rate[1]])
    elif _DIAMETER.search(before):
        yield Meaning("length", value / 2)
    elif dimension == "number":
        yield from (Meaning(kind, value) for kind in _UNITLESS)
    elif dimension == "length":
        yield from (Meaning("length", value), Meaning("speed", value))  # 速度は3m
    elif dimension == "resolution":
        yield Meaning("length", value / 100)
    elif dimension == "angle":
        yield from (Meaning("angle", value), Meaning("laps", value / 360), Meaning("degrees_of_arc", value))
    elif dimension in ("laps", "spins", "times"):
        yield from (Meaning("laps", value), Meaning("angle", value * 360))
    elif dimension == "clock":
        yield from (Meaning("angle", value * 30), Meaning("angle", 360 - value * 30))
        yield from (Meaning("direction", way) for way, hours in _CLOCK_FACE.items() if value in hours)
    elif dimension == "count":
        yield Meaning("deed", "photo")
    elif dimension in _UNITLESS:
        yield Meaning(dimension, value)
