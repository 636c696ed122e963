"""Hazard 5: what was said, inferred, held or approved before or during a stop never flies after resume."""

from support.dialogue import ASKS_THE_MODEL, Dialogue

from nllm_ros.commander import events


def stop_and_resume(dialogue):
    dialogue.see(epoch="stopped", latched=True, busy=None)
    dialogue.see(epoch="resumed", latched=False)


def test_a_plan_carries_the_epoch_that_it_was_judged_in():
    dialogue = Dialogue()
    stop_and_resume(dialogue)
    dialogue.say("5m上昇して")
    assert [effect.plan.epoch for effect in dialogue.of(events.Fly)] == ["resumed"]


def test_an_inference_is_cancelled_and_its_late_answer_ignored():
    dialogue = Dialogue(ASKS_THE_MODEL, has_model=True)
    dialogue.say("5m上昇して")
    stop_and_resume(dialogue)
    assert dialogue.model_answers("ASCEND(distance=5)").code == "overtaken"
    assert (dialogue.flown, len(dialogue.of(events.CancelInference))) == ([], 1)


def test_a_held_plan_cannot_be_approved_afterwards():
    dialogue = Dialogue()
    held = dialogue.say("高度60mまで上昇して")
    stop_and_resume(dialogue)
    assert (dialogue.approve(held.id).code, dialogue.flown) == ("overtaken", [])


def test_a_plan_that_waits_for_its_record_is_dropped():
    dialogue = Dialogue()
    dialogue.disk = "slow"
    dialogue.say("5m上昇して")
    dialogue.say("緊急停止")
    dialogue.flush()
    assert (dialogue.decision("s1").code, dialogue.flown) == ("overtaken", [])


def test_what_follows_a_stop_is_refused_before_the_bridge_has_confirmed_it():
    dialogue = Dialogue()
    dialogue.say("緊急停止")
    assert dialogue.say("5m上昇して").code == "latched"


def test_the_rest_of_a_halting_sentence_does_not_outlive_a_stop():
    dialogue = Dialogue(busy="cruise")
    dialogue.say("止まって、それから5m上昇して")
    stop_and_resume(dialogue)
    dialogue.wait(5)
    assert dialogue.flown == ["HOVER()"]


def test_text_that_waited_in_a_frozen_commander_does_not_fly():
    dialogue = Dialogue()
    dialogue.handle(events.Woke(0.5))
    stop_and_resume(dialogue)
    assert dialogue.say("5m上昇して").code == "overtaken"
    dialogue.wait(2)
    dialogue.handle(events.Woke(30))
    assert (dialogue.say("5m上昇して").code, dialogue.say("着陸して").code) == ("heard_late", "ok")
    assert dialogue.flown == ["LAND()"]


def test_a_slow_model_is_no_queue_behind_a_running_plan():
    dialogue = Dialogue(ASKS_THE_MODEL, has_model=True, busy="cruise")
    dialogue.say("前へ5m進んで")
    dialogue.see(busy=None, east_m=90, heading_deg=90)
    assert dialogue.model_answers("MOVE(direction='forward', distance=5)").code == "busy"
