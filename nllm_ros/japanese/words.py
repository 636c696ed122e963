"""The words that the analyser finds, and the one spelling in which all text is compared."""

import re
import unicodedata
from enum import IntEnum, auto
from itertools import accumulate
from typing import NamedTuple

_FOLDED = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)} | {
    code: code + 0x20 for code in range(ord("A"), ord("Z") + 1)
}
_SPACE_BETWEEN_WORDS = re.compile(r"(?<![0-9.])\s+|\s+(?![0-9.])")


class Kind(IntEnum):
    """The names of the first nine are also the sections of the vocabulary."""

    VERB = auto()
    DIRECTION = auto()
    TOPIC = auto()
    RATE = auto()
    PARTICLE = auto()
    SUFFIX = auto()
    BOUND = auto()
    MARK = auto()
    FILLER = auto()
    MISHEARD = auto()
    ACTION = auto()  # a verbal noun used as a noun: 録画を
    AMOUNT = auto()
    PLACE = auto()
    ROUTE = auto()
    ZONE = auto()
    BREAK = auto()
    UNKNOWN = auto()


class Mood(IntEnum):
    """How a predicate ends. Where two fit the same letters, the earlier is taken."""

    FORBID = auto()  # しないで
    THEN = auto()  # してから
    LINK = auto()  # して
    BARE = auto()  # 上昇, 進み
    PLAIN = auto()  # する
    REQUEST = auto()  # してください
    WHEN = auto()  # したら
    BEFORE = auto()  # する前に
    WHILE = auto()  # しながら
    IF = auto()  # すれば
    REASON = auto()  # するので
    PURPOSE = auto()  # するように
    CAUSE = auto()  # 強くて
    QUESTION = auto()  # しますか
    OPEN = auto()  # した, which may go on to describe a noun
    STATEMENT = auto()  # しました
    QUOTE = auto()  # しろと


class Word(NamedTuple):
    """A word, or later a phrase: a word with the particle and the modifiers that belong to it.

    ``sense`` is the vocabulary's sense, a place's main name, an amount's dimension or an unknown word's part of speech.
    An unknown noun that things.yaml lists has its sense from there.
    """

    kind: Kind
    sense: str
    text: str
    value: float = 0
    mood: Mood | None = None
    forms: frozenset[str] = frozenset()  # the states of endings.yaml that the predicate went through
    particle: str = ""
    suffix: str = ""
    label: str = ""  # the topic that names an amount: 高度30m
    label_particle: str = ""
    bound: str = ""
    pause: bool = False  # a comma follows

    def of(self, kind: Kind, *senses: str) -> bool:
        return self.kind is kind and (not senses or self.sense in senses)


def squeeze(text: str) -> str:
    """Drop spaces, which recognisers put anywhere, but for those that keep two numbers apart."""
    return _SPACE_BETWEEN_WORDS.sub("", text)


def gaps(text: str) -> set[int]:
    """Where in the squeezed text there was a space."""
    return set(accumulate(len(piece) for piece in _SPACE_BETWEEN_WORDS.split(text)[:-1]))


def fold(text: str) -> str:
    """Ignore letter case and the choice of kana. Every character keeps its position."""
    return text.translate(_FOLDED)


def spelling(text: str) -> str:
    """How a word from the vocabulary or the site looks in folded text."""
    return fold(squeeze(unicodedata.normalize("NFKC", text)))


def written(words: "list[Word] | tuple[Word, ...]", longest: int = 40) -> str:
    """The words as the operator wrote them, short enough to quote in a reply."""
    text = "".join(word.text for word in words).strip("、。,.")
    return text if len(text) <= longest else text[: longest - 1] + "…"
