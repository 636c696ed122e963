"""Masks personal data in normalised text, and leaves coordinates and amounts alone.

Every repetition is bounded, so the time is linear. ``\\b`` is useless next to Japanese text.
"""

import re
import unicodedata

from nllm_ros.domain.names import visible

_DASH = "[-‐‑‒–—―−ー]"
_GAP = rf"(?:{_DASH}| )"
_BETWEEN = rf"(?:{_GAP}|[()・]){{0,3}}"
_START = r"(?<![0-9])(?<![0-9]\.)"
_END = r"(?![0-9]|\.[0-9])"
_NOT_AN_AMOUNT = r"(?! ?(?:[ckm]?m(?![a-z])|メ[ー-](?:トル|タ)|キロ|センチ|ミリ|フィート|度|秒(?!速)|°|%))"
_OCTET = r"(?:25[0-5]|2[0-4][0-9]|[01]?[0-9]?[0-9])"
_HEX = "[0-9a-f]{1,4}"
_PATTERNS = (
    ("[メール]", r"[a-z0-9._%+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8}"),
    ("[IPアドレス]", rf"{_START}{_OCTET}(?:\.{_OCTET}){{3}}{_END}"),
    (
        "[IPアドレス]",
        rf"(?<![0-9a-z:])(?:(?:{_HEX}:){{7}}{_HEX}|(?:{_HEX}:){{1,6}}(?::{_HEX}){{1,6}})(?![0-9a-z:])",
    ),
    (
        "[カード番号]",
        rf"{_START}(?:[0-9]{{4}}(?:{_GAP}?[0-9]{{4}}){{3}}|[0-9]{{4}}{_GAP}[0-9]{{6}}{_GAP}[0-9]{{4,5}}|[0-9]{{13,19}})"
        rf"{_END}{_NOT_AN_AMOUNT}",
    ),
    (
        "[電話番号]",
        rf"\+[0-9](?:{_BETWEEN}[0-9]){{9,13}}{_END}{_NOT_AN_AMOUNT}"
        rf"|\(?{_START}0[1-9](?:{_BETWEEN}[0-9]){{8,9}}{_END}"  # no amount begins with a zero and a digit
        rf"|{_START}0[0-9]{{1,4}}\.[0-9]{{1,4}}\.[0-9]{{4}}{_END}",
    ),
    ("[個人番号]", rf"{_START}[0-9]{{4}}(?:{_GAP}?[0-9]{{4}}){{2}}{_END}{_NOT_AN_AMOUNT}"),
)
_COMPILED = tuple((label, re.compile(pattern, re.IGNORECASE | re.ASCII)) for label, pattern in _PATTERNS)
_SIGN_OF_ANY = re.compile("[@:]|(?:[0-9][^0-9]*){4}")
"""Each pattern needs one of those marks, or four digits. Most sentences have neither."""


def is_personal(text: str) -> bool:
    """Whether it holds personal data, or the mark that masking leaves."""
    masked = mask(text)
    return any(label in masked for label, _ in _PATTERNS)


def mask_as_typed(text: str) -> str:
    """For text that has not been normalised. It stays exactly as it is unless it holds personal data."""
    plain = " ".join(unicodedata.normalize("NFKC", visible(text)).split())
    masked = mask(plain)
    return text if masked == plain else masked


def mask(text: str) -> str:
    if not _SIGN_OF_ANY.search(text):
        return text
    for label, pattern in _COMPILED:
        text = pattern.sub(label, text)
    return text
