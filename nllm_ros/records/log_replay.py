"""Decides the commander's audit log again, each sentence on the telemetry that it was first judged on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import to_json

from nllm_ros.commander import events, machine
from nllm_ros.commander.desk import settle
from nllm_ros.commander.entry import DecisionEntry
from nllm_ros.commander.state import Ruling, Sentence, State, moment_of
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.wire import Approval
from nllm_ros.inference.engine import Answer
from nllm_ros.records import audit_format
from nllm_ros.records.audit import AuditRecord, read_files
from nllm_ros.records.comparison import Comparison


def replay_log(path: Path, config: Config | None) -> Iterator[Comparison]:
    """``path`` is a state folder, an audit folder or one file. With no ``config``, each entry's own is used."""
    files = commander_files(path)
    idle: State | None = None
    held: Ruling | None = None
    digest, previous = "", None
    for record in read_files(files):
        if previous not in (None, record.prev):
            raise UserError(f"{path}: the chain breaks at record {record.seq}; see `nllm-ros audit verify`")
        previous = record.hash
        if record.kind != "decision" or (entry := decision_entry(record)).basis == "history":
            continue
        if idle is None or (config is None and digest != entry.config):
            digest = entry.config
            idle = machine.initial(config or _snapshot(files[0].parent, entry.config))
        idle = replace(idle, site=machine.site_at(idle, entry.vehicle))
        recorded = entry.decision
        state = replace(idle, vehicle=entry.vehicle, known=entry.known)
        what: events.Happening = events.Heard(recorded.id, recorded.text)
        if entry.basis == "approval":
            if held is None or held.sentence.id != recorded.id:
                continue  # nobody would have been asked, and the sentence's own comparison shows that
            state = replace(state, held=held)
            if recorded.text == held.sentence.text:  # or else the text is the 「はい」 that confirmed it
                what = events.ApprovalSeen(Approval(v=1, id=recorded.id, approve=True).model_dump_json())
        elif recorded.proposer != "phrases":
            state = replace(
                state, pending=Sentence(recorded.id, recorded.text, state.epoch, moment_of(state), recorded.proposer)
            )
            what = events.Proposed(Answer(recorded.id, recorded.proposal, None))
        state, replayed = settle(state, what, record.wall)
        held = state.held or held
        yield Comparison(recorded, replayed)


def commander_files(path: Path) -> list[Path]:
    folders = (audit_format.folder_of(path, "commander"), path / "commander", path)
    files = [path] if path.is_file() else next(filter(None, map(audit_format.files_in, folders)), [])
    first = next(read_files(files), None)
    if first is None or first.node != "commander":
        raise UserError(f"{path}: no audit log of the commander is there")
    return files


def decision_entry(record: AuditRecord) -> DecisionEntry:
    try:
        return DecisionEntry.model_validate_json(to_json(record.data))
    except ValidationError as error:
        raise UserError(f"commander record {record.seq}: {describe(error)}") from None


def _snapshot(folder: Path, digest: str) -> Config:
    path = audit_format.snapshot_path(folder, digest)
    with suppress(OSError, ValidationError):
        if audit_format.is_intact(path):
            return Config.model_validate_json(path.read_bytes())
    raise UserError(f"{folder}: the configuration {digest[:12]} is missing or damaged; give --config")
