"""Puts a bag's messages back in the order in which the commander met them. It decides nothing.

A recorder hears each topic with a delay of its own, so its order can be wrong by just enough to change a decision.
Each decision carries the commander's clock and the stamp of the telemetry that it was made on, and whatever led to a
decision is placed by those. The recorder's clock places only what led to none.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TypeAlias

from nllm_ros.commander.events import ApprovalSeen, Heard
from nllm_ros.domain.chain_codes import ChainCode
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Err, Ok
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Approval, Decision, Moment, Progress, decode
from nllm_ros.records.bag_reader import Message
from nllm_ros.safety.sanitizer import shown

News: TypeAlias = Vehicle | Progress

WITHDRAWN = (ChainCode.OVERTAKEN.value, ChainCode.SUPERSEDED.value)
_UNANSWERED = (*WITHDRAWN, ChainCode.EXPIRED.value, ChainCode.MOVED.value)
_RECORDER_LAG_S = 5.0


@dataclass(frozen=True, slots=True)
class Place:
    """A point in the flight, by the commander's clocks and the bridge's messages."""

    moment: Moment
    bag_s: float
    news: int  # how many of the bridge's messages had come, up to and including the last ``vehicle``


@dataclass(frozen=True, slots=True)
class Cue:
    """A ``Decision`` stands for whatever else brought it about: the model's answer, telemetry, or time."""

    place: Place
    what: Heard | ApprovalSeen | Decision


