"""``taught.json``, the command line, and `check`."""

import io
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from support.rig import Rig, wait_for
from support.world import configured

from nllm_ros.api import load_config
from nllm_ros.audit.log import read_records, verify
from nllm_ros.cli.main import main
from nllm_ros.commander.desk import Desk
from nllm_ros.flight.store import Store
from nllm_ros.flight.taught_file import TaughtFile, read_taught

STORED = Path(__file__).parent.parent / "stored/taught-1/taught.json"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "state").mkdir()
    return Path(shutil.copy(STORED, tmp_path / "state")).parent


def taught(*words):
    return main(["taught", *map(str, words)])


def test_format_1_opens_whole_however_it_was_saved(folder):
    (folder / "taught.json").write_bytes(b"\xef\xbb\xbf" + STORED.read_bytes().replace(b"\n", b"\r\n"))
    assert read_taught(folder)[0].model_dump(mode="json", exclude_unset=True) == json.loads(STORED.read_bytes())


@pytest.mark.parametrize(
    "damage", [b"", b'{"v": 2}', b"\xff", b'{"zones": [{"name": "a"}]}', b" " * (2 << 20)], ids=len
)
def test_a_damaged_file_is_never_read_as_empty_nor_overwritten(folder, damage):
    whole = read_taught(folder)[0]
    for number in (1, 2):
        (folder / "taught.json").write_bytes(damage)
        assert taught("list", folder) == 2
        file = TaughtFile(folder)
        file.read()
        file.keep(whole)
        assert (folder / f"taught.damaged-{number}").read_bytes() == damage


def test_a_bridge_that_has_lost_its_zones_starts_latched_and_says_why(folder):
    (folder / "taught.json").write_bytes(STORED.read_bytes()[:-20])
    with Rig(folder) as rig:
        wait_for(lambda: "taught_damaged" in rig.codes())
        assert rig.vehicle.latched
    assert (folder / "latch.json").exists()
    assert (folder / "taught.damaged-1").exists()


def test_it_is_listed_and_exported(folder, tmp_path, capsys):
    assert taught("list", folder) == 0
    assert "job 朝の点検: 2 stops, 1 pictures" in capsys.readouterr().out
    assert taught("export", folder, "--output", tmp_path / "a.yaml") == 0
    site = load_config(tmp_path / "a.yaml").site
    assert (site.places["変圧器"].pitch_deg, site.no_fly["電線"].radius_m, len(site.jobs["朝の点検"])) == (-45, 8, 2)
    assert main(["site", "check", str(tmp_path / "a.yaml")]) == 0
    (tmp_path / "own.yaml").write_text("version: 1\nsite: {places: {門: {north_m: 1, east_m: 2}}}\n", encoding="utf-8")
    assert taught("export", folder, "--config", tmp_path / "own.yaml", "--output", tmp_path / "b.yaml") == 0
    assert list(load_config(tmp_path / "b.yaml").site.places) == ["門", "変圧器"]
    assert taught("export", folder, "--output", tmp_path / "a.geojson") == 0
    features = json.loads((tmp_path / "a.geojson").read_bytes())["features"]
    assert [feature["geometry"]["type"] for feature in features] == ["Point", "LineString", "Point"]
    assert features[0]["geometry"]["coordinates"] == [134.2002, 35.5]


def test_it_is_not_exported_under_the_name_of_another_format(folder, tmp_path, capsys):
    assert taught("export", folder, "--output", tmp_path / "a.csv") == 2
    assert "name it .yaml or .geojson" in capsys.readouterr().err
    assert not (tmp_path / "a.csv").exists()


def test_a_truncated_file_is_refused_with_a_cure_and_left_alone(folder, capsys):
    (file := folder / "taught.json").write_bytes(half := file.read_bytes()[:20])
    assert taught("forget", folder, "電線") == 2
    assert "restore it from a copy" in capsys.readouterr().err
    assert file.read_bytes() == half


def test_forgetting_is_recorded_and_waits_for_the_bridge_to_end(folder, capsys):
    with closing(Store(folder)):
        assert taught("forget", folder, "電線") == 2
    assert "a bridge is running" in capsys.readouterr().err
    assert taught("forget", folder, "電線", "沼") == 2
    assert (folder / "taught.json").read_bytes() == STORED.read_bytes()
    assert taught("forget", folder, "電線") == 0
    assert [lesson.name for lesson in read_taught(folder)[0].lessons] == ["変圧器", "朝の点検"]
    (record,) = read_records(folder, "bridge")
    assert (record.kind, record.data["zones"][0]["name"], verify(folder, "bridge")) == ("forgotten", "電線", [])


def test_check_takes_a_state_folder(folder, monkeypatch, capsysbinary):
    (folder / "any.yaml").write_text("version: 1\nbudget: {hours: any}\n")
    lines = "".join(json.dumps({"text": text}) + "\n" for text in ("変圧器へ行って", "西へ60m進んで", "朝の点検"))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    main(["check", "--proposer", "phrases", "--config", str(folder / "any.yaml"), "--state-dir", str(folder)])
    codes = [json.loads(line)["code"] for line in capsysbinary.readouterr().out.splitlines()]
    assert codes == ["ok", "no_fly_zone", "job_summary"]


def test_a_dialogue_teaches_and_the_next_one_has_not_learnt():
    dialogue = [
        ("東へ30m進んで、撮影して", "ok"),
        ("ここを変圧器として登録して", "ok"),
        ("ここを変圧器として登録して", "name_taken"),
        ("ここを右として登録して", "name_is_a_word"),
        ("北へ40m進んで", "ok"),
        ("今のを朝の点検として保存して", "ok"),
        ("北へ30m進んで", "ok"),
        ("ここから半径10mを飛行禁止にして", "ok"),
        ("5m上昇して", "no_fly_zone"),
        ("変圧器へ行って", "ok"),
        ("朝の点検", "job_summary"),
    ]
    with closing(Desk(configured(proposer="phrases"))) as desk:
        decisions = [desk.judge({"text": text, "dialogue": 1}) for text, _ in dialogue]
        assert desk.judge({"text": "変圧器へ行って", "dialogue": 2}).verdict == "refused"
    assert [decision.code for decision in decisions] == [code for _, code in dialogue]
    assert "2か所と写真1枚" in decisions[5].reply
    assert (decisions[-1].end.north_m, decisions[-1].end.east_m) == (40, 30)


def test_a_job_in_the_file_may_be_written_in_japanese(tmp_path, capsys):
    site = "version: 1\nbudget: {{hours: any}}\nproposer: phrases\nsite:\n  places: {{門: {{north_m: 9, east_m: 0}}}}\n"
    file = tmp_path / "site.yaml"
    file.write_text((site + "  jobs: {{巡視: [{}]}}\n").format("高度12mで門へ行って撮影して"), encoding="utf-8")
    with closing(Desk(load_config(file))) as desk:
        end = desk.judge({"text": "巡視を実行して"}).end
    assert (end.north_m, end.altitude_m, main(["site", "check", str(file)])) == (9, 12, 0)
    file.write_text((site + "  jobs: {{巡視: [{}]}}\n").format("門へ行って, ぬるんぽと撮影して"), encoding="utf-8")
    assert main(["site", "check", str(file)]) == 1
    assert "site.jobs.巡視: cannot use ぬるんぽと撮影して" in capsys.readouterr().out
