"""`nllm-ros flight-log` on logs written for the case, and on one that the real nodes wrote."""

import json
from datetime import datetime, timedelta, timezone

import numpy as np
import pytest
from logbook.logs import HOME, MORNING, UNSET, Log

from nllm_ros.audit.format import terrain_path
from nllm_ros.commander.store import snapshot_path
from nllm_ros.config.load import load_config
from nllm_ros.config.terrain_file import encode
from nllm_ros.domain.config import Config
from nllm_ros.domain.terrain import Terrain

FORM = "飛行年月日,飛行させた者の氏名,飛行概要,離陸場所,着陸場所,離陸時刻,着陸時刻,飛行時間,総飛行時間,飛行の安全に影響のあった事項"
REMARKS = "飛行の安全に影響のあった事項"


def columns(row, *names):
    return tuple(row[name] for name in names)


def test_the_file_is_the_form_in_utf8_with_a_bom_and_crlf(log):
    log.flight(610, north_m=80, altitude_m=149.97)
    output = log.folder / "log.csv"
    particulars = ["--pilot", "操縦者甲", "--licence", "123", "--registration", "JU0000000001", "--purpose", "点検"]
    assert log.run("--output", output, "--sheet", 7, "--specified-flight", "夜間", *particulars) == 0
    place = "北緯36.00000度 東経138.00000度"
    assert output.read_bytes().decode().split("\r\n") == [
        "\ufeff無人航空機の登録記号,JU0000000001,NR,7,,,,,,",
        FORM,
        "2027/04/01,操縦者甲（技能証明書番号 123）,目的：点検 ／ 経路：離陸場所から最大80m、最高高度149.9m ／ 特定飛行：夜間,"
        f"{place},{place},09:30,09:40,00:11,00:11,",
        ",,,,,,,,,",
        "記事,,,,,,,,,",
        "発生年月日,不具合事項,処置年月日,処置その他,確認者,,,,,",
        "",
    ]
    assert log.err == ""


def test_options_outrank_the_configuration_and_a_blank_is_pointed_out(log):
    log.flight(60)
    config = log.folder / "site.yaml"
    config.write_text("version: 1\nflight_log: {pilot: 甲, purpose: 測量, earlier_minutes: 90}", encoding="utf-8")
    (row,) = log.rows("--config", config, "--pilot", "乙")
    assert columns(row, "飛行させた者の氏名", "総飛行時間") == ("乙", "01:31")
    assert "測量" in row["飛行概要"]
    assert "--registration" in log.err


@pytest.mark.parametrize("earlier", ["120:30", "120.5", "１２０：３０"])
def test_the_total_counts_from_manufacture_and_includes_flights_that_are_not_listed(log, earlier):
    for _ in range(3):
        log.flight(120)
        log.wait(86400)
    (row,) = log.rows("--earlier-hours", earlier, "--since", "2027/4/2", "--until", "2027-04-02")
    assert columns(row, "飛行年月日", "飛行時間", "総飛行時間") == ("2027/04/02", "00:02", "120:34")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "＝1", "\t=1", "\r\n=1", "\u200b=1", " =1"])
def test_no_cell_is_read_as_a_formula(log, text):
    log.flight(60)
    heading, _, row, *_ = log.table(f"--pilot={text}", f"--registration={text}")
    assert (heading[1][0], row[1][0]) == ("'", "'")


def test_touching_down_does_not_end_a_flight_and_time_on_the_ground_is_not_counted(log):
    log.leg(120)
    log.wait(600)
    log.leg(60)
    (row,) = log.rows()
    assert columns(row, "離陸時刻", "着陸時刻", "飛行時間") == ("09:30", "09:43", "00:03")


@pytest.mark.parametrize("between", ["start", "reboot", "rest", "sleep"])
def test_a_restart_on_the_ground_or_a_long_rest_ends_a_flight(log, between):
    log.leg(60)
    log.wait(4000 if between == "rest" else 60)
    log.wall += timedelta(hours=between == "sleep")
    log.add(between)
    log.leg(60)
    first, second = log.rows()
    assert (first["離陸時刻"], second["総飛行時間"]) == ("09:30", "00:02")
    assert first[REMARKS] == second[REMARKS] == ""


def test_a_flight_is_dated_by_its_take_off_in_local_time(log):
    log.wall = datetime(2027, 3, 31, 14, 59, tzinfo=timezone.utc)
    log.flight(120)
    assert columns(log.rows()[0], "飛行年月日", "離陸時刻", "着陸時刻") == ("2027/03/31", "23:59", "翌00:01")


