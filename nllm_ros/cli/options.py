"""Options that several subcommands share."""

import argparse
import re
import unicodedata
from datetime import date, datetime
from pathlib import Path
from typing import get_args

from nllm_ros.cli.graph import add_namespace
from nllm_ros.config.load import load_config, with_proposer
from nllm_ros.domain.config import Config, ProposerMode
from nllm_ros.domain.errors import UserError
from nllm_ros.paths import default_state_dir

__all__ = ["add_config", "add_namespace", "add_proposer", "add_state_dir", "config_from", "default_state_dir"]


def add_config(parser: argparse.ArgumentParser, default: Path | None = None) -> None:
    parser.add_argument("--config", type=Path, default=default, metavar="FILE", help="the site and its policy, in YAML")


def add_proposer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--proposer", choices=get_args(ProposerMode), help="who reads sentences (default: auto)")
    parser.add_argument("--model", metavar="FILE.gguf", help="a GGUF file, a folder, or a name from `model list`")


def add_state_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--state-dir", type=Path, metavar="DIR", help="where the latch and the audit log are kept")


def add_state_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="STATE_DIR", help="(default: the namespace's)")
    add_state_dir(parser)
    add_namespace(parser)


def state_folder_from(arguments: argparse.Namespace) -> Path:
    return Path(arguments.folder or arguments.state_dir or default_state_dir(arguments.namespace))


def add_days(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--since", type=day, default=date.min, metavar="YYYY-MM-DD", help="the first day to list")
    parser.add_argument("--until", type=day, default=date.max, metavar="YYYY-MM-DD", help="the last day to list")


def require_days_in_order(arguments: argparse.Namespace) -> None:
    if arguments.since > arguments.until:
        raise UserError("--since is after --until")


def day(text: str) -> date:
    try:
        return datetime.strptime(unicodedata.normalize("NFKC", text).replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        raise argparse.ArgumentTypeError("expected a date such as 2026-04-01") from None


def minutes(text: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,6})(?::([0-5]\d)|(\.\d+))?", unicodedata.normalize("NFKC", text))):
        raise argparse.ArgumentTypeError("expected hours, as 12:30 or 12.5")
    return int(found[1]) * 60 + int(found[2] or 0) + round(float(found[3] or 0) * 60)


def config_from(arguments: argparse.Namespace) -> Config:
    config = load_config(arguments.config)
    return with_proposer(config, getattr(arguments, "proposer", None), getattr(arguments, "model", None))
