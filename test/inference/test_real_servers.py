"""Ollama and llama-server themselves, where they are on PATH, serving the small model on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from support.claims import free_port
from support.small_model import small_model

from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.result import Err, Ok
from nllm_ros.inference import servers
from nllm_ros.inference.engine import Message, Task
from nllm_ros.inference.notation import FULL, TERSE
from nllm_ros.inference.proposer import expand, open_engine
from nllm_ros.inference.transport import Fault, request

CONTEXT = 512
TEMPLATE = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"


@contextmanager
def running(command, environment, url, folder):
    with (folder / "log").open("wb") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        while True:
            assert process.poll() is None, (folder / "log").read_text()
            try:
                request(url, None, None, lambda: False)
                break
            except Fault:
                time.sleep(0.1)
        yield
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)  # with Ollama's runner
        process.wait()
        shutil.rmtree(folder)


@pytest.fixture(scope="module", params=["ollama", "llama-server"])
def settings(request, tmp_path_factory):
    program = shutil.which(request.param) or pytest.skip(f"{request.param} is not on PATH")
    model, folder = small_model(), tmp_path_factory.mktemp("server")
    port = free_port(socket.SOCK_STREAM)
    url, environment = f"http://127.0.0.1:{port}", {"HOME": str(folder), "PATH": os.environ["PATH"]}
    if request.param == "llama-server":
        options = f"--offline --host 127.0.0.1 --port {port} --ctx-size {CONTEXT} --threads 1 --parallel 1".split()
        with running([program, "--model", model, *options], environment, f"{url}/health", folder):
            yield ModelConfig(engine="openai", url=f"{url}/v1")
    else:
        # Without OLLAMA_NO_CLOUD it fetches a list of models from its maker as it starts.
        environment |= {"OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
        (folder / "Modelfile").write_text(f'FROM {model}\nTEMPLATE """{TEMPLATE}"""\n')
        with running([program, "serve"], environment, url, folder):
            subprocess.run([program, "create", "small"], env=environment, cwd=folder, check=True, capture_output=True)
            yield ModelConfig(engine="ollama", url=url, name="small", context_tokens=CONTEXT, threads=1)


def engine_for(settings, notation):
    """The real grammar, and a prompt that is short and plain enough for the small model to follow."""
    messages = [Message("system", "Translate each order into a command.")]
    for place in ("倉庫", "barn", "鉄塔"):
        plan = notation.write(FULL.read(f"GOTO(place='{place}'); RTH()"))
        messages += [Message("user", f"Go to {place} and come back"), Message("assistant", plan)]
    return open_engine(settings, Task(tuple(messages), notation.grammar))


@pytest.mark.parametrize("notation", [TERSE, FULL], ids=["terse", "full"])
def test_the_server_answers_within_the_grammar(settings, notation):
    completion = engine_for(settings, notation).complete("Go to 学校 and come back", "", lambda: False)
    assert expand(completion, notation) == Ok("GOTO(place='学校'); RTH()")


def test_an_answer_that_the_server_cut_off_is_refused(settings, monkeypatch):
    engine = engine_for(settings, TERSE)
    monkeypatch.setattr(servers, "MOST_ANSWER_TOKENS", 4)
    assert engine.complete("Go to barn and come back", "", lambda: False) == Err("cut_off")


def test_a_sentence_that_overflows_the_server_is_refused_and_not_shortened(settings):
    assert engine_for(settings, TERSE).complete("上昇" * CONTEXT, "", lambda: False) == Err("overflow")
