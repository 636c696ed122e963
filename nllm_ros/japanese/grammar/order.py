"""An order: one frame with its slots filled. A reading of a sentence is a sequence of them.

Marks say how an order was worded, or joined to the one before. joints.py says what each means for flying unasked.

From a row of the grammar:
    guess         it may be read back, and never flies unasked
    alone         it is sure only as the whole sentence
    common        its verb has many other uses, so unknown words beside it leave no guess
    asked         it needs no verb to be a request
    prepares      it sets something up, such as a height or the camera
    readout       its words are also how an instrument is read out
    onward        its direction is only implied
    relative      its angle may count from where the camera is
    toward        向かって or 向けて, which may only mean facing
    alights       降りる, which may mean landing
    returns       戻ってきて, which may only undo a move
    ends          止めて, which may be about the camera
    calls_off     待って, which may take back what came before
    topic         it has a phrase in は or で
    further       さらに, もう
    this_spot     ここ
    there         そこ or その上で
    inquires      くれる, which may ask what the vehicle does by itself
    faced         北を or 北側で, which is a way only to face
    progressive   ずれていて, which may be a report
    parting       帰って or 倉庫に戻して, which may be said to a person
    measure       30mで, which may be a height
    by            a limit has no particle, so 5m抑えて may say by how much
    overhead      〜の上空に, which is no place to land
    modifies      A地点までの or 今日の, which needs its noun and a verb
    until         30mまで or 高度は30mで, which may be a ceiling
    sets          にする, 保つ or 止める, which a ceiling takes too
    unmarked      ホーム with no particle, which may be the object
    shifts        戻して or 移動して, which may move its object
    points        その or あの, which may point at a picture that was taken
    looks         見て, which may mean looking at the camera
    through       カメラで
    own_way       戻して or 前進, which may replace a direction said before it
    restores      戻して, which may be about the height or speed that a rule watches
    skips         飛ばして, which may mean leaving a route out
    unitless      an amount has no unit
    opens         the phrase must come first in its order
    early         the phrase must come before the verb
    follows       the phrase cannot come first in a sentence
    apart         the phrase cannot touch a verb before it, as in 離陸高度10m

From what stands round it:
    then, after, awaits        次に; それから; 終わったら
    first, last, beforehand    まず; 最後に; その前に
    besides                    それと or ついでに, which may mean at the same time
    reason, warns              a harmless reason; a cry or a warning
    framed, reports            a greeting or a sign-off; a radio call
    hesitating                 えーと came after its last word
    now                        今すぐ or とりあえず, which may mean before the rest
    sums_up                    〜の順で
    hesitant, stopped, run_on  えーと, a full stop, or no pause at all came before it

From the parser:
    corrects      it stands in the place of an order that was taken back
    mended        one of its phrases was corrected
    unsaid        お願いします stands for its verb
    afterthought  a phrase that it does not need came after its verb
    tacked_on     a phrase came after its full stop, and may be a new remark
    touched       words that a guess leaves out touch it
    cluttered     they may make it part of something else
"""

from typing import NamedTuple

from nllm_ros.japanese.grammar.frames import Frame
from nllm_ros.japanese.grammar.patterns import Slots
from nllm_ros.japanese.words.endings import Mood

GOALS = ("goal", "aim", "spoken", "towards", "bound_for")
"""The slots that say where a flight ends."""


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
    def is_terse(self) -> bool:
        return self.mood is None and "asked" not in self.marks

    @property
    def is_bare(self) -> bool:
        """It has no verb, or only a verbal noun or お願いします."""
        return self.is_terse or self.mood in (Mood.NOUN, Mood.OBJECT) or "unsaid" in self.marks

    def has(self, *slots: str) -> bool:
        return not dict(self.slots).keys().isdisjoint(slots)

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
