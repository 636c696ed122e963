"""Who proposes, and what the operator is told."""

import re

import pytest
from support.dialogue import ASKS_THE_MODEL, Dialogue
from support.judging import USUAL, judge, situation

from nllm_ros.commander import events
from nllm_ros.domain.refusal import Code, Refusal
from nllm_ros.domain.vehicle import Anchor, Home
from nllm_ros.japanese.speak.refusals import word
from nllm_ros.japanese.speak.replies import reply

UNFAMILIAR = "北へ8mズンドコして"


def test_auto_asks_the_model_only_for_what_the_phrase_reader_cannot_account_for():
    dialogue = Dialogue(has_model=True)
    assert [dialogue.say(text).proposer for text in ("高度は？", "着陸しないで")] == ["phrases", "phrases"]
    assert dialogue.say(UNFAMILIAR) is None
    decision = dialogue.model_answers("MOVE(direction='north', distance=8)")
    assert (decision.proposer, decision.verdict, decision.layer) == ("model", "held", "grounding")
    assert dialogue.recorded[-1].model == "a model"


def test_with_no_model_the_readers_guess_is_read_back_or_the_operator_is_asked_to_reword():
    decision = Dialogue().say("ズンドコ北へ8m移動して")
    assert (decision.proposer, decision.verdict, decision.unused) == ("phrases", "held", ("ズンドコ",))
    assert Dialogue().say("ズンドコして").layer == "proposer"


@pytest.mark.parametrize(
    ("answer", "failure", "layer", "code"),
    [
        ("ASCEND(distance=5)", None, None, "ok"),
        ("ASCEND(distance=50)", None, "grounding", "step_differs"),
        ("はい、上昇します", None, "schema", "unparsable"),
        (None, "timeout", "proposer", "model_timeout"),
        (None, "cut_off", "proposer", "model_failed"),
    ],
)
def test_the_models_answer_meets_the_same_chain(answer, failure, layer, code):
    dialogue = Dialogue(ASKS_THE_MODEL, has_model=True)
    dialogue.say("5m上昇して")
    decision = dialogue.model_answers(answer, failure)
    assert (decision.layer, decision.code, decision.proposer, decision.proposal) == (layer, code, "model", answer)


def test_while_the_model_thinks_questions_are_answered_and_other_orders_refused():
    dialogue = Dialogue(has_model=True)
    dialogue.say(UNFAMILIAR)
    assert [dialogue.say(text).code for text in ("高度は？", "5m上昇して", UNFAMILIAR)] == [
        "ok",
        "still_thinking",
        "still_thinking",
    ]
    assert len(dialogue.of(events.Infer)) == 1


def test_a_question_after_a_move_is_answered_on_arrival():
    dialogue = Dialogue()
    decision = dialogue.say("5m上昇して高度を教えて、それから東へ5m進んで")
    dialogue.say("はい")
    dialogue.bridge_reports(decision.id, "step", step=1)
    dialogue.see(altitude_m=25)
    assert dialogue.said == []
    dialogue.bridge_reports(decision.id, "step", step=2)
    dialogue.bridge_reports(decision.id, "done")
    assert dialogue.said == ["高度は25メートルです。"]


def test_the_site_is_placed_round_the_bridges_anchor():
    dialogue = Dialogue(USUAL, anchor=Anchor(lat=35.001, lon=135))
    assert dialogue.say("どこか", "QUERY(sensor='gps')").proposer == "given"
    assert dialogue.say("北緯35度、東経135.001度へ移動して").end.north_m == pytest.approx(-111, abs=0.5)


@pytest.mark.parametrize(
    ("proposal", "state", "expected"),
    [
        ("ASCEND(distance=10)", {}, "10メートル上昇します（高度30メートル）。"),
        (
            "MOVE(direction='left', distance=5)",
            {},
            "左へ5メートル移動します（ホームから西へ5メートルの地点、高度20メートル）。",
        ),
        ("GOTO(place='畑', speed=15)", {}, "秒速12メートルで畑へ移動します.*秒速12メートルまでしか出せません。"),
        ("GOTO(place='煙突')", {}, ".*南へ84メートル.*煙突は障害物のため、その手前で止まります。"),
        ("RTH()", {"home": Home(east_m=30)}, "最後に離陸した地点（ホームから東へ30メートル）へ戻って着陸します。"),
        (
            "TAKEOFF(); RTH()",
            {"altitude_m": 0, "north_m": 9},
            "1番目に、離陸.*2番目に、最後に離陸した地点（ホームから北へ9メートル）.*",
        ),
        ("ROTATE(direction='left', angle=90)", {}, "左に90度回転して、方位270度（西）を向きます。"),
        ("ORBIT(radius=8, direction='ccw', laps=2)", {}, "現在地を中心に、半径8メートルで反時計回りに2周.*"),
        (
            "PLAN_ROUTE(place='丘')",
            {},
            "丘へは、.側へ迂回すれば行けます。距離は319メートル、バッテリー消費は約5%です.*",
        ),
        ("IF(sensor='battery', condition='<=30', action='RTH')", {}, "バッテリー残量が30%以下になったら、帰還します.*"),
        ("CAMERA(action='gimbal', pitch=-45)", {}, "カメラを下向き45度にします。"),
        ("SET_LIMIT(max_altitude=50)", {}, "着陸するまで、高度の上限を50メートルにします。"),
        (
            "QUERY(sensor='status')",
            {"latched": True},
            "空中で待機しています。緊急停止がかかっています。高度は20メートルです。バッテリー残量は80%.*",
        ),
        (
            "QUERY(sensor='position')",
            {"north_m": -3, "lat": 35.1, "lon": 135.2},
            "現在位置はホームから南へ3メートル.*北緯35.1度、東経135.2度.*",
        ),
        ("QUERY(sensor='battery')", {"battery_pct": None}, "バッテリー残量は分かりません。"),
        (
            "MOVE(direction='east', distance=500.04)",
            {},
            "実行しません。ホームから500.04メートル離れ、上限の500メートル.*",
        ),
    ],
)
def test_the_reply_says_what_will_happen_or_gives_the_value_and_the_limit(proposal, state, expected):
    assert re.fullmatch(expected, reply(judge(proposal, **state), situation(**state)))


@pytest.mark.parametrize("code", [code for kind in Code.__subclasses__() for code in kind], ids=str)
def test_every_code_has_japanese_in_which_a_name_stays_text(code):
    assert re.search("[ぁ-ん]", word(Refusal(code, 1, 2, "{value}{0}")))
