"""The phrase reader: chooses the action for each request, and answers only if every phrase found a use."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.domain.reading import Declined, Reading, Understood, Unread
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese import instruments, motions
from nllm_ros.japanese.clauses import (
    COMPASS,
    GOING,
    HALTING,
    HEADED,
    LIGHT,
    MOVE_EXAMPLE,
    SETTING,
    SINKING,
    TURNING,
    UP_OR_DOWN,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.frame import Frame
from nllm_ros.japanese.vetting import SPEED_EXAMPLE, strangers
from nllm_ros.japanese.words import Kind, Word, written


def read(requests: list[Clause], start: Pose | None, standing_at: frozenset[str]) -> Reading:
    """``standing_at`` names the places where the vehicle now is."""
    plan: list[a.Action] = []
    unread = ""
    altitude_m = start.altitude_m if start else None
    for request in requests:
        unknown = [*strangers(request), *([request.verb] if request.verb and request.sense == "unknown" else [])]
        unread = unread or written(unknown[:1])
        try:
            steps = _read_one(request.without(*unknown), altitude_m, standing_at)
        except Objection as objection:
            if not unknown:
                return Declined(objection.refusal)
            continue
        for step in steps:
            plan[-1:] = _after(plan[-1], step) if plan else [step]
            altitude_m = a.altitude_after(step, altitude_m)
        standing_at = motions.ends_at(request)
    return (
        Unread(Refusal(Code.UNKNOWN_WORDING, name=unread), tuple(plan), (unread,))
        if unread
        else Understood(tuple(plan))
    )


def _read_one(request: Clause, altitude_m: float | None, standing_at: frozenset[str]) -> a.Plan:
    frame = Frame(request)
    steps = _without_motion(frame) or _motion(frame, altitude_m, standing_at)
    if frame.left:
        raise _left_over(frame.left)
    return instruments.rule(request.condition.parts[0], steps) if request.condition else steps


def _left_over(parts: list[Word]) -> Objection:
    if parts[0].of(Kind.AMOUNT, "speed"):
        return Objection(Code.ASK_AGAIN, SPEED_EXAMPLE)
    return Objection(Code.UNKNOWN_WORDING, written(parts))


def _without_motion(frame: Frame) -> a.Plan:
    request, sense = frame.clause, frame.sense
    if sense in ("tell", "plan") and request.about("path"):
        return instruments.plan_route(frame)
    if sense == "tell":
        return instruments.query(frame)
    if sense == "limit":
        return instruments.set_limit(frame)
    if sense == "record" or request.about("video") or (request.about("camera") and sense in ("stop", "quit")):
        return instruments.film(frame)
    if sense in ("shoot", "take") or (request.about("photo") and sense in (*LIGHT, "fall_below")):
        return instruments.photograph(frame)
    if request.about("camera", "pitch") and sense in (
        *SETTING,
        *VERTICAL,
        "aim",
        "face",
        "tilt",
        "bring_back",
        "go",
        "turn",
    ):
        return instruments.tilt(frame)
    return ()


def _motion(frame: Frame, altitude_m: float | None, standing_at: frozenset[str]) -> a.Plan:
    request, sense = frame.clause, frame.sense
    measured = bool(request.all(Kind.AMOUNT))
    if sense == "takeoff" or (
        sense == "fly" and request.about("vehicle") and not request.slots and not request.about("home")
    ):
        return motions.takeoff(frame)
    if sense == "rth" or (sense == "return" and not request.slots):
        return motions.go_home(frame)
    if request.about("home") and sense in (*GOING, *LIGHT, "land", "alight"):
        return motions.go_home(frame)
    touches_down = request.about("ground") or (sense == "alight" and request.about("here", "there"))
    if sense == "land" or (sense in SINKING and touches_down and not measured):
        return motions.land(frame)
    if sense in HALTING or (sense == "keep" and not request.all(Kind.AMOUNT, "altitude")):
        return motions.hover(frame)
    if sense not in (*SETTING, *GOING, *HEADED, *VERTICAL, *TURNING, "patrol", "keep", "unknown"):
        raise Objection(Code.NO_SUCH_ABILITY, request.text)
    return _by_its_phrases(frame, altitude_m, standing_at)


def _by_its_phrases(frame: Frame, altitude_m: float | None, standing_at: frozenset[str]) -> a.Plan:
    """Verbs such as 回る, 行く and する say little, so the phrases decide."""
    request, sense = frame.clause, frame.sense
    places = request.all(Kind.PLACE)
    if request.all(Kind.ROUTE) or (sense == "patrol" and not places):
        return motions.patrol(frame)
    if sense == "circle" or request.all(Kind.AMOUNT, "radius", "laps"):
        return motions.orbit(frame)
    tours = sense == "round" and bool(places) and not request.about("nose")
    faces = request.about("nose", "bearing") or any(
        part.suffix == "facing" for part in request.all(Kind.DIRECTION, *COMPASS, "left", "right")
    )
    angled = bool(request.all(Kind.AMOUNT, "angle", "heading") or request.all(Kind.DIRECTION, "cw", "ccw"))
    if (sense in TURNING and not tours) or (
        sense in (*SETTING, "go", "bring_back", "return", "unknown")
        and (faces or angled)
        and not request.all(Kind.AMOUNT, "distance")
    ):
        return motions.rotate(frame)
    if (places or request.all(Kind.AMOUNT, "lat", "lon")) and sense not in (*VERTICAL, *HEADED, "set", "keep"):
        return motions.goto(frame, standing_at)
    level = [part for part in request.all(Kind.DIRECTION) if part.sense not in UP_OR_DOWN]
    backs_off = request.said.startswith(("下が", "さが", "下げ", "さげ")) and [part.sense for part in level] == [
        "backward"
    ]
    if backs_off or (sense not in VERTICAL and (level or sense in HEADED)):
        return motions.move(frame)
    if sense in VERTICAL or request.all(Kind.DIRECTION) or request.all(Kind.AMOUNT, "altitude"):
        return motions.climb(frame, altitude_m)
    if request.all(Kind.AMOUNT, "distance") or sense in GOING:
        return motions.move(frame)
    raise _left_over(frame.left) if request.all(Kind.AMOUNT, "speed") else Objection(Code.ASK_AGAIN, MOVE_EXAMPLE)


def _after(previous: a.Action, step: a.Action) -> list[a.Action]:
    """離陸して高度3mまで上昇 is one take-off: from the usual height, that "climb" would be a descent."""
    if previous == a.Takeoff() and isinstance(step, a.Ascend | a.Descend) and step.altitude is not None:
        return [a.Takeoff(step.altitude)]
    return [previous, step]
