"""Which wordings ask for which step. Each is swept against every verb and every other cue, so none is wider than stated."""

import pytest

from nllm_ros.domain import actions as a
from nllm_ros.domain.evidence import Clause, Cue, Evidence
from nllm_ros.domain.result import Ok
from nllm_ros.domain.vehicle import Pose
from nllm_ros.safety.grounding import ground

GO = "go advance head fly return bring_back do"
TURN = "turn round reverse face aim"
BRING = "go set do return bring_back"
UP, DOWN = "up raise", "down lower alight"
POINT = "aim face tilt set do go turn bring_back"
NOSE = "nose bearing facing"
GIMBAL = "camera pitch nose facing"
VERBS = sorted(
    set(
        f"{GO} {TURN} {UP} {DOWN} takeoff land rth hover wait stop quit finish start forward backward north south left"
        " tilt circle patrol shoot take record tell plan set limit keep fall_below exceed pass".split()
    )
)
OTHER_CUES = (
    "vehicle here ground home return_and_land altitude facing range path gps nose bearing circle photo video camera pitch"
    " limit speed battery >up >down >zenith >nadir >level >forward >backward >left >right >cw >ccw >north >east"
    " place=Z route=Z distance=77 altitude=77 speed=77 angle=77 duration=77"
)


def vertical(verbs, ways):
    return [
        (verbs, "distance=4", f"altitude {ways}"),
        *((f"set {GO}", f"{way} distance=4", "altitude facing") for way in ways.split()),
    ]


def facing(goal, verbs):
    return [(verbs, goal, NOSE), *((f"round {BRING}", f"{goal} {topic}", NOSE) for topic in NOSE.split())]


def orbit(sides, extents, centre=""):
    verbs = f"circle turn round patrol {GO}"
    return [(verbs, f"radius=8 {side} {extent} {centre}", "circle") for side in sides for extent in extents]


def gimbal(*asks):
    return [(verbs, f"{it} {needs}", GIMBAL) for verbs, needs in asks for it in ("camera", "pitch")]


def downward(degrees):
    needs = (f">down angle={degrees}", f"angle=-{degrees}", f">down angle=-{degrees}")
    return [(DOWN, f"angle={degrees}"), *((f"{POINT} {DOWN}", each) for each in needs)]


def upward(degrees):
    return [(UP, f"angle={degrees}"), (f"{POINT} {UP}", f">up angle={degrees}")]


