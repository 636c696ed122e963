"""Hazard 2: a command of ours that reaches PX4 late is still ours, and is paused or disarmed again."""

import math

import pytest
from pymavlink.dialects.v20 import common as mavlink
from support.world import World, configured

from nllm_ros.flight.events import Tick
from nllm_ros.flight.link import px4
from nllm_ros.flight.link.codec import Codec
from nllm_ros.flight.link.reports import Ack
from nllm_ros.sim import Mode, faults

ORBIT = "ORBIT(radius=10, direction='cw', laps=2)"
WEST = "MOVE(direction='west', distance=70)"


def deliver_again(world, *names):
    """The last command of each of these names, as a radio that had kept it would."""
    for name in names:
        world.sim.receive(world.codec.write(next(c for c in reversed(world.commands()) if c.name == name)))


def strays_m(world, seconds=20):
    was, first = world.truth, len(world.trail)
    world.run(seconds)
    place = (was.north_m, was.east_m, was.altitude_m)
    return max(math.dist(place, (truth.north_m, truth.east_m, truth.altitude_m)) for truth in world.trail[first:])


def lose_acks(world):
    read = world.codec.read
    world.codec.read = lambda data: [report for report in read(data) if not isinstance(report, Ack)]


@pytest.mark.parametrize("acked", [True, False])
@pytest.mark.parametrize("late_s", [2.5, 6, 300])
def test_a_late_reposition_is_paused_again_for_as_long_as_the_latch_holds(late_s, acked):
    world = World.in_the_air()
    world.cruise(WEST)
    world.stop()
    if not acked:
        lose_acks(world)
    world.run(late_s)
    for _ in range(2):
        deliver_again(world, "reposition")
        assert strays_m(world) < 3
    assert (world.vehicle.authority, world.vehicle.latched) == ("us", True)
    assert "late_command" in world.codes()


def just_after_a_reposition(plan, number):
    """Over a link that is slow enough for its echo to come after a pause has left."""
    world = World.in_the_air()
    world.inject(faults.Delay(0.15))
    sent = len(world.commands())
    world.send(plan)
    world.until(lambda: len(world.commands()) >= sent + number)
    world.run(0.2)
    return world


@pytest.mark.parametrize("halt", [World.stop, lambda world: world.call("hold")], ids=["stop", "hold"])
@pytest.mark.parametrize(("plan", "number"), [(WEST, 1), (ORBIT, 6)], ids=["first", "later"])
def test_the_echo_of_a_reposition_that_came_before_the_pause_is_not_a_late_command(plan, number, halt):
    world = just_after_a_reposition(plan, number)
    sent = len(world.commands())
    halt(world)
    assert world.is_at_rest()
    assert [command.name for command in world.commands()[sent:]] == ["pause"]
    assert "late_command" not in world.codes()


def test_a_hold_right_behind_a_reposition_is_not_done_before_that_has_shown():
    world = World.in_the_air()
    world.inject(faults.Delay(0.15))
    world.run(3)
    world.send("GOTO(place='C地点')")
    world.run(0.1)
    world.fly("HOVER()")
    was = world.truth
    assert strays_m(world, 6) < 0.5
    assert abs(math.remainder(world.truth.heading_deg - was.heading_deg, 360)) < 2


@pytest.mark.parametrize("behind_s", [0, 0.3])
@pytest.mark.parametrize(("plan", "number"), [(WEST, 1), (ORBIT, 6)], ids=["first", "later"])
def test_a_reposition_that_comes_right_behind_the_pause_is_paused_too(plan, number, behind_s):
    world = just_after_a_reposition(plan, number)
    world.stop()
    world.run(behind_s)
    deliver_again(world, "reposition")
    assert strays_m(world) < 4
    assert [command.name for command in world.commands()[-2:]] == ["pause", "pause"]


def test_it_is_known_to_a_bridge_that_has_started_since():
    world = World.in_the_air()
    world.cruise(WEST)
    world.stop()
    world.run(10)
    world.restart()
    world.run(3)
    deliver_again(world, "reposition")
    assert (strays_m(world) < 3, world.vehicle.authority) == (True, "us")


