"""The commander and the executor together, through random orders of everything that can happen between them."""

import itertools
import json
import random
from dataclasses import replace

import pytest
from support.world import World, configured

from nllm_ros.commander import events, machine
from nllm_ros.domain.steps import is_way_down
from nllm_ros.flight import events as flight
from nllm_ros.inference.engine import Answer

CONFIG = configured(approval={"above_altitude_m": 12, "expires_s": 1}, budget={"hours": "any", "cooldown_s": 0})
ORDERS = {
    "東へ4m進んで": "MOVE(direction='east', distance=4)",
    "右に40度回って": "ROTATE(direction='right', angle=40)",
    "4m上昇して": "ASCEND(distance=4)",
    "高度10mまで下降して": "DESCEND(altitude=10)",
    "止まって、それから西へ4m進んで": "HOVER(); MOVE(direction='west', distance=4)",
    "止まって": "HOVER()",
    "再開して": "REJECT()",
    "承認します": "ASCEND(distance=4)",
}


class Pair:
    """Each message between the two, each disk write and each inference may be late or lost."""

    def __init__(self, seed):
        self.dice, self.world = random.Random(seed), World.in_the_air(CONFIG)
        self.fresh = machine.initial(
            CONFIG.model_copy(update={"proposer": "model" if seed % 2 else "phrases"}), has_model=bool(seed % 2)
        )
        self.state, self.mail, self.ids = self.fresh, [], (f"s{n}" for n in itertools.count())
        self.told, self.stops, self.stopped = len(self.world.progress), 0, False
        self.said, self.held, self.approved, self.plans, self.taken = {}, {}, {}, {}, []

    def later(self, deliver, *arguments):
        if self.dice.random() > 0.1:
            self.mail.append((self.world.now_s + self.dice.choice([0, 0, 0, 0.3, 2]), deliver, arguments))

    def commander(self, what):
        self.state, effects = machine.step(self.state, events.Event(what, self.world.monotonic, self.world.wall))
        for effect in effects:
            match effect:
                case events.Stop():
                    self.later(self.stop)
                case events.Fly(plan):
                    self.plans[plan.id] = plan
                    for _ in range(self.dice.choice([1, 1, 2])):
                        self.later(self.bridge, flight.PlanArrived(plan.model_dump_json()))
                case events.Commit(receipt=int(receipt)):
                    self.later(self.to_this_life(), events.Recorded(receipt, durable=True))
                case events.Infer():
                    self.later(self.to_this_life(), events.Proposed(Answer(effect.id, ORDERS[effect.text], None)))
                case events.Announce(decision) if decision.verdict == "held":
                    self.held[decision.id] = self.world.now_s

    def to_this_life(self):
        life = self.fresh
        return lambda what: self.commander(what) if self.fresh is life else None

    def bridge(self, what):
        self.world.handle(what)
        self.watch()

    def stop(self):
        self.stops, self.stopped = self.stops + 1, True
        self.bridge(flight.StopPressed("test"))

    def watch(self):
        news, self.told = self.world.progress[self.told :], len(self.world.progress)
        assert self.world.vehicle.latched or not self.stopped, "hazard 4: only resume clears the latch"
        for progress in news:
            self.later(self.commander, events.ProgressSeen(progress))
            if progress.state == "accepted" and not is_way_down(self.plans[progress.id].steps):
                self.check_taken(progress.id)

    def check_taken(self, plan_id):
        assert not self.stopped, "hazard 4: nothing moves while latched"
        assert self.said[plan_id] == (self.stops, False), "hazard 5: it was said before or during a stop"
        assert plan_id not in self.taken, "hazard 10: flown twice"
        self.taken.append(plan_id)
        plan = self.plans[plan_id]
        if max(getattr(step, "altitude_m", 0) for step in plan.steps) > max(12.01, plan.start.altitude_m + 0.01):
            assert 0 <= self.approved[plan_id] - self.held[plan_id] <= 1.01, "hazard 10: approved in time"

    def act(self, action):
        match action:
            case "say" | "say_stop":
                heard = events.Heard(
                    next(self.ids), "緊急停止" if action == "say_stop" else self.dice.choice(list(ORDERS))
                )
                self.said[heard.id] = (self.stops, self.stopped)
                self.commander(heard)
            case "approve" if self.held:
                plan_id = self.dice.choice(list(self.held)[-2:])
                self.approved.setdefault(plan_id, self.world.now_s)
                self.commander(events.ApprovalSeen(json.dumps({"v": 1, "id": plan_id, "approve": True})))
            case "stop":
                self.stop()
            case "resume":
                self.stopped = self.stopped and not self.world.call("resume").ok
            case "restart_commander":
                self.state = self.fresh = replace(self.fresh)
            case "restart_bridge":
                self.world.restart()
                self.world.until(lambda: self.world.vehicle.connected)
                self.stops, self.stopped = self.stops + 1, True

    def tick(self):
        self.world.tick()
        self.watch()
        if self.dice.random() > 0.3:
            self.commander(events.VehicleSeen(self.world.vehicle))
        self.commander(events.Tick())
        due = [letter for letter in self.mail if letter[0] <= self.world.now_s]
        self.mail = [letter for letter in self.mail if letter[0] > self.world.now_s]
        for _, deliver, arguments in self.dice.sample(due, len(due)):
            deliver(*arguments)


@pytest.mark.parametrize("seed", range(12))
def test_hazards_4_5_and_10_hold_in_any_order(seed):
    pair = Pair(seed)
    weights = {
        "say": 12,
        "approve": 5,
        "resume": 6,
        "stop": 1,
        "say_stop": 0.5,
        "restart_commander": 0.5,
        "restart_bridge": 0.3,
    }
    for action in pair.dice.choices(list(weights), list(weights.values()), k=150):
        pair.act(action)
        for _ in range(pair.dice.choice([0, 0, 1, 3, 25])):
            pair.tick()
    assert pair.taken
    assert pair.stops
