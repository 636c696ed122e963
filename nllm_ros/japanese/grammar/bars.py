"""Finds the rows of data/bars.yaml in a sentence that has no full reading."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.refusal import Refusal
from nllm_ros.japanese.grammar.chart import Piece, Span
from nllm_ros.japanese.grammar.frames import FRAMES, bars
from nllm_ros.japanese.grammar.offers import offer
from nllm_ros.japanese.grammar.patterns import Match
from nllm_ros.japanese.words.dictionary import Morpheme
from nllm_ros.japanese.words.endings import Mood, endings_at
from nllm_ros.japanese.words.lattice import Lattice, Predicate, Word, classes_of

_BREAK = re.compile(r"[、,。.!?…:()「」 ♪]|$")
_CLAUSE_END = re.compile(f"[ー〜~っ]*(?:{_BREAK.pattern})|(?<=\\?)")
_BINDS = "がはのを"
_END = re.compile(r"[\Wー]*$")
_LONGEST_TEXT = 20
_ASKING = (Mood.REQUEST, Mood.LETS, Mood.LINK, Mood.WISH, Mood.HINT)
_TELLING = (Mood.STATEMENT, Mood.QUESTION, Mood.REASON, Mood.BUT, Mood.FORBID, Mood.IF, Mood.SUPPOSE)
_OFFERS = {"ASK_RULE": offer((a.If("battery", "<=40", "RTH"),))}
_NO_ACTS = {"none", "please", "do", "become", "remain", "look", "take", "arrive"}
_ACTS = frozenset(verb for frame in FRAMES for verb in frame.verbs) - _NO_ACTS


class Bar(NamedTuple):
    refusal: Refusal
    leaves_it_to_a_model: bool


def _reach(start: int, match: Match) -> int:
    """Where the part of a match ends that a guess must have left out for it to count."""
    return start + 1 if match.slots and "if_any_unused" not in match.marks else match.end


def _name(match: Match) -> str:
    return str(dict(match.slots).get("name", ""))


class Scan:
    """A sentence as Sudachi cuts it, with its predicates, known and unknown."""

    def __init__(self, lattice: Lattice, morphemes: list[Morpheme]) -> None:
        self._lattice, self._text = lattice, lattice.text
        self._morphemes = {morpheme.start: morpheme for morpheme in morphemes}
        self._bounds = {*self._morphemes, len(self._text)}
        self._predicates = {predicate.start: predicate for predicate in self._find_predicates()}
        self._covering = {at: each for each in self._predicates.values() for at in range(each.start, each.end)}
        self._words: dict[int, list[Word]] = {}
        self.asks = any(each.mood in _ASKING and self._ends_a_clause(each) for each in self._predicates.values())
        self._asides = list(self._find_asides())

    def skips(self) -> dict[int, list[Piece]]:
        """What a guess may leave out: any word, and any aside."""
        found = {
            start: [Piece("noun" if word.part != "other" or self._text[start] in _BINDS else "skip", word.end)]
            for start, word in self._morphemes.items()
        }
        for start, end in self._asides:
            found[start].append(Piece("aside", end))
        return found

    def is_an_order(self, verb: Predicate) -> bool:
        """Not part of a longer predicate that is none, as 撮れ is of 撮れた, and ください of 撮らないでください."""
        whole = self._covering.get(verb.start, verb)
        is_a_part = whole.end >= verb.end and (whole.start, whole.end) != (verb.start, verb.end)
        return verb.end in self._bounds and not (is_a_part and whole.mood in _TELLING)

    def _find_predicates(self) -> Iterator[Predicate]:
        """From left to right, the longest at each word that is not within another."""
        reached, follows_a_noun = 0, False
        for start, morpheme in self._morphemes.items():
            if start >= reached and (found := [*self._predicates_at(morpheme, follows_a_noun=follows_a_noun)]):
                reached = max(each.end for each in found)
                longest = [each for each in found if each.end == reached]
                kinds = frozenset().union(*(each.kinds for each in longest))
                whose = {"copula"} if kinds == {"copula"} else {"any", "act" if kinds & _ACTS else "other"}
                yield Predicate(start, reached, kinds - {"copula"} | whose, longest[0].mood)
            follows_a_noun = morpheme.part != "other"

    def _predicates_at(self, morpheme: Morpheme, *, follows_a_noun: bool) -> Iterator[Predicate]:
        start = morpheme.start
        found = [each for each in self._lattice.verbs(start) if each.mood not in (Mood.OBJECT, Mood.NOUN, Mood.STEM)]
        stems = [(start, "copula")] if follows_a_noun else []
        if morpheme.conjugation and self._text.startswith(morpheme.stem, start):
            stems.append((start + len(morpheme.stem), morpheme.conjugation))
        for stem, state in stems:
            kinds = frozenset({"copula"} if state == "copula" else ())
            found += [Predicate(start, end, kinds, mood) for end, mood in endings_at(self._text, stem, state).items()]
        return (each for each in found if each.end in self._bounds and each.end > start)

    def _ends_a_clause(self, predicate: Predicate) -> bool:
        return bool(_CLAUSE_END.match(self._text, predicate.end))

    def words(self, start: int) -> list[Word]:
        if start not in self._words:
            self._words[start] = [word for word in self._words_at(start) if word[1] in self._bounds]
        return self._words[start]

    def _words_at(self, start: int) -> Iterator[Word]:
        text = self._text
        yield from (word for word in self._lattice.words(start) if not word[0].startswith(("any.", "copula.")))
        if predicate := self._predicates.get(start):
            yield from ((kind, predicate.end, "") for kind in classes_of(predicate.kinds, predicate.mood))
        if start == 0 or _BREAK.match(text, start - 1):
            yield "start", start, ""
        if _END.match(text, start):
            yield "end", start, ""
        end, is_noun, is_a_title = start, True, text[start : start + 1] != "の"
        while (morpheme := self._morphemes.get(end)) and end - start < _LONGEST_TEXT and not _BREAK.match(text, end):
            end, is_noun = morpheme.end, is_noun and morpheme.part != "other"
            is_a_title &= morpheme.part != "other" or text[morpheme.start : end] == "の"
            yield "text", end, ""
            if is_a_title and morpheme.part == "noun":
                yield "nouns", end, self._lattice.quote(start, end)
            if is_noun and morpheme.part != "numeral":
                yield "person" if morpheme.part == "person" else "noun", end, self._lattice.quote(start, end)

    def _find_asides(self) -> Iterator[Span]:
        """Reasons, and remarks beside a request. What they speak of is not the order's."""
        edges = [0, *(found.end() for found in _BREAK.finditer(self._text) if found.end() in self._morphemes)]
        for start, end, kinds, mood in self._predicates.values():
            is_remark = mood is Mood.STATEMENT and self.asks and _BREAK.match(self._text, end)
            if mood in (Mood.REASON, Mood.BUT) or is_remark:
                yield max(edge for edge in edges if edge <= start), end
            if "act" in kinds and mood is Mood.THEN:
                edges.append(end)

    def _is_gauged(self) -> bool:
        return any(
            kind in ("gauged", "percent", "speed") for start in self._morphemes for kind, _, _ in self.words(start)
        )

    def bar(self, unused: tuple[Span, ...], *, is_guessed: bool, is_ordered: bool) -> Bar | None:
        """The first row that fits, taking one that bars every plan before one that leaves it to a model, and its longest name."""
        excused = {"unless_asked"} if self.asks or is_ordered else set()
        excused |= {"unless_guessed"} if is_guessed else set()
        soft = {"model", "model_if_gauged"} if self._is_gauged() else {"model"}
        codes = list(dict(bars().rows))
        found = [
            (not soft.isdisjoint(match.marks), codes.index(match.role), start, match)
            for start in self._morphemes
            for match in bars().at(self.words, start)
            if excused.isdisjoint(match.marks)
            and any(start < end and begin < _reach(start, match) for begin, end in unused)
            and ("anywhere" in match.marks or not any(begin <= start < end != match.end for begin, end in self._asides))
        ]
        if not found:
            return None
        is_soft, row, start, match = min(found, key=lambda each: each[:3])
        names = (_name(each[3]) for each in found if each[:3] == (is_soft, row, start))
        name = max(names, key=len) if _name(match) else self._lattice.quote(start, match.end).rstrip("、,")
        return Bar(Refusal(Code[match.role], name=_OFFERS.get(match.role, name)), is_soft)