@pytest.mark.parametrize(
    ("plan", "name"), [("RTH()", "return"), ("LAND()", "land"), ("HOVER(duration=20)", "take_off")]
)
def test_a_late_change_of_mode_is_undone(plan, name):
    world = World.in_the_air(altitude_m=20)
    world.fly("MOVE(direction='north', distance=40); DESCEND(distance=5)")
    world.send(plan)
    world.run(3)
    world.stop()
    world.run(60)
    deliver_again(world, name)
    assert strays_m(world) < 3
    assert (world.truth.mode, world.vehicle.authority) == (Mode.HOLD, "us")


def test_a_late_turn_on_the_spot_is_stopped():
    world = World.in_the_air()
    world.send("ROTATE(direction='right', angle=90)")
    world.until(lambda: world.truth.heading_deg > 3)
    world.stop()
    world.run(10)
    heading_deg = world.truth.heading_deg
    deliver_again(world, "reposition")
    world.run(10)
    assert world.truth.heading_deg - heading_deg < 30


@pytest.mark.parametrize(("late_s", "acked"), [(6, True), (6, False), (20, False), (300, True)])
@pytest.mark.parametrize("names", [("arm", "take_off"), ("take_off", "arm"), ("arm",)])
def test_a_late_arming_is_disarmed_on_the_ground(names, late_s, acked):
    world = World.on_the_ground()
    world.send("TAKEOFF(altitude=10)")
    world.until(lambda: world.truth.mode is Mode.TAKEOFF)
    world.stop()
    if not acked:
        lose_acks(world)
    world.run(late_s)
    deliver_again(world, *names)
    world.run(2)
    assert not world.truth.armed
    world.run(15)
    assert not any(truth.airborne for truth in world.trail)
    assert (world.truth.mode, world.vehicle.authority) == (Mode.HOLD, "us")


def test_a_late_pause_is_no_takeover():
    world = World.in_the_air()
    world.cruise(WEST)
    world.stop()
    world.run(8)
    world.call("resume")
    plan = world.cruise()
    deliver_again(world, "pause")
    assert world.finish(plan).code == "late_command"
    assert (world.is_at_rest(), world.vehicle.authority) == (True, "us")


def test_a_late_leg_does_not_draw_the_vehicle_from_where_a_later_one_ended():
    world = World.in_the_air()
    world.inject(faults.LateCopies(12))
    world.run(15)
    world.fly("MOVE(direction='west', distance=10); MOVE(direction='north', distance=10)")
    assert strays_m(world) < 2
    assert world.distance_to(10, -10, 10) < 0.5


@pytest.mark.parametrize("takeover", [faults.StationMode("return"), faults.StationGoto(0, -30, 10), faults.Pilot(1)])
def test_someone_elses_command_is_not_taken_for_a_late_one(takeover):
    world = World.in_the_air()
    world.fly("MOVE(direction='north', distance=40)")
    world.send("RTH()")
    world.until(lambda: px4.RETURN in world.commands())
    world.run(2)
    world.stop()
    world.run(8)
    taken_s = world.now_s
    world.inject(takeover)
    world.run(5)
    assert (world.commands(taken_s), world.vehicle.authority != "us") == ([], True)


def test_a_late_heartbeat_or_landed_state_is_not_news():
    world = World.on_the_ground()
    on_the_ground = b"".join(world.sim.advance(world.now_s + 1))
    world.hear(on_the_ground)
    world.fly("TAKEOFF(altitude=5); SET_LIMIT(max_altitude=20)")
    plan = world.cruise()
    for report in {type(report): report for report in world.codec.read(on_the_ground)}.values():
        world.handle(Tick((report,)))
    assert world.finish(plan).state == "done"
    assert (world.vehicle.authority, world.vehicle.tightened.max_altitude_m) == ("us", 20)


def test_a_late_take_off_that_breaks_off_a_landing_is_no_takeover():
    world = World.in_the_air(altitude_m=4)
    world.fly("ASCEND(distance=10)")
    world.run(30)
    world.call("land")
    world.run(3)
    deliver_again(world, "take_off")
    world.run(3)
    assert (world.vehicle.authority, "late_command" in world.codes()) == ("us", True)


def test_a_late_pause_does_not_lift_a_vehicle_that_has_just_landed():
    world = World.in_the_air(altitude_m=5)
    world.call("land")
    world.run(2)
    world.stop()
    world.run(5)
    world.call("land")
    world.until(lambda: not world.truth.airborne)
    deliver_again(world, "pause")
    world.run(5)
    assert (world.truth.armed, world.vehicle.authority) == (False, "us")


