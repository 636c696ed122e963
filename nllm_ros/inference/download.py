"""Brings a file from the hub into the store. It gets its real name only once its checksum is right."""

import fcntl
import os
import shutil
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO, TypeAlias

from nllm_ros.domain.errors import UserError
from nllm_ros.inference import checksums, hub, store

Progress: TypeAlias = Callable[[int], None]

PAUSES_S = (0.5, 2.0, 8.0)
"""Before each new try. A try that got further starts the count again."""

_CHUNK_BYTES = 1 << 18


class _Interrupted(Exception):
    """The network's fault, as opposed to the disk's."""


def download(offer: hub.Offer, progress: Progress) -> Path:
    target = store.models_folder() / offer.model / offer.file
    if not (target.is_file() and checksums.sha256(target) == offer.sha256):
        target.parent.mkdir(parents=True, exist_ok=True)
        # Named by content, so that the halves of two versions are never joined.
        part = target.with_name(f"{offer.sha256}.part")
        with part.open("ab") as file:
            _claim(file, part, offer.size)
            _fill(file, offer, progress)
            file.flush()
            os.fsync(file.fileno())
            if checksums.sha256(part) != offer.sha256:
                part.unlink()
                raise UserError(f"{offer.file} arrived with the wrong checksum and was discarded; pull it again")
            part.replace(target)
    checksums.record(target, offer.sha256)
    return target


def _claim(file: BinaryIO, part: Path, size: int) -> None:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise UserError("another `nllm-ros model pull` is fetching this model") from None
    needed, free = size - file.tell(), shutil.disk_usage(part).free
    if needed > free:
        raise UserError(f"{part.parent} has {free / 1e9:.1f} GB free, and the model needs {needed / 1e9:.1f} GB more")


def _fill(file: BinaryIO, offer: hub.Offer, progress: Progress) -> None:
    pauses = iter(PAUSES_S)
    while (had := file.tell()) < offer.size:
        try:
            for chunk in _rest(offer, had):
                file.write(chunk)
                progress(file.tell())
        except _Interrupted as cause:
            if file.tell() > had:
                pauses = iter(PAUSES_S)
            if (pause_s := next(pauses, None)) is None:
                raise UserError(
                    f"the download stopped at {had / offer.size:.0%}: {cause}; pull again to resume"
                ) from None
            time.sleep(pause_s)


def _rest(offer: hub.Offer, offset: int) -> Iterator[bytes]:
    """The bytes from ``offset`` to the offered size, also from a server that ignores ranges."""
    try:
        with hub.open_url(offer.url, offset) as response:
            position = offset if response.status == HTTPStatus.PARTIAL_CONTENT else 0
            while position < offer.size:
                if not (chunk := response.read1(min(_CHUNK_BYTES, offer.size - position))):
                    raise _Interrupted("the connection closed early")
                yield chunk[max(0, offset - position) :]
                position += len(chunk)
    except (OSError, HTTPException) as error:
        raise _Interrupted(str(error)) from None
