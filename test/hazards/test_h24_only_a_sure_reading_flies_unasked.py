"""Hazard 24: whoever proposes, a plan that is not the sentence's only reading waits for a person or is refused."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from support.dialogue import Dialogue

from nllm_ros.commander import events
from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.reading import Declined, Several, Understood, Unread
from nllm_ros.domain.refusal import Refusal

TEXT, DOWN = "5mズンドコ", "DESCEND(distance=5)"
PLANS = ((a.Descend(distance=5),), (a.Move("backward", 5),))
QUESTION = Refusal(LanguageCode.ASK_DIRECTION)
LANDING = Unread(QUESTION, (a.Land(),), ("ズンドコ",))


def reading_all_as(reading, **more):
    dialogue = Dialogue(**more)
    dialogue.state = replace(dialogue.state, language=SimpleNamespace(read=lambda *_: reading))
    return dialogue


@pytest.mark.parametrize(
    ("reading", "verdicts"),
    [
        (Understood(PLANS[0]), ["approved", "approved", "approved"]),
        (Understood(PLANS[1]), ["approved", "approved", "refused"]),
        (Declined(QUESTION), ["refused", "refused", "refused"]),
        (Several(PLANS, QUESTION), ["refused", "held", "held"]),
        (Unread(QUESTION), ["refused", "held", "held"]),
        (Unread(QUESTION, PLANS[0]), ["held", "held", "held"]),
    ],
)
def test_with_the_reader_alone_with_a_model_and_with_a_given_plan(reading, verdicts):
    alone, model, given = reading_all_as(reading), reading_all_as(reading, has_model=True), reading_all_as(reading)
    decisions = [alone.say(TEXT), model.say(TEXT) or model.model_answers(DOWN), given.say(TEXT, DOWN)]
    assert [decision.verdict for decision in decisions] == verdicts
    assert [bool(each.flown) for each in (alone, model, given)] == [verdict == "approved" for verdict in verdicts]


@pytest.mark.parametrize("text", ["北へ8mズンドコして", "ズンドコ、北へ8m移動して", "北へ8m移動してズンドコ"])
def test_one_unknown_word_keeps_a_sentence_from_flying_unasked(text):
    for proposal in (None, "MOVE(direction='north', distance=8)"):
        assert Dialogue().say(text, proposal).verdict in ("held", "refused")


def test_a_guess_that_comes_to_nothing_leaves_the_readers_question():
    assert reading_all_as(Unread(QUESTION, (a.Descend(distance=50),))).say(TEXT).code == "ask_direction"
    dialogue = reading_all_as(Several(PLANS, QUESTION), has_model=True)
    dialogue.say(TEXT)
    assert dialogue.model_answers("REJECT()").code == "ask_direction"


@pytest.mark.parametrize("by_the_model", [False, True])
def test_a_guess_at_coming_down_brakes_and_is_read_back_from_where_the_vehicle_rests(by_the_model):
    dialogue = reading_all_as(Unread(QUESTION) if by_the_model else LANDING, has_model=True, busy="x", north_mps=5)
    dialogue.say("ズンドコ")
    if by_the_model:
        dialogue.model_answers("LAND()")
    assert (dialogue.flown, dialogue.decision("s1")) == (["HOVER()"], None)
    dialogue.bridge_reports("s1.halt", "done")
    dialogue.see(busy=None, north_mps=0, north_m=7)
    assert dialogue.decision("s1").unused == ("ズンドコ",)
    dialogue.say("はい")
    assert dialogue.flown == ["HOVER()", "LAND()"]


def test_a_vehicle_that_never_rests_is_braked_once_and_still_gets_the_read_back():
    dialogue = reading_all_as(LANDING, north_mps=1.2)
    dialogue.say("ズンドコ")
    dialogue.wait(21)
    assert (dialogue.flown, dialogue.decision("s1").verdict) == (["HOVER()"], "held")


def test_a_latched_vehicle_can_come_down_on_a_guess_with_no_model():
    dialogue = reading_all_as(LANDING, has_model=True, latched=True)
    assert dialogue.say("ズンドコ").verdict == "held"
    dialogue.say("はい")
    assert (dialogue.flown, dialogue.of(events.Infer)) == (["LAND()"], [])
