"""The model's own process: questions on standard input, reports on standard output.

It ends the moment its input closes, which the kernel sees to however the parent dies.
"""

import contextlib
import os
import queue
import resource
import signal
import sys
import threading
from pathlib import Path

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Ok
from nllm_ros.inference.messages import CANCEL, Broken, Done, Question, Ready, Report, Setup, line
from nllm_ros.inference.notation import NOTATIONS
from nllm_ros.inference.prompt import task_for
from nllm_ros.inference.proposer import expand, open_engine

NICENESS = 10

_Questions = queue.SimpleQueue[tuple[Question, threading.Event]]


def main() -> None:
    _give_way()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which would otherwise restart us
    setup = Setup.model_validate_json(sys.stdin.buffer.readline())
    questions = _Questions()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    notation = NOTATIONS[setup.settings.notation]
    try:
        engine = open_engine(setup.settings, task_for(notation, setup.names))
    except (UserError, OSError) as error:
        _report(Broken(cause=str(error)))
        os._exit(1)
    _report(Ready(identity=engine.identity))
    while True:
        question, cancelled = questions.get()
        result = expand(engine.complete(question.sentence, question.draft, cancelled.is_set), notation)
        _report(Done(text=result.value) if isinstance(result, Ok) else Done(failure=result.error))


def _give_way() -> None:
    """The bridge comes first for the processor and for memory."""
    os.nice(NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _listen(questions: _Questions) -> None:
    cancelled = threading.Event()
    # Unlike sys.stdin, a reader of its own holds no lock that a dying interpreter would wait for.
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        for received in pipe:
            if received == CANCEL:
                cancelled.set()
            else:
                cancelled = threading.Event()
                questions.put((Question.model_validate_json(received), cancelled))
    os._exit(0)


def _report(report: Report) -> None:
    # Native code shares this pipe, and may have left a line unfinished.
    sys.stdout.buffer.write(b"\n" + line(report))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
