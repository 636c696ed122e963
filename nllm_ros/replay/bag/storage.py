"""Makes one part of a bag safe for rosbags to open, which alone would read some damaged files in part. It never
changes the part itself."""

import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from nllm_ros.domain.errors import UserError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

COMPRESSED = (".zstd", ".zst")
JOURNALS = ("-wal", "-shm", "-journal")
"""What SQLite keeps beside a database. After a crash they hold its last messages, or undo half a commit."""

_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


@contextmanager
def readable(part: Path) -> Iterator[Path]:
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "part" + (part.with_suffix("") if part.suffix in COMPRESSED else part).suffix)
        journals = [each for each in JOURNALS if Path(f"{part}{each}").exists()]
        if part.suffix in COMPRESSED:
            with zstd.open(part) as packed, file.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        elif journals:
            for each in ("", *journals):
                shutil.copyfile(f"{part}{each}", f"{file}{each}")
        else:
            file.symlink_to(part.resolve())  # rosbags opens a database by a URI, unescaped
        if not file.stat().st_size:
            raise UserError("the file is empty")
        if file.suffix == ".db3":
            _require_sound(file)
        yield file


def uncompressed(message: bytes) -> bytes:
    """Only the metadata says that each message is compressed, and it may be lost. CDR never begins like zstd."""
    return zstd.decompress(message) if message[:4] == _ZSTD_MAGIC else message


def _require_sound(database: Path) -> None:
    """Opening a copy for writing also applies its journal."""
    mode = "immutable=1" if database.is_symlink() else "mode=rw"
    with closing(sqlite3.connect(f"{database.as_uri()}?{mode}", uri=True)) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        (page_bytes,) = connection.execute("PRAGMA page_size").fetchone()
    if verdict != "ok":
        raise UserError(f"the database is damaged: {verdict}")
    if database.stat().st_size % page_bytes:  # SQLite reads the rest of a cut page as zeros
        raise UserError("the database was cut short")
