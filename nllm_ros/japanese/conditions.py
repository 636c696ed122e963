"""The condition of a standing rule: a reading, a comparison and a number. No other condition can be judged."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import Clause, Objection
from nllm_ros.japanese.sequence import RULE_EXAMPLE
from nllm_ros.japanese.words import Kind, Word, fold

_SENSORS = {
    "percent": ("battery", "detail"),
    "length": ("altitude",),
    "speed": ("speed",),
    "angle": ("bearing", "nose"),
}
_BY_VERB = {"fall_below": "<", "exceed": ">"}
_BEYOND = {"down": "<", "dwindle": "<", "up": ">"}
_NEUTRAL = ("become", "dwindle", "be", "up", "down", "go", "arrive")


def settled_condition(clause: Clause) -> Clause:
    """A clause of one amount, whose ``label`` is the sensor and whose ``bound`` is the comparison."""
    amounts = clause.all(Kind.AMOUNT)
    if len(amounts) != 1 or clause.forms & {"negative", "a", "can"} or clause.text.endswith(("まで", "までに")):
        raise Objection(Code.NO_SUCH_CONDITION, clause.text)
    amount = _as_speed(amounts[0])
    topics = _SENSORS.get(amount.sense, ())
    others = (part for part in clause.parts if part is not amounts[0] and part.kind is not Kind.MARK)
    named = amount.sense in ("percent", "speed") or clause.about(*topics)
    if not topics or not named or not all(part.of(Kind.TOPIC, "vehicle", *topics) for part in others):
        raise Objection(Code.NO_SUCH_CONDITION, clause.text)
    details = [part.text for part in clause.all(Kind.TOPIC, "detail")]
    what_is_left = ("残", "のこり", *(("容量", "レベル", "値", "数値", "割合") if clause.about("battery") else ()))
    if not all(text.startswith(what_is_left) for text in details):
        raise Objection(Code.NO_SUCH_CONDITION, clause.text)  # 電波強度, 消費量
    if clause.sense not in (*_BY_VERB, *_NEUTRAL):
        raise Objection(Code.NO_SUCH_CONDITION, clause.text)
    sensor = "heading" if amount.sense == "angle" else topics[0]
    return clause._replace(parts=(amount._replace(label=sensor, bound=_comparison(amount, clause)),))


def _as_speed(amount: Word) -> Word:
    if amount.sense != "length" or amount.label != "speed":
        return amount
    hourly = "きろ" in fold(amount.text) or "km" in fold(amount.text)
    return amount._replace(sense="speed", value=amount.value / (3600 if hourly else 1))


def _comparison(amount: Word, clause: Clause) -> str:
    by_verb = _BY_VERB.get(clause.sense, "")
    if amount.particle == "kara" and amount.text.endswith("より") and clause.sense in _BEYOND and not amount.bound:
        return _BEYOND[clause.sense]  # 30%より下がったら
    is_level = amount.particle in ("ni", "made")
    # 10m以上下がったら and 20%減ったら speak of a change, not of a level.
    changes = clause.sense in ("dwindle", "up", "down", "go") and not is_level and amount.bound not in ("<", ">")
    if amount.bound == "~" or amount.value < 0 or (changes and amount.sense != "speed") or (by_verb and amount.bound):
        raise Objection(Code.ASK_RULE, RULE_EXAMPLE)
    if comparison := by_verb or amount.bound:
        return comparison
    # A battery only falls, so reaching a level means being at or under it.
    if amount.sense == "percent" or clause.sense in ("down", "dwindle"):
        return "<="
    if clause.sense == "up":
        return ">="
    raise Objection(Code.ASK_RULE, RULE_EXAMPLE)
