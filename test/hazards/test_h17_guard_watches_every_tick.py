import pytest
from support.world import World, configured

from nllm_ros.sim import faults

HOUSE = {"no_fly": {"民家": {"north_m": 60, "east_m": 30, "radius_m": 15}}}


@pytest.mark.parametrize(
    ("config", "fault", "code", "said"),
    [
        (configured(limits={"max_altitude_m": 20}), faults.Drift(0, 0, 1.5), "left_envelope", "高度の上限"),
        (configured(site=HOUSE), faults.Drift(0, 1.5), "left_envelope", "民家"),
        (configured(), faults.Battery(20), "battery_below_minimum", "20%"),
        (configured(), faults.BatteryUnknown(), "battery_lost", "バッテリー"),
        (configured(), faults.GpsLoss(), "gps_lost", "GPS"),
    ],
)
def test_leaving_the_envelope_in_flight_ends_the_plan_with_a_hold(config, fault, code, said):
    world = World.in_the_air(config)
    plan_id = world.cruise()
    world.inject(fault)
    ending = world.finish(plan_id, within_s=15)
    assert (ending.state, ending.code) == ("failed", code)
    assert said in ending.reply
    assert world.commands()[-1].name == "pause"


def test_flying_along_the_limit_in_hover_noise_trips_nothing():
    world = World.in_the_air(configured(limits={"max_range_m": 50}), altitude_m=2)
    world.inject(faults.Noise(0.9))
    world.fly("GOTO(place='A地点'); HOVER(duration=20); GOTO(place='C地点')")
    assert "left_envelope" not in world.codes()


def test_from_outside_a_move_back_is_flown_and_a_move_further_out_is_not():
    world = World.in_the_air(configured(limits={"max_range_m": 50}))
    world.inject(faults.StationGoto(70, 0, 10))
    world.run(25)
    assert world.codes().count("left_envelope") == 1
    world.call("resume")
    assert world.attempt("MOVE(direction='north', distance=5)").code == "range"
    world.fly("MOVE(direction='south', distance=40)")


def test_the_operator_is_told_once_when_it_is_time_to_come_home():
    world = World.in_the_air(configured(risk={"endurance_s": 600}))
    world.fly("MOVE(direction='north', distance=200)")
    assert "time_to_come_home" not in world.codes()
    world.inject(faults.Battery(30))
    world.run(20)
    assert world.codes().count("time_to_come_home") == 1


def test_the_guard_does_not_break_off_a_way_home():
    world = World.in_the_air()
    world.fly("GOTO(place='A地点')")
    plan_id = world.cruise("RTH()")
    world.inject(faults.Battery(15))
    assert world.finish(plan_id).code == "landed"
    assert "battery_below_minimum" in world.codes()
