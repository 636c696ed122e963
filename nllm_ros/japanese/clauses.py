"""A clause is a predicate with the phrases before it. Also here: the families of verbs, and how a reading gives up."""

from typing import Any, NamedTuple

from nllm_ros.domain.language_codes import LanguageCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.japanese.words import Kind, Mood, Word, written

LIGHT = ("", "do")
RISING = ("up", "raise")
SINKING = ("down", "lower", "alight")
VERTICAL = (*RISING, *SINKING)
HEADED = ("forward", "backward", "north", "south", "east", "west")
TRAVELLING = ("go", "advance", "head", "fly")
GOING = (*TRAVELLING, "return", "bring_back")
TURNING = ("turn", "round", "reverse", "face", "aim", "circle")
HALTING = ("hover", "wait", "stop", "quit")
FILMING = ("shoot", "take", "record")
FLYING = (*VERTICAL, *HEADED, *GOING, *TURNING, "takeoff", "land", "rth", "patrol")
SETTING = (*LIGHT, "set")
UP_OR_DOWN = ("up", "down", "zenith", "nadir")
ACTING = (*FLYING, *HALTING, *FILMING)
COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
SLOTS = (Kind.DIRECTION, Kind.AMOUNT, Kind.PLACE, Kind.ROUTE)
MOVE_EXAMPLE = "北へ8m移動して"
ORDER_EXAMPLE = "3m上昇してから写真を撮って"
TILT_EXAMPLE = "カメラを下向き45度にして"
HOME_OR_BACK = "ホームに戻って」か「後ろに8m移動して"
RECORDING_OR_VEHICLE = "録画を止めて」か「止まって"

THEN = Word(Kind.MARK, "then", "")

_ORDERING = (Mood.LINK, Mood.REQUEST)
_IS = Word(Kind.VERB, "be", "", pause=True)
_ASKED_BY_TONE = (Mood.BARE, Mood.PLAIN, Mood.OPEN, Mood.STATEMENT, Mood.WHEN, Mood.FORBID)


class Objection(Exception):
    """Ends a reading from however deep in the grammar. ``Language`` turns it back into a value."""

    def __init__(self, code: LanguageCode, name: str = "") -> None:
        self.refusal = Refusal(code, name=name)


class Clause(NamedTuple):
    parts: tuple[Word, ...]
    verb: Word | None = None
    mood: Mood = Mood.BARE
    last: bool = False  # of its sentence
    condition: "Clause | None" = None

    @property
    def sense(self) -> str:
        return self.verb.sense if self.verb else ""

    @property
    def said(self) -> str:
        """The verb as it was written."""
        return self.verb.text if self.verb else ""

    @property
    def forms(self) -> frozenset[str]:
        return self.verb.forms if self.verb else frozenset()

    @property
    def pause(self) -> bool:
        return self.last or any(word.pause for word in (*self.parts, *filter(None, [self.verb]))[-1:])

    @property
    def text(self) -> str:
        return written([*self.parts, *filter(None, [self.verb])])

    @property
    def slots(self) -> list[Word]:
        return [part for part in self.parts if part.kind in SLOTS]

    def all(self, kind: Kind, *senses: str) -> list[Word]:
        return [part for part in self.parts if part.kind is kind and (not senses or part.sense in senses)]

    def about(self, *topics: str) -> bool:
        for part in self.parts:  # noqa: SIM110 - the reader's busiest test, and a generator doubles its cost
            if (part.sense in topics and part.kind is Kind.TOPIC) or part.label in topics:
                return True
        return False

    def without(self, *gone: Word) -> "Clause":
        if not gone:
            return self
        identities = {id(word) for word in gone}
        return self._replace(parts=tuple(part for part in self.parts if id(part) not in identities))

    def adding(self, *parts: Word) -> "Clause":
        return self._replace(parts=(*self.parts, *parts)) if parts else self

    def changing(self, part: Word, **changes: Any) -> "Clause":
        return self._replace(parts=tuple(each._replace(**changes) if each is part else each for each in self.parts))

    def has_subject(self) -> bool:
        return any(part.particle == "ga" or part.label_particle == "ga" for part in self.parts)

    def says_only(self, *topics: str) -> bool:
        """Whether it has no phrase but marks, the vehicle and these topics."""
        return all(part.kind is Kind.MARK or part.of(Kind.TOPIC, "vehicle", *topics) for part in self.parts)

    def meaning(self, sense: str) -> "Clause":
        return self._replace(verb=(self.verb or Word(Kind.VERB, "", ""))._replace(sense=sense))


