import math

import pytest
from support.world import World, configured

from nllm_ros.flight import events
from nllm_ros.sim import Mode, Setup

HOUSE = {"north_m": 50, "east_m": 0, "radius_m": 15}
BEHIND_THE_HOUSE = (
    "MOVE(direction='east', distance=40); MOVE(direction='north', distance=100); MOVE(direction='west', distance=40)"
)


@pytest.mark.parametrize(
    ("plan", "within_m"),
    [
        ("ORBIT(radius=10, direction='cw', laps=5)", 11),
        ("ROTATE(direction='left', angle=360)", 1),
        ("MOVE(direction='north', distance=30); MOVE(direction='north', distance=100)", 31),
    ],
)
@pytest.mark.parametrize("after_s", [1, 4])
def test_whenever_the_bridge_dies_the_vehicle_rests_on_the_checked_path(plan, within_m, after_s):
    world = World.in_the_air()
    world.send(plan)
    world.run(after_s)
    world.alive = False
    world.run(10)
    assert world.is_at_rest()
    assert world.distance_to(0, 0, 10) < within_m


def test_an_orbit_is_nothing_but_repositions():
    world = World.in_the_air()
    began_s = world.now_s
    world.fly("ORBIT(radius=10, direction='cw', laps=1)")
    assert {command.name for command in world.commands(began_s)} == {"reposition"}


def test_a_bridge_that_is_closed_brakes_first():
    world = World.in_the_air()
    world.cruise()
    world.handle(events.Closing())
    world.alive = False
    assert world.is_at_rest()
    assert world.truth.north_m < 20


def test_px4s_own_return_is_used_where_it_keeps_our_limits():
    world = World.in_the_air()
    world.fly("GOTO(place='A地点'); RTH()")
    assert any(truth.mode is Mode.RETURN for truth in world.trail)


def test_the_way_home_goes_round_a_zone_that_px4_would_cross():
    world = World.in_the_air(configured(site={"no_fly": {"民家": HOUSE}}))
    world.fly(f"{BEHIND_THE_HOUSE}; RTH()")
    assert world.distance_to(0, 0, 0) < 1.5
    assert min(math.hypot(t.north_m - 50, t.east_m) for t in world.trail) > HOUSE["radius_m"]
    assert "returning_by_own_way" in world.codes()


def test_the_way_home_stays_under_a_ceiling_that_px4_would_climb_through():
    world = World.in_the_air(configured(limits={"max_altitude_m": 25}))
    world.fly("GOTO(place='A地点'); RTH()")
    assert world.distance_to(0, 0, 0) < 1.5
    assert max(truth.altitude_m for truth in world.trail) < 12


def test_take_off_is_refused_with_the_cure_until_a_low_battery_would_bring_it_down():
    world = World.on_the_ground(setup=Setup(parameters={"COM_LOW_BAT_ACT": 0}))
    assert "COM_LOW_BAT_ACT" in world.attempt("TAKEOFF()").reply
    assert not world.commands()
    world.sim.vehicle.parameters.assign("COM_LOW_BAT_ACT", 3)
    world.run(3)
    world.fly("TAKEOFF()")
