"""Grounding's two strengths. The reading is given here, so that no test rests on what the grammar can read."""

from pathlib import Path

import pytest
from support.judging import USUAL, situation
from support.reading import SITE, Listener, configured

from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.reading import Declined, Several, Understood, Unread
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok
from nllm_ros.evaluation.cases import parse_plan
from nllm_ros.safety.grounding import Guess, ground
from nllm_ros.safety.sameness import agree

LOST = Unread(Refusal(Code.UNKNOWN_WORDING))
QUESTION = Refusal(Code.ASK_DIRECTION)
LINES = Path(__file__).with_name("guesses.txt").read_text(encoding="utf-8").splitlines()
GUESSES = [line.split(" | ") for line in LINES if line and not line.startswith("#")]
EAST, PHOTO = "MOVE(direction='east', distance=10)", "CAMERA(action='photo')"


@pytest.fixture(scope="module")
def listener():
    return Listener(SITE)


def plan(text):
    return parse_plan(text, USUAL.site)


def grounded(proposal, reading, **state):
    return ground(plan(proposal), reading, Facts("文"), situation(**state))


@pytest.mark.parametrize(
    ("said", "planned", "state"),
    [
        (EAST, EAST, {"pose": None}),
        ("WAYPOINT_NAV(waypoints=['畑', '小屋'])", "GOTO(place='はたけ'); GOTO(place='小屋')", {}),
        ("PATROL(location='見回り')", "WAYPOINT_NAV(waypoints=['畑', '小屋'])", {}),
        ("GOTO(place='畑', altitude=30)", "ASCEND(altitude=30); GOTO(place='畑')", {}),
        ("GOTO(place='畑')", "GOTO(place='畑', altitude=20)", {}),
        ("TAKEOFF(altitude=12)", "TAKEOFF(); ASCEND(altitude=12)", {"altitude_m": 0}),
        ("TAKEOFF()", "TAKEOFF(altitude=5)", {"altitude_m": 0}),
        (f"{EAST}; HOVER()", EAST, {}),
        ("ROTATE(heading=0)", "ROTATE(heading=360)", {"heading_deg": 40}),
        ("GOTO(place='畑', speed=5.5556); QUERY(sensor='gps')", "GOTO(place='畑', speed=5.6); QUERY(sensor='gps')", {}),
    ],
)
def test_any_spelling_of_the_only_reading_flies_unasked(said, planned, state):
    assert grounded(planned, Understood(plan(said)), **state) == Ok(None)


@pytest.mark.parametrize(
    ("said", "planned", "code"),
    [
        (EAST, "MOVE(direction='east', distance=10.01)", Code.STEP_DIFFERS),
        (EAST, "MOVE(direction='west', distance=10)", Code.STEP_DIFFERS),
        (EAST, "MOVE(direction='east', distance=10, speed=5)", Code.STEP_DIFFERS),
        (EAST, "MOVE(direction='east', distance=10, pace='slow')", Code.STEP_DIFFERS),
        ("GOTO(place='小屋', nose='held')", "GOTO(place='小屋')", Code.STEP_DIFFERS),
        ("ROTATE(direction='left', angle=270)", "ROTATE(direction='right', angle=90)", Code.STEP_DIFFERS),
        ("GOTO(above='home')", "RTH()", Code.STEP_DIFFERS),
        ("HOVER()", "LAND()", Code.STEP_DIFFERS),
        ("ASCEND(altitude=10)", "DESCEND(altitude=10)", Code.STEP_DIFFERS),
        ("QUERY(sensor='gps')", "QUERY(sensor='battery')", Code.STEP_DIFFERS),
        (f"{EAST}; {PHOTO}", f"{PHOTO}; {EAST}", Code.STEP_DIFFERS),
        (f"{PHOTO}; {PHOTO}", PHOTO, Code.STEP_DROPPED),
        (f"HOVER(); {PHOTO}", PHOTO, Code.STEP_DROPPED),
        (f"{EAST}; MOVE(direction='west', distance=10)", "HOVER()", Code.STEP_DROPPED),
        ("LAND(); TAKEOFF(altitude=9); ASCEND(altitude=12)", "LAND(); TAKEOFF(altitude=12)", Code.STEP_DROPPED),
        (EAST, f"{EAST}; LAND()", Code.STEP_NOT_SAID),
    ],
)
def test_any_other_plan_is_refused(said, planned, code):
    assert grounded(planned, Understood(plan(said))).error.code is code


