"""Reads and verifies one node's audit chain. Every call here may block."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from nllm_ros.domain.errors import UserError
from nllm_ros.records import audit_format as form
from nllm_ros.records.audit_format import AuditRecord, Link


def read_records(state_dir: Path, node: str) -> Iterator[AuditRecord]:
    return read_files(form.files_in(form.folder_of(state_dir, node)))


def salvage(state_dir: Path, node: str) -> Iterator[AuditRecord]:
    """Every line that is a record. The caller owes the user what ``verify`` says of the rest."""
    return filter(None, (form.parse(line) for _, line in _lines(form.files_in(form.folder_of(state_dir, node)))))


def read_files(paths: Iterable[Path]) -> Iterator[AuditRecord]:
    """Only ``verify`` checks the chain."""
    for where, line in _lines(paths):
        if record := form.parse(line):
            yield record
        elif not form.is_torn(line):
            raise UserError(f"{where}: not an audit record of format 1")


def verify(state_dir: Path, node: str) -> list[str]:
    """Each fault in the chain. A last line that a power cut left unfinished is none."""
    folder = form.folder_of(state_dir, node)
    head, end, faults = form.read_head(folder), Link(), []
    unfinished: str | None = None
    for where, line in _lines(form.files_in(folder)):
        if unfinished:
            faults.append(f"{unfinished}: not a whole record")
        record, unfinished = form.parse(line), None
        if record is None:
            if form.is_torn(line):
                unfinished = where
            else:
                faults.append(f"{where}: not a record of format 1")
            continue
        if not form.is_sealed(line, record) or record.node != node:
            faults.append(f"{where}: record {record.seq} has been edited")
        elif record.seq != end.seq + 1:
            faults.append(
                f"{where}: record {record.seq} stands where {end.seq + 1} should; records were removed or reordered"
            )
        elif record.prev != end.hash or (record.seq == head.seq and record.hash != head.hash):
            faults.append(f"{where}: the chain breaks at record {record.seq}; it or the one before has been replaced")
        end = Link(seq=record.seq, hash=record.hash)
    if head.seq > end.seq + bool(unfinished):
        faults.append(f"{folder}: the log ends at record {end.seq}, but {head.seq} were written")
    if not end.seq and folder.is_dir():
        faults.append(f"{folder}: it holds no record")
    snapshots = sorted(folder.glob(form.snapshot_path(folder, "*").name))
    return faults + [f"{path}: the configuration has been edited" for path in snapshots if not form.is_intact(path)]


def _lines(paths: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if line.strip():
                    yield f"{path}:{number}", line.removeprefix(b"\xef\xbb\xbf")
