"""The commands, against real nodes over DDS and MAVLink."""

import json
import os
import signal
import socket
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from pymavlink import mavutil
from support.stack import COMMAND, Domain, Stack

from nllm_ros.cli.demo import _leased_address
from nllm_ros.cli.main import main
from nllm_ros.domain.errors import UserError


def children_of(process):
    pids = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return {int(pid): Path(f"/proc/{pid}/cmdline").read_text() for pid in pids}


def test_the_demo_flies_with_no_terminal_and_leaves_no_process(tmp_path):
    with closing(Domain()) as domain:
        demo = subprocess.Popen(
            [*COMMAND, "demo", "--proposer", "phrases", "--state-dir", tmp_path],
            env=domain.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        shown = demo.communicate()[0]
    assert demo.returncode == 0, shown
    for words in (
        "http://127.0.0.1:",
        "高度10メートルまで上昇します",
        "150メートル未満",
        "緊急停止を受け付けました",
        "停止を解除しました",
        "着陸しました",
    ):
        assert words in shown
    with pytest.raises(ProcessLookupError):
        os.killpg(demo.pid, 0)
    assert main(["audit", "verify", str(tmp_path)]) == main(["replay", str(tmp_path)]) == 0


def test_the_demos_port_stays_taken_and_each_life_of_the_bridge_gets_its_packets():
    with _leased_address() as address, socket.socket(type=socket.SOCK_DGRAM) as other:
        end = ("127.0.0.1", int(address.split(":")[1]))
        with pytest.raises(OSError, match="in use"):
            other.bind(end)
        for _ in range(2):
            with closing(mavutil.mavlink_connection(f"udpin:{address}")) as bridge:
                other.sendto(b"heartbeat", end)
                assert bridge.select(30)
                assert bridge.recv() == b"heartbeat"


def test_the_demo_says_nothing_where_another_vehicle_is_listening(tmp_path):
    with Stack(tmp_path) as stack:
        demo = subprocess.run(
            [*COMMAND, "demo"], env=stack.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert (demo.returncode, "another bridge" in demo.stderr) == (2, True)
        assert stack.say("高度は？").id.endswith("-1")


def test_a_guess_flies_on_yes_and_its_log_replays(tmp_path):
    with Stack(tmp_path) as stack:
        assert stack.run("say", "--wait", "離陸して").returncode == 0
        held = stack.run("say", "ズンドコ3m上がって")
        assert (held.returncode, "「ズンドコ」" in held.stdout, "say はい" in held.stdout) == (3, True, True)
        assert [stack.run("say", "--wait", "はい").returncode for _ in range(2)] == [0, 1]
        stack.until(lambda: stack.vehicle.pose.altitude_m > 7)
    (log,) = tmp_path.rglob("audit/commander")
    assert main(["replay", str(log)]) == 0


def test_say_approve_stop_and_resume(tmp_path):
    with Stack(tmp_path) as stack:
        assert stack.run("say", "--wait", "離陸して").returncode == 0
        refused = stack.run("say", "高度500mまで上昇して")
        assert (refused.returncode, "150メートル" in refused.stdout) == (1, True)

        held = stack.run("say", "--json", "高度55mまで上昇して")
        plan_id = json.loads(held.stdout)["id"]
        assert (held.returncode, stack.run("approve", plan_id, "--by", "班長").returncode) == (3, 0)
        assert stack.run("approve", plan_id).returncode == 1

        assert stack.run("stop").returncode == 0
        stack.until(lambda: stack.vehicle.latched)
        assert stack.run("resume").returncode == 0
        stack.until(lambda: not stack.vehicle.latched)
        with pytest.raises(UserError, match="NUL"):
            stack.say("上昇\0しないで")

        stack.signal("commander", signal.SIGSTOP)
        assert stack.run("say", "緊急停止").returncode == 0
        stack.until(lambda: stack.vehicle.latched)


def test_stop_fails_without_the_bridges_confirmation(tmp_path):
    with Stack(tmp_path, start=("commander",)) as stack:
        stop = subprocess.run(
            [*COMMAND, "stop", "--timeout", "2"], env=stack.environment, capture_output=True, text=True
        )
        assert (stop.returncode, "NOT CONFIRMED" in stop.stderr) == (2, True)


def test_up_respawns_a_node_and_takes_its_children_with_it(tmp_path):
    with Stack(tmp_path, start=()) as stack:
        options = ["--config", stack.config, "--vehicle", stack.vehicle_url, "--state-dir", tmp_path / "状態: #1"]
        stack.spawn("up", [*COMMAND, "up", "--proposer", "phrases", *options])
        up = stack.processes["up"]
        stack.until(lambda: stack.vehicle and stack.vehicle.connected)
        epoch = stack.vehicle.epoch
        os.kill(next(pid for pid, command in children_of(up).items() if "nodes.bridge" in command), signal.SIGKILL)
        stack.until(lambda: stack.vehicle.epoch != epoch)
        children = children_of(up)
        assert (len(children), stack.kill("up", signal.SIGTERM)) == (2, 0)
        assert not [pid for pid in children if Path(f"/proc/{pid}").exists()]
        assert (tmp_path / "状態: #1" / "audit").is_dir()


def test_up_ends_with_one_message_when_the_model_is_broken(tmp_path):
    (tmp_path / "broken.gguf").write_bytes(b"GGUF" + bytes(100))
    with Stack(tmp_path, start=()) as stack:
        options = ["--vehicle", stack.vehicle_url, "--state-dir", stack.state_dir, "--model", tmp_path / "broken.gguf"]
        up = subprocess.run([*COMMAND, "up", *options], env=stack.environment, capture_output=True, text=True)
    assert (up.returncode, "broken.gguf" in up.stderr.splitlines()[-1], "Traceback" in up.stderr) == (2, True, False)
