from dataclasses import replace

import pytest
from support.world import World

from nllm_ros.flight import events
from nllm_ros.flight.link import reports
from nllm_ros.sim import Setup, faults


def test_a_step_ends_only_on_arrival():
    world = World.in_the_air()
    world.fly("MOVE(direction='north', distance=60)")
    assert world.distance_to(60, 0, 10) < 1.2


def test_a_turn_does_not_end_as_the_nose_sweeps_past_its_target():
    world = World.in_the_air()
    plan_id = world.send("ROTATE(heading=90)")

    def see(heading_deg):
        last = world.state.telemetry.position
        world.handle(events.Tick((replace(last, boot_s=last.boot_s + 0.3, heading_deg=heading_deg),)))
        return world.ending(plan_id)

    assert not any(map(see, (30, 60, 75, 89, 100, 104, 103, 96)))
    see(92)
    assert see(91).state == "done"


def test_a_take_off_that_is_seen_to_climb_needs_no_ack():
    world = World.on_the_ground(speedup=10)
    plan_id = world.send("TAKEOFF(altitude=40)")
    world.until(lambda: world.commands()[-1].name == "take_off")
    hear = world.handle
    unheard = reports.Ack | reports.Heartbeat
    world.handle = lambda tick: hear(events.Tick(tuple(r for r in tick.reports if not isinstance(r, unheard))))
    assert world.finish(plan_id).state == "done"


@pytest.mark.parametrize(
    "plan",
    [
        "MOVE(direction='north', distance=30)",
        "MOVE(direction='north', distance=0.8)",
        "ASCEND(distance=1)",
        "ROTATE(direction='left', angle=360)",
        "ROTATE(direction='left', angle=3)",
        "ORBIT(radius=5, direction='cw', laps=1)",
    ],
)
def test_a_vehicle_that_accepts_and_does_not_move_ends_the_plan_with_a_hold(plan):
    world = World.in_the_air()
    world.inject(faults.Stuck())
    ending = world.finish(world.send(plan), within_s=15)
    assert (ending.state, ending.code) == ("failed", "no_progress")
    assert "動いていません" in ending.reply
    world.run(1)
    world.inject(faults.Stuck(False))
    world.run(10)
    assert world.distance_to(0, 0, 10) < 0.5


def test_a_take_off_that_never_lifts_fails_and_leaves_the_vehicle_disarmed():
    world = World.on_the_ground()
    world.inject(faults.Stuck())
    assert world.attempt("TAKEOFF()").code == "no_progress"
    world.run(3)
    assert not world.truth.armed


def test_a_target_beyond_px4s_own_fence_fails_and_names_the_fence():
    world = World.in_the_air(setup=Setup(parameters={"GF_MAX_HOR_DIST": 30, "GF_ACTION": 2}))
    assert "ジオフェンス" in world.attempt("MOVE(direction='north', distance=60)").reply


def test_a_denied_arming_names_the_unhealthy_part():
    world = World.on_the_ground()
    world.inject(faults.SensorFailure())
    ending = world.attempt("TAKEOFF()")
    assert ending.state == "failed"
    assert "コンパス" in ending.reply


def test_commands_that_never_arrive_end_the_plan():
    world = World.in_the_air()
    world.inject(faults.LinkLoss(way="up"))
    assert world.attempt("MOVE(direction='north', distance=60)").code == "command_unanswered"


def test_a_lost_link_ends_the_plan_and_the_vehicle_is_held_when_it_returns():
    world = World.in_the_air()
    plan_id = world.cruise("MOVE(direction='north', distance=280); ASCEND(distance=10)")
    world.inject(faults.LinkLoss(20))
    assert world.finish(plan_id, within_s=4).state == "failed"
    assert world.ending(plan_id).code == "link_lost"
    world.until(lambda: "link_restored" in world.codes())
    assert world.is_at_rest()
    assert world.truth.north_m < 150
    world.fly("RTH()")


def test_a_reboot_ends_the_plan_and_the_bridge_flies_again_afterwards():
    world = World.on_the_ground(setup=Setup(streams="none"))
    world.run(10)
    plan_id = world.send("HOVER(duration=60); TAKEOFF()")
    world.inject(faults.Reboot(1))
    assert world.finish(plan_id, within_s=15).state == "failed"
    world.run(10)
    assert "autopilot_rebooted" in world.codes()
    world.fly("TAKEOFF()")
