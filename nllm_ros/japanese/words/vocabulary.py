"""The built-in words, a site's own words, and the site's names, by spelling."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.config.vocabulary import VocabularyConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.japanese.figures import in_each_script
from nllm_ros.japanese.words.dictionary import Sudachi
from nllm_ros.japanese.words.endings import conjugates, first_letters_of, stem_of
from nllm_ros.japanese.words.tables import Index, classes_in, fold, spelling, spellings, table

NAMES = ("named", "route", "zone", "area", "job")
"""The classes of a site's names."""
_LETTERED = re.compile(r"([a-z]|[0-9]{1,3})(?:地点|ぽいんと)|(?:地点|ぽいんと)([a-z]|[0-9]{1,3})")
_LETTERS = {"a": "えー えい", "b": "びー", "c": "しー", "d": "でぃー", "e": "いー", "f": "えふ", "g": "じー"}
_IN_KANJI = re.compile("[一-鿿][一-鿿ぁ-ん]{1,7}")
_MOST_READINGS = 500
_ANSWERS = ("はい", "いいえ")


class Entry(NamedTuple):
    """``kind`` is a class of the data files. ``conjugation`` is the state of endings.yaml that follows a verb's stem."""

    kind: str
    value: str = ""
    conjugation: str = ""


class Verb(NamedTuple):
    kinds: frozenset[str]
    conjugation: str


class Vocabulary:
    def __init__(self, letters: Iterable[str], own: VocabularyConfig, site: SiteConfig, sudachi: Sudachi) -> None:
        """``letters`` are the grammar's literals. Raises UserError for a site's faulty word."""
        literals = frozenset(letters)
        own_words = tuple(_own_words(own, _built_in(literals), sudachi))
        entries, self.words, self.verbs = _indexed(literals, own_words)
        self.names = _names(site, entries, sudachi)
        self.is_a_noun_phrase = sudachi.is_a_noun_phrase
        self.name_initials = self.names.initials()
        # A verb may have no stem, as する and ください have none. It is then found by its ending's first letter.
        self.stemless: dict[str, list[Verb]] = {}
        for verb in (*self.verbs[""], Verb(frozenset({"please"}), "please")):
            for letter in first_letters_of(verb.conjugation):
                self.stemless.setdefault(letter, []).append(verb)


@lru_cache(maxsize=4)
def _indexed(
    letters: frozenset[str], own_words: tuple[tuple[str, tuple[Entry, ...]], ...]
) -> tuple[dict[str, tuple[Entry, ...]], Index[tuple[str, str]], Index[Verb]]:
    """Shared, since a vocabulary is made again whenever a name is taught."""
    entries = _built_in(letters) | dict(own_words)
    words: Index[tuple[str, str]] = Index()
    verbs: Index[Verb] = Index()
    for key, homonyms in entries.items():
        if plain := tuple((entry.kind, entry.value) for entry in homonyms if not entry.conjugation):
            words[key] = plain
        for conjugation in sorted({entry.conjugation for entry in homonyms} - {""}):
            kinds = frozenset(entry.kind for entry in homonyms if entry.conjugation == conjugation)
            verbs.add(key[: -2 if conjugation in ("suru", "verbal-noun", "come") else -1], Verb(kinds, conjugation))
    return entries, words, verbs


@cache
def _built_in(letters: frozenset[str]) -> dict[str, tuple[Entry, ...]]:
    found = [(key, Entry(kind)) for literal in sorted(letters) for key, kind in classes_in(literal).items()]
    for kind, entries in table("words", "words").items():
        for value, entry in entries.items() if isinstance(entries, dict) else [("", entries)]:
            found += [(key, Entry(kind, value)) for key in spellings(entry)]
    for kind, entry in table("words", "verbs").items():
        found += [(verb.replace("-", ""), Entry(kind, "", stem_of(verb)[1])) for verb in spellings(entry)]
    by_spelling: dict[str, tuple[Entry, ...]] = {}
    for key, meaning in dict.fromkeys(found):
        by_spelling[key] = (*by_spelling.get(key, ()), meaning)
    return by_spelling


@cache
def _released() -> dict[str, str]:
    """Each word of the first release, with its first meaning."""
    rows = [row for senses in table("words", "released").values() for row in senses.items()]
    return {key: sense for sense, entry in reversed(rows) for key in spellings(entry)}


