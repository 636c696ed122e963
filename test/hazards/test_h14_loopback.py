"""Hazard 14: with a network up, a stock ROS program on this machine stops the vehicle, and one on another cannot.

These run on whatever ROS 2 is sourced, and on the middleware that RMW_IMPLEMENTATION names.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.network import VEHICLE_ADDRESS, WITH_ENV, two_hosts
from support.stack import COMMAND, PATIENCE_S

from nllm_ros import dds
from nllm_ros.domain.errors import UserError
from nllm_ros.nodes import transport

SUPPORT = Path(__file__).parents[1] / "support"
STOCK = [sys.executable, SUPPORT / "stock_stop.py"]
CYCLONE = os.environ.get("RMW_IMPLEMENTATION") == "rmw_cyclonedds_cpp"
BOOL_IDL = "module std_msgs { module msg { module dds_ { @final struct Bool_ { boolean data; }; }; }; };"
FAR = {
    "version": 1,
    "proposer": "phrases",
    "limits": {"max_range_m": 3000},
    "budget": {"hours": "any"},
    "risk": {"endurance_s": 100_000},
    "approval": {"beyond_range_m": None},
}


@pytest.fixture
def hosts(tmp_path):
    with two_hosts(tmp_path) as hosts:
        yield hosts


def start_nodes(host, folder, *options, shell=()):
    (folder / "site.yaml").write_text(yaml.safe_dump(FAR))
    host.start(*COMMAND, "sim", "--speedup", "3", "--param", "SIM_BAT_DRAIN=100000")
    host.start(*shell, *COMMAND, "up", "--config", folder / "site.yaml", "--state-dir", folder, *options)


def set_off(host):
    """It is refused until the vehicle has a position."""
    order = [*COMMAND, "say", "離陸してから北へ2000メートル進んで", "--timeout", PATIENCE_S]
    assert any(host.run(*order).returncode == 0 for _ in range(20))


@pytest.mark.parametrize("shell", [(), WITH_ENV], ids=["as it comes", "after nllm-ros env"])
def test_a_stock_publisher_stops_the_vehicle_and_a_stranger_does_not(hosts, tmp_path, shell):
    if CYCLONE and not shell:
        pytest.skip("a stock Cyclone DDS uses only the network's interface")
    vehicle, stranger = hosts
    start_nodes(vehicle, tmp_path)
    set_off(vehicle)
    assert "gave up" in stranger.run(*STOCK, "insist", 8).stderr
    assert CYCLONE or vehicle.addresses_read_by_dds() == {"127.0.0.1"}
    stopped = vehicle.run(*shell, *STOCK, "once")  # which fails if the stranger has already stopped it
    assert stopped.returncode == 0, stopped.stderr
    assert float(stopped.stdout) < 1900
    assert "No messages will be sent" not in stopped.stderr
    assert "deprecated" not in stopped.stderr


def test_the_network_is_let_in_when_asked_for_even_after_nllm_ros_env(hosts, tmp_path):
    vehicle, stranger = hosts
    start_nodes(vehicle, tmp_path, "--network", "--only", "bridge", shell=WITH_ENV)
    assert stranger.run(*STOCK, "insist", PATIENCE_S).returncode == 0


def test_a_users_own_dds_settings_are_kept_for_the_network(monkeypatch):
    monkeypatch.setattr(os, "environ", {"CYCLONEDDS_URI": "file:///theirs.xml"})
    assert dds.environment(network=True) == {"CYCLONEDDS_URI": "file:///theirs.xml"}


def test_a_node_does_not_start_on_a_middleware_that_cannot_be_confined(monkeypatch):
    monkeypatch.setattr(os, "environ", dds.environment(network=False))
    monkeypatch.setattr(transport.rclpy, "get_rmw_implementation_identifier", lambda: "rmw_zenoh_cpp")
    with pytest.raises(UserError, match="rmw_zenoh_cpp cannot be kept on loopback"):
        transport.start_ros()


@pytest.fixture(scope="module")
def old_fast_dds(tmp_path_factory):
    """Up to 2.9, Fast DDS treats a local address as Humble's 2.6 does."""
    if not any(Path("/usr/lib").glob("*/libfastrtps.so.2.[5-9]")) or not Path("/usr/include/fastdds").is_dir():
        pytest.skip("needs libfastrtps-dev, 2.9 or older")
    program = tmp_path_factory.mktemp("old_fast_dds") / "end"
    subprocess.run(["c++", SUPPORT / "fast_dds_end.cpp", "-o", program, "-lfastrtps", "-lfastcdr"], check=True)
    return ["env", "-u", "LD_LIBRARY_PATH", program]


