"""A reply offers only sentences that would work from where the vehicle is, and speaks Japanese."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from support import judging
from support.dialogue import Dialogue

from nllm_ros.api import Desk, load_config
from nllm_ros.commander import deciding, events
from nllm_ros.commander.state import Sentence, moment_of
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.table import TABLE
from nllm_ros.evaluation.cases import SHIPPED

NOT_COMMANDS = Path(__file__).parents[1] / "japanese" / "sentences" / "not-commands.txt"
UNJUDGED = (ChainCode.STILL_THINKING, ChainCode.LANDING_NEAR_OBSTACLE)
"""The first offers a word that acts before the chain, and the second is a warning on a landing that is flown."""


@pytest.fixture(scope="module")
def desk():
    with closing(Desk(judging.config(proposer="phrases"))) as desk:
        yield desk


def offers(reply, said=""):
    """Each quoted order that is not the operator's own words."""
    return [text for text in re.findall("「([^「」]*(?:て|[0-9]m))」", reply) if text not in said]


@pytest.mark.parametrize(
    "state", [{}, {"airborne": False}, {"altitude_m": 148}, {"battery_pct": 5}], ids=["up", "down", "high", "flat"]
)
def test_whatever_is_offered_for_a_sentence_that_is_no_command_would_pass(state):
    texts = [line for line in NOT_COMMANDS.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    config = load_config(SHIPPED / "site.yaml").model_copy(update={"proposer": "phrases"})
    with closing(Desk(config)) as desk:
        decisions = (desk.judge({"text": text, "state": state}) for text in texts[:: 3 if state else 1])
        offered = {text for decision in decisions for text in offers(decision.reply, decision.text)}
        assert offered
        assert [text for text in offered if desk.judge({"text": text, "state": state}).verdict == "refused"] == []


@pytest.mark.parametrize(
    "vehicle",
    [{}, {"altitude_m": 0}, {"busy": "cruise"}, {"latched": True}, {"north_m": 140}, {"gps": False}, {"heard": False}],
    ids=str,
)
def test_every_wording_offers_only_what_the_commander_would_take(vehicle):
    dialogue = Dialogue(judging.USUAL, **vehicle)
    state, offered = dialogue.state, set()
    for code in (*ChainCode, *LanguageCode):
        name = "北へ8m移動して" if code.value.startswith("ask_") else "あれ"
        sentence = Sentence("s", "あれ", state.epoch, moment_of(state))
        dialogue.state = deciding.turn_down(state, sentence, "policy", Refusal(code, 30, 10, name))
        reply = next(e.entry.decision.reply for e in dialogue.state.outbox if isinstance(e, events.Commit))
        assert re.fullmatch("[^<>]+[。？]", reply)
        offered.update(() if code in UNJUDGED else offers(reply))
    for text in offered:
        dialogue.state = state
        assert dialogue.say(text).verdict != "refused", text
    assert vehicle or len(offered) > 8


@pytest.mark.parametrize(
    ("text", "altered"),
    [
        ("下降（cm）40", "40m"),
        ("上昇 単位はフィート 12", "12m"),
        ("半径25mで回って", "8m"),
        ("半径二十五メートルで回って", "8m"),
        ("バッテリーが30%を切ったら写真を撮って", "40%"),
        ("カメラを10度動かして", "45度"),
        ("風車の方へ50センチ進んで", "8m"),
    ],
)
def test_no_offer_alters_an_amount_or_its_unit(desk, text, altered):
    decision = desk.judge({"text": text})
    assert decision.verdict == "refused"
    assert [offer for offer in offers(decision.reply, decision.text) if altered in offer] == []


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("7上がって", "ASCEND(distance=7)"),
        ("35度回って", "ROTATE(direction='right', angle=35)"),
        ("半径25mで回って", "ORBIT(radius=25, direction='cw', laps=1)"),
    ],
)
def test_an_offer_that_keeps_what_was_said_stands_as_a_whole_order(desk, text, plan):
    decision = desk.judge({"text": offers(desk.judge({"text": text}).reply)[0]})
    assert (decision.verdict, decision.plan) == ("approved", plan)


@pytest.mark.parametrize(("place", "offered"), [("畑", True), ("煙突", False)])
def test_an_orbit_is_offered_only_where_it_would_be_flown(desk, place, offered):
    decision = desk.judge({"text": f"{place}の周りを回って"})
    assert (decision.code, any(place in offer for offer in offers(decision.reply))) == ("ask_orbit", offered)


@pytest.mark.parametrize("spec", TABLE, ids=lambda spec: spec.name)
def test_no_refusal_names_an_argument_in_english(desk, spec):
    calls = ["", "colour=1", "pitch=1, pitch=1", *(f"{keyword}=[]" for keyword in spec.arguments)]
    replies = [desk.judge({"text": "お願い", "proposal": f"{spec.name}({call})"}).reply for call in calls]
    assert re.findall("[A-Za-z_]{3,}", "".join(replies)) == []


def test_a_tilt_out_of_range_and_an_action_that_the_site_forbids_are_named_in_japanese(desk):
    assert "カメラの角度" in desk.judge({"text": "カメラを下向き120度にして"}).reply
    with closing(Desk(judging.config(proposer="phrases", whitelist={"drone": ["MOVE"]}))) as strict:
        reply = strict.judge({"text": "3m上昇して"}).reply
    assert ("上昇" in reply, re.search("[A-Za-z]", reply)) == (True, None)
