"""``nllm-ros replay``: decides a bag or an audit log again, and shows each decision that differs."""

import argparse
from base64 import b64decode
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from nllm_ros.audit.reader import in_brief, unfinished_end, verify
from nllm_ros.cli.options import add_config, add_proposer
from nllm_ros.cli.output import add_force, require_free, show, warn, write_output
from nllm_ros.commander.desk import NO_MODEL_NOTICE, ask_model
from nllm_ros.config.load import load_config, with_proposer
from nllm_ros.config.terrain_file import holding, on_terrain
from nllm_ros.domain.config import Config
from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.names import visible
from nllm_ros.inference.worker import open_worker
from nllm_ros.replay import junit
from nllm_ros.replay.bag.parts import is_bag
from nllm_ros.replay.bag.reader import BagMessage, read_bag
from nllm_ros.replay.bag.timeline import Timeline
from nllm_ros.replay.bag.writer import CONFIG_TOPIC, TERRAIN_TOPIC
from nllm_ros.replay.comparison import Comparison
from nllm_ros.replay.of_bag import replay_bag
from nllm_ros.replay.of_log import commander_files, replay_log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="RECORD", help="a bag, a state folder or an audit log")
    add_config(parser)
    add_proposer(parser)
    parser.add_argument("--namespace", help="which vehicle, in a bag that holds several")
    parser.add_argument("--junit", type=Path, metavar="FILE.xml", help="also write JUnit XML, a case for each decision")
    add_force(parser)
    parser.epilog = "The record's own configuration and proposals are used unless --config or a proposer is given."


def run(arguments: argparse.Namespace) -> int:
    path = arguments.path
    if not path.exists():
        raise UserError(f"{path}: no such file or folder")
    comparisons: list[Comparison] = []
    try:
        for comparison in _from_bag(arguments) if is_bag(path) else _from_log(arguments):
            comparisons.append(comparison)
    except UserError as damage:
        if comparisons:
            _report(arguments, comparisons, str(damage))
        raise
    if not comparisons:
        raise UserError(f"{path}: no decision is recorded there, so there is nothing to compare")
    _report(arguments, comparisons)
    return int(any(comparison.differs for comparison in comparisons))


def _report(arguments: argparse.Namespace, comparisons: list[Comparison], damage: str = "") -> None:
    differences = [visible(comparison.describe()) for comparison in comparisons if comparison.differs]
    show(*differences, f"{len(comparisons)} decisions replayed, {len(differences)} different")
    if arguments.junit:
        report = junit.report(arguments.path.resolve().name, comparisons, damage)
        require_free(arguments.junit, report, arguments.force, junit.MARK)
        write_output(arguments.junit, report)


def _from_log(arguments: argparse.Namespace) -> Iterator[Comparison]:
    path = arguments.path
    if arguments.proposer or arguments.model or arguments.namespace:
        raise UserError(f"{path} is not a bag, and --proposer, --model and --namespace are for bags")
    # A replay reads nothing of the bridge's, so damage there is only named.
    warn(*in_brief(verify(path, "bridge")))
    warn(*unfinished_end(commander_files(path)))
    return replay_log(path, arguments.config and load_config(arguments.config))


def _from_bag(arguments: argparse.Namespace) -> list[Comparison]:
    messages = read_bag(arguments.path, arguments.namespace, warn)
    timeline = Timeline(messages)
    if timeline.lost_sentences:
        raise UserError(
            f"{arguments.path}: part of the bag is missing: by the decisions' numbers, "
            f"{timeline.lost_sentences} sentences in the middle of it have left no message"
        )
    warn(*(f"{gap}: {count}" for gap, count in timeline.gaps.items()))
    config = load_config(arguments.config) if arguments.config else _recorded_config(messages)
    if not (arguments.proposer or arguments.model):
        return replay_bag(timeline, config, recorded=True)
    config = with_proposer(config, arguments.proposer, arguments.model)
    with ExitStack() as cleanup:
        worker = open_worker(config)
        if worker:
            cleanup.callback(worker.close)
            worker.wait_ready()
        elif config.proposer == "auto":
            warn(NO_MODEL_NOTICE)
        return replay_bag(timeline, config, recorded=False, model=partial(ask_model, worker) if worker else None)


def _recorded_config(messages: list[BagMessage]) -> Config:
    snapshot = next((message.data for message in messages if message.topic == CONFIG_TOPIC), None)
    if snapshot is None:
        warn("the bag holds no configuration, so the default is used; give the flight's own with --config")
        return load_config(None)
    try:
        config = Config.model_validate_json(snapshot)
    except ValidationError as error:
        raise UserError(f"the bag's configuration cannot be used ({describe(error)}); give --config") from None
    if config.site.terrain:
        encoded = next((message.data for message in messages if message.topic == TERRAIN_TOPIC), "")
        try:
            config = on_terrain(config, holding(config.site.terrain, b64decode(encoded)))
        except (UserError, ValueError):
            raise UserError("the bag's terrain is missing or damaged; give --config") from None
    # A bag may come from anyone, so it chooses no file to load and no server to talk to.
    return config.model_copy(update={"model": ModelConfig(), "proposer": "auto"})
