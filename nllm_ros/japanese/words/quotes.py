"""Where a sentence may quote the speaker's own words: a new name, or a note. The grammar's rows say which span is one.

bracketed       whatever stands in 「」, with its brackets
quoted          up to a と or a って, as in さびありとメモ
new_name        the same, or up to a で or a に or the end, with no punctuation and no を
odd_name        such a span that may be more than a name, as 明日水門 and 危険区域 are, and any that is no noun phrase
odd_note        a quoted span that may hold a correction, another picture, or the end of a verb: 撮影して|ほしい
remark          up to a full stop or the end, as in メモ：さびあり; a spaced_remark comes after a space
clause          the same, up to a comma or a space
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
_NO_PART_OF_A_NOTE = re.compile(
    "(?:写真|画像|枚目)に|(?<=[しっ]て)(?:も|ほし|欲し|くださ|下さ|くれ|いただ|あげ|お[いきく])"
)
_PARTICLE = re.compile("[にはもでがをの]|から")
_KANA = re.compile("[ぁ-ん]")
_MAY_END_AN_ADJECTIVE = re.compile(f"(?<=[^{_OPENS_AFTER}])いって")
_DESCRIBED = ("subject",)
_TELLING = (Mood.STATEMENT, Mood.QUESTION, Mood.FORBID)
_LEAD_INS = ("hesitation", "opener", "next", "first")
_ADVERBS = ("adverb", "at_once", "as_planned", "once_more", "further", "next", "last", "anew")
_ODD = {"new_name": "odd_name", "quoted": "odd_note"}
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
    asides = {"new_name": _asides_in_a_name(text, found), "quoted": _asides_in_a_note(text, found)}
    pauses = [at for at in range(len(text)) if at not in inside and (at in gaps or text[at] in "、,")][-_MOST_ENDS:]
    unquotable = {*brackets, *((each.start, each.end) for each in found if each.kind in ("cancel", "hesitation"))}
    adverbs = _plain_adverbs(text, found)
    for start in sorted(_starts(text, gaps, found) - inside):
        names = [] if start in adverbs else [*closers[-_MOST_ENDS:], *stops]
        ends = {"quoted": notes, "new_name": names, "remark": stops, "spaced_remark": stops, "clause": pauses}
        for kind, candidates in ends.items():
            for end in candidates if kind != "spaced_remark" or start in gaps else ():
                fits = start < end <= start + _LONGEST and (start, end) not in unquotable
                if fits and not (kind == "new_name" and _NOT_IN_A_NAME.search(text, start, end)):
                    is_odd = any(start <= first and last <= end for first, last in asides.get(kind, ()))
                    yield Quote(_ODD[kind] if is_odd else kind, start, end)


def _asides_in_a_name(text: str, found: Sequence[Found]) -> list[tuple[int, int]]:
    """A taught place is only somewhere to fly to. 立入禁止 and 新しいホーム may be meant as more."""
    roles = [(each.start, each.end) for each in found if each.kind in ("keep_out", "home")]
    return roles + _before_more(text, found, "mend", "later", "excepting", *_ADVERBS)


def _asides_in_a_note(text: str, found: Sequence[Found]) -> list[tuple[int, int]]:
    return [match.span() for match in _NO_PART_OF_A_NOTE.finditer(text)] + _before_more(text, found, "mend")


def _before_more(text: str, found: Sequence[Found], *kinds: str) -> list[tuple[int, int]]:
    """Each such word, with the letter after it. The 午後 of 午後の点検 only describes."""
    words = (each for each in found if each.kind in kinds and each.end - each.start > 1)
    return [(each.start, each.end + 1) for each in words if text[each.end : each.end + 1] != "の"]


def _closers(text: str, gaps: Container[int], found: Sequence[Found]) -> Iterator[int]:
    """Not the end of a word of ours: ちょっとメモして and 右に行ってメモして quote nothing."""
    kinds = ("little", "hesitation", *_ADVERBS)
    whole = {(each.start, each.end) for each in found if each.mood is Mood.LINK or each.kind in kinds}
    whole -= _adjective_endings(text, gaps, found)
    first_letters = {end: start for start, end in sorted(whole, reverse=True)}
    for closer in _CLOSER.finditer(text):
        if text.endswith("っと", 0, closer.end()):  # no word ends in っ, so ずっと is one
            continue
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
    starts |= {each.end for each in found if each.kind == "here" and not _PARTICLE.match(text, each.end)}
    starts |= {each.end + 1 for each in found if each.kind == "here" and text.startswith("も", each.end)}
    starts |= {end for start, end in _plain_adverbs(text, found).items() if start in starts}
    for kind, start, end, mood in found:
        if mood in (*_TELLING, Mood.THEN) or kind == "here":
            starts.difference_update(range(start + 1, end))
        elif (kind in _LEAD_INS and "、" in text[end - 1 : end + 1]) or (
            kind == "then" and end - start > len("その後")
        ):
            starts.discard(start)
    return {at for at in starts if text[at : at + 1] not in "、,:;。!"}


def _plain_adverbs(text: str, found: Sequence[Found]) -> dict[int, int]:
    """Where each ends, by its start. とりあえず is no part of a name, as the 一時 of 一時置き場 is."""
    longest = dict(sorted((each.start, each.end) for each in found if each.kind in _ADVERBS))
    return {start: end for start, end in longest.items() if _KANA.match(text, end - 1) and not _KANA.match(text, end)}
