"""What each kind of order does: one function for each ``does`` of data/frames.yaml."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, cast, get_args

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.render import plain_number
from nllm_ros.japanese.grammar import works
from nllm_ros.japanese.grammar.order import GOALS, JOBS, Order
from nllm_ros.japanese.grammar.references import earlier_position, is_a_nudge, offered_route, repeated
from nllm_ros.japanese.grammar.scene import Scene, Unclear

MOST_REPEATS = 20
_OFFERED_AGL_M = 30
_HEADINGS = ("heading", "stated", "azimuth")
_COMPASS = get_args(a.Compass)


def steps_of(order: Order, scene: Scene) -> a.Plan:
    """A wait, a place and a height that an order is done at come first, unless its own action has room for them."""
    if alternatives := works.alternatives(order):
        raise Unclear(Code.ASK_WHICH, *(steps_of(each, scene) for each in alternatives))
    order = _with_its_datum(order, scene)
    if _follows_the_ground_at_no_height(order, scene):
        raise Unclear(Code.ASK_AMOUNT, steps_of(order._replace(slots=(*order.slots, ("agl", _OFFERED_AGL_M))), scene))
    steps = _DOES[order.does](order, scene)
    before: list[a.Action] = [a.Hover(delay)] if (delay := order.number("delay")) else []
    height = order.number("altitude") if order.does not in _TAKES_A_HEIGHT else None
    agl = order.number("agl") if order.does not in (*_TAKES_A_HEIGHT, "patrol") else None
    place = order.word("at", "onto") if order.does != "go_to" else None
    if place and place not in scene.places:
        before += _over(a.Goto(place, agl=agl), height, scene)
    elif order.has("at_home"):
        before += _over(a.Goto(above="home", agl=agl), height, scene)
    elif agl is not None:
        before += _to_agl(agl, scene)
    elif height is not None and height != scene.altitude_m:
        before += _to_height(height, scene)
    return (*before, *steps)


def _with_its_datum(order: Order, scene: Scene) -> Order:
    """A height counts from the take-off point, unless it is said to be under it, or over ground that the site knows."""
    if "below_take_off" in order.marks:
        order = order._replace(slots=tuple((k, -float(v) if k == "target" else v) for k, v in order.slots))
    if "over_the_ground" in order.marks and scene.surroundings.has_terrain and order.does not in _FROM_ITS_OWN_GROUND:
        return order._replace(slots=tuple(("agl" if k in _HEIGHTS else k, v) for k, v in order.slots))
    return order


def _follows_the_ground_at_no_height(order: Order, scene: Scene) -> bool:
    """対地高度を保って南へ is not level flight, where the ground has a shape."""
    is_level_flight = order.does in ("move", "go_to", "over_home", "patrol", "survey")
    follows = "over_the_ground" in order.marks and order.has("same_height", "following")
    return is_level_flight and follows and scene.surroundings.has_terrain and not order.has("agl")


def _to_agl(agl: float, scene: Scene) -> a.Plan:
    ground_m = scene.surroundings.ground_m(scene.start)
    if scene.altitude_m is None or math.isnan(ground_m):
        raise Unclear(Code.ASK_DIRECTION, (a.Ascend(agl=agl),), (a.Descend(agl=agl),))
    return ((a.Ascend if ground_m + agl >= scene.altitude_m else a.Descend)(agl=agl),)


def _level(order: Order, scene: Scene) -> a.Plan:
    agl = order.number("agl")
    return _to_agl(agl, scene) if agl else _to_height(order.number("target", "altitude") or 0, scene)


def _over(leg: a.Goto, height: float | None, scene: Scene) -> a.Plan:
    """A height to be at somewhere is climbed to before the crossing, and descended to after it."""
    if height is not None and height < (scene.altitude_m or 0):
        return leg, a.Descend(height)
    return (replace(leg, altitude=height),)


def _to_height(height: float, scene: Scene) -> a.Plan:
    if scene.altitude_m is None:
        raise Unclear(Code.ASK_DIRECTION, (a.Ascend(height),), (a.Descend(height),))
    return ((a.Ascend if height >= scene.altitude_m else a.Descend)(height),)


def _hover(order: Order, scene: Scene) -> a.Plan:
    height = order.number("target", "reached")
    return (*(_to_height(height, scene) if height else ()), a.Hover(order.number("duration")))


def _climb(order: Order, _: Scene) -> a.Plan:
    kind = a.Ascend if order.word("vertical") == "up" else a.Descend
    return (kind(order.number("target", "altitude", "figure"), order.number("distance"), order.number("agl")),)


def _bearing(point: str | None) -> float | None:
    return 45.0 * _COMPASS.index(point) if point else None


def _manner(order: Order) -> dict[str, Any]:
    """The keywords that all level flight shares. A speed that is given says how slow."""
    pace = "slow" if order.has("slow") and not order.has("speed") else None
    nose = {"heading": _bearing(order.word("facing")), "facing": order.word("watching")}
    return {"pace": pace, "agl": order.number("agl"), **nose}


def _nose(order: Order) -> dict[str, Any]:
    return _manner(order) | {"nose": "held" if order.has("same_heading") else None}


def _move(order: Order, _: Scene) -> a.Plan:
    way, distance = cast(a.Direction, order.word("way", "point")), order.number("distance") or 0
    return (a.Move(way, distance, order.number("speed"), order.number("altitude"), **_manner(order)),)


def _slant(*_: object) -> a.Plan:
    raise Unclear(Code.ASK_ONE_AT_A_TIME, (a.Move("forward", 3), a.Move("right", 3)))


def _go_to(order: Order, scene: Scene) -> a.Plan:
    altitude, speed = order.number("altitude"), order.number("speed")
    if order.missing == ("goal",):
        raise Unclear(Code.ASK_PLACE, (a.Move("north", 8),))
    if order.has("lat"):
        return (a.Goto(None, order.number("lat"), order.number("lon"), altitude, speed, **_nose(order)),)
    if order.has("back", "northing", "easting"):
        north, east = _position(order, scene)
        return (a.Goto(north=north, east=east, altitude=altitude, speed=speed, **_route(order)),)
    if order.has("offset", "over", "detour"):
        beside: dict[str, Any] = {
            "side": order.word("beside"),
            "offset": order.number("offset"),
            "over": order.number("over"),
        }
        return (a.Goto(order.word(*GOALS), altitude=altitude, speed=speed, **beside, **_route(order)),)
    origin = [place for place in order.words("origin") if place not in scene.places]
    places = [
        *origin,
        *order.words("via", "stop"),
        *order.words(*GOALS, "onto"),
    ]
    if len(places) > 1 and altitude is None and speed is None:
        return (a.WaypointNav(tuple(places), **_round(order)),)
    legs = (a.Goto(to, altitude=None if i else altitude, speed=speed, **_nose(order)) for i, to in enumerate(places))
    stops: list[a.Plan] = [(leg, a.Camera("photo")) if order.has("each") else (leg,) for leg in legs]
    return sum(stops, ())


def _round(order: Order) -> dict[str, Any]:
    return _nose(order) | {"photo": "each" if order.has("each", "shooting_each") else None}


def _route(order: Order) -> dict[str, Any]:
    return _nose(order) | {"route": "detour" if order.has("detour") else None}


def _position(order: Order, scene: Scene) -> tuple[float, float]:
    """From the site's anchor, which is the ホーム that we report a position from, wherever the last take-off was."""
    if order.has("back"):
        was = earlier_position(scene)
        return round(was.north_m, 2) + 0.0, round(was.east_m, 2) + 0.0
    north, east = order.number("northing") or 0, order.number("easting") or 0
    north, east = -north if order.has("southward") else north, -east if order.has("westward") else east
    return round(north, 2) + 0.0, round(east, 2) + 0.0


