"""Where a sentence may quote the speaker's own words: a new name, or a note. The grammar's rows say which span is one.

bracketed       whatever stands in 「」, with its brackets
quoted          up to a と or a って, as in さびありとメモ
new_name        the same, or up to a で or a に, with no punctuation and no を
odd_name        such a span that may hold a clause, as 雨なら水門 and 水門じゃなくて排水口 do
remark          up to a full stop or the end, as in メモ：さびあり; a spaced_remark comes after a space
"""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from nllm_ros.japanese.words.endings import Mood

CUE = re.compile(
    "めも|こめんと|備考|所見|[注追]記|記[録入載憶]|書[いきくけこ]|残[しすせ]|登録|とうろく|保存|ほぞん|せーぶ|[覚名呼]|おぼえ|まーく|禁止"
)
"""Without one of these, no row could use a span, and none is looked for."""

_BRACKETED = re.compile('「(?:[^「」]|「[^「」]*」)+」|『[^『』]+』|"[^"]+"|“[^“”]+”')
_CLOSER = re.compile(
    "(?:という|っていう|って|の|といった)(?:名前|なまえ|名称|地点名|作業名|名)[でにを]|(?:という|っていう)(?:地点|場所|ぽいんと|作業|じょぶ)として|として|っていう|って|[とでに]"
)
_FULL_STOP = re.compile(r"[。!](?=.)|[。!]*$")
_OPENS_AFTER = "をはにてでら、,:;。!.?"
_NOT_IN_A_NAME = re.compile("[を、,。!?:「」]")
_JOINS_PHRASES = re.compile("(?:[^ぁ-んー]|あと)(?:[でには]|なら|[っしいん]?[ただ]ら)(?=[^ぁ-んー])")
_MAY_END_AN_ADJECTIVE = re.compile(f"(?<=[^{_OPENS_AFTER}])いって")
_DESCRIBED = ("subject",)
_TELLING = (Mood.STATEMENT, Mood.QUESTION, Mood.FORBID)
_LEAD_INS = ("hesitation", "opener", "next", "first")
_MOST_ENDS = 8
_LONGEST = 400


class Found(NamedTuple):
    """A word of the vocabulary, or a verb in some ``mood``."""

    kind: str
    start: int
    end: int
    mood: Mood | None = None


class Quote(NamedTuple):
    kind: str
    start: int
    end: int


def quotes(text: str, gaps: Container[int], found: Sequence[Found]) -> Iterator[Quote]:
    brackets = [match.span() for match in _BRACKETED.finditer(text)]
    yield from (Quote("bracketed", *span) for span in brackets)
    inside = {at for start, end in brackets for at in range(start + 1, end)}
    closers = [at for at in _closers(text, gaps, found) if at not in inside and at - 1 not in inside]
    notes = [at for at in closers if text[at] in "とっ"][-_MOST_ENDS:]
    stops = [stop.start() for stop in _FULL_STOP.finditer(text) if stop.start() not in inside][-_MOST_ENDS:]
    asides = _asides(text, found)
    for start in sorted(_starts(text, gaps, found) - inside):
        ends = {"quoted": notes, "new_name": closers[-_MOST_ENDS:], "remark": stops, "spaced_remark": stops}
        for kind, candidates in ends.items():
            for end in candidates if kind != "spaced_remark" or start in gaps else ():
                fits = start < end <= start + _LONGEST and (start, end) not in brackets
                if fits and not (kind == "new_name" and _NOT_IN_A_NAME.search(text, start, end)):
                    is_odd = kind == "new_name" and any(start <= first and last < end for first, last in asides)
                    yield Quote("odd_name" if is_odd else kind, start, end)


def _asides(text: str, found: Sequence[Found]) -> list[tuple[int, int]]:
    """What ends a phrase, corrects one or puts it off. The 午後 of 午後の点検 only describes."""
    words = (each for each in found if each.kind in ("mend", "later") and each.end - each.start > 1)
    spans = [(each.start, each.end) for each in words if text[each.end : each.end + 1] != "の"]
    return spans + [joint.span() for joint in _JOINS_PHRASES.finditer(text)]


def _closers(text: str, gaps: Container[int], found: Sequence[Found]) -> Iterator[int]:
    """Not the end of a word of ours: ちょっとメモして and 右に行ってメモして quote nothing."""
    whole = {
        (each.start, each.end) for each in found if each.mood is Mood.LINK or each.kind in ("little", "hesitation")
    }
    whole -= _adjective_endings(text, gaps, found)
    first_letters = {end: start for start, end in sorted(whole, reverse=True)}
    for closer in _CLOSER.finditer(text):
        if len(closer[0]) > len("って") or first_letters.get(closer.end(), len(text)) >= closer.start():
            yield closer.start()


def _adjective_endings(text: str, gaps: Container[int], found: Sequence[Found]) -> set[tuple[int, int]]:
    """The いって of 多いって is not 行って, which would follow a pause, a particle or a word of ours."""
    ends = {each.end for each in found if each.kind.isidentifier() and each.kind not in _DESCRIBED}
    spans = (match.span() for match in _MAY_END_AN_ADJECTIVE.finditer(text))
    return {(start, end) for start, end in spans if start not in ends and start not in gaps}


def _starts(text: str, gaps: Container[int], found: Sequence[Found]) -> set[int]:
    """Where a phrase may have ended. ずれている is not ずれて and a note, and えーと、 is no part of one."""
    starts = {at for at in range(len(text)) if not at or at in gaps or text[at - 1] in _OPENS_AFTER}
    starts |= {each.end for each in found if each.kind == "here" and not text.startswith("に", each.end)}
    for kind, start, end, mood in found:
        if mood in _TELLING or kind == "here":
            starts.difference_update(range(start + 1, end))
        elif (kind in _LEAD_INS and "、" in text[end - 1 : end + 1]) or (
            kind == "then" and end - start > len("その後")
        ):
            starts.discard(start)
    return {at for at in starts if text[at : at + 1] not in "、,:;。!"}
