"""What a client has heard of each sentence, so that it can be asked long afterwards. No ROS, and no clock."""

from dataclasses import dataclass

from nllm_ros.domain.wire import Decision, Progress

MOST_SENTENCES = 10_000
_SLOWEST_DELIVERY_S = 60
_DRIFT = 0.001  # between two hosts' clocks


@dataclass(slots=True)
class _Story:
    decision: Decision | None = None  # the newest
    first: Decision | None = None  # on the newest words: a 「はい」 brings a new one under the same id
    heard_at: float = 0  # when the commander heard those words, on our clock
    epoch: str | None = None  # the bridge's, when it took the plan
    ending: Progress | None = None


class Memory:
    def __init__(self, *, same_host: bool) -> None:
        self._same_host = same_host
        self._stories: dict[str, _Story] = {}

    def note_decision(self, decision: Decision, now: float) -> None:
        story = self._story(decision.id)
        story.decision = decision
        if story.first is None or story.first.heard != decision.heard:
            story.first, story.heard_at = decision, self._heard_at(decision, now)

    def note_progress(self, progress: Progress, epoch: str) -> None:
        if progress.id is None or (story := self._story(progress.id)).ending:
            return
        story.epoch = epoch if story.epoch is None else story.epoch
        story.ending = progress if progress.ended else None

    def decision_on(self, text: str, sent_at: float) -> Decision | None:
        """Not the brake that a halting word brings first, nor the lapse of an older plan in the same words."""
        since = (story.first for story in self._stories.values() if story.heard_at >= sent_at)
        return next((d for d in since if d and d.text == text and not d.id.endswith(".halt")), None)

    def newest(self, decision_id: str) -> Decision | None:
        return self._stories.get(decision_id, _Story()).decision

    def ending_of(self, plan_id: str) -> Progress | None:
        return self._stories.get(plan_id, _Story()).ending

    def epoch_of(self, plan_id: str) -> str | None:
        return self._stories.get(plan_id, _Story()).epoch

    def _story(self, key: str) -> _Story:
        if key not in self._stories and len(self._stories) >= MOST_SENTENCES:
            del self._stories[next(iter(self._stories))]
        return self._stories.setdefault(key, _Story())

    def _heard_at(self, decision: Decision, now: float) -> float:
        """Exact where the commander's monotonic clock is ours. Otherwise the latest that it can have been."""
        heard, decided = decision.heard, decision.moment
        if heard is None or decided is None:
            return now
        if self._same_host and 0 <= now - decided.monotonic < _SLOWEST_DELIVERY_S:
            return heard.monotonic
        return now - (decided.monotonic - heard.monotonic) * (1 - _DRIFT)
