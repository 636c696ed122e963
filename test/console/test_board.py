import cmath

import pytest
import shapely
from console.harness import HOVERING, STOPPED, held

from nllm_ros.console.board import MOST_LINES, Board
from nllm_ros.console.chart import MOST_POINTS, chart
from nllm_ros.console.examples import Examples
from nllm_ros.domain.config import Config
from nllm_ros.domain.docket import Docket
from nllm_ros.domain.vehicle import Anchor, Pose
from nllm_ros.domain.wire import Approval, Decision


def refusal(text):
    return Decision(id=text, verdict="refused", layer="policy", reply="だめ", text=text)


def test_a_page_gets_each_line_once_and_a_new_page_gets_them_all():
    board = Board()
    board.hear(refusal("a"), 0)
    first = board.view("", 0)
    board.hear(refusal("b"), 1)
    assert [line["text"] for line in board.view(first["cursor"], 1)["lines"]] == ["b"]
    assert [line["text"] for line in board.view("", 1)["lines"]] == ["a", "b"]


def test_a_cursor_from_before_a_restart_starts_the_page_afresh():
    board = Board()
    board.hear(refusal("a"), 0)
    view = board.view(Board().view("", 0)["cursor"], 0)
    assert (view["continues"], len(view["lines"])) == (False, 1)


def test_only_the_latest_lines_are_kept():
    board = Board()
    for number in range(MOST_LINES + 5):
        board.hear(refusal(str(number)), 0)
    assert [line["text"] for line in board.view("", 0)["lines"]] == [str(n) for n in range(5, MOST_LINES + 5)]


def test_a_card_counts_down_and_goes_when_answered_or_lapsed():
    board = Board()
    board.hear(held("answered"), 100)
    board.hear(held("ignored"), 100)
    board.hear(refusal("answered"), 105)
    assert [(card["id"], card["left_s"]) for card in board.view("", 110)["held"]] == [("ignored", 20)]
    assert board.view("", 130)["held"] == []


def test_a_reply_shows_once_whether_or_not_a_decision_or_a_report_carries_it_too():
    board = Board()
    for now, message in enumerate(("だめ", refusal("a"), STOPPED, STOPPED, STOPPED.reply, "高度は5メートルです。")):
        board.hear(message, now / 10)
    board.hear(STOPPED, 60)
    replies = [line["reply"] for line in board.view("", 60)["lines"]]
    assert sorted(replies) == sorted(["だめ", STOPPED.reply, "高度は5メートルです。", STOPPED.reply])


def test_the_planned_path_shows_only_while_that_plan_flies():
    board, plan = Board(), held().model_copy(update={"verdict": "approved"})
    board.hear(plan, 0)
    board.hear(HOVERING.model_copy(update={"busy": plan.id}), 0)
    assert board.view("", 0)["path"] == plan.path
    board.hear(HOVERING, 1)
    assert board.view("", 1)["path"] == ()


def test_hovering_adds_nothing_to_the_track():
    board = Board()
    for north_m in (0, 0.2, -0.3, 5):
        board.hear(HOVERING.model_copy(update={"pose": Pose(north_m=north_m, altitude_m=20, airborne=True)}), 0)
    assert board.view("", 0)["track"] == [(0, 0), (5, 0)]


def test_a_zone_in_latitude_and_longitude_is_drawn_with_its_hole_once_there_is_an_anchor():
    def square(half):
        return [{"lat": 35 + half * n, "lon": 139 + half * e} for n, e in ((1, 1), (1, -1), (-1, -1), (-1, 1))]

    site = {"no_fly": {"町": {"outline": square(0.002), "holes": [square(0.001)]}}}
    config = Config.model_validate({"version": 1, "site": site})
    assert chart(config, None)["zones"] == []
    (zone,) = chart(config, Anchor(lat=35, lon=139))["zones"]
    assert [round(max(north_m for north_m, _ in ring)) for ring in zone["rings"]] == [222, 111]


def test_the_examples_are_those_that_work_from_where_the_vehicle_is(config):
    examples = Examples(config)
    on_ground = {example["text"] for example in examples.sayable_from(Pose(), None)}
    aloft = {e["text"]: e["verdict"] for e in examples.sayable_from(Pose(altitude_m=5, airborne=True), None)}
    assert "離陸して" in on_ground - set(aloft)
    assert {"A地点まで飛んで", "納屋まで飛んで"} <= set(aloft) - on_ground
    assert (aloft["高度55mまで上昇して"], aloft["高度200mまで上昇して"]) == ("held", "refused")


def test_a_place_in_latitude_and_longitude_is_offered_once_the_vehicle_has_given_the_anchor():
    site = {"places": {"北の畑": {"lat": 35.0005, "lon": 139}}}
    examples = Examples(Config.model_validate({"version": 1, "budget": {"hours": "any"}, "site": site}))
    offered = examples.sayable_from(HOVERING.pose, Anchor(lat=35, lon=139))
    assert offered[0] == {"text": "北の畑まで飛んで", "verdict": "approved"}


def test_a_zone_of_very_many_corners_is_thinned_and_keeps_its_shape():
    corners = [(100 + step % 2) * cmath.exp(2j * cmath.pi * step / 10_000) for step in range(10_000)]
    site = {"no_fly": {"町": [{"north_m": corner.real, "east_m": corner.imag} for corner in corners]}}
    (ring,) = chart(Config.model_validate({"version": 1, "site": site}), None)["zones"][0]["rings"]
    assert len(ring) <= MOST_POINTS
    assert shapely.Polygon(ring).area == pytest.approx(cmath.pi * 100.5**2, rel=0.03)


def kinds(board, now):
    return [line["kind"] for line in board.view("", now)["lines"]]


def test_a_docket_that_crosses_a_decision_neither_drops_a_card_nor_brings_one_back():
    board = Board()
    board.hear(held(), 0)
    board.hear(Docket(), 0.1)
    assert board.holds("p1", 0.1)
    board.hear(refusal("p1"), 5)
    board.hear(Docket(held=held(), left_s=25), 5.1)
    assert (board.holds("p1", 5.1), kinds(board, 5.1)) == (False, ["decision", "decision"])


def test_a_plan_from_the_docket_has_the_time_that_is_really_left_and_one_line():
    board = Board()
    board.hear(Docket(held=held(), left_s=8), 100)
    assert [card["left_s"] for card in board.view("", 101)["held"]] == [7]
    board.hear(held(), 101)
    assert kinds(board, 101) == ["decision"]


def test_a_plan_whose_approval_waits_for_a_slow_disk_is_not_called_forgotten():
    board = Board()
    board.hear(held(), 0)
    board.hear(Docket(answered=Approval(v=1, id="p1", approve=True)), 5)
    assert (board.holds("p1", 5), kinds(board, 5)) == (False, ["decision", "answer"])


def test_a_sentence_is_called_unanswered_once_and_not_while_the_model_reads_it():
    board = Board()
    for text in ("answered", "slow"):
        board.awaited.add("sentence", text, 0)
    board.hear(refusal("answered"), 0)
    for now in range(60):
        board.hear(Docket(reading="slow"), now)
    assert (kinds(board, 62), board.view("", 62)["waited_s"]) == (["decision"], 62)
    assert kinds(board, 70) == kinds(board, 80) == ["decision", "unanswered"]
