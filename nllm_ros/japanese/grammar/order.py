"""An order: one frame with its slots filled. A reading of a sentence is a sequence of them.

Marks say how an order was worded, or joined to the one before:

    guess       it may be read back, and never flies unasked      then, after   次に; それから, which needs something before it
    alone       it is sure only as the whole sentence             first, last   まず; 最後に
    common      its verb has many other uses, so unknown words    beforehand    その前に
                beside it leave no guess                          further       さらに, もう
    prepares    it sets something up, as a height or the camera   topic         it has a phrase in は or で
    onward      its direction is only implied                     here, there   ここ; そこ
    relative    its angle may count from where the camera is      toward        〜に向かって, which may only mean facing
    alights     降りる, which may mean landing                    unitless      an amount has no unit
    opens       the phrase must come first in its order           reason        a harmless reason came with it
    asked       it needs no verb to be a request                  hesitant      えーと came before it
    corrects    it stands in the place of an order taken back     stopped       a full stop came before it
    touched     unknown words touch it                            run_on        no pause came before it
    cluttered   they may make it part of something else           ends          止めて, which may be about the camera
    calls_off   待って, which may take back what came before    returns       戻ってきて, which may only undo a move
    afterthought  it has a phrase that it does not need after its verb
"""

from typing import NamedTuple

from nllm_ros.japanese.grammar.frames import Frame
from nllm_ros.japanese.grammar.patterns import Slots
from nllm_ros.japanese.words.endings import Mood


class Order(NamedTuple):
    """``mood`` is None where there is no verb. ``missing`` are needed slots, which a question would supply."""

    frame: Frame
    slots: Slots
    mood: Mood | None
    marks: frozenset[str]
    missing: tuple[str, ...]

    @property
    def is_terse(self) -> bool:
        return self.mood is None and "asked" not in self.marks

    def has(self, *slots: str) -> bool:
        return any(slot in slots for slot, _ in self.slots)

    def number(self, *slots: str) -> float | None:
        return next((float(value) for slot, value in self.slots if slot in slots), None)

    def words(self, *slots: str) -> list[str]:
        return [str(value) for slot, value in (*self.slots, *self.frame.given.items()) if slot in slots]

    def word(self, *slots: str) -> str | None:
        return next(iter(self.words(*slots)), None)
