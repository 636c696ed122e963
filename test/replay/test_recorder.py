"""The recorder's own process, beside the real nodes and the stand-in."""

import json
import resource
import signal
import sqlite3
from contextlib import closing

import pytest
from replay import flight
from replay.tools import read
from support.stack import Stack

from nllm_ros.audit.log import read_records
from nllm_ros.cli.main import main
from nllm_ros.replay.bag.reader import read_bag


@pytest.fixture(scope="module")
def flown(tmp_path_factory):
    return flight.record(tmp_path_factory.mktemp("flight"))


def test_a_flight_recorded_now_replays_with_no_difference_from_its_bag_and_from_its_log(flown, capsys):
    bag = flown
    decisions = [record for record in read_records(bag.parent / "state", "commander") if record.kind == "decision"]
    assert main(["replay", str(bag)]) == 0
    assert capsys.readouterr().out == f"{len(decisions)} decisions replayed, 0 different\n"
    assert main(["replay", str(bag.parent / "state")]) == 0
    assert "0 different" in capsys.readouterr().out


def test_the_bag_holds_every_topic_of_the_flight(flown):
    topics = "text approval emergency_stop decision reply approved_plan vehicle progress fix battery odom planned_path"
    assert {row.topic for row in read(flown)} == {f"/nllm/{topic}" for topic in (*topics.split(), "config")}


def test_no_personal_data_is_in_the_bag(flown):
    rows = read(flown)
    assert [row.data for row in rows if row.topic == "/nllm/text" and "連絡先" in row.data] == [
        "連絡先は[電話番号]です"
    ]
    assert {json.loads(row.data)["by"] for row in rows if row.topic == "/nllm/approval"} == {"運航管理者 [電話番号]"}


def test_a_recorder_that_is_killed_leaves_a_bag_that_replays_and_never_takes_a_stop_or_a_sentence(tmp_path):
    bag = tmp_path / "bag"
    with Stack(tmp_path, start=("bridge",)) as stack:
        stack.start("recorder", bag=bag)
        stack.until(lambda: flight.holds(bag, "vehicle"))
        for topic in ("/nllm/emergency_stop", "/nllm/text"):
            assert "recorder" not in {end.node_name for end in stack.client.node.get_subscriptions_info_by_topic(topic)}
        stack.start("commander")
        stack.until(lambda: stack.say("電池の残量は？") and stack.client.poll(lambda: flight.holds(bag, "decision"), 2))
        with closing(sqlite3.connect(bag / "bag_0.db3", timeout=90)) as database:
            database.execute("BEGIN")
            database.execute("SELECT count(*) FROM messages")  # a reader's lock, so that it dies between two commits
            stack.kill("recorder")
    assert not (bag / "metadata.yaml").exists()
    assert any(message.topic == "decision" for message in read_bag(bag))
    assert main(["replay", str(bag)]) == 0


def test_a_full_disk_ends_the_recording_but_not_the_recorder(tmp_path):
    bag = tmp_path / "bag"
    with Stack(tmp_path, start=("bridge",)) as stack:
        stack.start("recorder", bag=bag)
        stack.until(lambda: flight.holds(bag, "vehicle"))
        size = (bag / "bag_0.db3").stat().st_size
        resource.prlimit(stack.processes["recorder"].pid, resource.RLIMIT_FSIZE, (size, size))
        stack.until(lambda: "the recording has ended" in stack.output("recorder"))
        assert stack.kill("recorder", signal.SIGINT) == 0
        assert "Traceback" not in stack.output("recorder")


def test_the_recorder_replaces_nothing(tmp_path):
    (tmp_path / "bag").mkdir()
    (tmp_path / "bag" / "earlier.db3").write_text("kept")
    with Stack(tmp_path, start=()) as stack:
        stack.start("recorder", bag=tmp_path / "bag")
        assert stack.processes["recorder"].wait(90) == 2
        assert "already exists" in stack.output("recorder")
    assert (tmp_path / "bag" / "earlier.db3").read_text() == "kept"
