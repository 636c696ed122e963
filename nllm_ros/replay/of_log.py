"""Decides the commander's audit log again, each sentence on the telemetry and in the context that it first met."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import to_json

from nllm_ros.audit.format import AuditRecord, files_in, folder_of, is_intact, snapshot_path, terrain_path
from nllm_ros.audit.reader import chain_faults, in_brief, salvage_files
from nllm_ros.commander import events, machine, surroundings
from nllm_ros.commander.desk import settle
from nllm_ros.commander.entry import DecisionEntry, Recalled
from nllm_ros.commander.state import Ruling, Sentence, State, moment_of
from nllm_ros.config.terrain_file import on_terrain, read_terrain
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.wire import Approval
from nllm_ros.inference.engine import Answer
from nllm_ros.replay.comparison import Comparison


def replay_log(path: Path, config: Config | None) -> Iterator[Comparison]:
    """``path`` is a state folder, an audit folder or one file. With no ``config``, each entry's own is used.

    A damaged log gives every decision that can be read, and then raises ``UserError``.
    """
    files = commander_files(path)
    faults = chain_faults(path if path.is_file() else files[0].parent, "commander")
    yield from _decide_again(_entries(files, config, faults))
    if faults:
        damage = "\n".join(in_brief(list(dict.fromkeys(faults))))
        raise UserError(f"{path}: only part of the log could be replayed\n{damage}")


def _entries(
    files: list[Path], config: Config | None, faults: list[str]
) -> Iterator[tuple[datetime, DecisionEntry, Config]]:
    """An edited decision is left out: to differ from it would mean nothing."""
    kept = lru_cache(maxsize=1)(partial(_snapshot, files[0].parent))
    for each in salvage_files(files):
        if each.is_whole and each.record and each.record.kind == "decision":
            try:
                if (entry := decision_entry(each.record)).basis != "history":
                    yield each.record.wall, entry, config or kept(entry.config)
            except UserError as error:
                faults.append(str(error))


def _decide_again(entries: Iterable[tuple[datetime, DecisionEntry, Config]]) -> Iterator[Comparison]:
    idle: State | None = None
    held: Ruling | None = None
    for wall, entry, config in entries:
        if idle is None or idle.written is not config:
            idle = machine.initial(config)
        idle = surroundings.follow(idle, entry.vehicle)
        recorded = entry.decision
        state = replace(idle, vehicle=entry.vehicle, known=entry.known, converses=False)
        context = (entry.context or Recalled()).context(state.config.site)
        what: events.Happening = events.Heard(recorded.id, recorded.text, context=context)
        if entry.basis == "approval":
            if held is None or held.sentence.id != recorded.id:
                continue  # nobody would have been asked, and the sentence's own comparison shows that
            state = replace(state, held=held)
            if recorded.text == held.sentence.text:  # or else the text is the 「はい」 that confirmed it
                what = events.ApprovalSeen(Approval(v=1, id=recorded.id, approve=True).model_dump_json())
        elif recorded.proposer != "phrases":
            sentence = Sentence(recorded.id, recorded.text, state.epoch, moment_of(state), recorded.proposer)
            state = replace(state, pending=replace(sentence, context=context))
            what = events.Proposed(Answer(recorded.id, recorded.proposal, None))
        state, replayed = settle(state, what, wall)
        held = state.held or held
        yield Comparison(recorded, replayed)


def commander_files(path: Path) -> list[Path]:
    folders = (folder_of(path, "commander"), path / "commander", path)
    files = [path] if path.is_file() else next(filter(None, map(files_in, folders)), [])
    if not any(each.record and each.record.node == "commander" for each in salvage_files(files)):
        raise UserError(f"{path}: no audit log of the commander is there")
    return files


def decision_entry(record: AuditRecord) -> DecisionEntry:
    try:
        return DecisionEntry.model_validate_json(to_json(record.data))
    except ValidationError as error:
        raise UserError(f"commander record {record.seq}: {describe(error)}") from None


def _snapshot(folder: Path, digest: str) -> Config:
    path = snapshot_path(folder, digest)
    with suppress(OSError, ValidationError):
        if is_intact(path):
            config = Config.model_validate_json(path.read_bytes())
            if terrain := config.site.terrain:
                return on_terrain(config, read_terrain(terrain, terrain_path(folder, terrain.sha256 or "")))
            return config
    raise UserError(f"{folder}: the configuration {digest[:12]} is missing or damaged; give --config")
