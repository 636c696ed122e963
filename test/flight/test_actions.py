"""How each action is flown, judged by where the stand-in really goes."""

import itertools
import math
import re

import pytest
from support.world import World

from nllm_ros.sim import Mode, Setup, faults


def turned_deg(trail):
    return sum(math.remainder(b.heading_deg - a.heading_deg, 360) for a, b in itertools.pairwise(trail))


@pytest.mark.parametrize("angle", [2, 45, 90, 179, 180, 181, 270, 360])
@pytest.mark.parametrize(("direction", "sign"), [("right", 1), ("left", -1)])
def test_a_turn_goes_that_way_and_that_far(angle, direction, sign):
    world = World.in_the_air(setup=Setup(heading_deg=350), altitude_m=3)
    first = len(world.trail)
    world.fly(f"ROTATE(direction='{direction}', angle={angle})")
    world.run(2)
    assert turned_deg(world.trail[first - 1 :]) == pytest.approx(sign * angle, abs=1)
    assert world.distance_to(0, 0, 3) < 0.5


def test_a_slow_flight_to_above_home_keeps_its_heading_and_stays_up():
    world = World.in_the_air()
    world.fly("MOVE(direction='east', distance=20)")
    first = len(world.trail)
    world.fly("GOTO(above='home', pace='slow', nose='held')")
    trail = world.trail[first:]
    assert max(t.speed_mps for t in trail) == pytest.approx(1.5, abs=0.3)
    assert max(abs(math.remainder(t.heading_deg, 360)) for t in trail) < 5
    assert world.distance_to(0, 0, 10) < 1.2


@pytest.mark.parametrize(("radius_m", "laps"), [(1, 1), (3, 2), (10, 1), (40, 1)])
@pytest.mark.parametrize(("direction", "sign"), [("cw", 1), ("ccw", -1)])
def test_an_orbit_keeps_within_a_metre_of_its_circle_and_ends_as_it_began(radius_m, laps, direction, sign):
    world = World.in_the_air()
    plan_id = world.send(f"ORBIT(radius={radius_m}, direction='{direction}', laps={laps})")
    world.until(lambda: world.progress[-1].step == 2)
    first = len(world.trail)
    world.until(lambda: world.progress[-1].step == 3)
    lap = world.trail[first:]
    assert max(abs(math.hypot(t.north_m, t.east_m) - radius_m) for t in lap) < 1
    assert turned_deg(lap) == pytest.approx(sign * 360 * laps, abs=10)
    if radius_m >= 10:
        inwards = [math.remainder(math.degrees(math.atan2(-t.east_m, -t.north_m)) - t.heading_deg, 360) for t in lap]
        assert max(map(abs, inwards)) < 20
    assert world.finish(plan_id).state == "done"
    assert world.distance_to(0, 0, 10) < 1.2
    assert abs(math.remainder(world.truth.heading_deg, 360)) < 5


@pytest.mark.parametrize(("asked", "flown"), [(0.5, 0.5), (3, 3), (10, 10)])
def test_a_leg_is_flown_at_the_speed_asked_and_the_next_at_the_usual_one(asked, flown):
    world = World.in_the_air()
    world.fly(f"MOVE(direction='north', distance={asked * 12}, speed={asked})")
    assert max(truth.speed_mps for truth in world.trail) == pytest.approx(flown, rel=0.05)
    world.run(2)
    first = len(world.trail)
    world.fly("MOVE(direction='east', distance=50)")
    assert max(truth.speed_mps for truth in world.trail[first:]) == pytest.approx(5, rel=0.05)


def test_hover_noise_does_not_add_up_over_relative_moves():
    world = World.in_the_air()
    world.inject(faults.Noise(0.9))
    for _ in range(10):
        world.fly("MOVE(direction='forward', distance=3)")
    world.run(3)
    assert world.distance_to(30, 0, 10) < 0.5


def test_a_patrol_visits_each_place_in_order():
    world = World.in_the_air()
    world.fly("PATROL(location='外周')")
    visits = [
        next(index for index, t in enumerate(world.trail) if math.dist((t.north_m, t.east_m), place) < 1.2)
        for place in [(50, 0), (50, 50), (0, 50)]
    ]
    assert visits == sorted(visits)


@pytest.mark.parametrize("speedup", [1, 20])
def test_a_timed_hover_lasts_that_long_on_the_vehicles_clock(speedup):
    world = World.in_the_air(speedup=speedup)
    began_s = world.now_s
    world.fly("HOVER(duration=7)")
    assert world.now_s - began_s == pytest.approx(7, abs=0.3)


