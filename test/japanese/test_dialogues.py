"""Each line of sentences/dialogues.txt is said in turn, and its last sentence must come to what the line says."""

from contextlib import closing
from pathlib import Path

import pytest
from support.reading import SITE

from nllm_ros.api import Desk

KINDS = (Path(__file__).with_name("sentences") / "dialogues.txt").read_text(encoding="utf-8").split("\n\n# ")[1:]


@pytest.fixture(scope="module")
def desk():
    with closing(Desk(SITE.model_copy(update={"proposer": "phrases"}))) as opened:
        yield opened


def outcome(desk, dialogue):
    last = [desk.judge({"text": text, "dialogue": dialogue}) for text in dialogue.split(" → ")][-1]
    return {"approved": last.plan, "held": f"? {last.plan}", "refused": f"- {last.code}"}[last.verdict]


@pytest.mark.parametrize("lines", [pytest.param(lines, id=kind) for kind, *lines in map(str.splitlines, KINDS)])
def test_a_dialogue_ends_as_labelled(desk, lines):
    expected = dict(line.split(" | ") for line in lines)
    assert {dialogue: outcome(desk, dialogue) for dialogue in expected} == expected
