"""The many ways to ask for a limit, all brought to the one sense ``limit``."""

import re

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    ACTING,
    GOING,
    RISING,
    SETTING,
    Clause,
    Objection,
)
from nllm_ros.japanese.words import Kind, Word

_AREA = re.compile("範囲|半径|エリア")
_LIMITED = {"fence": "range", "ceiling": "altitude", "top_speed": "speed", "up": "altitude"}


def sets_a_limit(clause: Clause) -> bool:
    amounts = clause.all(Kind.AMOUNT)
    if clause.sense == "limit":
        return True
    if clause.sense in ("raise", "lower") and clause.about("limit"):
        if any(amount.particle not in ("ni", "made") for amount in amounts):
            raise Objection(Code.ASK_AMOUNT, "高度の上限を50mにして")  # 上限を10m下げて
        return True
    if clause.sense in GOING and "suru" in clause.forms and "u" in clause.forms and not clause.all(Kind.PLACE):
        return any(amount.bound == "<=" and amount.label for amount in amounts)  # 高度80m以下で飛ぶようにして
    if clause.sense not in (*SETTING, "keep") or clause.all(Kind.DIRECTION) or clause.all(Kind.PLACE):
        return False
    if clause.about("limit", "fence", "ceiling", "top_speed") or any(amount.bound in ("<=", "<") for amount in amounts):
        return True
    if any(each.label == "range" and each.particle == "ni" and _AREA.search(each.text) for each in amounts):
        return True
    # 高度は40mまでにして. Without にして, only a speed or a range is sure to be no goal.
    up_to = [amount for amount in amounts if amount.particle == "made"]
    return any("までに" in each.text or each.sense == "speed" or clause.about("speed", "range") for each in up_to)


def each_limit(clause: Clause) -> list[Clause]:
    """One request for each amount: 高度は50m、速度は秒速5mに制限して."""
    groups: list[list[Word]] = [[]]
    for part in clause.parts:
        if part.kind in (Kind.TOPIC, Kind.ACTION) and part.sense in _LIMITED:
            part = part._replace(kind=Kind.TOPIC, sense=_LIMITED[part.sense])
        groups[-1].append(part)
        if part.kind is Kind.AMOUNT:
            groups.append([])
    groups[-2:] = [[part for group in groups[-2:] for part in group]]
    return [clause.meaning("limit")._replace(parts=tuple(group)) for group in groups]


def as_limit(clause: Clause) -> Clause | None:
    """高度40mを超えないようにして."""
    amounts = clause.all(Kind.AMOUNT)
    if len(amounts) != 1:
        return None
    leaves = amounts[0].label in ("radius", "range") and clause.said.startswith(("出", "はみ出"))
    if leaves and amounts[0].particle in ("kara", "wo"):
        return clause.meaning("limit").changing(amounts[0], particle="")  # 半径90mから出ないようにして
    if not (clause.sense == "exceed" or (clause.sense in (*ACTING, "put_out") and amounts[0].bound in (">", ">="))):
        return None
    limit = clause.meaning("limit").changing(amounts[0], bound="")
    if clause.said.startswith(("離れ", "はなれ")) or "遠く" in amounts[0].text:
        return limit.adding(Word(Kind.TOPIC, "range", ""))
    rises = clause.sense in RISING or any(sign in amounts[0].text for sign in ("より上", "高く"))
    return limit.adding(Word(Kind.TOPIC, "altitude", "")) if rises and amounts[0].sense == "length" else limit
