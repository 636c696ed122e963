"""Hazard 15: the commander does not move a vehicle that it has stopped hearing about."""

from support.dialogue import Dialogue


def test_stale_telemetry_refuses_motion_but_not_a_landing():
    dialogue = Dialogue()
    dialogue.wait(2.25, telemetry=False)
    assert dialogue.say("5m上昇して").code == "no_telemetry"
    assert "通信できていない" in dialogue.say("バッテリーは？").reply
    assert dialogue.say("着陸して").verdict == "approved"
    dialogue.wait(4, telemetry=False)
    assert ["ブリッジから応答がなく" in reply for reply in dialogue.said] == [True]


def test_with_no_bridge_nothing_is_promised():
    dialogue = Dialogue(heard=False)
    assert (dialogue.say("着陸して").code, dialogue.say("離陸して").code, dialogue.flown) == (
        "no_bridge",
        "no_telemetry",
        [],
    )
