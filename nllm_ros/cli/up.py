"""`nllm-ros up`: what the launch files start, for machines without `ros2 launch`."""

import argparse
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from nllm_ros.cli import graph, options
from nllm_ros.console.lease import lease_port, token_environment
from nllm_ros.supervisor import StartFailed, Supervisor, node_command

NODES = ("bridge", "commander")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    add = parser.add_argument
    add("--vehicle", default="udpin:127.0.0.1:14540", metavar="URL", help="any pymavlink URL (default: %(default)s)")
    add("--system-id", type=int, metavar="ID", help="the vehicle's MAVLink system id")
    add("--only", choices=NODES, help="start just this node; the other runs on another host")
    add("--console-host", metavar="ADDRESS", help="where the console listens (default: 127.0.0.1)")
    graph.add_network(parser)
    add_shared_arguments(parser)


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_proposer(parser)
    options.add_state_dir(parser)
    graph.add_namespace(parser)
    parser.add_argument("--console", type=_port, metavar="PORT", help="serve the console; 0 picks a free port")
    parser.add_argument("--record", type=Path, metavar="DIR", help="record a bag into this new folder")


def run(arguments: argparse.Namespace) -> int:
    with supervising(arguments) as supervisor:
        start_nodes(supervisor, arguments, "info")
        while True:
            supervisor.tend()
            time.sleep(0.2)


@contextmanager
def supervising(arguments: argparse.Namespace) -> Iterator[Supervisor]:
    """The configuration is read here first, so that a fault in it is reported once and not by each node."""
    options.config_from(arguments)
    graph.enter_ros(network=arguments.network)
    endings = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    for number in endings:
        signal.signal(number, lambda *_: sys.exit(0))
    with closing(Supervisor()) as supervisor:
        try:
            yield supervisor
        except StartFailed:
            sys.exit(2)
        finally:
            for number in endings:
                signal.signal(number, signal.SIG_IGN)


def start_nodes(supervisor: Supervisor, arguments: argparse.Namespace, log_level: str) -> None:
    def start(node: str, variables: dict[str, str] | None = None, **parameters: object) -> None:
        command = node_command(node, arguments.namespace, {"config": arguments.config, **parameters}, log_level)
        supervisor.start(node, command, respawn=node != "recorder", variables=variables)

    if arguments.record:
        start("recorder", bag=arguments.record)
    if arguments.only != "commander":
        start("bridge", vehicle=arguments.vehicle, system_id=arguments.system_id, state_dir=arguments.state_dir)
    if arguments.only != "bridge":
        start("commander", proposer=arguments.proposer, model=arguments.model, state_dir=arguments.state_dir)
    if arguments.console is not None:
        address = {"port": lease_port(arguments.console), "host": arguments.console_host}
        start("console", token_environment(), **address, state_dir=arguments.state_dir)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