def _over_home(order: Order, _: Scene) -> a.Plan:
    return (a.Goto(above="home", altitude=order.number("altitude"), speed=order.number("speed"), **_route(order)),)


def _come_home(order: Order, _: Scene) -> a.Plan:
    return (*map(a.Goto, order.words("via")), a.Rth())


def _repeated(step: a.Action, times: float | None) -> a.Plan:
    if times is not None and times not in range(1, MOST_REPEATS + 1):
        raise Unclear(Code.ASK_AMOUNT, (step,))
    return (step,) * int(times or 1)


def _turn(order: Order, _: Scene) -> a.Plan:
    angle = order.number("angle") or round(360 * (order.number("turns", "laps") or 0), 3)
    return (a.Rotate(cast(a.Side, order.word("side")), angle),)


def _face(order: Order, _: Scene) -> a.Plan:
    if (hour := order.number("hour")) is None:
        heading = order.number(*_HEADINGS) if order.has(*_HEADINGS) else _bearing(order.word("point"))
        return (a.Rotate(heading=heading, place=order.word("sight"), to="home" if order.has("home_sight") else None),)
    if hour not in range(1, 12) or hour == 6:
        raise Unclear(Code.ASK_DIRECTION, (a.Rotate("right", 180),))
    return (a.Rotate("right", 30 * hour) if hour < 6 else a.Rotate("left", 360 - 30 * hour),)


def _orbit(order: Order, _: Scene) -> a.Plan:
    spin: a.Spin = "cw" if order.word("side") == "right" else "ccw"
    laps = order.number("laps", "rounds", "turns") or round((order.number("angle") or 0) / 360, 3)
    centre = order.word("centre", "circled")
    return (
        a.Orbit(
            order.number("radius") or (order.number("diameter") or 0) / 2, spin, laps, centre, _manner(order)["pace"]
        ),
    )


