import pytest
from pymavlink.dialects.v20 import common as mavlink
from support.world import World

from nllm_ros.flight.link.codec import Codec
from nllm_ros.sim import Setup, faults


def said_by(system, component, message):
    return message.pack(mavlink.MAVLink(None, system, component))


def test_a_second_vehicle_and_a_ground_station_on_the_link_change_nothing():
    world = World.on_the_ground()
    world.inject(faults.SecondVehicle())
    world.inject(faults.GroundStation())
    world.fly("TAKEOFF(altitude=10); GOTO(place='A地点')")
    assert world.distance_to(50, 0, 10) < 1.5
    assert world.vehicle.battery_pct > 90
    assert not world.sim.neighbour.heard


def test_the_system_id_picks_the_vehicle_whichever_is_heard_first():
    beat = mavlink.MAVLink_heartbeat_message(2, 12, 29, 0, 3, 3)
    (report,) = Codec(system_id=2).read(said_by(1, 1, beat) + said_by(2, 1, beat))
    assert report.system == 2


def test_another_component_of_our_vehicle_gives_no_state():
    world = World.in_the_air()
    world.hear(said_by(1, 154, mavlink.MAVLink_heartbeat_message(2, 12, 209, 3 << 16, 5, 3)))
    world.hear(said_by(1, 154, mavlink.MAVLink_extended_sys_state_message(0, 1)))
    assert (world.vehicle.authority, world.vehicle.pose.airborne) == ("us", True)


@pytest.mark.parametrize(("system", "component", "addressee"), [(2, 100, 191), (1, 1, 191), (1, 100, 190)])
def test_only_the_component_that_we_addressed_acknowledges_and_only_to_us(system, component, addressee):
    world = World.in_the_air(setup=Setup(camera=False))
    world.inject(faults.LinkLoss(way="up"))
    plan_id = world.send("CAMERA(action='photo')")
    world.hear(said_by(system, component, mavlink.MAVLink_command_ack_message(2000, 0, 0, 0, 1, addressee)))
    assert world.finish(plan_id).code == "command_unanswered"


@pytest.mark.parametrize("seed", range(5))
def test_retransmission_repeats_neither_a_move_nor_a_turn_nor_a_photograph(seed):
    world = World.in_the_air(setup=Setup(seed=seed))
    world.inject(faults.Loss(0.3))
    world.inject(faults.Duplicates(0.5))
    for _ in range(3):
        world.fly("MOVE(direction='north', distance=10); ROTATE(direction='right', angle=30); CAMERA(action='photo')")
    world.run(3)
    assert world.distance_to(30, 0, 10) < 0.5
    assert world.truth.heading_deg == pytest.approx(90, abs=1)
    assert world.truth.photos == 3


def test_places_stay_put_when_px4s_home_moves():
    world = World.in_the_air(altitude_m=3)
    world.fly("GOTO(place='C地点'); LAND()")
    world.fly("TAKEOFF(altitude=10); GOTO(place='A地点')")
    assert world.distance_to(50, 0, 10) < 1.5
    world.fly("RTH()")
    assert world.distance_to(0, 50, 0) < 1.5
