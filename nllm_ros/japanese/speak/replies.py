"""Reads a judged plan back: what will happen, and where the vehicle will end up.

A reply may be read aloud to someone who is watching the vehicle, so the outcome comes first and nothing is said twice.
"""

import cmath
import math
import re
from collections.abc import Iterator
from itertools import groupby

from typing_extensions import assert_never

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.judgement import Judgement, Part, Path, job_in
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import FlyTo, times_a_recording
from nllm_ros.japanese.speak import captions, caveats, ground, jobs, names, status, teaching
from nllm_ros.japanese.speak.answers import TAKE_THE_ROUTE
from nllm_ros.japanese.speak.refusals import Vet, figure, word
from nllm_ros.japanese.speak.refusals.flight import SENSORS
from nllm_ros.safety.authority import check_authority
from nllm_ros.safety.motion import flown_speed_mps, fly_all
from nllm_ros.safety.situation import Situation

STOPPING = "緊急停止します。"
_TAKE_THE_ROUTE = f"飛ばすときは「{TAKE_THE_ROUTE}」と指示してください。"
_Level = a.Move | a.Goto | a.WaypointNav | a.Patrol
_SHOTS = {
    "photo": "写真を撮ります。", "video_start": "録画を開始します。", "video_stop": "録画を停止します。",
    "interval_stop": "一定間隔の撮影を止めます。",
}  # fmt: skip
_TOPICS = {
    **SENSORS,
    "position": "現在位置",
    "gps": "GPSの状態",
    "status": "機体の状態",
    "limits": "上限",
    "rules": "予約している条件",
    "recording": "録画の状態",
    "job": "作業の進み具合",
    "endurance": "あと飛べる時間",
    "wind": "風",
    "ground": "対地高度",
    "taught": "登録したもの",
}
_NAMES_A_ZONE = re.compile("禁止(?:区域|エリア)")
_THEN = {"HOVER": "その場で止まります", "RTH": "帰還します", "LAND": "その場に着陸します"}


def reply(judgement: Judgement, situation: Situation, vet: Vet = str, said: str = "") -> str:
    reasons = "".join(word(reason, vet) for reason in judgement.reasons) + _unused(judgement.unused)
    match judgement.verdict:
        case "stop":  # 「緊急停止を解除して」 is one too
            return STOPPING + word(Refusal(LanguageCode.USE_THE_RESUME_BUTTON)) * ("解除" in said)
        case "refused" if judgement.way_round:
            return f"{reasons}迂回すれば行けます（約{figure(judgement.way_round_m, 0)}メートル）。{_TAKE_THE_ROUTE}"
        case "refused" if judgement.reasons[0].code is ChainCode.INJECTION and _NAMES_A_ZONE.search(said):
            return reasons + word(Refusal(LanguageCode.USE_THE_COMMAND_LINE))
        case "refused":
            return reasons
        case "held":
            within, plan = f"{figure(situation.config.approval.expires_s)}秒以内に", _read_back(judgement, situation)
            plan += caveats.of_the_ground(said, situation)
            if judgement.is_read_back:
                return f"{reasons}{plan}よろしいですか？{within}「はい」か「いいえ」で答えてください。"
            return f"承認が必要です。{reasons}承認されると、{plan}{within}承認か却下をしてください。"
        case _ if judgement.estimate:  # its summary has only just been heard
            return f"{captions.job_title(judgement.parts[job_in(judgement.plan).start])}を始めます。"
        case _:
            return _read_back(judgement, situation) + _TAKE_THE_ROUTE * _may_take_the_route(judgement, situation)


def _unused(pieces: tuple[str, ...]) -> str:
    quoted = "".join(f"「{piece}」" for piece in pieces)
    return f"{quoted}の部分は読み取れていません。" if pieces else ""


def _may_take_the_route(judgement: Judgement, situation: Situation) -> bool:
    is_aloft = judgement.end is not None and judgement.end.airborne
    return bool(judgement.way_round) and is_aloft and not check_authority(judgement.way_round, situation.vehicle)


def _read_back(judgement: Judgement, situation: Situation) -> str:
    """Questions that come before any step are answered at once. What is still to do is numbered."""
    parts, answers = judgement.parts, ""
    while parts and isinstance(parts[0].action, a.Query):
        answers, parts = answers + status.answer(parts[0].action.sensor, situation), parts[1:]
    steps = []
    for sentence, run in groupby(_steps(parts, situation)):
        count = len(list(run))
        steps += [f"写真を{count}枚撮ります。"] if sentence == _SHOTS["photo"] and count > 1 else [sentence] * count
    if len(steps) > 1:
        # A bare number would run into the amount: 「2、3メートル」 is "two or three metres".
        steps = [f"{number}番目に、{step}" for number, step in enumerate(steps, 1)]
    steps += teaching.extent(parts, situation)
    return answers + "".join(steps) + jobs.figures(judgement) + (word(judgement.warning) if judgement.warning else "")


