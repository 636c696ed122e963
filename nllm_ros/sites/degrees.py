"""Reads an angle as people and surveying programs write it."""

import re
import unicodedata
from typing import Literal, TypeAlias

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.headings import folded

Notation: TypeAlias = Literal["degrees", "minutes", "seconds"]
"""The last unit that is packed into a bare number: 35.3003 in ``seconds`` is 35°30′03″."""

_NOTATIONS: dict[Notation, str] = {
    "seconds": r"度[・,/]?分[・,/]?秒|60進法?数?|六十進法?|(?<![a-z])(?:dms|d+[.°]?mm['.]?ss[.s]*|deg[ /]?min[ /]?sec)(?![a-z])",
    "minutes": r"度[・,/]?分(?![布析類])|(?<![a-z])(?:nmea|ddd?\.?mm[.m]*|ddm)(?![a-z])",
    "degrees": r"(?:10|十)進法?数?|小数点?|度|°|(?<![a-z])(?:decimal ?degrees?|decimal|degrees?|deg|dd[.d]*)(?![a-z])",
}
_HEMISPHERES = {"latitude": ("N|北緯", "S|南緯"), "longitude": ("E|東経", "W|西経")}
_NUMBER = re.compile(r"(\d{1,9}(?:[.,]\d+)?(?:E[-+]\d\d)?)([°度]?)")
_SIXTY = r"([0-5]?\d(?:\.\d+)?)"
_SEXAGESIMAL = (
    re.compile(rf"(\d{{1,3}}) ?[°度: ] ?([0-5]?\d) ?['′’分: ] ?{_SIXTY} ?(?:[\"”秒]|['′’]{{2}})?"),
    re.compile(rf"(\d{{1,3}}) ?[°度: ] ?{_SIXTY} ?['′’分]?()"),
    re.compile(rf"(\d{{1,3}})[-.]([0-5]\d)[-.]{_SIXTY}"),
)


def notation_in(text: str) -> tuple[Notation | None, str]:
    """The finest notation that the text names, and the rest of the text."""
    named, rest = None, folded(text)
    for notation, pattern in _NOTATIONS.items():
        rest, count = re.subn(pattern, " ", rest)
        named = named or (notation if count else None)
    return named, rest


def degrees(cell: str, axis: Literal["latitude", "longitude"], notation: Notation) -> float:
    """With a sign or a hemisphere. An angle that shows its own units is read by those, whatever the ``notation``."""
    positive, negative = _HEMISPHERES[axis]
    text = unicodedata.normalize("NFKC", cell).upper().replace("−", "-").removeprefix("'")
    unsigned, negatives = re.subn(rf"^(-|{negative})|({negative})$", "", text)
    unsigned, positives = re.subn(rf"^(\+|{positive})|({positive})$", "", unsigned)
    angle = _unsigned(unsigned.strip(), notation) if negatives + positives <= 1 else None
    if angle is None:
        example = {"degrees": "35.5125", "minutes": "3530.75", "seconds": "353045.0"}[notation]
        raise UserError(f"{cell[:40]} is not a {axis}; write it like {example} or 35°30′45″")
    return -angle if negatives else angle


def unpacked(number: str, notation: Notation) -> float | None:
    """35.3003 or 353003. A spreadsheet drops the zeros at the end of the first."""
    whole, _, fraction = number.partition(".")
    places = 4 if notation == "seconds" else 2
    if len(whole) <= 3:
        fraction = fraction.ljust(places, "0")
        whole, fraction = whole + fraction[:places], fraction[places:]
    if not (whole.isdecimal() and places < len(whole) <= places + 3 and f"{fraction}0".isdecimal()):
        return None
    last = float(f"{whole[-2:]}.{fraction}0")
    minutes, seconds = (int(whole[-4:-2]), last) if notation == "seconds" else (last, 0)
    return int(whole[:-places]) + minutes / 60 + seconds / 3600 if max(minutes, seconds) < 60 else None


def _unsigned(text: str, notation: Notation) -> float | None:
    if found := _NUMBER.fullmatch(text):
        number = found[1].replace(",", ".")
        return float(number) if notation == "degrees" else None if found[2] else unpacked(number, notation)
    for pattern in _SEXAGESIMAL:
        if found := pattern.fullmatch(text):
            return int(found[1]) + float(found[2]) / 60 + float(found[3] or 0) / 3600
    return None
