"""Whether a mention is negated, is plainly ordered, or is merely said. In doubt it is merely said."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from nllm_ros.domain.facts import ANY, Meaning, Mention, Span

_GO = Meaning("deed", "go")
_NEGATION = re.compile(
    r"(?:[はもを]|だけは)?(?:まだ|絶対に?)?(?:し|させ|せ|[かがさたばまらわきけげせめれえり])?"
    r"(?:(?:ないで|んといて|んとって|なくて(?:いい|よい|良い|ええ|結構|大丈夫))|(?P<without>ずに?)(?!っ|つ)"
    r"|(?<=[せかがさたばまらわ])んで|(?:ない|ません)(?=[。、!]|$)(?<!くれない))"
    r"|(?:する|[うくぐすつぶむる])な(?:よ|って)?(?=[。、!]|$)"
    r"|(?:し|っ|い)?(?:ては|ちゃ|たら)(?:だめ|駄目|あかん|いけな|いかん)"
    r"|(?:するの)?[はも]?(?:禁止|だめ|駄目|不要|なし|無し|やめ|中止)"
)
_CORRECTION = re.compile(
    r"いや|いえ|じゃな|ではな|でなく|やなく|じゃね|やっぱ|やはり|違|ちが|ちゃう|訂正|もとい|改め|変更|ごめん|すまん|すみません|すいません"
    r"|失礼|みす|うそ|嘘|やめ|なし|取り?消|代わり|かわり|[てと]いうか|てか|むしろ|それより|え[ーえっ]|[、。]あ[、っー]|あ、|うーん|…|\.\.\."
)
_ORDER_ENDS = re.compile(r"(?:て|[んい]で|たら)[^、。,!?]*|[。!?]|$")
# Each, as a word of its own, makes a remark, a reason or a description of what stands before it.
_REMARK_WORDS = frozenset(
    [
        "が",
        "た",
        "だ",
        "です",
        "ます",
        "ない",
        "なく",
        "ず",
        "ん",
        "たい",
        "たく",
        "ので",
        "のに",
        "けど",
        "けれど",
        "から",
        "ため",
        "よう",
        "ある",
        "あり",
        "あっ",
        "いる",
        "おる",
        "てる",
        "でる",
        "とる",
        "や",
        "じゃ",
        "けん",
        "さかい",
        "もん",
        "し、",
        "ね、",
        "な、",
        "より",
        "しか",
        "かも",
        "すぎ",
        "過ぎ",
        "すぎる",
        "そう",
        "らしい",
    ]
)
_ORDERED = {
    "amount": re.compile(r"(?![、。,!?]|[のはもとか先後前手]|以[上内]の|離れた|じゃ|って|おき|ごと)"),
    "place": re.compile(r"(?:へ|に|まで)(?![はもの]|近|ぶつ|当た|気|注意|沿|背)"),
    "direction": re.compile(r"(?:の方向?|のほう|方向?|側|向き?)?(?:[にへ](?![はもの]|気|注意)|を向|[0-9])|回り|旋回"),
}
_VERBS_OF_DIRECTION = re.compile("上昇|下降|降下|前進|後退|上[がげ]|下[がげ]")
_KANJI = re.compile("[一-鿿]")
_CONDITION = re.compile("たら|なら|れば|場合")


class Roles:
    def __init__(self, folded: str, words: list[Span]) -> None:
        self._text = folded
        self._starts = {start for start, _ in words}
        self._remarks = [start for start, end in words if self._is_remark(start, end)]
        self._subjects = [start for start, end in words if folded[start:end] == "が"]
        self._corrected_up_to = max((sign.start() for sign in _CORRECTION.finditer(folded)), default=-1)

    def given(self, mentions: list[Mention]) -> Iterator[Mention]:
        negated = [span for mention in mentions if (span := self._negated_by(mention))]
        for mention in mentions:
            if any(start <= mention.span[0] < end for start, end in negated):
                yield replace(mention, role="negated")
            else:
                yield replace(mention, role="ordered") if self._is_ordered(mention) else mention

    def _negated_by(self, mention: Mention) -> Span | None:
        """A verb, and for 行かないで also the way, which is all that tells one move from another."""
        start, end = mention.span
        is_verb = any(meaning.kind in ("deed", "direction") for meaning in mention.meanings)
        negation = _NEGATION.match(self._text, end) if is_verb else None
        if negation is None:
            return None
        if _GO in mention.meanings and not negation["without"]:
            start = max(self._text.rfind(joint, 0, start) for joint in ("、", "。", "て", "ら")) + 1
        return start, end

    def _is_ordered(self, mention: Mention) -> bool:
        start, end = mention.span
        if end <= self._corrected_up_to or start not in self._starts or not self._stands_in_a_slot(mention):
            return False
        order = _ORDER_ENDS.search(self._text, end)
        assert order is not None
        opening = max(self._text.rfind(sign, 0, start) for sign in "、。")
        has_subject = _any_between(self._subjects, opening, start) and not _CONDITION.search(
            self._text, end, order.end()
        )
        return not (has_subject or _any_between(self._remarks, end, order.end()) or order[0] == "?")

    def _stands_in_a_slot(self, mention: Mention) -> bool:
        start, end = mention.span
        word, kinds = self._text[start:end], {meaning.kind for meaning in mention.meanings if meaning.value != ANY}
        if "place" in kinds:
            return _ORDERED["place"].match(self._text, end) is not None
        if "direction" in kinds:
            clings = (
                word in ("前", "上", "下") and start > 0 and self._text[start - 1] not in "、。てをにへ"
            )  # 撮る前に
            points = _KANJI.match(word) and not clings and _ORDERED["direction"].match(self._text, end)
            return bool(points or _VERBS_OF_DIRECTION.fullmatch(word))
        has_a_unit = word[0].isdigit() and not word[-1].isdigit() and not word.endswith(("回", "枚"))
        return has_a_unit and "deed" not in kinds and _ORDERED["amount"].match(self._text, end) is not None

    def _is_remark(self, start: int, end: int) -> bool:
        word = self._text[start:end]
        is_a_sequence = word == "から" and self._text[start - 1 : start] in ("て", "で")
        return not is_a_sequence and not _REMARK_WORDS.isdisjoint((word, self._text[start : end + 1]))


def _any_between(positions: list[int], start: int, end: int) -> bool:
    return bisect_left(positions, start) < bisect_left(positions, end)
