"""A survey and an inspection, each from one sentence, judged by where the wire showed the vehicle at each photograph."""

import itertools
import json

import pytest
from support.coverage_of import apart_m, assert_the_field_is_covered, assert_the_tower_is_inspected, repeats
from support.works import CAMERA, SITE

from nllm_ros.audit.format import files_of
from nllm_ros.domain.capture import Capture


@pytest.fixture
def config(config):
    site = {key: value for key, value in SITE.items() if key != "home"}
    return config | {"camera": CAMERA, "site": site, "risk": {"endurance_s": 1500, "reserve_pct": 15}}


def captures_of(field):
    lines = (line for path in files_of(field.stack.state_dir, "bridge") for line in path.read_text().split("\n")[:-1])
    logged = [Capture(**record["data"]) for record in map(json.loads, lines) if record["kind"] == "capture"]
    return sorted(logged, key=lambda capture: capture.number)


def assert_each_is_listed(field, shots):
    field.until(lambda: len(captures_of(field)) >= len(shots))
    offs_m = [apart_m(capture, shot) for capture, shot in zip(captures_of(field), shots, strict=True)]
    print(f"{len(shots)} photographs, {repeats(shots)} repeated, each listed within {max(offs_m):.2f} m")
    assert max(offs_m) <= 2.5


def test_a_survey_that_is_sent_home_goes_on_after_a_restart(field):
    first = field.begin_job("田んぼを高度30mで、オーバーラップ80%、サイドラップ70%で測量して")
    field.until(lambda: len(field.px4.shots) >= 25)
    field.fly("帰還して")
    assert "「続きから」" in field.ending_of(first).reply
    field.restart()
    assert field.ending_of(field.begin_job("続きから")).code == "job_done"

    shots = list(field.px4.shots.values())
    assert_the_field_is_covered(shots)
    assert repeats(shots) <= 3
    assert_each_is_listed(field, shots)
    assert all(capture.confirmed for capture in captures_of(field))
    assert min(after.time_s - before.time_s for before, after in itertools.pairwise(shots)) >= 0.95
    field.hear_news()
    field.fly("帰還して")


def test_an_inspection_sees_four_sides_at_each_height(field):
    job = field.begin_job("給水塔を離隔8mで、高さ10mから30mまで10mごとに点検して")
    assert field.ending_of(job).code == "job_done"
    shots = list(field.px4.shots.values())
    assert_the_tower_is_inspected(shots)
    assert_each_is_listed(field, shots)
    field.hear_news()
    field.fly("帰還して")
