"""Gives out what a subcommand made. It loses no file of the user's unasked, and what it quotes stays text."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from nllm_ros.audit.durable import as_bytes, write_atomically
from nllm_ros.domain.errors import UserError, escaped

_EXISTS = "{} exists; give another name, or --force to replace it"


def show(*lines: object) -> None:
    for line in lines:
        print(escaped(str(line)))


def warn(*notes: str) -> None:
    for note in notes:
        print(escaped(f"nllm-ros: {note}"), file=sys.stderr)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that exists")


def require_free(path: Path, text: str, force: bool, mark: str | None = None) -> None:
    """A file may be replaced if it is empty or the same, or bears the ``mark`` of something that we can make again."""
    if path.is_dir():
        raise UserError(f"{path} is a folder; give the name of a file")
    if force or not path.is_file():
        return
    wanted = text.encode()
    with path.open("rb") as file:
        present = file.read(len(wanted) + 1)
    if present not in (b"", wanted) and not (mark and mark.encode() in present):
        raise UserError(_EXISTS.format(path))


def losing_nothing(path: Path, pieces: Iterable[str], ending: str) -> Iterator[str]:
    """Pass on a text too long to hold. It may replace a file that, less its ``ending``, is how the text begins."""
    if not path.is_file():
        yield from pieces
        return
    with path.open("rb") as file:
        left = path.stat().st_size
        file.seek(max(left - len(ending), 0))
        left -= len(ending) * (file.read() == ending.encode())
        file.seek(0)
        for piece in pieces:
            wanted = piece.encode()[:left]
            if file.read(len(wanted)) != wanted:
                break
            left -= len(wanted)
            yield piece
    if left:
        raise UserError(_EXISTS.format(path))


def write_output(path: Path, text: str | bytes | Iterable[str]) -> None:
    try:
        if path.exists() and not path.is_file():  # /dev/stdout or a pipe, which a rename would destroy
            with path.open("wb") as file:
                file.writelines(as_bytes(text))
        else:
            path.resolve().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path.resolve(), text)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None
