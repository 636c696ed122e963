"""The table of a run's stages, and what becomes of a plan when our code breaks it."""

import pytest
from support.world import World

from nllm_ros.flight.run import manoeuvres, stages
from nllm_ros.flight.run.stages import TRANSITIONS, RunStage, Trigger


def reached_from(stage, avoiding=None):
    reached, frontier = set(), {stage}
    while frontier:
        frontier = {after for before in frontier - {avoiding} for after in TRANSITIONS[before].values()} - reached
        reached |= frontier
    return reached


@pytest.mark.parametrize("stage", RunStage)
def test_no_stage_is_a_dead_end_or_out_of_reach(stage):
    assert reached_from(stage) == set(RunStage)


def test_a_step_can_neither_command_nor_end_until_it_has_been_ready():
    assert reached_from(RunStage.NEW, avoiding=RunStage.READY) == {RunStage.BRAKING, RunStage.CHECKING, RunStage.READY}


def test_an_illegal_transition_ends_the_plan_and_brakes_and_its_command_is_never_sent(monkeypatch):
    world = World.in_the_air()
    monkeypatch.setattr(manoeuvres, "move", lambda run, _, now: stages.move(run, Trigger.ARM_SENT, now))
    began_s = world.now_s
    ending = world.attempt("MOVE(direction='north', distance=10); LAND()")
    assert ending.state == "failed"
    assert world.is_at_rest()
    assert world.truth.airborne
    assert [command.name for command in world.commands(began_s)] == ["reposition", "pause"]
    assert [log.data["fault"] for log in world.logs if log.kind == "incident"] == ["ARM_SENT in READY"]
    monkeypatch.undo()
    world.fly("LAND()")