# A step, and each way to ask for it: the verbs, what is needed, and what else may be said. > marks a direction.
WORDINGS = {
    a.Takeoff(): [("takeoff", "", "ground >up >zenith"), ("fly", "vehicle", "")],
    a.Land(): [("land", "", "ground >nadir"), (DOWN, "ground", ">nadir"), ("alight", "here", ">nadir")],
    a.Rth(): [("rth return", "", "home return_and_land"), (f"land alight {GO}", "home", "return_and_land")],
    a.Hover(): [("hover wait stop quit", "", ""), ("keep", "", "altitude")],
    a.Hover(6): [("hover wait stop quit", "duration=6", ""), ("keep", "duration=6", "altitude")],
    a.Ascend(30): [(f"{UP} set keep {GO}", "altitude=30", "altitude >up >zenith")],
    a.Descend(9): [(f"{DOWN} set keep {GO}", "altitude=9", "altitude >down >nadir")],
    a.Ascend(distance=4): vertical(UP, ">up >zenith"),
    a.Descend(distance=4): vertical(DOWN, ">down >nadir"),
    a.Move("north", 4): [
        (f"{GO} forward", ">north distance=4", "facing range >level"),
        ("north", "distance=4", "range >level >north"),
    ],
    a.Move("backward", 4): [
        (f"{GO} down lower", ">backward distance=4", "facing range >level"),
        ("backward", "distance=4", "range >level >backward"),
    ],
    a.Move("left", 4, 2): [
        (GO, ">left distance=4 speed=2", "facing range >level"),
        ("left", "distance=4 speed=2", "range >level >left"),
    ],
    a.Rotate("right", 40): [(f"{TURN} {BRING}", f"{side} angle=40", NOSE) for side in (">right", ">cw")],
    a.Rotate("left", 40): [(f"{TURN} {BRING}", f"{side} angle=40", NOSE) for side in (">left", ">ccw")],
    a.Rotate(heading=91): [(f"{TURN} {BRING}", "heading=91", NOSE)],
    a.Rotate(heading=90): [(f"{TURN} {BRING}", "heading=90", NOSE), *facing(">east", TURN)],
    a.Rotate(heading=360): [(f"{TURN} {BRING}", "heading=360", NOSE), *facing(">north", TURN)],
    a.Rotate(place="A"): facing("place=A", "turn reverse face aim"),
    a.Goto("A"): [(GO, "place=A", "path gps")],
    a.Goto(lat=35, lon=135, speed=2): [(GO, "lat=35 lon=135 speed=2", "path gps")],
    a.WaypointNav(("A",)): [(GO, "place=A", "path gps")],
    a.Patrol("R"): [(f"patrol round circle {GO}", "route=R", "path")],
    a.Orbit(8, "cw", 2): orbit((">cw", ">right"), ("laps=2", "angle=720")),
    a.Orbit(8, "ccw", 0.5, "A"): orbit((">ccw", ">left"), ("laps=0.5", "angle=180"), "place=A"),
    a.PlanRoute("A"): [("tell plan", "path place=A", "")],
    a.Camera("photo"): [("shoot", "", "photo camera"), ("take do fall_below", "photo", "camera")],
    a.Camera("video_start"): [("record", "", "video camera"), ("shoot take start round do", "video", "camera")],
    a.Camera("video_stop"): [("stop quit finish fall_below", "video", "camera"), ("stop quit", "camera", "")],
    a.Camera("gimbal", -40): gimbal(*downward(40)),
    a.Camera("gimbal", 1): gimbal(*upward(1)),
    a.Camera("gimbal", -90): gimbal(
        *downward(90), *((f"{POINT} {DOWN}", f">nadir {angle}") for angle in ("", "angle=90", "angle=-90"))
    ),
    a.Camera("gimbal", 90): gimbal(*upward(90), *((f"{POINT} {UP}", f">zenith {angle}") for angle in ("", "angle=90"))),
    a.Camera("gimbal", 0): gimbal(
        *downward(0),
        *((f"{POINT} {DOWN} {UP}", f"{way} {angle}") for way in (">level", ">forward") for angle in ("", "angle=0")),
    ),
    a.Query("battery"): [("tell", "battery", "")],
    a.SetLimit(max_speed=4): [("limit", "speed=4", "limit speed")],
    a.SetLimit(max_altitude=40): [("limit", f"{kind}=40 altitude", "limit") for kind in ("altitude", "distance")],
    a.SetLimit(max_range=90): [
        ("limit", needs, "limit range home") for needs in ("distance=90 range", "distance=90 home", "radius=90")
    ],
}


def cue(word):
    kind, _, value = word.partition("=")
    if value:
        return Cue(kind, value) if value.isalpha() else Cue(kind, value=float(value))
    return Cue("direction", word[1:]) if word[0] == ">" else Cue("topic", word)


def is_grounded(step, verb, words):
    clause = Clause("", (Cue("verb", verb), *map(cue, words)))
    return ground((step,), Evidence((clause,)), Pose(altitude_m=20, airborne=True)) == Ok(None)


def is_listed(step, verb, words):
    cues = set(map(cue, words))
    return any(
        verb in verbs.split()
        and set(map(cue, needs.split())) <= cues <= set(map(cue, f"{needs} {may} vehicle here".split()))
        for verbs, needs, may in WORDINGS[step]
    )


def near_misses(verbs, needs):
    """The wording with each other verb, with each other cue added, and with each need left out."""
    yield from ((verb, needs) for verb in VERBS)
    for verb in {verbs[0], verbs[-1]}:
        yield from ((verb, [*needs, other]) for other in OTHER_CUES.split() if other not in needs)
        yield from ((verb, [each for each in needs if each != gone]) for gone in needs)


@pytest.mark.parametrize("step", WORDINGS, ids=repr)
def test_a_step_is_grounded_by_its_wordings_and_by_no_other(step):
    for verbs, needs, _ in WORDINGS[step]:
        assert is_grounded(step, verbs.split()[0], needs.split())
        for verb, words in near_misses(verbs.split(), needs.split()):
            assert is_grounded(step, verb, words) == is_listed(step, verb, words), (verb, words)


@pytest.mark.parametrize("words", ["camera angle=1", "camera angle=-1", "camera >down angle=1"])
def test_an_upward_pitch_needs_to_be_called_upward(words):
    assert not is_grounded(a.Camera("gimbal", 1), "aim", words.split())
