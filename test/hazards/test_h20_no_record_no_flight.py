import pytest
from support.world import World

DISKS = ["full", "hung"]


@pytest.mark.parametrize("disk", DISKS)
@pytest.mark.parametrize("plan", ["ASCEND(distance=5)", "CAMERA(action='photo')"])
def test_a_plan_that_cannot_be_recorded_is_not_flown(disk, plan):
    world = World.in_the_air()
    world.disk, began_s = disk, world.now_s
    assert world.attempt(plan).code == "plan_not_recorded"
    assert not world.commands(began_s)
    world.disk = "working"
    world.fly(plan)


@pytest.mark.parametrize("disk", DISKS)
@pytest.mark.parametrize("plan", ["HOVER()", "LAND()", "RTH()"])
def test_holding_landing_and_returning_need_no_record(disk, plan):
    world = World.in_the_air()
    world.disk = disk
    world.fly(plan)


def test_the_record_holds_the_plan_each_command_the_track_and_the_stop():
    world = World.in_the_air()
    world.stop()
    world.call("land")
    world.until(lambda: "landed" in world.codes())
    kinds = [entry.kind for entry in world.logs]
    firsts = [kinds.index(kind) for kind in ("plan", "command", "takeoff", "track", "stop", "service", "landing")]
    assert firsts == sorted(firsts)
    recorded = [entry.data["name"] for entry in world.logs if entry.kind == "command"]
    assert recorded == [command.name for command in world.commands()]
