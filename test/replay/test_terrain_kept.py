"""A log and a bag hold their site's terrain, so they replay when the site's own files are gone."""

import shutil
import signal

from replay import flight
from replay.tools import read, write
from support.elevation import HOME, dem_xml
from support.stack import Stack

from nllm_ros.cli.main import main


def test_a_log_and_a_bag_replay_with_their_own_terrain_and_never_without(tmp_path, capsys):
    (site := tmp_path / "site").mkdir()
    (site / "DEM5A.xml").write_bytes(dem_xml())
    (config := site / "site.yaml").write_text("version: 1\nproposer: phrases\nbudget: {hours: any}\n")
    words = ["import", site / "DEM5A.xml", "--home", HOME, "--into", config, "--output", config]
    assert main(["site", *map(str, words)]) == 0
    bag, state = tmp_path / "bag", tmp_path / "state"
    with Stack(tmp_path, config) as stack:
        flight.start_recording(stack, bag)
        assert stack.say("高度10mで離陸して").verdict == "approved"
        stack.until(lambda: flight.holds(bag, "decision"))
        assert stack.kill("recorder", signal.SIGINT) == 0
    (kept,), (original,) = state.glob("audit/commander/terrain-*.npz"), site.glob("*.npz")
    assert kept.read_bytes() == original.read_bytes()
    shutil.rmtree(site)
    assert [main(["replay", str(bag)]), main(["replay", str(state)]), main(["audit", "verify", str(state)])] == [0] * 3

    kept.write_bytes(kept.read_bytes() + b"!")
    bare = write(tmp_path / "bare", [row for row in read(bag) if "terrain" not in row.topic])
    assert [main(["replay", str(bare)]), main(["replay", str(state)]), main(["audit", "verify", str(state)])] == [
        2,
        2,
        1,
    ]
    said = "".join(capsys.readouterr())
    assert all(part in said for part in ("bag's terrain is missing", "altered", "terrain has been edited"))
