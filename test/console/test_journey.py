"""The console's own node, with the real commander and bridge and the stand-in PX4."""

import re
import signal

import pytest
from console.harness import TOKEN, request
from support.stack import Stack


def start_console(stack):
    stack.start("console", port=0)
    return stack.until(
        lambda: re.search(r"Console: (http://127\.0\.0\.1:(\d+)/\?token=(\S+))\n", stack.output("console"))
    )


def test_a_newcomer_flies_a_whole_flight_with_nothing_but_what_the_page_offers(tmp_path, open_page, expect):
    with Stack(tmp_path, speedup=5) as stack:
        page = open_page(start_console(stack)[1])
        headline, last = page.locator("#headline"), page.locator("#lines li").last

        def send(example):
            page.locator("#examples").get_by_role("button", name=example).first.click()
            page.get_by_role("button", name="送信").click()

        expect(headline).to_have_text("地上で待機中")
        send("離陸して")
        expect(last).to_contain_text("完了しました（高度5メートル）")

        send("A地点まで飛んで")
        stack.until(lambda: stack.vehicle.pose.north_m > 39 and not stack.vehicle.busy)
        expect(page.locator("#track")).to_have_attribute("d", re.compile("L"))

        send("断られる例")
        expect(last).to_contain_text("高度150メートル未満")
        expect(last).to_contain_text("判定：")

        send("承認の例")
        expect(page.locator(".read-back")).to_contain_text("55メートル")
        assert not stack.client.poll(lambda: stack.vehicle.busy, 0.5)
        page.get_by_label("承認者の名前").fill("班長")
        page.get_by_role("button", name="承認する").click()
        stack.until(lambda: stack.vehicle.pose.altitude_m > 8)

        page.get_by_role("button", name="緊急停止", exact=True).click()
        expect(headline).to_have_text("緊急停止中")
        stack.until(lambda: stack.vehicle.latched and not stack.vehicle.moving)
        page.get_by_label("指示").fill("B地点まで飛んで")
        page.keyboard.press("Enter")
        expect(last).to_contain_text("kill_switch")

        page.get_by_role("button", name="解除して再開").click()
        page.get_by_role("button", name="安全を確認した").click()
        expect(headline).to_have_text("ホバリング中")

        page.locator("footer").get_by_role("button", name="着陸").click()
        expect(headline).to_have_text("地上で待機中")
        landed = stack.until(lambda: not stack.vehicle.pose.airborne and stack.vehicle.pose)
        assert (landed.north_m, landed.east_m) == pytest.approx((40, 0), abs=2)


def test_the_stop_over_http_works_with_the_commander_dead_and_is_not_confirmed_with_the_bridge_dead(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("NLLM_CONSOLE_TOKEN", TOKEN)
    with Stack(tmp_path, speedup=3) as stack:
        _, port, token = start_console(stack).groups()
        port = int(port)
        assert token == TOKEN
        stack.until(lambda: request(port, "GET", "/state").json["commander"])
        stack.fly("離陸して")
        assert stack.say("秒速2mで南へ140m進んで").verdict == "approved"
        stack.until(lambda: stack.vehicle.north_mps < -1.5)
        stack.kill("commander")

        assert request(port, "POST", "/stop", Authorization=None).status == 401
        assert request(port, "POST", "/stop", Origin="http://other.example").status == 403
        assert not stack.client.poll(lambda: stack.vehicle.latched, 0.5)
        assert request(port, "POST", "/stop").json["ok"]
        stack.until(lambda: stack.vehicle.latched and not stack.vehicle.moving)
        assert stack.vehicle.pose.airborne
        assert stack.vehicle.pose.north_m > -130
        stack.until(lambda: not request(port, "GET", "/state").json["commander"])

        stack.kill("bridge")
        assert request(port, "POST", "/stop").status == 504
        assert stack.kill("console", signal.SIGTERM) == 0
        assert "Traceback" not in stack.output("console")
