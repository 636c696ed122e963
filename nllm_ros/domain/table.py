"""The table of actions. A row holds all that is data about one action; the rest is a ``match`` that mypy keeps whole.

The validator, the whitelist, grounding, both of the model's notations, its prompt and the manual come from it.

Ranges here say what a value can mean at all. What is permitted is the policy's business, so that
500 m is read as 500 and then refused.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TypeAlias, get_args

from nllm_ros.domain import actions as a
from nllm_ros.domain import steps as s

LARGEST = 1e9
MOST_WAYPOINTS = 50
RIVALS = ({"speed", "pace"}, {"nose", "heading", "facing"}, {"altitude", "agl", "gsd"}, {"sidelap", "spacing"})
"""An action takes at most one keyword of each set."""


@dataclass(frozen=True, slots=True)
class Number:
    unit: str
    low: float = 0
    high: float = LARGEST
    low_included: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PlaceName:
    pass


@dataclass(frozen=True, slots=True)
class PlaceList:
    pass


@dataclass(frozen=True, slots=True)
class RouteName:
    pass


@dataclass(frozen=True, slots=True)
class AreaName:
    pass


@dataclass(frozen=True, slots=True)
class JobName:
    pass


@dataclass(frozen=True, slots=True)
class Quoted:
    """The operator's own words, which are kept as they were said: a new name, or a note."""

    longest: int = 100


@dataclass(frozen=True, slots=True)
class Condition:
    pass


@dataclass(frozen=True, slots=True)
class FreeText:
    """Any text parses, and none decides anything. A grammar offers only the suggestions."""

    suggestions: tuple[str, ...]


Kind: TypeAlias = (
    Number | Choice | PlaceName | PlaceList | RouteName | AreaName | JobName | Quoted | Condition | FreeText
)
StepType: TypeAlias = type[s.Step]


@dataclass(frozen=True, slots=True)
class Form:
    """One valid combination of keywords."""

    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    plan: str


@dataclass(frozen=True, slots=True)
class Terse:
    """The model's short spelling: a verb, and what stands before each argument. A space before a digit costs a token."""

    verb: str
    labels: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Words:
    """What a guess at the action rests on: deeds and directions from ``facts.yaml``, with spaces between them."""

    own: str = ""  # the sentence must not negate all of these
    others: str = ""  # what else in the sentence the action accounts for


@dataclass(frozen=True, slots=True)
class Spec:
    name: str
    type: type[a.Action]
    arguments: Mapping[str, Kind]
    forms: tuple[Form, ...]
    meaning: str
    meaning_ja: str
    examples: tuple[Example, ...]
    _: KW_ONLY
    terse: Terse
    words: Words | Mapping[str, Words]  # or one for each value of its ``action`` argument
    gives: tuple[StepType, ...]  # every kind of step that it may resolve to
    needs_position: bool = True
    only_asks: bool = False  # it is answered, and the bridge never hears of it
    in_every_domain: bool = False  # no whitelist can forbid it
    is_a_job: bool = False  # code expands it into many steps, and it is read back before it flies
    way_down_ja: str | None = None  # what a reply calls it, if it is one of the ways down

    @property
    def travels(self) -> bool:
        """Whether it may take the vehicle anywhere, or turn it."""
        return not {s.LiftOff, s.FlyTo, s.Turn, s.Circle, s.TouchDown, s.GoHome}.isdisjoint(self.gives)


