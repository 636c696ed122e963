"""What the reader makes of a sentence depends on the site: on its names, and on whether it knows the ground."""

import numpy as np
import pytest
from support.reading import AT_20_M, Listener
from support.works import SITE, works

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.config.terrain import TerrainConfig
from nllm_ros.domain.conversation import Context, Flown
from nllm_ros.domain.reading import Understood
from nllm_ros.domain.render import render
from nllm_ros.domain.terrain import Terrain
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese.language import Language

CONFIG = works(
    {
        "places": SITE["places"] | {"畑": {"north_m": -35, "east_m": -30}},
        "jobs": {"給水塔の点検": ["GOTO(place='正門')"]},
    }
)


@pytest.fixture(scope="module")
def language():
    return Language(CONFIG)


@pytest.fixture(scope="module")
def on_a_slope():
    """The ground rises 1 m in 10 to the east."""
    elevations = np.tile(np.arange(41, dtype=np.float32), (41, 1))
    ground = Terrain(CONFIG.site.home, -200, -200, 10, elevations, 1, 10)
    terrain = TerrainConfig(file="slope").holding(ground, "0" * 64)
    return Listener(CONFIG.model_copy(update={"site": CONFIG.site.model_copy(update={"terrain": terrain})}))


@pytest.mark.parametrize(
    "name",
    [
        "右",
        "着陸",
        "ホーム",
        "写真",
        "はい",
        "正門",
        "外周",
        "民家",
        "田んぼ",
        "給水塔の点検",
        "右に5m",
        "５ｍ",
        "ホームの上空",
        "10m先",
        "東側",
        "元の高度",
        "続きから",
        "停止線",
        " ",
    ],
)
def test_a_name_is_taken_if_it_is_a_word_an_answer_a_halt_or_an_order(language, name):
    assert language.knows(name)


@pytest.mark.parametrize(
    "name", ["変圧器", "朝の点検", "東の角", "着陸ポイント2", "管理棟の点検", "C地点", "メモ用の杭"]
)
def test_a_name_that_only_contains_known_words_is_free(language, name):
    assert not language.knows(name)


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("給水塔の点検をして", a.SavedJob("給水塔の点検")),
        ("給水塔の点検を続けて", a.Continue(name="給水塔の点検")),
        ("給水塔を点検して", a.Inspect("給水塔")),
        ("畑を測量して", a.Survey("畑")),
        ("畑へ行って", a.Goto("畑")),
        ("たんぼを測量して", a.Survey("田んぼ")),
    ],
)
def test_the_longer_name_wins_and_an_area_may_share_one_with_a_place(language, text, step):
    assert language.read(text, AT_20_M) == Understood((step,))


@pytest.mark.parametrize(
    ("text", "code", "name"),
    [
        ("田んぼへ行って", Code.AREA_IS_NO_PLACE, "田んぼ"),
        ("第3圃場を高度30mで、ラップ80%で測量して", Code.NO_SUCH_AREA, "第3圃場"),
        ("給水塔を測量して", Code.NO_SUCH_AREA, "給水塔"),
        ("鉄塔を点検して", Code.NO_SUCH_STRUCTURE, "鉄塔"),
        ("夕方の点検をして", Code.NO_SUCH_JOB, "夕方の点検"),
        ("民家を解除して", Code.USE_THE_COMMAND_LINE, "民家を解除"),
    ],
)
def test_a_name_of_the_wrong_kind_is_refused_with_its_cause(language, text, code, name):
    refusal = language.read(text, AT_20_M).refusal
    assert (refusal.code, refusal.name) == (code, name)


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("対地25mで東へ40m", "MOVE(direction='east', distance=40, agl=25)"),
        ("地面から25mを保ってA地点へ行って", "GOTO(place='A地点', agl=25)"),
        ("対地高度25mで外周を巡回して", "PATROL(location='外周', agl=25)"),
        ("対地25mでA地点、B地点の順に回って", "WAYPOINT_NAV(waypoints=['A地点', 'B地点'], agl=25)"),
        ("田んぼを対地25mで測量して", "SURVEY(area='田んぼ', agl=25)"),
        ("地上から35mまで上がって", "ASCEND(agl=35)"),
        ("対地25mで写真を撮って", "ASCEND(agl=25); CAMERA(action='photo')"),
        ("A地点で対地25mで写真を撮って", "GOTO(place='A地点', agl=25); CAMERA(action='photo')"),
        ("対地高度を5m上げて", "ASCEND(distance=5)"),
        ("地面から3mの高さまで離陸", "TAKEOFF(altitude=3)"),
        ("高度25mで東へ40m", "MOVE(direction='east', distance=40, altitude=25)"),
        ("対地速度3m/sで、高度25mで東へ40m進んで", "MOVE(direction='east', distance=40, speed=3, altitude=25)"),
        ("対地高度は？", "QUERY(sensor='ground')"),
        ("対地高度は", "QUERY(sensor='ground')"),
        ("対地25mを保って東へ40m", "MOVE(direction='east', distance=40, agl=25)"),
        ("地形に沿って高度25mで東へ40m", "MOVE(direction='east', distance=40, agl=25)"),
    ],
)
def test_a_height_over_the_ground_is_one_where_the_site_has_terrain(on_a_slope, text, plan):
    assert render(on_a_slope.reading(text).plan) == plan


