"""The executor's shell: each kind of link, the state folder, and a crash."""

import contextlib
import os
import socket
import threading
import tty

import pytest
from support.rig import Rig, free_port, wait_for

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.steps import Circle, FlyTo, LiftOff, Shoot
from nllm_ros.flight.link.connection import check_url
from nllm_ros.flight.watch import guard
from nllm_ros.sim.udp import Port


class StreamEnd:
    """The stand-in's end of a serial line or a TCP connection, which a test can pull out and plug in."""

    def __init__(self):
        self._idle = socket.socketpair()
        self._idle[0].setblocking(False)
        self.fd = None

    def fileno(self):
        return self._idle[0].fileno() if self.fd is None else self.fd

    def read(self):
        with contextlib.suppress(OSError):
            return [os.read(self.fileno(), 4096)]
        return []

    def write(self, packet):
        if self.fd is not None:
            with contextlib.suppress(OSError):
                os.write(self.fd, packet)

    def close(self):
        for end in self._idle:
            end.close()


def takes_a_photograph(rig):
    rig.await_vehicle()
    before = rig.sim.truth.photos
    rig.offer(f"photo{before}", Shoot(action="photo"))
    wait_for(lambda: rig.codes().count("photo_taken") > before)
    return rig.sim.truth.photos == before + 1


def test_udpout_speaks_first_to_a_vehicle_that_listens(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    with Rig(tmp_path, f"udpout:{address}", Port(f"udpin:{address}")) as rig:
        assert takes_a_photograph(rig)


def test_tcp_connects_when_the_vehicle_appears_and_again_after_it_hangs_up(tmp_path):
    port, end = free_port(socket.SOCK_STREAM), StreamEnd()
    with contextlib.ExitStack() as sockets, Rig(tmp_path, f"tcp:127.0.0.1:{port}", end) as rig:
        wait_for(lambda: "refused" in (rig.bridge.link.fault or ""))
        server = sockets.enter_context(socket.create_server(("127.0.0.1", port)))
        for _ in range(2):
            connection = sockets.enter_context(server.accept()[0])
            connection.setblocking(False)
            end.fd = connection.fileno()
            assert takes_a_photograph(rig)
            end.fd = None
            connection.shutdown(socket.SHUT_RDWR)
            wait_for(lambda: not rig.vehicle.connected)


def test_a_serial_port_is_opened_when_it_is_plugged_in(tmp_path):
    device, end = tmp_path / "ttyACM0", StreamEnd()
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    os.set_blocking(ours, False)
    with Rig(tmp_path / "state", f"{device},921600", end) as rig:
        wait_for(lambda: rig.bridge.link.fault)
        device.symlink_to(os.ttyname(theirs))
        end.fd = ours
        assert takes_a_photograph(rig)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("url", ["", "14540", "udp://:14540", "udpin:127.0.0.1", "udpin:127.0.0.1:70000", __file__])
def test_what_is_no_address_is_refused_with_examples(url):
    with pytest.raises(UserError, match="udpin:127"):
        check_url(url)


def test_two_bridges_cannot_share_a_state_folder(tmp_path):
    with Rig(tmp_path), pytest.raises(UserError, match="another bridge"):
        Rig(tmp_path, port=StreamEnd())


@pytest.mark.parametrize("content", ["", '{"v": 1, "anchor": {"la', '{"v": 2}'])
def test_a_ledger_that_cannot_be_read_is_set_aside_and_the_bridge_starts_latched(tmp_path, content):
    (tmp_path / "bridge.json").write_text(content)
    with Rig(tmp_path) as rig:
        wait_for(lambda: "state_damaged" in rig.codes())
        assert rig.vehicle.latched
    assert (tmp_path / "bridge.damaged").read_text() == content
    assert (tmp_path / "latch.json").exists()


def test_mavsdk_374_when_the_executor_crashes_nothing_goes_on_sending(tmp_path, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", lambda _: None)
    with Rig(tmp_path) as rig:
        rig.await_vehicle()
        entry = FlyTo(north_m=-5, east_m=0, altitude_m=3, heading_deg=0, speed_mps=3)
        circle = Circle(north_m=0, east_m=0, radius_m=5, clockwise=True, laps=10, speed_mps=2)
        rig.offer("orbit", LiftOff(altitude_m=3), entry, circle)
        wait_for(lambda: abs(rig.sim.truth.east_m) > 3)
        monkeypatch.setattr(guard, "tick", lambda state: 1 / 0)
        rig.ticking.join()
        written, crashed_s = [], rig.sim.now_s
        monkeypatch.setattr(rig.bridge.link, "write", written.append)
        wait_for(lambda: rig.sim.now_s > crashed_s + 10)
        assert not written
        assert rig.sim.truth.speed_mps < 0.3
