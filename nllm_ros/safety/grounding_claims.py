"""What a sentence must say for a step to be asked for.

A plan is first spelt out as claims, one for each thing done, so that two spellings of one flight make the same
claims: a WAYPOINT_NAV and its GOTOs, or a MOVE with an altitude and a climb before a MOVE.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from typing_extensions import assert_never

from nllm_ros.domain import actions as a
from nllm_ros.domain.evidence import Cue, CueKind

_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_GO = "go advance head fly return bring_back do"
_TURN = "turn round reverse face aim"
_HALT = "hover wait stop quit"
_UP = ("up raise", "up zenith")
_DOWN = ("down lower alight", "down nadir")


@dataclass(frozen=True, slots=True)
class Wording:
    """One way to ask for a step: one of the verbs, all that it needs, and besides only what it allows."""

    verbs: frozenset[str]
    needs: tuple[Cue, ...]
    allows: frozenset[Cue]


@dataclass(frozen=True, slots=True)
class Claim:
    wordings: tuple[Wording, ...]
    condition: tuple[Cue, ...] = ()


def claims(plan: a.Plan, altitude_m: float | None) -> Iterator[Claim]:
    """``altitude_m`` is where the plan begins, if that is known."""
    for action in plan:
        yield from _claims(action, altitude_m)
        altitude_m = altitude_after(action, altitude_m)


def altitude_after(action: a.Action, altitude_m: float | None) -> float | None:
    match action:
        case a.Takeoff(altitude=None):
            return a.DEFAULT_TAKEOFF_M
        case a.Takeoff() | a.Ascend() | a.Descend() | a.Move() | a.Goto() if action.altitude is not None:
            return action.altitude
        case a.Ascend() | a.Descend() if altitude_m is not None and action.distance is not None:
            return altitude_m + (action.distance if isinstance(action, a.Ascend) else -action.distance)
    return altitude_m


def _claims(action: a.Action, altitude_m: float | None) -> list[Claim]:
    match action:
        case a.Takeoff():
            lift = _claim(_say("takeoff", topics="ground", ways="up zenith"), _say("fly", _topic("vehicle")))
            return [lift, *_first_to(action.altitude, 0)]
        case a.Land():
            return [_LAND]
        case a.Rth():
            return [_RTH]
        case a.Hover():
            return [_hover(action.duration)]
        case a.Ascend() | a.Descend():
            return [_climb(action)]
        case a.Move():
            return [*_first_to(action.altitude, altitude_m), _move(action)]
        case a.Rotate():
            return [_rotate(action)]
        case a.Goto():
            goal = _named("place", action.place) + _amounts(lat=action.lat, lon=action.lon)
            return [*_first_to(action.altitude, altitude_m), _visit(*goal, *_amounts(speed=action.speed))]
        case a.WaypointNav():
            return [_visit(Cue("place", place)) for place in action.waypoints]
        case a.Patrol():
            return [_claim(_say(f"patrol round circle {_GO}", Cue("route", action.location), topics="path"))]
        case a.Orbit():
            return [_orbit(action)]
        case a.PlanRoute():
            return [
                _claim(_say("tell plan", _topic("path"), Cue("place", action.place), topics="range detail battery"))
            ]
        case a.Camera():
            return [_camera(action)]
        case a.Query():
            return [_claim(_say("tell", _topic(action.sensor)))]
        case a.SetLimit():
            return [_limit(action)]
        case a.If():
            then = {"HOVER": _hover(None), "RTH": _RTH, "LAND": _LAND}[action.action]
            return [
                Claim(then.wordings, (_topic(action.sensor), Cue("comparison", action.comparison, action.threshold)))
            ]
        case a.EmergencyStop() | a.Reject():
            return [_claim()]
        case _:  # pragma: no cover
            assert_never(action)


def _say(verbs: str, *needs: Cue, topics: str = "", ways: str = "") -> Wording:
    allows = [*map(_topic, f"vehicle here {topics}".split()), *map(_way, ways.split())]
    return Wording(frozenset(verbs.split()), needs, frozenset(allows))


def _claim(*wordings: Wording) -> Claim:
    return Claim(wordings)


def _topic(word: str) -> Cue:
    return Cue("topic", word)


def _way(word: str) -> Cue:
    return Cue("direction", word)


def _named(kind: CueKind, name: str | None) -> list[Cue]:
    return [] if name is None else [Cue(kind, name)]


def _amounts(**values: float | None) -> list[Cue]:
    return [Cue(kind, value=value) for kind, value in values.items() if value is not None]  # type: ignore[arg-type]


_LAND = _claim(
    _say("land", topics="ground", ways="nadir"),
    _say(_DOWN[0], _topic("ground"), ways="nadir"),
    _say("alight", _topic("here"), ways="nadir"),
)
_RTH = _claim(_say("rth return", topics="home ground"), _say(f"land alight {_GO}", _topic("home"), topics="ground"))


def _hover(duration_s: float | None) -> Claim:
    needs = _amounts(duration=duration_s)
    return _claim(_say(_HALT, *needs), _say("keep", *needs, topics="altitude"))


def _first_to(goal_m: float | None, from_m: float | None) -> list[Claim]:
    """The climb or descent that an ``altitude`` argument stands for. From an unknown height, it may be either."""
    if goal_m is None:
        return []
    senses = [_UP] * (from_m is None or goal_m >= from_m) + [_DOWN] * (from_m is None or goal_m <= from_m)
    return [_claim(*(_to_altitude(goal_m, *sense) for sense in senses))]


def _to_altitude(altitude_m: float, verbs: str, ways: str) -> Wording:
    return _say(f"{verbs} set keep takeoff_to {_GO}", Cue("altitude", value=altitude_m), topics="altitude", ways=ways)


def _climb(action: a.Ascend | a.Descend) -> Claim:
    verbs, ways = _UP if isinstance(action, a.Ascend) else _DOWN
    if action.altitude is not None:
        return _claim(_to_altitude(action.altitude, verbs, ways))
    distance = _amounts(distance=action.distance)
    by_way = (_say(f"set {_GO}", _way(way), *distance, topics="altitude facing") for way in ways.split())
    return _claim(_say(verbs, *distance, topics="altitude", ways=ways), *by_way)


def _move(action: a.Move) -> Claim:
    way, amounts = action.direction, _amounts(distance=action.distance, speed=action.speed)
    verbs = _GO + (" forward" if way in _COMPASS else " down lower" if way == "backward" else "")
    return _claim(
        _say(verbs, _way(way), *amounts, topics="facing range", ways="level"),
        _say(way, *amounts, topics="range", ways=f"level {way}"),
    )


def _visit(*needs: Cue) -> Claim:
    return _claim(_say(_GO, *needs, topics="path gps"))


def _sides(clockwise: bool) -> tuple[Cue, Cue]:
    return (_way("right"), _way("cw")) if clockwise else (_way("left"), _way("ccw"))


def _rotate(action: a.Rotate) -> Claim:
    nose = "nose bearing facing"
    if action.direction is not None:
        angle = _amounts(angle=action.angle)
        return _claim(
            *(_say(f"{_TURN} go set do", side, *angle, topics=nose) for side in _sides(action.direction == "right"))
        )
    goals = _named("place", action.place)
    wordings = []
    if action.heading is not None:
        heading = Cue("heading", value=action.heading)
        wordings.append(_say(f"{_TURN} go set do", heading, topics=nose))
        goals = [_way(point) for index, point in enumerate(_COMPASS) if 45 * index == action.heading % 360]
    for goal in goals:
        wordings.append(_say("turn reverse face aim" + " round" * (goal.kind != "place"), goal, topics=nose))
        wordings += [_say("round go set do", goal, _topic(topic), topics=nose) for topic in nose.split()]
    return _claim(*wordings)


def _orbit(action: a.Orbit) -> Claim:
    needs = [*_amounts(radius=action.radius), *_named("place", action.place)]
    extents = Cue("laps", value=action.laps), Cue("angle", value=action.laps * 360)
    verbs = f"circle turn round patrol {_GO}"
    sides = _sides(action.direction == "cw")
    return _claim(*(_say(verbs, side, extent, *needs, topics="circle") for side in sides for extent in extents))


def _camera(action: a.Camera) -> Claim:
    photo, video, camera = map(_topic, ("photo", "video", "camera"))
    if action.action == "photo":
        return _claim(_say("shoot", topics="photo camera"), _say("take do fall_below", photo, topics="camera"))
    if action.action == "video_start":
        return _claim(_say("record", topics="video camera"), _say("shoot take start round do", video, topics="camera"))
    if action.action == "video_stop":
        return _claim(_say("stop quit finish fall_below", video, topics="camera"), _say("stop quit", camera))
    return _claim() if action.pitch is None else _gimbal(action.pitch)


def _gimbal(pitch_deg: float) -> Claim:
    verbs, ways = _UP if pitch_deg > 0 else _DOWN
    pointing, size = "aim face tilt set do go turn bring_back", Cue("angle", value=abs(pitch_deg))
    asks: list[tuple[str, list[Cue]]] = [(verbs, [size]), (f"{pointing} {verbs}", [_way(ways.split()[0]), size])]
    if pitch_deg <= 0:
        signed = Cue("angle", value=pitch_deg)
        asks += [(f"{pointing} {verbs}", [signed]), (f"{pointing} {verbs}", [_way("down"), signed])]
    for level in {-90.0: ["nadir"], 0.0: ["level", "forward"], 90.0: ["zenith"]}.get(pitch_deg, []):
        either = f"{pointing} {verbs} {_UP[0] if pitch_deg == 0 else ''}"
        asks += [(either, [_way(level), *angle]) for angle in ([], [size], [Cue("angle", value=pitch_deg)])]
    topics = "camera pitch nose facing"
    return _claim(
        *(_say(verb, _topic(it), *needs, topics=topics) for verb, needs in asks for it in ("camera", "pitch"))
    )


def _limit(action: a.SetLimit) -> Claim:
    asks: list[tuple[list[Cue], str]] = []
    if action.max_speed is not None:
        asks = [(_amounts(speed=action.max_speed), "speed")]
    elif action.max_altitude is not None:
        metres = _amounts(altitude=action.max_altitude, distance=action.max_altitude)
        asks = [([amount, _topic("altitude")], "altitude") for amount in metres]
    else:
        metres = _amounts(distance=action.max_range)
        asks = [([*metres, _topic(topic)], "range home") for topic in ("range", "home", "radius")]
        asks.append((_amounts(radius=action.max_range), "range home"))
    return _claim(
        *(_say("limit", *needs, topics=f"limit {topics}") for needs, topics in asks),
        *(_say("set do raise lower", _topic("limit"), *needs, topics=f"limit {topics}") for needs, topics in asks),
    )
