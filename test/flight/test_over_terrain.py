"""The bridge and the stand-in on a hillside, and in a wind."""

import pytest
from support.hills import hilly, standing_on
from support.world import World, configured

from nllm_ros.domain.steps import FlyTo
from nllm_ros.flight.watch import drain
from nllm_ros.sim import Setup, faults


def on_the_hill(altitude_m=20):
    return World.in_the_air(hilly(), standing_on(), altitude_m=altitude_m, tick_s=0.2)


def test_it_follows_the_ground_up_a_hill_and_comes_home_down_it():
    world = on_the_hill()
    began = len(world.trail)
    world.fly("MOVE(direction='east', distance=220, agl=20)")
    assert all(abs(truth.height_m - 20) < 3 for truth in world.trail[began:])
    assert world.truth.altitude_m > 180
    world.fly("RTH()")
    assert "returning_by_own_way" in world.codes()
    assert max(truth.height_m for truth in world.trail) < 150
    assert world.distance_to(0, 0, 0) < 1
    assert not world.truth.crashed


def test_it_flies_below_its_take_off_point_lands_there_and_counts_from_there():
    world = on_the_hill()
    assert "高度-30" in world.fly("MOVE(direction='west', distance=170, agl=10)").reply
    world.fly("LAND()")
    assert world.truth.altitude_m == pytest.approx(-40)
    assert world.vehicle.home.above_anchor_m == pytest.approx(-40)
    world.fly("TAKEOFF(altitude=10)")
    assert world.attempt("MOVE(direction='east', distance=100)").code == "too_near_the_ground"
    assert not world.truth.crashed
    assert "left_envelope" not in world.codes()


def test_it_comes_home_from_below_home():
    world = on_the_hill()
    world.fly("MOVE(direction='west', distance=120, agl=10); RTH()")
    assert world.distance_to(0, 0, 0) < 1
    assert not world.truth.crashed


def test_a_stop_on_the_way_up_a_slope_keeps_the_clearance():
    world = on_the_hill(5)
    world.send("MOVE(direction='east', distance=150, agl=4, speed=5)")
    world.until(lambda: world.truth.east_m > 60)
    world.stop()
    assert world.is_at_rest(2)
    assert world.truth.height_m > 3


def test_the_guard_ends_a_plan_that_drifts_towards_the_slope():
    world = on_the_hill()
    plan_id = world.send("MOVE(direction='east', distance=22); HOVER(duration=60)")
    world.run(15)
    world.inject(faults.Drift(0, 0.5, 0))
    assert "対地高度の下限" in world.finish(plan_id).reply
    assert world.truth.height_m > 2


def test_with_no_plan_the_guard_says_that_the_slope_is_near():
    world = on_the_hill()
    world.fly("MOVE(direction='east', distance=22)")
    world.inject(faults.Drift(0, 0.5, 0))
    world.until(lambda: "left_envelope" in world.codes(), 30)
    assert not world.truth.collided


def test_a_bridge_that_knows_no_terrain_flies_into_it_and_the_stand_in_says_so():
    world = World.in_the_air(configured(), standing_on(), altitude_m=30)
    ending = world.attempt((FlyTo(north_m=0, east_m=60, altitude_m=30, heading_deg=90, speed_mps=5),))
    assert world.truth.collided
    assert world.truth.east_m == pytest.approx(47.5, abs=1)
    assert ending.code == "overturned"


def test_a_gust_ends_no_plan_but_a_wind_over_the_limit_does_and_leaves_the_way_down():
    world = World.in_the_air(configured(limits={"max_wind_mps": 8}))
    world.inject(faults.WindEstimate(0, -3))
    plan_id = world.send("HOVER(duration=100)")
    for east_mps, seconds in ((-3, 12), (-15, 3), (-3, 10)):
        world.inject(faults.WindEstimate(0, east_mps))
        world.run(seconds)
    assert (world.vehicle.wind.north_mps, world.vehicle.wind.east_mps) == (0, -3)
    assert world.ending(plan_id) is None
    world.inject(faults.WindEstimate(9, 0))
    assert world.finish(plan_id, 10).code == "wind_over_the_limit"
    for north_mps in (7.5, 9):
        world.inject(faults.WindEstimate(north_mps, 0))
        world.run(10)
    assert world.codes().count("wind_over_the_limit") == 1
    assert world.attempt("ASCEND(distance=5)").code == "too_windy"
    world.fly("RTH()")
    assert world.vehicle.wind is None


def test_a_battery_that_drains_fast_brings_the_call_to_come_home_forward():
    setup = Setup(parameters={"SIM_BAT_DRAIN": 250, "SIM_BAT_MIN_PCT": 0})
    world = World.in_the_air(None, setup, altitude_m=30, tick_s=0.2)
    world.fly("MOVE(direction='north', distance=190)")
    world.until(lambda: "time_to_come_home" in world.codes())
    assert world.vehicle.drain_pct_per_s == pytest.approx(0.4, rel=0.05)
    world.fly("RTH()")
    assert world.truth.battery_pct > 17
    assert world.vehicle.drain_pct_per_s is None


def drains(level_at, seconds):
    """What is measured at each second of a flight."""
    measured, found = None, []
    for now_s in range(seconds):
        measured = drain.hear(measured, float(round(level_at(now_s))), now_s, airborne=True)
        found.append(measured.pct_per_s)
    return found


def test_the_drain_is_timed_between_whole_percents_and_ignores_sag_noise_and_jumps():
    def level_at(now_s):
        return 90 - now_s / 8 - min(now_s, 5) - 20 * (now_s > 100) + 0.4 * (-1) ** now_s

    found = drains(level_at, 300)
    assert found[50] is None
    assert all(rate == pytest.approx(1 / 8, rel=0.12) for rate in found[75:])


def test_a_simulator_that_drains_in_seconds_and_then_stops_is_not_believed():
    found = drains(lambda now_s: max(50, 100 - now_s * 100 / 60), 300)
    assert max(rate or 0 for rate in found) < 100 / 1200
