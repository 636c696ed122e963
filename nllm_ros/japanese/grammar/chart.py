"""The parser: every way to read a lattice, from left to right, as a sequence of orders.

A path is one way to have read the text so far: some finished orders, and the one in hand. Each piece of the
sentence has a role, and each role has one function here that says where it takes a path. Nothing else moves a path,
so a sentence with a character that no piece covers has no reading. A guess is the same walk with leave to skip.
"""

from collections.abc import Callable, Container, Iterator, Mapping
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from nllm_ros.japanese.grammar.frames import (
    CIRCUMSTANCES,
    EVERY_FRAME,
    LISTS,
    ORDERS,
    fitting,
    headed_by,
    marks_of,
    phrases,
    taking,
)
from nllm_ros.japanese.grammar.order import QUOTES, Order
from nllm_ros.japanese.grammar.patterns import Slots
from nllm_ros.japanese.words.endings import GROUPS, Mood
from nllm_ros.japanese.words.lattice import Lattice

MOST_ORDERS = 60
MOST_PIECES_AN_ORDER = 24
MOST_STEPS = 20_000
MOST_ORDERS_IN_ALL_READINGS = 2_000
_GUESS_PATHS = 16
_SKIPPED_LETTER, _SKIP, _MISSING_SLOT = 10, 4, 12

Span: TypeAlias = tuple[int, int]
Price: TypeAlias = tuple[int, tuple[Span, ...]]
"""What a path has cost, and the spans that it has left out."""
Marks: TypeAlias = frozenset[str]
_NONE: Marks = frozenset()
_GUESS = frozenset({"guess"})
_TELLS = frozenset({"reason", "warns", "corrects"})
"""With no order, these still tell something, where other words round an order are only a pleasantry."""
_PLEASE, _UNSAID = frozenset({"please"}), frozenset({"unsaid"})
_DOUBTS = frozenset({"doubt", "loose"})
_BESIDE = {"skip": frozenset({"touched"}), "noun": frozenset({"touched", "cluttered"})}
_NO_VERB = headed_by(frozenset({"none"}), None)
_LIGHT_VERBS = frozenset({"do", "carry_out", "begin", "please"})
_AMOUNTS = frozenset({"distance", "angle", "count", "duration", "laps", "turns", "way", "side"})
_NOUNS = (Mood.NOUN, Mood.OBJECT)
_ORDERING = (*GROUPS["ordering"], Mood.STEM, Mood.WHEN)
_MAY_END = (
    *_NOUNS,
    None,
    Mood.REQUEST,
    Mood.LETS,
    Mood.LINK,
    Mood.WISH,
    Mood.HINT,
    Mood.PLAIN,
    Mood.STANDING,
    Mood.STEM,
)


class Piece(NamedTuple):
    """``frames`` are those that could use it. A verb has ``verbs`` and ``mood``."""

    role: str
    end: int
    slots: Slots = ()
    marks: Marks = _NONE
    frames: int = EVERY_FRAME
    verbs: frozenset[str] = _NONE
    mood: Mood | None = None


class Path(NamedTuple):
    """``verb_at`` counts the slots said before the verb, and is None until then. ``stale`` are slots being corrected."""

    orders: tuple[Order, ...] = ()
    marks: Marks = _NONE
    last: Literal["word", "pause", "period", "mend", "skip", "noun", "closing"] = "pause"
    slots: Slots = ()
    frames: int = EVERY_FRAME
    verb_at: int | None = None
    mood: Mood | None = None
    stale: frozenset[str] = _NONE

    @property
    def is_empty(self) -> bool:
        return not self.slots and self.verb_at is None


class Parse(NamedTuple):
    """``skipped`` are the spans that it leaves out."""

    orders: tuple[Order, ...]
    skipped: tuple[Span, ...]
    cost: int


def parses(lattice: Lattice, skips: Mapping[int, list[Piece]] | None = None, frames: int = ORDERS) -> list[Parse]:
    """Every reading of the whole text. Given what may be left out at each position, the cheapest few instead."""
    size, steps = len(lattice.text), 0
    chart: dict[int, dict[Path, Price]] = {0: {Path(): (0, ())}}
    for start in range(size):
        if start not in chart:
            continue
        paths = list(chart.pop(start).items())
        pieces = _pieces(lattice, start, frames, skips or ())
        if skips is not None:
            paths = _cheapest(paths)
            pieces += skips.get(start, [])
        steps += len(paths) * len(pieces)
        if steps > MOST_STEPS:
            return []
        for before, so_far in paths:
            path = before._replace(last="pause") if start in lattice.gaps and before.last == "word" else before
            for piece in pieces:
                for after in _ROLES[piece.role](path, piece):
                    price = _with_skip(*so_far, start, piece) if piece.role in ("skip", "noun", "aside") else so_far
                    if len(after.orders) > len(path.orders):
                        price = price[0] + _cost(after.orders[-1]), price[1]
                    rivals = chart.setdefault(piece.end, {})
                    if price < rivals.setdefault(after, price):
                        rivals[after] = price
    if sum(len(path.orders) for path in chart.get(size, ())) > MOST_ORDERS_IN_ALL_READINGS:
        return []
    return [
        Parse(orders, skipped, cost + sum(map(_cost, orders[len(path.orders) :])))
        for path, (cost, skipped) in chart.get(size, {}).items()
        for orders in _finished(path)
        if all(order.frame.bit & frames for order in orders)
    ]


