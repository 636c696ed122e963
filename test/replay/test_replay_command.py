"""``nllm-ros replay`` on the kept flight. ``flight.py`` says how to record it again."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
import yaml
from replay.tools import KEPT, read, string, write
from rosbags.rosbag2 import CompressionMode, StoragePlugin

from nllm_ros.cli.main import main
from nllm_ros.config.load import SHIPPED

ROWS = read(KEPT)
DECISIONS = [json.loads(row.data) for row in ROWS if row.topic == "/nllm/decision"]
SAME = f"{len(DECISIONS)} decisions replayed, 0 different\n"


@dataclass
class Run:
    code: int
    out: str
    err: str


@pytest.fixture
def replay(capsys):
    def replay(*words):
        code = main(["replay", *map(str, words)])
        return Run(code, *capsys.readouterr())

    return replay


@pytest.fixture
def lower_ceiling(tmp_path):
    path = tmp_path / "low.yaml"
    path.write_bytes((SHIPPED / "demo.yaml").read_bytes() + b"limits: {max_altitude_m: 58}\n")
    return path


def without(*topics):
    return [row for row in ROWS if row.topic.removeprefix("/nllm/") not in topics]


def test_the_kept_flight_replays_with_no_difference(replay):
    assert {decision["verdict"] for decision in DECISIONS} == {"approved", "held", "refused"}
    assert replay(KEPT) == Run(0, SAME, "")


def test_the_phrase_reader_still_reads_the_kept_flight_as_it_did(replay):
    assert replay(KEPT, "--proposer", "phrases") == Run(0, SAME, "")


def test_a_lower_ceiling_shows_exactly_the_decisions_that_change(replay, lower_ceiling):
    run = replay(KEPT, "--config", lower_ceiling)
    shown = [line.split()[1] for line in run.out.splitlines()[:-1] if not line.startswith(" ")]
    # Each was held and then ended. 45 m and 55 m still pass, and 200 m is refused as before.
    assert shown == 2 * ["高度70mまで上昇して"] + 2 * ["高度60mまで上昇して"]
    assert "58メートル" in run.out
    assert run.code == 1


def test_junit_has_a_case_for_each_decision_and_a_failure_for_each_difference(replay, lower_ceiling, tmp_path):
    report = tmp_path / "reports" / "replay.xml"
    for options, failures in (((), 0), (("--config", lower_ceiling), 4)):
        replay(KEPT, "--junit", report, *options)
        suite = ElementTree.parse(report).find("testsuite")
        assert len(suite.findall("testcase")) == int(suite.get("tests")) == len(DECISIONS)
        assert len(suite.findall("testcase/failure")) == int(suite.get("failures")) == failures


def test_junit_replaces_no_file_but_its_own(replay, lower_ceiling):
    before = lower_ceiling.read_bytes()
    assert replay(KEPT, "--junit", lower_ceiling).code == 2
    assert lower_ceiling.read_bytes() == before


def test_markup_and_control_characters_stay_text_in_the_report_and_the_terminal(replay, tmp_path):
    def hostile(row):
        return string(row.time_ns, row.topic, json.dumps(json.loads(row.data) | {"text": "]]><a>\x1b[2J\uffff"}))

    bag = write(tmp_path / "bag", [hostile(row) if row.topic == "/nllm/decision" else row for row in without("text")])
    run = replay(bag, "--junit", tmp_path / "r.xml")
    assert "]]><a>[2J" in run.out
    assert "]]><a>" in ElementTree.parse(tmp_path / "r.xml").find("testsuite/testcase").get("name")


@pytest.mark.parametrize(
    ("storage", "compression"),
    [
        (StoragePlugin.SQLITE3, CompressionMode.NONE),
        (StoragePlugin.SQLITE3, CompressionMode.FILE),
        (StoragePlugin.SQLITE3, CompressionMode.MESSAGE),
        (StoragePlugin.MCAP, CompressionMode.NONE),
        (StoragePlugin.MCAP, CompressionMode.FILE),
    ],
)
def test_a_bag_from_another_tool_replays_in_any_storage(replay, tmp_path, storage, compression):
    rows = [*without("config"), string(ROWS[0].time_ns, "/camera/status", "ok")]
    bag = write(tmp_path / "飛行 1", rows, storage, compression)
    assert replay(bag, "--config", SHIPPED / "demo.yaml") == Run(0, SAME, "")


def test_a_bag_split_into_files_or_given_by_its_file_replays(replay, tmp_path):
    (tmp_path / "split").mkdir()
    for name, rows in (("a_9", ROWS[: len(ROWS) // 2]), ("a_10", ROWS[len(ROWS) // 2 :])):
        shutil.copy(write(tmp_path / name, rows) / f"{name}.db3", tmp_path / "split")
    for path in (tmp_path / "split", KEPT / "flight.mcap", KEPT / "metadata.yaml"):
        assert replay(path) == Run(0, SAME, "")


def test_a_compressed_file_alone_is_told_to_give_its_folder(replay, tmp_path):
    (file,) = write(tmp_path / "bag", ROWS, compression=CompressionMode.FILE).glob("*.zstd")
    assert "give the bag's folder" in replay(file).err


def test_a_topic_is_read_even_if_the_metadata_gives_it_another_qos_than_the_storage(replay, tmp_path):
    metadata = write(tmp_path / "bag", ROWS) / "metadata.yaml"
    document = yaml.safe_load(metadata.read_text())
    never = {"sec": 0, "nsec": 0}
    qos = dict.fromkeys(("history", "depth", "reliability", "durability", "liveliness"), 1)
    qos |= dict.fromkeys(("deadline", "lifespan", "liveliness_lease_duration"), never)
    for topic in document["rosbag2_bagfile_information"]["topics_with_message_count"]:
        topic["topic_metadata"]["offered_qos_profiles"] = [qos | {"avoid_ros_namespace_conventions": False}]
    metadata.write_text(json.dumps(document))
    assert read(metadata.parent) == []
    assert replay(metadata.parent) == Run(0, SAME, "")


def test_a_bag_with_no_configuration_says_that_the_default_was_used(replay, tmp_path):
    run = replay(write(tmp_path / "bag", without("config")))
    assert (run.code, "--config" in run.err) == (1, True)


def test_what_the_recorder_missed_is_taken_from_the_decisions_and_reported(replay, tmp_path):
    run = replay(write(tmp_path / "bag", without("text", "approval")))
    assert (run.code, run.out) == (0, SAME)
    assert "sentences that are not in the bag" in run.err
    assert "approvals that are not in the bag, and were taken from their decisions: 2" in run.err


def test_the_replay_depends_on_the_recorded_telemetry_approvals_and_stops(replay, tmp_path):
    for name, topic, was, now in (
        ("gps", "/nllm/vehicle", '"gps":true', '"gps":false'),
        ("approval", "/nllm/approval", '"approve":false', '"approve":true'),
        ("stop", "/nllm/vehicle", '"latched":true', '"latched":false'),
    ):
        rows = [string(r.time_ns, topic, r.data.replace(was, now)) if r.topic == topic else r for r in ROWS]
        assert replay(write(tmp_path / name, rows)).code == 1, name


def test_a_sentence_that_got_no_decision_in_flight_is_a_difference(replay, tmp_path):
    run = replay(write(tmp_path / "bag", [*ROWS, string(ROWS[len(ROWS) // 2].time_ns + 1, "/nllm/text", "高度は？")]))
    assert (run.code, "recorded: no decision" in run.out) == (1, True)


def test_of_two_vehicles_one_must_be_chosen(replay, tmp_path):
    bag = write(tmp_path / "bag", ROWS + [row._replace(topic=row.topic.replace("nllm", "fleet/b")) for row in ROWS])
    run = replay(bag)
    assert (run.code, "/fleet/b, /nllm; choose one with --namespace" in run.err) == (2, True)
    assert replay(bag, "--namespace", "/fleet/b") == Run(0, SAME, "")


def test_a_bag_with_nothing_to_compare_does_not_pass(replay, tmp_path):
    run = replay(write(tmp_path / "bag", without("decision")))
    assert (run.code, "nothing to compare" in run.err) == (2, True)


@pytest.mark.parametrize("storage", [StoragePlugin.SQLITE3, StoragePlugin.MCAP])
@pytest.mark.parametrize("kept_part", [0, 0.5])
def test_a_bag_that_was_cut_short_gets_one_line(replay, tmp_path, storage, kept_part):
    bag = write(tmp_path / "bag", ROWS, storage)
    (file,) = bag.glob("bag.*")
    os.truncate(file, int(file.stat().st_size * kept_part))
    run = replay(bag)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert str(bag) in run.err


def test_a_bag_that_lacks_some_of_its_listed_messages_does_not_pass(replay, tmp_path):
    whole, part = write(tmp_path / "a" / "bag", ROWS), write(tmp_path / "b" / "bag", ROWS[:-100])
    shutil.copy(whole / "metadata.yaml", part)
    run = replay(part)
    assert (run.code, "could be read" in run.err) == (2, True)


def test_what_is_no_record_is_named(replay, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    for path in (tmp_path / "missing", tmp_path, tmp_path / "notes.txt"):
        run = replay(path)
        assert (run.code, str(path) in run.err) == (2, True)


def test_a_replay_loads_neither_ros_nor_mavlink():
    program = f"""
import sys
sys.modules.update(rclpy=None, pymavlink=None, std_msgs=None)
from nllm_ros.cli.main import main
sys.exit(main(["replay", {str(KEPT)!r}]))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == SAME
