"""`nllm-ros sim-camera`: a MAVLink camera for PX4 in Gazebo."""

import argparse
import signal
from contextlib import closing
from functools import partial
from pathlib import Path

from nllm_ros.domain.errors import UserError
from nllm_ros.sim.gazebo_camera import serve
from nllm_ros.sim.udp import Port


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, help="where the pictures go")
    add("--connect", default="udpin:127.0.0.1:14030", metavar="URL", help="PX4's camera link (default: %(default)s)")


def run(arguments: argparse.Namespace) -> int:
    try:
        port = Port(arguments.connect)
    except ValueError as error:
        raise UserError(str(error)) from error
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    with closing(port):
        serve(port, arguments.folder.expanduser().absolute(), partial(print, flush=True), lambda: not signals)
    return 0
