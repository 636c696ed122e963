import math

import pytest
from support.world import World

from nllm_ros.flight.link import px4
from nllm_ros.sim import Mode, Setup, faults

AWAY = "MOVE(direction='south', distance=80)"
PHASES = {
    "cruise": ("MOVE(direction='north', distance=150, speed=10)", lambda t: t.speed_mps > 9),
    "climb": ("ASCEND(distance=60)", lambda t: t.climb_mps > 2.5),
    "descent": ("DESCEND(altitude=3)", lambda t: t.climb_mps < -1),
    "turn": ("ROTATE(direction='right', angle=360)", lambda t: 100 < t.heading_deg < 200),
    "orbit": ("ORBIT(radius=10, direction='cw', laps=3)", lambda t: abs(t.east_m) > 8),
    "climb of a return": (f"{AWAY}; RTH()", lambda t: t.mode is Mode.RETURN and t.climb_mps > 2),
    "cruise of a return": (f"{AWAY}; RTH()", lambda t: t.mode is Mode.RETURN and t.speed_mps > 4),
    "descent of a return": (f"{AWAY}; RTH()", lambda t: t.mode is Mode.RETURN and t.climb_mps < -1),
    "landing": ("LAND()", lambda t: t.climb_mps < -1),
}


@pytest.mark.parametrize("phase", PHASES)
def test_one_pause_brings_it_to_a_hover_in_every_mode_that_we_start(phase):
    plan, reached = PHASES[phase]
    world = World.in_the_air(altitude_m=15)
    world.send(plan)
    world.until(lambda: reached(world.truth))
    world.tick()
    at, before = world.truth, len(world.commands())
    world.stop()
    assert world.is_at_rest()
    assert [command.name for command in world.commands()[before:]] == ["pause"]
    speed_mps = math.hypot(at.speed_mps, at.climb_mps)
    assert world.distance_to(at.north_m, at.east_m, at.altitude_m) < speed_mps**2 / 6 + 0.6 * speed_mps + 2
    assert (world.truth.mode, world.truth.armed, world.truth.airborne) == (Mode.HOLD, True, True)
    assert world.vehicle.authority == "us"


def test_a_stop_in_the_climb_of_a_take_off_holds_there_with_the_motors_running():
    world = World.on_the_ground()
    world.send("TAKEOFF(altitude=30)")
    world.until(lambda: world.truth.altitude_m > 4)
    world.stop()
    assert world.is_at_rest()
    assert world.truth.armed
    assert 3 < world.truth.altitude_m < 7


@pytest.mark.parametrize("after_s", [0, 0.1, 0.2, 0.5, 1, 1.8])
def test_a_stop_on_the_ground_cancels_the_take_off_for_good(after_s):
    world = World.on_the_ground()
    world.send("TAKEOFF(altitude=10)")
    world.run(after_s)
    world.stop()
    world.run(5)
    assert not world.truth.armed
    assert world.truth.mode is Mode.HOLD  # in Takeoff, whoever next armed it would launch it
    assert max(truth.altitude_m for truth in world.trail) == 0


@pytest.mark.parametrize("pause_is_lost", [False, True])
def test_a_stop_at_lift_off_holds_though_it_is_too_late_to_disarm(pause_is_lost):
    world = World.on_the_ground()
    world.inject(faults.Delay(0.15))
    world.send("TAKEOFF(altitude=30)")
    world.until(lambda: world.truth.airborne)
    receive = world.sim.receive
    if pause_is_lost:
        world.sim.receive = lambda _: setattr(world.sim, "receive", receive)
    world.stop()
    assert [command.name for command in world.commands()[-2:]] == ["pause", "disarm"]
    world.run(10)
    assert max(truth.altitude_m for truth in world.trail) < 3
    assert "command_rejected" not in world.codes()


def test_a_stop_on_a_parked_vehicle_arms_nothing():
    world = World.on_the_ground()
    world.stop()
    world.run(5)
    assert px4.ARM not in world.commands()
    assert not any(truth.armed for truth in world.trail)


@pytest.mark.parametrize("outage", [faults.LinkLoss(1, "up"), faults.LinkLoss(25, "up"), faults.LinkLoss(25)])
def test_a_pause_that_was_lost_is_repeated_until_telemetry_shows_braking(outage):
    world = World.in_the_air()
    world.cruise("MOVE(direction='north', distance=280)")
    world.inject(outage)
    world.stop()
    world.run(outage.seconds + 4)
    assert world.truth.speed_mps < 1
    assert world.truth.north_m < 200
    rested_s = world.now_s
    assert world.is_at_rest()
    assert not world.commands(rested_s)


def test_the_operator_is_told_when_the_vehicle_will_not_stop():
    world = World.in_the_air()
    world.cruise("MOVE(direction='north', distance=280)")
    world.inject(faults.LinkLoss(way="up"))
    world.stop()
    world.run(30)
    assert world.codes().count("brake_unconfirmed") == 1


@pytest.mark.parametrize("seed", range(10))
def test_a_stop_holds_on_a_link_that_loses_a_third_of_its_packets(seed):
    world = World.in_the_air(setup=Setup(seed=seed))
    world.cruise()
    world.inject(faults.Loss(0.3))
    north_m = world.truth.north_m
    world.stop()
    assert world.is_at_rest(2)
    assert world.truth.north_m - north_m < 20


def test_a_stop_during_a_hold_does_not_pause_twice():
    world = World.in_the_air()
    world.cruise()
    began_s = world.now_s
    world.call("hold")
    world.run(0.3)
    world.stop()
    world.run(8)
    assert len(world.commands(began_s)) == 1
