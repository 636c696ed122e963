from datetime import datetime, timedelta, timezone

import pytest
from support.world import NOON, World, configured

BOOT = datetime(1970, 1, 1, 1, tzinfo=timezone.utc)


@pytest.mark.parametrize("jump_to", [BOOT, NOON + timedelta(days=400)])
def test_a_jump_of_the_wall_clock_ends_no_step_early_or_late(jump_to):
    world = World.in_the_air()
    began_s = world.now_s
    plan_id = world.send("HOVER(duration=10); ASCEND(distance=5)")
    world.run(2)
    world.wall_at_zero = jump_to
    world.until(lambda: world.commands(began_s), 15)
    assert world.now_s - began_s == pytest.approx(10, abs=0.5)
    assert world.finish(plan_id).state == "done"


def test_setting_the_clock_back_revives_no_stale_plan():
    world = World.in_the_air()
    plan = world.approve("ASCEND(distance=5)")
    world.run(6)
    world.wall_at_zero -= timedelta(seconds=6)
    assert world.attempt(plan).code == "plan_expired"


def flown_out_for_the_day():
    world = World.in_the_air(configured(budget={"hours": "any", "max_flights_per_day": 1}), altitude_m=3)
    world.fly("LAND()")
    world.run(4)
    return world


def test_a_jump_to_another_day_does_not_refill_the_days_budget():
    world = flown_out_for_the_day()
    world.wall_at_zero += timedelta(days=1)
    world.run(3)
    assert world.attempt("TAKEOFF()").code == "day_flights_spent"


def test_starting_on_another_day_does():
    world = flown_out_for_the_day()
    world.wall_at_zero += timedelta(days=1)
    world.restart()
    world.run(4)
    world.fly("TAKEOFF()")