@pytest.mark.parametrize(
    ("spoken", "planned", "agrees"),
    [
        (10, 10, True), (10, 10.001, False), (10, 9.999, False), (12.5, 12.51, False), (0.1 + 0.2, 0.3, True),
        (50 / 9, 5.556, True), (50 / 9, 5.6, True), (50 / 9, 5.61, False), (50 / 9, 5.5, False),
        (0.25, 0.2, False), (0.25, 0.262, True), (0.25, 0.263, False), (-33.33, -33.3, True), (1, None, False),
    ],
)  # fmt: skip
def test_only_an_amount_with_more_decimals_may_be_rounded_and_only_a_little(spoken, planned, agrees):
    assert agree(spoken, planned) is agrees


def test_a_declined_sentence_grounds_nothing():
    assert grounded("LAND()", Declined(QUESTION)) == Err(QUESTION)


def test_one_of_several_readings_is_a_guess_and_any_other_plan_gets_the_question():
    several = Several((plan("DESCEND(distance=5)"), plan("MOVE(direction='backward', distance=5)")), QUESTION)
    assert grounded("MOVE(direction='backward', distance=5)", several) == Ok(Guess())
    assert grounded("DESCEND(distance=6)", several) == Err(QUESTION)


@pytest.mark.parametrize(("text", "right", "wrong"), [(text, right, wrong) for text, right, *wrong in GUESSES])
def test_a_right_guess_is_read_back_and_one_that_plain_facts_contradict_is_refused(listener, text, right, wrong):
    assert isinstance(listener.grounded(text, right, reading=LOST).value, Guess)
    assert [each for each in wrong if isinstance(listener.grounded(text, each, reading=LOST), Ok)] == []


@pytest.mark.parametrize(
    ("text", "proposal", "refusal"),
    [
        ("4m上げたって", "ASCEND(distance=40)", Refusal(Code.STEP_DIFFERS, name="4m上げたって")),
        ("風車へ行って、3m上げて", "ASCEND(distance=3)", Refusal(Code.STEP_DROPPED, name="風車へ")),
        ("まだ着陸しないで", "LAND()", Refusal(Code.NEGATED, name="着陸しないで")),
    ],
)
def test_a_refusal_quotes_the_words_that_contradict_the_plan(listener, text, proposal, refusal):
    assert listener.grounded(text, proposal, reading=LOST) == Err(refusal)


@pytest.mark.parametrize(
    ("text", "proposal", "unused"),
    [
        ("ぬらりと北へ9m進んで", "MOVE(direction='north', distance=9)", ("ぬらりと",)),
        ("作業員がいる、左6m", "MOVE(direction='left', distance=6)", ("作業員がいる",)),
        ("ゆっくり風車へ行って", "GOTO(place='風車')", ("ゆっくり",)),
        ("ゆっくり風車へ行って", "GOTO(place='風車', pace='slow')", ()),
        ("風車へ行って、写真を撮って", "GOTO(place='風車')", ("写真を撮って",)),
        ("ここには降りないで帰還して", "RTH()", ("ここには降りないで",)),
        ("店じまいだ", "RTH()", ("店じまいだ",)),
    ],
)
def test_a_guess_names_the_words_that_it_does_not_rest_on(listener, text, proposal, unused):
    assert listener.grounded(text, proposal, None, LOST) == Ok(Guess(unused))


def test_the_readers_own_guess_keeps_its_own_unused_words_and_meets_the_same_facts(listener):
    reading = Unread(LOST.refusal, plan(EAST), ("ずいと",))
    assert listener.grounded("東へ10m", EAST, reading=reading) == Ok(Guess(("ずいと",)))
    assert listener.grounded("東へ1m", EAST, reading=reading).error.code is Code.STEP_DIFFERS


def test_a_sites_own_words_and_the_telling_part_of_a_name_are_facts():
    places = {name: {"north_m": 9, "east_m": 0} for name in ("第二水門", "第二倉庫")}
    listener = Listener(configured(site={"places": places}, vocabulary={"synonyms": {"海側": "東"}}))
    verdicts = [
        isinstance(listener.grounded(text, proposal, reading=LOST), Ok)
        for text, proposal in [
            ("海側へ10m", EAST),
            ("山側へ10m", EAST),
            ("水門まで", "GOTO(place='第二水門')"),
            ("水門まで", "GOTO(place='第二倉庫')"),
        ]
    ]
    assert verdicts == [True, False, True, False]


def test_a_halt_after_a_climb_by_a_distance_accounts_for_the_height_that_it_ends_at():
    text, plan = "ズンドコ10m上がって高度30mで止まって", "ASCEND(distance=10); HOVER()"
    assert Listener(SITE).verdict(text, plan) == "held"
