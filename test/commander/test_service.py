"""The commander against a real disk, where its writer's thread races the sentences."""

import time

from support.judging import config, vehicle

from nllm_ros.commander import events
from nllm_ros.commander.service import Commander


def test_a_read_back_waits_a_whole_tick_so_that_a_yes_already_sent_cannot_confirm_it(tmp_path):
    published = []
    commander = Commander(config(proposer="phrases"), tmp_path, published.append)

    def until(condition, *, ticking):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            commander.receive(events.VehicleSeen(vehicle()))
            if ticking:
                commander.tick()
            time.sleep(0.01)

    def codes():
        return [effect.decision.code for effect in published if isinstance(effect, events.Announce)]

    try:
        until(lambda: commander.state.vehicle, ticking=False)
        commander.hear("ズンドコ3m上がって")
        written = []
        commander.writer.submit(lambda: written.append(True))
        until(lambda: written, ticking=False)
        commander.tick()
        commander.hear("はい")
        until(lambda: len(codes()) == 2, ticking=True)
        commander.hear("ズンドコ3m上がって")
        until(lambda: len(codes()) == 3, ticking=True)
        commander.hear("はい")
        until(lambda: len(codes()) == 4, ticking=True)
    finally:
        commander.close()
    assert codes() == ["superseded", "answered_too_soon", "unfamiliar_wording", "ok"]
