"""The short cut past the geometry library must never hide a barrier."""

import random

from support.judging import situation

from nllm_ros.domain.steps import Circle
from nllm_ros.safety import motion
from nllm_ros.safety.envelope import Envelope


def test_a_leg_on_open_ground_meets_no_barrier():
    dice, now, seen = random.Random(0), situation(), set()
    envelope = Envelope.of(now)
    for _ in range(1000):
        north_m, east_m = dice.uniform(-130, 220), dice.uniform(-60, 60)
        start = now.start.model_copy(update={"north_m": north_m, "east_m": east_m})
        reach_m = dice.uniform(1, 20)
        straight = motion.towards(start, north_m + dice.uniform(-20, 20), east_m + dice.uniform(-20, 20), 1)
        circle = Circle(north_m=north_m + reach_m, east_m=east_m, radius_m=reach_m, clockwise=True, laps=1, speed_mps=1)
        leg = motion.fly(dice.choice([straight, circle]), start, now.vehicle)
        seen.add((now.site.is_open(leg.box, envelope.margin_m), bool(envelope.barriers_met(leg.line, 0))))
    assert seen == {(True, False), (False, False), (False, True)}
