"""A write that fails is made good, or owned to. The fault is a real limit on the size of files, or a full tmpfs."""

import errno
import os
import resource
import threading
from contextlib import closing, contextmanager
from functools import partial

import pytest
from support.judging import NOON
from support.rig import wait_for
from support.small_disk import small_disk

from nllm_ros.audit import writer
from nllm_ros.audit.backlog import Backlog
from nllm_ros.audit.log import AuditLog, read_records, verify
from nllm_ros.audit.writer import Writer
from nllm_ros.cli.main import main
from nllm_ros.commander.service import Commander
from nllm_ros.config.load import load_config, with_proposer
from nllm_ros.flight.ledger import Claim, Ledger
from nllm_ros.flight.link.px4 import Mode, Point
from nllm_ros.flight.store import Store
from nllm_ros.flight.watch.authority import Aim

PAGE = {"text": "x" * 5000}  # more than the end of a file's last block can take


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        yield disk


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def fail(*_):
    raise OSError(errno.EIO, "Input/output error")


def begun(state_dir):
    backlog = Backlog(AuditLog(state_dir, "bridge"))
    backlog.append("start", PAGE, NOON, 0)
    return backlog


def fail_to_append(backlog, *kinds, size=5400):
    for kind in kinds:
        with files_of_at_most(size), pytest.raises(OSError, match="too large"):
            backlog.append(kind, PAGE, NOON, 1)


def kinds(state_dir, node="bridge"):
    return [record.kind for record in read_records(state_dir, node)]


def test_records_are_written_late_in_order_and_with_their_own_time(tmp_path):
    backlog = begun(tmp_path)
    fail_to_append(backlog, "stop", "resume")
    assert "2 records could not be written" in verify(tmp_path, "bridge")[0]
    backlog.append("landing", {}, NOON, 2)
    backlog.log.close()
    written = [(record.kind, record.monotonic) for record in read_records(tmp_path, "bridge")]
    assert written == [("start", 0), ("stop", 1), ("resume", 1), ("landing", 2)]
    assert verify(tmp_path, "bridge") == []


def test_records_that_die_with_their_processes_are_counted_and_the_log_is_never_called_whole(tmp_path, capsys):
    first, second = begun(tmp_path), Backlog(AuditLog(tmp_path, "bridge"))
    for backlog, lost in ((first, ["stop", "resume"]), (second, ["start"])):
        fail_to_append(backlog, *lost)
        backlog.log.close()
    for _ in range(3):
        assert main(["audit", "verify", str(tmp_path)]) == 1
        (said,) = capsys.readouterr().out.splitlines()
        assert "3 records could not be written" in said
        begun(tmp_path).log.close()
    assert kinds(tmp_path) == ["start", "lost", "start", "start", "start"]


def test_past_the_backlogs_limit_the_oldest_are_counted_as_lost(tmp_path, monkeypatch):
    monkeypatch.setattr("nllm_ros.audit.backlog.MOST_WAITING", 2)
    backlog = begun(tmp_path)
    fail_to_append(backlog, *"abcde", size=5000)
    backlog.catch_up()
    backlog.log.close()
    assert kinds(tmp_path) == ["start", "lost", "d", "e"]
    (fault,) = verify(tmp_path, "bridge")
    assert "3 records" in fault


