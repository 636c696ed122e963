import pytest
from support.world import World


@pytest.mark.parametrize("plan", ["HOVER()", "HOVER(duration=3)", "LAND()", "RTH()"])
def test_hover_land_and_return_replace_a_running_plan_at_once(plan):
    world = World.in_the_air()
    first = world.cruise()
    began_s, north_m = world.now_s, world.truth.north_m
    second = world.send(plan)
    assert world.commands(began_s)
    assert world.ending(first).code == "plan_replaced"
    assert world.finish(second).state == "done"
    assert max(truth.north_m for truth in world.trail) < north_m + 10


@pytest.mark.parametrize("disk", ["working", "hung"])
@pytest.mark.parametrize("then", ["HOVER()", "LAND()", "RTH()"])
def test_a_replacement_that_begins_with_the_camera_brakes_before_it(then, disk):
    world = World.in_the_air()
    world.cruise()
    began_s, north_m, world.disk = world.now_s, world.truth.north_m, disk
    second = world.send(f"CAMERA(action='photo'); {then}")
    assert [command.name for command in world.commands(began_s)] == ["pause"]
    world.until(lambda: world.truth.photos or world.ending(second))
    assert world.truth.speed_mps < 1.1
    assert world.finish(second).state == ("done" if disk == "working" else "refused")
    assert max(truth.north_m for truth in world.trail) < north_m + 10


def test_other_motion_is_refused_as_busy_and_the_plan_flies_on():
    world = World.in_the_air()
    first = world.cruise()
    assert world.attempt("ASCEND(distance=5)").code == "plan_while_busy"
    assert world.finish(first).state == "done"


def test_the_camera_works_beside_a_running_plan():
    world = World.in_the_air()
    first = world.cruise()
    world.fly("CAMERA(action='photo')")
    assert world.truth.photos == 1
    assert world.finish(first).state == "done"


def test_a_hover_brakes_however_long_it_was_on_its_way():
    world = World.in_the_air()
    world.cruise()
    hover = world.approve("HOVER()")
    world.run(10)
    assert world.attempt(hover).code == "holding"


def test_a_hover_during_the_spool_up_cancels_the_take_off():
    world = World.on_the_ground()
    world.send("TAKEOFF()")
    world.run(1)
    world.fly("HOVER()")
    world.run(10)
    assert max(truth.altitude_m for truth in world.trail) == 0
