"""Reads a request that moves nothing: the camera, a status question, a limit, a rule or a route to work out."""

from typing import cast

from nllm_ros.domain import actions as a
from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.domain.render import plain_number
from nllm_ros.japanese.clauses import FILMING, LIGHT, Objection
from nllm_ros.japanese.frame import Frame
from nllm_ros.japanese.motions import repeats
from nllm_ros.japanese.questions import sensors
from nllm_ros.japanese.sequence import RULE_EXAMPLE
from nllm_ros.japanese.words import Kind, Word

_LEVELS = {"nadir": -90, "zenith": 90, "level": 0, "forward": 0}
_FALLBACKS: dict[type, a.Fallback] = {a.Hover: "HOVER", a.Rth: "RTH", a.Land: "LAND"}


def photograph(frame: Frame) -> a.Plan:
    frame.allow_here()
    if not frame.allow("photo") and frame.sense != "shoot" and not frame.clause.all(Kind.AMOUNT, "count"):
        raise Objection(Code.ASK_AGAIN, "写真を撮って")
    frame.allow("camera", "view")
    return (a.Camera("photo"),) * repeats(frame.amount("count"), "写真を2枚撮って")


def film(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.allow("video", "camera", "view")
    if frame.sense in ("stop", "quit", "finish", "fall_below"):
        return (a.Camera("video_stop"),)
    if frame.sense not in (*FILMING, *LIGHT, "start", "round"):
        raise Objection(Code.ASK_AGAIN, "録画を開始して")
    if (duration := frame.amount("duration")) is not None:
        return a.Camera("video_start"), a.Hover(duration), a.Camera("video_stop")
    return (a.Camera("video_start"),)


def tilt(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.allow("camera", "pitch", "nose")
    direction, angle = frame.direction(), frame.amount("angle")
    if direction not in ("", "up", "down", *_LEVELS) or frame.take(Kind.PLACE):
        raise Objection(Code.ASK_AGAIN, "カメラを下向き30度にして」か「右に90度回って")
    ways = {{"nadir": "down", "zenith": "up"}.get(direction, direction)} - {"", "level", "forward"}
    ways |= {"raise": {"up"}, "up": {"up"}, "lower": {"down"}, "down": {"down"}}.get(frame.sense, set())
    if direction in _LEVELS and len(ways) < 2 and (angle is None or abs(angle) == abs(_LEVELS[direction])):
        return (a.Camera("gimbal", _LEVELS[direction]),)
    if angle is None or direction in _LEVELS:
        raise Objection(
            Code.ASK_AMOUNT,
            "カメラを上向き30度にして" if ways == {"up"} else "カメラを真下に向けて」か「カメラを下向き30度にして",
        )
    if len(ways) > 1 or (angle > 0 and not ways) or (angle < 0 and ways == {"up"}):
        raise Objection(Code.ASK_DIRECTION, f"カメラを下向き{abs(angle):g}度にして")
    return (a.Camera("gimbal", angle if ways == {"up"} else -abs(angle) + 0.0),)


def query(frame: Frame) -> a.Plan:
    asked = sensors(frame.clause)
    if not asked or frame.clause.slots or frame.clause.about("limit", "camera", "range", "home", "photo", "video"):
        raise Objection(Code.NO_SUCH_READING, frame.clause.text)
    frame.left = []
    return tuple(a.Query(sensor) for sensor in asked)


def plan_route(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.allow("path")
    place = frame.take(Kind.PLACE)
    if place is None or place.particle == "kara":
        raise Objection(Code.ASK_PLACE, "（地点の名前）までの経路を調べて")
    return (a.PlanRoute(place.sense),)


def set_limit(frame: Frame) -> a.Plan:
    clause = frame.clause
    frame.allow("limit", "altitude", "speed", "range", "home", "radius")
    if (speed := frame.amount("speed")) is not None and not clause.about("altitude", "range"):
        return (a.SetLimit(max_speed=speed),)
    metres = frame.amount("altitude") or frame.amount("distance") or frame.amount("radius")
    of_height, of_range = clause.about("altitude"), clause.about("range", "home", "radius")
    if metres is None or of_height == of_range:
        raise Objection(
            Code.ASK_AMOUNT, "最高速度を秒速4mに制限して" if clause.about("speed") else "高度の上限を50mにして"
        )
    return (a.SetLimit(max_altitude=metres) if of_height else a.SetLimit(max_range=metres),)


def rule(threshold: Word, then: a.Plan) -> a.Plan:
    if len(then) != 1 or then[0] not in (a.Hover(), a.Rth(), a.Land()):
        raise Objection(Code.ASK_RULE, RULE_EXAMPLE)
    condition = threshold.bound + plain_number(round(threshold.value, 3))
    return (a.If(cast(a.NumericSensor, threshold.label), condition, _FALLBACKS[type(then[0])]),)
