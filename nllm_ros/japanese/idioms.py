"""Gives a verb the sense that it has beside its phrases: 高度を取る is a climb, and 経路を出す works out a route."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    COMPASS,
    FLYING,
    GOING,
    HALTING,
    LIGHT,
    SETTING,
    SINKING,
    TURNING,
    Clause,
    Objection,
)
from nllm_ros.japanese.pieces import role
from nllm_ros.japanese.questions import READINGS, sensors
from nllm_ros.japanese.words import Kind, Mood, Word, fold

_BESIDE_A_TOPIC = {
    ("take", "altitude"): "set",
    ("take", "nose"): "aim",
    ("take", "bearing"): "aim",
    ("put_out", "path"): "plan",
    ("take", "path"): "plan",
    ("set", "path"): "plan",
    ("put_out", "battery"): "tell",
    ("put_out", "status"): "tell",
    ("become", "nose"): "face",
}
_LIMITED = {"fence": "range", "ceiling": "altitude", "top_speed": "speed", "up": "altitude"}


def plain(clause: Clause) -> list[Clause]:
    """The clause with its idioms spelt out, as one request or several."""
    clause = _with_its_verb(clause)
    clause = _route_question(_facing_a_place(_with_plain_parts(clause)))
    clause = clause.meaning(sense) if (sense := _sense(clause)) != clause.sense else clause
    return _limits(clause) if _sets_a_limit(clause) else [clause]


def _with_its_verb(clause: Clause) -> Clause:
    """In 上昇を開始して and 着陸をお願い, the noun is the verb. In 録画を止めて it names what to stop."""
    clause = clause.without(*clause.all(Kind.ACTION, *HALTING)) if clause.sense in HALTING[:3] else clause
    actions = clause.all(Kind.ACTION)
    if len(actions) != 1 or actions[0].particle not in ("", "wo", "mo", "de", "wa", "ni") or actions[0].bound:
        return clause
    action, rest = actions[0], clause.without(actions[0])
    if clause.sense == "keep" and action.sense in HALTING:
        return rest.meaning("wait")
    if action.sense == "take" and clause.about("video") and clause.sense not in LIGHT:
        return rest
    if action.sense in ("record", "shoot") and clause.sense not in LIGHT:
        return rest.adding(action._replace(kind=Kind.TOPIC, sense="video"))
    if clause.sense == "start" and action.text.startswith(("飛行", "フライト")) and not rest.slots:
        return rest.meaning("takeoff")
    if action.sense in HALTING and action.particle == "ni" and clause.sense in ("pass", "go", "set"):
        return rest.meaning("wait")  # ホバリングに入って
    if clause.sense in (*LIGHT, "start") and (clause.verb or action.particle != "wa"):
        text = action.text + (clause.verb.text if clause.verb else "")
        return rest._replace(verb=(clause.verb or action)._replace(kind=Kind.VERB, sense=action.sense, text=text))
    if clause.sense in ("stop", "quit") and action.sense in FLYING:
        return rest.meaning("hover")
    return clause


def _with_plain_parts(clause: Clause) -> Clause:
    parts = []
    measured = bool(clause.all(Kind.AMOUNT))
    films = clause.sense in ("shoot", "record") or clause.about("photo", "video")
    for index, part in enumerate(clause.parts):
        if part.of(Kind.UNKNOWN, "scenery", "trouble") and part.pause and not part.particle and index == 0:
            continue  # 雨、戻って
        if part.of(Kind.UNKNOWN, "trouble", "occasion") and part.particle == "de" and clause.mood is not Mood.BARE:
            continue  # 強風で, 本実験では
        if part.of(Kind.UNKNOWN, "noun") and part.particle == "along" and "沿" not in part.text:
            continue  # 規定どおり
        if part.kind is Kind.UNKNOWN and (part.text.endswith("用に") or (films and part.text.endswith("用の"))):
            continue
        if part.particle == "kara" and (part.sense in ("level", "ground") or (part.sense == "altitude" and measured)):
            continue  # where angles and heights are measured from anyway
        if part.of(Kind.TOPIC, "destination", "centre") and clause.all(Kind.PLACE):
            continue
        if part.of(Kind.AMOUNT, "stops") and part.value == len(clause.all(Kind.PLACE)):
            continue  # A地点とB地点の2か所
        if films and part.particle in ("wo", "no") and _is_in_view(part):
            continue  # 屋根の様子を撮って: the camera takes what it points at
        if part.of(Kind.TOPIC, "there") and part.particle == "kara":
            continue
        if part.of(Kind.TOPIC, "nose") and part.text in ("方向は", "方角は") and clause.all(Kind.AMOUNT, "length"):
            continue
        if part.of(Kind.DIRECTION, "level") and any(way.sense in COMPASS for way in clause.all(Kind.DIRECTION)):
            continue
        if part.of(Kind.TOPIC, "altitude") and fold(part.text).startswith(("地上", "ちじょう")) and not measured:
            part = part._replace(sense="ground")
        elif part.of(Kind.TOPIC, "position") and clause.sense in SINKING and fold(part.text).startswith("現在"):
            part = part._replace(sense="here")
        elif part.label == "altitude" and part.particle == "wo" and clause.sense == "head":
            part = part._replace(particle="made")
        elif part.kind is Kind.PLACE and part.particle in ("de", "") and clause.about("destination"):
            part = part._replace(particle="ni")
        elif part.kind is Kind.PLACE and clause.about("centre"):
            part = part._replace(particle="around")
        elif part.kind is Kind.PLACE and part.particle == "no" and clause.all(Kind.AMOUNT, "stops"):
            part = part._replace(particle="")
        elif part.kind is Kind.PLACE and part.particle == "via" and part is clause.parts[-1] and not clause.verb:
            part = part._replace(particle="ni" if "寄" in part.text else "via")  # A地点に寄って, and no further
        elif part.kind is Kind.AMOUNT and part.particle == "to" and part is clause.parts[-1] and clause.sense == "do":
            part = part._replace(particle="ni")  # 35mとする
        elif films and part.label == "altitude" and part.particle == "kara":
            part = part._replace(particle="de")
        elif part.text.startswith(("俯角", "仰角")):
            parts.append(Word(Kind.TOPIC, "camera", ""))
        elif part.particle == "no" and role(part) and part is clause.parts[-1] and "verbal-noun" in clause.forms:
            part = part if part.kind is Kind.PLACE else part._replace(particle="")  # 5mの上昇
        parts.append(part)
    return clause._replace(parts=tuple(parts))


def _route_question(clause: Clause) -> Clause:
    """Whatever is asked about the way to a place, the route is the answer, and nothing moves."""
    goals = [place for place in clause.all(Kind.PLACE) if place.particle in ("ni", "made", "no")]
    asks = clause.about("path", "range") or any(
        part.mood is Mood.QUESTION and part.sense in GOING for part in clause.parts
    )
    if clause.sense not in ("tell", "plan") or not asks or len(goals) != 1 or len(clause.slots) != 1:
        return clause
    marks = clause.all(Kind.MARK, "then", "first", "beforehand")
    return clause.meaning("plan")._replace(
        parts=(*marks, goals[0]._replace(particle="made"), Word(Kind.TOPIC, "path", "の経路を"))
    )


def _is_in_view(part: Word) -> bool:
    return part.of(Kind.UNKNOWN, "scenery") or part.of(Kind.TOPIC, "status", "there") or part.text.startswith("全体")


def _facing_a_place(clause: Clause) -> Clause:
    """倉庫を正面にして."""
    ahead, places = clause.all(Kind.DIRECTION, "forward"), clause.all(Kind.PLACE)
    if ahead and len(places) == 1 and places[0].particle == "wo" and clause.sense == "do":
        return clause.without(*ahead).meaning("face")
    return clause


def _sense(clause: Clause) -> str:
    sense = clause.sense
    for (verb, topic), meant in _BESIDE_A_TOPIC.items():
        if sense == verb and clause.about(topic):
            return meant
    names_a_path = any(path.particle != "de" for path in clause.all(Kind.TOPIC, "path"))
    if sense in LIGHT and names_a_path and len(clause.all(Kind.PLACE)) == 1:
        return "plan"  # 倉庫までの経路をお願い
    if sense in ("inspect", "start") and clause.all(Kind.ROUTE):
        return "patrol"
    if sense == "bring_back" and clause.about("vehicle") and clause.says_only():
        return "rth"
    if sense == "become" and any(part.suffix == "facing" for part in clause.parts):
        return "face"
    if sense in LIGHT and clause.all(Kind.AMOUNT, "count"):
        return "shoot"
    if sense == "forward" and clause.all(Kind.PLACE):
        return "go"  # 鉄塔まで直進
    if sense == "down" and [way.sense for way in clause.all(Kind.DIRECTION)] == ["south"] and "下が" in clause.text:
        return "go"  # 南に15m下がって
    if sense in ("tell", "record") and clause.about("photo") and "取得" in clause.text:
        return "take"
    if sense == "dwindle" and clause.about("altitude") and "ichidan" in clause.forms:
        return "lower"  # 高度を6m低下させて
    if (sense == "say" or "please" in clause.forms) and sensors(clause) and clause.says_only(*READINGS, "detail"):
        return "tell"  # 高度を言って, 残量をください
    if (moving := _moving_sense(clause)) is not None:
        return moving
    if sense == "alight" and clause.all(Kind.DIRECTION, "nadir") and not clause.all(Kind.AMOUNT):
        return "land"
    if sense == "tell" and clause.about("camera") and clause.all(Kind.DIRECTION) and not clause.about("status"):
        return "aim"  # カメラで真下を見て
    if sense == "shoot" and any(part.bound == "<=" for part in clause.parts):
        return "limit"  # 秒速4m以内に収めて
    if sense == "do" and clause.text.startswith("かけ"):
        return "unknown"  # 行きかけて
    if sense == "rest" and clause.all(Kind.AMOUNT, "duration"):
        return "wait"
    if (
        sense == "shoot"
        and any(not part.suffix for part in clause.all(Kind.AMOUNT, "duration"))
        and not clause.about("photo")
    ):
        return "record"
    if sense in LIGHT and [part.sense for part in clause.slots] == ["duration"] and clause.all(Kind.MARK, "onward"):
        return "wait"  # 30秒そのまま
    return "go" if sense == "put_out" else sense


def _moving_sense(clause: Clause) -> str | None:
    """近づく, 通る and 見る ask for no flight by themselves, but do with a direction or a place."""
    sense, said = clause.sense, clause.verb.text if clause.verb else ""
    places, ways = clause.all(Kind.PLACE), clause.all(Kind.DIRECTION)
    measured = bool(ways and clause.all(Kind.AMOUNT, "length")) and not clause.about("path", "radius")
    if measured and (sense in ("pass", "avoid") or said.startswith(("引い", "振っ"))):
        return "go"  # 前に3m近づいて, 後ろに2m引いて
    if len(places) > 1 and said.startswith(("通", "とお")):
        return "go"
    arrives = sense in ("arrive", "become") and clause.last and clause.mood in (Mood.LINK, Mood.REQUEST)
    if arrives and any(part.particle in ("ni", "made") for part in (*places, *clause.all(Kind.AMOUNT, "length"))):
        return "go"  # 高度30mに到達して
    looks = sense == "tell" and said.startswith(("見て", "みて")) and not clause.about("camera")
    if looks and any(part.suffix == "toward" or part.sense in COMPASS for part in (*places, *ways)):
        return "face"
    return None


def _sets_a_limit(clause: Clause) -> bool:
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
    # 高度は40mまでにして. Without にして, only a speed or a range is sure to be no goal.
    up_to = [amount for amount in amounts if amount.particle == "made"]
    return any("までに" in each.text or each.sense == "speed" or clause.about("speed", "range") for each in up_to)


def _limits(clause: Clause) -> list[Clause]:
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


def with_implied_parts(clause: Clause) -> Clause:
    """まっすぐ10m is forward, and 真右を向いて a quarter turn. The amounts are settled by now."""
    measures = [part for part in clause.slots if part.sense not in ("speed", "altitude")]
    if [part.sense for part in measures] == ["distance"] and clause.sense in (*GOING[:4], *LIGHT):
        if clause.all(Kind.MARK, "onward") or measures[0].suffix == "ahead":
            return clause.adding(Word(Kind.DIRECTION, "forward", ""))
    for abeam in clause.all(Kind.DIRECTION, "abeam_left", "abeam_right"):
        clause = clause.changing(abeam, sense=abeam.sense.removeprefix("abeam_"))
        if clause.sense in TURNING and not clause.all(Kind.AMOUNT):
            clause = clause.adding(Word(Kind.AMOUNT, "angle", "", 90))
    about_turn = clause.sense == "reverse" or (
        clause.sense == "round" and "order" in clause.forms and clause.text == "右回れ"
    )
    if about_turn and not clause.all(Kind.AMOUNT):
        return clause.adding(Word(Kind.AMOUNT, "angle", "", 180))
    if clause.all(Kind.DIRECTION, "left", "right", "cw", "ccw") and not clause.about("camera"):
        # 右に角度90度: with no camera, an angle is the nose's.
        for part in clause.parts:
            clause = clause.changing(part, label="") if part.label == "pitch" else clause
    return clause
