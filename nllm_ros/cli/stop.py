"""`nllm-ros stop`: succeeds only on the bridge's confirmation."""

import argparse

from nllm_ros.cli import graph


def add_arguments(parser: argparse.ArgumentParser) -> None:
    graph.add_client(parser)


def run(arguments: argparse.Namespace) -> int:
    with graph.open_client(arguments) as client:
        print(client.stop().reply)
    return 0
