"""The installed launch files, with real nodes on a DDS domain of their own."""

import ipaddress
import os
import re
import signal
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import launch_pytest
import pytest
from ament_index_python import get_package_share_directory
from conformance.serving import served
from console.maps import site_in
from launch import LaunchDescription
from launch.actions import IncludeLaunchDescription, RegisterEventHandler
from launch.event_handlers import OnProcessExit, OnProcessStart
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch.logging import launch_config
from support.claims import free_port
from support.stack import PATIENCE_S, Domain

from nllm_ros.config.load import SHIPPED
from nllm_ros.dds import loopback_environment
from nllm_ros.nodes.client import ClientNode
from nllm_ros.sim import StandIn

FILES = Path(get_package_share_directory("nllm_ros")) / "launch"
MANUAL = Path(__file__).parents[2] / "docs" / "launch.md"


class Run:
    """What one launch starts and ends, and a client beside it."""

    def __init__(self, domain, namespace="/nllm"):
        self.client = ClientNode(namespace, PATIENCE_S, domain.id)
        self.pids, self.statuses = {}, {}

    def of(self, file, **arguments):
        def name(event):
            return event.process_name.removeprefix("nllm-").rpartition("-")[0]

        def started(event, _context):
            self.pids[name(event)] = event.pid

        def exited(event, _context):
            self.statuses[name(event)] = event.returncode

        source = PythonLaunchDescriptionSource(str(FILES / f"{file}.launch.py"))
        return LaunchDescription(
            [
                RegisterEventHandler(OnProcessStart(on_start=started)),
                RegisterEventHandler(OnProcessExit(on_exit=exited)),
                IncludeLaunchDescription(source, launch_arguments=[(k, str(v)) for k, v in arguments.items()]),
            ]
        )

    def until(self, condition):
        return self.client.wait(condition, "the condition was not met")

    def fly(self, text):
        self.until(lambda: self.client.vehicle and self.client.vehicle.home)
        decision = self.client.ask(text)
        assert decision.verdict == "approved", decision
        assert self.client.ending_of(decision.id, PATIENCE_S).state == "done"


@pytest.fixture
def domain(monkeypatch, tmp_path):
    with closing(Domain()) as domain:
        monkeypatch.setenv("ROS_DOMAIN_ID", str(domain.id))
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
        yield domain


@pytest.fixture
def run(domain, monkeypatch):
    run = Run(domain)
    with closing(run.client):
        for name in loopback_environment():  # so that only the launch file can keep the nodes on loopback
            monkeypatch.delenv(name)
        yield run


def ros2_launch(*words):
    done = subprocess.run(["ros2", "launch", "nllm_ros", *words], capture_output=True, text=True, timeout=PATIENCE_S)
    return done.returncode, done.stdout + done.stderr


def udp_addresses(pid):
    """Those that it reads: the ports that the kernel picks, from 32768, only send."""
    sockets = {os.readlink(path) for path in Path(f"/proc/{pid}/fd").iterdir() if path.is_symlink()}
    rows = (line.split() for line in Path("/proc/net/udp").read_text().splitlines()[1:])
    ours = (
        row[1].partition(":")[0] for row in rows if f"socket:[{row[9]}]" in sockets and int(row[1][-4:], 16) < 32768
    )
    return {ipaddress.ip_address(bytes.fromhex(address)[::-1]) for address in ours}


def token_of(pid):
    return re.search("NLLM_CONSOLE_TOKEN=([^\0]+)", Path(f"/proc/{pid}/environ").read_text())[1]


def http_status(port, token=""):
    with closing(HTTPConnection("127.0.0.1", port)) as connection, suppress(ConnectionRefusedError):
        connection.request("GET", f"/?token={token}")
        return connection.getresponse().status


@pytest.fixture
def console_port():
    return free_port()


@launch_pytest.fixture
def stand_in(run, tmp_path, console_port):
    extras = {"record": tmp_path / "飛行 1", "console": console_port}
    return run.of("stand_in", port=free_port(), speedup=5, proposer="phrases", **extras)


@pytest.mark.launch(fixture=stand_in)
def test_the_stand_in_flies_with_a_console_and_its_bag_replays(run, tmp_path, console_port):
    run.until(lambda: run.client.node.count_subscribers("/nllm/text") == 2)  # the commander and the recorder
    run.fly("離陸して高度10メートルまで上昇して")
    assert run.client.vehicle.pose.altitude_m == pytest.approx(10, abs=1)
    assert run.until(lambda: http_status(console_port)) == 401  # it is there, and wants its token
    killed, token = run.pids["console"], token_of(run.pids["console"])
    os.kill(killed, signal.SIGKILL)
    run.until(lambda: run.pids["console"] != killed and http_status(console_port, token) == 200)
    logs = Path(launch_config.log_dir).glob("*.log")
    assert not [path for path in (*logs, Path(f"/proc/{run.pids['console']}/cmdline")) if token in path.read_text()]
    yield
    assert run.statuses == dict.fromkeys(("stand_in", "bridge", "commander", "console", "recorder"), 0)
    assert [folder.name for folder in (tmp_path / "state" / "nllm_ros").iterdir()] == ["nllm-simulated"]

    bag = f"bag:={tmp_path / '飛行 1'}"
    status, output = ros2_launch("replay.launch.py", bag)
    assert (status, "1 decisions replayed, 0 different" in output) == (0, True), output
    (tmp_path / "low.yaml").write_text("version: 1\nlimits: {max_altitude_m: 8}\nbudget: {hours: any}\n")
    status, output = ros2_launch("replay.launch.py", bag, f"config:={tmp_path / 'low.yaml'}")
    assert (status, "1 different" in output) == (1, True), output


