"""Options that say where on the ROS graph the nodes are. It imports little, so that ``stop`` starts quickly."""

import argparse
import os

from nllm_ros import dds
from nllm_ros.client import Client, require_ros, ros_namespace
from nllm_ros.domain.errors import UserError
from nllm_ros.paths import DEFAULT_NAMESPACE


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


def open_client(arguments: argparse.Namespace) -> Client:
    enter_ros(network=arguments.network)
    return Client(arguments.namespace, timeout_s=arguments.timeout, network=arguments.network)


def enter_ros(*, network: bool) -> None:
    """Set up the environment for this process and its children."""
    wanted = dds.environment(network=network)
    for name in os.environ.keys() - wanted.keys():
        del os.environ[name]
    os.environ.update(wanted)
    require_ros()


def _namespace(text: str) -> str:
    try:
        return ros_namespace(text)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
