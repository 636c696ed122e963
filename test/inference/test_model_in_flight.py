"""The small model behind the real commander, with the stand-in PX4 on the other end."""

import os
import signal
from importlib.util import find_spec
from pathlib import Path

import pytest
from support.small_model import small_model

pytestmark = pytest.mark.skipif(find_spec("rclpy") is None, reason="rclpy is not installed")
CONFIG = {"budget": {"hours": "any"}, "model": {"timeout_s": 250, "threads": 1}}
FOR_THE_MODEL = "北へ30メートルぬぼらせて"


def children_of(process):
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            if f"PPid:\t{process.pid}\n" in status.read_text():
                yield int(status.parent.name)
        except OSError:
            continue


def test_a_frozen_model_holds_up_no_stop_and_its_late_answer_is_dropped(tmp_path):
    model = small_model()
    from support.stack import Stack

    with Stack(tmp_path, CONFIG, start=("bridge",)) as stack:
        client = stack.client
        stack.start("commander", proposer="auto", model=model)
        stack.fly("離陸して")
        stack.until(lambda: "is ready" in stack.output("commander"), 250)
        (child,) = children_of(stack.processes["commander"])

        os.kill(child, signal.SIGSTOP)
        client.say(FOR_THE_MODEL)
        client.say("緊急停止")
        stack.until(lambda: stack.vehicle.latched)
        dropped = stack.until(lambda: next((d for d in client.decisions if d.text == FOR_THE_MODEL), None))
        assert (dropped.verdict, dropped.code) == ("refused", "overtaken")
        for pid in children_of(stack.processes["commander"]):  # it may have been replaced by now
            os.kill(pid, signal.SIGCONT)

        client.call("resume")
        stack.until(lambda: stack.say("高度は？").verdict == "approved" and not stack.vehicle.latched)
        answered = stack.say(FOR_THE_MODEL.replace("30", "20"))
        assert answered.proposer == "model"
        assert answered.proposal or answered.code == "model_failed"  # it may ramble until it is cut off
        assert answered.verdict != "approved"
        assert all(decision.text != FOR_THE_MODEL for decision in client.decisions)


def test_a_commander_whose_model_is_broken_ends_with_the_cause(tmp_path):
    broken = tmp_path / "broken.gguf"
    broken.write_bytes(small_model().read_bytes()[:1000])
    from support.stack import Stack

    with Stack(tmp_path, CONFIG, start=()) as stack:
        stack.start("commander", proposer="model", model=broken)
        assert stack.processes["commander"].wait(120) == 2
        assert "broken.gguf: cannot load the model" in stack.output("commander").splitlines()[-1]
        assert "Traceback" not in stack.output("commander")
