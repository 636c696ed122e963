"""Conjugation: follows data/endings.yaml from a stem to each place where the predicate may end."""

import re
from enum import Enum
from functools import cache

from nllm_ros.japanese.words.tables import Index, spellings, table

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
_RANK = {mood: rank for rank, mood in enumerate(Mood)}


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
    if text[start : start + 1] not in (ways := _ways_from(state)) and not ways[""]:
        return found
    reached = [(start, state)]
    for position, at in reached:
        for end, target in _ways_from(at).at(text, position):
            if target is Mood.PLAIN and end - start > len("する"):
                continue  # してくる and しておく say what the speaker will do
            if isinstance(target, Mood):
                found[end] = min(target, found[end], key=_RANK.__getitem__) if end in found else target
            elif end - start <= _LONGEST_ENDING and (end, target) not in reached:
                reached.append((end, target))
    if len(found) < 2:
        return found
    told = max([end for end, mood in found.items() if mood in _NO_ORDER], default=0)
    if told and _CLAUSE_END.match(text, told):
        return {end: mood for end, mood in found.items() if end >= told}
    return {end: mood for end, mood in found.items() if mood not in _OPEN} if told else found


@cache
def _ways_from(state: str) -> Index[str | Mood]:
    """Empty suffixes are followed here, once, so that each step through a text uses some of it up."""
    ways: Index[str | Mood] = Index()
    passed = [state]
    for at in passed:
        for target, suffixes in table("words", "endings")["states"][at].items():
            for suffix in spellings(suffixes):
                if target.isupper():
                    ways.add(suffix.strip("-"), Mood[target])
                elif suffix == "-":
                    passed.append(target)
                else:
                    ways.add(suffix, target)
    return ways
