"""Conjugation: follows data/endings.yaml from a stem to each place where the predicate may end."""

from functools import cache

from nllm_ros.japanese.tables import Index, spellings, table
from nllm_ros.japanese.words import Mood

_LONGEST_ENDING = 32
_ASKING = (Mood.LINK, Mood.REQUEST, Mood.THEN)
Ending = tuple[Mood, frozenset[str]]


def stem_of(verb: str) -> tuple[str, str]:
    """Split a vocabulary's verb into its stem and its conjugation class."""
    if verb.endswith("-る"):
        return verb[:-2], "ichidan"
    if verb.endswith("する"):
        is_noun = len(verb) > 3 and not verb.endswith(("にする", "くする", "とする"))
        return verb[:-2], "verbal-noun" if is_noun else "suru"
    return verb[:-1], "godan-行く" if verb.endswith(("行く", "いく")) else f"godan-{verb[-1]}"


def conjugates(state: str) -> bool:
    return state in _states()


def endings_at(text: str, start: int, state: str) -> dict[int, Ending]:
    """Where the predicate may end, each with its mood and the states that led there."""
    states = _states()
    found: dict[int, Ending] = {}
    pending: list[tuple[int, tuple[str, ...]]] = [(start, (state,))]
    while pending:
        position, path = pending.pop()
        for end, target in states[path[-1]].at(text, position):
            if isinstance(target, Mood):
                mood = Mood.FORBID if target in _ASKING and "not-te" in path else target
                if end not in found or mood.value < found[end][0].value:
                    found[end] = mood, frozenset(path)
            elif end - start <= _LONGEST_ENDING and path.count(target) < 2:
                pending.append((end, (*path, target)))
    return found


@cache
def _states() -> dict[str, Index[str | Mood]]:
    states: dict[str, Index[str | Mood]] = {}
    for state, ways in table("endings")["states"].items():
        states[state] = Index()
        for target, suffixes in ways.items():
            for suffix in spellings(suffixes):
                states[state].add("" if suffix == "-" else suffix, Mood[target] if target.isupper() else target)
    return states
