"""Reads a judged plan back: what will happen, and where the vehicle will end up."""

import math

from typing_extensions import assert_never

from nllm_ros.domain import actions as a
from nllm_ros.domain.judgement import Judgement, Part
from nllm_ros.domain.steps import FlyTo
from nllm_ros.japanese.speak import caveats, status
from nllm_ros.japanese.speak.refusals import Vet, figure, word
from nllm_ros.japanese.speak.refusals.flight import SENSORS
from nllm_ros.safety.authority import works_the_camera
from nllm_ros.safety.motion import flown_speed_mps
from nllm_ros.safety.situation import Situation

STOPPING = "緊急停止します。"
_DIRECTIONS = {
    "forward": "前", "backward": "後ろ", "left": "左", "right": "右", "north": "北", "northeast": "北東", "east": "東",
    "southeast": "南東", "south": "南", "southwest": "南西", "west": "西", "northwest": "北西",
}  # fmt: skip
_SHOTS = {"photo": "写真を撮ります。", "video_start": "録画を開始します。", "video_stop": "録画を停止します。"}
_TOPICS = {
    **SENSORS,
    "position": "現在位置",
    "gps": "GPSの状態",
    "status": "機体の状態",
    "limits": "上限",
    "rules": "予約している条件",
    "recording": "録画の状態",
}
_THEN = {"HOVER": "その場で止まります", "RTH": "帰還します", "LAND": "その場に着陸します"}


def reply(judgement: Judgement, situation: Situation, vet: Vet = str) -> str:
    reasons = "".join(word(reason, vet) for reason in judgement.reasons) + _unused(judgement.unused)
    match judgement.verdict:
        case "stop":
            return STOPPING
        case "refused":
            return reasons
        case "held":
            seconds = figure(situation.config.approval.expires_s)
            if judgement.is_read_back:
                return f"{reasons}{_read_back(judgement, situation)}よろしければ{seconds}秒以内に「はい」、違えば「いいえ」と答えてください。"
            return f"承認が必要です。{reasons}承認されると、{_read_back(judgement, situation)}{seconds}秒以内に承認か却下をしてください。"
        case _:
            return _read_back(judgement, situation)


def _unused(pieces: tuple[str, ...]) -> str:
    quoted = "".join(f"「{piece}」" for piece in pieces)
    return f"{quoted}の部分は読み取れていません。" if pieces else ""


def _read_back(judgement: Judgement, situation: Situation) -> str:
    sentences, begun = [], False
    home = (situation.home.north_m, situation.home.east_m)
    for index, part in enumerate(judgement.parts):
        if isinstance(part.action, a.Takeoff):
            home = (part.start.north_m, part.start.east_m)
        if isinstance(part.action, a.Query) and not begun:
            sentences.append(status.answer(part.action.sensor, situation))
            continue
        if isinstance(part.action, a.Hover) and works_the_camera(judgement.plan, index):
            sentences.append(f"そのまま{_n(part.action.duration or 0)}秒間録画します。")
            continue
        sentence = caveats.instead_of(part, situation) or _sentence(part, home, situation)
        sentences.append("続いて、" * begun + sentence + _notes(part, situation) + caveats.after(part, home, situation))
        begun = begun or bool(part.steps)
    return "".join(sentences) + (word(judgement.warning) if judgement.warning else "")


