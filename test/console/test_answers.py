"""A question's answers are buttons for as long as it is open, and no longer."""

import pytest
from console.harness import HOVERING, STOPPED, held, question
from console.screens import MARKUP, SCREENS, UNCOVERED, press
from support.dialogue import Dialogue

from nllm_ros.console.board import Board
from nllm_ros.domain.docket import Docket
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import Decision, Progress

ENDINGS = {
    "a later decision": Decision(id="d", verdict="approved", reply="了解", text="撮影して"),
    "a held plan": held().model_copy(update={"answers": ("はい",)}),
    "the bridge's answer to a stop": STOPPED,
    "a new epoch": HOVERING.model_copy(update={"epoch": "e-2"}),
    "a landing": HOVERING.model_copy(update={"pose": Pose()}),
}


@pytest.fixture
def board():
    board = Board()
    for message in (HOVERING, Docket(), question()):
        board.hear(message, 0)
    return board


@pytest.mark.parametrize("ending", ENDINGS.values(), ids=ENDINGS)
def test_a_question_ends_for_good(board, ending):
    board.hear(ending, 1)
    board.hear(HOVERING, 2)
    assert board.view("", 2)["question"] is None


def test_a_question_outlasts_other_news_and_lapses_after_two_minutes(board):
    for message in (HOVERING, Docket(), Progress(id="p", state="done", reply="完了しました。")):
        board.hear(message, 1)
    assert board.view("", 119.9)["question"] == {"id": "q1", "answers": ("1m", "5m")}
    assert board.view("", 120)["question"] is None


@pytest.mark.parametrize("between", ["バッテリー残量は？", "えーと"])
def test_answers_that_a_later_reply_repeats_lapse_when_the_commander_forgets_their_question(board, between):
    dialogue = Dialogue()
    board.hear(dialogue.say("上げて"), 0)
    dialogue.now += 100
    dialogue.see()
    board.hear(dialogue.say(between), 100)
    assert (board.question(119).id, board.question(120)) == ("s2", None)


def test_a_question_does_not_outlast_the_commanders_silence(board):
    board.hear(Docket(), 4)
    assert board.question(4) is None


@pytest.mark.parametrize("change", [{"latched": True}, {"authority": "pilot"}])
def test_a_question_that_is_heard_after_a_stop_or_a_takeover_never_opens(board, change):
    board.hear(HOVERING.model_copy(update=change | {"epoch": "e-2"}), 1)
    board.hear(question("q2"), 1)
    assert board.question(1) is None


def test_a_question_is_not_offered_while_a_later_sentence_is_on_its_way(board):
    board.awaited.add("sentence", "右へ", 0)
    assert board.question(0) is None


def test_only_an_answer_to_the_open_question_is_passed_on_and_only_once(console):
    def answer(text, question_id):
        return console.post("/say", {"text": text, "question": question_id}).status

    console.hear(question("q1"))
    console.hear(question("q2"))
    assert [answer("5m", "q1"), answer("50m", "q2"), answer("5m", "q2"), answer("5m", "q2")] == [409, 409, 202, 409]
    assert console.sent == [("text", "5m")]


@pytest.mark.parametrize("path", ["/stop", "/hold", "/land", "/return_home"])
def test_a_button_at_the_foot_ends_the_question_even_if_the_bridge_is_silent(console, path):
    console.hear(question())
    console.stops_lost, console.outcome = 100, None
    assert console.post(path).status == 504
    assert console.post("/say", {"text": "5m", "question": "q1"}).status == 409


def test_a_press_sends_the_answer_as_text_and_the_buttons_go(console, page, expect):
    console.hear(question(answers=("5m", MARKUP)))
    expect(page.locator("#answers button")).to_have_text(["5m", MARKUP])
    expect(page.locator(".answer b")).to_have_text("？質問")
    page.fill("#sentence", "書きかけ")
    press(page, "#answers button >> nth=1", "/say")
    expect(page.locator("#answers button")).to_have_count(0)
    assert console.sent == [("text", MARKUP)]
    assert (page.input_value("#sentence"), page.locator("img").count()) == ("書きかけ", 0)


def test_a_button_that_has_just_appeared_takes_no_press(console, page, expect):
    page.evaluate(
        """() => new MutationObserver(() => document.querySelector("#answers button")?.click())
          .observe(document.querySelector("#answers"), { childList: true })"""
    )
    console.hear(question())
    press(page, "#answers >> text=5m", "/say")
    assert console.sent == [("text", "5m")]


def test_a_press_that_a_weak_link_held_up_does_not_answer_the_next_question(console, page, open_page, expect):
    console.hear(question("q1"))
    second, delayed = open_page(console.link), []
    second.route("**/say", lambda route: delayed.append(route))
    second.route("**/say", lambda route: route.fallback(headers=route.request.headers | {"x-act-by": "inf"}))
    second.click("#answers >> text=5m")
    press(page, "#answers >> text=1m", "/say")
    console.hear(question("q2").model_copy(update={"text": "1m"}))
    expect(second.locator("#answers button").first).to_be_enabled()
    delayed[0].fallback()
    expect(second.locator(".answer.error")).to_contain_text("この質問はもう終わっている")
    assert console.sent == [("text", "1m")]


def test_a_page_that_is_cut_off_takes_the_buttons_down_and_shows_only_what_is_open_afterwards(console, page, expect):
    buttons = page.locator("#answers button")
    console.hear(question("q1"))
    page.reload()
    expect(buttons).to_have_count(2)
    page.context.set_offline(True)
    expect(buttons).to_have_count(0)
    console.hear(STOPPED)
    page.context.set_offline(False)
    expect(page.locator(".answer.stop")).to_be_visible()
    assert buttons.count() == 0


@pytest.mark.parametrize("answers", [("1m", "3m", "5m", "10m"), ("高度を5m下げてから、北の倉庫へ移動して",) * 8])
def test_on_every_screen_the_answers_are_large_and_leave_the_stop_where_it_was(console, page, expect, answers):
    def on_each_screen():
        for screen, (width, height) in SCREENS.items():
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator("#app")).to_have_css("height", f"{height}px")
            yield screen

    stops = {screen: page.locator("#stop").bounding_box() for screen in on_each_screen()}
    console.hear(question(answers=answers))
    expect(page.locator("#answers button")).to_have_count(len(answers))
    for screen in on_each_screen():
        assert page.locator("#stop").bounding_box() == stops[screen], screen
        for button in page.locator("#answers button, #stop, #send").all():
            button.evaluate("(node) => node.scrollIntoView({ block: 'nearest' })")
            assert button.evaluate(UNCOVERED), f"{button.inner_text()} on a {screen}"
        boxes = [button.bounding_box() for button in page.locator("#answers button").all()]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 60, screen
        assert page.locator("#lines").bounding_box()["height"] >= 40, screen
