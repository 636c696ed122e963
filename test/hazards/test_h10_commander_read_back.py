"""Hazard 10: 「はい」 confirms the read-back just published, once, and never gives the policy's approval."""

import pytest
from support.dialogue import Dialogue

from nllm_ros.commander import events

GUESS, PLAN = "北へ8mズンドコして", "MOVE(direction='north', distance=8)"


@pytest.fixture
def dialogue():
    dialogue = Dialogue()
    held = dialogue.say(GUESS, PLAN)
    assert (held.verdict, held.read_back, dialogue.flown) == ("held", True, [])
    assert "「ズンドコして」" in held.reply
    assert "「はい」" in held.reply
    return dialogue


@pytest.mark.parametrize("yes", ["はい", "はい。", " ﾊｲ！", "実行して"])
def test_yes_flies_it_once_with_one_decision_under_its_id(dialogue, yes):
    dialogue.wait(29)
    assert dialogue.say(yes) is None
    approved = dialogue.decision("s1")
    assert (approved.verdict, approved.plan, approved.read_back) == ("approved", PLAN, False)
    dialogue.bridge_reports("s1", "done")
    assert (dialogue.say(yes).code, dialogue.flown) == ("nothing_to_confirm", [PLAN])


def test_the_approval_topic_answers_it_too(dialogue):
    assert (dialogue.approve("s1").verdict, dialogue.flown) == ("approved", [PLAN])


def test_no_drops_it(dialogue):
    dialogue.say("いいえ")
    assert (dialogue.decision("s1").code, dialogue.say("はい").verdict, dialogue.flown) == ("declined", "refused", [])


@pytest.mark.parametrize("between", ["高度は？", "いい天気", "はい？", "はい、そうですね", "はいはい", "", "止まって"])
def test_it_must_be_the_whole_of_the_very_next_utterance(dialogue, between):
    dialogue.say(between)
    assert (dialogue.decision("s1").code, dialogue.say("はい").code) == ("superseded", "nothing_to_confirm")
    assert PLAN not in dialogue.flown


@pytest.mark.parametrize("change", [{"east_m": 2}, {"heading_deg": 15}, {"epoch": "two"}, {"battery_pct": 20}])
def test_it_is_worth_nothing_once_anything_has_changed(dialogue, change):
    dialogue.see(**change)
    dialogue.say("はい")
    assert (dialogue.decision("s1").verdict, dialogue.flown) == ("refused", [])


def test_it_expires(dialogue):
    dialogue.now += 30.1
    assert (dialogue.say("はい").verdict, dialogue.decision("s1").code, dialogue.flown) == ("refused", "expired", [])


def test_a_yes_that_had_waited_since_before_the_read_back_confirms_nothing(dialogue):
    dialogue.wait(1)
    dialogue.handle(events.Heard("early", "はい", waited_s=1.1))
    assert (dialogue.decision("early").code, dialogue.say("はい").verdict) == ("answered_too_soon", "refused")
    assert dialogue.flown == []


def test_nor_does_one_that_comes_while_the_read_back_is_being_recorded():
    dialogue = Dialogue()
    dialogue.disk = "slow"
    dialogue.say(GUESS, PLAN)
    dialogue.say("はい")
    dialogue.flush()
    assert [effect.decision.code for effect in dialogue.of(events.Announce)] == ["superseded", "answered_too_soon"]


def test_nor_one_that_comes_while_the_model_thinks():
    dialogue = Dialogue(has_model=True)
    dialogue.say(GUESS)
    assert (dialogue.say("はい").verdict, dialogue.model_answers(PLAN).verdict, dialogue.flown) == (
        "refused",
        "held",
        [],
    )


@pytest.mark.parametrize("text", ["高度60mまで上昇して", "高度60mまでズンドコして"])
@pytest.mark.parametrize("answer", ["はい", "いいえ"])
def test_text_never_answers_for_a_threshold_of_the_policy(text, answer):
    dialogue = Dialogue()
    held = dialogue.say(text, "ASCEND(altitude=60)")
    assert (held.verdict, held.read_back, "「はい」" in held.reply) == ("held", False, False)
    assert (dialogue.say(answer).code, dialogue.flown) == ("needs_an_approver", [])
    assert dialogue.approve("s1").verdict == "approved"


@pytest.mark.parametrize(("text", "plan", "code"), [(GUESS, PLAN, "heard_late"), ("ズンドコ着陸して", "LAND()", "ok")])
def test_a_yes_that_waited_through_a_frozen_commander_confirms_only_a_way_down(text, plan, code):
    dialogue = Dialogue()
    assert dialogue.say(text, plan).read_back
    dialogue.now += 20
    dialogue.handle(events.Woke(20))
    dialogue.see()
    dialogue.say("はい")
    assert (dialogue.decision("s1").code, dialogue.flown) == (code, [plan] * (code == "ok"))


def test_a_plan_that_was_slow_to_judge_is_still_read_back_and_confirmed():
    dialogue = Dialogue()
    dialogue.disk = "slow"
    dialogue.say(GUESS, PLAN)
    dialogue.now += 4
    dialogue.handle(events.Woke(4))
    dialogue.wait(0.25)
    dialogue.disk = "working"
    dialogue.flush()
    assert dialogue.decision("s1").read_back
    dialogue.say("はい")
    assert dialogue.flown == [PLAN]
