"""What a reply says can be said back, and what only a button can do points to the button."""

import re
from pathlib import Path

import pytest
from support.dialogue import Dialogue
from support.judging import USUAL, judge, situation

import nllm_ros
from nllm_ros.domain.vehicle import Home
from nllm_ros.japanese.speak.refusals import buttons
from nllm_ros.japanese.speak.replies import reply

RESUMES = ["解除して", "解除", "ロック解除", "ロックを外して", "停止を解除してください", "解除して再開"]
APPROVALS = ["承認", "承認します", "はい、承認します", "許可する", "それで承認", "却下"]


@pytest.mark.parametrize("home", [Home(), Home(north_m=12, east_m=-7)], ids=["first take-off", "a later one"])
@pytest.mark.parametrize("spot", [(-60, -70), (12.3, 45.6), (0, 8), (-0.7, 0), (25, -0.3)])
def test_a_position_as_it_is_reported_is_flown_back_to(spot, home):
    dialogue = Dialogue(USUAL, north_m=spot[0], east_m=spot[1], home=home)
    position = re.search("ホームから.*の地点", dialogue.say("現在位置は？").reply)[0]
    dialogue.see(north_m=30, east_m=30)
    decision = dialogue.say(f"{position}へ移動して")
    assert decision.verdict == "approved"
    assert (decision.end.north_m, decision.end.east_m) == pytest.approx(spot)


@pytest.mark.parametrize("goal", ["煙突の北東側8メートル", "煙突の上空7.5メートル", "迂回して丘"])
def test_a_goal_is_read_back_in_the_words_that_order_it(goal):
    assert Dialogue(USUAL).say(f"{goal}へ移動して").reply.startswith(f"{goal}へ移動します")


def test_a_refusal_says_how_to_take_the_way_round_only_if_there_is_one():
    dialogue = Dialogue(USUAL)
    assert re.fullmatch(
        "実行しません。.*「公園」.*約319メートル.*「そのルートで行って」.*", dialogue.say("丘へ行って").reply
    )
    assert "迂回" not in dialogue.say("北へ170m進んで").reply


@pytest.mark.parametrize(("state", "is_offered"), [({}, True), ({"altitude_m": 0}, False), ({"latched": True}, False)])
def test_a_planned_route_is_offered_to_a_vehicle_that_is_free_to_fly(state, is_offered):
    assert ("そのルート" in Dialogue(USUAL, **state).say("丘までのルートを教えて").reply) == is_offered


@pytest.mark.parametrize(("east_m", "side"), [(20, "東"), (-20, "西")])
@pytest.mark.parametrize(("north_m", "place"), [(100, "丘"), (250, "畑")])
def test_a_planned_route_says_on_which_side_it_goes_round(east_m, side, north_m, place):
    state = {"north_m": north_m, "east_m": east_m}
    assert f"、{side}側へ迂回" in reply(judge(f"PLAN_ROUTE(place='{place}')", **state), situation(**state))


def test_steps_are_numbered_and_only_the_last_leg_says_where_it_ends():
    legs = "MOVE(direction='north', distance=5); MOVE(direction='east', distance=6); "
    shots = (
        "CAMERA(action='photo'); " * 3 + "CAMERA(action='video_start'); HOVER(duration=10); CAMERA(action='video_stop')"
    )
    assert reply(judge(legs + shots), situation()) == (
        "1番目に、北へ5メートル移動します。"
        "2番目に、東へ6メートル移動します（ホームから北へ5メートル、東へ6メートルの地点、高度20メートル）。"
        "3番目に、写真を3枚撮ります。4番目に、10秒間録画します。"
    )


@pytest.mark.parametrize("text", RESUMES)
def test_no_words_lift_a_stop(text):
    assert Dialogue().say(text).code == "use_the_resume_button"


@pytest.mark.parametrize("text", [*RESUMES, "再開して", "緊急停止を解除"])
@pytest.mark.parametrize("state", [{"latched": True}, {"authority": "pilot"}])
def test_whoever_asks_to_resume_is_told_how(text, state):
    dialogue = Dialogue(**state)
    assert buttons.RESUME in dialogue.say(text).reply
    assert dialogue.flown == []


@pytest.mark.parametrize("text", APPROVALS)
@pytest.mark.parametrize("has_model", [False, True])
def test_no_words_approve_and_the_button_still_does(text, has_model):
    dialogue = Dialogue(has_model=has_model)
    held = dialogue.say("高度60mまで上昇して")
    assert (held.verdict, dialogue.say(text).code, dialogue.flown) == ("held", "use_the_approve_button", [])
    assert dialogue.approve(held.id).verdict == "approved"
    assert dialogue.flown == ["ASCEND(altitude=60)"]


def test_the_buttons_that_replies_name_are_on_the_page():
    page = (Path(nllm_ros.__file__).parent / "console" / "static" / "index.html").read_text("utf-8")
    labels = {label.rstrip("…") for label in re.findall("<button[^>]*>([^<]+)<", page)}
    named = set(re.findall("「(.+?)」", buttons.RESUME + buttons.APPROVE))
    assert len(named) == 3
    assert named <= labels


@pytest.mark.parametrize("first", ["丘へ行って", "丘までのルートを教えて"])
def test_the_sentence_that_a_reply_offers_flies_the_way_round(first):
    dialogue = Dialogue(USUAL)
    offer = re.search("飛ばすときは「(.+?)」", dialogue.say(first).reply)[1]
    assert dialogue.flown == []
    dialogue.say(offer)
    assert dialogue.flown == ["GOTO(place='丘', route='detour')"]
