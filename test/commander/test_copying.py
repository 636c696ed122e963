"""The quick ``replace`` must be mistakable for the standard one."""

import dataclasses

import pytest

from nllm_ros.domain.copying import replace


@pytest.mark.parametrize("slots", [False, True])
def test_a_copy_is_changed_and_frozen_and_leaves_the_original_alone(slots):
    pair = dataclasses.make_dataclass("Pair", ["left", "right"], frozen=True, slots=slots)
    original = pair(1, 2)
    copy = replace(original, right=3)
    assert (original, copy) == (pair(1, 2), pair(1, 3))
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.left = 0
    with pytest.raises(TypeError, match="rihgt"):
        replace(original, rihgt=3)
