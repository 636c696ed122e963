"""`nllm-ros resume`: clear the latch. It moves nothing."""

import argparse

from nllm_ros.cli import graph


def add_arguments(parser: argparse.ArgumentParser) -> None:
    graph.add_client(parser)


def run(arguments: argparse.Namespace) -> int:
    with graph.open_client(arguments) as client:
        resumed = client.resume()
    print(resumed.reply)
    return 0 if resumed else 1
