"""``eval "$(nllm-ros env)"``: lets this shell's ROS 2 tools reach the nodes."""

import argparse
import shlex

from nllm_ros import boot_service
from nllm_ros.dds import loopback_environment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'Run eval "$(nllm-ros env)", and then `ros2 daemon stop` if a daemon was started without it. '
        "Every ROS program started from that shell then stays on this machine."
    )


def run(_arguments: argparse.Namespace) -> int:
    _export(loopback_environment())  # first, so that it holds even if the service's file cannot be read
    _export(boot_service.settings() or {})
    return 0


def _export(variables: dict[str, str]) -> None:
    for name, value in variables.items():
        print(f"export {name}={shlex.quote(value)}")
