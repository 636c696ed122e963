"""Cuts text into words: the cheapest path through a lattice of every word that fits.

Sudachi alone cuts kana and dialect badly (さんじゅうめーとる becomes さん|じゅう|め|ー|とる). So the vocabulary, the
numerals and the site's names are tried first, and Sudachi's morphemes join the lattice only if they leave a gap.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from nllm_ros.domain.config import Config
from nllm_ros.japanese import vocabulary
from nllm_ros.japanese.dictionary import Morpheme, Sudachi
from nllm_ros.japanese.endings import endings_at
from nllm_ros.japanese.numerals import amounts_at
from nllm_ros.japanese.words import Kind, Mood, Word, fold, squeeze

_WORD = 10
_DISFAVOURED = 15
_UNKNOWN = 30
_UNKNOWN_CHARACTER = 100

_SIGNS = re.compile(
    r"(?P<then>\(?[1-9][.)](?![0-9]) ?)|(?P<comma>[、,・:;() ]+)|(?P<question>[!]*\?[?!]*)"
    r"|(?P<stop>[。.!…♪🙏😊👍🚁\ufe0f]+ ?)|(?P<quote>[「」『』\"“”])|(?P<drawl>(?<=[ぁ-ん])[ー〜~っぁぃぅぇぉ]+)"
    r"|(?P<personal>\[(?:めーる|電話番号|かーど番号|個人番号|ipあどれす)\])|(?P<misheard>°c)"
)
_BREAK = re.compile(r"[、,。.!?…]|$")
_AFTER_A_NAME = re.compile(r"[へにをでのと、,]|まで|から|経由|上空")
_AN_AMOUNT_FOLLOWS = re.compile(r"[へに]?[0-9〇一二三四五六七八九十百]+(?:m|cm|めーとる|度)")
_ALPHANUMERIC = re.compile(r"[a-z]{2}|[a-z0-9][0-9]")
_SHORT_KANA = re.compile("[ぁ-ん]{1,3}")
_ALSO_VERBS = ("した", "きた", "にし", "ました")
Edge = tuple[int, int, Word]
"""Where a word ends, what it costs, and the word."""


class Analyser:
    def __init__(self, config: Config) -> None:
        self._sudachi = Sudachi()
        self._words = vocabulary.words(config.vocabulary, self._sudachi)
        self._names = vocabulary.names(config.site, self._words, self._sudachi)

    def words(self, text: str) -> list[Word]:
        text = squeeze(text)
        return self._cheapest(text, None) or self._cheapest(text, self._sudachi.morphemes(text))

    def _cheapest(self, text: str, morphemes: list[Morpheme] | None) -> list[Word]:
        """Empty if the words at hand cannot cover the text."""
        folded = fold(text)
        starting = {morpheme.start: morpheme for morpheme in morphemes or ()}
        best: dict[int, tuple[int, int, Word]] = {0: (0, 0, Word(Kind.BREAK, "stop", ""))}
        for start in range(len(text)):
            if start not in best:
                continue
            so_far, _, previous = best[start]
            edges = list(self._known(text, folded, start, previous))
            if morphemes is not None:
                edges = [(end, cost + _cut(text, start, end, starting), word) for end, cost, word in edges]
                edges += _unknown(text, folded, start, starting.get(start))
            for end, cost, word in edges:
                if end not in best or so_far + cost < best[end][0]:
                    best[end] = so_far + cost, start, word
        path, end = [], len(text)
        while end and end in best:
            _, end, word = best[end]
            path.append(word)
        return path[::-1]

    def _known(self, text: str, folded: str, start: int, previous: Word) -> Iterator[Edge]:
        if sign := _SIGNS.match(folded, start):
            yield sign.end(), _WORD, _sign(sign.lastgroup or "", text[start : sign.end()])
        for end, entry in self._names.at(folded, start):
            if not _ALPHANUMERIC.match(folded, end - 1) or not folded[end - 1].isalnum():
                yield end, _name_cost(folded, start, end), Word(entry.kind, entry.sense, text[start:end])
        for end, dimension, value in amounts_at(folded, start):
            # みぎにじゅう is 右に十: after a direction, に is the particle.
            unlikely = dimension == "number" or (previous.kind is Kind.DIRECTION and folded[start] == "に")
            yield end, _WORD + 1 + _DISFAVOURED * unlikely, Word(Kind.AMOUNT, dimension, text[start:end], value)
        for end, entry in self._words.at(folded, start):
            word = Word(entry.kind, entry.sense, text[start:end])
            if entry.conjugation:
                yield from _predicates(text, folded, start, end, entry.conjugation, word, _WORD + 1)
            elif entry.kind in (Kind.PARTICLE, Kind.SUFFIX, Kind.BOUND):
                if _takes_particle(previous):
                    yield end, _WORD + 2 * (word.text == "って"), word
            else:
                unlikely = word.text in _ALSO_VERBS and start > 0 and bool(_BREAK.match(folded, end))
                # After a noun, で and なので are no conjunctions.
                joins = entry.kind is Kind.FILLER or entry.sense == "then"
                yield end, _WORD + _DISFAVOURED * unlikely + 3 * (joins and _takes_particle(previous)), word


def _takes_particle(word: Word) -> bool:
    return word.mood is Mood.BARE or word.sense == "quote" or word.kind not in (Kind.VERB, Kind.FILLER, Kind.BREAK)


def _sign(name: str, text: str) -> Word:
    kinds = {"then": Kind.MARK, "drawl": Kind.FILLER, "personal": Kind.UNKNOWN, "misheard": Kind.MISHEARD}
    return Word(kinds.get(name, Kind.BREAK), "度" if name == "misheard" else name, text)


def _name_cost(folded: str, start: int, end: int) -> int:
    """A name that is also a command word is a place only where a place would stand."""
    if _AFTER_A_NAME.match(folded, end) and not (end - start <= 2 and _AN_AMOUNT_FOLLOWS.match(folded, end)):
        return 1
    return 2 + (_WORD + 1) * (end - start)


def _predicates(text: str, folded: str, start: int, stem_end: int, state: str, stem: Word, cost: int) -> Iterator[Edge]:
    for end, (mood, forms) in endings_at(folded, stem_end, state).items():
        if end > start:
            unlikely = mood is Mood.QUOTE or (mood is Mood.OPEN and not _BREAK.match(folded, end))
            # 向けて is 向ける, not "can 向く".
            yield (
                end,
                cost + _DISFAVOURED * unlikely + ("can" in forms),
                replace(stem, text=text[start:end], mood=mood, forms=forms),
            )


def _cut(text: str, start: int, end: int, starting: dict[int, Morpheme]) -> int:
    """A few kana from the middle of a longer word are seldom a word of ours."""
    aligned = start in starting and (end in starting or end == len(text))
    return 0 if aligned or not _SHORT_KANA.fullmatch(text, start, end) else _UNKNOWN


def _unknown(text: str, folded: str, start: int, morpheme: Morpheme | None) -> Iterator[Edge]:
    yield start + 1, _UNKNOWN_CHARACTER, Word(Kind.UNKNOWN, "other", text[start])
    if morpheme is None or morpheme.end == start:
        return
    cost = _UNKNOWN + _WORD * (morpheme.end - start)
    if morpheme.conjugation and text.startswith(morpheme.stem, start):
        stem = Word(Kind.VERB, "adjective" if morpheme.conjugation == "adjective" else "unknown", "")
        yield from _predicates(text, folded, start, start + len(morpheme.stem), morpheme.conjugation, stem, cost)
    yield morpheme.end, cost, Word(Kind.UNKNOWN, morpheme.part_of_speech, text[start : morpheme.end])
