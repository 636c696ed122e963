"""The fast ``replace`` does what the standard one does."""

import dataclasses

import pytest

from nllm_ros.flight.clock import Instant
from nllm_ros.flight.copying import replace
from nllm_ros.flight.watch.telemetry import Telemetry


@pytest.mark.parametrize("make", [Telemetry, lambda: Instant(0)], ids=["plain", "with slots"])
def test_the_copy_is_changed_and_frozen_and_the_original_is_untouched(make):
    original = make()
    copy = replace(original, pace=0.5)
    assert (copy, original) == (dataclasses.replace(original, pace=0.5), make())
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.pace = 1
    with pytest.raises(TypeError, match="pase"):
        replace(original, pase=0.5)
