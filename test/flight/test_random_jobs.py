"""Seeded jobs that are interrupted at random and told to go on, judged by the wire and by where the camera really was."""

import itertools
import os
import random

import pytest
from support.coverage_of import apart_m
from support.job_world import PLOT, JobWorld

from nllm_ros.sim import faults

FLIGHTS = int(os.environ.get("NLLM_TEST_JOBS", 4))
JOBS = (PLOT, PLOT + "; RTH()", "JOB(name='朝の見回り')")
LINKS = (faults.Loss(0), faults.Loss(0.3), faults.Delay(0.15, 0.1), faults.Duplicates(0.3))


def is_going_back(world):
    return world.state.run and world.state.run.fetching is not None


def take_over(world, fault):
    world.inject(fault)
    world.until(lambda: world.vehicle.authority != "us", 20)


def kill(world):
    world.alive = False
    world.run(0.6)
    world.restart()
    world.until(lambda: world.vehicle.latched, 20)


def stop(world):
    sent = len(world.commands())
    world.stop()
    assert world.commands()[sent].name == "pause"


INTERRUPTIONS = (stop, stop, kill, lambda world: world.call("hold"), lambda world: take_over(world, faults.Pilot()))


@pytest.mark.parametrize("seed", range(FLIGHTS))
def test_an_interrupted_job_sends_nothing_more_and_then_takes_every_picture(seed):
    chance = random.Random(seed)
    world = JobWorld.on_the_ground(speedup=chance.choice([1, 1, 10, 20]))
    plan_id = world.start(chance.choice(JOBS), shots=1)
    world.inject(chance.choice(LINKS))
    for _ in range(2):
        world.run(chance.uniform(0, 12))
        if chance.random() < 0.4 and not world.job.is_finished:  # the bridge is held up, and passes a picture
            world.hear(b"".join(world.sim.advance(world.now_s + 1.8)))
            world.run(chance.uniform(0.2, 2) * bool(is_going_back(world)))
        if world.job.is_finished:
            break
        chance.choice(INTERRUPTIONS)(world)
        sent = len(world.commands())
        assert world.is_at_rest(3)
        assert {command.name for command in world.commands()[sent:]} <= {"pause"}
        world.until(lambda: not (world.vehicle.busy or world.vehicle.moving), 60)
        assert world.call("resume").ok
        plan_id = world.send("CONTINUE()")
        world.until(lambda sent=sent: any(command.point for command in world.commands()[sent:]), 60)
    assert world.finish(plan_id).state == "done"
    world.run(min(11 * world.speedup, 45))

    marks = [capture.mark for capture in world.captures if capture.job]
    assert (world.job.is_finished, sorted(set(marks))) == (True, list(range(world.job.marks)))
    assert world.job.marks <= len(world.shots) <= world.job.marks + 2
    errors_m = [min(apart_m(capture, shot) for shot in world.shots) for capture in world.captures if capture.job]
    assert max(errors_m) <= 3  # on the slow link, an order's time on its way varies by 1 m of flight
    sent_s = [at_s for at_s, packet in world.packets if getattr(packet, "name", "") == "photo"]
    assert min(after - before for before, after in itertools.pairwise(sent_s)) >= 1


def going_back_for_a_picture(world):
    world.hear(b"".join(world.sim.advance(world.now_s + 2.4)))
    world.until(lambda: is_going_back(world), 5)
    world.run(0.4)


def leaving_at_a_clean_point(world):
    world.inject(faults.Battery(world.config.limits.min_battery_pct + 1.9))
    world.until(lambda: "battery_ends_job" in world.codes())


@pytest.mark.parametrize("phase", [going_back_for_a_picture, leaving_at_a_clean_point])
@pytest.mark.parametrize("fault", [None, faults.Pilot(), faults.Failsafe("land")])
def test_a_stop_a_pilot_and_a_failsafe_outrank_what_a_job_does_of_itself(phase, fault):
    world = JobWorld.on_the_ground()
    plan_id = world.start(PLOT + "; RTH()", shots=2)
    phase(world)
    take_over(world, fault) if fault else stop(world)
    sent = len(world.commands())
    world.run(10)
    assert world.ending(plan_id).state == "cancelled"
    assert {command.name for command in world.commands()[sent:]} <= (set() if fault else {"pause"})
    assert fault or world.is_at_rest(2)
