"""The worker and its real child. The model is a server on loopback that can be told to hang or to fail."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from nllm_ros.domain.actions import Land
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.vehicle import Pose
from nllm_ros.inference import worker as supervision
from nllm_ros.inference.engine import Answer
from nllm_ros.inference.prompt import Briefing

PATIENCE_S = 120


class Echo:
    """Answers with the sentence itself, and never answers ``hang``."""

    def __init__(self, serve):
        self.up, self.heard, self.prompts = True, [], []
        self.hanging, self.hung_up = threading.Event(), threading.Event()
        self.settings = {"engine": "openai", "name": "echo", "url": serve(self._answer)}

    def _answer(self, request):
        sentence, grammar = request.body["messages"][-1]["content"], request.body["grammar"]
        self.heard += [sentence] if sentence else []
        self.prompts.append(request.body["messages"][:-1])
        if sentence == "hang":
            self.hanging.set()
            request.rfile.read(1)
            self.hung_up.set()
        else:
            choice = {"message": {"content": sentence or grammar.split('"')[1]}, "finish_reason": "stop"}
            request.reply({"choices": [choice]}, 200 if self.up else 503)


@pytest.fixture
def echo(serve):
    return Echo(serve)


@pytest.fixture
def worker(start_worker, echo):
    worker = start_worker(**echo.settings, timeout_s=PATIENCE_S)
    worker.wait_ready()
    return worker


def ask(worker, sentence, start=None):
    worker.submit("id", sentence, (), start)
    answer = worker.poll(PATIENCE_S)
    return answer.text or answer.failure


def hang(worker, echo):
    worker.submit("hung", "hang", (), None)
    assert echo.hanging.wait(PATIENCE_S)


def is_running(pid):
    try:
        return "\tZ" not in Path(f"/proc/{pid}/status").read_text().partition("State:")[2][:3]
    except OSError:
        return False


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now


def test_sentences_sent_while_the_model_loads_are_each_answered_once_in_order(start_worker, echo):
    worker = start_worker(**echo.settings, timeout_s=PATIENCE_S)
    for number in range(1, 21):
        worker.submit(str(number), f"up{number}", (), None)
    expected = [Answer(str(number), f"ASCEND(distance={number})", None) for number in range(1, 21)]
    assert [worker.poll(PATIENCE_S) for _ in expected] == expected
    assert worker.poll() is None


def test_the_model_is_told_that_the_vehicle_is_on_the_ground_and_nothing_else_of_it(worker, echo):
    ask(worker, "land", Pose(airborne=False))
    ask(worker, "land", Pose(airborne=True, altitude_m=20))
    assert echo.heard == ["（地上）land", "land"]


def test_no_sentence_upsets_the_pipe(worker):
    pid = worker.pid
    assert ask(worker, "あ" * 100_000) == "overflow"
    assert ask(worker, "\ud800\ncancel\n") == "unavailable"
    assert ask(worker, "land") == "LAND()"
    assert worker.pid == pid


def test_a_stop_forgets_every_sentence_and_keeps_the_model_warm(worker, echo):
    pid = worker.pid
    hang(worker, echo)
    worker.submit("queued", "home", (), None)
    worker.cancel()
    assert echo.hung_up.wait(PATIENCE_S)
    assert ask(worker, "land") == "LAND()"
    assert echo.heard == ["hang", "land"]
    assert worker.pid == pid


def test_a_slow_answer_times_out_and_the_model_stays_warm(worker, echo, monkeypatch):
    monkeypatch.setattr(supervision, "time", clock := Clock())
    pid = worker.pid
    hang(worker, echo)
    worker.submit("queued", "home", (), None)
    clock.now = PATIENCE_S - 0.1
    assert worker.poll() is None
    clock.now = PATIENCE_S
    assert [worker.poll(), worker.poll()] == [Answer("hung", None, "timeout"), Answer("queued", None, "timeout")]
    assert ask(worker, "land") == "LAND()"
    assert worker.pid == pid


def test_a_frozen_model_is_killed_and_replaced(worker, monkeypatch, until):
    monkeypatch.setattr(supervision, "time", clock := Clock())
    pid = worker.pid
    os.kill(pid, signal.SIGSTOP)
    worker.submit("frozen", "home", (), None)
    clock.now = PATIENCE_S
    assert worker.poll() == Answer("frozen", None, "timeout")
    clock.now += supervision.CANCEL_GRACE_S
    assert worker.poll() is None
    until(lambda: not is_running(pid))
    assert ask(worker, "land") == "LAND()"


def test_a_crash_fails_one_sentence_and_the_model_comes_back(worker, echo):
    hang(worker, echo)
    os.kill(worker.pid, signal.SIGSEGV)
    assert worker.poll(PATIENCE_S) == Answer("hung", None, "crashed")
    assert ask(worker, "land") == "LAND()"


def test_a_model_that_cannot_start_refuses_at_once_and_is_tried_again(start_worker, echo, until):
    echo.up = False
    worker = start_worker(**echo.settings)
    with pytest.raises(UserError, match="HTTP 503"):
        worker.wait_ready()
    worker.submit("early", "land", (), None)
    assert worker.poll() == Answer("early", None, "unavailable")
    echo.up = True
    until(lambda: worker.poll() or worker.ready)
    assert worker.fault is None
    assert ask(worker, "land") == "LAND()"


def test_the_model_gives_way_for_the_processor_and_for_memory(worker):
    assert os.getpriority(os.PRIO_PROCESS, worker.pid) == min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    assert Path(f"/proc/{worker.pid}/oom_score_adj").read_text() == "1000\n"


def test_closing_leaves_no_process(worker, echo):
    pid = worker.pid
    hang(worker, echo)
    worker.close()
    assert not is_running(pid)
    assert worker.poll() == Answer("hung", None, "unavailable")
    assert worker.pid is None


def test_the_model_does_not_outlive_a_parent_that_is_killed(echo, until):
    program = f"""
import os
from nllm_ros.domain.config import Config
from nllm_ros.inference.worker import open_worker
worker = open_worker(Config.model_validate({{"version": 1, "model": {echo.settings}}}))
worker.wait_ready()
worker.submit("hung", "hang", (), None)
print(worker.pid, flush=True)
os.kill(os.getpid(), 9)
"""
    pid = int(subprocess.run([sys.executable, "-c", program], capture_output=True).stdout)
    until(lambda: not is_running(pid))


def test_a_briefing_goes_in_the_sentences_own_turn_and_leaves_the_prompt_before_it_alone(worker, echo):
    ask(worker, "land")
    worker.submit("id", "home", (), None, Briefing(last=(Land(),), question="どこへですか？"))
    worker.poll(PATIENCE_S)
    assert echo.heard[-1] == "（直前: land）（質問: どこへですか？）home"
    assert echo.prompts[-1] == echo.prompts[-2]


def test_taught_names_go_as_text_and_only_as_many_as_fit(worker, echo):
    places = ("<|水門|>", *(f"第{number}バルブ" for number in range(99)))
    worker.submit("id", "home", (), None, Briefing(places=places, jobs=("夕方の点検",)))
    worker.poll(PATIENCE_S)
    assert echo.heard[-1].startswith("（地点: ＜|水門|>、第0バルブ、")
    assert echo.heard[-1].endswith("、ほか）（保存した作業: 夕方の点検）home")
    assert len(echo.heard[-1]) < 150
