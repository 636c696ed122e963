"""The words that mean something to the check of a guess: ``facts.yaml``, a site's synonyms, and its names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import cast

from nllm_ros.domain.config import Config
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.facts import ANY, Kind, Meaning, Mention, Span
from nllm_ros.japanese.words.dictionary import Sudachi
from nllm_ros.japanese.words.tables import Index, fold, spelling, spellings, table

_MOST_SOUNDS = 500
_SHORTEST_SOUND = 3
_VERB_ENDING = re.compile("(?<=.)(?:する|[うくぐすつぬぶむる])$")
_ONLY_KANA = re.compile("[ぁ-んー]{1,2}")
_LETTERS = str.maketrans({"a": "エー", "b": "ビー", "c": "シー", "d": "ディー", "e": "イー", "f": "エフ", "g": "ジー"})
# A recogniser or a thumb easily swaps these.
_ALIKE = str.maketrans(
    "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽっー", "かきくけこさしすせそたちつてとはひふへほはひふへほつう"
)


class Lexicon:
    def __init__(self, config: Config, sudachi: Sudachi) -> None:
        self._sudachi = sudachi
        self._words: Index[Meaning] = Index()
        self._sounds: Index[Meaning] = Index()
        for key, meaning in _built_in():
            self._words.add(key, meaning)
            if meaning.kind == "direction" and meaning.value != ANY:
                self._sounds.add(key.translate(_ALIKE), meaning)
        for new, known in config.vocabulary.synonyms.items():
            for meaning in [meaning for mention in self.written(spelling(known)) for meaning in mention.meanings]:
                self._words.add(_VERB_ENDING.sub("", spelling(new)), meaning)
        owners: dict[str, set[Meaning]] = defaultdict(set)
        for count, (key, meanings) in enumerate(_names(config.site)):
            sound = self._sound(key) if count < _MOST_SOUNDS else ""
            for meaning in meanings:
                self._words.add(key, meaning)
                if len(sound) >= _SHORTEST_SOUND:
                    self._sounds.add(sound, meaning)
            for cut in range(1, len(key)):
                owners[key[:cut]].add(meanings[0])
                owners[key[cut:]].add(meanings[0])
        self._parts = {part: one for part, one in owners.items() if len(one) == 1 and not _ONLY_KANA.fullmatch(part)}

    def written(self, folded: str) -> Iterator[Mention]:
        """The longest word at each position, unless it lies within the word before."""
        covered = 0
        for start in range(len(folded)):
            found = self._words.at(folded, start)
            end = max((end for end, _ in found), default=0)
            if end > covered:
                yield Mention((start, end), frozenset(meaning for stop, meaning in found if stop == end))
                covered = end

    def parts_of_names(self, folded: str, words: list[Span]) -> Iterator[Mention]:
        """水門 for 第二水門, or B for B地点, where no other name begins or ends so."""
        return (Mention(span, frozenset(one)) for span in words if (one := self._parts.get(folded[slice(*span)])))

    def heard(self, text: str) -> Mention:
        """The directions and names that the sentence sounds like: 来た for 北, or 走行 for 倉庫."""
        sound = self._sound(text)
        return Mention((0, 0), frozenset(m for start in range(len(sound)) for _, m in self._sounds.at(sound, start)))

    def _sound(self, text: str) -> str:
        return fold(self._sudachi.reading(fold(text).translate(_LETTERS))).translate(_ALIKE)


def _built_in() -> Iterator[tuple[str, Meaning]]:
    for kind, rows in table("facts", "facts").items():
        for value, entry in rows.items():
            meaning = Meaning(cast(Kind, kind), float(value) if value[0].isdigit() else value)
            yield from ((key, meaning) for key in spellings(entry))


def _names(site: SiteConfig) -> Iterator[tuple[str, list[Meaning]]]:
    """A route's name also stands for its places."""
    for name, stops in site.routes.items():
        yield spelling(name), [Meaning("route", name), *(Meaning("place", str(site.place_named(s))) for s in stops)]
    yield from ((spelling(name), [Meaning("area", name)]) for name in site.areas)
    yield from ((spelling(name), [Meaning("job", name)]) for name in site.jobs)
    for name, place in site.places.items():
        yield from ((spelling(alias), [Meaning("place", name)]) for alias in (name, *place.aliases))
