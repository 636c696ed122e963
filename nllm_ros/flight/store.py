"""The bridge's files in the state folder: its lock, the latch and the ledger. Every call here may block."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from nllm_ros.domain.errors import UserError
from nllm_ros.flight.ledger import Ledger
from nllm_ros.records.durable import write_atomically

_MOST_BYTES = 1 << 20


class Store:
    def __init__(self, folder: Path) -> None:
        self.latch_path = folder / "latch.json"
        self.ledger_path = folder / "bridge.json"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._folder = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        except OSError as error:
            raise UserError(f"{folder}: cannot use this as the state folder: {error.strerror}") from None
        try:
            fcntl.flock(self._folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self.close()
            raise UserError(f"{folder}: another bridge is using this state folder; give each vehicle its own") from None

    def is_latched(self) -> bool:
        """The file's being there is the latch, so no damage to it can clear one."""
        try:
            self.latch_path.lstat()
        except OSError as error:
            return not isinstance(error, FileNotFoundError)
        return True

    def keep_latch(self, latched: bool) -> None:
        if latched:
            # An empty file needs no space on a full disk, and latches just as well.
            descriptor = os.open(self.latch_path, os.O_WRONLY | os.O_CREAT | os.O_NONBLOCK, 0o644)
            with suppress(OSError):
                os.write(descriptor, b'{"v": 1}\n')
            os.close(descriptor)
        else:
            self.latch_path.unlink(missing_ok=True)
        os.fsync(self._folder)

    def read_ledger(self) -> Ledger | None:
        """None if it is damaged, in which case it is set aside rather than overwritten."""
        if not os.path.lexists(self.ledger_path):
            return Ledger()
        with suppress(OSError, ValidationError):
            if self.ledger_path.is_file() and self.ledger_path.stat().st_size <= _MOST_BYTES:
                return Ledger.model_validate_json(self.ledger_path.read_bytes())
        with suppress(OSError):
            self.ledger_path.replace(self.ledger_path.with_suffix(".damaged"))
        return None

    def keep_ledger(self, ledger: Ledger) -> None:
        write_atomically(self.ledger_path, ledger.model_dump_json())

    def close(self) -> None:
        os.close(self._folder)
