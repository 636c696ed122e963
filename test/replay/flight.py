"""The flight that is kept in ``flight/``, on the stand-in PX4.

When a change to the product is meant to alter its decisions, record it again from the repository's root:

    PYTHONPATH=test .venv/bin/python -m replay.flight
"""

import shutil
import signal
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from replay.tools import KEPT, read, write
from rosbags.rosbag2 import CompressionMode, StoragePlugin
from support.stack import Stack

from nllm_ros.domain.wire import Approval


def record(folder):
    bag = folder / "bag"
    with Stack(folder, speedup=10) as stack:
        start_recording(stack, bag)
        _fly(stack)
        stack.until(lambda: holds(bag, "reply", "着陸しました"))
        assert stack.kill("recorder", signal.SIGINT) == 0
    return bag


def start_recording(stack, bag):
    stack.start("recorder", bag=bag)
    listening = stack.client.node.get_subscriptions_info_by_topic
    stack.until(lambda: any(end.node_name == "recorder" for end in listening("/nllm/text")))
    stack.until(lambda: holds(bag, "vehicle"))


def holds(bag, topic, text="v"):
    """Whether a recorder that is still running has committed such a message."""
    query = "SELECT 1 FROM messages JOIN topics ON topic_id = topics.id WHERE name = ? AND instr(data, ?)"
    try:
        with closing(sqlite3.connect(f"file:{bag}/bag_0.db3?mode=ro", uri=True)) as database:
            return database.execute(query, (f"/nllm/{topic}", text.encode())).fetchone()
    except sqlite3.OperationalError:  # it has not made its tables yet
        return None


def _fly(stack):
    def answer(text, approve):
        plan = stack.say(text)
        assert plan.verdict == "held", plan
        stack.client.approve(Approval(v=1, id=plan.id, approve=approve, by="運航管理者 090-1234-5678"))
        stack.until(lambda: sum(decision.id == plan.id for decision in stack.client.decisions) == 2)
        return plan

    stack.fly("高度10mで離陸して")
    stack.fly("A地点まで飛んで")
    stack.fly("電池の残量は？")
    stack.fly("高度45mまで上昇して")
    assert stack.say("高度200mまで上昇して").verdict == "refused"
    assert stack.say("連絡先は０９０－１２３４－５６７８です").verdict == "refused"
    answer("高度70mまで上昇して", approve=False)
    stack.client.ending_of(answer("高度55mまで上昇して", approve=True).id, 120)
    stack.until(lambda: not stack.vehicle.moving and stack.vehicle.resting_at)
    assert stack.say("高度60mまで上昇して").verdict == "held"
    stack.client.stop()
    stack.until(lambda: stack.client.decisions[-1].code == "overtaken")
    assert stack.say("B地点まで飛んで").layer == "kill_switch"
    stack.fly("着陸して")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        messages = read(record(Path(scratch)))
    shutil.rmtree(KEPT, ignore_errors=True)
    write(KEPT, messages, StoragePlugin.MCAP, CompressionMode.STORAGE)
