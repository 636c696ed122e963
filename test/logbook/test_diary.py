"""The 日常点検記録, the 点検整備記録 and changes of pilot, from their entry to the forms."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from logbook.logs import MORNING, UNSET, rows_of

from nllm_ros.cli.main import main
from nllm_ros.logbook.diary import Diary, Unplaceable
from nllm_ros.logbook.entries import ITEMS, Finding, Inspection, Pilot

PILOT = "飛行させた者の氏名"
WORK = ("--detail", "プロペラを交換", "--reason", "欠け", "--place", "格納庫", "--by", "整備員甲")


def enter(log, kind, *options):
    return log.run(*options, command=("diary", kind))


def inspect(log, day, **faults):
    findings = {key: Finding(ok=key not in faults, remark=faults.get(key, "")) for key in ITEMS}
    Diary(log.folder).add(Inspection(day=day, place="圃場", by="点検者甲", findings=findings), "id", log.wall)


def pilots(log, *options):
    return [row[PILOT] for row in log.rows(*options)]


@pytest.fixture
def config(log):
    (log.folder / "site.yaml").write_text("version: 1\nflight_log: {pilot: 甲, licence: '1'}", encoding="utf-8")
    return "--config", log.folder / "site.yaml"


@pytest.mark.parametrize("bridge_clock", [UNSET, MORNING - timedelta(days=400), MORNING + timedelta(days=36500)])
def test_each_flight_has_the_pilot_of_its_take_off_whatever_the_clocks_say(log, config, bridge_clock):
    log.wall = bridge_clock
    log.fix("takeoff")
    assert enter(log, "pilot", "--name", "乙", "--licence", "2") == 0  # in the air
    log.hover(20)
    log.fix("landing")
    log.flight(20)
    enter(log, "pilot", "--name", "丙")
    log.leg(20)  # with the power still on
    assert pilots(log, *config) == ["甲（技能証明書番号 1）", "乙（技能証明書番号 2）", "丙"]
    assert "丙" in log.report(*config).texts
    assert not any("乙" in file.read_text(encoding="utf-8") for file in log.folder.glob("audit/*/*.jsonl"))


def test_an_entry_in_a_folder_where_no_bridge_has_run_is_kept_with_a_warning(tmp_path, capsys):
    assert main(["diary", "pilot", str(tmp_path), "--name", "乙"]) == 0
    assert "no bridge has run in" in capsys.readouterr().err
    assert [each.entry.name for each in Diary(tmp_path).latest(1)] == ["乙"]


def test_naming_the_same_pilot_again_splits_no_flight_and_the_option_still_outranks_all(log, config):
    log.leg(20)
    enter(log, "pilot", "--name", "甲", "--licence", "1")
    log.leg(20)
    assert len(pilots(log, *config)) == 1
    assert pilots(log, "--pilot", "丁")[0] == "丁"
    assert "outranks" in log.err


def test_a_change_made_on_another_host_goes_by_the_clock_and_is_refused_with_none(log):
    elsewhere = Diary(log.folder / "laptop")
    with pytest.raises(Unplaceable):
        elsewhere.add(Pilot(name="乙"), "a", UNSET)
    log.flight(20)
    elsewhere.add(Pilot(name="乙"), "a", log.wall - timedelta(seconds=5))
    log.flight(20)
    log.wall = MORNING - timedelta(days=1)
    log.flight(20)
    elsewhere.folder.rename(log.folder / "diary")
    assert pilots(log) == ["", "乙", "乙"]


def test_a_pilot_stays_in_force_when_the_audit_log_is_archived(log):
    log.flight(60)
    Diary(log.folder).add(Pilot(name="乙"), "a", log.wall)
    (log.folder / "audit").rename(log.folder / "archive")
    log.wait(60)
    log.flight(20)
    assert pilots(log) == ["乙"]


def test_the_inspections_follow_the_form_and_a_day_flown_without_one_is_noted(log):
    inspect(log, date(2027, 4, 1), propellers="=欠け")
    log.flight(20)
    log.wait(86400)
    log.flight(20)
    assert log.run("--output", log.folder / "日誌.csv", "--registration", "JU1") == 0
    assert "no 日常点検: 2027-04-02\n" in log.out
    rows = [[cell for cell in row if cell] for row in rows_of(log.folder / "日誌-日常点検記録.csv")]
    assert rows[0] == ["無人航空機の登録記号", "JU1", "NR", "1"]
    assert rows[3] == ["プロペラ", "外観、損傷、ゆがみ", "異常あり", "'=欠け"]
    assert [row[2] for row in rows[2:11]].count("異常なし") == 8
    assert rows[-3:] == [["圃場", "2027/04/01", "点検者甲"], [], ["日常点検の記録がない飛行日", "2027/04/02"]]
    assert "異常あり（プロペラ） 点検者甲" in log.report("--flight", 1).texts
    log.run("--until", "2027-04-01")
    assert "日常点検" not in log.err


def test_with_no_diary_only_the_flight_record_is_written(log):
    log.flight(20)
    assert log.run("--output", log.folder / "log.csv") == 0
    assert [path.name for path in log.folder.glob("*.csv")] == ["log.csv"]
    assert "no 日常点検: 2027-04-01" in log.out


def test_maintenance_has_the_total_flying_time_at_which_it_was_done(log):
    log.flight(60)
    assert enter(log, "maintenance", *WORK, "--date", "2027/4/1") == 0
    log.flight(120)
    log.wait(86400)
    log.flight(240)
    enter(log, "maintenance", *WORK, "--date", "2027-04-02", "--total-hours", "０：３０", "--remarks", "認証後")
    enter(log, "maintenance", *WORK, "--date", "2027-04-01")  # written up a day late
    assert log.run("--maintenance", log.folder / "m.csv", "--earlier-hours", "10") == 0
    _, columns, *rows = rows_of(log.folder / "m.csv")
    assert ",".join(columns) == "実施年月日,総飛行時間,点検、修理、改造及び整備の内容,実施理由,実施場所,実施者,備考"
    assert rows[0] == ["2027/04/01", "10:01", "プロペラを交換", "欠け", "格納庫", "整備員甲", ""]
    assert [row[1] for row in rows[1:]] == ["10:03", "00:30"]


def test_the_records_can_be_made_before_the_first_flight(log):
    enter(log, "maintenance", *WORK, "--date", "2027-03-01")
    assert log.run("--output", log.folder / "log.csv") == 0
    assert rows_of(log.folder / "log-点検整備記録.csv")[2][:2] == ["2027/03/01", "00:00"]


@pytest.mark.parametrize(("name", "cause"), [("甲" * 101, "at most 100"), ("\u3000\u200b", "blank")])
def test_a_name_that_is_too_long_or_blank_is_refused(log, name, cause):
    assert enter(log, "pilot", "--name", name) == 2
    assert cause in log.err
    assert not (log.folder / "diary").exists()


def test_writers_at_the_same_moment_lose_nothing_and_a_repeat_is_kept_once(log):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: Diary(log.folder).add(Pilot(name=f"操縦者{n}"), str(n), MORNING), [*range(8)] * 2))
    entries, faults = Diary(log.folder).read()
    assert (sorted(each.id for each in entries), faults) == (list("01234567"), [])


@pytest.mark.parametrize("damage", [None, b"\xff", b'{"v": 2}'])
def test_an_entry_that_is_gone_or_unreadable_is_named_and_the_rest_are_kept(log, damage):
    for day in ("2027-03-01", "2027-03-02"):
        enter(log, "maintenance", *WORK, "--date", day)
    first, second = sorted(log.folder.glob("diary/*"))
    first.write_bytes(damage) if damage else first.unlink()
    second.write_bytes(b"\xef\xbb\xbf" + second.read_bytes().replace(b"\n", b"\r\n"))
    assert log.run("--maintenance", log.folder / "m.csv") == 1
    assert (first if damage else second).name in log.err
    heading, _, row = rows_of(log.folder / "m.csv")
    assert ("欠落" in heading[4], row[0]) == (True, "2027/03/02")


def test_one_pilot_is_never_given_the_licence_of_another(log, config):
    log.flight(60)
    assert pilots(log, *config, "--pilot", "丁") == ["丁"]
    assert pilots(log, *config, "--pilot", "丁", "--licence", "4") == ["丁（技能証明書番号 4）"]
    assert pilots(log, *config, "--pilot", "甲") == ["甲（技能証明書番号 1）"]
