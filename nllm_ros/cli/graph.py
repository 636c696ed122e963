"""Options that say where on the ROS graph the nodes are. It imports little, so that ``stop`` starts quickly."""

import argparse
import os
import re
from contextlib import closing
from importlib.util import find_spec
from typing import TYPE_CHECKING

from nllm_ros import dds
from nllm_ros.domain.errors import UserError
from nllm_ros.paths import DEFAULT_NAMESPACE

if TYPE_CHECKING:
    from nllm_ros.nodes.client import Client


def add_namespace(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--namespace", type=_namespace, default=DEFAULT_NAMESPACE, help="the vehicle's (default: %(default)s)"
    )


def add_network(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--network", action="store_true", help="let DDS reach other hosts; any of them can then command the vehicle"
    )


def add_client(parser: argparse.ArgumentParser, timeout_s: float = 10) -> None:
    add_namespace(parser)
    parser.add_argument("--network", action="store_true", help="look for the nodes on other hosts too")
    parser.add_argument("--timeout", type=float, default=timeout_s, metavar="SECONDS", help="(default: %(default)s)")


def open_client(arguments: argparse.Namespace) -> "closing[Client]":
    enter_ros(network=arguments.network)
    from nllm_ros.nodes.client import Client

    return closing(Client(arguments.namespace, arguments.timeout))


def enter_ros(*, network: bool) -> None:
    """Set up the environment for this process and its children."""
    wanted = dds.environment(network=network)
    for name in os.environ.keys() - wanted.keys():
        del os.environ[name]
    os.environ.update(wanted)
    if find_spec("rclpy") is None:
        raise UserError(
            "this needs ROS 2: source your install's setup.bash or, on x86-64 Linux, install the `ros` extra"
        )


def _namespace(text: str) -> str:
    name = "/" + text.strip("/")
    if not re.fullmatch(r"(/[A-Za-z_][A-Za-z0-9_]*)+", name):
        raise argparse.ArgumentTypeError(f"{text!r} is not a ROS namespace, such as /drone1")
    return name
