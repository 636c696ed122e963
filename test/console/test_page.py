"""The page in real Chromium, against the real server."""

import pytest
from console.harness import TOKEN, held, question
from console.screens import MARKUP, SCREENS, UNCOVERED, press

from nllm_ros.domain.config import Config
from nllm_ros.domain.steps import Rule
from nllm_ros.domain.vehicle import Pose, Tightened
from nllm_ros.domain.wire import Decision, Progress

RULE = Rule(sensor="battery", comparison="<", threshold=30, action="RTH")
STANDING = {"recording": True, "rules": (RULE,), "tightened": Tightened(max_altitude_m=30, max_speed_mps=2.5)}
GROUNDED = Pose()
BARS = [  # what telemetry changes; the tone, the headline, and other words that must be in view
    ({"battery_pct": 20}, "warn", "ホバリング中", "バッテリー残量が少なくなっています。帰還か着陸を"),
    ({"battery_pct": 20, "busy": "p1"}, "warn", "実行中", "バッテリー残量が少なく"),
    ({"battery_pct": 20, "latched": True}, "stop", "緊急停止中", "バッテリー残量が少なく"),
    ({"battery_pct": None}, "warn", "ホバリング中", "バッテリー残量が分かりません"),
    ({"gps": False}, "warn", "ホバリング中", "測位できていません"),
    ({"latched": True, "mode": "return"}, "stop", "緊急停止中・帰還中", "近づかないで"),
    ({"latched": True, "mode": "land", "pose": None}, "stop", "緊急停止中・着陸中", "近づかないで"),
    ({"latched": True, "north_mps": 4}, "stop", "緊急停止中・機体は動いています", "近づかないで"),
    ({"latched": True, "pose": None}, "stop", "緊急停止中・位置不明", "分かりません"),
    ({"latched": True, "mode": "land", "pose": GROUNDED}, "stop", "緊急停止中", "モーターが回っています"),
    ({"latched": True, "pose": GROUNDED, "armed": False}, "stop", "緊急停止中", "モーターは止まっています"),
    ({"latched": True, "authority": "pilot"}, "warn", "送信機で操縦中", "この操縦は止めていません"),
    ({"authority": "failsafe"}, "warn", "フェイルセーフ作動中", "ボタンでは機体を操作できません"),
    ({"authority": "failsafe", "pose": GROUNDED, "armed": False}, "warn", "解除待ち", "モーターは止まっています"),
    ({"connected": False, "pose": None}, "warn", "機体と通信できません", "目標まで飛び続ける"),
    ({"connected": False, "latched": True}, "warn", "機体と通信できません", "止まっているかは分かりません"),
    ({"mode": "return"}, "busy", "帰還中", ""),
    ({"climb_mps": -3}, "warn", "機体が動いています", "実行中の指示はありません"),
    ({"pose": GROUNDED}, "warn", "地上でモーター回転中", "近づかないで"),
    ({"deaf": True}, "warn", "機体に指令が届きません", "飛び続ける"),
    ({"overturned": True}, "stop", "機体が転倒しています", "送信機でモーターを止めて"),
]
_WEAKEST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const luminance = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const part = channels(colour)[index] / 255;
    return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  }, 0.05);
  const ground = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return channels(colour)[3] === 0 ? ground(node.parentElement) : colour;
  };
  return [...document.querySelectorAll("#app *")]
    .filter((node) => node.checkVisibility() && [...node.childNodes].some((child) => child.nodeValue?.trim()))
    .map((node) => {
      const ratio = luminance(getComputedStyle(node)[node instanceof SVGElement ? "fill" : "color"]) / luminance(ground(node));
      return [Math.max(ratio, 1 / ratio), node.textContent];
    })
    .sort((a, b) => a[0] - b[0])[0];
}"""


def test_the_gauges_show_the_vehicle(console, page, expect):
    expect(page.locator("#gauges dd")).to_have_text(["20.0", "0.0", "80", "12", "ホールド", "本システム"])
    console.show(battery_pct=None, gps=False, mode="position", authority="pilot")
    expect(page.locator("#gauges dd.alarm")).to_have_text(["不明", "なし", "送信機"])
    expect(page.locator("#headline")).to_have_text("送信機で操縦中")


def test_the_bar_says_what_telemetry_shows_and_is_calm_only_when_all_is_well(console, page, expect):
    for changes, tone, headline, words in BARS:
        console.show(**changes)
        expect(page.locator("#headline")).to_have_text(headline)
        expect(page.locator("#app")).to_contain_text(words, use_inner_text=True)
        expect(page.locator("#status")).to_have_attribute("data-tone", tone)
        console.show()
        expect(page.locator("#status")).to_have_attribute("data-tone", "calm")


def test_a_return_by_the_bridges_own_way_shows_though_px4_is_in_hold(console, page, expect):
    console.hear(Progress(id="home", state="notice", code="returning_by_own_way", reply="帰還します。"))
    console.show(latched=True, busy="home")
    expect(page.locator("#headline")).to_have_text("緊急停止中・帰還中")


def test_the_gauges_claim_nothing_that_cannot_be_known(console, page, expect):
    console.show(overturned=True, pose=Pose(altitude_m=-2.5, airborne=True))
    expect(page.locator("#altitude")).to_have_text("不明")
    console.show(connected=False, pose=None, battery_pct=None, gps=False)
    expect(page.locator("#gauges dd")).to_have_text(["不明"] * 6)


def test_rules_tightened_limits_and_a_recording_show_while_they_stand(console, page, expect):
    console.show(**STANDING)
    shown = ["● 録画中", "予約：バッテリー30%未満で帰還", "上限：高度30m", "上限：速度2.5m/s"]
    expect(page.locator("#standing li")).to_have_text(shown)
    console.show()
    expect(page.locator("#standing li")).to_have_count(0)


def test_on_a_phone_a_card_hides_no_warning(console, page, expect):
    page.set_viewport_size({"width": 390, "height": 844})
    console.hear(held())
    expect(page.locator(".approve")).to_be_enabled()
    console.show(connected=False)
    expect(page.get_by_text("目標まで飛び続ける")).to_be_visible()


def test_the_map_has_north_up_and_east_right(console, page, expect):
    expect(page.locator("#labels text")).to_contain_text(["A地点", "B地点", "給水塔", "民家"])
    console.show(pose=Pose(north_m=40, east_m=60, altitude_m=33, airborne=True))
    expect(page.locator("#altitude")).to_have_text("33.0")

    def centre(locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    home, vehicle = centre(page.locator("#home circle")), centre(page.locator("#vehicle circle"))
    assert vehicle == pytest.approx(centre(page.locator(".place").nth(1)), abs=1)  # B地点
    assert vehicle[0] - home[0] == pytest.approx((home[1] - vehicle[1]) * 60 / 40, abs=2)
    assert vehicle[0] > home[0]


@pytest.mark.parametrize(
    "config",
    [
        Config.model_validate(
            {
                "version": 1,
                "site": {
                    "places": {MARKUP: {"north_m": 40, "east_m": 0}},
                    "no_fly": {f"{MARKUP}区": {"north_m": -60, "east_m": 0, "radius_m": 10}},
                },
            }
        )
    ],
)
def test_markup_in_a_sentence_a_reply_or_a_name_stays_text(console, page, expect):
    console.hear(held(reply=MARKUP, text=MARKUP).model_copy(update={"plan": MARKUP}))
    console.hear(Progress(id=None, state="notice", reply=f"{MARKUP}。"))
    for selector in (".said", ".answer.held small", ".answer.notice", ".read-back", ".place-name", ".zone-name"):
        expect(page.locator(selector)).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_enter_that_confirms_a_conversion_sends_nothing_and_the_next_enter_sends(console, page, expect):
    ime = page.context.new_cdp_session(page)
    page.focus("#sentence")
    ime.send("Input.imeSetComposition", {"text": "離陸", "selectionStart": 2, "selectionEnd": 2})
    page.keyboard.press("Enter")
    ime.send("Input.insertText", {"text": "離陸"})
    expect(page.locator("#sentence")).to_have_value("離陸")
    page.keyboard.type("して", delay=100)
    with page.expect_response("**/say"):
        page.keyboard.press("Enter")
    assert console.sent == [("text", "離陸して")]


def test_safaris_confirming_enter_which_follows_the_composition_sends_nothing(page):
    page.fill("#sentence", "離陸")
    page.dispatch_event("#sentence", "keydown", {"key": "Enter", "keyCode": 229})
    assert page.input_value("#sentence") == "離陸"


def test_an_example_fills_the_box_and_history_brings_a_sentence_back_after_a_reload(console, page, expect):
    page.get_by_role("button", name="A地点まで飛んで").click()
    assert console.sent == []
    press(page, "#send", "/say")
    assert console.sent == [("text", "A地点まで飛んで")]
    page.reload()
    page.press("#sentence", "ArrowUp")
    expect(page.locator("#sentence")).to_have_value("A地点まで飛んで")


def test_a_sentence_that_was_not_taken_goes_back_into_the_box(console, page, expect):
    console.commander_up = False
    page.fill("#sentence", "3m上がって")
    press(page, "#send", "/say")
    expect(page.locator("#notice")).to_contain_text("動いていません")
    expect(page.locator("#sentence")).to_have_value("3m上がって")


def test_stale_data_looks_stale_until_telemetry_returns(console, page, expect):
    console.vehicle = None
    expect(page.locator("#headline")).to_have_text("機体の情報が届きません")
    expect(page.locator("#advice")).to_contain_text("秒前")
    expect(page.locator("#altitude")).to_have_css("text-decoration-line", "line-through")
    console.show()
    expect(page.locator("#altitude")).to_have_css("text-decoration-line", "none")


def test_without_its_server_the_page_goes_stale_and_claims_no_stop(console, page, expect):
    console.close()
    expect(page.locator("#headline")).to_have_text("サーバーにつながりません")
    expect(page.locator("#altitude")).to_have_css("text-decoration-line", "line-through")
    page.click("#stop")
    expect(page.locator("#notice.failed")).to_contain_text("送信機で操作")


def test_a_card_answers_for_its_own_plan_and_a_lapsed_one_goes(console, page, expect):
    console.hear(held("first"))
    expect(page.locator(".countdown")).to_contain_text("残り")
    assert page.get_attribute("#proposed", "d").count("L") == 1
    page.fill(".approver", "運航管理者")
    press(page, ".decline", "/approval")
    assert console.sent == [("approval", "first", False, "運航管理者")]
    console.hear(held("first", expires_s=1))
    expect(page.locator(".approve")).to_have_count(0)


def test_a_guess_shows_its_unused_words_as_text_and_takes_one_press_with_no_name(console, page, expect):
    console.hear(held().model_copy(update={"read_back": True, "unused": ("ぬらりと", MARKUP)}))
    expect(page.locator(".unused")).to_contain_text(f"ぬらりと／{MARKUP}")
    expect(page.locator(".approver")).to_be_hidden()
    press(page, ".approve", "/approval")
    assert console.sent == [("approval", "p1", True, "")]
    console.hear(Decision(id="p1", verdict="approved", reply="上昇します。", text="はい"))
    expect(page.locator(".said").last).to_have_text("はい")


def test_a_refusal_that_opens_with_its_label_says_it_once(console, page, expect):
    console.hear(Decision(id="d", verdict="refused", reply="実行しません。高すぎます。"))
    expect(page.locator(".answer")).to_have_text("✕ 実行しません高すぎます。")


def test_a_card_for_a_climb_points_to_no_line_on_the_map(console, page, expect):
    console.hear(held().model_copy(update={"path": ((5, 5, 20), (5, 5, 60))}))
    expect(page.locator(".course")).to_have_text("水平には動きません。最高高度60m")


def test_a_zone_too_small_to_show_round_its_name_is_named_on_zooming_in(page, expect):
    name = page.locator(".zone-name")
    expect(name).to_have_count(1)
    for _ in range(5):
        page.click("#zoom-out")
    expect(name).to_have_count(0)
    expect(page.locator("#site .zone")).to_have_count(1)


def test_resuming_takes_two_presses_and_a_new_stop_takes_back_the_first(console, page, expect):
    console.show(latched=True)
    page.click("#resume")
    expect(page.locator("#confirm")).to_be_visible()
    console.show(latched=True, epoch="e-2")
    expect(page.locator("#confirm")).to_be_hidden()
    page.click("#resume")
    assert console.sent == []
    press(page, "#really-resume", "/resume")
    assert console.sent == ["resume"]


def test_each_button_reaches_its_service(console, page):
    for name, path in (("一時停止", "/hold"), ("着陸", "/land"), ("帰還", "/return_home"), ("緊急停止", "/stop")):
        press(page, f"footer >> text={name}", path)
    assert console.sent[:4] == ["hold", "land", "return_home", "stop"]


def test_the_stop_goes_as_soon_as_it_is_touched_and_from_the_keyboard_too(console, page):
    with page.expect_response("**/stop"):
        page.press("#stop", "Space")
    page.hover("#stop")
    with page.expect_response("**/stop"):
        page.mouse.down()
    assert console.sent == ["stop", "stop"]


def test_the_page_works_in_a_browser_that_keeps_nothing(console, page):
    for storage in ("sessionStorage", "localStorage"):
        page.add_init_script(
            f"Object.defineProperty(window, '{storage}', {{ get() {{ throw new Error('denied'); }} }})"
        )
    page.reload()
    page.fill("#sentence", "撮影して")
    press(page, "#send", "/say")
    assert console.sent == [("text", "撮影して")]


def test_on_every_screen_the_stop_and_a_cards_buttons_are_in_view_and_large(console, page, expect):
    for number in range(40):
        console.hear(Decision(id=str(number), verdict="refused", layer="policy", reply="長" * 200, text="x" * 300))
    console.show(battery_pct=20, **STANDING)
    console.hear(held(expires_s=600, reply="とても長い復唱です。" * 30))
    expect(page.locator(".approve")).to_be_enabled()
    for screen, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#app")).to_have_css("height", f"{height}px")
        for button in page.locator("footer button, #send, #cards button").all():
            box, where = button.bounding_box(), f"{button.inner_text()} on a {screen}"
            assert button.evaluate(UNCOVERED), where
            assert min(box["width"], box["height"]) >= 44, where
        assert page.locator(".read-back").bounding_box()["height"] >= 40, screen
        assert page.evaluate("document.querySelector('#gauges').scrollWidth") <= width, screen


def test_on_every_screen_the_worst_news_leaves_the_buttons_and_the_headline_in_view(console, page, expect):
    console.show(latched=True, connected=False, **STANDING)
    console.outcome = None
    press(page, "[data-service=land]", "/land")
    console.vehicle = None
    expect(page.locator("#dead.surely")).to_be_visible()
    for screen, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#app")).to_have_css("height", f"{height}px")
        for part in page.locator("footer button, #headline, #notice").all():
            assert part.evaluate(UNCOVERED), f"{part.inner_text()} on a {screen}"


def test_all_text_has_a_contrast_of_seven_to_one(console, page, expect):
    for verdict in ("approved", "refused", "stop"):
        console.hear(Decision(id=verdict, verdict=verdict, layer="policy", reply="返事", text="文"))
    console.hear(held())
    console.hear(question())
    expect(page.locator(".approve")).to_be_enabled()
    expect(page.locator("#answers button").first).to_be_enabled()
    for change, tone in (({"latched": True}, "stop"), ({"battery_pct": 5, **STANDING}, "warn")):
        console.show(**change)
        expect(page.locator("#status")).to_have_attribute("data-tone", tone)
        ratio, text = page.evaluate(_WEAKEST_CONTRAST)
        assert ratio >= 7, text


def test_without_the_token_the_page_asks_for_it(console, open_page, expect):
    page = open_page(console.link.replace(TOKEN, "old"))
    assert page.locator("#stop").count() == 0
    expect(page.get_by_role("alert")).to_contain_text("トークンが違います")
    assert "違います" not in console.get("/", Authorization=None).text
    page.get_by_label("トークン").fill(TOKEN)
    page.keyboard.press("Enter")
    expect(page.locator("#headline")).to_have_text("ホバリング中")
