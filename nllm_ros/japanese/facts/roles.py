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
    r"|失礼|みす|うそ|嘘|やめ|なし|取り?消|代わり|かわり|[てと]いうか|てか(?!ら)|と言いたい|と思った|むしろ|それより|え[ーえっ]|[、。]あ[、っー]|あ、|うーん|…|\.\.\."
)
_REST_OF_CLAUSE = re.compile(r"[^、。,!?]*")
_ENDS_AN_ORDER = re.compile(r"(?:[てでm度]|てから|たら|ください)[、。,!]|[^、。,!?][。!]*$")
# Each, as a word of its own, makes a remark, a reason or a description of what stands before it.
_REMARK = re.compile(
    "が|た|だ|です|ます|な[いく]|ず|ん|た[いく]|ので|のに|けど|けれど|ため|よう|あ[るりっ]|[いおてでと]る|や|じゃ|けん|さかい|もん"
    "|[ねな]、|より|しか|かも|[す過]ぎる?|そう|らしい|[前間]に"
)
_AFTER_AN_AMOUNT = re.compile("(?:ほど|[くぐ]らい|ばかり|だけ)?(?:まで|[にへでを])?")
_AFTER_A_PLACE = re.compile("へ|に|まで")
_AFTER_A_DIRECTION = re.compile("(?:の方向?|のほう|方向?|側|向き|回り)?(?:[にへ]|を(?=向))?")
_VERBS_OF_DIRECTION = re.compile("上昇|下降|降下|前進|後退|上[がげ]|下[がげ]")
_AN_AMOUNT = re.compile("(?:.速|毎.)?[0-9].*[^0-9回枚時分間]")  # these units seldom belong to an order
_JOINT = re.compile("[、。]|[^てで]から|ので|けん|さかい|けど")
_KANJI = re.compile("[一-鿿]")
_CONDITION = re.compile("たら|なら|れば|場合")


class Roles:
    def __init__(self, folded: str, words: list[Span], mentions: list[Mention]) -> None:
        self._text, self._mentions = folded, mentions
        self._known = {len(folded.rstrip("。!")), *(mention.span[0] for mention in mentions)}
        self._starts = {start for start, _ in words}
        self._remarks = [start for start, end in words if self._is_remark(start, end)]
        self._subjects = [start for start, end in words if folded[start:end] == "が"]
        self._joints = [-1, *(joint.start() for joint in _JOINT.finditer(folded))]
        self._corrected_up_to = max((sign.start() for sign in _CORRECTION.finditer(folded)), default=-1)

    def given(self) -> Iterator[Mention]:
        negated = [span for mention in self._mentions if (span := self._negated_by(mention))]
        for mention in self._mentions:
            if _is_a_word(mention) and any(start <= mention.span[0] < end for start, end in negated):
                yield replace(mention, role="negated")
            else:
                yield replace(mention, role="ordered") if self._is_ordered(mention) else mention

    def _negated_by(self, mention: Mention) -> Span | None:
        """A verb, and for 行かないで also the way, which is all that tells one move from another."""
        start, end = mention.span
        negation = _NEGATION.match(self._text, end) if _is_a_word(mention) else None
        if negation is None:
            return None
        if _GO in mention.meanings and not negation["without"]:
            start = max(self._text.rfind(joint, 0, start) for joint in ("、", "。", "て", "ら")) + 1
        return start, end

    def _is_ordered(self, mention: Mention) -> bool:
        start, end = mention.span
        if end <= self._corrected_up_to or start not in self._starts or not self._stands_in_a_slot(mention):
            return False
        rest = _REST_OF_CLAUSE.match(self._text, end)
        assert rest is not None
        if not any(_ENDS_AN_ORDER.match(self._text, max(0, rest.end() - length)) for length in range(1, 5)):
            return False
        opening = self._joints[bisect_left(self._joints, start) - 1]
        has_subject = _any_between(self._subjects, opening, start) and not _CONDITION.search(rest[0])
        return not (has_subject or _any_between(self._remarks, end, rest.end()))

    def _stands_in_a_slot(self, mention: Mention) -> bool:
        """Whether it leads straight on to a word that we know: 南に5m does, and 南に見える does not."""
        start, end = mention.span
        word, kinds = self._text[start:end], {meaning.kind for meaning in mention.meanings if meaning.value != ANY}
        if _VERBS_OF_DIRECTION.fullmatch(word):
            return True
        if "place" in kinds:
            particle = _AFTER_A_PLACE.match(self._text, end)
        elif _AN_AMOUNT.fullmatch(word):
            particle = _AFTER_AN_AMOUNT.match(self._text, end)
        else:
            clings = word in ("前", "上", "下") and (
                self._text[start - 1 : start] not in "、。てをにへ" or end not in self._starts  # 撮る前に, 前回
            )
            points = "direction" in kinds and _KANJI.match(word) and not clings
            particle = _AFTER_A_DIRECTION.match(self._text, end) if points else None
        return particle is not None and particle.end() in self._known

    def _is_remark(self, start: int, end: int) -> bool:
        word, before = self._text[start:end], self._text[start - 1 : start]
        if word in ("から", "し"):
            return before in ("い", "る") or (word == "から" and before not in ("て", "で"))
        return any(map(_REMARK.fullmatch, (word, self._text[start : end + 1])))


def _is_a_word(mention: Mention) -> bool:
    """And no amount: 10秒動かないで asks for ten seconds."""
    return any(meaning.kind in ("deed", "direction", "place") for meaning in mention.meanings)


def _any_between(positions: list[int], start: int, end: int) -> bool:
    return bisect_left(positions, start) < bisect_left(positions, end)
