"""`nllm-ros sim` as a process, over real UDP."""

import contextlib
import signal

import pytest
from conformance.client import ACCEPTED, ARM, Client
from conformance.links import UrlLink
from support.hills import HILLSIDE, HOME

from nllm_ros.cli.main import main
from nllm_ros.config.terrain_file import encode


@pytest.mark.parametrize(("its_end", "our_end"), [("udpout", "udpin"), ("udpin", "udpout")])
def test_it_flies_from_the_given_home_and_takes_typed_faults(start_sim, port, its_end, our_end):
    arguments = ["--connect", f"{its_end}:127.0.0.1:{port}", "--home=-33.9,151.2,-12", "--speedup", "10", "--stdin"]
    sim = start_sim(*arguments)
    with contextlib.closing(UrlLink(f"{our_end}:127.0.0.1:{port}")) as link:
        px4 = Client(link)
        px4.connect()
        assert (px4.origin.latitude, px4.origin.longitude, px4.origin.altitude) == (-339000000, 1512000000, -12000)
        px4.take_off(10)
        px4.command(ARM, 1, 0)
        px4.arrive((0, 0), 10, within_s=600)
        assert px4.latest["COMMAND_ACK"].result == ACCEPTED
        print("no-such-fault\npilot=0,2", file=sim.stdin, flush=True)
        px4.until(lambda: px4.mode == "position" and px4.place[1] > 5, 600)


def test_it_stands_at_a_sites_home_and_reports_a_collision_with_its_terrain(start_sim, port, tmp_path):
    (tmp_path / "hill.npz").write_bytes(encode(HILLSIDE))
    (site := tmp_path / "site.yaml").write_text(
        f"version: 1\nsite: {{home: {{lat: {HOME.lat}, lon: {HOME.lon}}}, terrain: {{file: hill.npz}}}}"
    )
    sim = start_sim("--connect", f"udpout:127.0.0.1:{port}", f"--config={site}", "--speedup", "20", "--stdin")
    with contextlib.closing(UrlLink(f"udpin:127.0.0.1:{port}")) as link:
        px4 = Client(link)
        px4.connect()
        assert px4.origin.altitude == 200_000
        px4.take_off(8)
        px4.command(ARM, 1, 0)
        px4.arrive((0, 0), 8, within_s=600)
        print("station-goto=0,60,8", file=sim.stdin, flush=True)
        assert "station-goto" in sim.stdout.readline()
        assert "collision with the terrain" in sim.stdout.readline()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly(start_sim, port, number):
    sim = start_sim("--connect", f"udpout:127.0.0.1:{port}", "--stdin")
    sim.stdin.write("stuck\n")
    sim.stdin.flush()
    assert "stuck" in sim.stdout.readline()
    sim.send_signal(number)
    assert sim.wait(60) == 0


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--connect=tcp:127.0.0.1:5760", "udpout:HOST:PORT"),
        ("--connect=udpout:127.0.0.1:70000", "65535"),
        ("--home=35.5,134.2", "LAT,LON,AMSL"),
        ("--home=134.2,35.5,0", "latitude"),
        ("--home=35.5,134.2,nan", "above sea level"),
        ("--speedup=0", "--speedup"),
        ("--speedup=nan", "--speedup"),
        ("--system-id=0", "system id"),
        ("--param=NO_SUCH=1", "NO_SUCH"),
        ("--param=GF_ACTION=1.5", "whole number"),
        ("--param=MPC_ACC_HOR=0", "above zero"),
        ("--param=GF_ACTION", "NAME=NUMBER"),
        ("--fault=gremlins", "gps-loss"),
        ("--fault=loss=30", "loss[=SHARE]"),
        ("--fault=battery", "battery=PERCENT"),
        ("--fault=failsafe=panic", "return|land|hold"),
        ("--fault=stuck@soon", "@SECONDS"),
    ],
)
def test_a_bad_argument_gets_one_line_with_its_cause(argument, cause, capsys):
    assert main(["sim", argument]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
