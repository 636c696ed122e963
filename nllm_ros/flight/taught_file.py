"""``taught.json`` in the state folder. Every call here may block, and only the holder of the folder's lock may write."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from nllm_ros.audit.durable import sync_folder, write_atomically
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.taught import MOST_CHARACTERS, Taught
from nllm_ros.domain.vehicle import Anchor

_MOST_BYTES = 1 << 20


class TaughtFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "taught.json"
        self._is_damaged = False

    def read(self) -> Result[Taught | None, str]:
        """None if nothing has been taught. The error says what is wrong with the file."""
        read = self._read()
        self._is_damaged = isinstance(read, Err)
        return read

    def keep(self, taught: Taught) -> None:
        self.set_aside()
        write_atomically(self.path, taught.model_dump_json(indent=1) + "\n")

    def set_aside(self) -> None:
        """A damaged file is never overwritten, nor is one that was set aside before."""
        if self._is_damaged:
            spares = (self.path.with_suffix(f".damaged-{number}") for number in itertools.count(1))
            with suppress(FileNotFoundError):
                self.path.rename(next(spare for spare in spares if not os.path.lexists(spare)))
            self._is_damaged = False
            sync_folder(self.path.parent)

    def _read(self) -> Result[Taught | None, str]:
        try:
            self.path.lstat()
        except OSError as error:
            return Ok(None) if isinstance(error, FileNotFoundError) else Err(str(error.strerror))
        try:
            if not self.path.is_file() or self.path.stat().st_size > _MOST_BYTES:
                return Err(f"not a file of at most {_MOST_BYTES} bytes")
            taught = Taught.model_validate_json(self.path.read_text("utf-8-sig"))
        except ValidationError as error:
            return Err(describe(error))
        except (OSError, UnicodeDecodeError) as error:
            return Err(str(error))
        if len(taught.model_dump_json()) > MOST_CHARACTERS:
            return Err(f"more than {MOST_CHARACTERS} characters")
        return Ok(taught if taught.lessons else None)


def read_taught(folder: Path) -> tuple[Taught | None, Anchor | None]:
    """For the command line, which takes no lock to read. The anchor is one that it was taught from, or a zone's middle."""
    if not folder.is_dir():
        raise UserError(f"{folder}: no such state folder")
    file = TaughtFile(folder)
    if isinstance(read := file.read(), Err):
        raise UserError(f"{file.path} cannot be read, and is left as it is; restore it from a copy: {read.error}")
    if (taught := read.value) is None:
        return None, None
    spots = [*taught.zones, *(job.datum for job in taught.jobs), *(place.datum for place in taught.places)]
    return taught, Anchor(**spots[-1].model_dump(include={"lat", "lon", "amsl_m"}))
