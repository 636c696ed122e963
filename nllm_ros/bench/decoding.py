"""From a sentence to a proposal: the tuned path against plain llama-cpp-python, taking turns."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from nllm_ros.bench.figures import Figure
from nllm_ros.bench.scripted import Cost, Plain, Tuned
from nllm_ros.domain.config import Config
from nllm_ros.domain.table import Example
from nllm_ros.inference.llama import prefix_cache
from nllm_ros.inference.llama.engine import identify
from nllm_ros.inference.notation import SEPARATOR
from nllm_ros.inference.prompt import SiteNames

# Verbs of the kind that the phrase reader leaves to the model. Neighbours begin differently, in both languages.
CASES = (
    Example("5メートル上昇してから、東へ20メートル泳がせて", "ASCEND(distance=5); MOVE(direction='east', distance=20)"),
    Example("給水塔を半径20メートルで時計回りに2周なめて", "ORBIT(radius=20, direction='cw', laps=2, place='給水塔')"),
    Example("高度25メートルまでよじ登って", "ASCEND(altitude=25)"),
    Example("A地点に馳せ参じて、10秒待ってから帰還して", "GOTO(place='A地点'); HOVER(duration=10); RTH()"),
    Example("北へ30メートル滑らせて", "MOVE(direction='north', distance=30)"),
    Example("納屋へ繰り出して、写真を撮って", "GOTO(place='納屋'); CAMERA(action='photo')"),
)  # fmt: skip

# What is drafted, given the right plan and a wrong one; and the most that the time may be of the baseline's.
_DRAFTS: Mapping[str, tuple[Callable[[str, str], str], float]] = {
    "no draft": (lambda right, wrong: "", 1 / 1.5),
    "a draft without the last step": (lambda right, wrong: right.rpartition(SEPARATOR)[0], 1 / 1.5),
    "a right draft": (lambda right, wrong: right, 1 / 2),
    "a wrong draft": (lambda right, wrong: wrong, 1),
}


def measure(path: Path, config: Config, cases: Sequence[Example]) -> Iterator[Figure]:
    names, last = SiteNames.of(config.site), cases[-1]
    plain = Plain(path, config.model, names)
    tuned = Tuned(plain, config.model, names, identify(path))
    tuned.answer(last.text, last.plan, "")  # reads the weights in for both, and saves the prefix if need be
    tuned.restart()
    _drop_from_memory(prefix_cache.folder())
    restarted = tuned.answer(last.text, last.plan, "")
    yield _figure("first sentence after a restart", restarted, plain.answer(last.text, last.plan), 1, 1 / 5)

    baseline, costs = Cost(), dict.fromkeys(_DRAFTS, Cost())
    for case, other in zip(cases, (last, *cases), strict=False):
        baseline += plain.answer(case.text, case.plan)
        for kind, (draft, _) in _DRAFTS.items():
            costs[kind] += tuned.answer(case.text, case.plan, draft(case.plan, other.plan))
    for kind, (_, most) in _DRAFTS.items():
        yield _figure(f"sentence to proposal, {kind}", costs[kind], baseline, len(cases), most)


def _drop_from_memory(folder: Path) -> None:
    """After a reboot the saved prefix has to come from the disk."""
    for path in folder.glob("*.state"):
        with path.open("rb") as file:
            os.fdatasync(file)
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _figure(what: str, cost: Cost, baseline: Cost, sentences: int, most: float) -> Figure:
    detail = (
        f"{baseline.wall_s / cost.wall_s:.2f} times faster, {baseline.cpu_s / cost.cpu_s:.2f} by processor time; "
        f"in all {cost.passes} passes against {baseline.passes}, and {cost.tokens} tokens against {baseline.tokens}"
    )
    return Figure(what, "s", cost.wall_s / sentences, most, baseline.wall_s / sentences, detail)
