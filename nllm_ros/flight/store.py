"""The bridge's files in the state folder: its lock, the latch and the ledger. Every call here may block."""

import fcntl
import os
import re
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from nllm_ros.audit import format as audit
from nllm_ros.audit.durable import write_atomically
from nllm_ros.audit.marker import Marker
from nllm_ros.domain.errors import UserError
from nllm_ros.flight.claim_note import claim_in, note_of
from nllm_ros.flight.ledger import Ledger

_MOST_BYTES = 1 << 20
_CAPTURE = re.compile(rb'"kind":"capture","data":\{"v":1,"kind":"capture","number":(\d{1,12}),')


class Store:
    def __init__(self, folder: Path) -> None:
        self._state_dir = folder
        self.latch_path = folder / "latch.json"
        self.ledger_path = folder / "bridge.json"
        self._spare_latch = folder / ".latch"
        self._claim = Marker(folder, "claim-v1")  # what we are flying, while the ledger cannot be written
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
        self._claim.reserve()
        self._reserve_latch()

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
            if not self.is_latched():
                with suppress(OSError):
                    self._spare_latch.rename(self.latch_path)
            descriptor = os.open(self.latch_path, os.O_WRONLY | os.O_CREAT | os.O_NONBLOCK, 0o644)
            with suppress(OSError):
                os.write(descriptor, b'{"v": 1}\n')
            os.close(descriptor)
        else:
            self.latch_path.unlink(missing_ok=True)
            self._reserve_latch()
        os.fsync(self._folder)

    def read_ledger(self) -> Ledger | None:
        """None if it is damaged, in which case it is set aside rather than overwritten."""
        ledger, note = self._read_ledger(), self._claim.read()
        return ledger.model_copy(update={"claim": claim_in(note)}) if ledger and note else ledger

    def captures_logged(self) -> frozenset[int]:
        """The numbers of the photographs near the end of the audit log."""
        numbers: set[int] = set()
        with suppress(OSError):
            for path in filter(Path.is_file, audit.files_of(self._state_dir, "bridge")[-2:]):
                with path.open("rb") as file:
                    file.seek(max(0, path.stat().st_size - _MOST_BYTES))
                    numbers.update(map(int, _CAPTURE.findall(file.read(_MOST_BYTES))))
        return frozenset(numbers)

    def keep_ledger(self, ledger: Ledger) -> None:
        """If it cannot be written, its claim is still kept, or the next bridge would take our leg for another's."""
        try:
            write_atomically(self.ledger_path, ledger.model_dump_json())
        except OSError:
            self._claim.write(note_of(ledger.claim))
            raise
        self._claim.write(None)

    def close(self) -> None:
        os.close(self._folder)

    def _reserve_latch(self) -> None:
        """A disk can run out of files too."""
        with suppress(OSError):
            self._spare_latch.touch()

    def _read_ledger(self) -> Ledger | None:
        if not os.path.lexists(self.ledger_path):
            return Ledger()
        with suppress(OSError, ValidationError):
            if self.ledger_path.is_file() and self.ledger_path.stat().st_size <= _MOST_BYTES:
                return Ledger.model_validate_json(self.ledger_path.read_bytes())
        with suppress(OSError):
            self.ledger_path.replace(self.ledger_path.with_suffix(".damaged"))
        return None
