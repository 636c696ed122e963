"""What a word is doing where it stands: whether it is a filler, and what it is instead where it only looks like one."""

import re
from functools import cache

from nllm_ros.japanese.clauses import FILMING, SLOTS
from nllm_ros.japanese.tables import spellings, table
from nllm_ros.japanese.words import Kind, Mood, Word, fold

_BECAUSE = ("なので", "だから", "ですので", "ですから", "せやから", "そやから")
_SUPPOSING = ("だったら", "でしたら", "せやったら")
_IF_IT_IS_GOOD = (
    "よければ",
    "良ければ",
    "よかったら",
    "よろしければ",
    "宜しければ",
    "可能なら",
    "可能であれば",
    "できれば",
    "出来れば",
)
_IN_ALL = ("合計", "合計で", "計", "全部で")
_ENOUGH = re.compile("もう(?:いい|ええ)|ok|おっけ|おーけー|いい[よねぞ]|ええ[でな]|ばっちり|完璧")
_PACING = ("ですね", "やな", "だね", "ですねえ", "やね", "ですが")
_PARTICLES = ("に", "は", "も", "と", "が", "の", "こそ", "ばかり", "なんか", "さえ", "まで", "でも", "なら", "とも")
_DENIALS = ("じゃな", "ではな", "やない", "やなか", "ではあり", "じゃあり")
_ACKNOWLEDGING = ("了解", "りょうかい", "承知", "ラジャー", "わかりました", "分かりました")
_QUOTING = ("って", "と", "なんて", "など", "とか", "が", "は", "の", "を")
_FALSE_START = re.compile("(?![にごしく])[ぁ-ん][ゃゅょ]?|[にしじ][ゃゅょ]")  # き、北に; but に、さん is two or three
_POWER = re.compile("じゅ[うーっ]|ひゃく")
_LONGEST_THING = 12
_LOOKS_BACK = 12
START = Word(Kind.BREAK, "stop", "")


def in_context(before: Word, word: Word, following: Word, found: list[Word]) -> Word:
    """``before`` is the word just before it, filler or not, and ``found`` the phrases so far."""
    if (
        word.kind is Kind.AMOUNT
        and before.text.endswith(("後に", "次に", "つぎに"))
        and (power := _POWER.match(word.text))
    ):
        in_kanji = ("十" if power[0].startswith("じ") else "百") + word.text[power.end() :]
        return Word(Kind.MISHEARD, in_kanji, word.text)  # その後に、じゅう or その後、にじゅう
    word = _beside(found[-1] if found else START, word, following)
    return _if_it_matters(before, word, found) if word.kind is Kind.FILLER else word


def _beside(last: Word, word: Word, following: Word) -> Word:
    if word.kind in SLOTS or word.kind is Kind.PARTICLE:
        return word
    if word.of(Kind.UNKNOWN, "noun"):
        return word._replace(sense=thing(word.text, "noun"))
    denies = word.of(Kind.VERB, "be") and word.mood in (Mood.OPEN, Mood.STATEMENT) and word.text.startswith(_DENIALS)
    if denies and (last.pause or last.kind in (*SLOTS, Kind.BREAK, Kind.VERB, Kind.MARK)):
        return Word(Kind.MARK, "correct", word.text)  # 右、じゃなかった、左
    if (
        word.kind is Kind.FILLER
        and word.text.startswith(_ACKNOWLEDGING)
        and (last.mood is Mood.BARE or last.kind in SLOTS)
    ):
        return Word(Kind.MARK, "past", word.text)  # 10m上昇、了解 is a read-back
    if word.of(Kind.FILLER, "alarm") and _warns_against(last, word, following):
        return Word(Kind.VERB, "adjective", word.text, mood=Mood.OPEN)
    if word.of(Kind.FILLER, "opening") and _says_enough_of(last, word, following):
        return Word(Kind.VERB, "adjective", word.text, mood=Mood.STATEMENT)
    if word.of(Kind.UNKNOWN, "other") and _picks_up_a_quotation(last, word, following):
        return word._replace(kind=Kind.MARK, sense="meta")
    runs_on = following.kind in (Kind.UNKNOWN, Kind.SUFFIX) or following.of(Kind.VERB, "be")
    if word.mood is Mood.REQUEST and runs_on and word.forms & {"wanted", "asking"} and not word.text.endswith("か"):
        return word._replace(mood=Mood.OPEN)  # 上昇してほしいところだが asks for nothing
    if word.mood in (Mood.REQUEST, Mood.LINK) and following.of(Kind.UNKNOWN, "other") and following.text in _PARTICLES:
        return word._replace(mood=Mood.OPEN)  # 上昇しようにも, 上昇してこそ
    return word


