"""``nllm-ros bench``: each latency beside its baseline. Figures go to standard output, and all else to standard error."""

import argparse
import json
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TextIO

from nllm_ros.bench import endurance, jobs, terrain, terrain_import
from nllm_ros.bench.figures import Figure
from nllm_ros.cli import graph, options
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.inference import store
from nllm_ros.inference.worker import HOW_TO_INSTALL

ON_ROS = ("idle", "sentence", "stop", "soak")
PARTS = ("check", "survey", "terrain", *ON_ROS, "import", "decoding")
_QUICK = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    parser.add_argument("--model", metavar="FILE.gguf", help="a GGUF file, a folder, or a name from `model list`")
    parser.add_argument("--only", nargs="+", choices=PARTS, metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument(
        "--against",
        type=Path,
        metavar="FOLDER",
        help="also time `check` beside another version: a checkout or site-packages that holds nllm_ros/",
    )
    parser.add_argument("--quick", action="store_true", help="a twentieth of the samples: too few for a percentile")
    parser.add_argument("--json", action="store_true", help="one JSON object a figure")


def run(arguments: argparse.Namespace) -> int:
    config = _with_local_model(options.config_from(arguments))
    other = arguments.against and arguments.against.expanduser().resolve()
    if other and not (other / "nllm_ros" / "__main__.py").is_file():
        raise UserError(f"--against: {other} holds no nllm_ros package")
    if other and "check" not in (arguments.only or PARTS):
        raise UserError("--against compares `check`, which --only leaves out")
    lacking = dict(_lacking(config))
    for part in arguments.only or PARTS:
        if part in lacking and arguments.only:
            raise UserError(f"{part} needs {lacking[part]}")
        if part in lacking:
            print(f"Not measured: {part} needs {lacking[part]}", file=sys.stderr)
    parts = [part for part in arguments.only or PARTS if part not in lacking]
    machine = f"{len(os.sched_getaffinity(0))} {platform.machine()} cores, load average {os.getloadavg()[0]:.1f}"
    print(f"{machine}; model: {config.model.path or 'none'}", file=sys.stderr)
    with _figures_only() as output:
        for figure in _measure(parts, config, _QUICK if arguments.quick else 1, other):
            fields = {"v": 1, **asdict(figure), "met": figure.met}
            print(json.dumps(fields) if arguments.json else figure.describe(), file=output, flush=True)
    return 0


def _with_local_model(config: Config) -> Config:
    given = config.model.path
    path = store.locate(given) if given else store.default_model()
    runnable = find_spec("llama_cpp") is not None
    if given and not runnable:
        raise UserError(f"running {given} needs llama-cpp-python: {HOW_TO_INSTALL}")
    settings = config.model.model_copy(update={"engine": "llama_cpp", "url": None, "name": None})
    settings = settings.model_copy(update={"path": str(path) if path and runnable else None})
    return config.model_copy(update={"model": settings, "proposer": "model"})


def _lacking(config: Config) -> Iterator[tuple[str, str]]:
    if not config.model.path:
        yield "decoding", "llama-cpp-python and a model: run `nllm-ros model pull`, or give --model"
    if find_spec("rclpy") is None:
        yield from ((part, "ROS 2") for part in ON_ROS)


def _measure(parts: list[str], config: Config, thinning: int, other: Path | None) -> Iterator[Figure]:
    """Decoding is last, since its copy of the model stays in memory."""
    if "check" in parts:
        yield from endurance.through_check(10_000 // thinning)
    if other:
        yield from endurance.check_against(other, 6000 // thinning)
    if "survey" in parts:
        yield from jobs.survey(20 // thinning)
    if "terrain" in parts:
        yield from terrain.measure(1000 // thinning, max(1, 5 // thinning))
    if set(parts) & set(ON_ROS):
        graph.enter_ros(network=False)
        from nllm_ros.bench import latency, rig

        with rig.flying() as flight:
            if "idle" in parts:
                yield from latency.idle(flight, 20 / thinning)
            if "sentence" in parts:
                yield from latency.sentence(flight, 100 // thinning)
            if "stop" in parts:
                yield from latency.stop(flight, 500 // thinning, config)
            if "soak" in parts:
                yield from endurance.through_nodes(flight, 10_000 // thinning)
    if "import" in parts:
        yield from terrain_import.cut_down(10_000 // thinning)
    if "decoding" in parts and config.model.path:
        from nllm_ros.bench import decoding

        yield from decoding.measure(
            Path(config.model.path), config, decoding.CASES[-2:] if thinning > 1 else decoding.CASES
        )


@contextmanager
def _figures_only() -> Iterator[TextIO]:
    """The processes that we start inherit standard output, so for the while it leads to standard error."""
    with open(os.dup(1), "w") as output:
        os.dup2(2, 1)
        try:
            yield output
        finally:
            os.dup2(output.fileno(), 1)
