"""Cuts text into words: the cheapest path through a lattice of every word that fits.

Sudachi alone cuts kana and dialect badly (さんじゅうめーとる becomes さん|じゅう|め|ー|とる). So the vocabulary, the
numerals and the site's names are tried first, and Sudachi's morphemes join the lattice only if they leave a gap.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nllm_ros.domain.config import Config
from nllm_ros.japanese import vocabulary
from nllm_ros.japanese.dictionary import Morpheme, Sudachi
from nllm_ros.japanese.endings import endings_at, may_follow
from nllm_ros.japanese.numerals import amounts_at
from nllm_ros.japanese.vocabulary import Entry
from nllm_ros.japanese.words import Kind, Mood, Word, fold, gaps, squeeze

_WORD = 10
_DISFAVOURED = 15
_UNKNOWN = 30
_UNKNOWN_CHARACTER = 100

_SIGNS = re.compile(
    r"(?P<then>(?<![0-9.])\(?[1-9][.)](?![0-9]) ?)|(?P<comma>[、,・:;()/ ]+)|(?P<question>!{0,9}\?[?!]*)"
    r"|(?P<stop>[。.!…♪☆★🙏😊🙂👍🚁📷📸]+ ?)|(?P<quote>[「」『』\"“”])|(?P<drawl>(?<=[ぁ-ん])[ー〜~っぁぃぅぇぉ]+)"
    r"|(?P<personal>\[(?:めーる|電話番号|かーど番号|個人番号|ipあどれす)\])|(?P<misheard>°c)"
)
_LONGEST_SIGN = 32
_BREAK = re.compile(r"[、,。.!?…]|$")
_AFTER_A_NAME = re.compile(r"[へにをでのとは、,→]|まで|から|経由|上空|行[っき]|向か|巡回|ぱとろーる|るーと|こーす")
_AN_AMOUNT_FOLLOWS = re.compile(r"[へに]?[0-9〇一二三四五六七八九十百]{1,9}(?:m|cm|めーとる|度)")
_ALPHANUMERIC = re.compile(r"[a-z]{2}|[a-z0-9][0-9]|[〇一二三四五六七八九十百千]{2}")
_SHORT_KANA = re.compile("[ぁ-ん]{1,3}|[ァ-ヶー]{1,2}")
_TAKES_AN_HONORIFIC = re.compile("[一-鿿、]")
_ALSO_VERBS = ("した", "きた", "にし", "ました")
_ALSO_ENDINGS = ("で", "だ", "な", "から", "じゃ", "した", "んで", "以上", "オーバー", "OK", "ok", "よし")
_TAKE_NI = ("次", "つぎ", "最初", "さいしょ", "最後", "さいご", "すぐ", "後", "方向", "ほうこう", "上空", "じょうくう")
_CLINGING = (Kind.PARTICLE, Kind.SUFFIX, Kind.BOUND)
_NOWHERE = (Kind.DIRECTION, Kind.AMOUNT, Kind.MARK)
_NOUN_MARKS = ("directive", "meta", "ability", "other_vehicle", "except", "later")
_MEASURES = (Kind.AMOUNT, Kind.SUFFIX, Kind.BOUND, Kind.UNKNOWN)
_SUFFIX_FOLLOWS = {
    "about": (*_MEASURES, Kind.MARK), "ahead": _MEASURES, "after": _MEASURES, "facing": (Kind.DIRECTION, *_MEASURES),
}  # fmt: skip

_Edge = tuple[int, int, Word]
"""Where a word ends, what it costs, and the word."""


class _Path(NamedTuple):
    cost: int
    last: Word
    before: "_Path | None"


class Analyser:
    def __init__(self, config: Config) -> None:
        self._sudachi = Sudachi()
        self._words = vocabulary.words(config.vocabulary, self._sudachi)
        self._names = vocabulary.names(config.site, self._words, self._sudachi)

    def words(self, spaced: str) -> list[Word]:
        text = squeeze(spaced)
        spaces = gaps(spaced) if text != spaced else set()
        known: dict[int, list[_Edge]] = {}
        return self._cheapest(text, spaces, known, None) or self._cheapest(
            text, spaces, known, self._sudachi.morphemes(text)
        )

    def _cheapest(
        self, text: str, spaces: set[int], known: dict[int, list[_Edge]], morphemes: list[Morpheme] | None
    ) -> list[Word]:
        """Empty if the words at hand cannot cover the text. What may follow a word depends on its kind."""
        folded = fold(text)
        starting = {morpheme.start: morpheme for morpheme in morphemes or ()}
        best = {0: {(Kind.BREAK, False): _Path(0, Word(Kind.BREAK, "stop", ""), None)}}
        for start in range(len(text)):
            if start not in best:
                continue
            if start not in known:
                known[start] = list(self._known(text, folded, start))
            edges = known[start]
            if morphemes is not None:
                edges = [(end, cost + _cut(text, start, end, starting), word) for end, cost, word in edges]
                edges += _unknown(text, folded, start, starting.get(start))
            spaced_off = start in spaces and start + 1 not in spaces
            for path in best.pop(start).values():
                for end, cost, word in edges:
                    if (extra := _after(path.last, word, spaced_off)) is not None:
                        rivals, key = best.setdefault(end, {}), (word.kind, word.mood is Mood.BARE)
                        if key not in rivals or path.cost + cost + extra < rivals[key].cost:
                            rivals[key] = _Path(path.cost + cost + extra, word, path)
        found = []
        last = min(best.get(len(text), {}).values(), key=lambda path: path.cost, default=None)
        while last and last.before:
            found.append(last.last)
            last = last.before
        return found[::-1]

    def _known(self, text: str, folded: str, start: int) -> Iterator[_Edge]:
        if sign := _SIGNS.match(folded, start, start + _LONGEST_SIGN):
            yield sign.end(), _WORD, _sign(sign.lastgroup or "", text[start : sign.end()])
        for end, entry in self._names.at(folded, start):
            if not _ALPHANUMERIC.match(folded, end - 1):
                yield end, _name_cost(folded, start, end), Word(entry.kind, entry.sense, text[start:end])
        for end, dimension, value in amounts_at(folded, start):
            cost = _WORD + 2 + _DISFAVOURED * (dimension == "number")
            yield end, cost, Word(Kind.AMOUNT, dimension, text[start:end], value)
        for end, entry in self._words.at(folded, start):
            if entry.conjugation:
                if may_follow(entry.conjugation, folded[end : end + 1]):
                    yield from _predicates(text, folded, start, end, entry, _WORD + 1)
            elif entry.sense != "honorific" or _TAKES_AN_HONORIFIC.match(folded, end):
                word = Word(entry.kind, entry.sense, text[start:end])
                unlikely = word.text in _ALSO_VERBS and start > 0 and bool(_BREAK.match(folded, end))
                clings = entry.kind in _CLINGING and word.text != "って"
                yield end, _WORD + _DISFAVOURED * unlikely - clings + 2 * (word.text == "って"), word


def _after(previous: Word, word: Word, spaced_off: bool) -> int | None:
    """What it costs for one word to follow another, or None if it cannot."""
    if word.kind is Kind.SUFFIX and word.sense in _SUFFIX_FOLLOWS:
        if previous.sense == "spot" and word.text.endswith(("間", "かん", "あいだ")):
            return None  # A地点とB地点の間
        return 0 if previous.kind in _SUFFIX_FOLLOWS[word.sense] else None
    takes_no_suffix = previous.kind is Kind.PARTICLE or previous.sense in ("vehicle", "gps", "nose", "camera")
    takes_no_suffix |= previous.sense == "now" and word.sense == "spot"
    if word.kind is Kind.SUFFIX and word.sense != "only" and takes_no_suffix:
        return None  # 機体の位置 is a topic
    if word.kind in _CLINGING:
        if word.sense == "via" and (
            previous.kind in _NOWHERE or previous.sense in ("ni", "about", "only", "side", "toward")
        ):
            return None  # 右に寄って has a verb
        if word.sense == "kara" and word.text.startswith("を") and previous.kind not in (Kind.PLACE, Kind.TOPIC):
            return None  # so has 録画をスタートして
        circles_a_way = word.sense == "around" and (previous.kind is Kind.DIRECTION or previous.sense == "wo")
        if previous.sense == "hesitation" or (previous.mood is Mood.BARE and "verbal-noun" not in previous.forms):
            return _DISFAVOURED
        return 0 if _takes_particle(previous) and not circles_a_way else None
    if word.kind is Kind.AMOUNT:
        # みぎにじゅう is 右に十, unless a space says otherwise.
        takes_one = previous.kind in (Kind.DIRECTION, Kind.PLACE, Kind.SUFFIX) or previous.sense in ("here", "there")
        if word.text[0] in "にニ" and (takes_one or previous.text.endswith(_TAKE_NI)):
            return 0 if spaced_off else _DISFAVOURED
    elif word.kind is Kind.VERB and previous.kind is Kind.AMOUNT and word.text.startswith("以上"):
        return None  # 50%以上なら has a bound
    elif word.kind is Kind.DIRECTION and word.text == "した" and previous.sense == "little":
        return -_DISFAVOURED  # すこしした is no verb
    elif (word.text, previous.sense) in (("向き", "wo"), ("先に", "length")) and word.kind is not Kind.VERB:
        return _DISFAVOURED  # 北を向き has a verb, and 30m先に a suffix
    elif word.kind is Kind.FILLER and word.sense in ("alarm", "sign_off"):
        return _DISFAVOURED * (previous.sense in ("ga", "wa"))  # 電池がやばい is a remark
    elif (word.kind is Kind.FILLER or word.sense == "then") and word.text.startswith(_ALSO_ENDINGS):
        # After a noun, で and なので are no conjunctions.
        is_noun = previous.kind not in (Kind.PARTICLE, Kind.MARK) or previous.sense in _NOUN_MARKS
        return _DISFAVOURED * (_takes_particle(previous) and is_noun)
    return 0


def _takes_particle(word: Word) -> bool:
    return (
        word.mood is Mood.BARE
        or word.sense == "quote"
        or word.text == ")"
        or word.kind not in (Kind.VERB, Kind.FILLER, Kind.BREAK)
    )


def _sign(name: str, text: str) -> Word:
    kinds = {"then": Kind.MARK, "drawl": Kind.FILLER, "personal": Kind.UNKNOWN, "misheard": Kind.MISHEARD}
    return Word(kinds.get(name, Kind.BREAK), "度" if name == "misheard" else name, text)


def _name_cost(folded: str, start: int, end: int) -> int:
    """A name that is also a command word is a place only where a place would stand."""
    if _AFTER_A_NAME.match(folded, end) and not (end - start <= 2 and _AN_AMOUNT_FOLLOWS.match(folded, end)):
        return 1
    return 2 + (_WORD + 1) * (end - start)


def _predicates(text: str, folded: str, start: int, stem_end: int, verb: Entry, cost: int) -> Iterator[_Edge]:
    for end, (mood, forms) in endings_at(folded, stem_end, verb.conjugation).items():
        if end > start:
            ends_a_phrase = mood is Mood.OPEN or "west-order" in forms or "lets-west" in forms
            unlikely = mood is Mood.QUOTE or (verb.sense, folded[start:end]) == ("say", "いい")
            unlikely |= ends_a_phrase and not _BREAK.match(folded, end)
            word = Word(Kind.VERB, verb.sense, text[start:end], mood=mood, forms=forms)
            yield end, cost + _DISFAVOURED * unlikely + (not forms.isdisjoint(("can", "order"))), word


def _cut(text: str, start: int, end: int, starting: dict[int, Morpheme]) -> int:
    """A few kana from the middle of a longer word are seldom a word of ours."""
    aligned = start in starting and (end in starting or end == len(text))
    return 0 if aligned or not _SHORT_KANA.fullmatch(text, start, end) else _UNKNOWN


def _unknown(text: str, folded: str, start: int, morpheme: Morpheme | None) -> Iterator[_Edge]:
    yield start + 1, _UNKNOWN_CHARACTER, Word(Kind.UNKNOWN, "other", text[start])
    if morpheme is None or morpheme.end == start:
        return
    cost = _UNKNOWN + _WORD * (morpheme.end - start)
    if morpheme.conjugation and text.startswith(morpheme.stem, start):
        verb = Entry(Kind.VERB, "adjective" if morpheme.conjugation == "adjective" else "unknown", morpheme.conjugation)
        yield from _predicates(text, folded, start, start + len(morpheme.stem), verb, cost - 2)
    yield morpheme.end, cost, Word(Kind.UNKNOWN, morpheme.part_of_speech, text[start : morpheme.end])
