"""What kind of thing a feature is. Nothing that calls it a no-fly zone or an obstacle is passed over.

Only the ``kind`` attribute can make a home, a route or a fence. Any text can forbid: a cell under any heading, a mark
under a heading that forbids, the name, or the title of what the feature is in.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.headings import LONGEST_TEXT, folded, heading_of, key_of

Kind: TypeAlias = Literal["place", "home", "obstacle", "route", "no_fly", "fence"]

KINDS: Mapping[Kind, str] = {
    "place": "place 地点 場所",
    "home": "home ホーム 離着陸地点 離陸地点",
    "obstacle": "obstacle 障害物",
    "route": "route ルート 経路",
    "no_fly": "no_fly no_fly_zone exclusion 飛行禁止 飛行禁止区域 飛行禁止エリア 禁止 禁止区域 進入禁止 立入禁止",
    "fence": "fence inclusion フェンス ジオフェンス 飛行範囲",
}
_BY_KEY = {key_of(word): kind for kind, words in KINDS.items() for word in words.split()}
_FIELD_WORDS = "area survey field 測量 測量範囲 測量区域 撮影範囲 作業区域 圃場 ほ場 農地 田 田んぼ 水田 畑"
_FIELD_KEYS = set(map(key_of, _FIELD_WORDS.split()))

# What follows is matched against folded text, in which katakana has become hiragana.
_AREA = r"(?:区域|区画|区間|空域|地域|地帯|範囲|箇所|場所|えりあ|ぞーん| ?zones?| ?areas?| ?airspace)"
_NO_FLY = (
    r"(?:飛行|ふらいと|どろーん|上空)(?:通過|進入|侵入)?[はをがの]?(?:原則|全面)?"
    r"(?:禁止|厳禁|不可|制限|ng|でき(?:ない|ません)|してはいけ|しないで)"
    rf"|飛ば(?:さない|ない|せない)|(?:禁止|禁飛|制限){_AREA}|のー・?ふらい"
    r"|(?<![a-z0-9])(?:no[- ]?(?:fly|flight|drones?)|do ?n[o']t (?:over)?fly|nfz(?![a-z])|keep[- ]?out"
    r"|(?:flights?|flying|drones?) (?:is |are )?(?:prohibited|forbidden|banned|not allowed)"
    rf"|(?:prohibited|restricted|exclusion){_AREA})"
)
_BARRED = (  # of people or cars too, so these count only where they stand alone
    r"(?:進入|侵入|立ち?入り?|接近)?(?:禁止|厳禁)|(?:進入|侵入|立ち?入り?)不可"
    r"|prohibited|forbidden|restricted|exclusion|no[- ]?go"
)
_WORDS: Mapping[Kind, str] = {
    "no_fly": f"{_NO_FLY}|{_BARRED}",
    "obstacle": r"(?:飛行|航空)?(?:障害|支障)物件?|obstacles?|obstructions?",
}
_SAYS_ONLY = {
    kind: re.compile(rf"\W*(?:{words}){_AREA}?(?:あり|有り?|注意|です)?(?:\(.*\)|[\W\d]*)")
    for kind, words in _WORDS.items()
}
_DENIAL = re.compile(
    rf"(?:{'|'.join(_WORDS.values())}){_AREA}?[のはも]?(?:外|で[はも]?ない|ではありません|じゃない|なし|無し|解除済)"
    r"|(?:not (?:in )?(?:an? )?no[- ]?fly|no obstacles?)"
)
_ASKS_IF_ALLOWED = re.compile(
    r"(?:どろーん|上空)?(?:飛行|ふらいと|どろーん|進入)の?(?:可否|可能?|ok)?|可否"
    r"|flyable|(?:can ?)?fly|(?:fly|flight|drones?) ?(?:allowed|permitted|ok)"
)
_NO = re.compile(r"[×✕✖✗x]|0(?:\.0*)?|false|no?|ng|否|不可能?|だめ|いいえ")
_NOTHING = re.compile(r"[-ー—―‐/☐□]|none|null|n/a|(?:該当)?(?:なし|無し?)|非該当|対象外|(?:区域)?外")
_ALLOWED = re.compile(r"(?:飛行)?可能?|ok")


@dataclass(frozen=True, slots=True)
class KindHint:
    kind: Kind
    source: str = ""  # the text that says so, unless that is a plain word under ``kind``
    is_plain: bool = True  # False for words within other text, which may be about something near by


def kind_named(word: str) -> Kind | None:
    return _BY_KEY.get(key_of(word))


def names_a_field(word: str) -> bool:
    """Ground to survey is no ``Kind``, so that whatever else a feature says of itself outranks it."""
    return key_of(word) in _FIELD_KEYS


def mentions_no_fly(text: str) -> bool:
    return bool(re.search(_NO_FLY, _DENIAL.sub(" ", folded(text))))


def settle(given: Kind | None, pairs: Sequence[tuple[str, str]], titles: Sequence[str]) -> tuple[KindHint | None, str]:
    """The kind, from the one ``given`` and all other text; and any text that would forbid, but was outranked.

    ``titles`` are those round the feature for which ``mentions_no_fly`` holds.
    """
    claims = [claim for heading, cell in pairs for claim in _claims(heading, cell)]
    claims += [KindHint("no_fly", f"the title {title[:60]}", is_plain=False) for title in titles]
    strictest = min(claims, key=lambda claim: (claim.kind != "no_fly", not claim.is_plain), default=None)
    if given and (strictest is None or given in ("no_fly", strictest.kind)):
        return KindHint(given), ""
    if given is None or given == "obstacle" or strictest is None:
        return strictest, ""
    if plain := next((claim for claim in claims if claim.is_plain), None):
        raise UserError(f"its kind is {given}, but {plain.source} says {plain.kind}; put one of them right")
    return KindHint(given), strictest.source


def _claims(heading: str, cell: str) -> Iterator[KindHint]:
    field = found.field if (found := heading_of(heading)) else None
    text, source = _DENIAL.sub(" ", folded(cell)).strip(), f"{heading[:40]} 「{cell[:60]}」"
    if not text or _NOTHING.fullmatch(text):
        return
    for kind, words in _WORDS.items():
        if _SAYS_ONLY[kind].fullmatch(text[:LONGEST_TEXT]) or (field == "kind" and re.search(words, text)):
            yield KindHint(kind, source, is_plain=field not in ("name", "aliases"))
    match _question(heading):
        case "allowed" if _NO.fullmatch(text.partition("(")[0]):
            yield KindHint("no_fly", source)
        case "no_fly" | "obstacle" as asked if not (_NO.fullmatch(text) or _ALLOWED.fullmatch(text)):
            yield KindHint(asked, source, is_plain=field is None)
    if re.search(_NO_FLY, text):
        yield KindHint("no_fly", source, is_plain=False)


@lru_cache(maxsize=1024)
def _question(heading: str) -> Literal["no_fly", "obstacle", "allowed"] | None:
    """What a column of marks asks, as one headed 飛行禁止, 障害物の有無 or 飛行可否 does."""
    bare = re.sub(r"^is ?|の?(?:有無|ふらぐ|該当| ?flag)?(?:\(.*\))?\??$", "", folded(heading[:LONGEST_TEXT]))
    if _SAYS_ONLY["no_fly"].fullmatch(bare) or mentions_no_fly(bare):
        return "no_fly"
    if _SAYS_ONLY["obstacle"].fullmatch(bare):
        return "obstacle"
    return "allowed" if _ASKS_IF_ALLOWED.fullmatch(bare) else None
