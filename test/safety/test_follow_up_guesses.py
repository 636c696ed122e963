"""The model is told what came before, in our words. What it makes of that is a guess, held against the sentence."""

import pytest
from support.dialogue import Dialogue

from nllm_ros.commander import events
from nllm_ros.domain.taught import Datum, Taught, TaughtPlace
from nllm_ros.inference.notation import NOTATIONS

EAST, TILT, GUESS = "東へ6m進んで", "カメラを下向き60度にして", "ズンドコ東へ6m進んで"


def move(direction, distance):
    return f"MOVE(direction='{direction}', distance={distance})"


def after(text, ending="done"):
    dialogue = Dialogue(has_model=True)
    decision = dialogue.say(text) or dialogue.model_answers(move("east", 6) if text == GUESS else "REJECT()")
    dialogue.bridge_reports(decision.id, ending)
    dialogue.wait(3)
    return dialogue


@pytest.mark.parametrize(
    ("before", "text", "right", "wrong"),
    [
        (EAST, "おかわりちょうだい", move("east", 6), [move("east", 7), move("north", 6), "GOTO(place='畑')"]),
        (EAST, "おかわり、西で", move("west", 6), [move("east", 6), move("forward", 6)]),
        (EAST, "おかわり9mちょうだい", move("east", 9), [move("east", 6), move("south", 9)]),
        (EAST, "あべこべにやって", move("west", 6), ["ROTATE(direction='right', angle=90)"]),
        (GUESS, "あべこべにやって", move("west", 6), [move("west", 5)]),
        ("右に移動して", "ざっくり4mってとこかな", move("right", 4), [move("left", 4), move("right", 8)]),
        ("畑までのルートを教えて", "例のとこへズンドコして", "GOTO(place='畑')", ["GOTO(place='小屋')"]),
        (
            TILT,
            "カメラを10度ズンドコ上げて",
            "CAMERA(action='gimbal', pitch=-50)",
            ["CAMERA(action='gimbal', pitch=-70)"],
        ),
    ],
)
def test_a_right_guess_is_read_back_and_a_contradicted_one_refused(before, text, right, wrong):
    for proposal in (right, *wrong):
        dialogue = after(before)
        flown = dialogue.flown
        decision = dialogue.say(text, proposal)
        assert (decision.verdict, dialogue.flown) == ("held" if proposal == right else "refused", flown), proposal
    assert Dialogue().say(text, right).verdict == "refused"


def test_an_amount_that_was_cut_short_is_not_lent():
    assert after(EAST, "cancelled").say("おかわりちょうだい", move("east", 6)).verdict == "refused"


def told(dialogue):
    dialogue.say("おかわりちょうだい")
    return dialogue.of(events.Infer)[-1].briefing.written(NOTATIONS["full"])


def test_the_model_is_told_the_last_plan_or_the_question_and_none_of_the_operators_words():
    assert told(Dialogue(has_model=True)) == told(after(EAST, "cancelled")) == ""
    assert told(after(EAST)) == f"（直前: {move('east', 6)}）"
    assert told(after(GUESS)) == f"（確認中: {move('east', 6)}）"
    question = told(after("ねえ、もうちょい上げてくれる"))
    assert question.startswith("（質問: どれくらいですか？")
    assert "ちょい" not in question


def test_the_model_is_told_the_taught_names_with_the_latest_first():
    at = {"lat": 35.5, "lon": 134.2}
    taught = Taught.of(*(TaughtPlace(name=name, datum=Datum(**at), **at) for name in ("水門", "変圧器")))
    assert told(Dialogue(has_model=True, taught=taught)) == "（地点: 変圧器、水門）"


@pytest.mark.parametrize("proposal", ["REJECT()", "ASCEND(distance=3)"])
@pytest.mark.parametrize(("text", "answer"), [("5m下がって", "下"), ("下げて", "5m")])
def test_where_the_models_guess_comes_to_nothing_the_readers_question_is_put(text, answer, proposal):
    dialogue = Dialogue(has_model=True)
    assert (dialogue.say(text) or dialogue.model_answers(proposal)).code.startswith("ask_")
    assert dialogue.say(answer).plan == "DESCEND(distance=5)"
