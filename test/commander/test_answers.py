"""Every answer that a decision offers is taken, and a dialogue at the desk has a history."""

from contextlib import closing

import pytest
from support import judging

from nllm_ros.api import Desk

TWO_ROUNDS = ["畑の周りを回って", "機首の向きを変えて", "カメラを動かして"]
ONE_ROUND = ["上げて", "5m下がって", "左に移動して", "5m", "あっちへ行って", "巡回して", "降りて", "高度を制限して"]


@pytest.fixture(scope="module")
def desk():
    with closing(Desk(judging.config(proposer="phrases"))) as desk:
        yield desk


def talk(desk, *texts, **state):
    desk.judge({"text": ""})
    return [desk.judge({"text": text, "dialogue": "one", "state": state}) for text in texts][-1]


def endings(desk, said):
    decision = talk(desk, *said)
    if decision.verdict != "refused":
        return [decision.plan]
    assert 0 < len(decision.answers) <= 6, said
    assert len(said) < 4
    return [plan for answer in decision.answers for plan in endings(desk, [*said, answer])]


@pytest.mark.parametrize("text", [*ONE_ROUND, *TWO_ROUNDS, "7上がって"])
def test_whichever_answers_are_pressed_they_end_in_a_plan(desk, text):
    assert talk(desk, text).code.startswith("ask_")
    plans = endings(desk, [text])
    assert text in TWO_ROUNDS or len(set(plans)) == len(plans)


def test_an_answer_is_joined_to_its_question(desk):
    assert talk(desk, "5m下がって").answers == ("下", "後ろ")
    assert endings(desk, ["5m下がって"]) == ["DESCEND(distance=5)", "MOVE(direction='backward', distance=5)"]
    assert [talk(desk, answer).verdict for answer in ("下", "後ろ")] == ["refused", "refused"]


def test_no_answer_is_offered_that_the_chain_would_refuse(desk):
    assert talk(desk, "下降して", altitude_m=6).answers == ("1m", "3m")
    assert talk(desk, "あっちへ行って").answers == ("畑", "小屋", "煙突")


def test_only_a_question_or_a_route_has_answers(desk):
    assert talk(desk, "丘までのルートを教えて").answers == ("そのルートで行って",)
    assert [talk(desk, text).answers for text in ("3m上昇して", "いい天気", "ズンドコ3m上がって")] == [()] * 3


def test_each_line_of_a_dialogue_starts_where_the_last_one_ended(desk):
    end = talk(desk, "離陸して", "東へ6m進んで", "もう一回", "帰還して", airborne=False, north_m=30).end
    assert (end.north_m, end.east_m, end.airborne) == (30, 0, False)
    assert talk(desk, "東へ6m進んで", "もう一回", east_m=1).end.east_m == 13


@pytest.mark.parametrize("between", [{"text": "高度は？"}, {"text": "高度は？", "dialogue": 2}, {"dialogue": 1}])
def test_only_lines_in_a_row_share_a_history(desk, between):
    desk.judge({"text": "上げて", "dialogue": 1})
    desk.judge(between)
    assert desk.judge({"text": "3m", "dialogue": 1}).verdict == "refused"


def test_a_dialogue_keeps_limits_and_the_latch(desk):
    assert talk(desk, "高度の上限を25mにして", "10m上昇して").verdict == "refused"
    assert talk(desk, "緊急停止", "3m上昇して").code == "latched"
    assert talk(desk, "緊急停止", "着陸して").verdict == "approved"


@pytest.mark.parametrize(
    ("text", "verdict", "plan"),
    [
        ("はい", "approved", "ASCEND(distance=3)"),
        ("着陸して", "approved", "LAND()"),
        ("緊急停止", "stop", "EMERGENCY_STOP()"),
    ],
)
def test_the_line_after_a_read_back_gets_its_own_decision(desk, text, verdict, plan):
    decision = talk(desk, "ズンドコ3m上がって", text)
    assert (decision.verdict, decision.plan) == (verdict, plan)


def test_a_scene_starts_with_the_camera_level_unless_it_says_otherwise(desk):
    lines = [{"text": "カメラを10度下げて", "state": state} for state in (None, {"gimbal_pitch_deg": -60})]
    assert [desk.judge(line).plan[-4:] for line in lines] == ["-10)", "-70)"]
