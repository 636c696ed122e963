import pytest
from console.harness import STOPPED, held

from nllm_ros.console.link import ServiceReply
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import Progress


def test_the_stop_needs_no_commander_and_returns_the_bridges_own_words(console):
    console.commander_up = False
    answer = console.post("/stop")
    assert answer.json == {"v": 1, "ok": True, "reply": STOPPED.reply, "connected": True, "authority": "us"}


def test_the_stop_is_sent_again_until_the_bridge_answers(console):
    console.stops_lost = 1
    assert console.post("/stop").status == 200
    assert console.sent == ["stop"]


def test_an_earlier_latch_or_answer_confirms_no_stop(console):
    console.show(latched=True)
    console.hear(STOPPED)
    console.stops_lost = 1000
    answer = console.post("/stop")
    assert (answer.status, answer.json["ok"]) == (504, False)
    assert "送信機" in answer.json["reply"]


@pytest.mark.parametrize("body", [b"{not json", b"x" * 100_000])
def test_whatever_a_monitor_puts_in_the_body_the_stop_goes(console, body):
    assert console.post("/stop", body).status == 200


def test_a_sentence_is_passed_on_as_typed(console):
    assert console.post("/say", {"text": "<b>１０ｍ</b> 上昇 🚁"}).status == 202
    assert console.sent == [("text", "<b>１０ｍ</b> 上昇 🚁")]


@pytest.mark.parametrize("text", ["上昇\0しないで", "上昇\ud800して"])
def test_a_sentence_that_ros_would_cut_is_refused(console, text):
    answer = console.post("/say", {"text": text})
    assert answer.status == 400
    assert "NUL" in answer.json["reply"]
    assert console.sent == []


def test_a_stop_word_beside_a_nul_still_stops(console):
    assert console.post("/say", {"text": "あ\0緊急停止"}).status == 400
    assert console.sent == ["stop"]


def test_a_typed_stop_needs_no_commander(console):
    console.commander_up = False
    assert console.post("/say", {"text": "きんきゅうていし！", "epoch": "old"}).status == 200
    assert console.sent[0] == "stop"


def test_with_the_commander_dead_a_word_for_halting_brakes_and_other_sentences_are_refused(console):
    console.commander_up = False
    console.show(busy="p1")
    assert console.post("/say", {"text": "上昇して"}).status == 503
    assert console.sent == []
    assert console.post("/say", {"text": "止まって"}).status == 503
    assert console.sent == ["hold"]


@pytest.mark.parametrize(("path", "body"), [("/say", {"text": "上昇して"}), ("/resume", {})])
def test_a_request_overtaken_by_a_stop_is_dropped(console, path, body):
    assert console.post(path, body | {"epoch": "e-0"}).status == 409
    assert console.sent == []
    assert console.post(path, body | {"epoch": "e-1"}).json["ok"]


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff\xfe\x00", b'{"text": 5}', b'{"txet": "a"}', b"[" * 50_000])
def test_a_malformed_body_is_refused(console, body):
    assert console.post("/say", body).status == 400
    assert console.sent == []


def test_an_oversized_body_is_refused(console):
    assert console.post("/say", {"text": "a" * 70_000}).status == 413


def test_only_a_plan_that_is_still_held_can_be_answered(console):
    console.hear(held("lapsed", expires_s=0))
    console.hear(held("waiting"))
    statuses = [
        console.post("/approval", {"v": 1, "id": plan_id, "approve": True}).status
        for plan_id in ("unknown", "lapsed", "waiting")
    ]
    assert statuses == [409, 409, 202]
    assert console.sent == [("approval", "waiting", True, "")]


def test_a_button_reports_what_the_bridge_made_of_it(console):
    console.outcome = ServiceReply(False, "パイロットが操縦しています。")
    answer = console.post("/land")
    assert (answer.status, answer.json["reply"]) == (409, "パイロットが操縦しています。")
    console.outcome = None
    assert console.post("/land").status == 504
    console.services_offered = False
    assert console.post("/land").status == 503


@pytest.mark.parametrize("path", ["/say", "/approval", "/hold", "/land", "/return_home", "/resume", "/stop"])
def test_only_the_stop_acts_after_the_pages_deadline(console, path):
    console.hear(held())
    body = {"/say": {"text": "上昇して"}, "/approval": {"v": 1, "id": "p1", "approve": True}}.get(path)
    now = console.get("/state").json["now"]
    assert console.post(path, body, **{"X-Act-By": str(now)}).json["ok"] is bool(console.sent) is (path == "/stop")
    assert console.post(path, body, **{"X-Act-By": str(now + 600)}).json["ok"]


def test_a_call_that_is_given_up_is_forgotten_and_its_outcome_is_not_claimed(console):
    console.outcome = None
    assert "届いたかどうか分かりません" in console.post("/land").json["reply"]
    assert (console.sent, console.last_call.cancelled()) == (["land"], True)


def test_the_battery_is_low_from_the_bridges_call_to_come_home_until_the_landing(console):
    console.hear(Progress(id=None, state="notice", code="time_to_come_home", reply="今すぐ帰還してください。"))
    assert console.get("/state").json["low_battery"]
    console.show(pose=Pose())
    assert not console.get("/state").json["low_battery"]
