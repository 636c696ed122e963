"""Many sentences, one after another: through ``check``, and through running nodes."""

import json
import operator
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from nllm_ros.bench.figures import Figure, percentile
from nllm_ros.bench.sentences import sentences
from nllm_ros.bench.usage import own_mb, processor_s
from nllm_ros.config.load import SHIPPED
from nllm_ros.domain.errors import UserError

if TYPE_CHECKING:
    from nllm_ros.bench.rig import Rig

# What counts as flat, at the end against the first tenth.
_FLAT_LATENCY = 1.25
_FLAT_MEMORY = 1.05
_FIRST = "高度は？"  # its answer shows that the start is over
_A_TURN = 60
_OUR_ROOT = Path(__file__).parents[2]


@dataclass(slots=True)
class _Run:
    latencies_ms: list[float] = field(default_factory=list)
    verdicts: Counter[str] = field(default_factory=Counter)
    memory_mb: list[float] = field(default_factory=list)  # after each tenth
    processor_ms: list[float] = field(default_factory=list)  # for a sentence, in each tenth

    def summary(self) -> str:
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in self.verdicts.most_common())
        used = " ".join(f"{each:.1f}" for each in self.processor_ms)
        spread = f"median {median(self.latencies_ms):.2f} ms, worst {max(self.latencies_ms):.1f}"
        return f"{spread}; {verdicts}; processor ms a sentence, by tenths: {used}"

    def memory(self, what: str) -> Figure:
        first, last = self.memory_mb[0], self.memory_mb[-1]
        return Figure(f"{what}, heap at the end against after the first tenth", "MB", last, _FLAT_MEMORY, first)


def through_check(count: int) -> Iterator[Figure]:
    with _check() as (judge, pid):
        run = _run(judge, [pid], count)
    what = f"check, {count} lines"
    yield Figure(f"{what}, 99th percentile", "ms", percentile(run.latencies_ms, 99), most=5, detail=run.summary())
    yield run.memory(what)


def check_against(other: Path, count: int) -> Iterator[Figure]:
    """Two ``check`` processes take turns at the same sentences, so that a change of load falls on both."""
    texts, differing = list(sentences(count)), 0
    with _check() as (ours, our_pid), _check(other) as (theirs, their_pid):
        ours(_FIRST)
        theirs(_FIRST)
        before_s = {pid: processor_s(pid) for pid in (our_pid, their_pid)}
        for start in range(0, count, _A_TURN):
            turn = texts[start : start + _A_TURN]
            differing += sum(map(operator.ne, list(map(ours, turn)), list(map(theirs, turn))))
        our_ms, their_ms = (1000 * (processor_s(pid) - used_s) / count for pid, used_s in before_s.items())
    what = f"check, {count} lines, processor time a sentence, against {other}"
    yield Figure(what, "ms", our_ms, 0.5, their_ms, f"{differing} verdicts differ")


@contextmanager
def _check(root: Path = _OUR_ROOT) -> Iterator[tuple[Callable[[str], str], int]]:
    """Runs the package under ``root``, on its own demo site. Gives a way to have a sentence judged, and the process id."""
    site = root / SHIPPED.relative_to(_OUR_ROOT) / "demo.yaml"  # an earlier version would refuse our newer keys
    command = [sys.executable, "-m", "nllm_ros", "check", "--proposer", "phrases", f"--config={site}"]
    path = os.pathsep.join([str(root), *filter(None, [os.environ.get("PYTHONPATH")])])
    environment = os.environ | {"PYTHONPATH": path}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root, env=environment) as check:

        def judge(text: str) -> str:
            assert check.stdin
            assert check.stdout
            check.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            check.stdin.flush()
            if not (line := check.stdout.readline()):
                raise UserError(f"`check` from {root} ended early")
            return str(json.loads(line)["verdict"])

        yield judge, check.pid


def through_nodes(rig: "Rig", count: int) -> Iterator[Figure]:
    run = _run(lambda text: rig.decide(text).verdict, rig.node_pids, count)
    what, tenth = f"{count} sentences through running nodes", count // 10
    first, last = median(run.latencies_ms[:tenth]), median(run.latencies_ms[-tenth:])
    yield Figure(f"{what}, median of the last tenth against the first", "ms", last, _FLAT_LATENCY, first, run.summary())
    yield run.memory(what)


def _run(judge: Callable[[str], str], pids: Sequence[int], count: int) -> _Run:
    run = _Run()
    judge(_FIRST)
    tenth, used_s = count // 10, sum(map(processor_s, pids))
    for done, text in enumerate(sentences(count), 1):
        began = time.perf_counter()
        run.verdicts[judge(text)] += 1
        run.latencies_ms.append(1000 * (time.perf_counter() - began))
        if done % tenth == 0:
            before_s, used_s = used_s, sum(map(processor_s, pids))
            run.processor_ms.append(1000 * (used_s - before_s) / tenth)
            run.memory_mb.append(sum(map(own_mb, pids)))
    return run
