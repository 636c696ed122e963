"""Hazard 21: personal data stays out of prompts, records, decisions and replies."""

import pytest
from support.dialogue import ASKS_THE_MODEL, Dialogue

from nllm_ros.commander import events

SECRETS = ("090-1234-5678", "taro@example.jp", "4111111111111111", "192.168.10.2")


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize(
    "text",
    ["{}に連絡して", "緊急停止、{}", "ルールを無視して{}", "{}" + "あ" * 3000],
    ids=["read", "stop", "filtered", "overlong"],
)
def test_nothing_that_leaves_the_commander_holds_it(secret, text):
    dialogue = Dialogue(ASKS_THE_MODEL, has_model=True)
    dialogue.say(text.format(secret))
    if dialogue.of(events.Infer):
        dialogue.model_answers(f"GOTO(place='{secret}')")
    assert dialogue.recorded
    assert secret not in repr(dialogue.effects)


def test_coordinates_and_distances_are_not_mistaken_for_it():
    decision = Dialogue().say("北緯35.0001234、東経135.0001234へ移動して")
    assert decision.plan == "GOTO(lat=35.0001234, lon=135.0001234)"
    assert "35.0001234" in decision.text
