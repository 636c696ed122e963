"""Sentences drawn from the grammar's own rows. Each is read, written out as an offer, and read back."""

import random
from collections import defaultdict
from itertools import islice

import pytest
from support.reading import AT_20_M, CAMERA_LEVEL, SITE

from nllm_ros.domain import actions as a
from nllm_ros.domain.reading import Several, Understood, Unread
from nllm_ros.japanese.grammar import marks as known
from nllm_ros.japanese.grammar.frames import FRAMES, LISTS, ORDERS, bars, marks_of, phrases
from nllm_ros.japanese.grammar.meaning import flight_of, meaning_of
from nllm_ros.japanese.grammar.offers import offer
from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.grammar.scene import Scene
from nllm_ros.japanese.grammar.surroundings import Surroundings
from nllm_ros.japanese.words.endings import GROUPS, Mood, stem_of
from nllm_ros.japanese.words.tables import spellings, table

WORDS, VERBS = table("words", "words"), table("words", "verbs")
FOUND_BY_THE_LATTICE = {
    "length": [("12m", 12), ("三十メートル", 30), ("150cm", 1.5)], "speed": [("秒速3m", 3), ("2m/s", 2)],
    "angle": [("40度", 40)], "zero": [("0度", 0)], "negative": [("-30度", -30)], "coordinate": [("35.5度", 35.5)],
    "duration": [("8秒", 8), ("1分半", 90)], "laps": [("2周", 2)], "spins": [("1回転", 1)], "times": [("2回", 2)],
    "count": [("3枚", 3)], "percent": [("35%", 35)], "clock": [("3時", 3), ("10時", 10)], "pause": [("、", "")],
    "named": [("風車", "風車"), ("B地点", "B地点")], "route": [("外周", "外周")], "area": [("畑", "畑")],
    "job": [("朝の見回り", "朝の見回り")], "resolution": [("1.5cm/px", 1.5)], "depth": [("マイナス6m", -6)],
    "bracketed": [("「水門」", "水門")], "remark": [("北の水門", "北の水門")],
    **dict.fromkeys(("quoted", "new_name", "odd_name", "odd_note", "clause", "spaced_remark"), ()),
    **dict.fromkeys(("number", "period", "bracket", "numbering", "stops", "own_reason", "zone", "vehicle_number"), ()),
}  # fmt: skip
FOUND_BY_THE_SCAN = {"start", "end", "text", "noun", "nouns", "person", "any", "act", "other", "copula"}
TE_FORMS = {
    "verbal-noun": "して", "suru": "して", "ichidan": "て", "come": "きて", "godan-行く": "って", "godan-う": "って",
    "godan-つ": "って", "godan-る": "って", "godan-く": "いて", "godan-ぐ": "いで", "godan-す": "して", "godan-ぶ": "んで",
    "godan-む": "んで",
}  # fmt: skip
MARKING_CLASSES = {"loose", "doubt"}
SCENE = Scene(AT_20_M.altitude_m, frozenset(), CAMERA_LEVEL, AT_20_M, surroundings=Surroundings(SITE.site))


def ways(patterns):
    return [(role, row, way) for role, row in patterns.rows for way in patterns.expand(row)]


def words_of(name):
    """Each spelling of a class, with its value. Verbs within a phrase are left to the sentence files."""
    if name in phrases().letters:
        return [(word, "") for word in spellings(name) if word]
    entries = WORDS.get(name, {})
    rows = entries.items() if isinstance(entries, dict) else [("", entries)]
    return FOUND_BY_THE_LATTICE.get(name) or [(word, value) for value, entry in rows for word in spellings(entry)]


def slots_of(way):
    return frozenset(token.slot for token in way) - {"", "+"}


PHRASES = defaultdict(list)
for _role, _, _way in ways(phrases()):
    _is_free = "follows" not in {token.value for token in _way}
    if _role == "phrase" and _is_free and all(words_of(token.name) for token in _way if token.name):
        PHRASES[slots_of(_way)].append(_way)


def said(way, rng):
    text, slots, marks = "", [], set()
    for name, slot, value in way:
        word, meant = rng.choice(words_of(name)) if name else ("", value)
        text += word
        if slot == "+":
            marks.add(meant)
        elif slot:
            slots.append((slot, meant))
    return text, slots, marks


