"""Conjugation: follows data/endings.yaml from a stem to each place where the predicate may end."""

from functools import cache, lru_cache

from nllm_ros.japanese.tables import Index, spellings, table
from nllm_ros.japanese.words import Mood

_LONGEST_ENDING = 32
_ASKING = (Mood.LINK, Mood.REQUEST, Mood.THEN)
Ending = tuple[Mood, frozenset[str]]
_Way = tuple[tuple[str, ...], str | Mood]


def stem_of(verb: str) -> tuple[str, str]:
    """Split a vocabulary's verb into its stem and its conjugation class."""
    if verb.endswith(("-る", "-い")):
        return verb[:-2], "ichidan" if verb.endswith("る") else "adjective"
    if verb.endswith("する"):
        stem = verb[:-2]
        return (stem.removesuffix("-"), "suru") if stem[-1:] in ("", "-") else (stem, "verbal-noun")
    return verb[:-1], "godan-行く" if verb.endswith(("行く", "いく", "てく")) else f"godan-{verb[-1]}"


def conjugates(state: str) -> bool:
    return state in table("endings")["states"]


@lru_cache(maxsize=8192)
def may_follow(state: str, character: str) -> bool:
    """A quick test that spares most searches."""
    ways = _ways_from(state)
    return "" in ways or ways.has_prefix(character)


def endings_at(text: str, start: int, state: str) -> dict[int, Ending]:
    """Where the predicate may end, each with its mood and the states that led there."""
    found: dict[int, Ending] = {}
    pending: list[tuple[int, tuple[str, ...]]] = [(start, (state,))]
    while pending:
        position, path = pending.pop()
        for end, (passed, target) in _ways_from(path[-1]).at(text, position):
            if isinstance(target, Mood):
                forms = frozenset((*path, *passed))
                mood = Mood.FORBID if target in _ASKING and "not-te" in forms else target
                if end not in found or mood < found[end][0]:
                    found[end] = mood, forms
            elif end - start <= _LONGEST_ENDING and path.count(target) < 2:
                pending.append((end, (*path, *passed, target)))
    return found


@cache
def _ways_from(state: str) -> Index[_Way]:
    """Empty suffixes are followed here, once, so that each step through a text uses some of it up."""
    ways: Index[_Way] = Index()
    pending: list[tuple[str, ...]] = [(state,)]
    for passed in pending:
        for target, suffixes in table("endings")["states"][passed[-1]].items():
            for suffix in spellings(suffixes):
                if target.isupper():
                    ways.add(suffix.strip("-"), (passed[1:], Mood[target]))
                elif suffix == "-":
                    pending.append((*passed, target))
                else:
                    ways.add(suffix, (passed[1:], target))
    return ways