def test_a_late_leg_does_not_keep_a_latched_vehicle_from_coming_home():
    world = World.in_the_air(configured(limits={"max_altitude_m": 20}))
    world.fly("MOVE(direction='north', distance=40)")
    world.stop()
    world.run(3)
    late = next(command for command in reversed(world.commands()) if command.name == "reposition")
    world.call("return_home")
    world.until(lambda: world.truth.north_m < 30)
    world.sim.receive(world.codec.write(late))
    world.until(lambda: not world.truth.airborne, 60)
    assert world.distance_to(0, 0, 0) < 1


def test_a_stations_pause_is_not_taken_for_ours_because_a_leg_was_answered_twice():
    world = World.in_the_air()
    world.call("hold")
    world.run(31)
    world.inject(faults.Duplicates(1))
    world.send(WEST)
    world.run(1.5)
    taken_s, at = world.now_s, world.truth
    world.inject(faults.StationGoto(at.north_m, at.east_m - 1, at.altitude_m))
    world.run(3)
    assert (world.commands(taken_s), world.vehicle.authority) == ([], "ground_station")


@pytest.mark.parametrize("service", ["land", "return_home"])
@pytest.mark.parametrize("ordered_first", [True, False])
def test_a_pilot_who_was_told_to_take_over_is_not_overridden_unseen(service, ordered_first):
    world = World.in_the_air(altitude_m=20)
    world.fly("MOVE(direction='north', distance=20)")
    if ordered_first:
        world.call(service)
        world.until(lambda: world.truth.mode is not Mode.HOLD)
    world.inject(faults.LinkLoss(20, "down"))
    world.run(2.4 if ordered_first else 3)
    if not ordered_first:
        world.call(service)
        world.run(1)
    world.inject(faults.Pilot(1))
    world.run(25)
    assert (world.truth.mode, world.vehicle.authority) == (Mode.POSITION, "pilot")


def test_a_landing_that_never_got_through_does_not_undo_a_stop():
    world = World.in_the_air()
    world.cruise()
    world.inject(faults.LinkLoss(12))
    world.stop()
    world.run(3)
    world.call("land")
    world.run(9)
    assert (world.is_at_rest(), world.truth.north_m < 100, world.vehicle.authority) == (True, True, "us")


@pytest.mark.parametrize("takeover", [faults.StationMode("return"), faults.StationGoto(-20, 20, 15)])
def test_one_ack_accounts_for_one_late_command(takeover):
    world = World.in_the_air(altitude_m=15)
    world.fly("MOVE(direction='north', distance=30)")
    world.call("return_home")
    world.run(3)
    world.stop()
    world.run(6)
    deliver_again(world, "return")
    world.until(lambda: "late_command" in world.codes())
    world.until(lambda: world.state.control.modes == {px4.Mode.HOLD})
    world.inject(takeover)
    world.run(3)
    assert world.vehicle.authority == "ground_station"


def test_a_station_that_turns_our_landing_back_into_a_return_is_not_paused():
    world = World.in_the_air(altitude_m=15)
    world.fly("MOVE(direction='north', distance=30)")
    world.call("return_home")
    world.run(3)
    world.call("land")
    world.run(0.3)
    taken_s = world.now_s
    world.inject(faults.StationMode("return"))
    world.run(5)
    assert (world.commands(taken_s), world.vehicle.authority) == ([], "ground_station")


def test_a_new_bridge_stops_the_vehicle_that_it_was_flying_though_it_hears_another_first():
    world = World.in_the_air()
    world.inject(faults.SecondVehicle())
    world.cruise()
    world.restart()
    other = mavlink.MAVLink(None, 2, 1)
    world.hear(other.heartbeat_encode(2, mavlink.MAV_AUTOPILOT_PX4, 0, 0, 0).pack(other))
    assert (world.is_at_rest(), world.state.telemetry.heartbeat.system) == (True, 1)


def test_a_vehicle_that_is_gone_is_not_awaited_for_ever():
    codec, other = Codec(awaited=1), mavlink.MAVLink(None, 2, 1)
    heartbeat = other.heartbeat_encode(2, mavlink.MAV_AUTOPILOT_PX4, 0, 0, 0).pack(other)
    assert [bool(codec.read(heartbeat)) for _ in range(9)] == [False] * 8 + [True]
