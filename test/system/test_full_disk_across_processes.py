"""Hazards 3, 4, 20 and 23, with real processes on a file system that is really full."""

import pytest
from support.small_disk import small_disk
from support.stack import Stack

from nllm_ros.audit.format import read_unwritten
from nllm_ros.audit.log import read_records, verify
from nllm_ros.flight.ledger import Ledger


@pytest.fixture
def on_its_second_leg(tmp_path):
    """The disk filled up during the first."""
    config = {"budget": {"hours": "any"}, "approval": {"beyond_range_m": None}}
    with small_disk(tmp_path / "disk") as disk:
        stack = Stack(tmp_path, config, speedup=2)
        stack.state_dir = disk.path
        with stack:
            stack.fly("離陸して")
            decision = stack.say("東へ40m移動して、北へ280m移動して")
            assert decision.verdict == "approved", decision.reply
            stack.until(lambda: stack.vehicle.pose.east_m > 2)
            disk.fill()
            assert stack.vehicle.pose.north_m < 1
            stack.until(lambda: stack.vehicle.pose.north_m > 10 and read_unwritten(disk.path / "audit" / "bridge"))
            yield stack, disk


def test_a_bridge_that_starts_after_a_kill_on_a_full_disk_brakes_our_leg_lands_and_owns_to_its_loss(on_its_second_leg):
    stack, disk = on_its_second_leg
    stack.kill("bridge")
    lost = read_unwritten(disk.path / "audit" / "bridge")
    stack.start("bridge")
    stack.until(lambda: (v := stack.vehicle).latched and v.pose and v.ground_speed_mps < 0.5)
    assert (stack.vehicle.authority, stack.vehicle.pose.north_m < 270) == ("us", True)
    assert stack.run("stop").returncode == 0
    stack.fly("着陸して")
    disk.free()
    stack.until(lambda: not any(read_unwritten(folder) for folder in disk.path.glob("audit/*")))
    (fault,) = verify(disk.path, "bridge")
    assert f"{lost} records could not be written, and were lost" in fault
    assert verify(disk.path, "commander") == []


def test_once_there_is_room_the_ledger_and_every_record_are_made_good(on_its_second_leg):
    stack, disk = on_its_second_leg
    assert stack.run("stop").returncode == 0
    assert stack.say("着陸して").verdict == "approved"
    stack.until(lambda: not stack.vehicle.armed)
    assert stack.run("resume").returncode == 0
    assert stack.say("離陸して").code == "not_recorded"
    disk.free()
    stack.until(lambda: Ledger.model_validate_json((disk.path / "bridge.json").read_bytes()).flying_at is None)
    stack.until(lambda: not verify(disk.path, "bridge") and not verify(disk.path, "commander"))
    told = [record.kind for record in read_records(disk.path, "bridge") if record.kind in ("stop", "landing", "resume")]
    assert told == ["stop", "landing", "resume"]
    assert not stack.vehicle.armed
