import json

import pytest
from support.world import World, configured

from nllm_ros.domain.steps import FlyTo
from nllm_ros.flight import events

CLIMB = "ASCEND(distance=5)"
SCHOOL = {"no_fly": {"学校": {"north_m": 100, "east_m": 0, "radius_m": 20}}}


def leg(**changes):
    return (FlyTo(**{"north_m": 0, "east_m": 0, "altitude_m": 10, "heading_deg": 0, "speed_mps": 5, **changes}),)


def refusal_of(world, payload):
    began_s = world.now_s
    world.handle(events.PlanArrived(payload))
    refusal = world.progress[-1]
    world.run(1)
    assert refusal.state == "refused"
    assert refusal.reply
    assert not world.commands(began_s)
    return refusal.code


@pytest.mark.parametrize(
    "spoil",
    [
        lambda plan: "",
        lambda plan: "上昇して",
        lambda plan: "[" * 100_000,
        lambda plan: json.dumps(plan)[:-5],
        lambda plan: json.dumps({**plan, "v": 2}),
        lambda plan: json.dumps({**plan, "steps": []}),
        lambda plan: json.dumps({**plan, "steps": plan["steps"] * 1001}),
        lambda plan: json.dumps({**plan, "steps": [{"kind": "disarm"}]}),
        lambda plan: json.dumps({**plan, "steps": [{**plan["steps"][0], "altitude_m": float("nan")}]}),
        lambda plan: json.dumps({**plan, "trusted": True}),
    ],
)
def test_a_malformed_plan_is_refused(spoil):
    world = World.in_the_air()
    assert refusal_of(world, spoil(world.approve(CLIMB).model_dump(mode="json"))) == "plan_malformed"


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        (leg(altitude_m=150), "ceiling"),
        (leg(altitude_m=-5), "floor"),
        (leg(east_m=301), "range"),
        (leg(east_m=50, speed_mps=25), "too_fast"),
        (leg(north_m=150), "no_fly_zone"),
    ],
)
def test_a_plan_outside_the_bridges_own_policy_is_refused(steps, code):
    world = World.in_the_air(configured(site=SCHOOL))
    assert refusal_of(world, world.approve(steps).model_dump_json()) == code


def test_a_repeated_plan_flies_once():
    world = World.in_the_air()
    plan = world.approve("CAMERA(action='photo')")
    world.attempt(plan)
    assert refusal_of(world, plan.model_dump_json()) == "plan_repeated"
    assert world.truth.photos == 1


def test_a_flood_of_other_plans_does_not_make_a_repeat_look_new():
    world = World.in_the_air()
    plan = world.approve("CAMERA(action='photo')")
    world.attempt(plan)
    for number in range(600):
        world.send(plan.model_copy(update={"id": f"other{number}", "epoch": "old"}))
    world.run(0.5)
    assert refusal_of(world, plan.model_dump_json()) == "plan_repeated"


@pytest.mark.parametrize("age_s", [6, -60])
def test_a_stale_plan_is_refused(age_s):
    world = World.in_the_air()
    plan = world.approve(CLIMB)
    assert refusal_of(world, plan.model_copy(update={"stamp": plan.stamp - age_s}).model_dump_json()) == "plan_expired"


def test_a_plan_made_for_somewhere_else_is_refused():
    world = World.in_the_air()
    plan = world.approve(CLIMB)
    world.fly("MOVE(direction='east', distance=4)")
    assert refusal_of(world, plan.model_dump_json()) == "plan_start_moved"


def test_a_recorded_plan_played_into_another_run_flies_nothing():
    recorded = World.on_the_ground().approve("TAKEOFF()").model_dump_json()
    world = World()
    world.restart()
    world.run(5)
    assert refusal_of(world, recorded) == "plan_outdated"
