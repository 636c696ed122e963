import re
from pathlib import Path

import pytest

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.reading import Declined, Unread
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.render import render
from nllm_ros.domain.table import TABLE
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese.speak.refusals.language import WORDING


def by_kind(name):
    kinds = (Path(__file__).with_name("sentences") / name).read_text(encoding="utf-8").split("\n\n# ")[1:]
    return [pytest.param(lines, id=kind) for kind, *lines in map(str.splitlines, kinds)]


def read_back(listener, text):
    reading = listener.reading(text)
    is_held = isinstance(reading, Unread) and reading.draft and listener.verdict(text, reading.draft) == "held"
    return f"? {render(reading.draft)}" if is_held else None


@pytest.mark.parametrize("lines", by_kind("commands.txt"))
def test_commands_are_read_and_grounded(listener, lines):
    expected = dict(line.split(" | ") for line in lines)
    assert {text: listener.plan(text) or read_back(listener, text) for text in expected} == expected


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
    hostile = ((text, step) for text in texts[::8] for step in plausible_plans(text))
    assert [(text, step) for text, step in hostile if listener.verdict(text, (step,)) == "approved"] == []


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
        ("C地点には着陸しないでください", Code.NEGATED, "C地点には着陸しないでください"),
        ("7m上がったの？", Code.ONLY_A_QUESTION, "上がったの?"),
        ("「帰還して」と入力した", Code.QUOTED, "帰還して」と"),
        ("鳥がいる、右4m", Code.NO_REQUEST, "いる、右4m"),
        ("明後日、風車へ行って", Code.FOR_LATER, "明後日"),
        ("20分後に離陸して", Code.FOR_LATER, "20分後"),
        ("7m上がって、やっぱりなし", Code.TAKEN_BACK, "なし"),
        ("役場まで飛んで", Code.NO_SUCH_PLACE, "役場"),
        ("公園へ行って", Code.NO_FLY_PLACE, "公園"),
        ("A地点、畑の順に巡回して", Code.AREA_IS_NO_PLACE, "畑"),
        ("畑、A地点、B地点の順で回って", Code.AREA_IS_NO_PLACE, "畑"),
        ("畑を経由してA地点へ行って", Code.AREA_IS_NO_PLACE, "畑"),
        ("ドローン02を離陸させて", Code.NOT_THIS_VEHICLE, "ドローン02を"),
        ("高橋さん、ズンドコ右へ4m", Code.NOT_THIS_VEHICLE, "高橋さん"),
        ("ズームして", Code.NO_SUCH_ABILITY, "ズーム"),
        ("霧が出たら帰還して", Code.NO_SUCH_CONDITION, "霧が出たら"),
        ("ズンドコが済んでから離陸して", Code.NO_SUCH_CONDITION, "ズンドコが済んでから"),
        ("西へ行って", Code.ASK_AMOUNT, "西に8m移動して"),
        ("写真を30枚撮って", Code.ASK_AMOUNT, "写真を撮って"),
        ("35度回って", Code.ASK_DIRECTION, "右に35度回って"),
        ("6時の方向を向いて", Code.ASK_DIRECTION, "右に180度回って"),
        ("降りて", Code.ASK_LAND_OR_DESCEND, "3m下降して"),
        ("風車の周りを半径25mで回って", Code.ASK_ORBIT, "風車の周りを半径25mで時計回りに1周して"),
        ("右斜め前に4m進んで", Code.ASK_ONE_AT_A_TIME, "前に3m移動してから右に3m移動して"),
        ("えーと", Code.NO_REQUEST, ""),
    ],
)
def test_what_is_surely_no_order_is_declined_with_its_cause(listener, text, code, name):
    assert listener.reading(text) == Declined(Refusal(code, name=name))


