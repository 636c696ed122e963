"""The words of one sentence, found where the parser asks for them.

The vocabulary, the numerals and the site's names come first, because Sudachi cuts kana and dialect badly
(さんじゅうめーとる becomes さん|じゅう|め|ー|とる). Sudachi is asked only about a sentence that they cannot cover.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from nllm_ros.domain.config.site import LONGEST_NAME
from nllm_ros.japanese.words.dictionary import Morpheme
from nllm_ros.japanese.words.endings import GROUPS, Mood, endings_at
from nllm_ros.japanese.words.numerals import amounts_at, first_letters
from nllm_ros.japanese.words.quotes import CUE, Found, quotes
from nllm_ros.japanese.words.tables import IDLE_SPACE, fold
from nllm_ros.japanese.words.vocabulary import NAMES, Vocabulary

Value: TypeAlias = str | float
Word: TypeAlias = tuple[str, int, Value]
"""Its class, where it ends, and what it stands for."""

_SIGNS = re.compile(
    r"(?P<numbering>(?<![0-9.])\(?[1-9][.)](?![0-9]) ?)|(?P<bracket>[・()/])|(?P<pause>[、,:; ]+|(?<=[ぁ-ん])(?!ー[0-9])[ー〜~っぁぃぅぇぉ]+)"
    r"|(?P<period>(?:[。!…♪☆★🙏😊🙂👍🚁📷📸]|\.(?! ?[0-9])|(?<=\?)\?)+ ?)"
)
_ITEM = re.compile(r"(?<![0-9.])[2-9]\.[0-9]|^1\.[0-9](?=.*2\.(?![0-9]))")
_LONGEST_SIGN = 32
_RUNS_ON = re.compile("[a-z][a-z]|[a-z0-9][0-9]|[0-9][-.][0-9]|[一二三四五六七八九十百]{2}")
_SOUNDS_LONG = re.compile("(?<=[おこそとのほもよろごぞどぼぽょ])ー")
_DIRECTIONS = frozenset({"axis", "side", "compass", "vertical", "wards"})
_MOST_MORPHEMES_A_WORD = 3
_SHORTEST_SOUND = 3


class Predicate(NamedTuple):
    start: int
    end: int
    kinds: frozenset[str]
    mood: Mood


class Lattice:
    """Positions count the characters of ``text``, which has no idle spaces. ``gaps`` are where those stood."""

    def __init__(self, spaced: str, vocabulary: Vocabulary) -> None:
        self._spaced, self._vocabulary = spaced, vocabulary
        idle = {at for space in IDLE_SPACE.finditer(spaced) for at in range(*space.span())} if " " in spaced else ()
        self._offsets = [at for at in range(len(spaced)) if at not in idle] if idle else range(len(spaced))
        self.written = "".join(spaced[at] for at in self._offsets) if idle else spaced
        self.text = fold(self.written)
        self.gaps = {position for position, at in enumerate(self._offsets) if at - 1 in idle} if idle else set()
        self._is_a_list = self.text.startswith("1.")
        self._found: dict[int, tuple[list[Word], list[Predicate]]] = {len(self.text): ([], [])}
        self.long_names: set[Value] = set()  # the site's names that run on past every other word that begins with them
        if CUE.search(self.text):
            self._add_quotes()

    def quote(self, start: int, end: int) -> str:
        return self._spaced[self._offsets[start] : self._offsets[end - 1] + 1]

    def words(self, start: int) -> list[Word]:
        return (self._found.get(start) or self._find(start))[0]

    def verbs(self, start: int) -> list[Predicate]:
        return (self._found.get(start) or self._find(start))[1]

    def is_dead_end(self, start: int) -> bool:
        """Whether text is left here, and no word begins it."""
        return start < len(self.text) and not any(self._found.get(start) or self._find(start))

    def is_one_word(self) -> bool:
        """The letters that a pattern spells out, such as 1本, do not count."""
        kinds = (kind for kind, end, _ in self.words(0) if end == len(self.text))
        return any(kind[0] != "「" and not kind.endswith(("remark", "_name")) for kind in kinds)

    def _find(self, start: int) -> tuple[list[Word], list[Predicate]]:
        text, vocabulary = self.text, self._vocabulary
        letter = text[start]
        words: list[Word] = [(kind, end, value) for end, (kind, value) in vocabulary.words.at(text, start)]
        for end, (kind, name) in vocabulary.names.at(text, start) if letter in vocabulary.name_initials else ():
            if not _RUNS_ON.match(text, end - 1):  # P1 is not in P12
                words = [*(word for word in words if word[:2] != ("home", end)), (kind, end, name)]
        # あそこ is not あ and そこ, unless the あ ends じゃあ.
        is_yonder = text.endswith("あそ", 0, start + 1) and start not in self.gaps
        if is_yonder and not (text.endswith("じゃあ", 0, start) and start - 1 not in self.gaps):
            words = [word for word in words if word[0] not in ("there", "that_place")]
        if letter in first_letters() and self._may_be_a_number(start):
            words += _amounts(text, start)
        if sign := _SIGNS.match(text, start, start + _LONGEST_SIGN):
            words.append((sign.lastgroup or "", sign.end(), ""))
        if self._is_a_list and _ITEM.match(text, start):  # in a list, 2.5m may be its second item
            words.append(("numbering", start + 2, ""))
        stems = vocabulary.verbs.at(text, start)
        if letter in vocabulary.stemless:
            stems[:0] = [(start, verb) for verb in vocabulary.stemless[letter]]
        verbs = []
        for stem, (kinds, conjugation) in stems:
            for end, mood in endings_at(text, stem, conjugation).items():
                verbs.append(Predicate(start, end, kinds, mood))
                for kind in classes_of(kinds, mood):
                    words.append((kind, end, ""))
        if letter in vocabulary.name_initials:
            reach = max((end for kind, end, _ in words if kind not in NAMES), default=0)
            names = [(end, name) for kind, end, name in words if kind in NAMES and end > reach]
            self.long_names.update(name for end, name in names if end == max(names)[0])
        self._found[start] = words, verbs
        return words, verbs

    def _add_quotes(self) -> None:
        found = []
        for start in range(len(self.text)):
            found += [Found(kind, start, end) for kind, end, _ in self.words(start)]
            found += [Found("", start, verb.end, verb.mood) for verb in self.verbs(start)]
        for kind, start, end in quotes(self.text, self.gaps, found):
            said = self.quote(start, end)
            is_odd = kind == "new_name" and not (len(said) <= LONGEST_NAME and self._vocabulary.is_a_noun_phrase(said))
            self.words(start).append(
                (
                    "odd_name" if is_odd else kind,
                    end,
                    said[1:-1].strip() if kind == "bracketed" else said.rstrip("、, "),
                )
            )

    def _may_be_a_number(self, start: int) -> bool:
        """みぎにじゅう is 右に十, unless a space says otherwise."""
        if self.text[start] != "に" or (start in self.gaps and start + 1 not in self.gaps):
            return True
        for at in range(max(0, start - 4), start):
            for kind, end, _ in self._found[at][0] if at in self._found else ():
                if end == start and kind in _DIRECTIONS:
                    return False
        return True

    def keep_verbs(self, is_kept: Callable[[Predicate], bool]) -> None:
        for start in range(len(self.text)):
            if verbs := self.verbs(start):
                verbs[:] = filter(is_kept, verbs)

    def hear(self, morphemes: list[Morpheme]) -> None:
        """Add our words that sound like the sentence's unknown ones, as 効果 does like 降下."""
        sounds = [_SOUNDS_LONG.sub("う", fold(morpheme.reading)) for morpheme in morphemes]
        for index, first in enumerate(morphemes):
            sound = ""
            for last in range(index, min(index + _MOST_MORPHEMES_A_WORD, len(morphemes))):
                sound += sounds[last]
                if len(sound) >= _SHORTEST_SOUND:
                    self._add_by_sound(first.start, morphemes[last].end, sound)

    def _add_by_sound(self, start: int, end: int, sound: str) -> None:
        written, vocabulary = self.text[start:end], self._vocabulary
        if sound == written or not (vocabulary.words[sound] or vocabulary.names[sound] or vocabulary.verbs[sound]):
            return
        if vocabulary.words[written] or vocabulary.verbs[written]:
            return
        words = [(kind, end, value) for kind, value in (*vocabulary.words[sound], *vocabulary.names[sound])]
        verbs = [
            Predicate(start, after, verb.kinds, mood)
            for verb in vocabulary.verbs[sound]
            if verb.conjugation == "verbal-noun"
            for after, mood in endings_at(self.text, end, verb.conjugation).items()
        ]
        words = [word for word in words if word not in self.words(start)]
        self._found[start] = [*self.words(start), *words], [*self.verbs(start), *verbs]


@cache
def classes_of(kinds: frozenset[str], mood: Mood) -> tuple[str, ...]:
    """How patterns name a verb in a mood: keep.link, and keep.linking too."""
    moods = (mood.value, *(name for name, members in GROUPS.items() if mood in members))
    return tuple(f"{kind}.{name}" for kind in kinds for name in moods)


def _amounts(text: str, start: int) -> Iterator[Word]:
    for end, dimension, value in amounts_at(text, start):
        if value > 0:
            yield dimension, end, round(value, 6 if dimension in ("laps", "spins") else 3)
        elif dimension == "angle":
            yield "negative" if value else "zero", end, value + 0.0
        elif dimension == "length" and value:
            yield "depth", end, round(value, 3)
        if dimension in ("angle", "number"):
            yield "coordinate", end, value
