from support.world import World

from nllm_ros.flight import events

CLIMB = "ASCEND(distance=20)"


def test_a_plan_approved_before_a_stop_does_not_fly_after_resume():
    world = World.in_the_air()
    plan = world.approve(CLIMB)
    world.stop()
    world.call("resume")
    assert world.attempt(plan).code == "plan_outdated"


def test_a_plan_approved_during_a_stop_does_not_fly_after_resume():
    world = World.in_the_air()
    world.stop()
    plan = world.approve(CLIMB)
    world.call("resume")
    assert world.attempt(plan).code == "plan_outdated"


def test_a_plan_approved_before_a_restart_does_not_fly():
    world = World.on_the_ground()
    plan = world.approve("TAKEOFF()")
    world.restart()
    world.run(2)
    assert world.attempt(plan).code == "plan_outdated"


def test_the_rest_of_a_stopped_plan_and_its_rules_are_gone_after_resume():
    world = World.in_the_air()
    world.fly("IF(sensor='speed', condition='>6', action='LAND')")
    world.cruise(f"MOVE(direction='north', distance=100); {CLIMB}")
    world.stop()
    world.call("resume")
    assert world.is_at_rest(30)
    assert world.truth.north_m < 30
    assert world.vehicle.rules == ()


def test_a_plan_that_was_waiting_for_the_disk_does_not_fly_after_resume():
    world = World.in_the_air()
    world.disk = "hung"
    plan_id = world.send(CLIMB)
    world.stop()
    world.call("resume")
    world.handle(events.PlanRecorded(plan_id, durable=True))
    world.run(10)
    assert world.truth.altitude_m < 11
