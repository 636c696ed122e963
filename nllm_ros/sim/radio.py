"""An imperfect link. Both directions share its settings, and a seed decides each packet's fate."""

import heapq
import itertools
import random
from dataclasses import dataclass


@dataclass(slots=True)
class Quality:
    loss: float = 0.0
    duplicates: float = 0.0
    delay_s: float = 0.0
    jitter_s: float = 0.0
    stragglers: float = 0.0
    straggle_s: float = 0.0
    replay_s: float = 0.0


class Channel:
    """One direction."""

    def __init__(self, quality: Quality, seed: str, *, replays: bool = False) -> None:
        self._quality, self._replays = quality, replays
        self._chance = random.Random(seed)
        self._order = itertools.count()
        self._in_flight: list[tuple[float, int, bytes]] = []
        self.down_until_s = 0.0

    def put(self, packet: bytes, now_s: float) -> None:
        quality, chance = self._quality, self._chance.random
        if now_s < self.down_until_s or chance() < quality.loss:
            return
        for _ in range(2 if chance() < quality.duplicates else 1):
            arrives_s = now_s + quality.delay_s + quality.jitter_s * chance()
            if quality.stragglers and chance() < quality.stragglers:
                arrives_s += quality.straggle_s * chance()
            heapq.heappush(self._in_flight, (arrives_s, next(self._order), packet))
        if quality.replay_s and self._replays:
            heapq.heappush(self._in_flight, (now_s + quality.replay_s, next(self._order), packet))

    def take(self, now_s: float) -> list[bytes]:
        arrived = []
        while self._in_flight and self._in_flight[0][0] <= now_s:
            arrived.append(heapq.heappop(self._in_flight)[2])
        return arrived
