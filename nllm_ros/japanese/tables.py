"""Reads the language's data files, and finds their entries in text."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, Generic, TypeVar

import yaml

from nllm_ros.japanese.words import spelling

T = TypeVar("T")
_CHOICE = re.compile(r"\{([^{}]*)\}")


@cache
def table(name: str) -> dict[str, Any]:
    """Every scalar is text, so that the sense ``no`` is not read as false."""
    text = (files("nllm_ros.japanese") / "data" / f"{name}.yaml").read_text(encoding="utf-8")
    sections: dict[str, Any] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    del sections["version"]
    return sections


def spellings(entry: str) -> Iterator[str]:
    """Expand ``a {b,c}d`` to a, bd and cd, each folded."""
    for pattern in entry.split():
        pieces = [piece.split(",") if index % 2 else [piece] for index, piece in enumerate(_CHOICE.split(pattern))]
        yield from (spelling("".join(choice)) for choice in product(*pieces))


class Index(Generic[T]):
    """Entries by spelling. A search costs one look-up for each length that starts with the same character."""

    def __init__(self) -> None:
        self._entries: dict[str, list[T]] = {}
        self._lengths: dict[str, set[int]] = {}

    def add(self, key: str, entry: T) -> None:
        self._entries.setdefault(key, []).append(entry)
        if key:
            self._lengths.setdefault(key[0], set()).add(len(key))

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def at(self, text: str, start: int) -> Iterator[tuple[int, T]]:
        """Each entry that is spelt at ``start``, with where it ends."""
        for entry in self._entries.get("", ()):
            yield start, entry
        for length in self._lengths.get(text[start : start + 1], ()):
            if start + length <= len(text):
                for entry in self._entries.get(text[start : start + length], ()):
                    yield start + length, entry
