"""``nllm-ros replay``: decides a bag or an audit log again, and shows each decision that differs."""

import argparse
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from nllm_ros.cli.options import add_config, add_proposer
from nllm_ros.cli.output import add_force, require_free, write_output
from nllm_ros.commander.desk import NO_MODEL_NOTICE, ask_model
from nllm_ros.config.load import load_config, with_proposer
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.model_config import ModelConfig
from nllm_ros.domain.names import visible
from nllm_ros.inference.worker import open_worker
from nllm_ros.records import bag_junit
from nllm_ros.records.bag_reader import Message, is_bag, read_bag
from nllm_ros.records.bag_replay import replay_bag
from nllm_ros.records.bag_timeline import Timeline
from nllm_ros.records.bag_writer import CONFIG_TOPIC
from nllm_ros.records.comparison import Comparison
from nllm_ros.records.log_replay import replay_log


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
    comparisons = _from_bag(arguments) if is_bag(path) else _from_log(arguments)
    if not comparisons:
        raise UserError(f"{path}: no decision is recorded there, so there is nothing to compare")
    differences = [comparison for comparison in comparisons if comparison.differs]
    for difference in differences:
        print(visible(difference.describe()))
    print(f"{len(comparisons)} decisions replayed, {len(differences)} different")
    if arguments.junit:
        report = bag_junit.report(path.resolve().name, comparisons)
        require_free(arguments.junit, report, arguments.force, bag_junit.MARK)
        write_output(arguments.junit, report)
    return 1 if differences else 0


def _from_log(arguments: argparse.Namespace) -> list[Comparison]:
    if arguments.proposer or arguments.model or arguments.namespace:
        raise UserError(f"{arguments.path} is not a bag, and --proposer, --model and --namespace are for bags")
    return list(replay_log(arguments.path, arguments.config and load_config(arguments.config)))


def _from_bag(arguments: argparse.Namespace) -> list[Comparison]:
    messages = read_bag(arguments.path, arguments.namespace)
    timeline = Timeline(messages)
    for gap, count in timeline.gaps.items():
        _note(f"{gap}: {count}")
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
            _note(NO_MODEL_NOTICE)
        return replay_bag(timeline, config, recorded=False, model=partial(ask_model, worker) if worker else None)


def _recorded_config(messages: list[Message]) -> Config:
    snapshot = next((message.data for message in messages if message.topic == CONFIG_TOPIC), None)
    if snapshot is None:
        _note("the bag holds no configuration, so the default is used; give the flight's own with --config")
        return load_config(None)
    try:
        config = Config.model_validate_json(snapshot)
    except ValidationError as error:
        raise UserError(f"the bag's configuration cannot be used ({describe(error)}); give --config") from None
    # A bag may come from anyone, so it chooses no file to load and no server to talk to.
    return config.model_copy(update={"model": ModelConfig(), "proposer": "auto"})


def _note(text: str) -> None:
    print(f"nllm-ros: {text}", file=sys.stderr)