_METRES = Number("m")
_ALTITUDE = Number("m", low_included=True)
_SIGNED_METRES = Number("m", -LARGEST, low_included=True)
_HOME = Choice(get_args(a.Above))
_SPIN, _COMPASS = Choice(get_args(a.Spin)), Choice(get_args(a.Compass))
_LAP = Number("%", high=95, low_included=True)
_SPEED = Number("m/s")
_HEADING = Number("deg", high=360, low_included=True)
_PACE = Choice(get_args(a.Pace))
_MANNER: Mapping[str, Kind] = {
    "pace": _PACE, "nose": Choice(get_args(a.Nose)), "heading": _HEADING, "facing": PlaceName(),
    "route": Choice(get_args(a.Routing)),
}  # fmt: skip
_GOTO_OPTIONS = ("altitude", "agl", "speed", *_MANNER)
_ROUND: Mapping[str, Kind] = {**_MANNER, "agl": _METRES, "photo": Choice(get_args(a.Each))}
_NONE = (Form(),)
_VERTICAL: Mapping[str, Kind] = {
    "altitude": _SIGNED_METRES, "distance": _METRES, "agl": _METRES, "unit": Choice(("meter",)),
}  # fmt: skip
_VERTICAL_FORMS = (Form(("altitude",), ("unit",)), Form(("distance",), ("unit",)), Form(("agl",)))
_TERSE_VERTICAL = {"altitude": " to", "distance": "", "agl": " agl"}
# A name may hold a space, and ", " joins a list, so a bare comma sets off what may follow either.
_TERSE_MANNER = {"pace": ",", "nose": ",nose ", "heading": ",heading", "facing": ",facing ", "route": ","}
_TERSE_ROUND = {**_TERSE_MANNER, "agl": ",agl", "photo": ",photo "}
_LEVEL = (s.FlyTo, s.Turn)
_JOB = (s.LiftOff, s.FlyTo, s.Turn, s.Circle, s.Shoot, s.Wait, s.GoHome)


def _at_any_structure(required: tuple[str, ...], optional: tuple[str, ...] = ()) -> tuple[Form, Form]:
    """Named or not. A notation spells required keywords first, and a plan its ``place``."""
    return Form(("place", *required), optional), Form(required, optional)


