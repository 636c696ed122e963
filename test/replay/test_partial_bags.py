"""A replay reads the whole of a bag, or exits with 2 and names what it could not read."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from replay.tools import KEPT, read, write
from rosbags.rosbag2 import CompressionMode, StoragePlugin

from nllm_ros.cli.main import main
from nllm_ros.replay.bag.writer import STRING, BagWriter

ROWS = sorted(row for row in read(KEPT) if row.topic != "/nllm/config")
CONFIG = [row for row in read(KEPT) if row.topic == "/nllm/config"]
WHOLE = f"{sum(row.topic == '/nllm/decision' for row in ROWS)} decisions replayed, 0 different"


@pytest.fixture(scope="module", params=[StoragePlugin.SQLITE3, StoragePlugin.MCAP])
def cut_off(tmp_path_factory, request):
    """As a killed ``ros2 bag record`` leaves it: two parts compressed, the last still plain, and no metadata."""
    scratch, bag = tmp_path_factory.mktemp("parts"), tmp_path_factory.mktemp("bag")
    third = len(ROWS) // 3
    for number, rows in enumerate((CONFIG + ROWS[:third], ROWS[third : 2 * third], ROWS[2 * third :])):
        mode = CompressionMode.FILE if number < 2 else CompressionMode.NONE
        (part,) = write(scratch / f"run_{number}", rows, request.param, mode).glob("run_*")
        part.rename(bag / part.name)
    return bag


@pytest.fixture
def parts(cut_off, tmp_path):
    return sorted(shutil.copytree(cut_off, tmp_path / "bag").iterdir())


def refused(path, capsys):
    assert main(["replay", str(path)]) == 2
    return capsys.readouterr().err


def test_compressed_and_plain_parts_are_all_read_without_metadata(parts, capsys):
    assert main(["replay", str(parts[0].parent)]) == 0
    assert WHOLE in capsys.readouterr().out


@pytest.mark.parametrize(("gone", "named"), [(0, "run_0"), (1, "run_1"), (2, "after run_1")])
def test_a_missing_part_is_named(parts, capsys, gone, named):
    parts[gone].unlink()
    assert named in refused(parts[0].parent, capsys)


@pytest.mark.parametrize("cut", [0, 1, 2])
@pytest.mark.parametrize("kept", [0, 0.6])
def test_a_part_that_was_cut_short_is_named(parts, capsys, cut, kept):
    parts[cut].write_bytes(parts[cut].read_bytes()[: int(parts[cut].stat().st_size * kept)])
    assert parts[cut].name in refused(parts[0].parent, capsys)


def test_a_part_in_an_unknown_form_is_named(parts, capsys):
    other = parts[1].rename(parts[1].with_suffix(".lz4"))
    assert other.name in refused(other.parent, capsys)


def test_one_part_is_not_taken_for_the_bag(parts, capsys):
    assert "one of 3 parts" in refused(parts[2], capsys)


def test_messages_that_the_metadata_lists_must_be_there(tmp_path, capsys):
    bag = write(tmp_path / "bag", CONFIG + ROWS)
    with closing(sqlite3.connect(next(bag.glob("*.db3")))) as database, database:
        database.execute("DELETE FROM messages WHERE timestamp > ?", (ROWS[len(ROWS) // 2].time_ns,))
    assert "could be read" in refused(bag, capsys)


def test_a_recording_that_was_never_closed_has_the_name_that_reindexing_looks_for(tmp_path):
    writer = BagWriter(tmp_path / "run", {"/nllm/text": STRING})
    writer.write_data("/nllm/text", 1, "離陸して")
    writer.commit()
    assert [path.name for path in (tmp_path / "run").iterdir()] == ["run_0.db3"]
    writer.close()
    assert [row.data for row in read(tmp_path / "run")] == ["離陸して"]
