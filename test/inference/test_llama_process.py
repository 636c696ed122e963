"""The small model in the worker's child, with the real prompt and grammar."""

import ctypes
import json
import platform
import signal
import struct
import subprocess
import sys

import pytest
from support.small_model import small_model

from nllm_ros.domain.result import Ok
from nllm_ros.inference import checksums
from nllm_ros.safety.schema import parse

SOCKET_CALL = {"x86_64": 41, "aarch64": 198}


def check(model, *sentences, **options):
    lines = "".join(json.dumps({"text": text}) + "\n" for text in sentences)
    command = [sys.executable, "-m", "nllm_ros", "check", "--proposer", "model", "--model", str(model)]
    return subprocess.run(command, input=lines, capture_output=True, text=True, **options)


@pytest.mark.timeout(600)  # one thread reads the whole prompt, beside other tests
@pytest.mark.parametrize("notation", ["terse", "full"])
def test_a_real_model_answers_in_the_command_language(start_worker, notation):
    model = small_model()
    worker = start_worker(path=str(model), notation=notation, timeout_s=200, threads=1)
    worker.wait_ready()
    assert worker.identity == f"{model.name} sha256:{checksums.sha256(model)}"
    worker.submit("one", "着陸して", (), None)
    answer = worker.poll(200)
    assert (answer.id, answer.failure) == ("one", None)
    assert isinstance(parse(answer.text), Ok)


def _cut(data):
    return data[: len(data) // 2]


def _of_unknown_architecture(data):
    return data.replace(b"llama", b"zebra", 1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (None, "no such model file"),
        (lambda data: data[:100], "cannot load the model"),
        (_cut, "corrupted or incomplete"),
        (_of_unknown_architecture, "zebra"),
    ],
)
def test_a_missing_or_broken_model_gives_one_line_with_the_cause(tmp_path, monkeypatch, damage, cause):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    path, data = tmp_path / "壊れた.gguf", small_model().read_bytes()
    if damage:
        path.write_bytes(damage(data))
    result = check(path, "着陸して")
    path.unlink(missing_ok=True)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert path.name in line
    assert cause in line


def test_a_model_that_differs_from_its_checksum_is_not_run(tmp_path):
    path = tmp_path / "model.gguf"
    path.symlink_to(small_model())
    checksums.record(path, "0" * 64)
    assert "damaged" in check(path, "着陸して").stderr


def _die_on_any_socket():
    """A seccomp filter, which also binds native code and every descendant."""
    load_call, jump_if, give, kill, allow = 0x20, 0x15, 0x06, 0x80000000, 0x7FFF0000
    steps = [
        (load_call, 0, 0, 0),
        (jump_if, 0, 1, SOCKET_CALL[platform.machine()]),
        (give, 0, 0, kill),
        (give, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    no_new_privileges, set_seccomp, filter_mode = 38, 22, 2
    prctl = ctypes.CDLL(None).prctl
    assert prctl(no_new_privileges, *map(ctypes.c_ulong, (1, 0, 0, 0))) == 0
    assert prctl(set_seccomp, ctypes.c_ulong(filter_mode), struct.pack("HP", len(steps), ctypes.addressof(code))) == 0


@pytest.mark.skipif(platform.machine() not in SOCKET_CALL, reason="the number of socket() is not known for this CPU")
def test_nothing_opens_a_socket_between_loading_a_model_and_a_decision():
    options = {"preexec_fn": _die_on_any_socket}
    control = subprocess.run([sys.executable, "-c", "import socket; socket.socket()"], **options)
    assert control.returncode == -signal.SIGSYS

    result = check(small_model(), "着陸して", **options)
    assert result.returncode == 0, result.stderr
    decision = json.loads(result.stdout)
    assert decision["proposer"] == "model"
    assert isinstance(parse(decision["proposal"]), Ok)
