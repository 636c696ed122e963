"""The Japanese for every refusal. It needs no dictionary, so the bridge can use it."""

from nllm_ros.domain.chain_codes import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.render import plain_number
from nllm_ros.domain.table import BY_NAME
from nllm_ros.japanese.wording import chain, flight, language

_WORDING = {**chain.WORDING, **flight.WORDING, **language.WORDING}
_LONGEST_NAME = 100


def word(refusal: Refusal) -> str:
    value, limit = refusal.value or 0, refusal.limit or 0
    digits = 2 if round(value, 1) == round(limit, 1) else 1
    name = refusal.name if len(refusal.name) <= _LONGEST_NAME else refusal.name[:_LONGEST_NAME] + "…"
    if refusal.code is ChainCode.NOT_IN_DOMAIN and name in BY_NAME:
        name = f"「{BY_NAME[name].meaning_ja}」動作（{name}）"
    return _WORDING[refusal.code].format(value=figure(value, digits), limit=figure(limit, digits), name=name)


def figure(value: float, digits: int = 1) -> str:
    return plain_number(round(value, digits))
