"""What an operator would be surprised by, though the plan is approved."""

import re

from nllm_ros.domain import actions as a
from nllm_ros.domain.judgement import Part
from nllm_ros.domain.result import Ok
from nllm_ros.domain.steps import Rule
from nllm_ros.domain.table import spec_of
from nllm_ros.domain.vehicle import Home
from nllm_ros.japanese.speak import status, teaching
from nllm_ros.japanese.speak.refusals import figure
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.homeward import way_home_from
from nllm_ros.safety.risk import battery_cost_pct
from nllm_ros.safety.situation import Situation

_OVER_THE_GROUND = re.compile(r"対地(?!速)|たいち|agl|地形|地[上面表](?:から|高|\d|に沿)", re.IGNORECASE)
_UNHEARD = "機体と通信できていません。{}の指令は送りますが、届くかどうかは分かりません。送信機で操縦してください。"
_OVERTURNED = "機体が転倒しているため、{}の指令は効きません。近づかず、送信機でモーターを止めてください。"


def instead_of(part: Part, situation: Situation) -> str:
    """A hold and a landing are always sent, but cannot always be promised."""
    vehicle, command = situation.vehicle, spec_of(part.action).way_down_ja
    if command and (vehicle.deaf or not vehicle.connected):
        return _UNHEARD.format(command)
    return _OVERTURNED.format(command) if command and vehicle.overturned else ""


def of_the_ground(said: str, situation: Situation) -> str:
    """With no terrain, a height over the ground is read back as an altitude. On a slope they are not the same."""
    is_assumed = situation.site.terrain is None and bool(_OVER_THE_GROUND.search(said))
    return "地形データがないため、地面は離陸地点と同じ高さとみなします。" * is_assumed


def after(part: Part, home: tuple[float, float], situation: Situation) -> str:
    match part.action, part.steps:
        case a.Rth(), _:
            return _climb(part, home, situation)
        case a.Hover(duration=float(seconds)), _ if part.start.airborne:
            return _long_wait(seconds, situation)
        case a.Goto(place=str(name), over=None, side=None) as goto, _:
            return _stance(goto, name, part, situation)
        case a.WaypointNav() | a.Patrol(), _:
            return _stances(part.action, situation)
        case a.Forbid(), _:
            return teaching.what_a_zone_costs(part, Home(north_m=home[0], east_m=home[1]), situation)
        case _, (Rule() as rule,):
            return _already_true(rule, part, situation)
    return ""


def _stance(goto: a.Goto, name: str, part: Part, situation: Situation) -> str:
    """What the place sets, and the sentence left open."""
    place, said = situation.config.site.places[name], []
    if place.altitude_m is not None and (goto.altitude, goto.agl) == (None, None):
        said.append(f"高度を{figure(part.end.altitude_m)}メートル")
    if place.heading_deg is not None and (goto.nose, goto.heading, goto.facing) == (None, None, None):
        said.append(f"機首を{status.heading(place.heading_deg)}")
    if place.pitch_deg is not None:
        said.append(f"カメラを{status.tilt(place.pitch_deg)}")
    return f"登録のとおり、{'、'.join(said)}にします。" if said else ""


def _stances(action: a.WaypointNav | a.Patrol, situation: Situation) -> str:
    site = situation.config.site
    stops = action.waypoints if isinstance(action, a.WaypointNav) else site.routes[action.location]
    places = {name: site.places[name] for name in filter(None, map(site.place_named, stops))}
    names = [name for name, p in places.items() if (p.altitude_m, p.heading_deg, p.pitch_deg) != (None, None, None)]
    return f"{'、'.join(names)}では、登録した高度や向きに合わせます。" if names else ""


def _climb(part: Part, home: tuple[float, float], situation: Situation) -> str:
    way = way_home_from(part.start, Home(north_m=home[0], east_m=home[1]), Envelope.of(situation), situation)
    top_m = way.value.climbs_to_m(part.start) if isinstance(way, Ok) else None
    return "" if top_m is None else f"途中、最大で高度{figure(top_m, 0)}メートルまで上昇します。"


def _long_wait(seconds: float, situation: Situation) -> str:
    config, battery_pct = situation.config, situation.vehicle.battery_pct
    if battery_pct is None:
        return ""
    lasts_s = max(0, battery_pct - config.limits.min_battery_pct) / battery_cost_pct(1, situation)
    if seconds <= lasts_s:
        return ""
    left = f"あと約{round(lasts_s / 60)}分で" if lasts_s >= 60 else "まもなく"
    return f"ただし、バッテリー残量が{left}下限に達するため、最後までは待てません。"


def _already_true(rule: Rule, part: Part, situation: Situation) -> str:
    """Judged where the vehicle will be when the rule is set. A rule acts only in the air."""
    value = situation.vehicle.model_copy(update={"pose": part.start}).reading(rule.sensor)
    exempt = not part.start.airborne and rule.sensor == "altitude" and "<" in rule.comparison
    if value is None or exempt or not rule.is_met_by(value):
        return ""
    return (
        f"この条件はすでに満たされているため、{'すぐに' if part.start.airborne else '離陸するとすぐに'}実行されます。"
    )