@pytest.mark.parametrize("in_the_air", [True, False])
def test_a_clock_that_is_set_late_dates_the_flight_and_does_not_lengthen_it(log, in_the_air):
    log.wall = UNSET
    log.fix("takeoff")
    log.hover(60)
    log.wall = MORNING if in_the_air else log.wall
    log.hover(60)
    log.fix("landing")
    log.wall = MORNING + timedelta(seconds=60)
    log.add("resume")
    assert columns(log.rows()[0], "飛行年月日", "離陸時刻", "飛行時間") == ("2027/04/01", "09:29", "00:02")


def test_a_clock_that_was_never_set_leaves_the_date_blank_even_after_a_later_boot(log):
    log.wall = UNSET
    log.flight(60)
    log.wall, log.monotonic = MORNING, 5
    log.flight(60)
    undated, dated = log.rows()
    assert columns(undated, "飛行年月日", "離陸時刻", "飛行時間") == ("", "", "00:01")
    assert "日時は不明" in undated[REMARKS]
    assert dated["離陸時刻"] == "09:30"
    assert "飛行報告（日時不明）" in log.report("--flight", 1).texts


def test_only_what_happens_in_the_air_is_a_safety_matter(log):
    log.add("stop", source="emergency_stop")
    log.wait(5)
    log.fix("takeoff")
    for _ in range(2):
        log.hover(60)
        log.add("stop", source="emergency_stop")
    log.add("incident", reply="GPSの測位が失われました。着陸させてください。")
    log.hover(10)
    log.fix("landing")
    log.wait(4)
    log.add("incident", reply="機体との通信が途絶えました。")
    assert log.rows()[0][REMARKS] == "09:31 緊急停止（計2回） ／ 09:32 GPSの測位が失われました"


def test_a_bridge_that_restarts_in_the_air_goes_on_with_the_same_flight(log):
    log.fix("takeoff")
    log.hover(60)
    log.wait(20)
    log.add("start")
    log.add("stop", source="start")
    log.hover(40)
    log.fix("landing")
    (row,) = log.rows()
    assert row["飛行時間"] == "00:02"
    assert row[REMARKS] == "09:31 飛行中に制御ソフトウェアが再起動しました ／ 飛行中の記録に30秒の途切れ"


def test_a_landing_that_was_never_seen_is_left_blank(log):
    log.fix("takeoff")
    log.hover(60)
    log.wait(86400)
    log.add("start")
    log.fix("landing")
    log.leg(60)
    cut_short, whole = log.rows()
    assert columns(cut_short, "着陸場所", "着陸時刻", "飛行時間") == ("", "", "00:01")
    assert "着陸の記録なし" in cut_short[REMARKS]
    assert whole[REMARKS] == ""


def test_a_landing_during_an_outage_is_marked_for_checking(log):
    log.fix("takeoff")
    log.hover(60)
    log.wait(300)
    log.fix("landing")
    assert "300秒の間に着陸" in log.rows()[0][REMARKS]


def test_up_a_hillside_the_form_names_the_area_and_gives_the_height_above_the_ground(log):
    rising = np.repeat(np.arange(-100, 301, 10, dtype=np.float32)[:, None], 21, axis=1)  # 1 in 1 to the north
    (log.folder / "hill.npz").write_bytes(encode(Terrain(HOME, -100, -100, 10, 500 + rising, 1, 5, "試験の丘")))
    field = [{"north_m": north, "east_m": east} for north, east in ((120, -9), (120, 9), (140, 9), (140, -9))]
    site = {"home": {"lat": HOME.lat, "lon": HOME.lon}, "areas": {"茶畑": field}, "terrain": {"file": "hill.npz"}}
    (log.folder / "site.yaml").write_text(json.dumps({"version": 1, "site": site}), encoding="utf-8")
    flown = load_config(log.folder / "site.yaml")
    log.add("start", "commander")
    snapshot_path(kept := log.folder / "audit" / "commander", flown.digest).write_text(flown.snapshot, encoding="utf-8")
    terrain_path(kept, flown.site.terrain.sha256).write_bytes(flown.site.terrain.data)
    for north_m in (130, 400):  # the second is past the edge of the terrain
        log.add("start", config=flown.digest)
        log.leg(20, north_m=north_m, altitude_m=160.05)
    assert [row["飛行概要"] for row in log.rows()] == [
        "経路：茶畑（離陸場所から最大130m、最高対地高度30m、離陸場所からの最高高度160m）",
        "経路：離陸場所から最大400m、離陸場所からの最高高度160m",
    ]


