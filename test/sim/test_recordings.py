"""The stand-in, given the commands that real PX4 was given, against what real PX4 did."""

import itertools
import math
import struct
from dataclasses import dataclass
from pathlib import Path

import pytest
from conformance.client import METRES_PER_DEGREE, NOWHERE, mavlink, mode_of

from nllm_ros.sim import Origin, Setup, StandIn

RECORDINGS = Path(__file__).parents[3] / "shared" / "data" / "px4"
NAMES = ["takeoff-reposition-land", "stop-while-moving", "rtl", "orbit"]

pytestmark = pytest.mark.skipif(not RECORDINGS.is_dir(), reason="no recordings of real PX4 in ../shared/data/px4")


@dataclass
class Flight:
    messages: list

    def of(self, kind, component=1):
        return [(t, m) for t, m in self.messages if m.get_type() == kind and m.get_srcComponent() == component]

    def changes(self, kind, read):
        runs = itertools.groupby(self.of(kind), lambda timed: read(timed[1]))
        return [(value, next(run)[0]) for value, run in runs]

    def track(self, from_s, to_s):
        return [m for t, m in self.of("GLOBAL_POSITION_INT") if from_s <= t <= to_s]


def recorded(name):
    data, at, messages = (RECORDINGS / f"{name}.tlog").read_bytes(), 0, []
    codec = mavlink.MAVLink(None)
    while at < len(data):
        end = at + 8 + 12 + data[at + 9]
        messages.append((struct.unpack_from(">Q", data, at)[0] / 1e6, codec.decode(bytearray(data[at + 8 : end]))))
        at = end
    return Flight([(t - messages[0][0], m) for t, m in messages])


def replayed(real):
    home = real.of("HOME_POSITION")[0][1]
    origin = Origin(home.latitude / 1e7, home.longitude / 1e7, home.altitude / 1e3)
    stand_in = StandIn(Setup(home=origin, camera=False, gimbal=False, settle_s=0))
    codec, messages = mavlink.MAVLink(None), []
    for t, message in real.messages:
        messages += [(t, codec.decode(bytearray(packet))) for packet in stand_in.advance(t)]
        if message.get_srcComponent() == 191:
            stand_in.receive(bytes(message.get_msgbuf()))
    return Flight(messages)


def both(name):
    real = recorded(name)
    return real, replayed(real)


def metres_between(a, b):
    east = (a.lon - b.lon) * math.cos(math.radians(a.lat / 1e7))
    return math.hypot(a.lat - b.lat, east) * METRES_PER_DEGREE / 1e7


@pytest.mark.parametrize("name", NAMES)
def test_it_gives_the_same_acks(name):
    real, ours = ([(m.command, m.result) for _, m in flight.of("COMMAND_ACK")] for flight in both(name))
    assert ours == real
    assert len(real) >= 4


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("kind", "read"),
    [
        ("HEARTBEAT", lambda m: (mode_of(m), m.base_mode, m.system_status)),
        ("EXTENDED_SYS_STATE", lambda m: m.landed_state),
    ],
)
def test_it_goes_through_the_same_states_at_about_the_same_times(name, kind, read):
    real, ours = (flight.changes(kind, read) for flight in both(name))
    assert [state for state, _ in ours] == [state for state, _ in real]
    assert [t for _, t in ours] == pytest.approx([t for _, t in real], rel=0.15, abs=2.5)


def test_it_brakes_within_a_quarter_of_the_real_distance():
    real, ours = both("stop-while-moving")
    pauses = [t for t, m in real.of("COMMAND_INT", component=191) if m.x == NOWHERE]
    assert len(pauses) == 2
    for t in pauses:
        tracks = (flight.track(t, t + 9) for flight in (real, ours))
        real_m, ours_m = (max(metres_between(track[0], fix) for fix in track) for track in tracks)
        assert ours_m == pytest.approx(real_m, rel=0.25)


@pytest.mark.parametrize("name", ["takeoff-reposition-land", "rtl"])
def test_it_climbs_as_high_and_lands_in_the_same_place(name):
    real, ours = (flight.track(0, math.inf) for flight in both(name))
    assert max(m.alt for m in ours) == pytest.approx(max(m.alt for m in real), abs=1000)
    assert metres_between(ours[-1], real[-1]) < 2.5