def _cheapest(paths: list[tuple[Path, Price]]) -> list[tuple[Path, Price]]:
    """Among them is one with no order in hand, since any order can still begin on that."""
    paths = sorted(paths, key=itemgetter(1))
    fresh = [at for at, (path, _) in enumerate(paths) if path.is_empty][:1]
    return paths[:_GUESS_PATHS] + [paths[at] for at in fresh if at >= _GUESS_PATHS]


def _pieces(lattice: Lattice, start: int, frames: int, skips: Container[int]) -> list[Piece]:
    """Those that begin at ``start``, and end where a reading could go on: not the 28 of 28メートル."""
    found, text = [], lattice.text
    for role, end, slots, marks in dict.fromkeys(phrases().at(lattice.words, start)):
        if end in skips or not lattice.is_dead_end(end):
            spelt = _NONE if any(slot in QUOTES for slot, _ in slots) else marks_of(text[start:end])
            found.append(Piece(role, end, slots, _both(marks, spelt), _taking_all(slots, frames)))
    for _, end, verbs, mood in lattice.verbs(start):
        if end in skips or not lattice.is_dead_end(end):
            marks = _both(marks_of(text[start:end]), verbs & _DOUBTS) | (_UNSAID if verbs == _PLEASE else _NONE)
            found.append(Piece("verb", end, (), marks, headed_by(verbs, mood) & frames, verbs, mood))
    return found


def _taking_all(slots: Slots, frames: int) -> int:
    for slot, _ in slots:
        frames &= taking(slot)
    return frames


def _with_skip(cost: int, skipped: tuple[Span, ...], start: int, skip: Piece) -> Price:
    end = skip.end
    cost += 0 if skip.role == "aside" else _SKIPPED_LETTER * (end - start)
    if skipped and skipped[-1][1] == start:
        return cost, (*skipped[:-1], (skipped[-1][0], end))
    return cost + _SKIP, (*skipped, (start, end))


def _cost(order: Order) -> int:
    return 1 + ("guess" in order.marks) + 3 * ("corrects" in order.marks) + _MISSING_SLOT * len(order.missing)


def _orders(path: Path, *, is_last: bool) -> Iterator[Order]:
    """What the order in hand may be, if it ends here."""
    frames = path.frames if path.verb_at is not None else path.frames & _NO_VERB
    if path.last == "mend" or (is_last and path.mood not in _MAY_END and not (path.orders and path.mood is Mood.THEN)):
        return
    if not (found := fitting(frames, path.slots)):
        return
    late = {slot for slot, _ in path.slots[path.verb_at :]} if path.verb_at is not None else _NONE
    fewest = min([len(missing) for _, missing in found], default=0)
    for frame, missing in found:
        marks = _both(path.marks, frame.marks) | (_GUESS if path.stale else _NONE)
        if late and late.isdisjoint(frame.needs):
            if not is_last and path.last != "period":
                continue  # it belongs to the order that follows
            marks |= {"afterthought"}
        if marks >= {"touched", "common"} or ("cluttered" in marks and path.mood in (None, *_NOUNS, Mood.STEM)):
            continue
        must_be_whole = path.mood is None and (missing or "alone" in marks)
        if len(missing) == fewest and not (must_be_whole and (path.orders or not is_last)):
            yield Order(frame, path.slots, path.mood, marks, missing)


def _closed(path: Path, *, by_a_word: bool = False) -> list[Path]:
    """The paths on which a new order may begin. Only a pause or a joint ends an order that has no ending."""
    if path.is_empty:
        return [path]
    if path.last == "word" and not by_a_word and (path.mood in (None, *_NOUNS) or path.verb_at != len(path.slots)):
        return []
    if len(path.orders) >= MOST_ORDERS:
        return []
    marks = frozenset({"stopped"}) if path.last == "period" else _NONE
    marks |= {"hesitant"} if "hesitating" in path.marks else _NONE
    if path.last == "word" and not by_a_word:
        marks = frozenset({"run_on"})
    if path.last == "word" and path.mood is Mood.STEM:  # 向けんで is not 向け and んで
        marks |= _GUESS
    return [Path((*path.orders, order), marks, path.last) for order in _orders(path, is_last=False)]