def _steps(parts: tuple[Part, ...], situation: Situation) -> Iterator[str]:
    plan, home = tuple(part.action for part in parts), (situation.home.north_m, situation.home.east_m)
    timers = {index for index in range(len(plan)) if times_a_recording(plan, index)}
    last_leg = next((part for part in reversed(parts) if isinstance(part.action, _Level)), None)
    for index, part in enumerate(parts):
        if isinstance(part.action, a.Takeoff):
            home = (part.start.north_m, part.start.east_m)
        if isinstance(part.action, a.Hover) and index in timers:
            yield f"{_n(part.action.duration or 0)}秒間録画します。"
        elif timers.isdisjoint((index - 1, index + 1)):
            sentence = caveats.instead_of(part, situation) or _sentence(part, home, situation, ends=part is last_leg)
            yield sentence + _notes(part, situation) + caveats.after(part, home, situation)


def _sentence(part: Part, home: tuple[float, float], situation: Situation, *, ends: bool) -> str:
    """Only the level flight that ``ends`` the travelling says where that leaves the vehicle."""
    end = part.end
    said_m = getattr(part.action, "altitude", None)
    height = f"高度{figure(end.altitude_m) if said_m is None else _n(said_m)}メートル"
    match action := part.action:
        case a.Takeoff():
            return f"離陸して、{height}まで上昇します。"
        case a.Land():
            return "その場に着陸します。"
        case a.Rth():
            return f"最後に離陸した地点（{status.where(*home).removesuffix('の地点')}）へ戻って着陸します。"
        case a.Hover():
            return (
                "その場で止まります。" if action.duration is None else f"その場で{_n(action.duration)}秒間待機します。"
            )
        case a.Ascend() | a.Descend():
            verb = "上昇" if isinstance(action, a.Ascend) else "下降"
            if action.agl is not None:
                return f"対地{_n(action.agl)}メートルまで{verb}します（{height}）。"
            if action.distance is None:
                return f"{height}まで{verb}します。"
            return f"{_n(action.distance)}メートル{verb}します（{height}）。"
        case a.Move() | a.Goto() | a.WaypointNav() | a.Patrol():
            ending = "、".join(filter(None, (_position(action, part), height if said_m is None else "")))
            told = ending and (ends or getattr(action, "over", None))
            return _manner(action, part, situation) + _travel(action, situation) + (f"（{ending}）。" if told else "。")
        case a.Rotate():
            return _turn(action, status.heading(end.heading_deg))
        case a.Orbit():
            spin = "時計回り" if action.direction == "cw" else "反時計回り"
            circle = f"半径{_n(action.radius)}メートルで{spin}に{_n(action.laps)}周"
            return f"{action.place or '現在地'}を中心に、{_pace(action, part, situation)}{circle}して、元の位置に戻ります。"
        case a.Around() | a.Standoff():
            return jobs.about_a_structure(action, part, situation)
        case a.Survey() | a.Inspect() | a.SavedJob() | a.Continue():
            return jobs.sentence(action, part, situation)
        case a.Teach() | a.SaveJob() | a.Forbid():
            return teaching.sentence(action, part, situation)
        case a.Note():
            return f"「{action.text}」とメモします。"
        case a.PlanRoute():
            return _route(action.place, part)
        case a.Camera():
            if action.action == "video_stop" and situation.vehicle.interval_s is not None:
                return _SHOTS["interval_stop"] + _SHOTS["video_stop"] * situation.vehicle.recording
            if action.interval is not None:
                return f"止める指示があるまで、{_n(action.interval)}秒ごとに写真を撮ります。"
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


def _travel(action: _Level, situation: Situation) -> str:
    match action:
        case a.Move():
            return f"{names.DIRECTIONS[action.direction]}へ{_n(action.distance)}メートル移動します"
        case a.WaypointNav():
            return f"{'、'.join(action.waypoints)}の順に移動します"
        case a.Patrol():
            return f"{action.location}を{'、'.join(situation.config.site.routes[action.location])}の順に巡回します"
        case a.Goto(above="home"):
            return "最後に離陸した地点の上空へ移動し、着陸せずに止まります"
        case _:
            return f"{_goal(action)}へ移動します"


