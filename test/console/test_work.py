"""The running action, a job's progress, its photographs, and a held plan's side view."""

from datetime import datetime, timedelta, timezone

import pytest
from console.harness import HOVERING, JOB, SURVEY, photograph
from console.maps import HOME, hill, site_in
from support.works import works

from nllm_ros.audit.log import AuditLog
from nllm_ros.commander.desk import Desk
from nllm_ros.console.album import BATCH, Album, as_drawn
from nllm_ros.console.board import Board
from nllm_ros.console.examples import Examples
from nllm_ros.console.recall import recall
from nllm_ros.console.side_view import side_view
from nllm_ros.domain.capture import CaptureNote
from nllm_ros.domain.taught import Datum, Taught, TaughtPlace
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import Decision, Outline, Progress


def view_after(*messages, **vehicle):
    board = Board()
    for message in (*messages, HOVERING.model_copy(update=vehicle)):
        board.hear(message, 0)
    return board.view("", 0)


def test_each_step_is_shown_as_the_action_that_was_said():
    line = {"text": "5m上がって、迂回して正門へ行って、撮影して", "dialogue": 1}
    decision = Desk(works(proposer="phrases")).judge(line)
    steps = range(1, sum(count for _, count in decision.outline.actions) + 1)
    shown = [view_after(decision, Progress(id="1", state="step", step=step), busy="1")["doing"] for step in steps]
    assert len(shown) > 3
    assert shown == [["5m上昇", "正門へ移動", "撮影"], *[["正門へ移動", "撮影"]] * (len(shown) - 2), ["撮影"]]


def test_a_job_that_is_confirmed_has_the_minutes_of_its_summary():
    desk = Desk(works(proposer="phrases"))
    summary, flown = (desk.judge({"text": text, "dialogue": 1}) for text in ("田んぼを高度30mで測量して", "はい"))
    photos = int(summary.reply.partition("写真")[2].partition("枚")[0])
    job = view_after(flown, busy=flown.id, jobs=(JOB.model_copy(update={"done": 0, "planned": photos}),))["job"]
    assert job["running"]
    assert f"約{job['minutes']}分" in summary.reply


def test_what_runs_beside_a_job_does_not_take_its_place():
    asides = [
        Decision(id=f"a{n}", verdict="approved", reply="", outline=Outline(actions=(), takes_the_helm=False))
        for n in range(400)
    ]
    view = view_after(SURVEY, *asides, Progress(id="a1", state="step", step=99), busy=SURVEY.id, jobs=(JOB,))
    assert (view["doing"], view["job"]["minutes"], view["job"]["go_on"]) == (["田んぼの測量", "帰還"], 5, None)


def test_the_job_on_offer_is_the_latest_unfinished_one():
    finished = JOB.model_copy(update={"title": "給水塔の点検", "done": JOB.planned})
    job = view_after(jobs=(JOB, finished))["job"]
    assert (job["title"], job["minutes"], job["go_on"]) == (JOB.title, None, "続きから")
    assert view_after(jobs=(finished,))["job"] is None


def test_a_job_begun_afresh_covers_the_ground_afresh_and_one_that_goes_on_does_not():
    going_on = SURVEY.model_copy(update={"id": "on", "actions": ("CONTINUE",)})
    assert view_after(SURVEY, going_on)["redone"] == []
    assert view_after(SURVEY, going_on, SURVEY.model_copy(update={"id": "again"}))["redone"] == ["on", SURVEY.id]


def test_photographs_come_in_batches_and_once_each():
    album = Album()
    for number in range(BATCH + 2):
        album.add(photograph(number, confirmed=number > 0))
    first = album.after(0)
    assert (len(first), len(album.after(first[-1].serial))) == (BATCH, 2)
    seen = album.latest
    for number, confirmed in ((0, True), (0, False), (1, True)):
        album.add(photograph(number, confirmed=confirmed))
    assert [entry.item for entry in album.after(seen)] == [photograph(0)]


@pytest.mark.parametrize(
    ("changes", "footprint"),
    [
        ({}, (60, 40, 0)),
        ({"east_m": 100}, (15, 10, 0)),
        ({"north_m": 300}, None),
        ({"pitch_deg": -45}, None),
        ({"confirmed": False}, None),
        ({"north_m": None}, None),
    ],
)
def test_a_confirmed_picture_that_looks_down_covers_ground_by_its_height_above_it(changes, footprint):
    album = Album()
    album.add(photograph(1, **changes))
    assert as_drawn(album.after(0), works().camera, HOME, hill(), (0, 0))[0].get("footprint") == footprint


def test_a_new_console_recalls_the_day_and_older_jobs_from_a_damaged_log(tmp_path):
    now, note = datetime.now(timezone.utc), CaptureNote(number=3, utc_s=0, text="ひび")
    log = AuditLog(tmp_path, "bridge")
    for days, item in ((2, photograph(1, job=None)), (2, photograph(2)), (0, photograph(3)), (0, note)):
        log.append(item.kind, item.model_dump(), now - timedelta(days), 0)
    log.append("capture", {"number": "none"}, now, 0)
    log.close()
    with next(log.folder.glob("*.jsonl")).open("ab") as file:
        file.write(b'{"v":1,"kind":"capture","da')
    assert list(recall(tmp_path, now).captures) == [(photograph(2), True), (photograph(3), False), (note, False)]
    assert not recall(tmp_path / "nowhere", now).captures


def test_the_side_view_finds_a_ridge_between_two_corners_and_passes_over_take_off_and_landing():
    view = side_view(((0, 0, 0), (0, 0, 42), (0, 200, 42), (0, 200, 0)), hill(), (0, 0), lands=True)
    assert view["path"] == [[0, 0], [0, 42], [200, 42], [200, 0]]
    assert view["least"] == {"along_m": 100, "altitude_m": 42, "gap_m": 12}
    assert max(view["ground"], key=lambda point: point[1]) == (100, 30)


def test_the_side_view_counts_from_the_take_off_point_and_claims_nothing_of_unknown_ground():
    assert side_view(((0, 0, 5), (0, 0, -10)), hill(), (0, 100))["least"]["gap_m"] == 20
    beyond = side_view(((300, 0, 9), (350, 0, 9)), hill(), (0, 0))
    assert (beyond["least"], {height for _, height in beyond["ground"]}) == (None, {None})
    assert side_view(((0, 0, 5), (9, 0, 5)), None, (0, 0))["ground"] is None


def test_on_a_slope_the_survey_on_offer_follows_the_ground(tmp_path):
    field = [{"north_m": north, "east_m": east} for north, east in ((0, 80), (0, 120), (30, 120), (30, 80))]
    config = site_in(tmp_path, terrain=True, areas={"茶畑": field})
    config = config.model_copy(update={"camera": works().camera, "budget": works().budget})
    assert "茶畑を対地40mで測量して" in [example["text"] for example in Examples(config).sayable_from(Pose(), HOME)]


def test_the_examples_offer_the_sites_jobs_and_what_was_taught():
    offered = Examples(works()).sayable_from(Pose(), HOME)
    for name in ("田んぼ", "給水塔", "管理棟", "朝の見回り"):
        assert any(example.get("job") and example["text"].startswith(name) for example in offered), name
    taught = Taught.of(TaughtPlace(name="水門", lat=36.2001, lon=138.1, datum=Datum(lat=36.2, lon=138.1)))
    assert "水門まで飛んで" in {each["text"] for each in Examples(works()).sayable_from(HOVERING.pose, HOME, taught)}
