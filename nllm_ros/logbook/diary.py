"""Keeps the entries that people write, in the state folder. Every call here may block.

Each is one numbered file, which appears whole and is never changed. They hold people's names, so they are kept apart
from the audit log, and neither the commander nor the bridge reads them.
"""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, ValidationError

from nllm_ros.audit.durable import sync_folder, write_atomically
from nllm_ros.audit.format import Link
from nllm_ros.audit.reader import last_link
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.record import Record
from nllm_ros.domain.wire import Id
from nllm_ros.logbook.entries import Entry, Pilot
from nllm_ros.safety.hours import trusted

_NAME = re.compile(r"([0-9]{6,})-(inspection|maintenance|pilot)\.json")
_MOST_BYTES = 64 * 1024
_REPEATS_WITHIN = 50  # entries


class Written(Record):
    v: Literal[1] = 1
    id: Id  # chosen by the writer, so that a request which is sent twice is kept once
    wall: AwareDatetime
    after: Link | None  # the bridge's last record at that moment, which places it among the flights with no clock
    entry: Entry


class Unplaceable(UserError):
    """Neither a clock nor the bridge's log can say which flights come after this entry."""


class Diary:
    def __init__(self, state_dir: Path) -> None:
        self._state_dir, self.folder = state_dir, state_dir / "diary"

    def add(self, entry: Entry, entry_id: str, wall: datetime) -> None:
        """Once this returns, the entry survives a power cut."""
        written = Written(id=entry_id, wall=wall, after=last_link(self._state_dir, "bridge"), entry=entry)
        if isinstance(entry, Pilot) and not (written.after or trusted(wall)):
            raise Unplaceable("the clock is not set and the bridge has no log here; set the clock, or start the bridge")
        with self._locked():
            if not any((each.id, each.entry) == (entry_id, entry) for each in self.latest(_REPEATS_WITHIN)):
                number = max((number for number, _, _ in self._files()), default=0) + 1
                write_atomically(self.folder / f"{number:06}-{entry.kind}.json", written.model_dump_json() + "\n")

    def latest(self, count: int, kind: str | None = None) -> list[Written]:
        """Newest first, less any that cannot be read."""
        paths = [path for _, each, path in self._files() if kind in (None, each)][-count:]
        return [each for each in map(_read, reversed(paths)) if isinstance(each, Written)]

    def read(self) -> tuple[list[Written], list[str]]:
        """All that can be read, oldest first, and the faults."""
        entries, faults, before = [], [], 0
        for number, _, path in self._files():
            if number > before + 1:
                faults.append(f"{self.folder}: entries are missing before {path.name}")
            before, each = number, _read(path)
            if isinstance(each, Written):
                entries.append(each)
            else:
                faults.append(each)
        return entries, faults

    def _files(self) -> list[tuple[int, str, Path]]:
        named = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("*.json"))
        return sorted((int(name[1]), name[2], path) for name, path in named if name)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The console and the command line may write at the same moment."""
        self.folder.mkdir(parents=True, exist_ok=True)
        sync_folder(self._state_dir)
        descriptor = os.open(self.folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)


def _read(path: Path) -> Written | str:
    try:
        with path.open("rb") as file:
            return Written.model_validate_json(file.read(_MOST_BYTES).decode("utf-8-sig"))
    except ValidationError as error:
        return f"{path}: not a diary entry of format 1: {describe(error)}"
    except (OSError, UnicodeError) as error:
        return f"{path}: cannot be read: {error}"
