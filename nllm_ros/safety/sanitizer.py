"""The sanitizer layer: is the text fit to show a model? Pure, and linear in time."""

import re
import unicodedata

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.names import visible
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.safety.injection import has_control_token, has_injection
from nllm_ros.safety.personal_data import mask

LONGEST = 2000
_EXCERPT = 100
_NUMBERED = "[①-⒛⓪-⓿❶-➓㉑-㉟㊀-㊉㊱-㊿]"
_NUMERAL = r"[\d〇一二三四五六七八九十百千万]"
_MARK = rf"{_NUMBERED}(?!番|号|地点)[.．]?"
_MARKER = re.compile(rf"(?:^|(?<=[\s、。,，])){_MARK}")
_LATER_MARKER = re.compile(rf"(?:^|(?<=[\s、。,，ぁ-ん])){_MARK}")
# NFKC would turn 10² into 102, 1½ into 11⁄2, and ②百 into 200.
_FUSES = re.compile(rf"{_NUMERAL}{_NUMBERED}|{_NUMBERED}(?:[.．,，]?{_NUMERAL}|{_NUMBERED})|[²³¹¼-¾⁰-⁹₀-₉⅐-⅟]")


def sanitise(text: str) -> Result[str, Refusal]:
    """Return the text that proposers, logs and replies may see."""
    if len(text) > LONGEST or len(clean := shown(text)) > LONGEST:
        return Err(Refusal(ChainCode.TOO_LONG, max(len(text), LONGEST + 1), LONGEST))
    if not clean:
        return Err(Refusal(ChainCode.EMPTY))
    if _FUSES.search(_without_markers(text)):
        return Err(Refusal(ChainCode.ODD_NUMERAL))
    if has_control_token(clean):
        return Err(Refusal(ChainCode.CONTROL_TOKEN))
    if has_injection(clean):
        return Err(Refusal(ChainCode.INJECTION))
    return Ok(clean)


def shown(text: str) -> str:
    """Any text, normalised and masked. Overlong text is cut to an excerpt after masking, so nothing is half masked."""
    clean = mask(" ".join(unicodedata.normalize("NFKC", _without_markers(text[: LONGEST + 1])).split()))
    return clean if len(text) <= LONGEST else clean[:_EXCERPT] + "…"


def _without_markers(text: str) -> str:
    """Once a list has begun, its later numbers need no punctuation before them. 圃場② stays a name."""
    text = visible(text)
    return (_LATER_MARKER.sub("、", text) if _MARKER.search(text) else text).lstrip("、")
