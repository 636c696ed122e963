"""The built-in words, a site's own words, and the site's names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.language_config import VocabularyConfig
from nllm_ros.domain.site_config import SiteConfig
from nllm_ros.japanese.dictionary import Sudachi
from nllm_ros.japanese.endings import conjugates, stem_of
from nllm_ros.japanese.figures import in_each_script
from nllm_ros.japanese.tables import Index, spellings, table
from nllm_ros.japanese.words import Kind, fold, spelling

_LETTERED = re.compile(r"([a-z]|[0-9]{1,3})(?:地点|ぽいんと)|(?:地点|ぽいんと)([a-z]|[0-9]{1,3})")
_LETTERS = {"a": "えー えい", "b": "びー", "c": "しー", "d": "でぃー", "e": "いー", "f": "えふ", "g": "じー"}
_KANJI_ONLY = re.compile("[一-鿿]{2,8}")
_MOST_READINGS = 500


@dataclass(frozen=True, slots=True)
class Entry:
    """``conjugation`` is the state of endings.yaml that follows a verb's stem."""

    kind: Kind
    sense: str
    conjugation: str = ""


def words(own: VocabularyConfig, sudachi: Sudachi) -> Index[Entry]:
    """Raises UserError for a site's word that cannot be added."""
    entries: dict[str, list[Entry]] = {}
    for key, entry in dict.fromkeys(_built_in()):
        entries.setdefault(key, []).append(entry)
    for new, known in own.synonyms.items():
        if spelling(known) not in entries:
            raise UserError(f"vocabulary.synonyms.{new}: {known} is not a known word; give verbs in dictionary form")
        meaning = entries[spelling(known)][0]
        _add(entries, new, _conjugated(new, meaning, sudachi) if meaning.conjugation else meaning)
    for new in own.fillers:
        _add(entries, new, Entry(Kind.FILLER, "site"))
    index: Index[Entry] = Index()
    for key, homonyms in entries.items():
        for entry in homonyms:
            ending = 2 if entry.conjugation in ("suru", "verbal-noun", "come") else 1 if entry.conjugation else 0
            index.add(key[: len(key) - ending], entry)
    index.add("", Entry(Kind.VERB, "be", "copula"))
    index.add("", Entry(Kind.VERB, "do", "please"))
    return index


def _built_in() -> Iterator[tuple[str, Entry]]:
    for section, senses in table("words").items():
        for sense, entry in senses.items():
            yield from ((key, Entry(Kind[section.upper()], sense)) for key in spellings(entry))
    for sense, entry in table("verbs")["verb"].items():
        yield from ((verb.replace("-", ""), Entry(Kind.VERB, sense, stem_of(verb)[1])) for verb in spellings(entry))


def _add(entries: dict[str, list[Entry]], new: str, entry: Entry) -> None:
    if entries.setdefault(spelling(new), [entry])[0].sense != entry.sense:
        raise UserError(f"vocabulary: {new} already has another meaning")


def _conjugated(verb: str, meaning: Entry, sudachi: Sudachi) -> Entry:
    conjugation = stem_of(spelling(verb))[1]
    if conjugation == "godan-る" and sudachi.morphemes(verb)[-1].conjugation == "ichidan":
        conjugation = "ichidan"
    if not conjugates(conjugation) or len(spelling(verb)) < 2:
        raise UserError(f"vocabulary.synonyms.{verb}: give a verb in dictionary form, such as {verb}する")
    return Entry(Kind.VERB, meaning.sense, conjugation)


def names(site: SiteConfig, known: Index[Entry], sudachi: Sudachi) -> Index[Entry]:
    """The site's names and aliases, and each other way to say one that fits no second name."""
    given = {spelling(name): Entry(Kind.ZONE, name) for name in site.no_fly}
    given |= {spelling(name): Entry(Kind.ROUTE, name) for name in site.routes}
    for name, place in site.places.items():
        given |= {spelling(alias): Entry(Kind.PLACE, name) for alias in (name, *place.aliases)}
    derived: dict[str, set[Entry]] = {}
    for count, (key, entry) in enumerate(given.items()):
        reading = [fold(sudachi.reading(key))] if count < _MOST_READINGS and _KANJI_ONLY.fullmatch(key) else []
        forms = {key, *_lettered(next(in_each_script(key), key))}
        respelt = {other for form in forms for other in in_each_script(form)}
        for other in (*forms, *respelt, *(kana for kana in reading if len(kana) >= 3)):
            derived.setdefault(other, set()).add(entry)
    index: Index[Entry] = Index()
    for key, entry in given.items():
        index.add(key, entry)
    for key, owners in derived.items():
        if len(owners) == 1 and key not in given and key not in known:
            index.add(key, owners.pop())
    return index


def _lettered(key: str) -> Iterator[str]:
    """A地点 is also 地点A, ポイントA, エー地点 and A."""
    if match := _LETTERED.fullmatch(key):
        letter = match[1] or match[2]
        for mark in (letter, *_LETTERS.get(letter, "").split()):
            for noun in ("地点", "ちてん", "ぽいんと", "うぇいぽいんと"):
                yield from (mark + noun, noun + mark)
        if letter.isalpha():
            yield from (letter, letter + "点")
