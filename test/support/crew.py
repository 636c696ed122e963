"""The real commander and the real executor in step, flying the stand-in, with what a recorder would have heard."""

import itertools

from nllm_ros.commander import events, machine
from nllm_ros.flight import events as flight
from nllm_ros.replay.bag.reader import BagMessage
from support.world import World, configured

CONFIG = configured(budget={"hours": "any", "cooldown_s": 0})


class Crew:
    def __init__(self, config=CONFIG, world=None):
        self.config, self.world = config, world or World.in_the_air(config)
        self.state = self._fresh = machine.initial(config)
        self.decisions, self.entries, self.bag = [], [], []
        self.hears_progress = True
        self._told, self._numbers, self._run, self._events = len(self.world.progress), itertools.count(1), "c", 0
        self.tick()

    def say(self, text):
        """Returns the last decision that it brought about."""
        self._record("text", text)
        self._handle(events.Heard(f"{self._run}-{next(self._numbers)}", text))
        return self.decisions[-1]

    def fly(self, *texts):
        """The last sentence must fly to its end. Returns its plan, the moment that the commander hears that."""
        decision = [self.say(text) for text in texts][-1]
        assert decision.verdict == "approved", decision.reply
        self.until(lambda: self.world.ending(decision.id))
        assert self.world.ending(decision.id).state == "done"
        return decision.plan

    def tick(self):
        self.world.tick()
        vehicle = self.world.vehicle
        self._record("vehicle", vehicle.model_dump_json())
        self._handle(events.VehicleSeen(vehicle))
        news, self._told = self.world.progress[self._told :], len(self.world.progress)
        for progress in news:
            self._record("progress", progress.model_dump_json())
            if self.hears_progress:
                self._handle(events.ProgressSeen(progress))

    def run(self, seconds):
        end_s = self.world.now_s + seconds
        self.until(lambda: self.world.now_s >= end_s)

    def until(self, condition):
        deadline_s = self.world.now_s + 300
        self.tick()
        while not condition():
            assert self.world.now_s < deadline_s, self.world.progress[-3:]
            self.tick()

    def restart_commander(self):
        self.state, self._run = self._fresh, self._run + "c"

    @property
    def _now(self):
        """No two events share an instant."""
        self._events += 1
        return self.world.monotonic + self._events * 1e-7

    def _record(self, topic, data):
        self.bag.append(BagMessage(topic, self._now, data))

    def _handle(self, what):
        self.state, effects = machine.step(self.state, events.Event(what, self._now, self.world.wall))
        for effect in effects:
            match effect:
                case events.Stop():
                    self.world.stop()
                case events.Fly(plan):
                    self.world.handle(flight.PlanArrived(plan.model_dump_json()))
                case events.Announce(decision):
                    self.decisions.append(decision)
                    self._record("decision", decision.model_dump_json())
                case events.Commit(entry, receipt):
                    self.entries.append(entry)
                    if receipt:
                        self._handle(events.Recorded(receipt, durable=True))