def _finished(path: Path) -> Iterator[tuple[Order, ...]]:
    if not path.is_empty:
        yield from ((*path.orders, order) for order in _orders(path, is_last=True))
    elif path.last == "closing" or not (path.orders or path.marks & _TELLS):
        yield path.orders


def _both(marks: Marks, more: Marks) -> Marks:
    """A second loose wording leaves the order in doubt."""
    if not more:
        return marks
    return marks | more | {"doubt"} if "loose" in marks and "loose" in more else marks | more


def _word_marks(path: Path, piece: Piece) -> Marks:
    marks = _both(path.marks, piece.marks)
    marks = marks - {"hesitating"} if "hesitating" in marks else marks
    return marks | _BESIDE[path.last] if path.last in _BESIDE else marks


def _may_stand(path: Path, piece: Piece) -> bool:
    if ("opens" in piece.marks and path.slots) or ("early" in piece.marks and path.verb_at is not None):
        return False
    if "apart" in piece.marks and path.last == "word" and path.verb_at == len(path.slots):
        return False
    return "follows" not in piece.marks or bool(path.slots or path.orders)


def _phrase(path: Path, piece: Piece) -> Iterator[Path]:
    if path.last == "closing":
        return
    if path.frames & piece.frames:
        if path.verb_at is None or path.last == "mend":
            yield from _filled(path, piece)
        elif path.mood in _MAY_END and (path.last != "word" or path.mood in _NOUNS or path.verb_at < len(path.slots)):
            for settled in _settled(path):
                yield from _filled(settled, piece)
    if not path.is_empty:
        for fresh in _closed(path):
            yield from _filled(fresh, piece)


def _settled(path: Path) -> list[Path]:
    """A phrase after the verb may finish an order or add to it. To make a whole order into another is a guess."""
    if path.mood in _NOUNS or path.verb_at != len(path.slots):
        return [path]
    whole = sum(frame.bit for frame, missing in fitting(path.frames, path.slots) if not missing)
    if not whole:
        return [path]
    return [path._replace(frames=whole), path._replace(frames=path.frames ^ whole, marks=path.marks | _GUESS)]


def _filled(path: Path, piece: Piece) -> Iterator[Path]:
    """A slot is filled once. After a mend it is filled again, and so must each slot be that was said after it."""
    if not path.frames & piece.frames:
        return
    slots, stale = path.slots, path.stale
    names = [slot for slot, _ in slots]
    again = {slot for slot, value in piece.slots if slot in names and (value != "" or (slot, value) not in slots)}
    if path.last == "mend":
        if not again or again & LISTS or "further" in piece.marks:
            return
        if set(piece.slots) <= set(slots):  # what is corrected must be something else
            path = path._replace(marks=path.marks | _GUESS)
        stale = frozenset(slot for slot, value in slots[min(map(names.index, again)) :] if value != "")
    if not again - LISTS <= stale or len(slots) > MOST_PIECES_AN_ORDER or not _may_stand(path, piece):
        return
    if again & stale:
        slots = tuple((slot, dict(piece.slots)[slot] if slot in again else value) for slot, value in slots)
    slots += tuple([fill for fill in piece.slots if fill[0] in LISTS or fill[0] not in names])
    marks = _word_marks(path, piece)
    is_a_compound = path.last == "word" and path.mood is Mood.NOUN and path.verb_at == len(path.slots)
    if is_a_compound and not dict(piece.slots).keys() <= _AMOUNTS:  # 前進10m is an order, and 離陸高度 a setting
        marks |= _GUESS
    if path.last == "period" and path.verb_at is not None:
        marks |= {"tacked_on"}
    yield Path(path.orders, marks, "word", slots, path.frames & piece.frames, path.verb_at, path.mood, stale - again)


def _verb(path: Path, piece: Piece) -> Iterator[Path]:
    if path.last in ("closing", "mend"):
        return
    if path.verb_at is None:
        yield from _headed(path, piece)
    elif path.last != "period" and "cluttered" not in path.marks and (light := _with_light_verb(path, piece)):
        yield light
    if piece.frames and not path.is_empty:
        for fresh in _closed(path):
            yield from _headed(fresh, piece)


def _headed(path: Path, piece: Piece) -> Iterator[Path]:
    if frames := path.frames & piece.frames:
        marks = _word_marks(path, piece)
        yield Path(path.orders, marks, "word", path.slots, frames, len(path.slots), piece.mood, path.stale)


