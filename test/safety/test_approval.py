import pytest
from support.judging import config, judge, outcome, situation

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Home, Tightened
from nllm_ros.safety.chain import judge_approved
from nllm_ros.safety.grounding import Guess

POLICY = config(approval={"above_altitude_m": 100, "beyond_range_m": 200, "new_coordinates": True})
GOTO = "GOTO(lat=35.0005, lon=135.0001)"
DOUBT = Refusal(LanguageCode.UNFAMILIAR_WORDING)


@pytest.mark.parametrize(
    ("proposal", "state", "expected"),
    [
        ("ASCEND(altitude=100.01)", {}, "approved"),
        ("ASCEND(altitude=100.02)", {}, "approval:high"),
        ("ASCEND(altitude=120); DESCEND(altitude=20)", {}, "approval:high"),
        ("ASCEND(altitude=90)", {"home": Home(above_anchor_m=20)}, "approval:high"),
        ("ASCEND(altitude=99.5)", {"home": Home(above_anchor_m=-20)}, "approved"),
        ("ASCEND(altitude=101)", {"home": Home(above_anchor_m=-20)}, "approval:high"),
        ("MOVE(direction='east', distance=9)", {"altitude_m": 90, "home": Home(above_anchor_m=20)}, "approved"),
        ("MOVE(direction='east', distance=9)", {"altitude_m": 120}, "approved"),
        ("ASCEND(distance=0.01)", {"altitude_m": 120}, "approval:high"),
        ("MOVE(direction='east', distance=200)", {}, "approved"),
        ("MOVE(direction='east', distance=201)", {}, "approval:far"),
        ("ORBIT(radius=30, direction='cw', laps=1)", {"east_m": 180}, "approval:far"),
        ("MOVE(direction='west', distance=9)", {"east_m": 300, "north_m": 90}, "approved"),
        ("MOVE(direction='east', distance=1)", {"east_m": 300}, "approval:far"),
        ("RTH()", {"altitude_m": 120, "home": Home(east_m=300)}, "approved"),
        ("HOVER(); LAND()", {"altitude_m": 120, "east_m": 300}, "approved"),
    ],
)
def test_a_plan_is_held_when_it_goes_further_past_a_threshold(proposal, state, expected):
    assert outcome(proposal, POLICY, **state) == expected


def test_thresholds_of_zero_hold_no_question():
    strict = config(approval={"above_altitude_m": 0, "beyond_range_m": 0})
    assert outcome("QUERY(sensor='gps')", strict, altitude_m=0) == "approved"


def test_coordinates_are_held_until_they_have_been_approved_once():
    assert outcome(GOTO, POLICY) == outcome(GOTO, POLICY, known=[(35.0005, 135.0002)]) == "approval:new_coordinates"
    assert (
        outcome(GOTO, POLICY, known=[(35.0005, 135.0001)])
        == outcome(GOTO)
        == outcome("GOTO(place='畑')", POLICY)
        == "approved"
    )
    assert outcome("GOTO(lat=35.00050004, lon=135.00010004)", POLICY, known=[(35.0005, 135.0001)]) == "approved"


def test_a_held_plan_gives_every_reason_and_its_path():
    held = judge("MOVE(direction='east', distance=300, altitude=120)", POLICY, guess=Guess())
    assert (held.verdict, held.layer, held.end.east_m, held.path[-1], len(held.steps)) == (
        "held",
        "grounding",
        300,
        (0, 300, 120),
        2,
    )
    assert held.reasons == (DOUBT, Refusal(ChainCode.HIGH, 120, 100), Refusal(ChainCode.FAR, 300, 200))


def test_a_plan_that_is_held_for_one_reason_is_approved_for_it():
    assert judge_approved(judge("ASCEND(altitude=120)", POLICY), situation(POLICY)).verdict == "approved"


def test_an_approval_answers_the_reasons_that_were_given():
    for held in (judge(f"ASCEND(altitude=120); {GOTO}", POLICY), judge("LAND()", POLICY, guess=Guess())):
        approved = judge_approved(held, situation(POLICY))
        assert (approved.verdict, approved.layer, approved.reasons) == ("approved", None, ())
        assert (approved.steps, approved.plan) == (held.steps, held.plan)


@pytest.mark.parametrize(
    ("state", "layer", "code"),
    [
        ({"latched": True}, "kill_switch", "latched"),
        ({"battery_pct": 20}, "policy", "battery_low"),
        ({"tightened": Tightened(max_altitude_m=50)}, "policy", "ceiling"),
        ({"home": Home(above_anchor_m=20)}, "approval", "moved"),
    ],
)
def test_an_approved_plan_is_checked_again(state, layer, code):
    held = judge("ASCEND(altitude=90)", POLICY, guess=Guess())
    again = judge_approved(held, situation(POLICY, **state))
    assert (again.verdict, again.layer, again.reasons[0].code.value, again.plan) == ("refused", layer, code, held.plan)
