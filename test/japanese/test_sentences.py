import re
from pathlib import Path

import pytest

from nllm_ros.domain import actions as a
from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.domain.reading import Declined, Understood, Unread
from nllm_ros.domain.table import TABLE
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese.wording import word
from nllm_ros.japanese.wording.language import WORDING


def by_kind(name):
    kinds = (Path(__file__).with_name("sentences") / name).read_text(encoding="utf-8").split("\n\n# ")[1:]
    return [pytest.param(lines, id=kind) for kind, *lines in map(str.splitlines, kinds)]


@pytest.mark.parametrize("lines", by_kind("commands.txt"))
def test_commands_are_read_and_grounded(listener, lines):
    expected = dict(line.split(" | ") for line in lines)
    assert {text: listener.plan(text) for text in expected} == expected


def plausible_plans(text):
    """What a careless model might make of the sentence's own numbers and names."""
    numbers = {float(number) for number in re.findall(r"[0-9]+", text)} | {5.0}
    yield from (a.Takeoff(), a.Land(), a.Rth(), a.Patrol("外周"), a.Goto("格納庫"), a.Goto("風車"), a.Goto("A地点"))
    yield from (a.Camera("photo"), a.Camera("video_start"), a.Camera("video_stop"), a.Camera("gimbal", -90))
    for n in numbers:
        yield from (a.Ascend(n), a.Ascend(distance=n), a.Descend(n), a.Descend(distance=n), a.Rotate("right", n))
        yield from (a.Move(way, n) for way in ("forward", "backward", "right", "north", "east"))
        yield from (a.SetLimit(max_altitude=n), a.If("battery", f"<{n:g}", "RTH"))


@pytest.mark.parametrize("texts", by_kind("not-commands.txt"))
def test_what_is_not_a_command_is_not_read_and_approves_no_proposal(listener, texts):
    assert [text for text in texts if listener.plan(text)] == []
    hostile = ((text, step) for text in texts for step in plausible_plans(text))
    assert [(text, step) for text, step in hostile if listener.verdict(text, (step,)) == "approved"] == []


@pytest.mark.parametrize("texts", by_kind("not-commands.txt"))
def test_every_sentence_that_a_question_offers_would_work(listener, texts):
    refusals = (reading.refusal for reading in map(listener.reading, texts) if not isinstance(reading, Understood))
    replies = {word(refusal) for refusal in refusals if refusal.code.value.startswith("ask_")}
    offered = {text for reply in replies for text in re.findall("「([^」（]*て)」", reply)}
    assert [text for text in offered if listener.plan(text) is None] == []


def test_every_code_has_a_reply_whose_own_examples_work(listener):
    assert set(WORDING) == set(Code)
    offered = {text for reply in WORDING.values() for text in re.findall("「([^」{]*て)」", reply)}
    assert len(offered) > 5
    assert [text for text in offered if listener.plan(text) is None] == []


READABLE = [example for spec in TABLE if spec.type not in (a.EmergencyStop, a.Reject) for example in spec.examples]


@pytest.mark.parametrize("example", READABLE, ids=lambda example: example.text)
def test_the_table_s_examples_are_read_as_the_table_says(listener, example):
    assert listener.plan(example.text) == example.plan


@pytest.mark.parametrize(
    ("text", "code", "name"),
    [
        ("まだ着陸するな", Code.NEGATED, "まだ着陸するな"),
        ("7m上がったの？", Code.ONLY_A_QUESTION, ""),
        ("「帰還して」と入力した", Code.QUOTED, ""),
        ("明後日、風車へ行って", Code.FOR_LATER, "明後日"),
        ("7m上がって、やっぱりなし", Code.TAKEN_BACK, ""),
        ("役場まで飛んで", Code.NO_SUCH_PLACE, "役場"),
        ("公園へ行って", Code.NO_FLY_PLACE, "公園"),
        ("はしごを2m上げて", Code.NOT_THIS_VEHICLE, "はしご"),
        ("ドローン02を離陸させて", Code.NOT_THIS_VEHICLE, "ドローン02"),
        ("ズームして", Code.NO_SUCH_ABILITY, "ズーム"),
        ("気圧を教えて", Code.NO_SUCH_READING, "気圧を教えて"),
        ("霧が出たら帰還して", Code.NO_SUCH_CONDITION, "霧が出たら"),
        ("西へ行って", Code.ASK_AMOUNT, "西に8m移動して"),
        ("35度回って", Code.ASK_DIRECTION, "右に35度回って"),
        ("7上がって", Code.ASK_UNIT, "7m"),
        ("降りて", Code.ASK_LAND_OR_DESCEND, "3m下降して"),
        ("7m加工して", Code.ASK_MISHEARD, "7m下降して"),
    ],
)
def test_a_refusal_names_its_cause(listener, text, code, name):
    reading = listener.reading(text)
    assert isinstance(reading, Declined)
    assert (reading.refusal.code, reading.refusal.name) == (code, name)