def test_a_record_that_could_not_be_synced_is_written_once(tmp_path, monkeypatch):
    backlog = begun(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fdatasync", fail)
        with pytest.raises(OSError, match="Input/output"):
            backlog.append("stop", {}, NOON, 1)
    backlog.catch_up()
    backlog.log.close()
    assert (kinds(tmp_path), verify(tmp_path, "bridge")) == (["start", "stop"], [])


def test_a_record_whose_head_cannot_be_written_has_not_failed(tmp_path):
    (tmp_path / "audit" / "bridge" / "head.json").mkdir(parents=True)
    begun(tmp_path).log.close()
    assert kinds(tmp_path) == ["start"]


def test_a_line_torn_by_a_power_cut_outlasts_a_start_on_a_full_disk(tmp_path):
    for _ in range(2):
        begun(tmp_path).log.close()
    (path,) = tmp_path.glob("audit/bridge/*.jsonl")
    torn = path.read_bytes()[:-100]
    path.write_bytes(torn)
    backlog = Backlog(AuditLog(tmp_path, "bridge"))
    fail_to_append(backlog, "a", "b", size=len(torn) + 10)
    assert path.read_bytes() == torn
    backlog.catch_up()
    backlog.log.close()
    assert (kinds(tmp_path), verify(tmp_path, "bridge")) == (["start", "recovered", "a", "b"], [])


def test_a_writer_that_is_locked_out_leaves_no_mark_on_the_chain(tmp_path):
    with closing(begun(tmp_path).log), pytest.raises(OSError, match="another bridge"):
        begun(tmp_path)
    assert verify(tmp_path, "bridge") == []


def test_a_failed_write_is_told_once_and_tried_until_it_works(tmp_path):
    state, told, path = Writer("state"), [], tmp_path / "later" / "latch"
    state.submit(path.touch, key="latch", then=told.append)
    state.submit(lambda: None, then=told.append)
    wait_for(lambda: len(told) == 2)
    assert "No such file" in state.fault
    path.parent.mkdir()
    wait_for(lambda: state.fault is None)
    assert state.close(60)
    assert (path.exists(), told) == (True, [False, True])


def test_a_failed_write_never_lands_on_top_of_a_later_one(tmp_path):
    state, told, path = Writer("state"), [], tmp_path / "later" / "ledger"
    state.submit(partial(path.write_text, "old"), key="ledger", then=told.append)
    wait_for(lambda: told)
    path.parent.mkdir()
    state.submit(partial(path.write_text, "new"), key="ledger")
    assert state.close(60)
    assert path.read_text() == "new"


def commander_at(state_dir):
    return Commander(with_proposer(load_config(None), "phrases", None), state_dir, lambda _: None)


def test_the_commander_catches_up_unprompted_and_keeps_its_configuration(tmp_path):
    with files_of_at_most(0):
        commander = commander_at(tmp_path)
        commander.hear("緊急停止")
        wait_for(lambda: any("2 records" in fault for fault in verify(tmp_path, "commander")))
    wait_for(lambda: commander.writer.fault is None)
    commander.close()
    assert (kinds(tmp_path, "commander"), verify(tmp_path, "commander")) == (["start", "decision"], [])
    assert list(tmp_path.glob("audit/commander/config-*.json"))


def test_records_that_overflow_behind_a_hung_write_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_MOST_WAITING", 2)
    commander, entered, released = commander_at(tmp_path), threading.Event(), threading.Event()
    commander.writer.submit(lambda: entered.set() or released.wait())
    entered.wait()
    for _ in range(5):
        commander.hear("緊急停止")
    released.set()
    wait_for(lambda: kinds(tmp_path, "commander").count("decision") == 2)
    commander.close()
    assert "3 records" in verify(tmp_path, "commander")[0]


AIMS = tuple(Aim(Point(-55.125 + step, -134.1234567, 3776.25), 2.0) for step in range(16))


@pytest.mark.parametrize(
    "claim",
    [
        None,
        Claim(modes=("LAND",), aims=(), under_way=False),
        Claim(
            modes=tuple(mode.name for mode in (Mode.ALTITUDE_CRUISE, Mode.HOLD, Mode.TAKEOFF)),
            aims=AIMS,
            targets=tuple(aim.point for aim in AIMS),
            under_way=True,
        ),
    ],
)
def test_the_latch_and_the_claim_are_kept_on_a_disk_with_no_block_and_no_inode(disk, claim):
    earlier = Ledger(photos=7, claim=Claim(modes=("RETURN",), aims=(), under_way=True))
    with closing(Store(disk.path)) as store:
        store.keep_ledger(earlier)
        disk.fill()
        store.keep_latch(True)
        with pytest.raises(OSError, match="No space"):
            store.keep_ledger(Ledger(claim=claim))
    with closing(Store(disk.path)) as store:
        kept = store.read_ledger()
        assert (store.is_latched(), kept.photos) == (True, 7)
        assert kept.claim == (
            claim and claim.model_copy(update={"aims": claim.aims[-3:], "targets": claim.targets[-2:]})
        )
        disk.free()
        store.keep_ledger(earlier)
        assert store.read_ledger() == earlier