def _own_words(
    own: VocabularyConfig, built_in: dict[str, tuple[Entry, ...]], sudachi: Sudachi
) -> Iterator[tuple[str, tuple[Entry, ...]]]:
    """A site's word outranks one that was built in after the first release, so no later release rejects a site."""
    taken: dict[str, str] = {}
    for new, known in own.synonyms.items():
        key = spelling(known)
        if key not in built_in and key not in _released() and key not in taken:
            raise UserError(f"vocabulary.synonyms.{new}: {known} is not a known word; give verbs in dictionary form")
        _claim(taken, new, taken.get(key) or _released().get(key, key))
        meanings = built_in.get(key) or built_in.get(spelling(own.synonyms.get(known, "")), ())
        if meanings and spelling(new) not in _released().keys() & built_in.keys():
            yield spelling(new), tuple(_conjugated(new, entry, sudachi) for entry in meanings)
    for kind, words in (("adverb", own.fillers), ("own_reason", own.reasons)):
        for new in words:
            _claim(taken, new, kind)
            yield spelling(new), (Entry(kind),)


def _claim(taken: dict[str, str], word: str, sense: str) -> None:
    key = spelling(word)
    if key in _ANSWERS or taken.setdefault(key, _released().get(key, sense)) != sense:
        raise UserError(f"vocabulary: {word} already has another meaning")


def outranked(own: VocabularyConfig) -> list[str]:
    """The site's words that stand in the place of a built-in one."""
    words = (*own.synonyms, *own.fillers, *own.reasons)
    return [word for word in words if spelling(word) in _built_in(frozenset()) and spelling(word) not in _released()]


def _conjugated(word: str, meaning: Entry, sudachi: Sudachi) -> Entry:
    if not meaning.conjugation:
        return meaning
    conjugation = stem_of(spelling(word))[1]
    if conjugation == "godan-る" and sudachi.morphemes(word)[-1].conjugation == "ichidan":
        conjugation = "ichidan"
    if not conjugates(conjugation) or len(spelling(word)) < 2:
        raise UserError(f"vocabulary.synonyms.{word}: give a verb in dictionary form, such as {word}する")
    return Entry(meaning.kind, "", conjugation)


def _names(site: SiteConfig, known: dict[str, tuple[Entry, ...]], sudachi: Sudachi) -> Index[tuple[str, str]]:
    """The site's names and aliases, and each other way to say one that fits no second name."""
    given = {spelling(name): ("zone", name) for name in site.no_fly}
    given |= {spelling(name): ("route", name) for name in site.routes}
    given |= {spelling(name): ("job", name) for name in site.jobs}
    for name, place in site.places.items():
        given |= {spelling(alias): ("named", name) for alias in (name, *place.aliases)}
    index: Index[tuple[str, str]] = Index()
    areas = {spelling(name): ("area", name) for name in site.areas}  # one may share its name with a place
    for names in (given, areas):
        for key, entry in _each_spelling(names, known, sudachi):
            index.add(key, entry)
    return index


def _each_spelling(
    given: dict[str, tuple[str, str]], known: dict[str, tuple[Entry, ...]], sudachi: Sudachi
) -> Iterator[tuple[str, tuple[str, str]]]:
    derived: dict[str, set[tuple[str, str]]] = {}
    for count, (key, entry) in enumerate(given.items()):
        reading = [fold(sudachi.reading(key))] if count < _MOST_READINGS and _IN_KANJI.fullmatch(key) else []
        forms = [form for script in (key, *in_each_script(key)) for form in (script, *_lettered(script))]
        for other in (
            *forms,
            *(n for form in forms for n in in_each_script(form)),
            *(k for k in reading if len(k) >= 3),
        ):
            derived.setdefault(other, set()).add(entry)
    yield from given.items()
    for key, owners in derived.items():
        if len(owners) == 1 and key not in given and key not in known:
            yield key, owners.pop()


def _lettered(key: str) -> Iterator[str]:
    """A地点 is also 地点A, ポイントA, エー地点 and A."""
    if match := _LETTERED.fullmatch(key):
        letter = match[1] or match[2]
        for mark in (letter, *_LETTERS.get(letter, "").split()):
            for noun in ("地点", "ちてん", "ぽいんと", "うぇいぽいんと"):
                yield from (mark + noun, noun + mark)
        if letter.isalpha():
            yield from (letter, letter + "点")
