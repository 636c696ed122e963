"""Hazard 4, in the executor and the store. ``test/system`` restarts the real processes."""

import pytest
from support.world import World

from nllm_ros.flight.store import Store
from nllm_ros.sim import Mode, faults


def test_only_resume_clears_the_latch():
    world = World.in_the_air()
    world.stop()
    assert world.attempt("ASCEND(distance=5)").code == "plan_while_latched"
    world.fly("HOVER()")
    world.fly("LAND()")
    world.run(30)
    assert world.attempt("TAKEOFF()").code == "plan_while_latched"
    assert world.call("resume").ok
    assert not world.latch_on_disk
    world.fly("TAKEOFF()")


def test_the_latch_outlives_the_bridge():
    world = World.on_the_ground()
    world.stop()
    world.restart()
    world.run(5)
    assert world.attempt("TAKEOFF()").code == "plan_while_latched"


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"\xff\x00garbage"),
        lambda path: path.write_text('{"v": 1, "latched": false}'),
        lambda path: path.mkdir(),
        lambda path: path.symlink_to("nowhere"),
    ],
)
def test_a_latch_file_that_cannot_be_read_counts_as_latched(tmp_path, damage):
    store = Store(tmp_path)
    assert not store.is_latched()
    damage(store.latch_path)
    assert store.is_latched()
    store.close()


@pytest.mark.parametrize(
    ("plan", "under_way"),
    [
        ("MOVE(direction='north', distance=200)", lambda t: t.speed_mps > 4),
        ("MOVE(direction='north', distance=60); RTH()", lambda t: t.mode is Mode.RETURN and t.speed_mps > 4),
    ],
)
def test_a_new_bridge_latches_and_brakes_a_vehicle_that_is_flying_our_plan(plan, under_way):
    world = World.in_the_air()
    world.send(plan)
    world.until(lambda: under_way(world.truth))
    north_m = world.truth.north_m
    world.restart()
    assert world.is_at_rest()
    assert abs(world.truth.north_m - north_m) < 20
    assert (world.vehicle.latched, world.latch_on_disk, world.vehicle.authority) == (True, True, "us")


@pytest.mark.parametrize(
    "takeover", [faults.Pilot(1, 0), faults.StationGoto(-200, 0, 10), faults.StationMode("return"), faults.Failsafe()]
)
def test_a_new_bridge_latches_but_leaves_alone_a_vehicle_that_someone_else_is_flying(takeover):
    world = World.in_the_air()
    world.cruise()
    world.alive = False
    world.inject(takeover)
    world.run(2)
    world.restart()
    began_s = world.now_s
    world.run(6)
    assert world.vehicle.latched
    assert world.vehicle.authority != "us"
    assert not world.commands(began_s)


def test_a_new_bridge_sends_nothing_to_a_hovering_vehicle_and_flies_on_after_resume():
    world = World.in_the_air()
    world.fly("MOVE(direction='east', distance=20)")
    world.run(3)
    world.restart()
    began_s = world.now_s
    world.run(5)
    assert world.vehicle.latched
    assert not world.commands(began_s)
    world.call("resume")
    world.fly("GOTO(place='A地点')")
    assert world.distance_to(50, 0, 10) < 1.5
