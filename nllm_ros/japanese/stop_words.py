"""Words that act before anything is parsed. They err towards stopping, and need no dictionary."""

import re

from nllm_ros.domain.names import name_key

_PIECE = 4096
_OVERLAP = 32
_PUNCTUATION = re.compile(r"[\W_]+")
_DRAWN_OUT = re.compile("[ー〜~]+")
_URGENT = "(?:緊|きん)(?:急|きゅう?|きゆう)"
_STOP = re.compile(
    rf"(?:{_URGENT}|(?:非|ひ)(?:常|じょう?|じよう)|えまじぇんし|emergency)(?:[にでの]|今|いま|すぐ|直ちに|一時|いちじ){{0,4}}"
    r"(?:(?:停|てい?)(?:止|し)|すとっぷ|stop|止ま|止め|とま[れっ]|とめ[てろ])"
)
_BARE_ALARM = re.compile(rf"(?:{_URGENT}){{1,4}}|estop")
_HALT = (
    r"(?:止ま[れっりるろ]|止まんな(?!い)|停ま[れっりる]|とま[れっり]|止め|(?<!ま)とめ[てろ]|停止|ていし(?!て[いる])|静止|すとっぷ|stop"
    r"|待[てっちた]|(?:(?<![一-鿿しじ])|(?<=少し|一旦|一寸))まっ[てた]|(?<![一-鿿し])まて|やめ|辞め[てろ]|中止|ちゅうし(?!ん)|中断|ちゅうだん"
    r"|きゃんせる|取り?消|動くな|動かないで|うごくな|abort|halt)"
)
_ABOUT_THE_CAMERA = re.compile(
    r"(?:録画|ろくが|撮影|さつえい|動画|どうが|びでお|かめら|録音|収録|rec)(?:するの|だけ)?[をはのも]?"
    rf"(?:一旦|いったん|一時|もう|今|すぐに?|そろそろ|ここで|ちょっと){{0,2}}(?!中止ま){_HALT}"
)
_HALTS = re.compile(_HALT)
_MAY_HALT = re.compile(
    r"(?:待機|たいき|ほ[ばゔ]ぁ?りんぐ|ほば(?!りんぐ)|滞空|ほるど|ぶれき|ぽず|すてい|うぇいと|すたんばい|hover|hold|wait|pause|brake|cancel)"
    r"(?!ん?中|して[いる]|してま|状態|地点|場所|位置|高度|時間|[しさ]ない|せず)"
    r"|[留止停]ま[っれり]|とどま[っれり]|たんま|撤回|そこまで(?![のは飛行移進])|(?:(?:今|いま|さっき)の|それ|やっぱり?)は?(?:なし|無し)"
    r"|(?:[行い]く|進む|すすむ|近[づ付]く)な(?![らりど])|(?:[行い]か|進ま|すすま|近[づ付]か)(?:ないで|んといて)"
)


def says_stop(text: str) -> bool:
    """緊急停止 or 非常停止, however written, wherever it stands, negated or not."""
    tail = ""
    for start in range(0, len(text), _PIECE):  # normalising is quadratic in a run of combining marks
        tail = tail[-_OVERLAP:] + _PUNCTUATION.sub("", _plain(text[start : start + _PIECE]))
        if _STOP.search(tail):
            return True
    return len(text) < _PIECE and _BARE_ALARM.fullmatch(tail) is not None


def says_halt(text: str) -> bool:
    """A word for halting that is not plainly about the camera."""
    return _holds(text, _HALTS)


def may_say_halt(text: str) -> bool:
    """A word that is a halt unless the sentence is understood as something else, such as a rule or a later step."""
    return _holds(text, _MAY_HALT)


def _holds(text: str, words: re.Pattern[str]) -> bool:
    pieces = (_plain(text[max(0, start - _OVERLAP) : start + _PIECE]) for start in range(0, len(text), _PIECE))
    return any(words.search(_ABOUT_THE_CAMERA.sub("。", piece)) for piece in pieces)


def _plain(text: str) -> str:
    """A shout draws its vowels out: ストーップ."""
    return _DRAWN_OUT.sub("", name_key(text))