def test_whether_a_height_over_the_ground_is_up_or_down_goes_by_the_ground_below(on_a_slope):
    uphill, off_the_map = (Pose(east_m=east_m, altitude_m=20, airborne=True) for east_m in (100, 900))
    assert on_a_slope.reading("対地15mにして").plan == (a.Descend(agl=15),)
    assert on_a_slope.reading("対地15mにして", uphill).plan == (a.Ascend(agl=15),)
    assert on_a_slope.reading("対地15mにして", off_the_map).refusal.code is Code.ASK_DIRECTION


@pytest.mark.parametrize("text", ["対地高度を保って南へ10m", "地形に沿って南へ10m", "田んぼを地形に沿って測量して"])
def test_to_follow_the_ground_needs_a_height(on_a_slope, text):
    refusal = on_a_slope.reading(text).refusal
    assert (refusal.code, "対地30m" in refusal.name) == (Code.ASK_AMOUNT, True)


def test_a_height_that_is_given_as_an_answer_is_over_the_ground_and_no_climb_of_its_own(on_a_slope):
    climb, leg = (Context(asked=on_a_slope.reading(text).asked) for text in ("上げて", "対地高度を保って南へ10m"))
    assert on_a_slope.reading("対地30mまで", context=climb).plan == (a.Ascend(agl=30),)
    assert not isinstance(on_a_slope.reading("対地30m", context=leg), Understood)


@pytest.mark.parametrize(
    "text", ["対地25mで南へ10m行って、東へ10m行って", "対地25mにして南へ10m", "対地25mで南へ10m行って40mまで上げて"]
)
def test_a_later_step_that_may_also_count_from_the_ground_is_read_back(on_a_slope, text):
    assert on_a_slope.plan(text) is None


@pytest.mark.parametrize("text", ["対地高度の上限を50mにして", "対地高度が5m以下になったら止まって"])
def test_a_limit_or_a_rule_cannot_go_by_the_ground_and_is_read_back(on_a_slope, text):
    assert on_a_slope.plan(text) is None


def test_a_follow_up_keeps_to_the_ground(on_a_slope):
    level, climb = (Flown((step,), AT_20_M) for step in (a.Move("east", 40, agl=25), a.Ascend(agl=30)))
    assert on_a_slope.reading("あと5m", context=Context(trail=(level,))).plan == (a.Move("east", 5, agl=25),)
    assert on_a_slope.reading("5m戻して", context=Context(trail=(level,))).plan == (a.Move("west", 5, agl=25),)
    assert on_a_slope.reading("あと5m", context=Context(trail=(level, climb))).plan == (a.Ascend(distance=5),)


@pytest.mark.parametrize(
    ("text", "is_sure"),
    [("そのまま南へ10m", False), ("10mまで下げて", False), ("高度30mで南へ10m", True), ("高度10mまで下げて", True)],
)
def test_an_order_that_may_still_go_by_the_ground_is_read_back(on_a_slope, text, is_sure):
    trail = tuple(Flown((step,), AT_20_M) for step in (a.Move("east", 40, agl=25), a.Camera("photo")))
    assert isinstance(on_a_slope.reading(text, context=Context(trail=trail)), Understood) is is_sure


@pytest.mark.parametrize(("east_m", "text", "is_sure"), [(100, "30m", False), (100, "高度30m", True), (0, "30m", True)])
def test_after_a_status_question_a_bare_height_may_count_from_ground_that_differs(on_a_slope, east_m, text, is_sure):
    start = Pose(east_m=east_m, altitude_m=20, airborne=True)
    reading = on_a_slope.reading(f"{text}まで上げて", start, Context(since="status"))
    assert isinstance(reading, Understood) is is_sure


@pytest.mark.parametrize(
    ("text", "code", "name"),
    [
        ("コの字を点検して", Code.NO_SUCH_STRUCTURE, "コの字"),
        ("ながしかくを点検して", Code.NO_SUCH_STRUCTURE, "ながしかく"),
        ("北の鉄塔を点検して", Code.NO_SUCH_STRUCTURE, "北の鉄塔"),
        ("鉄塔の点検をして", Code.NO_SUCH_STRUCTURE, "鉄塔"),
        ("山の果樹園を測量して", Code.NO_SUCH_AREA, "山の果樹園"),
    ],
)
def test_a_refusal_gives_the_whole_name(text, code, name):
    areas = dict.fromkeys(("コの字", "ながしかく"), SITE["areas"]["田んぼ"])
    refusal = Listener(works({"areas": areas})).reading(text).refusal
    assert (refusal.code, refusal.name) == (code, name)
