"""Options that several subcommands share."""

import argparse
from pathlib import Path
from typing import get_args

from nllm_ros.cli.graph import add_namespace
from nllm_ros.config.load import load_config, with_proposer
from nllm_ros.domain.config import Config, ProposerMode
from nllm_ros.paths import default_state_dir

__all__ = ["add_config", "add_namespace", "add_proposer", "add_state_dir", "config_from", "default_state_dir"]


def add_config(parser: argparse.ArgumentParser, default: Path | None = None) -> None:
    parser.add_argument("--config", type=Path, default=default, metavar="FILE", help="the site and its policy, in YAML")


def add_proposer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--proposer", choices=get_args(ProposerMode), help="who reads sentences (default: auto)")
    parser.add_argument("--model", metavar="FILE.gguf", help="a GGUF file, a folder, or a name from `model list`")


def add_state_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--state-dir", type=Path, metavar="DIR", help="where the latch and the audit log are kept")


def config_from(arguments: argparse.Namespace) -> Config:
    config = load_config(arguments.config)
    return with_proposer(config, getattr(arguments, "proposer", None), getattr(arguments, "model", None))
