"""Questions about the vehicle's own state, which are answered from telemetry."""

from nllm_ros.domain.actions import Sensor
from nllm_ros.japanese.clauses import ACTING, SLOTS, Clause
from nllm_ros.japanese.words import Kind, Mood, Word

WH = ("wh", "where", "which_way", "how_high", "how_full", "how_fast")
READINGS: dict[str, Sensor] = {
    "battery": "battery", "altitude": "altitude", "position": "position", "gps": "gps", "speed": "speed",
    "nose": "heading", "bearing": "heading", "status": "status", "rule": "rules",
}  # fmt: skip
_BY_QUESTION_WORD: dict[str, Sensor] = {
    "where": "position", "which_way": "heading", "how_high": "altitude", "how_full": "battery",
    "how_fast": "speed",
}  # fmt: skip
_BEING = ("い", "居", "お")
_ONGOING = {"stative", "continuing"}
_ORDERS = (Mood.LINK, Mood.REQUEST, Mood.THEN, Mood.BARE)
_MAY_ASK = (Mood.QUESTION, Mood.BARE, Mood.OPEN, Mood.STATEMENT, Mood.PLAIN)


def sensors(clause: Clause) -> list[Sensor]:
    """What is asked about, in order. バッテリーの状態 is the battery, and GPSの座標 the position."""
    named = [READINGS[part.sense] for part in clause.all(Kind.TOPIC, *READINGS)]
    implied = [
        _BY_QUESTION_WORD[part.sense] for part in clause.all(Kind.MARK, *_BY_QUESTION_WORD) if part.particle != "mo"
    ]
    if clause.all(Kind.UNKNOWN) or not _is_about_being(clause):
        implied = []  # どこに置きますか is not about the vehicle
    listed = any(part.particle == "to" for part in clause.parts)
    found = list(dict.fromkeys(named or implied))
    if len(found) > 1 and not listed:
        found = [each for each in found if each != "status" and (each != "gps" or "position" not in found)]
    if not found and clause.sense == "become" and clause.says_only() and clause.all(Kind.MARK, "wh"):
        return ["status"] if "stative" in clause.forms else []  # どうなってる
    if not found and clause.verb is None and clause.says_only() and clause.text.endswith(("どんな感じ", "どう")):
        return ["status"] if clause.all(Kind.MARK, "now") else []
    if not found and clause.all(Kind.TOPIC, "vehicle") and (clause.all(Kind.MARK, "wh") or clause.sense == "be"):
        return ["status"]
    return found


def as_query(question: Clause) -> Clause:
    """A question as the request to be told. What only its verb implied becomes a phrase."""
    query = question.meaning("tell")
    return query if sensors(query) or query.about("path") else query.adding(Word(Kind.TOPIC, "status", ""))


def route_question(phrases: list[Word]) -> Clause | None:
    """However it is put, a question about the way to one place that orders no flight: 倉庫へ行くとしたらどんな経路になる？"""
    slots = [word for word in phrases if word.kind in (*SLOTS, Kind.ZONE)]
    verbs = [word for word in phrases if word.kind is Kind.VERB]
    if len(slots) != 1 or slots[0].kind is not Kind.PLACE or slots[0].particle == "kara" or not verbs:
        return None
    if any(verb.sense in (*ACTING, "unknown") and verb.mood in _ORDERS for verb in verbs):
        return None
    if any(word.of(Kind.MARK, "meta", "past", "other_vehicle", "cancel") for word in phrases):
        return None
    how = any(word.of(Kind.MARK, "wh") and word.text.startswith(("どう", "どの")) for word in phrases)
    of_the_way = any(word.of(Kind.TOPIC, "path") for word in phrases)
    told = any(verb.sense in ("tell", "plan", "put_out") and verb.mood in _ORDERS for verb in verbs)
    asked = verbs[-1].mood is Mood.QUESTION or phrases[-1].of(Kind.BREAK, "question")
    if not ((of_the_way and (told or asked or how)) or (how and told and any(verb.sense != "tell" for verb in verbs))):
        return None
    goal = slots[0]._replace(particle="made")
    return Clause((goal, Word(Kind.TOPIC, "path", "の経路を")), Word(Kind.VERB, "plan", ""), Mood.REQUEST, last=True)


def _is_about_being(clause: Clause) -> bool:
    if clause.verb is None or clause.sense == "tell" or clause.forms & _ONGOING:
        return True
    return (clause.sense == "be" and "godan-る" not in clause.forms) or clause.verb.text.startswith(_BEING)


def is_status_question(clause: Clause) -> bool:
    """Whether it asks with no verb of telling: 電池はあとどれくらい, 高度は？, 高度が知りたい."""
    if clause.about("path", "range") and len(clause.all(Kind.PLACE)) == len(clause.slots) == 1:
        return clause.mood is Mood.QUESTION or (
            clause.sense == "tell" and "wish" in clause.forms and clause.mood in _MAY_ASK
        )
    if clause.slots or not (sensors(clause) or clause.about("path")):
        return False
    if clause.sense == "tell":
        return clause.mood is Mood.QUESTION or ("wish" in clause.forms and clause.mood in _MAY_ASK)
    if clause.all(Kind.MARK, *WH):
        return clause.mood in _MAY_ASK and (clause.sense not in ACTING or bool(clause.forms & _ONGOING))
    if clause.verb is None:
        return clause.mood is Mood.QUESTION or all(part.kind in (Kind.TOPIC, Kind.MARK) for part in clause.parts)
    return clause.mood is Mood.QUESTION and (clause.sense not in ACTING or clause.about("gps", "battery"))
