"""Where PX4, a simulator or a camera does something other than the obvious."""

from datetime import timedelta

import pytest
from pymavlink.dialects.v20 import common as mavlink
from support.world import NOON, World, configured

from nllm_ros.flight.link import px4
from nllm_ros.flight.link.codec import Codec
from nllm_ros.sim import Mode, Setup, faults

AWAY = "MOVE(direction='north', distance=80)"


@pytest.mark.parametrize("speedup", [0.15, 0.06])
def test_a_slow_simulator_is_not_a_lost_position(speedup):
    world = World.in_the_air(speedup=speedup, tick_s=0.05)
    world.fly("MOVE(direction='east', distance=30); CAMERA(action='photo'); LAND()")
    assert world.distance_to(0, 30, 0) < 1
    assert "position_lost" not in world.codes()


@pytest.mark.parametrize("speedup", [1, 0.15])
def test_a_link_that_falls_behind_is_caught_however_slow_the_simulator(speedup):
    world = World.in_the_air(speedup=speedup, tick_s=0.05)
    plan, backlog, began = world.cruise(), [], world.monotonic
    for number in range(200):
        backlog.append(b"".join(world.sim.advance(world.now_s + world.tick_s)))
        world.hear(backlog.pop(0) if number % 4 == 0 else b"")
        if world.ending(plan):
            break
    assert world.ending(plan).code in ("position_lost", "link_lost")
    assert world.monotonic - began < 6 + 1.5 / speedup  # a failsafe is given 1.5 s of the vehicle's time to show


@pytest.mark.parametrize(
    ("setup", "fault", "cause"),
    [
        (Setup(parameters={"NAV_DLL_ACT": 2}), faults.Loss(0), "地上局が未接続"),
        (Setup(), faults.SensorFailure(), "コンパス"),
    ],
)
def test_a_denied_arming_gives_px4s_own_reason_and_not_the_transmitter(setup, fault, cause):
    world = World.on_the_ground(setup=setup)
    world.inject(fault)
    reply = world.attempt("TAKEOFF()").reply
    assert (cause in reply, "送信機" in reply) == (True, False), reply


def test_a_rally_point_stored_in_flight_does_not_draw_the_return_away_from_home():
    world = World.in_the_air()
    world.fly(AWAY)
    world.inject(faults.RallyPoint(70, 20))
    world.fly("RTH()")
    assert world.distance_to(0, 0, 0) < 1
    assert px4.RETURN not in world.commands()


@pytest.mark.parametrize(("cruise_mps", "by_px4"), [(5, True), (10, False)])
def test_px4s_return_is_used_only_if_its_cruise_speed_keeps_the_limit(cruise_mps, by_px4):
    world = World.in_the_air(configured(limits={"max_speed_mps": 6}), Setup(parameters={"MPC_XY_CRUISE": cruise_mps}))
    world.fly(f"{AWAY}; RTH()")
    assert max(truth.speed_mps for truth in world.trail) <= 6
    assert (px4.RETURN in world.commands()) is by_px4


def by_gps(hours_ahead, **sections):
    """The computer says noon."""
    world = World(configured(site={"home": {"lat": 35.5, "lon": 134.2}}, **sections))
    world.sim.tell_time((NOON + timedelta(hours=hours_ahead)).timestamp())
    world.until(lambda: world.vehicle.utc_s and world.vehicle.autopilot.return_altitude_m)
    return world


@pytest.mark.parametrize(("hours_ahead", "ending"), [(24, "done"), (11, "refused")])
def test_night_goes_by_the_vehicles_gps_time(hours_ahead, ending):
    world = by_gps(hours_ahead, budget={"hours": "daylight"})
    assert world.attempt("TAKEOFF()").state == ending
    assert abs(world.state.wall - NOON - timedelta(hours=hours_ahead)) < timedelta(seconds=2)


def test_a_computer_that_boots_yesterday_does_not_start_the_days_budget_afresh():
    world = by_gps(24)
    world.fly("TAKEOFF(); LAND()")
    world.run(3)
    world.restart()
    world.until(lambda: world.vehicle.utc_s)
    world.run(1)
    assert world.vehicle.totals.day_flights == 1


def test_a_tilt_keeps_the_gimbal_stabilised_and_the_photograph_waits_for_it():
    world = World.in_the_air()
    world.fly("CAMERA(action='gimbal', pitch=-90); CAMERA(action='photo')")
    taken = next(truth for truth in world.trail if truth.photos)
    assert (taken.gimbal_stabilised, taken.gimbal_pitch_deg) == (True, pytest.approx(-90, abs=2))


def test_a_gimbal_that_cannot_get_there_is_reported_where_it_stopped():
    world = World.in_the_air()
    world.sim.vehicle.gimbal.tick = lambda _: None
    ending = world.attempt("CAMERA(action='gimbal', pitch=-60); CAMERA(action='photo')")
    assert (ending.code, "水平" in ending.reply, world.truth.photos) == ("gimbal_fell_short", True, 0)


def test_a_lost_ack_does_not_double_the_photograph():
    world = World.in_the_air()
    world.inject(faults.ForgetfulCamera())
    world.sim.vehicle.camera._voice.acknowledge = lambda *_: None
    assert world.fly("CAMERA(action='photo')").code == "photo_taken"
    world.run(5)
    assert world.truth.photos == 1


def test_a_repeated_command_counts_its_confirmations():
    world = World.in_the_air()
    world.inject(faults.LinkLoss(1.2, "up"))
    world.fly("LAND()")
    codec = Codec()
    codec.read(b"".join(world.sim.advance(world.now_s + 1)))
    frames = [codec.write(command) for command in world.commands() if command == px4.LAND]
    assert [mavlink.MAVLink(None).decode(bytearray(frame)).confirmation for frame in frames][:3] == [0, 1, 2]


def test_v1_18_flies_with_its_new_battery_action():
    world = World.in_the_air(setup=Setup(firmware="1.18", parameters={"COM_LOW_BAT_ACT": 5}))
    world.fly(f"{AWAY}; RTH()")
    assert world.distance_to(0, 0, 0) < 1


def test_a_link_that_needs_signing_is_named():
    world = World(setup=Setup(firmware="1.18", signing=True))
    world.run(10)
    assert world.codes().count("link_needs_signing") == 1


def test_altitude_cruise_is_a_pilot():
    world = World.in_the_air()
    world.inject(faults.Pilot())
    world.sim.vehicle.px4.navigator.hand_over(Mode.ALTITUDE_CRUISE)
    world.run(2)
    assert (world.vehicle.authority, world.vehicle.mode) == ("pilot", "altitude_cruise")
