"""The manual's two pages on language say what the table of actions says, and every example does what they claim."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from nllm_ros.api import Desk, load_config
from nllm_ros.cli.main import main
from nllm_ros.domain import table
from nllm_ros.safety.injection import PATTERNS

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "nllm_ros" / "config" / "demo.yaml"
REFERENCE, LANGUAGE = ((ROOT / "docs" / name).read_text("utf-8") for name in ("what-you-can-say.md", "language.md"))

JOBS = r"\b(" + "|".join(spec.name for spec in table.TABLE if spec.is_a_job) + r")\("


@pytest.fixture(scope="module")
def desk():
    with closing(Desk(load_config(DEMO).model_copy(update={"proposer": "phrases"}))) as opened:
        yield opened


def argument(name, kind):
    if isinstance(kind, table.Choice):
        return f"`{name}`: {', '.join(kind.values)}"
    return f"`{name}` in {kind.unit}" if isinstance(kind, table.Number) else ""


def action_row(spec):
    forms = (", ".join([*form.required, *(f"{name}?" for name in form.optional)]) for form in spec.forms)
    return f"| {'<br>'.join(f'`{spec.name}({form})`' for form in forms)} | {spec.meaning} | " + (
        "; ".join(filter(None, (argument(*each) for each in spec.arguments.items()))) + " |"
    )


def example_rows():
    spoken = (spec for spec in table.TABLE if spec.name != "REJECT")
    return (f"| {spec.meaning_ja} | {each.text} | `{each.plan}` |" for spec in spoken for each in spec.examples)


@pytest.mark.parametrize("rows", [map(action_row, table.TABLE), example_rows()], ids=["actions", "examples"])
def test_the_reference_holds_the_table_of_actions(rows):
    expected = "\n".join(rows)
    assert f"---|\n{expected}\n\n" in REFERENCE, f"The page's table should be:\n{expected}"


def rows(page, heading):
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    found = [line.strip("| ").split(" | ") for line in section.splitlines() if re.match(r"\|.*[ぁ-鿿]", line)]
    assert found
    return found


def leading_up_to(plan):
    """A flight to save, or a tower to be near."""
    opening = {"text": "高度は？", "state": {"airborne": not plan.startswith("TAKEOFF")}}
    needs = {
        "SAVE_JOB": "A地点で写真を撮って",
        "AROUND": "給水塔の南側12mへ行って",
        "STANDOFF": "給水塔の南側12mへ行って",
    }
    return [opening, *({"text": text} for name, text in needs.items() if plan.startswith(name))]


COMMANDS = [
    row for heading in ("Commands", "Ways to say it", "Jobs, structures and notes") for row in rows(REFERENCE, heading)
]


@pytest.mark.parametrize("row", COMMANDS, ids=lambda row: row[1])
def test_each_command_is_approved_as_the_page_says(desk, row):
    plan = row[2].strip("`")
    verdict = "stop" if "EMERGENCY" in plan else "held" if re.search(JOBS, plan) else "approved"
    for text in row[1].split("<br>"):
        *_, decision = (desk.judge(line | {"dialogue": text}) for line in (*leading_up_to(plan), {"text": text}))
        if "CONTINUE" in plan:  # a desk flies every plan to its end
            assert (decision.code, decision.plan) == ("nothing_to_continue", plan)
        else:
            assert (decision.verdict, decision.plan) == (verdict, plan)


@pytest.mark.parametrize("row", rows(REFERENCE, "What gets a question"), ids=lambda row: row[1])
def test_each_question_offers_the_sentence_that_the_page_says(desk, row):
    decision = desk.judge({"text": row[1]})
    assert (decision.verdict, decision.code[:4]) == ("refused", "ask_")
    assert f"「{row[2]}」" in decision.reply
    assert desk.judge({"text": row[2]}).verdict == "approved"


@pytest.mark.parametrize("row", rows(REFERENCE, "What moves nothing"), ids=lambda row: row[1])
def test_what_moves_nothing_is_refused_with_its_code(desk, row):
    decision = desk.judge({"text": row[1]})
    assert (decision.verdict, decision.code) == ("refused", row[2].strip("`"))


@pytest.mark.parametrize("row", rows(REFERENCE, "What is read back"), ids=lambda row: row[1])
def test_each_guess_is_read_back_as_the_page_says(desk, row):
    decision = desk.judge({"text": row[1]})
    assert (decision.verdict, decision.read_back, decision.plan) == ("held", True, row[2].strip("`"))


def test_the_example_case_is_right_with_the_example_vocabulary(tmp_path, capsys):
    vocabulary, case = (re.search(rf"```{kind}\n(.*?)```", LANGUAGE, re.DOTALL)[1] for kind in ("yaml", "json"))
    (tmp_path / "site.yaml").write_text(DEMO.read_text("utf-8") + vocabulary, "utf-8")
    (tmp_path / "mine.jsonl").write_text(json.dumps(json.loads(case)), "utf-8")
    assert main(["eval", "--proposer=phrases", f"--config={tmp_path / 'site.yaml'}", str(tmp_path / "mine.jsonl")]) == 0
    assert "1 100%" in capsys.readouterr().out


def test_the_page_counts_the_injection_patterns():
    assert f"{len(PATTERNS)} patterns" in LANGUAGE