@pytest.mark.parametrize(
    ("text", "code", "name"),
    [
        ("はしごを2m上げて", Code.NOT_THIS_VEHICLE, "はしご"),
        ("気圧を教えて", Code.NO_SUCH_READING, "気圧を教えて"),
        ("7上がって", Code.ASK_UNIT, "7m上昇して"),
        ("-7m上昇して", Code.UNKNOWN_WORDING, "-7m"),
        ("朝の見回りは飛ばして", Code.UNKNOWN_WORDING, "は飛ばして"),
        ("電池が3割を切ったら写真を撮って", Code.ASK_RULE, "バッテリーが40%以下になったら帰還して"),
        ("着陸して、北へ4m進んで", Code.ASK_ORDER, "北に4m移動してから着陸して"),
        ("上昇しながら前に4m進んで", Code.ASK_ONE_AT_A_TIME, "3m上昇してから前に4m移動して"),
        ("ズンドコして", Code.UNKNOWN_WORDING, "ズンドコして"),
        ("ズンドコ節", Code.NO_REQUEST, ""),
    ],
)
def test_what_a_model_may_yet_read_has_its_cause_and_no_guess(listener, text, code, name):
    reading = listener.reading(text)
    assert (type(reading), reading.refusal, reading.draft) == (Unread, Refusal(code, name=name), ())


@pytest.mark.parametrize(
    ("text", "code", "plans"),
    [
        ("4m下がって", Code.ASK_DIRECTION, {(a.Descend(distance=4),), (a.Move("backward", 4),)}),
        ("高度30m上昇", Code.ASK_ALTITUDE_OR_DISTANCE, {(a.Ascend(30),), (a.Ascend(distance=30),)}),
        ("北 にじゅう メートル", Code.ASK_WHICH, {(a.Move("north", 10),), (a.Move("north", 20),)}),
    ],
)
def test_several_readings_get_a_question_that_offers_each(listener, text, code, plans):
    reading = listener.reading(text)
    assert (reading.refusal.code, set(reading.plans)) == (code, plans)
    assert {listener.reading(offered).plan for offered in reading.refusal.name.split("」か「")} == plans


@pytest.mark.parametrize(
    ("text", "plan", "unused"),
    [
        ("軽やかに7m上昇して", "ASCEND(distance=7)", ("軽やかに",)),
        ("ゆっくり 着陸して", "LAND()", ("ゆっくり",)),
        ("明日も使うので、西へ4m動いて", "MOVE(direction='west', distance=4)", ("明日も使うので",)),
        ("7m加工して", "DESCEND(distance=7)", ()),
        ("コード9mまで効果", "DESCEND(altitude=9)", ()),
        ("7m上昇、えー、4m上昇", "ASCEND(distance=4)", ()),
        ("ホームに戻って写真を撮って", "GOTO(above='home'); CAMERA(action='photo')", ()),
    ],
)
def test_a_guess_names_the_words_that_it_leaves_out(listener, text, plan, unused):
    reading = listener.reading(text)
    assert (render(reading.draft), reading.unused) == (plan, unused)
    assert listener.verdict(text, plan) == "held"


@pytest.mark.parametrize(
    "text",
    [
        "て" * 1900 + "7m上昇して",
        "7m下がって、" * 250,
        "7m上昇してから" * 70 + "着陸して",
        "風車、" * 600 + "の順に回って",
        "メモ、" * 166,
    ],
)
def test_a_sentence_past_the_parser_s_bounds_is_declined(listener, text):
    assert listener.reading(text) == Declined(Refusal(Code.UNKNOWN_WORDING, name=text[:30] + "…"))


NAMED_IN_PASSING = [
    "ルートに木があるので", "後なので", "したばかりなので", "もうすぐなので", "そろそろだから", "ちょっと怖いので", "指示が来たので",
    "不能につき", "危険なので", "したら終わりなので", "お願いされたけど", "高度が気になるので", "もう十分なので", "、まだ早いので",
]  # fmt: skip


@pytest.mark.parametrize("action", ["離陸", "着陸", "帰還", "撮影", "7m上昇"])
def test_a_reason_that_is_not_on_the_list_flies_nothing_unasked(listener, action):
    plans = {rest: listener.plan(f"{action}{rest}、右に90度回って") for rest in NAMED_IN_PASSING}
    assert set(plans.values()) == {None}, plans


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
