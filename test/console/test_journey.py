"""The console's own node, with the real commander and bridge and the stand-in PX4."""

import re
import signal

import pytest
from console.harness import TOKEN, request
from replay.flight import holds, start_recording
from support.stack import Stack

from nllm_ros.cli.main import main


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
        expect(last).to_contain_text("150メートル未満")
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


def test_a_vehicle_is_brought_to_a_spot_by_fragments_alone_and_the_bag_replays(tmp_path, open_page, expect, capsys):
    bag = tmp_path / "bag"
    with Stack(tmp_path, speedup=5) as stack:
        start_recording(stack, bag)
        page = open_page(start_console(stack)[1])
        buttons, decisions = page.locator("#answers button"), stack.client.decisions
        expect(page.locator("#headline")).to_have_text("地上で待機中")

        def decided(act):
            before = len(decisions)
            act()
            return stack.until(lambda: len(decisions) > before and decisions[before])

        def say(text):
            page.get_by_label("指示").fill(text)
            return decided(lambda: page.keyboard.press("Enter"))

        def press(text):
            return decided(page.locator("#answers").get_by_role("button", name=text, exact=True).click)

        def position():
            pose = stack.vehicle.pose
            return pose.north_m, pose.east_m, pose.altitude_m

        def asks(decision):
            assert (decision.verdict, bool(decision.answers)) == ("refused", True), decision
            expect(buttons).to_have_text(list(decision.answers))

        def flies(decision, *north_east_altitude_m):
            assert decision.verdict == "approved", decision
            assert stack.client.ending_of(decision.id, 120).state == "done"
            spot = pytest.approx(north_east_altitude_m, abs=0.4)
            stack.client.poll(
                lambda: position() == spot and not stack.vehicle.moving, 30
            )  # it is done before it settles
            assert position() == spot
            expect(buttons).to_have_count(0)

        flies(say("離陸して"), 0, 0, 5)
        asks(say("上げて"))
        flies(press("5m"), 0, 0, 10)
        flies(say("あと2m"), 0, 0, 12)
        asks(say("右へ"))
        flies(say("6m"), 0, 6, 12)
        flies(say("行き過ぎ、2m戻して"), 0, 4, 12)
        stack.until(lambda: stack.vehicle.last_motion.age_s > 2.5)  # sooner, the same plan is taken for a double send
        flies(say("もう一回"), 0, 2, 12)
        asks(say("8m"))
        flies(say("北"), 8, 2, 12)
        flies(say("同じだけ西にも"), 8, -6, 12)
        assert say("ズンドコ3m上がって").read_back
        flies(say("はい"), 8, -6, 15)

        asks(say("下げて"))
        page.get_by_role("button", name="緊急停止", exact=True).click()
        expect(buttons).to_have_count(0)
        page.get_by_role("button", name="解除して再開").click()
        page.get_by_role("button", name="安全を確認した").click()
        expect(page.locator("#headline")).to_have_text("ホバリング中")
        assert [say(text).verdict for text in ("3m", "もう一回")] == ["refused", "refused"]

        stack.until(lambda: holds(bag, "decision", f'"{decisions[-1].id}"'))
        assert stack.kill("recorder", signal.SIGINT) == 0
    assert main(["replay", str(bag)]) == 0
    assert capsys.readouterr().out == f"{len(decisions)} decisions replayed, 0 different\n"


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


def test_a_survey_is_followed_across_a_restart_of_the_console_and_goes_on_by_its_button(tmp_path, open_page, expect):
    with Stack(tmp_path, speedup=5) as stack:
        page = open_page(start_console(stack)[1])
        page.locator("#examples").get_by_role("button", name="畑を").click()
        page.get_by_role("button", name="送信").click()
        expect(page.locator(".side .flight")).to_be_visible()
        page.get_by_role("button", name="はい").click()
        expect(page.locator("#action")).to_have_text("畑の測量")
        stack.until(lambda: stack.vehicle.jobs and stack.vehicle.jobs[-1].done >= 2)
        page.locator("footer").get_by_role("button", name="一時停止").click()
        expect(page.locator("#legend .covered")).to_be_visible()
        stack.until(lambda: not stack.vehicle.moving)

        stack.kill("console")
        (tmp_path / "console.log").unlink()
        link, port, token = start_console(stack).groups()
        page = open_page(link)
        job = stack.vehicle.jobs[-1]
        expect(page.locator("#job-left")).to_contain_text(f"{job.done} / {job.planned}枚　あと約")
        expect(page.locator("#legend .covered")).to_be_visible()
        assert len(request(int(port), "GET", "/captures", Authorization=f"Bearer {token}").json["captures"]) == job.done
        page.get_by_role("button", name="続きから").click()
        page.get_by_role("button", name="はい").click()
        expect(page.locator("#job-title")).to_have_text("畑の測量（完了）")
