"""What each kind of order does: one function for each ``does`` of data/frames.yaml."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, cast, get_args

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.render import plain_number
from nllm_ros.japanese.grammar.order import GOALS, Order
from nllm_ros.japanese.grammar.references import earlier_position, is_a_nudge, offered_route, repeated
from nllm_ros.japanese.grammar.scene import Scene, Unclear

MOST_REPEATS = 20
_HEADINGS = ("heading", "stated", "azimuth")
_COMPASS = get_args(a.Compass)


def steps_of(order: Order, scene: Scene) -> a.Plan:
    """A wait, a place and a height that an order is done at come first, unless its own action has room for them."""
    steps = _DOES[order.does](order, scene)
    before: list[a.Action] = [a.Hover(delay)] if (delay := order.number("delay")) else []
    height = order.number("altitude") if order.does not in _TAKES_A_HEIGHT else None
    place = order.word("at", "onto") if order.does != "go_to" else None
    if place and place not in scene.places:
        before += _over(a.Goto(place), height, scene)
    elif order.has("at_home"):
        before += _over(a.Goto(above="home"), height, scene)
    elif height is not None and height != scene.altitude_m:
        before += _to_height(height, scene)
    return (*before, *steps)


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
    return (kind(order.number("target", "altitude", "figure"), order.number("distance")),)


def _bearing(point: str | None) -> float | None:
    return 45.0 * _COMPASS.index(point) if point else None


def _manner(order: Order) -> dict[str, Any]:
    """The keywords that all level flight shares. A speed that is given says how slow."""
    pace = "slow" if order.has("slow") and not order.has("speed") else None
    return {"pace": pace, "heading": _bearing(order.word("facing")), "facing": order.word("watching")}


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
        return (a.WaypointNav(tuple(places), **_nose(order)),)
    return tuple(
        a.Goto(to, altitude=None if i else altitude, speed=speed, **_nose(order)) for i, to in enumerate(places)
    )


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


def _query(order: Order, _: Scene) -> a.Plan:
    """機体の状態 names a reading, but in GPSの状態 the word only follows one."""
    sensors = dict.fromkeys(order.words("sensor") or order.words("unit"))
    return tuple(a.Query(cast(a.Sensor, sensor)) for sensor in sensors if sensor != "status" or len(sensors) == 1)


def _limit(order: Order, _: Scene) -> a.Plan:
    return (
        a.SetLimit(**{order.word("limited") or "max_speed": order.number("most", "target", "fastest", "capped_at")}),
    )


def _rule(order: Order, _: Scene) -> a.Plan:
    condition = f"{order.word('sign')}{plain_number(round(order.number('level') or 0, 3))}"
    return (a.If(cast(a.NumericSensor, order.word("watched")), condition, cast(a.Fallback, order.word("fallback"))),)


_TAKES_A_HEIGHT = ("take_off", "climb", "level", "move", "go_to", "over_home")
_DOES: Mapping[str, Callable[[Order, Scene], a.Plan]] = {
    "take_off": lambda order, _: (a.Takeoff(order.number("altitude", "target", "distance")),),
    "land": lambda *_: (a.Land(),),
    "come_home": _come_home,
    "go_home": _come_home,
    "over_home": _over_home,
    "hover": _hover,
    "climb": _climb,
    "level": lambda order, scene: _to_height(order.number("target", "altitude") or 0, scene),
    "move": _move,
    "again": lambda _, scene: repeated(scene),
    "take_route": lambda _, scene: offered_route(scene),
    "slant": _slant,
    "go_to": _go_to,
    "arrive": lambda order, scene: tuple(a.Goto(to) for to in order.words("spoken") if to not in scene.places),
    "patrol": lambda order, _: _repeated(a.Patrol(order.word("route") or "", **_nose(order)), order.number("laps")),
    "turn": _turn,
    "face": _face,
    "orbit": _orbit,
    "photograph": _photograph,
    "record": _record,
    "stop_recording": lambda *_: (a.Camera("video_stop"),),
    "tilt": _tilt,
    "query": _query,
    "plan_route": lambda order, _: (a.PlanRoute(order.word("goal") or ""),),
    "limit": _limit,
    "rule": _rule,
}
