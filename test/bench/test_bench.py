"""That the benchmark measures what it says. Whether a target is met is the benchmark's business, not a test's."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing
from importlib.util import find_spec

import pytest
from support.small_model import small_model

from nllm_ros.bench import usage
from nllm_ros.bench.figures import Figure, percentile
from nllm_ros.bench.wire import StampedPort


@pytest.fixture
def bench(tmp_path):
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}

    def run(*words):
        command = [sys.executable, "-m", "nllm_ros", "bench", "--quick", "--json", *map(str, words)]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


def figures_of(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_percentile_is_a_value_that_was_seen():
    values = list(range(500, 0, -1))
    assert [percentile(values, percent) for percent in (50, 99, 100)] == [250, 495, 500]


@pytest.mark.parametrize(
    ("value", "baseline", "word"), [(2, None, "met"), (2.1, None, "MISSED"), (6, 3, "met"), (7, 3, "MISSED")]
)
def test_a_target_bounds_the_ratio_or_else_the_value(value, baseline, word):
    assert f"at most 2: {word}" in Figure("latency", "ms", value, 2, baseline).describe()


def test_a_packet_is_timed_when_it_is_sent_and_not_when_it_is_read():
    with closing(StampedPort()) as port, socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:

        def stamped_in_time():
            before_ns = time.time_ns()
            sender.sendto(b"!", ("127.0.0.1", port.number))
            time.sleep(0.05)
            after_ns = time.time_ns()
            return any(before_ns < sent_ns < after_ns for _, sent_ns in port.read())

        # The kernel turns stamping on a moment after it is first asked for.
        assert any(stamped_in_time() for _ in range(100))


def test_a_leak_would_show():
    before = usage.own_mb(os.getpid())
    leak = b"x" * 100_000_000
    assert usage.own_mb(os.getpid()) - before == pytest.approx(len(leak) / 1e6, rel=0.2)


@pytest.mark.skipif(find_spec("rclpy") is None, reason="rclpy is not installed")
def test_with_no_model_the_rest_is_measured_on_real_nodes_and_the_gap_is_named(bench, tmp_path):
    result = bench()
    figures = figures_of(result)
    assert "Not measured: decoding" in result.stderr
    beginnings = [
        "check",
        "check",
        "a survey",
        "terrain adds",
        "a 50 ha survey",
        "both nodes",
        "both nodes",
        "sentence",
        "emergency stop",
        "500 sentences",
        "500 sentences",
        "terrain import",
        "terrain import",
    ]
    assert [figure["what"][: len(start)] for figure, start in zip(figures, beginnings, strict=True)] == beginnings
    assert all(figure["value"] > 0 for figure in figures)
    assert "NO MODEL WAS RUNNING" in figures[8]["detail"]
    assert all(int(re.search(r"(\d+) approved", figures[index]["detail"])[1]) > 50 for index in (0, 9))
    assert list((tmp_path / "nllm_ros").iterdir()) == []


def test_the_other_version_is_the_one_that_runs_and_is_timed(bench, tmp_path):
    (tmp_path / "nllm_ros").mkdir()
    (tmp_path / "nllm_ros" / "__init__.py").touch()
    (tmp_path / "nllm_ros" / "__main__.py").write_text(
        "import sys, time\n"
        "for _ in sys.stdin:\n"
        "    until = time.process_time() + 0.002\n"
        "    while time.process_time() < until: pass\n"
        """    print('{"verdict": "none of ours"}', flush=True)\n"""
    )
    figure = figures_of(bench("--only", "check", "--against", tmp_path))[-1]
    assert figure["detail"] == "300 verdicts differ"
    assert figure["baseline"] > 1.5


def test_a_folder_with_no_other_version_is_an_error(bench, tmp_path):
    result = bench("--against", tmp_path)
    assert (result.returncode, "holds no nllm_ros package" in result.stderr) == (2, True)


def test_a_part_that_was_asked_for_and_cannot_run_is_an_error(bench):
    result = bench("--only", "decoding")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "model pull" in line


def test_decoding_counts_the_passes_of_both_paths_on_a_model_that_knows_nothing(bench, tmp_path):
    vocabulary = small_model()
    pytest.importorskip("gguf")
    from nllm_ros.bench import shape

    model = tmp_path / "shape.gguf"
    shape.write(vocabulary, model, shape.Shape(layers=1, width=256, hidden=256, heads=2, key_heads=1))
    figures = figures_of(bench("--only", "decoding", "--model", model))
    counts = [re.search(r"(\d+) passes against (\d+), and (\d+) tokens against (\d+)", f["detail"]) for f in figures]
    restart, none, partial, right, wrong = ([int(count) for count in found.groups()] for found in counts)
    assert restart[2] < 100 < 1000 < restart[3]
    assert 2 == right[0] < partial[0] < none[0] == wrong[0] < none[1]
    assert right[2] == none[2] < wrong[2]
    assert none[3] < 200  # the baseline is warm too
