"""The page in Chromium while the real nodes are killed and frozen. The tests share one `up`, and leave it whole."""

import os
import re
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from console.harness import request
from support.stack import COMMAND, Stack


class System:
    """What `up` or `demo` has started."""

    def __init__(self, stack, *command):
        stack.spawn("system", [*COMMAND, *command, "--proposer", "phrases", "--state-dir", stack.state_dir])
        self.stack, self.pid = stack, stack.processes["system"].pid
        found = stack.until(lambda: re.search(r"Console: (\S+:(\d+)/\?token=(\S+))\n", stack.output("system")))
        self.link, self.port, self.token = found[1], int(found[2]), found[3]

    def commands(self):
        pids = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        return {int(pid): Path(f"/proc/{pid}/cmdline").read_text() for pid in pids}

    def pid_of(self, node):
        return next((pid for pid, command in self.commands().items() if f"nodes.{node}" in command), None)

    def state(self):
        with suppress(ConnectionError):
            return request(self.port, "GET", "/state", Authorization=f"Bearer {self.token}").json

    def kill(self, node):
        os.kill(self.pid_of(node), signal.SIGKILL)
        self.stack.until(lambda: self.pid_of(node) is None)

    @contextmanager
    def without(self, node):
        """Killed, and not started again until the end."""
        with frozen(self.pid):
            self.kill(node)
            yield

    def hover(self):
        stack = self.stack
        stack.until(lambda: (s := self.state()) and s["commander"] and s["vehicle"] and s["age_s"] < 1)
        stamp = self.state()["vehicle"]["stamp"]  # the client hears nothing while the browser is waited for
        stack.until(lambda: (v := stack.vehicle) and v.stamp >= stamp and v.pose and not v.moving)
        if stack.vehicle.latched:
            stack.client.call("resume")
            stack.until(lambda: not stack.vehicle.latched)
        if not stack.vehicle.pose.airborne:
            stack.fly("離陸して")


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("faults"), speedup=2, start=()) as stack:
        system = System(stack, "up", "--config", stack.config, "--vehicle", stack.vehicle_url, "--console", "0")
        yield system
        assert "Traceback" not in stack.output("system")
        stack.kill("system", signal.SIGTERM)
        assert system.state() is None


@pytest.fixture
def page(system, open_page, expect):
    system.hover()
    page = open_page(system.link)
    expect(page.locator("#headline")).to_have_text("ホバリング中")
    return page


def hold_a_plan(page, expect, altitude_m=55):
    page.fill("#sentence", f"高度{altitude_m}mまで上昇して")
    page.click("#send")
    expect(page.locator(".approve")).to_be_enabled()
    return page.locator(".answer.held b").last


def test_a_killed_console_comes_back_at_its_link_with_the_held_plan_and_the_open_pages_stop_works(
    system, page, open_page, expect
):
    hold_a_plan(page, expect)
    with system.without("console"):
        expect(page.locator("#headline")).to_have_text("サーバーにつながりません")
        expect(page.locator(".approve")).to_have_count(0)
    expect(page.locator("#lines")).to_contain_text("再起動しました")
    for shown in (page, open_page(system.link)):
        expect(shown.locator(".read-back")).to_contain_text("55メートル")
        expect(shown.locator(".waiting")).to_have_count(1)
    page.click("#stop")
    expect(page.locator("#headline")).to_have_text("緊急停止中")
    expect(page.locator(".approve, .waiting")).to_have_count(0)
    assert not [command for command in system.commands().values() if system.token in command]


def test_a_stop_pressed_while_the_console_is_down_arrives_when_it_is_back(system, page, expect):
    with system.without("console"):
        page.click("#stop")
        expect(page.locator("#notice")).to_contain_text("送信機で操作")
    expect(page.locator("#headline")).to_have_text("緊急停止中")
    expect(page.locator("#notice")).to_be_hidden()


def test_an_approval_needs_a_name_and_then_shows_it_in_place_of_the_waiting_label(system, page, expect):
    label = hold_a_plan(page, expect, 90)
    expect(label).to_have_text("！承認待ち")
    page.click(".approve")
    expect(page.locator(".nameless")).to_be_visible()
    page.keyboard.type("<b>班長")
    page.click(".approve")
    expect(label).to_have_text("承認済み（<b>班長）")
    expect(page.locator("#headline")).to_have_text("実行中")
    page.click("[data-service=hold]")
    expect(page.locator("#headline")).to_have_text("ホバリング中")


def test_what_is_sent_just_after_the_commander_died_is_reported_and_its_held_plan_goes(system, page, expect):
    label = hold_a_plan(page, expect)
    page.fill(".approver", "班長")
    page.fill("#sentence", "北へ10m進んで")
    with system.without("commander"):
        page.evaluate("for (const button of document.querySelectorAll('.approve, #send')) button.click()")
        expect(page.locator(".answer.unanswered")).to_have_count(2)
        expect(page.locator("#notice.failed")).to_contain_text("届いたかどうか分かりません")
        expect(page.locator("#headline")).to_have_text("指示の受付が止まっています")
        expect(page.locator(".approve")).to_have_count(0)
    expect(page.locator("#headline")).to_have_text("ホバリング中")
    expect(page.locator("#notice")).to_be_hidden()
    expect(label).to_have_text("承認の依頼")
    assert (system.state()["held"], system.state()["vehicle"]["busy"]) == ([], None)


@pytest.mark.parametrize("node", ["console", "bridge"])
def test_a_landing_that_the_page_gave_up_on_does_not_happen_when_a_frozen_node_wakes(system, page, expect, node):
    with frozen(system.pid_of(node)):
        page.click("[data-service=land]")
        expect(page.locator("#notice.failed")).to_contain_text("届いたかどうか分かりません")
    expect(page.locator("#notice")).to_be_hidden()
    assert (page.inner_text("#headline"), page.inner_text("#mode")) == ("ホバリング中", "ホールド")


def test_with_the_bridge_dead_the_page_says_that_its_buttons_are_dead_until_it_is_back(system, page, expect):
    with system.without("bridge"):
        expect(page.locator("#dead")).to_have_text("ボタンは効きません。送信機で操作してください。")
        page.click("[data-service=land]")
        expect(page.locator("#notice.failed")).to_contain_text("送信機で操作")
    expect(page.locator("#headline")).to_have_text("緊急停止中")
    for gone in ("#dead", "#notice"):
        expect(page.locator(gone)).to_be_hidden()
    expect(page.locator("#mode")).to_have_text("ホールド")
    page.click("[data-service=return_home]")
    expect(page.locator("#headline")).to_have_text("緊急停止中・帰還中")
    page.click("#stop")
    expect(page.locator("#headline")).to_have_text("緊急停止中")


def test_the_demos_console_comes_back_at_its_link_and_no_other_run_shares_its_token(system, tmp_path):
    with Stack(tmp_path, vehicle="the demo's own", start=()) as stack:
        demo = System(stack, "demo", "--no-script", "--stay")
        demo.kill("console")
        assert "cursor" in stack.until(demo.state)
        assert demo.token != system.token
        stack.kill("system", signal.SIGTERM)
