"""Writes a plan as an order that the grammar reads back as that plan. Questions offer these."""

from typing import get_args

from nllm_ros.domain import actions as a
from nllm_ros.domain.render import plain_number

_NAMES = ("前", "後ろ", "左", "右", "北", "北東", "東", "南東", "南", "南西", "西", "北西")
_WAYS = dict(zip(get_args(a.Direction), _NAMES, strict=True))
_SENSORS = {
    "battery": "バッテリー", "altitude": "高度", "position": "現在地", "gps": "GPSの状態", "speed": "速度", "heading": "向き",
    "status": "状態", "limits": "制限", "rules": "予約", "recording": "録画の状態", "job": "進捗",
    "endurance": "飛行可能時間", "wind": "風速", "ground": "対地高度", "taught": "登録した地点",
}  # fmt: skip
_LEVELS = {"battery": "{}%", "altitude": "{}m", "speed": "秒速{}m", "heading": "{}度"}
_SIGNS = {"<": "未満", "<=": "以下", ">": "超", ">=": "以上"}
_FALLBACKS = {"HOVER": "止まって", "RTH": "帰還して", "LAND": "着陸して"}
_CAMERA = {
    "photo": "写真を撮って",
    "video_start": "録画を開始して",
    "video_stop": "録画を止めて",
    "interval_stop": "インターバル撮影を止めて",
}
_SPINS = {"cw": "時計回り", "ccw": "反時計回り"}
_KINDS = {"survey": "測量", "inspection": "点検", "route": "巡回"}


def offer(*plans: a.Plan) -> str:
    """To stand between 「 and 」."""
    return "」か「".join("から".join(map(_order, plan)) for plan in plans)


def _say(wording: str, value: float | str | None) -> str:
    if value is None:
        return ""
    return wording.format(value if isinstance(value, str) else plain_number(round(value, 6)))


def _manner(step: a.Action) -> str:
    wordings = {
        "altitude": "高度{}mで", "agl": "対地{}mで", "speed": "秒速{}mで", "pace": "ゆっくり", "nose": "向きを変えずに",
        "facing": "{}を向いたまま",
    }  # fmt: skip
    heading = getattr(step, "heading", None)
    held = "" if heading is None else f"{_NAMES[4 + int(heading) // 45]}を向いたまま"
    return _say("各地点で撮影しながら", getattr(step, "photo", None)) + held + _settings(step, wordings)


def _order(step: a.Action) -> str:
    match step:
        case a.Takeoff():
            return _say("高度{}mで", step.altitude) + "離陸して"
        case a.Land() | a.Rth():
            return "着陸して" if isinstance(step, a.Land) else "帰還して"
        case a.Hover():
            return _say("{}秒", step.duration) + "ホバリングして"
        case a.Ascend() | a.Descend():
            verb = "上昇して" if isinstance(step, a.Ascend) else "下降して"
            return (
                _say("高度{}mまで", step.altitude) + _say("対地{}mまで", step.agl) + _say("{}m", step.distance) + verb
            )
        case a.Move():
            return _manner(step) + _WAYS[step.direction] + _say("に{}m移動して", step.distance)
        case a.Rotate():
            turn = _say("{}に", step.direction and _WAYS[step.direction]) + _say("{}度回って", step.angle)
            return (
                turn
                + _say("方位{}度を向いて", step.heading)
                + _say("{}の方を向いて", "ホーム" if step.to else step.place)
            )
        case a.Goto():
            return _manner(step) + "迂回して" * bool(step.route) + _destination(step) + "へ移動して"
        case a.WaypointNav():
            return _manner(step) + "、".join(step.waypoints) + "の順に回って"
        case a.Patrol():
            return _manner(step) + step.location + "を巡回して"
        case a.Orbit():
            circle = _say("半径{}mで", step.radius) + _SPINS[step.direction] + _say("に{}周して", step.laps)
            return _manner(step) + _say("{}の周りを", step.place) + circle
        case _:
            return _work(step)


