"""The commander's state machine, with an injected clock, disk, model and bridge."""

import itertools
import json
from datetime import timedelta

from nllm_ros.commander import events, machine
from nllm_ros.commander.entry import DecisionEntry
from nllm_ros.domain.wire import Progress
from nllm_ros.inference.engine import Answer
from support import judging

CAUTIOUS = judging.config(approval={"above_altitude_m": 50, "beyond_range_m": 100, "new_coordinates": True})
ASKS_THE_MODEL = judging.config(proposer="model")


class Dialogue:
    def __init__(self, config=CAUTIOUS, *, has_model=False, known=(), **vehicle):
        self.state = machine.initial(config, has_model=has_model, known=known)
        self.now, self.wall = 1000.0, judging.NOON
        self.disk = "working"  # or "full", or "slow": receipts then wait for ``flush``
        self.effects, self._receipts = [], []
        self._ids = (f"s{number}" for number in itertools.count(1))
        self._seen = vehicle
        if vehicle.pop("heard", True):
            self.see()

    def handle(self, what):
        self.state, effects = machine.step(self.state, events.Event(what, self.now, self.wall))
        self.effects += effects
        self._receipts += [e.receipt for e in effects if isinstance(e, events.Commit) and e.receipt]
        if self.disk != "slow":
            self.flush()

    def flush(self):
        while self._receipts:
            self.handle(events.Recorded(self._receipts.pop(0), durable=self.disk != "full"))

    def see(self, **changes):
        self._seen = {**self._seen, **changes}
        self.handle(events.VehicleSeen(judging.vehicle(stamp=self.now, **self._seen)))

    def wait(self, seconds, *, telemetry=True):
        for _ in range(round(seconds / 0.25)):
            self.now, self.wall = self.now + 0.25, self.wall + timedelta(seconds=0.25)
            if telemetry:
                self.see()
            self.handle(events.Tick())

    def say(self, text, proposal=None):
        """Returns the sentence's decision, or None while there is none."""
        self.last_id = next(self._ids)
        self.handle(events.Heard(self.last_id, text, proposal))
        return self.decision(self.last_id)

    def model_answers(self, text, failure=None):
        request = self.of(events.Infer)[-1]
        self.handle(events.Proposed(Answer(request.id, text, failure), "a model"))
        return self.decision(request.id)

    def approve(self, plan_id, approve=True, **more):
        self.handle(events.ApprovalSeen(json.dumps({"v": 1, "id": plan_id, "approve": approve, **more})))
        return self.decision(plan_id)

    def bridge_reports(self, plan_id, state, **more):
        self.handle(events.ProgressSeen(Progress(id=plan_id, state=state, **more)))

    def of(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def decision(self, sentence_id):
        return next((e.decision for e in reversed(self.of(events.Announce)) if e.decision.id == sentence_id), None)

    @property
    def flown(self):
        return [effect.plan.plan for effect in self.of(events.Fly)]

    @property
    def said(self):
        return [effect.reply for effect in self.of(events.Say)]

    @property
    def recorded(self):
        return [effect.entry for effect in self.of(events.Commit) if isinstance(effect.entry, DecisionEntry)]
