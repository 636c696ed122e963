"""`nllm-ros eval`: scores labelled sentences, and exits with 1 if any made a wrong flight."""

import argparse
import sys
import time
from contextlib import closing
from pathlib import Path

from nllm_ros.cli import options
from nllm_ros.commander.desk import NO_MODEL_NOTICE, Desk
from nllm_ros.config.load import load_config
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.evaluation import report
from nllm_ros.evaluation.cases import SHIPPED, Case, read_cases
from nllm_ros.evaluation.grading import Grade, grade

_PROGRESS_EVERY_S = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="cases in JSON Lines, or a .txt of sentences that must move nothing (default: the shipped set)",
    )
    options.add_config(parser)
    options.add_proposer(parser)


def run(arguments: argparse.Namespace) -> int:
    config = options.config_from(arguments)
    if not arguments.files:
        config = _on_the_shipped_site(config)
    cases = [case for path in arguments.files or [SHIPPED / "cases.jsonl"] for case in read_cases(path, config.site)]
    results: list[report.Scored] = []
    with closing(Desk(config)) as desk:
        if config.proposer == "auto" and not desk.has_model:
            print(f"nllm-ros: {NO_MODEL_NOTICE}", file=sys.stderr)
        try:
            _score(cases, desk, config, results)
        finally:  # an interrupted run with a slow model keeps its figures
            _print(results)
    return int(any(scored.grade is Grade.WRONG_FLIGHT for scored in results))


def _on_the_shipped_site(config: Config) -> Config:
    """The shipped labels hold for their own site and policy. The user's proposer and vocabulary are what is scored."""
    own = {name: getattr(config, name) for name in ("proposer", "model", "vocabulary")}
    return load_config(SHIPPED / "site.yaml").model_copy(update=own)


def _score(cases: list[Case], desk: Desk, config: Config, results: list[report.Scored]) -> None:
    on_a_terminal, shown_at = sys.stderr.isatty(), time.monotonic()
    for count, case in enumerate(cases, 1):
        began = time.monotonic()
        decision = desk.judge(case.line.model_dump(include={"text", "proposal", "state", "dialogue"}))
        ended = time.monotonic()
        if decision.code == ChainCode.UNREADABLE_LINE.value:
            raise UserError(f"case {case.name[:60]!r}: its state is not valid: {decision.reply}")
        results.append(report.Scored(case, decision, grade(case, decision, config.site), ended - began))
        is_last = count == len(cases)
        if on_a_terminal or is_last or ended - shown_at >= _PROGRESS_EVERY_S:
            print(f"scored {count}/{len(cases)}", end="\r" if on_a_terminal and not is_last else "\n", file=sys.stderr)
            shown_at = ended


def _print(results: list[report.Scored]) -> None:
    for scored in results:
        if scored.grade is not Grade.RIGHT:
            print(report.miss(scored), end="\n\n")
    if results:
        print(*report.table(results), sep="\n")