def _work(step: a.Action) -> str:
    match step:
        case a.Around():
            way = _say("{}に", step.direction and _SPINS[step.direction]) + _say("{}度", step.angle)
            face = _say("{}面に", step.face and _WAYS[step.face])
            return _say("{}の周りを", step.place) + _say("離隔{}mで", step.standoff) + way + face + "回り込んで"
        case a.Standoff(distance=None, further=None):
            return _say("{}に", step.place or "構造物") + _say("{}m寄って", step.closer)
        case a.Standoff(distance=None):
            return _say("{}から", step.place or "構造物") + _say("さらに{}m離れて", step.further)
        case a.Standoff():
            return _say("{}との", step.place) + _say("離隔を{}mにして", step.distance)
        case a.Survey():
            wordings = {
                "gsd": "地上解像度{}cmで", "overlap": "オーバーラップ{}%で", "sidelap": "サイドラップ{}%で",
                "spacing": "測線間隔{}mで", "bearing": "方位{}度で",
            }  # fmt: skip
            return f"{step.area}を{_manner(step)}{_settings(step, wordings)}測量して"
        case a.Inspect():
            wordings = {"standoff": "離隔{}mで", "bottom": "下端{}mで", "top": "上端{}mで", "every": "{}mごとに"}
            face = _say("の{}面", step.face and _WAYS[step.face])
            return f"{step.place}{face}を{_settings(step, wordings)}点検して"
        case a.SavedJob():
            return step.name + "を実行して"
        case a.Continue(skip=None):
            return _say("{}の", step.name) + _say("{}の", _KINDS.get(step.kind or "")) + "続きをやって"
        case a.Continue():
            return "ここは飛ばして次へ進んで"
        case _:
            return _taught(step)


def _taught(step: a.Action) -> str:
    """In 『』, since an offer stands in 「」."""
    match step:
        case a.Teach():
            return f"ここを『{step.name}』として登録して"
        case a.SaveJob():
            return f"今のを『{step.name}』として保存して"
        case a.Forbid():
            return _say("ここから半径{}mを", step.radius) + _say("『{}』という名前で", step.name) + "飛行禁止にして"
        case a.Note():
            return f"『{step.text}』とメモして"
        case _:
            return _without_motion(step)


def _settings(step: a.Action, wordings: dict[str, str]) -> str:
    return "".join(_say(wording, getattr(step, name, None)) for name, wording in wordings.items())


def _destination(step: a.Goto) -> str:
    if step.north is not None and step.east is not None:
        legs = (("北南"[step.north < 0], step.north), ("東西"[step.east < 0], step.east))
        return "ホームから" + "、".join(way + _say("へ{}m", abs(metres)) for way, metres in legs if metres) + "の地点"
    if step.place:
        beside = _say("の{}側", step.side and _WAYS[step.side]) + _say("{}m", step.offset)
        return step.place + beside + _say("の上空{}m", step.over)
    return _say("北緯{}度、", step.lat) + _say("東経{}度", step.lon) or "ホームの上空"


def _without_motion(step: a.Action) -> str:
    match step:
        case a.Camera(pitch=pitch) if pitch is not None:
            return f"カメラを{'下向き' if pitch < 0 else '上向き' if pitch else ''}{_say('{}度にして', abs(pitch))}"
        case a.Camera(action="interval_start"):
            return _say("{}秒ごとに撮影して", step.interval)
        case a.Camera():
            return _CAMERA[step.action]
        case a.PlanRoute():
            return step.place + "までの経路を調べて"
        case a.SetLimit():
            limit = _say("高度の上限を{}m", step.max_altitude) + _say("最高速度を秒速{}m", step.max_speed)
            return limit + _say("飛行範囲を{}m", step.max_range) + "にして"
        case a.If():
            level = _say(_LEVELS[step.sensor], step.threshold) + _SIGNS[step.comparison]
            return f"{_SENSORS[step.sensor]}が{level}になったら{_FALLBACKS[step.action]}"
        case _:
            return _SENSORS[getattr(step, "sensor", "status")] + "を教えて"
