import pytest
from support.world import World


@pytest.fixture
def world():
    world = World.in_the_air()
    world.cruise()
    world.run(5)
    world.stop()
    world.run(1)
    return world


@pytest.mark.parametrize(("service", "at_home"), [("land", False), ("return_home", True)])
def test_the_services_bring_it_down_and_leave_the_latch_set(world, service, at_home):
    assert world.call(service).ok
    world.until(lambda: "landed" in world.codes())
    assert not world.truth.airborne
    assert (world.distance_to(0, 0, 0) < 1.5) is at_home
    assert world.vehicle.latched
    assert world.latch_on_disk


@pytest.mark.parametrize("plan", ["HOVER()", "LAND()", "RTH()"])
def test_a_spoken_way_down_passes_the_latch(world, plan):
    world.fly(plan)
    assert world.vehicle.latched


@pytest.mark.parametrize("again", [World.stop, lambda world: world.call("hold")])
def test_a_landing_while_latched_can_itself_be_stopped(world, again):
    world.call("land")
    world.until(lambda: world.truth.altitude_m < 7)
    again(world)
    assert world.is_at_rest()
    assert world.truth.altitude_m > 5
    assert world.vehicle.latched


def test_a_way_down_does_not_carry_other_motion_past_the_latch(world):
    assert world.attempt("HOVER(); ASCEND(distance=5); LAND()").code == "plan_while_latched"
