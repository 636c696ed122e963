"""Answers to status questions, and the words for where something is."""

import math

from typing_extensions import assert_never

from nllm_ros.domain.actions import If, Sensor
from nllm_ros.domain.codes.flight import WHO, FlightCode
from nllm_ros.domain.site import Site
from nllm_ros.domain.steps import Rule
from nllm_ros.domain.table import BY_NAME
from nllm_ros.domain.units import compass
from nllm_ros.domain.vehicle import Pose, Tightened, Vehicle
from nllm_ros.japanese.speak import ground, jobs, teaching
from nllm_ros.japanese.speak.refusals import figure
from nllm_ros.japanese.speak.refusals.flight import SENSORS, WORDING
from nllm_ros.japanese.speak.refusals.ground import POINTS
from nllm_ros.jobs.surface import gap_m
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import level_distance_m
from nllm_ros.safety.situation import Situation
from nllm_ros.safety.targets import SHORT_OF_MARGIN_M

_AT_M = 0.5
_DEAF = "こちらの指令に機体が応答していません。飛行中なら送信機で操縦してください。"
_PX4_FLIES = {"return": "帰還中", "land": "着陸中", "takeoff": "離陸中"}
_UNHEARD = "機体と通信できていないため、お答えできません。"
_NO_POSITION = "機体の現在位置が届いていないため、お答えできません。"
_AMOUNTS = {"battery": "{}%", "altitude": "{}メートル", "speed": "秒速{}メートル", "heading": "{}度"}
_WHEN = {"<": "を下回ったら", "<=": "以下になったら", ">": "を超えたら", ">=": "以上になったら"}
_LIMITS = {
    "max_altitude_m": "高度{}メートル",
    "max_speed_mps": "秒速{}メートル",
    "max_range_m": "ホームから{}メートル",
}


def answer(sensor: Sensor, situation: Situation) -> str:
    vehicle = situation.vehicle
    if not vehicle.connected:
        return _UNHEARD + "緊急停止がかかっています。" * vehicle.latched
    pose = vehicle.pose
    match sensor:
        case "status":
            said: dict[Sensor, object] = {
                "altitude": not vehicle.overturned, "battery": True, "gps": True,
                "limits": vehicle.tightened != Tightened(), "rules": vehicle.rules,
                "recording": vehicle.recording or vehicle.interval_s,
            }  # fmt: skip
            return (
                _doing(vehicle)
                + _standing(vehicle)
                + "".join(answer(part, situation) for part, matters in said.items() if matters)
            )
        case "limits":
            return _limits(situation)
        case "rules":
            return (
                f"予約しているのは、{rules(vehicle.rules)}です。" if vehicle.rules else "予約している条件はありません。"
            )
        case "recording" if vehicle.interval_s:
            return "録画中です。" * vehicle.recording + f"{figure(vehicle.interval_s)}秒ごとに撮影しています。"
        case "recording":
            return "録画中です。" if vehicle.recording else "録画中という報告は、カメラから届いていません。"
        case "battery":
            percent = vehicle.battery_pct
            return (
                "バッテリー残量は分かりません。" if percent is None else f"バッテリー残量は{figure(percent, 0)}%です。"
            )
        case "job":
            return jobs.progress(situation)
        case "endurance":
            return jobs.endurance(situation)
        case "taught":
            return teaching.listing(situation)
        case "wind":
            return ground.wind(situation)
        case "ground":
            return ground.height(situation)
        case "gps":
            satellites = "" if vehicle.satellites is None else f"（衛星{vehicle.satellites}機）"
            return f"GPSは測位できて{'います' if vehicle.gps else 'いません'}{satellites}。"
        case _ if vehicle.overturned:
            return WORDING[FlightCode.OVERTURNED]
        case _ if pose is None:
            return _NO_POSITION
        case "altitude":
            return f"高度は{figure(pose.altitude_m)}メートルです。"
        case "position":
            fix = "" if vehicle.lat is None or vehicle.lon is None else f"（{coordinates(vehicle.lat, vehicle.lon)}）"
            return f"現在位置は{where(pose.north_m, pose.east_m)}、高度{figure(pose.altitude_m)}メートルです{fix}。"
        case "speed":
            return f"速度は秒速{figure(vehicle.ground_speed_mps)}メートルです。"
        case "heading":
            return f"機首は{heading(pose.heading_deg)}を向いています。"
        case _:
            assert_never(sensor)


