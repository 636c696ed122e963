"""The phrases of one request, for the reader to take one by one. Whatever is left over spoils the reading."""

from nllm_ros.japanese.clauses import Clause
from nllm_ros.japanese.words import Kind, Word

_ALWAYS_FIT = ("vehicle",)


class Frame:
    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.sense = clause.sense
        self.left = [
            part
            for part in clause.parts
            if part.kind not in (Kind.MARK, Kind.UNKNOWN) and not part.of(Kind.TOPIC, *_ALWAYS_FIT)
        ]

    def take(self, kind: Kind, *senses: str) -> Word | None:
        index = next((index for index, part in enumerate(self.left) if part.of(kind, *senses)), None)
        return None if index is None else self.left.pop(index)

    def take_all(self, kind: Kind, *senses: str) -> list[Word]:
        taken = [part for part in self.left if part.of(kind, *senses)]
        self.left = [part for part in self.left if not part.of(kind, *senses)]
        return taken

    def amount(self, sense: str) -> float | None:
        """Rounded, so that 時速20キロ is 5.556 and not a number of seventeen digits."""
        word = self.take(Kind.AMOUNT, sense)
        return word and round(word.value, 9 if sense in ("lat", "lon") else 3)

    def direction(self, *senses: str) -> str:
        word = self.take(Kind.DIRECTION, *senses)
        return word.sense if word else ""

    def allow(self, *topics: str) -> bool:
        """Take the topics that fit this action, and say whether there was one."""
        return bool(self.take_all(Kind.TOPIC, *topics))

    def allow_here(self) -> None:
        self.allow("here", "there", "position")