def test_places_are_named_as_they_were_on_the_day(log):
    places = {"駐車場": {"north_m": 0, "east_m": 3}, "水門": {"north_m": 80, "east_m": 0}}
    flown = Config.model_validate({"version": 1, "site": {"places": places}})
    log.add("start", "commander")
    snapshot_path(log.folder / "audit" / "commander", flown.digest).write_text(flown.snapshot, encoding="utf-8")
    log.add("start", config=flown.digest)
    log.leg(60, north_m=78)
    log.flight(60, north_m=78)
    today = log.folder / "today.yaml"
    today.write_text("version: 1\nsite: {places: {新水門: {north_m: 80, east_m: 0}}}", encoding="utf-8")
    kept, not_kept = log.rows("--config", today)
    assert kept["飛行概要"].startswith("経路：駐車場→水門→駐車場（")
    assert kept["離陸場所"].startswith("駐車場 北緯")
    assert not_kept["飛行概要"].startswith("経路：新水門（")


def test_an_edited_log_still_gives_the_record_but_says_so_and_fails(log):
    log.flight(60)
    (file,) = log.folder.glob("audit/bridge/*.jsonl")
    file.write_bytes(file.read_bytes().replace(b'"altitude_m":20', b'"altitude_m":10'))
    assert log.run() == 1
    assert "改変" in log.out.splitlines()[0]
    assert "has been edited" in log.err


@pytest.mark.parametrize("node", ["bridge", "commander"])
def test_one_ruined_line_does_not_cost_every_later_flight_its_record(log, node):
    log.decide("前の指示")
    log.flight(60)
    (file,) = log.folder.glob(f"audit/{node}/*.jsonl")
    file.write_bytes(b"\xff ruined\n" + file.read_bytes())
    log.flight(60)
    output = log.folder / "log.csv"
    assert log.run("--output", output, "--report", log.folder / "report.html") == 1
    assert f"{file}:1: not a record" in log.err
    heading, _, *rows = output.read_text(encoding="utf-8").splitlines()
    assert ("欠落" in heading, sum(row.startswith("2027/04/01") for row in rows)) == (True, 2)


def test_a_log_with_no_flight_gives_an_empty_form(log):
    log.add("start")
    assert log.rows() == []


def test_a_form_that_was_filled_in_by_hand_is_replaced_only_with_force(log):
    log.flight(60)
    output, report = log.folder / "log.csv", log.folder / "report.html"
    output.write_text("手書きの記事", encoding="utf-8")
    assert log.run("--output", output, "--report", report) == 2
    assert (output.read_text(encoding="utf-8"), report.exists()) == ("手書きの記事", False)
    assert log.run("--output", output, "--force") == 0
    assert FORM in output.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--report", "r.html", "--flight", "2"], "the log holds 1"),
        (["--flight", "1"], "--report"),
        (["--output", "r.html"], "--report writes"),
        (["--output", "same", "--report", "same"], "the same file"),
        (["--since", "2027-02-02", "--until", "2027-02-01"], "after --until"),
    ],
)
def test_options_that_cannot_be_met_are_refused_with_the_cause(log, monkeypatch, options, cause):
    monkeypatch.chdir(log.folder)
    log.flight(60)
    assert log.run(*options) == 2
    assert cause in log.err


def test_a_missing_log_or_an_impossible_fix_is_one_clear_error(log):
    assert log.run() == 2
    assert "audit log is not there" in log.err
    log.add("takeoff", lat=95, lon=0)
    assert log.run() == 2
    assert "bridge record 1: lat" in log.err


def test_a_report_holds_the_decisions_of_its_own_flight_only(log):
    for text in ("一回目", "二回目"):
        log.add("start")
        log.wait(1)
        log.decide(text)
        log.leg(20)
        log.wait(5)
    assert [cell for cell in log.report().cells if "回目" in cell] == ["二回目"]
    assert [cell for cell in log.report("--flight", 1).cells if "回目" in cell] == ["一回目"]


def test_decisions_are_placed_by_their_plans_when_the_commanders_clocks_differ(log):
    log.add("plan", id="x")
    log.leg(60)
    log.wall, log.monotonic = MORNING + timedelta(hours=5), 9000
    log.decide("離陸して", "approved")
    log.wait(30)
    log.decide("宙返りして")
    assert log.report().cells == ["09:30:00", "実行", "離陸して", "09:30:30", "拒否", "宙返りして"]