def condition(rule: Rule | If) -> str:
    return f"{SENSORS[rule.sensor]}が{_AMOUNTS[rule.sensor].format(figure(rule.threshold, 2))}{_WHEN[rule.comparison]}"


def rules(standing: tuple[Rule, ...]) -> str:
    return "".join(f"「{condition(rule)}{BY_NAME[rule.action].way_down_ja}」" for rule in standing)


def arrival(start: Pose, end: Pose, site: Site) -> str:
    """What a leg has reached, by the site's name for it. Empty if it went nowhere, or to no place."""
    if level_distance_m(start, end.north_m, end.east_m) < _AT_M:
        return ""
    short_of = ""
    for name, place in site.places.items():
        distance_m = level_distance_m(end, place.north_m, place.east_m)
        if distance_m < _AT_M:
            return name if place.shape is None else f"{name}の上空"
        if (
            place.shape
            and abs(gap_m(place, (end.north_m, end.east_m)) - site.config.margin_m - SHORT_OF_MARGIN_M) < _AT_M
        ):
            short_of = f"{name}のそば"
    return short_of


def where(north_m: float, east_m: float) -> str:
    """From the site's anchor. With 「へ移動して」 after it, it is an order to fly there."""
    offsets = [
        f"{sides[metres < 0]}へ{figure(abs(metres))}メートル"
        for metres, sides in ((north_m, "北南"), (east_m, "東西"))
        if round(metres, 1)
    ]
    return f"ホームから{'、'.join(offsets)}の地点" if math.hypot(north_m, east_m) >= _AT_M else "ホーム"


def heading(degrees: float) -> str:
    return f"方位{figure(compass(round(degrees)))}度（{point(degrees)}）"


def point(degrees: float) -> str:
    return POINTS[round(degrees / 45) % 8]


def tilt(pitch_deg: float) -> str:
    return f"{'下' if pitch_deg < 0 else '上'}向き{figure(abs(pitch_deg), 2)}度" if pitch_deg else "水平"


def coordinates(lat: float, lon: float) -> str:
    return f"{'北南'[lat < 0]}緯{figure(abs(lat), 7)}度、{'東西'[lon < 0]}経{figure(abs(lon), 7)}度"


def _limits(situation: Situation) -> str:
    envelope, tightened = Envelope.of(situation), situation.vehicle.tightened
    values = (envelope.ceiling_m, envelope.speed_mps, envelope.range_m)
    limits = (
        words.format(figure(value)) + "（着陸まで）" * (getattr(tightened, name) is not None)
        for (name, words), value in zip(_LIMITS.items(), values, strict=True)
        if math.isfinite(value)
    )
    return f"上限は、{'、'.join(filter(None, (ground.ceiling(envelope), *limits)))}です。"


def _doing(vehicle: Vehicle) -> str:
    if vehicle.overturned:
        return WORDING[FlightCode.OVERTURNED]
    if vehicle.busy is not None:
        return "指示を実行中です。"
    if vehicle.pose is None:
        return ""
    if not vehicle.pose.airborne:
        return "地上でモーターが回っています。" if vehicle.armed else "地上で待機しています。"
    if vehicle.mode in _PX4_FLIES:
        return f"{_PX4_FLIES[vehicle.mode]}です。"
    if vehicle.moving:
        return "空中を移動しています。"
    return "空中で待機しています。" if vehicle.authority == "us" else "飛行中です。"


def _standing(vehicle: Vehicle) -> str:
    """A takeover lasts until ``resume``, long after the pilot has landed or the failsafe has ended."""
    taken = WHO.get(vehicle.authority)
    yielded = WORDING[taken] + WORDING[FlightCode.AWAITING_RESUME] if taken else ""
    return yielded + "緊急停止がかかっています。" * vehicle.latched + _DEAF * vehicle.deaf