class Timeline:
    def __init__(self, messages: list[Message]) -> None:
        self.notes: list[str] = []
        self.news: list[tuple[float, News]] = []
        for message in messages:
            if message.topic in ("vehicle", "progress"):
                decoded = (
                    decode(Vehicle, message.data) if message.topic == "vehicle" else decode(Progress, message.data)
                )
                if isinstance(decoded, Ok):  # the commander ignores the rest too
                    self.news.append((message.time_s, decoded.value))
        vehicles = [(at, news, count) for count, (at, news) in enumerate(self.news, 1) if isinstance(news, Vehicle)]
        self._vehicle_times, self._vehicle_counts = [at for at, _, _ in vehicles], [count for _, _, count in vehicles]
        self._by_stamp: dict[float | None, int] = {None: 0} | {news.stamp: count for _, news, count in vehicles}

        outcomes = [self._outcome(message) for message in messages if message.topic == "decision"]
        self._places = [place for place, _ in outcomes]
        outcomes.sort(key=lambda outcome: outcome[0].moment.monotonic)  # a way down is announced ahead of its turn
        self.decisions = [decision for _, decision in outcomes]
        lost = sum(place.moment.vehicle_stamp not in self._by_stamp for place in self._places)
        self._note(lost, "decisions were made on telemetry that the bag lacks; the last before each stands in")
        cues = [
            *self._sentences([message for message in messages if message.topic == "text"], outcomes),
            *self._approvals([message for message in messages if message.topic == "approval"], outcomes),
            *(Cue(place, decision) for place, decision in outcomes),
        ]
        self.cues = _never_ahead(sorted(cues, key=lambda cue: cue.place.moment.monotonic))

    def _outcome(self, message: Message) -> tuple[Place, Decision]:
        decoded = decode(Decision, message.data)
        if isinstance(decoded, Err):
            raise UserError(f"the decision at {message.time_s:.3f} cannot be read: {decoded.error}")
        moment = decoded.value.moment
        if moment is None:
            raise UserError(f"the decision at {message.time_s:.3f} has no `moment`, so no running commander made it")
        news = self._by_stamp.get(moment.vehicle_stamp, self._news_by(message.time_s))
        return Place(moment, message.time_s, news), decoded.value

    def _sentences(self, texts: list[Message], outcomes: list[tuple[Place, Decision]]) -> list[Cue]:
        unpaired: dict[str, list[Message]] = defaultdict(list)
        for text in texts:
            unpaired[shown(text.data)].append(text)
        firsts = {sentence_id(decision): (place, decision) for place, decision in reversed(outcomes)}
        said: list[tuple[float, Cue, bool]] = []
        missed = 0
        for heard_id, (place, decision) in sorted(firsts.items(), key=lambda item: item[1][0].bag_s):
            paired = _take_nearest(unpaired[decision.text], place.bag_s)
            missed += paired is None
            text = paired or Message("text", place.bag_s, decision.text)
            if decision.code == ChainCode.OVERTAKEN.value and place.moment.vehicle_age_s == 0:
                place = self._before_the_epoch_turned(place)
            waited = decision.proposer == "model" or decision.code in WITHDRAWN
            said.append((text.time_s, Cue(place, Heard(heard_id, text.data)), waited))
        self._note(missed, "sentences are not in the bag, and were taken from their decisions")
        rest = [text for same in unpaired.values() for text in same]
        undecided = [text for text in rest if text.time_s <= self._places[-1].bag_s]
        self._note(len(rest) - len(undecided), "sentences came after the last decision, and were left out")
        for number, text in enumerate(undecided, 1):
            said.append((text.time_s, Cue(self._guess(text), Heard(f"undecided-{number}", text.data)), False))
        return _in_the_order_said(said)

    def _approvals(self, approvals: list[Message], outcomes: list[tuple[Place, Decision]]) -> list[Cue]:
        held = {decision.id for _, decision in outcomes if decision.verdict == "held"}
        endings = {d.id: (place, d) for place, d in outcomes if d.id in held and d.verdict != "held"}
        awaited = {plan_id: end for plan_id, end in endings.items() if end[1].code not in _UNANSWERED}
        cues = []
        for message in approvals:
            decoded, place = decode(Approval, message.data), self._guess(message)
            plan_id = decoded.value.id if isinstance(decoded, Ok) else ""
            if plan_id in awaited:
                cues.append(Cue(awaited.pop(plan_id)[0], ApprovalSeen(message.data)))
            elif plan_id not in endings or place.moment.monotonic > endings[plan_id][0].moment.monotonic:
                cues.append(Cue(place, ApprovalSeen(message.data)))  # it came too late, but may not under a new policy
        for plan_id, (place, decision) in awaited.items():
            answer = Approval(v=1, id=plan_id, approve=decision.code != ChainCode.DENIED.value)
            cues.append(Cue(place, ApprovalSeen(answer.model_dump_json())))
        self._note(len(awaited), "approvals are not in the bag, and were taken from their decisions")
        return cues

    def _guess(self, message: Message) -> Place:
        near = self._places[max(0, bisect_right(self._places, message.time_s, key=lambda place: place.bag_s) - 1)]
        later_s = message.time_s - near.bag_s
        moment = Moment(monotonic=near.moment.monotonic + later_s, wall_s=max(0, near.moment.wall_s + later_s))
        return Place(moment, message.time_s, self._news_by(message.time_s))

    def _news_by(self, bag_s: float) -> int:
        earlier = bisect_right(self._vehicle_times, bag_s)
        return self._vehicle_counts[earlier - 1] if earlier else 0

    def _before_the_epoch_turned(self, place: Place) -> Place:
        epoch = None
        for count in range(place.news, 0, -1):
            if isinstance(news := self.news[count - 1][1], Vehicle):
                epoch = epoch or news.epoch
                if news.epoch != epoch:
                    return replace(place, news=count)
        return replace(place, news=0)

    def _note(self, count: int, what: str) -> None:
        if count:
            self.notes.append(f"{count} of the {what}")


def sentence_id(decision: Decision) -> str:
    """A sentence that begins by halting the vehicle gets a decision for the halt too."""
    return decision.id.removesuffix(".halt")


def _take_nearest(texts: list[Message], bag_s: float) -> Message | None:
    index = max(0, bisect_right(texts, bag_s, key=lambda text: text.time_s) - 1)
    return texts.pop(index) if texts and texts[index].time_s < bag_s + _RECORDER_LAG_S else None


def _in_the_order_said(said: list[tuple[float, Cue, bool]]) -> list[Cue]:
    """A sentence that waited for its decision was still heard before the ones said after it."""
    cues: list[Cue] = []
    for _, cue, waited in sorted(said, key=lambda item: item[0])[::-1]:
        if waited and cues and cues[-1].place.moment.monotonic < cue.place.moment.monotonic:
            cue = replace(cue, place=cues[-1].place)
        cues.append(cue)
    return cues[::-1]


def _never_ahead(cues: list[Cue]) -> list[Cue]:
    """A guess must not use up telemetry that a later decision had not yet seen."""
    most = math.inf
    for index in reversed(range(len(cues))):
        most = min(most, cues[index].place.news)
        cues[index] = replace(cues[index], place=replace(cues[index].place, news=int(most)))
    return cues
