"""Writes that survive a power cut."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def as_bytes(text: str | bytes | Iterable[str]) -> Iterable[bytes]:
    """A text too long to hold comes in pieces."""
    return [text] if isinstance(text, bytes) else map(str.encode, [text] if isinstance(text, str) else text)


def write_atomically(path: Path, text: str | bytes | Iterable[str]) -> None:
    """Afterwards the file is wholly old or wholly new."""
    draft = path.with_name(f".{path.name[:200]}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.writelines(as_bytes(text))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def replace_end(path: Path, old: bytes, new: bytes) -> int:
    """Put ``new`` in place of ``old``, with which the file ends, and return its size. A failure puts ``old`` back."""
    with path.open("r+b", buffering=0) as file:
        start = file.seek(-len(old), os.SEEK_END)
        try:
            written = 0
            while written < len(new):
                written += file.write(new[written:])
            if len(new) < len(old):
                file.truncate()
            os.fdatasync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(start + len(old))
                os.pwrite(file.fileno(), old, start)
            raise
    return start + len(new)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
