"""What is said of teaching before it is done. The bridge says when it has been."""

import math

from nllm_ros.domain import actions as a
from nllm_ros.domain.judgement import Part
from nllm_ros.domain.result import Err
from nllm_ros.domain.steps import Learn
from nllm_ros.domain.vehicle import Home
from nllm_ros.japanese.speak.refusals import figure
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.homeward import way_home_from
from nllm_ros.safety.motion import level_distance_m
from nllm_ros.safety.situation import Situation

_MOST_LISTED = 10
_OUT_OF_BOUNDS = "ただし飛行できる範囲の外にあるため、指示してもそこへは飛べません。"


def sentence(action: a.Teach | a.SaveJob | a.Forbid, part: Part, situation: Situation) -> str:
    step, pose = _lesson(part), part.start
    here = "この位置" if pose == situation.start else "その位置"
    if isinstance(action, a.SaveJob):
        return f"今の飛行を「{step.name}」として保存します。"
    if isinstance(action, a.Teach):
        is_barred = pose.airborne and bool(Envelope.of(situation).excursions(pose))
        kept = (
            f"高度{figure(pose.altitude_m)}メートルと、機首とカメラの向きも"
            if pose.airborne
            else "地上のため、位置だけを"
        )
        return f"{here}を「{step.name}」として登録します。{kept}覚えます。" + _OUT_OF_BOUNDS * is_barred
    zone = f"{here}から半径{figure(action.radius, 2)}メートルを、飛行禁止区域「{step.name}」にします。"
    if not pose.airborne:
        return zone + "機体は区域の中にあるため、外へ運び出すまで離陸できません。"
    return zone + "機体は区域の中にいるため、できるのは外へ向かう移動と、下降、着陸です。"


def extent(parts: tuple[Part, ...], situation: Situation) -> list[str]:
    """What a round holds, where nothing that is still to be flown can add to it."""
    flown = situation.vehicle.just_flown
    if not (flown and parts and isinstance(parts[0].action, a.SaveJob)) or situation.vehicle.busy:
        return []
    return [f"保存するのは、{flown.job or f'{flown.stops}か所と写真{flown.pictures}枚'}です。"]


def what_a_zone_costs(part: Part, home: Home, situation: Situation) -> str:
    """A zone is never refused for what it takes away, since someone may be standing there."""
    step, pose, before = _lesson(part), part.start, Envelope.of(situation)
    radius_m = step.radius_m or 0
    if not pose.airborne:
        return ""
    if radius_m + before.margin_m >= before.range_m + math.hypot(pose.north_m, pose.east_m):
        return "飛行できる範囲がすべて区域に入るため、外へは出られません。着陸するか、送信機で操縦してください。"
    if (home_m := level_distance_m(pose, home.north_m, home.east_m)) <= radius_m:
        return "離陸した地点も区域に入ります。区域を出たあとは帰還できないため、別の場所に着陸してください。"
    if isinstance(way_home_from(pose, home, before.after(step), situation), Err):
        return "帰還できる経路がなくなります。別の場所に着陸するか、送信機で操縦してください。"
    is_near_home = home_m <= radius_m + before.margin_m
    return "離陸した地点が区域に近いため、帰還はできますが、そこからは離陸できなくなります。" * is_near_home


def listing(situation: Situation) -> str:
    if (taught := situation.vehicle.taught) is None:
        return "登録したものはありません。"
    kinds = {
        "登録した地点": [f"「{place.name}」" for place in taught.places],
        "保存した作業": [f"「{job.name}」" for job in taught.jobs],
        "登録した飛行禁止区域": [f"「{zone.name}」（半径{figure(zone.radius_m)}メートル）" for zone in taught.zones],
    }
    return "".join(f"{kind}は、{_some(names)}です。" for kind, names in kinds.items() if names)


def _some(names: list[str]) -> str:
    """The latest."""
    return "、".join(names[-_MOST_LISTED:]) + f"など{len(names)}件" * (len(names) > _MOST_LISTED)


def _lesson(part: Part) -> Learn:
    return next(step for step in part.steps if isinstance(step, Learn))
