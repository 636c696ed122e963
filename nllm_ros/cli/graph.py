"""Options that say where on the ROS graph the nodes are. It imports little, so that ``stop`` starts quickly."""

import argparse
import re
from importlib.util import find_spec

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


def require_ros() -> None:
    if find_spec("rclpy") is None:
        raise UserError(
            "this needs ROS 2: source your install's setup.bash or, on x86-64 Linux, install the `ros` extra"
        )


def _namespace(text: str) -> str:
    name = "/" + text.strip("/")
    if not re.fullmatch(r"(/[A-Za-z_][A-Za-z0-9_]*)+", name):
        raise argparse.ArgumentTypeError(f"{text!r} is not a ROS namespace, such as /drone1")
    return name