@launch_pytest.fixture
def on_a_hill(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    site_in(tmp_path, terrain=True)
    return run.of("stand_in", port=free_port(), config="~/site.yaml", nodes="bridge")


@pytest.mark.launch(fixture=on_a_hill)
def test_the_stand_in_stands_on_the_terrain_of_a_site_named_from_the_home_folder(run):
    assert run.until(lambda: run.client.vehicle and run.client.vehicle.amsl_m) == pytest.approx(500, abs=0.5)


@pytest.fixture
def serial_url():
    with served(StandIn(), serial=True) as url:
        yield url


@launch_pytest.fixture
def companion(run, serial_url):
    return run.of("drone", vehicle=serial_url, config=SHIPPED / "demo.yaml", proposer="phrases")


@pytest.mark.launch(fixture=companion)
def test_a_companion_flies_on_a_serial_link_keeps_to_loopback_and_respawns_latched(run):
    run.fly("離陸して")
    for node in ("bridge", "commander"):
        assert {str(address) for address in udp_addresses(run.pids[node]) if not address.is_multicast} == {"127.0.0.1"}
    epoch, killed = run.client.vehicle.epoch, dict(run.pids)
    for pid in killed.values():
        os.kill(pid, signal.SIGKILL)
    run.until(lambda: run.client.vehicle.epoch != epoch and run.client.vehicle.latched)
    run.until(lambda: all(run.pids[node] != pid for node, pid in killed.items()))


@pytest.fixture
def running_sitl():
    with served(StandIn()) as url:
        yield url


@launch_pytest.fixture
def attached(run, running_sitl):
    return run.of("px4_sitl", vehicle=running_sitl, namespace="/drone2", nodes="bridge")


@pytest.mark.launch(fixture=attached)
def test_with_no_px4_folder_it_attaches_and_a_bridge_can_run_alone_in_its_own_namespace(run):
    run.until(lambda: run.client.node.count_publishers("/drone2/vehicle"))
    assert list(run.pids) == ["bridge"]
    assert not run.client.node.count_publishers("/nllm/vehicle")


@pytest.fixture
def empty_px4(tmp_path, monkeypatch):
    """The files that the launch looks for, with nothing in them."""
    build = tmp_path / "build" / "px4_sitl_default"
    for path in (build / "bin" / "px4", build / "bin" / "gz", build / "rootfs" / "gz_env.sh"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o755)
    monkeypatch.setenv("PATH", str(build / "bin"), prepend=os.pathsep)
    return tmp_path


@pytest.mark.usefixtures("domain")
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("drone.launch.py config:=/no/such/site.yaml", "cannot read the configuration"),
        ("drone.launch.py vehicle:=COM3 nodes:=bridge", "not a MAVLink address"),
        ("drone.launch.py proposer:=model model:=2026 nodes:=commander", "2026: no such model file"),
        ("drone.launch.py console:=yes", "console:=yes is not a whole number"),
        ("px4_sitl.launch.py px4_dir:=/no/such/folder", "make px4_sitl"),
        ("replay.launch.py bag:=/no/such/bag", "no such file"),
    ],
)
def test_a_bad_setting_ends_the_launch_with_its_cause(words, cause):
    status, output = ros2_launch(*words.split())
    assert (status, cause in output, "Traceback" in output) == (1, True, False), output


@pytest.mark.usefixtures("domain")
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("world:=/no/such/world.sdf", "/no/such/world.sdf is missing"),
        ("world:=atlantis", "Tools/simulation/gz/worlds/atlantis.sdf is missing"),
        ("world:=site config:=/no/such/site.yaml", "no world could be made of /no/such/site.yaml"),
    ],
)
def test_a_world_that_cannot_be_had_ends_the_launch_before_anything_starts(words, cause, empty_px4):
    status, output = ros2_launch("px4_sitl.launch.py", f"px4_dir:={empty_px4}", *words.split())
    assert (status, cause in output, "process started" in output) == (1, True, False), output


@pytest.mark.usefixtures("domain")
def test_gazebo_gets_the_sites_world_and_no_compass_and_its_death_ends_the_launch(empty_px4):
    """This ``gz`` prints what it was given and dies."""
    programs = empty_px4 / "build" / "px4_sitl_default" / "bin"
    (programs / "gz").write_text('#!/bin/sh\ncat "$GZ_SIM_SERVER_CONFIG_PATH" "$4"\n')
    (programs / "px4").write_text("#!/bin/sh\nexec sleep 600\n")
    server = empty_px4 / "src" / "modules" / "simulation" / "gz_bridge" / "server.config"
    server.parent.mkdir(parents=True)
    plugins = "".join(f'<plugin name="gz::sim::systems::{name}"/>' for name in ("Imu", "Magnetometer"))
    server.write_text(f"<server_config><plugins>{plugins}</plugins></server_config>")
    words = f"px4_dir:={empty_px4}", "world:=site", "headless:=true", "nodes:=commander", "proposer:=phrases"
    status, output = ros2_launch("px4_sitl.launch.py", *words)
    found = [text in output for text in ("給水塔</nllm:place>", "systems::Imu", "Magnetometer", "gazebo has ended")]
    assert (status, found) == (1, [True, True, False, True]), output


@pytest.mark.parametrize("file", ["drone", "stand_in", "px4_sitl", "replay"])
def test_every_argument_is_described_and_in_the_manual(file):
    status, output = ros2_launch(f"{file}.launch.py", "--show-args")
    names = re.findall(r"^    '(\w+)':", output, re.MULTILINE)
    assert (status, "config" in names, "no description given" in output) == (0, True, False), output
    assert [name for name in names if f"| `{name}` |" not in MANUAL.read_text(encoding="utf-8")] == []
