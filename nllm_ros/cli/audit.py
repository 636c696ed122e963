"""`nllm-ros audit verify` and `audit explain`."""

import argparse
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nllm_ros.audit.format import NODES, files_of, folder_of
from nllm_ros.audit.reader import Salvaged, in_brief, read_records, salvage_files, unfinished_end, verify
from nllm_ros.cli import graph
from nllm_ros.cli.output import show, warn
from nllm_ros.commander.entry import DecisionEntry
from nllm_ros.domain.errors import UserError
from nllm_ros.paths import default_state_dir
from nllm_ros.replay.of_log import decision_entry

_WHERE = "the state folder (default: the namespace's)"
_LONGEST_QUOTE = 4000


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
    nodes = [node for node in NODES if folder_of(state_dir, node).is_dir()]
    if not nodes:
        raise UserError(f"{state_dir}: no audit log is there; give the state folder")
    for node in nodes:
        warn(*unfinished_end(files_of(state_dir, node)))
    if arguments.command == "verify":
        return max(_verify(state_dir, node) for node in nodes)
    return _explain(state_dir, nodes, arguments.id)


def _verify(state_dir: Path, node: str) -> int:
    if faults := verify(state_dir, node):
        show(*faults)
        return 1
    for last in deque(read_records(state_dir, node), maxlen=1):
        show(f"{node}: {last.seq} records, whole; the last hash is {last.hash}")
    return 0


def _explain(state_dir: Path, nodes: list[str], wanted: str) -> int:
    """Damage anywhere is named, since it may have taken a record of this decision. Only damage in one fails."""
    files = [file for node in nodes for file in files_of(state_dir, node)]
    found = [each for each in salvage_files(files) if _concerns(each, wanted)]
    for each in found:
        show(*_explain_record(each))
    faults = [fault for node in nodes for fault in verify(state_dir, node)]
    warn(*in_brief(faults))
    if not found:
        raise UserError(f"{state_dir}: no record {'that can be read ' * bool(faults)}has the id {wanted}")
    return int(not all(each.is_whole for each in found))


def _concerns(each: Salvaged, wanted: str) -> bool:
    match each.record and each.record.data:
        case {"decision": {"id": found}} | {"id": found}:
            return bool(found == wanted)
    return not each.is_whole and f'"{wanted}"'.encode(errors="replace") in each.text


def _explain_record(each: Salvaged) -> list[str]:
    mark = [] if each.is_whole else [f"{each.where}: damaged, so what follows may not be what was written"]
    if record := each.record:
        with suppress(UserError, OverflowError, ValueError):  # it is then quoted as it stands
            when = f"{record.wall.astimezone():%Y-%m-%d %H:%M:%S} {record.node}"
            if record.kind == "decision":
                return [*mark, *_explain_decision(when, decision_entry(record))]
            said = (f"{key}={value!r}" for key, value in record.data.items() if key not in ("v", "id") and value != "")
            return [*mark, f"{when} {record.kind}: {', '.join(said)}"]
    return [*mark, each.text.replace(b"\0", b"").decode(errors="replace").strip()[:_LONGEST_QUOTE]]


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
