"""Hazard 1, in the executor. ``test/system`` holds it across real processes."""

from support.world import World

from nllm_ros.flight import events
from nllm_ros.sim import faults


def test_the_pause_is_the_first_effect_of_a_stop_and_waits_for_no_tick():
    world = World.in_the_air()
    world.cruise()
    first, *_ = world.handle(events.StopPressed("emergency_stop"))
    assert first.packet.name == "pause"


def test_repeating_a_stop_sends_nothing_more_and_moves_no_stopping_point():
    world = World.in_the_air()
    world.cruise()
    world.stop()
    began_s = world.now_s
    world.tick()
    stopping_point = world.truth.target
    for _ in range(100):
        world.stop()
        world.tick()
    assert len(world.commands(began_s)) == 1
    assert world.truth.target == stopping_point


def test_every_stop_is_confirmed_but_its_echoes_are_not_said_aloud():
    world = World.in_the_air()
    heard = [world.handle(events.StopPressed("emergency_stop")) for _ in range(3)]
    answers = [effect for effects in heard for effect in effects if isinstance(effect, events.Tell)]
    assert [(answer.progress.code, answer.aloud) for answer in answers] == [
        ("stopped", True),
        ("stopped", False),
        ("stopped", False),
    ]


def test_a_stop_with_no_vehicle_latches_and_says_that_it_cannot_be_confirmed():
    world = World()
    assert "確認できません" in world.stop().reply
    assert world.latch_on_disk


def test_a_repeated_stop_is_sent_again_when_the_vehicle_cannot_be_seen():
    world = World.in_the_air()
    world.cruise()
    world.inject(faults.LinkLoss())
    world.stop()
    world.run(6)
    world.inject(faults.LinkLoss(way="down"))
    assert world.truth.speed_mps > 4
    world.stop()
    world.run(4)
    assert world.truth.speed_mps < 1
