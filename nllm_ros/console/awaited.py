"""The sentences and approvals that the console has passed on, until the commander shows that it has them.

A topic gives no receipt, and a commander that has just died still looks alive. Nothing here is ever sent again.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["sentence", "approval"]
ANSWER_WITHIN_S = 4.0


@dataclass(slots=True)
class Unanswered:
    kind: Kind
    key: str  # a sentence as a decision shows it, or a held plan's id
    at: float
    due: float


class Awaited:
    def __init__(self) -> None:
        self._sent: list[Unanswered] = []

    def add(self, kind: Kind, key: str, now: float) -> None:
        self._sent.append(Unanswered(kind, key, now, now + ANSWER_WITHIN_S))

    def find(self, kind: Kind, key: str) -> Unanswered | None:
        return next((sent for sent in self._sent if (sent.kind, sent.key) == (kind, key)), None)

    def extend(self, kind: Kind, key: str, now: float) -> None:
        if sent := self.find(kind, key):
            sent.due = now + ANSWER_WITHIN_S

    def settle(self, kind: Kind, key: str) -> None:
        if sent := self.find(kind, key):
            self._sent.remove(sent)

    def take_overdue(self, now: float) -> list[Unanswered]:
        overdue = [sent for sent in self._sent if now >= sent.due]
        self._sent = [sent for sent in self._sent if now < sent.due]
        return overdue

    def __bool__(self) -> bool:
        return bool(self._sent)

    def longest_wait_s(self, now: float) -> float:
        return now - self._sent[0].at if self._sent else 0
