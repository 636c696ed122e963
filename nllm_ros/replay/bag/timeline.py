"""Puts a bag's messages back in the order in which the commander met them. It decides nothing.

A recorder hears each topic with a delay of its own, so its order can be wrong by just enough to change a decision.
Each decision says when its sentence was heard and when it was decided, by the commander's clock and the stamp of the
telemetry then, and its id, ``RUN-NUMBER``, says which run of the commander that was. Whatever led to a decision is
placed by those. The recorder's clock places only what led to none.
"""

import re
import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from nllm_ros.commander.events import ApprovalSeen, Heard
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Err, Ok
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Approval, Decision, Moment, Progress, decode
from nllm_ros.replay.bag.reader import BagMessage
from nllm_ros.safety.sanitizer import shown

WITHDRAWN = (ChainCode.OVERTAKEN.value, ChainCode.SUPERSEDED.value)
_UNANSWERED = (*WITHDRAWN, ChainCode.EXPIRED.value, ChainCode.MOVED.value)
_RECORDER_LAG_S = 5.0
ANSWER = ".answer"
"""Ends the id of a 「はい」 or 「いいえ」, which is decided under the id of its read-back."""
_NUMBERED = re.compile(r"(.*)-(\d{1,9})(?:\.halt)?")


@dataclass(frozen=True, slots=True)
class Bookmark:
    """A point in the flight, by the commander's clocks and the bridge's messages."""

    run: str
    moment: Moment
    bag_s: float
    news: int  # how many of the bridge's messages had come, up to and including the last ``vehicle``
    news_s: float  # the bag's time for a message from the bridge that reached the commander just then
    guessed: bool = False


@dataclass(frozen=True, slots=True)
class Cue:
    """A ``Decision`` stands for whatever else brought it about: the model's answer, telemetry, or time."""

    place: Bookmark
    what: Heard | ApprovalSeen | Decision


