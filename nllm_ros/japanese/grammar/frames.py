"""The case frames of data/frames.yaml. A set of frames is an int with one bit for each, so that narrowing it is quick."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.japanese.grammar.patterns import Patterns, Slots
from nllm_ros.japanese.words.endings import Mood
from nllm_ros.japanese.words.lattice import Value
from nllm_ros.japanese.words.tables import table

_DATA = table("grammar", "frames")
CIRCUMSTANCES = frozenset(_DATA["circumstances"].split())
LISTS = frozenset(_DATA["lists"].split())
QUESTIONS = {slot: LanguageCode[code] for slot, code in _DATA["questions"].items()}
_USUAL_MOODS = "request lets link then when noun object stem wish plain hint standing before while"


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    bit: int
    does: str
    verbs: frozenset[str]
    needs: tuple[str, ...]
    takes: frozenset[str]
    given: dict[str, str]
    moods: frozenset[Mood]
    marks: frozenset[str]


def _slots(names: str) -> list[str]:
    groups = _DATA["groups"]
    return [slot for name in names.split() for slot in (_slots(groups[name]) if name in groups else [name])]


FRAMES = tuple(
    Frame(
        bit=1 << index,
        does=row["does"],
        verbs=frozenset(row["verbs"].replace("none", "none please").split()),
        needs=tuple(row.get("needs", "").split()),
        takes=frozenset(_slots(f"{row.get('needs', '')} {row.get('may', '')}")),
        given=row.get("with", {}),
        moods=frozenset(map(Mood, row.get("moods", _USUAL_MOODS).split())),
        marks=frozenset(row.get("marks", "").split()),
    )
    for index, row in enumerate(_DATA["frames"])
)
EVERY_FRAME = (1 << len(FRAMES)) - 1
ORDERS = sum(frame.bit for frame in FRAMES if frame.does != "answer")
"""The frames that a sentence may use when no question is open."""
_GIVEN = frozenset(slot for frame in FRAMES for slot in frame.given)


@cache
def taking(slot: str) -> int:
    return sum(frame.bit for frame in FRAMES if slot in frame.takes)


@cache
def headed_by(verbs: frozenset[str], mood: Mood | None) -> int:
    return sum(frame.bit for frame in FRAMES if frame.verbs & verbs and (mood is None or mood in frame.moods))


def fitting(frames: int, slots: Slots) -> list[tuple[Frame, tuple[str, ...]]]:
    """Each frame that the slots make an order of, with the needed slots that a question could supply."""
    if not frames:
        return []
    return _fitting(frames, frozenset([(slot, value if slot in _GIVEN else "") for slot, value in slots]))


@lru_cache(maxsize=4096)
def _fitting(frames: int, slots: frozenset[tuple[str, Value]]) -> list[tuple[Frame, tuple[str, ...]]]:
    filled, found = dict(slots), []
    while frames:
        frame = FRAMES[(frames & -frames).bit_length() - 1]
        frames &= frames - 1
        missing = tuple([slot for slot in frame.needs if slot not in filled])
        can_ask = QUESTIONS.keys() >= set(missing) and not (missing and "whole" in frame.marks)
        if can_ask and all(filled.get(k, value) == value for k, value in frame.given.items()):
            found.append((frame, missing))
    return found


@cache
def phrases() -> Patterns:
    roles = dict(table("grammar", "phrases"))
    parts = roles.pop("parts")
    del roles["spelt"]
    return Patterns({role: "\n".join(map(str.strip, rows.values())) for role, rows in roles.items()}, parts)


@lru_cache(maxsize=4096)
def marks_of(spelling: str) -> frozenset[str]:
    """The marks that a piece leaves by its letters, whichever row or verb it is."""
    return frozenset([mark for mark, pattern in _spelt().items() if pattern.search(spelling)])


@cache
def _spelt() -> dict[str, re.Pattern[str]]:
    return {mark: re.compile("|".join(rows)) for mark, rows in table("grammar", "phrases")["spelt"].items()}


@cache
def bars() -> Patterns:
    return Patterns(table("grammar", "bars")["bars"], table("grammar", "phrases")["parts"])