# fmt: off
TABLE: tuple[Spec, ...] = (
    Spec("TAKEOFF", a.Takeoff, {"altitude": _ALTITUDE}, (Form((), ("altitude",)),),
         "Arm and climb; to 5 m unless told.", "離陸する",
         (Example("離陸して", "TAKEOFF()"), Example("高度7mで離陸", "TAKEOFF(altitude=7)")),
         terse=Terse("takeoff", {"altitude": ""}), words=Words("takeoff", "up height go"), gives=(s.LiftOff,)),
    Spec("LAND", a.Land, {}, _NONE, "Land here.", "その場に着陸する",
         (Example("着陸してください", "LAND()"),),
         terse=Terse("land"), words=Words("land", "down"), gives=(s.TouchDown,),
         needs_position=False, in_every_domain=True, way_down_ja="着陸"),
    Spec("RTH", a.Rth, {}, _NONE, "Return to the last take-off point and land.", "離陸地点に戻って着陸する",
         (Example("帰還して", "RTH()"),),
         terse=Terse("home"), words=Words("return", "home land down go"), gives=(s.GoHome,), way_down_ja="帰還"),
    Spec("HOVER", a.Hover, {"duration": Number("s")}, (Form((), ("duration",)),),
         "Brake and hold, or wait for a time.", "その場で止まる、待つ",
         (Example("ストップ", "HOVER()"), Example("8秒待機して", "HOVER(duration=8)")),
         terse=Terse("hover", {"duration": ""}), words=Words("halt"), gives=(s.Brake, s.Wait),
         needs_position=False, in_every_domain=True, way_down_ja="停止"),
    Spec("ASCEND", a.Ascend, _VERTICAL, _VERTICAL_FORMS,
         "Climb to an altitude, or by a distance.", "上昇する（altitudeは到達高度、distanceは上がる量）",
         (Example("3m上がって", "ASCEND(distance=3)"), Example("高度32mまで上昇", "ASCEND(altitude=32)")),
         terse=Terse("up", _TERSE_VERTICAL), words=Words("up", "height go"), gives=(s.FlyTo,)),
    Spec("DESCEND", a.Descend, _VERTICAL, _VERTICAL_FORMS,
         "Descend to an altitude, or by a distance.", "下降する（altitudeは到達高度、distanceは下がる量）",
         (Example("4メートル下降して", "DESCEND(distance=4)"), Example("高度6mまで下げて", "DESCEND(altitude=6)")),
         terse=Terse("down", _TERSE_VERTICAL), words=Words("down", "height go"), gives=(s.FlyTo,)),
    Spec("MOVE", a.Move,
         {"direction": Choice(get_args(a.Direction)), "distance": _METRES, "speed": _SPEED, "altitude": _SIGNED_METRES,
          "agl": _METRES, "pace": _PACE, "heading": _HEADING, "facing": PlaceName()},
         (Form(("direction", "distance"), ("speed", "altitude", "agl", "pace", "heading", "facing")),),
         "Fly level and keep the heading. An altitude is reached first, and a `heading` or `facing` turned to.", "向きを変えずに水平に移動する",
         (Example("右へ6m移動して", "MOVE(direction='right', distance=6)"),
          Example("秒速3mで南東に25m進んで", "MOVE(direction='southeast', distance=25, speed=3)"),
          Example("A地点を向いたままゆっくり左へ9m", "MOVE(direction='left', distance=9, pace='slow', facing='A地点')")),
         terse=Terse("", {"direction": "", "distance": "", "speed": " speed", "altitude": " alt", "agl": " agl",
                          **_TERSE_MANNER}),
         words=Words(others="go"), gives=_LEVEL),
    Spec("ROTATE", a.Rotate,
         {"direction": Choice(get_args(a.Side)), "angle": Number("deg", high=3600),
          "heading": _HEADING, "place": PlaceName(), "to": _HOME},
         (Form(("direction", "angle")), Form(("heading",)), Form(("place",)), Form(("to",))),
         "Turn that way and that far, to a heading, or to face a place or the last take-off point.",
         "その場で機首の向きを変える",
         (Example("左に60度回って", "ROTATE(direction='left', angle=60)"),
          Example("東を向いて", "ROTATE(heading=90)")),
         terse=Terse("turn", {"direction": " ", "angle": "", "heading": " heading", "place": " toward ", "to": " "}),
         words=Words("turn"), gives=(s.Turn,)),
    Spec("GOTO", a.Goto,
         {"place": PlaceName(), "side": _COMPASS, "offset": _METRES, "over": _METRES,
          "lat": Number("deg", -90, 90, True), "lon": Number("deg", -180, 180, True), "above": _HOME,
          "north": _SIGNED_METRES, "east": _SIGNED_METRES, "altitude": _SIGNED_METRES, "agl": _METRES, "speed": _SPEED,
          **_MANNER},
         (Form(("place",), _GOTO_OPTIONS), Form(("place", "side", "offset"), _GOTO_OPTIONS),
          Form(("place", "over"), ("speed", *_MANNER)), Form(("lat", "lon"), _GOTO_OPTIONS),
          Form(("above",), _GOTO_OPTIONS), Form(("north", "east"), _GOTO_OPTIONS)),
         "Fly level to a place, to one `side` of it, `over` its top, to above the last take-off point, or to a point;"
         " straight unless by a detour, and nose first unless it is held. An altitude is reached first.", "地点へ移動する",
         (Example("A地点まで飛んで", "GOTO(place='A地点')"),
          Example("向きを変えずにホームの上空へ", "GOTO(above='home', nose='held')"),
          Example("迂回してB地点の西側8mへ行って", "GOTO(place='B地点', side='west', offset=8, route='detour')")),
         terse=Terse("goto", {"place": " ", "side": ",", "offset": "", "over": ",over", "lat": ":", "lon": ",",
                              "above": "_", "north": "_north", "east": ",east", "altitude": ", alt",
                              "agl": ", agl", "speed": ", speed", **_TERSE_MANNER}),
         words=Words(others="go forward up"), gives=(*_LEVEL, s.Shoot)),
    Spec("WAYPOINT_NAV", a.WaypointNav, {"waypoints": PlaceList(), **_ROUND}, (Form(("waypoints",), (*_ROUND,)),),
         "Visit places in order.", "複数の地点を順に回る",
         (Example("B地点、A地点の順に回って", "WAYPOINT_NAV(waypoints=['B地点', 'A地点'])"),),
         terse=Terse("visit", {"waypoints": " ", **_TERSE_ROUND}),
         words=Words(others="go forward turn patrol"), gives=(*_LEVEL, s.Shoot)),
    Spec("PATROL", a.Patrol, {"location": RouteName(), **_ROUND}, (Form(("location",), (*_ROUND,)),),
         "Fly a route's places in order, and end at the last.", "登録された経路を巡回する",
         (Example("外周をパトロールして", "PATROL(location='外周')"),),
         terse=Terse("patrol", {"location": " ", **_TERSE_ROUND}), words=Words("patrol", "go turn"),
         gives=(*_LEVEL, s.Shoot)),
    Spec("ORBIT", a.Orbit,
         {"radius": _METRES, "direction": _SPIN, "laps": Number("laps", high=100),
          "place": PlaceName(), "pace": _PACE},
         (Form(("radius", "direction", "laps"), ("place", "pace")),),
         "Circle a place, or the present position, nose on the centre; end where and as it began.",
         "地点または現在地の周りを回る",
         (Example("半径8mで反時計回りに1周して", "ORBIT(radius=8, direction='ccw', laps=1)"),),
         terse=Terse("orbit", {"radius": " radius", "direction": " ", "laps": " laps", "place": " around ",
                               **_TERSE_MANNER}),
         words=Words(others="go turn circle"), gives=(s.Circle, *_LEVEL)),
    Spec("AROUND", a.Around,
         {"place": PlaceName(), "face": _COMPASS, "direction": _SPIN, "angle": Number("deg", high=360),
          "standoff": _METRES},
         (*_at_any_structure(("face",), ("direction", "standoff")), *_at_any_structure(("direction", "angle"), ("standoff",))),
         "Go round a structure, nose on it, to one `face` or through an `angle`, and stay there.",
         "構造物の周りを回り込んで、そこで止まる",
         (Example("給水塔の東面に回り込んで", "AROUND(place='給水塔', face='east')"),),
         terse=Terse("around", {"place": " ", "face": ",face ", "direction": ",", "angle": "", "standoff": ",gap"}),
         words=Words(others="go turn circle inspect"), gives=(s.Circle, *_LEVEL)),
    Spec("STANDOFF", a.Standoff, {"place": PlaceName(), "closer": _METRES, "further": _METRES, "distance": _METRES},
         tuple(form for amount in ("closer", "further", "distance") for form in _at_any_structure((amount,))),
         "Change the distance from a structure's surface, nose on it.", "構造物に寄る、構造物から離れる",
         (Example("給水塔に2m寄って", "STANDOFF(place='給水塔', closer=2)"),),
         terse=Terse("gap", {"place": " ", "closer": ",closer", "further": ",further", "distance": ",to"}),
         words=Words(others="go inspect closer further"), gives=_LEVEL),
    Spec("SURVEY", a.Survey,
         {"area": AreaName(), "altitude": _METRES, "agl": _METRES, "gsd": Number("cm"), "overlap": _LAP,
          "sidelap": _LAP, "spacing": _METRES, "bearing": _HEADING, "speed": _SPEED},
         (Form(("area",), ("altitude", "agl", "gsd", "overlap", "sidelap", "spacing", "bearing", "speed")),),
         "A job: photograph an area from above, line by line.", "区域を真上から撮影して測量する",
         (Example("畑を高度40mで測量して", "SURVEY(area='畑', altitude=40)"),),
         terse=Terse("survey", {"area": " ", "altitude": ",alt", "agl": ",agl", "gsd": ",gsd", "overlap": ",overlap",
                                "sidelap": ",sidelap", "spacing": ",spacing", "bearing": ",bearing",
                                "speed": ",speed"}),
         words=Words("survey", "go photo camera height down"), gives=_JOB, is_a_job=True),
    Spec("INSPECT", a.Inspect,
         {"place": PlaceName(), "face": _COMPASS, "standoff": _METRES, "bottom": _METRES, "top": _METRES,
          "every": _METRES},
         (Form(("place",), ("face", "standoff", "bottom", "top", "every")),),
         "A job: photograph a structure, or one `face` of it, layer by layer.", "構造物を撮影して点検する",
         (Example("給水塔を離隔9mで点検して", "INSPECT(place='給水塔', standoff=9)"),),
         terse=Terse("inspect", {"place": " ", "face": ",face ", "standoff": ",gap", "bottom": ",from", "top": ",to",
                                 "every": ",every"}),
         words=Words("inspect", "go photo camera height circle up down"), gives=_JOB, is_a_job=True),
    Spec("JOB", a.SavedJob, {"name": JobName()}, (Form(("name",)),),
         "A job that was saved, or is written in the configuration.", "保存した作業を実行する",
         (Example("朝の見回りを実行して", "JOB(name='朝の見回り')"),),
         terse=Terse("job", {"name": " "}), words=Words(others="go"), gives=_JOB, is_a_job=True),
    Spec("CONTINUE", a.Continue,
         {"kind": Choice(get_args(a.JobKind)), "name": Quoted(), "skip": Choice(get_args(a.Skip))},
         (*_NONE, Form(("kind",), ("name", "skip")), Form(("name",), ("skip",)), Form(("skip",))),
         "Go on with the latest unfinished job or route; with `skip`, from its next line or stop.",
         "中断した作業を続きから行う",
         (Example("続きから", "CONTINUE()"),),
         terse=Terse("continue", {"kind": ",kind ", "name": ",name ", "skip": ",skip "}),
         words=Words("resume", "go survey inspect patrol"), gives=_JOB, is_a_job=True),
    Spec("TEACH", a.Teach, {"name": Quoted()}, (Form(("name",)),),
         "Keep the position, height, heading and gimbal as a place.", "今の位置を地点として登録する",
         (Example("ここを水門として登録して", "TEACH(name='水門')"),),
         terse=Terse("teach", {"name": " "}), words=Words("keep", "position"), gives=(s.Learn,)),
    Spec("SAVE_JOB", a.SaveJob, {"name": Quoted()}, (Form(("name",)),),
         "Keep what has just been flown as a job.", "今の飛行を作業として保存する",
         (Example("今のを夕方の点検として保存して", "SAVE_JOB(name='夕方の点検')"),),
         terse=Terse("save", {"name": " "}), words=Words("keep", "position"), gives=(s.Learn,)),
    Spec("FORBID", a.Forbid, {"radius": _METRES, "name": Quoted()}, (Form(("radius",), ("name",)),),
         "Make a no-fly zone round the vehicle.", "今の位置の周りを飛行禁止にする",
         (Example("ここから半径15mを飛行禁止にして", "FORBID(radius=15)"),),
         terse=Terse("forbid", {"radius": "", "name": ","}), words=Words("forbid", "go circle keep"), gives=(s.Learn,)),
    Spec("NOTE", a.Note, {"text": Quoted(s.LONGEST_NOTE)}, (Form(("text",)),),
         "Add a note to the last photograph.", "写真にメモを付ける",
         (Example("さびありとメモして", "NOTE(text='さびあり')"),),
         terse=Terse("note", {"text": " "}), words=Words("note", "photo"), gives=(s.KeepNote,), needs_position=False),
    Spec("PLAN_ROUTE", a.PlanRoute, {"place": PlaceName()}, (Form(("place",)),),
         "Answer with a route round no-fly zones, its length and battery cost. No motion.", "飛ばずに経路を調べる",
         (Example("B地点までのルートを教えて", "PLAN_ROUTE(place='B地点')"),),
         terse=Terse("route", {"place": " "}), words=Words(others="ask path go"), gives=(), only_asks=True),
    Spec("CAMERA", a.Camera,
         {"action": Choice(get_args(a.CameraAction)), "pitch": Number("deg", -90, 90, True),
          "interval": Number("s", high=3600)},
         (Form(("action",), ("pitch", "interval")),),
         "Photograph, record, or tilt the gimbal. `pitch` goes with `gimbal` alone, and down is negative;"
         " `interval` goes with `interval_start`.",
         "撮影する、カメラを傾ける（下向きは負）",
         (Example("撮影して", "CAMERA(action='photo')"),
          Example("カメラを下向き45度にして", "CAMERA(action='gimbal', pitch=-45)")),
         terse=Terse("", {"action": "", "pitch": "", "interval": " every"}),
         words={"photo": Words("photo", "camera"), "video_start": Words("video", "camera photo"),
                "video_stop": Words("halt", "video camera photo"), "gimbal": Words(others="camera turn up down forward"),
                "interval_start": Words("photo", "camera"), "interval_stop": Words("halt", "camera photo")},
         gives=(s.Shoot,), needs_position=False),
    Spec("QUERY", a.Query, {"sensor": Choice(get_args(a.Sensor))}, (Form(("sensor",)),),
         "Answer from telemetry.", "機体の状態を答える",
         (Example("電池の残量は？", "QUERY(sensor='battery')"),),
         terse=Terse("tell", {"sensor": " "}), words=Words(others="ask height up down"), gives=(),
         needs_position=False, only_asks=True),
    Spec("SET_LIMIT", a.SetLimit, {"max_altitude": _METRES, "max_speed": _SPEED, "max_range": _METRES},
         (Form(("max_altitude",)), Form(("max_speed",)), Form(("max_range",))),
         "Tighten a limit until landing.", "上限を厳しくする",
         (Example("高度の上限を50mに設定して", "SET_LIMIT(max_altitude=50)"),),
         terse=Terse("limit", {"max_altitude": " alt", "max_speed": " speed", "max_range": " range"}),
         words=Words(others="limit compare height up down go"), gives=(s.Tighten,), needs_position=False),
    Spec("IF", a.If,
         {"sensor": Choice(get_args(a.NumericSensor)), "condition": Condition(),
          "action": Choice(get_args(a.Fallback))},
         (Form(("sensor", "condition", "action")),),
         "A standing rule, until it fires, a stop or landing.", "条件を満たしたときの動作を予約する",
         (Example("バッテリーが40%以下になったら着陸して", "IF(sensor='battery', condition='<=40', action='LAND')"),),
         terse=Terse("if", {"sensor": " ", "condition": "", "action": " "}),
         words=Words(others="compare height up down"), gives=(s.Rule,), needs_position=False),
    Spec("EMERGENCY_STOP", a.EmergencyStop, {}, _NONE, "Brake, hold and latch.", "緊急停止する",
         (Example("緊急停止", "EMERGENCY_STOP()"),),
         terse=Terse("emergency"), words=Words(), gives=(), in_every_domain=True),
    Spec("REJECT", a.Reject, {"reason": FreeText(("not_a_command", "unclear", "unsupported"))},
         (Form((), ("reason",)),),
         "The model's way to say that this is not a command.", "指示ではない、あいまい、できないこと",
         (Example("今日は風が冷たいね", "REJECT(reason='not_a_command')"),),
         terse=Terse("reject", {"reason": " "}), words=Words(), gives=()),
)
# fmt: on

BY_NAME: Mapping[str, Spec] = {spec.name: spec for spec in TABLE}
ONLY_ASK = frozenset(spec.name for spec in TABLE if spec.only_asks)
_BY_TYPE = {spec.type: spec for spec in TABLE}


def spec_of(action: a.Action) -> Spec:
    return _BY_TYPE[type(action)]


def has_a_job(plan: a.Plan) -> bool:
    return any(spec_of(action).is_a_job for action in plan)
