"""Supervises the model's process, so that nothing a model does can hold up the commander.

One question is with the child at a time and the rest wait here, so no write can fill the pipe.
This module and its imports load no native inference code.
"""

import threading
import time
from collections import deque
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.vehicle import Pose
from nllm_ros.inference import store
from nllm_ros.inference.engine import Answer, Failure
from nllm_ros.inference.messages import CANCEL, Broken, Done, Question, Ready, Report, Setup, line
from nllm_ros.inference.notation import NOTATIONS, calls_of
from nllm_ros.inference.process import ChildProcess
from nllm_ros.inference.prompt import Briefing, SiteNames, user_turn

HOW_TO_INSTALL = "install it with `pip install llama-cpp-python==0.3.38`, which compiles for some minutes"
CANCEL_GRACE_S = 3.0
LONGEST_PAUSE_S = 60.0
MOST_QUESTION_BYTES = 32 * 1024
MOST_DRAFT_CHARACTERS = 1000
_TICK_S = 0.05
_NOTHING_SAID = Briefing()


@dataclass(frozen=True, slots=True)
class _Job:
    id: str | None  # None once cancelled
    question: bytes
    deadline: float


def open_worker(config: Config) -> "ModelWorker | None":
    """None where the phrase reader is to work alone. Does not wait for the model to load."""
    settings = config.model
    if config.proposer == "phrases":
        return None
    if settings.path or settings.engine == "llama_cpp":
        path = store.locate(settings.path) if settings.path else store.default_model()
        runnable = find_spec("llama_cpp") is not None
        if config.proposer == "auto" and not settings.path and not (path and runnable):
            return None
        if path is None:
            raise UserError("no model is installed: run `nllm-ros model pull`, or give --model FILE.gguf")
        if not runnable:
            raise UserError(f"running {path.name} needs llama-cpp-python: {HOW_TO_INSTALL}")
        settings = settings.model_copy(update={"engine": "llama_cpp", "path": str(path), "url": None, "name": None})
    return ModelWorker(Setup(settings=settings, names=SiteNames.of(config.site)))


class ModelWorker:
    """Every submit that is not cancelled gets exactly one Answer. Safe to call from any thread."""

    def __init__(self, setup: Setup) -> None:
        settings = setup.settings
        self.ready = False
        self.fault: str | None = None  # why the model failed to start, until it does start
        self.identity = Path(settings.path).name if settings.path else settings.name or settings.server_url
        self._setup = setup
        self._changed = threading.Condition()
        self._waiting: deque[_Job] = deque()
        self._running: _Job | None = None
        self._answers: deque[Answer] = deque()
        self._child: ChildProcess | None = None
        self._start_at: float | None = 0.0  # None once closed
        self._pause_s = 1.0
        with self._changed:
            self._supervise()

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.pid if child else None

    def wait_ready(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.ready or self.fault)
            if self.fault:
                raise UserError(self.fault)

    def submit(self, id: str, text: str, draft: Plan, start: Pose | None, briefing: Briefing = _NOTHING_SAID) -> None:
        settings = self._setup.settings
        notation, on_the_ground = NOTATIONS[settings.notation], start is not None and not start.airborne
        sentence = user_turn(text, on_the_ground=on_the_ground, briefing=briefing.written(notation))
        guess = notation.write(calls_of(draft))[:MOST_DRAFT_CHARACTERS]
        question = line(Question(sentence=sentence.encode(errors="replace").decode(), draft=guess))
        job = _Job(id, question, time.monotonic() + settings.timeout_s)
        with self._changed:
            if len(question) > MOST_QUESTION_BYTES:
                self._fail(job, "overflow")
            else:
                self._waiting.append(job)
            self._supervise()

    def cancel(self) -> None:
        """Forget every sentence submitted so far, answered or not."""
        with self._changed:
            self._waiting.clear()
            self._answers.clear()
            self._interrupt()

    def poll(self, timeout_s: float = 0) -> Answer | None:
        """The next answer. Deadlines and restarts happen here, so call it often."""
        until = time.monotonic() + timeout_s
        with self._changed:
            self._supervise()
            while not self._answers and (left_s := until - time.monotonic()) > 0:
                self._changed.wait(min(left_s, _TICK_S))
                self._supervise()
            return self._answers.popleft() if self._answers else None

    def close(self) -> None:
        with self._changed:
            child, self._start_at = self._child, None
            self.fault = "the model has been shut down"
            self._drop_child("unavailable")
            self._changed.notify_all()
        if child:
            child.wait()

    def _supervise(self) -> None:
        now = time.monotonic()
        if self._running and now >= self._running.deadline:
            if self._running.id is None:
                self._drop_child("timeout")
            else:
                self._fail(self._running, "timeout")
                self._interrupt()
        if self._child is None and self._start_at is not None and now >= self._start_at:
            self._start_child()
        while self._waiting and (self.fault or now >= self._waiting[0].deadline):
            self._fail(self._waiting.popleft(), "unavailable" if self.fault else "timeout")
        if self._child and self.ready and self._waiting and not self._running:
            self._running = self._waiting.popleft()
            self._child.send(self._running.question)

    def _interrupt(self) -> None:
        """Loading a model again is slow, so the child gets a moment to give up by itself before it is killed."""
        if self._child and self._running and self._running.id is not None:
            self._running = _Job(None, b"", time.monotonic() + CANCEL_GRACE_S)
            self._child.send(CANCEL)

    def _start_child(self) -> None:
        try:
            self._child = ChildProcess(self._hear)
        except OSError as error:
            self._failed_to_start(f"cannot start the model's process: {error.strerror}")
        else:
            self._child.send(line(self._setup))

    def _hear(self, child: ChildProcess, report: Report) -> None:
        with self._changed:
            if child is not self._child:
                return
            match report:
                case Ready():
                    self.ready, self.fault, self.identity, self._pause_s = True, None, report.identity, 1.0
                case Done():
                    if self._running and self._running.id is not None:
                        self._answers.append(Answer(self._running.id, report.text, report.failure))
                    self._running = None
                case Broken():
                    if not self.ready:
                        self._failed_to_start(report.cause)
                    self._drop_child("crashed")
            self._supervise()
            self._changed.notify_all()

    def _failed_to_start(self, cause: str) -> None:
        """A server may come up later and memory may be freed, so try again, less and less often."""
        self.fault = cause
        self._start_at = time.monotonic() + self._pause_s
        self._pause_s = min(2 * self._pause_s, LONGEST_PAUSE_S)

    def _drop_child(self, failure: Failure) -> None:
        if self._child:
            self._child.kill()
        if self._running:
            self._fail(self._running, failure)
        self._child, self._running, self.ready = None, None, False

    def _fail(self, job: _Job, failure: Failure) -> None:
        if job.id is not None:
            self._answers.append(Answer(job.id, None, failure))