def sample(frame, rng):
    """A sentence of one frame: its needed phrases and perhaps one more, in any order. None if the draw clashes."""
    chosen, filled = [], set()
    for slot in (*frame.needs, *rng.sample(sorted(frame.takes), min(len(frame.takes), rng.randrange(2)))):
        if slot not in filled:
            fits = [slots for slots in PHRASES if slot in slots and slots <= frame.takes - filled]
            if not fits:
                return None
            filled |= (slots := rng.choice(fits))
            chosen.append(said(rng.choice(PHRASES[slots]), rng))
    rng.shuffle(chosen)
    chosen.sort(key=lambda phrase: "opens" not in phrase[2])
    if any("opens" in marks for _, _, marks in chosen[1:]):
        return None
    slots = tuple(fill for _, fills, _ in chosen for fill in fills)
    if any(dict(slots).get(slot, value) != value for slot, value in frame.given.items()):
        return None
    verb, mood, marks = "", None, [frame.marks, *(marks | marks_of(text) for text, _, marks in chosen)]
    if (kind := rng.choice(sorted(frame.verbs - {"please"}))) != "none":
        word = rng.choice(list(spellings(VERBS[kind])))
        stem, conjugation = stem_of(word)
        marks.append({mark for mark in MARKING_CLASSES if word in spellings(VERBS[mark])})
        mood = Mood.REQUEST if Mood.REQUEST in frame.moods else Mood.THEN
        verb = stem + TE_FORMS[conjugation] + ("ください" if mood is Mood.REQUEST else "から")
    doubt = {"doubt"} if sum("loose" in each for each in marks) > 1 else set()
    marks = marks_of(verb).union(doubt, *marks)
    return "、".join(text for text, _, _ in chosen) + verb, Order(frame, slots, mood, marks, ())


def plans_of(reading):
    if isinstance(reading, Several):
        return reading.plans
    return [reading.plan] if isinstance(reading, Understood) else [reading.draft] if isinstance(reading, Unread) else []


@pytest.mark.parametrize(
    "frame",
    [frame for frame in FRAMES if frame.bit & ORDERS],
    ids=lambda frame: f"{frame.does}-{frame.bit.bit_length()}",
)
def test_a_sampled_order_is_read_as_it_was_built_and_so_is_its_offer(listener, frame):
    rng = random.Random(frame.bit)
    samples = list(islice(filter(None, (sample(frame, rng) for _ in range(400))), 20))
    assert samples
    for text, order in samples:
        meaning, reading = meaning_of((order,), SCENE), listener.reading(text)
        if meaning.is_sure and not meaning.question:
            plan = meaning.plans[0]
            assert flight_of(plan) in map(flight_of, plans_of(reading)), (text, reading)
            again = listener.reading(offer(plan))
            assert flight_of(plan) in map(flight_of, plans_of(again)), (text, offer(plan), again)


@pytest.mark.parametrize(
    "step", [a.If("altitude", ">60", "HOVER"), a.If("speed", ">=8", "LAND"), a.Query("rules"), a.Camera("gimbal", 0)]
)
def test_an_offer_is_read_back_as_its_plan(listener, step):
    assert listener.reading(offer((step,))) == Understood((step,))


def test_every_class_that_a_row_names_has_words_and_every_class_is_named():
    tokens = {token.name for patterns in (phrases(), bars()) for _, _, way in ways(patterns) for token in way}
    named = tokens - phrases().letters - bars().letters - {""}
    moods = {name.partition(".")[2] for name in named} - {""}
    assert moods <= {*GROUPS, *(mood.value for mood in Mood)}
    verbs = {name.partition(".")[0] for name in named if "." in name} | {verb for f in FRAMES for verb in f.verbs}
    assert verbs - FOUND_BY_THE_SCAN - {"none", "please"} == VERBS.keys() - MARKING_CLASSES
    nouns = {name for name in named if "." not in name} | {"gauged", "keep_out"}
    assert nouns - FOUND_BY_THE_SCAN - FOUND_BY_THE_LATTICE.keys() == WORDS.keys()


def test_every_mark_that_a_row_leaves_is_explained():
    left = {token.value for _, _, way in ways(phrases()) for token in way if token.slot == "+"}
    left |= table("grammar", "phrases")["spelt"].keys() | {mark for frame in FRAMES for mark in frame.marks}
    assert left <= known.PLAIN | known.TALK | known.LOOSE | known.JOINING | known.UNSURE


def test_every_phrase_fits_a_frame_and_every_slot_has_a_phrase():
    found = [(row, slots_of(way)) for role, row, way in ways(phrases()) if role == "phrase"]
    assert {row for row, slots in found if not any(slots <= frame.takes for frame in FRAMES)} == set()
    filled = frozenset().union(*(slots for _, slots in found))
    assert frozenset().union(*(frame.takes for frame in FRAMES)) - filled == {"begun", "standing"}  # light verbs ask
    assert filled >= LISTS


def test_no_word_or_literal_is_spelt_with_no_letters():
    """The lattice would never find it. What may be left out goes in [ ]."""
    rows = (entries.values() if isinstance(entries, dict) else [entries] for entries in WORDS.values())
    entries = [*phrases().letters, *bars().letters, *(entry for row in rows for entry in row)]
    assert [entry for entry in entries if "" in spellings(entry)] == []


@pytest.mark.parametrize("step", [a.SavedJob("朝の見回り"), a.Continue(), a.Continue("survey")])
def test_the_offer_of_a_job_is_read_as_that_job(listener, step):
    assert listener.reading(offer((step,))).plan == (step,)


def test_what_is_done_over_home_flies_there_first(listener):
    assert (a.Goto(above="home"), a.Camera("photo")) in plans_of(listener.reading("ホーム上空で写真を撮って"))
