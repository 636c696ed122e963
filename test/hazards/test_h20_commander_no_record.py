"""Hazard 20: if a decision cannot be written, only stop, hold, land and return go through."""

import pytest
from support.dialogue import Dialogue

from nllm_ros.commander import events


def test_a_plan_is_published_only_once_its_record_is_durable():
    dialogue = Dialogue()
    dialogue.disk = "slow"
    assert (dialogue.say("5m上昇して"), dialogue.flown, len(dialogue.recorded)) == (None, [], 1)
    dialogue.flush()
    assert dialogue.flown == ["ASCEND(distance=5)"]


@pytest.mark.parametrize("disk", ["full", "slow"])
@pytest.mark.parametrize("text", ["5m上昇して", "写真を撮って", "高度60mまで上昇して"])
def test_no_record_no_flight(disk, text):
    dialogue = Dialogue()
    dialogue.disk = disk
    dialogue.say(text)
    dialogue.wait(5)
    dialogue.disk = "working"
    dialogue.flush()
    assert (dialogue.decision("s1").code, dialogue.flown) == ("not_recorded", [])


@pytest.mark.parametrize("disk", ["full", "slow"])
def test_the_ways_down_and_the_stop_do_not_wait_for_the_disk(disk):
    dialogue = Dialogue()
    dialogue.disk = disk
    for text in ("止まって", "帰還して", "着陸して", "緊急停止"):
        dialogue.say(text)
    assert (dialogue.flown, len(dialogue.of(events.Stop))) == (["HOVER()", "RTH()", "LAND()"], 1)


def test_a_flood_is_refused_at_once_and_the_way_down_stays_open():
    dialogue = Dialogue()
    dialogue.disk = "slow"
    for _ in range(256):
        dialogue.say("高度は？")
    assert (dialogue.say("5m上昇して").code, dialogue.say("着陸して").code) == ("too_frequent", "ok")
    assert len(dialogue.state.unrecorded) == 256
