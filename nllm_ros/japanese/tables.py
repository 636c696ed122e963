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
    """Entries by spelling. A search ends at the first prefix that no entry has."""

    def __init__(self) -> None:
        self._entries: dict[str, list[T]] = {"": []}

    def add(self, key: str, entry: T) -> None:
        for length in range(1, len(key) + 1):
            self._entries.setdefault(key[:length], [])
        self._entries[key].append(entry)

    def __contains__(self, key: str) -> bool:
        return bool(self._entries.get(key))

    def has_prefix(self, prefix: str) -> bool:
        return prefix in self._entries

    def at(self, text: str, start: int) -> list[tuple[int, T]]:
        """Each entry that is spelt at ``start``, with where it ends."""
        found = []
        for end in range(start, len(text) + 1):
            entries = self._entries.get(text[start:end])
            if entries is None:
                break
            for entry in entries:
                found.append((end, entry))
        return found
