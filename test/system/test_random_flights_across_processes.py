"""A few seeded flights with faults and a stop, over real DDS and UDP, judged by the MAVLink that passes."""

import math
import random
from contextlib import closing

import pytest
from support.claims import free_port
from support.stack import COMMAND, PATIENCE_S, Stack
from support.witness import Witness, is_pause

CEILING_M, RANGE_M, SPEED_MPS = 30, 120, 5
BRAKING_M = SPEED_MPS**2 / 6 + 0.6 * SPEED_MPS
CONFIG = {"limits": {"max_altitude_m": CEILING_M, "max_range_m": RANGE_M}, "budget": {"hours": "any"}}
POOR_LINKS = ("loss=0.3", "delay=0.2,0.1", "duplicates=0.3", "ground-station")
AILMENTS = ("link-loss=3", "link-loss=20", "battery=20", "battery-unknown")


def any_sentence(chance):
    others = [
        f"{chance.randint(3, 15)}メートル上昇して",
        f"機首を{chance.choice('左右')}に{chance.randint(30, 360)}度回転して",
        f"その場を中心に半径{chance.randint(4, 9)}メートルで時計回りに1周して",
    ]
    leg = f"{chance.choice('東西南北')}へ{chance.randint(80, 100)}メートル進んで"
    return "から".join(["離陸して", leg, *chance.sample(others, 2)])


@pytest.mark.parametrize("seed", range(3))
def test_no_flight_leaves_the_envelope_moves_after_a_stop_or_hangs(tmp_path, seed):
    chance, address = random.Random(seed), f"127.0.0.1:{free_port()}"
    with closing(Witness(f"udpin:{address}")) as px4:
        stack = Stack(tmp_path, CONFIG, vehicle=px4.url)
        stack.spawn("sim", [*COMMAND, "sim", "--connect", f"udpout:{address}", "--speedup", "5", "--stdin"])

        def watch(seconds):
            first, end_s = len(px4.trail), px4.fix.time_s + seconds
            stack.until(lambda: px4.fix.time_s >= end_s)
            return px4.trail[first:]

        with stack:
            px4.mark_origin()
            stack.until(lambda: stack.vehicle.gps and stack.vehicle.battery_pct)
            stack.inject(chance.choice(POOR_LINKS))
            watch(2)
            decision = stack.say(any_sentence(chance))
            assert decision.verdict == "approved", decision
            stack.until(lambda: px4.fix.speed_mps > 3)
            watch(chance.uniform(0, 20))
            stack.inject(chance.choice(AILMENTS))
            watch(chance.uniform(0, 2))

            sent = len(px4.commands)
            stack.client.stop()
            stack.client.ending_of(decision.id, PATIENCE_S)
            stack.until(lambda: stack.vehicle.latched and stack.vehicle.pose and not stack.vehicle.moving)
            watch(8)
            assert stack.say("5メートル上昇して").layer == "kill_switch"
            at_rest = watch(6)

        assert max(math.dist(at_rest[0].place, fix.place) for fix in at_rest) < 1
        pauses = [is_pause(command) for command in px4.commands[sent:]]
        assert pauses == sorted(pauses)  # what was already on its way, and then nothing but pauses
        assert is_pause(px4.commands[-1])
        assert max(math.hypot(fix.north_m, fix.east_m) for fix in px4.trail) <= RANGE_M + BRAKING_M
        assert max(fix.altitude_m for fix in px4.trail) < CEILING_M