class Timeline:
    """``gaps`` counts what the bag lacked, by what was done about it."""

    def __init__(self, messages: list[BagMessage]) -> None:
        self.gaps: Counter[str] = Counter()
        self.news = list(_news(messages))
        if unread := sum(message.topic in ("vehicle", "progress") for message in messages) - len(self.news):
            self.gaps["messages from the bridge that cannot be read, and were left out"] = unread
        vehicles = [(at, news, count) for count, (at, news) in enumerate(self.news, 1) if isinstance(news, Vehicle)]
        self._vehicle_times, self._vehicle_counts = [at for at, _, _ in vehicles], [count for _, _, count in vehicles]
        self._by_stamp: dict[float | None, int] = {None: 0}
        self._by_stamp.update((news.stamp, count) for _, news, count in vehicles)
        self._outcomes = [self._outcome(message) for message in messages if message.topic == "decision"]
        self.decisions = [decision for _, decision in self._outcomes]

        cues = [
            *self._sentences([message for message in messages if message.topic == "text"]),
            *self._approvals([message for message in messages if message.topic == "approval"]),
            *(_cue_for(place, decision) for place, decision in self._outcomes),
        ]
        runs = {run: index for index, run in enumerate(dict.fromkeys(place.run for place, _ in self._outcomes))}
        self.cues = _never_ahead(sorted(cues, key=lambda cue: (runs[cue.place.run], cue.place.moment.monotonic)))

    @property
    def lost_sentences(self) -> int:
        """How many numbers the decisions skip, beyond those of sentences that were recorded and never decided."""
        numbers: dict[str, set[int]] = defaultdict(set)
        for decision in self.decisions:
            if found := _NUMBERED.fullmatch(decision.id):
                numbers[found[1]].add(int(found[2]))
        skipped = sum(max(run) - min(run) + 1 - len(run) for run in numbers.values())
        skipped -= sum(isinstance(cue.what, Heard) and cue.what.id.endswith(ANSWER) for cue in self.cues)
        return max(0, skipped - sum(isinstance(cue.what, Heard) and cue.place.guessed for cue in self.cues))

    def _outcome(self, message: BagMessage) -> tuple[Bookmark, Decision]:
        decoded = decode(Decision, message.data)
        if isinstance(decoded, Err):
            raise UserError(f"the decision at {message.time_s:.3f} cannot be read: {decoded.error}")
        moment = decoded.value.moment
        if moment is None:
            raise UserError(f"the decision at {message.time_s:.3f} has no `moment`, so no running commander made it")
        if moment.vehicle_stamp not in self._by_stamp:
            self.gaps["decisions whose telemetry is not in the bag, so that the last before them stands in"] += 1
        return self._place(decoded.value, moment, message.time_s), decoded.value

    def _place(self, decision: Decision, moment: Moment, bag_s: float) -> Bookmark:
        news = self._by_stamp.get(moment.vehicle_stamp, self._news_by(bag_s))
        news_s = self.news[news - 1][0] + moment.vehicle_age_s if news else bag_s
        return Bookmark(decision.id.rpartition("-")[0], moment, bag_s, news, news_s)

    def _sentences(self, texts: list[BagMessage]) -> Iterator[Cue]:
        unpaired: dict[str, list[BagMessage]] = defaultdict(list)
        for text in texts:
            unpaired[shown(text.data)].append(text)
        firsts: dict[str, tuple[Bookmark, Decision]] = {}
        for decided, decision in self._outcomes:
            heard = decision.heard or decided.moment
            place = self._place(decision, heard, decided.bag_s - (decided.moment.monotonic - heard.monotonic))
            heard_id = decision.id.removesuffix(".halt")  # a halt has a decision of its own
            if heard_id in firsts and firsts[heard_id][1].text != decision.text:
                heard_id += ANSWER
            firsts.setdefault(heard_id, (place, decision))
        for heard_id, (place, decision) in sorted(firsts.items(), key=lambda first: first[1][0].bag_s):
            paired = _take_nearest(unpaired[decision.text], place.bag_s)
            if paired is None:
                self.gaps["sentences that are not in the bag, and were taken from their decisions"] += 1
            yield Cue(place, Heard(heard_id, paired.data if paired else decision.text))
        for number, text in enumerate((text for same in unpaired.values() for text in same), 1):
            if text.time_s > self._outcomes[-1][0].bag_s:
                self.gaps["sentences after the last decision, which were left out"] += 1
            else:
                yield Cue(self._guess(text), Heard(f"undecided-{number}", text.data))

    def _approvals(self, approvals: list[BagMessage]) -> Iterator[Cue]:
        held = {decision.id: decision.text for decision in self.decisions if decision.verdict == "held"}
        endings = {d.id: (place, d) for place, d in self._outcomes if d.id in held and d.verdict != "held"}
        awaited = {
            d.id: (place, d) for place, d in endings.values() if d.code not in _UNANSWERED and d.text == held[d.id]
        }
        for message in approvals:
            decoded, place = decode(Approval, message.data), self._guess(message)
            plan_id = decoded.value.id if isinstance(decoded, Ok) else ""
            if plan_id in awaited:
                yield Cue(awaited.pop(plan_id)[0], ApprovalSeen(message.data))
            elif plan_id in endings and place.moment.monotonic > endings[plan_id][0].moment.monotonic:
                yield Cue(place, ApprovalSeen(message.data))  # it came too late, but may not under another policy
        for plan_id, (place, decision) in awaited.items():
            self.gaps["approvals that are not in the bag, and were taken from their decisions"] += 1
            answer = Approval(v=1, id=plan_id, approve=decision.code != ChainCode.DENIED.value)
            yield Cue(place, ApprovalSeen(answer.model_dump_json()))

    def _guess(self, message: BagMessage) -> Bookmark:
        earlier = bisect_right(self._outcomes, message.time_s, key=lambda outcome: outcome[0].bag_s)
        near, _ = self._outcomes[max(0, earlier - 1)]
        monotonic = near.moment.monotonic + message.time_s - near.bag_s
        moment = Moment(monotonic=monotonic, wall_s=near.moment.wall_s)
        return Bookmark(near.run, moment, message.time_s, self._news_by(message.time_s), message.time_s, guessed=True)

    def _news_by(self, bag_s: float) -> int:
        earlier = bisect_right(self._vehicle_times, bag_s)
        return self._vehicle_counts[earlier - 1] if earlier else 0


def _news(messages: list[BagMessage]) -> Iterator[tuple[float, Vehicle | Progress]]:
    """What cannot be read is left out, as the commander leaves it out."""
    for message in messages:
        if message.topic == "vehicle" and isinstance(vehicle := decode(Vehicle, message.data), Ok):
            yield message.time_s, vehicle.value
        elif message.topic == "progress" and isinstance(progress := decode(Progress, message.data), Ok):
            yield message.time_s, progress.value


def _cue_for(place: Bookmark, decision: Decision) -> Cue:
    """A button at the bridge supersedes a plan by a progress report, which the recorder may hear afterwards."""
    lag_s = _RECORDER_LAG_S if decision.code == ChainCode.SUPERSEDED.value else 0
    return Cue(replace(place, news_s=place.news_s + lag_s), decision)


def _take_nearest(texts: list[BagMessage], bag_s: float) -> BagMessage | None:
    index = max(0, bisect_right(texts, bag_s, key=lambda text: text.time_s) - 1)
    return texts.pop(index) if texts and texts[index].time_s < bag_s + _RECORDER_LAG_S else None


def _never_ahead(cues: list[Cue]) -> list[Cue]:
    """A guess must not use up telemetry that a later decision had not yet seen."""
    most = sys.maxsize
    for index, cue in reversed(list(enumerate(cues))):
        if cue.place.guessed:
            cues[index] = replace(cue, place=replace(cue.place, news=min(most, cue.place.news)))
        else:
            most = cue.place.news
    return cues
