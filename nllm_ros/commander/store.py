"""The commander's files in the state folder: its lock, approved coordinates, its audit chain, and each configuration and terrain used."""

import fcntl
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from nllm_ros.audit.backlog import Backlog
from nllm_ros.audit.durable import write_atomically
from nllm_ros.audit.format import snapshot_path, terrain_path
from nllm_ros.audit.log import AuditLog
from nllm_ros.commander.entry import KINDS, Entry
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.record import Record
from nllm_ros.safety.approval import Coordinates


class _Kept(Record):
    v: Literal[1] = 1
    approved_coordinates: tuple[Coordinates, ...] = ()


class Store:
    """Every call here may block."""

    def __init__(self, folder: Path, config: Config) -> None:
        self._path, self._config = folder / "commander.json", config
        self._claim = _claim(folder)
        self.audit = Backlog(AuditLog(folder, "commander"))
        self._snapshot = snapshot_path(self.audit.log.folder, config.digest)

    def read_known(self) -> tuple[Coordinates, ...]:
        """If the file is lost or damaged, each coordinate only needs approving again."""
        with suppress(OSError, ValidationError):
            return _Kept.model_validate_json(self._path.read_bytes()).approved_coordinates
        return ()

    def keep_known(self, known: tuple[Coordinates, ...]) -> None:
        write_atomically(self._path, _Kept(approved_coordinates=known).model_dump_json())

    def append(self, entry: Entry, wall: datetime, monotonic: float) -> None:
        self.audit.append(KINDS[type(entry)], entry.model_dump(mode="json"), wall, monotonic)
        self.catch_up()

    def catch_up(self) -> None:
        self.audit.catch_up()
        terrain = self._config.site.terrain
        if (
            terrain
            and terrain.data
            and not (kept := terrain_path(self._snapshot.parent, terrain.sha256 or "")).exists()
        ):
            write_atomically(kept, terrain.data)
        if not self._snapshot.exists():
            write_atomically(self._snapshot, self._config.snapshot)

    def close(self) -> None:
        self.audit.log.close()
        if self._claim is not None:
            os.close(self._claim)


def _claim(folder: Path) -> int | None:
    """A folder that cannot be written to has no claim, and its commander can still stop the vehicle and land it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder / "commander.lock", os.O_RDONLY | os.O_CREAT | os.O_NONBLOCK, 0o644)
    except OSError:
        return None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise UserError(f"{folder}: another commander is using this state folder; give each vehicle its own") from None
    return descriptor
