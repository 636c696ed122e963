"""From sanitised text to its facts."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nllm_ros.domain.config import Config
from nllm_ros.domain.facts import Facts, Mention, Span
from nllm_ros.japanese.facts.amounts import amounts
from nllm_ros.japanese.facts.lexicon import Lexicon
from nllm_ros.japanese.facts.roles import Roles
from nllm_ros.japanese.words.dictionary import Morpheme, Sudachi
from nllm_ros.japanese.words.tables import fold, squeeze

_PUNCTUATION = re.compile(r"[、。!?「」 ]|[,.](?![0-9])")
_NAMES = ("place", "area", "job")
_HIRAGANA = re.compile("[ぁ-んー〜]")


class FactFinder:
    def __init__(self, config: Config) -> None:
        self._sudachi = Sudachi()
        self._lexicon = Lexicon(config, self._sudachi)

    def facts(self, sentence: str) -> Facts:
        text = squeeze(sentence)
        folded, morphemes = fold(text), self._sudachi.morphemes(text)
        words = [(morpheme.start, morpheme.end) for morpheme in morphemes]
        written = list(self._lexicon.written(folded))
        named = {i for m in written if any(kind in _NAMES for kind, _ in m.meanings) for i in range(*m.span)}
        measured = [amount for amount in amounts(folded) if not named.issuperset(range(*amount.span))]
        parts = [part for part in self._lexicon.parts_of_names(folded, words) if part.span[0] not in named]
        mentions = [*Roles(folded, words, [*written, *measured]).given(), *parts]
        return Facts(text, (*mentions, self._lexicon.heard(text)), tuple(_phrases(text, morphemes, mentions)))


def _phrases(text: str, morphemes: list[Morpheme], mentions: list[Mention]) -> Iterator[Span]:
    """A phrase is a word with the kana that trail it."""
    cuts = {0, len(text), *(edge for sign in _PUNCTUATION.finditer(text) for edge in sign.span())}
    edges = {edge for mention in mentions for edge in mention.span}
    inside = {index for mention in mentions for index in range(mention.span[0] + 1, mention.span[1])}
    for morpheme in morphemes[1:]:
        start = morpheme.start
        is_a_word = morpheme.part != "other" or not _HIRAGANA.match(text, start)
        if is_a_word and start not in inside and (start in edges or _HIRAGANA.match(text, start - 1)):
            cuts.add(start)
    return (span for span in pairwise(sorted(cuts)) if not _PUNCTUATION.fullmatch(text[slice(*span)]))
