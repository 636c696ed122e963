"""One script of Japanese sentences flies every action. `pytest -s` prints how near each came."""

import itertools
import math

import pytest
from support.judging import at, box
from support.works import CAMERA

from nllm_ros.domain.table import BY_NAME

NEAR_M, NEAR_DEG, NEAR_CIRCLE_M = 1.5, 5, 2
ANY, HALTED = None, "halted after its first picture"
# The sentence; north, east, altitude and heading after it; and the degrees turned, or a circle's centre and radius.
SCRIPT = [
    ("離陸して高度10メートルまで上昇して", (0, 0, 10, ANY), None),
    ("東を向いて", (0, 0, 10, 90), None),
    ("北へ20メートル進んで", (20, 0, 10, 90), None),
    ("前に10メートル進んで", (20, 10, 10, 90), None),
    ("右に270度回転して", (20, 10, 10, 0), 270),
    ("左に360度回転して", (20, 10, 10, 0), -360),
    ("8メートル上昇して", (20, 10, 18, 0), None),
    ("高度12メートルまで下降して", (20, 10, 12, 0), None),
    ("3秒ホバリングして", (20, 10, 12, 0), None),
    ("半径10メートルで時計回りに1周して", (20, 10, 12, 0), (20, 10, 10)),
    ("A地点へ行って", (40, 0, 12, 333.4), None),
    ("B地点の周りを半径15メートルで反時計回りに1周して", (40, 0, 12, 333.4), (40, 30, 15)),
    ("B地点を経由してC地点へ行って", (10, 30, 12, 180), None),
    ("バッテリー残量は？", (10, 30, 12, 180), None),
    ("A地点までの経路を教えて", (10, 30, 12, 180), None),
    ("高度の上限を40メートルにして", (10, 30, 12, 180), None),
    ("バッテリーが30%未満になったら帰還して", (10, 30, 12, 180), None),
    ("外周を巡回して", (10, 30, 12, 180), None),
    ("秒速8メートルで南へ40メートル進んで", (-30, 30, 12, 180), None),
    ("帰還して", (0, 0, 0, ANY), None),
    ("離陸して", (0, 0, 5, ANY), None),
    ("着陸して", (0, 0, 0, ANY), None),
]

# Likewise, and any job is read back and confirmed. The pole, 2 m thick, stands at (0, -30), and the plot is south of it.
WORK = [
    ("離陸して高度10メートルまで上昇して", (0, 0, 10, ANY)),
    ("写真を撮って", (0, 0, 10, ANY)),
    ("ひび割れありとメモ", (0, 0, 10, ANY)),
    ("鉄塔の東面を離隔8mで、高さ10mで点検して", (0, -21, 10, 270)),
    ("あと2m寄って", (0, -23, 10, 270)),
    ("南面に回り込んで", (-7, -30, 10, 0)),
    ("ここを変圧器として登録して", (-7, -30, 10, 0)),
    ("写真を撮って", (-7, -30, 10, 0)),
    ("今のを朝の点検として保存して", (-7, -30, 10, 0)),
    ("畑を高度15mで測量して", HALTED),
    ("続きから", ANY),
    ("見回りを実行して", (10, 30, 12, ANY)),
    ("ここから半径5mを飛行禁止にして", (10, 30, 12, ANY)),
    ("着陸して", (10, 30, 0, ANY)),
]


@pytest.fixture
def config(config):
    places = config["site"]["places"] | {"鉄塔": at(0, -30, height_m=15, radius_m=1)}
    jobs = {"見回り": ["GOTO(place='C地点', altitude=12); CAMERA(action='photo')"]}
    site = config["site"] | {"places": places, "areas": {"畑": box(-30, -35, -24, -20)}, "jobs": jobs}
    return config | {"camera": CAMERA, "site": site}


def turned_deg(angles_deg):
    return sum(math.remainder(after - before, 360) for before, after in itertools.pairwise(angles_deg))


def off_the_circle(fixes, north_m, east_m, radius_m):
    """The worst of the lap, which lies between the first fix on the circle and the last; and the degrees swept."""
    errors_m = [abs(math.hypot(fix.north_m - north_m, fix.east_m - east_m) - radius_m) for fix in fixes]
    on_it = [index for index, error_m in enumerate(errors_m) if error_m < 0.7]
    lap = slice(on_it[0], on_it[-1])
    bearings_deg = [math.degrees(math.atan2(fix.east_m - east_m, fix.north_m - north_m)) for fix in fixes[lap]]
    return max(errors_m[lap]), turned_deg(bearings_deg)


def fly_the_work(field):
    flown = set()
    for sentence, end in WORK:
        shots, decision = len(field.px4.shots), field.say(sentence)
        decision = field.say("はい") if decision.read_back else decision
        assert decision.verdict == "approved", (sentence, list(field.stack.client.replies)[-3:])
        flown |= set(decision.actions)
        if end is HALTED:
            field.until(lambda shots=shots: len(field.px4.shots) > shots)
            field.fly("ホバリングして")
            field.watch(5)  # a read-back lapses if the vehicle is still settling
        ending, fix = field.ending_of(decision.id), field.px4.fix
        assert ending.state == ("cancelled" if end is HALTED else "done"), (sentence, ending)
        if isinstance(end, tuple):
            off_m, off_deg = math.dist(fix.place, end[:3]), 0 if end[3] is ANY else fix.heading_off(end[3])
            print(f"{off_m:4.2f} m {off_deg:3.1f}° {sentence}")
            assert (off_m <= NEAR_M, off_deg <= NEAR_DEG) == (True, True), (sentence, fix)
        field.hear_news()
    return flown


@pytest.mark.parametrize("loss", [0, 0.3])
def test_the_script_flies_every_action_to_its_target(field, loss):
    field.px4.loss, flown = loss, set()
    for sentence, (*place, heading_deg), shape in SCRIPT:
        first = len(field.px4.trail)
        flown |= set(field.fly(sentence).actions)
        fix, fixes = field.px4.fix, field.px4.trail[first:]
        off_m, off_deg = math.dist(fix.place, place), 0 if heading_deg is ANY else fix.heading_off(heading_deg)
        print(f"{off_m:4.2f} m {off_deg:3.1f}° {sentence}")
        assert off_m <= NEAR_M, (sentence, fix)
        assert off_deg <= NEAR_DEG, (sentence, fix)
        if isinstance(shape, int):
            assert turned_deg(fix.heading_deg for fix in fixes) == pytest.approx(shape, abs=2 * NEAR_DEG)
        elif shape:
            worst_m, swept_deg = off_the_circle(fixes, *shape)
            print(f"{worst_m:4.2f} m off the circle")
            assert worst_m <= NEAR_CIRCLE_M
            assert swept_deg == pytest.approx(-360 if "反時計" in sentence else 360, abs=20)
        field.hear_news()

    flown |= fly_the_work(field)
    stop = field.say("緊急停止")
    field.until(lambda: field.vehicle.latched)
    assert flown | set(stop.actions) == set(BY_NAME) - {"REJECT"}
    assert not {"left_envelope", "pilot_has_control", "ground_station_has_control", "link_lost"} & set(field.codes())
