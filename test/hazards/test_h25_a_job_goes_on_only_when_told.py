"""A job's progress outlives whatever interrupts it, and never moves the vehicle. What is left passes the chain again."""

import pytest
from support.coverage_of import repeats
from support.job_world import PLOT, JobWorld
from support.works import works

from nllm_ros.domain import taught, wire
from nllm_ros.domain.job import JOBS_KEPT
from nllm_ros.domain.steps import Learn, Shoot
from nllm_ros.flight.run import progress
from nllm_ros.sim import faults


def take_over(world):
    world.inject(faults.Pilot())
    world.until(lambda: world.vehicle.authority == "pilot")


def reboot_after_landing(world):
    world.fly("LAND()")
    world.inject(faults.Reboot())


INTERRUPTIONS = {
    "hold": lambda world: world.call("hold"),
    "stop": JobWorld.stop,
    "takeover": take_over,
    "kill": JobWorld.restart,
    "lost link": lambda world: world.inject(faults.LinkLoss(4)),
    "reboot": reboot_after_landing,
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_it_waits_to_be_told_and_then_goes_on_from_the_first_picture_not_taken(interruption):
    world = JobWorld.on_the_ground()
    world.start(PLOT, shots=3)
    INTERRUPTIONS[interruption](world)
    world.run(15)
    resumed_s, taken = world.now_s, len(world.shots)
    assert world.call("resume").ok
    assert world.is_at_rest(2)
    assert (world.commands(resumed_s), taken - 1 <= world.job.done <= taken) == ([], True)

    done = world.job.done
    world.start("CONTINUE()", shots=taken + 2)
    world.run(0.4)
    assert [capture.mark for capture in world.captures][-2:] == [done, done + 1]
    assert repeats(world.shots) <= 1


def test_what_is_left_is_judged_under_todays_limits():
    world = JobWorld.on_the_ground()
    world.start(PLOT, shots=1)
    world.fly("HOVER()")
    plan = world.approve("CONTINUE()")
    world.config = works(limits={"max_range_m": 40})
    world.restart()
    world.run(3)
    world.call("resume")
    assert world.judge("CONTINUE()").verdict == "refused"
    fresh = {"epoch": world.vehicle.epoch, "stamp": world.vehicle.stamp}
    assert world.attempt(plan.model_copy(update=fresh)).code == "range"


def test_an_order_that_does_not_fit_its_plan_is_refused_and_leaves_no_progress():
    world = JobWorld.on_the_ground()
    job = world.approve(PLOT).job
    orders = [job.model_copy(update={"completes": marks}) for marks in (job.completes[1:], job.completes[::-1])]
    huge = ({"title": "\1" * 8000}, {"start": (0.0, 0.0, 1e308, 0.0)}, {"ends": ((1e308, 0.0),)})
    for change in ({"marks": 3}, {"planned": 3}, {"next": 1}, {"done": 1}, *huge):
        orders.append(job.model_copy(update={"progress": job.progress.model_copy(update=change)}))
    for order in orders:
        world.send(world.approve(PLOT).model_copy(update={"job": order}))
        assert world.progress.pop().code == "plan_malformed"
    assert (world.vehicle.jobs, world.commands()) == ((), [])


@pytest.mark.parametrize("step", [Shoot(action="photo"), Learn(what="zone", name="作業場", radius_m=1)])
def test_a_plan_beside_a_job_cannot_move_its_progress(step):
    world = JobWorld.on_the_ground()
    plan = world.approve(PLOT)
    world.start(plan, shots=2)
    order = plan.job.model_copy(update={"completes": (plan.job.progress.marks - 1,)})
    assert world.attempt(world.approve((step,)).model_copy(update={"job": order})).state == "refused"
    assert world.job.next == world.job.done <= 2


def test_all_the_jobs_that_are_kept_and_all_that_is_taught_fit_in_one_message():
    rest = len(JobWorld.in_the_air().vehicle.model_dump_json())
    assert JOBS_KEPT * progress.MOST_CHARACTERS + taught.MOST_CHARACTERS + 2 * rest <= wire.MOST_CHARACTERS
