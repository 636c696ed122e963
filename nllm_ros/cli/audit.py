"""`nllm-ros audit verify` and `audit explain`."""

import argparse
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from nllm_ros.cli import graph
from nllm_ros.commander.entry import DecisionEntry
from nllm_ros.domain.errors import UserError
from nllm_ros.paths import default_state_dir
from nllm_ros.records import audit, audit_format
from nllm_ros.records.log_replay import decision_entry

_WHERE = "the state folder (default: the namespace's)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="command", required=True)
    verify = commands.add_parser("verify", help="find edited, removed or reordered records")
    explain = commands.add_parser("explain", help="say which layer passed or stopped a sentence, and what was flown")
    explain.add_argument("id", help="the decision's id")
    for command in (verify, explain):
        command.add_argument("folder", nargs="?", type=Path, metavar="STATE_DIR", help=_WHERE)
        command.add_argument("--state-dir", type=Path, metavar="DIR", help="the same")
        graph.add_namespace(command)


def run(arguments: argparse.Namespace) -> int:
    state_dir = arguments.folder or arguments.state_dir or default_state_dir(arguments.namespace)
    nodes = [node for node in audit_format.NODES if audit_format.folder_of(state_dir, node).is_dir()]
    if not nodes:
        raise UserError(f"{state_dir}: no audit log is there; give the state folder")
    if arguments.command == "verify":
        return max(_verify(state_dir, node) for node in nodes)
    lines = [line for node in nodes for line in _explain(state_dir, node, arguments.id)]
    if not lines:
        raise UserError(f"{state_dir}: no record has the id {arguments.id}")
    print(*lines, sep="\n")
    return 0


def _verify(state_dir: Path, node: str) -> int:
    if faults := audit.verify(state_dir, node):
        print(*faults, sep="\n")
        return 1
    for last in deque(audit.read_records(state_dir, node), maxlen=1):
        print(f"{node}: {last.seq} records, whole; the last hash is {last.hash}")
    return 0


def _explain(state_dir: Path, node: str, wanted: str) -> Iterator[str]:
    for record in audit.read_records(state_dir, node):
        data, when = record.data, f"{record.wall.astimezone():%Y-%m-%d %H:%M:%S} {node}"
        if record.kind == "decision" and data.get("decision", {}).get("id") == wanted:
            yield from _explain_decision(when, decision_entry(record))
        elif data.get("id") == wanted:
            details = ", ".join(
                f"{key}={value!r}" for key, value in data.items() if key not in ("v", "id") and value != ""
            )
            yield f"{when} {record.kind}: {details}"


def _explain_decision(when: str, entry: DecisionEntry) -> Iterator[str]:
    decision, vehicle = entry.decision, entry.vehicle
    yield f"{when} decision: {decision.verdict}" + (f" by {decision.layer}" if decision.layer else "")
    yield f"  text      {decision.text}"
    yield f"  proposer  {decision.proposer}" + (f" ({entry.model}): {decision.proposal}" if entry.model else "")
    yield f"  plan      {decision.plan or '-'}"
    yield f"  vehicle   {vehicle.start or 'position unknown'}, battery_pct={vehicle.battery_pct}, latched={vehicle.latched}"
    yield f"  config    {entry.config}"
    for layer in entry.layers:
        yield f"    {layer.layer:<12}{layer.result.replace('_', ' ')} {', '.join(layer.codes)}".rstrip()
    yield f"  reply     {decision.reply}"
