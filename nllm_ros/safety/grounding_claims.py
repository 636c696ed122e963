"""What a sentence must say for a step to be asked for.

A plan is first spelt out as claims, one for each thing done, so that two spellings of one flight make the same
claims: a WAYPOINT_NAV and its GOTOs, or a MOVE with an altitude and a climb before a MOVE.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from nllm_ros.domain import actions as a
from nllm_ros.domain.evidence import Cue, CueKind, altitude_after

_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_GO = "go advance head fly return bring_back do"
_TURN = "turn round reverse face aim"
_BRING = "go set do return bring_back"
_HALT = "hover wait stop quit"
_UP = ("up raise", "up zenith")
_DOWN = ("down lower alight", "down nadir")
_PITCHES: dict[float, tuple[str, ...]] = {-90: ("nadir",), 0: ("level", "forward"), 90: ("zenith",)}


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
    goes_without_saying: bool = False


def claims(plan: a.Plan, altitude_m: float | None) -> Iterator[Claim]:
    """``altitude_m`` is where the plan begins, if that is known."""
    place = None
    for action in plan:
        if isinstance(action, a.Takeoff):
            yield _TAKEOFF
            yield from _first_to(action.altitude, 0, a.DEFAULT_TAKEOFF_M)
        elif isinstance(action, a.WaypointNav):
            yield from (_visit(Cue("place", waypoint)) for waypoint in action.waypoints)
        else:
            if isinstance(action, a.Move | a.Goto):
                yield from _first_to(action.altitude, altitude_m, altitude_m)
            yield _claim_of(action, place)
        altitude_m = altitude_after(action, altitude_m)
        place = action.place if isinstance(action, a.Goto) else None


def _claim_of(action: a.Action, just_reached: str | None) -> Claim:
    match action:
        case a.Land():
            return _LAND
        case a.Rth():
            return _RTH
        case a.Hover():
            return _hover(action.duration)
        case a.Ascend() | a.Descend():
            return _climb(action)
        case a.Move():
            return _move(action)
        case a.Rotate():
            return _rotate(action)
        case a.Goto():
            return _visit(*_named("place", action.place), *_amounts(lat=action.lat, lon=action.lon, speed=action.speed))
        case a.Patrol():
            return _claim(_say(f"patrol round circle {_GO}", Cue("route", action.location), topics="path"))
        case a.Orbit():
            return _orbit(action, just_reached)
        case a.PlanRoute():
            goal = Cue("place", action.place)
            return _claim(_say("tell plan", _topic("path"), goal))
        case a.Camera():
            return _camera(action)
        case a.Query():
            return _claim(_say("tell", _topic(action.sensor)))
        case a.SetLimit():
            return _limit(action)
        case a.If():
            then = {"HOVER": _hover(None), "RTH": _RTH, "LAND": _LAND}[action.action]
            return Claim(then.wordings, (_topic(action.sensor), Cue("comparison", action.comparison, action.threshold)))
    return _claim()  # no wording asks for it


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


_TAKEOFF = _claim(_say("takeoff", topics="ground", ways="up zenith"), _say("fly", _topic("vehicle")))
_LAND = _claim(
    _say("land", topics="ground", ways="nadir"),
    _say(_DOWN[0], _topic("ground"), ways="nadir"),
    _say("alight", _topic("here"), ways="nadir"),
)
_RTH = _claim(
    _say("rth return", topics="home return_and_land"),
    _say(f"land alight {_GO}", _topic("home"), topics="return_and_land"),
)


def _hover(duration_s: float | None) -> Claim:
    needs = _amounts(duration=duration_s)
    return _claim(_say(_HALT, *needs), _say("keep", *needs, topics="altitude"))


def _first_to(goal_m: float | None, from_m: float | None, anyway_m: float | None) -> Iterator[Claim]:
    """The climb or descent that an ``altitude`` argument stands for. From an unknown height, it may be either."""
    if goal_m is not None:
        senses = [_UP] * (from_m is None or goal_m >= from_m) + [_DOWN] * (from_m is None or goal_m <= from_m)
        yield Claim(tuple(_to_altitude(goal_m, *sense) for sense in senses), goes_without_saying=goal_m == anyway_m)


def _to_altitude(altitude_m: float, verbs: str, ways: str) -> Wording:
    return _say(f"{verbs} set keep {_GO}", Cue("altitude", value=altitude_m), topics="altitude", ways=ways)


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
            *(_say(f"{_TURN} {_BRING}", side, *angle, topics=nose) for side in _sides(action.direction == "right"))
        )
    goals = _named("place", action.place)
    wordings = []
    if action.heading is not None:
        heading = Cue("heading", value=action.heading)
        wordings.append(_say(f"{_TURN} {_BRING}", heading, topics=nose))
        goals = [_way(point) for index, point in enumerate(_COMPASS) if 45 * index == action.heading % 360]
    for goal in goals:
        wordings.append(_say("turn reverse face aim" + " round" * (goal.kind != "place"), goal, topics=nose))
        wordings += [_say(f"round {_BRING}", goal, _topic(topic), topics=nose) for topic in nose.split()]
    return _claim(*wordings)


def _orbit(action: a.Orbit, just_reached: str | None) -> Claim:
    """After a flight to a place, that place is the centre without saying so."""
    centres = [_named("place", action.place), *([[]] * (action.place == just_reached))]
    extents = Cue("laps", value=action.laps), Cue("angle", value=action.laps * 360)
    radius = Cue("radius", value=action.radius)
    asks = product(_sides(action.direction == "cw"), extents, centres)
    verbs = f"circle turn round patrol {_GO}"
    return _claim(*(_say(verbs, radius, side, extent, *centre, topics="circle") for side, extent, centre in asks))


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
    verbs, way = ("up raise", _way("up")) if pitch_deg > 0 else ("down lower alight", _way("down"))
    pointing = f"aim face tilt set do go turn bring_back {verbs}"
    size, signed = Cue("angle", value=abs(pitch_deg)), Cue("angle", value=pitch_deg)
    asks = [(verbs, [size]), (pointing, [way, size])]
    if pitch_deg <= 0:
        asks += [(pointing, [signed]), (pointing, [way, signed])]
    for level in _PITCHES.get(pitch_deg, ()):
        reaching = f"{pointing} up raise" if pitch_deg == 0 else pointing
        asks += [(reaching, [_way(level), *angle]) for angle in ([], [size], [signed])]
    parts = product(asks, ("camera", "pitch"))
    return _claim(*(_say(verb, _topic(it), *needs, topics="camera pitch nose facing") for (verb, needs), it in parts))


def _limit(action: a.SetLimit) -> Claim:
    if action.max_speed is not None:
        return _claim(_say("limit", *_amounts(speed=action.max_speed), topics="limit speed"))
    if action.max_altitude is not None:
        heights = _amounts(altitude=action.max_altitude, distance=action.max_altitude)
        return _claim(*(_say("limit", height, _topic("altitude"), topics="limit") for height in heights))
    distance, radius = _amounts(distance=action.max_range, radius=action.max_range)
    asks = [[distance, _topic("range")], [distance, _topic("home")], [radius]]
    return _claim(*(_say("limit", *needs, topics="limit range home") for needs in asks))
