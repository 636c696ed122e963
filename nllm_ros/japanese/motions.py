"""Reads a request to fly. Each function takes the phrases that its action has a use for, and asks for what is missing."""

from typing import cast, get_args

from nllm_ros.domain import actions as a
from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.amounts import ORBIT_EXAMPLE
from nllm_ros.japanese.clauses import COMPASS, HEADED, MOVE_EXAMPLE, RISING, SINKING, Clause, Objection
from nllm_ros.japanese.frame import Frame
from nllm_ros.japanese.words import Kind, Word

MOST_REPEATS = 20
_IN_JAPANESE = ("前", "後ろ", "左", "右", "北", "北東", "東", "南東", "南", "南西", "西", "北西")
_NAMES = dict(zip(get_args(a.Direction), _IN_JAPANESE, strict=True))
_SIDES: dict[str, a.Side] = {"left": "left", "ccw": "left", "right": "right", "cw": "right"}


def takeoff(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.allow("ground")
    frame.direction("up", "zenith")
    return (a.Takeoff(frame.amount("altitude")),)


def land(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.allow("ground")
    frame.direction("nadir")
    return (a.Land(),)


def go_home(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.allow("home", "return_and_land")
    return (a.Rth(),)


def hover(frame: Frame) -> a.Plan:
    frame.allow_here()
    if frame.sense == "keep":
        frame.allow("altitude")
    return (a.Hover(frame.amount("duration")),)


def climb(frame: Frame, altitude_m: float | None) -> a.Plan:
    """``altitude_m`` is where the step begins, if that is known."""
    frame.allow_here()
    names_height = frame.allow("altitude")
    ways = {frame.direction("up", "zenith") and "up", frame.direction("down", "nadir") and "down"} - {""}
    ways |= {"up"} if frame.sense in RISING else {"down"} if frame.sense in SINKING else set()
    altitude, distance = frame.amount("altitude"), frame.amount("distance")
    if len(ways) > 1 or (altitude is not None and distance is not None):
        raise Objection(Code.ASK_ALTITUDE_OR_DISTANCE, "高度12mまで上昇して」か「3m上昇して")
    if altitude is None and distance is None:
        if frame.sense == "alight" and not names_height:
            raise Objection(Code.ASK_LAND_OR_DESCEND, "3m下降して")
        raise Objection(Code.ASK_AMOUNT, "3m下降して" if ways == {"down"} else "3m上昇して")
    if not ways:
        if altitude is None or altitude_m is None:
            raise Objection(Code.ASK_DIRECTION, f"高度{altitude or distance:g}mまで上昇して")
        ways = {"up" if altitude >= altitude_m else "down"}
    return ((a.Ascend if ways == {"up"} else a.Descend)(altitude, distance),)


def move(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.direction("level")
    direction, distance = frame.direction(*_NAMES), frame.amount("distance")
    if frame.sense in HEADED and not (frame.sense == "forward" and direction in COMPASS):
        direction = frame.sense if direction in ("", frame.sense) else ""
    if any(part.kind is Kind.DIRECTION for part in frame.left):
        raise Objection(Code.ASK_ONE_AT_A_TIME, "前に3m、右に3m移動して")
    if not direction:
        raise Objection(Code.ASK_DIRECTION, f"前に{distance or 8:g}m移動して")
    if distance is None:
        raise Objection(Code.ASK_AMOUNT, f"{_NAMES[direction]}に8m移動して")
    return (a.Move(cast(a.Direction, direction), distance, frame.amount("speed"), frame.amount("altitude")),)


def goto(frame: Frame, standing_at: frozenset[str]) -> a.Plan:
    frame.allow_here()
    frame.allow("path")
    altitude, speed = frame.amount("altitude"), frame.amount("speed")
    lat, lon = frame.amount("lat"), frame.amount("lon")
    if lat is not None or lon is not None:
        frame.allow("gps")
        if lat is None or lon is None:
            raise Objection(Code.ASK_PLACE, "北緯35.1234度、東経135.1234度へ移動して")
        return (a.Goto(lat=lat, lon=lon, altitude=altitude, speed=speed),)
    said = frame.take_all(Kind.PLACE)
    if frame.take(Kind.AMOUNT, "distance") or all(place.particle == "kara" for place in said):
        raise Objection(Code.ASK_ORDER, f"{said[0].sense}へ行ってから{MOVE_EXAMPLE}")
    if len(said) == 1 and (frame.sense in ("round", "patrol") or said[0].particle == "around"):
        raise Objection(Code.ASK_ORBIT, f"{said[0].sense}の周りを{ORBIT_EXAMPLE}")
    places = [
        place.sense for place in visiting_order(said) if place.particle != "kara" or place.sense not in standing_at
    ]
    if len(places) > 1 and altitude is None and speed is None:
        return (a.WaypointNav(tuple(places)),)
    return tuple(a.Goto(place, altitude=None if i else altitude, speed=speed) for i, place in enumerate(places))


def visiting_order(places: list[Word]) -> list[Word]:
    """B地点へA地点経由で visits A first, and so does B地点の前にA地点へ."""
    if len(places) == 2 and places[0].particle == "ahead_of":
        return places[::-1]
    last_via = max((index for index, place in enumerate(places) if place.particle == "via"), default=-1)
    if any(place.particle in ("ni", "made") for place in places[last_via + 1 :]):
        return places
    goals = [place for place in places[: last_via + 1] if place.particle in ("ni", "made")]
    return [*(place for place in places if not any(place is goal for goal in goals)), *goals]


def ends_at(request: Clause) -> frozenset[str]:
    """The place that a request leaves the vehicle at, if any."""
    only_faces_it = request.sense in ("face", "aim") or request.about("nose")
    return frozenset(() if only_faces_it else (place.sense for place in visiting_order(request.all(Kind.PLACE))[-1:]))


def patrol(frame: Frame) -> a.Plan:
    frame.allow("path")
    route = frame.take(Kind.ROUTE)
    if route is None:
        raise Objection(Code.ASK_PLACE, "（経路の名前）を巡回して")
    if route.particle not in ("", "wo", "no", "along", "de", "in_order", "wa", "mo"):
        raise Objection(Code.ASK_AGAIN, f"{route.sense}を巡回して")
    return (a.Patrol(route.sense),) * repeats(frame.amount("laps"), f"{route.sense}を1周して")


def repeats(count: float | None, example: str) -> int:
    if count is not None and count not in range(1, MOST_REPEATS + 1):
        raise Objection(Code.ASK_AMOUNT, example)
    return int(count or 1)


def rotate(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.allow("nose", "bearing")
    angle = frame.amount("angle")
    if side := frame.direction(*_SIDES):
        if angle is None:
            raise Objection(Code.ASK_AMOUNT, f"{_NAMES[_SIDES[side]]}に90度回って")
        return (a.Rotate(_SIDES[side], angle),)
    if angle is None:
        if point := frame.direction(*COMPASS):
            return (a.Rotate(heading=45 * COMPASS.index(point)),)
        if (heading := frame.amount("heading")) is not None:
            return (a.Rotate(heading=heading),)
        if place := frame.take(Kind.PLACE):
            return (a.Rotate(place=place.sense),)
    if frame.direction("up", "down", "zenith", "nadir"):
        raise Objection(Code.ASK_AGAIN, "カメラを真下に向けて")
    raise Objection(Code.ASK_DIRECTION, f"右に{abs(angle or (180 if frame.direction('backward') else 90)):g}度回って")


def orbit(frame: Frame) -> a.Plan:
    frame.allow_here()
    frame.allow("circle")
    place = frame.take(Kind.PLACE)
    radius, side, laps = frame.amount("radius"), frame.direction(*_SIDES), frame.amount("laps")
    if laps is None and (angle := frame.amount("angle")):
        laps = round(angle / 360, 3)
    if radius is None or not side or laps is None:
        spin = "反時計回り" if side and _SIDES[side] == "left" else "時計回り"
        circle = f"半径{radius or 8:g}mで{spin}に{laps or 1:g}周して"
        raise Objection(Code.ASK_ORBIT, (f"{place.sense}の周りを" if place else "") + circle)
    return (a.Orbit(radius, "cw" if _SIDES[side] == "right" else "ccw", laps, place and place.sense),)
