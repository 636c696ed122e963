"""What the page hands to the device's voice. Headless Chromium has no voices, so these tests supply the device."""

import json

import pytest
from console.harness import STOPPED, question

from nllm_ros.domain.wire import Decision, Progress

REMOTE = {"name": "remote", "lang": "ja-JP", "localService": False, "default": True}
ENGLISH = {"name": "english", "lang": "en-US", "localService": True}
JAVANESE = {"name": "javanese", "lang": "jav", "localService": True}
LOCAL = {"name": "local", "lang": "ja_JP", "localService": True}
GREETING = "読み上げはオンです。"
TAKEOVER = Progress(id="p", state="cancelled", code="pilot_has_control", reply="パイロットが引き継ぎました。")
_DEVICE = """
window.SpeechSynthesisUtterance = class extends EventTarget {
  constructor(text) { super(); this.text = text; }
};
window.device = Object.assign(new EventTarget(), {
  voices: VOICES, said: [], queue: [], pending: false, failure: null,
  getVoices: () => device.voices,
  cancel: () => (device.queue = []),
  speak(utterance) {
    if (device.failure) return utterance.dispatchEvent(Object.assign(new Event("error"), { error: device.failure }));
    device.said.push(utterance);
    device.queue.push(utterance.text);
  },
});
Object.defineProperty(device, "speaking", { get: () => device.queue.length > 0 });
Object.defineProperty(window, "speechSynthesis", { value: device });
"""


class Speaker:
    """An utterance goes on until it is cancelled or the test finishes it."""

    def __init__(self, page, voices):
        self.page = page
        page.add_init_script(_DEVICE.replace("VOICES", json.dumps(voices)))
        page.reload()
        page.wait_for_selector("#status[data-tone=calm]")

    @property
    def said(self):
        return self.page.evaluate("device.said.map((utterance) => utterance.text)")

    @property
    def queue(self):
        return self.page.evaluate("device.queue")

    def says_only(self, text):
        self.page.wait_for_function("(text) => device.queue.join('|') === text", arg=text)

    def finish(self):
        self.page.evaluate("device.queue.shift()")


@pytest.fixture
def speaker(page):
    speaker = Speaker(page, [REMOTE, ENGLISH, LOCAL])
    page.get_by_role("switch").click()
    speaker.says_only(GREETING)
    return speaker


def approved(reply):
    return Decision(id="d", verdict="approved", reply=reply, text="指示")


def test_without_a_japanese_voice_on_the_device_the_switch_says_so(page, expect):
    switch = page.get_by_role("switch")
    Speaker(page, [REMOTE, ENGLISH, JAVANESE])
    expect(switch).to_contain_text("音声なし")
    expect(switch).to_be_disabled()
    page.evaluate("(voice) => device.voices.push(voice)", LOCAL)  # browsers list their voices late
    expect(switch).to_be_enabled()


def test_the_page_works_in_a_browser_that_cannot_speak(page, expect):
    page.add_init_script("Object.defineProperty(window, 'speechSynthesis', { value: undefined })")
    page.reload()
    expect(page.get_by_role("switch")).to_contain_text("音声なし")
    with page.expect_response("**/stop"):
        page.click("#stop")


def test_the_voice_is_off_until_it_is_switched_on(console, page, expect):
    speaker = Speaker(page, [LOCAL])
    console.hear(STOPPED)
    expect(page.locator(".answer.stop")).to_be_visible()
    expect(page.get_by_role("switch")).not_to_be_checked()
    assert speaker.said == []


def test_the_switch_is_remembered_in_a_new_tab_and_history_is_not_read(console, page, speaker, expect):
    console.hear(question())
    speaker.says_only("どれくらいですか?")
    assert page.evaluate("device.said.at(-1).voice.name") == "local"
    tab = page.context.new_page()
    tab.goto(console.link)
    again = Speaker(tab, [LOCAL])
    expect(tab.locator(".answer.question")).to_be_visible()
    assert again.said == [GREETING]
    tab.get_by_role("switch").click()
    assert again.queue == []
    tab.reload()
    expect(tab.get_by_role("switch")).to_contain_text("オフ")


def test_a_newer_reply_or_a_stop_cuts_the_older_short(console, speaker):
    stop = Decision(id="s", verdict="stop", reply="緊急停止します。")
    arrival = Progress(id="d", state="done", reply="着きました。")
    for message in (approved("上昇します。"), arrival, TAKEOVER, stop, STOPPED):
        console.hear(message)
        speaker.says_only(message.reply)