def _with_light_verb(path: Path, piece: Piece) -> Path | None:
    """帰還を開始して, 帰還するように設定して, and 撮影して、3枚お願いします: the second verb adds only its mood."""
    if path.mood is Mood.STANDING and piece.verbs & {"do", "set", "please", "switch_on"} and piece.mood in _ORDERING:
        return path._replace(frames=path.frames & taking("standing"), last="word", mood=piece.mood)
    follows = {"please"} if path.verb_at != len(path.slots) else _LIGHT_VERBS if path.mood in _NOUNS else _NONE
    if piece.verbs & follows and piece.mood in _ORDERING:
        marks = _word_marks(path, piece._replace(marks=piece.marks - {"unsaid"}))
        frames = path.frames & taking("begun") if "begin" in piece.verbs else path.frames
        return path._replace(marks=marks, last="word", frames=frames, mood=piece.mood)
    return None


def _filler(path: Path, piece: Piece) -> Iterator[Path]:
    """It belongs to an order whose verb is still to come."""
    if path.last == "closing":
        return
    if path.last == "mend":
        yield path._replace(marks=path.marks | _GUESS) if piece.marks else path
    elif path.verb_at is None and _may_stand(path, piece):
        yield path._replace(marks=_word_marks(path, piece), last="word")
    if not path.is_empty:
        yield from (fresh._replace(marks=fresh.marks | piece.marks, last="word") for fresh in _closed(path))


def _pause(path: Path, piece: Piece) -> Iterator[Path]:
    yield Path(
        path.orders, path.marks | piece.marks, "pause" if path.last in ("word", *_BESIDE) else path.last, *path[3:]
    )


def _period(path: Path, piece: Piece) -> Iterator[Path]:
    """A full stop ends the phrases before a verb, so 高度。30m上昇 is not 高度30m上昇."""
    path = path._replace(marks=path.marks | piece.marks)
    if path.last in ("mend", "closing"):
        yield path
    elif path.is_empty or path.verb_at is not None:
        yield path._replace(last="period")
    elif path.frames & _NO_VERB:
        yield path._replace(last="period", frames=path.frames & _NO_VERB, verb_at=len(path.slots))


def _opener(path: Path, piece: Piece) -> Iterator[Path]:
    if path.is_empty and not path.orders and path.last != "word":
        yield Path(marks=path.marks | piece.marks)


def _joint(path: Path, piece: Piece) -> Iterator[Path]:
    ends_it = "awaits" not in piece.marks  # the A地点に of A地点に着いたら is no order
    if path.last != "closing":
        yield from (Path(fresh.orders, fresh.marks | piece.marks) for fresh in _closed(path, by_a_word=ends_it))


def _closing(path: Path, piece: Piece) -> Iterator[Path]:
    for orders in _finished(path):
        if orders:
            yield Path((*orders[:-1], orders[-1]._replace(marks=orders[-1].marks | piece.marks)), last="closing")


def _reason(path: Path, piece: Piece) -> Iterator[Path]:
    piece = piece._replace(marks=piece.marks & {"guess", "distancing"} | {"reason"})
    yield from _opener(path, piece)
    if path.last != "word":
        yield from _closing(path, piece)


def _mend(path: Path, piece: Piece) -> Iterator[Path]:
    """What follows replaces some of the order in hand, or, as a guess, all of it. Earlier orders may be meant too."""
    if path.last == "mend":
        yield path._replace(marks=path.marks | piece.marks if "guess" in path.marks else path.marks)
    if path.is_empty or path.last in ("mend", "closing"):
        return
    marks = path.marks | piece.marks | {"mended"}
    unsure = _GUESS if path.orders else _NONE
    if path.slots:
        yield path._replace(marks=marks | (unsure if path.mood else _NONE), last="mend")
    if path.slots and path.verb_at is not None:
        yield path._replace(marks=marks | unsure, last="mend", verb_at=None, mood=None)
    kept = tuple(fill for fill in path.slots if fill[0] in CIRCUMSTANCES - LISTS)
    frames = _taking_all(kept, EVERY_FRAME)
    marks = marks & {"guess", "reason", "then"} | {"corrects"}
    yield Path(path.orders, marks, "pause", kept, frames, stale=frozenset(slot for slot, _ in kept))


def _skip(path: Path, piece: Piece) -> Iterator[Path]:
    """A word that is left out may be part of what it touches. A whole reason or remark is not."""
    if path.last in ("closing", "mend"):
        yield path
    elif piece.role == "aside":
        yield Path(path.orders, path.marks, "pause", *path[3:])
    else:
        marks = path.marks | _BESIDE["noun"] if path.last == "word" and not path.is_empty else path.marks
        yield Path(path.orders, marks, "noun" if piece.role == "noun" else "skip", *path[3:])


_ROLES: Mapping[str, Callable[[Path, Piece], Iterator[Path]]] = {
    "phrase": _phrase, "verb": _verb, "filler": _filler, "pause": _pause, "period": _period, "opener": _opener,
    "joint": _joint, "closing": _closing, "reason": _reason, "mend": _mend, "skip": _skip, "noun": _skip, "aside": _skip,
}  # fmt: skip
