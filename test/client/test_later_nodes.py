"""A program's client may be older than the nodes that it talks to."""

import json

import pytest

from nllm_ros.domain.result import Err
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import decode
from nllm_ros.nodes.client import _decoding

VEHICLE = Vehicle(pose=Pose(altitude_m=12))


def heard(payload):
    kept = []
    _decoding(Vehicle, kept.append)(json.dumps(payload))
    return kept


def test_the_client_passes_over_keys_that_it_does_not_know_and_a_node_does_not():
    later = VEHICLE.model_dump(mode="json") | {"parachute": "packed"}
    later["pose"]["roll_deg"] = 3
    assert heard(later) == [VEHICLE]
    assert isinstance(decode(Vehicle, json.dumps(later)), Err)


@pytest.mark.parametrize("change", [{"v": 2}, {"latched": "no"}], ids=["version", "type"])
def test_it_still_drops_what_it_cannot_read(change):
    assert heard(VEHICLE.model_dump(mode="json") | change) == []
