"""What has gone wrong for other programs that command PX4, each under the name of its public report."""

import math

import pytest
from pymavlink.dialects.v20 import common as mavlink
from support.world import World, configured

from nllm_ros.sim import Mode, Origin, Setup, faults


def repositions(world):
    return [heard.command for heard in world.sim.heard if heard.command.id == mavlink.MAV_CMD_DO_REPOSITION]


@pytest.mark.parametrize("ground_m", [490, 0, -28, 3000])
def test_px4_21622_and_10246_heights_count_from_the_ground_and_not_the_sea(ground_m):
    world = World.on_the_ground(setup=Setup(home=Origin(35.5, 134.2, ground_m)))
    world.fly("TAKEOFF(altitude=20)")
    first = len(world.trail)
    world.fly("MOVE(direction='east', distance=40)")
    assert all(abs(truth.altitude_m - 20) < 1 for truth in world.trail[first:])


@pytest.mark.parametrize("home", [Origin(-33.9, -70.6, 500), Origin(64.8, 179.9998, 10)])
def test_distances_hold_in_any_hemisphere_and_across_the_date_line(home):
    world = World.in_the_air(setup=Setup(home=home))
    world.fly("GOTO(place='B地点')")
    assert world.distance_to(50, 50, 10) < 1.5


def test_px4_19722_a_turn_carries_a_whole_target_and_an_ack_without_motion_fails():
    world = World.in_the_air()
    world.inject(faults.Stuck())
    plan_id = world.send("ROTATE(heading=90)")
    world.tick()
    assert all(repositions(world)[-1].given(number) is not None for number in (4, 5, 6, 7))
    assert world.finish(plan_id).state == "failed"


def test_px4_24313_a_vehicle_in_hold_is_not_taken_to_be_holding():
    world = World.in_the_air()
    world.cruise()
    assert world.truth.mode is Mode.HOLD
    world.fly("HOVER()")
    assert world.truth.speed_mps < 1.1


def test_mavlink_2271_facing_east_puts_radians_on_the_wire():
    world = World.in_the_air()
    world.fly("ROTATE(heading=90)")
    assert repositions(world)[-1].given(4) == pytest.approx(1.571, abs=0.001)


def test_pymavlink_769_a_foreign_heartbeat_neither_binds_us_nor_hides_the_autopilots_silence():
    def foreign(world):
        for system, component, kind in [(255, 190, 6), (1, 154, 26), (42, 1, 2)]:
            beat = mavlink.MAVLink_heartbeat_message(kind, mavlink.MAV_AUTOPILOT_INVALID, 0, 0, 4, 3)
            world.hear(beat.pack(mavlink.MAVLink(None, system, component)))

    world = World()
    foreign(world)
    assert not world.vehicle.connected
    world.run(5)
    assert world.vehicle.connected
    world.inject(faults.LinkLoss())
    for _ in range(4):
        world.run(1)
        foreign(world)
    assert not world.vehicle.connected


def test_mavsdk_263_a_battery_level_of_minus_one_is_unknown_and_fires_no_rule():
    world = World.in_the_air()
    world.fly("IF(sensor='battery', condition='<30', action='LAND')")
    world.inject(faults.BatteryUnknown())
    world.run(3)
    assert world.vehicle.battery_pct is None
    assert world.attempt("ASCEND(distance=5)").code == "battery_unknown"
    assert "rule_fired" not in world.codes()


def test_mavsdk_417_a_backlog_does_not_count_as_fresh():
    world = World.in_the_air()
    world.send("ASCEND(distance=80)")
    backlog = [b"".join(world.sim.advance(world.now_s + 0.1)) for _ in range(100)]
    for old in backlog[:30]:
        world.hear(old)
        assert world.vehicle.pose is None
    world.hear(b"".join(backlog[30:]))
    world.run(1)
    assert world.vehicle.pose.altitude_m == pytest.approx(world.truth.altitude_m, abs=1)


def test_dronekit_159_no_command_follows_a_failsafe_that_begins_between_two_steps():
    world = World.in_the_air()
    world.send("MOVE(direction='north', distance=30); MOVE(direction='east', distance=30)")
    world.until(lambda: world.distance_to(30, 0, 10) < 1.3)
    world.inject(faults.Battery(6))
    began_s = world.now_s
    world.until(lambda: not world.truth.airborne)
    assert not world.commands(began_s)
    assert world.distance_to(0, 0, 0) < 1.5


def test_px4_8416_a_climb_to_just_under_the_ceiling_does_not_overshoot_it():
    world = World.in_the_air(configured(limits={"max_altitude_m": 50}))
    assert world.attempt("ASCEND(altitude=50)").code == "ceiling"
    world.fly("ASCEND(altitude=49.5)")
    world.run(5)
    assert max(truth.altitude_m for truth in world.trail) < 50


def test_px4_27145_px4s_return_height_is_read_and_checked_against_our_ceiling():
    setup = Setup(parameters={"RTL_RETURN_ALT": 60})
    world = World.in_the_air(configured(limits={"max_altitude_m": 50}), setup)
    world.fly("MOVE(direction='north', distance=80); RTH()")
    assert max(truth.altitude_m for truth in world.trail) < 50
    assert math.hypot(world.truth.north_m, world.truth.east_m) < 1.5