def test_touching_the_stop_silences_the_voice_before_any_answer(console, page, speaker):
    page.route("**/stop", lambda route: None)
    page.click("#stop")
    assert speaker.queue == []


@pytest.mark.parametrize("warning", [STOPPED, TAKEOVER], ids=["stop", "takeover"])
def test_a_warning_is_heard_out_and_then_the_latest_reply(console, page, speaker, expect, warning):
    console.hear(warning)
    for reply in ("一つ目。", "二つ目。"):
        console.hear(approved(reply))
        expect(page.locator("#lines")).to_contain_text(reply)
    page.fill("#sentence", "あ")
    assert speaker.queue == [warning.reply]
    speaker.finish()
    speaker.says_only("二つ目。")
    assert speaker.said == [GREETING, warning.reply, "二つ目。"]


def test_old_news_that_a_gap_in_the_link_held_back_is_shown_and_not_said(console, page, speaker, expect):
    def late(route):
        state = route.fetch().json()
        route.fulfill(json=state | {"now": state["now"] + 30})

    page.route("**/state*", late)
    with page.expect_request("**/state*"):
        pass
    console.hear(approved("上昇します。"))
    expect(page.locator("#lines")).to_contain_text("上昇します。")
    assert "上昇します。" not in speaker.said
    page.unroute_all(behavior="ignoreErrors")


def test_the_voice_says_when_news_of_the_vehicle_has_ceased(console, speaker):
    console.vehicle = None
    speaker.says_only("機体の情報が届きません。")


def test_the_voice_gives_way_to_dictation_and_what_it_may_have_dictated_is_not_sent(console, page, speaker, expect):
    console.hear(approved("その場に着陸します。"))
    speaker.says_only("その場に着陸します。")
    page.focus("#sentence")
    page.keyboard.insert_text("その場に着陸")
    assert speaker.queue == []
    expect(page.locator("#notice")).to_contain_text("読み上げの声が入力に混ざった")
    assert console.sent == []


def test_a_reply_waits_for_a_pause_in_dictation(console, page, speaker, expect):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.fill("#sentence", "右へ")
    page.evaluate("import('/static/voice.js').then((voice) => voice.speak([{ state: 'done', reply: '着きました。' }]))")
    assert speaker.queue == []
    page.clock.resume()
    page.wait_for_function("() => device.said.some((utterance) => utterance.text === '着きました。')")


@pytest.mark.parametrize(("failure", "words"), [("not-allowed", "触れて再開"), ("audio-busy", "再生不可")])
def test_a_voice_that_fails_shows_on_the_switch(console, page, speaker, expect, failure, words):
    page.evaluate("(failure) => (device.failure = failure)", failure)
    console.hear(approved("上昇します。"))
    expect(page.get_by_role("switch")).to_contain_text(words)


def test_a_touch_wakes_a_voice_that_the_browser_held_back_and_does_not_switch_it_off(console, page, speaker, expect):
    page.evaluate("device.failure = 'not-allowed'")
    console.hear(approved("上昇します。"))
    expect(page.get_by_role("switch")).to_contain_text("再開")
    page.evaluate("device.failure = null")
    page.get_by_role("switch").click()
    expect(page.get_by_role("switch")).to_contain_text("オン")
    speaker.says_only(GREETING)


def test_units_and_signs_are_said_as_a_person_says_them(page):
    spoken = {
        "「3m上昇して」か「１．５ｍ下降して」": "3メートル上昇して、か、1.5メートル下降して",
        "2.5m/sで、秒速3m/sで、18km/h": "秒速2.5メートルで、秒速3メートルで、時速18キロメートル",
        "カメラは-60°、残量は80%です。": "カメラはマイナス60度、残量は80パーセントです。",
        "完了しました（高度50cm）。": "完了しました、高度50センチメートル。",
        "解除（resume）されるまで": "解除されるまで",
        "A-1へ5min、1.2km": "A-1へ5min、1.2キロメートル",
        "<speak>": " speak ",
    }
    script = "(texts) => import('/static/pronounce.js').then(({ pronounce }) => texts.map(pronounce))"
    assert page.evaluate(script, list(spoken)) == list(spoken.values())
