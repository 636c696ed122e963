"""Keeps the evaluated prefix on disk, so that a restart need not read the prompt again.

Only time depends on it: a file that is missing, damaged or unwritable is passed over.
"""

import contextlib
import hashlib
import os
import zlib
from pathlib import Path

import llama_cpp

from nllm_ros.inference import store
from nllm_ros.inference.llama.context import Context

FORMAT = b"nllm_ros prefix 1\n"
MOST_BYTES = 1 << 30
_CHECKSUM_BYTES = 4


def folder() -> Path:
    return store.cache_folder() / "prefixes"


def evaluate_prefix(context: Context, prefix: tuple[int, ...], identity: str) -> None:
    key = repr((identity, prefix, llama_cpp.__version__, llama_cpp.llama_print_system_info()))
    path = folder() / f"{hashlib.sha256(key.encode()).hexdigest()}.state"
    with contextlib.suppress(OSError):
        if (state := _read(path)) and context.restore(state, len(prefix)):
            path.touch()
    if context.length != len(prefix):
        context.feed(prefix, 0, lambda: False)
        with contextlib.suppress(OSError):
            _write(path, context.snapshot())


def _header(state: bytearray) -> bytes:
    return FORMAT + zlib.crc32(state).to_bytes(_CHECKSUM_BYTES, "big")


def _read(path: Path) -> bytearray | None:
    with path.open("rb") as file:
        header = file.read(len(FORMAT) + _CHECKSUM_BYTES)
        state = bytearray(os.fstat(file.fileno()).st_size - len(header))
        file.readinto(state)
    return state if header == _header(state) else None


def _write(path: Path, state: bytearray) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}")
    try:
        with unfinished.open("wb") as file:
            file.writelines([_header(state), state])
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    room = MOST_BYTES - len(state)
    for other in sorted(set(path.parent.iterdir()) - {path}, key=os.path.getmtime, reverse=True):
        room -= other.stat().st_size
        if room < 0:
            other.unlink()
