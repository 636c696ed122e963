"""Decides a recorded flight again. It steps the commander's machine and drops every effect but the decisions,
so it has no way to reach a vehicle.

The telemetry is the flight's, whatever is decided now. So a plan that only the replay approves or holds is dropped
at once, and one changed decision does not drag the next with it.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timezone
from typing import TypeAlias

from nllm_ros.commander import events, machine
from nllm_ros.commander.entry import DecisionEntry
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.overlay import with_taught
from nllm_ros.domain.result import Ok
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Decision, Progress
from nllm_ros.inference.engine import Answer
from nllm_ros.replay.bag.timeline import ANSWER, WITHDRAWN, Bookmark, Timeline
from nllm_ros.replay.comparison import Comparison
from nllm_ros.safety.approval import Coordinates, coordinates_in
from nllm_ros.safety.validator import read_plan

Model: TypeAlias = Callable[[events.Infer], events.Proposed]
_LONG_STALL_S = 60.0


def replay_bag(timeline: Timeline, config: Config, *, recorded: bool, model: Model | None = None) -> list[Comparison]:
    """With ``recorded``, what the model answered in flight stands. Otherwise ``config`` says who proposes."""
    replay = _Replay(timeline, config, recorded, model)
    for cue in timeline.cues:
        replay.catch_up(cue.place)
        replay.act(cue.what, cue.place)
    numbers = Counter[str]()
    comparisons = []
    for was in timeline.decisions:
        comparisons.append(Comparison(was, _nth(replay.replayed[was.id], numbers[was.id])))
        numbers[was.id] += 1
    extra = (now for decision_id, all_now in replay.replayed.items() for now in all_now[numbers[decision_id] :])
    return comparisons + [Comparison(None, now) for now in extra]


class _Replay:
    def __init__(self, timeline: Timeline, config: Config, recorded: bool, model: Model | None) -> None:
        self._recorded: dict[str, list[Decision]] = defaultdict(list)
        self.replayed: dict[str, list[Decision]] = defaultdict(list)
        for decision in timeline.decisions:
            self._recorded[decision.id].append(decision)
        self._news, self._news_fed = timeline.news, 0
        self._endings = {news.id: news for _, news in reversed(self._news) if isinstance(news, Progress) and news.ended}
        self._held_back: list[Progress] = []
        self._as_recorded, self._model = recorded, model
        self._question: events.Infer | None = None
        config = config.model_copy(update={"proposer": "model"}) if recorded else config
        taught = next((news.taught for _, news in reversed(self._news) if isinstance(news, Vehicle)), None)
        known = _known_before(timeline.decisions, with_taught(config, taught, None))
        self._state = self._fresh = machine.initial(config, has_model=model is not None, known=known)
        self._run = ""

    def catch_up(self, place: Bookmark) -> None:
        """Feed the bridge's messages, which bring the stops too, as far as the commander had them."""
        if place.run != self._run:  # a commander that starts again remembers its coordinates and nothing else
            self._run, self._question = place.run, None
            self._state = replace(self._fresh, known=self._state.known)
            self._news_fed = max(0, min(self._news_fed, place.news - 1))
        seen_at = place.moment.monotonic - place.moment.vehicle_age_s
        awaited = place.moment.awaited
        for ending in [each for each in self._held_back if awaited is not None and each.id not in awaited]:
            self._held_back.remove(ending)
            self._step(events.ProgressSeen(ending), seen_at, place)
        while self._news_fed < len(self._news):
            bag_s, news = self._news[self._news_fed]
            if self._news_fed >= place.news and (isinstance(news, Vehicle) or bag_s > place.news_s):
                return
            self._news_fed += 1
            is_last = self._news_fed == place.news
            at = seen_at if is_last else min(seen_at, place.moment.monotonic + bag_s - place.news_s)
            if isinstance(news, Progress) and news.ended and news.id in (awaited or ()):
                self._held_back.append(news)  # the recorder heard it sooner than the commander did
            elif isinstance(news, Progress):
                self._step(events.ProgressSeen(news), at, place)
            elif is_last or news.epoch != self._state.epoch:
                self._step(events.VehicleSeen(news), at, place)
            else:  # the commander may have skipped this sample, so a sentence that waits is not judged on it
                pending, self._state = self._state.pending, replace(self._state, pending=None)
                self._step(events.VehicleSeen(news), at, place)
                self._state = replace(self._state, pending=pending)

    def act(self, what: events.Heard | events.ApprovalSeen | Decision, place: Bookmark) -> None:
        at = place.moment.monotonic
        if isinstance(what, events.Heard):
            self._hear_endings(place)
            first = self._expected(what.id.removesuffix(ANSWER))
            if first and first.code == ChainCode.ANSWERED_TOO_SOON.value:
                what = replace(what, waited_s=_LONG_STALL_S)
                self._let_the_model_answer(at, place)  # its guess was waiting for the disk, which no bag shows
            if self._as_recorded:
                self._state = replace(self._state, has_model=first is not None and _went_to_the_model(first))
            if first and first.code == ChainCode.HEARD_LATE.value:
                self._step(events.Woke(_LONG_STALL_S), at, place)
            if first and first.code == ChainCode.OVERTAKEN.value and first.heard == first.moment:
                what = replace(what, overtaken=True)  # it had waited behind others, which no bag shows
        self._step(events.Tick() if isinstance(what, Decision) else what, at, place)
        question = self._question
        if question and (self._expected(question.id) is None or _follows_the_answer(what, question)):
            self._let_the_model_answer(at, place)

    def _hear_endings(self, place: Bookmark) -> None:
        """Those that the commander heard before this sentence, and the recorder after it. 「もう一回」 turns on them."""
        awaited = place.moment.awaited
        for plan_id in self._state.memory.awaited if awaited is not None else ():
            if plan_id not in (awaited or ()) and (ending := self._endings.get(plan_id)):
                self._step(events.ProgressSeen(ending), place.moment.monotonic, place)

    def _let_the_model_answer(self, at: float, place: Bookmark) -> None:
        if question := self._question:
            self._question = None
            self._step(self._model(question) if self._model else self._recorded_answer(question), at, place)

    def _step(self, what: events.Happening, at: float, place: Bookmark) -> None:
        now = Monotonic(max(at, self._state.now))
        wall = datetime.fromtimestamp(place.moment.wall_s, timezone.utc)
        queue = deque([what])
        while queue:
            self._state, effects = machine.step(self._state, events.Event(queue.popleft(), now, wall))
            for effect in effects:
                match effect:
                    case events.Commit(entry=DecisionEntry(decision=decision), receipt=int(receipt)):
                        queue += self._receipt(decision, receipt)
                    case events.Infer():
                        self._question = effect
                    case events.CancelInference():
                        self._question = None
                    case events.Announce(decision):
                        self._announce(decision)

    def _receipt(self, decision: Decision, receipt: int) -> list[events.Happening]:
        """The disk behaves as it did in flight: it fails, or is still writing when the plan is withdrawn."""
        was = self._expected(decision.id)
        code = was.code if was and decision.verdict != "refused" else "ok"
        return [] if code in WITHDRAWN else [events.Recorded(receipt, durable=code != ChainCode.NOT_RECORDED.value)]

    def _announce(self, decision: Decision) -> None:
        was, state = self._expected(decision.id), self._state
        self.replayed[decision.id].append(decision)
        if was is None or was.verdict != decision.verdict:
            held = None if state.held and state.held.decision.id == decision.id else state.held
            sent = None if state.sent and state.sent.plan.id == decision.id else state.sent
            stopping = None if decision.verdict == "stop" else state.stopping
            trail = tuple(each for each in state.memory.trail if each.id != decision.id)
            memory = replace(state.memory, trail=trail)
            self._state = replace(state, held=held, sent=sent, stopping=stopping, memory=memory)

    def _expected(self, decision_id: str) -> Decision | None:
        return _nth(self._recorded[decision_id], len(self.replayed[decision_id]))

    def _recorded_answer(self, question: events.Infer) -> events.Proposed:
        was = self._expected(question.id)
        if was and was.proposal is not None:
            return events.Proposed(Answer(question.id, was.proposal, None))
        timed_out = was is not None and was.code == ChainCode.MODEL_TIMEOUT.value
        return events.Proposed(Answer(question.id, None, "timeout" if timed_out else "unavailable"))


def _follows_the_answer(what: object, question: events.Infer) -> bool:
    """A model's guess at landing brakes the vehicle before its own decision is made."""
    if not isinstance(what, Decision):
        return False
    return what.id == question.id or (what.id, what.proposer) == (f"{question.id}.halt", "model")


def _went_to_the_model(decision: Decision) -> bool:
    return decision.proposer == "model" or (decision.code == ChainCode.STILL_THINKING.value and decision.plan is None)


def _known_before(decisions: list[Decision], config: Config) -> tuple[Coordinates, ...]:
    """Coordinates that were never asked about had been approved on an earlier flight, which no bag holds."""
    first_verdicts: dict[Coordinates, str] = {}
    for decision in decisions:
        plan = read_plan(decision.plan or "", config.site)
        if isinstance(plan, Ok) and decision.verdict != "refused":
            first_verdicts = dict.fromkeys(coordinates_in(plan.value), decision.verdict) | first_verdicts
    return tuple(target for target, verdict in first_verdicts.items() if verdict == "approved")


def _nth(decisions: list[Decision], number: int) -> Decision | None:
    return decisions[number] if number < len(decisions) else None
