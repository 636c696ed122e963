"""Fragments fly through the real nodes, and both the bag and the log replay them."""

import signal

from replay.flight import holds
from support.stack import Stack

from nllm_ros.cli.main import main


def test_a_conversation_is_flown_and_replays_with_no_difference(tmp_path):
    with Stack(tmp_path, {"budget": {"hours": "any", "cooldown_s": 0}}) as stack:
        stack.start("recorder", bag=tmp_path / "bag")
        stack.until(
            lambda: stack.say("電池の残量は？") and stack.client.poll(lambda: holds(tmp_path / "bag", "decision"), 2)
        )
        stack.fly("離陸して")
        assert "3m" in stack.say("上げて").answers
        plans = [stack.fly(text).plan for text in ("3m", "東へ4m進んで", "もう一回", "行き過ぎ、1m戻して")]
        assert plans == [
            "ASCEND(distance=3)",
            *["MOVE(direction='east', distance=4)"] * 2,
            "MOVE(direction='west', distance=1)",
        ]
        assert stack.fly("カメラを10度下げて").plan == "CAMERA(action='gimbal', pitch=-10)"
        stack.say("GPSの状態は？")
        stack.until(lambda: holds(tmp_path / "bag", "decision", "GPSの状態は"))
        stack.kill("recorder", signal.SIGINT)
    assert (main(["replay", str(tmp_path / "bag")]), main(["replay", str(stack.state_dir)])) == (0, 0)