def _sentence(part: Part, home: tuple[float, float], situation: Situation) -> str:
    end = part.end
    said_m = getattr(part.action, "altitude", None)
    height = f"高度{figure(end.altitude_m) if said_m is None else _n(said_m)}メートル"
    arrival = f"（{status.where(end.north_m, end.east_m)}、{height}）。"
    match action := part.action:
        case a.Takeoff():
            return f"離陸して、{height}まで上昇します。"
        case a.Land():
            return "その場に着陸します。"
        case a.Rth():
            return f"最後に離陸した地点（{status.where(*home)}）へ戻って着陸します。"
        case a.Hover():
            return (
                "その場で止まります。" if action.duration is None else f"その場で{_n(action.duration)}秒間待機します。"
            )
        case a.Ascend() | a.Descend():
            verb = "上昇" if isinstance(action, a.Ascend) else "下降"
            if action.distance is None:
                return f"{height}まで{verb}します。"
            return f"{_n(action.distance)}メートル{verb}します（{height}）。"
        case a.Move():
            way = f"{_DIRECTIONS[action.direction]}へ{_n(action.distance)}メートル"
            return f"{_manner(action, part, situation)}{way}移動します{arrival}"
        case a.Rotate():
            return _turn(action, status.heading(end.heading_deg))
        case a.Goto():
            if action.above is not None:
                return (
                    f"{_manner(action, part, situation)}最後に離陸した地点の上空へ移動し、着陸せずに止まります{arrival}"
                )
            goal = action.place or status.coordinates(action.lat or 0, action.lon or 0) + "の地点"
            return f"{_manner(action, part, situation)}{goal}へ移動します{arrival}"
        case a.WaypointNav():
            return f"{_manner(action, part, situation)}{'、'.join(action.waypoints)}の順に移動します{arrival}"
        case a.Patrol():
            stops = "、".join(situation.config.site.routes[action.location])
            return f"{_manner(action, part, situation)}{action.location}を{stops}の順に巡回します{arrival}"
        case a.Orbit():
            spin = "時計回り" if action.direction == "cw" else "反時計回り"
            circle = f"半径{_n(action.radius)}メートルで{spin}に{_n(action.laps)}周"
            return f"{action.place or '現在地'}を中心に、{_pace(action, part, situation)}{circle}して、元の位置に戻ります。"
        case a.PlanRoute():
            return _route(action.place, part)
        case a.Camera():
            return _SHOTS[action.action] if action.pitch is None else f"カメラを{status.tilt(action.pitch)}にします。"
        case a.Query():
            return f"{_TOPICS[action.sensor]}をお知らせします。"
        case a.SetLimit():
            return f"着陸するまで、{_limit(action)}にします。"
        case a.If():
            return f"{status.condition(action)}、{_THEN[action.action]}（着陸か緊急停止まで有効です）。"
        case a.EmergencyStop() | a.Reject():
            return ""
        case _:
            assert_never(action)


def _manner(action: a.Move | a.Goto | a.WaypointNav | a.Patrol, part: Part, situation: Situation) -> str:
    altitude_m = getattr(action, "altitude", None)
    height = "" if altitude_m is None else f"高度を{_n(altitude_m)}メートルにしてから、"
    if action.facing is not None or action.heading is not None:
        nose = f"機首を{action.facing or status.heading(part.end.heading_deg)}に向けたまま、"
    else:
        nose = "機首の向きを変えずに、" if getattr(action, "nose", None) else ""
    return height + nose + _pace(action, part, situation)


def _pace(action: a.Move | a.Goto | a.WaypointNav | a.Patrol | a.Orbit, part: Part, situation: Situation) -> str:
    if action.pace is None and getattr(action, "speed", None) is None:
        return ""
    asked_mps = next(step.speed_mps for step in reversed(part.steps) if isinstance(step, FlyTo))
    speed = f"秒速{figure(flown_speed_mps(asked_mps, situation.vehicle))}メートル"
    return f"ゆっくり（{speed}）" if action.pace else f"{speed}で"


def _notes(part: Part, situation: Situation) -> str:
    asked_mps = max((step.speed_mps for step in part.steps if isinstance(step, FlyTo)), default=0)
    flown_mps = flown_speed_mps(asked_mps, situation.vehicle)
    capped = f"この機体は秒速{figure(flown_mps)}メートルまでしか出せません。" * (flown_mps < asked_mps)
    return capped + "".join(f"{name}は障害物のため、その手前で止まります。" for name in part.short_of)


def _turn(action: a.Rotate, heading: str) -> str:
    if action.angle is not None:
        return f"{_DIRECTIONS[str(action.direction)]}に{_n(action.angle)}度回転して、{heading}を向きます。"
    return f"機首を{action.place}の方、{heading}に向けます。" if action.place else f"機首を{heading}に向けます。"


def _route(place: str, part: Part) -> str:
    assert part.route is not None
    corners = [status.where(north_m, east_m) for north_m, east_m, _ in part.route.path[1:-1]]
    way = f"{'、次に'.join(f'「{corner}」' for corner in corners)}を経由して迂回します" if corners else "直進できます"
    cost = f"距離は{figure(part.route.length_m, 0)}メートル、バッテリー消費は約{math.ceil(part.route.battery_pct)}%です"
    return f"{place}への経路は、{way}。{cost}。この経路はまだ飛行しません。"


def _limit(action: a.SetLimit) -> str:
    if action.max_altitude is not None:
        return f"高度の上限を{_n(action.max_altitude)}メートル"
    if action.max_speed is not None:
        return f"速度の上限を秒速{_n(action.max_speed)}メートル"
    return f"ホームからの距離の上限を{_n(action.max_range or 0)}メートル"


def _n(amount: float) -> str:
    return figure(amount, 2)
