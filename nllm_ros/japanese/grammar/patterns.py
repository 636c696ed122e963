"""Rows of patterns, as data/phrases.yaml describes them, compiled into one tree that finds every match."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from nllm_ros.japanese.words.lattice import Value, Word
from nllm_ros.japanese.words.tables import classes_in

Slots: TypeAlias = tuple[tuple[str, Value], ...]
_TOKEN = re.compile(r"[\[\]]|<[a-z_.:]+>|[a-z_]+=[^\s\]]*|\+[a-z_]+|[^\s\[\]]+?(?=<[a-z]|[\s\[\]]|$)")


class Token(NamedTuple):
    """``name`` is a class of words, whose value goes to ``slot``. With no name, it fills ``slot`` with ``value``."""

    name: str
    slot: str = ""
    value: Value = ""


class Match(NamedTuple):
    role: str
    end: int
    slots: Slots
    marks: frozenset[str]


class _Node:
    """``next`` has, for a class of words, each node that such a word leads to, and the slot that it fills."""

    __slots__ = ("ends", "next")

    def __init__(self) -> None:
        self.next: dict[str, list[tuple[str, _Node]]] = {}
        self.ends: list[tuple[str, Slots, frozenset[str]]] = []


_Children: TypeAlias = dict[tuple[_Node, str, str], _Node]
"""By a node, and a token's name and slot."""


class Patterns:
    def __init__(self, rows: Mapping[str, str], parts: Mapping[str, str]) -> None:
        """``rows`` holds each role's patterns, one a line."""
        self._parts, self._root = parts, _Node()
        self.letters: set[str] = set()
        self.rows = [(role, row) for role, lines in rows.items() for row in lines.splitlines()]
        children: _Children = {}
        for role, row in self.rows:
            for tokens in self.expand(row):
                self._add(role, tokens, children)
        for (node, name, slot), child in sorted(children.items(), key=lambda each: each[0][1]):
            for kind in classes_in(name).values() if name in self.letters else (name,):
                node.next.setdefault(kind, []).append((slot, child))

    def expand(self, row: str) -> list[tuple[Token, ...]]:
        """Each sequence that a row stands for, once its options are chosen and its parts put in."""
        return self._sequences(iter(_TOKEN.findall(row)))

    def _sequences(self, tokens: Iterator[str]) -> list[tuple[Token, ...]]:
        found: list[tuple[Token, ...]] = [()]
        for token in tokens:
            if token == "]":
                break
            ways = [(), *self._sequences(tokens)] if token == "[" else self._ways(token)
            found = [before + way for before in found for way in ways]
        return found

    def _ways(self, token: str) -> list[tuple[Token, ...]]:
        if token.startswith("+"):
            return [(Token("", "+", token[1:]),)]
        if fill := re.fullmatch(r"([a-z_]+)=(-?[0-9]+)?(.*)", token):
            return [(Token("", fill[1], float(fill[2]) if fill[2] else fill[3]),)]
        if not token.startswith("<"):
            self.letters.add(token)
            return [(Token(token),)]
        name, _, slot = token[1:-1].partition(":")
        if name not in self._parts:
            return [(Token(name, slot),)]
        ways = (way for row in self._parts[name].splitlines() for way in self.expand(row))
        return [tuple(each._replace(slot=slot) if each.slot == "it" else each for each in way) for way in ways]

    def _add(self, role: str, tokens: tuple[Token, ...], children: _Children) -> None:
        node = self._root
        for name, slot, _ in tokens:
            if name:
                node = children.get((node, name, slot)) or children.setdefault((node, name, slot), _Node())
        fills = tuple((slot, value) for name, slot, value in tokens if not name and slot != "+")
        node.ends.append((role, fills, frozenset(str(value) for _, slot, value in tokens if slot == "+")))

    def at(self, words: Callable[[int], list[Word]], start: int) -> list[Match]:
        found = []
        reached: list[tuple[_Node, int, Slots]] = [(self._root, start, ())]
        for node, position, slots in reached:
            for role, fills, marks in node.ends:
                found.append(Match(role, position, slots + fills, marks))
            if branches := node.next:
                for kind, end, value in words(position):
                    if kind in branches:
                        for slot, child in branches[kind]:
                            reached.append((child, end, (*slots, (slot, value)) if slot else slots))
        return found
