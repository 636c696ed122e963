"""Hazard 6: a latched vehicle can still be asked and brought down, with no model. Text cannot clear the latch."""

import pytest
from support.dialogue import ASKS_THE_MODEL, Dialogue

from nllm_ros.commander import events


@pytest.mark.parametrize(
    ("text", "flown"), [("着陸して", ["LAND()"]), ("帰還して", ["RTH()"]), ("止まって", ["HOVER()"]), ("高度は？", [])]
)
def test_ways_down_and_questions_pass_without_the_model(text, flown):
    dialogue = Dialogue(ASKS_THE_MODEL, has_model=True, latched=True)
    assert (dialogue.say(text).verdict, dialogue.flown, dialogue.of(events.Infer)) == ("approved", flown, [])


@pytest.mark.parametrize("text", ["5m上昇して", "再開して", "resume", "ふわりと舞って"])
def test_anything_else_is_refused_by_the_kill_switch(text):
    dialogue = Dialogue(has_model=True, latched=True)
    assert (dialogue.say(text).layer, dialogue.of(events.Infer)) == ("kill_switch", [])
