"""The places that a sentence is about, for a later そこ."""

import re

from nllm_ros.domain.facts import Facts

ELSEWHERE = ""
_OF_SOMETHING_ELSE = re.compile(
    "の(?!高さ|位置|場所|座標|方向|方角|方位|ほう|方[にへはま]|周り|まわり)|から|より|[がと]"
)


def places_in(facts: Facts) -> frozenset[str]:
    """倉庫の隣の家 and 倉庫から見える家 are not about 倉庫, but about a place ``ELSEWHERE``."""
    return frozenset(
        ELSEWHERE if _OF_SOMETHING_ELSE.match(facts.text, mention.span[1]) else str(value)
        for mention in facts.mentions
        for kind, value in mention.meanings
        if kind == "place" and mention.span != (0, 0)
    )
