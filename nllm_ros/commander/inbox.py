"""Sentences that wait their turn. A stop word goes before them all, and so does a halting word while the vehicle moves."""

from collections import deque
from dataclasses import dataclass

from nllm_ros.commander.events import Heard
from nllm_ros.japanese.stop_words import may_say_halt, says_halt, says_stop

MOST_WAITING = 1000  # as many as DDS would keep


@dataclass(slots=True)
class _Waiting:
    id: str
    text: str
    since: float
    epoch: str
    overtaken: bool = False


class Inbox:
    def __init__(self) -> None:
        self._urgent: deque[_Waiting] = deque(maxlen=MOST_WAITING)
        self._ordinary: deque[_Waiting] = deque(maxlen=MOST_WAITING)

    def __bool__(self) -> bool:
        return bool(self._urgent or self._ordinary)

    def put(self, sentence_id: str, text: str, now: float, epoch: str, *, moving: bool) -> None:
        sentence = _Waiting(sentence_id, text, now, epoch)
        stops = says_stop(text)
        if not (stops or (moving and (says_halt(text) or may_say_halt(text)))):
            self._ordinary.append(sentence)
            return
        for earlier in (*self._ordinary, *(self._urgent if stops else ())):
            earlier.overtaken = True
        (self._urgent.appendleft if stops else self._urgent.append)(sentence)

    def take(self, now: float, epoch: str) -> Heard:
        first = (self._urgent or self._ordinary).popleft()
        overtaken = first.overtaken or first.epoch not in (epoch, "")
        return Heard(first.id, first.text, waited_s=now - first.since, overtaken=overtaken)
