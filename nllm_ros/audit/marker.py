"""A short note kept in the name of an empty file, because a full disk still allows a rename. Every call may block."""

from contextlib import suppress
from pathlib import Path

from nllm_ros.audit.durable import sync_folder


class Marker:
    """The file is ``NAME.NOTE``, or ``.NAME`` while there is nothing to note. One process at a time may change it."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._prefix, self._blank = folder, f"{name}.", folder / f".{name}"

    def read(self) -> str | None:
        noted = self._noted()
        return noted.name.removeprefix(self._prefix) if noted else None

    def reserve(self) -> None:
        """Make the file now, since a disk can run out of files too."""
        with suppress(OSError):
            if not self._noted():
                self._blank.touch()

    def write(self, note: str | None) -> None:
        present, wanted = self._noted() or self._blank, self._folder / (self._prefix + note) if note else self._blank
        if present != wanted:
            self.reserve()
            present.replace(wanted)
            sync_folder(self._folder)

    def _noted(self) -> Path | None:
        return max(self._folder.glob(f"{self._prefix}*"), default=None)
