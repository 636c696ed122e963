"""`nllm-ros approve`: answer the held plan that the id names."""

import argparse

from nllm_ros.cli import graph
from nllm_ros.client import NotHeld
from nllm_ros.domain.codes.chain import ChainCode


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", help="the held decision's id")
    parser.add_argument("--by", default="", metavar="NAME", help="who answers, for the audit log")
    parser.add_argument("--deny", action="store_true", help="turn the plan down")
    graph.add_client(parser)


def run(arguments: argparse.Namespace) -> int:
    with graph.open_client(arguments) as client:
        try:
            decision = (client.deny if arguments.deny else client.approve)(arguments.id, by=arguments.by)
        except NotHeld as error:
            print(error)
            return 1
    print(decision.reply)
    return 0 if decision.code == (ChainCode.DENIED.value if arguments.deny else "ok") else 1
