"""What `doctor` says of ROS's own tools and of the boot service, and what `env` gives them."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from support.network import WITH_ENV, two_hosts
from support.stack import COMMAND, PATIENCE_S

from nllm_ros import boot_service, dds
from nllm_ros.cli.main import main
from nllm_ros.doctor.reach import check_boot_service

CYCLONE = os.environ.get("RMW_IMPLEMENTATION") == "rmw_cyclonedds_cpp"
IPV6_ONLY = """<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors><transport_descriptor><transport_id>v6</transport_id><type>UDPv6</type>
  </transport_descriptor></transport_descriptors>
  <participant profile_name="theirs" is_default_profile="true"><rtps>
    <userTransports><transport_id>v6</transport_id></userTransports><useBuiltinTransports>false</useBuiltinTransports>
  </rtps></participant>
</profiles>"""


@pytest.fixture
def host(tmp_path):
    with two_hosts(tmp_path) as (vehicle, _):
        yield vehicle


def verdict(host, folder, *shell, **variables):
    doctor = [*COMMAND, "doctor", "--proposer=phrases", "--timeout=0.1", "--vehicle=udpin:127.0.0.1:14999"]
    ran = host.run(*shell, *doctor, "--state-dir", folder / "doctor", ROS_HOME=str(folder / "ros"), **variables)
    assert not (folder / "ros").exists()
    return re.search(r"^(\w+) +ros2 tools +(.*(?:\n +->.*)?)", ran.stdout, re.MULTILINE).groups()


def test_the_trial_is_heard_and_stops_no_running_bridge(host, tmp_path):
    host.start(*COMMAND, "up", "--only", "bridge", "--state-dir", tmp_path / "bridge")
    assert host.run(*COMMAND, "resume", "--timeout", PATIENCE_S).returncode in (0, 1)
    level, text = verdict(host, tmp_path, *WITH_ENV)
    assert (level, "this shell" in text) == ("ok", CYCLONE)
    assert not (tmp_path / "bridge" / "latch.json").exists()


def test_a_shell_whose_tools_would_not_be_heard_is_given_the_cure(host, tmp_path):
    (tmp_path / "theirs.xml").write_text(IPV6_ONLY)
    level, text = verdict(host, tmp_path, FASTRTPS_DEFAULT_PROFILES_FILE=str(tmp_path / "theirs.xml"))
    assert (level, "nllm-ros env" in text) == ("warn", True)


def test_a_machine_with_no_loopback_is_not_called_sound(host, tmp_path):
    host.run("ip", "link", "set", "lo", "down")
    assert verdict(host, tmp_path)[0] != "ok"


def shell_after_env(capsys):
    assert main(["env"]) == 0
    script = f"{capsys.readouterr().out}/usr/bin/env -0"
    listed = subprocess.run(["sh", "-c", script], env={}, capture_output=True, text=True, check=True).stdout
    return dict(entry.split("=", 1) for entry in listed.split("\0") if entry)


def test_env_gives_a_shell_the_nodes_variables_wherever_the_package_is(capsys, monkeypatch):
    monkeypatch.setattr(dds, "PROFILE", Path("/home/o'hara/作業 $HOME/loopback.xml"))
    shell = shell_after_env(capsys)
    assert dds.loopback_environment().items() <= shell.items()
    assert "ROS_DOMAIN_ID" not in shell


@pytest.mark.parametrize("line", ["ROS_DOMAIN_ID=7\n", '\ufeffROS_DOMAIN_ID = "7"\r\n# ROS_DOMAIN_ID=8\r\n'])
def test_a_shell_in_another_domain_than_the_service_fails_until_it_has_run_env(capsys, monkeypatch, line):
    monkeypatch.setattr(os, "environ", {"ROS_DOMAIN_ID": "3"})
    assert list(check_boot_service()) == []
    boot_service.ENVIRONMENT_FILE.write_bytes(line.encode())
    (finding,) = check_boot_service()
    assert (finding.level, "is 7 and this shell's is 3" in finding.found) == ("FAIL", True)
    os.environ.update(shell_after_env(capsys))
    assert [finding.level for finding in check_boot_service()] == ["ok"]


def test_a_service_that_names_no_middleware_has_the_default(monkeypatch):
    monkeypatch.setattr(os, "environ", {"RMW_IMPLEMENTATION": "rmw_cyclonedds_cpp"})
    boot_service.ENVIRONMENT_FILE.write_text("NLLM_WORKSPACE=/home/nllm/ws\n")
    assert [finding.level for finding in check_boot_service()] == ["FAIL"]


def test_the_shipped_file_spells_out_the_defaults(monkeypatch):
    monkeypatch.setattr(boot_service, "ENVIRONMENT_FILE", Path(__file__).parents[2] / "deploy" / "nllm_ros.env")
    assert boot_service.settings() == boot_service.DEFAULTS
