"""Whatever arrives on the link, and however it is cut up."""

from hypothesis import given
from hypothesis import strategies as st

from nllm_ros.flight.link.codec import Codec
from nllm_ros.flight.link.reports import Heartbeat, PositionFix
from nllm_ros.sim import Setup, StandIn

STREAM = b"".join(StandIn(Setup(streams="onboard")).advance(4))
REPORTS = Codec().read(STREAM)


def test_the_stream_is_understood():
    assert {Heartbeat, PositionFix} <= set(map(type, REPORTS))


@given(st.integers(1, 300))
def test_a_serial_line_may_deliver_any_number_of_bytes_at_a_time(size):
    codec, part = Codec(), STREAM[:20_000]
    pieces = [codec.read(part[at : at + size]) for at in range(0, len(part), size)]
    assert [report for piece in pieces for report in piece] == Codec().read(part)


@given(st.binary(max_size=600), st.integers(0, 3000))
def test_noise_invents_nothing_and_costs_only_the_frames_near_it(noise, at):
    part = STREAM[-6000:]
    codec, clean = Codec(), Codec()
    for bound in (codec, clean):
        bound.read(STREAM[:-6000])
    heard, whole = codec.read(part[:at] + noise + part[at:]), clean.read(part)
    assert set(heard) <= set(whole)
    assert heard[-5:] == whole[-5:]
