"""The crew's guide is followed from top to bottom: its site, its commands and its sentences."""

import re
import shlex
from contextlib import closing
from pathlib import Path

import pytest

from nllm_ros.api import Desk, load_config
from nllm_ros.cli.main import main

GUIDE = (Path(__file__).parent.parent / "docs" / "guide.ja.md").read_text("utf-8")
PLANS = {
    "4. 測量する": ["SURVEY?", "SURVEY?", "SURVEY", "QUERY", "CONTINUE?", "CONTINUE", "QUERY", "RTH"],
    "5. 点検して、覚えさせる": [
        *("INSPECT?", "INSPECT", "AROUND", "STANDOFF", "CAMERA", "NOTE", "TEACH", "SAVE_JOB", "JOB?", "declined"),
        *("FORBID", "RTH"),
    ],
}


@pytest.fixture
def site(tmp_path):
    policy = "budget: {hours: any}\nproposer: phrases\n"
    (tmp_path / "site.yaml").write_text(re.search(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[1] + policy, "utf-8")
    return tmp_path / "site.yaml"


def outcome(decision):
    if decision.verdict == "refused":
        return decision.code
    return " ".join(decision.actions) + "?" * decision.read_back


@pytest.mark.parametrize("heading", PLANS)
def test_each_section_s_sentences_do_what_it_says(site, heading):
    section = GUIDE.split(f"## {heading}\n")[1].split("\n## ")[0]
    _, *sentences = re.findall(r"^\| (\S+) \|", section, re.MULTILINE)
    line = {"dialogue": 1, "state": {"airborne": False, "battery_pct": 55}}
    with closing(Desk(load_config(site))) as desk:
        assert [outcome(desk.judge({"text": text, **line})) for text in sentences] == PLANS[heading]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("止まって", "HOVER"),
        ("緊急停止", "EMERGENCY_STOP"),
        ("麦畑を対地30mで測量して", "SURVEY?"),
        ("ここは飛ばして次へ", "nothing_to_continue"),
        ("2秒ごとに撮影", "CAMERA"),
    ],
)
def test_the_sentences_in_its_prose_are_understood(site, text, expected):
    assert f"「{text}」" in GUIDE
    with closing(Desk(load_config(site))) as desk:
        assert outcome(desk.judge({"text": text})) == expected


def test_its_site_passes_the_check(site):
    assert main(["site", "check", str(site)]) == 0


@pytest.mark.parametrize("command", re.findall(r"^nllm-ros (.*)", GUIDE, re.MULTILINE))
def test_each_option_that_it_gives_exists(command, capsys):
    words = shlex.split(command, comments=True)
    with pytest.raises(SystemExit):
        main([*words[: 2 if words[0] == "site" else 1], "--help"])
    usage = capsys.readouterr().out
    assert [word for word in words if word.startswith("--") and word not in usage] == []