def _photograph(order: Order, _: Scene) -> a.Plan:
    aim = (a.Camera("gimbal", -90),) if order.has("below") else ()
    return (*aim, *_repeated(a.Camera("photo"), order.number("count")))


def _record(order: Order, _: Scene) -> a.Plan:
    duration = order.number("duration")
    return (a.Camera("video_start"), *((a.Hover(duration), a.Camera("video_stop")) if duration else ()))


def _tilt(order: Order, scene: Scene) -> a.Plan:
    """An angle counts from level, unless the camera is raised or lowered by it."""
    angle = (order.number("tilted") or 0) * (1 if order.word("tilt") == "up" else -1)
    pitch_deg = scene.context.pitch_deg or 0
    if order.has("pitch"):
        return (a.Camera("gimbal", order.number("pitch")),)
    if is_a_nudge(order):
        return (a.Camera("gimbal", round(pitch_deg + angle, 3)),)
    is_beyond = pitch_deg * angle < 0 and abs(pitch_deg) > abs(angle)
    stops_short_of_level = is_beyond and "by_angle" in order.marks  # 45度まで上げて, from straight down
    return (a.Camera("gimbal", -angle if stops_short_of_level else angle),)


def _query(order: Order, scene: Scene) -> a.Plan:
    """機体の状態 names a reading, but in GPSの状態 the word only follows one."""
    said, is_flat = order.words("sensor") or order.words("unit"), not scene.surroundings.has_terrain
    instead = {"ground": "altitude"} if is_flat else {}
    instead |= {"battery": "endurance"} if order.has("how_long") else {}
    sensors = dict.fromkeys(instead.get(sensor, sensor) for sensor in said)
    return tuple(a.Query(cast(a.Sensor, sensor)) for sensor in sensors if sensor != "status" or len(sensors) == 1)


def _limit(order: Order, _: Scene) -> a.Plan:
    return (
        a.SetLimit(**{order.word("limited") or "max_speed": order.number("most", "target", "fastest", "capped_at")}),
    )


def _rule(order: Order, _: Scene) -> a.Plan:
    condition = f"{order.word('sign')}{plain_number(round(order.number('level') or 0, 3))}"
    return (a.If(cast(a.NumericSensor, order.word("watched")), condition, cast(a.Fallback, order.word("fallback"))),)


_TAKES_A_HEIGHT = ("take_off", "climb", "level", "move", "go_to", "over_home", *JOBS)
_FROM_ITS_OWN_GROUND = ("take_off", "inspect", "limit")
_HEIGHTS = ("altitude", "target", "reached", "figure")
_DOES: Mapping[str, Callable[[Order, Scene], a.Plan]] = {
    "take_off": lambda order, _: (a.Takeoff(order.number("altitude", "target", "distance")),),
    "land": lambda *_: (a.Land(),),
    "come_home": _come_home,
    "go_home": _come_home,
    "over_home": _over_home,
    "hover": _hover,
    "climb": _climb,
    "level": _level,
    "move": _move,
    "again": lambda _, scene: repeated(scene),
    "take_route": lambda _, scene: offered_route(scene),
    "slant": _slant,
    "go_to": _go_to,
    "arrive": lambda order, scene: tuple(a.Goto(to) for to in order.words("spoken") if to not in scene.places),
    "patrol": lambda order, _: _repeated(a.Patrol(order.word("route") or "", **_round(order)), order.number("laps")),
    "turn": _turn,
    "face": _face,
    "orbit": _orbit,
    "around": works.around,
    "standoff": works.standoff,
    "survey": works.survey,
    "inspect": works.inspect,
    "job": lambda order, _: (a.SavedJob(order.word("job") or ""),),
    "go_on": works.go_on,
    "teach": lambda order, _: (a.Teach(order.word("name") or ""),),
    "save_job": lambda order, _: (a.SaveJob(order.word("name") or ""),),
    "forbid": lambda order, _: (a.Forbid(order.number("radius") or 0, order.word("name")),),
    "note": lambda order, _: (a.Note(order.word("note") or ""),),
    "photograph": _photograph,
    "photograph_each": works.photograph_each,
    "shoot_at_intervals": lambda order, _: (a.Camera("interval_start", interval=order.number("interval")),),
    "stop_intervals": lambda *_: (a.Camera("interval_stop"),),
    "record": _record,
    "stop_recording": lambda *_: (a.Camera("video_stop"),),
    "tilt": _tilt,
    "query": _query,
    "plan_route": lambda order, _: (a.PlanRoute(order.word("goal") or ""),),
    "limit": _limit,
    "rule": _rule,
}
