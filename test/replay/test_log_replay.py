"""The commander's log names the layer that stopped each sentence, and can be decided again."""

import shutil

import pytest
from support.dialogue import CAUTIOUS, Dialogue
from support.judging import config

from nllm_ros.cli.main import main
from nllm_ros.commander import events
from nllm_ros.commander.store import Store
from nllm_ros.domain.errors import UserError
from nllm_ros.replay.of_log import replay_log


@pytest.fixture(scope="module")
def state_dir(tmp_path_factory):
    dialogue = Dialogue(has_model=True)
    dialogue.say("10m上昇して", "ASCEND(distance=10000)")
    dialogue.say("月へ行って", "GOTO(place='月')")
    dialogue.say("70m上昇して、さらに70m上昇して")
    dialogue.say("25m上昇して")
    dialogue.say("25m上昇して")
    dialogue.bridge_reports("s4", "done")
    dialogue.approve(dialogue.say("高度60mまで上昇して").id, by="班長")
    dialogue.bridge_reports("s6", "done")
    dialogue.say("北へ8mズンドコして")
    dialogue.model_answers("MOVE(direction='north', distance=8)")
    dialogue.wait(31)
    dialogue.say("緊急停止")
    folder = tmp_path_factory.mktemp("state")
    store = Store(folder, CAUTIOUS)
    for commit in dialogue.of(events.Commit):
        store.append(commit.entry, dialogue.wall, 0)
    store.close()
    return folder


@pytest.mark.parametrize(
    ("sentence", "line"),
    [
        ("s1", "grounding refused step_differs"),
        ("s2", "validator refused unknown_place"),
        ("s3", "simulation refused ceiling"),
        ("s5", "policy refused duplicate"),
        ("s6", "approval held high"),
        ("s6", "approve=True, by='班長'"),
        ("s7", "grounding held unfamiliar_wording"),
        ("s7", "approval refused expired"),
        ("s8", "policy bypassed"),
    ],
)
def test_explain_names_the_layer_and_the_reason(state_dir, capsys, sentence, line):
    assert main(["audit", "explain", sentence, "--state-dir", str(state_dir)]) == 0
    assert line in " ".join(capsys.readouterr().out.split())


def test_an_unknown_id_is_an_error(state_dir):
    assert main(["audit", "explain", "s99", str(state_dir)]) == 2


def test_the_log_decides_the_same_again_with_no_model(state_dir):
    comparisons = list(replay_log(state_dir, None))
    assert [c.recorded.id for c in comparisons] == ["s1", "s2", "s3", "s4", "s5", "s6", "s6", "s7"]
    assert not [c.describe() for c in comparisons if c.differs]


def test_a_yes_is_replayed_and_confirms_nothing_that_a_stricter_policy_would_hold(tmp_path):
    dialogue, store = Dialogue(), Store(tmp_path, CAUTIOUS)
    dialogue.say("高度40mまでズンドコして", "ASCEND(altitude=40)")
    dialogue.say("はい")
    for commit in dialogue.of(events.Commit):
        store.append(commit.entry, dialogue.wall, 0)
    store.close()
    assert [(c.replayed.verdict, c.differs) for c in replay_log(tmp_path, None)] == [
        ("held", False),
        ("approved", False),
    ]
    stricter = config(approval={"above_altitude_m": 30})
    assert [c.replayed.code for c in replay_log(tmp_path, stricter)] == ["unfamiliar_wording", "needs_an_approver"]


def test_a_changed_policy_shows_exactly_what_it_would_have_decided_differently(state_dir):
    lower = config(limits={"max_altitude_m": 40}, approval=CAUTIOUS.approval.model_dump())
    changed = [(c.recorded.id, c.replayed.verdict) for c in replay_log(state_dir, lower) if c.differs]
    assert changed == [("s3", "refused"), ("s4", "refused"), ("s6", "refused")]


def test_a_log_file_alone_needs_a_configuration(state_dir, tmp_path):
    copy = tmp_path / "copy.jsonl"
    copy.write_bytes(next(state_dir.rglob("*.jsonl")).read_bytes())
    with pytest.raises(UserError, match="give --config"):
        list(replay_log(copy, None))
    assert len(list(replay_log(copy, CAUTIOUS))) == 8


@pytest.mark.parametrize(
    ("pattern", "change"),
    [
        ("config-*.json", lambda text: text.replace("150", "149")),
        ("*.jsonl", lambda text: text.replace(text.splitlines(keepends=True)[2], "")),
        ("*.json*", lambda text: ""),
    ],
)
def test_a_tampered_folder_neither_verifies_nor_replays(state_dir, tmp_path, pattern, change):
    for path in shutil.copytree(state_dir, tmp_path / "copy").rglob(pattern):
        path.write_text(change(path.read_text(encoding="utf-8")), encoding="utf-8")
    assert (main(["audit", "verify", str(tmp_path / "copy")]), main(["replay", str(tmp_path / "copy")])) == (1, 2)


@pytest.fixture(params=[b"#", b"\xff", b"\0", b"\n"])
def damaged(state_dir, tmp_path, request):
    """One byte is changed in the record of the second sentence."""
    (path,) = shutil.copytree(state_dir, tmp_path / "state").glob("audit/commander/*.jsonl")
    data = path.read_bytes()
    at = data.index(b'"s2"') - 1
    path.write_bytes(data[:at] + request.param + data[at + 1 :])
    return tmp_path / "state"


def test_an_intact_decision_is_explained_from_a_damaged_log_and_the_damage_is_named(damaged, capsys):
    assert main(["audit", "explain", "s3", str(damaged)]) == 0
    out, err = capsys.readouterr()
    assert "ceiling" in out
    assert ".jsonl:2" in err


def test_what_is_left_of_a_damaged_decision_is_shown_as_damaged(damaged, capsys):
    assert main(["audit", "explain", "s2", str(damaged)]) == 1
    out = capsys.readouterr().out
    assert "damaged" in out
    assert "月へ行って" in out


def test_a_damaged_log_replays_what_it_can_and_does_not_pass(damaged, capsys):
    assert main(["replay", str(damaged)]) == 2
    out, err = capsys.readouterr()
    assert "7 decisions replayed" in out
    assert ".jsonl:2" in err
