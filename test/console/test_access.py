import socket

import pytest
from console.harness import TOKEN, held

from nllm_ros.console.access import Access, choose_token
from nllm_ros.console.server import Server
from nllm_ros.console.thread import ServerThread
from nllm_ros.domain.errors import UserError

ACTIONS = {
    "/stop": None,
    "/say": {"text": "離陸して"},
    "/approval": {"v": 1, "id": "p1", "approve": True},
    "/hold": None,
    "/land": None,
    "/return_home": None,
    "/resume": None,
}
READS = (
    "/",
    "/state",
    "/map",
    "/examples",
    "/captures",
    "/side",
    "/background?north_m=0&east_m=0&pixel_m=1&width=9&height=9",
)


def statuses(console, **headers):
    console.hear(held())
    posts = [console.post(path, body, **headers) for path, body in ACTIONS.items()]
    return {answer.status for answer in (*posts, *(console.get(path, **headers) for path in READS))}


def test_the_token_from_our_own_page_opens_every_route(console):
    assert statuses(console, Origin=f"http://127.0.0.1:{console.port}") == {200, 202}
    assert len(console.sent) == len(ACTIONS)


@pytest.mark.parametrize(
    "given", [None, "", "Bearer", "Bearer wrong", f"Basic {TOKEN}", f"Bearer {TOKEN}x", "Bearer é"]
)
def test_a_request_without_the_token_changes_and_shows_nothing(console, given):
    assert statuses(console, Authorization=given) == {401}
    assert console.sent == []


def test_a_token_in_the_address_opens_the_page_and_nothing_else(console):
    assert "緊急停止" in console.get(f"/?token={TOKEN}", Authorization=None).text
    assert console.post(f"/stop?token={TOKEN}", Authorization=None).status == 401
    assert console.sent == []


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1", ""])
def test_a_request_from_another_origin_changes_nothing_even_with_the_token(console, origin):
    assert statuses(console, Origin=origin) == {403}
    assert console.sent == []


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "localhost@other.example", "192.0.2.1"])
def test_a_request_under_another_name_changes_nothing_even_with_the_token(console, host):
    assert statuses(console, Host=host, Origin=f"http://{host}") == {403}
    assert console.sent == []


def test_a_link_that_is_only_followed_changes_nothing(console):
    assert {console.get(path).status for path in ACTIONS} == {405}
    assert console.sent == []


def test_a_wider_listener_answers_to_addresses_and_its_own_name_only():
    wide = Access(TOKEN, "0.0.0.0")
    assert all(map(wide.knows_host, ["192.0.2.1:8080", "[2001:db8::1]:8080", f"{socket.gethostname()}.local"]))
    assert not wide.knows_host("other.example:8080")


def test_the_page_cannot_be_framed_or_cached(console):
    headers = console.get("/").headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_only_the_pages_own_files_are_served(console):
    assert console.get("/static/main.js").status == 200
    assert console.get("/static/..%2Fserver.py").status == 404


def test_the_token_is_random_unless_given():
    assert choose_token("abc") == "abc"
    assert choose_token(None) != choose_token(None)
    assert len(choose_token("")) >= 22


def test_a_token_that_no_header_can_carry_is_refused_at_the_start():
    with pytest.raises(UserError, match="NLLM_CONSOLE_TOKEN"):
        choose_token("合言葉")


def test_the_link_carries_any_token_intact():
    assert Access("a&b+c", "::1").link(80) == "http://[::1]:80/?token=a%26b%2Bc"


def test_a_port_in_use_is_named(console, config):
    with pytest.raises(UserError, match=f"port {console.port}"):
        ServerThread(Server(config, console, Access(TOKEN, "127.0.0.1")), "127.0.0.1", console.port)
