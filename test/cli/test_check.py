import json
import subprocess

import pytest
from support.stack import COMMAND

from nllm_ros.cli.main import main
from nllm_ros.config.load import SHIPPED, load_config

DEMO = SHIPPED / "demo.yaml"
CLIMB = json.dumps({"text": "10m上昇して"}, ensure_ascii=False).encode()


def check(*lines, options=("--proposer", "phrases")):
    ran = subprocess.run([*COMMAND, "check", "--config", DEMO, *options], input=b"\n".join(lines), capture_output=True)
    assert b"Traceback" not in ran.stderr
    return ran, [json.loads(line) for line in ran.stdout.splitlines()]


def test_every_line_gets_its_answer_and_none_has_a_history():
    bad = [
        b"{",
        b"",
        b"[]",
        b"{}",
        b'{"text": 5}',
        b'{"text": "\xff"}',
        b'{"text": "a", "state": {"altitude_m": NaN}}',
        b'{"text": "a", "state": {"gps": "no"}}',
        b'{"text": "\\ud800"}',
        b"[" * 100_000,
        b'{"text": "' + b"a" * (9 << 20) + b'"}',
        json.dumps({"text": "あ" * 300_000}).encode(),
        json.dumps({"text": "止まって", "proposal": "HOVER(); " * 10_000}).encode(),
        json.dumps({"text": "止まって", "proposal": "GOTO(place='\ud800')"}).encode(),
    ]
    ran, answers = check(b"\xef\xbb\xbf" + CLIMB + b"\r", *bad, '{"text": "緊急停止"}'.encode(), CLIMB)
    assert [answer["verdict"] for answer in answers] == ["approved", *["refused"] * len(bad), "stop", "approved"]
    assert ran.returncode == 0
    assert {
        "v": 1,
        "layer": None,
        "code": "ok",
        "proposer": "phrases",
        "plan": "ASCEND(distance=10)",
        "actions": ["ASCEND"],
        "reply": "10メートル上昇します（高度30メートル）。",
        "end": {"north_m": 0, "east_m": 0, "altitude_m": 30, "heading_deg": 0, "airborne": True},
    }.items() <= answers[-1].items()


def test_a_line_may_give_the_state_and_the_proposal():
    cases = [
        {"text": "離陸して", "state": {"airborne": False, "north_m": 3}, "note": "ignored"},
        {"text": "10m上昇して", "state": {"battery_pct": None}},
        {"text": "10m上昇して", "proposal": "ASCEND(distance=100)"},
    ]
    _, (ground, blind, given) = check(*(json.dumps(case).encode() for case in cases))
    assert (ground["end"]["north_m"], ground["end"]["altitude_m"], blind["code"]) == (3, 5, "battery_unknown")
    assert (given["proposer"], given["layer"]) == ("given", "grounding")


def test_a_missing_model_is_one_message():
    ran, answers = check(CLIMB, options=("--proposer", "model", "--model", "absent.gguf"))
    assert (ran.returncode, answers, len(ran.stderr.splitlines())) == (2, [], 1)
    assert b"absent.gguf" in ran.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version: 1\nlimits: {max_altitud_m: 5}", "limits.max_altitud_m: unknown key"),
        ("version: 1\nlimits: {}\nlimits: {}", "line 3: the key limits is repeated"),
        ("version: 1\nlimits: {max_speed_mps: fast}", "limits.max_speed_mps"),
        ("version: 1\nlimits: {max_range_m: .inf}", "limits.max_range_m"),
        ("version: 1\nlimits: {max_altitude_m: 151}", "needs an entry under permits"),
        ("version: 1\nsite: {routes: {r: [nowhere]}}", "nowhere, which is not a place"),
        ("version: 1\ndomain: boat", "no entry under whitelist"),
        ("version: !!bool abc", "tags"),
        ("version: 1\nbudget: {hours: 9時から}", "09:00-17:00"),
        ("version: 1\nsite: {lowest_ground_below_home_m: 149}", "down to the floor"),
        ("version: 2", "version"),
        ("", "version: 1"),
        ("a: " + "[" * 100_000, "nest"),
        ("a: &x [1]\nb: *x", "aliases"),
        ("version: 1 # 畑".encode("cp932"), "UTF-8"),
    ],
    ids=range(15),
)
@pytest.mark.parametrize("command", ["check", "up"])
def test_a_bad_configuration_is_one_message_with_the_cause(tmp_path, capsys, command, text, cause):
    path = tmp_path / "site.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    assert main([command, "--config", str(path)]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_configuration_saved_on_windows_is_the_same(tmp_path, encoding):
    path = tmp_path / "site.yaml"
    path.write_bytes(DEMO.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_config(path).digest == load_config(DEMO).digest


def test_the_shipped_default_spells_out_the_defaults(tmp_path):
    path = tmp_path / "site.yaml"
    path.write_text("version: 1")
    assert load_config(path).model_dump() == load_config(None).model_dump()
