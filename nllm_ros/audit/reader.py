"""Reads and verifies one node's audit chain. Every call here may block.

Whoever gives a user anything from a log takes what ``salvage`` can read, and names what ``verify`` finds.
"""

from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nllm_ros.audit import format as form
from nllm_ros.audit.format import AuditRecord, Link
from nllm_ros.domain.errors import UserError

_MOST_FAULTS_SHOWN = 5
_CLOCKS_AGREE_S = 1
_BLOCK = 64
_TAIL_BYTES = 64 * 1024


@dataclass(frozen=True, slots=True)
class Salvaged:
    where: str  # the file and the line
    text: bytes
    record: AuditRecord | None  # None if the text is no record
    is_whole: bool  # whether it is just as it was written


class _Seen:
    """Eight bytes of each record's hash, by its number. A set of hashes would take hundreds of megabytes a season."""

    def __init__(self) -> None:
        self._blocks: defaultdict[int, array[int]] = defaultdict(lambda: array("Q", [0] * _BLOCK))
        self._rivals: set[int] = set()  # of records whose number another had first

    def is_new(self, record: AuditRecord) -> bool:
        block, index, mark = self._blocks[record.seq // _BLOCK], record.seq % _BLOCK, int(record.hash[:16], 16) | 1
        if block[index] == mark or mark in self._rivals:
            return False
        if block[index]:
            self._rivals.add(mark)
        else:
            block[index] = mark
        return True


def read_records(state_dir: Path, node: str) -> Iterator[AuditRecord]:
    return read_files(form.files_of(state_dir, node))


def read_files(paths: Iterable[Path]) -> Iterator[AuditRecord]:
    """Stops at the first line that is no record. Only ``verify`` checks the chain."""
    for path in paths:
        for where, line in _lines(path):
            if record := form.parse(line):
                yield record
            elif not form.is_torn(line):
                raise UserError(f"{where}: not an audit record of format 1")


def salvage_files(paths: Iterable[Path]) -> Iterator[Salvaged]:
    """Everything in the files, with a record that was copied twice given once."""
    seen = _Seen()
    for path in paths:
        with suppress(OSError):
            for where, line in _lines(path):
                for text, record in _records_in(line):
                    if record is None or not form.is_sealed(text, record):
                        yield Salvaged(where, text, record, is_whole=False)
                    elif seen.is_new(record):
                        yield Salvaged(where, text, record, is_whole=True)


def salvage(state_dir: Path, node: str) -> Iterator[AuditRecord]:
    """Every record that can be read, but for an edited one whose time is in doubt: it would shift all later times."""
    clocks_apart_s: float | None = None
    for each in salvage_files(form.files_of(state_dir, node)):
        if record := each.record:
            before_s, clocks_apart_s = clocks_apart_s, record.wall.timestamp() - record.monotonic
            if each.is_whole or (before_s is not None and abs(clocks_apart_s - before_s) < _CLOCKS_AGREE_S):
                yield record


def last_link(state_dir: Path, node: str) -> Link | None:
    """Where the chain ends now, even while it is being written. ``head.json`` may be behind."""
    for path in reversed(form.files_of(state_dir, node)):
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - _TAIL_BYTES, 0))
            if record := next(filter(None, map(form.parse, reversed(file.readlines()))), None):
                return Link(seq=record.seq, hash=record.hash)
    return None


def verify(state_dir: Path, node: str) -> list[str]:
    """Each fault in the chain, and each loss that it owns to. A last line that a power cut left unfinished is none."""
    folder = form.folder_of(state_dir, node)
    snapshots = sorted(folder.glob(form.snapshot_path(folder, "*").name))
    edited = [f"{path}: the configuration has been edited" for path in snapshots if not form.is_intact(path)]
    terrains = sorted(folder.glob(form.terrain_path(folder, "*").name))
    edited += [f"{path}: the terrain has been edited" for path in terrains if not form.is_intact(path)]
    return chain_faults(folder, node) + edited


def chain_faults(path: Path, node: str) -> list[str]:
    """``path`` is a node's folder, or one file, which may begin and end anywhere in the chain."""
    head, end = (Link(), None) if path.is_file() else (form.read_head(path), Link())
    faults: list[str] = []
    unfinished: str | None = None
    for where, line in _readable_lines([path] if path.is_file() else form.files_in(path), faults):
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
        elif end and record.seq != end.seq + 1:
            faults.append(
                f"{where}: record {record.seq} stands where {end.seq + 1} should; records were removed or reordered"
            )
        elif (end and record.prev != end.hash) or (record.seq == head.seq and record.hash != head.hash):
            faults.append(f"{where}: the chain breaks at record {record.seq}; it or the one before has been replaced")
        if record.kind == form.LOST:
            faults.append(f"{where}: {record.data.get('count')} records could not be written, and were lost")
        end = Link(seq=record.seq, hash=record.hash)
    last = end.seq if end else 0
    if head.seq > last + bool(unfinished):
        faults.append(f"{path}: the log ends at record {last}, but {head.seq} were written")
    if path.is_dir() and (unwritten := form.read_unwritten(path)):
        faults.append(f"{path}: {unwritten} records could not be written; they are lost unless the {node} still runs")
    if not last and path.exists():
        faults.append(f"{path}: it holds no record")
    return faults


def unfinished_end(files: Sequence[Path]) -> list[str]:
    """What to say of a last line that is no fault, and yet cannot be read."""
    last = deque(_readable_lines(files[-1:], []), maxlen=1)
    return [f"{where}: the last line is unfinished, as after a power cut" for where, line in last if form.is_torn(line)]


def in_brief(faults: Sequence[str]) -> list[str]:
    more = len(faults) - _MOST_FAULTS_SHOWN
    return [*faults[:_MOST_FAULTS_SHOWN], *[f"and {more} more faults; see `nllm-ros audit verify`"] * (more > 0)]


def _records_in(line: bytes) -> list[tuple[bytes, AuditRecord | None]]:
    if record := form.parse(line):
        return [(line, record)]
    return [(piece, form.parse(piece)) for piece in form.pieces_of(line)]


def _readable_lines(paths: Iterable[Path], faults: list[str]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        try:
            yield from _lines(path)
        except OSError as error:
            faults.append(f"{path}: cannot be read: {error.strerror}")


def _lines(path: Path) -> Iterator[tuple[str, bytes]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.strip():
                yield f"{path}:{number}", line.removeprefix(b"\xef\xbb\xbf")
