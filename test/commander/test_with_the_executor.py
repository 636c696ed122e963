"""The commander and the executor together, through random orders of everything that can happen between them."""

import itertools
import json
import random
from dataclasses import replace

import pytest
from support.world import World, configured

from nllm_ros.commander import events, machine
from nllm_ros.domain.render import render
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
QUESTIONS = {"南へ移動して": "MOVE(direction='south', distance=3)", "上げて": "ASCEND(distance=3)"}
ANSWER, AGAIN, MORE, STATUS, YES = "3m", "もう一回", "あと2m", "高度は？", "はい"
GUESSES = ("ぬるんぽと北へ2m進んで", "ぬるんぽと4m上昇して")
AMENDMENT = "いや、西"
TALK = {**dict.fromkeys([*QUESTIONS, *GUESSES, AMENDMENT, STATUS, MORE], 1), "いいえ": 0.5, ANSWER: 3, AGAIN: 2, YES: 3}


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
        self.lives, self.heard, self.confirmed, self.calm = 0, {}, {}, False

    def later(self, deliver, *arguments):
        if self.calm:
            self.mail.append((self.world.now_s, deliver, arguments))
        elif self.dice.random() > 0.1:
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
                    proposal = ORDERS.get(effect.text) or render(effect.draft) or "REJECT()"
                    self.later(self.to_this_life(), events.Proposed(Answer(effect.id, proposal, None)))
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
        self.check_meant(plan_id)
        self.taken.append(plan_id)
        plan = self.plans[plan_id]
        if max(getattr(step, "altitude_m", 0) for step in plan.steps) > max(12.01, plan.start.altitude_m + 0.01):
            assert 0 <= self.approved[plan_id] - self.held[plan_id] <= 1.01, "hazard 10: approved in time"

    def check_meant(self, plan_id):
        """By the sentences and the flights since the last stop or restart, and not by the commander's memory."""
        (text, era), plan = self.heard[plan_id], self.plans[plan_id].plan
        before = [each for each in itertools.takewhile(plan_id.__ne__, self.heard) if self.heard[each][1] == era]
        said = [self.heard[each][0] for each in before if self.heard[each][0] not in (STATUS, YES)]
        flown = [each for each in self.taken if each in before]
        if text in (ANSWER, AGAIN, MORE, AMENDMENT):
            assert said, "hazard 5: it leans on what was said before a stop or a restart"
        if plan_id in self.held:
            assert plan_id in self.approved or self.confirmed.get(plan_id), "hazard 10: nobody answered it"
            return
        assert text not in GUESSES, "hazard 24: a guess flew unasked"
        if text == AMENDMENT:
            assert said[-1] not in GUESSES, "hazard 24: an amended guess flew unasked"
        if text == ANSWER:
            assert plan == QUESTIONS.get(said[-1]), "hazards 5 and 24: it answered no open question"
        if text in (AGAIN, MORE):
            assert flown, "hazard 5: it refers to what was flown before a stop or a restart"
        if text == AGAIN:
            last = flown[-1]
            assert (plan, self.world.ending(last).state) == (self.plans[last].plan, "done"), "hazard 24: not flown"

    def say(self, text):
        heard, last = events.Heard(next(self.ids), text), next(reversed(self.heard), None)
        if text == YES and last in self.held:
            self.confirmed[last] = True
        self.said[heard.id] = (self.stops, self.stopped)
        self.heard[heard.id] = (text, (self.stops, self.stopped, self.lives))
        self.commander(heard)

    def act(self, action):
        match action:
            case "say":
                self.say(self.dice.choice(list(ORDERS)))
            case "talk":
                self.say(*self.dice.choices(list(TALK), list(TALK.values())))
            case "follow_up":
                self.follow_up()
            case "say_stop":
                self.say("緊急停止")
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
                self.lives += 1
            case "restart_bridge":
                self.world.restart()
                self.world.until(lambda: self.world.vehicle.connected)
                self.stops, self.stopped = self.stops + 1, True

    def follow_up(self):
        """A sentence, perhaps a stop and a resume, and then what would lean on that sentence."""
        first, second = self.dice.choice(
            [
                *((question, ANSWER) for question in QUESTIONS),
                ("東へ4m進んで", AGAIN),
                (GUESSES[0], YES),
                (GUESSES[0], AMENDMENT),
            ]
        )
        self.calm = self.dice.random() > 0.2
        self.wait(20)
        self.act("resume")
        self.wait(2)
        self.say("止まって")
        self.wait(30)
        self.say(first)
        self.wait(70 if second == AGAIN else 4)
        for action in self.dice.choice(
            [(), (), (), ("stop", "resume"), ("say_stop", "resume"), ("restart_commander",)]
        ):
            self.act(action)
            self.wait(35)
        self.say(second)
        self.wait(5)
        self.calm = False

    def wait(self, ticks):
        for _ in range(ticks):
            self.tick()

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
def test_hazards_4_5_10_and_24_hold_in_any_order(seed):
    pair = Pair(seed)
    weights = {
        "say": 8,
        "talk": 8,
        "follow_up": 6,
        "approve": 5,
        "resume": 6,
        "stop": 1,
        "say_stop": 0.5,
        "restart_commander": 0.5,
        "restart_bridge": 0.3,
    }
    for action in pair.dice.choices(list(weights), list(weights.values()), k=60):
        pair.act(action)
        pair.wait(pair.dice.choice([0, 0, 1, 3, 25]))
    for _ in range(20):
        if any(pair.heard[each][0] not in ORDERS for each in pair.taken):
            break
        pair.act("follow_up")
    else:
        pytest.fail("no follow-up flew, so none was checked")
    assert pair.stops
