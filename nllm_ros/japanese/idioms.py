"""Gives a verb the sense that it has beside its phrases: 高度を取る is a climb, and 経路を出す works out a route."""

from nllm_ros.japanese.clauses import (
    COMPASS,
    FLYING,
    GOING,
    HALTING,
    LIGHT,
    TRAVELLING,
    TURNING,
    Clause,
)
from nllm_ros.japanese.limits import each_limit, sets_a_limit
from nllm_ros.japanese.questions import READINGS, sensors
from nllm_ros.japanese.trimming import trimmed
from nllm_ros.japanese.words import Kind, Mood, Word

_BESIDE_A_TOPIC = {
    ("take", "altitude"): "set", ("take", "nose"): "aim", ("take", "bearing"): "aim", ("become", "nose"): "face",
    ("put_out", "path"): "plan", ("take", "path"): "plan", ("set", "path"): "plan",
    ("put_out", "battery"): "tell", ("put_out", "status"): "tell",
}  # fmt: skip
_SWITCHING = ("start", "stop", "quit", "finish")


def plain(clause: Clause) -> list[Clause]:
    """The clause with its idioms spelt out, as one request or several."""
    clause = _with_its_verb(clause)
    clause = _route_question(_facing_a_place(_standing_off(trimmed(clause))))
    clause = clause.meaning(sense) if (sense := _sense(clause)) != clause.sense else clause
    return each_limit(clause) if sets_a_limit(clause) else [clause]


def _with_its_verb(clause: Clause) -> Clause:
    """In 上昇を開始して and 着陸をお願い, the noun is the verb. In 録画を止めて it names what to stop."""
    clause = clause.without(*clause.all(Kind.ACTION, *HALTING)) if clause.sense in HALTING[:3] else clause
    actions = clause.all(Kind.ACTION)
    if len(actions) == 2 and clause.sense in LIGHT and actions[1].sense in _SWITCHING:  # 録画は終了で
        clause = clause.without(actions[1]).meaning(actions.pop().sense)
    particles = ("", "wo", "mo", "de", "wa", "ni", *(["no"] if clause.sense in _SWITCHING else []))
    if len(actions) != 1 or actions[0].particle not in particles or actions[0].bound:
        return clause
    action, rest = actions[0], clause.without(actions[0])
    if action.sense == "record" and clause.sense in LIGHT and [part.text[:4] for part in rest.parts] == ["ここまで"]:
        return clause._replace(parts=(action._replace(kind=Kind.TOPIC, sense="video"),)).meaning("stop")
    if clause.said.startswith("行っ") and action.particle == "wo":
        clause, rest = clause.meaning("do"), rest.meaning("do")  # 旋回を行って is おこなって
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
    sets_out = action.sense == "patrol" and action.particle == "ni" and clause.sense in ("go", "head")
    if sets_out or (
        clause.sense in (*LIGHT, "start") and (action.particle != "wa" or (clause.verb and not rest.slots))
    ):
        text = action.text + (clause.verb.text if clause.verb else "")
        return rest._replace(verb=(clause.verb or action)._replace(kind=Kind.VERB, sense=action.sense, text=text))
    if clause.sense in ("stop", "quit") and action.sense in FLYING:
        return rest.meaning("hover")
    return clause


def _route_question(clause: Clause) -> Clause:
    """Whatever is asked about the way to a place, the route is the answer, and nothing moves."""
    goals = [place for place in clause.all(Kind.PLACE) if place.particle in ("ni", "made", "no")]
    asks = clause.about("path", "range") or any(
        part.mood is Mood.QUESTION and part.sense in GOING for part in clause.parts
    )
    if clause.sense not in ("tell", "plan", "put_out") or not asks or len(goals) != 1 or len(clause.slots) != 1:
        return clause
    marks = clause.all(Kind.MARK, "then", "first", "beforehand")
    return clause.meaning("plan")._replace(
        parts=(*marks, goals[0]._replace(particle="made"), Word(Kind.TOPIC, "path", "の経路を"))
    )


def _standing_off(clause: Clause) -> Clause:
    """In 鉄塔から15mの距離で1周, the place is the centre and the distance the radius."""
    places, lengths = clause.all(Kind.PLACE), clause.all(Kind.AMOUNT, "length")
    radii = [length for length in lengths if length.label in ("range", "radius")]
    if len(places) != 1 or len(radii) != 1 or not clause.all(Kind.AMOUNT, "laps"):
        return clause
    if places[0].particle not in ("kara", "around", "wo"):
        return clause
    return clause.changing(places[0], particle="around").changing(radii[0], label="radius")


def _facing_a_place(clause: Clause) -> Clause:
    """倉庫を正面にして."""
    ahead, places = clause.all(Kind.DIRECTION, "forward"), clause.all(Kind.PLACE)
    if ahead and len(places) == 1 and places[0].particle == "wo" and clause.sense == "do":
        return clause.without(*ahead).meaning("face")
    return clause


