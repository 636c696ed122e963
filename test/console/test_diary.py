"""The 飛行日誌 page, and its routes."""

from contextlib import closing

import pytest
from console.harness import Console
from logbook.logs import rows_of

from nllm_ros.cli.main import main
from nllm_ros.logbook.diary import Diary
from nllm_ros.logbook.entries import ITEMS

PHONE = (360, 640)
PILOT = {"id": "a", "entry": {"kind": "pilot", "name": "操縦者甲"}}
GOOD = {key: {"ok": True} for key in ITEMS}


@pytest.fixture
def console(config, tmp_path):
    with closing(Console(config, tmp_path)) as console:
        yield console


def inspection(**changes):
    entry = {"kind": "inspection", "day": "2027-04-01", "place": "圃場", "by": "点検者甲", "findings": GOOD}
    return {"id": "a", "entry": entry | changes}


def test_the_diary_is_behind_the_console_s_checks(console, tmp_path):
    assert console.get("/diary", Authorization=None).status == 401
    assert console.post("/diary", PILOT, Authorization=None).status == 401
    assert console.post("/diary", PILOT, Origin="http://elsewhere.invalid").status == 403
    assert Diary(tmp_path).read() == ([], [])


def test_an_entry_that_is_incomplete_or_too_large_is_refused_with_its_field(console, tmp_path):
    for body, status, cause in [
        (inspection(findings=GOOD | {"frame": {}}), 400, "点検項目が未記入"),
        (inspection(findings=GOOD | {"frame": {"ok": False}}), 400, "点検項目が未記入"),
        (inspection(findings={}), 400, "そろっていない"),
        (inspection(by="\u3000"), 400, "実施者が未記入"),
        (inspection(day="1970-01-01"), 400, "実施年月日"),
        (inspection(place="あ" * 101), 400, "実施場所が長すぎる"),
        (inspection(remarks="あ" * 20_000), 413, "長すぎる"),
        ("[" * 5000, 400, "形式"),
    ]:
        answer = console.post("/diary", body)
        assert (answer.status, cause in answer.json["reply"]) == (status, True), answer.text
    assert Diary(tmp_path).read() == ([], [])


def test_a_disk_that_fails_is_never_reported_as_a_record(console, tmp_path):
    (tmp_path / "diary").touch()
    answer = console.post("/diary", inspection())
    assert (answer.status, answer.json["ok"]) == (507, False)


def test_a_crew_keeps_the_whole_diary_on_a_phone(console, open_page, expect, tmp_path):
    page = open_page(console.link, PHONE)
    page.get_by_role("button", name="日誌").click()
    expect(page.locator("#today")).to_contain_text("まだ記録がありません")
    assert (page.locator(".item").count(), page.locator(":checked").count()) == (9, 0)

    def fill(form, **texts):
        for label, text in texts.items():
            page.locator(f"#{form}").get_by_label(label).fill(text)

    fill("inspection", 実施場所="<b>圃場</b>", 実施者="点検者甲")
    for item in page.locator(".item").all()[1:]:
        item.get_by_text("異常なし").click()
    record = page.get_by_role("button", name="日常点検を記録する")
    record.click()
    expect(page.locator(".item [value=ok]").first).to_be_focused()  # the one that was passed over
    page.locator(".item").first.get_by_text("異常あり").click()
    fill("inspection", 機体全般の異常の内容="ネジの緩み")
    assert page.evaluate("document.querySelector('main').scrollWidth") <= PHONE[0]

    page.route("**/diary", lambda route: (route.fetch(), route.abort()), times=1)  # the answer is lost
    record.click()
    expect(page.locator("#notice")).to_contain_text("記録できたか分かりません")
    record.click()
    expect(page.locator("#today")).to_contain_text("異常あり（機体全般）")
    assert (page.locator("#past-inspections li").count(), page.locator(":checked").count()) == (1, 0)

    page.get_by_role("button", name="操縦者", exact=True).click()
    fill("pilot", 氏名="操縦者乙")
    page.get_by_role("button", name="この人に交代する").click()
    expect(page.locator("#today")).to_contain_text("操縦者：操縦者乙")

    page.get_by_role("button", name="点検整備", exact=True).click()
    fill("maintenance", 整備の内容="<i>増し締め</i>", 実施理由="緩み", 実施場所="圃場", 実施者="整備員甲")
    page.locator("[name=hours]").fill("12")
    page.get_by_role("button", name="点検整備を記録する").click()
    expect(page.locator("#past-maintenance li")).to_contain_text("<i>増し締め</i>")

    expect(page.locator("#stop")).to_be_in_viewport(ratio=1)
    page.locator("#stop").click()
    expect(page.locator("#notice")).to_have_text("緊急停止を受け付けました。")
    assert set(console.sent) == {"stop"}
    page.get_by_role("button", name="操作卓へ戻る").click()
    expect(page.locator("#headline")).to_have_text("ホバリング中")

    assert main(["flight-log", str(tmp_path), "--output", str(tmp_path / "log.csv")]) == 0
    assert rows_of(tmp_path / "log-日常点検記録.csv")[2][2:4] == ["異常あり", "ネジの緩み"]
    assert rows_of(tmp_path / "log-点検整備記録.csv")[2][1:3] == ["12:00", "<i>増し締め</i>"]
