"""An order: one frame with its slots filled. A reading of a sentence is a sequence of them."""

from typing import NamedTuple

from nllm_ros.japanese.grammar.frames import Frame
from nllm_ros.japanese.grammar.patterns import Slots
from nllm_ros.japanese.words.endings import Mood

GOALS = ("goal", "aim", "spoken", "towards", "bound_for")
"""The slots that say where a flight ends."""
STILL = ("query", "plan_route", "limit", "rule", "note", "teach", "save_job", "forbid")
"""The kinds of order that move nothing."""
JOBS = ("survey", "inspect", "job", "go_on")
"""The kinds of order that the chain always reads back."""
QUOTES = ("note", "name")
"""The slots that hold the speaker's own words."""


class Order(NamedTuple):
    """``mood`` is None where there is no verb. ``missing`` are needed slots, which a question would supply."""

    frame: Frame
    slots: Slots
    mood: Mood | None
    marks: frozenset[str]
    missing: tuple[str, ...]

    @property
    def does(self) -> str:
        return self.frame.does

    @property
    def fills(self) -> Slots:
        """Its slots, with those that the verb itself fills."""
        return self.slots + tuple(fill for fill in self.frame.given.items() if not self.has(fill[0]))

    @property
    def is_terse(self) -> bool:
        return self.mood is None and "asked" not in self.marks

    @property
    def is_bare(self) -> bool:
        """It has no verb, or only a verbal noun or お願いします."""
        return self.is_terse or self.mood in (Mood.NOUN, Mood.OBJECT) or "unsaid" in self.marks

    def has(self, *slots: str) -> bool:
        return not dict(self.slots).keys().isdisjoint(slots)

    def without(self, *slots: str) -> "Order":
        return self._replace(slots=tuple(fill for fill in self.slots if fill[0] not in slots))

    def number(self, *slots: str) -> float | None:
        """None too for a reference, which has no value until it is resolved."""
        for slot, value in self.slots:
            if slot in slots and not isinstance(value, str):
                return float(value)
        return None

    def words(self, *slots: str) -> list[str]:
        return [str(value) for slot, value in (*self.slots, *self.frame.given.items()) if slot in slots]

    def word(self, *slots: str) -> str | None:
        for slot, value in (*self.slots, *self.frame.given.items()):
            if slot in slots:
                return str(value)
        return None