@pytest.mark.parametrize(("listed", "heard"), [([VEHICLE_ADDRESS], True), ([], False)])
def test_old_fast_dds_hears_a_stock_publisher_only_with_humbles_profile(hosts, tmp_path, old_fast_dds, listed, heard):
    vehicle, stranger = hosts
    (profile := tmp_path / "humble.xml").write_text(transport.profile_for_humble(listed))
    listener = vehicle.start(*old_fast_dds, "listen", FASTRTPS_DEFAULT_PROFILES_FILE=str(profile))
    assert listener.stdout.readline() == "ready\n"
    assert vehicle.addresses_read_by_dds() == {"127.0.0.1"}
    assert stranger.run(*old_fast_dds, "publish", 4).returncode == 1
    assert vehicle.run(*old_fast_dds, "publish", PATIENCE_S if heard else 4).returncode == (0 if heard else 1)
    assert vehicle.run(*WITH_ENV, *old_fast_dds, "publish", PATIENCE_S).returncode == 0


@pytest.fixture(scope="module")
def cyclone(tmp_path_factory):
    if not shutil.which("idlc") or not Path("/usr/include/dds").is_dir():
        pytest.skip("needs cyclonedds-dev and cyclonedds-tools")
    folder = tmp_path_factory.mktemp("cyclone")
    (folder / "bool.idl").write_text(BOOL_IDL)
    for step in (["idlc", "bool.idl"], ["cc", "-I.", "bool.c", SUPPORT / "cyclone_end.c", "-o", "end", "-lddsc"]):
        subprocess.run(step, cwd=folder, check=True)
    return ["env", "-u", "LD_LIBRARY_PATH", folder / "end"]


def test_cyclone_on_loopback_hears_a_shell_that_has_run_env_and_no_stranger(hosts, cyclone):
    vehicle, stranger = hosts
    listener = vehicle.start(*cyclone, "listen", **dds.loopback_environment())
    assert listener.stdout.readline() == "ready\n"
    assert stranger.run(*cyclone, "publish", 4).returncode == 1
    assert vehicle.run(*WITH_ENV, *cyclone, "publish", PATIENCE_S).returncode == 0
    vehicle.start(*cyclone, "listen")  # the stranger does reach one that is not confined
    assert stranger.run(*cyclone, "publish", PATIENCE_S).returncode == 0


@pytest.mark.skipif(CYCLONE, reason="needs the nodes on Fast DDS")
@pytest.mark.parametrize(("library", "shell"), [("old_fast_dds", ()), ("cyclone", WITH_ENV)], ids=["old", "cyclone"])
def test_with_humbles_profile_a_publisher_on_another_dds_stops_the_vehicle(request, hosts, tmp_path, library, shell):
    publish = [*request.getfixturevalue(library), "publish"]
    vehicle, stranger = hosts
    (profile := tmp_path / "humble.xml").write_text(transport.profile_for_humble([VEHICLE_ADDRESS]))
    as_on_humble = [
        *WITH_ENV,
        "env",
        "NLLM_DDS=",
        *(f"{name}_DEFAULT_PROFILES_FILE={profile}" for name in ("FASTRTPS", "FASTDDS")),
    ]
    start_nodes(vehicle, tmp_path, "--network", shell=as_on_humble)  # so that `up` leaves the profile in place
    set_off(vehicle)
    witness = vehicle.start(*WITH_ENV, *STOCK, "watch")  # or two versions of Fast DDS would share memory
    assert witness.stdout.readline() == "flying\n"
    assert stranger.run(*publish, 3).returncode == 1
    assert vehicle.addresses_read_by_dds() == {"127.0.0.1"}
    assert vehicle.run(*shell, *publish, PATIENCE_S).returncode == 0
    assert float(witness.stdout.readline()) < 1900