@pytest.mark.parametrize("halt", ["HOVER()", "HOVER(duration=3)", "hold", "stop"])
def test_when_braking_swings_the_nose_the_new_heading_is_said_once_and_nothing_more_is_sent(halt):
    world = World.in_the_air()
    world.cruise("MOVE(direction='right', distance=150)")
    began_s = world.now_s
    world.stop() if halt == "stop" else world.call(halt) if halt == "hold" else world.send(halt)
    assert world.is_at_rest()
    (said_deg,) = re.findall(r"機首は方位(\d+)度", "".join(progress.reply for progress in world.progress))
    assert int(said_deg) == pytest.approx(world.truth.heading_deg, abs=5)
    assert [command.name for command in world.commands(began_s)] == ["pause"]


def test_a_stop_that_leaves_the_heading_alone_says_nothing_of_it():
    world = World.in_the_air()
    world.cruise()
    world.stop()
    assert world.is_at_rest()
    assert world.codes()[-1] == "stopped"


@pytest.mark.parametrize("plan", ["RTH()", "CAMERA(action='video_stop'); LAND()"])
def test_a_way_down_goes_ahead_when_wind_will_not_let_the_vehicle_rest(plan):
    world = World.in_the_air()
    world.cruise()
    world.inject(faults.Wind(2, 1))
    plan_id = world.send(plan)
    world.until(lambda: world.truth.mode is not Mode.HOLD or world.ending(plan_id))
    assert world.truth.mode in (Mode.RETURN, Mode.LAND)


def test_a_photograph_after_a_move_waits_until_the_vehicle_is_there_and_still():
    world = World.in_the_air()
    world.send("GOTO(place='A地点'); CAMERA(action='photo')")
    world.until(lambda: world.truth.photos)
    assert world.distance_to(50, 0, 10) < 0.6
    assert world.truth.speed_mps < 1


def test_video_and_the_gimbal_obey():
    world = World.on_the_ground()
    world.fly("CAMERA(action='video_start'); CAMERA(action='gimbal', pitch=-60)")
    world.run(3)
    assert (world.truth.recording, world.truth.gimbal_pitch_deg) == (True, pytest.approx(-60))
    world.fly("CAMERA(action='video_stop')")
    assert not world.truth.recording


def test_a_photograph_after_a_restart_is_not_taken_for_a_repeat():
    world = World.on_the_ground()
    world.fly("CAMERA(action='photo')")
    world.restart()
    world.run(3)
    world.fly("CAMERA(action='photo')")
    assert world.truth.photos == 2


@pytest.mark.parametrize(("plan", "named"), [("action='photo'", "カメラ"), ("action='gimbal', pitch=-90", "ジンバル")])
def test_with_no_camera_or_gimbal_the_reply_says_so_and_the_flight_goes_on(plan, named):
    world = World.in_the_air(setup=Setup(camera=False, gimbal=False))
    leg = world.cruise()
    ending = world.attempt(f"CAMERA({plan})")
    assert ending.state == "failed"
    assert f"{named}から応答がなく" in ending.reply
    assert world.finish(leg).state == "done"


def test_it_asks_for_the_streams_that_it_needs_and_beats_as_a_companion_computer():
    world = World.on_the_ground(setup=Setup(streams="none"))
    world.run(3)
    world.fly("TAKEOFF(); GOTO(place='A地点')")
    beats = [at_s for at_s, packet in world.packets if type(packet).__name__ == "OurHeartbeat"]
    assert max(after - before for before, after in itertools.pairwise(beats)) < 1.2
    assert world.sim.vehicle.world.station_heard_at_s is None


@pytest.mark.parametrize(
    "fault", [faults.Loss(0.3), faults.Delay(0.4, 0.2), faults.Duplicates(0.5), faults.Noise(0.9), faults.Wind(0.4)]
)
@pytest.mark.parametrize("speedup", [1, 10])
def test_a_whole_flight_survives_a_poor_link_and_light_air(fault, speedup):
    world = World.on_the_ground(speedup=speedup)
    world.inject(fault)
    world.fly("TAKEOFF(altitude=6); ROTATE(direction='left', angle=270); ORBIT(radius=5, direction='cw', laps=1)")
    world.fly("MOVE(direction='forward', distance=20)")
    assert world.distance_to(0, 20, 6) < 1.5
    world.fly("RTH()")
    assert world.vehicle.authority == "us"