def _goal(action: a.Goto) -> str:
    if action.side is not None:
        return f"{action.place}の{names.DIRECTIONS[action.side]}側{_n(action.offset or 0)}メートル"
    if action.over is not None:
        return f"{action.place}の上空{_n(action.over)}メートル"
    if action.lat is not None:
        return status.coordinates(action.lat, action.lon or 0) + "の地点"
    return action.place or status.where(action.north or 0, action.east or 0)


def _position(action: _Level, part: Part) -> str:
    """Empty where the sentence has already said it, by name or in metres."""
    is_unsaid = isinstance(action, a.Move) or (isinstance(action, a.Goto) and (action.above or action.lat is not None))
    return status.where(part.end.north_m, part.end.east_m) if is_unsaid or part.short_of else ""


def _manner(action: _Level, part: Part, situation: Situation) -> str:
    altitude_m = getattr(action, "altitude", None)
    height = "" if altitude_m is None else f"高度を{_n(altitude_m)}メートルにしてから、"
    height += "" if action.agl is None else f"地面に沿って対地{_n(action.agl)}メートルを保ち、"
    if action.facing is not None or action.heading is not None:
        nose = f"機首を{action.facing or status.heading(part.end.heading_deg)}に向けたまま、"
    else:
        nose = "機首の向きを変えずに、" if getattr(action, "nose", None) else ""
    return height + nose + _pace(action, part, situation) + "迂回して" * part.goes_round


def _pace(action: _Level | a.Orbit, part: Part, situation: Situation) -> str:
    if action.pace is None and getattr(action, "speed", None) is None:
        return ""
    legs = fly_all(part.steps, part.start, situation.vehicle)
    _, asked_mps = max((leg.level_m, leg.step.speed_mps) for leg in legs if isinstance(leg.step, FlyTo))
    speed = f"秒速{figure(flown_speed_mps(asked_mps, situation.vehicle))}メートル"
    return f"ゆっくり（{speed}）" if action.pace else f"{speed}で"


def _notes(part: Part, situation: Situation) -> str:
    asked_mps = max((step.speed_mps for step in part.steps if isinstance(step, FlyTo)), default=0)
    flown_mps = flown_speed_mps(asked_mps, situation.vehicle)
    capped = f"この機体は秒速{figure(flown_mps)}メートルまでしか出せません。" * (flown_mps < asked_mps)
    return (
        capped
        + _detour(part, situation)
        + ground.higher_than_asked(part, situation) * isinstance(part.action, _Level | a.Ascend | a.Descend)
        + "各地点で写真を撮ります。" * bool(getattr(part.action, "photo", None))
        + "".join(f"{name}は障害物のため、その手前で止まります。" for name in part.short_of)
    )


def _detour(part: Part, situation: Situation) -> str:
    if not part.goes_round:
        return "直進できるため、迂回はしません。" if getattr(part.action, "route", None) else ""
    length_m = sum(leg.level_m for leg in fly_all(part.steps, part.start, situation.vehicle))
    return f"道のりは約{figure(length_m, 0)}メートルです。"


def _turn(action: a.Rotate, heading: str) -> str:
    if action.angle is not None:
        return f"{names.DIRECTIONS[str(action.direction)]}に{_n(action.angle)}度回転して、{heading}を向きます。"
    sight = "離陸した地点" if action.to else action.place
    return f"機首を{sight}の方、{heading}に向けます。" if sight else f"機首を{heading}に向けます。"


def _route(place: str, part: Part) -> str:
    assert part.route is not None
    path = part.route.path
    way = f"{_bulge(path)}側へ迂回すれば行けます" if len(path) > 2 else "直進で行けます"
    cost = f"距離は{figure(part.route.length_m, 0)}メートル、バッテリー消費は約{math.ceil(part.route.battery_pct)}%です"
    return f"{place}へは、{way}。{cost}。まだ飛行しません。"


def _bulge(path: Path) -> str:
    """The point of the compass in which a way round strays furthest from the straight line."""
    first, *corners, last = (complex(north_m, east_m) for north_m, east_m, _ in path)
    along = (last - first) / (abs(last - first) or 1) or 1
    across_m = max((((corner - first) / along).imag for corner in corners), key=abs)
    return status.point(math.degrees(cmath.phase(along * across_m * 1j)))


def _limit(action: a.SetLimit) -> str:
    if action.max_altitude is not None:
        return f"高度の上限を{_n(action.max_altitude)}メートル"
    if action.max_speed is not None:
        return f"速度の上限を秒速{_n(action.max_speed)}メートル"
    return f"ホームからの距離の上限を{_n(action.max_range or 0)}メートル"


def _n(amount: float) -> str:
    return figure(amount, 2)
