import pytest
from support.world import World

from nllm_ros.flight.link import px4
from nllm_ros.sim import Mode, faults

TAKEOVERS = [
    (faults.Pilot(0, 1), "pilot", "パイロット"),
    (faults.StationGoto(0, 100, 20), "ground_station", "地上局"),
    (faults.StationMode("return"), "ground_station", "地上局"),
    (faults.Failsafe("return"), "failsafe", "フェイルセーフ"),
    (faults.Battery(4), "failsafe", "フェイルセーフ"),
]


@pytest.mark.parametrize(("takeover", "who", "named"), TAKEOVERS)
def test_after_a_takeover_the_plan_and_rules_are_dropped_and_nothing_is_sent(takeover, who, named):
    world = World.in_the_air(altitude_m=20)
    world.fly("IF(sensor='altitude', condition='>25', action='LAND')")
    plan_id = world.cruise("MOVE(direction='north', distance=60); ASCEND(distance=3)")
    world.run(3)
    world.inject(takeover)
    world.run(1.2)
    seen_s = world.now_s
    assert world.ending(plan_id)
    assert (world.vehicle.authority, world.vehicle.rules) == (who, ())
    assert named in world.stop().reply
    assert world.latch_on_disk
    for service in ("hold", "land", "return_home"):
        answer = world.call(service)
        assert not answer.ok
        assert named in answer.message
    assert world.attempt("LAND()").state == "refused"
    world.run(30)
    assert not world.commands(seen_s)


def test_in_hold_the_stop_cannot_take_the_vehicle_from_a_pilot_whom_we_have_not_yet_seen():
    world = World.in_the_air()
    world.cruise()
    world.inject(faults.Pilot(0, 2))
    world.stop()
    world.run(10)
    assert world.truth.mode is Mode.POSITION
    assert world.vehicle.authority == "pilot"


def test_in_hold_the_stop_cannot_cancel_a_failsafe_that_we_have_not_yet_seen():
    world = World.in_the_air()
    world.cruise()
    world.inject(faults.Failsafe("land"))
    world.stop()
    world.until(lambda: not world.truth.airborne, 60)


def test_the_pause_changes_the_mode_only_out_of_one_that_we_started():
    world = World.in_the_air(altitude_m=20)
    world.stop()
    assert world.commands()[-1] is px4.PAUSE_IN_HOLD
    world.call("land")
    world.run(3)
    world.stop()
    assert world.commands()[-1] is px4.PAUSE_INTO_HOLD


def test_a_pause_that_changes_the_mode_is_not_repeated_over_a_takeover_made_out_of_our_sight():
    world = World.in_the_air(altitude_m=40)
    world.send("LAND()")
    world.run(3)
    world.inject(faults.LinkLoss(2.2))
    world.stop()
    world.inject(faults.Pilot(1, 0))
    world.run(10)
    assert world.truth.mode is Mode.POSITION


@pytest.mark.parametrize("last", ["LAND()", "RTH()"])
@pytest.mark.parametrize("takeover", [faults.Pilot(), faults.Failsafe("hold")])
def test_a_takeover_between_two_steps_is_seen_before_the_next_command(last, takeover):
    world = World.in_the_air()
    world.send(f"HOVER(duration=2.25); {last}")
    world.run(2.2)
    began_s = world.now_s
    world.inject(takeover)
    world.run(10)
    assert not world.commands(began_s)


@pytest.mark.parametrize("rule", ["HOVER(duration=0.1)", "IF(sensor='battery', condition='<30', action='RTH')"])
@pytest.mark.parametrize("after_s", [0, 0.3, 0.6])
def test_our_own_answer_to_a_flat_battery_does_not_cancel_px4s(rule, after_s):
    world = World.on_the_ground()
    world.send(f"{rule}; TAKEOFF(altitude=40)")
    world.until(lambda: world.truth.altitude_m > 5)
    world.run(after_s)
    world.inject(faults.Battery(4))
    began_s = world.now_s
    world.until(lambda: not world.truth.airborne, 60)
    assert not world.commands(began_s)


def test_a_pilot_who_switches_back_to_hold_does_not_hand_over_until_resume():
    world = World.in_the_air()
    world.inject(faults.Pilot(1, 0))
    world.run(3)
    world.inject(faults.StationMode("hold"))
    world.run(5)
    assert world.attempt("ASCEND(distance=5)").code == "pilot_has_control"
    assert world.call("resume").ok
    world.fly("ASCEND(distance=5)")


def test_after_resume_a_plan_takes_the_vehicle_back_from_the_sticks():
    world = World.in_the_air()
    world.inject(faults.Pilot())
    world.run(3)
    world.call("resume")
    world.fly("GOTO(place='A地点')")
    assert world.distance_to(50, 0, 10) < 1.5


def test_resume_is_refused_while_a_failsafe_lasts():
    world = World.in_the_air()
    world.inject(faults.Failsafe("return"))
    world.run(2)
    assert not world.call("resume").ok
    world.until(lambda: not world.vehicle.armed)
    assert world.call("resume").ok
    world.fly("TAKEOFF()")