def _warns_against(last: Word, alarm: Word, following: Word) -> bool:
    """着陸危ない, 右は危険 and A地点で緊急事態 say where the danger is."""
    ends = following.kind is Kind.BREAK
    if last.kind is Kind.PLACE and last.particle == "de":
        return ends
    if last.pause or alarm.text.startswith("緊急"):
        return False
    if last.kind in SLOTS:
        return ends or (last.particle in ("", "wa") and following.text not in _BECAUSE)
    return ends and last.mood in (Mood.BARE, Mood.PLAIN, Mood.LINK)


def _says_enough_of(last: Word, filler: Word, following: Word) -> bool:
    """録画もういいよ and 写真、オッケー ask for no more of it."""
    if not _ENOUGH.match(fold(filler.text)):
        return False
    if last is START and filler.text.startswith("もう"):
        return following.kind is Kind.BREAK
    if last.pause:
        is_a_shot = last.of(Kind.TOPIC, "photo", "video") or (last.mood is Mood.BARE and last.sense in FILMING)
        return is_a_shot and not last.particle and following.kind is Kind.BREAK
    is_a_noun = last.kind in (Kind.PLACE, Kind.ROUTE, Kind.TOPIC) and last.particle in ("", "wa")
    is_a_noun |= last.text.endswith("までは")
    return (is_a_noun and last.sense != "vehicle") or last.mood is Mood.BARE


def _if_it_matters(before: Word, filler: Word, found: list[Word]) -> Word:
    """A filler means something after all in だめだったら, in 確認して、よければ and in 5m、5m、合計10m."""
    supposes = filler.text in _SUPPOSING and (before.kind is Kind.MARK or before.sense == "alarm")
    recent = found[-_LOOKS_BACK:]
    if supposes or (filler.text.endswith(_IF_IT_IS_GOOD) and any(each.of(Kind.VERB, "tell") for each in recent)):
        return Word(Kind.VERB, "be", before.text * supposes + filler.text, mood=Mood.IF)
    if filler.text in _IN_ALL and any(each.kind is Kind.AMOUNT for each in recent):
        return filler._replace(kind=Kind.MARK, sense="except")
    return filler


def ends_a_reason(before: Word, word: Word, last: Word) -> bool:
    """なので opens a sentence, and means nothing. In 着陸後なので and 当たると危険なので it makes a reason of the rest."""
    if word.kind is not Kind.FILLER or word.text not in _BECAUSE or last.kind is Kind.BREAK or last.pause:
        return False
    return before.kind is not Kind.BREAK and last.mood not in (Mood.STATEMENT, Mood.OPEN, Mood.REASON)


def _picks_up_a_quotation(last: Word, word: Word, following: Word) -> bool:
    """着陸しろ、って思った: a particle that has no noun before it takes the whole sentence for one."""
    if word.text in ("、", "。", ","):
        return last.kind is Kind.VERB and following.kind is Kind.PARTICLE
    has_paused = (last.kind is Kind.BREAK and last is not START) or (last.kind is Kind.VERB and last.pause)
    return word.text in _QUOTING and has_paused


def thing(noun: str, otherwise: str) -> str:
    folded = fold(noun[-_LONGEST_THING:])
    return next((sense for sense, ends in _things() if folded.endswith(ends)), otherwise)


@cache
def _things() -> list[tuple[str, tuple[str, ...]]]:
    return [(sense, tuple(spellings(entry))) for sense, entry in table("things")["thing"].items()]


def is_filler(word: Word, found: list[Word], following: Word) -> bool:
    last = found[-1] if found else START
    if word.of(Kind.UNKNOWN, "interjection") and last.kind is Kind.BREAK and following.kind is Kind.BREAK:
        return last is START
    if word.kind is Kind.UNKNOWN and following.of(Kind.BREAK, "comma") and last is START:
        return bool(_FALSE_START.fullmatch(word.text))
    if word.of(Kind.PARTICLE, "in_order") and last.mood is Mood.BARE:
        return word.text.endswith("で") and len(found) > 1  # 上昇、撮影の順で
    if word.mood is Mood.QUESTION and word.text.startswith("聞こえ") and following.kind in SLOTS:
        return last is START
    paces = last.kind in SLOTS and following.kind is not Kind.BREAK and word.text.startswith("ですね")
    return word.text in _PACING and (bool(last.particle) or last.kind is Kind.MARK or paces)
