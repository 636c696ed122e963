"""Joins words into phrases: a noun or an amount with its label, its suffix and its particle. Fillers go."""

import re
from dataclasses import replace

from nllm_ros.japanese.words import Kind, Mood, Word, fold

_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_LABELS: dict[str, tuple[str, ...]] = {
    "length": ("altitude", "radius", "diameter", "speed", "range"),
    "speed": ("speed",),
    "angle": ("bearing", "nose", "pitch", "north_latitude", "south_latitude", "east_longitude", "west_longitude"),
    "percent": ("battery",),
}
_LABELS["number"] = (*_LABELS["length"], *_LABELS["angle"], "battery", "position")
_LIGHT_VERBS = ("start", "stop", "quit", "finish", "do", "be")
_MIMETIC = re.compile("[ぁ-ん]{1,3}[ーっん]{1,2}と?|([ぁ-ん]{2})\\1と?")
_PACING = ("ですね", "やな", "だね", "ですねえ")


def phrases(words: list[Word]) -> list[Word]:
    found: list[Word] = []
    for word in _without_quoted_names(words):
        last = found[-1] if found else Word(Kind.BREAK, "stop", "")
        if word.kind is Kind.FILLER or _is_filler(word, last):
            continue
        if word.of(Kind.BREAK, "comma"):
            found[-1:] = [replace(each, pause=True) for each in found[-1:]]
        elif joined := _joined(last, word):
            found[-1:] = joined
        else:
            found.append(word)
    return _labelled(found)


def _without_quoted_names(words: list[Word]) -> list[Word]:
    """Brackets round a name only set it off. Any others quote."""
    kept: list[Word] = []
    for word in words:
        if not word.of(Kind.BREAK, "quote"):
            kept.append(word)
        elif len(kept) >= 2 and kept[-2].text in '「『"“' and kept[-1].kind in (Kind.PLACE, Kind.ROUTE):
            del kept[-2]
        else:
            kept.append(replace(word, kind=Kind.MARK, sense="meta"))
    return kept


def _is_filler(word: Word, last: Word) -> bool:
    if word.text in _PACING:
        return bool(last.particle) or last.kind is Kind.MARK
    return word.of(Kind.UNKNOWN, "adverb") and bool(_MIMETIC.fullmatch(fold(word.text)))


def _joined(last: Word, word: Word) -> list[Word] | None:
    """What replaces ``last`` when ``word`` follows it, or None if the two stay apart."""
    if last.kind is Kind.BREAK or (last.kind is Kind.VERB and last.mood is not Mood.BARE):
        return None
    text = last.text + word.text
    if last.kind is Kind.VERB:
        if last.pause or not _makes_a_noun(word):
            return None
        noun = (
            Word(Kind.UNKNOWN, "noun", last.text)
            if last.sense == "unknown"
            else Word(Kind.ACTION, last.sense, last.text)
        )
        return _joined(noun, word) or [noun, word]
    if word.kind is Kind.PARTICLE:
        adds_nothing = last.particle and (word.sense in ("wa", "mo") or word.text in ("さ", "と"))
        particle = last.particle if adds_nothing or last.particle == "in_order" else word.sense
        return [replace(last, text=text, particle=particle)]
    if last.pause or last.particle:
        return None
    if word.kind is Kind.SUFFIX:
        return [replace(last, text=text, suffix=last.suffix if word.sense == "about" else word.sense)]
    if word.kind is Kind.BOUND or (last.kind is Kind.AMOUNT and word.text == "ちょっと"):
        return [replace(last, text=text, bound=word.sense if word.kind is Kind.BOUND else "~")]
    if last.kind is Kind.UNKNOWN and word.of(Kind.UNKNOWN, "noun") and last.sense in ("noun", "person"):
        return [replace(last, text=text)]
    if last.of(Kind.UNKNOWN, "noun") and word.of(Kind.VERB, "do") and "suru" in word.forms:
        return [replace(word, sense="unknown", text=text)]
    return None


def _makes_a_noun(after: Word) -> bool:
    """Whether the verbal noun before this word is used as a noun: 録画を, 録画停止, 上昇速度, 着陸灯."""
    if after.kind in (Kind.PARTICLE, Kind.SUFFIX, Kind.BOUND) or after.of(Kind.UNKNOWN, "noun"):
        return True
    return after.of(Kind.VERB, *_LIGHT_VERBS) or after.of(Kind.TOPIC, "speed", "status", "position", "range", "pitch")


def _labelled(words: list[Word]) -> list[Word]:
    """Fold 高度を30m and 30mの高さ into one phrase each."""
    found: list[Word] = []
    for word in words:
        last = found[-1] if found else word
        if last.kind is Kind.RATE and word.of(Kind.AMOUNT, "length", "speed"):
            value = word.value / _SECONDS[last.sense] if word.sense == "length" else word.value
            word = replace(word, sense="speed", text=last.text + word.text, value=value)
            found.pop()
            last = found[-1] if found else word
        if word.kind is Kind.AMOUNT and _names(last, word) and last.particle in ("", "wo", "wa", "ga", "mo"):
            found[-1] = replace(word, text=last.text + word.text, label=last.sense, label_particle=last.particle)
        elif last.kind is Kind.AMOUNT and last.particle == "no" and _names(word, last):
            found[-1] = replace(
                last, text=last.text + word.text, label=word.sense, particle=word.particle, pause=word.pause
            )
        else:
            found.append(word)
    return found


def _names(topic: Word, amount: Word) -> bool:
    return topic.kind is Kind.TOPIC and topic.sense in _LABELS.get(amount.sense, ())
