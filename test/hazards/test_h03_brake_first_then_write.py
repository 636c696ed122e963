"""Hazard 3, with the bridge's real threads. A write that hung the stop would hang these tests."""

import errno
import threading

import pytest
from support.rig import Rig, wait_for

from nllm_ros.audit.log import AuditLog
from nllm_ros.domain.steps import FlyTo, LiftOff, Shoot
from nllm_ros.flight.run import admission
from nllm_ros.flight.store import Store


@pytest.fixture
def cruising(tmp_path):
    with Rig(tmp_path) as rig:
        rig.await_vehicle()
        rig.offer("out", LiftOff(altitude_m=3), FlyTo(north_m=290, east_m=0, altitude_m=3, heading_deg=0, speed_mps=3))
        wait_for(lambda: rig.sim.truth.speed_mps > 2.5)
        yield rig


@pytest.fixture
def hang(cruising):
    """Stands in for a call that does not return until the test has ended."""
    entered, released = threading.Event(), threading.Event()

    def hang(*_):
        entered.set()
        released.wait()

    hang.entered, hang.release = entered, released.set
    yield hang
    released.set()


def brakes(rig):
    rig.bridge.stop("emergency_stop")
    wait_for(lambda: rig.sim.truth.speed_mps < 0.5)
    pauses = [heard for heard in rig.sim.heard if heard.command.id == 192 and heard.command.given(7) is None]
    assert len({heard.time_s for heard in pauses}) == len(pauses), "one stop sent two pauses at once"
    return rig.sim.truth.north_m < 250 and "stopped" in rig.codes()


def test_a_hung_disk_delays_neither_the_stop_nor_a_landing(cruising, hang, monkeypatch):
    for owner, name in [(AuditLog, "append"), (Store, "keep_latch"), (Store, "keep_ledger")]:
        monkeypatch.setattr(owner, name, hang)
    hang.entered.wait()
    assert brakes(cruising)
    assert cruising.bridge.call("land").ok
    wait_for(lambda: "landed" in cruising.codes())


def test_a_hung_audit_log_does_not_keep_the_latch_off_the_disk(cruising, hang, monkeypatch, tmp_path):
    monkeypatch.setattr(AuditLog, "append", hang)
    hang.entered.wait()
    assert brakes(cruising)
    wait_for((tmp_path / "latch.json").exists)


def test_on_a_full_disk_it_brakes_says_that_the_latch_is_unsaved_and_flies_nothing_new(cruising, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    for owner, name in [(AuditLog, "append"), (Store, "keep_latch"), (Store, "keep_ledger")]:
        monkeypatch.setattr(owner, name, full)
    assert brakes(cruising)
    wait_for(lambda: "latch_not_saved" in cruising.codes())
    cruising.bridge.call("resume")
    cruising.offer("photo", Shoot(action="photo"))
    wait_for(lambda: "plan_not_recorded" in cruising.codes())


def test_a_latch_that_could_not_be_written_is_written_once_it_can_be(cruising, monkeypatch, tmp_path):
    keep_latch, mended = Store.keep_latch, threading.Event()

    def unless_broken(*arguments):
        if not mended.is_set():
            raise OSError(errno.EIO, "Input/output error")
        keep_latch(*arguments)

    monkeypatch.setattr(Store, "keep_latch", unless_broken)
    assert brakes(cruising)
    wait_for(lambda: "latch_not_saved" in cruising.codes())
    mended.set()
    wait_for((tmp_path / "latch.json").exists)
    assert cruising.codes().count("latch_not_saved") == 1


def test_a_stop_does_not_wait_for_a_plan_to_be_checked_and_that_plan_never_flies(cruising, hang, monkeypatch):
    monkeypatch.setattr(admission, "recheck", hang)
    cruising.offer("photo", Shoot(action="photo"))
    hang.entered.wait()
    assert brakes(cruising)
    hang.release()
    wait_for(lambda: "plan_outdated" in cruising.codes())
    assert cruising.vehicle.latched
    assert cruising.sim.truth.photos == 0