def test_a_report_shows_approvals_and_what_the_bridge_did_by_itself_once_each(log):
    log.fix("takeoff")
    for kind, node, data in [
        ("approval", "commander", {"approve": True, "by": "遅れた人", "pending": False}),
        ("approval", "commander", {"approve": False, "by": "監督", "pending": True}),
        ("progress", "bridge", {"state": "failed", "reply": "進みません。"}),
        ("resume", "bridge", {}),
        ("incident", "bridge", {"reply": "測位喪失。"}),
    ]:
        log.hover(10)
        log.add(kind, node, **data)
    log.add("progress", state="failed", reply="測位喪失。中止しました。")
    log.fix("landing")
    cells = [cell for cell in log.report().cells if ":" not in cell]
    assert cells == ["却下", "監督", "失敗", "進みません。", "停止解除", "異常", "測位喪失。"]


def test_markup_stays_text_and_the_page_fetches_nothing(log):
    markup = "</title></td><script>x</script><img src=y>"
    log.decide(markup, reply=markup, plan=markup)
    log.flight(60)
    page = log.report("--pilot", markup)
    assert page.texts.count(markup) == 4
    assert not {"script", "img", "link"} & set(page.tags)
    assert not {"src", "href"} & {name for name, _ in page.attributes}


def test_a_flight_of_the_real_nodes_is_recorded_and_reported(tmp_path, capsys):
    pytest.importorskip("rclpy", reason="needs ROS 2, or the ros extra")
    from support.stack import Stack

    with Stack(tmp_path, speedup=5) as stack:
        stack.fly("離陸して高度10メートルまで上昇して")
        stack.fly("A地点へ行って")
        assert stack.say("高度500メートルまで上昇して").verdict == "refused"
        assert stack.run("stop").returncode == 0
        assert stack.client.call("land")[0]
        bridge_log = stack.state_dir / "audit" / "bridge"
        stack.until(lambda: any(b'"landed"' in file.read_bytes() for file in bridge_log.glob("*.jsonl")))
    log = Log(stack.state_dir, capsys)
    (row,) = log.rows()
    assert row["飛行概要"].startswith("経路：A地点（離陸場所から最大4")
    assert row["着陸場所"].startswith("A地点 北緯")
    assert "緊急停止" in row[REMARKS]
    page = log.report()
    story = ["A地点へ行って", "拒否", "緊急停止", "［着陸］"]
    assert [cell for cell in page.cells if cell in story] == story
    assert page.tags.count("svg") == 3  # the map, inside its sheet, and the altitude plot


@pytest.mark.parametrize("byte", [b"#", b"\xff", b"\0", b"\n", b"7"])
def test_no_changed_byte_costs_flying_time_and_each_is_named(log, byte):
    log.flight(60)
    log.flight(60)
    (path,) = log.folder.glob("audit/bridge/*.jsonl")
    data = path.read_bytes()
    for at in range(0, len(data) - len(data.splitlines()[-1]) - 1, 211):
        if data[at : at + 1] != byte:
            path.write_bytes(data[:at] + byte + data[at + 1 :])
            assert log.run() == 1, at
            assert path.name in log.err
            assert log.out.splitlines()[-4].split(",")[8] == "00:02", at


def test_lost_records_are_a_warning_on_the_form_and_hide_no_reboot_of_the_host(log):
    log.add("start", config="")
    log.fix("takeoff")
    log.hover(60)
    log.wall, log.monotonic = log.wall + timedelta(seconds=120), 5.0
    log.add("lost", count=4)
    log.add("start", config="")
    log.hover(60)
    log.fix("landing")
    assert log.run() == 1
    assert "4 records" in log.err
    assert "欠落" in log.out
    assert log.out.splitlines()[2].split(",")[7] == "00:04"


@pytest.mark.parametrize("boots_in_1970", [True, False])
def test_a_flight_that_ended_with_the_power_cut_keeps_its_date_when_the_host_boots_days_later(log, boots_in_1970):
    log.fix("takeoff")
    log.hover(120)
    log.wall, log.monotonic = UNSET if boots_in_1970 else log.wall, 5.0
    log.add("start", config="")
    log.wall = MORNING + timedelta(days=3)  # by GPS
    log.fix("landing")
    (row,) = log.rows()
    assert columns(row, "飛行年月日", "離陸時刻", "着陸時刻", "飛行時間") == ("2027/04/01", "09:30", "", "00:02")
    assert row["飛行の安全に影響のあった事項"] == "着陸の記録なし（記録は飛行中に終了。飛行時間は要確認）"


def test_one_purpose_for_flights_at_two_sites_is_pointed_out(log):
    log.flight(60)
    log.rows("--purpose", "測量")
    assert "more than one site" not in log.err
    log.add("start", config="")
    log.add("takeoff", lat=35.0, lon=137.0)
    log.rows("--purpose", "測量")
    assert "more than one site" in log.err
