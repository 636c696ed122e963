"""Gives out what a subcommand made. It loses no file of the user's unasked, and what it quotes stays text."""

import argparse
import sys
from pathlib import Path

from nllm_ros.audit.durable import write_atomically
from nllm_ros.domain.errors import UserError, escaped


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
        raise UserError(f"{path} exists; give another name, or --force to replace it")


def write_output(path: Path, text: str | bytes) -> None:
    try:
        if path.exists() and not path.is_file():  # /dev/stdout or a pipe, which a rename would destroy
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        else:
            path.resolve().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path.resolve(), text)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None
