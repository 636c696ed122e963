"""Reads the language's data files, and finds their entries in text. All text is compared in one spelling."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, Generic, TypeVar

import yaml

T = TypeVar("T")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_FOLDED = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)} | {
    code: code + 0x20 for code in range(ord("A"), ord("Z") + 1)
}
IDLE_SPACE = re.compile(r"(?<![0-9.])\s+|\s+(?![0-9.])")
"""Recognisers put spaces anywhere. Only one that keeps two numbers apart says anything."""


@cache
def table(room: str, name: str) -> dict[str, Any]:
    """Every scalar is text, so that a key such as ``on`` is not read as true."""
    text = (files(f"nllm_ros.japanese.{room}") / "data" / f"{name}.yaml").read_text(encoding="utf-8")
    sections: dict[str, Any] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    del sections["version"]
    return sections


def fold(text: str) -> str:
    """Ignore letter case and the choice of kana. Every character keeps its position."""
    return text.translate(_FOLDED)


def squeeze(text: str) -> str:
    return IDLE_SPACE.sub("", text)


def spelling(text: str) -> str:
    """How a word from a table or from the site looks in folded text."""
    return fold(squeeze(unicodedata.normalize("NFKC", text)))


def spellings(entry: str) -> Iterator[str]:
    """Expand ``a {b,c}d`` to a, bd and cd, each folded."""
    for pattern in fold(unicodedata.normalize("NFKC", entry)).split():
        pieces = [piece.split(",") if index % 2 else [piece] for index, piece in enumerate(_CHOICE.split(pattern))]
        yield from map("".join, product(*pieces))


@cache
def classes_in(literal: str) -> dict[str, str]:
    """Each spelling of a pattern's literal is a class of one word, so に is one word however many literals allow it."""
    return {key: f"「{key}」" for key in spellings(literal)}


class Index(Generic[T]):
    """Entries by spelling. A search ends at the first prefix that no entry has."""

    def __init__(self) -> None:
        self._entries: dict[str, tuple[T, ...]] = {}

    def __getitem__(self, key: str) -> tuple[T, ...]:
        return self._entries.get(key, ())

    def __setitem__(self, key: str, entries: tuple[T, ...]) -> None:
        for length in range(1, len(key)):
            self._entries.setdefault(key[:length], ())
        self._entries[key] = entries

    def add(self, key: str, entry: T) -> None:
        if entry not in self[key]:
            self[key] += (entry,)

    def initials(self) -> frozenset[str]:
        return frozenset(key for key in self._entries if len(key) == 1)

    def at(self, text: str, start: int) -> list[tuple[int, T]]:
        """Each entry that is spelt at ``start`` with at least one letter, and where it ends."""
        found = []
        for end in range(start + 1, len(text) + 1):
            if (entries := self._entries.get(text[start:end])) is None:
                break
            for entry in entries:
                found.append((end, entry))
        return found
