"""Numbers in digits, kanji and kana, and amounts: a number with its unit, in metres, seconds, degrees or m/s."""

import re
from collections.abc import Iterator
from functools import cache

from nllm_ros.japanese.words.tables import Index, spellings, table

_DIGITS = {
    **{kanji: value for value, kanji in enumerate("〇一二三四五六七八九")},
    "壱": 1, "弐": 2, "零": 0, "ぜろ": 0, "れい": 0, "いち": 1, "いっ": 1, "に": 2, "さん": 3, "よん": 4, "ご": 5, "ろく": 6, "ろっ": 6,
    "なな": 7, "しち": 7, "はち": 8, "はっ": 8, "きゅう": 9, "きゅー": 9,
}  # fmt: skip
_POWERS = {
    "十": 10, "拾": 10, "じゅう": 10, "じゅー": 10, "じゅっ": 10, "じっ": 10, "百": 100, "ひゃく": 100, "びゃく": 100, "ぴゃく": 100,
    "千": 1000, "せん": 1000, "ぜん": 1000, "万": 10_000,
}  # fmt: skip
_DIGIT = re.compile("|".join(_DIGITS))
_PIECE = re.compile(f"([0-9](?![0-9])|{_DIGIT.pattern})?({'|'.join(_POWERS)})")
_NO_NUMERAL = re.compile("[にご][一-鿿]|十分(?!間)")  # words of their own: 前方に十m, その後に周回, 十分待って
_ARABIC = re.compile(r"[0-9]{1,3}(?:,[0-9]{3}){1,2}(?![0-9])|[0-9]{1,12}(?![0-9])")
_POSITIONAL = re.compile("[一二三四五六七八九][〇一二三四五六七八九]{2,5}|[一二三四五六七八九]〇")
_FRACTION = re.compile(rf"(?:[.点]|てん|(?<![0-9])・)([0-9]{{1,12}}(?![0-9])|(?:{_DIGIT.pattern}){{1,9}})")
_PART = re.compile("([1-9一二三四八])分の([1-9一二三])|([1-9])/([1-9])")
_COORDINATE = re.compile("[緯経]度?$")
_ARC = re.compile(r"([0-9]{1,3})度([0-5]?[0-9])分(?:([0-5]?[0-9](?:\.[0-9]{1,6})?)秒)?")
_HALF = re.compile("(?:半|はん)(?!時計|とけい|径|けい)")
_STARTS_A_RATE = re.compile("(?:毎[秒分時]|まいびょう|まいじ)[0-9一二三四五六七八九十百]")  # 10m 毎秒2m
_MINUS = re.compile("[-−]|まいなす")
_ONE = re.compile("ひと|わん")
_LEADING_POINT = re.compile(r"(?<![0-9.])\.[0-9]{1,12}(?![0-9])")
_FIRST = frozenset("0123456789.-−半まひわ") | {word[0] for word in (*_DIGITS, *_POWERS)}
_HALVED = ("length", "duration", "laps", "spins")
Amount = tuple[int, str, float]
"""Where it ends, its dimension and its value."""


@cache
def first_letters() -> frozenset[str]:
    """No amount starts with any other."""
    sections = (table("words", "units")[section].values() for section in ("word", "rate"))
    return _FIRST | {
        word[0] for rows in sections for row in rows for entry in row.values() for word in spellings(entry)
    }


def amounts_at(text: str, start: int) -> Iterator[Amount]:
    for end, (dimension, size) in _units("word").at(text, start):
        yield end, dimension, size
    for after, (_, seconds) in _units("rate").at(text, start):
        lengths = (amount for amount in _unsigned(text, after) if amount[1] == "length")
        yield from ((end, "speed", metres / seconds) for end, _, metres in lengths)
    if text[start] not in _FIRST or (text[start].isdigit() and text[start - 1 : start].isdigit()):
        return
    if _NO_NUMERAL.match(text, start):
        return
    if _COORDINATE.search(text, max(0, start - 2), start) and (arc := _ARC.match(text, start)):
        yield arc.end(), "angle", int(arc[1]) + int(arc[2]) / 60 + float(arc[3] or 0) / 3600
    if minus := _MINUS.match(text, start):
        yield from ((end, dimension, -value) for end, dimension, value in _unsigned(text, minus.end()))
    else:
        yield from _unsigned(text, start)


def _unsigned(text: str, start: int) -> Iterator[Amount]:
    for end, number in _numbers(text, start):
        if not "ぁ" <= text[start] <= "ん":  # with no unit, に and ご are hardly numbers
            yield end, "number", number
        for after, (dimension, size) in _units().at(text, end):
            if dimension == "speed" and _STARTS_A_RATE.search(text, end, after + 1):
                continue
            yield after, dimension, number * size
            if dimension in _HALVED and (half := _HALF.match(text, after)):
                yield half.end(), dimension, (number + 0.5) * size
            if dimension in ("length", "duration"):
                yield from _with_remainder(text, after, dimension, number * size, size)
    for end, number in _shares(text, start):
        for after, (dimension, size) in _units().at(text, end):
            if dimension in ("laps", "spins", "count"):
                yield after, dimension, number * size


def _with_remainder(text: str, start: int, dimension: str, whole: float, size: float) -> Iterator[Amount]:
    """1m50cm and 1分30秒."""
    for end, number in _numbers(text, start):
        for after, (other, smaller) in _units().at(text, end):
            if other == dimension and smaller < size and number * smaller < size:
                yield after, dimension, whole + number * smaller


def _shares(text: str, start: int) -> Iterator[tuple[int, float]]:
    """What goes only with a lap or a turn: 半周, 4分の1回転, ひと回り."""
    if half := _HALF.match(text, start):
        yield half.end(), 0.5
    if one := _ONE.match(text, start):
        yield one.end(), 1
    if part := _PART.match(text, start):
        below, above = (part[1], part[2]) if part[1] else (part[4], part[3])
        yield part.end(), _digit(above) / _digit(below)


def _numbers(text: str, start: int) -> Iterator[tuple[int, float]]:
    if point := _LEADING_POINT.match(text, start):
        yield point.end(), float(point[0])
    for end, whole in _integers(text, start):
        yield end, whole
        if fraction := _FRACTION.match(text, end):
            digits = fraction[1] if fraction[1].isascii() else _in_digits(fraction[1])
            yield fraction.end(), float(f"{whole}.{digits}")


def _integers(text: str, start: int) -> Iterator[tuple[int, int]]:
    if arabic := _ARABIC.match(text, start):
        yield arabic.end(), int(arabic[0].replace(",", ""))
    if positional := _POSITIONAL.match(text, start):
        yield positional.end(), int(_in_digits(positional[0]))
    total, last_power, position = 0, 100_000, start
    while (piece := _PIECE.match(text, position)) and _POWERS[piece[2]] < last_power:
        last_power, position = _POWERS[piece[2]], piece.end()
        total += _digit(piece[1] or "1") * last_power
        yield position, total
    if digit := _DIGIT.match(text, position):
        yield digit.end(), total + _DIGITS[digit[0]]


def _digit(text: str) -> int:
    return int(text) if text.isascii() else _DIGITS[text]


def _in_digits(text: str) -> str:
    return "".join(str(_DIGITS[digit]) for digit in _DIGIT.findall(text))


@cache
def _units(section: str = "unit") -> Index[tuple[str, float]]:
    units: Index[tuple[str, float]] = Index()
    for dimension, sizes in table("words", "units")[section].items():
        for size, entry in sizes.items():
            for key in spellings(entry):
                units.add(key, (dimension, float(size)))
    return units
