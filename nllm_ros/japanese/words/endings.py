"""Conjugation: follows data/endings.yaml from a stem to each place where the predicate may end."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from nllm_ros.japanese.words.tables import spellings, table

_LONGEST_ENDING = 40
_CLAUSE_END = re.compile(r"[^\w?]|$")


class Mood(Enum):
    """How a predicate ends. Where two fit the same letters, the earlier is taken."""

    FORBID = "forbid"  # しないで
    THEN = "then"  # してから
    LINK = "link"  # して
    NOUN = "noun"  # 上昇
    OBJECT = "object"  # 上昇を
    STEM = "stem"  # 上がり
    REQUEST = "request"  # してください
    LETS = "lets"  # しよう
    WISH = "wish"  # してほしいんだけど
    STANDING = "standing"  # するように
    PLAIN = "plain"  # する
    HINT = "hint"  # したい, してくれない: perhaps a request
    WHEN = "when"  # したら
    BEFORE = "before"  # する前に
    WHILE = "while"  # しながら
    SUPPOSE = "suppose"  # すれば, した場合
    IF = "if"  # any other condition: しなければ, しても, するまで
    REASON = "reason"  # するので
    BUT = "but"  # any other aside: するけど, するように
    QUESTION = "question"  # しますか
    STATEMENT = "statement"  # しました
    QUOTE = "quote"  # しろと

    __hash__ = object.__hash__  # Enum's own is Python code, and a chart hashes a mood at every step


GROUPS = {
    "linking": {Mood.LINK, Mood.STEM, Mood.THEN, Mood.WHILE},
    "supposed": {Mood.WHEN, Mood.SUPPOSE},
    "conditional": {Mood.SUPPOSE, Mood.IF},
    "ordering": {Mood.REQUEST, Mood.LETS, Mood.LINK, Mood.THEN, Mood.NOUN, Mood.WISH, Mood.HINT},
}
"""Names that a pattern may use for several moods at once."""
_OPEN = (Mood.NOUN, Mood.OBJECT, Mood.STEM)
_NO_ORDER = (Mood.STATEMENT, Mood.QUESTION, Mood.FORBID, Mood.REASON, Mood.BUT)
_Way: TypeAlias = tuple[str, str]
"""The letters of a suffix that are still to come, and the state or mood that it leads to."""


class _Progress(NamedTuple):
    """Every way through the endings is followed at once, a letter at a time. ``moods`` are those that end here."""

    ways: frozenset[_Way]
    moods: tuple[Mood, ...]


def stem_of(verb: str) -> tuple[str, str]:
    """Split a vocabulary's verb into its stem and its conjugation class."""
    if verb.endswith("-る"):
        return verb[:-2], "ichidan"
    if verb.endswith("-い"):
        return verb[:-2], "adjective"
    if verb.endswith("-くる"):
        return verb[:-3], "come"
    if verb.endswith("する"):
        stem = verb[:-2]
        return (stem.removesuffix("-"), "suru") if stem[-1:] in ("", "-") else (stem, "verbal-noun")
    return verb[:-1], "godan-行く" if verb.endswith(("行く", "いく", "てく")) else f"godan-{verb[-1]}"


def conjugates(state: str) -> bool:
    return state in table("words", "endings")["states"]


def endings_at(text: str, start: int, state: str) -> dict[int, Mood]:
    """Where the predicate may end, each with its mood. One that orders nothing is not cut short: 上昇した is not 上昇 and 下."""
    found: dict[int, Mood] = {}
    (ways, moods), end = _on_entering(state), start
    while True:
        for mood in moods:
            if mood is not Mood.PLAIN or end - start <= len("する"):  # してくる says what the speaker will do
                found[end] = mood
                break
        if not ways or end >= len(text) or end - start >= _LONGEST_ENDING:
            break
        ways, moods = _after(ways, text[end])
        end += 1
    if len(found) < 2:
        return found
    told = max([end for end, mood in found.items() if mood in _NO_ORDER], default=0)
    if told and _CLAUSE_END.match(text, told):
        return {end: mood for end, mood in found.items() if end >= told}
    return {end: mood for end, mood in found.items() if mood not in _OPEN} if told else found


@cache
def first_letters_of(state: str) -> frozenset[str]:
    return frozenset(letters[0] for letters, _ in _on_entering(state).ways)


@cache
def _on_entering(state: str) -> _Progress:
    rows = table("words", "endings")["states"][state].items()
    return _progress((suffix.strip("-"), target) for target, suffixes in rows for suffix in spellings(suffixes))


@lru_cache(maxsize=4096)
def _after(ways: frozenset[_Way], letter: str) -> _Progress:
    return _progress((letters[1:], target) for letters, target in ways if letters[0] == letter)


def _progress(ways: Iterable[_Way]) -> _Progress:
    """A way with no letters left has arrived: at a mood, or at a state whose own ways are then open."""
    unfinished: set[_Way] = set()
    moods: set[Mood] = set()
    for letters, target in ways:
        if letters:
            unfinished.add((letters, target))
        elif target.isupper():
            moods.add(Mood[target])
        else:
            unfinished |= _on_entering(target).ways
            moods.update(_on_entering(target).moods)
    return _Progress(frozenset(unfinished), tuple(mood for mood in Mood if mood in moods))
