"""Finds the subcommand and turns expected failures into one line.

A subcommand is a module with ``add_arguments(parser)`` and ``run(arguments) -> int``. Only the one
that was asked for is imported, so that ``stop`` starts quickly and ``check`` needs no ROS.
"""

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import NoReturn

from nllm_ros import __version__
from nllm_ros.domain.errors import UserError, escaped

SUBCOMMANDS = {
    "demo": "fly a short Japanese script on the stand-in PX4",
    "up": "run the commander and the bridge against a vehicle",
    "sim": "run the stand-in PX4 alone",
    "sim-camera": "play a MAVLink camera that saves Gazebo's frames",
    "say": "send a sentence to the running commander",
    "stop": "brake, hold and latch",
    "resume": "clear the latch",
    "approve": "answer a held plan",
    "env": "print the environment in which ROS 2's own tools reach the nodes",
    "check": "judge JSON Lines from standard input, with no ROS and no vehicle",
    "eval": "score labelled sentences with any proposer",
    "doctor": "check the installation, the configuration and the vehicle",
    "model": "list, download and verify Swallow models",
    "site": "import, check and draw sites",
    "taught": "list, export or forget what was taught in flight",
    "audit": "verify the audit log, or explain one decision",
    "replay": "decide an audit log or a bag again",
    "flight-log": "make the 飛行日誌's three records, and a report of one flight",
    "diary": "write a change of pilot or a 点検整備 in the 飛行日誌",
    "captures": "list the photographs, with where each was taken",
    "bench": "measure latencies against their baselines",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(escaped(message))


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _Parser(prog="nllm-ros", description="Fly a PX4 drone by writing Japanese.")
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(required=True, metavar="SUBCOMMAND")
    try:
        for name, summary in SUBCOMMANDS.items():
            subparser = subparsers.add_parser(name, help=summary, description=summary)
            if words[:1] == [name]:
                module = importlib.import_module(f"nllm_ros.cli.{name.replace('-', '_')}")
                module.add_arguments(subparser)
                subparser.set_defaults(run_subcommand=module.run)
        arguments = parser.parse_args(words)
        return int(arguments.run_subcommand(arguments))
    except BrokenPipeError:
        return 141
    except (UserError, OSError) as error:
        print(escaped(f"nllm-ros: {error}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