def _sense(clause: Clause) -> str:
    for (verb, topic), meant in _BESIDE_A_TOPIC.items():
        if clause.sense == verb and clause.about(topic):
            return meant
    sense = _still_sense(clause) or _camera_sense(clause) or _vertical_sense(clause) or _level_sense(clause)
    return sense or ("go" if clause.sense == "put_out" else clause.sense)


def _still_sense(clause: Clause) -> str:
    sense = clause.sense
    names_a_path = any(path.particle != "de" for path in clause.all(Kind.TOPIC, "path"))
    if sense in LIGHT and names_a_path and any(place.particle != "via" for place in clause.all(Kind.PLACE)):
        return "plan"  # 倉庫までの経路をお願い
    if (sense == "say" or "please" in clause.forms) and sensors(clause) and clause.says_only(*READINGS, "detail"):
        return "tell"  # 高度を言って, 残量をください
    if sense == "shoot" and any(part.bound == "<=" for part in clause.parts):
        return "limit"  # 秒速4m以内に収めて
    if [part.sense for part in clause.slots] == ["duration"] and (
        sense == "rest" or clause.said.startswith("浮") or (sense in LIGHT and clause.all(Kind.MARK, "onward"))
    ):
        return "wait"  # 30秒そのまま
    return ""


def _camera_sense(clause: Clause) -> str:
    sense = clause.sense
    if sense in (*LIGHT, "take") and clause.all(Kind.AMOUNT, "count"):
        return "shoot"  # もう1枚
    if sense == "tell" and clause.about("photo") and clause.said.startswith("取得"):
        return "take"
    if sense == "tell" and clause.about("camera") and clause.all(Kind.DIRECTION) and not clause.about("status"):
        return "aim"  # カメラで真下を見て
    if sense == "round" and clause.about("camera") and clause.says_only("camera") and clause.said.startswith("回し"):
        return "record"
    if sense == "keep" and clause.about("camera") and clause.slots:
        return "set"  # カメラを下向き45度に固定
    lasts = any(not part.suffix for part in clause.all(Kind.AMOUNT, "duration"))
    return "record" if sense == "shoot" and lasts and not clause.about("photo") else ""


def _vertical_sense(clause: Clause) -> str:
    if clause.sense == "dwindle" and clause.about("altitude") and "ichidan" in clause.forms:
        return "lower"  # 高度を6m低下させて
    if clause.sense == "alight" and clause.all(Kind.DIRECTION, "nadir") and not clause.all(Kind.AMOUNT):
        return "land"
    return "rth" if clause.sense == "bring_back" and clause.about("vehicle") and clause.says_only() else ""


def _level_sense(clause: Clause) -> str:
    """近づく, 通る and 見る ask for no flight by themselves, but do with a direction or a place."""
    sense, said = clause.sense, clause.said
    places, ways, lengths = clause.all(Kind.PLACE), clause.all(Kind.DIRECTION), clause.all(Kind.AMOUNT, "length")
    if (sense in ("inspect", "start") or said.startswith(("見てき", "見て来", "見てこ"))) and clause.all(Kind.ROUTE):
        return "patrol"
    if sense == "become" and any(part.suffix == "facing" for part in clause.parts):
        return "face"  # 北向きになって
    if ways and lengths and (sense in ("pass", "avoid") or said.startswith(("引い", "振っ"))):
        return "go"  # 前に3m近づいて, 後ろに2m引いて
    if sense == "carry" and any(part.particle == "wo" for part in clause.all(Kind.TOPIC, "vehicle")):
        return "go"
    if said.startswith(("つけ", "付け", "着け")) and [place.particle for place in places] == ["ni"]:
        return "go" if clause.without(*clause.slots).says_only() else ""  # 倉庫の真上につけて
    if said.startswith("下が") and [way.sense for way in ways] == ["south"]:
        return "go"
    if (places and sense == "forward") or (len(places) > 1 and said.startswith(("通", "とお"))):
        return "go"  # 鉄塔まで直進
    arrives = sense in ("arrive", "become") and clause.last and clause.mood in (Mood.LINK, Mood.REQUEST)
    if arrives and any(part.particle in ("ni", "made") for part in (*places, *lengths)):
        return "go"  # 高度30mに到達して
    looks = said.startswith(("見て", "みて")) and sense == "tell"
    return (
        "face" if looks and any(part.suffix == "toward" or part.sense in COMPASS for part in (*places, *ways)) else ""
    )


def with_implied_parts(clause: Clause) -> Clause:
    """まっすぐ10m is forward, and 真右を向いて a quarter turn. The amounts are settled by now."""
    measures = [part for part in clause.slots if part.sense not in ("speed", "altitude")]
    lacks_a_way = [part.sense for part in measures] == ["distance"] and clause.sense in (*TRAVELLING, *LIGHT)
    if lacks_a_way and (clause.all(Kind.MARK, "onward") or measures[0].suffix == "ahead"):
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