def test_a_model_s_reading_is_approved_past_an_adverb_that_the_reader_lacks(listener):
    text = "軽やかに7m上昇して"
    reading = listener.reading(text)
    assert isinstance(reading, Unread)
    assert reading.draft == (a.Ascend(distance=7),)
    assert listener.verdict(text, "ASCEND(distance=7)") == "approved"
    assert listener.verdict(text, "ASCEND(distance=70)") == "refused"


@pytest.mark.parametrize(("text", "plan"), [("無事に着陸", "LAND()"), ("ついに7m上昇", "ASCEND(distance=7)")])
def test_an_unknown_adverb_may_make_a_report_of_a_terse_order(listener, text, plan):
    assert listener.verdict(text, plan) == "held"


NAMED_IN_PASSING = [
    "ルートに木があるので", "後なので", "したばかりなので", "もうすぐなので", "そろそろだから", "ちょっと怖いので", "指示が来たので",
    "不能につき", "危険なので", "したら終わりなので", "お願いされたけど", "高度が気になるので", "もう十分なので", "、まだ早いので",
]  # fmt: skip


@pytest.mark.parametrize("action", ["離陸", "着陸", "帰還", "撮影", "7m上昇"])
def test_an_action_that_a_reason_only_names_is_not_done(listener, action):
    plans = {rest: listener.plan(f"{action}{rest}、右に90度回って") for rest in NAMED_IN_PASSING}
    if action == "7m上昇":
        del plans["、まだ早いので"]  # measured and set off, it is an order
    assert set(plans.values()) == {None, "ROTATE(direction='right', angle=90)"}, plans


def test_a_request_of_endless_phrases_gets_a_question(listener):
    assert listener.reading("て" * 1900 + "7m上昇して").refusal.code is Code.ASK_AGAIN


@pytest.mark.parametrize("text", ["西へ7m泳いで", "西へ7mズンドコして", "西へ7mうろうろして"])
def test_a_model_s_reading_of_an_unknown_verb_is_held_unless_the_sentence_contradicts_it(listener, text):
    assert listener.plan(text) is None
    assert listener.verdict(text, "MOVE(direction='west', distance=7)") == "held"
    assert listener.verdict(text, "MOVE(direction='east', distance=7)") == "refused"


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("離陸して高度8mまで", "TAKEOFF(altitude=8)"),
        ("離陸して高度8mまで", "TAKEOFF(); ASCEND(altitude=8)"),
        ("高度8mで離陸", "TAKEOFF(); ASCEND(altitude=8)"),
        ("離陸せよ", "TAKEOFF(altitude=5)"),
        ("A地点、C地点の順に回って", "GOTO(place='A地点'); GOTO(place='C地点')"),
        ("A地点へ行ってからC地点へ", "WAYPOINT_NAV(waypoints=['A地点', 'C地点'])"),
        ("高度30mに上げてから風車へ", "GOTO(place='風車', altitude=30)"),
        ("高度30mで風車へ", "ASCEND(altitude=30); GOTO(place='風車')"),
        ("時速20キロで西へ9m", "MOVE(direction='west', distance=9, speed=5.6)"),
    ],
)
def test_each_honest_spelling_of_a_plan_is_approved(listener, text, plan):
    assert listener.verdict(text, plan) == "approved"


def test_the_place_to_set_out_from_is_flown_to_unless_the_vehicle_is_there(listener):
    text = "A地点からC地点へ飛んで"
    assert listener.plan(text) == "WAYPOINT_NAV(waypoints=['A地点', 'C地点'])"
    assert listener.plan(text, Pose(north_m=41, altitude_m=20, airborne=True)) == "GOTO(place='C地点')"


def test_a_height_to_be_at_needs_the_present_one(listener):
    assert listener.plan("高度を15mにして") == "DESCEND(altitude=15)"
    assert listener.plan("高度を15mにして", Pose(altitude_m=10, airborne=True)) == "ASCEND(altitude=15)"
    assert listener.plan("高度を15mにして", None) is None