def clauses(phrases: list[Word]) -> list[Clause]:
    found: list[Clause] = []
    parts: list[Word] = []
    for word, following in zip(phrases, [*phrases[1:], Word(Kind.BREAK, "stop", "")], strict=False):
        if word.kind is Kind.BREAK:
            if parts:
                found.append(Clause(tuple(parts)))
                parts = []
            if found and not found[-1].last:
                found[-1] = _ended(found[-1], asked=word.sense == "question")
        elif word.mood is not None and _closes(word, following):
            found.append(Clause(tuple(parts), word, word.mood))
            parts = []
        elif word.of(Kind.UNKNOWN, "personal") and not word.particle and _is_a_heading(parts, following):
            found.append(Clause((*parts, word), last=True))
            parts = []
        elif _is_predicate_noun(parts, word, following):
            found.append(Clause((*parts, word), _IS, Mood.STATEMENT))
            parts = []
        else:
            parts.append(word)
    if parts:
        found.append(Clause(tuple(parts)))
    return [*found[:-1], *(clause._replace(last=True) for clause in found[-1:])]


def _closes(predicate: Word, following: Word) -> bool:
    """A plain form that runs on describes the next noun. A quotation or a question belongs to the verb after it."""
    if following.kind is Kind.BREAK:
        return True
    if predicate.mood in (Mood.PLAIN, Mood.OPEN, Mood.QUESTION):
        describes = predicate.sense in ("adjective", "be", "unknown") and predicate.mood is Mood.OPEN
        starts_anew = following.kind in (Kind.AMOUNT, Kind.DIRECTION) or following.mood in _ORDERING
        return predicate.pause or following.of(Kind.MARK, "correct", "then") or (describes and starts_anew)
    return predicate.mood is not Mood.QUOTE


def _is_a_heading(before: list[Word], following: Word) -> bool:
    """連絡先: and a telephone number, with the request straight after."""
    return following.kind in SLOTS and all(part.kind is Kind.UNKNOWN for part in before)


def _is_predicate_noun(before: list[Word], word: Word, following: Word) -> bool:
    """今日はおしまい、 and 視界良好。 are remarks that leave out the だ. A noun alone may call to someone."""
    if any(part.text.endswith("って") for part in before[-1:]):
        return False
    if word.kind is not Kind.UNKNOWN or word.particle or not (word.pause or following.of(Kind.BREAK, "stop")):
        return False
    has_subject = any(part.particle in ("wa", "ga") or part.text in ("今日は", "本日は") for part in before[-1:])
    return (has_subject or word.sense == "quality") and word.sense != "other"


def _ended(clause: Clause, asked: bool) -> Clause:
    if (
        asked
        and clause.mood is Mood.STATEMENT
        and "favour" in clause.forms
        and clause.forms.isdisjoint(("past", "said-past", "not-te"))
    ):
        return clause._replace(last=True, mood=Mood.REQUEST)  # 上がってくれます？
    questioned = asked and (clause.mood in _ASKED_BY_TONE or not clause.forms.isdisjoint(("lets", "lets-west")))
    questioned |= asked and clause.forms == {"verbal-noun", "request"} and not clause.said.endswith("さい")  # 着陸ね？
    questioned |= asked and clause.said.endswith(("てね", "でね", "や", "やで", "べ")) and "favour" not in clause.forms
    return clause._replace(last=True, mood=Mood.QUESTION if questioned else clause.mood)
