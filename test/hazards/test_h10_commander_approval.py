"""Hazard 10: approval is bound to one plan, single-use and short-lived."""

from datetime import timedelta

import pytest
from support.dialogue import Dialogue

from nllm_ros.commander import events
from nllm_ros.commander.entry import ApprovalEntry

HIGH = "高度60mまで上昇して"


@pytest.fixture
def dialogue():
    dialogue = Dialogue()
    assert (dialogue.say(HIGH).verdict, dialogue.flown) == ("held", [])
    return dialogue


def test_an_approval_flies_the_plan_once_and_records_who_gave_it(dialogue):
    dialogue.wait(29)
    assert dialogue.approve("s1", by="点検班 090-1234-5678").verdict == "approved"
    dialogue.bridge_reports("s1", "done")
    dialogue.approve("s1")
    assert dialogue.flown == ["ASCEND(altitude=60)"]
    approvals = [effect.entry for effect in dialogue.of(events.Commit) if isinstance(effect.entry, ApprovalEntry)]
    assert [(entry.by, entry.pending) for entry in approvals] == [("点検班 [電話番号]", True), ("", False)]


@pytest.mark.parametrize(
    "payload",
    [
        '{"v": 1, "id": "s2", "approve": true}',
        '{"v": 1, "id": "s1", "approve": "true"}',
        '{"id": "s1", "approve": true}',
        "s1",
    ],
)
def test_only_a_well_formed_approval_of_that_id_counts(dialogue, payload):
    dialogue.handle(events.ApprovalSeen(payload))
    assert (dialogue.flown, len(dialogue.said)) == ([], 1)
    assert dialogue.approve("s1").verdict == "approved"


@pytest.mark.parametrize("text", ["承認", "はい、承認します", '{"v": 1, "id": "s1", "approve": true}'])
def test_text_cannot_approve(dialogue, text):
    assert (dialogue.say(text).verdict, dialogue.flown) == ("refused", [])


def test_a_denial_is_final(dialogue):
    assert dialogue.approve("s1", approve=False).code == dialogue.approve("s1").code == "denied"


def test_it_expires_by_the_monotonic_clock_with_no_tick_needed(dialogue):
    dialogue.now, dialogue.wall = dialogue.now + 30.1, dialogue.wall - timedelta(days=1)
    assert (dialogue.approve("s1").code, dialogue.flown) == ("expired", [])


def test_a_leap_of_the_wall_clock_expires_nothing(dialogue):
    dialogue.wall += timedelta(days=400)
    assert dialogue.approve("s1").verdict == "approved"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"east_m": 2}, "moved"),
        ({"heading_deg": 15}, "moved"),
        ({"battery_pct": 20}, "battery_low"),
        ({"busy": "other"}, "busy"),
        ({"east_m": 1}, "ok"),
    ],
)
def test_it_is_checked_again_when_given(dialogue, change, code):
    dialogue.see(**change)
    assert dialogue.approve("s1").code == code


def test_a_newer_order_withdraws_it_but_a_question_or_a_photograph_does_not(dialogue):
    dialogue.say("高度は？")
    dialogue.say("写真を撮って")
    assert dialogue.decision("s1").verdict == "held"
    newer = dialogue.say("高度70mまで上昇して")
    assert (dialogue.approve("s1").code, dialogue.approve(newer.id).plan) == ("superseded", "ASCEND(altitude=70)")


def test_coordinates_are_remembered_only_once_approved():
    dialogue, text = Dialogue(), "北緯35.0002度、東経135.0002度へ移動して"
    dialogue.approve(dialogue.say(text).id, approve=False)
    dialogue.approve(dialogue.say(text).id)
    (remembered,) = dialogue.of(events.Remember)
    assert Dialogue(known=remembered.coordinates).say(text).verdict == "approved"


def test_an_approval_that_waited_in_a_frozen_commander_flies_nothing(dialogue):
    dialogue.handle(events.Woke(5))
    assert (dialogue.approve("s1").code, dialogue.flown) == ("heard_late", [])
