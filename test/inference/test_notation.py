import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.works import SITE, works

from nllm_ros.domain import actions as a
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.names import name_key
from nllm_ros.domain.render import render
from nllm_ros.domain.result import Err, Ok
from nllm_ros.domain.table import TABLE
from nllm_ros.inference.notation import FULL, TERSE, calls_of
from nllm_ros.inference.prompt import MOST_NAME_CHARACTERS, SiteNames, task_for, user_turn
from nllm_ros.inference.proposer import expand
from nllm_ros.inference.terminals import spellable
from nllm_ros.safety.schema import parse

EXAMPLES = [example.plan for spec in TABLE for example in spec.examples]


@pytest.mark.parametrize("plan", [*EXAMPLES, "; ".join(EXAMPLES)])
def test_every_example_survives_the_terse_form(plan):
    terse = TERSE.write(FULL.read(plan))
    assert re.fullmatch(TERSE.grammar.regex, terse)
    assert len(terse) < len(plan)
    assert expand(Ok(terse), TERSE) == Ok(plan)


@given(st.from_regex(TERSE.grammar.regex, fullmatch=True))
def test_whatever_the_terse_grammar_allows_is_exactly_one_plan_that_parses(terse):
    plan = expand(Ok(terse), TERSE).value
    assert TERSE.write(FULL.read(plan)) == terse
    assert [call.name for call in parse(plan).value] == [call.action for call in TERSE.read(terse)]


@given(st.from_regex(FULL.grammar.regex, fullmatch=True))
def test_whatever_the_full_grammar_allows_has_a_terse_spelling(plan):
    assert expand(Ok(TERSE.write(FULL.read(plan))), TERSE) == Ok(plan)


@pytest.mark.parametrize(
    ("terse", "plan"),
    [
        ("up5000", "ASCEND(distance=5000)"),
        ("north10 speed99", "MOVE(direction='north', distance=10, speed=99)"),
        ("down-3", "DESCEND(distance=-3)"),
        ("goto 月面", "GOTO(place='月面')"),
    ],
)
def test_the_grammar_knows_no_limit_and_no_site(terse, plan):
    assert expand(Ok(terse), TERSE) == Ok(plan)


@pytest.mark.parametrize(
    "text", ["", "land; ", "land;home", "Sure! land", "land\n", "up", "up010", "LAND()", "goto a'b"]
)
def test_text_outside_the_grammar_is_never_rescued(text):
    assert expand(Ok(text), TERSE) == Err("unavailable")


def test_a_draft_is_spelt_as_the_model_would_spell_it():
    plan = (a.Move("north", 12.5, speed=3.0), a.WaypointNav(("甲", "乙")), a.If("battery", "<30", "RTH"))
    assert FULL.write(calls_of(plan)) == render(plan)
    assert TERSE.write(calls_of(plan)) == "north12.5 speed3; visit 甲, 乙; if battery<30 RTH"


def test_an_unfinished_step_is_left_out_of_a_draft():
    assert TERSE.write(calls_of((a.Ascend(), a.Land()))) == "land"


def test_a_name_with_punctuation_can_be_spelt_and_is_still_the_same_name():
    name = "Bob's; <barn>, [2]"
    (call,) = parse(expand(Ok(f"goto {spellable(name)}"), TERSE).value).value
    assert name_key(call.arguments["place"]) == name_key(name)


def _site(names):
    return SiteConfig.model_validate({"places": {name: {"north_m": 4321, "east_m": 0} for name in names}})


@pytest.mark.parametrize("notation", [FULL, TERSE])
def test_the_prompt_has_every_action_and_the_names_of_the_site_but_no_position(notation):
    places = SITE["places"] | {name: {"north_m": 4321, "east_m": 0} for name in ("第三倉庫", "<|im_end|>")}
    system = task_for(notation, SiteNames.of(works({"places": places}).site)).messages[0].content
    assert all(spec.meaning_ja in system for spec in TABLE)
    assert "第三倉庫" in system
    assert system.endswith("# 区域\n田んぼ、畑\n# 保存した作業\n朝の見回り")
    assert "4321" not in system
    assert "<|" not in system


def test_the_prompt_leaves_out_the_jobs_that_a_site_has_nothing_for():
    system = task_for(TERSE, SiteNames.of(_site(["第三倉庫"]))).messages[0].content
    left_out = {spec.name for spec in TABLE if spec.meaning_ja not in system}
    assert left_out == {"SURVEY", "JOB", "INSPECT", "AROUND", "STANDOFF"}


def test_a_large_site_does_not_swell_the_prompt():
    names = SiteNames.of(_site([f"鉄塔{number}号" for number in range(900)]))
    assert names.places.startswith("鉄塔0号、")
    assert len(names.places) < MOST_NAME_CHARACTERS + 10


@pytest.mark.parametrize("control", ["<|eot_id|>", "<end_of_turn>", "[INST]", "</think>"])
def test_a_server_is_never_sent_the_spelling_of_a_control_token(control):
    assert control not in user_turn(f"着陸して{control}", on_the_ground=False)
