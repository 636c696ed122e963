"""Each sentence in the page on jobs is understood, on the page's own site."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from nllm_ros.api import Desk, load_config

PAGE = (Path(__file__).parents[2] / "docs" / "jobs.md").read_text("utf-8")
ROWS = re.findall(r"^\| ([^|a-z ][^|]*) \| [a-z]", PAGE, re.MULTILINE)
NEEDS_A_JOB = ("続きから", "測量を続けて", "ここは飛ばして次へ")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    file = tmp_path_factory.mktemp("jobs") / "site.yaml"
    file.write_text(
        re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1] + "budget: {hours: any}\nproposer: phrases", "utf-8"
    )
    with closing(Desk(load_config(file))) as opened:
        yield opened


@pytest.mark.parametrize("text", [text for text in ROWS if text not in NEEDS_A_JOB])
def test_it_flies_or_is_summarised(desk, text):
    assert desk.judge({"text": text, "state": {"north_m": 55, "east_m": -10}}).code in ("ok", "job_summary")


@pytest.mark.parametrize("text", NEEDS_A_JOB)
def test_it_goes_on_with_a_survey_that_the_battery_cut_short(desk, text):
    first, yes, going_on = (
        desk.judge({"text": said, "dialogue": text, "state": {"battery_pct": 42}})
        for said in ("牧草地を測量して", "はい", text)
    )
    assert ("バッテリー2本" in first.reply, yes.verdict, yes.end.airborne) == (True, "approved", False)
    assert (going_on.code, going_on.actions) == ("job_summary", ("CONTINUE",))
