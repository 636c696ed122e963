"""What is said of the ground and the wind."""

import math

from nllm_ros.domain.judgement import Part
from nllm_ros.domain.steps import FlyTo
from nllm_ros.japanese.speak.refusals import figure
from nllm_ros.japanese.speak.refusals.ground import POINTS
from nllm_ros.safety import motion
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.ground import TOLERANCE_M
from nllm_ros.safety.situation import Situation

_CALM_MPS = 0.3


def height(situation: Situation) -> str:
    pose, corridor = situation.vehicle.pose, Envelope.of(situation).corridor
    if pose is None:
        return "機体の現在位置が届いていないため、お答えできません。"
    if not pose.airborne:
        return "機体は地上にいます。"
    altitude = f"離陸地点からの高度は{figure(pose.altitude_m)}メートルです。"
    if corridor is None:
        return f"地形データがないため、対地高度は分かりません。{altitude}"
    if math.isnan(ground_m := corridor.ground_m((pose.north_m, pose.east_m))):
        return f"この場所で使える地形データがないため、対地高度は分かりません。{altitude}"
    return f"対地高度は約{figure(pose.altitude_m - ground_m, 0)}メートルです（木や電線は含みません）。{altitude}"


def wind(situation: Situation) -> str:
    blowing, limit_mps = situation.vehicle.wind, situation.config.limits.max_wind_mps
    limit = "" if limit_mps is None else f"上限は秒速{figure(limit_mps)}メートルです。"
    if blowing is None:
        return f"機体から風の推定値が届いていないため、風は分かりません。風速計で確かめてください。{limit}"
    if blowing.speed_mps < _CALM_MPS:
        return f"機体の推定では、ほぼ無風です。{limit}"
    whence = POINTS[round(math.degrees(math.atan2(-blowing.east_mps, -blowing.north_mps)) / 45) % 8]
    return f"機体の推定では、{whence}の風、秒速{figure(blowing.speed_mps)}メートルです。{limit}"


def ceiling(envelope: Envelope) -> str:
    """With terrain, the height limit is above the ground, and SET_LIMIT's altitude comes beside it."""
    return "" if envelope.corridor is None else f"対地{figure(envelope.corridor.height_m)}メートル"


def higher_than_asked(part: Part, situation: Situation) -> str:
    """On a steep slope, the clearance may need more than the height above the ground that was asked."""
    agl_m, corridor = getattr(part.action, "agl", None), Envelope.of(situation).corridor
    if agl_m is None or corridor is None:
        return ""
    ends = [leg.end for leg in motion.fly_all(part.steps, part.start, situation.vehicle) if isinstance(leg.step, FlyTo)]
    most_m = max((end.altitude_m - corridor.ground_m((end.north_m, end.east_m)) for end in ends), default=0)
    is_higher = bool(most_m > agl_m + TOLERANCE_M)
    return f"斜面では、地面との間隔を保つため、対地約{figure(most_m, 0)}メートルまで上がります。" * is_higher
