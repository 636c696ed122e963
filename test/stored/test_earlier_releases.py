"""Each folder here is what a release stored in that format, in mid-flight and latched. Never edit one; add the next."""

import json
import shutil
from contextlib import closing
from datetime import datetime, timezone
from pathlib import Path

import pytest
import yaml

from nllm_ros.api import load_config
from nllm_ros.audit import log as audit
from nllm_ros.cli.main import main
from nllm_ros.commander.store import Store as CommanderStore
from nllm_ros.flight.store import Store as BridgeStore


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*")), ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def holds(whole, part):
    """Later releases may add keys, but lose none."""
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_the_configuration_loads_whole(stored):
    written = yaml.safe_load((stored / "site.yaml").read_text(encoding="utf-8"))
    assert holds(load_config(stored / "site.yaml").model_dump(), written)


def test_the_latch_and_the_ledger_open_whole(stored):
    written = json.loads((stored / "state/bridge.json").read_bytes())
    with closing(BridgeStore(stored / "state")) as store:
        assert store.is_latched()
        assert holds(store.read_ledger().model_dump(mode="json"), written)


def test_approved_coordinates_stay_approved(stored):
    with closing(CommanderStore(stored / "state", load_config(stored / "site.yaml"))) as store:
        assert store.read_known() == ((35.5001, 134.2001),)


@pytest.mark.parametrize("node", ["commander", "bridge"])
def test_the_audit_chain_is_whole_and_goes_on(stored, node):
    before = list(audit.read_records(stored / "state", node))
    with closing(audit.AuditLog(stored / "state", node)) as log:
        log.append("note", {}, datetime.now(timezone.utc), 0)
    assert audit.verify(stored / "state", node) == []
    assert list(audit.read_records(stored / "state", node))[:-1] == before != []


def test_the_log_replays_and_gives_its_flight_record(stored, capsys):
    assert main(["replay", str(stored / "state")]) == 0
    assert "7 decisions replayed" in capsys.readouterr().out
    assert main(["flight-log", str(stored / "state"), "--output", str(stored / "record.csv")]) == 0
    assert "緊急停止" in (stored / "record.csv").read_text(encoding="utf-8-sig")
