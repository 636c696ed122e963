"""What the Gazebo camera does with a frame, and with a bad one. Gazebo itself is flown by hand (docs/launch.md)."""

import base64
import json

import pytest
from PIL import Image
from support.rig import wait_for

from nllm_ros.sim import gazebo_camera
from nllm_ros.sim.wire import CAMERA, Command, Ear, Voice, mavlink

RED = json.dumps({"width": 8, "height": 4, "data": base64.b64encode(b"\xff\0\0" * 32).decode()})


@pytest.mark.parametrize(
    ("frame", "taken"), [(RED, True), ("", False), (RED.replace('"width": 8', '"width": 80'), False)]
)
def test_a_photograph_is_reported_as_taken_only_once_it_is_saved(tmp_path, monkeypatch, frame, taken):
    monkeypatch.setattr(gazebo_camera, "_gz", lambda *_: frame)
    (tmp_path / "IMG_0001.jpg").write_text("an earlier flight's")
    outbox = []
    camera = gazebo_camera.GazeboCamera(Voice(1, CAMERA, outbox), "/image", tmp_path, print)
    camera.obey(Command(mavlink.MAV_CMD_IMAGE_START_CAPTURE, (0, 0, 1, 1, 0, 0, 0), (1, 191), CAMERA))
    wait_for(lambda: camera.tend() or len(outbox) == 2)
    camera.close()
    _, report = Ear().hear(b"".join(outbox))
    assert (bool(report.capture_result), (tmp_path / "IMG_0002.jpg").exists()) == (taken, taken)
    assert (tmp_path / "IMG_0001.jpg").read_text() == "an earlier flight's"
    if taken:
        with Image.open(tmp_path / "IMG_0002.jpg") as picture:
            assert (picture.size, picture.getpixel((0, 0))) == ((8, 4), pytest.approx((255, 0, 0), abs=3))
